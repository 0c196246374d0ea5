"""Builds a program from a git revision, apart from the working tree."""

import contextlib
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .errors import Refusal, progress

STANDARD_ERROR = 2


def git(folder: Path, *arguments: str, failure: str = "") -> str:
    process = subprocess.run(["git", "-C", str(folder), *arguments], capture_output=True, text=True)
    if process.returncode != 0:
        raise Refusal(failure or f"git {arguments[0]} failed: {process.stderr.strip()}")
    return process.stdout.strip()


def top_folder(inside: Path) -> Path:
    return Path(git(inside, "rev-parse", "--show-toplevel"))


def commit_of(repository: Path, revision: str) -> str:
    command = ("rev-parse", "--verify", "--end-of-options", revision + "^{commit}")
    return git(repository, *command, failure=f"'{revision}' is no revision of {repository}")


@contextlib.contextmanager
def checked_out(repository: Path, commit: str) -> Iterator[Path]:
    """A temporary clone that borrows the repository's objects, and changes nothing in it."""
    with tempfile.TemporaryDirectory(prefix="strobe-gate-") as folder:
        clone = Path(folder).resolve()
        git(repository, "clone", "--quiet", "--shared", "--no-checkout", ".", str(clone))
        git(clone, "checkout", "--quiet", "--detach", commit)
        yield clone


def build(folder: Path, title: str, command: str, program: Path) -> Path:
    progress(f"Building {title}")
    if subprocess.run(command, shell=True, cwd=folder, stdout=STANDARD_ERROR).returncode != 0:
        raise Refusal(f"the build of {title} failed")
    if not (folder / program).is_file():
        raise Refusal(f"the build of {title} made no {program}")
    return folder / program

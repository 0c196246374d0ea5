"""Runs Google Benchmark programs."""

import os
import re
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .errors import Refusal, progress
from .results import Results, read_results


def last_words(process: subprocess.CompletedProcess[str]) -> str:
    return process.stderr[-2000:]


@dataclass(frozen=True)
class Program:
    title: str
    path: Path
    arguments: Sequence[str] = ()
    folder: Path | None = None
    """To run in. By default the current one."""

    def call(self, *more: str, with_bodies: bool = False) -> subprocess.CompletedProcess[str]:
        command = [str(self.path.resolve()), *self.arguments, *more]
        environment = os.environ | {"STROBE_BENCH_BODIES": "1"} if with_bodies else None
        try:
            return subprocess.run(
                command, cwd=self.folder, env=environment, capture_output=True, text=True, errors="replace"
            )
        except OSError as error:
            raise Refusal(f"cannot run {self.path}: {error.strerror}") from error

    def failure(self, doing: str, process: subprocess.CompletedProcess[str]) -> Refusal:
        return Refusal(f"{self.title} ended with status {process.returncode} {doing}\n{last_words(process)}".rstrip())

    def listing(self) -> list[str]:
        process = self.call("--benchmark_list_tests")
        if process.returncode != 0:
            raise self.failure("when asked for its benchmarks", process)
        return process.stdout.split("\n")

    def benchmarks(self) -> list[str]:
        """A game may print lines of its own. Those also come when no benchmark matches, or else differ between runs."""
        first = self.listing()
        # Some programs take it for a failure that nothing matches.
        own = self.call("--benchmark_filter=^$", "--benchmark_list_tests").stdout.split("\n")
        again = self.listing()
        unfinished = own[-1]
        names = [line.removeprefix(unfinished) for line in first if line in again and line not in own]
        if not any(names):
            raise Refusal(f"{self.title} lists no benchmark")
        return list(dict.fromkeys(filter(None, names)))

    def run(self, name: str, with_bodies: bool = False) -> Results:
        """Once, in a process of its own, so that no benchmark inherits another's heap."""
        # Google Benchmark's expressions are POSIX's extended ones, in which `]` and `}` must not be escaped.
        only = "^" + re.sub(r"([\[.^$*+?(){|\\])", r"\\\1", name) + "$"
        with tempfile.TemporaryDirectory() as folder:
            output = Path(folder) / "result.json"
            process = self.call(
                f"--benchmark_filter={only}",
                f"--benchmark_out={output}",
                "--benchmark_out_format=json",
                with_bodies=with_bodies,
            )
            if process.returncode != 0 and not (
                output.exists() and '"error_occurred"' in output.read_text("utf-8", "replace")
            ):
                raise self.failure(f"in {name}", process)
            try:
                results = read_results(output, f"the output of {self.title}")
            except Refusal as refusal:
                # The world prints the cause of its error there.
                raise Refusal(f"{refusal}\n{last_words(process)}".rstrip()) from refusal
        if process.returncode != 0:
            raise self.failure(f"in {name}", process)
        if [run.name for run in results.runs] != [name]:
            raise Refusal(
                f"{self.title} gave {len(results.runs)} runs when asked for one of {name}; the gate does the repeating"
            )
        return results


def run_each(program: Program, names: list[str]) -> Results:
    results = Results(program.title)
    for number, name in enumerate(names, 1):
        progress(f"[{number}/{len(names)}] {name}")
        results.add(program.run(name))
    return results


def run_in_turn(old: Program, new: Program, names: list[str], rounds: int) -> tuple[Results, Results]:
    """The two runs of a pair are back to back, and take turns to go first. A benchmark's pairs are spread out in time."""
    sides = [(old, Results(old.title)), (new, Results(new.title))]
    for turn in range(rounds):
        progress(f"[{turn + 1}/{rounds}] {names[0] if len(names) == 1 else f'{len(names)} benchmarks'}")
        for name in names:
            for program, results in sides if turn % 2 == 0 else sides[::-1]:
                results.add(program.run(name))
    return sides[0][1], sides[1][1]

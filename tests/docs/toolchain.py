"""Builds code as a game would: against an installed Strobe, in a scratch folder."""

import re
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# A sample may leave a result unused, for the reader to use.
WARNINGS = ["-Werror", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wno-unused-variable",
            "-Wno-unused-but-set-variable"]


class Failed(Exception):
    """Holds all that the command printed."""


def run(*command: str | Path, folder: Path | None = None) -> str:
    try:
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=600)
    except subprocess.TimeoutExpired as timeout:
        raise Failed(str(timeout)) from None
    if result.returncode != 0:
        raise Failed(f"{result.stdout}{result.stderr}{Path(command[0]).name} ended with status {result.returncode}")
    return result.stdout + result.stderr


def has_library(name: str) -> bool:
    return bool(shutil.which("pkg-config")) and subprocess.run(["pkg-config", "--exists", name]).returncode == 0


class Toolchain:
    def __init__(self, build: Path, scratch: Path):
        self.scratch = scratch
        self.prefix = scratch / "installed"
        run("cmake", "--install", build, "--prefix", self.prefix)
        self.compiler = re.findall(r"(?m)^CMAKE_CXX_COMPILER:\w+=(.*)", (build / "CMakeCache.txt").read_text())[0]
        self.library_folder = next(self.prefix.rglob("libstrobe_engine.*")).parent

    def compile(self, source: str, libraries: set[str], *flags: str | Path) -> None:
        file = self.scratch / "sample.cpp"
        file.write_text(source, encoding="utf-8")
        outside = run("pkg-config", "--cflags", "--libs", *sorted(libraries)).split() if libraries else []
        if "-fsyntax-only" in flags:
            outside = [flag for flag in outside if not flag.startswith(("-l", "-L"))]
        run(self.compiler, "-std=c++20", *WARNINGS, "-I", self.prefix / "include", "-iquote", ROOT / "samples", file,
            *flags, *(re.sub("^-I", "-isystem", flag) for flag in outside))

    def run_program(self, source: str, libraries: set[str]) -> str:
        """Returns what it printed, to standard output and then to standard error."""
        program = self.scratch / "sample"
        self.compile(source, libraries, "-o", program, "-pthread", "-L", self.library_folder,
                     f"-Wl,-rpath,{self.library_folder}", "-lstrobe_diagnostics", "-lstrobe_engine")
        return run(program, folder=self.scratch)

    def compile_c(self, source: str, *flags: str | Path) -> None:
        file = self.scratch / "sample.c"
        file.write_text(source, encoding="utf-8")
        run("cc", "-std=c99", *WARNINGS, "-I", self.prefix / "include", file, *flags)

    def run_c_program(self, source: str) -> str:
        program = self.scratch / "sample"
        self.compile_c(source, "-o", program, "-L", self.library_folder, f"-Wl,-rpath,{self.library_folder}", "-lstrobe")
        return run(program, folder=self.scratch)

    def configure(self, lists: str, main: str) -> Path:
        """Configures a project whose sources are all `main`, with this checkout in external/strobe and as what it
        would fetch. Returns its build folder."""
        project = self.scratch / "project"
        shutil.rmtree(project, ignore_errors=True)
        (project / "external").mkdir(parents=True)
        (project / "external/strobe").symlink_to(ROOT)
        (project / "CMakeLists.txt").write_text(lists, encoding="utf-8")
        for name in re.findall(r"\w+\.cpp", lists):
            (project / name).write_text(main, encoding="utf-8")
        run("cmake", "-S", project, "-B", project / "build", "-GNinja", f"-DCMAKE_CXX_COMPILER={self.compiler}",
            f"-DCMAKE_PREFIX_PATH={self.prefix}", f"-DFETCHCONTENT_SOURCE_DIR_STROBE={ROOT}", "--no-warn-unused-cli")
        return project / "build"

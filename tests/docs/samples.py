"""Checks each code block in the way that its language allows. CONTRIBUTING.md says how to write one."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from pages import Block, Line
from toolchain import ROOT, Failed, Toolchain, has_library, run

# The languages, and the notes that each may have.
NOTES: dict[str, list[str]] = {
    "cpp": ["given", "definitions", "from"],
    "c": ["given", "definitions", "from"],
    "js": ["given", "from"],
    "html": ["from"],
    "cmake": ["given", "from"],
    "sh": [],
    "text": ["output", "from"],
}
# The pkg-config name of each library that a sample may need, and what shows that it does.
LIBRARIES = {"imgui": r"<imgui\.h>", "benchmark": r"<strobe/bench|find_package\(benchmark", "gl": '"viewer/'}
# What a fragment may use without including it.
HEADERS = ["strobe/strobe.hpp", "strobe/diagnostics.hpp", "array", "cstdio", "memory_resource", "vector"]


def lines_of(block: Block) -> list[Line]:
    return block.noted("given") + block.lines


def libraries_of(block: Block) -> set[str]:
    return {name for name, sign in LIBRARIES.items() if any(re.search(sign, line.text) for line in lines_of(block))}


def located(lines: Iterable[Line]) -> str:
    """C++ for which the compiler reports the page's own lines."""
    return "".join(f'#line {line.number} "{line.page}"\n{line.text}\n' for line in lines)


def fragment_source(block: Block, number: int) -> str:
    def code(lines: list[Line]) -> str:
        return located(line for line in lines if not line.text.startswith("#"))

    directives = located(line for line in lines_of(block) if line.text.startswith("#"))
    body = code(block.lines) if block.noted("definitions") else f"void statements() {{\n{code(block.lines)}}}\n"
    return f"{directives}namespace sample_{number} {{\nusing namespace strobe;\n{code(block.noted('given'))}{body}}}\n"


def without_indentation(text: str) -> str:
    return "\n" + "".join(f"{line.strip()}\n" for line in text.splitlines())


class Samples:
    """Is given the blocks in order, and then finished."""

    def __init__(self, tools: Toolchain, require_libraries: bool):
        self.tools = tools
        self.require_libraries = require_libraries
        self.faults: list[str] = []
        self.tally: Counter[str] = Counter()
        self.fragments: list[Block] = []
        self.program: Block | None = None  # The latest on this page.
        self.printed: str | None = None  # By that program, if it ran.

    def check(self, block: Block) -> None:
        if self.program and self.program.fence.page != block.fence.page:
            self.program = self.printed = None
        with self.blaming(block):
            if block.language not in NOTES:
                raise Failed(f"its language must be one of {', '.join(NOTES)}, and is '{block.language}'")
            if unknown := [name for name, _ in block.notes if name not in NOTES[block.language]]:
                raise Failed(f"a {block.language} block takes no note '{unknown[0]}'")
            self.tally[self.check_by_kind(block)] += 1

    def finish(self) -> None:
        """Compiles the fragments as one file, since the headers take far longer than they do."""
        if not self.fragments:
            return
        source = "".join(f"#include <{header}>\n" for header in HEADERS)
        source += "".join(fragment_source(block, number) for number, block in enumerate(self.fragments))
        try:
            self.tools.compile(source, set().union(*map(libraries_of, self.fragments)), "-fsyntax-only")
        except Failed as failure:
            self.faults.append(str(failure))

    @contextmanager
    def blaming(self, block: Block) -> Iterator[None]:
        try:
            yield
        except Failed as failure:
            self.faults.append(block.fence.fault(f"in this block:\n{failure}"))

    def check_by_kind(self, block: Block) -> str:
        """Returns the kind, for the tally."""
        is_program = block.language in ("c", "cpp") and re.search(r"\bint main\(|BENCHMARK_MAIN", block.text())
        if is_program:
            self.program, self.printed = block, None
        for source in block.noted("from"):
            self.check_quotation(block, source.text)
            if not is_program:
                return "quotations compared"
        if missing := sorted(name for name in libraries_of(block) if not has_library(name)):
            if self.require_libraries:
                raise Failed(f"it needs {' and '.join(missing)}, which pkg-config does not find")
            return f"SKIPPED for lack of {' and '.join(missing)}"

        if block.language == "c":
            return self.check_c(block, bool(is_program))
        if block.language == "js":
            return "JavaScript blocks left to the npm package's tests"
        if block.language == "html":
            raise Failed("an html block must be quoted from a page that is tested")
        if is_program:
            self.printed = self.tools.run_program(located(block.lines + block.noted("given")), libraries_of(block))
            return "programs run"
        if block.language == "cpp":
            self.fragments.append(block)
            return "fragments compiled"
        if block.language == "cmake":
            return self.check_cmake(block)
        if block.language == "sh":
            self.check_shell(block)
            return "shell blocks parsed"
        if not block.noted("output"):
            return "plain texts"
        if block.text() != self.printed:
            raise Failed(f"the program above printed:\n{self.printed}" if self.printed else "no program printed this")
        return "outputs compared"

    def check_quotation(self, block: Block, name: str) -> None:
        if not (ROOT / name).is_file():
            raise Failed(f"there is no file {name}")
        if without_indentation(block.text()) not in without_indentation((ROOT / name).read_text(encoding="utf-8")):
            raise Failed(f"{name} does not have these lines")

    def check_c(self, block: Block, is_program: bool) -> str:
        if is_program:
            self.printed = self.tools.run_c_program(located(block.lines))
            return "C programs run"
        body = located(block.lines) if block.noted("definitions") else f"void statements(void) {{\n{located(block.lines)}}}\n"
        self.tools.compile_c(f"#include <stdio.h>\n#include <strobe/strobe.h>\n{located(block.noted('given'))}{body}",
                             "-fsyntax-only")
        return "C fragments compiled"

    def check_cmake(self, block: Block) -> str:
        """A whole project is built, from the program above it. Part of one is only configured, as it may build all of
        Strobe: tests/package/check does that."""
        if "project(" in block.text():
            if not self.program:
                raise Failed("a whole project needs a program above it")
            run("cmake", "--build", self.tools.configure(block.text(), self.program.text()))
            return "CMake projects built"
        start = "cmake_minimum_required(VERSION 3.25)\nproject(game LANGUAGES CXX)\n"
        self.tools.configure(start + "".join(f"{line.text}\n" for line in lines_of(block)), "")
        return "CMake fragments configured"

    def check_shell(self, block: Block) -> None:
        run("bash", "-n", "-c", block.text())
        for script in re.findall(r"(?<![\w/.-])(?:scripts|\.ci)/[\w-]+", block.text()):
            if not (ROOT / script).exists():
                raise Failed(f"there is no {script}")

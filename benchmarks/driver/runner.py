"""Runs the chosen benchmarks, in an order that lets a machine's moods cancel."""

import re
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from strobe_gate.errors import Refusal, progress
from strobe_gate.programs import Program
from strobe_gate.results import Results

from .cases import ACCURACY, OVERHEADS, PARTS, SCALE, Case, cases_of
from .measurements import tagged

STANDARD_SETTINGS = "the standard scenes"


@dataclass(frozen=True)
class Suite:
    bench: Path
    """strobe-bench. strobe-probes lies beside it."""
    size: float = 1.0
    steps: int | None = None
    threads: str = "1,2"
    simd: str = "auto"

    @property
    def settings(self) -> str:
        lanes = "" if self.simd == "auto" else f" with --simd {self.simd}"
        if self.size == 1 and self.steps is None:
            return STANDARD_SETTINGS + lanes
        return f"size {self.size:g}" + (f" for {self.steps} steps" if self.steps else "") + lanes

    def program(self, of_probes: bool, size: float = 1.0) -> Program:
        path = self.bench.with_stem("strobe-probes") if of_probes else self.bench
        arguments = [f"--size={self.size * size:g}", f"--threads={self.threads}"]
        if self.simd != "auto" and not of_probes:
            arguments.append(f"--simd={self.simd}")
        return Program(path.name, path, arguments + [f"--steps={self.steps}"] * (self.steps is not None))

    def accuracy_program(self) -> Program:
        """Its scenes have one size and length, and run on one thread."""
        return Program(self.bench.name, self.bench, ["--accuracy"])

    def choose(self, parts: Sequence[str], names: re.Pattern[str], engines: Sequence[str] | None) -> list[Case]:
        listing = self.program(False).benchmarks()
        if SCALE in parts or OVERHEADS in parts:
            listing += self.program(True).benchmarks()
        cases = [case for name in listing for case in cases_of(name)]
        if ACCURACY in parts:
            cases += [Case.from_name(name, ACCURACY) for name in self.accuracy_program().benchmarks()]
        for engine in engines or []:
            if all(case.subject != engine for case in cases):
                raise Refusal(f"{self.bench} was built without the engine '{engine}'")
        cases = [
            case for case in cases if case.part in parts and (case.is_probe or not engines or case.subject in engines)
        ]
        chosen = [case for case in cases if any(map(names.search, case.names))]
        if not chosen:
            raise Refusal(
                f"no scene matches '{names.pattern}'; there are {' '.join(dict.fromkeys(c.scene for c in cases))}"
            )
        return sorted(chosen, key=lambda case: PARTS.index(case.part))

    def run_case(self, case: Case) -> Results:
        program = self.accuracy_program() if case.part == ACCURACY else self.program(case.is_probe, case.size)
        prefix = f"{case.scene}/{case.subject}/threads:{case.threads}/"
        return program.run(next(name for name in program.benchmarks() if name.startswith(prefix)))

    def run(self, cases: list[Case], rounds: int, keep: Callable[[Results], None]) -> None:
        """Calls `keep` with all results so far after each run, so that an interrupted suite loses nothing."""
        sitting = uuid.uuid4().hex[:8]
        runs = list(schedule(cases, rounds))
        results = Results("this run")
        start = time.monotonic()
        for number, (turn, case) in enumerate(runs, 1):
            progress(f"[{number}/{len(runs)}, {time.monotonic() - start:3.0f} s] {case.label()}", end="")
            try:
                one = self.run_case(case)
            except Refusal:
                progress("failed")
                raise
            progress(f"{one.runs[0].milliseconds:10.4f} ms")
            one.runs = [tagged(run, case, f"{sitting}/{turn}", self.settings) for run in one.runs]
            results.add(one)
            keep(results)


def schedule(cases: list[Case], rounds: int) -> Iterator[tuple[int, Case]]:
    """Cases that are compared run back to back, forwards in one round and backwards in the next.

    Accuracy is deterministic, so it runs only in the first.
    """
    families: dict[tuple[str, str], list[Case]] = {}
    for case in cases:
        families.setdefault((case.part, case.family), []).append(case)
    for turn in range(rounds):
        for (part, _), family in families.items():
            if turn == 0 or part != ACCURACY:
                yield from ((turn, case) for case in (family if turn % 2 == 0 else family[::-1]))

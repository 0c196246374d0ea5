"""Judges the work counters, which are exact."""

from dataclasses import dataclass

from .errors import Refusal
from .matching import Match
from .results import VERSION, WORK, Results, Run


@dataclass(frozen=True)
class WorkChange:
    benchmark: str
    counter: str
    old: float
    new: float


@dataclass(frozen=True)
class WorkFindings:
    compared: int
    changes: list[WorkChange]


def repeated_value(runs: list[Run], counter: str) -> float:
    values = sorted({float(run.row[counter]) for run in runs})
    if len(values) > 1:
        raise Refusal(
            f"{runs[0].name} is not deterministic: {counter} is {values[0]:.17g} in one run "
            f"and {values[-1]:.17g} in another of the same build"
        )
    return values[0]


def judge_work(matches: list[Match]) -> WorkFindings:
    """A fall counts as well as a rise: fewer contacts or fewer recycled pairs are no better."""
    pairs = [
        WorkChange(match.name, key.removeprefix(WORK), repeated_value(match.old, key), repeated_value(match.new, key))
        for match in matches
        for key in match.counters
        if key.startswith(WORK)
    ]
    if not pairs:
        raise Refusal(f"no benchmark has a counter that begins with '{WORK}', so there is no work to judge")
    return WorkFindings(len(pairs), [pair for pair in pairs if pair.old != pair.new])


def as_baseline(results: Results) -> Results:
    """Keeps only what is the same on every machine, so that the file changes only if the work did."""
    runs = [
        Run(
            {"name": run.name, "iterations": run.iterations}
            | ({} if run.version is None else {VERSION: run.version})
            | {key: int(value) if value == int(value) else value for key, value in sorted(run.counters(WORK).items())}
        )
        for run in results.runs
    ]
    return Results(results.source, runs)

"""The runs of the suite, and the figures that may be drawn from them."""

import statistics
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from strobe_gate.errors import Refusal
from strobe_gate.markdown import figure
from strobe_gate.results import Results, Run, is_finite_number, read_results

from .cases import ENGINES, PARTS, PEERS, Case

Reading = Callable[[Run], float]


class Spread(NamedTuple):
    """Of a figure over the rounds."""

    median: float
    least: float
    most: float

    @staticmethod
    def of(values: list[float]) -> "Spread | None":
        return Spread(statistics.median(values), min(values), max(values)) if values else None

    def text(self) -> str:
        span = f" ({figure(self.least)} to {figure(self.most)})" if self.least != self.most else ""
        return figure(self.median) + span


def time(run: Run) -> float:
    return run.milliseconds


def counter(key: str) -> Reading:
    def read(run: Run) -> float:
        if not is_finite_number(run.row.get(key)):
            raise Refusal(f"{run.name} has no counter {key}")
        return float(run.row[key])

    return read


def tagged(run: Run, case: Case, round_name: str, settings: str) -> Run:
    """Adds what a row needs to be merged with those of other days."""
    return Run(run.row | {"part": case.part, "size": case.size, "round": round_name, "settings": settings})


def case_of(run: Run) -> Case:
    if run.row.get("part") not in PARTS or "round" not in run.row or "settings" not in run.row:
        raise Refusal(f"{run.name} was not run by scripts/bench")
    return Case.from_name(run.name, run.row["part"], counter("size")(run))


def merged(earlier: Results, later: Results) -> Results:
    """A scene that was run again replaces its old runs on all engines, since times from two sittings do not compare."""

    def place(run: Run) -> tuple[str, str, int, str]:
        case = case_of(run)
        return case.part, case.scene, case.threads, case.subject if case.is_probe else ""

    if len(settings := {str(run.row.get("settings")) for run in earlier.runs + later.runs}) > 1:
        raise Refusal(
            f"{earlier.source} and {later.source} cannot be merged: one is of {' and one of '.join(sorted(settings))}"
        )
    places: dict[tuple[str, str, int, str], list[Run]] = {}
    for results in (earlier, later):
        fresh: dict[tuple[str, str, int, str], list[Run]] = {}
        for run in results.runs:
            fresh.setdefault(place(run), []).append(run)
        places |= fresh
    return Results(later.source, [run for runs in places.values() for run in runs], later.context or earlier.context)


def read_suite(path: Path) -> Results:
    results = read_results(path)
    for run in results.runs:
        case_of(run)
    return results


class Measurements:
    def __init__(self, results: Results) -> None:
        self.settings = str(results.runs[0].row["settings"])
        self.runs: dict[Case, list[Run]] = {}
        for run in results.runs:
            self.runs.setdefault(case_of(run), []).append(run)
        self.engines = [engine for engine in ENGINES if any(case.subject == engine for case in self.runs)]

    def cases(self, part: str, subject: str | None = None) -> list[Case]:
        """2D before 3D, and otherwise in the order in which they were first run."""
        found = [case for case in self.runs if case.part == part and subject in (None, case.subject)]
        return sorted(found, key=lambda case: case.scene[:2])

    def has(self, case: Case, key: str) -> bool:
        return case in self.runs and all(key in run.row for run in self.runs[case])

    def spread(self, case: Case, read: Reading = time) -> Spread | None:
        return Spread.of([read(run) for run in self.runs.get(case, [])])

    def median(self, case: Case, read: Reading = time) -> float:
        return statistics.median(read(run) for run in self.runs[case])

    def ratio(self, above: Case | None, below: Case | None, read: Reading = time) -> Spread | None:
        """Taken within each round that has both."""
        if above is None or below is None:
            return None
        divisors = {run.row["round"]: read(run) for run in self.runs.get(below, [])}
        dividends = self.runs.get(above, [])
        return Spread.of(
            [read(run) / divisors[run.row["round"]] for run in dividends if divisors.get(run.row["round"])]
        )

    def fastest_peer(self, case: Case, read: Reading = time) -> Case | None:
        peers = [peer for name in PEERS if (peer := case._replace(subject=name)) in self.runs]
        times = {peer: self.median(peer, read) for peer in peers}
        return min(times, key=times.__getitem__) if times else None

    def speedup(self, case: Case, read: Reading = time) -> Spread | None:
        """The fastest peer's time over Strobe's."""
        return self.ratio(self.fastest_peer(case, read), case._replace(subject="strobe"), read)

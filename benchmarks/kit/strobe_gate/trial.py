"""Decides how much evidence a slowdown needs, when hundreds of times are tested at once."""

from collections.abc import Callable

from .errors import Refusal
from .matching import Match
from .ranks import samples_needed
from .times import SUPPORTING_CHANCE, TimeFinding, Timing, Tolerance, Verdict, timings_of

FALSE_ALARM_CHANCE = 0.05
"""At most, for a whole comparison in which everything grew by half the threshold. Without growth it is far less."""
FEWEST_ROUNDS = 5
MOST_RERUNS = 4

Rerun = Callable[[list[str]], list[Match]]
"""Runs the named benchmarks for another set of rounds, and returns only the new runs."""


def chance_for_each(timings: list[Timing], looks: int = 1) -> float:
    """Bonferroni's correction. A stage is tested twice: by itself, and beside the others."""
    return FALSE_ALARM_CHANCE / (looks * sum(2 if timing.changes_beside_others else 1 for timing in timings))


def require_runs(matches: list[Match], needed: int) -> None:
    for match in matches:
        if min(len(match.old), len(match.new)) < needed:
            raise Refusal(
                f"too few samples: {match.name} has {len(match.old)} old and {len(match.new)} new runs, "
                f"and judging these times needs {needed} of each"
            )
        if len(match.old) != len(match.new):
            raise Refusal(
                f"{match.name} has {len(match.old)} old and {len(match.new)} new runs, "
                "and times are judged in pairs: repeat both equally often"
            )


def all_timings(matches: list[Match]) -> list[Timing]:
    return [timing for match in matches for timing in timings_of(match)]


def judge_once(matches: list[Match], tolerance: Tolerance) -> list[TimeFinding]:
    timings = all_timings(matches)
    chance = chance_for_each(timings)
    require_runs(matches, samples_needed(min(chance, SUPPORTING_CHANCE)))
    return [TimeFinding(timing, timing.verdict(tolerance, chance)) for timing in timings]


def judge_with_reruns(matches: list[Match], tolerance: Tolerance, rerun: Rerun) -> list[TimeFinding]:
    """The first runs only name suspects. New runs alone can convict them, and are added until none is unclear."""
    require_runs(matches, FEWEST_ROUNDS)
    findings = {
        (timing.benchmark, timing.measure): TimeFinding(timing, timing.verdict(tolerance, FALSE_ALARM_CHANCE / 10))
        for timing in all_timings(matches)
    }
    suspects = {key for key, found in findings.items() if found.verdict in (Verdict.UNCLEAR, Verdict.SLOWER)}
    if not suspects:
        return list(findings.values())

    chance = chance_for_each([findings[key].timing for key in suspects], looks=MOST_RERUNS)
    evidence = {match.name: Match(match.name, [], [], match.counters) for match in matches}
    for key in suspects:
        findings[key] = TimeFinding(findings[key].timing, Verdict.UNCLEAR)
    for _ in range(MOST_RERUNS):
        unsettled = {name for name, measure in suspects if findings[name, measure].verdict is Verdict.UNCLEAR}
        if not unsettled:
            break
        for match in rerun([name for name in evidence if name in unsettled]):
            evidence[match.name].old.extend(match.old)
            evidence[match.name].new.extend(match.new)
            for timing in timings_of(evidence[match.name]):
                if (key := (timing.benchmark, timing.measure)) in suspects:
                    findings[key] = TimeFinding(timing, timing.verdict(tolerance, chance))
    return list(findings.values())

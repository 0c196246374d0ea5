"""Judges times, which are noisy.

Everything is a logarithm of new over old, taken within a pair of runs. A busy machine slows all of a run's stages at
once, so each stage is also set beside the others of its own run, where that cancels.
"""

import enum
import math
import statistics
from dataclasses import dataclass

from .errors import Refusal
from .matching import Match
from .ranks import chance_above
from .results import MEAN, STEADY, Run

WHOLE_RUN = "whole run"
"""The benchmark's own time, with its rare slow steps, its interruptions and the game's code."""
STEP = "step"
SMALLEST_SHARE = 0.02
"""Of the step. A stage below this on both sides is mostly the clock's own cost."""
FEWEST_OTHER_STAGES = 3
SUPPORTING_CHANCE = 0.01
"""For evidence that only backs up other evidence."""


class Verdict(enum.Enum):
    SAME = ""
    FASTER = "faster"
    UNCLEAR = "unclear"
    WITHIN_DRIFT = "within drift"
    SLOWER = "SLOWER"


@dataclass(frozen=True)
class Tolerance:
    threshold: float
    """The growth that is a regression, as a fraction."""
    drift: float = 0.0
    """How much slower the machine itself may have been for the new runs, as a fraction."""
    is_drift_known: bool = True
    """If it is only assumed, growth within it is neither a pass nor a regression."""


@dataclass(frozen=True)
class Timing:
    """One stage of one benchmark, or its step, or its whole run."""

    benchmark: str
    measure: str
    old_ms: float
    new_ms: float
    changes: list[float]
    changes_beside_others: list[float]
    """Less the median change of the other stages in the same pair. Empty if it is no stage, or has too few others."""

    @property
    def is_stage(self) -> bool:
        return self.measure not in (WHOLE_RUN, STEP)

    def verdict(self, tolerance: Tolerance, chance: float) -> Verdict:
        """Slower: grew by the threshold, and by half of it beyond `chance`. Unclear: the first without the second."""
        bar, drift = math.log1p(tolerance.threshold), math.log1p(tolerance.drift)

        def seems_to_grow(changes: list[float], allowance: float) -> bool:
            return bool(changes) and statistics.median(changes) > bar + allowance

        def surely_grows(changes: list[float], allowance: float) -> bool:
            return seems_to_grow(changes, allowance) and chance_above(changes, bar / 2 + allowance) <= chance

        # A stage also gains on the others when they get faster, so its own time must have risen too.
        rose = statistics.median(self.changes) > bar / 2 and chance_above(self.changes, 0) <= SUPPORTING_CHANCE
        if surely_grows(self.changes, drift) or (rose and surely_grows(self.changes_beside_others, 0)):
            return Verdict.SLOWER
        if seems_to_grow(self.changes, drift) or seems_to_grow(self.changes_beside_others, 0):
            return Verdict.UNCLEAR
        if seems_to_grow(self.changes, 0):
            return Verdict.WITHIN_DRIFT
        return Verdict.FASTER if surely_grows([-change for change in self.changes], drift) else Verdict.SAME


@dataclass(frozen=True)
class TimeFinding:
    timing: Timing
    verdict: Verdict


def timer_name(counter: str) -> str:
    return counter.split("/", 1)[1].removesuffix("_ms")


def median_of(runs: list[Run], counter: str) -> float:
    return statistics.median(float(run.row[counter]) for run in runs)


def timings_of(match: Match) -> list[Timing]:
    """The whole run, the step, and each stage that is large enough to time."""
    sides = (match.old, match.new)
    series = {WHOLE_RUN: [[run.milliseconds for run in runs] for runs in sides]}
    timers = {timer_name(key): key for key in match.counters if key.startswith(STEADY)}
    steps = [median_of(runs, timers[STEP]) if STEP in timers else 0 for runs in sides]
    if any(steps) and not all(steps):
        raise Refusal(f"the stage timers of {match.name} are off in its {'new' if steps[0] else 'old'} runs only")
    if all(steps):
        floor = min(steps) / 1000  # A stage that took no time at all has no logarithm.
        for name in sorted(timers, key=lambda name: name != STEP):
            if any(median_of(runs, timers[name]) >= SMALLEST_SHARE * step for runs, step in zip(sides, steps)):
                series[name] = [[max(run.row[timers[name]], floor) for run in runs] for runs in sides]

    changes = {name: [math.log(new / old) for old, new in zip(*both)] for name, both in series.items()}
    stages = [name for name in series if name not in (WHOLE_RUN, STEP)]

    def beside_others(name: str) -> list[float]:
        others = [changes[other] for other in stages if other != name]
        if name not in stages or len(others) < FEWEST_OTHER_STAGES:
            return []
        return [change - statistics.median(pair) for change, pair in zip(changes[name], zip(*others))]

    return [
        Timing(match.name, name, statistics.median(old), statistics.median(new), changes[name], beside_others(name))
        for name, (old, new) in series.items()
    ]


def stage_that_grew_most(match: Match) -> str | None:
    """By mean time, which unlike the steady time holds work that only a few steps do."""
    growth = {
        timer_name(key): median_of(match.new, key) - median_of(match.old, key)
        for key in match.counters
        if key.startswith(MEAN) and timer_name(key) != STEP
    }
    return max(growth, key=growth.__getitem__) if growth and max(growth.values()) > 0 else None

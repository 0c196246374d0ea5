"""Wilcoxon's signed-rank test, exact. It is written out so that a game needs nothing but Python to run the gate."""

import functools
import math
from collections.abc import Sequence


@functools.cache
def rank_sum_counts(samples: int) -> list[int]:
    """Item s is how many subsets of the ranks 1 to `samples` add up to s."""
    counts = [1]
    for rank in range(1, samples + 1):
        counts = [without + with_rank for without, with_rank in zip(counts + [0] * rank, [0] * rank + counts)]
    return counts


def chance_above(values: Sequence[float], level: float) -> float:
    """The chance that noise about `level`, as likely up as down, puts values so far above it. Ties count against."""
    ordered = sorted((value - level for value in values), key=lambda excess: (abs(excess), -excess))
    rank_sum = sum(rank for rank, excess in enumerate(ordered, 1) if excess > 0)
    return sum(rank_sum_counts(len(ordered))[rank_sum:]) / (1 << len(ordered))


def samples_needed(chance: float) -> int:
    """With fewer, not even values that are all above the level are as unlikely as `chance`."""
    return math.ceil(-math.log2(chance))

import itertools
import random
import re
import unittest
from collections.abc import Callable

from strobe_gate.matching import Match, Matcher
from strobe_gate.ranks import chance_above, samples_needed
from strobe_gate.results import JUDGED, Results, Run
from strobe_gate.times import TimeFinding, Tolerance, Verdict
from strobe_gate.trial import MOST_RERUNS, judge_with_reruns

from .fakes import NAME, STAGES, row


def matches(factors: dict[str, float], noise: random.Random | None, names: list[str]) -> list[Match]:
    old, new = (Results("", [Run(row(f, noise, name)) for name in names for _ in range(10)]) for f in (None, factors))
    return Matcher(re.compile(""), JUDGED).match(old, new)


def slower(findings: list[TimeFinding]) -> list[str]:
    return [found.timing.measure for found in findings if found.verdict is Verdict.SLOWER]


def judged(factors: dict[str, float], seed: int, scenes: int = 1) -> list[str]:
    noise = random.Random(seed)
    run: Callable[[list[str]], list[Match]] = lambda names: matches(factors, noise, names)
    return slower(judge_with_reruns(run([f"scene{i}" for i in range(scenes)]), Tolerance(0.1), run))


class SignedRanks(unittest.TestCase):
    def test_the_chance_is_that_of_counting_all_flips_of_sign(self) -> None:
        values = [3.0, -1.0, 4.5, 2.0, -2.5, 6.0, 0.5, 7.0]
        ranks = {value: rank for rank, value in enumerate(sorted(values, key=abs), 1)}
        observed = sum(rank for value, rank in ranks.items() if value > 0)
        flips = [sum(itertools.compress(range(1, 9), signs)) for signs in itertools.product((0, 1), repeat=8)]
        self.assertEqual(chance_above([value + 10 for value in values], 10), sum(s >= observed for s in flips) / 256)

    def test_values_at_the_level_are_no_evidence(self) -> None:
        self.assertEqual(chance_above([1.0] * 20, 1.0), 1)

    def test_the_samples_needed_are_just_enough(self) -> None:
        needed = samples_needed(0.001)
        self.assertLessEqual(chance_above([1.0] * needed, 0), 0.001)
        self.assertGreater(chance_above([1.0] * (needed - 1), 0), 0.001)


class NoisyMachine(unittest.TestCase):
    def test_the_same_build_passes_with_many_scenes_at_once(self) -> None:
        for seed in range(20):
            self.assertEqual(judged({}, seed, scenes=20), [], seed)

    def test_a_stage_that_grew_by_a_fifth_is_named_alone(self) -> None:
        outcomes = [judged({"warm": 1.2}, seed) for seed in range(50)]
        self.assertGreaterEqual(outcomes.count(["warm"]), 49)

    def test_a_stage_is_not_blamed_when_the_others_get_faster(self) -> None:
        outcomes = [judged({"warm": 0.7, "solve": 0.7, "relax": 0.7}, seed) for seed in range(50)]
        self.assertGreaterEqual(outcomes.count([]), 48)

    def test_all_stages_growing_alike_is_caught(self) -> None:
        for seed in range(10):
            self.assertIn("step", judged(dict.fromkeys(STAGES, 1.4), seed))

    def test_growth_under_the_threshold_passes(self) -> None:
        for seed in range(20):
            self.assertEqual(judged({"narrow": 1.04}, seed), [])

    def test_a_tiny_stage_counts_only_once_it_is_large(self) -> None:
        self.assertEqual(judged({"tiny": 2}, 0), [])
        self.assertEqual(judged({"tiny": 10}, 0), ["tiny"])


class Reruns(unittest.TestCase):
    def test_a_slowdown_that_does_not_repeat_passes(self) -> None:
        first = matches({"solve": 2}, None, [NAME])
        self.assertEqual(slower(judge_with_reruns(first, Tolerance(0.1), lambda names: matches({}, None, names))), [])

    def test_only_suspects_are_run_again(self) -> None:
        asked = []

        def rerun(names: list[str]) -> list[Match]:
            asked.append(names)
            return matches({"solve": 1.3}, None, names)

        first = matches({}, None, ["innocent"]) + matches({"solve": 1.3}, None, ["guilty"])
        self.assertEqual(slower(judge_with_reruns(first, Tolerance(0.1), rerun)), ["solve"])
        self.assertIn(asked, [[["guilty"]] * count for count in range(1, MOST_RERUNS + 1)])

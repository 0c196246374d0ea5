import math
import random
from pathlib import Path

from strobe_gate.cli import main

from .fakes import NAME, STAGES, CommandTest, Row, row


def without(key: str, from_row: Row) -> Row:
    return {name: value for name, value in from_row.items() if name != key}


class TwoFiles(CommandTest):
    def expect(self, status: int, new: list[Row], *phrases: str, options: str = "") -> str:
        words = ["files", self.file("old.json", [row()] * 12), self.file("new.json", new), *options.split()]
        return self.expect_of(main, status, words, *phrases)

    def test_equal_files_pass_with_a_row_for_each_stage(self) -> None:
        self.expect(0, [row()] * 12, "| Scene", "`narrow`", "`relax`", "All 2 work counters are the same")

    def test_the_stage_that_grew_is_named(self) -> None:
        self.expect(1, [row({"narrow": 1.2})] * 12, "`3d/pile/strobe/threads:1`: `narrow` is slower, by +20.0%")

    def test_a_slower_machine_passes_only_if_it_is_said_to_differ(self) -> None:
        noise = random.Random(1)
        self.expect(0, [row(noise=noise) for _ in range(12)], options="--drift 50")
        self.expect(2, [row(noise=noise) for _ in range(12)], "Not judged", "--drift")
        self.expect(2, [row(dict.fromkeys(STAGES, 1.4))] * 12, "Not judged", "--drift")
        self.expect(1, [row(dict.fromkeys(STAGES, 1.3))] * 12, "is slower", options="--drift 0")
        self.expect(1, [row(dict.fromkeys(STAGES, 2.0))] * 12, "is slower")

    def test_growth_that_is_put_down_to_the_machine_is_shown(self) -> None:
        slower = [row(dict.fromkeys(STAGES, 1.6))] * 12
        self.expect(0, slower, "within drift", "But 7 of them grew", "--drift 0", options="--drift 50")
        self.assertNotIn("drift", self.expect(0, [row()] * 12))

    def test_no_run_is_left_unjudged(self) -> None:
        self.expect(2, [row()] * 12 + [row({"warm": 9})] * 20, "12 old and 32 new runs", "in pairs")

    def test_timers_that_were_turned_off_are_an_error(self) -> None:
        off = {key: 0 for key in row() if key.startswith(("steady/", "mean/"))}
        self.expect(2, [row() | off] * 12, "timers", "off in its new runs")

    def test_files_are_read_as_windows_saves_them(self) -> None:
        old, new = self.file("old.json", [row()] * 12), self.folder / "new.json"
        for encoding in ("utf-8-sig", "utf-16"):
            new.write_text(Path(old).read_text().replace(", ", ",\r\n"), encoding=encoding)
            self.expect_of(main, 0, ["files", old, str(new)], "All 2 work counters are the same")

    def test_rare_slow_steps_are_caught_by_the_mean_and_traced_to_their_stage(self) -> None:
        self.expect(
            1, [row() | {"real_time": 3.0, "mean/broad_ms": 2.15}] * 12, "whole run is slower", "`broad` grew most"
        )

    def test_a_name_that_cannot_be_encoded_is_escaped(self) -> None:
        file = self.file("odd.json", [row(name="level \ud800")] * 12)
        self.expect_of(main, 0, ["files", file, file], "level \\ud800")

    def test_time_units_are_converted(self) -> None:
        self.expect(0, [row() | {"real_time": 1e6, "time_unit": "ns"}] * 12)

    def test_work_must_be_exact_in_both_directions(self) -> None:
        for pairs in (999, 1001):
            self.expect(1, [row() | {"work/pairs": pairs}] * 12, "`pairs`", str(pairs), "1 of 2 work counters changed")
        self.expect(0, [row() | {"work/pairs": 1001}] * 12, options="--judge times")

    def test_memory_is_not_work(self) -> None:
        self.expect(0, [row() | {"memory/peak_bytes": 5e9}] * 12)

    def test_too_few_samples_are_enough_for_work_only(self) -> None:
        self.expect(2, [row()] * 3, "too few samples", "12 old and 3 new runs")
        self.expect(0, [row()], options="--judge work")

    def test_a_missing_benchmark_is_an_error_on_either_side(self) -> None:
        self.expect(2, [row(name="other")] * 12, "new.json lacks benchmarks", NAME, options="--allow-new")
        self.expect(2, [row(), row(name="other")] * 12, "old.json lacks benchmarks", "other")
        self.expect(0, [row(), row(name="other")] * 12, options="--allow-new")
        self.expect(2, [row()] * 12, "no benchmark", options="--filter nothing")

    def test_a_missing_counter_is_an_error(self) -> None:
        for key in ("work/pairs", "steady/solve_ms", "real_time", "iterations", "time_unit", "name"):
            self.expect(2, [without(key, row())] * 12, key)
            self.expect(2, [row()] * 11 + [without(key, row())], key)

    def test_results_without_work_cannot_pass_as_work(self) -> None:
        plain = self.file("plain.json", [without("work/pairs", without("work/contacts", row()))] * 12)
        self.expect_of(main, 2, ["files", plain, plain], "no work to judge")

    def test_a_number_that_is_not_finite_is_an_error(self) -> None:
        for key in ("real_time", "work/pairs", "steady/solve_ms"):
            for value in (math.nan, math.inf, "12", None, True, 10**400):
                self.expect(2, [row()] * 11 + [row() | {key: value}], key, "not a finite number")
        self.expect(2, [row() | {"quality/drift": math.inf}] * 12, "quality/drift")
        self.expect(2, [row() | {"real_time": 0}] * 12, "real_time cannot be 0")

    def test_aggregates_are_ignored_and_are_no_runs(self) -> None:
        aggregate = row(name=NAME + "_cv") | {"run_type": "aggregate", "work/pairs": math.nan}
        self.expect(0, [row()] * 12 + [aggregate])
        self.expect(2, [aggregate], "only aggregates")

    def test_an_errored_run_is_an_error(self) -> None:
        self.expect(2, [row()] * 12 + [row() | {"error_occurred": True, "error_message": "it fell"}], "it fell")
        self.expect(2, [row()] * 12 + [row() | {"skipped": True, "skip_message": "no level"}], "no level")

    def test_work_that_does_not_repeat_is_an_error(self) -> None:
        self.expect(2, [row()] * 11 + [row() | {"work/pairs": 7}], "not deterministic")
        self.expect(2, [row() | {"iterations": 200}] * 12, "Iterations(n)")

    def test_a_malformed_file_is_an_error(self) -> None:
        good, bad = self.file("good.json", [row()] * 12), self.folder / "bad.json"
        self.expect_of(main, 2, ["files", good, str(bad)], "cannot read", "bad.json")
        cut = Path(good).read_bytes()[:-20]
        for content in (b"", cut, b"\xff\xfe", b"[]", b"{}", b'{"benchmarks": []}', b'{"benchmarks": [1]}'):
            bad.write_bytes(content)
            self.expect_of(main, 2, ["files", good, str(bad)], "bad.json")

    def test_a_threshold_that_nothing_could_reach_is_refused(self) -> None:
        for threshold in ("nan", "inf", "-1"):
            self.expect(2, [row()] * 12, "not a percentage", options=f"--threshold={threshold}")

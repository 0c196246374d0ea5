import re
import unittest
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

from driver import accuracy, cli, manual, targets
from driver.cases import ACCURACY, OVERHEADS, PEERS_IN, SCALE, SPEED, Case, cases_of
from driver.cli import PAGE, main, sections
from driver.measurements import Measurements, Spread, merged, tagged
from driver.page import filled
from driver.runner import STANDARD_SETTINGS, Suite, schedule
from strobe_gate.errors import Refusal
from strobe_gate.results import Results, Run

from .fakes import CommandTest, Row

PILE = Case(SPEED, "3d/pile")
BOX3D, JOLT = (PILE._replace(subject=peer) for peer in ("box3d", "jolt"))
QUALITY = {"quality/drift": 0.001, "quality/joint_gap": 0.001}


def runs(case: Case, *times: float, sitting: str = "a", more: Row | None = None) -> list[Run]:
    name = f"{case.scene}/{case.subject}/threads:{case.threads}/iterations:10"
    usual = {"name": name, "iterations": 10, "time_unit": "ms", "worst_step_ms": 9, "quality/mean_height": 2}
    return [
        tagged(Run(usual | {"real_time": time} | (more or {})), case, f"{sitting}/{turn}", STANDARD_SETTINGS)
        for turn, time in enumerate(times)
    ]


def measured(all_runs: list[Run]) -> Measurements:
    return Measurements(Results("", all_runs))


def verdicts(all_runs: list[Run]) -> dict[str, str]:
    return {target.measure: target.verdict() for target in targets.all_targets(measured(all_runs)) if target.value}


def accuracy_run(scene: str, engine: str, value: float | None) -> list[Run]:
    """None is a run that failed."""
    counters = {accuracy.FAILED: 1.0} if value is None else {accuracy.FIGURE: value}
    return runs(Case(ACCURACY, scene, engine), 1, more=counters)


def cells(text: str) -> list[list[str]]:
    """Of a Markdown table, without the rule under its header."""
    lines = [line for line in text.splitlines() if line.startswith("|") and not line.startswith("| ---")]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


class Ratios(unittest.TestCase):
    def test_the_speedup_is_over_the_fastest_peer_within_each_round(self) -> None:
        results = measured(runs(PILE, 1, 2, 4) + runs(BOX3D, 30, 30, 30) + runs(JOLT, 5, 4, 12))
        self.assertEqual(results.speedup(PILE), Spread(3, 2, 5))

    def test_runs_from_two_sittings_give_no_ratio(self) -> None:
        self.assertIsNone(measured(runs(PILE, 1) + runs(JOLT, 5, sitting="b")).speedup(PILE))

    def test_merging_replaces_a_scene_on_all_engines_and_keeps_the_rest(self) -> None:
        net = Case(SPEED, "2d/net")
        earlier = Results("", runs(PILE, 1) + runs(JOLT, 5) + runs(net, 7))
        both = Measurements(merged(earlier, Results("", runs(PILE, 2, sitting="b"))))
        self.assertEqual({case: both.median(case) for case in both.runs}, {PILE: 2, net: 7})

    def test_results_of_other_settings_do_not_merge(self) -> None:
        short = [Run(run.row | {"settings": "size 0.1"}) for run in runs(JOLT, 5)]
        self.assertRaisesRegex(Refusal, "size 0.1", merged, Results("", runs(PILE, 1)), Results("", short))

    def test_a_chosen_instruction_set_reaches_the_program_and_is_a_setting(self) -> None:
        suite = Suite(Path("strobe-bench"), simd="avx2")
        self.assertIn("--simd=avx2", suite.program(of_probes=False).arguments)
        self.assertNotEqual(suite.settings, STANDARD_SETTINGS)


class Schedule(unittest.TestCase):
    def test_compared_cases_run_together_and_swap_places(self) -> None:
        city, metropolis = Case(SCALE, "2d/city"), Case(SCALE, "2d/metropolis")
        order = [case for _, case in schedule([city, PILE, metropolis, JOLT], 2)]
        self.assertEqual(order, [city, metropolis, PILE, JOLT, metropolis, city, JOLT, PILE])

    def test_accuracy_runs_once_however_many_rounds_there_are(self) -> None:
        door = Case(ACCURACY, "2d/door")
        self.assertEqual([case for _, case in schedule([PILE, door], 3)], [PILE, door, PILE, PILE])

    def test_a_case_is_chosen_only_by_its_own_names(self) -> None:
        self.assertEqual(set(PILE.names), {"3d/pile"})

    def test_only_strobe_is_run_at_other_sizes(self) -> None:
        self.assertEqual(
            [case.size for case in cases_of("3d/pile/strobe/threads:1") if case.part == SCALE], [0.1, 1, 10]
        )
        self.assertEqual(list(cases_of("3d/pile/jolt/threads:1")), [JOLT])


class Targets(unittest.TestCase):
    def test_a_speedup_is_met_at_its_target_and_missed_below(self) -> None:
        for peer, verdict in ((2.2, "met"), (2.19, "MISSED")):
            self.assertEqual(verdicts(runs(PILE, 1) + runs(BOX3D, peer))["fastest peer / Strobe, threads: 1"], verdict)

    def test_the_mean_is_geometric_and_needs_every_scene(self) -> None:
        cases = [case for case in targets.standard_cases() if case.scene.startswith("2d") and case.threads == 1]
        for fast, verdict in ((9.1, "met"), (8.9, "MISSED")):
            rows = [
                run
                for index, case in enumerate(cases)
                for run in runs(case, 1, more=QUALITY)
                + runs(case._replace(subject="box2d"), fast if index % 2 else 1, more=QUALITY)
            ]
            self.assertEqual(verdicts(rows)["geometric mean of the speed-ups, threads: 1"], verdict)
            self.assertNotIn("geometric mean of the speed-ups, threads: 1", verdicts(rows[:-1]))

    def test_a_pile_may_be_neither_too_low_nor_too_high(self) -> None:
        for height, verdict in ((1.8, "MISSED"), (2.1, "met"), (2.2, "MISSED")):
            found = verdicts(runs(PILE, 1, more={"quality/mean_height": height}) + runs(BOX3D, 3))
            self.assertEqual(found["mean height / Box2D's or Box3D's"], verdict)

    def test_characters_must_be_level_with_jolts_and_stay_on_the_ground(self) -> None:
        ours = Case(SPEED, "3d/characters")
        for jolts_time, grounded, verdict in ((2, 1, "met"), (1.9, 0.98, "MISSED")):
            quality = {"quality/grounded_share": grounded, "quality/walked_share": 1}
            jolts = runs(ours._replace(subject="jolt"), jolts_time, more=quality)
            found = verdicts(runs(ours, 2, more=quality) + jolts)
            self.assertEqual(found["Jolt's time / Strobe's"], verdict)
            self.assertEqual(found["moves that end on the ground, %"], verdict)

    def test_cars_and_ragdolls_must_be_faster_than_jolts(self) -> None:
        for scene, jolts_time, verdict in (("3d/cars", 2, "met"), ("3d/ragdolls", 2.4, "MISSED")):
            ours = Case(SPEED, scene)
            found = verdicts(runs(ours, 1) + runs(ours._replace(subject="jolt"), jolts_time))
            self.assertEqual(found["Jolt / Strobe, threads: 1"], verdict)

    def test_scale_is_judged_by_the_contact(self) -> None:
        def at(size: float, time: float) -> list[Run]:
            work = {"work/collision/contact_count": 900 * size, "work/entities/dynamic_bodies": 300 * size}
            return runs(Case(SCALE, "2d/pile", size=size), time, more=work | {"memory/peak_bytes": 1e6 * size})

        found = verdicts(at(0.1, 0.08) + at(1, 1) + at(10, 12.5))
        self.assertEqual(found["time per contact, size 10 / size 1"], "met")
        self.assertEqual(found["time per contact, size 10 / size 0.1"], "MISSED")
        self.assertEqual(found["bytes per body, size 10 / size 1"], "met")

    def test_one_allocation_in_any_round_is_a_miss(self) -> None:
        rounds = runs(Case(OVERHEADS, "2d/small", "publish"), 1, 1, 1, more={"call_ms": 0.001, "allocations": 0})
        rounds[1].row["allocations"] = 1
        self.assertEqual(verdicts(rounds), {"publishing a step, µs": "met", "allocations in it": "MISSED"})


class Accuracy(unittest.TestCase):
    RUNS = (
        accuracy_run("2d/chain_1000", "strobe", 20)
        + accuracy_run("3d/chain_1000", "strobe", -1e-6)
        + accuracy_run("3d/chain_1000", "box3d", 20.5)
        + accuracy_run("3d/chain_1000", "jolt", None)
        + accuracy_run("3d/box_bounce", "strobe", 0.64)
        + accuracy_run("3d/box_bounce", "box3d", 0.61)
        + accuracy_run("3d/box_bounce", "jolt", 0.67)
    )

    def test_figures_outside_either_bound_and_failures_are_marked_and_counted(self) -> None:
        text = accuracy.full_table(measured(self.RUNS))
        self.assertEqual(
            [[row[0], *row[2:]] for row in cells(text)],
            [
                ["Scene", "Right", "Bound", "Strobe 2D", "Strobe 3D", "Box3D", "Jolt"],
                ["`chain_1000`", "0", "at most 20", "20", "0", "20.5 ✗", "failed ✗"],
                ["`box_bounce`", "0.64", "0.62 to 0.66", "", "0.64", "0.61 ✗", "0.67 ✗"],
                ["", "", "", "1 of 1", "2 of 2", "0 of 2", "0 of 2"],
            ],
        )
        self.assertIn("blew up", text)

    def test_the_summary_shows_the_headlines_and_counts_all_scenes(self) -> None:
        self.assertEqual(
            [row[1:] for row in cells(accuracy.summary(measured(self.RUNS)))[1:]],
            [["0", "20", "0", "20.5 ✗", "failed ✗"], ["", "1 of 1", "2 of 2", "0 of 2", "0 of 2"]],
        )

    def test_the_timed_tables_and_the_accuracy_tables_take_only_their_own_runs(self) -> None:
        self.assertEqual(sections(measured(runs(PILE, 1)))["accuracy"], "")
        self.assertEqual(sections(measured(self.RUNS))["times"], "")

    def test_only_strobes_figures_are_targets_and_a_failure_is_a_miss(self) -> None:
        for value, verdict in ((0.9, "met"), (0.89, "MISSED"), (1.1, "MISSED"), (None, "MISSED")):
            found = verdicts(accuracy_run("3d/cradle", "strobe", value) + accuracy_run("3d/door", "jolt", 50))
            self.assertEqual(list(found.values()), [verdict])
        failure = targets.right_answers(measured(accuracy_run("3d/cradle", "strobe", None)))
        self.assertIn("| failed", targets.target_table(list(failure)))

    def test_the_manual_gives_each_figure_without_a_verdict(self) -> None:
        self.assertEqual(
            [row[1:] for row in cells(accuracy.plain_table(measured(self.RUNS)))[1:]],
            [["0 (≤20)", "20", "0", "20.5", "failed"], ["0.64 (0.62–0.66)", "", "0.64", "0.61", "0.67"]],
        )

    def test_a_feature_that_an_engine_lacks_is_named_and_not_counted(self) -> None:
        lacking = runs(Case(ACCURACY, "3d/sliced_explosion", "jolt"), 1, more={accuracy.UNSUPPORTED: 1.0})
        others = accuracy_run("3d/sliced_explosion", "box3d", 10) + accuracy_run("3d/beam", "jolt", 0)
        found = measured(lacking + others)
        text = accuracy.full_table(found)
        self.assertEqual([row[4:] for row in cells(text)[2:]], [["10 ✗", "n/a"], ["0 of 1", "1 of 1"]])
        self.assertIn("lacks the feature", text)
        self.assertEqual(cells(accuracy.plain_table(found))[-1][2:], ["10", "n/a"])
        self.assertIn("not counted", accuracy.summary(found))

    def test_a_count_of_events_must_be_exact(self) -> None:
        for count, shown in ((0, "0 ✗"), (1, "1"), (2, "2 ✗")):
            found = measured(accuracy_run("3d/crash_event", "strobe", count))
            self.assertEqual(cells(accuracy.full_table(found))[1][2:], ["1", "exactly 1", shown])

    def test_a_run_without_a_figure_is_refused(self) -> None:
        self.assertRaisesRegex(Refusal, "no counter", accuracy.full_table, measured(runs(Case(ACCURACY, "2d/door"), 1)))

    def test_each_scene_of_the_program_has_a_check(self) -> None:
        source = (cli.ROOT / "benchmarks/accuracy/accuracy.cpp").read_text(encoding="utf-8")
        self.assertEqual(re.findall(r'\{"(\w+)",', source), [check.kind for check in accuracy.CHECKS])


class Manual(unittest.TestCase):
    def test_a_scene_has_one_row_of_times_for_both_thread_counts(self) -> None:
        one = runs(PILE, 2, 2, 2) + runs(BOX3D, 4, 6, 10) + runs(JOLT, 20, 20, 20)
        two = runs(PILE._replace(threads=2), 1) + runs(JOLT._replace(threads=2), 0.5)
        self.assertEqual(
            cells(manual.times(measured(one + two)))[1:],
            [["`3d/pile`", "2", "6", "20", "3.0 (2.0–5.0)", "1", "0.5 (0.5–0.5)"]],
        )

    def test_a_shorter_worst_step_is_listed_even_if_that_peer_is_not_the_fastest(self) -> None:
        level = runs(PILE, 1) + runs(BOX3D, 2)
        self.assertEqual(manual.worst_steps(measured(level)), "None.")
        text = manual.worst_steps(measured(level + runs(JOLT, 5, more={"worst_step_ms": 8})))
        self.assertEqual(cells(text)[1:], [["`3d/pile`", "1", "9", "8 (Jolt)"]])

    def test_memory_has_both_dimensions_in_one_row(self) -> None:
        peaks = {Case(SPEED, "2d/pile", "box2d"): 5, PILE: 30, JOLT: 20}
        found = [run for case, peak in peaks.items() for run in runs(case, 1, more={"memory/process_peak_mb": peak})]
        self.assertEqual(cells(manual.memory(measured(found)))[1:], [["`pile`", "", "5", "30", "", "20"]])


class Page(unittest.TestCase):
    TEXT = "Before\n<!-- bench: times -->\nold\n<!-- end -->\nBetween\n<!-- bench: sizes -->\nstale\n<!-- end -->\n"

    def test_no_old_table_is_left(self) -> None:
        once = filled(self.TEXT, {"times": r"new \1", "sizes": ""})
        self.assertEqual(once, self.TEXT.replace("old\n", "\nnew \\1\n\n").replace("stale\n", "\nNot measured.\n\n"))
        self.assertEqual(filled(once, {"times": r"new \1", "sizes": ""}), once)

    def test_a_broken_mark_is_refused(self) -> None:
        self.assertRaises(Refusal, filled, self.TEXT.replace("<!-- end -->", "", 1), {"times": "", "sizes": ""})
        self.assertRaisesRegex(Refusal, "sizes", filled, self.TEXT, {"times": ""})

    def test_the_docs_take_the_tables(self) -> None:
        page = filled(PAGE.read_text(encoding="utf-8"), sections(measured(runs(PILE, 1.25) + runs(JOLT, 5))))
        self.assertIn("| 1.25 ", page)

    def test_the_docs_take_both_accuracy_tables(self) -> None:
        texts = sections(measured(accuracy_run("2d/beam", "box2d", 42)))
        for name, cell in (("accuracy", "| 42 "), ("accuracy summary", "| 42 ✗")):
            self.assertIn(cell, filled(f"<!-- bench: {name} -->\n<!-- end -->", texts))


class CommandLine(CommandTest):
    def test_files_are_merged_judged_and_charted(self) -> None:
        slow = self.file("slow.json", [run.row for run in runs(PILE, 4) + runs(JOLT, 5)])
        fast = self.file("fast.json", [run.row for run in runs(PILE, 1, more={"worst_step_ms": 4}) + runs(JOLT, 5)])
        chart = self.folder / "chart.svg"
        self.expect_of(main, 1, ["--read", fast, slow, "--targets"], "MISSED")
        self.expect_of(main, 0, ["--read", slow, fast, "--targets", "--chart", str(chart)], "0 missed")
        self.assertLessEqual({"pile", "5.0"}, set(ElementTree.parse(chart).getroot().itertext()))

    def test_the_docs_take_only_all_scenes_on_all_engines_and_leave_verdicts_to_the_report(self) -> None:
        copies = {name: self.folder / name for name in ("README", "PAGE", "CHART")}
        for name, copy in copies.items():
            copy.write_bytes(getattr(cli, name).read_bytes())
            self.enterContext(mock.patch.object(cli, name, copy))
        rows = [
            run.row
            for case in targets.standard_cases()
            for engine in ("strobe", *PEERS_IN[case.scene[:2]])
            for run in runs(case._replace(subject=engine), 1 if engine == "strobe" else 2.4, more=QUALITY)
        ]
        self.expect_of(main, 2, ["--read", self.file("timed.json", rows), "--docs"], "lack 2d/beam/box2d")
        rows = [run.row for case in accuracy.all_cases() for run in accuracy_run(case.scene, case.subject, 0)] + rows
        self.expect_of(main, 2, ["--read", self.file("most.json", rows[:-1]), "--docs"], "lack 3d/rays/jolt")
        self.assertEqual(copies["PAGE"].read_bytes(), PAGE.read_bytes())

        words = ["--read", self.file("all.json", rows)]
        self.expect_of(main, 0, [*words, "--docs"])
        self.assertEqual(copies["README"].read_text(encoding="utf-8").count("2.4×"), 20)
        page = copies["PAGE"].read_text(encoding="utf-8")
        self.assertNotIn("MISSED", page)
        self.assertIn("<!-- bench: spawning -->\n\nNot measured.", page)
        report = self.expect_of(main, 1, [*words, "--targets"])
        self.assertRegex(report, r"`3d/terrain` +\| fastest peer / Strobe, threads: 1 .* MISSED")
        self.assertRegex(report, r"`2d/terrain` +\| fastest peer / Strobe, threads: 1 .* met")

    def test_bad_input_is_named(self) -> None:
        self.expect_of(main, 2, ["--read", self.file("raw.json", [{"name": "x", "iterations": 1}])], "not run by")
        self.expect_of(main, 2, ["--parts", "sped"], "no part 'sped'")
        self.expect_of(main, 2, ["--program", str(Path(self.folder / "none"))], "cannot run")

    def test_engines_must_agree_on_the_rays(self) -> None:
        rays = Case(SPEED, "3d/rays")
        rows = runs(rays, 1, more={"work/ray_hits": 900}) + runs(
            rays._replace(subject="jolt"), 2, more={"work/ray_hits": 901}
        )
        self.expect_of(main, 2, ["--read", self.file("rays.json", [run.row for run in rows])], "disagree")

import json
import os
import subprocess
from pathlib import Path

from strobe_gate.cli import Defaults, main

from .fakes import NAME, CommandTest, Row, row


def script(result: Row, log: Path, title: str, ending: str = "") -> str:
    """Answers as a Google Benchmark program of one benchmark would, and logs each run."""
    return f"""#!/bin/sh
for word; do
    case $word in
    '--benchmark_filter=^$') exit 1 ;;
    --benchmark_list_tests) echo '{result["name"]}'; exit ;;
    --benchmark_out=*) echo '{json.dumps({"benchmarks": [result]})}' >"${{word#*=}}" ;;
    --*) ;;
    *) echo "$word" >>'{log}' ;;
    esac
done
echo {title} >>'{log}'
{ending}
"""


class ProgramTest(CommandTest):
    def program(self, title: str, result: Row, ending: str = "") -> str:
        path = self.folder / title
        path.write_text(script(result, self.folder / "log", title, ending))
        path.chmod(0o755)
        return str(path)

    def log(self) -> list[str]:
        return (self.folder / "log").read_text().split()


class Recordings(ProgramTest):
    def replay(self, title: str, factor: float, bodies: dict[str, float]) -> str:
        """It gives its bodies only when asked."""
        name = "3d/castle/replay/threads:1/iterations:100"
        result = row(name=name)
        for kind in ("steady", "mean"):
            del result[f"{kind}/narrow_ms"]
            result[f"{kind}/collision/narrow_phase_ms"] = 0.25 * factor
        result["work/collision/triangle_count"] = 1000 * factor
        detailed = self.program(title + "-detailed", result | {f"bodies/{key}": ms for key, ms in bodies.items()})
        path = Path(self.program(title, result))
        path.write_text(path.read_text().replace("for word", f'[ -z "$STROBE_BENCH_BODIES" ] || exec {detailed} "$@"\nfor word'))
        return str(path)

    def test_a_slower_one_has_its_stage_and_its_bodies_named(self) -> None:
        old = self.replay("a", 1, {"narrow phase/crate *": 0.2, "narrow phase/a`b": 0.05, "solver/hero": 0.1})
        new = self.replay("b", 2, {"narrow phase/crate *": 0.21, "narrow phase/a`b": 0.29, "solver/hero": 0.5})
        output = self.expect_of(
            main,
            1,
            ["programs", old, new, "--judge=times"],
            "`collision/narrow_phase` is slower",
            "grew most in the narrow phase: `` a`b `` (0.05 to 0.29 ms a step).",
        )
        self.assertNotIn("hero", output)

    def test_against_a_baseline_the_costliest_bodies_of_the_changed_work_are_named(self) -> None:
        baseline = str(self.folder / "baseline.json")
        self.expect_of(main, 0, ["baseline", baseline, self.replay("a", 1, {}), "--record"])
        new = self.replay("b", 2, {"narrow phase/": 0.4, "solver/hero": 0.5})
        self.expect_of(main, 1, ["baseline", baseline, new], "cost most in the narrow phase: those with no name (0.4 ms")


class TwoPrograms(ProgramTest):
    def test_they_take_turns_to_go_first(self) -> None:
        self.expect_of(main, 0, ["programs", self.program("a", row()), self.program("b", row()), "--rounds", "6"])
        self.assertEqual("".join(self.log()), "abba" * 3)

    def test_a_slowdown_is_confirmed_and_its_runs_can_be_judged_again(self) -> None:
        words = [
            "programs",
            self.program("a", row()),
            self.program("b", row({"warm": 1.2})),
            "--keep",
            str(self.folder),
        ]
        self.expect_of(main, 1, words, "Running again", "`warm` is slower")
        self.expect_of(
            main, 1, ["files", str(self.folder / "old.json"), str(self.folder / "new.json")], "`warm` is slower"
        )

    def test_arguments_reach_both(self) -> None:
        self.expect_of(
            main, 0, ["programs", self.program("a", row()), self.program("b", row()), "--judge=work", "--", "x"]
        )
        self.assertEqual(self.log(), ["x"] * 6 + ["x", "a", "x", "b"])  # Each is first asked thrice for its list.

    def test_a_program_that_fails_is_an_error(self) -> None:
        words = ["programs", self.program("a", row())]
        self.expect_of(main, 2, [*words, str(self.folder / "none")], "cannot run")
        self.expect_of(main, 2, [*words, self.program("b", row(), "echo broke >&2; exit 3")], "status 3", "broke")
        errored = row() | {"error_occurred": True, "error_message": "it fell"}
        self.expect_of(main, 2, [*words, self.program("b", errored, "exit 1")], "it fell")
        self.expect_of(main, 2, [*words, self.program("b", errored, "echo stale id >&2")], "it fell", "stale id")
        self.expect_of(main, 2, [*words, self.program("b", row(name="other"))], "lacks benchmarks", NAME)
        self.expect_of(main, 2, [*words, words[1], "--rounds", "2"], "too few samples")


class Baseline(ProgramTest):
    def test_it_holds_until_the_work_changes_and_is_recorded_again(self) -> None:
        words = ["baseline", str(self.folder / "baseline.json"), self.program("a", row())]
        self.expect_of(main, 2, words, "--record")
        self.expect_of(main, 0, [*words, "--record"])
        recorded = Path(words[1]).read_text()

        self.program("a", row({"solve": 5}) | {"memory/peak_bytes": 1})
        self.expect_of(main, 0, words)
        self.expect_of(main, 0, [*words, "--record"])
        self.assertEqual(Path(words[1]).read_text(), recorded)

        self.program("a", row() | {"work/contacts": 401})
        self.expect_of(main, 1, words, "`contacts`", "--record")
        self.program("a", row() | {"work/new": 1})
        self.expect_of(main, 2, words, "work/new", "--record")
        self.program("a", row(), "exit 1")
        self.expect_of(main, 2, [*words, "--record"])
        self.assertEqual(Path(words[1]).read_text(), recorded)

    def test_one_from_an_earlier_release_is_judged_on_the_counters_that_it_has(self) -> None:
        later = row() | {"strobe/version": 200, "work/new": 1}
        file = self.file("baseline.json", [{"name": NAME, "iterations": 100, "work/pairs": 1000, "work/contacts": 400}])
        words = ["baseline", file, self.program("a", later)]
        self.expect_of(main, 0, words, "All 2 work counters are the same")
        self.program("a", later | {"work/pairs": 7})
        self.expect_of(main, 1, words, "`pairs`", "different releases of Strobe")

        self.expect_of(main, 0, [*words, "--record"])
        self.program("a", later)
        self.assertNotIn("release", self.expect_of(main, 1, words, "`pairs`"))
        self.program("a", later | {"work/pairs": 7, "work/own": 1})
        self.expect_of(main, 2, words, "work/own")
        self.expect_of(main, 0, [*words, "--allow-new"], "All 3 work counters are the same")

    def test_recording_through_a_link_rewrites_the_file_that_it_leads_to(self) -> None:
        real, link = Path(self.file("real.json", [row() | {"work/pairs": 7}])), self.folder / "link.json"
        real.chmod(0o640)
        link.symlink_to(real.name)
        self.expect_of(main, 0, ["baseline", str(link), self.program("a", row()), "--record"])
        self.assertTrue(link.is_symlink())
        self.assertEqual(json.loads(real.read_text())["benchmarks"][0]["work/pairs"], 1000)
        self.assertEqual(real.stat().st_mode & 0o777, 0o640)

    def test_recording_into_a_pipe_leaves_it_a_pipe(self) -> None:
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
            self.expect_of(main, 0, ["baseline", str(pipe), self.program("a", row()), "--record"])
            self.assertEqual(json.load(reader)["benchmarks"][0]["name"], NAME)
        self.assertTrue(pipe.is_fifo())

    def test_recording_some_benchmarks_keeps_the_others(self) -> None:
        both = Path(self.program("a", row() | {"work/pairs": 7}))
        both.write_text(both.read_text().replace(f"echo '{NAME}'", f"echo other; echo '{NAME}'"))
        file = self.file("baseline.json", [row(name="other"), row(), row(name="gone")])
        self.expect_of(main, 0, ["baseline", file, str(both), "--filter", "pile", "--record"])
        recorded = json.loads(Path(file).read_text())["benchmarks"]
        self.assertEqual([(run["name"], run["work/pairs"]) for run in recorded], [("other", 1000), (NAME, 7)])


class RealProgram(CommandTest):
    def test_any_name_is_run_and_no_line_of_the_game_is_taken_for_one(self) -> None:
        program, file = self.folder / "game", self.folder / "baseline.json"
        source = Path(__file__).with_name("talkative_game.cpp")
        subprocess.run(["c++", source, "-o", program, "-lbenchmark", "-pthread"], check=True)
        self.expect_of(main, 0, ["baseline", str(file), str(program), "--record"])
        names = [run["name"].removesuffix("/iterations:1") for run in json.loads(file.read_text())["benchmarks"]]
        self.assertEqual(names, ["level[1]", "a{2}", "(x|y)*+?", "^back\\slash$", "a.c", "abc"])


class TwoRevisions(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.git("init", "--initial-branch=main")
        for result in (row(), row({"relax": 1.2})):
            self.git("add", self.program("source", result))
            self.git("commit", "--no-gpg-sign", "--message=change")

    def git(self, *words: str) -> None:
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        subprocess.run(["git", "-C", self.folder, *identity, *words], check=True, capture_output=True)

    def expect(self, status: int, words: str, *phrases: str) -> None:
        defaults = Defaults(repository=self.folder, build="cp source built", program=Path("built"))
        self.expect_of(lambda given: main(given, defaults), status, ["revisions", *words.split()], *phrases)

    def test_each_is_built_apart_from_the_working_tree(self) -> None:
        self.expect(1, "HEAD~1 HEAD", "`relax` is slower")
        self.expect(0, "HEAD HEAD~1")
        self.assertFalse((self.folder / "built").exists())

    def test_the_new_side_is_by_default_the_working_tree(self) -> None:
        self.program("source", row({"relax": 1.2, "broad": 1.5}))
        self.expect(1, "HEAD", "`broad` is slower")

    def test_what_cannot_be_built_is_an_error(self) -> None:
        self.expect(2, "HEAD nowhere", "'nowhere' is no revision")
        self.expect(2, "HEAD HEAD --build false", "failed")
        self.expect(2, "HEAD HEAD --build true", "made no built")
        self.expect(2, f"HEAD HEAD --program {self.folder}/source", "within the checkout")

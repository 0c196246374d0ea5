"""The gate's four ways to compare. Each returns its report."""

import contextlib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from . import bodies, revisions
from .errors import Refusal, progress
from .matching import Match, Matcher
from .programs import Program, run_each, run_in_turn
from .report import Report
from .results import MEAN, STEADY, WORK, Results, read_results
from .times import TimeFinding, Tolerance
from .trial import judge_once, judge_with_reruns
from .work import as_baseline, judge_work


@dataclass(frozen=True)
class Rules:
    names: re.Pattern[str]
    tolerance: Tolerance = Tolerance(0.1)
    judges_work: bool = True
    judges_times: bool = True
    allow_new: bool = False

    @property
    def matcher(self) -> Matcher:
        return Matcher(self.names, (WORK,) * self.judges_work + (STEADY, MEAN) * self.judges_times, self.allow_new)

    def report(self, matches: list[Match], judge_times: Callable[[], list[TimeFinding]]) -> Report:
        work = judge_work(matches) if self.judges_work else None
        times = judge_times() if self.judges_times else []
        advice = "If that is meant, compare with `--judge times`."
        return Report(matches, work, times, advice, self.tolerance.is_drift_known)


def with_bodies(report: Report, old: Program | None, new: Program) -> Report:
    for benchmark, path in report.failed_measures().items():
        if sentence := bodies.blame(benchmark, path, old, new):
            report.bodies[benchmark] = sentence
    return report


def compare_files(old: Path, new: Path, rules: Rules) -> Report:
    matches = rules.matcher.match(read_results(old), read_results(new))
    return rules.report(matches, lambda: judge_once(matches, rules.tolerance))


def compare_programs(old: Program, new: Program, rules: Rules, rounds: int, keep: Path | None) -> Report:
    names = rules.matcher.shared_names(old.benchmarks(), new.benchmarks(), (old.title, new.title))
    kept = {"old.json": Results(old.title), "new.json": Results(new.title)}

    def run(chosen: list[str]) -> list[Match]:
        sides = run_in_turn(old, new, chosen, rounds if rules.judges_times else 1)
        for (file, all_runs), results in zip(kept.items(), sides):
            all_runs.add(results)
            if keep:
                all_runs.write(keep / file)
        return rules.matcher.match(*sides)

    def rerun(suspects: list[str]) -> list[Match]:
        progress("Running again what seemed slower")
        return run(suspects)

    matches = run(names)
    return with_bodies(rules.report(matches, lambda: judge_with_reruns(matches, rules.tolerance, rerun)), old, new)


@dataclass(frozen=True)
class Recipe:
    """How to get a benchmark program from a checkout."""

    repository: Path
    command: str
    program: Path
    arguments: Sequence[str]


def compare_revisions(
    old: str, new: str | None, recipe: Recipe, rules: Rules, rounds: int, keep: Path | None
) -> Report:
    """With no `new`, the working tree is built where it is."""
    if recipe.program.is_absolute() or ".." in recipe.program.parts:
        raise Refusal(f"{recipe.program} must be a path within the checkout, so that each revision has its own")
    repository = revisions.top_folder(recipe.repository)
    commits = [None if revision is None else revisions.commit_of(repository, revision) for revision in (old, new)]
    with contextlib.ExitStack() as clones:
        programs = []
        for commit in commits:
            title = f"revision {commit[:10]}" if commit else "the working tree"
            folder = clones.enter_context(revisions.checked_out(repository, commit)) if commit else repository
            path = revisions.build(folder, title, recipe.command, recipe.program)
            programs.append(Program(title, path, recipe.arguments, folder))
        report = compare_programs(programs[0], programs[1], rules, rounds, keep)
    return report


def check_baseline(file: Path, program: Program, names: re.Pattern[str], allow_new: bool) -> Report:
    advice = "If that is meant, run the same command with `--record`, and commit the file."
    matcher = Matcher(names, (WORK,), allow_new)
    if not file.exists():
        raise Refusal(f"there is no {file}. Run the same command with `--record` to make it.")
    baseline = read_results(file)
    results = run_each(program, matcher.chosen(program.benchmarks()))
    try:
        matches = matcher.match(baseline, results)
    except Refusal as refusal:
        raise Refusal(f"{refusal}. {advice}") from refusal
    return with_bodies(Report(matches, judge_work(matches), work_advice=advice), None, program)


def record_baseline(file: Path, program: Program, names: re.Pattern[str]) -> Report:
    """Runs everything twice, since work that does not repeat would make a baseline that nothing can pass.

    What the file has of benchmarks that `names` leaves out is kept.
    """
    matcher = Matcher(names, (WORK,))
    listing = program.benchmarks()
    chosen = matcher.shared_names(listing, listing, (program.title, program.title))
    earlier = read_results(file).runs if file.is_file() and chosen != listing else []
    first = run_each(program, chosen)
    both = Results(program.title, first.runs + run_each(program, chosen).runs)
    matches = matcher.match(both, both)
    report = Report(matches, judge_work(matches))
    runs = {run.name: run for run in earlier + first.runs}
    as_baseline(Results(str(file), [runs[name] for name in listing if name in runs])).write(file)
    progress(f"Recorded {file}")
    return report

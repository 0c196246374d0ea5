"""Runs the benchmarks with the engines alternating, keeps the Google Benchmark JSON, and prints Markdown tables.

Peers are used where CMake finds them:  CMAKE_PREFIX_PATH=/their/prefix scripts/bench '3d/pile|2d/pyramid$'
"""

import argparse
import functools
import subprocess
import sys
from pathlib import Path

from strobe_gate.cli import pattern
from strobe_gate.errors import Refusal, exit_status, progress
from strobe_gate.results import Results, listed, write_whole

from . import accuracy, manual, tables, targets
from .cases import ENGINES, PARTS, PEERS, SPEED
from .chart import speed_chart
from .measurements import Measurements, merged, read_suite
from .page import filled
from .runner import STANDARD_SETTINGS, Suite

ROOT = Path(__file__).resolve().parents[2]
README, PAGE, CHART = ROOT / "README.md", ROOT / "docs/benchmarks.md", ROOT / "docs/images/benchmarks.svg"
REPORT = (
    (
        tables.times,
        "Milliseconds per step, round of rays or mesh: the mean (and the worst), each the median of the rounds.",
    ),
    (accuracy.full_table, "Accuracy, with each engine at its default settings."),
    (tables.quality, "Quality at the end, in metres or as a count: the greatest of all runs."),
    (tables.memory, "The process's peak memory on one thread, in MB (and how much of that is the engine's code)."),
    (tables.sizes, "Strobe at other sizes, on one thread."),
    (tables.spawning, "Creating and destroying bodies."),
    (
        tables.serial_shares,
        "The median share of a step's work during which only one of two threads was busy. It needs two idle cores.\n"
        "Then come the speed-ups that Amdahl's law allows, each with the work of all threads over that of one alone.\n"
        "They ignore memory bandwidth, and the time for data to pass between cores.",
    ),
)


def build_programs() -> Path:
    steps = "source scripts/common.sh && build release strobe-bench && build release strobe-probes"
    if subprocess.run(["bash", "-c", steps], cwd=ROOT, stdout=sys.stderr).returncode != 0:
        raise Refusal("the build failed")
    return ROOT / "build/bin/strobe-bench"


def parse(words: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    option = parser.add_argument
    option(
        "scenes",
        nargs="?",
        type=pattern,
        default="",
        help="a regular expression over names such as 3d/pile and 3d/pile/rollback",
    )
    option(
        "--parts",
        type=lambda text: text.split(","),
        default=PARTS,
        metavar="A,B",
        help="of speed, accuracy, scale (sizes, spawning, serial shares) and overheads (rollback, profiling); "
        "default: all",
    )
    option("--rounds", type=int, default=3, metavar="N", help="runs of each timed benchmark (default 3)")
    option("--threads", default="1,2", metavar="N,N", help="thread counts, the caller of step included (default 1,2)")
    option("--engines", type=lambda text: text.split(","), metavar="A,B", help=f"of {','.join(ENGINES)} (default: all)")
    option("--size", type=float, default=1.0, metavar="F", help="F times the bodies (default 1)")
    option("--steps", type=int, metavar="N", help="steps to time (default: each scene's own)")
    option("--simd", default="auto", metavar="NAME", help="Strobe's instruction set in strobe-bench, such as avx2")
    option("--short", action="store_true", help="the same as --size 0.1 --steps 100")
    option(
        "--program",
        type=Path,
        metavar="FILE",
        help="run this strobe-bench and the strobe-probes beside it, and build nothing",
    )
    option("--out", type=Path, metavar="FILE", help="where the JSON goes (default build/bench.json)")
    option("--merge", action="store_true", help="keep the results in that file of what is not run again")
    option("--read", type=Path, nargs="+", metavar="FILE", help="run nothing, and merge these; later ones win")
    option("--stages", action="store_true", help="also print Strobe's stage times and work counters")
    option("--targets", action="store_true", help="print each figure against its target, and fail if one is missed")
    option("--chart", type=Path, metavar="FILE", help="write the SVG chart there (default: beside the JSON of a run)")
    option("--docs", action="store_true", help="write the tables and the chart into the docs and the README")
    options = parser.parse_args(words)
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part '{unknown.pop()}'; there are {', '.join(PARTS)}")
    if options.read and options.merge:
        parser.error("--read merges the files that it is given, and takes no --merge")
    if options.short:
        options.size, options.steps = 0.1, 100
    return options


def run_suite(options: argparse.Namespace, out: Path) -> Results:
    earlier = read_suite(out) if options.merge and out.exists() else Results(str(out))
    suite = Suite(options.program or build_programs(), options.size, options.steps, options.threads, options.simd)
    cases = suite.choose(options.parts, options.scenes, options.engines)
    if not options.engines and SPEED in options.parts and not any(case.subject in PEERS for case in cases):
        progress("No peer runs these scenes. Name the peers' install prefix in CMAKE_PREFIX_PATH to compare.")
    suite.run(cases, options.rounds, keep=lambda results: merged(earlier, results).write(out))
    progress(f"Results are in {out}\n")
    return read_suite(out)


def sections(measured: Measurements) -> dict[str, str]:
    """The tables that the manual and the README may ask for, by the name in their marks."""
    return {name: draw(measured) for name, draw in manual.TABLES.items()} | {
        "accuracy": accuracy.plain_table(measured),
        "summary": tables.summary(measured),
        "accuracy summary": accuracy.summary(measured),
    }


def print_report(measured: Measurements, options: argparse.Namespace) -> None:
    shown = [(caption, draw(measured)) for draw, caption in REPORT]
    groups = targets.GROUPS if options.targets else ("Rollback", "Profiling")
    for name in groups:
        found = [each for each in targets.GROUPS[name](measured) if each.value]
        shown.append((f"{name}.", targets.target_table(found)))
    if options.stages:
        shown.append(("Strobe's stages and work.", tables.stages(measured)))
    if measured.settings != STANDARD_SETTINGS:
        print(f"These are of {measured.settings}. The targets are set for {STANDARD_SETTINGS}.\n")
    print("\n\n".join(f"{caption}\n\n{text}" for caption, text in shown if text))
    if options.targets:
        print(f"\n{targets.tally(targets.all_targets(measured))}")


def write_docs(measured: Measurements) -> None:
    if measured.settings != STANDARD_SETTINGS:
        raise Refusal(f"the docs hold {STANDARD_SETTINGS}, and these results are of {measured.settings}")
    if absent := [f"{case.scene}/{case.subject}/threads:{case.threads}" for case in targets.absent_runs(measured)]:
        raise Refusal(f"the docs hold every scene on every engine, and these results lack {listed(absent)}")
    texts = sections(measured)
    files = {path: filled(path.read_text(encoding="utf-8"), texts) for path in (README, PAGE)}
    for path, text in (files | {CHART: speed_chart(measured)}).items():
        write_whole(path, text)
        progress(f"Wrote {path}")


def bench(options: argparse.Namespace) -> bool:
    out = options.out or ROOT / "build/bench.json"
    results = functools.reduce(merged, map(read_suite, options.read)) if options.read else run_suite(options, out)
    if options.read and options.out:
        results.write(out)
    measured = Measurements(results)
    print_report(measured, options)
    if unequal := tables.scenes_with_unequal_hits(measured):
        raise Refusal(f"the engines disagree on how many rays hit in {' and '.join(unequal)}")
    if options.chart or (not options.read and any(map(measured.speedup, measured.cases(SPEED, "strobe")))):
        write_whole(options.chart or out.with_suffix(".svg"), speed_chart(measured))
    if options.docs:
        write_docs(measured)
    return not (options.targets and any(target.verdict() == "MISSED" for target in targets.all_targets(measured)))


def main(words: list[str] | None = None) -> int:
    options = parse(words)
    return exit_status(lambda: bench(options))

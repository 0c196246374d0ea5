"""Compares benchmarks, prints a Markdown report, and fails on a regression.

Work counters must be exactly the same. Times are judged statistically, stage by stage. Arguments after `--` go to the
benchmark programs. The exit status is 0 for a pass, 1 for a regression, and 2 if no comparison could be made.
"""

import argparse
import math
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import commands
from .errors import Refusal, exit_status
from .programs import Program
from .report import Report
from .times import Tolerance
from .trial import FEWEST_ROUNDS

ASSUMED_DRIFT = 0.5
"""Growth beyond this is a regression even if nothing is known of the machine."""


@dataclass(frozen=True)
class Defaults:
    """What a project's own launcher fills in."""

    repository: Path = Path()
    build: str | None = None
    program: Path | None = None
    baseline: Path | None = None
    filter: str = ""
    arguments: Sequence[str] = ()


def pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(f"'{text}' is not a regular expression: {error}") from error


def percentage(text: str) -> float:
    if not (math.isfinite(value := float(text)) and value >= 0):
        raise argparse.ArgumentTypeError(f"'{text}' is not a percentage of 0 or more")
    return value / 100


def rounds(text: str) -> int:
    if int(text) < FEWEST_ROUNDS:
        raise argparse.ArgumentTypeError(f"too few samples: it takes at least {FEWEST_ROUNDS} rounds to judge times")
    return int(text)


def make_parser(defaults: Defaults) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    modes = parser.add_subparsers(dest="mode", required=True)
    files = modes.add_parser("files", help="compare two files of Google Benchmark's JSON")
    programs = modes.add_parser("programs", help="run two programs in turn")
    revisions = modes.add_parser("revisions", help="build two git revisions, and run them in turn")
    baseline = modes.add_parser("baseline", help="run one program, and compare its work with a recorded file")

    for mode in (files, programs):
        mode.add_argument("old", type=Path)
        mode.add_argument("new", type=Path)
    revisions.add_argument("old")
    revisions.add_argument("new", nargs="?", help="default: the working tree")
    revisions.add_argument(
        "--build",
        default=defaults.build,
        required=not defaults.build,
        metavar="COMMAND",
        help="a shell command that builds the program, from the top of a checkout",
    )
    revisions.add_argument(
        "--program",
        type=Path,
        default=defaults.program,
        required=not defaults.program,
        metavar="PATH",
        help="of the program, from the top of a checkout",
    )
    for name, default in (("file", defaults.baseline), ("program", defaults.program)):
        if default:
            baseline.add_argument(name, type=Path, nargs="?", default=defaults.repository / default)
        else:
            baseline.add_argument(name, type=Path)
    baseline.add_argument("--record", action="store_true", help="write the file instead")

    for mode in (files, programs, revisions, baseline):
        mode.add_argument(
            "--filter", type=pattern, default=defaults.filter, metavar="REGEX", help="only these benchmarks"
        )
        mode.add_argument(
            "--allow-new", action="store_true", help="skip benchmarks and counters that only the new side has"
        )
    for mode in (files, programs, revisions):
        mode.add_argument("--judge", choices=("all", "work", "times"), default="all")
        mode.add_argument(
            "--threshold",
            type=percentage,
            default="10",
            metavar="PERCENT",
            help="the growth of a time that is a regression (default 10)",
        )
    files.add_argument(
        "--drift",
        type=percentage,
        metavar="PERCENT",
        help="how much the machine's own speed may have differed (without it, growth of most stages cannot pass)",
    )
    for mode in (programs, revisions):
        mode.set_defaults(drift=0.0)
        mode.add_argument("--rounds", type=rounds, default=10, metavar="N", help="pairs of runs (default 10)")
        mode.add_argument("--keep", type=Path, metavar="FOLDER", help="write all runs to old.json and new.json there")
    return parser


def compare(options: argparse.Namespace, arguments: Sequence[str], repository: Path) -> Report:
    if options.mode == "baseline":
        program = Program(str(options.program), options.program, arguments)
        if options.record:
            return commands.record_baseline(options.file, program, options.filter)
        return commands.check_baseline(options.file, program, options.filter, options.allow_new)

    is_drift_known = options.drift is not None
    tolerance = Tolerance(options.threshold, options.drift if is_drift_known else ASSUMED_DRIFT, is_drift_known)
    rules = commands.Rules(
        options.filter, tolerance, options.judge != "times", options.judge != "work", options.allow_new
    )
    if options.mode == "files":
        return commands.compare_files(options.old, options.new, rules)
    if options.mode == "programs":
        old, new = (Program(str(path), path, arguments) for path in (options.old, options.new))
        return commands.compare_programs(old, new, rules, options.rounds, options.keep)
    recipe = commands.Recipe(repository, options.build, options.program, arguments)
    return commands.compare_revisions(options.old, options.new, recipe, rules, options.rounds, options.keep)


def main(words: list[str] | None = None, defaults: Defaults = Defaults()) -> int:
    words = sys.argv[1:] if words is None else words
    split = words.index("--") if "--" in words else len(words)
    options = make_parser(defaults).parse_args(words[:split])
    arguments = words[split + 1 :] if "--" in words else defaults.arguments

    def run() -> bool:
        report = compare(options, arguments, defaults.repository)
        # A name may hold what the output's encoding lacks, such as a lone surrogate.
        encoding = sys.stdout.encoding or "utf-8"
        print(report.text().encode(encoding, "backslashreplace").decode(encoding))
        if doubt := report.doubt():
            raise Refusal(doubt)
        return not report.failures()

    return exit_status(run)

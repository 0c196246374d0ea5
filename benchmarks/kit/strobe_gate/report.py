"""Says what the gate found, in Markdown."""

import math
import re
import statistics
from dataclasses import dataclass, field

from .markdown import figure, table
from .matching import Match
from .times import TimeFinding, Verdict, stage_that_grew_most
from .work import WorkChange, WorkFindings


def title(benchmark: str) -> str:
    """Without what Google Benchmark adds to a name."""
    return "`" + re.sub(r"/(iterations:\d+|process_time|real_time|manual_time)\b", "", benchmark) + "`"


def percent(changes: list[float]) -> str:
    return f"{math.expm1(statistics.median(changes)):+.1%}" if changes else ""


def time_table(findings: list[TimeFinding]) -> str:
    rows = []
    for index, found in enumerate(findings):
        timing = found.timing
        is_first = index == 0 or findings[index - 1].timing.benchmark != timing.benchmark
        rows.append(
            [
                title(timing.benchmark) if is_first else "",
                f"`{timing.measure}`" if timing.is_stage else timing.measure,
                figure(timing.old_ms),
                figure(timing.new_ms),
                percent(timing.changes),
                percent(timing.changes_beside_others),
                str(len(timing.changes)),
                found.verdict.value,
            ]
        )
    return table(["Scene", "Stage", "Old, ms", "New, ms", "Change", "Beside other stages", "Pairs", "Verdict"], rows)


def work_table(changes: list[WorkChange]) -> str:
    rows = [
        [
            title(c.benchmark),
            f"`{c.counter}`",
            f"{c.old:.15g}",
            f"{c.new:.15g}",
            f"{c.new / c.old - 1:+.2%}" if c.old else "",
        ]
        for c in changes
    ]
    return table(["Scene", "Work counter", "Old", "New", "Change"], rows)


def slowdowns(match: Match, findings: list[TimeFinding]) -> list[str]:
    slower = [f.timing for f in findings if f.timing.benchmark == match.name and f.verdict is Verdict.SLOWER]
    if stages := [timing for timing in slower if timing.is_stage]:
        return [f"{title(match.name)}: `{stage.measure}` is slower, by {percent(stage.changes)}." for stage in stages]
    if not slower:
        return []
    stage = stage_that_grew_most(match)
    blame = f" Of its stages, `{stage}` grew most." if stage else ""
    return [f"{title(match.name)}: the {slower[-1].measure} is slower, by {percent(slower[-1].changes)}.{blame}"]


@dataclass
class Report:
    matches: list[Match]
    work: WorkFindings | None = None
    times: list[TimeFinding] = field(default_factory=list)
    work_advice: str = ""
    """What to do if a change of work is meant."""
    is_drift_known: bool = True
    bodies: dict[str, str] = field(default_factory=dict)
    """By benchmark, a sentence on the bodies behind its failure."""

    def failed_measures(self) -> dict[str, str | None]:
        """For each benchmark that failed, the stage that grew most, or else the work counter that rose most."""
        failed: dict[str, str | None] = {}
        changes = self.work.changes if self.work else []
        for change in sorted(changes, key=lambda change: change.new - change.old):
            failed[change.benchmark] = change.counter
        for match in self.matches:
            if slowdowns(match, self.times):
                failed[match.name] = stage_that_grew_most(match)
        return failed

    def failures(self) -> list[str]:
        lines = [line for match in self.matches for line in slowdowns(match, self.times)]
        if self.work and self.work.changes:
            lines.append(f"{len(self.work.changes)} of {self.work.compared} work counters changed. {self.work_advice}")
            if any(match.crosses_releases for match in self.matches):
                lines.append("The two sides are from different releases of Strobe, which may explain that.")
        lines += [f"{title(benchmark)}: {sentence}" for benchmark, sentence in self.bodies.items()]
        return lines

    def doubt(self) -> str:
        """Why it can neither pass nor fail, if that is so."""
        grew = any(
            found.verdict is Verdict.WITHIN_DRIFT or (found.verdict is Verdict.UNCLEAR and not found.timing.is_stage)
            for found in self.times
        )
        if self.is_drift_known or not grew or self.failures():
            return ""
        return (
            "times grew, and two files cannot show whether the code or the machine was slower. "
            "Give `--drift 0` if the machine's speed was the same, or else the percentage by which it may have differed"
        )

    def summary(self) -> str:
        if failures := self.failures():
            return "**Failed.**\n\n" + "\n".join(f"- {line}" for line in failures)
        if self.doubt():
            return "**Not judged.**"
        sentences = ["**Passed.**"]
        if self.work:
            sentences.append(f"All {self.work.compared} work counters are the same.")
        if self.times:
            sentences.append(f"None of {len(self.times)} times is shown to be slower.")
        if unclear := sum(found.verdict is Verdict.UNCLEAR for found in self.times):
            sentences.append(f"The runs were too noisy to settle {unclear} of them, marked unclear.")
        if excused := sum(found.verdict is Verdict.WITHIN_DRIFT for found in self.times):
            sentences.append(
                f"But {excused} of them grew, by no more than `--drift` puts down to the machine. "
                "If its speed was the same, give `--drift 0`."
            )
        return " ".join(sentences)

    def text(self) -> str:
        parts = [time_table(self.times)] if self.times else []
        if self.work and self.work.changes:
            parts.append(work_table(self.work.changes))
        return "\n\n".join([*parts, self.summary()])

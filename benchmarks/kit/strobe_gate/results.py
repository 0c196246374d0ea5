"""Reads, checks and writes Google Benchmark's JSON."""

import json
import math
import os
import shutil
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .errors import Refusal

MILLISECONDS_IN = {"ns": 1e-6, "us": 1e-3, "ms": 1.0, "s": 1e3}
WORK, STEADY, MEAN = "work/", "steady/", "mean/"
JUDGED = (WORK, STEADY, MEAN)
VERSION = "strobe/version"
"""10,000 times the major number, plus 100 times the minor, plus the patch. Strobe 0.1 did not write it."""

Json = dict[str, Any]


@dataclass(frozen=True)
class Run:
    """One finished run of one benchmark."""

    row: Json

    @property
    def name(self) -> str:
        return str(self.row["name"])

    @property
    def iterations(self) -> int:
        return int(self.row["iterations"])

    @property
    def milliseconds(self) -> float:
        """Per iteration, by the wall clock. A baseline has none."""
        if "real_time" not in self.row:
            raise Refusal(f"{self.name} has no real_time")
        return float(self.row["real_time"] * MILLISECONDS_IN[self.row["time_unit"]])

    @property
    def version(self) -> int | None:
        return int(self.row[VERSION]) if VERSION in self.row else None

    def counters(self, prefix: str | tuple[str, ...]) -> dict[str, float]:
        return {key: value for key, value in self.row.items() if key.startswith(prefix)}


@dataclass
class Results:
    source: str
    """What to call them in a message."""
    runs: list[Run] = field(default_factory=list)
    context: Json = field(default_factory=dict)

    def by_name(self) -> dict[str, list[Run]]:
        groups: dict[str, list[Run]] = {}
        for run in self.runs:
            groups.setdefault(run.name, []).append(run)
        return groups

    def add(self, other: "Results") -> None:
        self.runs += other.runs
        self.context = self.context or other.context

    def write(self, path: Path) -> None:
        document = {"context": self.context, "benchmarks": [run.row for run in self.runs]}
        write_whole(path, json.dumps(document, indent=1, allow_nan=False) + "\n")


def write_whole(path: Path, text: str) -> None:
    """A write that fails or is interrupted leaves the old file as it was. A link is followed, and stays a link."""
    if path.exists() and not path.is_file():
        path.write_text(text, encoding="utf-8")  # Renaming would replace the pipe or the device itself.
        return
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        partial = Path(folder) / target.name
        partial.write_text(text, encoding="utf-8")
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)


def is_finite_number(value: object) -> bool:
    try:
        return isinstance(value, (int, float)) and not isinstance(value, bool) and math.isfinite(value)
    except OverflowError:
        return False


def checked_run(row: Json, source: str) -> Run:
    if not isinstance(row.get("name"), str):
        raise Refusal(f"{source}: a benchmark has no name")
    place = f"{source}: {row['name']}"
    if row.get("error_occurred") or row.get("skipped"):
        raise Refusal(
            f"{place} did not finish: {row.get('error_message') or row.get('skip_message') or 'no cause given'}"
        )
    if "real_time" in row and row.get("time_unit") not in list(MILLISECONDS_IN):
        raise Refusal(f"{place} has no time_unit of {', '.join(MILLISECONDS_IN)}")
    if "iterations" not in row:
        raise Refusal(f"{place} has no iterations")
    for key, value in row.items():
        is_measure = key in ("iterations", "real_time", VERSION) or key.startswith((*JUDGED, "bodies/"))
        if (is_measure or isinstance(value, float)) and not is_finite_number(value):
            raise Refusal(f"{place}: {key} is {value!r}, which is not a finite number")
        if key.startswith((STEADY, MEAN)) and value < 0 or key in ("iterations", "real_time") and value <= 0:
            raise Refusal(f"{place}: {key} cannot be {value}")
    return Run(row)


def read_results(path: Path, source: str = "") -> Results:
    source = source or str(path)
    try:
        content = path.read_bytes()  # From bytes, `json` also reads what Windows saves: byte-order marks and UTF-16.
    except OSError as error:
        raise Refusal(f"cannot read {source}: {error.strerror}") from error
    if not content.strip():
        raise Refusal(f"{source} is empty")
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{source} is not JSON: {error}") from error
    rows = document.get("benchmarks") if isinstance(document, dict) else None
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise Refusal(f"{source} is not Google Benchmark's JSON: it has no list of benchmarks")
    context = document.get("context", {})
    if not isinstance(context, dict):
        raise Refusal(f"{source} is not Google Benchmark's JSON: its context is not an object")
    runs = [checked_run(row, source) for row in rows if row.get("run_type") != "aggregate"]
    if not runs:
        raise Refusal(f"{source} holds no run" + (", only aggregates" if rows else ""))
    return Results(source, runs, context)


def listed(names: Iterable[str], most: int = 5) -> str:
    ordered = sorted(names)
    return ", ".join(ordered[:most]) + (f" and {len(ordered) - most} more" if len(ordered) > most else "")

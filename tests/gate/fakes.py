"""Results with known faults and seeded noise, and a way to run a command on them."""

import contextlib
import io
import json
import random
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

Row = dict[str, Any]
STAGES = {"broad": 0.15, "narrow": 0.25, "warm": 0.1, "solve": 0.2, "relax": 0.295, "tiny": 0.005}
NAME = "3d/pile/strobe/threads:1/iterations:100"


def row(factors: dict[str, float] | None = None, noise: random.Random | None = None, name: str = NAME) -> Row:
    """With `noise`, the machine's speed differs by up to half between runs, and a stage by a few percent more."""
    mood = noise.uniform(1, 1.5) if noise else 1
    times = {
        stage: share * mood * (factors or {}).get(stage, 1) * (noise.lognormvariate(0, 0.03) if noise else 1)
        for stage, share in STAGES.items()
    }
    times["step"] = sum(times.values())
    timers = {f"{kind}/{stage}_ms": time for kind in ("steady", "mean") for stage, time in times.items()}
    counts = {"work/pairs": 1000.0, "work/contacts": 400.0, "memory/peak_bytes": 1e6 * mood}
    head = {"name": name, "run_type": "iteration", "iterations": 100, "real_time": times["step"], "time_unit": "ms"}
    return head | timers | counts


class CommandTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def file(self, name: str, rows: list[Row]) -> str:
        (self.folder / name).write_text(json.dumps({"context": {}, "benchmarks": rows}))
        return str(self.folder / name)

    def expect_of(self, main: Callable[[list[str]], int], status: int, words: list[str], *phrases: str) -> str:
        output = io.StringIO()
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            try:
                actual: object = main(words)
            except SystemExit as exit:
                actual = exit.code
        self.assertEqual(actual, status, output.getvalue())
        for phrase in phrases:
            self.assertIn(phrase, output.getvalue())
        if status != 0:
            self.assertNotIn("Passed", output.getvalue())
        return output.getvalue()

"""Tests of the gate and of scripts/bench. Run them with `.ci/run scripts`."""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / "benchmarks"), str(ROOT / "benchmarks/kit")]

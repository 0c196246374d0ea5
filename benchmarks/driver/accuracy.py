"""The right answer of each accuracy scene, and the tables that put each engine's figure beside it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from strobe_gate.markdown import figure, table

from .cases import ACCURACY, ENGINES, PEERS_IN, Case
from .measurements import Measurements, counter

FIGURE, FAILED, UNSUPPORTED = "accuracy/figure", "accuracy/failed", "accuracy/unsupported"
MARK = "✗"
NO_FEATURE = "n/a"
COLUMNS = [(dimension, engine) for dimension, peers in PEERS_IN.items() for engine in ("strobe", *peers)]


@dataclass(frozen=True)
class Check:
    """The figure of one scene of benchmarks/accuracy."""

    kind: str
    """The scene without its dimension."""
    title: str
    right: str
    """What physics gives for rigid bodies and joints."""
    most: float
    least: float | None = None
    headline: bool = False
    """Whether the summary shows it."""

    def case(self, dimension: str, engine: str) -> Case:
        return Case(ACCURACY, f"{dimension}/{self.kind}", engine)

    def allows(self, value: float) -> bool:
        return (self.least is None or value >= self.least) and value <= self.most

    def is_exact(self) -> bool:
        """Whether only the right value is allowed, as for a count."""
        return (self.least or 0) == self.most

    def bound(self) -> str:
        if self.is_exact():
            return f"exactly {self.most:g}"
        return f"at most {self.most:g}" if self.least is None else f"{self.least:g} to {self.most:g}"


CHECKS = (
    Check("chain_1", "10 m chain of 20 equal links: stretch, mm", "0", 20),
    Check("chain_1000", "10 m chain, end 1,000 times heavier: stretch, mm", "0", 20, headline=True),
    Check("chain_10000", "10 m chain, end 10,000 times heavier: stretch, mm", "0", 20),
    Check("long_chain", "10 m chain of 100 links, at 1,000:1: stretch, mm", "0", 50),
    # A pendulum released level takes 4 K(sin 45°) √(l / g), and this one's equivalent length l is 9.72 m. Within 2%.
    Check("chain_period", "Chain at 1,000:1: period, s", "7.31", 7.46, least=7.16),
    Check("chain_energy", "Chain at 1,000:1: energy after 10 s, %", "100", 101, least=90),
    Check("mobile", "Mobile at 100:1: widest gap, mm", "0", 5),
    Check("four_bar", "Four-bar linkage at 100:1: widest gap, mm", "0", 5),
    Check("beam", "Welded beam, loaded at its tip: sag, % of length", "0", 1, headline=True),
    Check("bridge_crate", "Taut 20 m bridge under 10 kg: sag, m", "0", 0.4),
    Check("bridge_car", "Taut 20 m bridge under 1,000 kg: sag, m", "0", 0.4, headline=True),
    Check("windmill", "Welded windmill, nudged: spin, rad/s", "0.05", 0.055, least=0.045),
    Check("door", "1,500 kg hits a door at its stop: speed left, %", "0", 10),
    # The motors are springs, which give a little under the arm's weight.
    Check("motor_arm", "Arm on 120 Hz position motors: error, mm", "about 1", 5),
    Check("pendulum", "1 m pendulum at 20 g: height after 10 s, m", "1", 1.01, least=0.9),
    Check("joint_apart", "Joint made 1 m apart: speed left, m/s", "0", 0.01),
    Check("load_100", "Box on one 100 times lighter: sinkage, mm", "0", 5),
    Check("load_1000", "Box on one 1,000 times lighter: sinkage, mm", "0", 5, headline=True),
    Check("load_dropped", "Box dropped 1 m on one 1,000 times lighter: sinkage, mm", "0", 5),
    Check("small_column", "Column of 50 cubes of 10 cm: height after 60 s, %", "100", 101, least=95, headline=True),
    Check("large_column", "Column of 50 cubes of 1 m: height after 60 s, %", "100", 101, least=95),
    Check("small_pyramid", "30-row pyramid of 5 cm cubes: height after 60 s, %", "100", 101, least=95),
    Check("short_step_chain", "Hanging chain, steps of 1 µs to 1/30 s: speed, m/s", "0", 0.1, headline=True),
    Check("short_step_column", "Column of 8, steps of 1 µs to 1/30 s: speed, m/s", "0", 0.1),
    Check("thin_rod", "Rods as thin as 1:500: rebound / drop", "under 1", 1),
    Check("box_bounce", "Flat box, restitution 0.8: rebound / drop", "0.64", 0.66, least=0.62),
    Check("box_spin", "Flat box, restitution 0.8: spin, rad/s", "0", 0.1),
    Check("cradle", "Newton's cradle: the far ball's rise, m", "1", 1.03, least=0.9, headline=True),
    Check("grazing_bounce", "Elastic ball grazes a wall at 5°: angle out, °", "5", 5.1, least=4.9),
    Check("still_wall", "Ball at 20 m/s, still kinematic wall: through, of 40", "0", 0),
    Check("still_wall_bullet", "Bullet at 20 m/s, still kinematic wall: through, of 40", "0", 0),
    Check("moving_wall", "Wall at 20 m/s, resting ball: through, of 40", "0", 0),
    Check("moving_wall_bullet", "Wall at 20 m/s, resting bullet: through, of 40", "0", 0),
    Check("thin_door", "200 kg block at 20 m/s, thin door: through, of 40", "0", 0),
    Check("thin_door_bullet", "200 kg bullet at 20 m/s, thin door: through, of 40", "0", 0),
    Check("pressed_ball", "Ball pressed on a mesh or chain: through, of 20", "0", 0),
    Check("rim", "Box lands inside a rim at up to 20 m/s: depth, mm", "0", 30),
    Check("rim_bullet", "Bullet lands inside a rim at up to 20 m/s: depth, mm", "0", 30),
    Check("wrist_4", "Arm lands on its hand at 4 m/s: wrist's gap, mm", "0", 10),
    Check("wrist_25", "Arm lands on its hand at 25 m/s: wrist's gap, mm", "0", 10),
    Check("deck_seams", "Crate slides on a dynamic deck's seams: snags, of 20", "0", 0),
    Check("chamfered_beams", "Crate slides over chamfered beams: snags, of 20", "0", 0),
    # Fewer than 1 in 1,000, which of 1,000 is none.
    Check("hulls_awake", "1,000 irregular hulls: awake after 20 s, %", "0", 0),
    Check("hulls_depth", "1,000 irregular hulls: deepest in the ground, mm", "0", 5),
    Check("slow_conveyor", "Box on a 3 cm/s conveyor: travel in 10 s, m", "0.3", 0.315, least=0.285),
    Check("sliced_explosion", "Explosion: speed of a cube in 10 slices / whole", "1", 1.05, least=0.95),
    Check("crash_event", "Crash into the wall of a touched mesh: hit events", "1", 1, least=1),
    # Momentum is shared: 20 m/s × 1,500 / (1,500 + 80). The bound is half of what the car loses.
    Check("car_character", "1,500 kg at 20 m/s hits an 80 kg character: speed, m/s", "19", 19.5, least=18.5),
)


def all_cases() -> list[Case]:
    return [check.case(*column) for check in CHECKS for column in COLUMNS]


def lacks_feature(measured: Measurements, case: Case) -> bool:
    return case in measured.runs and measured.has(case, UNSUPPORTED)


def value_of(measured: Measurements, case: Case) -> float | None:
    """None if it was not run or the engine lacks the feature, and infinite, which no bound allows, if it failed."""
    if case not in measured.runs or lacks_feature(measured, case):
        return None
    return math.inf if measured.has(case, FAILED) else measured.median(case, counter(FIGURE))


def value_text(value: float) -> str:
    """Rounded to a thousandth, under which a figure is only noise. Adding 0 drops the sign of -0."""
    return "failed" if math.isinf(value) else figure(round(value, 3) + 0.0)


def plain_cell(measured: Measurements, case: Case) -> str:
    if lacks_feature(measured, case):
        return NO_FEATURE
    value = value_of(measured, case)
    return "" if value is None else value_text(value)


def cell(measured: Measurements, check: Check, column: tuple[str, str]) -> str:
    case = check.case(*column)
    value = value_of(measured, case)
    return plain_cell(measured, case) + ("" if value is None or check.allows(value) else f" {MARK}")


def score(measured: Measurements, column: tuple[str, str]) -> str:
    values = [(check, value_of(measured, check.case(*column))) for check in CHECKS]
    passes = [check.allows(value) for check, value in values if value is not None]
    return f"{sum(passes)} of {len(passes)}"


def measured_columns(measured: Measurements) -> list[tuple[str, str]]:
    return [column for column in COLUMNS if any(check.case(*column) in measured.runs for check in CHECKS)]


def column_title(column: tuple[str, str]) -> str:
    dimension, engine = column
    return ENGINES[engine] + f" {dimension.upper()}" * (engine == "strobe")


def comparison(measured: Measurements, checks: Sequence[Check], in_full: bool) -> str:
    """Has only the scenes and engines that were run. The last row counts all scenes, whichever are shown."""
    columns = measured_columns(measured)

    def row(name: str, title: str, right: str, bound: str, cells: list[str]) -> list[str]:
        return [name, title, right, bound, *cells] if in_full else [title, right, *cells]

    rows = [
        row(f"`{check.kind}`", check.title, check.right, check.bound(), cells)
        for check in checks
        if any(cells := [cell(measured, check, column) for column in columns])
    ]
    if not rows:
        return ""
    rows.append(row("", "All scenes: within their bounds", "", "", [score(measured, column) for column in columns]))
    titles = [column_title(column) for column in columns]
    legend = f"{MARK} marks a figure outside its bound."
    if any(f"failed {MARK}" in line for line in rows):
        legend += ' "failed" means that the engine blew up, or left nothing to measure.'
    if any(NO_FEATURE in line for line in rows):
        legend += f' "{NO_FEATURE}" means that the engine lacks the feature, and the scene is not counted for it.'
    elif any(lacks_feature(measured, case) for case in all_cases()):
        legend += " A scene is not counted for an engine that lacks its feature."
    return f"{table(row('Scene', 'Measure', 'Right', 'Bound', titles), rows)}\n\n{legend}"


def plain_table(measured: Measurements) -> str:
    """Every figure, with no marks and no score. The bounds are those that the summary's marks refer to."""
    columns = measured_columns(measured)

    def row(check: Check) -> list[str]:
        values = (plain_cell(measured, check.case(*column)) for column in columns)
        bound = f"≤{check.most:g}" if check.least is None else f"{check.least:g}–{check.most:g}"
        return [check.title, check.right if check.is_exact() else f"{check.right} ({bound})", *values]

    rows = [cells for cells in map(row, CHECKS) if any(cells[2:])]
    return table(["Measure", "Exact (bound)", *map(column_title, columns)], rows) if rows else ""


def full_table(measured: Measurements) -> str:
    return comparison(measured, CHECKS, in_full=True)


def summary(measured: Measurements) -> str:
    return comparison(measured, [check for check in CHECKS if check.headline], in_full=False)

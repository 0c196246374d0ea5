"""What Strobe aims for, and whether the measurements reach it."""

import math
import statistics
from collections.abc import Iterator
from dataclasses import dataclass

from strobe_gate.markdown import table
from strobe_gate.results import Run

from . import accuracy
from .cases import OVERHEADS, PEERS_IN, RESIZED_SCENES, SCALE, SPEED, Case
from .measurements import Measurements, Reading, Spread, counter

# The fastest peer's time over Strobe's, at least, in 2D and in 3D.
SPEEDUPS = {
    "pyramid": (2.0, 3.0),
    "pyramids": (2.0, 3.5),
    "pile": (2.0, 2.2),
    "drum": (2.0, 2.2),
    "small": (2.0, 2.0),
    "net": (2.5, 2.5),
    "chains": (2.0, 2.5),
    "terrain": (2.0, 4.0),
    "city": (2.0, 2.0),
    "rays": (2.0, 3.5),
}
MEAN_SPEEDUPS = (3.0, 4.5)
HUB_SPEEDUP = 2.0
LARGE_SCENES = [kind for kind in SPEEDUPS if kind not in ("small", "city", "rays")]
# Jolt's time over Strobe's, at least.
SYSTEM_SPEEDUPS = {"3d/cars": 2.0, "3d/ragdolls": 2.5}
TWO_THREADS = 1.7
SERIAL_SHARE_PERCENT = 4.0
# A contact's time at ten times the usual size, over its time at this size, at most.
GROWTH_FROM_SIZE = {1: 1.3, 0.1: 1.5}
# In metres, at most.
QUALITY = {
    "pyramid": ("drift", (0.80, 0.35)),
    "pyramids": ("drift", (0.012, 0.012)),
    "net": ("joint_gap", (0.010, 0.010)),
    "chains": ("joint_gap", (0.010, 0.010)),
}
# In percent over `Off`, under.
LEVEL_COSTS = {("pile", "stages"): 1.0, ("small", "stages"): 3.0, ("pile", "detail"): 8.0}
DIMENSIONS = ("2d", "3d")
PANEL = "panel_"


@dataclass(frozen=True)
class Target:
    scene: str
    measure: str
    value: Spread | None
    """None if it was not measured."""
    least: float | None = None
    most: float | None = None
    """With neither, the figure is only reported."""

    @property
    def is_goal(self) -> bool:
        return self.least is not None or self.most is not None

    def verdict(self) -> str:
        if not self.is_goal:
            return ""
        if self.value is None:
            return "not measured"
        too_low = self.least is not None and self.value.median < self.least
        too_high = self.most is not None and self.value.median > self.most
        return "MISSED" if too_low or too_high else "met"

    def value_text(self) -> str:
        if self.value is None:
            return ""
        return "failed" if math.isinf(self.value.median) else self.value.text()

    def goal(self) -> str:
        if self.least is not None and self.most is not None:
            return f"{self.least:g} to {self.most:g}"
        if self.least is not None:
            return f"at least {self.least:g}"
        return "" if self.most is None else f"at most {self.most:g}" if self.most else "0"


def in_dimension(scene: str, values: tuple[float, float]) -> float:
    return values[DIMENSIONS.index(scene[:2])]


def standard_cases() -> Iterator[Case]:
    for dimension in DIMENSIONS:
        for kind in SPEEDUPS:
            yield from (Case(SPEED, f"{dimension}/{kind}", threads=n) for n in ((1,) if kind == "rays" else (1, 2)))


def absent_runs(measured: Measurements) -> list[Case]:
    """Of the standard and the accuracy scenes. Without every peer, the fastest may be the one that is missing."""
    cases = (
        case._replace(subject=engine) for case in standard_cases() for engine in ("strobe", *PEERS_IN[case.scene[:2]])
    )
    return [case for case in (*cases, *accuracy.all_cases()) if case not in measured.runs]


def box_peer(case: Case) -> Case:
    return case._replace(subject="box" + case.scene[:2])


def worst_of(spread: Spread | None) -> Spread | None:
    return spread and Spread(spread.most, spread.most, spread.most)


def speed(measured: Measurements) -> Iterator[Target]:
    for case in standard_cases():
        least = in_dimension(case.scene, SPEEDUPS[case.kind])
        yield Target(case.scene, f"fastest peer / Strobe, threads: {case.threads}", measured.speedup(case), least=least)
    for dimension in DIMENSIONS:
        hub = Case(SPEED, f"{dimension}/hub")
        yield Target(hub.scene, "fastest peer / Strobe, threads: 1", measured.speedup(hub), least=HUB_SPEEDUP)
        for count in (1, 2):
            mean, least = mean_speedup(measured, dimension, count), in_dimension(dimension, MEAN_SPEEDUPS)
            yield Target(dimension, f"geometric mean of the speed-ups, threads: {count}", mean, least=least)


def mean_speedup(measured: Measurements, dimension: str, thread_count: int) -> Spread | None:
    """None unless every standard scene was measured."""
    cases = [case for case in standard_cases() if case.scene.startswith(dimension) and case.threads == thread_count]
    medians = [spread.median for case in cases if (spread := measured.speedup(case))]
    return Spread.of([statistics.geometric_mean(medians)]) if len(medians) == len(cases) else None


def worst_steps(measured: Measurements) -> Iterator[Target]:
    for case in standard_cases():
        ratio = measured.ratio(case, measured.fastest_peer(case), counter("worst_step_ms"))
        yield Target(case.scene, f"worst step / fastest peer's, threads: {case.threads}", ratio, most=0.5)


def quality(measured: Measurements) -> Iterator[Target]:
    for case in standard_cases():
        if case.threads > 1:
            continue
        if case.kind in QUALITY:
            measure, limits = QUALITY[case.kind]
            value = worst_of(measured.spread(case, counter(f"quality/{measure}")))
            yield Target(case.scene, f"{measure.replace('_', ' ')}, m", value, most=in_dimension(case.scene, limits))
        if case.kind == "pile":
            height = measured.ratio(case, box_peer(case), counter("quality/mean_height"))
            yield Target(case.scene, "mean height / Box2D's or Box3D's", height, least=0.92, most=1.08)
    ours = [case for case in measured.cases(SPEED, "strobe") if measured.has(case, "quality/escaped_bodies")]
    escapes = [counter("quality/escaped_bodies")(run) for case in ours for run in measured.runs[case]]
    yield Target("all", "bodies that escaped", worst_of(Spread.of(escapes)), most=0)


def right_answers(measured: Measurements) -> Iterator[Target]:
    for dimension in DIMENSIONS:
        for check in accuracy.CHECKS:
            case = check.case(dimension, "strobe")
            value = accuracy.value_of(measured, case)
            spread = None if value is None else Spread.of([value])
            yield Target(case.scene, check.title, spread, check.least, check.most)


def memory(measured: Measurements) -> Iterator[Target]:
    peak = "memory/process_peak_mb"
    for case in standard_cases():
        if case.threads == 1:
            ratio = measured.ratio(case, box_peer(case), counter(peak)) if measured.has(case, peak) else None
            yield Target(case.scene, "peak memory / Box2D's or Box3D's", ratio, most=1)


def threads(measured: Measurements) -> Iterator[Target]:
    for case in standard_cases():
        if case.threads == 2 and case.kind in LARGE_SCENES:
            gain = measured.ratio(case._replace(threads=1), case)
            has_cpu_time = measured.has(case, "cpu_time")
            cores = f", on {measured.median(case, share_of('real_time', 'cpu_time')):.1f} cores" if has_cpu_time else ""
            yield Target(case.scene, f"one thread's time / two's{cores}", gain, least=TWO_THREADS)
            share = measured.spread(case._replace(part=SCALE, subject="serial_share"), percentage("serial_share"))
            yield Target(case.scene, "serial share, %", share, most=SERIAL_SHARE_PERCENT)


def characters(measured: Measurements) -> Iterator[Target]:
    ours = Case(SPEED, "3d/characters")
    jolts = ours._replace(subject="jolt")
    yield Target(ours.scene, "Jolt's time / Strobe's", measured.ratio(jolts, ours), least=1)
    measures = {"grounded_share": "moves that end on the ground", "walked_share": "requested distance covered"}
    for key, measure in measures.items():
        percent = percentage(f"quality/{key}")
        yield Target(ours.scene, f"{measure}, %", measured.spread(ours, percent), least=99)
        yield Target(ours.scene, f"{measure}, Jolt, %", measured.spread(jolts, percent))


def systems(measured: Measurements) -> Iterator[Target]:
    for scene, least in SYSTEM_SPEEDUPS.items():
        ours = Case(SPEED, scene)
        speedup = measured.ratio(ours._replace(subject="jolt"), ours)
        yield Target(scene, "Jolt / Strobe, threads: 1", speedup, least=least)


def percentage(key: str) -> Reading:
    return lambda run: 100 * counter(key)(run)


def nanoseconds_per_contact(run: Run) -> float:
    return 1e6 * run.milliseconds * run.iterations / max(counter("work/collision/contact_count")(run), 1)


def bytes_per_body(run: Run) -> float:
    return counter("memory/peak_bytes")(run) * run.iterations / counter("work/entities/dynamic_bodies")(run)


def scale(measured: Measurements) -> Iterator[Target]:
    for dimension in DIMENSIONS:
        for kind in RESIZED_SCENES:
            large = Case(SCALE, f"{dimension}/{kind}", size=10)
            for size, most in GROWTH_FROM_SIZE.items():
                growth = measured.ratio(large, large._replace(size=size), nanoseconds_per_contact)
                yield Target(large.scene, f"time per contact, size 10 / size {size:g}", growth, most=most)
            # Arrays grow geometrically, so even linear memory is not the same for each body at every size.
            growth = measured.ratio(large, large._replace(size=1), bytes_per_body)
            yield Target(large.scene, "bytes per body, size 10 / size 1", growth, most=1.25)
        city, spawn = Case(SCALE, f"{dimension}/city"), Case(SCALE, f"{dimension}/spawn")
        growth = measured.ratio(city._replace(scene=f"{dimension}/metropolis"), city)
        yield Target(city.scene, "time with ten times the static bodies / without", growth, most=1.2)
        for action in ("create", "destroy"):
            speedup = measured.speedup(spawn, counter(f"{action}_ms"))
            least = 1.2 if (dimension, action) == ("3d", "create") else 1
            yield Target(spawn.scene, f"{action} 100,000 bodies, fastest peer / Strobe", speedup, least=least)


def microseconds(key: str) -> Reading:
    return lambda run: 1000 * counter(key)(run)


def share_of(whole: str, *parts: str) -> Reading:
    return lambda run: sum(counter(part)(run) for part in parts) / counter(whole)(run)


def rollback(measured: Measurements) -> Iterator[Target]:
    for dimension in DIMENSIONS:
        for kind in ("small", "pile", "city"):
            case = Case(OVERHEADS, f"{dimension}/{kind}", "rollback")
            whole, title, most = ("first_save_ms", "first save", 0.1) if kind == "city" else ("step_ms", "step", 0.5)
            share = measured.spread(case, share_of(whole, "save_ms", "restore_ms"))
            yield Target(case.scene, f"(save + restore) / {title}", share, most=most)
            for call in ("save", "restore"):
                yield Target(case.scene, f"{call}, µs", measured.spread(case, microseconds(f"{call}_ms")))
            yield Target(
                case.scene, "allocations in them", worst_of(measured.spread(case, counter("allocations"))), most=0
            )


def added_microseconds(run: Run) -> float:
    return microseconds("step_ms")(run) * counter("overhead_percent")(run) / 100


def profiling(measured: Measurements) -> Iterator[Target]:
    for dimension in DIMENSIONS:
        for kind in ("pile", "small", "ten"):
            scene = f"{dimension}/{kind}"
            for level in ("off", "stages", "detail"):
                case = Case(OVERHEADS, scene, f"level_{level}")
                measure = f"`{level.title()}` over `Off`" + " (the control)" * (level == "off")
                cost = measured.spread(case, counter("overhead_percent"))
                error = measured.spread(case, counter("error_percent"))
                unit = f"% ± {2 * error.median:.2f}" if error else "%"
                yield Target(scene, f"{measure}, {unit}", cost, most=LEVEL_COSTS.get((kind, level)))
                if kind == "ten" and level != "off":
                    yield Target(scene, f"{measure}, µs", measured.spread(case, added_microseconds))
            if kind != "ten":
                costs, publish = Case(OVERHEADS, scene, "costliest_bodies"), Case(OVERHEADS, scene, "publish")
                yield Target(
                    scene, "`costliest_bodies(10)` / step", measured.spread(costs, share_of("step_ms", "call_ms"))
                )
                yield Target(scene, "publishing a step, µs", measured.spread(publish, microseconds("call_ms")), most=5)
                yield Target(
                    scene, "allocations in it", worst_of(measured.spread(publish, counter("allocations"))), most=0
                )
    tabs = [case for case in measured.cases(OVERHEADS) if case.subject.startswith(PANEL)]
    for case in tabs:
        # The mean, since a tab may do its most expensive work in only some frames.
        frame = measured.spread(case)
        yield Target(case.scene, f"the panel's {case.subject.removeprefix(PANEL)} tab, ms a frame", frame, most=0.3)
    if not tabs:
        yield Target("all", "the open panel, ms a frame", None, most=0.3)


GROUPS = {
    "Speed": speed,
    "Worst step": worst_steps,
    "Quality": quality,
    "Accuracy": right_answers,
    "Memory": memory,
    "Threads": threads,
    "Characters": characters,
    "Vehicles and ragdolls": systems,
    "Scale": scale,
    "Rollback": rollback,
    "Profiling": profiling,
}


def all_targets(measured: Measurements) -> list[Target]:
    return [target for group in GROUPS.values() for target in group(measured)]


def target_table(targets: list[Target]) -> str:
    """Empty if there are none."""
    rows = [[f"`{t.scene}`", t.measure, t.value_text(), t.goal(), t.verdict()] for t in targets]
    return table(["Scene", "Measure", "Median (range)", "Target", "Verdict"], rows) if rows else ""


def tally(targets: list[Target]) -> str:
    verdicts = [target.verdict() for target in targets if target.is_goal]
    return (
        f"Of {len(verdicts)} targets, {verdicts.count('met')} are met, {verdicts.count('MISSED')} missed "
        f"and {verdicts.count('not measured')} not measured."
    )

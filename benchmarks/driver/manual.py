"""The short tables of docs/benchmarks.md. The printed report has the same results in more detail."""

from collections.abc import Callable, Iterator

from strobe_gate.markdown import figure

from . import tables
from .cases import ENGINES, OVERHEADS, PEERS, SCALE, SPEED, Case
from .measurements import Measurements, Reading, counter, time
from .tables import table_if_any
from .targets import DIMENSIONS, PANEL, added_microseconds, box_peer, microseconds, percentage, share_of

ENGINE_TITLES = ["Strobe", "Box2D/3D", "Jolt"]
WORST_STEP = counter("worst_step_ms")


def on_each_engine(case: Case) -> list[Case]:
    """In the order of `ENGINE_TITLES`. Box2D and Box3D share a column, since no scene runs on both."""
    return [case, box_peer(case), case._replace(subject="jolt")]


def median_text(measured: Measurements, case: Case, read: Reading = time) -> str:
    return figure(measured.median(case, read)) if case in measured.runs else ""


def single_threaded(measured: Measurements) -> list[Case]:
    return [case for case in tables.rows_of(measured, SPEED) if case.threads == 1]


def times(measured: Measurements) -> str:
    def speedup(case: Case) -> str:
        ratio = measured.speedup(case)
        return f"{ratio.median:.1f} ({ratio.least:.1f}–{ratio.most:.1f})" if ratio else ""

    rows = [
        [
            f"`{case.scene}`",
            *(median_text(measured, each) for each in on_each_engine(case)),
            speedup(case),
            median_text(measured, case._replace(threads=2)),
            speedup(case._replace(threads=2)),
        ]
        for case in single_threaded(measured)
    ]
    return table_if_any(["Scene", *ENGINE_TITLES, "Speed-up", "Strobe, 2 threads", "Speed-up, 2 threads"], rows)


def worst_steps(measured: Measurements) -> str:
    """Every case in which a peer's longest step is shorter than Strobe's."""
    cases = measured.cases(SPEED, "strobe")
    rows = [
        [
            f"`{case.scene}`",
            str(case.threads),
            median_text(measured, case, WORST_STEP),
            f"{median_text(measured, peer, WORST_STEP)} ({ENGINES[peer.subject]})",
        ]
        for case in cases
        for peer in (case._replace(subject=name) for name in PEERS)
        if peer in measured.runs and measured.median(peer, WORST_STEP) < measured.median(case, WORST_STEP)
    ]
    return table_if_any(["Scene", "Threads", "Strobe", "Peer"], rows) or ("None." if cases else "")


def quality(measured: Measurements) -> str:
    """Leaves out the ray hits, since the script fails unless the engines agree on them."""
    rows = [
        [f"`{scene}`", measure, *(figure(values[each.subject]) if each.subject in values else "" for each in engines)]
        for scene, measure, values in tables.quality_figures(measured)
        if measure != "ray hits"
        for engines in [on_each_engine(Case(SPEED, scene))]
    ]
    return table_if_any(["Scene", "Measure", *ENGINE_TITLES], rows)


def memory(measured: Measurements) -> str:
    def cells(kind: str) -> Iterator[str]:
        for case in (*on_each_engine(Case(SPEED, f"2d/{kind}"))[:2], *on_each_engine(Case(SPEED, f"3d/{kind}"))):
            yield median_text(measured, case, counter(tables.PEAK)) if measured.has(case, tables.PEAK) else ""

    kinds = dict.fromkeys(case.kind for case in single_threaded(measured))
    rows = [[f"`{kind}`", *cells(kind)] for kind in kinds if any(cells(kind))]
    return table_if_any(["Scene", "Strobe 2D", "Box2D", "Strobe 3D", "Box3D", "Jolt"], rows)


def sizes(measured: Measurements) -> str:
    def cells(case: Case) -> list[str]:
        megabytes = median_text(measured, case, lambda run: counter("memory/peak_bytes")(run) / 1e6)
        return [median_text(measured, case), megabytes]

    cases = [case for case in measured.cases(SCALE, "strobe") if case.kind != "spawn"]
    rows = [
        [f"`{kind}`" + f" ×{size:g}" * (size != 1)]
        + [cell for dimension in DIMENSIONS for cell in cells(Case(SCALE, f"{dimension}/{kind}", size=size))]
        for kind, size in dict.fromkeys((case.kind, case.size) for case in cases)
    ]
    return table_if_any(["Scene", "2D, ms", "2D, MB", "3D, ms", "3D, MB"], rows)


def characters(measured: Measurements) -> str:
    shares = [percentage(f"quality/{key}_share") for key in ("grounded", "walked")]
    rows = [
        [ENGINES[case.subject], *(median_text(measured, case, share) for share in shares)]
        for case in on_each_engine(Case(SPEED, "3d/characters"))
        if case in measured.runs
    ]
    return table_if_any(["Engine", "Moves ending on the ground, %", "Requested distance covered, %"], rows)


def rollback(measured: Measurements) -> str:
    readings = [microseconds(f"{call}_ms") for call in ("save", "restore", "step")]
    rows = [
        [f"`{case.scene}`", *(median_text(measured, case, read) for read in readings)]
        for case in measured.cases(OVERHEADS, "rollback")
    ]
    return table_if_any(["Scene", "Save, µs", "Restore, µs", "Step, µs"], rows)


def profiling(measured: Measurements) -> str:
    probes = measured.cases(OVERHEADS)

    def level(case: Case) -> str:
        if case not in measured.runs:
            return ""
        if case.kind == "ten":
            percent = measured.median(case, counter("overhead_percent"))
            return f"{percent:.0f}% ({measured.median(case, added_microseconds):.1f} µs)"
        cost, error = (measured.median(case, counter(f"{key}_percent")) for key in ("overhead", "error"))
        return f"{cost:.2f}±{2 * error:.2f}%"

    def row(scene: str) -> list[str]:
        tabs = [measured.median(case) for case in probes if case.scene == scene and case.subject.startswith(PANEL)]
        return [
            f"`{scene}`",
            *(level(Case(OVERHEADS, scene, f"level_{name}")) for name in ("stages", "detail")),
            median_text(measured, Case(OVERHEADS, scene, "costliest_bodies"), share_of("step_ms", "call_ms")),
            median_text(measured, Case(OVERHEADS, scene, "publish"), microseconds("call_ms")),
            figure(max(tabs)) if tabs else "",
        ]

    shown = ("level_", "costliest_bodies", "publish", PANEL)
    scenes = sorted({case.scene for case in probes if case.subject.startswith(shown)})
    return table_if_any(
        ["Scene", "`Stages`", "`Detail`", "`costliest_bodies(10)` / step", "`publish`, µs", "Panel, ms"],
        [row(scene) for scene in scenes],
    )


TABLES: dict[str, Callable[[Measurements], str]] = {
    "times": times,
    "worst steps": worst_steps,
    "quality": quality,
    "memory": memory,
    "sizes": sizes,
    "spawning": tables.spawning,
    "characters": characters,
    "rollback": rollback,
    "profiling": profiling,
}

"""The tables of measurements. Each is empty if nothing in it was run."""

from collections.abc import Iterator, Sequence

from strobe_gate.markdown import figure, table

from .cases import ENGINES, RESIZED_SCENES, SCALE, SPEED, Case
from .measurements import Measurements, Spread, counter
from .targets import DIMENSIONS, SPEEDUPS, bytes_per_body, nanoseconds_per_contact

PEAK, BASELINE, CODE = (f"memory/{name}_mb" for name in ("process_peak", "process_baseline", "code"))


def table_if_any(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return table(header, rows) if rows else ""


def text(spread: Spread | None) -> str:
    return spread.text() if spread else ""


def rows_of(measured: Measurements, part: str) -> list[Case]:
    """One for each scene and thread count, whichever engines ran it."""
    return list(dict.fromkeys(case._replace(subject="strobe") for case in measured.cases(part) if not case.is_probe))


def on_each_engine(measured: Measurements, case: Case) -> list[Case]:
    return [case._replace(subject=engine) for engine in measured.engines]


def engine_titles(measured: Measurements) -> list[str]:
    return [ENGINES[engine] for engine in measured.engines]


def times(measured: Measurements) -> str:
    def cell(case: Case) -> str:
        if case not in measured.runs:
            return ""
        return f"{figure(measured.median(case))} ({figure(measured.median(case, counter('worst_step_ms')))})"

    rows = [
        [f"`{case.scene}`", str(case.threads), *map(cell, on_each_engine(measured, case)), text(measured.speedup(case))]
        for case in rows_of(measured, SPEED)
    ]
    return table_if_any(["Scene", "Threads", *engine_titles(measured), "Fastest peer / Strobe"], rows)


def summary(measured: Measurements) -> str:
    """The speed-up of each standard scene on one thread."""

    def cell(scene: str) -> str:
        speedup = measured.speedup(Case(SPEED, scene))
        return f"{speedup.median:.1f}×" if speedup else ""

    rows = [[dimension.upper(), *(cell(f"{dimension}/{kind}") for kind in SPEEDUPS)] for dimension in DIMENSIONS]
    return table(["", *(f"`{kind}`" for kind in SPEEDUPS)], rows)


def quality_figures(measured: Measurements) -> Iterator[tuple[str, str, dict[str, float]]]:
    """A scene, a measure, and each engine's greatest value in any run. Escapes are listed only where there were any."""
    measures = {
        "drift": "quality/drift",
        "mean height": "quality/mean_height",
        "mean travel": "quality/mean_travel",
        "joint gap": "quality/joint_gap",
        "ray hits": "work/ray_hits",
        "escaped bodies": "quality/escaped_bodies",
    }
    cases = measured.cases(SPEED)
    for scene in dict.fromkeys(case.scene for case in cases):
        for title, key in measures.items():
            greatest: dict[str, float] = {}
            for case in cases:
                if case.scene == scene and measured.has(case, key):
                    greatest[case.subject] = max(greatest.get(case.subject, 0), *map(counter(key), measured.runs[case]))
            if any(greatest.values()):
                yield scene, title, greatest


def quality(measured: Measurements) -> str:
    rows = [
        [f"`{scene}`", title, *(figure(greatest[e]) if e in greatest else "" for e in measured.engines)]
        for scene, title, greatest in quality_figures(measured)
    ]
    return table_if_any(["Scene", "Measure", *engine_titles(measured)], rows)


def memory(measured: Measurements) -> str:
    def cell(case: Case) -> str:
        if not measured.has(case, PEAK):
            return ""
        return f"{figure(measured.median(case, counter(PEAK)))} ({measured.median(case, counter(CODE)):.1f})"

    rows = []
    for case in rows_of(measured, SPEED):
        engines = on_each_engine(measured, case)
        baselines = [measured.median(each, counter(BASELINE)) for each in engines if measured.has(each, BASELINE)]
        if case.threads == 1 and baselines:
            rows.append([f"`{case.scene}`", figure(min(baselines)), *map(cell, engines)])
    return table_if_any(["Scene", "Baseline", *engine_titles(measured)], rows)


def sizes(measured: Measurements) -> str:
    def per_step(case: Case, *keys: str) -> str:
        return figure(
            measured.median(case, lambda run: sum(counter(f"work/{key}")(run) for key in keys) / run.iterations)
        )

    cases = [case for case in measured.cases(SCALE, "strobe") if case.kind != "spawn"]
    rows = [
        [
            f"`{case.scene}`",
            f"{case.size:g}",
            per_step(case, "entities/dynamic_bodies", "entities/kinematic_bodies", "entities/static_bodies"),
            per_step(case, "collision/contact_count"),
            figure(measured.median(case)),
            figure(measured.median(case, nanoseconds_per_contact)) if case.kind in RESIZED_SCENES else "",
            figure(measured.median(case, counter("memory/peak_bytes")) / 1e6),
            figure(measured.median(case, bytes_per_body)) if case.kind in RESIZED_SCENES else "",
        ]
        for case in cases
    ]
    return table_if_any(
        ["Scene", "Size", "Bodies", "Contacts", "Step, ms", "ns a contact", "World, MB", "Bytes a body"], rows
    )


def spawning(measured: Measurements) -> str:
    rows = [
        [
            f"`{case.scene}`",
            action,
            *(
                figure(measured.median(each, counter(f"{action}_ms"))) if each in measured.runs else ""
                for each in on_each_engine(measured, case)
            ),
        ]
        for case in rows_of(measured, SCALE)
        if case.kind == "spawn"
        for action in ("create", "destroy")
    ]
    return table_if_any(["Scene", "Milliseconds to", *engine_titles(measured)], rows)


CORE_COUNTS = (2, 4, 8, 16)


def serial_shares(measured: Measurements) -> str:
    rows = []
    for case in sorted(measured.cases(SCALE, "serial_share")):
        share = measured.median(case, counter("serial_share"))
        stages = {
            key.removeprefix("serial/"): measured.median(case, counter(key))
            for key in measured.runs[case][0].counters("serial/")
        }
        helped = measured.median(case, counter("helped_share"))
        largest = sorted(stages, key=stages.__getitem__, reverse=True)[:3]
        work = {cores: measured.median(case, counter(f"divided/{cores}")) for cores in CORE_COUNTS}
        bounds = [f"{1 / (share + (total - share) / cores):.1f} ({total:.2f})" for cores, total in work.items()]
        where = ", ".join(f"`{stage.split('/')[-1]}` {stages[stage]:.1%}" for stage in largest)
        rows.append([f"`{case.scene}`", f"{share:.1%}", f"{helped:.0%}", *bounds, where])
    headings = [f"On {cores} cores" for cores in CORE_COUNTS]
    return table_if_any(["Scene", "Serial share", "Steps helped", *headings, "Mostly in"], rows)


def stages(measured: Measurements) -> str:
    cases = [case for case in measured.cases(SPEED, "strobe") if measured.has(case, "mean/step_ms")]
    if not cases:
        return ""

    def cell(case: Case, key: str) -> str:
        if not measured.has(case, key):
            return ""
        return figure(
            measured.median(case, lambda run: counter(key)(run) / (run.iterations if key.startswith("work/") else 1))
        )

    keys = sorted(measured.runs[cases[0]][0].counters(("mean/", "work/")))
    rows = [[f"`{key.split('/', 1)[1]}`", *(cell(case, key) for case in cases)] for key in keys]
    return table(["Per step", *(f"`{case.scene}` x{case.threads}" for case in cases)], rows)


def scenes_with_unequal_hits(measured: Measurements) -> list[str]:
    """Engines are given the same rays, so only those that graze an edge may hit in one and miss in another."""
    unequal = []
    for case in rows_of(measured, SPEED):
        engines = [each for each in on_each_engine(measured, case) if measured.has(each, "work/ray_hits")]
        hits = [measured.median(each, counter("work/ray_hits")) for each in engines]
        if hits and max(hits) > 1.0001 * min(hits):
            unequal.append(case.scene)
    return unequal

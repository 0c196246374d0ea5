"""Draws how much faster Strobe is than the fastest peer, as SVG."""

import math
from html import escape

from strobe_gate.errors import Refusal

from .cases import SPEED, Case
from .measurements import Measurements, Spread
from .targets import DIMENSIONS, SPEEDUPS, in_dimension

WIDTH, MARGIN, TOP, ROW, BAR = 880, 20, 104, 30, 11
LABELS, VALUES = 92, 44
PANEL = (WIDTH - 2 * MARGIN) // 2
# The chart has a ground of its own, so it reads on any page. Where the viewer prefers dark, it follows.
STYLE = """
text { font: 12px system-ui, 'Segoe UI', 'DejaVu Sans', sans-serif; fill: #1f2328 }
.title { font-size: 15px; font-weight: 600 } .small { font-size: 10.5px; fill: #59636e }
.ground { fill: #ffffff; stroke: #d1d9e0 } .grid { stroke: #e4e8ec } .level, .range { stroke: #59636e }
.target { stroke: #1f2328; stroke-width: 2 } .one { fill: #3d8fe0 } .more { fill: #f0a03c }
@media (prefers-color-scheme: dark) {
text { fill: #f0f6fc } .small { fill: #a3abb5 } .ground { fill: #0d1117; stroke: #3d444d } .grid { stroke: #262c36 }
.level, .range { stroke: #c2c9d1 } .target { stroke: #f0f6fc } .one { fill: #2f7bd0 } .more { fill: #c77f22 }
}
"""


def label(x: float, y: float, words: str, style: str = "", anchor: str = "start") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" class="{style}" text-anchor="{anchor}">{escape(words)}</text>'


def line(x1: float, y1: float, x2: float, y2: float, style: str) -> str:
    return f'<line x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}" class="{style}"/>'


def box(x: float, y: float, width: float, height: float, style: str, radius: int = 1) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" rx="{radius}" class="{style}"/>'


def legend(more_threads: int | None) -> list[str]:
    y = 58
    marks = [box(MARGIN, y - 10, 16, BAR, "one"), label(MARGIN + 22, y, "1 thread")]
    if more_threads:
        marks += [box(120, y - 10, 16, BAR, "more"), label(142, y, f"{more_threads} threads")]
    marks += [line(230, y - 4.5, 250, y - 4.5, "range"), label(256, y, "range of the rounds")]
    return marks + [line(404, y - 12, 404, y + 3, "target"), label(412, y, "target")]


def panel(left: float, dimension: str, kinds: list[str], speedups: dict[Case, Spread], threads: list[int]) -> list[str]:
    greatest = max(4, math.ceil(max(spread.median for spread in speedups.values())))

    def x(ratio: float) -> float:
        return left + LABELS + min(ratio, greatest) / greatest * (PANEL - LABELS - VALUES)

    bottom = TOP + ROW * len(kinds)
    marks = [label(x(0), TOP - 12, dimension.upper(), "title")]
    for tick in sorted({1, *range(0, greatest + 1, math.ceil(greatest / 10))}):
        marks.append(line(x(tick), TOP - 4, x(tick), bottom, "level" if tick == 1 else "grid"))
        marks.append(label(x(tick), bottom + 14, f"{tick}×", "small", "middle"))
    for row, kind in enumerate(kinds):
        middle, scene = TOP + ROW * (row + 0.5), f"{dimension}/{kind}"
        bars = [(count, speedups[case]) for count in threads if (case := Case(SPEED, scene, threads=count)) in speedups]
        target = in_dimension(scene, SPEEDUPS[kind]) if kind in SPEEDUPS else 0
        marks.append(label(x(0) - 8, middle + 4, kind, "" if bars else "small", "end"))
        for index, (count, spread) in enumerate(bars):
            y = middle + (index - len(bars) / 2) * (BAR + 1)
            marks.append(box(x(0), y, x(spread.median) - x(0), BAR, "one" if count == 1 else "more"))
            marks.append(line(x(spread.least), y + BAR / 2, x(spread.most), y + BAR / 2, "range"))
            marks.append(label(x(max(spread.most, target)) + 5, y + BAR - 1.5, f"{spread.median:.1f}", "small"))
        if bars and target:
            marks.append(line(x(target), middle - BAR - 2, x(target), middle + BAR + 1, "target"))
    return marks


def speed_chart(measured: Measurements) -> str:
    speedups = {case: spread for case in measured.cases(SPEED, "strobe") if (spread := measured.speedup(case))}
    if not speedups:
        raise Refusal("there is nothing to chart: no scene was run on both Strobe and a peer")
    kinds = list(dict.fromkeys(case.kind for case in speedups))
    most_threads = max(case.threads for case in speedups)
    height = TOP + ROW * len(kinds) + 34
    title = "The fastest peer's time divided by Strobe's. Longer is better."
    marks = [box(0.5, 0.5, WIDTH - 1, height - 1, "ground", 8), label(MARGIN, 32, title, "title")]
    marks += legend(most_threads if most_threads > 1 else None)
    for index, dimension in enumerate(DIMENSIONS):
        marks += panel(MARGIN + index * PANEL, dimension, kinds, speedups, sorted({1, most_threads}))
    size = f'width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img">'
    return "\n".join([opening, f"<title>{escape(title)}</title>", f"<style>{STYLE}</style>", *marks, "</svg>\n"])

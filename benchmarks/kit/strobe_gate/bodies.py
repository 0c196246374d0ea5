"""Names the bodies behind a replay that failed.

A program that is run with STROBE_BENCH_BODIES set may add the counters `bodies/PART/NAME`: the milliseconds a step that
the bodies of that name cost in that part of it. `strobe-bench` does so for recordings.
"""

from .markdown import code, figure
from .programs import Program
from .results import Run

BODIES = "bodies/"
MOST_NAMED = 3
LEAST_SHARE = 0.1
"""Of the cost or the growth, for bodies to be named."""

PART_BY_PATH = {
    "collision/broad_phase": "broad phase",
    "collision/moved_proxy_count": "broad phase",
    "collision/tree_node_count": "broad phase",
    "collision/rebuilt_proxy_count": "broad phase",
    "collision/": "narrow phase",
    "solver/swept_ccd": "swept CCD",
    "solver/ccd_body_count": "swept CCD",
    "solver/sweep_count": "swept CCD",
    "solver/": "solver",
    "islands/": "islands",
    "vehicles/": "systems",
    "ragdolls/": "systems",
    "fluids/": "systems",
    "characters/": "characters",
    "edits/": "edits",
}
"""The first that begins the path of a timer or counter gives its part."""


def part_of(path: str) -> str | None:
    return next((part for start, part in PART_BY_PATH.items() if path.startswith(start)), None)


def costs_in(run: Run, part: str | None) -> dict[str, float]:
    """By name. With no part, in all of them."""
    costs: dict[str, float] = {}
    for key, milliseconds in run.counters(f"{BODIES}{part}/" if part else BODIES).items():
        name = key.removeprefix(BODIES).partition("/")[2]
        costs[name] = costs.get(name, 0) + milliseconds
    return costs


def blame(benchmark: str, path: str | None, old: Program | None, new: Program) -> str:
    """A sentence on the bodies that cost more in the part of that timer or counter, or "" if the program names none.

    Where the old side cannot tell, as a baseline cannot, it is on those that cost most.
    """
    if "/replay/" not in benchmark:
        return ""
    part = part_of(path) if path else None
    now = costs_in(new.run(benchmark, with_bodies=True).runs[0], part)
    before = costs_in(old.run(benchmark, with_bodies=True).runs[0], part) if old else {}
    growth = {name: cost - before.get(name, 0) for name, cost in now.items() if cost > before.get(name, 0)}
    ranked = sorted(growth, key=lambda name: -growth[name])[:MOST_NAMED]
    named = [name for name in ranked if growth[name] >= LEAST_SHARE * sum(growth.values())]
    if not named:
        return ""

    def described(name: str) -> str:
        was = f"{figure(before.get(name, 0))} to " if before else ""
        return f"{code(name) if name else 'those with no name'} ({was}{figure(now[name])} ms a step)"

    where = f" in the {part}" if part else ""
    names = ", ".join(map(described, named))
    if before:
        return f"The bodies that grew most{where}: {names}."
    return f"Which bodies changed is not known, since the old side names none. These cost most{where}: {names}."

"""The benchmarks, and the parts of the suite that they make up."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from strobe_gate.errors import Refusal

ENGINES = {"strobe": "Strobe", "box2d": "Box2D", "box3d": "Box3D", "jolt": "Jolt"}
PEERS = ("box2d", "box3d", "jolt")
PEERS_IN = {"2d": ("box2d",), "3d": ("box3d", "jolt")}
SPEED, ACCURACY, SCALE, OVERHEADS = PARTS = ("speed", "accuracy", "scale", "overheads")
RESIZED_SCENES = ("pile", "pyramids")
SIZES = (0.1, 1.0, 10.0)


class Case(NamedTuple):
    part: str
    scene: str
    """As in 3d/pile."""
    subject: str = "strobe"
    """An engine, or a probe."""
    threads: int = 1
    size: float = 1.0
    """Times the size that the suite was run at."""

    @staticmethod
    def from_name(name: str, part: str, size: float = 1.0) -> "Case":
        if not (match := re.match(r"([23]d/[^/]+)/([^/]+)/threads:(\d+)", name)):
            raise Refusal(f"'{name}' is not the name of one of Strobe's benchmarks")
        return Case(part, match[1], match[2], int(match[3]), size)

    @property
    def kind(self) -> str:
        """The scene without its dimension."""
        return self.scene[3:]

    @property
    def family(self) -> str:
        """The cases of a part that are compared with each other have the same."""
        return self.scene.replace("metropolis", "city")

    @property
    def is_probe(self) -> bool:
        return self.subject not in ENGINES

    @property
    def names(self) -> list[str]:
        """Those that a pattern may choose it by."""
        return [self.scene, self.family] + [f"{self.scene}/{self.subject}"] * self.is_probe

    def label(self) -> str:
        return f"{self.scene:20} {self.subject:16} threads:{self.threads}" + (
            f" x{self.size:g}" * (self.size != 1)
        ).ljust(6)


def cases_of(name: str) -> Iterator[Case]:
    """What the suite does with one timed benchmark of its programs."""
    case = Case.from_name(name, SPEED)
    scaled = case._replace(part=SCALE)
    if case.kind == "spawn" or case.subject == "serial_share":
        yield scaled
    elif case.is_probe:
        yield case._replace(part=OVERHEADS)
    elif case.kind != "metropolis":
        yield case
    if case.subject == "strobe" and case.threads == 1:
        if case.kind in RESIZED_SCENES:
            yield from (scaled._replace(size=size) for size in SIZES)
        elif case.kind in ("city", "metropolis"):
            yield scaled

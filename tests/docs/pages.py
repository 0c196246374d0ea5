"""Splits a Markdown page into its code blocks and its prose."""

import re
from dataclasses import dataclass, field
from pathlib import Path

FENCE = re.compile(r"(?P<indent> *)(?P<marks>`{3,}|~{3,})\s*(?P<language>[^`]*)")
NOTE = re.compile(r"\s*<!--\s*(?P<name>[^\s:]+):?\s*(?P<text>.*?)\s*-->\s*")


@dataclass(frozen=True)
class Line:
    page: Path
    number: int
    text: str

    def fault(self, message: str) -> str:
        return f"{self.page}:{self.number}: error: {message}"


@dataclass
class Block:
    fence: Line
    language: str
    notes: list[tuple[str, Line]]  # The comments directly above the fence, by name. Each line has only the note's text.
    lines: list[Line] = field(default_factory=list)

    def noted(self, name: str) -> list[Line]:
        return [line for note, line in self.notes if note == name]

    def text(self) -> str:
        return "".join(f"{line.text}\n" for line in self.lines)


@dataclass
class Page:
    blocks: list[Block] = field(default_factory=list)
    prose: list[Line] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # Code that would show on the page, and is in no block.


def read_page(path: Path) -> Page:
    page = Page()
    notes: list[tuple[str, Line]] = []
    lines = (Line(path, number, text) for number, text in enumerate(path.read_text(encoding="utf-8").splitlines(), 1))
    for line in lines:
        if note := NOTE.fullmatch(line.text):
            notes.append((note["name"], Line(path, line.number, note["text"])))
            continue
        if fence := FENCE.fullmatch(line.text):
            page.blocks.append(Block(line, fence["language"].strip(), notes))
            for inner in lines:
                if inner.text.strip() == fence["marks"]:
                    break
                page.blocks[-1].lines.append(Line(path, inner.number, inner.text.removeprefix(fence["indent"])))
            else:
                page.faults.append(line.fault("this block is never closed"))
        else:
            starts_paragraph = not page.prose or not page.prose[-1].text.strip()
            if re.search(r"^[\s>]*(```|~~~)|<pre\b", line.text) or (
                starts_paragraph and re.match(r"( {4}|\t)\s*\S", line.text)
            ):
                page.faults.append(line.fault("only a plain fenced block can be checked"))
            page.prose.append(line)
        notes = []
    return page

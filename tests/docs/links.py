"""Checks that what a page refers to is there: files, headings, and sources that it names."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from pages import Page, read_page

# Inline links and images, the definitions of reference links, and HTML.
LINK = re.compile(r"""\]\(([^)\s]+)[^)]*\)|^\[[^\]]+\]:\s*(\S+)|\b(?:href|src)="([^"]+)\"""")
SOURCE = re.compile(r"`([\w.-]+(?:/[\w.-]+)+\.(?:hpp|cpp|cmake|py|md))`")
SOURCE_FOLDERS = [".", "engine/src", "engine/bindings", "engine/include"]


def anchors(page: Page) -> set[str]:
    """As GitHub makes them. The second heading of a name ends in -1."""
    headings = (match[1] for line in page.prose if (match := re.fullmatch(r"#+ +(.*?) *", line.text)))
    unlinked = (re.sub(r"\]\([^)]*\)", "", heading) for heading in headings)
    counts = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in unlinked)
    return {f"{name}-{repeat}" if repeat else name for name, count in counts.items() for repeat in range(count)}


def link_faults(page: Page, root: Path) -> Iterator[str]:
    for line in page.prose:
        for source in SOURCE.findall(line.text):
            if not any((root / folder / source).exists() for folder in SOURCE_FOLDERS):
                yield line.fault(f"there is no source {source}")
        for link in map("".join, LINK.findall(re.sub(r"`[^`]*`", "", line.text))):
            if re.match(r"\w+:", link):  # Other sites are not visited.
                continue
            name, _, anchor = link.partition("#")
            target = line.page.parent / name if name else line.page
            if not target.exists():
                yield line.fault(f"there is no file {name}")
            elif anchor and (target.suffix != ".md" or anchor not in anchors(read_page(target))):
                yield line.fault(f"{target.name} has no heading #{anchor}")

"""Writes tables into a page of the docs, between marks such as `<!-- bench: times -->` and `<!-- end -->`."""

import re
from collections.abc import Mapping

from strobe_gate.errors import Refusal

SECTION = re.compile(r"(<!-- bench: ([a-z ]+) -->\n)((?:(?!<!-- bench: ).)*?)(<!-- end -->)", re.DOTALL)


def filled(page: str, sections: Mapping[str, str]) -> str:
    """A section with no text says so, since an old table would pass for part of the new results."""
    names = [match[2] for match in SECTION.finditer(page)]
    if not names or len(names) != page.count("<!-- bench: "):
        raise Refusal("the page needs a `<!-- bench: NAME -->` and an `<!-- end -->` around each table")
    if unknown := [name for name in names if name not in sections]:
        raise Refusal(f"the page asks for '{unknown[0]}', and there are only: {', '.join(sections)}")
    return SECTION.sub(lambda old: f"{old[1]}\n{sections[old[2]] or 'Not measured.'}\n\n{old[4]}", page)

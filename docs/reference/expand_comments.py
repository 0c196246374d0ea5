"""Doxygen's filter: prints a header with the comments that its readers are spared. Line numbers stay as they are."""

import re
import sys
from pathlib import Path

ROUTINE = {
    r"using \w+[23] = (\w+)<([23])>;$": r"\1 in \2D.",
    r"friend constexpr bool operator==\(.*= default;": "Compares every field exactly.",
    r"friend constexpr auto operator<=>\(.*= default;": "Orders by each field in turn.",
    r"static constexpr auto fields\(\)": "Lists the fields with their paths, for for_each_stat().",
}

# A comment that opens an unnamed group serves each member that has none. Doxygen's own groups would list those members
# apart from the others, which would misstate the order of a def's fields.
GROUP = re.compile(r"^(?P<indent> *)/// @\{\n(?P<comment>(?: */// .*\n)+)(?P<members>(?s:.*?))^ */// @\}$", re.MULTILINE)

# Doxygen lets a type or an enum's value go without a comment, but not with one that has an unknown command.
BARE_TYPE = re.compile(r"^(?! *(?:///|template)).*\n(?= *(?:template <.*>\n *)?(?:struct|class) [^;\n]*\{)", re.MULTILINE)
BARE_VALUE = re.compile(r"^(?! *///).*\n(?= +[A-Z]\w*( = \w+)?,$)|enum class .*\{(?= \w)", re.MULTILINE)
COMPLAINT = r"\g<0>/** @this_name_needs_a_comment */ "


def with_routine_comment(line: str) -> str:
    for pattern, comment in ROUTINE.items():
        if match := re.match(pattern, line.lstrip()):
            return f"/** {match.expand(comment)} */ {line}"
    return line


def spread(group: re.Match[str]) -> str:
    comment = " ".join(line.strip().removeprefix("/// ") for line in group["comment"].splitlines())
    lines = []
    starts_member = True
    for line in group["members"].splitlines():
        is_bare = starts_member and re.match(group["indent"] + r"[^ /]", line) and "/**" not in line and "///<" not in line
        if is_bare and line.startswith("#define"):
            lines.append(f"{line}  ///< {comment}")
        else:
            lines.append(f"/** {comment} */ {line}" if is_bare else line)
        starts_member = re.search(r"^$|^#define|[;}]( +///<.*)?$", line) is not None
    return "\n" * (1 + group["comment"].count("\n")) + "\n".join(lines) + "\n"


# Doxygen would list private friends. Its own switch for that hides the friend operators too.
header = re.sub(r"friend (class|struct) .*;", "", Path(sys.argv[1]).read_text())
header = BARE_VALUE.sub(COMPLAINT, BARE_TYPE.sub(COMPLAINT, header))
print(GROUP.sub(spread, "\n".join(map(with_routine_comment, header.splitlines()))))

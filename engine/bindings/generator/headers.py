"""Reads the public declarations of C++ headers, with their comments, from Doxygen's XML. Types stay as text."""

import graphlib
import re
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

ROOT = Path(__file__).resolve().parents[3]

SETTINGS = """
@INCLUDE = docs/reference/Doxyfile
INPUT = {inputs}
STRIP_FROM_PATH = {inputs}
XML_OUTPUT = {output}
GENERATE_XML = YES
XML_PROGRAMLISTING = NO
GENERATE_HTML = NO
GENERATE_TAGFILE =
EXAMPLE_PATH =
INLINE_INHERITED_MEMB = NO
JAVADOC_AUTOBRIEF = NO
AUTOLINK_SUPPORT = NO
EXTRACT_ALL = YES
WARN_AS_ERROR = NO
PREDEFINED += STROBE_GLTF_API=
"""


@dataclass
class Parameter:
    type: str
    name: str
    default: str


@dataclass
class Member:
    kind: str  # "function", "friend", "variable", "typedef" or "enum".
    scope: str  # Without "strobe::".
    name: str
    type: str
    doc: str
    header: str  # The stem of its file.
    line: int
    parameters: list[Parameter]
    template: list[str]  # The names of its own template parameters.
    requires: str
    initializer: str
    values: dict[str, str]  # An enum's, with their comments.
    is_static: bool
    is_const: bool
    is_deleted: bool
    virtual: str  # "non-virtual", "virtual" or "pure-virtual".


@dataclass
class Record:
    """A struct or a class."""

    name: str  # With its namespace, without "strobe::". A specialisation's has its argument: "Vec<2>".
    is_struct: bool
    is_template: bool
    base: str
    doc: str
    header: str
    line: int
    members: list[Member]
    has_private_constructor: bool


@dataclass
class Headers:
    order: list[str]  # The files' stems, each after those that it includes.
    docs: dict[str, str] = field(default_factory=dict)  # By stem.
    records: dict[str, Record] = field(default_factory=dict)
    members: list[Member] = field(default_factory=list)  # Of namespaces.


def code_of(element: Element | None) -> str:
    text = " ".join("".join(element.itertext()).split()) if element is not None else ""
    text = re.sub(r"\b(constexpr|inline) ?|\bstrobe::", "", text)
    return re.sub(r"(?<=<) | (?=[>&*])|(?<=[&*]) $", "", text)


def prose_of(element: Element) -> str:
    """As Markdown, with one line for each paragraph or item. Samples are in C++, so they are left out."""
    inner = (element.text or "") + "".join(prose_of(child) + (child.tail or "") for child in element)
    forms = {"computeroutput": "`{}`", "para": "{}\0", "listitem": "\0- {}", "verbatim": "", "programlisting": ""}
    return forms.get(element.tag, "{}").format(inner)


def doc_of(element: Element) -> str:
    text = "".join(prose_of(part) for part in element if part.tag in ("briefdescription", "detaileddescription"))
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\0"))))


def place_of(element: Element) -> tuple[str, int]:
    location = next(iter(element.findall("location")))
    return Path(location.attrib["file"]).stem, int(location.get("line", 0))


def read_member(element: Element, scope: str) -> Member:
    header, line = place_of(element)
    return Member(
        kind=element.attrib["kind"],
        scope=scope,
        name=element.findtext("name", ""),
        type=code_of(element.find("type")),
        doc=doc_of(element),
        header=header,
        line=line,
        parameters=[
            Parameter(code_of(each.find("type")), each.findtext("declname", ""), code_of(each.find("defval")))
            for each in element.findall("param")
        ],
        template=[
            each.findtext("declname") or code_of(each.find("type")).split()[-1]
            for each in element.findall("templateparamlist/param")
        ],
        requires=code_of(element.find("requiresclause")),
        initializer=" ".join(
            "".join(part for each in element.findall("initializer") for part in each.itertext()).split()
        ).removeprefix("= "),
        values={each.findtext("name", ""): doc_of(each) for each in element.findall("enumvalue")},
        is_static=element.get("static") == "yes",
        is_const=element.get("const") == "yes",
        is_deleted=element.findtext("argsstring", "").endswith("=delete"),
        virtual=element.get("virt", "non-virtual"),
    )


def read_compound(element: Element, headers: Headers) -> None:
    kind = element.attrib["kind"]
    name = code_of(element.find("compoundname"))
    if kind == "file":
        headers.docs[Path(name).stem] = doc_of(element)
    if kind not in ("namespace", "struct", "class") or element.get("prot", "public") != "public":
        return
    declared = element.findall("sectiondef/memberdef")
    members = [read_member(each, "" if name == "strobe" else name) for each in declared if each.get("prot") == "public"]
    members.sort(key=lambda member: (member.header, member.line))
    if kind == "namespace":
        headers.members += members
        return
    header, line = place_of(element)
    headers.records[name] = Record(
        name=name,
        is_struct=kind == "struct",
        is_template=element.find("templateparamlist/param") is not None,
        base=code_of(element.find("basecompoundref")),
        doc=doc_of(element),
        header=header,
        line=line,
        members=members,
        has_private_constructor=any(
            each.get("prot") != "public" and each.findtext("name") == name.split("::")[-1] for each in declared
        ),
    )


def include_order(folders: list[Path]) -> list[str]:
    files = sorted(file for folder in folders for file in folder.rglob("*.hpp") if "detail" not in file.parts)
    includes = {
        file.stem: re.findall(r"#include <strobe/(?:diagnostics/)?(\w+)\.hpp>", file.read_text("utf-8"))
        for file in files
    }
    # The engine and the diagnostics each have an export.hpp. The engine's holds only macros.
    graph = {stem: [each for each in included if each != "export"] for stem, included in includes.items()}
    return list(graphlib.TopologicalSorter(graph).static_order())


def read_headers(folders: list[Path]) -> Headers:
    headers = Headers(include_order(folders))
    with tempfile.TemporaryDirectory() as output:
        settings = SETTINGS.format(inputs=" ".join(f'"{folder}"' for folder in folders), output=output)
        # Its warnings are those of scripts/reference, which reports them.
        subprocess.run(["doxygen", "-"], input=settings, text=True, cwd=ROOT, check=True, capture_output=True)
        for file in sorted(Path(output).glob("*.xml")):
            for compound in ElementTree.parse(file).findall("compounddef"):
                read_compound(compound, headers)
    return headers

"""Writes <strobe/strobe.h>, and behind it a C header for each C++ header."""

from collections import defaultdict
from itertools import groupby

from .c_abi import declare_callback, declare_function, passing, pointer_to, returns_block, value_of
from .layout import NOTICE, WIDTH, comment, plain_default, wrapped
from .model import (
    Api,
    Array,
    Callback,
    Class,
    Enum,
    Function,
    Handle,
    Interface,
    List,
    Optional,
    Output,
    Result,
    Shape,
    StoredView,
    Struct,
    Type,
    Variable,
    View,
    snake_case,
)


def line_with_doc(code: str, doc: str) -> list[str]:
    if doc and "\n" not in doc and len(code) + len(doc) + 13 <= WIDTH:
        return [f"    {code} /**< {doc} */"]
    return [*comment(doc, "    "), wrapped(f"    {code}")]


def default_text(variable: Variable) -> str:
    default = plain_default(variable)
    return variable.type.constant(default.split("::")[-1]) if isinstance(variable.type, Enum) and default else default


def declare_field(field: Variable) -> list[str]:
    kind = field.type
    is_bare = isinstance(kind, Array) and not kind.is_named
    code = (
        f"{kind.item.c} {field.name}[{kind.count}];"
        if is_bare and isinstance(kind, Array)
        else f"{kind.c} {field.name};"
    )
    default = default_text(field)
    return line_with_doc(code, field.doc + f" Default: {default}." * (default not in ("", "0", "false")))


def struct_body(kind: Type) -> list[str]:
    """Empty for a type that is no struct in C."""
    if isinstance(kind, Struct):
        return [line for field in kind.fields for line in declare_field(field)]
    if isinstance(kind, Shape):
        members = (
            f"        {'const ' * isinstance(each, Handle)}{each.c} {snake_case(name)};"
            for name, each in kind.alternatives.items()
        )
        return [
            f"    {kind.kinds.c} kind; /**< Says which member of `of` is set. */",
            "    union {",
            *members,
            "    } of;",
        ]
    if isinstance(kind, Optional):
        return ["    bool has_value;", f"    {kind.item.c} value;"]
    if isinstance(kind, List):
        return [f"    {pointer_to(kind.item, True)} items;", "    size_t count;"]
    if isinstance(kind, Array) and kind.is_named:
        return [f"    {kind.item.c} items[{kind.count}];"]
    if isinstance(kind, Callback):
        return [f"    {declare_callback(kind, 'function')}; /**< Null for none. */", "    void* context;"]
    if isinstance(kind, Output):
        return [
            f"    {kind.item.c}* items; /**< Filled from the front. The query ends when it is full. */",
            "    size_t capacity;",
            "    /** Unless it is null, this takes each result instead, and returns false to end the query. */",
            f"    {declare_callback(kind.callback, 'function')};",
            "    void* context;",
        ]
    if isinstance(kind, Interface):
        functions = (
            line_with_doc(f"{declare_callback(each, name)};", each.doc + " May be null." * (not each.is_required))
            for name, each in kind.methods.items()
        )
        return [*(line for lines in functions for line in lines), "    void* context;"]
    return ["    uint64_t opaque[4];"] if isinstance(kind, StoredView) else []


def define_type(kind: Type) -> list[str]:
    if isinstance(kind, Enum):
        values = (
            line_with_doc(f"{kind.constant(name)} = {number},", doc)
            for number, (name, doc) in enumerate(kind.values.items())
        )
        return [
            *comment(kind.doc),
            f"typedef uint8_t {kind.c};",
            "enum {",
            *(line for each in values for line in each),
            "};",
        ]
    if isinstance(kind, Class):
        return [*comment(kind.doc), f"typedef struct {kind.c} {kind.c};"]
    body = struct_body(kind)
    return [*comment(kind.doc), f"typedef struct {kind.c} {{", *body, f"}} {kind.c};"] if body else []


def notes_on(function: Function) -> list[str]:
    """What C++ says by its types."""
    notes = []
    for each in function.parameters:
        if passing(each.type) == "pointer" and (each.default or isinstance(each.type, Optional)):
            notes.append(f"`{each.name}` may be null.")
        elif default := default_text(each):
            notes.append(f"The usual `{each.name}` is {default}.")
    result = value_of(function)
    if isinstance(function.result, Result):
        notes.append("A failure returns zero or null, and sets `*error` for `strobe_free`.")
    if returns_block(function):
        notes.append("Give the result to `strobe_free`.")
    elif isinstance(result, Handle) and result.is_owned:
        notes.append(f"Give the result to `strobe_{snake_case(result.name)}_destroy`.")
    elif isinstance(result, Handle):
        notes.append("The result is borrowed: do not destroy it.")
    return notes


def declare(functions: list[Function]) -> list[str]:
    """Neighbours with the same comment share it."""
    lines = []
    for doc, alike in groupby(functions, lambda function: " ".join([function.doc, *notes_on(function)])):
        lines += [*comment(doc), *(wrapped(f"STROBE_C_API {declare_function(function)};") for function in alike)]
    return lines


class Placement:
    """Puts each name in its own header, or in the first later one that has all that it needs."""

    def __init__(self, api: Api):
        self.order = ["base", "handles", *api.header_docs]
        self.error = api.error

    def of_type(self, kind: Type) -> str:
        if isinstance(kind, Class):
            return "handles"
        own = "base" if isinstance(kind, (View, Handle)) else kind.header
        return max([own, *map(self.of_type, kind.parts())], key=self.order.index)

    def needs_of(self, function: Function) -> list[str]:
        return [*map(self.of_type, function.types() + [self.error] * isinstance(function.result, Result))]

    def of_function(self, function: Function) -> str:
        return max([function.header, *self.needs_of(function)], key=self.order.index)


def header_text(name: str, doc: str, includes: list[str], body: list[str]) -> str:
    guard = f"STROBE_C_{name.upper()}_H"
    top = [
        f"/* {NOTICE} */",
        f"#ifndef {guard}",
        f"#define {guard}",
        "",
        *comment(doc),
        *(f"#include <strobe/c/{each}.h>" for each in includes),
    ]
    if body:
        top += ["", "#ifdef __cplusplus", 'extern "C" {', "#endif", "", *body, "#ifdef __cplusplus", "}", "#endif"]
    return "\n".join([*top, "", "#endif", ""])


def c_headers(api: Api) -> dict[str, str]:
    """By path, under the folder `strobe`."""
    place = Placement(api)
    bodies: dict[str, list[str]] = defaultdict(list)
    needs: dict[str, set[str]] = defaultdict(lambda: {"base"})
    for kind in first_of_each(api.types):
        if lines := define_type(kind):
            header = max(place.of_type(kind), "handles", key=place.order.index)
            bodies[header] += [*lines, ""]
            needs[header] |= {max(place.of_type(part), "handles", key=place.order.index) for part in kind.parts()}
    by_owner: dict[tuple[str, Type | None], list[Function]] = defaultdict(list)
    for function in api.functions:
        if function.kind != "accessor":
            by_owner[place.of_function(function), function.owner].append(function)
    for (header, owner), functions in by_owner.items():
        bodies[header] += [*comment(owner.doc), ""] if isinstance(owner, View) else []
        bodies[header] += [*declare(functions), ""]
        needs[header] |= {"handles", *(each for function in functions for each in place.needs_of(function))}

    docs = {
        "handles": "The objects that C holds by pointer, and the optionals and lists of plain numbers.",
        **api.header_docs,
    }
    files = {
        f"c/{name}.h": header_text(name, docs[name], sorted(needs[name] - {name}), body)
        for name, body in bodies.items()
    }
    return files | {
        "strobe.h": header_text("strobe", "The whole engine, for C99. docs/c.md has the rules.", sorted(bodies), [])
    }


def first_of_each(types: list[Type]) -> list[Type]:
    """A span and a vector, say, are one type in C."""
    first: dict[str, Type] = {}
    for kind in types:
        if not isinstance(kind, Result):
            first.setdefault(kind.c, kind)
    return list(first.values())

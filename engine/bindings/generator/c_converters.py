"""Writes the C++ that copies each struct between its two forms. c/src/convert.hpp has the generic cases."""

from .c_abi import is_mirror
from .layout import NOTICE, wrapped
from .model import (
    Api,
    Array,
    Callback,
    Class,
    Enum,
    Handle,
    Interface,
    Scalar,
    Shape,
    StoredView,
    Struct,
    Type,
    inputs,
    outputs,
    snake_case,
)


def reader(kind: Struct | Shape) -> list[str]:
    if isinstance(kind, Struct):
        body = [f'    read(call.at("{each.name}"), from.{each.name}, to.{each.name});' for each in kind.fields]
    else:
        cases = (
            f"        case {kind.kinds.constant(name)}: "
            f"return read_shape<{cpp_of(each)}>(call, from.of.{snake_case(name)}, to);"
            for name, each in kind.alternatives.items()
        )
        body = [
            "    switch (from.kind) {",
            *map(wrapped, cases),
            f"        default: return call.refuse_kind(from.kind, {kind.dimension});",
            "    }",
        ]
    return [f"inline void read(Call& call, const {kind.c}& from, {kind.cpp}& to) {{", *body, "}"]


def writer(kind: Struct | Shape) -> list[str]:
    if isinstance(kind, Struct):
        body = [
            f"    write(arena, from.{each.name}, to.{each.name});"
            for each in kind.fields
            if not isinstance(each.type, (Callback, Handle))
        ]
    else:
        body = [
            "    write(arena, from.kind(), to.kind);",
            *(
                f"    write_shape(arena, from.get_if<{cpp_of(each)}>(), to.of.{snake_case(name)});"
                for name, each in kind.alternatives.items()
            ),
        ]
    # A struct of callbacks and handles alone is written only for its defaults, which are null.
    arena, source, target = ("arena", "from", "to") if body else ("/*arena*/", "/*from*/", "/*to*/")
    return [f"inline void write(Arena& {arena}, const {kind.cpp}& {source}, {kind.c}& {target}) {{", *body, "}"]


def cpp_of(kind: Type) -> str:
    return kind.target.cpp if isinstance(kind, Handle) else kind.cpp


def adapter(kind: Interface) -> list[str]:
    lines = [f"struct {kind.cpp} final : {kind.base.cpp} {{", f"    {kind.c} callbacks{{}};"]
    for name, method in kind.methods.items():
        parameters = ", ".join(
            f"{'const ' * each.is_reference}{cpp_of(each.type)}{'&' * each.is_reference} {each.name}"
            for each in method.parameters
        )
        names = [each.name for each in method.parameters]
        lines.append(
            f"    {method.result.cpp} {name}({parameters}){' const' * (name in kind.const_methods)} override {{"
        )
        if not method.is_required:
            lines.append(
                f"        if (callbacks.{name} == nullptr) return {kind.base.cpp}::{name}({', '.join(names)});"
            )
        arguments = ", ".join([f"callbacks.{name}", "callbacks.context", *names])
        lines += [f"        return call_back<{method.result.cpp}>({arguments});", "    }"]
    checks = (
        f'    call.need(from.{name} != nullptr, "{name}");' for name, each in kind.methods.items() if each.is_required
    )
    return [
        *lines,
        "};",
        f"inline void read(Call& call, const {kind.c}& from, {kind.cpp}& to) {{",
        *checks,
        "    to.callbacks = from;",
        "}",
    ]


def c_converters(api: Api) -> str:
    read, written = inputs(api.functions), outputs(api.functions) | {api.error}
    lines = [f"// {NOTICE}", "#pragma once", "", '#include "calls.hpp"', "", "namespace strobe::c {", ""]
    for kind in api.types:
        if isinstance(kind, Class):
            lines.append(f"template <> struct ClassOf<{kind.c}> {{ using Type = {kind.cpp}; }};")
    for name in dict.fromkeys(
        kind.c
        for kind in api.types
        if is_mirror(kind) and not isinstance(kind, (Scalar, Enum)) and (not isinstance(kind, Array) or kind.is_named)
    ):
        lines.append(f"template <> inline constexpr bool is_mirror<{name}> = true;")
    for kind in api.types:
        if isinstance(kind, (Struct, Shape)) and not is_mirror(kind):
            lines += ["", *reader(kind)] if kind in read else []
            lines += ["", *writer(kind)] if kind in written else []
        elif isinstance(kind, Interface):
            lines += ["", *adapter(kind)]
        elif isinstance(kind, StoredView):
            lines += [
                "",
                f"inline void write(Arena& /*arena*/, const {kind.cpp}& from, {kind.c}& to) {{",
                "    store_view(from, to);",
                "}",
            ]
    return "\n".join([*lines, "", "}  // namespace strobe::c", ""])

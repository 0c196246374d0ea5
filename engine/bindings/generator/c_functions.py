"""Writes the C++ that defines each C function. c/src/calls.hpp has what it calls."""

from collections import defaultdict

from .c_abi import block_type, declare_function, is_mirror, passing, result_type, returns_block, value_of
from .layout import NOTICE, wrapped
from .model import (
    Api,
    Function,
    Handle,
    Interface,
    List,
    Optional,
    Output,
    Result,
    Scalar,
    StoredView,
    Text,
    Variable,
    View,
)


class Body:
    """The statements around a call, and its arguments."""

    def __init__(self, function: Function):
        self.checks: list[str] = []
        self.afterwards: list[str] = []
        self.arguments = [self.argument(each) for each in function.parameters]

    def argument(self, parameter: Variable) -> str:
        kind, name = parameter.type, parameter.name
        if isinstance(kind, Scalar) and kind.name != "Duration":
            return name
        if isinstance(kind, View) and kind.id:
            self.checks.append('call.need(world, "world");')
            first, *rest = kind.path
            return f"object(world).{first}(from_c<{kind.id.cpp}>(id))" + "".join(f".{each}()" for each in rest)
        if isinstance(kind, Handle):
            if kind.is_nullable:
                return f"pointer({name})"
            self.checks.append(f'call.need({name}, "{name}");')
            return f"object({name})"
        if isinstance(kind, StoredView):
            return f"stored_view<{kind.cpp}>({name})"
        if isinstance(kind, Text):
            return f"{kind.cpp}(or_empty({name}))"
        if passing(kind) == "value" and is_mirror(kind):
            return f"from_c<{kind.cpp}>({name})"
        self.checks.append(f"auto {name}_value = {self.reading(parameter)};")
        if isinstance(kind, List) and kind.is_mutable:
            self.afterwards.append(f"write_back({name}_value, {name});")
        return f"{name}_value"

    def reading(self, parameter: Variable) -> str:
        kind, name = parameter.type, parameter.name
        call = f'call.at("{name}")'
        if isinstance(kind, List):
            return (
                f"{'room' if kind.is_mutable else 'list'}<{kind.item.cpp if kind.is_mutable else kind.cpp}>"
                f"({call}, {name}, {name}_count)"
            )
        if isinstance(kind, Output):
            return f"output_to<{kind.item.cpp}>({call}, {name})"
        if isinstance(kind, Optional):
            return f"nullable<{kind.item.cpp}>({call}, {name})"
        return f"{'defaulted' if parameter.default else 'required'}<{kind.cpp}>({call}, {name})"


def invocation(function: Function, arguments: list[str]) -> str:
    scope = f"{function.owner.cpp}::" if function.owner else "strobe::"
    if function.kind == "method":
        return f"{arguments[0]}.{function.name}({', '.join(arguments[1:])})"
    return scope + function.name + (f"({', '.join(arguments)})" if function.kind == "static" else "")


def giving(function: Function, value: str) -> str:
    """The expression that turns the C++ result into the C one."""
    kind = value_of(function)
    if returns_block(function):
        return f"text_block({value})" if isinstance(kind, Text) else f"block<{block_type(function).c}>({value})"
    if isinstance(kind, Handle):
        return f"{'owned' if kind.is_owned else 'borrowed'}<{kind.target.c}>({value})"
    return value if isinstance(kind, Scalar) and kind.name != "Duration" else f"to_c<{kind.c}>({value})"


def reporter(function: Function) -> list[str]:
    """Who hears of misuse."""
    if isinstance(function.result, Result):
        return ["error"]
    return [
        each.name if isinstance(each.type, Handle) else "world"
        for each in function.parameters
        if isinstance(each.type, View) or (isinstance(each.type, Handle) and each.type.name in ("World2", "World3"))
    ]


def statements(function: Function) -> list[str]:
    body = Body(function)
    kind, returned = value_of(function), result_type(function)
    lines = []
    if body.checks or isinstance(function.result, Result):
        lines = [
            f"Call call({', '.join(['__func__', *reporter(function)[:1]])});",
            *body.checks,
            f"if (call.is_refused()) return{' {}' * (returned != 'void')};",
        ]
    if function.kind == "default":
        return [f"return defaults<{kind.c}, {kind.cpp}>();"]
    if function.kind == "destructor":
        return [f"delete {body.arguments[0]};"]
    if function.kind in ("constructor", "copy") and isinstance(kind, Handle):
        made = next(
            (each.type.cpp for each in function.parameters if isinstance(each.type, Interface)), kind.target.cpp
        )
        return [*lines, f"return handle<{kind.target.c}>(new {made}({', '.join(body.arguments)}));"]
    value = invocation(function, body.arguments)
    if returned == "void":
        return [*lines, f"{value};", *body.afterwards]
    if isinstance(function.result, Result):
        return [
            *lines,
            f"auto result = {value};",
            "if (call.has_failed(result)) return {};",
            f"return {giving(function, '*std::move(result)')};",
        ]
    if body.afterwards:
        return [*lines, f"const auto result = {value};", *body.afterwards, f"return {giving(function, 'result')};"]
    return [*lines, f"return {giving(function, value)};"]


def c_functions(api: Api) -> dict[str, str]:
    """A source for each C++ header, by its name."""
    sources: dict[str, list[str]] = defaultdict(list)
    for function in api.functions:
        if function.kind != "accessor":
            body = (wrapped(f"    {line}") for line in statements(function))
            head = wrapped(f"STROBE_C_API {declare_function(function)} {{".replace("(void)", "()"))
            sources[function.header] += [head, *body, "}"]
    top = [f"// {NOTICE}", '#include "converters.hpp"', "", "namespace strobe::c {", 'extern "C" {', ""]
    return {
        f"{name}.cpp": "\n".join([*top, *lines, "", "}", "}  // namespace strobe::c", ""])
        for name, lines in sources.items()
    }

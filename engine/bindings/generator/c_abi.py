"""How C spells, passes and returns each type."""

from typing import Literal

from .model import (
    Array,
    Callback,
    Enum,
    Function,
    Handle,
    List,
    Optional,
    Output,
    Result,
    Scalar,
    StoredView,
    Struct,
    Text,
    Type,
    Variable,
    View,
)


def is_mirror(kind: Type) -> bool:
    """Whether it has the same bytes in C as in C++."""
    return isinstance(kind, (Scalar, Enum)) or (isinstance(kind, (Struct, Array)) and all(map(is_mirror, kind.parts())))


def needs_no_memory(kind: Type) -> bool:
    """Whether a result holds all of its data, or points into the object that gave it."""
    if isinstance(kind, List):
        return kind.is_span and is_mirror(kind.item)
    if isinstance(kind, (Struct, Optional)):
        return all(map(needs_no_memory, kind.parts()))
    return is_mirror(kind) or isinstance(kind, StoredView)


Passing = Literal["value", "pointer", "list", "view"]


def passing(kind: Type) -> Passing:
    """Structs that may gain fields go by pointer."""
    if isinstance(kind, View):
        return "view"
    if isinstance(kind, List):
        return "list"
    if isinstance(kind, Struct):
        return "value" if kind.is_id or kind.header == "math" or kind.name == "Color" else "pointer"
    return "value" if isinstance(kind, (Scalar, Enum, Text, Handle, Array, StoredView, Output)) else "pointer"


def pointer_to(kind: Type, is_const: bool) -> str:
    return f"{kind.c} const*" if kind.c.endswith("*") and is_const else f"{'const ' * is_const}{kind.c}*"


def declare_parameter(parameter: Variable) -> str:
    kind, name = parameter.type, parameter.name
    if isinstance(kind, View):
        assert kind.world and kind.id, f"no call gives a {kind.name}"
        return f"{pointer_to(kind.world, not parameter.is_mutable)} world, {kind.id.c} id"
    if isinstance(kind, List):
        return f"{pointer_to(kind.item, not kind.is_mutable)} {name}, size_t {name}_count"
    if passing(kind) == "pointer":
        return f"{pointer_to(kind.item if isinstance(kind, Optional) else kind, not parameter.is_mutable)} {name}"
    return f"{kind.c} {name}"


def declare_callback(callback: Callback, name: str) -> str:
    return (
        f"{callback.result.c} (*{name})({', '.join(['void* context', *map(declare_parameter, callback.parameters)])})"
    )


def value_of(function: Function) -> Type:
    """What it gives when it succeeds."""
    return function.result.item if isinstance(function.result, Result) else function.result


def returns_block(function: Function) -> bool:
    """Whether its result is for `strobe_free`."""
    kind = value_of(function)
    return function.kind != "default" and not isinstance(kind, (Handle, View)) and not needs_no_memory(kind)


def block_type(function: Function) -> Type:
    """What such a result points to. Null stands for an empty optional."""
    kind = value_of(function)
    return kind.item if isinstance(kind, Optional) else kind


def result_type(function: Function) -> str:
    if not returns_block(function):
        return value_of(function).c
    return "char*" if isinstance(value_of(function), Text) else f"{block_type(function).c}*"


def declare_function(function: Function) -> str:
    parameters = [*map(declare_parameter, function.parameters)]
    parameters += ["StrobeError** error"] * isinstance(function.result, Result)
    return f"{result_type(function)} {function.c}({', '.join(parameters) or 'void'})"

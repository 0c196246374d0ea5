"""The part of the API that one build of the npm package has, and what JavaScript calls each thing."""

import re
from dataclasses import dataclass

from .model import (
    Api,
    Callback,
    Function,
    Interface,
    Output,
    Scalar,
    Struct,
    Type,
    Variable,
    camel_case,
    snake_case,
    with_parts,
)

# The builds, and the dimensions of each.
VARIANTS = {"strobe": (2, 3), "strobe2d": (2,), "strobe3d": (3,)}


@dataclass
class Variant:
    name: str
    functions: list[Function]
    types: list[Type]
    pose_readers: list[Function]  # web/src/poses.ts calls these.


def variant_of(api: Api, name: str) -> Variant:
    present = [each for each in api.functions if each.on_web and each.dimension in (0, *VARIANTS[name])]
    functions = [each for each in present if each.plain_name != "read_poses"]
    types = with_parts([api.error, *(each for function in functions for each in function.types())])
    return Variant(name, functions, types, [each for each in present if each not in functions])


def js_name(function: Function) -> str:
    return "free" if function.kind == "destructor" else camel_case(function.plain_name)


def enum_string(value: str) -> str:
    return snake_case(value).replace("_", "-")


def is_vector(kind: Type) -> bool:
    """Whether it is an array of numbers in JavaScript."""
    return isinstance(kind, Struct) and re.fullmatch(r"(Vec|Rotation|PrecisePosition)[23]", kind.name) is not None


def joint_kind(kind: Type) -> str:
    """The `kind` that a joint's def carries, or nothing."""
    match = re.fullmatch(r"(\w+)JointDef[23]?", kind.name)
    return enum_string(match[1]) if match else ""


def scalar_name(kind: Scalar, place: str) -> str:
    """What 64 bits mean decides their type. `place` has the names around them."""
    if kind.name == "Uint64" and re.search(r"mask|category|hash|shape_library", place):
        return "Bits"
    return "UserData" if kind.name == "Uint64" and "user_data" in place else kind.name


def callbacks_of(kind: Type) -> dict[str, Callback]:
    """The function pointers in its C struct, by name."""
    if isinstance(kind, Interface):
        return kind.methods
    if isinstance(kind, Output):
        return {"function": kind.callback}
    return {"function": kind} if isinstance(kind, Callback) else {}


def forwarder_symbol(kind: Type, member: str) -> str:
    return f"web_{kind.name}_{member}"


def defaults_symbol(kind: Type) -> str:
    return f"web_{kind.name}"


def check_symbol(accessor: Function) -> str:
    """For the accessor of a view's view, which reports a joint of the wrong kind."""
    return accessor.c.replace("strobe_", "web_")


def arguments_of(function: Function) -> list[Variable]:
    """Those that JavaScript writes between the brackets. A plain struct's method is also a function of the struct."""
    has_this = function.kind in ("method", "accessor", "copy", "destructor") and not isinstance(function.owner, Struct)
    return function.parameters[has_this:]

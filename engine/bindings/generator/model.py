"""The API as both bindings see it: types and functions, with templates instantiated and views flattened."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal


class Unbindable(Exception):
    """Something public that is neither bound nor left out on purpose."""


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()


def camel_case(name: str) -> str:
    return re.sub(r"_(\w)", lambda match: match[1].upper(), name)


def pascal_case(name: str) -> str:
    return camel_case(f"_{name}")


@dataclass(eq=False, kw_only=True)
class Type:
    name: str  # "Vec3". C puts "Strobe" before it.
    cpp: str
    header: str = "base"
    doc: str = ""
    dimension: int = 0  # 0 if it serves both.

    @property
    def c(self) -> str:
        return f"Strobe{self.name}"

    def parts(self) -> list["Type"]:
        """The types that its C definition uses."""
        return []


@dataclass(eq=False, kw_only=True)
class Scalar(Type):
    spelling: str

    @property
    def c(self) -> str:
        return self.spelling


@dataclass(eq=False, kw_only=True)
class Text(Type):
    @property
    def c(self) -> str:
        return "const char*"


@dataclass(eq=False, kw_only=True)
class Enum(Type):
    values: dict[str, str]  # With their comments.

    def constant(self, value: str) -> str:
        return f"STROBE_{snake_case(self.name)}_{snake_case(value)}".upper()


@dataclass
class Variable:
    """A field or a parameter."""

    name: str
    type: Type
    default: str = ""  # In C++.
    doc: str = ""
    is_mutable: bool = False  # A parameter that the callee may write to.
    is_reference: bool = False
    on_web: bool = True


@dataclass(eq=False, kw_only=True)
class Struct(Type):
    fields: list[Variable]
    is_id: bool = False

    def parts(self) -> list[Type]:
        return [each.type for each in self.fields]


@dataclass(eq=False, kw_only=True)
class Shape(Type):
    kinds: Enum
    alternatives: dict[str, Type]  # By kind.

    def parts(self) -> list[Type]:
        return [self.kinds, *self.alternatives.values()]


@dataclass(eq=False, kw_only=True)
class Container(Type):
    item: Type

    def parts(self) -> list[Type]:
        return [self.item]


@dataclass(eq=False, kw_only=True)
class Optional(Container):
    pass


@dataclass(eq=False, kw_only=True)
class Result(Container):
    pass


@dataclass(eq=False, kw_only=True)
class Array(Container):
    count: int
    is_named: bool = False  # C wraps one that is passed or returned in a struct.


@dataclass(eq=False, kw_only=True)
class List(Container):
    is_span: bool
    is_mutable: bool = False


@dataclass(eq=False, kw_only=True)
class Callback(Type):
    parameters: list[Variable]
    result: Type
    is_required: bool = False

    def parts(self) -> list[Type]:
        return [*(each.type for each in self.parameters), self.result]


@dataclass(eq=False, kw_only=True)
class Output(Container):
    """Where a query's results go."""

    callback: Callback


@dataclass(eq=False, kw_only=True)
class Interface(Type):
    """An abstract class, as a table of functions."""

    base: "Class"
    methods: dict[str, Callback]
    const_methods: set[str]

    def parts(self) -> list[Type]:
        return [part for method in self.methods.values() for part in method.parts()]


@dataclass(eq=False, kw_only=True)
class Class(Type):
    """Opaque in C."""


@dataclass(eq=False, kw_only=True)
class Handle(Type):
    target: Class
    is_const: bool
    is_nullable: bool
    is_owned: bool

    @property
    def c(self) -> str:
        return f"{'const ' * self.is_const}{self.target.c}*"

    def parts(self) -> list[Type]:
        return [self.target]


@dataclass(eq=False, kw_only=True)
class View(Type):
    """C passes a world and an id in its place. `path` has the calls that lead from those to the view."""

    world: Class | None = None
    id: Type | None = None
    path: list[str] = field(default_factory=list)

    def parts(self) -> list[Type]:
        return [part for part in (self.world, self.id) if part]


@dataclass(eq=False, kw_only=True)
class StoredView(Type):
    """A view that a world and an id do not determine. C holds its bytes."""


Kind = Literal["method", "static", "constant", "constructor", "destructor", "copy", "default", "accessor"]


@dataclass(eq=False, kw_only=True)
class Function:
    kind: Kind
    owner: Type | None
    name: str  # In C++, with its namespace if it has no owner.
    plain_name: str  # Without a namespace, and for an operator, in words.
    c: str
    parameters: list[Variable]  # A method's begin with its object.
    result: Type
    doc: str
    header: str
    dimension: int
    on_web: bool = True

    def types(self) -> list[Type]:
        return [*(each.type for each in self.parameters), self.result]


@dataclass
class Api:
    header_docs: dict[str, str]  # In an order in which each may include those before it.
    types: list[Type]  # Each after its parts.
    functions: list[Function]
    error: Type


def with_parts(types: Iterable[Type]) -> list[Type]:
    """Each type once, after all that it is made of."""
    found: dict[str, Type] = {}

    def visit(each: Type) -> None:
        if f"{each.c} {each.cpp}" not in found:
            for part in each.parts():
                visit(part)
            found[f"{each.c} {each.cpp}"] = each

    for each in types:
        visit(each)
    return list(found.values())


def flowing(types: Iterable[Type], inwards: bool, wanted: bool) -> Iterator[Type]:
    """Those of the types and their parts that flow in the `wanted` direction. Callbacks reverse the flow."""
    for each in types:
        if isinstance(each, Interface):
            yield from flowing(each.methods.values(), inwards, wanted)
        elif isinstance(each, Output):
            yield from flowing([each.callback], inwards, wanted)
        elif isinstance(each, Callback):
            if inwards:
                yield from flowing((one.type for one in each.parameters), False, wanted)
                yield from flowing(
                    [each.result, *(one.type for one in each.parameters if one.is_mutable)], True, wanted
                )
        else:
            yield from flowing(each.parts(), inwards, wanted)
        if inwards == wanted:
            yield each


def inputs(functions: Iterable[Function]) -> set[Type]:
    """The types that a game gives to these functions."""
    return set(flowing((each.type for function in functions for each in function.parameters), True, True))


def outputs(functions: list[Function]) -> set[Type]:
    """The types that these functions give to a game."""
    parameters = [each.type for function in functions for each in function.parameters]
    filled = [each for each in parameters if isinstance(each, List) and each.is_mutable]
    return {
        *flowing([*(function.result for function in functions), *filled], False, False),
        *flowing(parameters, True, False),
    }

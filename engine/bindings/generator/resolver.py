"""Turns the text of a C++ type into a type of the model."""

import re
from dataclasses import dataclass, replace

from . import rules
from .headers import Headers, Member, Parameter, Record
from .model import (
    Array,
    Callback,
    Class,
    Enum,
    Handle,
    Interface,
    List,
    Optional,
    Output,
    Result,
    Scalar,
    Shape,
    StoredView,
    Struct,
    Text,
    Type,
    Unbindable,
    Variable,
    View,
    pascal_case,
    snake_case,
)

SCALARS = {
    cpp: Scalar(name=name, cpp=cpp, spelling=spelling)
    for cpp, name, spelling in [
        ("void", "Void", "void"),
        ("bool", "Bool", "bool"),
        ("float", "Float", "float"),
        ("double", "Double", "double"),
        ("int", "Int32", "int32_t"),
        ("std::int32_t", "Int32", "int32_t"),
        ("std::int64_t", "Int64", "int64_t"),
        ("std::byte", "Byte", "uint8_t"),
        ("std::uint8_t", "Byte", "uint8_t"),
        ("std::uint32_t", "Uint32", "uint32_t"),
        ("std::uint64_t", "Uint64", "uint64_t"),
        ("std::size_t", "Size", "size_t"),
        ("void*", "Address", "void*"),
        ("const void*", "Address", "const void*"),
        ("Duration", "Duration", "StrobeDuration"),
    ]
}
VOID = SCALARS["void"]
TEXTS = {"std::string_view", "std::string", "std::filesystem::path"}


@dataclass(frozen=True)
class Scope:
    """Where a type is named."""

    name: str = ""  # The class or namespace.
    dimension: int = 0
    arguments: tuple[tuple[str, str], ...] = ()  # Of templates, but for the dimension.
    variable: str = ""  # What has the type, which names a callback.

    def outwards(self, name: str) -> list[str]:
        words = self.name.split("::") if self.name else []
        return ["::".join([*words[:count], name]) for count in range(len(words), -1, -1)]


def split_list(text: str) -> list[str]:
    """At the commas that are in no brackets."""
    items, depth = [""], 0
    for character in text:
        depth += (character in "<(") - (character in ">)")
        if character == "," and depth == 0:
            items.append("")
        else:
            items[-1] += character
    return [item.strip() for item in items if item.strip()]


def template_name(name: str) -> str:
    return name.partition("<")[0]


def bound_name(name: str, dimension: int) -> str:
    """ "diagnostics::GroupCost::Role" is "GroupCostRole", and "gltf::Scene" is "GltfScene"."""
    words = [word for word in template_name(name).split("::") if word not in ("diagnostics", "c")]
    return "".join(map(pascal_case, words)) + str(dimension or "")


class Resolver:
    def __init__(self, headers: Headers, not_on_web: rules.Table):
        self.records = headers.records
        self.not_on_web = not_on_web
        members = [*headers.members, *(member for record in self.records.values() for member in record.members)]
        self.declared = {
            "::".join(filter(None, [member.scope, member.name])): member
            for member in members
            if member.kind in ("typedef", "enum")
        }
        self.known: dict[str, Type] = {}

    def variable(self, parameter: Parameter, scope: Scope) -> Variable:
        kind = self.resolve(parameter.type, replace(scope, variable=parameter.name))
        is_reference = parameter.type.endswith("&")
        # The callbacks of an interface are only read.
        is_mutable = is_reference and not parameter.type.startswith("const ") and not isinstance(kind, Interface)
        return Variable(parameter.name, kind, parameter.default, is_mutable=is_mutable, is_reference=is_reference)

    def resolve(self, text: str, scope: Scope) -> Type:
        if text in SCALARS:
            return SCALARS[text]
        text = text.replace("*const", "*").replace("std::pmr::memory_resource", "c::Allocator")
        bare = text.removeprefix("const ").rstrip("&*")
        kind = self.resolve_bare(dict(scope.arguments).get(bare, bare), scope)
        if isinstance(kind, Handle) and text != bare:
            kind = kind.target  # It was named through an alias.
        if isinstance(kind, Interface) and text.endswith("*"):
            kind = kind.base
        if isinstance(kind, Class):
            return self.handle(kind, text)
        return self.optional(kind) if text.endswith("*") else kind

    def handle(self, target: Class, text: str) -> Handle:
        return Handle(
            name=target.name,
            cpp=text,
            target=target,
            dimension=target.dimension,
            is_const=text.startswith("const "),
            is_nullable=text.endswith("*"),
            is_owned=text[-1] not in "&*",
        )

    def optional(self, item: Type) -> Optional:
        return Optional(
            name=f"Optional{item.name}", cpp=f"std::optional<{item.cpp}>", item=item, dimension=item.dimension
        )

    def resolve_bare(self, text: str, scope: Scope) -> Type:
        name, _, rest = text.partition("<")
        arguments = split_list(rest[:-1])
        if text in SCALARS:
            return SCALARS[text]
        if text in TEXTS:
            return Text(name="String", cpp=text)
        if name.startswith("std::") or name in ("Result", "Output", "Predicate"):
            return self.resolve_generic(name, arguments, scope)
        dimension = int(arguments[-1]) if arguments and arguments[-1].isdigit() else scope.dimension
        for candidate in scope.outwards(name):
            if candidate in self.declared:
                return self.resolve_declared(candidate, dimension, scope)
            if record := self.records.get(f"{candidate}<{dimension}>") or self.records.get(candidate):
                return self.resolve_record(record, dimension)
        raise Unbindable(f"the type {text} is unknown")

    def resolve_generic(self, name: str, arguments: list[str], scope: Scope) -> Type:
        if name == "std::conditional_t" and arguments[0] == "D==2":
            return self.resolve(arguments[1 if scope.dimension == 2 else 2], scope)
        if name in ("std::function", "Predicate"):
            result, _, rest = (arguments[0] if arguments else "bool(ColliderId collider)").partition("(")
            return self.callback(pascal_case(scope.variable), result, list(map(unnamed, split_list(rest[:-1]))), scope)
        if not arguments:
            raise Unbindable(f"the type {name} is unknown")
        item = self.resolve(arguments[0], scope)
        if name == "std::optional":
            return self.optional(item)
        if name == "std::unique_ptr" and isinstance(item, Handle):
            return item
        if name == "Result":
            return Result(name=item.name, cpp=f"Result<{item.cpp}>", item=item, dimension=item.dimension)
        if name == "Output":
            callback = Callback(name="", cpp="", parameters=[Variable("item", item)], result=SCALARS["bool"])
            return Output(
                name=f"{item.name}Output",
                cpp=f"Output<{item.cpp}>",
                item=item,
                callback=callback,
                dimension=item.dimension,
            )
        if name == "std::array":
            count = int(arguments[1]) if arguments[1].isdigit() else scope.dimension
            return Array(
                name=f"{item.name}Array{count}", cpp=f"std::array<{item.cpp}, {count}>", item=item, count=count
            )
        if name in ("std::span", "std::vector"):
            is_const = name == "std::span" and "const" in re.findall(r"^const|const$", arguments[0])
            return List(
                name=f"{item.name}List",
                cpp=f"{name}<{'const ' * is_const}{item.cpp}>",
                item=item,
                is_span=name == "std::span",
                is_mutable=name == "std::span" and not is_const,
                dimension=item.dimension,
            )
        raise Unbindable(f"the type {name} is unknown")

    def callback(self, name: str, result: str, parameters: list[Parameter], scope: Scope) -> Callback:
        variables = [self.variable(each, scope) for each in parameters]
        dimension = max((each.type.dimension for each in variables), default=0)
        return Callback(
            name=f"{name}Callback{dimension or ''}",
            cpp="",
            parameters=variables,
            dimension=dimension,
            result=self.resolve(result, scope),
        )

    def resolve_declared(self, name: str, dimension: int, scope: Scope) -> Type:
        member = self.declared[name]
        if member.kind == "enum":
            if member.type != "std::uint8_t":
                raise Unbindable(f"the enum {name} is not a std::uint8_t")
            return self.known.setdefault(
                name,
                Enum(name=bound_name(name, 0), cpp=name, header=member.header, doc=member.doc, values=member.values),
            )
        if template_name(member.type) == "Id":
            fields = self.fields_of(self.records["Id"], 0)
            return self.known.setdefault(
                name,
                Struct(
                    name=name,
                    cpp=name,
                    header=member.header,
                    fields=fields,
                    doc=self.records["Id"].doc.partition(" It can be")[0],
                    is_id=True,
                ),
            )
        if template_name(member.type) == "PulleyView":
            view = View(
                name=bound_name(name, dimension),
                cpp=f"{name}<{dimension}>",
                header=member.header,
                doc="Reads and edits a pulley. Each of its lengths is an axis, in m.",
                dimension=dimension,
            )
            return self.known.setdefault(view.cpp, view)
        kind = self.resolve(member.type, Scope(member.scope, dimension, variable=scope.variable))
        if isinstance(kind, Array) and not kind.is_named:
            return replace(kind, name=f"{member.name}{dimension}", header=member.header, doc=member.doc, is_named=True)
        return kind

    def resolve_record(self, record: Record, dimension: int) -> Type:
        name = template_name(record.name)
        if name.startswith("Const"):
            return self.resolve_bare(name.removeprefix("Const"), Scope(dimension=dimension))
        dimension *= record.is_template or name != record.name
        cpp = f"{name}<{dimension}>" if dimension else name
        if cpp not in self.known:
            self.known[cpp] = self.describe(
                record,
                Type(
                    name=bound_name(name, dimension), cpp=cpp, dimension=dimension, header=record.header, doc=record.doc
                ),
            )
        return self.known[cpp]

    def describe(self, record: Record, named: Type) -> Type:
        if record.name == "Shape":
            kinds = self.resolve("ShapeKind", Scope())
            assert isinstance(kinds, Enum)
            # The comment on each kind gives its dimensions.
            alternatives = {
                kind: self.resolve(kind, Scope(dimension=named.dimension))
                for kind, doc in kinds.values.items()
                if f"{named.dimension}D" in doc
            }
            return Shape(**vars(named), kinds=kinds, alternatives=alternatives)
        if record.is_struct:
            return Struct(**vars(named), fields=self.fields_of(record, named.dimension))
        if record.name in rules.STORED_VIEWS:
            return StoredView(**vars(named))
        if f"Const{record.name}" in self.records:
            return View(**vars(named))
        virtuals = [each for each in record.members if each.virtual != "non-virtual" and each.name[0] != "~"]
        if virtuals:
            return self.interface(Class(**vars(named)), virtuals)
        base = self.base_of(record, named.dimension)
        return Class(**vars(replace(named, dimension=base[1] if base else named.dimension)))

    def interface(self, base: Class, virtuals: list[Member]) -> Interface:
        methods = {
            each.name: replace(
                self.callback("", each.type, each.parameters, Scope(each.scope, base.dimension)),
                doc=each.doc,
                is_required=each.virtual == "pure-virtual",
            )
            for each in virtuals
        }
        name = f"{base.name.rstrip('23')}Callbacks{base.dimension or ''}"
        return Interface(
            name=name,
            cpp=f"{base.name}Adapter",
            header=base.header,
            doc=base.doc,
            base=base,
            dimension=base.dimension,
            methods=methods,
            const_methods={each.name for each in virtuals if each.is_const},
        )

    def base_of(self, record: Record, dimension: int) -> tuple[Record, int] | None:
        base = self.records.get(template_name(record.base))
        argument = re.search(r"<(\d)>", record.base)
        return (base, int(argument[1]) if argument else dimension) if base else None

    def members_of(self, record: Record, dimension: int) -> list[tuple[Member, int]]:
        """Those that it inherits and does not hide, and then its own, each with the dimension that it has."""
        base = self.base_of(record, dimension)
        own = {member.name for member in record.members}
        inherited = [each for each in self.members_of(*base) if each[0].name not in own] if base else []
        return [*inherited, *((member, dimension) for member in record.members)]

    def fields_of(self, record: Record, dimension: int) -> list[Variable]:
        fields: list[Variable] = []
        for member, _ in self.members_of(record, dimension):
            if member.kind != "variable" or member.is_static:
                continue
            name = f"{template_name(record.name)}::{member.name}"
            depends = any(re.search(rf"(?<![:\w]){each.name}\b", member.initializer) for each in fields)
            if depends and rules.DEPENDENT_DEFAULTS.get(name) != member.initializer:
                raise Unbindable(f"the default of {name} follows from other fields, and DEPENDENT_DEFAULTS lacks it")
            default = re.sub(r"^D == 2 \? (.+) : (.+)$", r"\1" if dimension == 2 else r"\2", member.initializer)
            kind = self.resolve(member.type, Scope(member.scope, dimension, variable=member.name))
            fields.append(Variable(member.name, kind, default, member.doc, on_web=not self.not_on_web.find(name)))
        return fields


def unnamed(text: str) -> Parameter:
    """A parameter of a `std::function`. One without a name is named for its type."""
    if match := re.fullmatch(r"(.*[\w>]) (\w+)", text):
        return Parameter(match[1], match[2], "")
    return Parameter(text, snake_case(re.findall(r"[A-Z]\w+", text)[0]), "")

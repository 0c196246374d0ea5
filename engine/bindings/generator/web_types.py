"""Writes the package's TypeScript declarations."""

import re
from collections import defaultdict

from .c_abi import block_type, returns_block, value_of
from .layout import NOTICE, comment, plain_default
from .model import (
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
    Scalar,
    Shape,
    StoredView,
    Struct,
    Text,
    Type,
    Variable,
    View,
    camel_case,
    inputs,
    outputs,
)
from .rules import WEB_SENTENCES
from .web_model import Variant, arguments_of, enum_string, is_vector, joint_kind, js_name, scalar_name

SCALARS = {"Void": "void", "Bool": "boolean", "Duration": "Milliseconds", "UserData": "UserData"}
LIBRARY = '/// <reference lib="esnext.disposable" />'  # For `Symbol.dispose`.
TYPED_ARRAYS = {"Byte": "Uint8Array", "Float": "Float32Array", "Uint32": "Uint32Array"}


def translated(doc: str) -> str:
    """With the names in backticks as JavaScript has them, and its own way with errors."""

    def name(match: re.Match[str]) -> str:
        if value := re.fullmatch(r"(?:ErrorCode|ProfileLevel|Simd|WheelCast|BodyType|Stage)::(\w+)", match[1]):
            return f"`'{enum_string(value[1])}'`"
        return (
            "`"
            + re.sub(r"^Const(?=[A-Z])", "", camel_case(match[1].replace("std::nullopt", "null"))).replace("::", ".")
            + "`"
        )

    for sentence, replacement in WEB_SENTENCES.items():
        doc = re.sub(r"\s+".join(map(re.escape, sentence.split())), replacement, doc)
    return re.sub(r"`([^`]+)`", name, doc)


def documented(doc: str, code: str, indent: str = "    ") -> list[str]:
    return [*comment(translated(doc), indent), indent + code]


def shown_default(variable: Variable) -> str:
    text = plain_default(variable)
    return f"'{enum_string(text.split('::')[-1])}'" if "::" in text else text.replace("infinity", "Infinity")


class Declarations:
    def __init__(self, variant: Variant):
        self.variant = variant
        self.given = inputs(variant.functions)
        self.returned = outputs(variant.functions)
        self.members: dict[Type | None, list[Function]] = defaultdict(list)
        for function in variant.functions:
            self.members[function.owner].append(function)
        self.shape_kinds = {
            each.name: enum_string(name)
            for kind in variant.types
            if isinstance(kind, Shape)
            for name, each in kind.alternatives.items()
        }

    def name(self, kind: Type, is_input: bool, place: str = "") -> str:
        if isinstance(kind, Scalar):
            name = scalar_name(kind, place)
            return SCALARS.get(name) or ("number" if name != "Bits" else "bigint | number" if is_input else "bigint")
        if isinstance(kind, Text):
            return "string"
        if isinstance(kind, Optional):
            return f"{self.name(kind.item, is_input, place)} | null"
        if isinstance(kind, Array):
            return f"{'readonly ' * is_input}[{', '.join([self.name(kind.item, is_input)] * kind.count)}]"
        if isinstance(kind, List):
            return self.list_name(kind, is_input)
        if isinstance(kind, Output):
            item = self.name(kind.item, False)
            return f"{item}[] | ((item: {item}) => unknown)"
        if isinstance(kind, Callback):
            return f"(({self.parameters(kind.parameters, False)}) => {self.name(kind.result, True)}) | null"
        if isinstance(kind, Handle):
            return kind.name + " | null" * kind.is_nullable
        if kind.name == "Error":
            return "ErrorReport"
        is_loose = isinstance(kind, Shape) or (isinstance(kind, Struct) and not kind.is_id)
        return kind.name + "Like" * (is_input and is_loose and (kind in self.returned or is_vector(kind)))

    def list_name(self, kind: List, is_input: bool) -> str:
        typed = TYPED_ARRAYS.get(kind.item.name)
        if not is_input or kind.is_mutable:
            item = kind.item.name if isinstance(kind.item, Handle) else self.name(kind.item, False)
            return f"Own<{typed}>" if typed else f"Array<{item}>"
        if typed:
            return "ArrayLike<number>" + " | ArrayBuffer" * (typed == "Uint8Array")
        return f"ReadonlyArray<{self.name(kind.item, True)}>" + " | ArrayLike<number>" * is_vector(kind.item)

    def value_name(self, variable: Variable, is_input: bool, place: str = "") -> str:
        """An id may be null where its comment says so."""
        is_id = isinstance(variable.type, Struct) and variable.type.is_id
        may_be_null = is_id and (is_input or re.search(r"\b[Nn]ull\b", variable.doc) is not None)
        return self.name(variable.type, is_input, f"{place} {variable.name}") + " | null" * may_be_null

    def parameters(self, variables: list[Variable], is_input: bool, place: str = "") -> str:
        return ", ".join(
            f"{camel_case(each.name)}{'?' * bool(each.default)}: "
            f"{self.name(each.type, is_input, f'{place} {each.name}')}"
            for each in variables
        )

    def result(self, function: Function) -> str:
        kind = value_of(function)
        # Null stands for an empty optional in a block too.
        name = self.name(
            kind if not returns_block(function) or isinstance(kind, Optional) else block_type(function),
            False,
            function.c,
        )
        has_ids = any(
            isinstance(each, Struct) and each.is_id for each in [kind, *kind.parts()][: 1 + isinstance(kind, List)]
        )
        if has_ids and (re.search(r"\bNull\b", function.doc) or function.name in ("body_a", "body_b")):
            return name.replace("Id", "Id | null")
        return name

    def signatures(self, function: Function, prefix: str, skipped: int = 0) -> list[str]:
        variables = arguments_of(function)[skipped:]
        defaults = [f"`{each.name}` is {shown_default(each)} by default." for each in variables if shown_default(each)]
        throws = ["A failure throws a `StrobeError`."] * isinstance(function.result, Result)
        doc, name = " ".join([function.doc, *defaults, *throws]), js_name(function)
        if function.kind == "constant":
            return documented(doc, f"{prefix}readonly {name}: {self.result(function)};")
        if function.kind == "constructor":
            return documented(doc, f"constructor({self.parameters(variables, True)});")
        lines = documented(
            doc, f"{prefix}{name}({self.parameters(variables, True, function.c)}): {self.result(function)};"
        )
        for each in variables:
            if isinstance(each.type, Output) or (isinstance(each.type, List) and each.type.is_mutable):
                others = self.parameters([other for other in variables if other is not each], True)
                lines += documented(
                    f"{function.doc} This form returns a new array.",
                    f"{prefix}{name}({others}): Array<{self.name(each.type.item, False)}>;",
                )
        if re.fullmatch(r"strobe_world\d_save", function.c):
            lines += documented(f"{function.doc} This form returns a new one.", f"{name}(): {variables[0].type.name};")
        return lines

    def struct(self, kind: Struct) -> list[str]:
        fields = [each for each in kind.fields if each.on_web]
        lines = []
        if kind in self.returned or kind.name == "Error":
            lines += documented(kind.doc, f"export interface {self.name(kind, False)} {{", "")
            for each in fields:
                lines += documented(each.doc, f"{camel_case(each.name)}: {self.value_name(each, False)};")
            for function in self.members[kind] if kind.header != "math" else []:
                lines += self.signatures(function, "", skipped=1) if function.kind == "method" else []
            lines.append("}")
        if kind in self.given:
            lines += documented(kind.doc, f"export interface {self.name(kind, True)} {{", "")
            lines += [f"    kind: '{joint_kind(kind)}';"] * bool(joint_kind(kind))
            for each in fields:
                doc = each.doc + f"\n@defaultValue {shown_default(each)}" * bool(shown_default(each))
                field, name = camel_case(each.name), self.value_name(each, True)
                is_required = "Must be set" in each.doc
                lines += documented(doc, f"{field}: {name};" if is_required else f"{field}?: {name} | undefined;")
            lines.append("}")
        return lines

    def vector(self, kind: Struct) -> list[str]:
        items = f"[{', '.join(f'{each.name}: number' for each in kind.fields)}]"
        is_turn = kind.name == "Rotation2"
        return [
            *documented(kind.doc, f"export type {kind.name} = {items};", ""),
            *documented(
                kind.doc + " A number is an angle in radians." * is_turn,
                f"export type {kind.name}Like = "
                f"readonly {items} | Float32Array | Float64Array{' | number' * is_turn};",
                "",
            ),
        ]

    def shape_data(self, target: Class) -> list[str]:
        """The plain objects that stand for a call of each of its builders, as web/src/codecs/shapes.ts reads them."""
        forms = []
        for builder in (each for each in self.members[target] if isinstance(each.result, Result)):
            plain = [each for each in builder.parameters if each.name != "options"]
            fields = {each.name: f"{camel_case(each.name)}: {self.name(each.type, True)}" for each in plain}
            for field, method in (("scale", "scaled"), ("rounding", "rounded")):
                for function in (each for each in self.members[target] if each.name == method):
                    fields.setdefault(field, f"{field}?: {self.name(function.parameters[1].type, True)}")
            options = "".join(f" & {self.name(each.type, True)}" for each in builder.parameters if each not in plain)
            forms.append(f"({{ kind: '{self.shape_kinds[target.name]}'; {'; '.join(fields.values())} }}{options})")
        return forms

    def shape(self, kind: Shape) -> list[str]:
        lines = []
        for is_input in (False, True):
            forms = []
            for name, each in kind.alternatives.items():
                if isinstance(each, Handle):
                    forms += [each.name, *(self.shape_data(each.target) if is_input else [])]
                else:
                    forms.append(f"({{ kind: '{enum_string(name)}' }} & {self.name(each, is_input)})")
            union = "".join(f"\n    | {form}" for form in forms)
            lines += documented(
                "Any one shape, told by its `kind`.", f"export type {self.name(kind, is_input)} ={union};", ""
            )
        return lines

    def object_class(self, kind: Type) -> list[str]:
        members = self.members[kind]
        lines = [*documented(kind.doc, f"declare class {kind.name} {{", ""), "    #private;"]
        lines += ["    private constructor();"] * all(each.kind != "constructor" for each in members)
        if kind.name in self.shape_kinds:
            lines.append(f"    readonly kind: '{self.shape_kinds[kind.name]}';")
        if isinstance(kind, View) and kind.id:
            lines += documented("The id that the view was made with.", f"id(): {kind.id.name};")
        for function in members:
            if function.kind == "destructor":
                lines += documented(
                    "Gives its memory back now, after which every call throws. Only a world needs this: "
                    "the garbage collector frees the rest.",
                    "free(): void;",
                )
                lines += documented("The same as `free`, for `using`.", "[Symbol.dispose](): void;")
            else:
                lines += self.signatures(function, "static " * (function.kind in ("static", "constant")))
        if any(each.parameters[0].type.name == kind.name for each in self.variant.pose_readers):
            layout = "x, y, cos and sin" if kind.dimension == 2 else "x, y and z, and the quaternion's x, y, z and w"
            lines += documented(
                f"Writes {layout} for each of `bodies` into `poses`, and returns how many bodies that is. By "
                "default they are all, in the order of `bodies()`. `fraction` is as in `Body.interpolatedPose`. It "
                "makes no garbage.",
                "readPoses(poses: Float32Array, bodies?: readonly BodyId[], fraction?: number): number;",
            )
        return [*lines, "}", f"export type {{ {kind.name} }};"]

    def define(self, kind: Type) -> list[str]:
        if isinstance(kind, Enum):
            doc = kind.doc + "".join(f"\n- `'{enum_string(name)}'`: {doc}" for name, doc in kind.values.items())
            union = " | ".join(f"'{enum_string(name)}'" for name in kind.values)
            return documented(doc, f"export type {kind.name} = {union};", "")
        if isinstance(kind, Struct):
            if kind.is_id:
                return documented(
                    "Names one object of one world. Compare it with `===`, or use it as a key.",
                    f"export type {kind.name} = Id<'{kind.name}'>;",
                    "",
                )
            return self.vector(kind) if is_vector(kind) else self.struct(kind)
        if isinstance(kind, Interface):
            methods = (
                documented(
                    each.doc,
                    f"{name}{'?' * (not each.is_required)}({self.parameters(each.parameters, False)})"
                    f": {self.name(each.result, True)};",
                )
                for name, each in kind.methods.items()
            )
            return [*documented(kind.doc, f"export interface {kind.name} {{", ""), *sum(methods, []), "}"]
        if isinstance(kind, Shape):
            return self.shape(kind)
        return self.object_class(kind) if isinstance(kind, (Class, View, StoredView)) and self.members[kind] else []

    def module(self) -> list[str]:
        lines = documented("What `init` gives.", "export interface Strobe {", "")
        for owner, members in self.members.items():
            signatures = [line for each in members for line in self.signatures(each, "")]
            if owner is None:
                lines += signatures
            elif isinstance(owner, Struct) and members:
                lines += [f"    readonly {owner.name}: {{", *(f"    {line}" for line in signatures), "    };"]
            elif isinstance(owner, Class) and members:
                lines += documented(owner.doc, f"readonly {owner.name}: typeof {owner.name};")
        return [*lines, "}"]


def web_types(variant: Variant, preamble: str) -> str:
    declarations = Declarations(variant)
    blocks = [*filter(None, map(declarations.define, variant.types)), declarations.module()]
    return "\n".join([f"// {NOTICE}", LIBRARY, preamble, *("\n".join([*block, ""]) for block in blocks)])

"""Writes the table from which web/src builds its classes. web/src/schema.ts describes it."""

import json

from .c_abi import block_type, is_mirror, passing, returns_block, value_of
from .layout import NOTICE, plain_default
from .model import (
    Array,
    Callback,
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
    Unbindable,
    Variable,
    View,
    camel_case,
    inputs,
    outputs,
)
from .web_model import (
    Variant,
    callbacks_of,
    check_symbol,
    defaults_symbol,
    enum_string,
    forwarder_symbol,
    is_vector,
    joint_kind,
    js_name,
    scalar_name,
)

Json = dict[str, object]


def reference(kind: Type, place: str) -> object:
    if isinstance(kind, Scalar):
        return scalar_name(kind, place)
    if isinstance(kind, Handle):
        return {"is": "object", "name": kind.name, "owned": kind.is_owned, "nullable": kind.is_nullable}
    if isinstance(kind, Optional):
        return {"is": "optional", "item": reference(kind.item, place)}
    if isinstance(kind, List):
        return {"is": "room" if kind.is_mutable else "list", "item": reference(kind.item, place)}
    if isinstance(kind, Array):
        return {"is": "array", "item": reference(kind.item, place), "count": kind.count}
    return kind.name


def default_of(parameter: Variable) -> object:
    if (
        parameter.default == "{}"
        and isinstance(parameter.type, (Struct, List, Optional))
        and not is_vector(parameter.type)
    ):
        return {} if isinstance(parameter.type, Struct) else [] if isinstance(parameter.type, List) else None
    text = plain_default(parameter)
    if not text:
        raise Unbindable(f"{parameter.name}: JavaScript has no form for the default {parameter.default}")
    return enum_string(text.split("::")[-1]) if "::" in text else json.loads(text.replace("infinity", "Infinity"))


def leaving_out(parameter: Variable) -> Json:
    if not parameter.default:
        return {}
    # A def with an error handler must be written, to be given the one that throws.
    handles_errors = isinstance(parameter.type, Struct) and any(
        each.name == "on_error" for each in parameter.type.fields
    )
    return {"default": default_of(parameter), "nullable": passing(parameter.type) == "pointer" and not handles_errors}


def variable(each: Variable, place: str = "") -> Json:
    return {"name": camel_case(each.name), "type": reference(each.type, f"{place} {each.name}")}


def methods(kind: Type) -> list[Json]:
    return [
        {
            "name": camel_case(name),
            "forwarder": forwarder_symbol(kind, name),
            "required": callback.is_required,
            "result": reference(callback.result, ""),
            "parameters": [variable(each) | {"mutable": each.is_mutable} for each in callback.parameters],
        }
        for name, callback in callbacks_of(kind).items()
    ]


def definition(kind: Type, is_input: bool) -> Json | None:
    if isinstance(kind, Struct):
        if kind.is_id:
            return {"is": "id"}
        if is_vector(kind):
            return {"is": "vector", "item": kind.fields[0].type.name, "count": len(kind.fields)}
        # What the web leaves out is a pointer, which keeps its default.
        fields = [variable(each) if each.on_web else {"name": "", "type": "Address"} for each in kind.fields]
        extra = {"defaults": defaults_symbol(kind) * is_input, "kind": joint_kind(kind)}
        return {"is": "struct", "fields": fields, **{key: value for key, value in extra.items() if value}}
    if isinstance(kind, Enum):
        return {"is": "enum", "values": list(map(enum_string, kind.values))}
    if isinstance(kind, Shape):
        return {
            "is": "shape",
            "alternatives": [
                {"name": enum_string(name), "number": list(kind.kinds.values).index(name), "type": reference(each, "")}
                for name, each in kind.alternatives.items()
            ],
        }
    if isinstance(kind, (Callback, Interface, Output)):
        return {"is": type(kind).__name__.lower(), "methods": methods(kind)}
    if isinstance(kind, View) and kind.id:
        return {"is": "view", "id": kind.id.name}
    return {"is": "stored-view"} if isinstance(kind, StoredView) else None


def call(function: Function) -> Json:
    is_block = returns_block(function)
    by_value = [each.type for each in function.parameters if passing(each.type) == "value"] + [value_of(function)]
    if any(isinstance(each, Struct) and len(each.fields) == 1 and is_mirror(each) for each in by_value):
        raise Unbindable(f"{function.c}: WebAssembly passes a struct of one number as that number")
    symbol = function.c if function.kind != "accessor" else check_symbol(function) * isinstance(function.owner, View)
    # Of a method that gives 64 bits, the name says what they are. Else each parameter's does, or its setter's.
    parameters = [variable(each, function.c) | leaving_out(each) for each in function.parameters]
    flags = {
        "owner": function.owner.name if function.owner else "",
        "fallible": isinstance(function.result, Result),
        "block": is_block and ("text" if isinstance(value_of(function), Text) else "struct"),
    }
    return {
        "name": js_name(function),
        "kind": function.kind,
        "symbol": symbol,
        "parameters": parameters,
        "result": reference(block_type(function) if is_block else value_of(function), function.c),
        **{key: value for key, value in flags.items() if value},
    }


def literal(kind: Struct) -> str:
    fields = (f"{camel_case(each.name)}: c[{place}].read(at + o[{place}])" for place, each in enumerate(kind.fields))
    return f"schema.types.{kind.name}.literal = (c, o, at) => ({{ {', '.join(fields)} }});"


def web_schema(variant: Variant, ids: list[str]) -> str:
    given = inputs(variant.functions)
    schema = {
        "ids": ids,
        "calls": list(map(call, variant.functions)),
        "types": {kind.name: found for kind in variant.types if (found := definition(kind, kind in given))},
    }
    returned = outputs(variant.functions)
    literals = (
        literal(kind)
        for kind in variant.types
        if isinstance(kind, Struct) and kind in returned and is_mirror(kind) and not kind.is_id and not is_vector(kind)
    )
    return "\n".join([f"// {NOTICE}", f"export const schema = {json.dumps(schema)};", *literals, ""])

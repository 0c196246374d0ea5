"""Writes what the WebAssembly exports besides the C functions, and the list of all that it exports."""

from .layout import NOTICE
from .model import Struct, Type, View, inputs
from .web_model import Variant, callbacks_of, check_symbol, defaults_symbol, forwarder_symbol, is_vector


def has_defaults(kind: Type) -> bool:
    return isinstance(kind, Struct) and not kind.is_id and not is_vector(kind)


def helpers(variant: Variant) -> dict[str, str]:
    """Their definitions, by name."""
    found: dict[str, str] = {}
    given = inputs(variant.functions)
    for kind in variant.types:
        if has_defaults(kind) and kind in given:
            name = defaults_symbol(kind)
            found[
                name
            ] = f"const void* {name}(std::size_t* size) {{ return defaults_for<{kind.c}, {kind.cpp}>(size); }}"
        for number, member in enumerate(callbacks_of(kind)):
            name = forwarder_symbol(kind, member)
            found[name] = f"void* {name}() {{ return forwarder<{number}>(decltype({kind.c}::{member}){{}}); }}"
    for function in variant.functions:
        view = function.result
        if isinstance(function.owner, View) and isinstance(view, View) and view.world and view.id:
            name, (first, *rest) = check_symbol(function), view.path
            calls = f"object(world).{first}(from_c<{view.id.cpp}>(id))" + "".join(f".{each}()" for each in rest)
            found[name] = f"void {name}({view.world.c}* world, {view.id.c} id) {{ static_cast<void>({calls}); }}"
    return found


def web_glue(variant: Variant) -> str:
    return "\n".join(
        [
            f"// {NOTICE}",
            '#include "forwarding.hpp"',
            "",
            "namespace strobe::c {",
            'extern "C" {',
            *helpers(variant).values(),
            "}",
            "}  // namespace strobe::c",
            "",
        ]
    )


def web_exports(variant: Variant) -> str:
    functions = (each.c for each in [*variant.functions, *variant.pose_readers] if each.kind != "accessor")
    return "".join(f"_{name}\n" for name in ["malloc", "free", "strobe_free", *functions, *helpers(variant)])

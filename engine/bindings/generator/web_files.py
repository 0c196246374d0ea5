"""All that is generated for the npm package."""

from .headers import ROOT
from .model import Api, Struct, Unbindable
from .web_glue import web_exports, web_glue
from .web_model import VARIANTS, variant_of
from .web_schema import web_schema
from .web_types import web_types

# web/src/ids.ts has three bits for the kind.
MAX_KINDS_OF_ID = 8


def web_files(api: Api) -> dict[str, str]:
    ids = [kind.name for kind in api.types if isinstance(kind, Struct) and kind.is_id]
    if len(ids) > MAX_KINDS_OF_ID:
        raise Unbindable(f"{ids[-1]}: there are more than {MAX_KINDS_OF_ID} kinds of id")
    preamble = (ROOT / "engine/bindings/web/types/preamble.d.ts").read_text("utf-8")
    preamble = "\n" + preamble.partition("\n\n")[2]
    files = {"glue.cpp": web_glue(variant_of(api, "strobe"))}
    for name in VARIANTS:
        variant = variant_of(api, name)
        files |= {
            f"{name}.schema.js": web_schema(variant, ids),
            f"{name}.d.ts": web_types(variant, preamble),
            f"{name}.exports": web_exports(variant),
        }
    return files

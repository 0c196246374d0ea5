"""Writes the bindings, or checks that those in the checkout are current."""

import argparse
import sys
from pathlib import Path

from .c_converters import c_converters
from .c_functions import c_functions
from .c_headers import c_headers
from .collector import Collector
from .headers import ROOT, read_headers
from .layout import NOTICE
from .model import Api, Unbindable
from .web_files import web_files

C_FOLDER = ROOT / "engine/bindings/c"
HEADERS = [ROOT / "engine/include", ROOT / "diagnostics/include", ROOT / "engine/gltf/include", C_FOLDER / "extras"]


def c_files(api: Api) -> dict[Path, str]:
    sources = c_functions(api) | {"converters.hpp": c_converters(api)}
    return {
        **{C_FOLDER / "include/strobe" / name: text for name, text in c_headers(api).items()},
        **{C_FOLDER / "generated" / name: text for name, text in sources.items()},
    }


def changes(files: dict[Path, str], folder: Path) -> dict[Path, str | None]:
    """The files that differ, and None for each that an earlier run made and this one does not."""
    present = {file: file.read_text("utf-8") for file in folder.rglob("*") if file.is_file()}
    return {
        **{file: None for file, text in present.items() if NOTICE in text[:200] and file not in files},
        **{file: text for file, text in files.items() if present.get(file) != text},
    }


def apply(changed: dict[Path, str | None]) -> None:
    for file, text in changed.items():
        if text is None:
            file.unlink()
        else:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, "utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bindings", description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if the C library is stale")
    parser.add_argument(
        "--web", type=Path, metavar="FOLDER", help="write the generated parts of the npm package instead"
    )
    options = parser.parse_args()
    try:
        api = Collector(read_headers(HEADERS)).collect()
        web = web_files(api)
    except Unbindable as fault:
        print(f"Cannot bind {fault}\nSee docs/bindings.md.", file=sys.stderr)
        return 1
    if options.web:
        apply(changes({options.web / name: text for name, text in web.items()}, options.web))
        return 0
    changed = changes(c_files(api), C_FOLDER)
    if options.check and changed:
        names = "".join(f"\n  {file.relative_to(ROOT)}" for file in changed)
        print(f"The C library is behind the C++ headers. Run scripts/bindings, which changes:{names}", file=sys.stderr)
        return 1
    apply(changed)
    print(f"The C library has {sum(each.kind != 'accessor' for each in api.functions)} functions.")
    return 0


if __name__ == "__main__":
    sys.exit(main())

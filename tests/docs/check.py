#!/usr/bin/env python3
"""Checks the code samples and the links of the README and the docs."""

import argparse
import sys
import tempfile
from pathlib import Path

from links import link_faults
from pages import read_page
from samples import Samples
from toolchain import ROOT, Failed, Toolchain


def check(paths: list[Path], samples: Samples) -> list[str]:
    faults: list[str] = []
    for page in map(read_page, paths):
        faults += [*page.faults, *link_faults(page, ROOT)]
        for block in page.blocks:
            samples.check(block)
    samples.finish()
    return faults + samples.faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder in which the libraries have been built")
    parser.add_argument("pages", type=Path, nargs="*", help="Markdown files (default: all)")
    parser.add_argument("--require-libraries", action="store_true", help="fail, not skip, where a library is missing")
    options = parser.parse_args()
    paths = options.pages or sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("tests/**/*.md")])
    if absent := [path for path in [options.build / "CMakeCache.txt", *paths] if not path.is_file()]:
        parser.error(f"there is no file {absent[0]}")

    with tempfile.TemporaryDirectory() as scratch:
        try:
            samples = Samples(Toolchain(options.build, Path(scratch)), options.require_libraries)
        except Failed as failure:
            parser.error(f"the libraries of {options.build} cannot be installed:\n{failure}")
        faults = check(paths, samples)
    for fault in faults:
        print(fault.replace(f"{ROOT}/", ""))
    tally = ", ".join(f"{kind}: {count}" for kind, count in sorted(samples.tally.items()))
    print(f"{'FAILED' if faults else 'Passed'}. Pages: {len(paths)}, {tally}.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

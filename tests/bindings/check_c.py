#!/usr/bin/env python3
"""Checks the C library as a whole, and that its generator lets nothing slip.

Usage: tests/bindings/check_c.py BUILD, a build folder in which strobe_c has been built.
"""

import re
import subprocess
import sys
import tempfile
import unittest
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "engine/bindings"))

from generator.__main__ import C_FOLDER, HEADERS, c_files, changes  # noqa: E402
from generator.collector import Collector  # noqa: E402
from generator.headers import Parameter, read_headers  # noqa: E402
from generator.model import Unbindable  # noqa: E402
from generator.web_files import web_files  # noqa: E402

INCLUDE = C_FOLDER / "include"
STRICT = [
    "-std=c99",
    "-Werror",
    "-Wall",
    "-Wextra",
    "-Wpedantic",
    "-Wconversion",
    "-Wshadow",
    "-Wstrict-prototypes",
    "-Wmissing-prototypes",
    "-Wcast-qual",
    "-Wdouble-promotion",
    f"-I{INCLUDE}",
]


def run(*command):
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode != 0:
        raise AssertionError(f"{command[0]} ended with status {result.returncode}:\n{result.stderr[-3000:]}")
    return result


def prototypes():
    """Each function's parameters, by its name."""
    text = " ".join(" ".join(file.read_text().split()) for file in INCLUDE.rglob("*.h"))
    found = re.findall(r"STROBE_C_API [\w *]+ (strobe_\w+)\((.*?)\);", text)
    return {name: [] if parameters == "void" else parameters.split(", ") for name, parameters in found}


class Library(unittest.TestCase):
    def test_it_exports_what_the_headers_declare_and_nothing_else(self):
        symbols = run("nm", "--dynamic", "--defined-only", "--format=just-symbols", LIBRARY).stdout.split()
        self.assertEqual(set(symbols), set(prototypes()))

    def test_every_function_survives_null_pointers_and_zeroes(self):
        """Each is called with nothing but zeroes, then with a real world, and then with a count for each null list."""
        calls = []
        for name, parameters in prototypes().items():
            names = [each.split()[-1] for each in parameters]
            lines = [f"static {each};" for each in parameters]
            if not re.fullmatch(r"strobe_world\d_destroy", name):
                lines += [
                    f"world = world{match[1]};"
                    for each in parameters
                    if (match := re.search(r"World(\d)\* world$", each))
                ]
            lines += [f"{each} = length;" for each in names if each.endswith("_count")]
            calls.append(f"{{ {' '.join(lines)} {name}({', '.join(names)}); }}")
        source = """#include <strobe/strobe.h>
            static void call_all(StrobeWorld2* world2, StrobeWorld3* world3, size_t length) { %s }
            int main(void) {
                call_all(NULL, NULL, 0);
                call_all(strobe_world2_create(NULL), strobe_world3_create(NULL), 0);
                call_all(strobe_world2_create(NULL), strobe_world3_create(NULL), 3);
                return 0;
            }""" % "\n".join(
            calls
        )
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "nulls.c").write_text(source)
            run("cc", *STRICT, f"{folder}/nulls.c", "-o", f"{folder}/nulls", LIBRARY, f"-Wl,-rpath,{LIBRARY.parent}")
            printed = run(f"{folder}/nulls").stderr
        for name, parameters in prototypes().items():
            if parameters and parameters[0].endswith("* world") and not name.endswith("_destroy"):
                self.assertIn(f"strobe: {name}: world is null\n", printed)


class Generator(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.real = read_headers(HEADERS)

    def with_planted(self, parameter_type, name="set_charge"):
        """The API with one more member of Body."""
        headers = deepcopy(self.real)
        members = headers.records["Body"].members
        members.append(replace(members[0], name=name, parameters=[Parameter(parameter_type, "charge", "")]))
        return Collector(headers).collect()

    def test_a_new_call_reaches_both_bindings_and_makes_the_committed_files_stale(self):
        api = self.with_planted("float")
        changed = changes(c_files(api), C_FOLDER)
        self.assertEqual({file.name for file in changed}, {"body.h", "body.cpp"})
        self.assertIn("strobe_body3_set_charge(", changed[INCLUDE / "strobe/c/body.h"])
        self.assertIn("setCharge(charge: number): void;", web_files(api)["strobe2d.d.ts"])

    def test_a_call_that_cannot_be_bound_is_named(self):
        with self.assertRaisesRegex(Unbindable, r"Body::set_charge\(charge\): the type std::complex is unknown"):
            self.with_planted("std::complex<float>")

    def test_a_new_overload_needs_a_name(self):
        with self.assertRaisesRegex(Unbindable, "both be strobe_body2_set_mass"):
            self.with_planted("double", name="set_mass")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    LIBRARY = next(Path(sys.argv.pop(1)).resolve().rglob("libstrobe.so"))
    unittest.main(verbosity=2)

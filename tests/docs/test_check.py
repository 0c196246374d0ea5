#!/usr/bin/env python3
"""Shows check.py planted faults, each of which it must report at its line. Usage: test_check.py BUILD"""

import os
import re
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

MARK = " FAULT"  # Ends each line that must be reported, and is taken off first.


class Check(unittest.TestCase):
    build: str

    def expect_marked_faults(self, marked: str, *options: str, **environment: str) -> str:
        marked = textwrap.dedent(marked)
        page = Path(self.enterContext(tempfile.TemporaryDirectory())) / "page.md"
        page.write_text(marked.replace(MARK, ""), encoding="utf-8")
        result = subprocess.run([Path(__file__).with_name("check.py"), self.build, page, *options],
                                env=os.environ | environment, capture_output=True, text=True)
        expected = {number for number, line in enumerate(marked.splitlines(), 1) if line.endswith(MARK)}
        reported = set(map(int, re.findall(r"page\.md:(\d+):(?:\d+:)? error", result.stdout)))
        self.assertEqual((reported, result.returncode), (expected, 1 if expected else 0), result.stdout + result.stderr)
        return result.stdout

    def test_a_fragment_must_compile_with_only_what_it_is_given(self) -> None:
        self.expect_marked_faults("""
            <!-- given: World3 world; -->
            ```cpp
            world.step(1.0f / 60);
            world.leap(1.0f / 60); FAULT
            ```
            1. In a list:

               ~~~cpp
               world.step(1.0f / 60); FAULT
               ~~~
            """)

    def test_a_program_must_succeed_and_print_what_the_page_says(self) -> None:
        self.expect_marked_faults("""
            ```cpp
            extern "C" int puts(const char*);
            int main() { puts("right"); }
            ```
            <!-- output -->
            ```text
            right
            ```
            <!-- output -->
            ```text FAULT
            wrong
            ```
            ```cpp FAULT
            int main() { return 1; }
            ```
            """)

    def test_quotations_cmake_and_shell_must_hold(self) -> None:
        self.expect_marked_faults("""
            <!-- from: samples/hello/hello_3d.cpp -->
            ```cpp
            World3 world;
            ```
            <!-- from: samples/hello/hello_3d.cpp -->
            ```cpp FAULT
            World2 world;
            ```
            <!-- given: add_executable(game main.cpp) -->
            ```cmake FAULT
            target_link_libraries(game PRIVATE strobe::nothing)
            ```
            ```sh FAULT
            scripts/nothing
            ```
            ```sh FAULT
            echo 'never closed
            ```
            """)

    def test_no_block_goes_unaccounted_for(self) -> None:
        self.expect_marked_faults("""
            ``` FAULT
            no language
            ```
            ```c++ FAULT
            ```
            <!-- ouptut -->
            ```text FAULT
            ```

                indented(); FAULT

            > ```cpp FAULT

            ```text FAULT
            never closed
            """)

    def test_links_must_lead_somewhere(self) -> None:
        self.expect_marked_faults("""
            # The `step`, again?
            # The `step`, again?
            [a](#the-step-again), [b](page.md#the-step-again-1), [c](https://example.invalid), `state/state.hpp`
            [d](#the-step-again-2) FAULT
            ![e](nothing.png) FAULT
            [f]: nothing.md FAULT
            `world/nothing.hpp` FAULT
            """)

    def test_a_missing_library_is_a_stated_skip_unless_it_is_required(self) -> None:
        page = "```cpp{}\n#include <imgui.h>\n```\n"
        nowhere = {"PKG_CONFIG_LIBDIR": os.devnull, "PKG_CONFIG_PATH": ""}
        self.assertIn("SKIPPED for lack of imgui", self.expect_marked_faults(page.format(""), **nowhere))
        self.expect_marked_faults(page.format(MARK), "--require-libraries", **nowhere)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    Check.build = sys.argv.pop(1)
    unittest.main()

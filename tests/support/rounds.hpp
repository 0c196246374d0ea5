#pragma once

#include <cstdlib>
#include <string>

namespace strobe::test {

/// How long a property test runs: `usual`, unless the environment's STROBE_TEST_ROUNDS says otherwise.
inline int rounds_or(int usual) {
    const char* asked = std::getenv("STROBE_TEST_ROUNDS");
    return asked != nullptr ? std::stoi(asked) : usual;
}

}  // namespace strobe::test

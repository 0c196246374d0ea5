#pragma once

/// @file
/// What the testbed says about one body.

#include <strobe/strobe.hpp>

#include <string>
#include <vector>

namespace strobe::testbed {

struct Fact {
    std::string label;
    std::string value;
};

struct Inspection {
    std::string name;  ///< Made up from the id, if the body has none.
    std::vector<Fact> facts;
};

/// `id` must be in the world.
template <int D>
[[nodiscard]] Inspection inspect(const World<D>& world, BodyId id);

}  // namespace strobe::testbed

#pragma once

#include <strobe/strobe.hpp>

#include <vector>

namespace strobe::platformer {

/// Hangs a rope bridge from the edge of a cliff to one `span` metres to its right. Returns the planks, in order.
std::vector<BodyId> add_bridge(World2& world, BodyId cliffs, const Position2& edge, float span);

}  // namespace strobe::platformer

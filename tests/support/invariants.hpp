#pragma once

#include <strobe/world.hpp>

#include <string>

namespace strobe::test {

/// Checks a world's internal state against brute force, between steps. Returns the first fault found, or nothing.
/// Pairs are checked in full only after a step of 0, which searches for them and moves nothing.
template <int D>
[[nodiscard]] std::string broken_invariant(const strobe::World<D>& world);

}  // namespace strobe::test

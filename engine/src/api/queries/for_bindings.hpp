#pragma once

// What the C library needs of a world, and the public API does not have.

#include <strobe/world.hpp>

#include <cstddef>
#include <span>

namespace strobe::detail {

/// Reports misuse that only a binding can see, such as a null pointer, as the world reports its own.
template <int D>
void report(const World<D>& world, const Error& error);

/// As `c::read_poses`. It is several times as fast as a view of each body.
template <int D>
std::size_t copy_poses(const World<D>& world, std::span<Pose<D>> poses, std::span<const BodyId> bodies, float fraction);

}  // namespace strobe::detail

#pragma once

/// @file
/// Measures of how well an engine ran a blueprint. `poses` has one pose for each of its bodies and bones, in order.

#include "scenes/blueprint.hpp"

#include <span>

namespace strobe::scenes {

/// The farthest that any dynamic body is from where it started, in metres. Infinite if a position is not finite.
template <int D>
[[nodiscard]] float drift(const Blueprint<D>& blueprint, std::span<const Pose<D>> poses);

/// Of the dynamic bodies, in metres. 0 if there are none.
template <int D>
[[nodiscard]] float mean_height(const Blueprint<D>& blueprint, std::span<const Pose<D>> poses);

/// How far the dynamic bodies are from where they started, on average, in metres. 0 if there are none.
template <int D>
[[nodiscard]] float mean_travel(const Blueprint<D>& blueprint, std::span<const Pose<D>> poses);

/// The greatest distance between a joint's anchors on its two bodies, in metres. Infinite if a pose is not finite.
template <int D>
[[nodiscard]] float widest_joint_gap(const Blueprint<D>& blueprint, std::span<const Pose<D>> poses);

/// How many dynamic bodies have their origin outside the enclosure or under uneven ground, where a NaN is too.
template <int D>
[[nodiscard]] int escaped_bodies(const Blueprint<D>& blueprint, std::span<const Pose<D>> poses);

}  // namespace strobe::scenes

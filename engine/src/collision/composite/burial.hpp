#pragma once

// Each part of a composite pushes an intruder out by its own nearest face. Deep inside, those faces lead only into
// other parts, and the pushes cancel. Such a pair gets one contact instead, along the shortest way out of the whole.

#include <optional>
#include <span>

#include "collision/composite/composite_pair.hpp"
#include "collision/composite/point_clusters.hpp"

namespace strobe::detail {

/// The id of the one point of such a contact.
inline constexpr std::uint32_t way_out_feature = 0xB0B1'ED00;

/// No load presses two parts this far together, so a deeper overlap comes of a spawn or an edit.
template <int D>
float burial_depth(const Geometry<D>& a, const Geometry<D>& b, const Tolerances& tolerances) {
    const float of_parts = max(min(inner_ball(a).radius, inner_ball(b).radius), tolerances.speculative_distance);
    const float of_whole = bounds_of(b, Transform<D>::identity()).size().minCoeff() / 2;
    return max(min(of_parts, of_whole), tolerances.slop);
}

/// Less overlap than this is only touch. A body in a seam is at least its inner radius deep in one of the two parts.
template <int D>
float least_overlap(const Geometry<D>& b, const Tolerances& tolerances) {
    return min(tolerances.slop, inner_ball(b).radius / 2);
}

/// The contact that pushes b out of a, or nothing if the `touches` of their parts will do that. a is no level shape.
template <int D>
std::optional<LevelTouch<D>> find_way_out(const CompositePair<D>& pair, std::span<const LevelTouch<D>> touches);

}  // namespace strobe::detail

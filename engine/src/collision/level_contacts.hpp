#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "collision/manifold.hpp"
#include "collision/surroundings.hpp"
#include "core/index.hpp"

namespace strobe::detail {

/// Beyond this many, the shallowest are left out.
inline constexpr std::size_t max_level_manifolds = 8;

/// Where a convex shape touches a level shape, in the level's frame: a manifold for each normal and material.
template <int D>
struct LevelContacts {
    struct Touch {
        Manifold<D> manifold;
        Index part;  ///< That of the deepest point.
    };

    std::array<Touch, max_level_manifolds> items;
    std::size_t count = 0;
    /// How far the convex shape may move before a part that has no say here could be in its way.
    float clearance = 0;
    Index parts_tested = 0;  ///< Those whose bounds the convex shape's overlapped.

    [[nodiscard]] std::span<const Touch> touches() const { return {items.data(), count}; }
};

/// Only a part's open side collides: one that has the middle of `b` behind it is ignored. There are no ghost contacts
/// within the level shape, nor at seams with the `surroundings`, which may be null. If `only` is given, no other part
/// makes contacts.
template <int D>
void collide_level(LevelContacts<D>& contacts, const Geometry<D>& level, const Geometry<D>& b,
                   const Transform<D>& b_in_level, const Tolerances& tolerances, const Surroundings<D>* surroundings,
                   Index only = no_index);

}  // namespace strobe::detail

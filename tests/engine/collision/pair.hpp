#pragma once

#include <string>

#include "collision/convex/collide.hpp"
#include "collision/distance.hpp"
#include "engine/shapes/solid.hpp"

namespace strobe::detail {

/// Two shapes, as the engine and as the reference see them. The first is at the origin.
template <int D>
struct Pair {
    Shape<D> shape_a;
    Shape<D> shape_b;
    Geometry<D> a = make_geometry(shape_a);
    Geometry<D> b = make_geometry(shape_b);
    Solid<D> solid_a{shape_a, Transform<D>::identity()};
    Solid<D> solid_b{shape_b, Transform<D>::identity()};
    Tolerances tolerances{};
    FeatureCache cache{};

    [[nodiscard]] Manifold<D> collide_at(const Transform<D>& pose) {
        solid_b.move_to(pose);
        return collide(a, b, pose, tolerances, cache);
    }

    [[nodiscard]] ClosestPoints<D> closest_at(const Transform<D>& pose) const {
        return closest_points<D>(ConvexProxy<D>::of(a), ConvexProxy<D>::of(b), Placement<D>::of(pose),
                                 Vector<D>::UnitX());
    }

    /// `far`, in which the shapes are apart, moved along their normal until they have the given separation.
    [[nodiscard]] Transform<D> brought_to(float separation, const Transform<D>& far) const {
        const ClosestPoints<D> closest = closest_at(far);
        return {far.position - closest.normal * (closest.distance - separation), far.rotation};
    }
};

/// Calls `check(pair, random)` on `rounds` random pairs of every two kinds, in both orders. Stops at the first failure.
template <int D, class Function>
void for_random_pairs(std::uint32_t seed, int rounds, float size, const Function& check) {
    Random random(seed);
    for (const ShapeKind kind_a : shape_kinds<D>()) {
        for (const ShapeKind kind_b : shape_kinds<D>()) {
            for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
                SCOPED_TRACE("kinds " + std::to_string(static_cast<int>(kind_a)) + " and " +
                             std::to_string(static_cast<int>(kind_b)) + ", round " + std::to_string(round));
                Pair<D> pair{random_shape<D>(kind_a, random, size), random_shape<D>(kind_b, random, size)};
                check(pair, random);
            }
        }
    }
}

}  // namespace strobe::detail

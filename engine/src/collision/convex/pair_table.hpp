#pragma once

// The pairs of kinds that have a routine of their own. Each works in its first shape's frame, and serves the reverse
// order too. Any pair that is not here goes to the generic case, in convex_pair.hpp.

#include "collision/convex/pairs.hpp"
#include "collision/convex/round_pairs.hpp"
#include "shapes/kinds.hpp"

namespace strobe::detail {

/// What each routine is given besides its shapes.
template <int D>
struct PairContext {
    const Placement<D>& b_in_a;
    const Margins& margins;
    FeatureCache& cache;

    [[nodiscard]] PlacedBall<D> placed(const BallShape<D>& b) const { return {b_in_a.origin, b.radius}; }
    [[nodiscard]] PlacedCapsule<D> placed(const CapsuleShape<D>& b) const { return {b_in_a * b.core(), b.radius}; }
};

template <class Kind, class... Kinds>
concept OneOf = (std::same_as<Kind, Kinds> || ...);

template <int D>
Manifold<D> fast_pair(const BallShape<D>& a, const BallShape<D>& b, const PairContext<D>& pair) {
    return collide_balls<D>({Vector<D>::Zero(), a.radius}, pair.placed(b), pair.margins);
}

template <int D, OneOf<BallShape<D>, CapsuleShape<D>> Round>
Manifold<D> fast_pair(const CapsuleShape<D>& a, const Round& b, const PairContext<D>& pair) {
    return collide_pair<D>(PlacedCapsule<D>{a.core(), a.radius}, pair.placed(b), pair.margins);
}

template <int D>
Manifold<D> fast_pair(const BoxShape<D>& a, const BallShape<D>& b, const PairContext<D>& pair) {
    return collide_pair<D>(BoxBase<D>{a.half}, pair.placed(b), pair.margins);
}

template <int D>
Manifold<D> fast_pair(const BoxShape<D>& a, const CapsuleShape<D>& b, const PairContext<D>& pair) {
    return collide_pair(a.faces(), pair.placed(b), pair.margins, pair.cache);
}

template <int D, OneOf<BoxShape<D>, HullShape<D>> Polytope>
Manifold<D> fast_pair(const BoxShape<D>& a, const Polytope& b, const PairContext<D>& pair) {
    return collide_pair(a.faces(), b.faces(), pair.b_in_a, pair.margins, pair.cache);
}

template <int D, OneOf<BallShape<D>, CapsuleShape<D>> Round>
Manifold<D> fast_pair(const HullShape<D>& a, const Round& b, const PairContext<D>& pair) {
    return collide_pair(a.faces(), pair.placed(b), pair.margins, pair.cache);
}

template <int D>
Manifold<D> fast_pair(const HullShape<D>& a, const HullShape<D>& b, const PairContext<D>& pair) {
    return collide_pair(a.faces(), b.faces(), pair.b_in_a, pair.margins, pair.cache);
}

inline Manifold<3> fast_pair(const CylinderShape& a, const BallShape<3>& b, const PairContext<3>& pair) {
    return collide_cylinder_and_ball(a, pair.placed(b), pair.margins);
}

template <OneOf<CapsuleShape<3>, BoxShape<3>, HullShape<3>, CylinderShape> Other>
Manifold<3> fast_pair(const CylinderShape& a, const Other& b, const PairContext<3>& pair) {
    return collide_cylinder(a, b.geometry(), pair.b_in_a, pair.margins);
}

}  // namespace strobe::detail

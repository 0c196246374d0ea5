#pragma once

#include <optional>

#include "core/index.hpp"
#include "core/tuning.hpp"
#include "shapes/geometry.hpp"

namespace strobe::detail {

template <int D>
class Surroundings;

/// A shape's motion as time runs from 0 to 1: steady travel, and steady turning about a pivot.
template <int D>
struct Sweep {
    Transform<D> start;  ///< The shape's pose at time 0.
    Vector<D> pivot;     ///< The centre of mass at time 0, in the world.
    Vector<D> travel;
    Spin<D> turn;  ///< Axis times angle, in world axes. May be more than a whole turn.

    static Sweep at_rest(const Transform<D>& pose) { return {pose, pose.position, Vector<D>::Zero(), Spin<D>::Zero()}; }

    [[nodiscard]] Transform<D> at(float time) const {
        const Rotor<D> rotor = rotor_from_spin<D>(turn * time);
        return {pivot + travel * time + rotor * Vector<D>(start.position - pivot), rotor * start.rotation};
    }
};

/// The work that sweeps took.
struct SweepEffort {
    Index iterations = 0;
    Index triangles = 0;  ///< Or segments of a chain.
};

/// The first time up to `limit` at which the moving shape `b` must stop so as not to sink into or pass `a`. There the
/// two are within the speculative distance, so that the next step has a contact.
///
/// Shapes that already touch at time 0 are the contact solver's business, and sliding along must not stop them. For
/// those, only a small ball at the heart of `b` is kept out of `a`, and `b` may not turn deep into it.
///
/// The same goes for shapes that meet at a seam of `a` with itself or its `surroundings`. `a` may be a level shape,
/// which stops only what comes from its open side. `b` must be convex. It adds to `effort`, if that is given.
template <int D>
std::optional<float> time_of_impact(const Geometry<D>& a, const Sweep<D>& sweep_a, const Geometry<D>& b,
                                    const Sweep<D>& sweep_b, float limit, const Tolerances& tolerances,
                                    const Surroundings<D>* surroundings = nullptr, SweepEffort* effort = nullptr);

}  // namespace strobe::detail

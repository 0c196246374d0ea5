#pragma once

#include "core/index.hpp"
#include "math/transform.hpp"

namespace strobe::detail {

/// A shape's motion as time runs from 0 to 1: steady travel, and steady turning about a pivot.
template <int D>
struct Sweep {
    Transform<D> start;  ///< The shape's pose at time 0.
    Vector<D> pivot;     ///< The centre of mass at time 0, in the same frame as `start`.
    Vector<D> travel;
    Spin<D> turn;  ///< Axis times angle, in world axes. May be more than a whole turn.

    static Sweep at_rest(const Transform<D>& pose) { return {pose, pose.position, Vector<D>::Zero(), Spin<D>::Zero()}; }

    [[nodiscard]] Transform<D> at(float time) const {
        const Rotor<D> rotor = rotor_from_spin<D>(turn * time);
        return {pivot + travel * time + rotor * Vector<D>(start.position - pivot), rotor * start.rotation};
    }
};

/// Lets a sweep through some parts of a level shape.
class PartFilter {
public:
    /// For a part that would stop the shape at `time`.
    [[nodiscard]] virtual bool is_solid(Index part, float time) const = 0;

protected:
    ~PartFilter() = default;
};

/// The work that sweeps took.
struct SweepEffort {
    Index iterations = 0;
    Index triangles = 0;  ///< Or segments of a chain.
};

}  // namespace strobe::detail

#pragma once

#include <strobe/shapes.hpp>

#include "math/aabb.hpp"
#include "math/inertia.hpp"
#include "math/transform.hpp"

namespace strobe::detail {

/// Any shape as the pipeline stores it: flat, and owning nothing. Its kind, in `shapes/kinds`, gives `a` and `b` their
/// meaning.
template <int D>
struct Geometry {
    ShapeKind kind;
    bool is_composite = false;  ///< It is made of parts, and is not convex.
    float rounding = 0;         ///< The radius around its core.
    Vector<D> a = Vector<D>::Zero();
    Vector<D> b = Vector<D>::Zero();
    const HullData<D>* hull = nullptr;    ///< Kept alive by whoever holds the `Shape`.
    const LevelData<D>* level = nullptr;  ///< Likewise.

    friend bool operator==(const Geometry&, const Geometry&) = default;
};

/// Whether it is a chain, mesh or height field. All else is convex.
template <int D>
bool is_level(const Geometry<D>& geometry) {
    return geometry.is_composite;
}

/// Mass, and inertia about the centre of mass.
template <int D>
struct MassData {
    float mass;
    Vector<D> center;
    Symmetric<spin_axes<D>> inertia;

    /// For a shape whose principal axes are the frame's. `mean_squares` are those of each coordinate about the centre.
    static MassData axis_aligned(float mass, const Vector<D>& mean_squares,
                                 const Vector<D>& center = Vector<D>::Zero()) {
        return {mass, center, inertia_from_moments(Symmetric<D>::diagonal(mean_squares * mass))};
    }
};

/// The largest ball in a shape about its centre of mass, which sweeps keep out of walls. A level shape's has no radius.
template <int D>
struct InnerBall {
    Vector<D> center;
    float radius;
};

}  // namespace strobe::detail

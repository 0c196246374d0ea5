#pragma once

#include <strobe/shapes.hpp>

#include <optional>
#include <string>

#include "core/tuning.hpp"
#include "math/aabb.hpp"
#include "math/inertia.hpp"
#include "math/transform.hpp"

namespace strobe::detail {

/// A shape as the pipeline sees it: flat, and owning nothing.
template <int D>
struct Geometry {
    ShapeKind kind;
    float rounding;           ///< The radius of a ball or capsule around its core. Zero for the rest.
    Vector<D> a;              ///< A capsule's first end; a box's or cylinder's half extents; a level shape's scale.
    Vector<D> b;              ///< A capsule's second end.
    const HullData<D>* hull;  ///< Kept alive by whoever holds the `Shape`.
    const LevelData<D>* level = nullptr;  ///< Likewise.
};

/// Whether it is a chain, mesh or height field. All else is convex.
constexpr bool is_level(ShapeKind kind) {
    return kind > ShapeKind::Cylinder;
}
template <int D>
bool is_level(const Geometry<D>& geometry) {
    return is_level(geometry.kind);
}

/// Mass, and inertia about the centre of mass.
template <int D>
struct MassData {
    float mass;
    Vector<D> center;
    Symmetric<spin_axes<D>> inertia;
};

/// The largest ball that is known to fit inside a shape. In a level shape it has no radius.
template <int D>
struct InnerBall {
    Vector<D> center;
    float radius;
};

/// Why no collider can have `shape`, naming the field and its value, if there is a reason.
template <int D>
std::optional<std::string> find_fault(const Shape<D>& shape, const Tolerances& tolerances);

/// `shape` must have no fault, and must outlive the result if it is a built shape.
template <int D>
Geometry<D> make_geometry(const Shape<D>& shape);

template <int D>
Aabb<D> bounds_of(const Geometry<D>& geometry, const Transform<D>& pose);

template <int D>
MassData<D> mass_of(const Geometry<D>& geometry, float density);

template <int D>
InnerBall<D> inner_ball(const Geometry<D>& geometry);

/// The distance from `point` to the farthest point of the core: the shape without its rounding.
template <int D>
float core_reach(const Geometry<D>& geometry, const Vector<D>& point);

}  // namespace strobe::detail

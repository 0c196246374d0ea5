#pragma once

#include <strobe/shapes.hpp>

#include "math/aabb.hpp"
#include "math/inertia.hpp"
#include "math/transform.hpp"

namespace strobe::detail {

template <int D>
struct CompositeData;

enum class Form : std::uint8_t {
    Convex,
    Adjusted,   ///< A box or a hull that is rounded or scaled. It is convex, but has no fast pairs.
    Composite,  ///< A solid that is made of convex parts: a compound, a grid or a plane.
    Level,      ///< A surface: a chain, a mesh or a height field.
};

/// Any shape as the pipeline stores it: flat, and owning nothing. Its kind, in `shapes/kinds`, gives `a` and `b` their
/// meaning.
template <int D>
struct Geometry {
    ShapeKind kind;
    Form form = Form::Convex;
    float rounding = 0;  ///< The radius around its core.
    Vector<D> a = Vector<D>::Zero();
    Vector<D> b = Vector<D>::Zero();
    const HullData<D>* hull = nullptr;            ///< Kept alive by whoever holds the `Shape`.
    const LevelData<D>* level = nullptr;          ///< Likewise.
    const CompositeData<D>* composite = nullptr;  ///< Likewise.

    friend bool operator==(const Geometry&, const Geometry&) = default;
};

template <int D>
bool is_convex(const Geometry<D>& geometry) {
    return geometry.form <= Form::Adjusted;
}
template <int D>
bool is_composite(const Geometry<D>& geometry) {
    return geometry.form == Form::Composite;
}
template <int D>
bool is_level(const Geometry<D>& geometry) {
    return geometry.form == Form::Level;
}
/// Whether `Geometry::hull` is the shape just as it is.
template <int D>
bool is_plain_hull(const Geometry<D>& geometry) {
    return geometry.kind == ShapeKind::Hull && geometry.form == Form::Convex;
}

/// Of the data that the copies of a built shape share. Null for a plain or empty shape.
template <int D>
const void* address_of(const Geometry<D>& geometry) {
    if (geometry.hull != nullptr) return geometry.hull;
    return geometry.level != nullptr ? static_cast<const void*>(geometry.level) : geometry.composite;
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

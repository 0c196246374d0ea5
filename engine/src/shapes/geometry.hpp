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
    /// What the copies of a built shape share, kept alive by whoever holds the `Shape`. Null for a plain or empty one.
    const void* shared = nullptr;

    // Each is null for a shape of another form.
    [[nodiscard]] const HullData<D>* hull() const { return shared_if<HullData<D>>(form <= Form::Adjusted); }
    [[nodiscard]] const LevelData<D>* level() const { return shared_if<LevelData<D>>(form == Form::Level); }
    [[nodiscard]] const CompositeData<D>* composite() const {
        return shared_if<CompositeData<D>>(form == Form::Composite);
    }
    template <class Data>
    [[nodiscard]] const Data* shared_if(bool has_form) const {
        return has_form ? static_cast<const Data*>(shared) : nullptr;
    }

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

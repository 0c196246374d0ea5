#pragma once

#include "shapes/composites/convex_part.hpp"
#include "shapes/describe.hpp"
#include "shapes/levels/level.hpp"
#include "shapes/shape_access.hpp"

namespace strobe::detail {

/// What the kinds `Compound` and `Grid` share. `Data` derives from `CompositeData`.
template <int D, class Built, class Data, ShapeKind Kind>
struct StoredComposite {
    using Public = Built;
    static constexpr ShapeKind kind = Kind;

    const Data* data;  ///< Null for an empty shape, which has no parts.

    static Fault validate(const Public& given, const Tolerances& tolerances) {
        const std::string name = kind == ShapeKind::Grid ? "Grid" : "Compound";
        const Data* built = ShapeAccess::data(given);
        if (built == nullptr) return "the " + name + " is empty: it is a default one, or its builder failed";
        if (Fault fault = bounds_fault(name, built->bounds, tolerances)) return fault;
        return size_fault("half the thickness of the " + name + "'s parts", built->ball.radius, tolerances);
    }
    static Geometry<D> to_geometry(const Public& given) {
        const CompositeData<D>* base = ShapeAccess::data(given);
        return {.kind = kind, .form = Form::Composite, .shared = base};
    }

    [[nodiscard]] Aabb<D> bounds(const Transform<D>& pose) const { return moved(data->bounds, Placement<D>::of(pose)); }
    [[nodiscard]] MassData<D> mass(float density) const {
        return {data->unit_mass.mass * density, data->unit_mass.center, data->unit_mass.inertia * density};
    }
    [[nodiscard]] InnerBall<D> inner_ball() const { return data->ball; }
    [[nodiscard]] float core_reach(const Vector<D>& point) const { return reach_of(data->bounds, point); }
    [[nodiscard]] float rolling_radius() const { return data->rolling_radius; }
    [[nodiscard]] static int corner_count() { return 0; }
};

}  // namespace strobe::detail

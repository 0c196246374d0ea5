#pragma once

#include "shapes/describe.hpp"
#include "shapes/levels/level.hpp"
#include "shapes/pen.hpp"
#include "shapes/shape_access.hpp"

namespace strobe::detail {

/// A chain, mesh or height field, which differ only in how they are built. `Geometry::a` is the scale.
template <int D, class Built, ShapeKind Kind>
struct LevelKind {
    using Public = Built;
    static constexpr ShapeKind kind = Kind;

    const Geometry<D>& geometry;

    static Fault validate(const Public& level, const Tolerances& tolerances) {
        const Geometry<D> given = to_geometry(level);
        const std::string name = level_name(kind);
        if (given.level() == nullptr) return "the " + name + " is empty: it is a default one, or its builder failed";
        if (Fault fault = scale_fault(name, level.scale())) return fault;
        return bounds_fault(name, local_bounds(given), tolerances);
    }
    static Geometry<D> to_geometry(const Public& level) {
        return {
            .kind = kind, .form = Form::Level, .a = to_engine(level.scale()), .shared = ShapeAccess::data<D>(level)};
    }
    static LevelKind of(const Geometry<D>& stored) { return {stored}; }

    [[nodiscard]] Aabb<D> bounds(const Transform<D>& pose) const {
        return moved(local_bounds(geometry), Placement<D>::of(pose));
    }
    [[nodiscard]] static MassData<D> mass(float /*density*/) { return MassData<D>::axis_aligned(0, Vector<D>::Zero()); }
    [[nodiscard]] InnerBall<D> inner_ball() const { return {local_bounds(geometry).center(), 0}; }
    [[nodiscard]] float core_reach(const Vector<D>& point) const { return reach_of(local_bounds(geometry), point); }
    [[nodiscard]] static float rolling_radius() { return 0; }
    [[nodiscard]] static int corner_count() { return 0; }

    template <class Visit>
    void for_each_part(const Aabb<D>& box, const Visit& visit) const {
        detail::for_each_part(geometry, box, visit);
    }
    void outline(const Pen<D>& pen) const {
        if (geometry.level() == nullptr) return;
        for_each_part(local_bounds(geometry).grown(1), [&](const Part<D>& part) {
            for (std::size_t i = 0; i < Part<D>::edge_count; ++i) pen.line(part.corners[i], part.corners[(i + 1) % D]);
        });
    }
};

using ChainShape = LevelKind<2, Chain, ShapeKind::Chain>;
using MeshShape = LevelKind<3, Mesh, ShapeKind::Mesh>;
using HeightFieldShape = LevelKind<3, HeightField, ShapeKind::HeightField>;

}  // namespace strobe::detail

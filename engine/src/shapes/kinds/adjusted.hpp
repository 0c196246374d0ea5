#pragma once

#include "shapes/hulls/scaled_polytope.hpp"
#include "shapes/kinds/box.hpp"
#include "shapes/kinds/hull.hpp"

namespace strobe::detail {

template <int D>
bool is_adjusted(const Box<D>& box) {
    return box.corner_radius != 0;
}

template <int D>
bool is_adjusted(const Hull<D>& hull) {
    return hull.rounding() != 0 || to_engine(hull.scale()) != Vector<D>::Constant(1);
}

/// A rounded box, or a hull that is scaled or rounded. Its core is a `Plain` shape times the scale, which is
/// `Geometry::b`. The first element of `Geometry::a` is the radius of the core's inner ball.
template <int D, class Plain>
struct AdjustedKind {
    using Public = typename Plain::Public;
    static constexpr ShapeKind kind = Plain::kind;

    Plain plain;
    Vector<D> scale;
    float rounding;
    float inner_radius;

    static Fault validate(const Box<D>& box, const Tolerances& tolerances) {
        if (Fault fault = Plain::validate(box, tolerances)) return fault;
        return range_fault("Box::corner_radius", box.corner_radius, 0, to_engine(box.half_extents).minCoeff());
    }
    static Fault validate(const Hull<D>& hull, const Tolerances& tolerances) {
        if (hull.vertices().empty()) return Plain::validate(hull, tolerances);
        if (Fault fault = scale_fault("Hull", hull.scale())) return fault;
        if (Fault fault = range_fault("the Hull's rounding", hull.rounding(), 0, tolerances.max_size)) return fault;
        const AdjustedKind shape = of(to_geometry(hull));
        for (const Vec<D>& vertex : hull.vertices()) {
            const Vec<D> scaled = to_public(to_engine(vertex).cwiseProduct(shape.scale));
            if (Fault fault = point_fault("a scaled vertex of the Hull", scaled, tolerances)) return fault;
        }
        return size_fault("half the scaled Hull's thickness", shape.inner_ball().radius, tolerances);
    }

    /// A core without thickness would have faces without sides, so a thousandth of the box is left.
    static Geometry<D> to_geometry(const Box<D>& box) {
        const Vector<D> half = to_engine(box.half_extents);
        const float radius = min(box.corner_radius, 0.999f * half.minCoeff());
        const Vector<D> core = half - Vector<D>::Constant(radius);
        return {kind, Form::Adjusted, radius, Vector<D>::UnitX() * core.minCoeff(), core};
    }
    static Geometry<D> to_geometry(const Hull<D>& hull) {
        Geometry<D> geometry{
            kind, Form::Adjusted, hull.rounding(), Vector<D>::Zero(), to_engine(hull.scale()), ShapeAccess::data(hull)};
        if (geometry.hull() == nullptr) return Plain::to_geometry(hull);
        const ScaledPolytope<D, HullData<D>> core{*geometry.hull(), geometry.b, 0};
        const Vector<D> center = geometry.hull()->ball.center.cwiseProduct(geometry.b);
        geometry.a[0] = infinity;
        for (int face = 0; face < geometry.hull()->face_count(); ++face)
            geometry.a[0] = min(geometry.a[0], max(-core.plane(face).height_of(center), 0.0f));
        return geometry;
    }
    static AdjustedKind of(const Geometry<D>& geometry) {
        const Plain unscaled = Plain::of({.kind = kind, .a = Vector<D>::Constant(1), .shared = geometry.shared});
        return {unscaled, geometry.b, geometry.rounding, geometry.a[0]};
    }

    [[nodiscard]] Aabb<D> bounds(const Transform<D>& pose) const {
        return bounds_by_support(*this, pose).grown(rounding);
    }
    [[nodiscard]] MassData<D> mass(float density) const {
        return with_polytope([&](const auto& polytope) { return polytope.moments().mass(density); });
    }
    [[nodiscard]] InnerBall<D> inner_ball() const {
        return {plain.inner_ball().center.cwiseProduct(scale), inner_radius + rounding};
    }
    [[nodiscard]] float core_reach(const Vector<D>& point) const {
        return with_polytope([&](const auto& polytope) {
            float farthest = 0;
            for (int i = 0; i < polytope.vertex_count(); ++i)
                farthest = max(farthest, length_squared(polytope.vertex(i) - point));
            return sqrt(farthest);
        });
    }
    [[nodiscard]] float rolling_radius() const { return rounding; }
    [[nodiscard]] int corner_count() const { return plain.corner_count(); }

    /// Rounding adds a band around the core's silhouette, whose perimeter is pi times its mean width (Cauchy).
    [[nodiscard]] float projected_size(const Vector<D>& view) const {
        if constexpr (D == 2) {
            return projected_width(*this, view) + 2 * rounding;
        } else {
            constexpr int directions = 16;
            float perimeter = 0;
            for (int i = 0; i < directions; ++i) {
                const SineCosine turn = sine_cosine(2 * pi / directions * (static_cast<float>(i) + 0.5f));
                const Vector<D> outward = combine(tangents_of(view), Vector2(turn.cosine, turn.sine));
                perimeter += outward.dot(support(outward)) * (2 * pi / directions);
            }
            return abs(scale.prod()) * plain.projected_size(view.cwiseQuotient(scale)) +
                   rounding * (perimeter + pi * rounding);
        }
    }

    [[nodiscard]] STROBE_NOINLINE Vector<D> support(const Vector<D>& direction) const {
        return plain.support(direction.cwiseProduct(scale)).cwiseProduct(scale);
    }
    STROBE_NOINLINE void support_face(const Vector<D>& direction, Outline<D>& face) const {
        with_polytope([&](const auto& polytope) { face.add_face(polytope, direction); });
    }
    void cast_ray(RayPassage<D>& passage) const {
        with_polytope([&](const auto& polytope) { polytope.cast_ray(passage); });
    }
    void outline(const Pen<D>& pen) const {
        with_polytope([&](const auto& polytope) { polytope.outline(pen); });
    }

private:
    template <class Use>
    auto with_polytope(const Use& use) const {
        const auto& faces = plain.faces();
        return use(ScaledPolytope<D, std::remove_cvref_t<decltype(faces)>>{faces, scale, rounding});
    }
};

}  // namespace strobe::detail

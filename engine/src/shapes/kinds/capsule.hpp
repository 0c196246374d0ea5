#pragma once

#include "shapes/describe.hpp"
#include "shapes/outline.hpp"
#include "shapes/pen.hpp"
#include "shapes/ray_passage.hpp"

namespace strobe::detail {

/// Its core is the segment from `a` to `b`.
template <int D>
struct CapsuleShape {
    using Public = Capsule<D>;
    static constexpr ShapeKind kind = ShapeKind::Capsule;

    Vector<D> a;
    Vector<D> b;
    float radius;

    static Fault validate(const Public& capsule, const Tolerances& tolerances) {
        if (Fault fault = point_fault("Capsule::a", capsule.a, tolerances)) return fault;
        if (Fault fault = point_fault("Capsule::b", capsule.b, tolerances)) return fault;
        return size_fault("Capsule::radius", capsule.radius, tolerances);
    }
    static Geometry<D> to_geometry(const Public& capsule) {
        return CapsuleShape{to_engine(capsule.a), to_engine(capsule.b), capsule.radius}.geometry();
    }
    static CapsuleShape of(const Geometry<D>& geometry) { return {geometry.a, geometry.b, geometry.rounding}; }
    [[nodiscard]] Geometry<D> geometry() const { return {.kind = kind, .rounding = radius, .a = a, .b = b}; }
    [[nodiscard]] Segment<D> core() const { return Segment<D>::between(a, b); }

    [[nodiscard]] Aabb<D> bounds(const Transform<D>& pose) const {
        const Vector<D> first = pose * a;
        const Vector<D> second = pose * b;
        return Aabb<D>{first, first}.merged({second, second}).grown(radius);
    }

    /// A shaft, and a ball whose halves are moved out to its ends.
    [[nodiscard]] MassData<D> mass(float density) const {
        const float r = radius;
        const Vector<D> half_span = (b - a) / 2;
        const float h = length(half_span);
        const Vector<D> axis = half_span * inverse_or_zero(h);

        const float ball = density * (D == 2 ? pi * r * r : 4 * pi / 3 * r * r * r);
        const float shaft = density * 2 * h * (D == 2 ? 2 * r : pi * r * r);
        const float half_ball_center = r * (D == 2 ? 4 / (3 * pi) : 3.0f / 8);
        // Within a ball of n dimensions, the mean square of a coordinate is r^2 / (n + 2).
        const float ball_moment = ball * r * r / (D + 2);
        const float across = ball_moment + shaft * r * r / (D + 1);
        const float along = ball_moment + ball * h * (h + 2 * half_ball_center) + shaft * h * h / 3;
        const auto moments = Symmetric<D>::from(
            [&](int i, int j) { return (i == j ? across : 0) + (along - across) * axis[i] * axis[j]; });
        return {ball + shaft, a + half_span, inertia_from_moments(moments)};
    }

    [[nodiscard]] InnerBall<D> inner_ball() const { return {(a + b) / 2, radius}; }
    [[nodiscard]] float core_reach(const Vector<D>& point) const {
        return sqrt(max(length_squared(a - point), length_squared(b - point)));
    }
    [[nodiscard]] float rolling_radius() const { return radius; }
    [[nodiscard]] static int corner_count() { return 2; }
    [[nodiscard]] float projected_size(const Vector<D>& view) const {
        if constexpr (D == 2) {
            return projected_width(*this, view) + 2 * radius;
        } else {
            return pi * square(radius) + 2 * radius * length(cross(b - a, view));
        }
    }

    [[nodiscard]] Vector<D> support(const Vector<D>& direction) const { return direction.dot(b - a) > 0 ? b : a; }
    void support_face(const Vector<D>& /*direction*/, Outline<D>& face) const {
        face.add(a, 0);
        if (a != b) face.add(b, 1);
    }
    [[nodiscard]] Vector<D> offset_from_core(const Vector<D>& point) const {
        return point - core().at(core().closest_to(point));
    }

    void cast_ray(RayPassage<D>& passage) const {
        passage.clip_to_tube(a, b, radius);
        passage.merge_ball(a, radius);
        passage.merge_ball(b, radius);
    }
    [[nodiscard]] RayPassage<D> passage_of(const Segment<D>& ray) const {
        RayPassage<D> passage(ray);
        cast_ray(passage);
        return passage;
    }

    void outline(const Pen<D>& pen) const {
        const float span = length(b - a);
        const Vector<D> axis = span > 0 ? (b - a) / span : Vector<D>::UnitY();
        const Matrix<D, D - 1> sides = tangents_of(axis) * radius;
        pen.tube(a, b, sides);
        for (int i = 0; i < D - 1; ++i) {
            pen.half_circle(a, sides.col(i), axis * -radius);
            pen.half_circle(b, sides.col(i), axis * radius);
        }
    }
};

}  // namespace strobe::detail

#pragma once

#include "shapes/kinds/capsule.hpp"

namespace strobe::detail {

/// Its core is the origin.
template <int D>
struct BallShape {
    using Public = Ball<D>;
    static constexpr ShapeKind kind = ShapeKind::Ball;

    float radius;

    static Fault validate(const Public& ball, const Tolerances& tolerances) {
        return size_fault("Ball::radius", ball.radius, tolerances);
    }
    static Geometry<D> to_geometry(const Public& ball) { return {.kind = kind, .rounding = ball.radius}; }
    static BallShape of(const Geometry<D>& geometry) { return {geometry.rounding}; }

    [[nodiscard]] Aabb<D> bounds(const Transform<D>& pose) const {
        return Aabb<D>::around(pose.position, Vector<D>::Constant(radius));
    }
    [[nodiscard]] MassData<D> mass(float density) const { return as_capsule().mass(density); }
    [[nodiscard]] InnerBall<D> inner_ball() const { return {Vector<D>::Zero(), radius}; }
    [[nodiscard]] static float core_reach(const Vector<D>& point) { return length(point); }
    [[nodiscard]] float rolling_radius() const { return radius; }
    [[nodiscard]] static int corner_count() { return 0; }
    [[nodiscard]] float projected_size(const Vector<D>& view) const { return as_capsule().projected_size(view); }

    [[nodiscard]] static Vector<D> support(const Vector<D>& /*direction*/) { return Vector<D>::Zero(); }
    static void support_face(const Vector<D>& /*direction*/, Outline<D>& face) { face.add(Vector<D>::Zero(), 0); }
    [[nodiscard]] static Vector<D> offset_from_core(const Vector<D>& point) { return point; }
    void cast_ray(RayPassage<D>& passage) const { passage.clip_to_round(Vector<D>::Zero(), Vector<D>::Zero(), radius); }

    void outline(const Pen<D>& pen) const {
        const Matrix<D, D> axes = Matrix<D, D>::identity() * radius;
        for (int i = 0; i < spin_axes<D>; ++i) pen.circle(Vector<D>::Zero(), axes.col(i), axes.col((i + 1) % D));
        // A spoke shows a circle's rotation.
        if constexpr (D == 2) pen.line(Vector<D>::Zero(), axes.col(0));
    }

    [[nodiscard]] CapsuleShape<D> as_capsule() const { return {Vector<D>::Zero(), Vector<D>::Zero(), radius}; }
};

}  // namespace strobe::detail

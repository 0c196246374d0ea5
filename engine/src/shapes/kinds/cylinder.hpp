#pragma once

#include <cmath>

#include "shapes/describe.hpp"
#include "shapes/pen.hpp"
#include "shapes/ray_passage.hpp"
#include "shapes/rim.hpp"

namespace strobe::detail {

/// Along y, and truly round.
struct CylinderShape {
    using Public = Cylinder;
    static constexpr ShapeKind kind = ShapeKind::Cylinder;

    float radius;
    float half_height;

    static Fault validate(const Public& cylinder, const Tolerances& tolerances) {
        if (Fault fault = size_fault("Cylinder::half_height", cylinder.half_height, tolerances)) return fault;
        return size_fault("Cylinder::radius", cylinder.radius, tolerances);
    }
    static Geometry<3> to_geometry(const Public& cylinder) {
        return CylinderShape{cylinder.radius, cylinder.half_height}.geometry();
    }
    static CylinderShape of(const Geometry<3>& geometry) { return {geometry.a[0], geometry.a[1]}; }
    [[nodiscard]] Geometry<3> geometry() const { return {.kind = kind, .a = {radius, half_height, radius}}; }

    [[nodiscard]] Aabb<3> bounds(const Transform<3>& pose) const {
        const Matrix<3, 3> axes = pose.rotation.matrix();
        return Aabb<3>::around(pose.position, Vector3::from([&](int i) { return extent(axes.row(i)); }));
    }
    [[nodiscard]] MassData<3> mass(float density) const {
        return MassData<3>::axis_aligned(density * 2 * pi * square(radius) * half_height,
                                         {square(radius) / 4, square(half_height) / 3, square(radius) / 4});
    }
    [[nodiscard]] InnerBall<3> inner_ball() const { return {Vector3::Zero(), min(radius, half_height)}; }
    [[nodiscard]] float core_reach(const Vector3& point) const {
        return length(Vector2(radius + length(seen_along_axis(point)), half_height + abs(point[1])));
    }
    [[nodiscard]] float rolling_radius() const { return radius; }
    [[nodiscard]] static bool is_flat_along(const Vector3& outward) { return abs(outward[1]) > tuning::flat_cosine; }
    [[nodiscard]] static int corner_count() { return 16; }
    [[nodiscard]] float projected_size(const Vector3& view) const {
        return pi * square(radius) * abs(view[1]) + 4 * radius * half_height * length(seen_along_axis(view));
    }

    [[nodiscard]] Vector3 support(const Vector3& direction) const {
        return rim_support(radius, std::copysign(half_height, direction[1]), direction);
    }
    /// How far it reaches along `direction`.
    template <class T>
    [[nodiscard]] T extent(const Vector<3, T>& direction) const {
        return T(half_height) * abs(direction[1]) + T(radius) * sqrt(square(direction[0]) + square(direction[2]));
    }
    void support_face(const Vector3& direction, Outline<3>& face) const {
        const Vector3 spoke = spoke_toward(radius, direction);
        if (abs(direction[1]) >= octagon_diagonal)
            return add_rim(face, spoke, std::copysign(half_height, direction[1]));
        face.add(spoke + Vector3(0, half_height, 0), octagon_corners);
        face.add(spoke - Vector3(0, half_height, 0), octagon_corners + 1);
    }
    [[nodiscard]] Vector3 offset_from_core(const Vector3& point) const {
        const Vector3 radial(point[0], 0, point[2]);
        Vector3 offset = radial - clamp_length(radial, radius);
        offset[1] = point[1] - clamp(point[1], -half_height, half_height);
        return offset;
    }

    void cast_ray(RayPassage<3>& passage) const { passage.clip_to_tube(-top(), top(), radius); }
    void outline(const Pen<3>& pen) const { pen.tube(-top(), top(), tangents_of(Vector3::UnitY()) * radius); }

    [[nodiscard]] Vector3 top() const { return Vector3::UnitY() * half_height; }
};

}  // namespace strobe::detail

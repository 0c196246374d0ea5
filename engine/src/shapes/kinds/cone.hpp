#pragma once

#include <algorithm>
#include <cmath>
#include <tuple>

#include "shapes/describe.hpp"
#include "shapes/pen.hpp"
#include "shapes/ray_passage.hpp"
#include "shapes/rim.hpp"

namespace strobe::detail {

/// Its base is at y = -half_height and its tip at y = half_height.
struct ConeShape {
    using Public = Cone;
    static constexpr ShapeKind kind = ShapeKind::Cone;

    float radius;
    float half_height;

    static Fault validate(const Public& cone, const Tolerances& tolerances) {
        if (Fault fault = size_fault("Cone::half_height", cone.half_height, tolerances)) return fault;
        return size_fault("Cone::radius", cone.radius, tolerances);
    }
    static Geometry<3> to_geometry(const Public& cone) {
        return {.kind = kind, .a = {cone.radius, cone.half_height, 0}};
    }
    static ConeShape of(const Geometry<3>& geometry) { return {geometry.a[0], geometry.a[1]}; }

    [[nodiscard]] float height() const { return 2 * half_height; }
    [[nodiscard]] Vector3 tip() const { return {0, half_height, 0}; }
    /// The side's outward normal, as its parts away from the axis and along it.
    [[nodiscard]] Vector2 side_normal() const { return direction_or<2>({height(), radius}, Vector2::UnitX()); }

    [[nodiscard]] Aabb<3> bounds(const Transform<3>& pose) const {
        const Matrix<3, 3> axes = pose.rotation.matrix();
        const auto reach = [&](const Vector3& direction) { return direction.dot(support(direction)); };
        return {pose.position - Vector3::from([&](int i) { return reach(-axes.row(i)); }),
                pose.position + Vector3::from([&](int i) { return reach(axes.row(i)); })};
    }
    /// The centre is a quarter of the way up. About it, the mean squares are 3 r^2 / 20 across and 3 H^2 / 80 along.
    [[nodiscard]] MassData<3> mass(float density) const {
        const float across = 3 * square(radius) / 20;
        return MassData<3>::axis_aligned(density * pi * square(radius) * height() / 3,
                                         {across, 3 * square(height()) / 80, across}, {0, -half_height / 2, 0});
    }
    /// The base is H / 4 from the centre of mass, and the side is 3 H / 4 times the sine of the half angle.
    [[nodiscard]] InnerBall<3> inner_ball() const {
        return {{0, -half_height / 2, 0}, height() / 4 * min(1.0f, 3 * side_normal()[1])};
    }
    [[nodiscard]] float core_reach(const Vector3& point) const {
        const Vector2 to_rim(radius + length(seen_along_axis(point)), half_height + point[1]);
        return max(length(to_rim), length(point - tip()));
    }
    /// The mean along the line that it rolls on.
    [[nodiscard]] float rolling_radius() const { return radius / 2; }
    [[nodiscard]] static bool is_flat_along(const Vector3& outward) { return -outward[1] > tuning::flat_cosine; }
    [[nodiscard]] static int corner_count() { return 32; }

    /// The base looks like an ellipse with semi-axes r and b, and the tip is d from its centre along b. The tangents
    /// from the tip leave a sector of the ellipse and two triangles.
    [[nodiscard]] float projected_size(const Vector3& view) const {
        const float b = radius * abs(view[1]);
        const float tangent = sqrt(max(square(height()) * length_squared(seen_along_axis(view)) - square(b), 0.0f));
        return radius * (b * (pi - arc_tangent(tangent, b)) + tangent);
    }

    [[nodiscard]] Vector3 support(const Vector3& direction) const {
        const Vector3 on_rim = rim_support(radius, -half_height, direction);
        return direction.dot(tip() - on_rim) > 0 ? tip() : on_rim;
    }
    /// The base or a line of the side, whichever faces `direction` more.
    void support_face(const Vector3& direction, Outline<3>& face) const {
        const Vector3 spoke = spoke_toward(radius, direction);
        if (-direction[1] > side_normal().dot({length(seen_along_axis(direction)), direction[1]}))
            return add_rim(face, spoke, -half_height);
        face.add(tip(), octagon_corners);
        face.add(spoke - tip(), octagon_corners + 1);
    }

    /// In the plane through its axis and the point, it is a triangle.
    [[nodiscard]] Vector3 offset_from_core(const Vector3& point) const {
        const Vector2 flat(length(seen_along_axis(point)), point[1]);
        const auto side = Segment<2>::between({0, half_height}, {radius, -half_height});
        if (flat[1] >= -half_height && side_normal().dot(flat - side.start) <= 0) return Vector3::Zero();
        const bool is_under_base = flat[1] < -half_height && flat[0] <= radius;
        const Vector2 offset =
            is_under_base ? Vector2(0, flat[1] + half_height) : flat - side.at(side.closest_to(flat));
        const Vector3 outward = direction_or<3>({point[0], 0, point[2]}, Vector3::UnitX());
        return outward * offset[0] + Vector3(0, offset[1], 0);
    }

    /// A point is within the double cone where x^2 + z^2 - (k y)^2 <= 0, with y taken from the tip and k the slope.
    /// Along the ray that is a t^2 + 2 b t + c. It is solved in doubles, from the ray's nearest point, to stay precise
    /// from far away.
    void cast_ray(RayPassage<3>& passage) const {
        const Segment<3>& ray = passage.ray();
        if (ray.span.is_zero()) return passage.miss();
        using Real = Vector<3, double>;
        const Real span = ray.span.cast<double>();
        const Real from_tip = ray.start.cast<double>() - tip().cast<double>();
        const double nearest = -from_tip.dot(span) / span.dot(span);
        const Real start = from_tip + span * nearest;
        const double slope_squared = square(static_cast<double>(radius) / static_cast<double>(height()));
        const Real signs(1, -slope_squared, 1);
        const double a = span.cwiseProduct(signs).dot(span);
        const double b = span.cwiseProduct(signs).dot(start);
        const double c = start.cwiseProduct(signs).dot(start);
        if (a >= 0 && (b * b < a * c || (b == 0 && c > 0))) return passage.miss();

        constexpr double far = 1e30;
        const double q = -(b + std::copysign(std::sqrt(std::max(b * b - a * c, 0.0)), b));
        const double root = q != 0 ? c / q : 0;
        auto [first, last] = std::minmax({root, a != 0 ? q / a : std::copysign(far, q)});
        // A ray that is steeper than the side is inside one half before its first root, and the other after its last.
        if (a < 0) std::tie(first, last) = span[1] < 0 ? std::pair(last, far) : std::pair(-far, first);
        // Any other meets only one half, which may be that above the tip.
        if (a >= 0 && start[1] + span[1] * root > 0) return passage.miss();

        const Vector3 entry = (start + span * std::clamp(first, -1e9, 1e9)).cast<float>();
        const Vector3 outward = direction_or<3>({entry[0], 0, entry[2]}, Vector3::Zero());
        const auto fraction = [&](double t) { return static_cast<float>(std::clamp(nearest + t, -far, far)); };
        passage.clip_to_span(
            fraction(first),
            direction_or(outward * side_normal()[0] + Vector3(0, side_normal()[1], 0), Vector3::UnitY()),
            fraction(last));
        passage.clip_to_plane({-Vector3::UnitY(), half_height});
    }

    void outline(const Pen<3>& pen) const {
        const Matrix<3, 2> spokes = tangents_of(Vector3::UnitY()) * radius;
        pen.circle(-tip(), spokes.col(0), spokes.col(1));
        for (const Vector3& spoke : spokes.columns) {
            pen.line(tip(), spoke - tip());
            pen.line(tip(), -spoke - tip());
        }
    }
};

}  // namespace strobe::detail

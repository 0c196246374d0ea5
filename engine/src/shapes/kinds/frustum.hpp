#pragma once

#include <algorithm>
#include <cmath>
#include <tuple>

#include "shapes/describe.hpp"
#include "shapes/moments.hpp"
#include "shapes/pen.hpp"
#include "shapes/ray_passage.hpp"
#include "shapes/rim.hpp"

namespace strobe::detail {

/// The area of the convex hull of two circles that are `apart`, when all is flattened along that line by `squash`. The
/// two tangents leave a sector of each circle, and two trapezia.
inline float area_around_circles(float first, float second, float apart, float squash) {
    const auto [small, big] = std::minmax(first, second);
    const float tangent = sqrt(max(square(apart) - square((big - small) * squash), 0.0f));
    const float angle = arc_tangent(tangent, (big - small) * squash);
    return squash * (square(big) * (pi - angle) + square(small) * angle) + (big + small) * tangent;
}

/// A cone or a tapered cylinder: the convex hull of a disc at y = -half_height and one at y = half_height.
struct Frustum {
    float bottom_radius;
    float half_height;
    float top_radius;

    [[nodiscard]] float height() const { return 2 * half_height; }
    [[nodiscard]] Vector3 top() const { return {0, half_height, 0}; }
    [[nodiscard]] float radius_at(float y) const {
        return (top_radius + bottom_radius) / 2 + (top_radius - bottom_radius) * (y / height());
    }
    /// The side's outward normal, as its parts away from the axis and along it.
    [[nodiscard]] Vector2 side_normal() const {
        return direction_or<2>({height(), bottom_radius - top_radius}, Vector2::UnitX());
    }

    [[nodiscard]] Aabb<3> bounds(const Transform<3>& pose) const { return bounds_by_support(*this, pose); }
    [[nodiscard]] MassData<3> mass(float density) const {
        Moments<3> moments;
        moments.add_revolution(-static_cast<double>(half_height), static_cast<double>(half_height),
                               [&](double y) { return static_cast<double>(radius_at(static_cast<float>(y))); });
        return moments.mass(density);
    }
    /// With the radii b and t, the centre of mass is at y = h (t^2 - b^2) / (2 (b^2 + b t + t^2)).
    [[nodiscard]] InnerBall<3> inner_ball() const {
        const float y = half_height * (square(top_radius) - square(bottom_radius)) /
                        (2 * (square(bottom_radius) + bottom_radius * top_radius + square(top_radius)));
        return {{0, y, 0}, min(half_height - abs(y), radius_at(y) * side_normal()[0])};
    }
    [[nodiscard]] float core_reach(const Vector3& point) const {
        const float off_axis = length(seen_along_axis(point));
        return max(length(Vector2(bottom_radius + off_axis, half_height + point[1])),
                   length(Vector2(top_radius + off_axis, half_height - point[1])));
    }
    /// The mean along the line that it rolls on.
    [[nodiscard]] float rolling_radius() const { return radius_at(0); }
    [[nodiscard]] bool is_flat_along(const Vector3& outward) const {
        return abs(outward[1]) > tuning::flat_cosine && (outward[1] > 0 ? top_radius : bottom_radius) > 0;
    }
    [[nodiscard]] static int corner_count() { return 32; }
    [[nodiscard]] float projected_size(const Vector3& view) const {
        return area_around_circles(bottom_radius, top_radius, height() * length(seen_along_axis(view)), abs(view[1]));
    }

    [[nodiscard]] Vector3 support(const Vector3& direction) const {
        const Vector3 low = rim_support(bottom_radius, -half_height, direction);
        const Vector3 high = rim_support(top_radius, half_height, direction);
        return direction.dot(high - low) > 0 ? high : low;
    }
    /// An end or a line of the side, whichever faces `direction` more.
    void support_face(const Vector3& direction, Outline<3>& face) const {
        const Vector3 outward = spoke_toward(1, direction);
        const float end_radius = direction[1] > 0 ? top_radius : bottom_radius;
        if (end_radius > 0 && abs(direction[1]) > side_normal().dot({length(seen_along_axis(direction)), direction[1]}))
            return add_rim(face, outward * end_radius, std::copysign(half_height, direction[1]));
        face.add(outward * top_radius + top(), octagon_corners);
        face.add(outward * bottom_radius - top(), octagon_corners + 1);
    }

    /// In the plane through its axis and the point, it is a trapezium.
    [[nodiscard]] Vector3 offset_from_core(const Vector3& point) const {
        const Vector2 flat(length(seen_along_axis(point)), point[1]);
        const float y = clamp(flat[1], -half_height, half_height);
        if (flat[0] <= radius_at(y)) return {0, flat[1] - y, 0};
        const auto side = Segment<2>::between({top_radius, half_height}, {bottom_radius, -half_height});
        const Vector2 offset = flat - side.at(side.closest_to(flat));
        return direction_or<3>({point[0], 0, point[2]}, Vector3::UnitX()) * offset[0] + Vector3(0, offset[1], 0);
    }

    void cast_ray(RayPassage<3>& passage) const {
        if (top_radius == bottom_radius) return passage.clip_to_tube(-top(), top(), top_radius);
        clip_to_side(passage);
        if (bottom_radius > 0) passage.clip_to_plane({-Vector3::UnitY(), half_height});
        if (top_radius > 0) passage.clip_to_plane({Vector3::UnitY(), half_height});
    }

    void outline(const Pen<3>& pen) const {
        const Matrix<3, 2> spokes = tangents_of(Vector3::UnitY());
        for (const auto& [center, radius] : {std::pair(-top(), bottom_radius), std::pair(top(), top_radius)}) {
            if (radius > 0) pen.circle(center, spokes.col(0) * radius, spokes.col(1) * radius);
        }
        for (const Vector3& spoke : {spokes.col(0), -spokes.col(0), spokes.col(1), -spokes.col(1)})
            pen.line(top() + spoke * top_radius, spoke * bottom_radius - top());
    }

private:
    /// With r the radius at a point's height, it is within the double cone where x^2 - r^2 + z^2 <= 0. Along the ray
    /// that is a t^2 + 2 b t + c. It is solved in doubles, from the ray's nearest point, to stay precise from far away.
    void clip_to_side(RayPassage<3>& passage) const {
        const Segment<3>& ray = passage.ray();
        if (ray.span.is_zero()) return passage.miss();
        using Real = Vector<3, double>;
        Real span = ray.span.cast<double>();
        const double nearest = -ray.start.cast<double>().dot(span) / span.dot(span);
        Real start = ray.start.cast<double>() + span * nearest;
        const auto [bottom, half, upper] = std::array{
            static_cast<double>(bottom_radius), static_cast<double>(half_height), static_cast<double>(top_radius)};
        const double slope = (upper - bottom) / (2 * half);
        // From here on, r takes the place of y.
        start[1] = bottom + slope * (start[1] + half);
        span[1] *= slope;
        const Real signs(1, -1, 1);
        const double a = span.cwiseProduct(signs).dot(span);
        const double b = span.cwiseProduct(signs).dot(start);
        const double c = start.cwiseProduct(signs).dot(start);
        if (a >= 0 && (b * b < a * c || (b == 0 && c > 0))) return passage.miss();

        constexpr double far = 1e30;
        const double q = -(b + std::copysign(std::sqrt(std::max(b * b - a * c, 0.0)), b));
        const double root = q != 0 ? c / q : 0;
        auto [first, last] = std::minmax({root, a != 0 ? q / a : std::copysign(far, q)});
        // A ray that is steeper than the side is inside one half before its first root, and the other after its last.
        if (a < 0) std::tie(first, last) = span[1] > 0 ? std::pair(last, far) : std::pair(-far, first);
        // Any other meets only one half, which may be that beyond the tip.
        if (a >= 0 && start[1] + span[1] * root < 0) return passage.miss();

        const Vector3 entry = (start + span * std::clamp(first, -1e9, 1e9)).cast<float>();
        const Vector3 outward = direction_or<3>({entry[0], 0, entry[2]}, Vector3::Zero());
        const auto fraction = [&](double t) { return static_cast<float>(std::clamp(nearest + t, -far, far)); };
        passage.clip_to_span(
            fraction(first),
            direction_or(outward * side_normal()[0] + Vector3(0, side_normal()[1], 0), Vector3::UnitY()),
            fraction(last));
    }
};

struct ConeShape : Frustum {
    using Public = Cone;
    static constexpr ShapeKind kind = ShapeKind::Cone;

    static Fault validate(const Public& cone, const Tolerances& tolerances) {
        if (Fault fault = size_fault("Cone::half_height", cone.half_height, tolerances)) return fault;
        return size_fault("Cone::radius", cone.radius, tolerances);
    }
    static Geometry<3> to_geometry(const Public& cone) {
        return {.kind = kind, .a = {cone.radius, cone.half_height, 0}};
    }
    static ConeShape of(const Geometry<3>& geometry) { return {{geometry.a[0], geometry.a[1], 0}}; }
};

struct TaperedCylinderShape : Frustum {
    using Public = TaperedCylinder;
    static constexpr ShapeKind kind = ShapeKind::TaperedCylinder;

    /// One end may be a point.
    static Fault validate(const Public& given, const Tolerances& tolerances) {
        if (Fault fault = size_fault("TaperedCylinder::half_height", given.half_height, tolerances)) return fault;
        if (given.top_radius != 0) {
            if (Fault fault = size_fault("TaperedCylinder::top_radius", given.top_radius, tolerances)) return fault;
            if (given.bottom_radius == 0) return std::nullopt;
        }
        return size_fault("TaperedCylinder::bottom_radius", given.bottom_radius, tolerances);
    }
    static Geometry<3> to_geometry(const Public& given) {
        return {.kind = kind, .a = {given.bottom_radius, given.half_height, given.top_radius}};
    }
    static TaperedCylinderShape of(const Geometry<3>& geometry) {
        return {{geometry.a[0], geometry.a[1], geometry.a[2]}};
    }
};

}  // namespace strobe::detail

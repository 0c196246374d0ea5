#pragma once

#include "shapes/kinds/frustum.hpp"

namespace strobe::detail {

/// The convex hull of two balls on the y axis. Its rounding is the smaller radius, so one end of its core is a point.
template <int D>
struct TaperedCapsuleShape {
    using Public = TaperedCapsule<D>;
    static constexpr ShapeKind kind = ShapeKind::TaperedCapsule;

    float half_height;
    float top_radius;
    float bottom_radius;

    static Fault validate(const Public& given, const Tolerances& tolerances) {
        if (Fault fault = size_fault("TaperedCapsule::half_height", given.half_height, tolerances)) return fault;
        if (Fault fault = size_fault("TaperedCapsule::top_radius", given.top_radius, tolerances)) return fault;
        return size_fault("TaperedCapsule::bottom_radius", given.bottom_radius, tolerances);
    }
    static Geometry<D> to_geometry(const Public& given) {
        Geometry<D> geometry{.kind = kind, .rounding = min(given.top_radius, given.bottom_radius)};
        geometry.a[0] = given.top_radius;
        geometry.a[1] = given.half_height;
        geometry.b[0] = given.bottom_radius;
        return geometry;
    }
    static TaperedCapsuleShape of(const Geometry<D>& geometry) { return {geometry.a[1], geometry.a[0], geometry.b[0]}; }

    [[nodiscard]] Aabb<D> bounds(const Transform<D>& pose) const {
        return Aabb<D>::around(pose * top(), Vector<D>::Constant(top_radius))
            .merged(Aabb<D>::around(pose * -top(), Vector<D>::Constant(bottom_radius)));
    }
    [[nodiscard]] MassData<D> mass(float density) const {
        const auto real = [](float value) { return static_cast<double>(value); };
        Moments<D> moments;
        // The bands are narrow near the poles, where the radius changes fast.
        const auto add_cap = [&](float center, float radius, float from_cosine, float to_cosine) {
            constexpr int bands = 4;
            const auto radius_at = [&](double y) {
                return std::sqrt(std::max(square(real(radius)) - square(y - real(center)), 0.0));
            };
            const auto height_of = [&](int band) {
                const float share = (1 - sine_cosine(pi / bands * static_cast<float>(band)).cosine) / 2;
                return real(center) + real(radius * (from_cosine + (to_cosine - from_cosine) * share));
            };
            for (int band = 0; band < bands; ++band)
                moments.add_revolution(height_of(band), height_of(band + 1), radius_at);
        };
        add_cap(-half_height, bottom_radius, -1, side_normal()[1]);
        add_cap(half_height, top_radius, side_normal()[1], 1);
        if (const auto [middle, shaft] = shaft_between_tangents(); shaft.half_height > 0) {
            moments.add_revolution(
                real(middle - shaft.half_height), real(middle + shaft.half_height),
                [&, own = shaft, at = middle](double y) { return real(own.radius_at(static_cast<float>(y) - at)); });
        }
        return moments.mass(density);
    }
    [[nodiscard]] InnerBall<D> inner_ball() const { return {Vector<D>::Zero(), (top_radius + bottom_radius) / 2}; }
    [[nodiscard]] float core_reach(const Vector<D>& point) const {
        return max(length(point - top()) + top_radius, length(point + top()) + bottom_radius) - rounding();
    }
    [[nodiscard]] float rolling_radius() const { return (top_radius + bottom_radius) / 2; }
    [[nodiscard]] static int corner_count() { return 16; }
    [[nodiscard]] float projected_size(const Vector<D>& view) const {
        if constexpr (D == 2) {
            return projected_width(*this, view) + 2 * rounding();
        } else {
            return area_around_circles(top_radius, bottom_radius, 2 * half_height * length(seen_along_axis(view)), 1);
        }
    }

    [[nodiscard]] Vector<D> support(const Vector<D>& direction) const {
        const auto [high, low] = ends_along(direction_or(direction, Vector<D>::UnitY()));
        return direction.dot(high - low) > 0 ? high : low;
    }
    void support_face(const Vector<D>& direction, Outline<D>& face) const {
        const auto [high, low] = ends_along(direction);
        face.add(high, 0);
        face.add(low, 1);
    }
    /// It is the union of the balls between its ends. The nearest is where the side's normal through the point meets
    /// the axis.
    [[nodiscard]] Vector<D> offset_from_core(const Vector<D>& point) const {
        const Vector2 normal = side_normal();
        const float off_axis = length(point - Vector<D>::UnitY() * point[1]);
        const float y = normal[0] > 0 ? clamp(point[1] - off_axis * normal[1] / normal[0], -half_height, half_height)
                                      : -normal[1] * half_height;
        const float radius = Frustum{bottom_radius, half_height, top_radius}.radius_at(y) - rounding();
        const Vector<D> offset = point - Vector<D>::UnitY() * y;
        return offset - clamp_length(offset, max(radius, 0.0f));
    }

    void cast_ray(RayPassage<D>& passage) const {
        const auto [middle, shaft] = shaft_between_tangents();
        RayPassage<D> through_shaft({passage.ray().start - Vector<D>::UnitY() * middle, passage.ray().span});
        if (!(shaft.half_height > 0)) {
            through_shaft.miss();
        } else if constexpr (D == 3) {
            shaft.cast_ray(through_shaft);
        } else {
            const Vector2 normal = side_normal();
            for (const float side : {-1.0f, 1.0f}) {
                through_shaft.clip_to_plane({{side * normal[0], normal[1]}, shaft.radius_at(0) * normal[0]});
                through_shaft.clip_to_plane({{0, side}, shaft.half_height});
            }
        }
        passage.miss();
        passage.merge(through_shaft);
        passage.merge_ball(top(), top_radius);
        passage.merge_ball(-top(), bottom_radius);
    }

    void outline(const Pen<D>& pen) const {
        const Matrix<D, D - 1> sides = tangents_of(Vector<D>::UnitY());
        for (const Vector<D>& side : sides.columns) {
            pen.circle(top(), side * top_radius, Vector<D>::UnitY() * top_radius);
            pen.circle(-top(), side * bottom_radius, Vector<D>::UnitY() * bottom_radius);
            for (const float sign : {-1.0f, 1.0f}) {
                const Vector<D> normal = side * (sign * side_normal()[0]) + Vector<D>::UnitY() * side_normal()[1];
                if (side_normal()[0] > 0) pen.line(top() + normal * top_radius, normal * bottom_radius - top());
            }
        }
    }

private:
    [[nodiscard]] float rounding() const { return min(top_radius, bottom_radius); }
    [[nodiscard]] Vector<D> top() const { return Vector<D>::UnitY() * half_height; }
    /// Away from the axis and along it. It is along the axis if one ball holds the other.
    [[nodiscard]] Vector2 side_normal() const {
        const float along = clamp((bottom_radius - top_radius) / (2 * half_height), -1.0f, 1.0f);
        return {sqrt(1 - square(along)), along};
    }
    /// The farthest point of each end of the core along a unit vector.
    [[nodiscard]] std::array<Vector<D>, 2> ends_along(const Vector<D>& direction) const {
        return {top() + direction * (top_radius - rounding()), direction * (bottom_radius - rounding()) - top()};
    }
    /// The height of its middle, and its shape.
    [[nodiscard]] std::pair<float, Frustum> shaft_between_tangents() const {
        const Vector2 normal = side_normal();
        return {normal[1] * (top_radius + bottom_radius) / 2,
                {bottom_radius * normal[0], half_height * square(normal[0]), top_radius * normal[0]}};
    }
};

}  // namespace strobe::detail

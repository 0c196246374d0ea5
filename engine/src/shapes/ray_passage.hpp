#pragma once

#include <optional>

#include "core/index.hpp"
#include "shapes/segment.hpp"

namespace strobe::detail {

template <int D>
struct RayHit {
    float fraction;         ///< Of the translation.
    Vector<D> normal;       ///< Outward, of unit length.
    Index part = no_index;  ///< Unless the shape is convex.
};

/// The stretch of a line that is inside every region that it has been clipped to.
template <int D>
class RayPassage {
public:
    explicit RayPassage(const Segment<D>& ray) : ray_(ray) {}

    [[nodiscard]] const Segment<D>& ray() const { return ray_; }
    [[nodiscard]] bool is_empty() const { return leave_ < entry_.fraction; }
    [[nodiscard]] const RayHit<D>& entry() const { return entry_; }

    /// Keeps what is between two fractions of the ray. `normal` is the surface's at the first.
    void clip_to_span(float first, const Vector<D>& normal, float last) {
        enter(first, normal);
        leave_ = min(leave_, last);
    }
    void miss() { leave_ = -infinity; }

    void clip_to_plane(const HalfSpace<D>& plane) {
        const float height = plane.height_of(ray_.start);
        const float descent = -plane.normal.dot(ray_.span);
        if (descent > 0) {
            enter(height / descent, plane.normal);
        } else if (descent < 0) {
            leave_ = min(leave_, height / descent);
        } else if (height > 0) {
            miss();
        }
    }

    /// Keeps what is within `radius` of `center`, not counting distance along `axis`, which is a unit vector or zero.
    void clip_to_round(const Vector<D>& center, const Vector<D>& axis, float radius) {
        const auto flatten = [&](const Vector<D>& v) { return Vector<D>(v - axis * axis.dot(v)); };
        const Segment<D> flat{flatten(ray_.start - center), flatten(ray_.span)};
        const float span_squared = length_squared(flat.span);
        if (span_squared <= 1e-12f * length_squared(ray_.span)) {
            if (length_squared(flat.start) > radius * radius) miss();
            return;
        }
        // Working from the nearest point, rather than by the quadratic formula, stays precise from far away.
        const float middle = flat.project(Vector<D>::Zero());
        const Vector<D> nearest = flat.at(middle);
        const float room = radius * radius - length_squared(nearest);
        if (room < 0) return miss();
        const float half = sqrt(room / span_squared);
        clip_to_span(middle - half, direction_or<D>(nearest - flat.span * half, Vector<D>::UnitY()), middle + half);
    }

    void clip_to_tube(const Vector<D>& from, const Vector<D>& to, float radius) {
        const Vector<D> axis = direction_or<D>(to - from, Vector<D>::UnitY());
        clip_to_round(from, axis, radius);
        clip_to_plane({-axis, -axis.dot(from)});
        clip_to_plane({axis, axis.dot(to)});
    }

    /// As `clip_to_faces`, but with no branch on the ray's direction, which cannot be predicted.
    void clip_to_box(const Vector<D>& half) {
        int axis = 0;
        float first = lowest_float;
        STROBE_UNROLL
        for (int i = 0; i < D; ++i) {
            const float speed = abs(ray_.span[i]);
            const float place = -std::copysign(1.0f, ray_.span[i]) * ray_.start[i];
            if (speed == 0) {
                if (abs(place) > half[i]) miss();
                continue;
            }
            const float arrival = (place - half[i]) / speed;
            axis += (i - axis) * static_cast<int>(arrival > first);
            first = max(arrival, first);
            leave_ = min(leave_, (place + half[i]) / speed);
        }
        Vector<D> normal = Vector<D>::Zero();
        normal[axis] = -std::copysign(1.0f, ray_.span[axis]);
        enter(first, normal);
    }

    template <class Polytope>
    void clip_to_faces(const Polytope& polytope) {
        for (int face = 0; face < polytope.face_count() && !is_empty(); ++face) clip_to_plane(polytope.plane(face));
    }

    /// Widens to the passage through the union, which must be convex.
    void merge(const RayPassage& other) {
        if (other.is_empty()) return;
        if (is_empty()) {
            entry_ = other.entry_;
            leave_ = other.leave_;
            return;
        }
        if (other.entry_.fraction < entry_.fraction) entry_ = other.entry_;
        leave_ = max(leave_, other.leave_);
    }

    void merge_ball(const Vector<D>& center, float radius) {
        RayPassage through_ball(ray_);
        through_ball.clip_to_round(center, Vector<D>::Zero(), radius);
        merge(through_ball);
    }

    [[nodiscard]] std::optional<RayHit<D>> hit(float max_fraction) const {
        if (is_empty() || !(entry_.fraction >= 0 && entry_.fraction <= max_fraction)) return std::nullopt;
        return entry_;
    }

private:
    void enter(float fraction, const Vector<D>& normal) {
        if (fraction > entry_.fraction) entry_ = {fraction, normal};
    }

    Segment<D> ray_;
    RayHit<D> entry_{lowest_float, Vector<D>::Zero()};
    float leave_ = infinity;
};

}  // namespace strobe::detail

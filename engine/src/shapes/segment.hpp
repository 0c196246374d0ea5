#pragma once

#include <cstddef>
#include <cstdint>

#include "core/tuning.hpp"
#include "shapes/hulls/polytope.hpp"
#include "shapes/placement.hpp"

namespace strobe::detail {

/// The points `start + t * span` for t from 0 to 1. The span may be zero.
template <int D, class T = float>
struct Segment {
    Vector<D, T> start;
    Vector<D, T> span;

    static Segment between(const Vector<D, T>& from, const Vector<D, T>& to) { return {from, to - from}; }

    [[nodiscard]] Vector<D, T> at(const T& t) const { return start + span * t; }
    [[nodiscard]] Vector<D, T> end() const { return start + span; }
    /// Where `point` projects on the whole line.
    [[nodiscard]] T project(const Vector<D, T>& point) const {
        return span.dot(point - start) * inverse_or_zero(length_squared(span));
    }
    [[nodiscard]] T closest_to(const Vector<D, T>& point) const { return clamp(project(point), T(0), T(1)); }
};

template <int D>
Segment<D> operator*(const Placement<D>& frame, const Segment<D>& segment) {
    return {frame * segment.start, frame.rotate(segment.span)};
}

template <class Polytope>
Segment<3> edge_segment(const Polytope& polytope, const Edge& edge) {
    return Segment<3>::between(polytope.vertex(edge.from), polytope.vertex(edge.to));
}

template <class T>
struct SegmentPlaces {
    T on_a;
    T on_b;
};

/// Where two segments are closest. Takes the lines' closest place on `a`, then projects to `b` and back.
template <int D, class T>
SegmentPlaces<T> closest_places(const Segment<D, T>& a, const Segment<D, T>& b) {
    const Vector<D, T> offset = b.start - a.start;
    const T aa = length_squared(a.span);
    const T bb = length_squared(b.span);
    const T ab = a.span.dot(b.span);
    const T along_a = a.span.dot(offset);
    const T along_b = b.span.dot(offset);
    const T first = clamp((along_a * bb - along_b * ab) * inverse_or_zero(aa * bb - ab * ab), T(0), T(1));
    const T on_b = clamp((first * ab - along_b) * inverse_or_zero(bb), T(0), T(1));
    return {clamp((on_b * ab + along_a) * inverse_or_zero(aa), T(0), T(1)), on_b};
}

/// A part of a segment.
struct Interval {
    float low = 0;
    float high = 1;

    [[nodiscard]] bool is_empty() const { return low > high; }
    /// 0 is the low one.
    [[nodiscard]] float end(std::uint32_t which) const { return which == 0 ? low : high; }

    /// Keeps the part where a quantity that runs evenly from `at_start` to `at_end` is not positive.
    void keep_below_zero(float at_start, float at_end) {
        if (at_start <= 0 && at_end <= 0) return;
        if (at_start > 0 && at_end > 0) {
            low = 2;
            return;
        }
        const float crossing = at_start / (at_start - at_end);
        if (at_start > 0) {
            low = max(low, crossing);
        } else {
            high = min(high, crossing);
        }
    }
};

/// The part of `segment` that is over a face, or within `margin` of being so. A negative one narrows the face.
template <class Polyhedron>
Interval part_over_face(const Segment<3>& segment, const Polyhedron& polyhedron, int face, float margin) {
    Interval part;
    const float slack = margin * polyhedron.bluntness(face);
    const std::size_t count = polyhedron.corners(face).size();
    for (std::size_t i = 0; i < count; ++i) {
        const HalfSpace<3>& side = polyhedron.side(face, i);
        part.keep_below_zero(side.height_of(segment.start) - slack, side.height_of(segment.end()) - slack);
    }
    return part;
}

/// The part of `segment` that lies beside `other`, if the two are nearly parallel and could rest on each other.
template <int D>
Interval part_alongside(const Segment<D>& segment, const Segment<D>& other) {
    const float other_squared = length_squared(other.span);
    const float along = segment.span.dot(other.span);
    if (along * along <= tuning::alongside_cosine_squared * other_squared * length_squared(segment.span)) return {1, 0};
    const float start = other.span.dot(segment.start - other.start);
    const float enter = -start / along;
    const float leave = (other_squared - start) / along;
    return {max(min(enter, leave), 0.0f), min(max(enter, leave), 1.0f)};
}

}  // namespace strobe::detail

#pragma once

#include "shapes/levels/level.hpp"
#include "shapes/segment.hpp"

namespace strobe::detail {

/// A part's corners, counting from `first`. The lanes left over repeat the third.
template <int D, std::size_t N>
Vector<D, Quad> corners_in_lanes(const std::array<Vector<D>, N>& corners, std::size_t first) {
    const auto corner = [&](std::size_t i) -> const Vector<D>& { return corners[(first + i) % N]; };
    return Vector<D, Quad>::from(
        [&](int k) { return make_quad(corner(0)[k], corner(1)[k], corner(2)[k], corner(2)[k]); });
}

/// It measures from the nearer end, where the far end of a long edge would cost it precision.
template <int D, class T>
STROBE_INLINE inline Vector<D, T> offset_from_edge(const Vector<D, T>& a, const Vector<D, T>& b,
                                                   const Vector<D, T>& point) {
    const Vector<D, T> to_a = a - point;
    const Vector<D, T> to_b = b - point;
    const Vector<D, T> start = select(length_squared(to_a) <= length_squared(to_b), to_a, to_b);
    const Vector<D, T> span = b - a;
    const T share = -start.dot(span) * inverse_or_zero(length_squared(span));
    const auto is_between = both(to_a.dot(span) < T(0), to_b.dot(span) > T(0));
    return -(start + span * select(is_between, share, T(0)));
}

/// From the nearest point of a segment or triangle to `point`. Works on one part or on lanes of them.
template <int D, class T, std::size_t N>
Vector<D, T> offset_from_part(const std::array<Vector<D, T>, N>& corners, const Vector<D, T>& point) {
    const auto from_edge = [&](std::size_t i) { return offset_from_edge(corners[i], corners[(i + 1) % N], point); };
    Vector<D, T> offset = from_edge(0);
    const Vector<D, T> area = area_vector(corners);
    T inside = T(infinity);
    if constexpr (D == 2) {
        const Vector<D, T> span = corners[1] - corners[0];
        inside = min(span.dot(point - corners[0]), span.dot(corners[1] - point));
    } else {
        STROBE_UNROLL
        for (std::size_t i = 0; i < N; ++i) {
            inside = min(inside, cross(corners[(i + 1) % N] - corners[i], point - corners[i]).dot(area));
            if (i == 0) continue;
            const Vector<D, T> other = from_edge(i);
            offset = select(length_squared(other) < length_squared(offset), other, offset);
        }
    }
    const Vector<D, T> above = area * (area.dot(offset) * inverse_or_zero(length_squared(area)));
    return select(inside > T(0), above, offset);
}

/// The same bits for one triangle, with an edge in each lane.
STROBE_FLATTEN inline Vector3 offset_from_part(const std::array<Vector3, 3>& corners, const Vector3& point) {
    const Vector<3, Quad> starts = corners_in_lanes(corners, 0);
    const Vector<3, Quad> ends = corners_in_lanes(corners, 1);
    const Vector<3, Quad> offsets = offset_from_edge(starts, ends, spread(point));
    const std::array distances = lanes_of(length_squared(offsets));
    const std::size_t nearer = distances[1] < distances[0] ? 1 : 0;
    const Vector3 offset = lane_of(offsets, distances[2] < distances[nearer] ? 2 : static_cast<int>(nearer));

    const Vector3 area = area_vector(corners);
    const Vector<3, Quad> turns = cross(Vector<3, Quad>(ends - starts), Vector<3, Quad>(spread(point) - starts));
    if (bit_mask(turns.dot(spread(area)) > 0.0f) != 0xFU) return offset;
    return area * (area.dot(offset) * inverse_or_zero(length_squared(area)));
}

}  // namespace strobe::detail

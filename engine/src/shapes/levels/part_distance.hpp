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

/// From the nearest point of a segment or triangle to `point`. Works on one part or on lanes of them.
template <int D, class T, std::size_t N>
Vector<D, T> offset_from_part(const std::array<Vector<D, T>, N>& corners, const Vector<D, T>& point) {
    const auto from_edge = [&](std::size_t i) {
        const Segment<D, T> edge{corners[i] - point, corners[(i + 1) % N] - corners[i]};
        return Vector<D, T>(-edge.at(edge.closest_to(Vector<D, T>::Constant(T(0)))));
    };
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
    const Vector<D, T> above = area * (area.dot(point - corners[0]) * inverse_or_zero(length_squared(area)));
    return select(inside > T(0), above, offset);
}

/// The same bits for one triangle, with an edge in each lane.
STROBE_FLATTEN inline Vector3 offset_from_part(const std::array<Vector3, 3>& corners, const Vector3& point) {
    const Vector<3, Quad> starts = corners_in_lanes(corners, 0);
    const Vector<3, Quad> spans = corners_in_lanes(corners, 1) - starts;
    const Vector3 area = area_vector(corners);
    if (bit_mask(cross(spans, Vector<3, Quad>(spread(point) - starts)).dot(spread(area)) > 0.0f) == 0xFU)
        return area * (area.dot(point - corners[0]) * inverse_or_zero(length_squared(area)));

    const Segment<3, Quad> edges{starts - spread(point), spans};
    const Vector<3, Quad> offsets = -edges.at(edges.closest_to(Vector<3, Quad>::Zero()));
    const std::array distances = lanes_of(length_squared(offsets));
    const std::size_t nearer = distances[1] < distances[0] ? 1 : 0;
    return lane_of(offsets, distances[2] < distances[nearer] ? 2 : static_cast<int>(nearer));
}

}  // namespace strobe::detail

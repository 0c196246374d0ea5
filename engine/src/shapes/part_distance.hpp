#pragma once

#include "shapes/level.hpp"
#include "shapes/segment.hpp"

namespace strobe::detail {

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

}  // namespace strobe::detail

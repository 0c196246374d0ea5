#pragma once

#include <array>

#include "shapes/levels/level.hpp"
#include "shapes/segment.hpp"

namespace strobe::detail {

/// A part with its planes. Side i is at right angles to it, through corner i and, in 3D, the next.
template <int D, class T = float>
struct PartPlanes {
    static constexpr std::size_t count = Part<D>::corner_count;

    std::array<Vector<D, T>, count> corners;
    HalfSpace<D, T> face;
    std::array<HalfSpace<D, T>, count> sides;

    /// Its sides are still to be added. Without a reliable normal, all planes are zero.
    STROBE_INLINE static PartPlanes facing(const std::array<Vector<D, T>, count>& corners) {
        PartPlanes part;
        part.corners = corners;
        const Vector<D, T> area = area_vector(corners);
        const T size = length_squared(corners[1] - corners[0]) + length_squared(corners[count - 1] - corners[0]);
        const T area_size = length(area);
        const T noise = D == 2 ? T(0) : size * T(2e-6f);
        const Vector<D, T> normal = area * select(area_size > noise, T(1) / area_size, T(0));
        part.face = {normal, normal.dot(corners[0])};
        return part;
    }
    void add_sides() {
        STROBE_UNROLL
        for (std::size_t i = 0; i < count; ++i) {
            Vector<D, T> outward;
            if constexpr (D == 2) {
                outward = i == 0 ? perpendicular(face.normal) : Vector<D, T>(-perpendicular(face.normal));
            } else {
                const Vector<D, T> span = corners[(i + 1) % count] - corners[i];
                outward = cross(span, face.normal) * inverse_or_zero(length(span));
            }
            sides[i] = {outward, outward.dot(corners[i])};
        }
    }

    [[nodiscard]] Segment<D, T> edge(std::size_t i) const {
        return Segment<D, T>::between(corners[i], corners[(i + 1) % count]);
    }
    /// How far `point` is beyond the sides. Negative if it is over the part.
    [[nodiscard]] T overhang(const Vector<D, T>& point) const {
        T most = sides[0].height_of(point);
        for (std::size_t i = 1; i < count; ++i) most = max(most, sides[i].height_of(point));
        return most;
    }
};

/// A part that may touch a convex shape, in its frame. The fields are as in `NearQuad`.
template <int D>
struct NearPart {
    PartPlanes<D> planes;
    Index index;
    float separation;
    float beside;
};

/// Up to four parts that may touch a convex shape, in its frame.
template <int D>
struct NearQuad {
    PartPlanes<D, Quad> planes;
    Quad separation;  ///< Along each one's normal.
    Quad beside;      ///< How far all of the shape's core is beyond one side, or 0.
    std::array<Index, 4> indices;
    std::uint32_t lanes;

    [[nodiscard]] Index index(int lane) const { return indices[static_cast<std::size_t>(lane)]; }
    [[nodiscard]] Vector<D> normal(int lane) const { return lane_of(planes.face.normal, lane); }
    [[nodiscard]] NearPart<D> near_part(int lane) const {
        const auto pick = [&](const HalfSpace<D, Quad>& plane) {
            return HalfSpace<D>{lane_of(plane.normal, lane), lane_of(plane.offset, lane)};
        };
        PartPlanes<D> part;
        part.face = pick(planes.face);
        STROBE_UNROLL
        for (std::size_t i = 0; i < part.count; ++i) {
            part.corners[i] = lane_of(planes.corners[i], lane);
            part.sides[i] = pick(planes.sides[i]);
        }
        return {part, index(lane), lane_of(separation, lane), lane_of(beside, lane)};
    }
};

}  // namespace strobe::detail

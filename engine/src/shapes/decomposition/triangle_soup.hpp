#pragma once

#include <strobe/math.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "core/index.hpp"
#include "shapes/levels/level.hpp"

namespace strobe::detail {

/// Where a line passes through a triangle.
struct Crossing {
    double at;    ///< Along the line's axis.
    int winding;  ///< 1 into the front of the triangle, and -1 into its back.
};

/// Ascending coordinates along each axis.
using AxisPlaces = std::array<std::vector<float>, 3>;

/// Triangles that need be neither closed nor consistent. Corners at one place are one vertex.
struct TriangleSoup {
    std::vector<Vec3> vertices;
    std::vector<std::array<Index, 3>> triangles;  ///< Only those with an area.
    Aabb<3> bounds = Aabb<3>::empty();

    /// The indices must be valid.
    TriangleSoup(std::span<const Vec3> given_vertices, std::span<const std::uint32_t> indices);

    [[nodiscard]] Part<3> part(Index triangle) const;
    [[nodiscard]] float size() const { return bounds.size().maxCoeff(); }
    /// Coordinates that differ by less may be meant to be equal.
    [[nodiscard]] float noise() const;
    /// The places along `axis` of the largest flat areas that face along it.
    [[nodiscard]] std::vector<float> flat_faces(int axis) const;

    /// Calls `visit(i, j, crossings in order)` for the line along `axis` through each place i of the next axis, and
    /// each place j of the one after. A line along an edge crosses just one of the triangles that share it.
    using LineVisitor = std::function<void(std::size_t, std::size_t, std::span<const Crossing>)>;
    void for_each_line(int axis, const AxisPlaces& places, const LineVisitor& visit) const;
};

}  // namespace strobe::detail

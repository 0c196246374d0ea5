#pragma once

// Chains, meshes and height fields as the pipeline sees them: a tree over parts, which come four at a time. No part
// knows its neighbours. Seams are found by looking around a contact, which works however the triangles were joined.

#include <strobe/level_shapes.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/containers/shared_array.hpp"
#include "shapes/geometry.hpp"
#include "shapes/levels/level_tree.hpp"
#include "shapes/placement.hpp"

namespace strobe::detail {

/// Towards the open side of a segment or triangle, and as long as the segment or twice the triangle's area.
template <int D, class T, std::size_t N>
Vector<D, T> area_vector(const std::array<Vector<D, T>, N>& corners) {
    if constexpr (D == 2) {
        return perpendicular<T>(corners[1] - corners[0]);
    } else {
        return cross(corners[1] - corners[0], corners[2] - corners[0]);
    }
}

/// A segment in 2D, or a triangle in 3D.
template <int D>
struct Part {
    static constexpr auto corner_count = static_cast<std::size_t>(D);
    /// Edge i runs from corner i to the next.
    static constexpr std::size_t edge_count = D == 2 ? 1 : 3;

    std::array<Vector<D>, corner_count> corners;
    Index index;  ///< As the game numbered it.

    /// In double precision, which a sliver needs.
    [[nodiscard]] Vector<D, double> precise_area() const {
        std::array<Vector<D, double>, corner_count> precise;
        for (std::size_t i = 0; i < corner_count; ++i) precise[i] = corners[i].template cast<double>();
        return area_vector(precise);
    }
    [[nodiscard]] bool has_area() const { return precise_area().squaredNorm() > 0; }
    /// Of unit length, towards the open side. Up, if scaling has left no area.
    [[nodiscard]] Vector<D> normal() const {
        const Vector<D, double> area = precise_area();
        const double squared = area.squaredNorm();
        if (!(squared > 0)) return Vector<D>::UnitY();
        return (area * (1 / std::sqrt(squared))).template cast<float>();
    }
    [[nodiscard]] Aabb<D> bounds() const {
        Aabb<D> box = Aabb<D>::empty();
        for (const Vector<D>& corner : corners) box = box.merged({corner, corner});
        return box;
    }
};

/// Up to four parts. The other lanes hold finite numbers.
template <int D>
struct PartQuad {
    std::array<Vector<D, Quad>, Part<D>::corner_count> corners;
    std::array<Index, 4> indices;
    std::uint32_t lanes;  ///< A bit for each one in use.

    [[nodiscard]] Part<D> part(int lane) const {
        Part<D> result;
        STROBE_UNROLL
        for (std::size_t i = 0; i < corners.size(); ++i) result.corners[i] = lane_of(corners[i], lane);
        result.index = indices[static_cast<std::size_t>(lane)];
        return result;
    }
    [[nodiscard]] Aabb<D, Quad> boxes() const {
        Aabb<D, Quad> result{corners[0], corners[0]};
        STROBE_UNROLL
        for (std::size_t i = 1; i < corners.size(); ++i) result = result.merged({corners[i], corners[i]});
        return result;
    }
    /// A bit for each one whose box overlaps `box`.
    [[nodiscard]] std::uint32_t lanes_over(const Aabb<D>& box) const {
        return lanes & bit_mask(boxes().overlaps({spread(box.low), spread(box.high)}));
    }
};

/// A height field's samples. Its parts are worked out when they are needed.
struct HeightGrid {
    Index columns = 0;
    Index rows = 0;
    Vector2 spacing = Vector2::Zero();  ///< Along x and z.
    SharedArray<float> heights;
    SharedArray<std::uint8_t> holes;  ///< By cell.

    /// The triangles of `cell`, and of the next in its row if there is one.
    [[nodiscard]] PartQuad<3> quad(Index cell) const {
        const Index row = cell / (columns - 1);
        const Index column = cell - row * (columns - 1);
        const Index last = column + 2 < columns ? 2 : 1;
        const auto three_from = [&](Index first) {
            return std::array{heights[first], heights[first + 1], heights[first + last]};
        };
        const std::array<float, 3> low = three_from(row * columns + column);
        const std::array<float, 3> high = three_from((row + 1) * columns + column);
        const Quad x = Quad(static_cast<float>(column));
        const Quad z = Quad(static_cast<float>(row));
        const auto corner = [&](const Quad& dx, const Quad& y, const Quad& dz) {
            return Vector<3, Quad>((x + dx) * spacing[0], y, (z + dz) * spacing[1]);
        };
        const Index first = 2 * cell;
        return {{corner(make_quad(0, 1, 1, 2), make_quad(low[0], high[1], low[1], high[2]), make_quad(0, 1, 0, 1)),
                 corner(make_quad(0, 1, 1, 2), make_quad(high[0], low[1], high[1], low[2]), make_quad(1, 0, 1, 0)),
                 corner(make_quad(1, 0, 2, 1), make_quad(low[1], high[0], low[2], high[1]), make_quad(0, 1, 0, 1))},
                {first, first + 1, first + 2, first + 3},
                (holes[cell] != 0 ? 0U : 3U) | (last == 1 || holes[cell + 1] != 0 ? 0U : 12U)};
    }
};

template <int D>
struct LevelData {
    LevelTree<D> tree;  ///< A leaf is an index into `quads`, or a cell of `grid`.
    Index part_count = 0;
    bool is_two_sided = false;
    std::uint64_t digest = 0;  ///< A hash of the parts and their materials.
    std::vector<Material<D>> palette;
    SharedArray<std::uint8_t> material_indices;

    std::vector<PartQuad<D>> quads;
    std::vector<Index> places;  ///< By part: 4 * quad + lane, or `no_index` if it has no area.
    HeightGrid grid;            ///< Without columns, unless it takes the place of those two.

    [[nodiscard]] PartQuad<D> quad(Index leaf) const {
        if constexpr (D == 3) {
            if (grid.columns > 0) return grid.quad(leaf);
        }
        return quads[leaf];
    }
    void prefetch_quad(Index leaf) const {
        if (!quads.empty()) prefetch_all(quads[leaf]);
    }
    [[nodiscard]] PartQuad<D> scaled_quad(Index leaf, const Vector<D>& scale) const {
        PartQuad<D> result = quad(leaf);
        STROBE_UNROLL
        for (Vector<D, Quad>& corner : result.corners) corner = corner.cwiseProduct(spread(scale));
        // A mirror reverses the winding.
        if (scale.prod() < 0) std::swap(result.corners[0], result.corners[1]);
        return result;
    }
};

inline const char* level_name(ShapeKind kind) {
    if (kind == ShapeKind::Chain) return "Chain";
    return kind == ShapeKind::Mesh ? "Mesh" : "HeightField";
}

/// The box around `box` once it has been moved into the frame's parent.
template <int D>
Aabb<D> moved(const Aabb<D>& box, const Placement<D>& frame) {
    const Placement<D> sizes{frame.axes.cwiseAbs(), frame.origin};
    return Aabb<D>::around(frame * box.center(), sizes.rotate(Vector<D>(box.size() / 2)));
}

/// From `point` to the farthest corner.
template <int D>
float reach_of(const Aabb<D>& box, const Vector<D>& point) {
    return length(box.size() / 2 + (point - box.center()).cwiseAbs());
}

template <int D, class T>
Aabb<D, T> scaled(const Aabb<D, T>& box, const Vector<D, T>& scale) {
    const Vector<D, T> low = box.low.cwiseProduct(scale);
    const Vector<D, T> high = box.high.cwiseProduct(scale);
    return Aabb<D, T>{low, low}.merged({high, high});
}

// From here on, `level` must be a level shape's geometry, and all is in its frame, scale included.

template <int D>
Aabb<D> local_bounds(const Geometry<D>& level) {
    return scaled(level.level()->tree.bounds(), level.a);
}

/// `box` in the tree's unscaled space, grown by what rounding could lose at `distance` from the origin.
template <int D>
Aabb<D> in_tree_space(const Geometry<D>& level, const Aabb<D>& box, float distance = 0) {
    const Aabb<D> result = scaled<D, float>(box, level.a.cwiseInverse());
    return result.grown(5e-7f * (distance + max(result.high.maxCoeff(), -result.low.minCoeff())));
}

/// Calls `visit(quad)` with all parts whose boxes overlap `box`, and some that are near.
template <int D, class Visit>
void for_each_quad(const Geometry<D>& level, const Aabb<D>& box, const Visit& visit) {
    level.level()->tree.query(
        in_tree_space(level, box), [&](Index leaf) { level.level()->prefetch_quad(leaf); },
        [&](Index leaf) { visit(level.level()->scaled_quad(leaf, level.a)); });
}

/// Calls `visit(part)` for each part whose box overlaps `box`.
template <int D, class Visit>
void for_each_part(const Geometry<D>& level, const Aabb<D>& box, const Visit& visit) {
    for_each_quad(level, box, [&](const PartQuad<D>& quad) {
        for_each_lane(quad.lanes_over(box), [&](int lane) { visit(quad.part(lane)); });
    });
}

/// Calls `visit(quad)`, roughly nearest first, with the parts that `box` may meet as it moves by up to `limit` times
/// `translation`. The visitor may lower `limit`.
template <int D, class Visit>
void sweep_quads(const Geometry<D>& level, const Aabb<D>& box, const Vector<D>& translation, const float& limit,
                 const Visit& visit) {
    const LevelTree<D>& tree = level.level()->tree;
    const float extent = max(tree.bounds().high.maxCoeff(), -tree.bounds().low.minCoeff());
    tree.sweep(in_tree_space(level, box, extent), translation.cwiseQuotient(level.a), limit,
               [&](Index leaf) { visit(level.level()->scaled_quad(leaf, level.a)); });
}

}  // namespace strobe::detail

#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "support/worlds.hpp"

namespace strobe::test {

/// Ground of `cells` unit cells along x and z from the origin, as each kind of level shape. Part i has a friction of
/// i % 3.
template <int D>
std::vector<Shape<D>> grounds(std::uint32_t cells, float roughness, Random& random) {
    const std::uint32_t side = cells + 1;
    std::vector<float> heights;
    std::vector<Vec<D>> points;
    for (std::uint32_t i = 0; i < (D == 2 ? side : side * side); ++i) {
        const std::uint32_t row = i / side;
        heights.push_back(random.between(-roughness, roughness));
        points.push_back(vec<D>(static_cast<float>(i % side), heights.back(), static_cast<float>(row)));
    }
    const std::array<Material<D>, 3> palette{{{.friction = 0}, {.friction = 1}, {.friction = 2}}};
    std::vector<std::uint8_t> indices(D == 2 ? cells : 2 * cells * cells);
    for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = static_cast<std::uint8_t>(i % 3);
    const PartMaterials<D> materials{palette, indices};

    if constexpr (D == 2) {
        return {*Chain::from_points(points, {.materials = materials})};
    } else {
        std::vector<std::uint32_t> corners;
        for (std::uint32_t cell = 0; cell < cells * cells; ++cell) {
            const std::uint32_t i = cell + cell / cells;
            corners.insert(corners.end(), {i, i + side, i + 1, i + 1, i + side, i + side + 1});
        }
        const auto count = static_cast<int>(side);
        return {*Mesh::from_triangles(points, corners, {.materials = materials}),
                *HeightField::from_heights(heights, count, count, {1, 1, 1}, {.materials = materials})};
    }
}

}  // namespace strobe::test

#pragma once

// Level shapes for tests that serve both dimensions.

#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "support/worlds.hpp"

namespace strobe::test {

template <int D>
using Level = std::conditional_t<D == 2, Chain, Mesh>;

/// Unwelded triangles.
struct Soup {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;

    void add_triangle(const Vec3& a, const Vec3& b, const Vec3& c) {
        for (const Vec3& corner : {a, b, c}) {
            indices.push_back(static_cast<std::uint32_t>(vertices.size()));
            vertices.push_back(corner);
        }
    }
    void add_quad(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
        add_triangle(a, b, c);
        add_triangle(a, c, d);
    }
    [[nodiscard]] Mesh mesh(const MeshOptions& options = {}) const {
        return *Mesh::from_triangles(vertices, indices, options);
    }
};

/// A chain, or a mesh of the same profile from z = -`half_width` to `half_width`, with an edge along z = 0.
/// `materials` has an index for each segment of the profile.
template <int D>
Level<D> profile(const std::vector<Vec2>& points, [[maybe_unused]] float half_width = 2,
                 const PartMaterials<D>& materials = {}, bool two_sided = false) {
    if constexpr (D == 2) {
        return *Chain::from_points(points, {.materials = materials, .two_sided = two_sided});
    } else {
        Soup soup;
        std::vector<std::uint8_t> indices;
        for (std::size_t i = 0; i + 1 < points.size(); ++i) {
            const Vec2& a = points[i];
            const Vec2& b = points[i + 1];
            for (const float z : {-half_width, 0.0f})
                soup.add_quad({a.x, a.y, z}, {a.x, a.y, z + half_width}, {b.x, b.y, z + half_width}, {b.x, b.y, z});
            if (!materials.indices.empty()) indices.insert(indices.end(), 4, materials.indices[i]);
        }
        return soup.mesh({.materials = {materials.palette, indices}, .two_sided = two_sided});
    }
}

/// Unit steps along y = 0.
inline std::vector<Vec2> flat_points(int from, int to) {
    std::vector<Vec2> points;
    for (int x = from; x <= to; ++x) points.emplace_back(static_cast<float>(x), 0.0f);
    return points;
}

template <int D>
Body<D> add_static(World<D>& world, const std::type_identity_t<Shape<D>>& shape,
                   const std::type_identity_t<Position<D>>& at = {}, const ColliderDef<D>& def = {}) {
    return add(world, shape, {.type = BodyType::Static, .position = at}, def);
}

/// One of each convex kind, each resting with its centre 0.25 up.
template <int D>
std::vector<Shape<D>> sliders() {
    std::vector<Vec<D>> corners;
    corners.reserve(8);
    for (int i = 0; i < 8; ++i)
        corners.push_back(
            vec<D>((i & 1) != 0 ? 0.3f : -0.2f, (i & 2) != 0 ? 0.25f : -0.25f, (i & 4) != 0 ? 0.2f : -0.2f));
    std::vector<Shape<D>> shapes{Ball<D>{0.25f}, cube<D>(0.25f), Capsule<D>{{-0.25f, 0}, {0.25f, 0}, 0.25f},
                                 *Hull<D>::from_points(corners), Box<D>{vec<D>(0.45f, 0.25f, 0.1f)}};
    if constexpr (D == 3) {
        shapes.emplace_back(Capsule3{{0, 0, -0.25f}, {0, 0, 0.25f}, 0.25f});
        shapes.emplace_back(Cylinder{0.25f, 0.25f});
        shapes.emplace_back(Cone{0.25f, 0.25f});
    }
    return shapes;
}

}  // namespace strobe::test

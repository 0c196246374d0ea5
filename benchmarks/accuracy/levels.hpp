#pragma once

/// @file
/// The ground of the accuracy scenes that is a chain in 2D and a mesh in 3D.

#include "accuracy/props.hpp"

#include <vector>

namespace strobe::bench::accuracy {

/// Draws `profile` out along z, in `strips` rows of triangles. It is centred on z = 0.
inline scenes::MeshTriangles extrude(const std::vector<Vec2>& profile, float width, int strips) {
    scenes::MeshTriangles mesh;
    for (const Vec2& point : profile) {
        for (int i = 0; i <= strips; ++i) {
            const float z = width / static_cast<float>(strips) * scenes::centred(i, strips + 1);
            mesh.vertices.emplace_back(point.x, point.y, z);
        }
    }
    const auto row = static_cast<std::uint32_t>(strips + 1);
    for (std::uint32_t corner = 0; corner + row < mesh.vertices.size(); ++corner) {
        if ((corner + 1) % row == 0) continue;
        mesh.indices.insert(mesh.indices.end(),
                            {corner, corner + 1, corner + row + 1, corner, corner + row + 1, corner + row});
    }
    return mesh;
}

/// Adds a static body of a chain or a mesh.
template <int D>
void add_level(Blueprint<D>& plan, const auto& shape, const BodyDetails<D>& details = {}) {
    plan.add_body({.type = BodyType::Static, .details = plan.add_details(details)});
    plan.attach(plan.add_shape(shape));
}

/// Adds ground that follows `profile` from left to right. The last two arguments are those of `extrude`, for 3D.
template <int D>
void add_profile(Blueprint<D>& plan, const std::vector<Vec2>& profile, const BodyDetails<D>& details = {},
                 float width = 20, int strips = 1) {
    if constexpr (D == 2) {
        add_level(plan, scenes::ChainPoints{profile}, details);
    } else {
        add_level(plan, extrude(profile, width, strips), details);
    }
}

}  // namespace strobe::bench::accuracy

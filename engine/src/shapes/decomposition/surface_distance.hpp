#pragma once

#include <optional>

#include "shapes/decomposition/lattice.hpp"
#include "shapes/levels/level_tree.hpp"

namespace strobe::detail {

/// A place at which a hull stands out from a mesh.
struct Bulge {
    Vector3 point;
    float distance;
};

/// Measures hulls against the triangles themselves. That is slower than the lattice, but also sees between its nodes.
class SurfaceDistance {
public:
    /// Both must outlive it.
    SurfaceDistance(const TriangleSoup& soup, const Lattice& lattice, float tolerance);

    /// Some point of `facet` that is farther from the solid than the tolerance, if there is one.
    [[nodiscard]] std::optional<Bulge> find_bulge(const Part<3>& facet) const;

private:
    struct Nearest {
        float distance;
        Index triangle = no_index;
    };

    /// No triangle if none is within `reach`.
    [[nodiscard]] Nearest nearest_to(const Vector3& point, float reach) const;
    [[nodiscard]] bool crosses_mesh(const Vector3& from, const Vector3& to) const;
    [[nodiscard]] bool is_solid(const Vector3& point) const;

    const TriangleSoup& soup_;
    const Lattice& lattice_;
    float tolerance_;
    LevelTree<3> tree_;  ///< A leaf is one triangle.
};

}  // namespace strobe::detail

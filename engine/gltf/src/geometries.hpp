#pragma once

#include <map>
#include <tuple>

#include "triangles.hpp"

namespace strobe::gltf::detail {

/// Makes the shapes of colliders, and shares them between the nodes that use one geometry.
class Geometries {
public:
    Geometries(const Document& document, const NodeTree& tree, const DecompositionOptions& decomposition)
        : document_(document), tree_(tree), reader_(document, tree), decomposition_(decomposition) {}

    /// For a collider's or a trigger's `geometry`, in the frame of `placed.pose`. Concave triangles are decomposed if
    /// the shape `needs_inside`.
    Shape3 shape_for(const Field& geometry, const Factored& placed, bool needs_inside);
    /// A node's own mesh, as part of a level. Nothing if no triangle has an area.
    std::optional<Shape3> level_for(std::size_t node, const Factored& placed);

private:
    enum class Source : std::uint8_t { Mesh, Node, Subtree };
    enum class Use : std::uint8_t { Surface, Hull, Decomposition };
    struct Recipe {
        Source source;
        std::size_t index;
        Use use;
    };

    /// The same by its mesh, if that is all that a node has.
    [[nodiscard]] Recipe simplified(Recipe recipe) const;
    Result<Shape3> build(const Recipe& recipe, const Factored& placed);
    Result<Shape3> build_stretched(const Recipe& recipe, const Affine& stretch);

    const Document& document_;
    const NodeTree& tree_;
    TriangleReader reader_;
    DecompositionOptions decomposition_;
    std::map<std::tuple<Source, std::size_t, Use, std::array<float, 9>>, Result<Shape3>> built_;
};

}  // namespace strobe::gltf::detail

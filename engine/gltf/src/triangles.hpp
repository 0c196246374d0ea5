#pragma once

#include "accessors.hpp"
#include "node_tree.hpp"

namespace strobe::gltf::detail {

/// The vertices of points and lines are among the vertices too, so that a hull takes them in.
struct Triangles {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;

    void append(const Triangles& other, const Affine& transform);
};

/// Reads meshes as they are posed: with their morph weights and their skins.
class TriangleReader {
public:
    TriangleReader(const Document& document, const NodeTree& tree)
        : model_(document.model()), tree_(tree), accessors_(model_) {}

    Triangles of_mesh(std::size_t mesh) { return read_mesh(mesh, nullptr); }
    /// In the node's frame. It must have a mesh.
    Triangles of_node(const TreeNode& node);
    /// The meshes of a node and of all below it, in its frame.
    Triangles under_node(std::size_t index);

private:
    Triangles read_mesh(std::size_t index, const TreeNode* node);
    std::vector<Vec3> read_vectors(int accessor, const std::string& user);
    std::vector<std::uint32_t> read_indices(const tinygltf::Primitive& primitive, std::size_t vertex_count,
                                            const std::string& user);
    void apply_skin(std::vector<Vec3>& vertices, const tinygltf::Primitive& primitive, const TreeNode& node);

    const tinygltf::Model& model_;
    const NodeTree& tree_;
    Accessors accessors_;
};

}  // namespace strobe::gltf::detail

#pragma once

#include "affine.hpp"
#include "document.hpp"

namespace strobe::gltf::detail {

struct TreeNode {
    Field field;  ///< Its path is its number and its name, as messages give them.
    Affine local;
    Affine world;
    std::optional<std::size_t> parent;
    std::vector<std::size_t> children;

    [[nodiscard]] Field physics(const std::string& key) const {
        const Field own = field["extensions"][physics_extension][key];
        return own.renamed(field.path() + ": " + key);
    }
};

/// The file's nodes, which are checked to be trees.
struct NodeTree {
    NodeTree(const Document& document, const Pose3& origin);

    std::vector<TreeNode> nodes;
    std::vector<std::size_t> in_scene;  ///< Parents come before their children.

    /// Calls `visit(index, depth)` for a node and all below it, parents first.
    template <class Visit>
    void for_each_under(std::size_t node, const Visit& visit, int depth = 1) const {
        visit(node, depth);
        for (const std::size_t child : nodes[node].children) for_each_under(child, visit, depth + 1);
    }

private:
    /// `roots` are all nodes without a parent, which count if the file has no scene.
    void list_scene(const Field& root, std::vector<std::size_t> roots);
};

}  // namespace strobe::gltf::detail

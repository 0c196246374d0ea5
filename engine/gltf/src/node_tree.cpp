#include "node_tree.hpp"

#include <strobe/gltf.hpp>

namespace strobe::gltf::detail {
namespace {

TreeNode read_node(const Field& given, std::size_t index) {
    const std::string name = given["name"].text().substr(0, 80);
    const Field field = given.renamed("node " + std::to_string(index) + (name.empty() ? "" : " \"" + name + "\""));
    const Affine local = field["matrix"] ? Affine::of(std::span<const float>(field["matrix"].numbers(16)))
                                         : Affine::of({field["translation"].vector(), field["rotation"].rotation()},
                                                      field["scale"].vector({1, 1, 1}));
    return {field, local, {}, {}, {}};
}

}  // namespace

NodeTree::NodeTree(const Document& document, const Pose3& origin) {
    const Field root = document.root();
    for (const Field& given : root["nodes"].items()) nodes.push_back(read_node(given, nodes.size()));
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        for (const Field& child : nodes[i].field["children"].items()) {
            TreeNode& own = nodes[nodes[i].children.emplace_back(child.index(nodes.size(), "node"))];
            if (std::exchange(own.parent, i)) own.field.fail("has two parents");
        }
    }

    std::vector<bool> is_reached(nodes.size());
    std::vector<std::size_t> roots;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (nodes[i].parent) continue;
        roots.push_back(i);
        for_each_under(i, [&](std::size_t index, int depth) {
            TreeNode& node = nodes[index];
            if (depth > max_depth) node.field.fail("is nested more than " + std::to_string(max_depth) + " deep");
            node.world = (node.parent ? nodes[*node.parent].world : Affine::of(origin)) * node.local;
            is_reached[index] = true;
        });
    }
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (!is_reached[i]) nodes[i].field.fail("is in a cycle of nodes, or under one");
    }

    list_scene(root, std::move(roots));
}

void NodeTree::list_scene(const Field& root, std::vector<std::size_t> roots) {
    if (root["scene"] || root["scenes"].size() > 0) {
        const Field scene = root["scene"] ? root["scene"].item_of(root["scenes"], "scene") : root["scenes"].at(0);
        roots.clear();
        for (const Field& index : scene["nodes"].items()) roots.push_back(index.index(nodes.size(), "node"));
    }
    std::vector<bool> is_listed(nodes.size());
    for (const std::size_t top : roots) {
        if (is_listed[top]) continue;
        for_each_under(top, [&](std::size_t index, int /*depth*/) {
            if (!is_listed[index]) in_scene.push_back(index);
            is_listed[index] = true;
        });
    }
}

}  // namespace strobe::gltf::detail

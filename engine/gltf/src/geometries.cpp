#include "geometries.hpp"

#include "implicit_shapes.hpp"

namespace strobe::gltf::detail {
namespace {

template <class Built>
Result<Shape3> as_shape(const Result<Built>& built) {
    if (!built) return built.error();
    return Shape3(*built);
}

/// Rounded to five digits, so that instances whose scales differ only by rounding share a shape.
std::array<float, 9> key_of(const Affine& stretch) {
    const float size = std::max({length(stretch.axes[0]), length(stretch.axes[1]), length(stretch.axes[2])});
    const float step = std::ldexp(1.0f, std::ilogb(size) - 17);
    std::array<float, 9> key{};
    for (std::size_t i = 0; i < key.size(); ++i)
        key[i] = std::round(stretch.axes[i / 3][static_cast<int>(i % 3)] / step) * step;
    return key;
}

}  // namespace

Shape3 Geometries::shape_for(const Field& geometry, const Factored& placed, bool needs_inside) {
    const Field root = document_.root();
    const std::size_t mesh_count = document_.model().meshes.size();
    Recipe recipe{Source::Mesh, 0,
                  geometry["convexHull"].flag() ? Use::Hull
                  : needs_inside                ? Use::Decomposition
                                                : Use::Surface};
    if (geometry["shape"]) {
        // glTF 2.1 has the list in its core, and adds two types that name a mesh.
        const Field listed = root["extensions"]["KHR_implicit_shapes"]["shapes"];
        const Field found = geometry["shape"].item_of(listed ? listed : root["shapes"], "shape");
        const Field shape = found.renamed(geometry.path() + ": " + found.path());
        const std::string type = shape["type"].text();
        if (type != "convex" && type != "concave") return implicit_shape(shape, placed, needs_inside, geometry.path());
        recipe.index = (shape[type]["mesh"] ? shape[type]["mesh"] : shape["mesh"]).index(mesh_count, "mesh");
        if (type == "convex") recipe.use = Use::Hull;
    } else if (geometry["mesh"]) {
        recipe.index = geometry["mesh"].index(mesh_count, "mesh");
    } else if (geometry["node"]) {
        recipe = simplified({Source::Subtree, geometry["node"].index(tree_.nodes.size(), "node"), recipe.use});
    } else {
        geometry.fail("must have a shape, a mesh or a node");
    }
    return built_for(geometry.path(), build(recipe, placed));
}

std::optional<Shape3> Geometries::level_for(std::size_t node, const Factored& placed) {
    const Result<Shape3> shape = build(simplified({Source::Node, node, Use::Surface}), placed);
    if (!shape && shape.error().code == ErrorCode::WrongKind) return std::nullopt;
    return built_for(tree_.nodes[node].field.path(), shape);
}

Geometries::Recipe Geometries::simplified(Recipe recipe) const {
    const TreeNode& node = tree_.nodes[recipe.index];
    if ((recipe.source == Source::Subtree && !node.children.empty()) || !node.field["mesh"] || node.field["skin"] ||
        node.field["weights"])
        return recipe;
    return {Source::Mesh, node.field["mesh"].index(document_.model().meshes.size(), "mesh"), recipe.use};
}

/// Meshes and hulls can be scaled as instances. Any other stretch goes into the vertices.
Result<Shape3> Geometries::build(const Recipe& recipe, const Factored& placed) {
    const Vec3& scale = placed.scale;
    const bool is_instance = !placed.is_sheared && recipe.use != Use::Decomposition &&
                             std::min({std::abs(scale.x), scale.y, scale.z}) > 1e-5f;
    const Affine stretch = is_instance ? Affine{} : placed.stretch;
    const std::tuple key{recipe.source, recipe.index, recipe.use, key_of(stretch)};
    if (!built_.contains(key)) built_.emplace(key, build_stretched(recipe, stretch));
    const Result<Shape3>& shape = built_.at(key);
    if (!shape || !is_instance || length(scale - Vec3{1, 1, 1}) < 1e-5f) return shape;
    if (const Mesh* mesh = shape->get_if<Mesh>()) return Shape3(mesh->scaled(scale));
    return Shape3(shape->get_if<Hull3>()->scaled(scale));
}

Result<Shape3> Geometries::build_stretched(const Recipe& recipe, const Affine& stretch) {
    Triangles mesh;
    mesh.append(recipe.source == Source::Mesh   ? reader_.of_mesh(recipe.index)
                : recipe.source == Source::Node ? reader_.of_node(tree_.nodes[recipe.index])
                                                : reader_.under_node(recipe.index),
                stretch);
    if (recipe.use == Use::Hull) return as_shape(Hull3::from_points(mesh.vertices));
    bool has_area = false;
    for (std::size_t i = 0; i < mesh.indices.size() && !has_area; i += 3) {
        const Vec3& corner = mesh.vertices[mesh.indices[i]];
        has_area =
            cross(mesh.vertices[mesh.indices[i + 1]] - corner, mesh.vertices[mesh.indices[i + 2]] - corner) != Vec3{};
    }
    if (!has_area) return Error{ErrorCode::WrongKind, "it has no triangle with an area"};
    if (recipe.use == Use::Decomposition)
        return as_shape(Compound3::from_mesh(mesh.vertices, mesh.indices, decomposition_));
    // A face that an artist has left the wrong way round must not let things fall through.
    return as_shape(Mesh::from_triangles(mesh.vertices, mesh.indices, {.two_sided = true}));
}

}  // namespace strobe::gltf::detail

#include "triangles.hpp"

#include <numeric>

namespace strobe::gltf::detail {
namespace {

/// -1 if there is none.
int attribute_of(const std::map<std::string, int>& attributes, const std::string& name) {
    const auto found = attributes.find(name);
    return found != attributes.end() ? found->second : -1;
}

/// Strips and fans become separate triangles. Points and lines have none.
std::vector<std::uint32_t> as_triangles(const std::vector<std::uint32_t>& indices, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES)
        return {indices.begin(), indices.end() - static_cast<std::ptrdiff_t>(indices.size() % 3)};
    std::vector<std::uint32_t> list;
    for (std::size_t i = 0; i + 2 < indices.size(); ++i) {
        if (mode == TINYGLTF_MODE_TRIANGLE_STRIP)
            list.insert(list.end(), {indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]});
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN) list.insert(list.end(), {indices[0], indices[i + 1], indices[i + 2]});
    }
    return list;
}

}  // namespace

void Triangles::append(const Triangles& other, const Affine& transform) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    for (const Vec3& vertex : other.vertices) vertices.push_back(transform * vertex);
    const bool mirrors = transform.determinant() < 0;
    for (std::size_t i = 0; i < other.indices.size(); ++i)
        indices.push_back(first + other.indices[mirrors ? other.indices.size() - 1 - i : i]);
}

Triangles TriangleReader::of_node(const TreeNode& node) {
    return read_mesh(node.field["mesh"].index(model_.meshes.size(), "mesh"), &node);
}

Triangles TriangleReader::under_node(std::size_t index) {
    Triangles all;
    std::vector<Affine> frames;  // By depth.
    tree_.for_each_under(index, [&](std::size_t own, int depth) {
        const TreeNode& node = tree_.nodes[own];
        frames.resize(static_cast<std::size_t>(depth - 1));
        frames.push_back(frames.empty() ? Affine{} : frames.back() * node.local);
        if (node.field["mesh"]) all.append(of_node(node), frames.back());
    });
    return all;
}

Triangles TriangleReader::read_mesh(std::size_t index, const TreeNode* node) {
    const tinygltf::Mesh& mesh = model_.meshes[index];
    const std::string name = "mesh " + std::to_string(index);
    std::vector<float> weights(mesh.weights.size());
    std::ranges::transform(mesh.weights, weights.begin(),
                           [](double weight) { return static_cast<float>(std::clamp(weight, -1e30, 1e30)); });
    if (node != nullptr && node->field["weights"])
        weights = node->field["weights"].numbers(node->field["weights"].size());

    Triangles all;
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
        if (!primitive.attributes.contains("POSITION")) continue;
        Triangles own{read_vectors(primitive.attributes.at("POSITION"), name), {}};
        for (std::size_t i = 0; i < std::min(weights.size(), primitive.targets.size()); ++i) {
            const int target = attribute_of(primitive.targets[i], "POSITION");
            if (weights[i] == 0 || target == -1) continue;
            const std::vector<Vec3> moves = read_vectors(target, name);
            for (std::size_t k = 0; k < std::min(moves.size(), own.vertices.size()); ++k)
                own.vertices[k] += moves[k] * weights[i];
        }
        if (node != nullptr && node->field["skin"]) apply_skin(own.vertices, primitive, *node);
        own.indices = as_triangles(read_indices(primitive, own.vertices.size(), name), primitive.mode);
        all.append(own, {});
    }
    return all;
}

std::vector<Vec3> TriangleReader::read_vectors(int accessor, const std::string& user) {
    const std::vector<double> numbers = accessors_.read(accessor, TINYGLTF_TYPE_VEC3, user);
    std::vector<Vec3> vectors(numbers.size() / 3);
    for (std::size_t i = 0; i < numbers.size(); ++i)
        vectors[i / 3][static_cast<int>(i % 3)] = static_cast<float>(numbers[i]);
    return vectors;
}

std::vector<std::uint32_t> TriangleReader::read_indices(const tinygltf::Primitive& primitive, std::size_t vertex_count,
                                                        const std::string& user) {
    std::vector<std::uint32_t> indices;
    if (!primitive.attributes.contains("indices")) {
        indices.resize(vertex_count);
        std::iota(indices.begin(), indices.end(), 0U);
        return indices;
    }
    const int accessor = primitive.attributes.at("indices");
    for (const double index : accessors_.read(accessor, TINYGLTF_TYPE_SCALAR, user)) {
        if (index < 0 || index >= static_cast<double>(vertex_count))
            throw Failure("accessor " + std::to_string(accessor) + " has an index past the " +
                          std::to_string(vertex_count) + " vertices of " + user);
        indices.push_back(static_cast<std::uint32_t>(index));
    }
    return indices;
}

/// A skin puts its vertices in the world, whatever the transform of their node.
void TriangleReader::apply_skin(std::vector<Vec3>& vertices, const tinygltf::Primitive& primitive,
                                const TreeNode& node) {
    const std::string user = "the skin of " + node.field.path();
    const tinygltf::Skin& skin = model_.skins[node.field["skin"].index(model_.skins.size(), "skin")];
    const std::vector<double> binds = skin.inverseBindMatrices == -1
                                          ? std::vector<double>()
                                          : accessors_.read(skin.inverseBindMatrices, TINYGLTF_TYPE_MAT4, user);
    std::vector<Affine> bones;
    for (const int joint : skin.joints) {
        const std::size_t first = 16 * bones.size();
        const Affine bind = first < binds.size() ? Affine::of(std::span(binds).subspan(first)) : Affine{};
        bones.push_back(node.world.inverse() *
                        tree_.nodes[checked_index(joint, tree_.nodes.size(), user, "node")].world * bind);
    }

    const std::vector<Vec3> unposed = vertices;
    for (int set = 0; primitive.attributes.contains("JOINTS_" + std::to_string(set)); ++set) {
        const auto read = [&](const char* kind) {
            return accessors_.read(attribute_of(primitive.attributes, kind + std::to_string(set)), TINYGLTF_TYPE_VEC4,
                                   user);
        };
        const std::vector<double> joints = read("JOINTS_");
        const std::vector<double> weights = read("WEIGHTS_");
        if (set == 0) std::ranges::fill(vertices, Vec3{});
        for (std::size_t i = 0; i < std::min({joints.size(), weights.size(), 4 * vertices.size()}); ++i) {
            const Affine& bone = bones[checked_index(static_cast<long long>(std::clamp(joints[i], -1.0, 1e9)),
                                                     bones.size(), user, "joint")];
            vertices[i / 4] += bone * unposed[i / 4] * static_cast<float>(weights[i]);
        }
    }
}

}  // namespace strobe::gltf::detail

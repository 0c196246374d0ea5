#include "testbed/files/asset_scene.hpp"

#include "testbed/files/obj.hpp"
#include "testbed/files/saved_files.hpp"

#include <strobe/gltf.hpp>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <map>

namespace strobe::testbed {
namespace {

namespace fs = std::filesystem;

/// By `ColliderId::index`.
using Colors = std::map<std::uint32_t, Color>;

constexpr std::size_t most_labels = 30;  // More would hide the scene. The inspector still names each body.

/// A collider often has no mesh of its own, and stands in for that of another node on its body.
Result<Colors> add_gltf(World3& world, const fs::path& path) {
    const Result<gltf::Scene> scene = gltf::load(world, path);
    if (!scene) return scene.error();
    Colors of_bodies;
    for (const gltf::Node& node : scene->nodes) {
        if (node.body && node.color) of_bodies.emplace(node.body.index, *node.color);
    }
    Colors colors;
    for (const gltf::Node& node : scene->nodes) {
        if (!of_bodies.contains(node.body.index)) continue;
        for (const ColliderId id : node.colliders)
            colors[id.index] = node.color.value_or(of_bodies.at(node.body.index));
    }
    return colors;
}

/// Each object is a static body, with a collider for each of its materials.
Result<Colors> add_obj(World3& world, const fs::path& path) {
    const Result<ObjModel> model = read_obj(path.string());
    if (!model) return model.error();
    const std::map<std::string, Color> materials =
        read_colors((path.parent_path() / fs::path(model->material_file).filename()).string());
    // A model in map coordinates would lose its detail in floats.
    const std::array<double, 3>& first = model->vertices.front();
    const bool is_far = std::ranges::any_of(first, [](double coordinate) { return std::abs(coordinate) > 1e4; });
    const std::array<double, 3> origin = is_far ? first : std::array<double, 3>{};

    std::map<std::string, BodyId> bodies;
    Colors colors;
    Error failure{ErrorCode::InvalidGeometry, "it has no faces"};
    for (std::size_t i = 0; i < model->pieces.size(); ++i) {
        const ObjPiece& piece = model->pieces[i];
        const std::size_t end = i + 1 < model->pieces.size() ? model->pieces[i + 1].first_index : model->indices.size();
        std::vector<Vec3> corners;
        std::vector<std::uint32_t> indices;
        for (std::size_t k = piece.first_index; k < end; ++k) {
            const auto along = [&](std::size_t axis) {
                return static_cast<float>(model->vertices[model->indices[k]][axis] - origin[axis]);
            };
            indices.push_back(static_cast<std::uint32_t>(corners.size()));
            corners.emplace_back(along(0), along(1), along(2));
        }
        const Result<Mesh> mesh = Mesh::from_triangles(corners, indices, {.two_sided = true});
        if (!mesh) {
            failure = mesh.error();
            continue;
        }
        BodyId& body = bodies[piece.name];
        if (!body) body = world.create_body({.type = BodyType::Static, .name = piece.name});
        const ColliderId collider = world.create_collider(body, *mesh, {.name = piece.material});
        if (materials.contains(piece.material)) colors[collider.index] = materials.at(piece.material);
    }
    if (bodies.empty()) return failure;
    return colors;
}

/// Around all of `colliders` but planes and the like, which would put the camera out of sight.
Bounds3 bounds_of(const World3& world, const std::vector<ColliderId>& colliders) {
    std::optional<Bounds3> all;
    for (const ColliderId id : colliders) {
        const Bounds3 own = world.collider(id).bounds();
        if (length(own.max - own.min) > 1e5f) continue;
        if (!all) all = own;
        for (int axis = 0; axis < 3; ++axis) {
            all->min[axis] = std::min(all->min[axis], own.min[axis]);
            all->max[axis] = std::max(all->max[axis], own.max[axis]);
        }
    }
    return all.value_or(Bounds3{{-1, -1, -1}, {1, 1, 1}});
}

/// Of the bodies that move, if there are any.
scenes::Viewpoint view_of_asset(const World3& world) {
    std::vector<ColliderId> shown = world.colliders();
    const auto is_scenery = [&](ColliderId id) {
        return world.body(world.collider(id).body()).type() == BodyType::Static;
    };
    const bool has_motion = !std::ranges::all_of(shown, is_scenery);
    if (has_motion) std::erase_if(shown, is_scenery);
    const Bounds3 box = bounds_of(world, shown);
    return {(box.min + box.max) / 2, (has_motion ? 0.8f : 0.55f) * length(box.max - box.min)};
}

std::vector<scenes::Label<3>> labels_of(const World3& world) {
    std::vector<scenes::Label<3>> labels;
    for (const BodyId id : world.bodies()) {
        const ConstBody3 body = world.body(id);
        if (body.name().empty() || body.colliders().empty()) continue;
        const Bounds3 box = bounds_of(world, body.colliders());
        labels.push_back({body.local_point((box.min + box.max) / 2), std::string(body.name()), id});
    }
    if (labels.size() > most_labels) labels.clear();
    return labels;
}

}  // namespace

Result<scenes::Scene> open_file(const std::string& path) {
    std::string extension = fs::path(path).extension().string();
    for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    const bool is_obj = extension == ".obj";
    if (!is_obj && extension != ".gltf" && extension != ".glb") return open_saved_file(path);

    World3 loaded;
    const Result<Colors> colors = (is_obj ? add_obj : add_gltf)(loaded, path);
    if (!colors)
        return Error{colors.error().code, (is_obj ? "cannot load '" + path + "': " : "") + colors.error().message};
    Snapshot3 start;
    loaded.save(start);
    scenes::Script<3> script{.color_of =
                                 [own = *colors](const DrawnShape3& drawn) {
                                     const auto found = own.find(drawn.collider.index);
                                     return found != own.end() ? std::optional(found->second) : std::nullopt;
                                 },
                             .labels = labels_of(loaded)};
    return scenes::make_scene<3>("asset", fs::path(path).filename().string(), view_of_asset(loaded),
                                 [start, script](World3& world) {
                                     world.restore(start);
                                     return script;
                                 });
}

}  // namespace strobe::testbed

#include "scene_builder.hpp"

#include "joints.hpp"
#include "motion.hpp"

namespace strobe::gltf::detail {
namespace {

/// From linear light to sRGB.
std::uint8_t encoded(float linear) {
    const double share = std::clamp(static_cast<double>(linear), 0.0, 1.0);
    return static_cast<std::uint8_t>(
        std::lround(255 * (share <= 0.0031308 ? 12.92 * share : 1.055 * std::pow(share, 1 / 2.4) - 0.055)));
}

std::optional<Color> color_of(const Field& mesh, const Field& materials) {
    for (const Field& primitive : mesh["primitives"].items()) {
        if (!primitive["material"]) continue;
        const Field base =
            primitive["material"].item_of(materials, "material")["pbrMetallicRoughness"]["baseColorFactor"];
        const std::vector<float> shares = base ? base.numbers(4) : std::vector<float>(4, 1);
        return Color{encoded(shares[0]), encoded(shares[1]), encoded(shares[2])};
    }
    return std::nullopt;
}

}  // namespace

SceneBuilder::SceneBuilder(const Document& document, const Options& options)
    : document_(document),
      options_(options),
      tree_(document, options.pose),
      geometries_(document, tree_, options.decomposition),
      surfaces_(document),
      has_physics_(std::ranges::any_of(tree_.nodes, [](const TreeNode& node) {
          return node.physics("motion") || node.physics("collider") || node.physics("trigger");
      })) {}

Scene SceneBuilder::add_to(World3& world) {
    world_ = &world;
    errors_before_ = world.error_count();
    scene_ = {};
    owners_.assign(tree_.nodes.size(), std::nullopt);
    for (const TreeNode& node : tree_.nodes) scene_.nodes.push_back(describe(node));
    for (const std::size_t index : tree_.in_scene) add_node(index);
    for (const std::size_t index : tree_.in_scene) {
        const TreeNode& node = tree_.nodes[index];
        turn_to(index);
        if (node.physics("motion"))
            apply_motion(node.physics("motion"), Factored(node.world).stretch, world.body(scene_.nodes[index].body));
    }
    for (const std::size_t index : tree_.in_scene) add_joint(index);
    stop_at_error();
    return std::move(scene_);
}

Node SceneBuilder::describe(const TreeNode& node) const {
    const Factored placed(node.world);
    if (!std::isfinite(length(placed.scale) + length(placed.pose.position)))
        node.field.fail("has a transform that is too large");
    Node described{.name = node.field["name"].text(), .pose = placed.pose, .scale = placed.scale};
    if (!node.field["mesh"]) return described;
    const tinygltf::Model& model = document_.model();
    const std::size_t mesh = node.field["mesh"].index(model.meshes.size(), "mesh");
    described.mesh = static_cast<int>(mesh);
    described.color =
        color_of(node.field["mesh"].item_of(document_.root()["meshes"], "mesh"), document_.root()["materials"]);
    return described;
}

/// All that is under a motion moves with it, and the parts of a compound trigger share a body too.
bool SceneBuilder::needs_body(std::size_t index) const {
    const TreeNode& node = tree_.nodes[index];
    if (node.physics("motion")) return true;
    if (const std::optional<std::size_t> owner = owners_[index]) {
        const TreeNode& above = tree_.nodes[*owner];
        if (above.physics("motion") || (above.physics("trigger")["nodes"] && !node.physics("collider"))) return false;
    }
    return node.physics("collider") || node.physics("trigger");
}

void SceneBuilder::add_body(std::size_t index) {
    const Field motion = tree_.nodes[index].physics("motion");
    Node& node = scene_.nodes[index];
    const Pose3 pose = std::exchange(node.pose, {});
    node.body = world_->create_body({.type = motion ? type_of(motion) : BodyType::Static,
                                     .position = pose.position,
                                     .rotation = pose.rotation,
                                     .name = node.name});
    stop_at_error();
    owners_[index] = index;
    scene_.bodies.push_back(node.body);
    scene_.body_nodes.push_back(static_cast<int>(index));
}

void SceneBuilder::add_node(std::size_t index) {
    turn_to(index);
    const TreeNode& node = tree_.nodes[index];
    const Factored placed(node.world);
    const bool is_hidden = placed.scale == Vec3{};
    const std::optional<Shape3> level =
        !has_physics_ && node.field["mesh"] && !is_hidden ? geometries_.level_for(index, placed) : std::nullopt;
    if (node.parent) owners_[index] = owners_[*node.parent];
    Node& own = scene_.nodes[index];
    if (level || needs_body(index)) {
        add_body(index);
    } else if (const std::optional<std::size_t> owner = owners_[index]) {
        own.body = scene_.nodes[*owner].body;
        own.pose = world_->body(own.body).pose().inverse() * own.pose;
    }

    if (level) add_collider(index, *level, node.physics("collider"), false);
    for (const bool is_trigger : {false, true}) {
        const Field collider = node.physics(is_trigger ? "trigger" : "collider");
        if (!collider || collider["nodes"] || is_hidden) continue;
        const bool needs_inside = is_trigger || world_->body(own.body).type() == BodyType::Dynamic;
        add_collider(index, geometries_.shape_for(collider["geometry"], placed, needs_inside), collider, is_trigger);
    }
}

void SceneBuilder::add_collider(std::size_t index, const Shape3& shape, const Field& collider, bool is_sensor) {
    Node& node = scene_.nodes[index];
    ColliderDef3 def{.pose = node.pose, .density = options_.density, .sensor = is_sensor, .name = node.name};
    surfaces_.apply(collider, def);
    node.colliders.push_back(world_->create_collider(node.body, shape, def));
}

void SceneBuilder::add_joint(std::size_t index) {
    const Field joint = tree_.nodes[index].physics("joint");
    if (!joint) return;
    turn_to(index);
    const std::size_t connected = joint["connectedNode"].index(tree_.nodes.size(), "node");
    const Field found = joint["joint"].item_of(document_.physics("physicsJoints"), "physics joint");
    const Node& a = scene_.nodes[index];
    const Node& b = scene_.nodes[connected];
    if (a.body == b.body) return;
    // Only a joint's first body can be the world itself.
    if (!b.body) add_body(connected);
    const SixDofJointDef ends{.body_a = a.body,
                              .body_b = b.body,
                              .frame_a = a.pose,
                              .frame_b = b.pose,
                              .collide_connected = joint["enableCollision"].flag(),
                              .name = a.name};
    for (const JointId id : create_joints(*world_, found.renamed(joint.path() + ": " + found.path()), ends))
        scene_.joints.push_back(id);
}

void SceneBuilder::turn_to(std::size_t index) {
    stop_at_error();
    subject_ = tree_.nodes[index].field.path();
}

void SceneBuilder::stop_at_error() const {
    if (world_->error_count() != errors_before_) throw Failure(subject_ + ": the world has refused it");
}

}  // namespace strobe::gltf::detail

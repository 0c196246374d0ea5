// The importer of glTF files.

#include <strobe/gltf.hpp>

#include "../0.1/stage.hpp"

namespace compatibility::release_0_2 {

using namespace release_0_1;

static_assert(gltf::max_bytes >= 1U << 30U && gltf::max_depth >= 256 && gltf::max_elements >= 100'000'000);

USE(gltf_scenes) {
    constexpr std::string_view file = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "extensions": {"KHR_implicit_shapes": {"shapes": [{"type": "box"}]}},
        "nodes": [{"name": "crate", "scale": [2, 1, 1],
                   "extensions": {"KHR_physics_rigid_bodies": {"motion": {}, "collider": {"geometry": {"shape": 0}}}}}]})";
    World3 world = strict_world<3>();
    const gltf::Options options{.pose = {{0, 5, 0}}, .density = 10, .decomposition = {}, .folder = {}};
    const Result<gltf::Scene> scene = gltf::load(world, std::as_bytes(std::span(file)), options);
    REQUIRE(scene && scene->bodies.size() == 1 && scene->joints.empty() && scene->body_nodes == std::vector{0});
    const gltf::Node& node = scene->nodes[0];
    CHECK(node.name == "crate" && node.body == scene->find_body("crate") && node.colliders.size() == 1);
    CHECK(node.pose.position == Vec3{} && node.scale == Vec3{2, 1, 1} && node.mesh == -1 && !node.color);
    CHECK(is_near(world.body(node.body).mass(), 20) && world.body(node.body).position().y == 5);
    CHECK(gltf::load(world, "no such file.glb").error().code == ErrorCode::Io);
}

}  // namespace compatibility::release_0_2

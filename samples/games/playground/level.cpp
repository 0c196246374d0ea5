#include "games/playground/level.hpp"

#include "games/playground/directions.hpp"
#include "games/playground/kind.hpp"
#include "games/playground/pond.hpp"
#include "games/playground/terrain.hpp"
#include "games/playground/yard.hpp"

#include <cmath>

namespace strobe::playground {
namespace {

/// A fixed box that stands on `foot`.
BodyId add_block(World3& world, const Position3& foot, const Vec3& size, Kind kind) {
    const BodyId block = world.create_body({.type = BodyType::Static, .position = foot + up * (size.y / 2)});
    world.create_collider(block, Box3{size / 2}, {.user_data = user_data(kind)});
    return block;
}

std::vector<BodyId> add_cans(World3& world, const Position3& foot) {
    constexpr Cylinder can{.half_height = 0.4f, .radius = 0.27f};
    constexpr float shelf_height = 1.4f;
    const BodyId shelf = add_block(world, foot, {6, shelf_height, 0.6f}, Kind::Stone);
    world.create_collider(
        shelf, Box3{{3, 0.5f, 0.3f}},
        {.pose = {{0, shelf_height / 2 + 0.5f}}, .sensor = true, .user_data = user_data(Kind::Shelf)});
    std::vector<BodyId> cans;
    for (const float x : {-2.4f, -1.2f, 0.0f, 1.2f, 2.4f}) {
        cans.push_back(world.create_body({.position = foot + Vec3{x, shelf_height + can.half_height}, .name = "can"}));
        world.create_collider(
            cans.back(), can,
            {.density = 80, .material = {.rolling_resistance = 0.05f}, .user_data = user_data(Kind::Can)});
    }
    return cans;
}

/// A pyramid, one crate thick along x.
std::vector<BodyId> add_crates(World3& world, const Position3& foot) {
    constexpr int rows = 5;
    constexpr float half = 0.4f;
    std::vector<BodyId> crates;
    for (int row = 0; row < rows; ++row) {
        for (int place = row - rows + 1; place < rows - row; place += 2) {
            const Vec3 offset{0, half * static_cast<float>(2 * row + 1), 1.1f * half * static_cast<float>(place)};
            crates.push_back(world.create_body({.position = foot + offset, .name = "crate"}));
            world.create_collider(crates.back(), Box3{{half, half, half}},
                                  {.density = 15, .user_data = user_data(Kind::Crate)});
        }
    }
    return crates;
}

/// On the ground, `radius` metres from the origin and `angle` to the left from x. It faces on round that circle.
BodyId add_landmark(World3& world, float radius, float angle) {
    Position3 foot = turn_to(angle) * Vec3{radius, 0, 0};
    foot.y = terrain_height(foot.x, foot.z);
    return world.create_body({.type = BodyType::Static, .position = foot, .rotation = turn_to(angle)});
}

void add_trees(World3& world) {
    for (int index = 0; index < 26; ++index) {
        const auto place = static_cast<float>(index);
        const float size = 1.9f + 0.4f * std::sin(5 * place);
        const BodyId tree = add_landmark(world, 51 + 4 * std::sin(2.3f * place), 2 * pi * place / 26);
        world.create_collider(tree, Capsule3{-up, 3 * up, 0.35f}, {.user_data = user_data(Kind::Trunk)});
        world.create_collider(tree, Sphere{size}, {.pose = {(2.3f + size) * up}, .user_data = user_data(Kind::Leaves)});
    }
}

/// Two posts and a bar across the road, with a sensor between them.
BodyId add_gate(World3& world, float angle) {
    constexpr float half_width = 5;
    constexpr float height = 6.5f;
    const BodyId gate = add_landmark(world, road_radius, angle);
    const ColliderDef3 post{.user_data = user_data(Kind::Post)};
    for (const float side : {-half_width, half_width}) {
        world.create_collider(gate, Capsule3{{side, -2}, {side, height}, 0.25f}, post);
    }
    world.create_collider(gate, Capsule3{{-half_width, height}, {half_width, height}, 0.25f}, post);
    world.create_collider(gate, Box3{{half_width, height / 2 + 1, 0.05f}},
                          {.pose = {{0, height / 2 - 1}}, .sensor = true, .user_data = user_data(Kind::Gate)});
    return gate;
}

}  // namespace

Level build_level(World3& world) {
    add_terrain(world);
    add_trees(world);
    const gltf::Scene yard = load_yard(world);
    return {.star = yard.find_body("star"),
            .tub = yard.find_body("tub"),
            .tub_ball = yard.find_body("ball"),
            .raft = add_pond(world),
            .cans = add_cans(world, {0, 0, -8}),
            .crates = add_crates(world, {17, 0, 2}),
            .gates = {add_gate(world, 0.5f), add_gate(world, 1.2f), add_gate(world, 1.9f), add_gate(world, 2.6f),
                      add_gate(world, 3.3f)}};
}

}  // namespace strobe::playground

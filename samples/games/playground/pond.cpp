#include "games/playground/pond.hpp"

#include "games/playground/directions.hpp"
#include "games/playground/kind.hpp"
#include "games/playground/terrain.hpp"

namespace strobe::playground {
namespace {

BodyId add_float(World3& world, const Vec3& offset, const Vec3& half_extents, float density, std::string_view name) {
    const BodyId body =
        world.create_body({.position = pond_center + offset, .rotation = turn_to(offset.x), .name = name});
    world.create_collider(body, Box3{half_extents}, {.density = density, .user_data = user_data(Kind::Crate)});
    return body;
}

}  // namespace

BodyId add_pond(World3& world) {
    // A box will do, since the ground hides its corners and keeps everything out of them.
    const BodyId pond = world.create_body(
        {.type = BodyType::Static, .position = pond_center + (water_level - pond_depth / 2) * up, .name = "pond"});
    world.create_collider(pond, Box3{{pond_radius, pond_depth / 2, pond_radius}},
                          {.user_data = user_data(Kind::Water), .fluid = Fluid3{}});
    for (const Vec3& offset : {Vec3{-0.5f, 0.5f, -2}, Vec3{0.4f, 0.5f, 2.2f}})
        add_float(world, offset, {0.4f, 0.4f, 0.4f}, 150, "crate");
    return add_float(world, {1, 0, 0}, {1.1f, 0.15f, 0.9f}, 500, "raft");
}

}  // namespace strobe::playground

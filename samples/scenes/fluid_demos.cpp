#include "scenes/demos.hpp"

namespace strobe::scenes {
namespace {

constexpr float water_level = 2.5f;
constexpr float pond_half_length = 9;
constexpr float pond_half_width = 5;

/// A collider that is `share` times as dense as water.
template <int D>
ColliderDef<D> of_density(float share) {
    return {.density = share * Fluid<D>{}.density};
}

/// Only a shape displaces water, so the hull is solid and light. The ballast is low, so that it rights itself.
template <int D>
BodyId add_boat(World<D>& world, const Position<D>& position) {
    std::vector<Vec<D>> corners;
    for (const Vec3& corner : {Vec3{2, 0.4f, 0}, Vec3{0.8f, 0.4f, 0.85f}, Vec3{-1.7f, 0.4f, 0.75f},
                               Vec3{1, -0.4f, 0.3f}, Vec3{-1.5f, -0.4f, 0.5f}}) {
        for (const float side : {-1.0f, 1.0f}) corners.push_back(vec<D>(corner.x, corner.y, side * corner.z));
    }
    const BodyId boat =
        add_body(world, *Hull<D>::from_points(corners), {.position = position, .name = "boat"}, of_density<D>(0.2f));
    world.create_collider(boat, Capsule<D>{{-0.6f, -0.5f}, {0.3f, -0.5f}, 0.12f}, of_density<D>(D == 2 ? 2 : 7.8f));
    world.create_collider(boat, Capsule<D>{{0.5f, 0.4f}, {0.5f, 2.4f}, 0.04f}, of_density<D>(0.2f));
    add_body(world, box<D>(0.25f, 0.25f, 0.25f), {.position = position + Vec<D>{-0.6f, 0.65f}, .name = "cargo"},
             of_density<D>(0.4f));
    return boat;
}

/// An outboard motor, which pushes at the stern and turns to steer.
template <int D>
void propel(const Body<D>& boat, const Vec2& stick) {
    if (stick == Vec2{}) return;
    const Vec<D> thrust = D == 2 ? Vec<D>{stick.x, 0} : vec<D>(stick.y, 0, -0.3f * stick.x);
    boat.apply_force(boat.rotation() * thrust * (3 * boat.mass()), boat.world_point({-1.5f, -0.3f}));
}

template <int D>
Script<D> pond(World<D>& world) {
    add_ground(world);
    add_fence(world, pond_half_length, pond_half_width, water_level + 0.8f);
    const std::array<Wave<D>, 2> waves{{{.amplitude = 0.12f, .wavelength = 7},
                                        {.amplitude = 0.04f, .wavelength = 3, .direction = vec<D>(-1, 0, 1.5f)}}};
    const BodyId pool = world.create_body({.type = BodyType::Static, .position = {0, water_level / 2}, .name = "pond"});
    const ColliderId water = world.create_collider(pool, box<D>(pond_half_length, water_level / 2, pond_half_width),
                                                   {.fluid = Fluid<D>{.waves = waves}});

    Script<D> script;
    float x = -8;
    for (const float share : {0.2f, 0.5f, 0.8f, 2.0f}) {
        const BodyId crate = add_body(world, box<D>(0.45f, 0.45f, 0.45f),
                                      {.position = vec<D>(x, 4, 2), .name = "crate"}, of_density<D>(share));
        script.labels.push_back({{}, decimal(share, 1), crate});
        x += 1.4f;
    }
    add_body(world, box<D>(1.4f, 0.08f, 0.4f),
             {.position = vec<D>(-1, 4.5f, 2), .rotation = roll<D>(1), .name = "plank"}, of_density<D>(0.5f));
    add_body(world, Ball<D>{0.5f}, {.position = vec<D>(7.5f, 0.6f, 2), .name = "ball"}, of_density<D>(0.1f));
    const BodyId boat = add_boat(world, vec<D>(4, water_level + 0.2f, -1));

    script.before_step = [=](World<D>& stepped, const Controls& controls) {
        propel(stepped.body(boat), controls.stick);
        const Collider<D> collider = stepped.collider(water);
        const bool is_calm = collider.fluid().value_or(Fluid<D>{}).waves.empty();
        if (is_calm != controls.action) collider.set_fluid(controls.action ? Fluid<D>{} : Fluid<D>{.waves = waves});
    };
    if constexpr (D == 3) {
        script.is_see_through = [](const DrawnShape3& drawn) {
            return drawn.type == BodyType::Static && !drawn.sensor && drawn.pose.position.y > 0;
        };
    }
    return script;
}

}  // namespace

template <int D>
void add_fluid_demos(std::vector<Scene>& scenes) {
    const std::string keys = D == 2 ? "A and D" : "W, A, S, D";
    scenes.push_back(make_scene<D>(
        "pond", "Each crate shows its density over water's. " + keys + " drive the boat, and Space calms the waves.",
        {{0, 2.5f}, D == 2 ? 8.0f : 9.5f, 0.3f, 0.4f}, pond<D>));
}

template void add_fluid_demos<2>(std::vector<Scene>&);
template void add_fluid_demos<3>(std::vector<Scene>&);

}  // namespace strobe::scenes

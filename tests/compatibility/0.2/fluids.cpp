// Fluids and their waves.

#include "../0.1/stage.hpp"

namespace compatibility::release_0_2 {

using namespace release_0_1;

static_assert(std::is_same_v<Wave2, Wave<2>> && std::is_same_v<Wave3, Wave<3>>);
static_assert(std::is_same_v<Fluid2, Fluid<2>> && std::is_same_v<Fluid3, Fluid<3>>);
static_assert(Wave2{} == Wave2{.amplitude = 0, .wavelength = 10, .direction = {1, 0}, .phase = 0, .speed = {}});
static_assert(Fluid2{}.density == 1 && Fluid3{}.density == 1000 && Fluid3{}.drag == 1 && Fluid3::max_waves >= 256);

/// Its top is at y = 0.
template <int D>
Collider<D> add_water(World<D>& world, const Fluid<D>& fluid = {}) {
    const BodyId body = world.create_body({.type = BodyType::Static, .position = {0, -20}});
    return world.collider(world.create_collider(body, Box<D>{all<D>(20)}, {.fluid = fluid}));
}

USE_2D_3D(floating) {
    World<D> world = strict_world<D>();
    const Collider<D> water = add_water(world, {.flow = {0.5f, 0}});
    CHECK(water.is_sensor() && water.fluid().value_or(Fluid<D>{}).flow == Vec<D>{0.5f, 0});
    const Body<D> ball = world.body(add(world, Ball<D>{}, {}, {.density = Fluid<D>{}.density / 2}));
    run(world, 300);
    CHECK(is_near(ball.position().y, 0, 0.02f) && ball.linear_velocity().x > 0.1f);
    water.set_fluid(std::nullopt);
    run(world, 60);
    CHECK(!water.fluid() && water.is_sensor() && ball.position().y < -4);
}

USE_2D_3D(waves) {
    World<D> world = strict_world<D>();
    const Collider<D> water = add_water(world);
    const std::array waves{Wave<D>{.amplitude = 0.5f, .wavelength = 8, .speed = 2.0f}};
    water.set_fluid(Fluid<D>{.waves = waves});
    CHECK(water.fluid().value_or(Fluid<D>{}).waves.size() == 1 && is_near(water.wave_height({2, 0}), 0.5f, 0.001f));
    run(world, 60);
    CHECK(is_near(water.wave_height({4, 0}), 0.5f, 0.001f));
}

USE_2D_3D(fluid_statistics) {
    World<D> world = ticking_world<D>();
    add_water(world);
    add(world, Box<D>{all<D>(0.5f)});
    run(world, 2);
    const FluidStats& stats = world.stats().fluids;
    CHECK(stats.update > Duration{} && stats.body_count == 1 && stats.facet_count > 0);
    CHECK(world.costliest_bodies(1).at(0).work.facets == stats.facet_count);
}

}  // namespace compatibility::release_0_2

#include <functional>

#include "engine/systems/fluid/pond.hpp"

namespace strobe::test {
namespace {

/// It is 0.5 m high.
template <int D>
Body<D> add_pontoon(World<D>& world, float share, const Position<D>& position = {}) {
    return add_floater(world, Box<D>{vec<D>(1, 0.25f, 1)}, share, {.position = position});
}

template <int D>
void add_volume(World<D>& world, const std::type_identity_t<Shape<D>>& shape, const Position<D>& at, float share = 1) {
    add(world, shape, {.type = BodyType::Static, .position = at},
        {.fluid = Fluid<D>{.density = share * water_density<D>}});
}

TEST_2D_3D(FluidVolumes, ThatOverlapOrAbutCountOnce) {
    for (const float apart : {0.0f, 9.5f, 10.0f}) {
        SCOPED_TRACE(apart);
        World<D> world;
        for (const float x : {-apart, apart}) add_volume(world, cube<D>(10), {x, -10});
        const Body<D> pontoon = add_pontoon(world, 0.3f, {0.2f, 0.5f});
        EXPECT_TRUE(settle(world, 15));
        EXPECT_CLOSE(pontoon.position().y, 0.1f, 0.0015f);
        EXPECT_LT(tilt_of(pontoon), 0.002f);
    }
}

TEST_2D_3D(FluidVolumes, FloatABodyBetweenOilAndWater) {
    World<D> world;
    add_volume(world, cube<D>(10), {0, -5}, 0.6f);
    add_pond(world);
    const Body<D> pontoon = add_pontoon(world, 0.9f, {0, 2});
    EXPECT_TRUE(settle(world, 30));
    EXPECT_CLOSE(0.25f - pontoon.position().y, 0.375f, 0.00375f);
}

TEST_2D_3D(FluidVolumes, MayHaveAnySolidShape) {
    const std::array<CompoundPart<D>, 2> halves{{{cube<D>(5), {{-4.5f, 0}}}, {cube<D>(5), {{4.5f, 0}}}}};
    const std::vector<std::uint8_t> cells(D == 2 ? 400 : 8000, 1);
    GridCell<D> size;
    size.fill(20);
    std::vector<std::pair<Shape<D>, Position<D>>> volumes{
        {Plane<D>{}, {}},
        {Box<D>{vec<D>(5, 5, 5), 1}, {0, -5}},
        {Ball<D>{500}, {0, -500}},
        {*Compound<D>::from_parts(halves), {0, -5}},
        {*Grid<D>::from_cells(size, cells, 0.25f), vec<D>(-2.5f, -5, -2.5f)}};
    if constexpr (D == 3) volumes.push_back({Cylinder{2, 5}, {1, -2}});
    for (const auto& [shape, position] : volumes) {
        SCOPED_TRACE(static_cast<int>(shape.kind()));
        World<D> world;
        add_volume(world, shape, position);
        const Body<D> pontoon = add_pontoon(world, 0.3f);
        EXPECT_TRUE(settle(world, 15));
        EXPECT_CLOSE(pontoon.position().y, 0.1f, 0.0015f);
    }
}

TEST_2D_3D(FluidVolumes, LiftOnlyWhatIsWithinTheirSides) {
    World<D> world;
    add_volume(world, cube<D>(10), {10.5f, 0});
    const Body<D> pontoon = add_pontoon(world, 1);
    pontoon.set_locks(AxisLocks::rotation());
    world.step(0.001f);
    EXPECT_CLOSE(pontoon.linear_velocity().y / 0.001f, -0.75f * g, 0.01f * g);
}

// Two overlapping copies of a gem of water lie wholly within the body, which so displaces one gem.
TEST_2D_3D(FluidVolumes, WithManySidesAreMeasuredWhole) {
    Random random(7);
    for (int i = 0; i < 10; ++i) {
        std::array<Vec<D>, 12> points;
        for (Vec<D>& point : points) point = random.vector<D>(-1, 1).normalized();
        const Hull<D> gem = *Hull<D>::from_points(points);
        World<D> world;
        const float displaced = add_floater(world, gem, 1, {.position = {100, 0}}).mass();
        for (int copy = 0; copy <= i % 2; ++copy) add_volume(world, gem, {});
        const Body<D> box = add_floater(world, cube<D>(1.2f), 1, {.rotation = random.rotation<D>()});
        world.step(0.001f);
        EXPECT_CLOSE((box.linear_velocity().y / 0.001f + g) * box.mass() / g, displaced, displaced / 200);
    }
}

TEST_2D_3D(FluidVolumes, PassOverWhatTheirFilterLeavesOut) {
    World<D> world;
    add_pond(world).set_filter({.mask = 2});
    const Body<D> pontoon = add_pontoon(world, 0.3f);
    run(world, 1);
    EXPECT_CLOSE(pontoon.linear_velocity().y, -g, 0.001f);
}

TEST_2D_3D(FluidVolumes, WakeWhatFloatsWhenTheyChange) {
    const std::array<Wave<D>, 1> waves{{{.amplitude = 0.5f, .wavelength = 30, .phase = 1.5f, .speed = 0}}};
    using Change = std::function<void(World<D>&, const Collider<D>&)>;
    const std::vector<Change> changes{
        [](auto&, auto& pond) { pond.set_fluid(Fluid<D>{.density = 2 * water_density<D>}); },
        [](auto&, auto& pond) {
            pond.set_fluid(Fluid<D>{.flow = {1, 0}});
        },
        [&](auto&, auto& pond) { pond.set_fluid(Fluid<D>{.waves = waves}); },
        [](auto&, auto& pond) { pond.set_fluid({}); },
        [](auto&, auto& pond) {
            pond.set_pose({{0, 0.1f}});
        },
        [](auto&, auto& pond) { pond.set_shape(cube<D>(199)); },
        [](auto&, auto& pond) { pond.set_filter({.mask = 0}); },
        [](auto& world, auto& pond) {
            world.body(pond.body()).set_position({0, -199.9f});
        },
        [](auto& world, auto& pond) {
            world.body(pond.body()).set_position({0, -300});
        },
        [](auto& world, auto& pond) { world.body(pond.body()).set_enabled(false); },
        [](auto& world, auto& pond) { world.destroy(pond.id()); },
        [](auto& world, auto& pond) { world.destroy(pond.body()); },
        [](auto& world, auto&) { add_volume<D>(world, cube<D>(10), {}); },
    };
    for (std::size_t i = 0; i < changes.size(); ++i) {
        SCOPED_TRACE(i);
        World<D> world;
        const Collider<D> pond = add_pond(world);
        const Body<D> pontoon = add_pontoon(world, 0.5f);
        ASSERT_TRUE(settle(world, 2));
        run(world, 0.1f);
        changes[i](world, pond);
        run(world, 1);
        EXPECT_GT(length(pontoon.position()), 0.05f);
    }
}

TEST_2D_3D(FluidVolumes, LetWhatFloatsSleepWhenSetToTheSame) {
    World<D> world;
    const Collider<D> pond = add_pond(world);
    const Body<D> pontoon = add_pontoon(world, 0.5f);
    for (int i = 0; i < 60; ++i) {
        pond.set_fluid(Fluid<D>{});
        world.step(dt);
    }
    EXPECT_FALSE(pontoon.is_awake());
}

TEST_2D_3D(FluidVolumes, ThatRiseLiftASleeperOffTheGround) {
    for (const BodyType type : {BodyType::Kinematic, BodyType::Static}) {
        World<D> world;
        add_ground(world);
        const Body<D> tide = add(world, cube<D>(10), {.type = type, .position = {0, -11}}, {.fluid = Fluid<D>{}});
        const Body<D> pontoon = add_pontoon(world, 0.5f, {0, 0.25f});
        ASSERT_TRUE(settle(world, 2));
        for (int i = 1; i <= 600; ++i) {
            const Pose<D> pose{{0, -11 + static_cast<float>(i) / 200}};
            type == BodyType::Static ? tide.set_pose(pose) : tide.set_kinematic_target(pose);
            world.step(dt);
        }
        EXPECT_TRUE(settle(world, 10));
        EXPECT_CLOSE(pontoon.position().y, 2, 0.0025f);
    }
}

TEST_2D_3D(RoundFluid, LiftsALargerBodyByAboutItsOwnVolume) {
    World<D> world;
    add(world, Ball<D>{1}, {.type = BodyType::Static}, {.fluid = Fluid<D>{.drag = 0}});
    const Body<D> body = add_floater(world, cube<D>(3), 1, {.position = {0.8f, 0.1f}});
    world.step(dt);
    const float displaced = (1 + body.linear_velocity().y / (g * dt)) * body.mass() / water_density<D>;
    EXPECT_CLOSE(displaced / (D == 2 ? pi : 4 * pi / 3), 1.1f, 0.15f);
}

}  // namespace
}  // namespace strobe::test

// A scene in other units, with `length_unit` to match, behaves like the same scene in metres.

#include "support/levels.hpp"
#include "support/rigs.hpp"

namespace strobe::test {
namespace {

/// Takes metres, and builds in units of which `unit` make a metre. Masses stay as they are.
template <int D>
struct ScaledWorld {
    explicit ScaledWorld(float length_unit) : unit(length_unit) {
        place(Box<D>{vec<D>(100, 1, 100) * unit}, {.type = BodyType::Static, .position = {0, -1}});
    }

    Body<D> place(const Shape<D>& shape, BodyDef<D> body, ColliderDef<D> collider = {}) {
        body.position *= unit;
        body.linear_velocity *= unit;
        collider.material.surface_velocity *= unit;
        for (int axis = 0; axis < D; ++axis) collider.density /= unit;
        return add(world, shape, body, collider);
    }
    [[nodiscard]] Vec<D> metres(const Vec<D>& value) const { return value / unit; }
    [[nodiscard]] Level<D> level(std::vector<Vec2> points) const {
        for (Vec2& point : points) point *= unit;
        return profile<D>(points, 4 * unit);
    }

    float unit;
    World<D> world{{.gravity = Vec<D>{0, -g} * unit, .length_unit = unit}};
};

template <class Check>
void in_each_unit(const Check& check) {
    for (const float unit : {1.0f, 100.0f, 0.01f}) {
        SCOPED_TRACE(unit);
        check(unit);
    }
}

TEST_2D_3D(LengthUnits, AStackSettlesAsFarAndSleepsAsSoon) {
    std::optional<std::pair<float, float>> in_metres;
    in_each_unit([&](float unit) {
        ScaledWorld<D> s(unit);
        BodyId top;
        for (const float y : {0.6f, 1.7f, 2.8f, 3.9f, 5.0f})
            top = s.place(cube<D>(unit / 2), {.position = {0, y}}).id();
        ASSERT_TRUE(run_until_asleep(s.world));
        const float height = s.metres(s.world.body(top).position()).y;
        const auto steps = static_cast<float>(s.world.stats().step_number);
        if (!in_metres) in_metres = {height, steps};
        EXPECT_CLOSE(height, 4.5f, 0.01f);
        EXPECT_CLOSE(height, in_metres->first, 1e-4f);
        EXPECT_CLOSE(steps, in_metres->second, 1);
    });
}

TEST_2D_3D(LengthUnits, TheSpeedsOfBouncingAndSweepingScale) {
    in_each_unit([](float unit) {
        ScaledWorld<D> s(unit);
        const auto drop = [&](float x, float speed) {
            return s.place(Ball<D>{unit / 2},
                           {.position = {x, 0.5f}, .linear_velocity = {0, -speed}, .gravity_scale = 0},
                           {.material = {.restitution = 1}});
        };
        const Body<D> slow = drop(0, 0.0045f);
        const Body<D> fast = drop(2, 0.0055f);
        s.place(Box<D>{vec<D>(0.02f, 5, 5) * unit}, {.type = BodyType::Static, .position = {30, 5}});
        const Body<D> shot = s.place(Ball<D>{0.05f * unit}, {.position = {10, 5}, .linear_velocity = {900, 0}});
        const Body<D> runaway = s.place(Ball<D>{unit / 2}, {.position = {-9, 9}, .linear_velocity = {-5000, 0}});
        run(s.world, 0.2f);
        EXPECT_CLOSE(s.metres(slow.linear_velocity()), {}, 1e-4f);
        EXPECT_CLOSE(s.metres(fast.linear_velocity()), {0, 0.0055f}, 1e-4f);
        EXPECT_CLOSE(s.metres(shot.position()).x, 29.93f, 0.01f);
        EXPECT_CLOSE(s.metres(runaway.linear_velocity()).x, -2000, 1);
    });
}

TEST_2D_3D(LengthUnits, JointsLevelsAndQueriesScale) {
    in_each_unit([](float unit) {
        ScaledWorld<D> s(unit);
        s.place(s.level({{-3, 4}, {0, 1}, {3, 4}}), {.type = BodyType::Static});
        const Body<D> ball = s.place(Ball<D>{unit / 2}, {.position = {0.3f, 3}});
        const Body<D> bob = s.place(Ball<D>{0.01f * unit}, {.position = {10.1f, 4}});
        s.world.create_joint(HingeJointDef<D>{.body_b = bob.id()}, Vec<D>{10, 5} * unit);
        EXPECT_CLOSE(period_of(s.world, 6, [&] { return bob.position().x - 10 * unit; }), 2 * pi / std::sqrt(g), 0.02f);
        EXPECT_FALSE(ball.is_awake());
        const float rest = 1 + std::sqrt(0.5f);
        EXPECT_CLOSE(s.metres(ball.position()), {0, rest}, 0.003f);

        const Position<D> above = Vec<D>{0, 10} * unit;
        EXPECT_CLOSE(s.metres(s.world.cast_ray(above, -above).value().point).y, rest + 0.5f, 0.003f);
        EXPECT_CLOSE(s.world.cast_shape(cube<D>(unit / 2), {above}, -above).value().fraction, (9 - rest) / 10, 0.001f);
        EXPECT_CLOSE(s.world.closest_point(Vec<D>{0, 2.5f} * unit).value().distance / unit, 2 - rest, 0.003f);
    });
}

/// Every shape, joint and kind of surface, in a tumbling heap.
template <int D>
void add_everything(ScaledWorld<D>& s) {
    const float unit = s.unit;
    Random random(1);
    s.place(s.level({{-6, 3}, {-3, 0.5f}, {-2, 0.6f}, {-1, 0.2f}, {0, 0.2f}}), {.type = BodyType::Static});
    if constexpr (D == 3) {
        std::array<float, 36> heights{};
        for (float& height : heights) height = random.between(0, 0.5f);
        s.place(*HeightField::from_heights(heights, 6, 6, Vec3{1, 1, 1} * unit), {.type = BodyType::Static});
    }
    s.place(cube<D>(unit), {.type = BodyType::Static, .position = {2, 2}}, {.sensor = true});
    s.place(cube<D>(unit / 2), {.type = BodyType::Static, .position = {-2, 2}}, {.one_way = Vec<D>{0, 1}});
    s.place(cube<D>(unit / 2), {.type = BodyType::Kinematic, .position = {3, 1}, .angular_velocity = spin<D>(1)},
            {.material = {.surface_velocity = {1, 0}}});

    BodyId before;
    for (int i = 0; i < 64; ++i) {
        const Shape<D> shape = random.shape<D>(random.between(0.1f, 0.6f) * unit);
        const Body<D> body = s.place(shape,
                                     {.position = random.vector<D>(-3, 3) + Vec<D>{0, 4},
                                      .rotation = random.rotation<D>(),
                                      .linear_velocity = random.vector<D>(-1, 1) * (i % 4 == 0 ? 40 : 2),
                                      .bullet = i % 8 == 0},
                                     {.material = {0.6f, i % 5 == 0 ? 0.5f : 0, i % 3 == 0 ? 0.1f : 0}});
        if (i % 2 == 1 && i < 32) {
            // What would be an angle on one axis and a length on another is left at zero or infinity.
            const AxisDef axis{.limit = {0, infinity}, .spring = {.hertz = i < 16 ? 0.0f : 2.0f}};
            join_kind(s.world, i / 2 % kind_count<D>, before, body.id(), body.position(), axis);
        }
        before = body.id();
    }
}

/// Scaling by a power of two is exact, so any constant that fails to scale shows in the bits.
TEST_2D_3D(LengthUnits, APowerOfTwoGivesTheSameBits) {
    for (const float unit : {128.0f, 1.0f / 128}) {
        ScaledWorld<D> plain(1);
        ScaledWorld<D> scaled(unit);
        add_everything(plain);
        add_everything(scaled);
        Random random(2);
        for (int step = 0; step < 240; ++step) {
            SCOPED_TRACE(testing::Message() << "unit " << unit << ", step " << step);
            plain.world.step(dt);
            scaled.world.step(dt);
            for (const BodyId id : plain.world.bodies()) {
                const ConstBody<D> body = scaled.world.body(id);
                ASSERT_TRUE(plain.world.body(id).pose() == (Pose<D>{scaled.metres(body.position()), body.rotation()}))
                    << "body " << id.index;
            }
            ASSERT_EQ(plain.world.events().sensor_begin.size(), scaled.world.events().sensor_begin.size());

            const Pose<D> from{random.vector<D>(-3, 3) + Vec<D>{0, 4}, random.rotation<D>()};
            const auto ask = [&](const ScaledWorld<D>& s) {
                const Pose<D> pose{from.position * s.unit, from.rotation};
                const Vec<D> down = Vec<D>{1, -8} * s.unit;
                const Shape<D> shape = Random(static_cast<std::uint32_t>(step)).shape<D>(s.unit / 2);
                return std::tuple(s.world.cast_ray(pose.position, down).value().fraction,
                                  s.world.cast_shape(shape, pose, down).value().fraction,
                                  s.world.overlap_shape(shape, pose, [](const Overlap<D>&) {}),
                                  s.world.closest_point(pose.position).value().distance / s.unit);
            };
            ASSERT_EQ(ask(plain), ask(scaled));
        }
        EXPECT_EQ(scaled.world.error_count(), 0U);
    }
}

/// A character with default settings climbs a step, drops off it, pushes a crate, jumps, and is hit by a heavy ball.
/// Returns its path, in metres with y up.
template <int D>
std::vector<Vec<D>> path_of_default_character(float unit, float y_sign) {
    const auto scaled = [&](Vec<D> v) {
        v.y *= y_sign;
        return v * unit;
    };
    World<D> world({.gravity = scaled({0, -g}), .length_unit = unit});
    const auto add_box = [&](const Vec<D>& half, const Vec<D>& at, BodyType type) {
        return add(world, Box<D>{half * unit}, {.type = type, .position = scaled(at)});
    };
    add_box(vec<D>(50, 1, 50), {0, -1}, BodyType::Static);
    add_box(vec<D>(0.5f, 0.15f, 2), {1.5f, 0.15f}, BodyType::Static);
    add_box(vec<D>(0.2f, 0.25f, 0.1f), {4, 0.25f}, BodyType::Dynamic);
    const Character<D> hero = world.character(world.create_character());

    std::vector<Vec<D>> path;
    for (int frame = 0; frame < 300; ++frame) {
        const float rise = frame == 180 ? 4 : hero.velocity().y * y_sign / unit - g * dt;
        hero.move(scaled({frame < 170 ? 2.0f : 0.0f, rise}), dt);
        if (frame == 240) {
            add(world, Ball<D>{0.5f * unit},
                {.position = scaled({7, 1.1f}), .linear_velocity = scaled({-8, 0}), .gravity_scale = 0});
        }
        world.step(dt);
        path.push_back(scaled(hero.position()) / (unit * unit));
    }
    EXPECT_EQ(world.error_count(), 0U);
    return path;
}

TEST_2D_3D(LengthUnits, ADefaultCharacterInPixelsWithYDownGoesAsOneInMetres) {
    const std::vector<Vec<D>> in_metres = path_of_default_character<D>(1, 1);
    EXPECT_CLOSE(in_metres[44], {1.5f, 0.3f}, 0.01f);
    EXPECT_CLOSE(in_metres[175], {170 * 2 * dt, 0}, 0.2f);
    EXPECT_CLOSE(in_metres[203].y, 4 * 4 / (2 * g), 0.05f);
    EXPECT_LT(in_metres.back().x, 5.2f);
    for (const float unit : {0.01f, 32.0f, 100.0f}) {
        for (const float y_sign : {1.0f, -1.0f}) {
            const std::vector<Vec<D>> path = path_of_default_character<D>(unit, y_sign);
            for (std::size_t frame = 0; frame < path.size(); ++frame)
                ASSERT_TRUE(is_near(path[frame], in_metres[frame], 0.03f)) << unit * y_sign << ", frame " << frame;
        }
    }
}

}  // namespace
}  // namespace strobe::test

// Heavy bodies on light ones.

#include "engine/solver/machines.hpp"

namespace strobe::test {
namespace {

/// `lights` cubes of 1 kg under one of `ratio`, which is `drop` above them. Returns that one.
template <int D>
Body<D> add_loaded_stack(World<D>& world, int lights, float size, float ratio, float drop, float aside = 0) {
    add_ground(world);
    for (int i = 0; i < lights; ++i)
        add_massive<D>(world, cube<D>(size / 2), 1, {.position = {0, (static_cast<float>(i) + 0.5f) * size}});
    const float height = (static_cast<float>(lights) + 0.5f) * size + drop;
    return add_massive<D>(world, cube<D>(size / 2), ratio,
                          {.position = vec<D>(aside * size, height, aside * size / 2)});
}

TEST_2D_3D(HeavyBox, RestsOnLightOnesWhetherPlacedOrDropped) {
    for (const float size : {0.1f, 0.3f, 1.0f, 3.0f}) {
        for (const float ratio : {5.0f, 20.0f, 100.0f, 1000.0f}) {
            for (const int lights : {1, 5}) {
                for (const float drop : {0.0f, 1.0f}) {
                    SCOPED_TRACE(testing::Message()
                                 << size << " m, ratio " << ratio << ", on " << lights << ", from " << drop);
                    World<D> world;
                    const Body<D> heavy = add_loaded_stack(world, lights, size, ratio, drop, 0.1f);
                    EXPECT_TRUE(run_until_asleep(world, 4));
                    // A load of a few weights is left to soft contacts.
                    const float sinkage = lights == 1 ? 0.005f : ratio < 8 ? 0.03f : 0.01f;
                    EXPECT_CLOSE(heavy.position().y, (static_cast<float>(lights) + 0.5f) * size, sinkage);
                }
            }
        }
    }
}

TEST_2D_3D(HeavyBox, ThrowsNothingWhenItIsLiftedOrDestroyed) {
    for (const bool is_destroyed : {false, true}) {
        for (const float ratio : {100.0f, 1000.0f}) {
            SCOPED_TRACE(testing::Message() << "destroyed " << is_destroyed << ", ratio " << ratio);
            World<D> world(sleepless<D>());
            const Body<D> heavy = add_loaded_stack(world, 3, 0.5f, ratio, 0);
            const Body<D> top = world.body(world.bodies()[3]);
            run(world, 2);
            is_destroyed ? world.destroy(heavy.id()) : heavy.set_linear_velocity({0, 20});
            EXPECT_LT(greatest(world, 2, [&] { return top.position().y; }), 1.25f + 1e-3f);
        }
    }
}

TEST_2D_3D(HeavyBox, KeepsTheMomentumOfALightOneThatItPinches) {
    for (const float ratio : {100.0f, 1000.0f}) {
        World<D> world(adrift<D>());
        const Body<D> left =
            add_massive<D>(world, cube<D>(0.5f), ratio, {.position = {-1.5f, 0}, .linear_velocity = {3, 0}});
        const Body<D> light = add_massive<D>(world, cube<D>(0.5f), 1, {});
        const Body<D> right = add_massive<D>(world, cube<D>(0.5f), ratio, {.position = {1.1f, 0}});
        run(world, 2);
        const Vec<D> momentum = (left.linear_velocity() + right.linear_velocity()) * ratio + light.linear_velocity();
        EXPECT_CLOSE(momentum / ratio, {3, 0}, 1e-3f);
        EXPECT_CLOSE(right.linear_velocity().x, 1.5f, 0.03f) << ratio;
        EXPECT_GT(right.position().x - left.position().x, 1.99f);
    }
}

TEST_2D_3D(HeavyBox, AndTheLightOnesUnderItKeepTheirMomentumOnIce) {
    for (const auto& [lights, ratio] : {std::pair(1, 10.0f), std::pair(12, 100.0f), std::pair(30, 1000.0f)}) {
        World<D> world(sleepless<D>());
        add(world, Box<D>{vec<D>(50, 1, 5)}, {.type = BodyType::Static, .position = {0, -1}},
            {.material = {.friction = 0}});
        for (int i = 0; i < lights; ++i)
            add_massive<D>(world, cube<D>(0.2f), 1, {.position = {static_cast<float>(2 * i - lights + 1) / 4, 0.2f}});
        const Body<D> slab = add_massive<D>(world, Box<D>{vec<D>(static_cast<float>(lights) / 4, 0.1f, 0.2f)}, ratio,
                                            {.position = {0, 0.5f}});
        run(world, 0.5f);
        slab.apply_impulse({ratio / 4, 0});
        run(world, 1);
        const float shared_speed = ratio / 4 / (ratio + static_cast<float>(lights));
        EXPECT_CLOSE(slab.linear_velocity().x / shared_speed, 1, 0.01f) << lights;
    }
}

TEST_2D_3D(HeavyBox, ThatIsDroppedOnASmallHeapNeitherCrushesItNorRebounds) {
    for (const float ratio : {100.0f, 1000.0f}) {
        World<D> world;
        add_ground(world);
        for (int row = 0; row < 4; ++row) {
            for (int i = 0; i < 6 - row; ++i) {
                const Position<D> at{static_cast<float>(2 * i + row - 5) * 0.525f, static_cast<float>(row) + 0.5f};
                add_massive<D>(world, cube<D>(0.05f), 1, {.position = at * 0.1f});
            }
        }
        const Body<D> block =
            add_massive<D>(world, Box<D>{vec<D>(0.2f, 0.1f, 0.05f)}, ratio, {.position = {0, 1.5f}, .bullet = true});
        EXPECT_LT(greatest(world, 2, [&] { return block.linear_velocity().y; }), 0.05f) << ratio;
        EXPECT_CLOSE(block.position(), {0, 0.5f}, 0.005f) << ratio;
    }
}

TEST_2D_3D(HeavyBox, BalancesOrTipsALightSeesawByTheLawOfTheLever) {
    for (const bool is_hinged : {false, true}) {
        for (const float right_arm : {1.0f, 1.4f}) {
            SCOPED_TRACE(testing::Message() << "hinged " << is_hinged << ", arm " << right_arm);
            World<D> world;
            add_ground(world);
            const Body<D> plank = add_massive<D>(world, Box<D>{vec<D>(2.5f, 0.05f, 0.5f)}, 1, {.position = {0, 0.55f}});
            if (is_hinged) {
                // Above the loads, so that it balances stably.
                join(world, HingeJointDef<D>{.body_b = plank.id()}, {0, 1.2f});
            } else {
                add(world, Box<D>{vec<D>(0.05f, 0.25f, 1)}, {.type = BodyType::Static, .position = {0, 0.25f}});
            }
            add_massive<D>(world, cube<D>(0.25f), 500, {.position = {-2, 0.85f}});
            add_massive<D>(world, cube<D>(0.25f), 1000, {.position = {right_arm, 0.85f}});
            const float tilt = greatest(world, 3, [&] { return -(plank.rotation() * Vec<D>{1, 0}).y; });
            EXPECT_TRUE(right_arm > 1 ? tilt > 0.15f : std::abs(tilt) < 0.005f) << tilt;
        }
    }
}

TEST_2D_3D(HeavyBox, RollsOnLightRollersAtTwiceTheirSpeed) {
    World<D> world(sleepless<D>());
    add_ground(world);
    std::vector<Body<D>> rollers;
    rollers.reserve(4);
    for (int i = 0; i < (D == 2 ? 2 : 4); ++i)
        rollers.push_back(add_massive<D>(world, Ball<D>{0.25f}, 1,
                                         {.position = vec<D>(i % 2 == 0 ? -1 : 3, 0.25f, i < 2 ? 0.7f : -0.7f)}));
    const Body<D> slab =
        add_massive<D>(world, Box<D>{vec<D>(4, 0.25f, 1)}, 1000, {.position = {0, 0.75f}, .linear_velocity = {1, 0}});
    EXPECT_LT(greatest(world, 2, [&] { return 0.75f - slab.position().y; }), 0.002f);
    EXPECT_CLOSE(slab.linear_velocity().x, 1, 0.01f);
    EXPECT_CLOSE(rollers[0].linear_velocity().x, 0.5f, 0.01f);
}

TEST_2D_3D(HeavyBox, RestsOnAStackWhoseMassGrowsByDegrees) {
    World<D> world;
    add_ground(world);
    float mass = 1;
    const std::vector<Body<D>> boxes = add_stack(world, 7);
    for (const Body<D>& box : boxes) box.set_mass(mass *= 4);
    EXPECT_TRUE(run_until_asleep(world, 4));
    EXPECT_CLOSE(boxes.back().position(), {0, 6.5f}, 0.005f);
}

/// A wall of cubes in running bond, `width` by 12. Returns the height of its top.
template <int D>
float add_wall(World<D>& world, int width, float size) {
    add_ground(world);
    for (int row = 0; row < 12; ++row) {
        for (int i = 0; i < width - row % 2; ++i) {
            const Position<D> at{static_cast<float>(2 * i + row % 2 - width + 1) * 0.51f,
                                 static_cast<float>(row) + 0.5f};
            add_massive<D>(world, Box<D>{vec<D>(0.5f, 0.5f, 2) * size}, 1, {.position = at * size});
        }
    }
    return 12 * size;
}

TEST_2D_3D(HeavyBox, RestsOnAWallAndCostsOnlyWhereItPresses) {
    for (const float size : {0.25f, 1.0f}) {
        for (const float ratio : {100.0f, 1000.0f}) {
            SCOPED_TRACE(testing::Message() << size << " m, ratio " << ratio);
            World<D> world;
            const float top = add_wall(world, 41, size);
            const Body<D> heavy = add_massive<D>(world, cube<D>(size), ratio, {.position = {0, top + size}});
            EXPECT_LT(greatest(world, 1, [&] { return static_cast<float>(world.stats().solver.direct_body_count); }),
                      100);
            EXPECT_TRUE(run_until_asleep(world));
            // The wall's own weight accounts for 2 cm.
            EXPECT_CLOSE(heavy.position(), {0, top + size}, 0.05f);
        }
    }
}

}  // namespace
}  // namespace strobe::test

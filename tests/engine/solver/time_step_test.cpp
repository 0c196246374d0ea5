// What rests stays at rest, however the length of a step changes.

#include <functional>

#include "engine/solver/machines.hpp"

namespace strobe::test {
namespace {

struct Rhythm {
    const char* name;
    std::function<float(int step, Random& random)> dt_at;
};

const std::array<Rhythm, 8> rhythms{{
    {"one short step", [](int step, Random&) { return step == 10 ? 1e-6f : dt; }},
    {"remainders", [](int step, Random& random) { return step % 2 == 0 ? dt : random.between(1e-6f, dt); }},
    {"jitter", [](int, Random& random) { return random.between(1.0f / 120, 1.0f / 30); }},
    {"any size", [](int, Random& random) { return std::exp(random.between(std::log(1e-6f), std::log(1.0f / 30))); }},
    {"slow motion", [](int step, Random&) { return step % 200 < 150 ? 1e-4f : dt; }},
    {"extremes", [](int step, Random&) { return step % 2 == 0 ? 1e-6f : 1.0f / 30; }},
    {"slow frames", [](int step, Random&) { return step < 200 ? 1.0f / 30 : 1.0f / 240; }},
    {"the longest with the usual substeps", [](int, Random&) { return 1.0f / 45.1f; }},
}};

template <int D, class Build>
void expect_stillness(const Build& build) {
    World<D> world(sleepless<D>());
    add_ground(world);
    build(world);
    run(world, 6);
    Snapshot<D> at_rest;
    world.save(at_rest);
    for (const Rhythm& rhythm : rhythms) {
        SCOPED_TRACE(rhythm.name);
        world.restore(at_rest);
        Random random(1);
        float top = 0;
        for (int step = 0; step < 300; ++step) {
            world.step(rhythm.dt_at(step, random));
            top = std::max(top, top_speed_in(world));
        }
        EXPECT_LT(top, 0.1f);
    }
}

TEST_2D_3D(TimeStep, LeavesAHangingChainStill) {
    for (const float ratio : {1.0f, 1000.0f})
        expect_stillness<D>([&](World<D>& world) { add_chain(world, {.end_ratio = ratio, .angle = 0}, {0, 12}); });
}

TEST_2D_3D(TimeStep, LeavesAColumnStill) {
    for (const int count : {5, 8, 30}) {
        for (const float size : {0.2f, 1.0f}) {
            SCOPED_TRACE(testing::Message() << count << " of " << size << " m");
            Random random(2);
            expect_stillness<D>([&](World<D>& world) { add_column(world, count, size, 0.02f, random); });
        }
    }
}

TEST_2D_3D(TimeStep, LeavesAPyramidStill) {
    for (const float size : {0.05f, 1.0f}) {
        SCOPED_TRACE(size);
        expect_stillness<D>([&](World<D>& world) { add_pyramid_of(world, 25, size); });
    }
}

TEST_2D_3D(TimeStep, LeavesAHeavyBoxOnALightOneStill) {
    expect_stillness<D>([](World<D>& world) { add_stack(world, 2).back().set_mass(1e6f); });
}

TEST_2D_3D(TimeStep, LeavesAWideNetStill) {
    expect_stillness<D>([](World<D>& world) {
        constexpr int side = 28;
        std::vector<BodyId> knots;
        for (int i = 0; i < side * side; ++i) {
            const int row = i / side;
            const Position<D> at{static_cast<float>(i % side), static_cast<float>(side - row + 1)};
            const BodyId knot =
                add_weight(world, 1, 0.08f, {.type = row == 0 ? BodyType::Static : BodyType::Dynamic, .position = at})
                    .id();
            if (row > 0)
                join(world, PinDef<D>{.body_a = knots[knots.size() - side], .body_b = knot}, at + Vec<D>{0, 0.5f});
            if (row > 0 && i % side > 0)
                join(world, PinDef<D>{.body_a = knots.back(), .body_b = knot}, at - Vec<D>{0.5f, 0});
            knots.push_back(knot);
        }
    });
}

TEST_2D_3D(TimeStep, LeavesABoxOnASlopeStill) {
    expect_stillness<D>([](World<D>& world) {
        const Rotation<D> slope = turn<D>(0.45f);
        add(world, Box<D>{vec<D>(5, 0.5f, 5)}, {.type = BodyType::Static, .position = {0, 5}, .rotation = slope});
        add(world, Box<D>{vec<D>(1, 0.25f, 1)},
            {.position = Vec<D>{0, 5} + slope * Vec<D>{0, 0.75f}, .rotation = slope});
    });
}

}  // namespace
}  // namespace strobe::test

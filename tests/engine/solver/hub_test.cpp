// A body with more constraints than there are graph colours.

#include "engine/solver/machines.hpp"
#include "support/allocations.hpp"
#include "support/schedulers.hpp"

namespace strobe::test {
namespace {

constexpr int rider_count = 100;

struct DeckPlan {
    float size;   ///< Of a rider.
    float ratio;  ///< The deck's mass, in riders of 1 kg.
    float dt;
};
// The lightest decks are solved one constraint at a time, the next in small blocks, and the last in one.
constexpr std::array decks{DeckPlan{1, 10, dt}, DeckPlan{0.1f, 100, dt}, DeckPlan{1, 400, 1.0f / 144},
                           DeckPlan{5, 3000, 1.0f / 30}, DeckPlan{0.3f, 1e5f, dt}};

/// Where rider `i` is on the top of a deck, which is at y = 0.
template <int D>
Position<D> place_of_rider(int i, float size) {
    const int columns = D == 2 ? rider_count : 10;
    const int row = i / columns;
    return vec<D>(static_cast<float>(2 * (i % columns) + 1 - columns), 0, static_cast<float>(2 * row - 9)) * size;
}

template <int D>
Body<D> add_deck(World<D>& world, const DeckPlan& plan, const Vec<D>& offset = {}) {
    const Box<D> box{vec<D>(D == 2 ? rider_count + 1 : 11, 1, 11) * plan.size};
    return add_massive<D>(world, box, plan.ratio, {.position = offset + Vec<D>{0, -plan.size}});
}

template <int D>
std::vector<Body<D>> add_riders(World<D>& world, const DeckPlan& plan, const Vec<D>& velocity = {}) {
    std::vector<Body<D>> riders;
    riders.reserve(rider_count);
    for (int i = 0; i < rider_count; ++i) {
        const Position<D> at = place_of_rider<D>(i, plan.size) + Vec<D>{0, plan.size / 2};
        riders.push_back(
            add_massive<D>(world, cube<D>(plan.size / 2), 1, {.position = at, .linear_velocity = velocity}));
    }
    return riders;
}

TEST_2D_3D(Hubs, StruckByAllTheirRidersAtOnceKeepTheMomentumAndGainNoEnergy) {
    for (const DeckPlan& plan : decks) {
        World<D> world({.gravity = {}, .sleeping = false});
        const Body<D> deck = add_deck(world, plan);
        const std::vector<Body<D>> riders = add_riders<D>(world, plan, {0, -1});
        world.step(plan.dt);
        EXPECT_GT(world.stats().solver.overflow_count + world.stats().solver.direct_constraint_count, 70);
        for (int i = 0; i < 10; ++i) world.step(plan.dt);

        float momentum = plan.ratio * deck.linear_velocity().y;
        float energy = plan.ratio * length_squared(deck.linear_velocity()) / 2;
        for (const Body<D>& rider : riders) {
            momentum += rider.linear_velocity().y;
            energy += length_squared(rider.linear_velocity()) / 2;
        }
        // Nothing bounces, so they go on together.
        const float common_speed = rider_count / (rider_count + plan.ratio);
        EXPECT_NEAR(momentum, -rider_count, 0.01f) << plan.ratio;
        EXPECT_NEAR(energy / (rider_count / 2.0f), common_speed, 0.02f) << plan.ratio;
    }
}

/// A deck that cannot turn has exactly the share that is reckoned for it, and so the least margin.
TEST_2D_3D(Hubs, ThatCannotTurnGiveBackNoMoreThanTheRestitutionAllows) {
    for (const float ratio : {100.0f, 400.0f, 4000.0f}) {
        for (const auto& [speed, restitution] : {std::pair(0.8f, 0.0f), {20.0f, 0.0f}, {2.0f, 0.5f}, {2.0f, 1.0f}}) {
            World<D> world({.gravity = {}, .sleeping = false});
            const Body<D> deck = add_deck(world, {1, ratio, dt});
            deck.set_locks(AxisLocks::rotation());
            collider_of(world, deck).set_material({.restitution = restitution});
            const std::vector<Body<D>> riders = add_riders<D>(world, {1, ratio, dt}, {0, -speed});
            run(world, 0.3f);

            float energy = ratio * length_squared(deck.linear_velocity());
            for (const Body<D>& rider : riders) energy += length_squared(rider.linear_velocity());
            // That of the common motion stays. Hits that come one after another keep more of the rest than a single
            // one would, which is the square of the restitution, but never more than all.
            const float common_share = rider_count / (rider_count + ratio);
            const float most = restitution > 0 ? 1 : common_share;
            EXPECT_LT(energy / (rider_count * speed * speed), most + 0.01f) << ratio << " at " << speed;
        }
    }
}

TEST_2D_3D(Hubs, BearEachRidersWeightAndPassAllOfItOn) {
    for (const DeckPlan& plan : decks) {
        World<D> world({.sleeping = false});
        const Body<D> deck = add_deck(world, plan);
        const auto weld = join(world, WeldJointDef<D>{.body_b = deck.id()}, deck.position());
        const std::vector<Body<D>> riders = add_riders(world, plan);
        for (float time = 0; time < 2; time += plan.dt) world.step(plan.dt);

        EXPECT_NEAR(weld.force().y / g, plan.ratio + rider_count, 1e-3f * plan.ratio + 0.5f) << plan.ratio;
        for (const Body<D>& rider : riders) {
            ASSERT_EQ(rider.contacts().size(), 1U);
            EXPECT_NEAR(rider.contacts()[0].impulse.y / plan.dt, g, 0.02f * g) << plan.ratio;
            EXPECT_LT(length(rider.linear_velocity()), 1e-3f) << plan.ratio;
        }
    }
}

/// Two decks, with planks that lie on both, and pendulums under each.
template <int D>
void add_two_decks(World<D>& world) {
    add(world, Box<D>{vec<D>(200, 1, 200)}, {.type = BodyType::Static, .position = {0, -3}});
    add_pyramid_of(world, 45, 0.5f);
    Random random(1);
    const float length = D == 2 ? 150 : 40;
    std::array<Body<D>, 2> hubs{
        add_massive<D>(world, Box<D>{vec<D>(length, 0.5f, 0.5f)}, 4000, {.position = vec<D>(0, 200, 0)}),
        add_massive<D>(world, Box<D>{vec<D>(length, 0.5f, 0.5f)}, 3000, {.position = vec<D>(0, 202, 0)})};
    for (int i = 0; i < 70; ++i) {
        const Position<D> at{static_cast<float>(i) * length / 40 - length + 1, 201};
        // It is pinched between the decks.
        add_massive<D>(world, cube<D>(0.5f), 1, {.position = at, .linear_velocity = random.vector<D>(-1, 1)});
        for (const Body<D>& hub : hubs) {
            const Position<D> pivot{at.x, hub.position().y};
            const Body<D> bob =
                add_massive<D>(world, Ball<D>{0.2f}, 1, {.position = pivot + Vec<D>{0.5f, -1}}, untouchable<D>);
            const bool is_hub_first = random.below(2) == 0;
            join(world, PinDef<D>{.body_a = (is_hub_first ? hub : bob).id(), .body_b = (is_hub_first ? bob : hub).id()},
                 pivot);
        }
    }
    hubs[0].set_linear_velocity({0, 0.5f});
}

TEST_2D_3D(Hubs, GiveTheSameBitsOnEveryLaneWidthAndThreadCount) {
    const auto hash_after_steps = [](const WorldDef<D>& def) {
        World<D> world(def);
        add_two_decks(world);
        std::int64_t overflow = 0;
        for (int i = 0; i < 12; ++i) {
            world.step(dt);
            overflow = std::max(overflow, world.stats().solver.overflow_count);
        }
        EXPECT_GT(overflow, 100);
        return world.state_hash();
    };
    const std::uint64_t expected = hash_after_steps({.simd = Simd::Scalar});
    for (const Simd simd : {Simd::Auto, Simd::Sse2, Simd::Avx2, Simd::Avx512, Simd::Neon}) {
        if (!is_supported(simd)) continue;
        EXPECT_EQ(hash_after_steps({.simd = simd}), expected) << static_cast<int>(simd);
    }
    for (const int threads : {2, 5}) {
        ThreadScheduler scheduler(threads - 1);
        EXPECT_EQ(hash_after_steps({.threads = threads, .scheduler = &scheduler}), expected) << threads;
    }
}

TEST_2D_3D(Hubs, AllocateNothingOnceWarm) {
    World<D> world({.sleeping = false});
    const Body<D> deck = add_deck(world, decks[2]);
    join(world, WeldJointDef<D>{.body_b = deck.id()}, deck.position());
    add_riders(world, decks[2]);
    run(world, 1);
    const std::size_t warm = heap_allocations();
    run(world, 0.5f);
    EXPECT_GT(world.stats().solver.overflow_count, 70);
    EXPECT_EQ(heap_allocations(), warm);
}

}  // namespace
}  // namespace strobe::test

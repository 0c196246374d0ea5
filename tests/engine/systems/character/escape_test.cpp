// Getting out of what it is put into, and never out of a closed level.

#include "engine/systems/character/walker.hpp"
#include "support/invariants.hpp"
#include "support/rounds.hpp"

namespace strobe::test {
namespace {

template <int D>
testing::AssertionResult is_free(const World<D>& world, const Walker<D>& walker) {
    if (!walker.is_crushed() && !is_inside_something(world, walker, 0.005f)) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "inside something at " << walker.x() << ", " << walker.y();
}

TEST_2D_3D(Spawning, InsideAnyConvexShapeItGetsOutAtOnceWithNoSpeed) {
    Random random(1);
    for (int round = rounds_or(200); round > 0; --round) {
        World<D> world;
        const float size = random.between(0.1f, 4);
        const Shape<D> shape = random.shape<D>(size);
        // Some are centred exactly, where no way out is better than another.
        const bool is_centred = round % 4 == 0;
        add(world, shape, {.type = BodyType::Static, .rotation = is_centred ? Rotation<D>{} : random.rotation<D>()});
        const Position<D> start = random.vector<D>(-size, size) * (is_centred ? 0 : 0.5f) - Vec<D>{0, 0.9f};
        Walker<D> walker(world, {.position = start});
        // A move does it, and so does a step.
        round % 2 == 0 ? walker.move({}, dt) : world.step(dt);
        ASSERT_TRUE(is_free(world, walker)) << round;
        ASSERT_LT(length(walker.position() - start), 2 * size + 1) << round;
        ASSERT_LT(length(walker.velocity()), 1e-3f) << round;
    }
}

TEST_2D_3D(Spawning, SunkIntoTheGroundItComesUp) {
    for (const Variant variant : variants<D>()) {
        for (const float depth : {0.01f, 0.3f, 0.85f}) {
            World<D> world;
            add_terrain(world, variant.build, {{-9, 0}, {9, 0}});
            Walker<D> walker(world, {.position = {0, -depth}}, variant.feed);
            walker.frame();
            EXPECT_CLOSE(walker.position(), {}, touch) << variant << ", depth " << depth;
            EXPECT_TRUE(walker.stand(0.2f)) << variant << ", depth " << depth;
        }
    }
}

TEST_2D_3D(Spawning, WithOnlyItsHeadAboveAChainOrMeshItComesUp) {
    for (const Variant variant : variants<D>()) {
        if (variant.build == Build::Solids) continue;
        World<D> world;
        add_terrain(world, variant.build, {{-9, -2}, {9, 2}});
        Walker<D> walker(world, {.position = {0, -1.4f}}, variant.feed);
        walker.stand(0.1f);
        EXPECT_TRUE(walker.is_grounded() && is_free(world, walker)) << variant;
    }
}

TEST_2D_3D(Spawning, InABlockOfTilesItGetsOut) {
    World<D> world;
    constexpr int side = 5;
    for (int i = 0; i < (D == 2 ? side * side : side * side * side); ++i) {
        const std::array place{i % side - 2, i / side % side - 2, i / (side * side) - 2};
        add_static(world, cube<D>(0.5f),
                   vec<D>(static_cast<float>(place[0]), static_cast<float>(place[1]), static_cast<float>(place[2])));
    }
    Walker<D> walker(world);
    Random random(2);
    for (int round = 0; round < 50; ++round) {
        // Every other place is on seams.
        Position<D> place = random.vector<D>(-2.5f, 2.5f);
        for (int axis = 0; axis < D && round % 2 == 0; ++axis) place[axis] = std::round(2 * place[axis]) / 2;
        walker.set_position(place);
        walker.stand(0.1f);
        ASSERT_TRUE(is_free(world, walker)) << "from " << place.x << ", " << place.y;
    }
}

TEST_2D_3D(Spawning, InACornerItComesOutIntoTheRoom) {
    for (const Variant variant : variants<D>()) {
        World<D> world;
        add_terrain(world, variant.build, {{-5, 0}, {0, 0}, {0, 5}, {5, 5}});
        Walker<D> walker(world, {.position = {-0.1f, -0.2f}}, variant.feed);
        walker.frame();
        EXPECT_CLOSE(walker.position(), {-0.3f, 0}, 0.08f) << variant;
    }
}

TEST_2D_3D(Spawning, InACrateOnTheFloorItGetsOutAboveTheFloorAndFlingsNothing) {
    for (const BodyType type : {BodyType::Static, BodyType::Dynamic}) {
        World<D> world;
        add_block(world, {-20, -0.1f}, {20, 0});
        const Body<D> crate = add(world, Box<D>{vec<D>(2, 1.25f, 2)}, {.type = type, .position = {0, 1.25f}});
        Walker<D> walker(world, {.position = {0.1f, 0}});
        for (int frame = 0; frame < 120; ++frame) {
            walker.frame();
            ASSERT_LT(length(crate.linear_velocity()), 4);
        }
        EXPECT_TRUE(is_free(world, walker));
        EXPECT_GT(walker.y(), -touch);
    }
}

TEST_2D_3D(Spawning, SeveralInOnePlacePart) {
    World<D> world;
    add_ground(world);
    std::vector<Walker<D>> crowd;
    while (crowd.size() < 5) crowd.emplace_back(world);
    for (int frame = 0; frame < 60; ++frame) {
        for (Walker<D>& walker : crowd) walker.steer();
        world.step(dt);
    }
    for (const Walker<D>& walker : crowd) {
        EXPECT_TRUE(is_free(world, walker));
        EXPECT_TRUE(walker.y() > -touch && length(walker.position()) < 8);
    }
}

TEST_2D_3D(Spawning, AWallMadeOrPutAroundOneThatSleepsMovesItOut) {
    for (const bool is_new : {false, true}) {
        World<D> world;
        add_ground(world);
        const Body<D> wall = add_block(world, {20, 0}, {21, 5});
        Walker<D> walker(world);
        ASSERT_TRUE(run_until_asleep(world));
        is_new ? static_cast<void>(add_block(world, {0, 0}, {1, 5})) : wall.set_position({0.5f, 5});
        walker.frame();
        EXPECT_CLOSE(walker.position(), {-0.3f, 0}, touch) << is_new;
    }
}

constexpr float room_half = 6;

/// Walls of 2 cm around the origin, or a surface with no thickness at all.
template <int D>
void add_room(World<D>& world, Build build) {
    for (int axis = 0; axis < D; ++axis) {
        for (const float side : {-1.0f, 1.0f}) {
            Vec<D> middle;
            middle[axis] = side * room_half;
            Vec<D> u;
            u[(axis + 1) % D] = room_half;
            if (build == Build::Solids) {
                Vec<D> half = vec<D>(room_half, room_half, room_half);
                half[axis] = 0.01f;
                add_static(world, Box<D>{half}, middle);
            } else if constexpr (D == 2) {
                const Vec2 along{-middle.y, middle.x};
                add_static(world, *Chain::from_points(std::array{middle - along, middle + along}));
            } else {
                const Vec3 v = cross(u, middle) / room_half;
                Soup face;
                face.add_quad(middle - u - v, middle + u - v, middle + u + v, middle - u + v);
                add_static(world, face.mesh());
            }
        }
    }
}

/// Shapes at any angle, which make wedges with each other and the walls, and leave the middle clear.
template <int D>
void add_clutter(World<D>& world, Random& random, BodyType type, int count) {
    while (count > 0) {
        const Position<D> place = random.vector<D>(-1, 1) * (type == BodyType::Dynamic ? room_half - 1 : room_half);
        if (length(place) < 4) continue;
        const Shape<D> shape = random.shape<D>(random.between(0.1f, type == BodyType::Dynamic ? 0.5f : 1.5f));
        add(world, shape,
            {.type = type,
             .position = place,
             .rotation = random.rotation<D>(),
             .angular_velocity = random.angular<D>(3)});
        --count;
    }
}

template <int D>
bool is_in_room(const Walker<D>& walker) {
    const Position<D> middle = walker.position() + walker.up() * (walker.height() / 2);
    for (int axis = 0; axis < D; ++axis) {
        if (!(std::abs(middle[axis]) < room_half)) return false;
    }
    return true;
}

/// Up to 50 m/s. It lasts for a few moves, so that the character presses on into what it has hit.
template <int D>
void vary(Vec<D>& velocity, Random& random) {
    if (!random.one_in(6)) return;
    const Vec<D> direction = random.vector<D>(-1, 1).normalized();
    velocity = direction * (random.one_in(3) ? 50 : random.between(0, 50));
}

TEST_2D_3D(ClosedLevel, AHundredThousandRandomMovesNeverLeaveItOrEnterAnything) {
    constexpr int levels = 20;
    for (int level = 0; level < rounds_or(levels); ++level) {
        Random random(static_cast<std::uint32_t>(level));
        World<D> world;
        add_room(world, level % 2 == 0 ? Build::Solids : Build::Surface);
        add_clutter(world, random, BodyType::Static, D == 2 ? 12 : 80);
        Walker<D> walker(world, {.radius = level % 4 < 2 ? 0.3f : random.between(0.05f, 0.8f)});
        Vec<D> velocity;
        float travelled = 0;
        for (int move = 0; move < 100'000 / levels; ++move) {
            vary(velocity, random);
            if (random.one_in(100)) walker.set_height(2 * walker.radius() + random.between(0, 1.5f));
            const Position<D> before = walker.position();
            walker.move(velocity, dt);
            world.step(dt);
            const float distance = length(walker.position() - before);
            travelled += distance;
            ASSERT_TRUE(is_in_room(walker)) << "level " << level << ", move " << move;
            ASSERT_TRUE(is_free(world, walker)) << "level " << level << ", move " << move;
            // Up the steepest slope, with a step or a snap besides.
            ASSERT_LT(distance, 1.42f * length(velocity) * dt + 0.75f) << "level " << level << ", move " << move;
            ASSERT_LE(length(walker.velocity()), 1.001f * length(velocity)) << "level " << level << ", move " << move;
        }
        EXPECT_GT(travelled, 300) << "it was stuck in level " << level;
    }
}

TEST_2D_3D(ClosedLevel, NeitherMachinesNorLooseBodiesNorOthersForceItOut) {
    for (int level = 0; level < rounds_or(6); ++level) {
        Random random(static_cast<std::uint32_t>(level));
        World<D> world;
        add_room(world, level % 2 == 0 ? Build::Solids : Build::Surface);
        add_clutter(world, random, BodyType::Kinematic, D == 2 ? 6 : 30);
        add_clutter(world, random, BodyType::Dynamic, 10);
        std::array walkers{Walker<D>(world, {.position = {-1, 0}}), Walker<D>(world, {.position = {1, 0}})};
        std::array<Vec<D>, 2> velocities;
        for (int move = 0; move < 1500; ++move) {
            for (std::size_t i = 0; i < walkers.size(); ++i) {
                vary(velocities[i], random);
                walkers[i].move(velocities[i], dt);
            }
            world.step(dt);
            ASSERT_TRUE(is_in_room(walkers[0]) && is_in_room(walkers[1])) << "level " << level << ", move " << move;
        }
        EXPECT_EQ(broken_invariant(world), "");
    }
}

}  // namespace
}  // namespace strobe::test

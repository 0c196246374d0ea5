// Edits to bodies with many colliders, and to level shapes under sleeping bodies.

#include <algorithm>

#include "support/invariants.hpp"
#include "support/levels.hpp"

namespace strobe::test {
namespace {

std::array<float, 6> moments_of(float inertia) {
    return {inertia};
}
std::array<float, 6> moments_of(const InertiaTensor& i) {
    return {i.xx, i.yy, i.zz, i.xy, i.xz, i.yz};
}

/// Sums the colliders in doubles, each weighed alone on a new body.
template <int D>
void expect_mass_of_parts(World<D>& world, const Body<D>& body, float size) {
    World<D> scales;
    std::vector<MassProperties<D>> parts;
    double mass = 0;
    std::array<double, 3> center{};
    for (const ColliderId id : body.colliders()) {
        const Collider<D> collider = world.collider(id);
        if (collider.is_sensor() || collider.density() == 0) continue;
        const Body<D> alone =
            add(scales, collider.shape(), {.enabled = false}, {.pose = collider.pose(), .density = collider.density()});
        const MassProperties<D>& part = parts.emplace_back(alone.mass_properties());
        mass += double{part.mass};
        for (int i = 0; i < D; ++i) center[static_cast<std::size_t>(i)] += double{part.mass} * double{part.center[i]};
    }
    const MassProperties<D> actual = body.mass_properties();
    if (parts.empty()) {
        EXPECT_EQ(actual.mass, 1);
        return;
    }
    const auto mean = [&](std::size_t axis) { return static_cast<float>(center[axis] / mass); };
    const Vec<D> middle = vec<D>(mean(0), mean(1), mean(2));
    std::array<double, 6> inertia{};
    for (const MassProperties<D>& part : parts) {
        Vec3 r;
        for (int i = 0; i < D; ++i) r[i] = part.center[i] - middle[i];
        const float squared = dot(r, r);
        const std::array<float, 6> shift =
            D == 2 ? moments_of(squared)
                   : moments_of(InertiaTensor{squared - r.x * r.x, squared - r.y * r.y, squared - r.z * r.z, -r.x * r.y,
                                              -r.x * r.z, -r.y * r.z});
        for (std::size_t i = 0; i < 6; ++i) inertia[i] += double{moments_of(part.inertia)[i] + part.mass * shift[i]};
    }
    EXPECT_CLOSE(actual.mass / static_cast<float>(mass), 1, 1e-4f);
    EXPECT_CLOSE(actual.center, middle, 1e-4f * size);
    EXPECT_CLOSE(body.center_of_mass(), body.world_point(middle), 2e-4f * size + 1e-4f);
    const auto trace = static_cast<float>(inertia[0] + inertia[1] + inertia[2]);
    for (std::size_t i = 0; i < 6; ++i)
        EXPECT_CLOSE(moments_of(actual.inertia)[i], static_cast<float>(inertia[i]), 5e-4f * trace) << i;
}

TEST_2D_3D(ManyColliders, MassIsTheSumOfThePartsAfterAnyMixOfEdits) {
    Random random(1);
    for (const float size : {0.5f, 5.0f, 100.0f}) {
        World<D> world(weightless<D>());
        const Body<D> body = world.body(world.create_body({.rotation = random.rotation<D>()}));
        const auto density = [&] { return random.one_in(10) ? 0 : std::pow(10.0f, random.between(-1, 4)); };
        const auto shape = [&] { return random.shape<D>(size * random.between(0.02f, 0.1f)); };
        const auto pose = [&] { return Pose<D>{random.vector<D>(-size, size), random.rotation<D>()}; };
        std::vector<ColliderId> ids;
        const auto add_one = [&] {
            ids.push_back(world.create_collider(body.id(), shape(), {.pose = pose(), .density = density()}));
        };
        const auto remove_one = [&] {
            std::swap(ids[random.below(ids.size())], ids.back());
            world.destroy(ids.back());
            ids.pop_back();
        };
        for (int i = 0; i < 300; ++i) add_one();
        for (int i = 0; !ids.empty() && !testing::Test::HasFailure(); ++i) {
            SCOPED_TRACE(testing::Message() << "size " << size << ", edit " << i);
            const Collider<D> collider = world.collider(ids[random.below(ids.size())]);
            // After a thousand edits the body dwindles to nothing.
            switch (random.below(i < 1000 ? 6 : 12)) {
                case 0: add_one(); break;
                case 1: collider.set_density(density()); break;
                case 2: collider.set_shape(shape()); break;
                case 3: collider.set_sensor(!collider.is_sensor()); break;
                case 4: collider.set_pose(pose()); break;
                default: remove_one();
            }
            if (random.one_in(40) || ids.size() < 20) expect_mass_of_parts(world, body, size);
            if (!random.one_in(150)) continue;
            EXPECT_EQ(broken_invariant(world), "");
            world.step(dt);
            EXPECT_EQ(broken_invariant(world), "");
        }
        EXPECT_EQ(world.error_count(), 0U);
    }
}

TEST_2D_3D(ManyColliders, RemovingWhatHeldNearlyAllTheMassOrInertiaLeavesTheRestExact) {
    for (const auto& [distance, density] : {std::pair(0.0f, 1e9f), std::pair(3000.0f, 1.0f), std::pair(50.0f, 1e5f)}) {
        SCOPED_TRACE(distance);
        Random random(2);
        World<D> world;
        const Body<D> body = world.body(world.create_body({}));
        for (int i = 0; i < 200; ++i)
            world.create_collider(body.id(), cube<D>(0.1f), {.pose = {random.vector<D>(-1, 1)}, .density = 1});
        const ColliderId extreme =
            world.create_collider(body.id(), cube<D>(0.1f), {.pose = {{distance, 0}}, .density = density});
        world.step(0);
        world.destroy(extreme);
        expect_mass_of_parts(world, body, 1);
    }
}

TEST_2D_3D(ManyColliders, MassReturnsFromTheDefaultAndFromAnOverride) {
    Random random(3);
    World<D> world;
    const Body<D> body = world.body(world.create_body({}));
    for (int i = 0; i < 100; ++i)
        world.create_collider(body.id(), cube<D>(0.1f), {.pose = {random.vector<D>(-1, 1)}, .density = 0});
    const std::vector<ColliderId> ids = body.colliders();
    expect_mass_of_parts(world, body, 1);
    for (const float density : {3.0f, 0.0f}) {
        for (std::size_t i = 0; i < 5; ++i) {
            world.collider(ids[i]).set_density(density);
            expect_mass_of_parts(world, body, 1);
        }
    }
    body.set_mass(40);
    for (const ColliderId id : ids) world.collider(id).set_density(2);
    EXPECT_EQ(body.mass(), 40);
    body.set_mass_properties(std::nullopt);
    expect_mass_of_parts(world, body, 1);
}

TEST_2D_3D(ManyColliders, ARaftRestsOnExactlyTheCollidersThatAreLeft) {
    Random random(4);
    World<D> world;
    add_ground(world);
    const Body<D> raft = world.body(world.create_body({.position = {0, 0.25f}}));
    const auto add_tile = [&](int i) {
        const int column = D == 2 ? i - 100 : i % 20;
        const int row = i / 20;
        return world.create_collider(
            raft.id(), cube<D>(0.25f),
            {.pose = {vec<D>(0.6f * static_cast<float>(column), 0, 0.6f * static_cast<float>(row))}});
    };
    std::vector<ColliderId> tiles;
    tiles.reserve(200);
    for (int i = 0; i < 200; ++i) tiles.push_back(add_tile(i));
    for (int round = 0; round < 8; ++round) {
        SCOPED_TRACE(round);
        ASSERT_TRUE(run_until_asleep(world));
        std::vector<ColliderId> expected;
        for (const ColliderId id : raft.colliders()) {
            if (!world.collider(id).is_sensor()) expected.push_back(id);
        }
        std::vector<ColliderId> touching;
        float support = 0;
        for (const Contact<D>& contact : raft.contacts()) {
            touching.push_back(contact.collider);
            support += contact.impulse.y;
        }
        EXPECT_TRUE(std::ranges::is_permutation(touching, expected));
        EXPECT_CLOSE(support / (raft.mass() * g * dt), 1, 0.02f);
        EXPECT_CLOSE(raft.position(), {0, 0.25f}, 5e-3f);

        for (int edits = round % 2 == 0 ? 3 : 80; edits > 0; --edits) {
            const std::uint32_t i = random.below(tiles.size());
            if (!world.contains(tiles[i])) {
                tiles[i] = add_tile(static_cast<int>(i));
            } else if (random.one_in(2)) {
                world.destroy(tiles[i]);
            } else if (random.one_in(2)) {
                world.collider(tiles[i]).set_density(ColliderDef<D>{}.density * random.between(0.2f, 5));
            } else {
                world.collider(tiles[i]).set_sensor(!world.collider(tiles[i]).is_sensor());
            }
        }
        EXPECT_TRUE(raft.is_awake());
        EXPECT_EQ(broken_invariant(world), "");
        world.step(0);
        EXPECT_EQ(broken_invariant(world), "");
    }
}

/// Crates asleep at x = 2.5, 7.5 and so on, on unit steps from 0 to 50.
template <int D>
struct CratesOnLevel {
    CratesOnLevel() {
        for (int i = 0; i < 10; ++i)
            crates.push_back(add(world, cube<D>(0.25f), {.position = {5 * static_cast<float>(i) + 2.5f, 0.25f}}));
        EXPECT_TRUE(run_until_asleep(world));
    }
    /// Returns the numbers of the crates that woke.
    std::vector<std::size_t> replace(const Level<D>& level) {
        ground.set_shape(level);
        world.step(dt);
        EXPECT_EQ(broken_invariant(world), "");
        std::vector<std::size_t> awake;
        for (std::size_t i = 0; i < crates.size(); ++i) {
            if (crates[i].is_awake()) awake.push_back(i);
        }
        return awake;
    }

    World<D> world;
    std::vector<Vec2> points = flat_points(0, 50);
    Collider<D> ground = collider_of(world, add_static(world, profile<D>(points)));
    std::vector<Body<D>> crates;
};

TEST_2D_3D(LevelEdits, ACraterOrAMoundWakesOnlyWhatLiesOnIt) {
    for (const float height : {-1.0f, 0.1f}) {
        CratesOnLevel<D> scene;
        EXPECT_TRUE(scene.replace(profile<D>(scene.points)).empty());
        scene.points[17].y = scene.points[18].y = height;
        EXPECT_EQ(scene.replace(profile<D>(scene.points)), std::vector<std::size_t>{3});
        ASSERT_TRUE(run_until_asleep(scene.world));
        EXPECT_CLOSE(scene.crates[3].position().y, 0.25f + height, 0.002f);
    }
}

TEST_2D_3D(LevelEdits, RenumberedPartsWakeNothingAndStillHold) {
    CratesOnLevel<D> scene;
    EXPECT_TRUE(scene.replace(profile<D>(flat_points(-7, 50))).empty());
    EXPECT_EQ(scene.replace(profile<D>(flat_points(40, 50))), (std::vector<std::size_t>{0, 1, 2, 3, 4, 5, 6, 7}));
    for (const Body<D>& crate : scene.crates) crate.wake();
    run(scene.world, 1);
    for (std::size_t i = 0; i < 10; ++i) {
        EXPECT_EQ(scene.crates[i].contacts().size(), i < 8 ? 0U : 1U);
        EXPECT_CLOSE(scene.crates[i].position().y, i < 8 ? 0.25f - g / 2 : 0.25f, i < 8 ? 0.3f : 0.005f);
    }
}

TEST_2D_3D(LevelEdits, ANewMaterialWakesOnlyWhatLiesOnIt) {
    CratesOnLevel<D> scene;
    const std::array<Material<D>, 2> palette{{{}, {.surface_velocity = {1, 0}}}};
    std::vector<std::uint8_t> indices(50);
    indices[27] = 1;
    EXPECT_EQ(scene.replace(profile<D>(scene.points, 2, {palette, indices})), std::vector<std::size_t>{5});
    run(scene.world, 1);
    EXPECT_GT(scene.crates[5].position().x, 27.8f);
}

TEST_2D_3D(LevelEdits, TurningTheOpenSideAwayDropsEverything) {
    CratesOnLevel<D> scene;
    std::ranges::reverse(scene.points);
    EXPECT_EQ(scene.replace(profile<D>(scene.points)).size(), 10U);
    run(scene.world, 1);
    for (const Body<D>& crate : scene.crates) EXPECT_LT(crate.position().y, -1);
}

}  // namespace
}  // namespace strobe::test

#include "support/invariants.hpp"
#include "support/levels.hpp"

namespace strobe::test {
namespace {

template <int D>
Vec<D> momentum_of(const Body<D>& body) {
    return body.linear_velocity() * body.mass();
}

TEST_2D_3D(Explosion, PushesAwayInFullWithinItsRadiusAndFadesBeyond) {
    World<D> world(weightless<D>());
    // Unit cubes, whose near faces are 1, 3 and 6.5 away.
    const Body<D> near_one = add(world, cube<D>(0.5f), {.position = {1.5f, 0}});
    const Body<D> middle = add(world, cube<D>(0.5f), {.position = {0, -3.5f}});
    const Body<D> far_one = add(world, cube<D>(0.5f), {.position = {5.1f, 5.1f}});
    ASSERT_TRUE(run_until_asleep(world));

    world.explode({.radius = 2, .falloff = 4, .impulse_per_area = 100});
    EXPECT_CLOSE(momentum_of(near_one), {100, 0}, 1e-3f);
    EXPECT_CLOSE(momentum_of(middle), {0, -75}, 1e-3f);
    EXPECT_TRUE(near_one.is_awake() && middle.is_awake());
    EXPECT_FALSE(far_one.is_awake());

    world.explode({.radius = 2, .impulse_per_area = -40});
    EXPECT_CLOSE(momentum_of(near_one), {60, 0}, 1e-3f);
    EXPECT_CLOSE(momentum_of(middle), {0, -75}, 1e-3f);
}

TEST_2D_3D(Explosion, PushesInProportionToTheOutlineThatRaysFind) {
    Random random(1);
    for (int i = 0; i < 20; ++i) {
        World<D> world;
        const Rotation<D> rotation = random.rotation<D>();
        const Body<D> body = add(world, random.shape<D>(0.5f), {.rotation = rotation});
        constexpr int columns = D == 2 ? 1000 : 100;
        const auto across = [](int cell) { return (2 * static_cast<float>(cell) + 1) / columns - 1; };
        float outline = 0;
        for (int y = 0; y < columns; ++y) {
            for (int z = 0; z < (D == 2 ? 1 : columns); ++z) {
                if (world.cast_ray_any(vec<D>(-2, across(y), across(z)), {4, 0}))
                    outline += std::pow(2.0f / columns, D - 1.0f);
            }
        }
        world.explode({.position = {-300, 0}, .radius = 400, .impulse_per_area = 1});
        EXPECT_CLOSE(momentum_of(body), {outline, 0}, 0.02f * outline) << i;
    }
}

TEST_2D_3D(Explosion, TurnsABodyThatItCatchesOffCentre) {
    World<D> world;
    const Body<D> plank = add(world, Box<D>{vec<D>(2, 0.5f, 0.5f)});
    world.explode({.position = {1, -1}, .impulse_per_area = 10});
    // 40 N s upwards at an arm of 1 m, on a moment of m (4^2 + 1^2) / 12.
    EXPECT_CLOSE(about_z(plank.angular_velocity()) * plank.mass() * 17 / 12, 40, 1e-2f);
}

TEST_2D_3D(Explosion, FromInsidePushesTowardsTheMiddleAndSparesWhatIsNotItsBusiness) {
    World<D> world;
    const Body<D> centred = add(world, cube<D>(0.5f));
    const Body<D> around = add(world, cube<D>(0.5f), {.position = {0.2f, 0}});
    const Body<D> kinematic = add(world, cube<D>(0.5f), {.type = BodyType::Kinematic, .position = {1, 0}});
    const Body<D> ignored = add(world, cube<D>(0.5f), {.position = {1, 0}});
    const Body<D> sensor = add(world, cube<D>(0.5f), {.position = {1, 0}}, {.sensor = true});
    world.explode({.impulse_per_area = 10, .filter = {.ignore = ignored.id()}});
    EXPECT_CLOSE(momentum_of(around), {10, 0}, 1e-4f);
    for (const Body<D>& body : {centred, kinematic, ignored, sensor}) EXPECT_EQ(body.linear_velocity(), Vec<D>{});
}

/// A box that is cut into `cuts` slices along each axis.
template <int D>
Body<D> add_diced_box(World<D>& world, const Vec<D>& half, int cuts, const Rotation<D>& rotation) {
    const BodyId id = world.create_body({.rotation = rotation});
    const Vec<D> cell = half / static_cast<float>(cuts);
    for (int i = 0; i < cuts * cuts * (D == 2 ? 1 : cuts); ++i) {
        Vec<D> at;
        for (int axis = 0, rest = i; axis < D; ++axis, rest /= cuts)
            at[axis] = cell[axis] * static_cast<float>(2 * (rest % cuts) + 1 - cuts);
        world.create_collider(id, Box<D>{cell}, {.pose = {at}});
    }
    return world.body(id);
}

TEST_2D_3D(Explosion, MovesABodyAlikeHoweverItIsCutAndFromAnyDirection) {
    Random random(2);
    for (int i = 0; i < 150; ++i) {
        const float size = std::pow(10.0f, random.between(-1, 1));
        Vec<D> half = random.vector<D>(0.3f, 1) * size;
        // Planks and poles, too.
        for (int axis = 0; axis < i % D; ++axis) half[axis] *= 0.05f;
        const Rotation<D> rotation = i % 5 == 0 ? Rotation<D>{} : random.rotation<D>();
        const Vec<D> way = i % 10 == 0 ? Vec<D>{1, 0} : random.vector<D>(-1, 1).normalized();
        const ExplosionDef<D> def{way * (size * random.between(2, 4)), size, 5 * size, 1e-2f};
        const auto blast = [&](int cuts) {
            World<D> world;
            const Body<D> body = add_diced_box(world, half, cuts, rotation);
            world.explode(def);
            return std::pair(body.linear_velocity(), body.velocity_at(rotation * half));
        };
        const auto [center, corner] = blast(1);
        for (const int cuts : {2, 3, 7}) {
            const auto [cut_center, cut_corner] = blast(cuts);
            EXPECT_CLOSE(cut_center, center, 0.03f * length(center)) << i << " " << cuts;
            EXPECT_CLOSE(cut_corner, corner, 0.03f * (length(center) + length(corner))) << i << " " << cuts;
        }
    }
}

TEST_2D_3D(Explosion, CountsCollidersThatCoincideOnceAndGapsNotAtAll) {
    for (const float apart : {0.0f, 3.0f, 40.0f, 900.0f}) {
        World<D> world;
        const Body<D> body = world.body(world.create_body({}));
        // Two stacks of three cubes, one behind the other.
        for (const float across : {0.0f, apart}) {
            for (const float x : {0.0f, 0.0f, 2.0f})
                world.create_collider(body.id(), cube<D>(0.5f), {.pose = {vec<D>(x, across, across)}});
        }
        world.explode({.position = {-2, 0}, .radius = 3, .impulse_per_area = 1});
        EXPECT_CLOSE(momentum_of(body), {apart == 0 ? 1.0f : 2.0f, 0}, 0.04f) << apart;
    }
}

TEST_2D_3D(Explosion, AWallSheltersTheShareOfABodyThatItHides) {
    for (const float seen : {0.0f, 0.25f, 0.5f, 1.0f}) {
        for (const BodyType type : {BodyType::Static, BodyType::Kinematic}) {
            for (const int cuts : {1, 3}) {
                World<D> world;
                const Body<D> body = add_diced_box(world, vec<D>(0.5f, 0.5f, 0.5f), cuts, {});
                // Halfway to the near face, so its top casts a shadow twice as high.
                const float top = (0.5f - seen) / 2;
                add(world, Box<D>{vec<D>(0.01f, 2, 2)}, {.type = type, .position = {-2.5f, top - 2}});
                world.explode({.position = {-4.5f, 0}, .radius = 9, .impulse_per_area = 1, .walls_shelter = true});
                EXPECT_CLOSE(momentum_of(body), {seen, 0}, 0.03f) << cuts;
            }
        }
    }
}

TEST_2D_3D(Explosion, OnlySolidImmovableCollidersThatTheFilterAdmitsGiveShelter) {
    const auto push_behind = [](const Shape<D>& wall, BodyType type, const ColliderDef<D>& def, bool shelter = true) {
        World<D> world;
        const Body<D> body = add(world, cube<D>(0.5f), {.position = {0, 4}});
        add(world, wall, {.type = type, .position = {0, 2}}, def);
        world.explode(
            {.radius = 9, .impulse_per_area = 1, .filter = {.mask = 1, .sensors = true}, .walls_shelter = shelter});
        return momentum_of(body).y;
    };
    const Box<D> slab{vec<D>(3, 0.1f, 3)};
    EXPECT_EQ(push_behind(slab, BodyType::Static, {}), 0);
    EXPECT_EQ(push_behind(profile<D>({{3, 0}, {-3, 0}}), BodyType::Static, {}), 0);
    EXPECT_CLOSE(push_behind(slab, BodyType::Static, {}, false), 1, 1e-4f);
    EXPECT_CLOSE(push_behind(slab, BodyType::Dynamic, {}), 1, 1e-4f);
    EXPECT_CLOSE(push_behind(slab, BodyType::Static, {.filter = {.category = 2}}), 1, 1e-4f);
    EXPECT_CLOSE(push_behind(slab, BodyType::Static, {.sensor = true}), 1, 1e-4f);
    EXPECT_CLOSE(push_behind(slab, BodyType::Static, {.one_way = Vec<D>{0, 1}}), 1, 1e-4f);
}

TEST_2D_3D(Explosion, TheGroundThatABlastAndABodyLieOnGivesNoShelter) {
    for (const bool is_level : {false, true}) {
        World<D> world;
        is_level ? add_static(world, profile<D>(flat_points(-9, 9))) : add_ground(world);
        const Body<D> crate = add(world, cube<D>(0.5f), {.position = {3, 0.5f}});
        ASSERT_TRUE(run_until_asleep(world));
        world.explode({.radius = 9, .impulse_per_area = 1, .walls_shelter = true});
        EXPECT_CLOSE(momentum_of(crate), {1, 0}, 0.02f);
    }
}

TEST_2D_3D(Explosion, ASheetSheltersABodyThatLeansOnItsFarSide) {
    for (const float gap : {-0.001f, 0.0f, 0.01f}) {
        World<D> world;
        add_static(world, profile<D>({{0, -5}, {0, 5}}, 5));
        const Body<D> crate = add(world, cube<D>(0.5f), {.position = {0.5f + gap, 0}});
        world.explode({.position = {-3, 0}, .radius = 9, .impulse_per_area = 1, .walls_shelter = true});
        EXPECT_EQ(momentum_of(crate), Vec<D>{}) << gap;
    }
}

TEST_2D_3D(Explosion, ABlastOnTheFaceOfAWallSparesWhatIsBehindIt) {
    const std::array<Shape<D>, 3> walls{Box<D>{vec<D>(0.005f, 5, 5)}, Box<D>{vec<D>(0.5f, 5, 5)},
                                        profile<D>({{0, -5}, {0, 5}}, 5)};
    const std::array half_thicknesses{0.005f, 0.5f, 0.0f};
    for (std::size_t i = 0; i < walls.size(); ++i) {
        for (const float x : {-0.01f, 0.0f, 0.002f}) {
            SCOPED_TRACE(testing::Message() << i << " " << x);
            World<D> world(weightless<D>());
            add_static(world, walls[i], {half_thicknesses[i], 0});
            const Body<D> before = add(world, cube<D>(0.5f), {.position = {-3, 0}});
            const Body<D> behind = add(world, cube<D>(0.5f), {.position = {3, 0}});
            ASSERT_TRUE(run_until_asleep(world));
            world.explode({.position = {x, 0}, .radius = 9, .impulse_per_area = 1, .walls_shelter = true});
            EXPECT_CLOSE(momentum_of(before), {-1, 0}, 1e-3f);
            EXPECT_EQ(momentum_of(behind), Vec<D>{});
            EXPECT_FALSE(behind.is_awake());
        }
    }
}

TEST_2D_3D(Explosion, TheLargestLeavesASleepingPileSound) {
    World<D> world;
    add_ground(world);
    const Body<D> top = add_pyramid(world, 6);
    ASSERT_TRUE(run_until_asleep(world));
    world.explode({.radius = 1e9f, .falloff = 1e9f, .impulse_per_area = 1e9f});
    run(world, 0.1f);
    EXPECT_GT(length(top.position()), 10);
    EXPECT_EQ(world.error_count(), 0U);
    EXPECT_EQ(broken_invariant(world), "");
}

}  // namespace
}  // namespace strobe::test

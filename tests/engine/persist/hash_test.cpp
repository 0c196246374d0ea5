// Worlds whose futures differ have different hashes, and what decides no future is left out.

#include "support/levels.hpp"

namespace strobe::test {
namespace {

template <int D>
std::uint64_t hash_with(const std::type_identity_t<Shape<D>>& shape) {
    World<D> world;
    add_static<D>(world, shape);
    return world.state_hash();
}

TEST_2D_3D(Hash, TellsApartTerrainsWithTheSameBounds) {
    const auto hill_at = [](float x) { return profile<D>({{-2, 0}, {x, 1}, {2, 0}}); };
    EXPECT_EQ(hash_with<D>(hill_at(0)), hash_with<D>(hill_at(0)));
    EXPECT_NE(hash_with<D>(hill_at(0)), hash_with<D>(hill_at(0.001f)));
    EXPECT_NE(hash_with<D>(hill_at(1)), hash_with<D>(hill_at(1).scaled(vec<D>(-1, 1, 1))));

    const auto paved_with = [](float friction) {
        const std::array palette{Material<D>{}, Material<D>{.friction = friction}};
        const std::array<std::uint8_t, 2> indices{0, 1};
        return profile<D>(flat_points(0, 2), 2, {palette, indices});
    };
    EXPECT_NE(hash_with<D>(paved_with(0.1f)), hash_with<D>(paved_with(0.2f)));
}

TEST_2D_3D(Hash, TellsApartFreeSlotsThatWereUsedOnceAndTwice) {
    World<D> once;
    World<D> twice;
    for (World<D>* world : {&once, &twice, &twice}) world->destroy(world->create_body({}));
    EXPECT_NE(once.state_hash(), twice.state_hash());
}

TEST_2D_3D(Hash, DoesNotLetOneFieldCancelTheTopBitOfAnother) {
    const auto hash_of = [](const Filter& filter) {
        World<D> world;
        add(world, Ball<D>{}, {}, {.filter = filter});
        return world.state_hash();
    };
    constexpr std::uint64_t top = 1ULL << 63U;
    for (unsigned bit = 0; bit < 63; ++bit)
        EXPECT_NE(hash_of({.category = 1, .mask = 0}), hash_of({.category = top | 1, .mask = top | 1ULL << bit}));
}

TEST(Hash3D, TellsApartHeightFieldsAndHullsWithTheSameBounds) {
    const auto field = [](float middle, std::uint8_t hole) {
        const std::array<float, 9> heights{0, 0, 1, 0, middle, 0, 1, 0, 0};
        const std::array<std::uint8_t, 4> holes{hole, 0, 0, 0};
        return *HeightField::from_heights(heights, 3, 3, {1, 1, 1}, {.holes = holes});
    };
    EXPECT_NE(hash_with<3>(field(0.5f, 0)), hash_with<3>(field(0.6f, 0)));
    EXPECT_NE(hash_with<3>(field(0.5f, 0)), hash_with<3>(field(0.5f, 1)));

    const auto wedge = [](float x) {
        return *Hull3::from_points(std::array<Vec3, 4>{{{-1, 0, -1}, {1, 0, -1}, {0, 0, 1}, {x, 1, 0}}});
    };
    EXPECT_NE(hash_with<3>(wedge(0.1f)), hash_with<3>(wedge(-0.1f)));
}

TEST_2D_3D(Hash, TellsApartWorldsThatWillGiveOutDifferentIds) {
    std::array<World<D>, 2> worlds;
    std::array<Snapshot<D>, 2> snapshots;
    for (std::size_t i = 0; i < 2; ++i) {
        const std::array ids{worlds[i].create_body({}), worlds[i].create_body({})};
        worlds[i].destroy(ids[i]);
        worlds[i].destroy(ids[1 - i]);
        worlds[i].save(snapshots[i]);
    }
    EXPECT_NE(worlds[0].state_hash(), worlds[1].state_hash());
    EXPECT_EQ(snapshots[0].compare(snapshots[1]).at(0).field, "free bodies");
    EXPECT_NE(worlds[0].create_body({}), worlds[1].create_body({}));
}

TEST_2D_3D(Hash, AndTheFutureIgnoreNamesAndStepsSpentAsleep) {
    std::array<World<D>, 2> worlds;
    std::array<BodyId, 2> tops;
    for (std::size_t i = 0; i < 2; ++i) {
        add_ground(worlds[i]);
        tops[i] = add_stack(worlds[i], 12).back().id();
        ASSERT_TRUE(run_until_asleep(worlds[i]));
    }
    run(worlds[0], 0.4f);
    worlds[0].body(tops[0]).set_name("top");
    worlds[0].body(tops[0]).set_user_data(7);
    EXPECT_EQ(worlds[0].state_hash(), worlds[1].state_hash());
    for (std::size_t i = 0; i < 2; ++i) {
        add(worlds[i], Ball<D>{}, {.position = {-3, 6}, .linear_velocity = {20, 0}});
        run(worlds[i], 3);
    }
    EXPECT_EQ(worlds[0].state_hash(), worlds[1].state_hash());
}

}  // namespace
}  // namespace strobe::test

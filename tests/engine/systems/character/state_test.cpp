// A character's life, snapshots, statistics and memory.

#include <functional>
#include <memory_resource>
#include <utility>

#include "engine/profile/ticker.hpp"
#include "engine/systems/character/walker.hpp"
#include "support/invariants.hpp"

namespace strobe::test {
namespace {

TEST_2D_3D(CharacterLife, ItKeepsWhatItIsGiven) {
    World<D> world;
    const Filter filter{2, 5, -3};
    const Character<D> made = world.character(
        world.create_character({{1, 2}, 0.4f, 1.5f, 0.5f, 0.2f, 0.1f, {2, 0}, 60, 300, filter, "hero", 7}));
    const ConstCharacter<D> read = std::as_const(world).character(made.id());
    const auto settings = [&] {
        return std::array{read.max_slope(), read.step_height(), read.snap_distance(), read.mass(),
                          read.max_push_force()};
    };
    EXPECT_TRUE(read.position() == Position<D>(1, 2) && read.up() == Vec<D>(1, 0) && read.velocity() == Vec<D>{});
    EXPECT_TRUE(read.radius() == 0.4f && read.height() == 1.5f);
    EXPECT_EQ(settings(), (std::array<float, 5>{0.5f, 0.2f, 0.1f, 60, 300}));
    made.set_max_slope(1.5f);
    made.set_step_height(2);
    made.set_snap_distance(3);
    made.set_mass(4);
    made.set_max_push_force(5);
    EXPECT_EQ(settings(), (std::array<float, 5>{1.5f, 2, 3, 4, 5}));

    const Body<D> body = world.body(read.body());
    const Collider<D> collider = world.collider(read.collider());
    EXPECT_TRUE(body.name() == "hero" && body.user_data() == 7 && body.character() == read.id());
    EXPECT_TRUE(collider.filter() == filter && collider.user_data() == 7);
    EXPECT_CLOSE(collider.bounds().min, vec<D>(1, 1.6f, -0.4f), 1e-5f);
    EXPECT_CLOSE(collider.bounds().max, vec<D>(2.5f, 2.4f, 0.4f), 1e-5f);
    EXPECT_FALSE(world.body(world.create_body()).character());
    EXPECT_EQ(broken_invariant(world), "");
    EXPECT_EQ(world.error_count(), 0U);
}

TEST_2D_3D(CharacterLife, ItAndItsBodyAreDestroyedTogether) {
    for (const bool by_body : {false, true}) {
        World<D> world;
        const Walker<D> first(world);
        const Walker<D> second(world, {.position = {5, 0}});
        const BodyId body = first.body();
        const ColliderId collider = first.collider();
        first.move({1, 0}, dt);
        by_body ? world.destroy(body) : world.destroy(first.id());
        EXPECT_FALSE(world.contains(first.id()) || world.contains(body) || world.contains(collider));
        EXPECT_FALSE(world.body(world.create_body()).character()) << "the body's slot is used again";
        world.step(dt);
        EXPECT_EQ(world.characters(), std::vector{second.id()});

        const CharacterId third = world.create_character();
        EXPECT_TRUE(world.contains(third) && !world.contains(first.id()));
        EXPECT_EQ(world.characters(), (std::vector{third, second.id()}));
        EXPECT_EQ(broken_invariant(world), "");
    }
}

/// A lift, a one-way ledge, crates and a sensor in a pit, and three characters.
template <int D>
void add_yard(World<D>& world) {
    add_terrain(world, Build::Surface, {{-7, 9}, {-6, 0}, {0, 0}, {0, 0.3f}, {3, 1}, {6, 0}, {7, 9}});
    add_block(world, {-5, -0.5f}, {-3, -0.1f}, BodyType::Kinematic).set_linear_velocity({0.1f, 0.4f});
    add_block(world, {-2, 1}, {2, 1.1f}, BodyType::Static, {.one_way = Vec<D>{0, 1}});
    add_block(world, {2, 0}, {3, 3}, BodyType::Static, {.sensor = true});
    for (const float x : {-2.5f, 4.0f}) add(world, cube<D>(0.3f), {.position = {x, 2}}).set_mass(20);
    for (const float x : {-4.0f, 0.0f, 5.0f}) world.create_character({.position = {x, 1.2f}, .name = "runner"});
}

/// Plays the moves of the coming step, which depend on the world's state alone.
template <int D>
void play_moves(World<D>& world, std::span<const CharacterId> characters) {
    const auto beat = static_cast<std::uint32_t>(world.stats().step_number);
    for (const CharacterId id : characters) {
        const Character<D> character = world.character(id);
        const std::uint32_t phase = beat + 17 * id.index;
        if (phase % 45 == 0) character.drop_through();
        if (phase % 25 == 0) character.set_height(phase % 50 == 0 ? 1 : 1.8f);
        const bool jumps = phase % 70 > 60 && character.is_grounded();
        character.move({phase % 120 < 60 ? 3.0f : -3.0f, jumps ? 5 : character.velocity().y - g * dt}, dt);
    }
}

TEST_2D_3D(CharacterSnapshots, AnotherWorldGoesOnTheSameFromAnyMoment) {
    World<D> world;
    World<D> twin;
    add_yard(world);
    const std::vector<CharacterId> characters = world.characters();
    Snapshot<D> snapshot;
    const auto mirror = [&] {
        world.save(snapshot);
        twin = World<D>();
        twin.restore(snapshot);
    };
    for (int frame = 0; frame < 300; ++frame) {
        // Before the moves, or between them and their step.
        if (frame % 6 == 0) mirror();
        for (World<D>* each : {&world, &twin}) play_moves(*each, characters);
        if (frame % 6 == 3) mirror();
        for (World<D>* each : {&world, &twin}) each->step(dt);
        ASSERT_EQ(twin.state_hash(), world.state_hash()) << frame;
        ASSERT_EQ(twin.events().sensor_begin.size(), world.events().sensor_begin.size()) << frame;
        ASSERT_EQ(broken_invariant(twin), "") << frame;
    }
}

TEST_2D_3D(CharacterSnapshots, RestoringUndoesMovesEditsCreationAndDestruction) {
    World<D> world;
    add_ground(world);
    add_block(world, {1, 0}, {2, 3});
    Walker<D> walker(world);
    walker.walk(vec<D>(3, 0, 1), 1);
    const auto seen = [&] {
        return std::tuple{walker.position(),    walker.velocity(),         walker.height(),
                          walker.is_grounded(), walker.wall().has_value(), world.state_hash()};
    };
    const auto before = seen();
    Snapshot<D> snapshot;
    world.save(snapshot);
    for (int round = 0; round < 2; ++round) {
        walker.set_height(1);
        walker.move({-3, 5}, dt);
        const CharacterId later = world.create_character();
        if (round == 1) world.destroy(walker.id());
        world.restore(snapshot);
        EXPECT_FALSE(world.contains(later));
        EXPECT_TRUE(seen() == before) << round;
        world.save(snapshot);
    }
}

TEST_2D_3D(CharacterSnapshots, EveryEditChangesTheHashAndIsFoundByCompare) {
    World<D> world;
    add_block(world, {-9, -1}, {9, 0}, BodyType::Static, {.one_way = Vec<D>{0, 1}});
    Walker<D> walker(world, {.name = "hero"});
    walker.frame();
    Snapshot<D> before;
    Snapshot<D> after;
    world.save(before);
    const std::array<std::function<void()>, 11> edits{
        [&] { walker.move({1, 0}, dt); }, [&] { walker.move({0, 5}, 0); },      [&] { walker.drop_through(); },
        [&] { walker.set_height(1); },    [&] { walker.set_position({1, 1}); }, [&] { walker.set_up({1, 1}); },
        [&] { walker.set_max_slope(1); }, [&] { walker.set_step_height(1); },   [&] { walker.set_snap_distance(1); },
        [&] { walker.set_mass(3); },      [&] { walker.set_max_push_force(1); }};
    for (std::size_t i = 0; i < edits.size(); ++i) {
        edits[i]();
        world.save(after);
        EXPECT_NE(after.state_hash(), before.state_hash()) << i;
        bool is_named = false;
        for (const Difference& difference : before.compare(after)) is_named |= difference.body == walker.body();
        EXPECT_TRUE(is_named) << i;
        world.restore(before);
        EXPECT_EQ(world.state_hash(), before.state_hash()) << i;
    }
}

TEST_2D_3D(CharacterStats, CountTheMovesSinceTheStepBeforeAndNoQueries) {
    Ticker ticker;
    World<D> world({.clock = ticker.clock()});
    add_ground(world);
    Walker<D> first(world);
    Walker<D> second(world, {.position = {5, 0}});
    for (int frame = 0; frame < 2; ++frame) {
        first.steer({1, 0});
        second.frame({1, 0});
    }
    const StepStats& stats = world.stats();
    EXPECT_TRUE(stats.entities.characters == 2 && stats.entities.kinematic_bodies == 2 &&
                stats.entities.colliders == 3);
    EXPECT_EQ(stats.characters.move_count, 2);
    EXPECT_GE(stats.characters.obstacle_count, 2);
    EXPECT_EQ(stats.characters.moves, 2 * Ticker::tick);
    EXPECT_GE(stats.characters.update, Ticker::tick);
    EXPECT_EQ(stats.time_in(Stage::Characters), stats.characters.update);
    for_each_stat(stats, [&]<class Value>(const Value& value, std::string_view group, auto...) {
        EXPECT_TRUE(group != "queries" || value == Value{});
    });

    world.step(dt);
    EXPECT_TRUE(stats.characters.move_count == 0 && stats.characters.moves == Duration{});
    world.set_profile_level(ProfileLevel::Off);
    const std::int64_t reads = ticker.reads;
    first.frame({1, 0});
    EXPECT_TRUE(ticker.reads == reads && stats.characters.move_count == 1);
}

/// The statistics count only what a step allocates, and this sees the moves too.
struct CountingResource final : std::pmr::memory_resource {
    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        ++allocations;
        return std::pmr::new_delete_resource()->allocate(bytes, alignment);
    }
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
        std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    int allocations = 0;
};

TEST_2D_3D(CharacterMemory, NothingIsAllocatedOnceItIsWarm) {
    CountingResource memory;
    World<D> world({.memory = &memory});
    add_yard(world);
    const std::vector<CharacterId> characters = world.characters();
    Snapshot<D> start;
    world.save(start);
    for (const bool is_warm : {false, true}) {
        world.restore(start);
        memory.allocations = 0;
        for (int frame = 0; frame < 300; ++frame) {
            play_moves(world, characters);
            world.step(dt);
        }
        EXPECT_EQ(memory.allocations == 0, is_warm);
    }
}

}  // namespace
}  // namespace strobe::test

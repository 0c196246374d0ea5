// Where a world's memory comes from, and that it stops asking for more.

#include <algorithm>
#include <string>

#include "engine/query/levels.hpp"
#include "support/allocations.hpp"
#include "support/rigs.hpp"
#include "support/rounds.hpp"
#include "support/schedulers.hpp"

namespace strobe::test {
namespace {

/// A game that spawns a named, jointed body in each frame and destroys the oldest. It never uses the heap itself.
template <int D>
class Fountain {
public:
    explicit Fountain(std::size_t count) : levels_(grounds<D>(8, 0.3f, random_)), live_(count) {
        for (Shape<D>& shape : shapes_) shape = random_.shape<D>(0.4f);
    }

    void add_scenery(World<D>& world) const {
        add_ground(world);
        for (const Shape<D>& level : levels_) add(world, level, {.type = BodyType::Static, .position = {0, 0.4f}});
        add(world, cube<D>(1), {.type = BodyType::Kinematic, .position = {2, 2}, .angular_velocity = spin<D>(1)},
            {.sensor = true});
    }

    void frame(World<D>& world) {
        const BodyId newest = live_[frames_ % live_.size()];
        BodyId& slot = live_[++frames_ % live_.size()];
        if (slot) world.destroy(slot);
        const Position<D> at = random_.vector<D>(1, 6);
        const ColliderDef<D> collider_def{
            .material = {.restitution = 0.3f}, .name = name(), .edits_contacts = random_.one_in(8)};
        const BodyDef<D> body_def{
            .position = at, .linear_velocity = random_.vector<D>(-15, 5), .bullet = random_.one_in(4), .name = name()};
        const Body<D> body = add(world, shapes_[random_.below(shapes_.size())], body_def, collider_def);
        slot = body.id();
        if (random_.one_in(3)) {
            const Joint<D> joint = join_kind(world, static_cast<int>(random_.below(kind_count<D>)), newest, slot, at);
            joint.set_name(name());
            joint.set_break_force(50 * body.mass());
        }
        body.set_name(name());
        world.step(dt);
    }

private:
    std::string_view name() { return std::string_view(letters_).substr(random_.below(letters_.size())); }

    Random random_{1};
    std::vector<Shape<D>> levels_;
    std::array<Shape<D>, 12> shapes_;
    std::vector<BodyId> live_;
    std::string letters_ = std::string(100, 'x');
    std::size_t frames_ = 0;
};

TEST(Memory, TheWatchSeesTheHeap) {
    const std::size_t at_first = heap_allocations();
    World2 world;
    world.create_body();
    const std::size_t before = heap_allocations();
    EXPECT_TRUE(before > at_first + 10 || !sees_malloc());
    EXPECT_EQ(world.bodies().size(), 1U);
    EXPECT_GT(heap_allocations(), before);
}

TEST_2D_3D(Memory, AllOfItComesFromTheResourceAndIsCountedAndGivenBack) {
    Fountain<D> fountain(60);
    CountedResource memory;
    CountedResource snapshot_memory;
    const std::size_t before = heap_allocations();
    {
        World<D> world({.memory = &memory,
                        .filter_pair = [](const ColliderPair&) { return true; },
                        .edit_contact = [](ContactEdit<D>& contact) { contact.friction = 0; }});
        Snapshot<D> snapshot(&snapshot_memory);
        fountain.add_scenery(world);
        for (int frame = 0; frame < 300; ++frame) {
            world.set_profile_level(static_cast<ProfileLevel>(frame % 3));
            world.save(snapshot);
            world.step(dt);
            world.restore(snapshot);
            world.explode({.radius = 3, .impulse_per_area = 0.1f});
            static_cast<void>(world.cast_ray({1, 9}, {0, -10}, {.tag = "a tag too long for a short string"}));
            fountain.frame(world);
            ASSERT_EQ(world.stats().memory.bytes, static_cast<std::int64_t>(memory.bytes_in_use));
        }
        EXPECT_EQ(snapshot.bytes(), snapshot_memory.bytes_in_use);
        EXPECT_EQ(world.error_count(), 0U);
    }
    EXPECT_EQ(heap_allocations(), before);
    EXPECT_EQ(memory.bytes_in_use + snapshot_memory.bytes_in_use, 0U);
}

TEST_2D_3D(Memory, AWarmStepAllocatesNothingOnAnyThread) {
    for (const int threads : {1, 2}) {
        CountedResource memory;
        World<D> world({.threads = threads, .sleeping = false, .memory = &memory});
        Random random(1);
        add_ground(world);
        add_pyramid(world, 20);
        add(world, grounds<D>(8, 0.1f, random).front(), {.type = BodyType::Static, .position = {20, 1}});
        add(world, Box<D>{vec<D>(3, 0.5f, 3)}, {.position = vec<D>(24, 1.7f, 4)});
        for (const ProfileLevel level : {ProfileLevel::Stages, ProfileLevel::Detail}) {
            world.set_profile_level(level);
            run(world, 1);
            const std::size_t warm = heap_allocations() + memory.allocations;
            run(world, 1);
            EXPECT_EQ(heap_allocations() + memory.allocations, warm) << threads << " threads";
        }
    }
}

TEST_2D_3D(Memory, AHelperThatJoinsLateFindsRoomWaiting) {
    for (const int base : {0, D == 2 ? 50 : 30}) {
        ThreadScheduler threads(1);
        bool is_helped = false;
        FunctionScheduler scheduler([&](Job job) {
            if (is_helped) threads.submit(std::move(job));
        });
        World<D> world({.threads = 2, .sleeping = false, .scheduler = &scheduler});
        world.set_profile_level(ProfileLevel::Detail);
        add(world, Box<D>{vec<D>(5000, 1, 5)}, {.type = BodyType::Static, .position = {0, -1}});
        // One large island, or else enough small ones to be packed.
        if (base > 0) add_pyramid(world, base);
        for (int i = 0; base == 0 && i < 1100; ++i) add_stack(world, 2, 2 * static_cast<float>(i));
        run(world, 1.5f);

        is_helped = true;
        const auto is_solving = [](const Slice& slice) { return slice.worker > 0 && slice.stage == Stage::WarmStart; };
        for (int step = 0; step < 20 || std::ranges::none_of(world.timeline().slices, is_solving); ++step) {
            world.step(dt);
            ASSERT_EQ(world.stats().memory.allocation_count, 0) << base << ", " << step;
            ASSERT_LT(step, 20'000) << "The helper never came";
        }
    }
}

/// STROBE_TEST_ROUNDS=100000 is the full test.
TEST_2D_3D(Memory, StaysFlatWhileBodiesComeAndGo) {
    Fountain<D> fountain(20);
    CountedResource memory;
    World<D> world({.memory = &memory});
    fountain.add_scenery(world);
    const int frames = rounds_or(5000);
    for (int frame = 0; frame < frames; ++frame) fountain.frame(world);
    const std::size_t heap = heap_allocations();
    // A list doubles when a rare crowd sets a new record. A leak would show in every round.
    double least_growth = 1;
    for (int round = 0; round < 3; ++round) {
        const auto before = static_cast<double>(memory.bytes_in_use);
        for (int frame = 0; frame < frames; ++frame) fountain.frame(world);
        least_growth = std::min(least_growth, static_cast<double>(memory.bytes_in_use) / before - 1);
    }
    EXPECT_EQ(heap_allocations(), heap);
    EXPECT_LT(least_growth, 0.02);
}

TEST_2D_3D(Memory, AStaticBoxTakesLittle) {
    constexpr int count = 20'000;
    World<D> world;
    for (int i = 0; i < count; ++i) {
        const std::div_t place = std::div(i, 200);
        add(world, cube<D>(0.4f),
            {.type = BodyType::Static, .position = {static_cast<float>(place.rem), static_cast<float>(place.quot)}});
    }
    run(world, 2 * dt);
    // At this count, tables have room for 1.64 times their rows, which takes no physical memory.
    EXPECT_LT(world.stats().memory.bytes / count, (D == 2 ? 310 : 380) * 164 / 100);
}

TEST_2D_3D(Memory, FastBodiesWhosePathsAllOverlapTakeLittleMore) {
    const auto bytes_at = [](float speed) {
        World<D> world(weightless<D>());
        for (int i = 0; i < 1500; ++i) {
            add(world, Ball<D>{0.01f},
                {.position = {0.002f * static_cast<float>(i), 0.1f * static_cast<float>(i % 40)},
                 .linear_velocity = {speed, speed}},
                {.filter = {.group = -1}});
        }
        world.step(dt);
        return world.stats().memory.bytes;
    };
    EXPECT_LT(bytes_at(250), 2 * bytes_at(0));
}

TEST_2D_3D(Memory, QueriesAllocateNothing) {
    CountedResource memory;
    World<D> world({.threads = 2, .memory = &memory});
    add_heap(world, 300);
    Random random(1);
    for (const Shape<D>& ground : grounds<D>(8, 0.3f, random)) add(world, ground, {.type = BodyType::Static});
    const Ray<D> ray{vec<D>(1, 5, 1), {0, -10}};
    const std::vector<Ray<D>> rays(500, ray);
    std::vector<std::optional<Hit<D>>> batch(rays.size());
    std::array<Hit<D>, 8> hits;
    const auto ignore = [](const Overlap<D>&) {};

    const std::size_t before = heap_allocations() + memory.allocations;
    const QueryFilter filter{.predicate = [&](ColliderId id) { return world.contains(id); }};
    world.cast_rays(rays, batch, filter);
    EXPECT_TRUE(world.cast_ray(ray.origin, ray.translation, filter));
    EXPECT_TRUE(world.cast_ray_any(ray.origin, ray.translation, filter));
    EXPECT_GT(world.cast_ray_all(ray.origin, ray.translation, hits, filter), 1U);
    EXPECT_TRUE(world.cast_shape(cube<D>(1), {ray.origin}, ray.translation, filter));
    EXPECT_GT(world.cast_shape_all(cube<D>(1), {ray.origin}, ray.translation, hits, filter), 1U);
    EXPECT_GT(world.overlap_point({0, -1}, ignore, filter), 0U);
    EXPECT_GT(world.overlap_box({vec<D>(-99, -99, -99), vec<D>(99, 99, 99)}, ignore, filter), 300U);
    EXPECT_GT(world.overlap_shape(Ball<D>{3}, {}, ignore, filter), 1U);
    EXPECT_TRUE(world.closest_point(ray.origin, infinity, filter));
    EXPECT_EQ(heap_allocations() + memory.allocations, before);
}

}  // namespace
}  // namespace strobe::test

#include <array>

#include <optional>
#include <string>

#include "support/allocations.hpp"
#include "support/invariants.hpp"
#include "support/rounds.hpp"
#include "support/worlds.hpp"

namespace strobe::test {
namespace {

/// Spawns, removes and edits as a function of the frame and the world alone, then steps. Returns all that a game sees.
template <int D>
std::vector<std::uint64_t> play_frame(World<D>& world, int frame) {
    std::vector<std::uint64_t> seen;
    const auto see = [&](auto id) { seen.push_back(std::uint64_t{id.generation} << 32U | id.index); };
    Random random(static_cast<std::uint32_t>(frame));
    const std::vector<BodyId> bodies = world.bodies();
    const auto any_body = [&] { return world.body(bodies[1 + random.below(bodies.size() - 1)]); };
    const Position<D> place = random.vector<D>(-3, 3) + Vec<D>{0, 3.5f};

    // Every other stretch is quiet, so that islands fall asleep.
    const unsigned choice = frame / 100 % 2 == 1 && frame % 40 != 0 ? 99 : random.below(14);
    if (bodies.size() < 10 || (choice < 4 && bodies.size() < 60)) {
        const std::string name = "spawn " + std::to_string(frame);
        const Shape<D> shape = random.shape<D>(0.4f);
        see(add(world, shape,
                {.position = place,
                 .linear_damping = 1,
                 .angular_damping = 2,
                 .bullet = frame % 9 == 0,
                 .name = name,
                 .user_data = 7},
                {.sensor = frame % 7 == 0})
                .id());
    } else if (choice < 6) {
        world.destroy(any_body().id());
    } else if (choice == 6) {
        any_body().set_position(place);
    } else if (choice == 7) {
        any_body().set_linear_velocity({0, -40});
    } else if (choice == 8) {
        any_body().set_enabled(frame % 3 != 0);
    } else if (choice == 9) {
        any_body().set_type(static_cast<BodyType>(frame % 5 % 3));
    } else if (choice == 10) {
        any_body().set_name(std::string(static_cast<std::size_t>(frame % 40), 'x'));
    } else if (choice == 11) {
        const Body<D> body = any_body();
        see(world.create_joint(HingeJointDef<D>{.body_b = body.id(), .break_force = 8 * body.mass(), .limit = {-1, 1}},
                               body.position()));
    } else if (choice == 12) {
        any_body().set_substeps(frame % 9);
    }
    world.step(dt);

    seen.push_back(world.state_hash());
    seen.push_back(static_cast<std::uint64_t>(world.stats().step_number));
    const Events<D> events = world.events();
    for (const auto& event : events.contact_begin) see(event.collider_b);
    for (const auto list : {events.contact_end, events.sensor_begin, events.sensor_end}) {
        for (const ColliderPair& event : list) see(event.collider_b);
    }
    for (const auto& event : events.joint_broken) see(event.joint);
    for (const auto& event : events.body_slept) see(event.body);
    for (const BodyId id : world.bodies())
        seen.push_back(std::hash<std::string_view>()(world.body(id).name()) + world.body(id).user_data());
    if (const auto hit = world.cast_ray(place, {0, -20})) see(hit->collider);
    return seen;
}

TEST_2D_3D(Rollback, AWorldThatRewindsInEveryFrameMatchesOneThatNeverDoes) {
    const int frames = rounds_or(500);
    World<D> steady;
    World<D> rewinding;
    add_ground(steady);
    add_ground(rewinding);
    std::array<Snapshot<D>, 8> ring;
    const auto before = [&](int frame) -> Snapshot<D>& { return ring[static_cast<std::size_t>(frame) % ring.size()]; };
    std::vector<std::vector<std::uint64_t>> expected;
    Random random(2);
    bool has_slept = false;
    for (int frame = 0; frame < frames; ++frame) {
        expected.push_back(play_frame(steady, frame));
        has_slept = has_slept || !steady.events().body_slept.empty();
        rewinding.save(before(frame));
        play_frame(rewinding, frame + 12345);  // A wrong prediction.

        const int back_to = std::max(frame - static_cast<int>(random.below(ring.size())), 0);
        rewinding.restore(before(back_to));
        for (int again = back_to; again <= frame; ++again) {
            rewinding.save(before(again));
            ASSERT_EQ(play_frame(rewinding, again), expected[static_cast<std::size_t>(again)]) << "frame " << again;
        }
        if (frame % 16 == 0) {
            ASSERT_EQ(broken_invariant(rewinding), "");
        }
    }
    EXPECT_TRUE(has_slept);
    EXPECT_EQ(rewinding.error_count(), 0U);
}

TEST_2D_3D(Rollback, AnotherWorldTakesOverWithShapesThatOutliveTheFirst) {
    Snapshot<D> snapshot;
    std::uint64_t expected = 0;
    {
        World<D> server({.threads = 2, .tag = 4});
        add_heap(server, 600);
        run(server, 0.1f);
        server.save(snapshot);
        run(server, 0.1f);
        expected = server.state_hash();
    }
    World<D> client({.gravity = {}, .substeps = 1, .tag = 4, .simd = Simd::Scalar});
    add_stack(client, 3);
    const Snapshot<D> copy = snapshot;
    snapshot = {};
    for (int round = 0; round < 2; ++round) {
        client.restore(copy);
        EXPECT_EQ(client.state_hash(), copy.state_hash());
        EXPECT_EQ(client.stats().step_number, 6);
        EXPECT_EQ(client.events().body_moved.size(), 601U);
        run(client, 0.1f);
        EXPECT_EQ(client.state_hash(), expected);
    }
}

TEST_2D_3D(Rollback, BringsBackIdsAndEventsThatWerePending) {
    World<D> world;
    add_ground(world);
    const std::vector<Body<D>> boxes = add_stack(world, 2);
    world.step(dt);
    world.destroy(boxes[1].id());
    Snapshot<D> snapshot;
    world.save(snapshot);
    world.destroy(boxes[0].id());
    const BodyId spawned = world.create_body();
    run(world, 0.1f);

    world.restore(snapshot);
    EXPECT_TRUE(world.contains(boxes[0].id()));
    EXPECT_FALSE(world.contains(spawned));
    world.step(dt);
    EXPECT_EQ(world.events().contact_end.size(), 1U);
}

TEST_2D_3D(Rollback, RefusesAnEmptyOrForeignSnapshotAndASaveWithinAStep) {
    std::vector<std::string> messages;
    Snapshot<D> snapshot;
    World<D>* self = nullptr;
    World<D> world({.tag = 1,
                    .on_error = [&](const Error& error) { messages.push_back(error.message); },
                    .edit_contact = [&](ContactEdit<D>&) { self->save(snapshot); }});
    self = &world;
    add_ground(world, {.edits_contacts = true});
    add_stack(world, 1);
    world.step(dt);
    const std::uint64_t hash = world.state_hash();
    world.restore(snapshot);
    World<D>({.tag = 2}).save(snapshot);
    world.restore(snapshot);
    EXPECT_EQ(messages,
              (std::vector<std::string>{
                  "World::save: this cannot be called in the middle of a step", "World::restore: the snapshot is empty",
                  "World::restore: the snapshot's tag is 2, but must be this world's, which is 1"}));
    EXPECT_EQ(world.state_hash(), hash);
}

TEST_2D_3D(Rollback, AllocatesNothingOnceGrownAndMemoryIsCounted) {
    CountedResource memory;
    {
        World<D> world({.memory = &memory});
        add_heap(world, 200);
        world.step(dt);
        EXPECT_EQ(world.stats().memory.bytes, static_cast<std::int64_t>(memory.bytes_in_use));
        EXPECT_GT(world.stats().memory.allocation_count, 0);

        Snapshot<D> snapshot(&memory);
        const auto rewind = [&] {
            world.save(snapshot);
            run(world, 0.1f);
            world.restore(snapshot);
        };
        rewind();
        rewind();
        const std::size_t allocations = memory.allocations;
        rewind();
        EXPECT_EQ(memory.allocations, allocations);
        EXPECT_EQ(static_cast<std::size_t>(world.stats().memory.bytes) + snapshot.bytes(), memory.bytes_in_use);
    }
    EXPECT_EQ(memory.bytes_in_use, 0U);
}

TEST_2D_3D(Rollback, ComparingNamesTheFirstBodiesAndFieldsThatDiffer) {
    World<D> world;
    add_ground(world);
    const Body<D> crate = add(world, cube<D>(0.5f), {.position = {0, 0.5f}, .name = "crate"});
    Snapshot<D> first;
    Snapshot<D> second;
    world.save(first);
    EXPECT_EQ(first.compare(second).size(), 1U);
    world.save(second);
    EXPECT_TRUE(first.compare(second).empty());

    crate.set_gravity_scale(1.0000001f);
    collider_of(world, crate).set_filter({.group = 3});
    world.create_body({.name = "extra"});
    world.save(second);
    const std::vector<Difference> found = first.compare(second);
    ASSERT_EQ(found.size(), 3U);
    EXPECT_EQ(found[0].body, crate.id());
    EXPECT_EQ(found[0].text(), "body 2 \"crate\": gravity_scale is 1 in the first, but 1.0000001 in the second");
    EXPECT_EQ(found[1].text(), "body 3 \"extra\": existence is absent in the first, but present in the second");
    EXPECT_EQ(found[2].object + found[2].field, "collider 1 of body 2 \"crate\"filter");
    EXPECT_EQ(first.compare(second, 1).size(), 1U);
}

TEST(FixedTimestep, TurnsFramesIntoStepsAndCapsTheCatchUp) {
    FixedTimestep even;
    for (int frame = 0; frame < 10000; ++frame) ASSERT_EQ(even.advance(1.0 / 60), 1);

    FixedTimestep timestep({.dt = 0.25f, .max_steps = 3});
    EXPECT_EQ(timestep.advance(0.125), 0);
    EXPECT_EQ(timestep.fraction(), 0.5f);
    EXPECT_EQ(timestep.advance(0.4375), 2);
    EXPECT_EQ(timestep.advance(10), 3);
    EXPECT_EQ(timestep.dropped_seconds(), 9.25);
    for (const double bad : {-1.0, std::nan(""), double{infinity}}) EXPECT_EQ(timestep.advance(bad), 0);
    EXPECT_EQ(timestep.fraction(), 0.25f);
    for (const float bad : {0.0f, 2000.0f}) EXPECT_EQ(FixedTimestep({.dt = bad}).dt(), dt);
}

TEST_2D_3D(FixedTimestep, DrawsSteadyMotionSteadilyAtAnyFrameRate) {
    World<D> world(weightless<D>());
    const Body<D> body = add(world, Ball<D>{}, {.linear_velocity = {3, 0}, .angular_velocity = spin<D>(2)});
    FixedTimestep timestep;
    Random random(1);
    double time = 0;
    for (int frame = 0; frame < 100; ++frame) {
        const double seconds = frame == 0 ? 0.02 : double{random.between(0.001f, 0.04f)};
        time += seconds;
        for (int steps = timestep.advance(seconds); steps > 0; --steps) world.step(timestep.dt());
        const float shown = static_cast<float>(time) - dt;
        EXPECT_CLOSE(timestep.pose(body) * Vec<D>{1, 0}, {3 * shown + std::cos(2 * shown), std::sin(2 * shown)}, 1e-4f);
    }
    body.set_position({50, 0});
    EXPECT_EQ(body.interpolated_pose(0), body.pose());
}

}  // namespace
}  // namespace strobe::test

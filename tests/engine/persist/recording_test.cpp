#include "support/file_format.hpp"
#include "support/full_world.hpp"
#include "support/scratch_folder.hpp"

namespace strobe::test {
namespace {

/// The hash after each step, of all that is left of the replay.
template <int D>
std::vector<std::uint64_t> play_to_end(Replay<D>& replay) {
    std::vector<std::uint64_t> hashes;
    while (replay.step()) hashes.push_back(replay.world().state_hash());
    EXPECT_EQ(replay.error().message, "");
    return hashes;
}

template <int D>
Recording<D> through_bytes(const Recording<D>& recording) {
    return *Recording<D>::from_bytes(recording.to_bytes());
}

template <int D>
std::vector<std::uint64_t> record_everything(World<D>& world, int steps, const RecordingDef& def = {}) {
    fill_with_everything(world);
    play_everything(world, 10);
    world.start_recording(def);
    std::vector<std::uint64_t> hashes;
    for (; steps > 0; --steps) {
        play_everything(world, 1);
        hashes.push_back(world.state_hash());
    }
    return hashes;
}

TEST_2D_3D(Recording, NeedsNoneOfTheGamesCallbacksOnAnyThreads) {
    World<D> world(
        {.threads = 2,
         .filter_pair = [](const ColliderPair& pair) { return (pair.body_a.index + pair.body_b.index) % 5 != 0; },
         .edit_contact =
             [](ContactEdit<D>& contact) {
                 contact.enabled = contact.body_b.index % 7 != 0;
                 contact.surface_velocity = {static_cast<float>(contact.body_b.index % 3), 0};
             }});
    add_heap(world, 400);
    for (const ColliderId id : world.colliders()) world.collider(id).set_edits_contacts(id.index % 2 == 1);
    run(world, 0.1f);
    world.start_recording();
    const QueryFilter odd{.predicate = [](ColliderId id) { return id.index % 2 == 1; }};
    std::vector<std::uint64_t> hashes;
    for (int step = 0; step < 20; ++step) {
        if (const auto hit = world.cast_ray({0, 20}, {0, -30}, odd)) world.body(hit->body).apply_impulse({0, 1});
        if (step % 8 == 0) world.explode({.radius = 4, .impulse_per_area = 2, .filter = odd});
        world.step(dt);
        hashes.push_back(world.state_hash());
    }
    const Recording<D> recording = through_bytes(world.stop_recording());
    EXPECT_EQ(recording.first_step(), 6);
    for (const int threads : {1, 3}) {
        Replay<D> replay(recording, {.threads = threads, .simd = threads == 1 ? Simd::Scalar : Simd::Auto});
        replay.world().set_profile_level(ProfileLevel::Detail);
        EXPECT_EQ(play_to_end(replay), hashes);
        EXPECT_FALSE(replay.first_difference());
        EXPECT_EQ(replay.world().query_costs().size(), 1U);
    }
}

TEST_2D_3D(Recording, FollowsRollbacksToSavesOfAnyAge) {
    World<D> world;
    fill_with_everything(world);
    Snapshot<D> before_recording;
    world.save(before_recording);
    world.start_recording();
    std::array<Snapshot<D>, 4> ring;
    std::vector<std::uint64_t> hashes;
    for (std::size_t frame = 0; frame < 300; ++frame) {
        world.save(ring[frame % ring.size()]);
        if (frame % 5 == 4) world.restore(frame == 99 ? before_recording : ring[(frame + 2) % ring.size()]);
        play_everything(world, 1);
        hashes.push_back(world.state_hash());
    }
    Replay<D> replay(through_bytes(world.recording()));
    EXPECT_EQ(play_to_end(replay), hashes);
    EXPECT_FALSE(replay.first_difference());
}

TEST_2D_3D(Recording, SeeksBothWays) {
    World<D> world;
    const std::vector<std::uint64_t> hashes = record_everything(world, 400);
    Replay<D> replay(through_bytes(world.recording()));
    for (const int step : {410, 11, 130, 131, 129, 300, 300, 251, 12}) {
        ASSERT_TRUE(replay.seek(step));
        EXPECT_EQ(replay.world().state_hash(), hashes[static_cast<std::size_t>(step - 11)]) << step;
    }
    EXPECT_FALSE(replay.seek(9) || replay.seek(411));
    EXPECT_EQ(play_to_end(replay).size(), 398U);
    EXPECT_FALSE(replay.first_difference());
}

TEST_2D_3D(Recording, NamesTheFirstStepAndFieldThatDiffer) {
    World<D> world;
    record_everything(world, 200);
    Replay<D> replay(world.recording());
    replay.seek(40);
    replay.world().set_gravity({0, -9.8f});
    play_to_end(replay);
    EXPECT_EQ(replay.first_difference(), 41);
    EXPECT_NE(replay.difference().value_or(Difference{}).field, "");

    // What moves nothing shows at the next keyframe.
    Replay<D> subtler(world.recording());
    subtler.world().collider(subtler.world().colliders().back()).set_material({.id = 77});
    play_to_end(subtler);
    EXPECT_EQ(subtler.difference().value_or(Difference{}).field, "material");
}

TEST_2D_3D(Recording, AFlightRecorderKeepsTheLastSeconds) {
    World<D> world;
    const std::vector<std::uint64_t> hashes = record_everything(world, 500, {.keep_seconds = 1});
    const Recording<D> recording = world.recording();
    EXPECT_GE(recording.step_count(), 60);
    EXPECT_LE(recording.step_count(), 92);
    Replay<D> replay(through_bytes(recording));
    EXPECT_EQ(play_to_end(replay),
              std::vector(hashes.end() - static_cast<std::ptrdiff_t>(recording.step_count()), hashes.end()));
}

TEST_2D_3D(Recording, AFlightRecorderStaysBoundedWhileTheGameIsPaused) {
    World<D> world;
    const Body<D> body = add(world, Ball<D>{});
    world.start_recording({.keep_seconds = 10, .keep_bytes = 10'000});
    for (int i = 0; i < 20'000; ++i) body.set_position({static_cast<float>(i), 0});
    for (int i = 0; i < 20'000; ++i) EXPECT_FALSE(world.cast_ray_any({0, 5}, {1, 0}));
    EXPECT_LT(world.recording().to_bytes().size(), 100'000U);
}

TEST_2D_3D(Recording, AFlightRecorderKeepsThePastThroughAPauseAndRollbacks) {
    World<D> world;
    add(world, Ball<D>{});
    world.start_recording({.keep_seconds = 1, .keep_bytes = 1'000'000});
    Snapshot<D> snapshot;
    for (int frame = 0; frame < 60; ++frame) {
        world.save(snapshot);
        for (int guess = 0; guess < 8; ++guess) world.step(dt);
        world.restore(snapshot);
        for (int again = 0; again < 2; ++again) world.step(dt);
    }
    for (int i = 0; i < 30'000; ++i) EXPECT_FALSE(world.cast_ray_any({0, 5}, {1, 0}));
    world.step(dt);
    EXPECT_GE(world.recording().last_step() - world.recording().first_step(), 50);
}

TEST_2D_3D(Recording, AFlightRecorderCountsTheShapesThatItKeepsAlive) {
    World<D> world;
    world.start_recording({.keep_seconds = 10, .keep_bytes = 200'000});
    for (int step = 0; step < 100; ++step) {
        const BodyId terrain = add_static(world, profile<D>(flat_points(step, step + (D == 2 ? 400 : 80)))).id();
        world.step(dt);
        world.destroy(terrain);
    }
    EXPECT_GT(world.recording().step_count(), 3);
    EXPECT_LT(world.recording().step_count(), 20);
}

TEST_2D_3D(Recording, AFileCutAnywherePlaysUpToTheCut) {
    const ScratchFolder folder;
    World<D> world;
    const std::vector<std::uint64_t> hashes = record_everything(world, 130, {.path = folder / "play"});
    const Bytes at_crash = *read_bytes(folder / "play");
    EXPECT_EQ(Recording<D>::from_bytes(at_crash)->step_count(), 130);
    std::int64_t most_steps = -1;
    for (std::size_t size = 0; size < at_crash.size(); size += at_crash.size() / 23) {
        const Result<Recording<D>> cut = Recording<D>::from_bytes(std::span(at_crash).first(size));
        ASSERT_TRUE(cut || most_steps < 0) << cut.error().message;
        if (!cut) continue;
        EXPECT_TRUE(cut->is_cut());
        Replay<D> replay(*cut);
        const std::vector<std::uint64_t> played = play_to_end(replay);
        most_steps = std::ssize(played);
        EXPECT_TRUE(most_steps == cut->step_count() || most_steps == cut->step_count() + 1) << "the one that crashed";
        EXPECT_EQ(played, std::vector(hashes.begin(), hashes.begin() + static_cast<std::ptrdiff_t>(most_steps)));
    }
    EXPECT_GT(most_steps, 100);
    world.stop_recording();
    EXPECT_FALSE(Recording<D>::from_file(folder / "play")->is_cut());
}

#if !defined(_WIN32)
TEST_2D_3D(Recording, SaysWhenItsFileIsReplacedAndGoesOnInMemory) {
    const ScratchFolder folder;
    Error heard;
    World<D> world({.on_error = [&](const Error& error) { heard = error; }});
    world.start_recording({.path = folder / "play"});
    world.step(dt);
    ASSERT_TRUE(world.recording().to_file(folder / "play"));
    world.step(dt);
    EXPECT_EQ(heard.code, ErrorCode::Io);
    EXPECT_NE(heard.message.find("replaced"), std::string::npos) << heard.message;
    EXPECT_EQ(Recording<D>::from_file(folder / "play")->step_count(), 1);
    EXPECT_EQ(world.recording().step_count(), 2);
}
#endif

TEST_2D_3D(Recording, AFileThatCannotBeWrittenChangesNothing) {
    const ScratchFolder folder;
    Error heard;
    World<D> world({.on_error = [&](const Error& error) { heard = error; }});
    world.start_recording();
    world.step(dt);
    world.start_recording({.path = folder / "missing/play"});
    EXPECT_EQ(heard.code, ErrorCode::Io);
    world.start_recording({.keep_seconds = 0});
    EXPECT_EQ(heard.code, ErrorCode::InvalidValue);
    EXPECT_EQ(world.recording().step_count(), 1);
}

}  // namespace
}  // namespace strobe::test

// Marks, positions, and changing what a replay plays.

#include "support/worlds.hpp"

namespace strobe::test {
namespace {

using namespace std::chrono_literals;

/// Five seconds of a ball that is pushed before each step. With `rolls_back`, every tenth step repeats the last three.
template <int D>
struct RecordedBall {
    explicit RecordedBall(bool rolls_back) {
        World<D> world;
        add_ground(world);
        ball = add(world, Ball<D>{}, {.position = {0, 1}, .name = "ball"}).id();
        world.start_recording();
        hashes.push_back(world.state_hash());
        const auto step = [&] {
            world.body(ball).apply_force({world.body(ball).mass(), 0});
            static_cast<void>(world.cast_ray({0, 5}, {0, -9}, {.tag = "probe"}));
            world.step(dt);
            hashes.push_back(world.state_hash());
        };
        Snapshot<D> snapshot;
        for (int i = 1; i <= 300; ++i) {
            step();
            if (rolls_back && i % 10 == 7) world.save(snapshot);
            if (!rolls_back || i % 10 != 0) continue;
            world.restore(snapshot);
            for (int again = 0; again < 3; ++again) step();
        }
        recording = world.recording();
    }

    BodyId ball;
    std::vector<std::uint64_t> hashes;  ///< By position.
    Recording<D> recording;
};

TEST_2D_3D(ReplayControl, AMarkSurvivesItsBytesAndLeavesTheOriginalAlone) {
    const RecordedBall<D> recorded(false);
    const std::string note("two\nlines \0 \xff", 13);
    const Recording<D> marked = recorded.recording.with_mark({250, 9ms, 1ms, 2us, note});
    EXPECT_FALSE(recorded.recording.mark());
    const RecordingMark mark = Recording<D>::from_bytes(marked.to_bytes())->mark().value_or(RecordingMark{});
    EXPECT_TRUE(mark.step_number == 250 && mark.time == 9ms && mark.usual == 1ms && mark.unrepeatable == 2us);
    EXPECT_EQ(mark.note, note);
    EXPECT_TRUE(Recording<D>().with_mark(mark).empty());
}

TEST_2D_3D(ReplayControl, PositionsCountStepsThroughRollbacks) {
    const RecordedBall<D> recorded(true);
    EXPECT_EQ(recorded.recording.position_of(6), 6);
    EXPECT_EQ(recorded.recording.position_of(9), 12);
    EXPECT_FALSE(recorded.recording.position_of(301));
    Replay<D> replay(recorded.recording);
    for (const std::int64_t position : {390, 9, 0, 12, 200, 157, 156}) {
        ASSERT_TRUE(replay.seek_position(position));
        EXPECT_EQ(replay.position(), position);
        EXPECT_EQ(replay.world().state_hash(), recorded.hashes.at(static_cast<std::size_t>(position)));
    }
    EXPECT_FALSE(replay.seek_position(391) || replay.seek_position(-1));

    int calls = 0;
    for (; replay.position() != 30; ++calls) ASSERT_TRUE(replay.seek_position(30, 10));
    EXPECT_EQ(calls, 3);
}

TEST_2D_3D(ReplayControl, ResumingFromASnapshotGivesTheRecordedSteps) {
    for (const bool rolls_back : {false, true}) {
        const RecordedBall<D> recorded(rolls_back);
        std::int64_t steps = 0;
        Replay<D> replay(recorded.recording, {.filter_call = [&](const ReplayedCall& call) {
                             steps += call.call == "World::step" ? 1 : 0;
                             return true;
                         }});
        ASSERT_TRUE(replay.seek_position(112));
        Snapshot<D> snapshot;
        replay.world().save(snapshot);
        for (int run = 0; run < 2; ++run) {
            steps = 0;
            ASSERT_TRUE(replay.resume(112, snapshot));
            EXPECT_EQ(steps > 0, rolls_back);
            for (int step = 0; step < 60; ++step) ASSERT_TRUE(replay.step());
            EXPECT_EQ(replay.world().state_hash(), recorded.hashes[172]);
        }
        EXPECT_FALSE(replay.first_difference());
    }
}

TEST_2D_3D(ReplayControl, AFilterLeavesOutEditsAndQueriesButNoStep) {
    const RecordedBall<D> recorded(false);
    Replay<D> replay(recorded.recording, {.filter_call = [&](const ReplayedCall& call) {
                         if (call.call == "Body::apply_force") {
                             EXPECT_TRUE(call.body == recorded.ball && call.name == "ball");
                         } else {
                             EXPECT_TRUE(call.call == "World::step" || (call.call == "query" && call.name == "probe"));
                         }
                         return false;
                     }});
    while (replay.step()) EXPECT_EQ(replay.world().stats().queries.ray_count, 0);
    EXPECT_EQ(replay.position(), 300);
    EXPECT_CLOSE(replay.world().body(recorded.ball).position().x, 0, 1e-3f);
    EXPECT_EQ(replay.first_difference(), 1);
}

TEST(ReplayControl, MisuseIsRefusedAndChangesNothing) {
    const RecordedBall<2> recorded(false);
    std::vector<Error> errors;
    Replay2* self = nullptr;
    Replay2 replay(recorded.recording,
                   {.on_error = [&](const Error& error) { errors.push_back(error); },
                    .filter_call = [&](const ReplayedCall& /*call*/) { return !self->seek_position(0); }});
    self = &replay;
    EXPECT_TRUE(replay.step());
    EXPECT_EQ(errors.at(0).code, ErrorCode::WorldLocked);
    EXPECT_FALSE(replay.resume(5, Snapshot2()));
    EXPECT_EQ(errors.back().code, ErrorCode::InvalidValue);
    EXPECT_TRUE(replay.position() == 1 && replay.world().state_hash() == recorded.hashes[1]);
}

}  // namespace
}  // namespace strobe::test

// Characters cost time both between steps and in them, and all of it counts.

#include <strobe/diagnostics.hpp>
#include <strobe/diagnostics/detail/words.hpp>
#include <strobe/strobe.hpp>

#include "steps.hpp"
#include "support/dimensions.hpp"

#include <gtest/gtest.h>

#include <numeric>

namespace strobe::diagnostics {
namespace {

TEST(CharacterTime, IsPhysicsTimeAndThePartsAddUpToIt) {
    const StepStats step = step_with_characters(1, 200);
    EXPECT_EQ(physics_time(step), 2ms);
    const detail::ByPart<Duration> parts = detail::part_times(step);
    EXPECT_EQ(std::accumulate(parts.begin(), parts.end(), Duration{}), 2ms);
}

TEST(CharacterTime, IsInTheFramesPhysicsTimeAndInTraces) {
    Store store;
    FrameTimer frames(store);
    frames.count_step(step_with_characters(1, 200));
    frames.tick(0);
    EXPECT_EQ(store.find("frame/physics_time")->value(), 2.0);

    StepHistory history;
    history.record(step_with_characters(1, 200));
    const std::string trace = to_chrome_trace(history);
    EXPECT_SHOWS(trace, R"("characters/moves_ms":0.8)");
    EXPECT_SHOWS(trace, R"("characters/update_ms":0.2)");
}

TEST(CharacterReport, ACrowdThatArrivesMakesASpikeThatSaysSo) {
    SpikeRecorder recorder({.budget = 4ms});
    for (int number = 1; number < 10; ++number) recorder.record(step_with_characters(number, 20));
    const Spike* spike = recorder.record(step_with_characters(10, 1020));  // The step itself is within the budget.
    ASSERT_NE(spike, nullptr);
    EXPECT_EQ(spike->diagnosis.cause, Cause::Characters);
    EXPECT_EQ(spike->diagnosis.stage, std::nullopt);
    EXPECT_EQ(spike->diagnosis.summary, "character moves");
    EXPECT_EQ(spike->report(),
              "Step 10 took 6.10 ms with its character moves, over the budget of 4.00 ms. "
              "A step usually takes 1.10 ms.\n"
              "Moving characters grew by 4.00 ms, from 80 us to 4.08 ms (80% of the growth).\n"
              "Updating characters grew by 1.00 ms, from 20 us to 1.02 ms (20% of the growth).\n"
              "The counters for characters show 1,020 in the world (usually 20), 1,020 moves (usually 20) and "
              "12,240 obstacles tested (usually 240).\n");
}

TEST_2D_3D(CharacterReports, NameTheMovesOfARealCrowd) {
    Duration now{};
    World<D> world({.clock = [&] { return now += 3us; }});
    world.create_collider(world.create_body({.type = BodyType::Static, .position = {0, -200}}), test::cube<D>(200));
    for (int i = 0; i < 100; ++i) world.create_character({.position = {static_cast<float>(i), 0}});
    for (const CharacterId id : world.characters()) world.character(id).move({1, -1}, 0.02F);
    world.step(0.02F);

    const detail::ByPart<Duration> parts = detail::part_times(world.stats());
    EXPECT_EQ(parts[detail::Part::CharacterMoves], 300us);
    EXPECT_GT(parts[detail::Part::Characters], 0us);
    EXPECT_EQ(std::accumulate(parts.begin(), parts.end(), Duration{}), physics_time(world.stats()));
    const Diagnosis diagnosis = diagnose(world);
    EXPECT_EQ(diagnosis.cause, Cause::Characters);
    EXPECT_SHOWS(diagnosis.report, "100 in the world, 100 moves");
}

TEST(CharacterReport, ASteadyCrowdIsTheCauseWithOrWithoutAUsualStep) {
    const StepStats step = step_with_characters(9, 1000);
    EXPECT_EQ(diagnose(step).cause, Cause::Characters);
    EXPECT_EQ(diagnose(step, step).cause, Cause::Characters);
}

TEST(CharacterReport, ACharacterCarriedOverADenseMeshIsTimeInTheirStage) {
    StepStats step = step_with_characters(9, 1);
    step.step += 5ms;
    step.characters.update += 5ms;
    step.characters.obstacle_count = 20'000;
    const Diagnosis diagnosis = diagnose(step, step_with_characters(1, 1));
    EXPECT_EQ(diagnosis.cause, Cause::Characters);
    EXPECT_EQ(diagnosis.stage, Stage::Characters);
    EXPECT_SHOWS(diagnosis.report, "Look for a dense mesh");
}

TEST(CharacterReport, AStallAmongCharactersIsNotTheirFault) {
    const StepStats usual = step_with_characters(1, 20);
    StepStats in_move = usual;
    in_move.characters.moves += 50ms;
    StepStats in_step = usual;
    in_step.step += 50ms;
    in_step.characters.update += 50ms;
    for (const StepStats& step : {in_move, in_step}) {
        EXPECT_EQ(diagnose(step, usual).cause, Cause::HeldUp);
        EXPECT_EQ(diagnose(step).cause, Cause::HeldUp);
    }
}

TEST(CharacterReport, AStallDoesNotHideACrowdThatFollowsIt) {
    SpikeRecorder recorder({.budget = 4ms});
    ASSERT_NE(recorder.record(ordinary_step(1, 5ms)), nullptr);
    const Spike* spike = recorder.record(step_with_characters(2, 1000));
    ASSERT_NE(spike, nullptr);
    EXPECT_EQ(spike->diagnosis.cause, Cause::Characters);
}

TEST(CharacterReport, TheyAreToldOfBesideAGreaterCause) {
    StepStats step = step_with_characters(9, 1000);
    step.step += 8ms;
    step.collision.narrow_phase += 8ms;
    step.collision.triangle_count = 48'000;
    const Diagnosis diagnosis = diagnose(step, ordinary_step(1));
    EXPECT_EQ(diagnosis.cause, Cause::Work);
    EXPECT_SHOWS(diagnosis.report, "Moving characters grew by 4.00 ms");
}

}  // namespace
}  // namespace strobe::diagnostics

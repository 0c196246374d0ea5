#include <strobe/diagnostics.hpp>

#include "steps.hpp"
#include "support/allocations.hpp"
#include "support/dimensions.hpp"

#include <gtest/gtest.h>

#include <limits>
#include <vector>

namespace strobe::diagnostics {
namespace {

using Numbers = std::vector<std::int64_t>;

struct Recording {
    SpikeRecorder recorder;
    std::int64_t number = 0;

    const Spike* step(Duration extra = {}, int count = 1) {
        const Spike* spike = nullptr;
        for (int i = 0; i < count; ++i) spike = recorder.record(ordinary_step(++number, extra));
        return spike;
    }
    void quiet(int count) { step({}, count); }

    [[nodiscard]] Numbers spike_numbers() const {
        Numbers numbers;
        for (const Spike& spike : recorder.spikes()) numbers.push_back(spike.step_number);
        return numbers;
    }
};

Recording recording(const SpikeRecorderDef& def = {}) {
    return {SpikeRecorder(def)};
}

Numbers captured(const Spike& spike) {
    Numbers numbers;
    for (const StepRecord& step : spike.steps) numbers.push_back(step.stats.step_number);
    return numbers;
}

TEST(StepHistory, KeepsTheNewestAndFindsThemBySerial) {
    StepHistory history({.steps = 3});
    history.record(StepStats{});
    EXPECT_EQ(history.newest(), nullptr);
    for (const int number : {1, 2, 3, 2, 3}) history.record(ordinary_step(number));

    ASSERT_EQ(history.size(), 3U);
    EXPECT_EQ(history.step(0)->serial, 3U);
    EXPECT_EQ(history.step(3), nullptr);
    EXPECT_EQ(history.find(4)->stats.step_number, 2);
    for (const unsigned serial : {0U, 2U, 6U}) EXPECT_EQ(history.find(serial), nullptr);

    history.clear();
    history.record(ordinary_step(1));
    EXPECT_EQ(history.find(5), nullptr);
    EXPECT_EQ(history.find(6), history.newest());
}

TEST(StepHistory, SpacesStepsByTheClockOrElseByDtAndNeverOverlapsThem) {
    StepHistory history;
    const auto record_at = [&](Duration clock) {
        const Slice slice{clock, clock + 1ms};
        history.record(ordinary_step(1), {clock, clock + 1ms, {&slice, 1}});
        return history.newest()->begin;
    };
    EXPECT_EQ(record_at(1000h), 0ms);
    EXPECT_EQ(record_at(1000h + 7ms), 7ms);
    EXPECT_EQ(history.newest()->slices.at(0).end, 1ms);
    EXPECT_EQ(record_at(5s), 8ms);  // The clock went back.
    history.record(ordinary_step(2, 49ms));
    EXPECT_EQ(history.newest()->begin, 28ms);
    EXPECT_TRUE(history.newest()->slices.empty());
    EXPECT_EQ(record_at(9s), 78ms);
}

TEST(StepHistory, TheUsualStepIsTheMedianOfEarlierTimedOnes) {
    StepHistory history;
    StepStats untimed;
    untimed.step_number = 1;
    for (const Duration extra : {90ms, 0ms, 2ms, 500ms}) {
        history.record(ordinary_step(1, extra));
        history.record(untimed);
    }
    EXPECT_FALSE(history.usual_before(5));
    const StepStats usual = history.usual_before(7).value();
    EXPECT_EQ(usual.step, 3ms);
    EXPECT_EQ(usual.collision.pair_count, 1000);
    EXPECT_EQ(usual.dt, 0.02F);
}

TEST(Spikes, ASlowStepIsListedAtOnceAndGainsItsLaterSteps) {
    Recording r = recording({.budget = 4ms, .steps_before = 2, .steps_after = 2});
    r.quiet(8);
    EXPECT_EQ(r.step(3ms), nullptr);  // Exactly the budget.
    const Spike* spike = r.step(3001us);
    ASSERT_NE(spike, nullptr);
    EXPECT_EQ(spike->step_number, 10);
    EXPECT_EQ(spike->time, 4001us);
    EXPECT_EQ(spike->limit, 4ms);
    EXPECT_EQ(spike->slow_index, 2U);
    EXPECT_EQ(captured(*spike), (Numbers{8, 9, 10}));
    EXPECT_SHOWS(spike->report(), "Step 10 took 4.00 ms, over the budget of 4.00 ms. A step usually takes 1.00 ms.\n");
    r.quiet(500);
    EXPECT_EQ(captured(r.recorder.spikes()[0]), (Numbers{8, 9, 10, 11, 12}));
}

TEST(Spikes, TheMedianRuleHasAFloorAndIsTheDefaultOnlyWithoutABudget) {
    for (const auto& [def, expected] :
         std::vector<std::pair<SpikeRecorderDef, Numbers>>{{{}, {202, 303}},
                                                           {{.floor = 5ms}, {303}},
                                                           {{.median_multiple = 2}, {101, 202, 303}},
                                                           {{.budget = 1s}, {}},
                                                           {{.budget = 1s, .median_multiple = 5}, {303}}}) {
        Recording r = recording(def);
        for (const Duration extra : {2ms, 3ms, 9ms}) {
            r.quiet(100);
            r.step(extra);
        }
        EXPECT_EQ(r.spike_numbers(), expected);
    }
}

TEST(Spikes, TheCooldownHidesMoreOfTheSameButNotWorse) {
    Recording r = recording({.cooldown_steps = 10});
    r.quiet(50);
    r.step(4ms);
    r.quiet(9);
    EXPECT_EQ(r.step(4ms), nullptr);
    EXPECT_NE(r.step(4ms), nullptr);
    EXPECT_EQ(r.step(8ms), nullptr);
    EXPECT_NE(r.step(9ms), nullptr);

    StepStats busy = ordinary_step(99, 4ms);
    busy.collision.triangle_count = 10'000;
    EXPECT_NE(r.recorder.record(busy), nullptr);
    EXPECT_EQ(r.recorder.record(busy), nullptr);
}

TEST(Spikes, ASlowFirstStepDoesNotHideALaterJumpOverTheBudget) {
    Recording r = recording({.budget = 2ms});
    r.step(50ms);
    r.quiet(5);
    r.step(3ms, 2);
    EXPECT_EQ(r.spike_numbers(), (Numbers{1, 7}));
}

TEST(Spikes, AnEndlessRunKeepsItsOnsetAndItsLatest) {
    Recording r = recording({.budget = 2ms, .cooldown_steps = 99, .max_spikes = 3});
    r.step(5ms);
    r.quiet(199);
    r.step(5ms, 1001);
    EXPECT_EQ(r.spike_numbers(), (Numbers{1, 201, 1201}));
    EXPECT_SHOWS(r.recorder.spikes().back().report(), "so the cost is steady");
}

TEST(Spikes, StallsInAnEndlessRunDoNotPushOutItsOnset) {
    Recording r = recording({.budget = 2ms, .max_spikes = 3});
    r.quiet(10);
    for (int i = 0; i < 10; ++i) {
        r.step(2ms, 9);
        r.step(9ms);
    }
    EXPECT_EQ(r.spike_numbers(), (Numbers{11, 100, 110}));
    EXPECT_SHOWS(r.recorder.spikes().back().report(), "A typical step is also over the budget");
    EXPECT_HIDES(r.recorder.spikes().front().report(), "A typical step is also over the budget");
    r.quiet(1);
    r.step(9ms);
    EXPECT_EQ(r.spike_numbers(), (Numbers{100, 110, 112}));
}

TEST(Spikes, TheOldestMakesWay) {
    Recording r = recording({.budget = 2ms, .max_spikes = 2});
    for (int i = 0; i < 5; ++i) {
        r.quiet(9);
        r.step(5ms);
    }
    EXPECT_EQ(r.spike_numbers(), (Numbers{40, 50}));
    r.recorder.clear();
    EXPECT_TRUE(r.recorder.spikes().empty());
    EXPECT_EQ(r.recorder.history().size(), 0U);
}

TEST(Spikes, ARollbackNeitherBreaksACaptureNorProlongsTheCooldown) {
    Recording r = recording({.cooldown_steps = 5, .steps_before = 1, .steps_after = 2});
    r.quiet(99);
    r.step(9ms);
    r.number = 90;
    r.quiet(9);
    r.step(9ms);
    ASSERT_EQ(r.spike_numbers(), (Numbers{100, 100}));
    EXPECT_EQ(captured(r.recorder.spikes()[0]), (Numbers{99, 100, 91, 92}));
    EXPECT_NE(r.recorder.spikes()[0].serial, r.recorder.spikes()[1].serial);
}

TEST(Spikes, UntimedStepsAreNeitherSlowNorABaseline) {
    Recording r = recording({.floor = 0ms});
    r.quiet(5);
    StepStats untimed;
    untimed.step_number = 6;
    untimed.queries.ray_casts = 1s;  // Made before the level was switched.
    for (int i = 0; i < 100; ++i) r.recorder.record(untimed);
    r.quiet(5);
    EXPECT_TRUE(r.recorder.spikes().empty());
    EXPECT_NE(r.step(5ms), nullptr);
    EXPECT_EQ(diagnose(untimed).cause, Cause::Unmeasured);
}

TEST(Spikes, QueriesCountTowardsTheTrigger) {
    Recording r = recording({.budget = 4ms});
    r.quiet(9);
    StepStats stats = ordinary_step(10);
    stats.queries = {.ray_casts = 5ms, .ray_count = 20'000};
    const Spike* spike = r.recorder.record(stats);
    ASSERT_NE(spike, nullptr);
    EXPECT_EQ(spike->time, 6ms);
    EXPECT_EQ(spike->diagnosis.cause, Cause::Queries);
    EXPECT_SHOWS(spike->report(), "20,000 ray casts (usually 0)");
}

TEST(Spikes, SettingsOutOfRangeAreClamped) {
    constexpr std::size_t huge = std::numeric_limits<std::size_t>::max();
    Recording r = recording({-1ms, std::numeric_limits<double>::quiet_NaN(), -1ms, huge, huge, huge, 0, 0});
    const SpikeRecorderDef& def = r.recorder.def();
    EXPECT_EQ(def.budget, 0ms);
    EXPECT_EQ(def.median_multiple, 3);
    EXPECT_EQ(def.history, 1U);
    r.recorder.set_budget(2ms);
    EXPECT_EQ(def.median_multiple, 0);
    r.step(5ms);
    r.step(50ms);
    EXPECT_EQ(r.spike_numbers(), Numbers{2});

    Recording never = recording({.median_multiple = std::numeric_limits<double>::infinity()});
    never.quiet(9);
    EXPECT_EQ(never.step(1h), nullptr);
}

TEST(Spikes, AQuietWarmRecordAllocatesNothingAtAnyLevel) {
    Duration now{};
    World3 world({.sleeping = false, .clock = [&] { return now += 1us; }});
    world.create_collider(world.create_body({.type = BodyType::Static}), test::cube<3>(1));
    world.create_collider(world.create_body({.position = {0, 1.5F, 0}}), test::cube<3>(0.5F));
    SpikeRecorder recorder({.floor = 0ms});
    world.set_profile_level(ProfileLevel::Detail);
    for (int i = 0; i < 3; ++i) {
        world.step(0.01F);
        recorder.record(world);
    }

    std::size_t allocations = 0;
    for (int i = 0; i < 600; ++i) {
        world.set_profile_level(static_cast<ProfileLevel>(i / 7 % 3));
        world.step(0.01F);
        const std::size_t before = test::heap_allocations();
        recorder.record(world);
        allocations += test::heap_allocations() - before;
    }
    EXPECT_EQ(allocations, 0U);
    EXPECT_TRUE(recorder.spikes().empty());
}

TEST(Frames, CountTheirStepsTheTimeDroppedAndTheAgeOfTheData) {
    Store store({.on_error = [](const Error& /*error*/) {}});
    FrameTimer frames(store);
    FixedTimestep timestep({.dt = 0.25F, .max_steps = 3});
    frames.tick(0);
    EXPECT_EQ(store.find("frame/steps"), nullptr);

    double now = 0;
    const auto frame = [&](double seconds, bool is_paused = false) {
        for (int steps = timestep.advance(is_paused ? 0 : seconds); steps > 0; --steps)
            frames.count_step(ordinary_step(1));
        frames.count_dropped(timestep.dropped_seconds());
        frames.tick(now += seconds);
        std::vector<double> values;
        for (const char* path : {"frame/steps", "frame/physics_time", "frame/dropped_time", "frame/data_age"}) {
            values.push_back(store.find(path)->value().value());
        }
        return values;
    };
    using Values = std::vector<double>;
    EXPECT_EQ(frame(0.125), (Values{0, 0, 0, 0.125}));
    EXPECT_EQ(frame(0.375), (Values{2, 2, 0, 0}));
    EXPECT_EQ(frame(2), (Values{3, 3, 1250, 0}));
    EXPECT_EQ(frame(1, true), (Values{0, 0, 0, 1}));
    frames.count_dropped(-1);
    EXPECT_EQ(frame(2, true), (Values{0, 0, 0, 3}));
    EXPECT_EQ(store.error_count(), 1U);
}

}  // namespace
}  // namespace strobe::diagnostics

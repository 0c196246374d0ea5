#include <strobe/diagnostics.hpp>

#include "support/allocations.hpp"

#include <gtest/gtest.h>

#include <clocale>
#include <cstdlib>
#include <limits>
#include <locale>
#include <string>
#include <vector>

namespace strobe::diagnostics {
namespace {

using namespace std::chrono_literals;
using Lines = std::vector<std::string>;

struct PathStats {
    std::chrono::microseconds search{};
    unsigned nodes = 0;

    static constexpr auto fields() {
        return std::tuple{StatField{"search", &PathStats::search}, StatField{"nodes", &PathStats::nodes}};
    }
};

struct AiStats {
    double alertness = 0;
    PathStats paths;

    static constexpr auto fields() {
        return std::tuple{StatField{"alertness", &AiStats::alertness}, StatField{"paths", &AiStats::paths}};
    }
};

StepStats step_of(Duration time, std::int64_t pairs = 0, float dt = 1.0F / 60) {
    StepStats stats;
    stats.step = time;
    stats.dt = dt;
    stats.collision.pair_count = pairs;
    return stats;
}

struct BridgeTest : testing::Test {
    Store store{{.on_error = [](const Error& /*error*/) {}}};
    Bridge bridge{store};

    [[nodiscard]] double smoothed_step() const { return *store.find("physics/step")->smoothed(); }
};

TEST_F(BridgeTest, PublishesEveryFieldAtItsPathWithTimersInMilliseconds) {
    StepStats stats;
    int count = 0;
    for_each_stat(stats, [&]<class Value>(Value& value, auto... /*parts*/) { value = static_cast<Value>(++count); });
    bridge.publish(stats);

    EXPECT_EQ(store.diagnostics().size(), static_cast<std::size_t>(count));
    int expected = 0;
    for_each_stat(stats, [&]<class Value>(const Value& /*value*/, auto... parts) {
        std::string path = "physics";
        (path.append("/").append(parts), ...);
        const Diagnostic* published = store.find(path);
        ASSERT_NE(published, nullptr) << path;
        constexpr bool is_timer = std::is_same_v<Value, Duration>;
        EXPECT_EQ(published->unit(), is_timer ? "ms" : "") << path;
        EXPECT_DOUBLE_EQ(*published->value(), ++expected * (is_timer ? 1e-6 : 1)) << path;
    });
    EXPECT_NE(store.find("physics/solver/warm_start"), nullptr);
}

TEST_F(BridgeTest, SmoothsTimersBySimulatedTimeAndNeverCounters) {
    bridge.publish(step_of(10ms, 10));
    bridge.publish(step_of(20ms, 20));
    EXPECT_NEAR(smoothed_step(), 11.75, 1e-6);
    EXPECT_EQ(store.find("physics/collision/pair_count")->smoothed(), 20);
}

TEST_F(BridgeTest, SimulatedTimeSurvivesABadDt) {
    bridge.publish(step_of(10ms));
    using Limits = std::numeric_limits<float>;
    for (const float dt : {0.0F, -1.0F, Limits::quiet_NaN(), Limits::infinity()}) bridge.publish(step_of(99ms, 0, dt));
    bridge.publish(step_of(20ms));
    EXPECT_EQ(store.find("physics/step")->size(), 6U);
    EXPECT_NEAR(smoothed_step(), 11.75, 1e-6);
}

TEST_F(BridgeTest, FollowsAGameClockThatStandsStillOrGoesBack) {
    bridge.publish(step_of(10ms, 1), 50);
    bridge.publish(step_of(30ms, 2), 50);
    bridge.publish(step_of(30ms, 3), 0);
    EXPECT_EQ(smoothed_step(), 10);
    EXPECT_EQ(store.find("physics/collision/pair_count")->smoothed(), 3);
    bridge.publish(step_of(20ms), default_smoothing_seconds / 2);
    EXPECT_EQ(smoothed_step(), 15);
}

TEST_F(BridgeTest, WorldsShareAStoreUnderPrefixes) {
    Bridge server(store, {.prefix = "server/physics", .history = 7});
    Bridge bare(store, {.prefix = ""});
    bridge.publish(step_of(1ms));
    server.publish(step_of(2ms));
    bare.publish(step_of(3ms));
    EXPECT_EQ(store.find("physics/step")->value(), 1);
    EXPECT_EQ(store.find("server/physics/step")->value(), 2);
    EXPECT_EQ(store.find("server/physics/step")->history(), 7U);
    EXPECT_EQ(store.find("step")->value(), 3);
}

TEST_F(BridgeTest, AGamesStructJoinsBesideTheEngines) {
    for (int i = 0; i < 2; ++i) {
        bridge.publish(step_of(1ms));
        bridge.publish(AiStats{.alertness = 0.5, .paths = {.search = 250us, .nodes = 9}}, i);
    }
    EXPECT_EQ(store.find("physics/step")->average(), 1);
    EXPECT_EQ(store.find("physics/alertness")->average(), 0.5);
    EXPECT_EQ(store.find("physics/paths/search")->average(), 0.25);
    EXPECT_EQ(store.find("physics/paths/nodes")->average(), 9);
}

TEST_F(BridgeTest, APathAddedBeforehandKeepsItsSettings) {
    const Diagnostic* step = store.add("physics/step", {.unit = "ms", .enabled = false});
    bridge.publish(step_of(1ms));
    EXPECT_EQ(step->size(), 0U);
}

TEST_F(BridgeTest, ABadPrefixIsReportedOnceForEachField) {
    Bridge bad(store, {.prefix = "/ai"});
    for (int i = 0; i < 10; ++i) bad.publish(AiStats{}, i);
    EXPECT_EQ(store.error_count(), 3U);
    EXPECT_TRUE(store.diagnostics().empty());
}

TEST_F(BridgeTest, OnlyTheFirstPublishAllocates) {
    const std::size_t at_start = test::heap_allocations();
    FrameTimer timer(store);
    bridge.publish(step_of(1ms));
    const std::size_t when_warm = test::heap_allocations();
    for (int i = 0; i < 300; ++i) {
        bridge.publish(step_of(1ms));
        timer.tick(i);
    }
    EXPECT_EQ(test::heap_allocations(), when_warm);
    EXPECT_GT(when_warm, at_start);
}

struct LogTest : testing::Test {
    Store store{{.on_error = [](const Error& /*error*/) {}}};
    Lines lines;
    LogSink sink{store, {.write = [this](std::string_view line) { lines.emplace_back(line); }}};

    Lines printed_paths() {
        lines.clear();
        sink.print();
        for (std::string& line : lines) line.resize(line.find(' '));
        return lines;
    }
};

TEST_F(LogTest, PrintsSmoothedAndAverageValuesInColumns) {
    Diagnostic& ai = *store.add("game/ai", {.unit = "ms"});
    ai.add(10, 0);
    ai.add(20, 1.0 / 60);
    store.add("n")->add(7, 0);
    sink.print();
    EXPECT_EQ(lines, (Lines{"game/ai  smoothed     11.750  average     15.000 ms",
                            "n        smoothed          7  average          7"}));
    EXPECT_EQ(format_table(store),
              "path       current   smoothed    average        max\n"
              "game/ai     20.000     11.750     15.000     20.000 ms\n"
              "n                7          7          7          7\n");
}

TEST_F(LogTest, PrintsOnceAnIntervalWithoutDriftOrBursts) {
    store.add("a")->add(1, 0);
    std::vector<double> printed_at;
    for (const double now : {10.0, 10.5, 11.25, 11.75, 12.0, 50.0, 50.5, 0.0, 0.5, 1.0}) {
        sink.update(now);
        if (lines.size() > printed_at.size()) printed_at.push_back(now);
    }
    EXPECT_EQ(printed_at, (std::vector{11.25, 12.0, 50.0, 1.0}));
}

TEST_F(LogTest, RefusesBadTimesAndKeepsItsInterval) {
    store.add("a")->add(1, 0);
    sink.set_interval_seconds(0);
    sink.set_interval_seconds(-1);
    sink.update(std::numeric_limits<double>::quiet_NaN());
    sink.update(3);
    sink.update(3);
    EXPECT_EQ(lines.size(), 2U);
    EXPECT_EQ(store.error_count(), 2U);
}

TEST_F(LogTest, FiltersByWholeNamesAndSkipsTheDisabledAndTheEmpty) {
    for (const char* path : {"a", "a/x", "ab", "b/x", "b/y", "b/off"}) store.add(path)->add(1, 0);
    store.find("b/off")->set_enabled(false);
    store.add("b/empty");
    EXPECT_EQ(printed_paths(), (Lines{"a", "a/x", "ab", "b/x", "b/y"}));
    sink.set_filter({"a", "b/y"});
    EXPECT_EQ(printed_paths(), (Lines{"a", "a/x", "b/y"}));
    sink.set_filter({"b/"});
    EXPECT_EQ(printed_paths(), (Lines{"b/x", "b/y"}));
}

TEST_F(LogTest, OddNamesAndHugeNumbersStayOnOneLine) {
    store.add("%s%n\n\x1b", {.unit = "%d\r"})->add(-1e300, 0);
    sink.print();
    EXPECT_EQ(lines, Lines{"%s%n??  smoothed -1.00e+300  average -1.00e+300 %d?"});
}

TEST_F(LogTest, IgnoresTheLocale) {
    struct DecimalComma : std::numpunct<char> {
        [[nodiscard]] char do_decimal_point() const override { return ','; }
        [[nodiscard]] std::string do_grouping() const override { return "\3"; }
    };
    store.add("a", {.unit = "ms"})->add(1234.5, 0);

    const std::locale original = std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
    std::setlocale(LC_NUMERIC, "de_DE.UTF-8");  // For the C library too, where it is installed.
    sink.print();
    std::locale::global(original);

    EXPECT_EQ(lines, Lines{"a  smoothed   1234.500  average   1234.500 ms"});
}

}  // namespace
}  // namespace strobe::diagnostics

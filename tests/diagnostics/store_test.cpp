#include <strobe/diagnostics.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <limits>
#include <numeric>
#include <random>
#include <string>
#include <vector>

namespace strobe::diagnostics {
namespace {

constexpr double frame = 1.0 / 60;
constexpr double nan = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

struct StoreTest : testing::Test {
    std::vector<std::string> errors;
    Store store{{.on_error = [this](const Error& error) { errors.push_back(error.message); }}};
};
using DiagnosticTest = StoreTest;
using FrameTimerTest = StoreTest;

TEST_F(StoreTest, RefusesAPathWithAnEmptyName) {
    for (const std::string path : {"", "/", "/a", "a/", "a//b"}) {
        EXPECT_EQ(store.add(path), nullptr) << path;
        EXPECT_EQ(errors.back(), "Store::add: path is \"" + path + "\", but must be non-empty names joined by '/'");
    }
    EXPECT_EQ(store.error_count(), 5U);
    EXPECT_TRUE(store.diagnostics().empty());
}

TEST_F(StoreTest, RefusesABadDef) {
    EXPECT_EQ(store.add("a", {.smoothing_seconds = -1}), nullptr);
    EXPECT_EQ(errors.back(), "Store::add for \"a\": smoothing_seconds is -1, but must be finite and not negative");
    EXPECT_EQ(store.add("a", {.smoothing_seconds = nan}), nullptr);
    EXPECT_EQ(store.add("a", {.history = static_cast<std::size_t>(-1)}), nullptr);
    EXPECT_EQ(errors.size(), 3U);
    EXPECT_EQ(store.find("a"), nullptr);
}

TEST_F(StoreTest, AddingAPathAgainKeepsItsHistoryAndSettings) {
    Diagnostic* first = store.add("a", {.unit = "ms"});
    first->add(3, 0);
    EXPECT_EQ(store.add("a", {.unit = "kg"}), first);
    EXPECT_EQ(first->unit(), "ms");
    EXPECT_EQ(first->value(), 3);
}

TEST_F(StoreTest, KeepsPointersAndOrderAsItGrows) {
    std::vector<Diagnostic*> added;
    added.reserve(500);
    for (int i = 0; i < 500; ++i) added.push_back(store.add("game/" + std::to_string(i)));
    EXPECT_TRUE(std::ranges::equal(store.diagnostics(), added));
    EXPECT_EQ(store.find("game/0"), added[0]);
    EXPECT_EQ(store.find("game"), nullptr);
}

TEST_F(StoreTest, ACloneSmoothsOnFromWhereTheOriginalStood) {
    Diagnostic& original = *store.add("a", {.smoothing_seconds = 1});
    original.add(10, 100);
    const auto clone = store.clone();
    clone->find("a")->add(20, 100.25);
    EXPECT_EQ(clone->find("a")->smoothed(), 12.5);
    EXPECT_EQ(original.smoothed(), 10);
}

TEST(DefaultErrorHandler, DoesNotFlood) {
    Store store;
    testing::internal::CaptureStderr();
    for (int i = 0; i < 100; ++i) store.add("");
    EXPECT_EQ(std::ranges::count(testing::internal::GetCapturedStderr(), '\n'), 8);
    EXPECT_EQ(store.error_count(), 100U);
}

TEST_F(DiagnosticTest, HasNoReadingsWhenNewOrCleared) {
    Diagnostic& d = *store.add("a");
    for (int round = 0; round < 2; ++round) {
        for (const auto& reading : {d.value(), d.average(), d.smoothed(), d.min(), d.max(), d.percentile(0.5)}) {
            EXPECT_FALSE(reading);
        }
        EXPECT_FALSE(d.sample(0));
        d.add(5 + round, 0);
        EXPECT_EQ(d.smoothed(), 5 + round);
        store.clear_histories();
    }
}

TEST_F(DiagnosticTest, SmoothsByElapsedTime) {
    Diagnostic& d = *store.add("a");
    d.add(10, 0);
    EXPECT_EQ(d.smoothed(), 10);
    d.add(20, frame);
    EXPECT_NEAR(*d.smoothed(), 11.75, 1e-12);
    d.add(10, 2 * frame);
    EXPECT_NEAR(*d.smoothed(), 11.44375, 1e-12);
    d.add(70, 5);
    EXPECT_EQ(d.smoothed(), 70);
}

TEST_F(DiagnosticTest, CoversAboutTwoThirdsOfAJumpInOneTimeConstantAtAnyRate) {
    for (const int rate : {30, 60, 240}) {
        Diagnostic& d = *store.add(std::to_string(rate), {.smoothing_seconds = 1});
        d.add(0, 0);
        for (int i = 1; i <= rate; ++i) d.add(1, static_cast<double>(i) / rate);
        EXPECT_NEAR(*d.smoothed(), 1 - std::exp(-1.0), 0.007) << rate;
    }
}

TEST_F(DiagnosticTest, SmoothingWaitsOutAClockThatStandsStillOrGoesBack) {
    Diagnostic& d = *store.add("a");
    d.add(10, 100);
    d.add(50, 100);
    d.add(60, 0);
    EXPECT_EQ(d.smoothed(), 10);
    EXPECT_EQ(d.average(), 40);
    d.add(20, frame);
    EXPECT_NEAR(*d.smoothed(), 11.75, 1e-12);
}

TEST_F(DiagnosticTest, WithoutSmoothingFollowsEverySampleWhateverTheClock) {
    Diagnostic& d = *store.add("a", {.smoothing_seconds = 0});
    double value = 1e20;
    for (const double seconds : {1, 1, 0, 2}) {
        d.add(value /= 1e7, seconds);
        EXPECT_EQ(d.smoothed(), value);
    }
}

TEST_F(DiagnosticTest, CountsAndIgnoresWhatIsNotFinite) {
    Diagnostic& d = *store.add("a");
    d.add(nan, 0);
    d.add(10, 0);
    d.add(infinity, frame / 2);
    d.add(-infinity, frame / 2);
    d.add(99, nan);
    d.add(20, frame);
    EXPECT_EQ(d.ignored_count(), 4U);
    EXPECT_EQ(d.size(), 2U);
    EXPECT_EQ(d.average(), 15);
    EXPECT_NEAR(*d.smoothed(), 11.75, 1e-12);
}

TEST_F(DiagnosticTest, HugeSamplesNeitherOverflowNorLinger) {
    constexpr double huge = std::numeric_limits<double>::max();
    Diagnostic& d = *store.add("a", {.history = 2});
    d.add(huge, 0);
    d.add(huge, frame);
    EXPECT_EQ(d.average(), huge);
    d.add(-huge, 2 * frame);
    EXPECT_NEAR(*d.smoothed() / huge, 0.65, 1e-12);
    d.add(1, 1);
    d.add(2, 2);
    EXPECT_EQ(d.average(), 1.5);
}

TEST_F(DiagnosticTest, TakesNothingWhileDisabled) {
    Diagnostic& d = *store.add("a", {.enabled = false});
    d.add(1, 0);
    d.set_enabled(true);
    d.add(2, 1);
    d.set_enabled(false);
    d.add(3, 2);
    EXPECT_EQ(d.size(), 1U);
    EXPECT_EQ(d.value(), 2);
}

TEST_F(DiagnosticTest, PercentilesAreNearestRanks) {
    Diagnostic& d = *store.add("a");
    for (int i = 100; i >= 1; --i) d.add(i, 0);
    EXPECT_EQ(d.percentile(0), 1);
    for (int i = 1; i <= 100; ++i) EXPECT_EQ(d.percentile(i / 100.0), i);
    EXPECT_EQ(d.percentile(0.985), 99);
}

TEST_F(DiagnosticTest, BadArgumentsChangeNothing) {
    Diagnostic& d = *store.add("a");
    d.add(1, 0);
    EXPECT_FALSE(d.percentile(99));
    EXPECT_EQ(errors.back(), "Diagnostic::percentile for \"a\": fraction is 99, but must be from 0 to 1");
    EXPECT_FALSE(d.percentile(nan));
    d.set_smoothing_seconds(infinity);
    d.set_history(max_history + 1);
    EXPECT_EQ(errors.size(), 4U);
    EXPECT_EQ(d.smoothing_seconds(), default_smoothing_seconds);
    EXPECT_EQ(d.history(), default_history);
}

TEST_F(DiagnosticTest, AgreesWithAPlainQueueAsItsHistoryIsResized) {
    std::mt19937 random(7);
    Diagnostic& d = *store.add("a", {.history = 0});
    std::deque<double> kept;
    std::size_t limit = 1;
    for (int i = 0; i < 2000; ++i) {
        kept.push_back(static_cast<double>(random() % 2001) - 1000);
        d.add(kept.back(), i);
        while (kept.size() > limit) kept.pop_front();
        if (random() % 50 == 0) {
            const std::size_t history = random() % 30;
            d.set_history(history);
            limit = std::max<std::size_t>(history, 1);
            while (kept.size() > limit) kept.pop_front();
        }

        ASSERT_EQ(d.size(), kept.size());
        for (std::size_t k = 0; k < kept.size(); ++k) ASSERT_EQ(d.sample(k)->value, kept[k]);
        ASSERT_EQ(d.value(), kept.back());
        ASSERT_EQ(d.min(), std::ranges::min(kept));
        ASSERT_EQ(d.max(), std::ranges::max(kept));
        ASSERT_EQ(d.average(), std::accumulate(kept.begin(), kept.end(), 0.0) / static_cast<double>(kept.size()));
    }
}

TEST_F(DiagnosticTest, AHarmonicMeanIgnoresRatesThatAreNotPositive) {
    Diagnostic& d = *store.add("a", {.mean = Mean::Harmonic});
    for (const double rate : {30, 0, -30, 60}) d.add(rate, 0);
    EXPECT_NEAR(*d.average(), 40, 1e-12);
    EXPECT_EQ(d.ignored_count(), 2U);
}

TEST_F(FrameTimerTest, AverageFpsIsFramesOverTimeAndRawFpsIsTheLastFrame) {
    FrameTimer timer(store, {.smoothing_seconds = 1});
    double now = 0;
    timer.tick(now);
    for (int i = 0; i < 600; ++i) timer.tick(now += i % 2 == 0 ? 0.010 : 0.030);

    const Diagnostic& fps = *store.find("frame/fps");
    EXPECT_NEAR(*fps.value(), 1 / 0.030, 1e-6);
    EXPECT_NEAR(*fps.average(), 50, 1e-6);
    EXPECT_NEAR(*fps.smoothed(), 50, 0.5);
    EXPECT_NEAR(*store.find("frame/time")->value(), 30, 1e-6);
    EXPECT_EQ(store.find("frame/count")->value(), 601);
}

TEST_F(FrameTimerTest, SmoothsAtSixtyHertzByDefault) {
    FrameTimer timer(store);
    for (const double now : {0.0, 1.0 / 30, 1.0 / 30 + frame}) timer.tick(now);
    EXPECT_NEAR(*store.find("frame/fps")->smoothed(), 30 + 0.175 * 30, 1e-9);
}

TEST_F(FrameTimerTest, OnlyCountsAFrameThatHasNoLength) {
    FrameTimer timer(store, {.prefix = "render"});
    for (const double now : {5.0, 5.0, 1.0, nan, 2.0, 2.5}) timer.tick(now);
    EXPECT_EQ(store.find("render/count")->value(), 6);
    EXPECT_EQ(store.find("render/time")->size(), 1U);
    EXPECT_EQ(store.find("render/fps")->value(), 2);
}

TEST_F(FrameTimerTest, WithABadDefRaisesOneErrorAndPublishesNothing) {
    FrameTimer timer(store, {.prefix = "frame/"});
    timer.tick();
    EXPECT_EQ(errors.size(), 1U);
    EXPECT_TRUE(store.diagnostics().empty());
}

}  // namespace
}  // namespace strobe::diagnostics

#include <strobe/diagnostics.hpp>

#include "steps.hpp"
#include "support/dimensions.hpp"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <atomic>
#include <clocale>
#include <cmath>
#include <locale>
#include <map>
#include <random>
#include <string>
#include <vector>

namespace strobe::diagnostics {
namespace {

using Json = nlohmann::json;

std::vector<Json> events_of(const std::string& trace, const std::string& phase) {
    const Json parsed = Json::parse(trace);
    std::vector<Json> events;
    for (const Json& event : parsed.at("traceEvents")) {
        if (event.at("ph") == phase) events.push_back(event);
    }
    return events;
}

/// As Perfetto reads it: each field is rounded by itself.
std::int64_t nanoseconds_in(const Json& event, const char* field) {
    return std::llround(event.at(field).get<double>() * 1000);
}

/// Checks that each lane is in order and nests, and returns how many slices each has at each depth.
std::map<std::pair<int, std::size_t>, int> check_nesting(const std::string& trace) {
    std::map<int, std::vector<std::int64_t>> open_ends;
    std::map<int, std::int64_t> last_begin;
    std::map<std::pair<int, std::size_t>, int> counts;
    for (const Json& slice : events_of(trace, "X")) {
        const int lane = slice.at("tid");
        const std::int64_t begin = nanoseconds_in(slice, "ts");
        const std::int64_t end = begin + nanoseconds_in(slice, "dur");
        EXPECT_GE(begin, std::exchange(last_begin[lane], begin));
        std::vector<std::int64_t>& ends = open_ends[lane];
        while (!ends.empty() && ends.back() <= begin) ends.pop_back();
        EXPECT_TRUE(ends.empty() || end <= ends.back()) << slice;
        ++counts[{lane, ends.size()}];
        ends.push_back(end);
    }
    return counts;
}

TEST(Trace, OfAThreadedWorldNestsThroughLevelChangesAndARollback) {
    std::atomic<std::int64_t> ticks = 1'700'000'000'000'000'000;
    World2 world({.threads = 3, .sleeping = false, .clock = [&] { return Duration(ticks += 333); }});
    for (int i = 0; i < 1500; ++i)
        world.create_collider(world.create_body({.position = {0.9F * static_cast<float>(i), 0}}), test::cube<2>(0.5F));
    StepHistory history({.steps = 8});
    Snapshot<2> snapshot;
    world.save(snapshot);
    int recorded_slices = 0;
    for (int i = 0; i < 8; ++i) {
        if (i == 5) world.restore(snapshot);
        world.set_profile_level(i == 2 || i == 3 ? ProfileLevel::Stages : ProfileLevel::Detail);
        world.step(0.01F);
        history.record(world);
        for (const Slice& slice : world.timeline().slices) recorded_slices += slice.worker == 0 ? 1 : 0;
    }

    auto counts = check_nesting(to_chrome_trace(history));
    EXPECT_EQ((counts[{1, 0}]), 8);
    EXPECT_EQ((counts[{1, 1}]), recorded_slices);
    EXPECT_GT(recorded_slices, 60);
    EXPECT_EQ((counts[{1, 2}] + counts[{2, 1}]), 0);
}

TEST(Trace, HasANamedLaneForEachWorkerAndMendsSlicesThatWouldNotNest) {
    const std::vector<Slice> slices{{0us, 400us, Stage::BroadPhase},
                                    {399us, 1200us, Stage::WarmStart},
                                    {-5us, 7001ns, Stage::NarrowPhase, 2},
                                    {900us, 1100us, Stage::WarmStart, 2}};
    StepHistory history;
    for (const int number : {1, 2}) history.record(ordinary_step(number), {0us, 1ms, slices});
    const std::string trace = to_chrome_trace(history);

    auto counts = check_nesting(trace);
    EXPECT_EQ((counts[{1, 1}]), 4);
    EXPECT_EQ((counts[{3, 0}]), 4);
    EXPECT_SHOWS(trace, R"("name":"collision/narrow_phase","pid":1,"tid":3,"cat":"stage","ts":1000.0,"dur":7.001})");
    EXPECT_SHOWS(trace, R"("name":"thread_name","pid":1,"tid":3,"args":{"name":"worker 2"})");
}

TEST(Trace, BelowDetailHasStepsAndATrackForEachTimerAndCounter) {
    StepHistory history;
    EXPECT_TRUE(events_of(to_chrome_trace(history), "X").empty());
    for (const int number : {1, 2, 3}) history.record(ordinary_step(number, number == 2 ? 2ms : 0ms));
    const std::string trace = to_chrome_trace(history);

    const std::vector<Json> steps = events_of(trace, "X");
    ASSERT_EQ(steps.size(), 3U);
    EXPECT_EQ(steps[1].at("ts"), 20'000);
    EXPECT_EQ(steps[1].at("dur"), 3000);
    EXPECT_EQ(steps[1].at("args").at("solver/warm_start_ms"), 0.2);

    std::map<std::string, std::vector<double>> tracks;
    for (const Json& counter : events_of(trace, "C")) {
        EXPECT_EQ(counter.at("name"), counter.at("args").begin().key());
        tracks[counter.at("name")].push_back(counter.at("args").front());
    }
    EXPECT_EQ(tracks["collision/narrow_phase_ms"], (std::vector{0.3, 2.3, 0.3, 0.3}));
    EXPECT_EQ(tracks["collision/pair_count"], (std::vector{1000.0, 1000.0}));
    std::size_t fields = 0;
    for_each_stat(history.newest()->stats, [&](auto /*value*/, auto... /*parts*/) { ++fields; });
    EXPECT_EQ(tracks.size(), fields);
}

TEST(Trace, EveryTrackLastsToTheEndOfTheLastStep) {
    StepHistory history;
    for (const int number : {1, 2, 3}) history.record(ordinary_step(number));
    const std::string trace = to_chrome_trace(history);

    const Json last_step = events_of(trace, "X").back();
    std::map<std::string, std::int64_t> ends;
    for (const Json& counter : events_of(trace, "C")) ends[counter.at("name")] = nanoseconds_in(counter, "ts");
    ASSERT_FALSE(ends.empty());
    for (const auto& [name, end] : ends)
        EXPECT_EQ(end, nanoseconds_in(last_step, "ts") + nanoseconds_in(last_step, "dur")) << name;
}

TEST(Trace, OfASpikeHasItsStepsAndItsReportWithAnyName) {
    Duration now{};
    World2 world({.clock = [&] { return now += 1us; }});
    world.set_profile_level(ProfileLevel::Detail);
    world.create_collider(world.create_body({.name = "=\"%s\",\\##\n\xFF"}), Circle{1});
    SpikeRecorder recorder({.budget = 1ns, .steps_after = 2});
    for (int i = 0; i < 5; ++i) {
        world.step(0.01F);
        recorder.record(world);
    }
    const Spike& spike = recorder.spikes().front();
    EXPECT_SHOWS(spike.report(), "=\"%s\",\\##??");
    for (const std::string& trace : {to_chrome_trace(spike), to_chrome_trace(recorder.history(), recorder.spikes())}) {
        EXPECT_EQ(events_of(trace, "i").at(0).at("args").at("report"), spike.report());
    }
    EXPECT_EQ((check_nesting(to_chrome_trace(spike))[{1, 0}]), 3);
}

TEST(StoreJson, HoldsEveryReadingAndSampleExactly) {
    Store store;
    store.add("empty", {.enabled = false});
    Diagnostic& ai = *store.add("game/ai", {.unit = "ms", .history = 2, .smoothing_seconds = 0});
    for (const double value : {9.0, 0.1 + 0.2, -1.7e308}) ai.add(value, 0.5);

    const Json parsed = Json::parse(to_json(*store.clone())).at("diagnostics");
    EXPECT_TRUE(parsed.at(0).at("p99").is_null());
    EXPECT_EQ(parsed.at(0).at("enabled"), false);
    EXPECT_EQ(parsed.at(1).at("unit"), "ms");
    EXPECT_EQ(parsed.at(1).at("max"), 0.1 + 0.2);
    EXPECT_EQ(parsed.at(1).at("smoothed"), -1.7e308);
    EXPECT_EQ(parsed.at(1).at("samples"), Json::parse("[[0.5, 0.30000000000000004], [0.5, -1.7e308]]"));
}

TEST(StoreJson, AnyBytesParseAndValidNamesComeBackUnchanged) {
    // The edges of every range of UTF-8, and all that JSON escapes.
    const std::string bytes("\"\\\n\0\x1F\x7F a\x80\x8F\x90\x9F\xA0\xBF\xC0\xC2\xDF\xE0\xED\xEF\xF0\xF4\xF5\xFF", 24);
    std::mt19937 random(6);
    int valid_count = 0;
    for (int trial = 0; trial < 5000; ++trial) {
        std::string name;
        for (std::size_t length = 1 + random() % 4; length > 0; --length) name += bytes[random() % bytes.size()];
        Store store;
        store.add(name);
        const std::string read = Json::parse(to_json(store)).at("diagnostics").at(0).at("path");
        // The parser's own writer drops what is not UTF-8.
        const bool is_valid = Json::parse(Json(name).dump(-1, ' ', false, Json::error_handler_t::ignore)) == name;
        ASSERT_EQ(read == name, is_valid) << testing::PrintToString(name);
        valid_count += is_valid ? 1 : 0;
    }
    EXPECT_GT(valid_count, 300);
}

TEST(StoreJson, ANameThatLooksLikeJsonStaysText) {
    for (const std::string name : {"null", "1", "[1]", R"({"a":1})", R"(\u0041)"}) {
        Store store;
        store.add(name, {.unit = name});
        const Json parsed = Json::parse(to_json(store)).at("diagnostics").at(0);
        EXPECT_EQ(parsed.at("path"), name);
        EXPECT_EQ(parsed.at("unit"), name);
    }
}

TEST(StoreCsv, KeepsNamesAsTextInASpreadsheet) {
    for (const auto& [name, field] :
         std::vector<std::pair<std::string, std::string>>{{"a,\"b\" 5%##", R"("a,""b"" 5%##")"},
                                                          {"=1+1", "\"'=1+1\""},
                                                          {"+1", "\"'+1\""},
                                                          {"-1", "\"'-1\""},
                                                          {"@A", "\"'@A\""},
                                                          {" =1", "\"' =1\""},
                                                          {"\t=1", "\"?=1\""},
                                                          {"a\r\n=1", R"("a??=1")"},
                                                          {"\xC3\xA9\xC3", "\"\xC3\xA9\xEF\xBF\xBD\""},
                                                          {"\xC2\x9B\x7F\xC2\xA0\\n", "\"??\xC2\xA0\\n\""},
                                                          {"\xED\xA0", "\"\xEF\xBF\xBD\xEF\xBF\xBD\""}}) {
        Store store;
        store.add(name, {.unit = name})->add(-2.5, 1);
        EXPECT_EQ(
            to_csv(store),
            std::string("path,unit,seconds,value\r\n").append(field).append(",").append(field).append(",1,-2.5\r\n"));
    }
}

TEST(Exports, AreTheSameUnderALocaleWithADecimalComma) {
    struct Continental : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\3"; }
    };
    const auto everything = [] {
        Store store;
        store.add("a")->add(12345.5, 0.25);
        SpikeRecorder recorder({.budget = 1ms});
        recorder.record(ordinary_step(12345, 1234us));
        return to_csv(store) + to_json(store) + to_chrome_trace(recorder.spikes()[0]);
    };
    const std::string plain = everything();
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Continental));
    std::setlocale(LC_ALL, "de_DE.UTF-8");  // Where it is installed.
    const std::string continental = everything();
    std::locale::global(before);
    EXPECT_EQ(continental, plain);
}

}  // namespace
}  // namespace strobe::diagnostics

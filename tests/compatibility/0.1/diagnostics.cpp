// The store, and what feeds and reads it.

#include <strobe/diagnostics.hpp>

#include <chrono>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "stage.hpp"

namespace compatibility::release_0_1 {

using namespace strobe::diagnostics;

static_assert(default_history == 120 && default_smoothing_seconds == 2.0 / 21 && max_history >= 1 << 24);
static_assert(are_in_order(Mean::Arithmetic, Mean::Harmonic));

USE(stores_and_diagnostics) {
    constexpr DiagnosticDef usual;
    static_assert(usual.unit.empty() && usual.history == 120 && usual.smoothing_seconds == 2.0 / 21);
    static_assert(usual.enabled && usual.mean == Mean::Arithmetic);

    int errors = 0;
    Store store(StoreDef{.on_error = [&](const Error& /*error*/) { ++errors; }});
    Diagnostic* ai = store.add(
        "game/ai", {.unit = "ms", .history = 3, .smoothing_seconds = 2, .enabled = true, .mean = Mean::Arithmetic});
    REQUIRE(ai != nullptr && store.add("game/ai") == ai && !ai->value());
    CHECK(store.find("game/ai") == ai && std::as_const(store).find("game") == nullptr);
    CHECK(store.diagnostics()[0] == ai && std::as_const(store).diagnostics().size() == 1);
    CHECK(store.add("") == nullptr && store.error_count() == 1 && errors == 1);
    CHECK(ai->path() == "game/ai" && ai->unit() == "ms" && ai->history() == 3 && ai->smoothing_seconds() == 2);
    CHECK(ai->is_enabled() && ai->mean() == Mean::Arithmetic);

    ai->add(4, 0);
    ai->add(2, 1);
    ai->add(std::nan(""), 2);
    CHECK(ai->value() == 2 && ai->average() == 3 && ai->smoothed() == 3 && ai->min() == 2 && ai->max() == 4);
    CHECK(ai->percentile(0.99) == 4 && ai->size() == 2 && ai->ignored_count() == 1);
    const Sample newest = ai->sample(1).value_or(Sample{.value = 0, .seconds = 0});
    CHECK(newest.value == 2 && newest.seconds == 1);

    const std::unique_ptr<Store> clone = store.clone();
    ai->set_history(1);
    ai->set_smoothing_seconds(0);
    ai->set_enabled(false);
    CHECK(ai->size() == 1 && ai->smoothing_seconds() == 0 && !ai->is_enabled());
    ai->clear();
    CHECK(ai->size() == 0 && clone->find("game/ai")->size() == 2);
    clone->clear_histories();
    CHECK(clone->find("game/ai")->size() == 0);
}

struct AiStats {
    std::chrono::microseconds planning{};
    int agents = 0;

    static constexpr auto fields() {
        return std::tuple{StatField{"planning", &AiStats::planning}, StatField{"agents", &AiStats::agents}};
    }
};

USE(bridges) {
    constexpr BridgeDef usual;
    static_assert(usual.prefix == "physics" && usual.history == 120 && usual.smoothing_seconds == 2.0 / 21);
    Store store;
    StepStats stats;
    stats.dt = 0.5f;
    stats.solver.warm_start = std::chrono::milliseconds(2);
    Bridge bridge(store);
    bridge.publish(stats);
    bridge.publish(stats, 7);
    const Diagnostic* timer = store.find("physics/solver/warm_start");
    REQUIRE(timer != nullptr && timer->size() == 2);
    CHECK(timer->value() == 2 && timer->unit() == "ms" && timer->sample(0)->seconds == 0.5 &&
          timer->sample(1)->seconds == 7);

    Bridge(store, {.prefix = "ai", .history = 9, .smoothing_seconds = 1}).publish(AiStats{.agents = 3}, 0);
    const Diagnostic* agents = store.find("ai/agents");
    CHECK(agents != nullptr && agents->value() == 3 && agents->history() == 9);
}

USE(frame_timers) {
    constexpr FrameTimerDef usual;
    static_assert(usual.prefix == "frame" && usual.history == 120 && usual.smoothing_seconds == 2.0 / 21);
    Store store;
    const auto value_of = [&](std::string_view path) {
        return store.find(path) != nullptr ? store.find(path)->value() : std::nullopt;
    };
    FrameTimer frames(store);
    frames.tick(1);
    frames.count_step(step_of(std::chrono::milliseconds(3)));
    frames.count_dropped(0.5);
    frames.tick(1.25);
    CHECK(value_of("frame/time") == 250 && value_of("frame/fps") == 4 && value_of("frame/count"));
    CHECK(value_of("frame/steps") == 1 && value_of("frame/physics_time") == 3 && value_of("frame/dropped_time") == 500);
    CHECK(value_of("frame/data_age") == 0);

    FrameTimer(store, {.prefix = "menu", .history = 9, .smoothing_seconds = 1}).tick();
    CHECK(value_of("menu/count"));
}

USE(logs_and_exports) {
    const auto holds = [](const std::string& text, std::string_view part) {
        return text.find(part) != std::string::npos;
    };
    Store store;
    store.add("game/ai", {.unit = "ms"})->add(1.5, 2);
    store.add("other")->add(1, 2);
    CHECK(holds(format_table(store), "other") && !holds(format_table(store, PathFilter{"game"}), "other"));
    CHECK(to_csv(store).starts_with("path,unit,seconds,value") && holds(to_csv(store), "2,1.5"));
    for (const char* key :
         {"diagnostics", "path", "unit", "enabled", "value", "smoothed", "average", "min", "max", "p99", "samples"})
        CHECK(holds(to_json(store), std::string(1, '"').append(key).append("\":")));
    CHECK(*write_file("compatibility.csv", "text") == 4 &&
          write_file("no/such/folder", "").error().code == ErrorCode::Io);

    CHECK(LogSink(store).interval_seconds() == 1 && LogSink(store).filter().empty());
    std::vector<std::string> lines;
    LogSink log(store, LogSinkDef{.interval_seconds = 2, .filter = {"game"}, .write = [&](std::string_view line) {
                                      lines.emplace_back(line);
                                  }});
    for (const double seconds : {0, 1, 2}) log.update(seconds);
    CHECK(lines.size() == 1 && holds(lines[0], "game/ai"));
    log.set_interval_seconds(3);
    log.set_filter({});
    log.print();
    CHECK(lines.size() == 3 && log.interval_seconds() == 3);
}

}  // namespace compatibility::release_0_1

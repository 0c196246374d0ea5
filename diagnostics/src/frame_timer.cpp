#include <strobe/diagnostics/detail/text.hpp>
#include <strobe/diagnostics/frame_timer.hpp>
#include <strobe/diagnostics/step_history.hpp>

#include "checker.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

namespace strobe::diagnostics {

FrameTimer::FrameTimer(Store& store, const FrameTimerDef& def)
    : store_(&store), prefix_(def.prefix), history_(def.history), smoothing_seconds_(def.smoothing_seconds) {
    const auto path = [&](std::string_view name) { return detail::join_path(def.prefix, name); };
    time_ = store.add(path("time"),
                      {.unit = detail::time_unit, .history = def.history, .smoothing_seconds = def.smoothing_seconds});
    if (time_ == nullptr) return;
    // Smoothing weighs a frame's 1 / dt by dt, so the smoothed rate is frames over time as well.
    fps_ = store.add(path("fps"),
                     {.history = def.history, .smoothing_seconds = def.smoothing_seconds, .mean = Mean::Harmonic});
    if (fps_ == nullptr) return;
    count_ = store.add(path("count"), {.history = 1, .smoothing_seconds = 0});
}

void FrameTimer::tick(double seconds) {
    if (count_ == nullptr) return;
    count_->add(static_cast<double>(++frame_count_), seconds);

    if (!std::isfinite(seconds)) {
        last_seconds_.reset();  // Or the next frame would be timed as two.
        return;
    }
    const double elapsed = seconds - last_seconds_.value_or(seconds);
    if (elapsed > 0) {
        time_->add(elapsed * 1000, seconds);
        fps_->add(1 / elapsed, seconds);
    }
    last_seconds_ = seconds;
    if (steps_.count_out != nullptr) publish_steps(seconds, elapsed);
}

void FrameTimer::tick() {
    tick(std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count());
}

void FrameTimer::count_step(const StepStats& stats) {
    add_step_diagnostics();
    ++steps_.count;
    steps_.time += physics_time(stats);
}

void FrameTimer::count_dropped(double seconds) {
    if (!Checker(*store_, "FrameTimer::count_dropped").time_span("seconds", seconds)) return;
    add_step_diagnostics();
    steps_.dropped_seconds += seconds;
}

void FrameTimer::add_step_diagnostics() {
    if (count_ == nullptr || steps_.count_out != nullptr) return;
    // The store took this def for the frame time, so it refuses none of these.
    const auto add = [&](std::string_view name, std::string_view unit, double smoothing_seconds) {
        return store_->add(detail::join_path(prefix_, name),
                           {.unit = unit, .history = history_, .smoothing_seconds = smoothing_seconds});
    };
    steps_.count_out = add("steps", "", 0);
    steps_.time_out = add("physics_time", detail::time_unit, smoothing_seconds_);
    steps_.dropped_out = add("dropped_time", detail::time_unit, smoothing_seconds_);
    steps_.age_out = add("data_age", "s", 0);
}

void FrameTimer::publish_steps(double seconds, double elapsed) {
    steps_.age_seconds = steps_.count > 0 ? 0 : steps_.age_seconds + std::max(elapsed, 0.0);
    steps_.age_out->add(steps_.age_seconds, seconds);
    steps_.count_out->add(static_cast<double>(std::exchange(steps_.count, 0)), seconds);
    steps_.time_out->add(detail::milliseconds(std::exchange(steps_.time, {})), seconds);
    steps_.dropped_out->add(std::exchange(steps_.dropped_seconds, 0) * 1000, seconds);
}

}  // namespace strobe::diagnostics

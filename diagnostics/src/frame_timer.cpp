#include <strobe/diagnostics/detail/text.hpp>
#include <strobe/diagnostics/frame_timer.hpp>

#include <chrono>
#include <cmath>

namespace strobe::diagnostics {

FrameTimer::FrameTimer(Store& store, const FrameTimerDef& def) {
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
    if (last_seconds_ && seconds > *last_seconds_) {
        const double elapsed = seconds - *last_seconds_;
        time_->add(elapsed * 1000, seconds);
        fps_->add(1 / elapsed, seconds);
    }
    last_seconds_ = seconds;
}

void FrameTimer::tick() {
    tick(std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count());
}

}  // namespace strobe::diagnostics

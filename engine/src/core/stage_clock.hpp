#pragma once

#include <strobe/stats.hpp>

#include <chrono>

namespace strobe::detail {

/// Divides a step's wall time among its stages. Each reading ends one span and starts the next, so the spans add up to
/// the whole exactly.
class StageClock {
public:
    void start(bool enabled) {
        enabled_ = enabled;
        start_ = last_ = now();
        waited_ = waited_before_lap_ = {};
    }

    /// Adds the time since the last lap to `stage`, less what was spent waiting.
    void lap(Duration& stage) {
        const Duration time = now();
        stage += (time - last_) - (waited_ - waited_before_lap_);
        last_ = time;
        waited_before_lap_ = waited_;
    }

    template <class Wait>
    void time_wait(const Wait& wait) {
        const Duration before = now();
        wait();
        waited_ += now() - before;
    }

    /// Up to the last lap.
    [[nodiscard]] Duration elapsed() const { return last_ - start_; }
    [[nodiscard]] Duration waited() const { return waited_; }

private:
    [[nodiscard]] Duration now() const {
        return enabled_ ? Duration{std::chrono::steady_clock::now().time_since_epoch()} : Duration{};
    }

    bool enabled_ = false;
    Duration start_{};
    Duration last_{};
    Duration waited_{};
    Duration waited_before_lap_{};
};

}  // namespace strobe::detail

#pragma once

#include <strobe/timeline.hpp>

#include <algorithm>
#include <array>
#include <optional>

#include "core/containers/array.hpp"
#include "core/timing/clock.hpp"

namespace strobe::detail {

/// Divides one thread's time among the stages. Each reading ends one span and starts the next, so the spans add up to
/// the whole exactly.
class alignas(cache_line) StageClock {
public:
    /// By default, nobody: entering a stage then does nothing.
    struct Watchers {
        const Clock* clock = nullptr;
        ZoneListener* listener = nullptr;
        bool keeps_slices = false;
    };

    StageClock(Memory& memory, int worker) : worker_(worker), slices_(memory) {}

    /// Forgets what was measured.
    void restart(const Watchers& watchers);
    void stop() { is_watched_ = false; }

    /// Leaves the stage that it is in, if any.
    void enter(Stage stage) {
        if (is_watched_) switch_to(stage);
    }
    void leave() {
        if (is_watched_) switch_to(std::nullopt);
    }
    [[nodiscard]] Stage stage() const { return stage_.value_or(Stage::Other); }

    /// Moves the time of `call()` from the present stage to `Stage::Callbacks`.
    template <class Call>
    void time_callback(const Call& call) {
        const Duration before = read();
        call();
        const Duration spent = read() - before;
        time_in(stage()) -= spent;
        time_in(Stage::Callbacks) += spent;
    }

    [[nodiscard]] Duration latest_reading() const { return latest_; }
    Duration& time_in(Stage stage) { return times_[static_cast<std::size_t>(stage)]; }
    [[nodiscard]] const Array<Slice>& slices() const { return slices_; }
    void reserve_slices(Index count) { slices_.reserve(count); }

private:
    void switch_to(std::optional<Stage> next);
    /// Never goes back.
    Duration read() {
        return latest_ = std::max(latest_, watchers_.clock != nullptr ? watchers_.clock->now() : Duration{});
    }

    bool is_watched_ = false;
    std::optional<Stage> stage_;
    int worker_;
    Watchers watchers_;
    Duration entered_{};
    Duration latest_{};
    std::array<Duration, stage_count> times_{};
    Array<Slice> slices_;
};

}  // namespace strobe::detail

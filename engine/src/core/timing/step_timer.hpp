#pragma once

#include <atomic>
#include <cstdint>
#include <thread>

#include "core/timing/stage_clock.hpp"

namespace strobe::detail {

/// Times a step on all of its threads, as closely as the profile level asks.
class StepTimer {
public:
    StepTimer(Memory& memory, const Clock& clock) : clock_(clock), workers_(memory), slices_(memory) {
        reserve_workers(1);
    }

    /// Not during a step.
    void reserve_workers(Index count);
    /// The stepping thread is worker 0.
    StageClock& of_worker(Index worker) { return workers_[worker]; }

    void begin_step(ProfileLevel level, ZoneListener* listener);
    void enter(Stage stage) { workers_[0].enter(stage); }
    /// Writes the timers. The other threads must have finished.
    void end_step(StepStats& stats);

    /// Calls the game. For any of the step's threads.
    template <class Call>
    void time_callback(const Call& call) {
        callback_count_.fetch_add(1, std::memory_order_relaxed);
        if (level_ == ProfileLevel::Off) {
            call();
        } else if (std::this_thread::get_id() == stepping_thread_) {
            workers_[0].time_callback(call);
        } else {
            const Duration before = clock_.now();
            call();
            callback_nanoseconds_.fetch_add(std::max(clock_.now() - before, Duration{}).count(),
                                            std::memory_order_relaxed);
        }
    }

    [[nodiscard]] Timeline timeline() const;
    void forget_timeline() { slices_.clear(); }

private:
    void reserve_slices();

    const Clock& clock_;
    ProfileLevel level_ = ProfileLevel::Off;
    ZoneListener* listener_ = nullptr;
    std::thread::id stepping_thread_;
    Array<StageClock> workers_;
    Array<Slice> slices_;
    Duration end_{};
    alignas(cache_line) std::atomic<std::int64_t> callback_count_ = 0;
    std::atomic<Duration::rep> callback_nanoseconds_ = 0;  ///< On the other threads.
};

}  // namespace strobe::detail

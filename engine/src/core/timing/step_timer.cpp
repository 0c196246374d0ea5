#include "core/timing/step_timer.hpp"

#include <strobe/detail/stages.hpp>

namespace strobe::detail {

void StepTimer::reserve_workers(Index count) {
    while (workers_.size() < count) workers_.emplace_back(workers_.memory(), static_cast<int>(workers_.size()));
}

void StepTimer::begin_step(ProfileLevel level, ZoneListener* listener) {
    level_ = level;
    listener_ = listener;
    stepping_thread_ = std::this_thread::get_id();
    // The game is also called between steps, for a character's move or a new filter.
    callback_count_.store(0, std::memory_order_relaxed);
    callback_nanoseconds_.store(0, std::memory_order_relaxed);
    const bool is_detailed = level == ProfileLevel::Detail;
    for (Index worker = 0; worker < workers_.size(); ++worker) {
        const bool is_timed = worker == 0 ? level != ProfileLevel::Off : is_detailed;
        workers_[worker].restart({is_timed ? &clock_ : nullptr, listener, is_detailed});
    }
    if (listener != nullptr) listener->begin_step();
    enter(Stage::Other);
}

void StepTimer::end_step(StepStats& stats) {
    StageClock& own = workers_[0];
    own.leave();
    if (listener_ != nullptr) listener_->end_step();

    for (const StageRow& row : stage_table) {
        // The table gives the timer to read, and `stats` is not const.
        stats.step += const_cast<Duration&>(row.timer(stats)) = own.time_in(row.stage);
    }
    stats.callbacks.call_count = callback_count_;
    stats.callbacks.on_workers = Duration{callback_nanoseconds_};

    slices_.clear();
    for (StageClock& worker : workers_) {
        // A batch of queries borrows the threads between steps.
        worker.stop();
        for (const Slice& slice : worker.slices()) slices_.push_back(slice);
    }
    if (!slices_.empty()) end_ = slices_[0].begin + stats.step;
    if (!slices_.empty() && workers_.size() > 1) reserve_slices();
}

/// In the next step any thread may get all of the work, and may have to wait at each barrier.
void StepTimer::reserve_slices() {
    constexpr Index room_for_waits = 512;
    const Index most = slices_.size() + room_for_waits;
    for (StageClock& worker : workers_) worker.reserve_slices(most);
    slices_.reserve(most * workers_.size());
}

Timeline StepTimer::timeline() const {
    return slices_.empty() ? Timeline{} : Timeline{slices_[0].begin, end_, slices_};
}

}  // namespace strobe::detail

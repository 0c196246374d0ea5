#include "core/timing/stage_clock.hpp"

namespace strobe::detail {

void StageClock::restart(const Watchers& watchers) {
    watchers_ = watchers;
    is_watched_ = watchers.clock != nullptr || watchers.listener != nullptr;
    latest_ = Duration::min();
    times_ = {};
    slices_.clear();
}

void StageClock::switch_to(std::optional<Stage> next) {
    if (next == stage_) return;
    const Duration now = read();
    if (stage_) {
        time_in(*stage_) += now - entered_;
        if (watchers_.keeps_slices) slices_.push_back({entered_, now, *stage_, worker_});
    }
    if (watchers_.listener != nullptr) {
        if (stage_) watchers_.listener->end_stage(*stage_, worker_);
        if (next) watchers_.listener->begin_stage(*next, worker_);
    }
    stage_ = next;
    entered_ = now;
}

}  // namespace strobe::detail

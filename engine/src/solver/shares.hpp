#pragma once

#include <array>

#include "core/index.hpp"
#include "core/tuning.hpp"

namespace strobe::detail {

/// How much of a task each region is to have.
///
/// Cores differ in speed: by design, or while another thread runs beside one. Regions move in lockstep, so equal ones
/// would all go at the pace of the slowest. Here a region whose thread waits more than the others gains a little work
/// after each task. Waits are counted in pauses, so no clock is read.
class Shares {
public:
    /// No share is further than this from the mean, which is 1. That suits cores whose speeds differ by up to 2.3
    /// times.
    static constexpr float greatest_departure = 0.4f;

    /// Regions keep their shares, since they keep their threads.
    void set_count(Index count) { count_ = count; }
    /// Threads may do this for different regions at once.
    void note_pauses(Index region, Index pauses) { regions_[region].pauses = pauses; }
    /// Once all of a task's pauses are noted.
    void adapt();

    /// Whether they have moved so far since `settle` that the borders are worth drawing again.
    [[nodiscard]] bool have_drifted() const;
    void settle();
    /// Of the regions from `first` to before `end`.
    [[nodiscard]] float sum(Index first, Index end) const;

    /// Enough of `total` items for any one region, if they are spread as the work is. Room for this keeps a change of
    /// shares from allocating.
    [[nodiscard]] Index room_for(Index total) const;

private:
    struct Region {
        float share = 1;
        float settled_share = 1;
        Index pauses = 0;
    };

    std::array<Region, tuning::max_threads> regions_{};
    Index count_ = 1;
};

}  // namespace strobe::detail

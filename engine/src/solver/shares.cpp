#include "solver/shares.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace strobe::detail {
namespace {

/// The most that one of two shares changes in a task, so that a thread that is held up once counts for little.
constexpr float greatest_change = 0.015f;
/// Waits much shorter than this, some 10 microseconds in all, are not worth a change.
constexpr float few_pauses = 400;
/// So the border between two regions is drawn again after five tasks at the soonest.
constexpr float tolerated_drift = 0.07f;

}  // namespace

void Shares::adapt() {
    const std::span regions(regions_.data(), count_);
    const auto count = static_cast<float>(count_);
    float mean_pauses = 0;
    for (const Region& region : regions) mean_pauses += static_cast<float>(region.pauses) / count;
    for (Region& region : regions) {
        const float idleness = (static_cast<float>(region.pauses) - mean_pauses) / (mean_pauses + few_pauses);
        region.share += greatest_change * std::min(idleness, 1.0f);
    }
    const float mean_share = sum(0, count_) / count;
    for (Region& region : regions)
        region.share = std::clamp(region.share / mean_share, 1 - greatest_departure, 1 + greatest_departure);
}

bool Shares::have_drifted() const {
    return std::any_of(regions_.begin(), regions_.begin() + count_, [](const Region& region) {
        return std::abs(region.share - region.settled_share) > tolerated_drift;
    });
}

void Shares::settle() {
    for (Region& region : std::span(regions_.data(), count_)) region.settled_share = region.share;
}

float Shares::sum(Index first, Index end) const {
    float total = 0;
    for (Index region = first; region < end; ++region) total += regions_[region].share;
    return total;
}

Index Shares::room_for(Index total) const {
    return static_cast<Index>(static_cast<float>(divide_up(total, count_)) * (1 + greatest_departure));
}

}  // namespace strobe::detail

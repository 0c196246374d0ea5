#pragma once

#include <strobe/call_stats.hpp>

#include "core/timing/clock.hpp"

namespace strobe::detail {

/// Tells a world what the `AssetTimer`s of its thread have counted between its steps.
class AssetMeter {
public:
    explicit AssetMeter(const Clock& clock) : clock_(clock) {}

    /// As a step begins.
    [[nodiscard]] AssetStats collect(bool may_time) const;
    /// As a step ends, at that reading of the clock.
    void restart(Duration now);

private:
    const Clock& clock_;
    const AssetStats* thread_ = nullptr;  ///< The totals of the thread that took the last step. Only compared.
    AssetStats seen_;
    Duration restarted_{};
};

}  // namespace strobe::detail

#pragma once

#include <strobe/stats.hpp>

#include <algorithm>
#include <chrono>
#include <functional>
#include <utility>

namespace strobe::detail {

/// The game's clock, or else the system's.
class Clock {
public:
    explicit Clock(std::function<Duration()> games = {}) : games_(std::move(games)) {}

    /// Clamped to 73 years either way, so that no difference of two readings overflows.
    [[nodiscard]] Duration now() const {
        constexpr Duration limit = Duration::max() / 4;
        return games_ ? std::clamp(games_(), -limit, limit) : std::chrono::steady_clock::now().time_since_epoch();
    }

private:
    std::function<Duration()> games_;
};

}  // namespace strobe::detail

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

    /// For a call between steps. The upper bound keeps the sums of a wild clock's readings in range.
    [[nodiscard]] Duration since(Duration start) const {
        return std::clamp<Duration>(now() - start, Duration{}, std::chrono::minutes(1));
    }
    [[nodiscard]] bool is_games() const { return static_cast<bool>(games_); }

private:
    std::function<Duration()> games_;
};

}  // namespace strobe::detail

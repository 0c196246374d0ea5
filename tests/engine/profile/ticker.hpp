#pragma once

#include <atomic>
#include <functional>

#include "support/worlds.hpp"

namespace strobe::test {

/// A clock that gains a millisecond each time it is read, and whatever else it is told to.
struct Ticker {
    static constexpr Duration tick = std::chrono::milliseconds(1);

    std::function<Duration()> clock() {
        return [this] { return tick * ++reads + Duration{lost}; };
    }
    void stall(Duration time) { lost += time.count(); }

    std::atomic<std::int64_t> reads = 0;
    std::atomic<Duration::rep> lost = 0;
};

}  // namespace strobe::test

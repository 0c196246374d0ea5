#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "core/timing/clock.hpp"

namespace strobe::detail {

/// The top bits of a multiple of the golden ratio. They spread evenly, and follow no period that a game could.
inline std::size_t scatter_bits(std::uint64_t number, unsigned bits) {
    return static_cast<std::size_t>((number * 0x9E3779B97F4A7C15U) >> (64 - bits));
}

/// Cheaper than an exchange, and as good while no other thread is about.
inline std::uint64_t take_count(std::atomic<std::uint64_t>& counter) {
    const std::uint64_t value = counter.load(std::memory_order_relaxed);
    if (value != 0) counter.store(0, std::memory_order_relaxed);
    return value;
}

/// Estimates the time of many calls that are too quick to time each. An exact timing stands for itself, and the mean
/// of the samples stands for all other calls. Any threads may add.
class SampledTime {
public:
    /// One call in 64.
    static bool is_sample(std::uint64_t call_number) { return scatter_bits(call_number, 6) == 0; }
    /// The time now, moved on by the cost of a reading, which would otherwise be charged to every call that a sample
    /// stands for.
    static Duration start(const Clock& clock);
    /// At least a nanosecond.
    static Duration since(Duration start, const Clock& clock);

    void add_exact(std::uint64_t count, Duration time);
    void add_sample(Duration time);
    /// The time of all `count` calls since the last `take`. No thread may be adding.
    Duration take(std::uint64_t count);
    /// The same where no call was sampled or passed over.
    Duration take_exact();

private:
    std::atomic<std::uint64_t> exact_count_ = 0;
    std::atomic<std::uint64_t> sample_count_ = 0;
    // In nanoseconds.
    std::atomic<std::uint64_t> exact_time_ = 0;
    std::atomic<std::uint64_t> sample_time_ = 0;
    std::atomic<std::uint64_t> longest_sample_ = 0;
    double mean_ = 0;  ///< Of the latest step that had samples.
};

}  // namespace strobe::detail

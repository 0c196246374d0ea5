#include "core/timing/sampled_time.hpp"

#include <algorithm>

namespace strobe::detail {

Duration SampledTime::start(const Clock& clock) {
    const Duration first = clock.now();
    const Duration second = clock.now();
    return second + std::clamp(second - first, Duration{}, Duration{100});
}

Duration SampledTime::since(Duration start, const Clock& clock) {
    return std::max(clock.since(start), Duration{1});
}

void SampledTime::add_exact(std::uint64_t count, Duration time) {
    exact_count_.fetch_add(count, std::memory_order_relaxed);
    exact_time_.fetch_add(static_cast<std::uint64_t>(time.count()), std::memory_order_relaxed);
}

void SampledTime::add_sample(Duration time) {
    const auto nanoseconds = static_cast<std::uint64_t>(time.count());
    sample_count_.fetch_add(1, std::memory_order_relaxed);
    sample_time_.fetch_add(nanoseconds, std::memory_order_relaxed);
    for (std::uint64_t longest = longest_sample_; longest < nanoseconds;) {
        if (longest_sample_.compare_exchange_weak(longest, nanoseconds)) break;
    }
}

Duration SampledTime::take_exact() {
    take_count(exact_count_);
    return Duration{static_cast<Duration::rep>(take_count(exact_time_))};
}

Duration SampledTime::take(std::uint64_t count) {
    const auto exact_count = static_cast<double>(take_count(exact_count_));
    const auto exact_time = static_cast<double>(take_count(exact_time_));
    const auto sample_count = static_cast<double>(take_count(sample_count_));
    const auto sample_time = static_cast<double>(take_count(sample_time_));
    const auto longest = static_cast<double>(take_count(longest_sample_));
    if (count == 0) return {};

    // A sample stands for 64 calls, but a stall in it happened once. So what the longest took beyond several times the
    // usual counts for itself alone.
    constexpr double most_times_usual = 8;
    const double known = mean_ > 0 ? mean_ : exact_time / std::max(exact_count, 1.0);
    const double usual = sample_count > 1 ? (sample_time - longest) / (sample_count - 1) : known;
    const double stall = usual > 0 ? std::max(longest - most_times_usual * usual, 0.0) : 0;
    if (sample_count > 0) mean_ = (sample_time - stall) / sample_count;
    const double mean = sample_count > 0 ? mean_ : known;
    return Duration{static_cast<Duration::rep>(exact_time + stall + mean * (static_cast<double>(count) - exact_count))};
}

}  // namespace strobe::detail

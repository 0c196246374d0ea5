#include "query/query_meter.hpp"

#include <algorithm>

namespace strobe::detail {
namespace {

/// Cheaper than an exchange, and as good while no other thread is about.
std::uint64_t take_count(std::atomic<std::uint64_t>& counter) {
    const std::uint64_t value = counter.load(std::memory_order_relaxed);
    if (value != 0) counter.store(0, std::memory_order_relaxed);
    return value;
}

}  // namespace

/// Moved on by the cost of a reading, which would otherwise be charged to every query that the sample stands for.
Duration QueryMeter::start_timing() const {
    const Duration first = clock_.now();
    const Duration second = clock_.now();
    return second + std::clamp(second - first, Duration{}, Duration{100});
}

void QueryMeter::add_timed(QueryTimings& timings, std::uint64_t count, Duration start, std::string_view tag) {
    // The upper bound keeps the sums of a wild clock's readings in range.
    const Duration time =
        std::clamp<Duration>(clock_.now(), start + Duration{1}, start + std::chrono::minutes(1)) - start;
    timings.count.fetch_add(count, std::memory_order_relaxed);
    const auto nanoseconds = static_cast<std::uint64_t>(time.count());
    timings.nanoseconds.fetch_add(nanoseconds, std::memory_order_relaxed);
    for (std::uint64_t longest = timings.longest; longest < nanoseconds;) {
        if (timings.longest.compare_exchange_weak(longest, nanoseconds)) break;
    }
    if (tag.empty()) return;
    // A lock of its own could deadlock with this one, under which an error handler may query.
    const std::lock_guard lock(memory_.mutex());
    tags_[open_tags_].add(tag, static_cast<std::int64_t>(count), time);
}

QueryStats QueryMeter::collect(bool may_time) {
    QueryStats stats;
    open_tags_ = 1 - open_tags_;
    tags_[open_tags_].clear();
    collect(QueryKind::Ray, may_time, stats.ray_count, stats.ray_casts);
    collect(QueryKind::ShapeCast, may_time, stats.shape_cast_count, stats.shape_casts);
    collect(QueryKind::Overlap, may_time, stats.overlap_count, stats.overlaps);
    return stats;
}

void QueryMeter::collect(QueryKind kind, bool may_time, std::int64_t& count, Duration& time) {
    const auto k = static_cast<std::size_t>(kind);
    std::uint64_t made = 0;
    for (Shard& shard : shards_) made += take_count(shard.counts[k]);
    total_ += made;
    count = static_cast<std::int64_t>(made);

    Kind& timings = kinds_[k];
    const auto exact_count = static_cast<double>(take_count(timings.exact.count));
    const auto exact_time = static_cast<double>(take_count(timings.exact.nanoseconds));
    const auto sampled_count = static_cast<double>(take_count(timings.sampled.count));
    const auto sampled_time = static_cast<double>(take_count(timings.sampled.nanoseconds));
    const auto longest = static_cast<double>(take_count(timings.sampled.longest));
    take_count(timings.exact.longest);
    if (made == 0 || !may_time) return;

    // A sample stands for 64 queries, but a stall in it happened once. So what the longest took beyond several times
    // the usual counts for itself alone.
    constexpr double most_times_usual = 8;
    const double known = timings.mean > 0 ? timings.mean : exact_time / std::max(exact_count, 1.0);
    const double usual = sampled_count > 1 ? (sampled_time - longest) / (sampled_count - 1) : known;
    const double stall = usual > 0 ? std::max(longest - most_times_usual * usual, 0.0) : 0;
    if (sampled_count > 0) timings.mean = (sampled_time - stall) / sampled_count;
    const double mean = sampled_count > 0 ? timings.mean : known;
    time = Duration{static_cast<Duration::rep>(exact_time + stall + mean * (static_cast<double>(made) - exact_count))};
}

}  // namespace strobe::detail

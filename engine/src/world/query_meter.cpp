#include "world/query_meter.hpp"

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
    timings.nanoseconds.fetch_add(static_cast<std::uint64_t>(time.count()), std::memory_order_relaxed);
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
    if (made == 0 || !may_time) return;
    if (sampled_count > 0) timings.mean = sampled_time / sampled_count;
    const double mean = timings.mean > 0 ? timings.mean : exact_time / std::max(exact_count, 1.0);
    time = Duration{static_cast<Duration::rep>(exact_time + mean * (static_cast<double>(made) - exact_count))};
}

}  // namespace strobe::detail

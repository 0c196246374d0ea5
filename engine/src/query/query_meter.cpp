#include "query/query_meter.hpp"

namespace strobe::detail {

void QueryMeter::add_exact(SampledTime& total, std::uint64_t count, Duration start, std::string_view tag) {
    const Duration time = SampledTime::since(start, clock_);
    total.add_exact(count, time);
    if (tag.empty()) return;
    // A lock of its own could deadlock with this one, under which an error handler may query.
    const std::lock_guard lock(memory_.mutex());
    QueryTotal& tagged = tags_[open_tags_][tag];
    tagged.count += static_cast<std::int64_t>(count);
    tagged.time += time;
    tagged.longest = std::max(tagged.longest, time);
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
    time = times_[k].take(may_time ? made : 0);
}

}  // namespace strobe::detail

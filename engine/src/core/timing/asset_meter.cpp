#include "core/timing/asset_meter.hpp"

#include <array>

namespace strobe {
namespace {

// Shapes and files are made without a world, so only their thread can count them. No result depends on these.
thread_local constinit AssetStats thread_totals;
thread_local constinit int open_timers = 0;

struct AssetFields {
    Duration AssetStats::*time;
    std::int64_t AssetStats::*count;
};
/// By `AssetWork`.
constexpr std::array<AssetFields, 3> asset_fields{{{&AssetStats::shape_builds, &AssetStats::shape_build_count},
                                                   {&AssetStats::loads, &AssetStats::load_count},
                                                   {&AssetStats::writes, &AssetStats::write_count}}};

}  // namespace

AssetTimer::AssetTimer(AssetWork work) : work_(work), start_(++open_timers == 1 ? detail::Clock().now() : Duration{}) {}

AssetTimer::~AssetTimer() {
    const auto kind = static_cast<std::size_t>(work_);
    if (--open_timers > 0 || kind >= asset_fields.size()) return;
    thread_totals.*asset_fields[kind].time += detail::Clock().now() - start_;
    ++(thread_totals.*asset_fields[kind].count);
}

namespace detail {

AssetStats AssetMeter::collect(bool may_time) const {
    AssetStats stats;
    if (thread_ != &thread_totals) return stats;
    Duration total{};
    for (const auto [time, count] : asset_fields) {
        // A new thread may have the address of one that has ended.
        if (thread_totals.*count < seen_.*count || thread_totals.*time < seen_.*time) return {};
        stats.*count = thread_totals.*count - seen_.*count;
        if (may_time) total += stats.*time = thread_totals.*time - seen_.*time;
    }
    if (total == Duration{} || !clock_.is_games()) return stats;
    // A step that was not timed left no reading to start from.
    const Duration now = clock_.now();
    const Duration passed =
        std::clamp(restarted_ == Duration::min() ? Duration{} : now - restarted_, Duration{}, total);
    for (const AssetFields& fields : asset_fields) {
        const double share = static_cast<double>((stats.*fields.time).count()) / static_cast<double>(total.count());
        stats.*fields.time = std::chrono::duration_cast<Duration>(share * passed);
    }
    return stats;
}

void AssetMeter::restart(Duration now) {
    thread_ = &thread_totals;
    seen_ = thread_totals;
    restarted_ = now;
}

}  // namespace detail
}  // namespace strobe

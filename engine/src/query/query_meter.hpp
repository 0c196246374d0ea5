#pragma once

#include <strobe/stats.hpp>

#include <array>
#include <atomic>
#include <cstdint>
#include <string_view>

#include "core/containers/text_map.hpp"
#include "core/timing/sampled_time.hpp"

namespace strobe::detail {

enum class QueryKind : std::uint8_t { Ray, ShapeCast, Overlap };

struct QueryTotal {
    std::int64_t count = 0;
    Duration time{};
    Duration longest{};
};
using QueryTags = TextMap<QueryTotal>;

/// Counts the queries made between two steps, on any threads, and estimates their time.
///
/// Reading the clock twice costs a good part of a ray. So a thread times its first query of each kind, which is slow
/// for want of a warm cache and stands only for itself, and then one in 64, whose mean stands for the others. At
/// `ProfileLevel::Detail`, each query with a tag is timed.
class QueryMeter {
public:
    /// Counts one query, which lasts as long as this does.
    class Scope {
    public:
        Scope(QueryMeter& meter, QueryKind kind, ProfileLevel level, std::string_view tag)
            : meter_(meter), tag_(level == ProfileLevel::Detail ? tag : std::string_view()) {
            const auto k = static_cast<std::size_t>(kind);
            const std::uint64_t earlier = meter.shard_of(this).counts[k].fetch_add(1, std::memory_order_relaxed);
            is_exact_ = earlier == 0 || !tag_.empty();
            if (level == ProfileLevel::Off || !(is_exact_ || SampledTime::is_sample(earlier + meter.total_))) return;
            time_ = &meter.times_[k];
            start_ = SampledTime::start(meter.clock_);
        }
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() {
            if (time_ == nullptr) return;
            is_exact_ ? meter_.add_exact(*time_, 1, start_, tag_)
                      : time_->add_sample(SampledTime::since(start_, meter_.clock_));
        }

    private:
        QueryMeter& meter_;
        std::string_view tag_;
        SampledTime* time_ = nullptr;
        bool is_exact_ = false;
        Duration start_{};
    };

    QueryMeter(Memory& memory, const Clock& clock)
        : memory_(memory), clock_(clock), tags_{QueryTags(memory), QueryTags(memory)} {}

    /// Counts the `count` rays that `cast()` casts, and times them together.
    template <class Cast>
    void meter_batch(std::uint64_t count, ProfileLevel level, std::string_view tag, const Cast& cast) {
        constexpr auto rays = static_cast<std::size_t>(QueryKind::Ray);
        const bool is_timed = level != ProfileLevel::Off && count > 0;
        const Duration start = is_timed ? clock_.now() : Duration{};
        cast();
        shards_.front().counts[rays].fetch_add(count, std::memory_order_relaxed);
        if (is_timed) add_exact(times_[rays], count, start, level == ProfileLevel::Detail ? tag : std::string_view());
    }
    /// Returns the totals, and starts afresh. No query may be running.
    QueryStats collect(bool may_time);
    /// Of the queries that the last `collect` returned.
    [[nodiscard]] const QueryTags& collected_tags() const { return tags_[1 - open_tags_]; }

private:
    static constexpr std::size_t kind_count = 3;
    static constexpr unsigned shard_bits = 4;

    struct alignas(cache_line) Shard {
        std::array<std::atomic<std::uint64_t>, kind_count> counts{};
    };

    /// Threads have their stacks far apart, so they mostly count on different cache lines.
    Shard& shard_of(const void* on_stack) {
        return shards_[scatter_bits(reinterpret_cast<std::uintptr_t>(on_stack) >> 18U, shard_bits)];
    }
    void add_exact(SampledTime& total, std::uint64_t count, Duration start, std::string_view tag);
    void collect(QueryKind kind, bool may_time, std::int64_t& count, Duration& time);

    std::array<Shard, 1U << shard_bits> shards_;
    Memory& memory_;
    const Clock& clock_;
    std::array<QueryTags, 2> tags_;
    std::size_t open_tags_ = 0;
    std::uint64_t total_ = 0;  ///< Of earlier steps, so that each step samples other queries.
    alignas(cache_line) std::array<SampledTime, kind_count> times_;
};

}  // namespace strobe::detail

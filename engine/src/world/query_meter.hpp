#pragma once

#include <strobe/stats.hpp>

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>

#include "core/array.hpp"

namespace strobe::detail {

enum class QueryKind : std::uint8_t { Ray, ShapeCast, Overlap };

struct QueryTimings {
    std::atomic<std::uint64_t> count = 0;
    std::atomic<std::uint64_t> nanoseconds = 0;

    void add(std::uint64_t queries, Duration time);
};

/// Counts the queries made between two steps, on any threads, and estimates their time.
///
/// Reading the clock twice costs a good part of a ray. So a thread times its first query of each kind, which is slow
/// for want of a warm cache and stands only for itself, and then one in 64, whose mean stands for the others.
class QueryMeter {
public:
    /// Counts one query, which lasts as long as this does.
    class Scope {
    public:
        Scope(QueryMeter& meter, QueryKind kind, bool may_time) {
            const auto k = static_cast<std::size_t>(kind);
            const std::uint64_t earlier = meter.shard_of(this).counts[k].fetch_add(1, std::memory_order_relaxed);
            if (!may_time || (earlier > 0 && !meter.is_sampled(earlier))) return;
            timings_ = earlier == 0 ? &meter.kinds_[k].exact : &meter.kinds_[k].sampled;
            start_ = start_timing();
        }
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() {
            if (timings_ != nullptr) timings_->add(1, now() - start_);
        }

    private:
        QueryTimings* timings_ = nullptr;
        Duration start_{};
    };

    /// Counts `count` rays that were timed together.
    void add_batch(std::uint64_t count, Duration time);
    /// Returns the totals, and starts afresh. No query may be running.
    QueryStats collect(bool may_time);

    static Duration now() { return std::chrono::steady_clock::now().time_since_epoch(); }

private:
    static constexpr std::size_t kind_count = 3;
    static constexpr unsigned shard_bits = 4;
    static constexpr unsigned sample_bits = 6;

    struct alignas(cache_line) Shard {
        std::array<std::atomic<std::uint64_t>, kind_count> counts{};
    };
    struct Kind {
        QueryTimings exact;
        QueryTimings sampled;
        double mean = 0;  ///< In nanoseconds, of the latest step that had samples.
    };

    /// The top bits of a multiple of the golden ratio. They spread evenly, and follow no period that a game could.
    static std::uint64_t scatter(std::uint64_t number, unsigned bits) {
        return (number * 0x9E3779B97F4A7C15U) >> (64 - bits);
    }
    /// Threads have their stacks far apart, so they mostly count on different cache lines.
    Shard& shard_of(const void* on_stack) {
        return shards_[scatter(reinterpret_cast<std::uintptr_t>(on_stack) >> 18U, shard_bits)];
    }
    [[nodiscard]] bool is_sampled(std::uint64_t number) const { return scatter(number + total_, sample_bits) == 0; }
    static Duration start_timing();
    void collect(QueryKind kind, bool may_time, std::int64_t& count, Duration& time);

    std::array<Shard, 1U << shard_bits> shards_;
    std::uint64_t total_ = 0;  ///< Of earlier steps, so that each step samples other queries.
    alignas(cache_line) std::array<Kind, kind_count> kinds_;
};

}  // namespace strobe::detail

#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "core/bit_set.hpp"
#include "core/work_board.hpp"

namespace strobe::detail {

/// Takes some parts through a series of rounds, each of which must end in every part before the next begins in any.
///
/// Posting a loop and collecting it passes some ten cache lines between cores, one after another. Here a thread keeps
/// its part through all of the rounds, and meeting costs two. A part whose thread does not turn up is adopted by one
/// that did, so nothing waits for a thread that holds no work.
class Lockstep {
public:
    static constexpr Index max_parts = tuning::max_threads;

    /// What the threads of one series share.
    struct Series {
        std::uint64_t start;
        Index parts;
        Index rounds;
    };

    Series begin(Index parts, Index rounds) {
        const std::uint64_t start = next_start_;
        next_start_ += rounds + 1;
        return {start, parts, rounds};
    }

    /// Calls `work(part, round)` for `part`, unless it was adopted, and for those that it adopts. `clock` is the
    /// calling thread's, and counts the waits.
    template <class Work>
    void take_part(const Series& series, Index part, StageClock& clock, const Work& work) {
        if (!claim(series, part)) return;
        std::uint64_t own = std::uint64_t{1} << part;
        for (Index round = 0; round < series.rounds; ++round) {
            const auto advance = [&](Index mine) {
                work(mine, round);
                parts_[mine].progress.store(series.start + round + 1, std::memory_order_release);
            };
            for_each_bit(own, advance);
            // The loop that the threads came by ends the last round, and gives out any part that is left.
            if (round + 1 == series.rounds) return;

            Backoff backoff;
            const Stage stage = clock.stage();
            for (Index other = 0; other < series.parts; ++other) {
                while (parts_[other].progress.load(std::memory_order_acquire) <= series.start + round) {
                    if (round == 0 && backoff.spins() > patience && claim(series, other)) {
                        own |= std::uint64_t{1} << other;
                        clock.enter(stage);
                        advance(other);
                    } else {
                        // The first look mostly fails only because the news is on its way.
                        if (backoff.spins() > 0) clock.enter(Stage::Wait);
                        backoff.pause();
                    }
                }
            }
            clock.enter(stage);
        }
    }

private:
    /// In pauses: a few microseconds, in which a thread that is running will have come.
    static constexpr int patience = 150;

    /// A part's progress is below a series' start until it is claimed, and then counts its finished rounds from there.
    struct alignas(cache_line) Part {
        std::atomic<std::uint64_t> progress{0};
    };

    bool claim(const Series& series, Index part) {
        std::uint64_t progress = parts_[part].progress.load(std::memory_order_relaxed);
        return progress < series.start && parts_[part].progress.compare_exchange_strong(progress, series.start);
    }

    std::array<Part, max_parts> parts_;
    std::uint64_t next_start_ = 1;
};

}  // namespace strobe::detail

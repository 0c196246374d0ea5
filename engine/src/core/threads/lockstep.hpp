#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "core/containers/bit_set.hpp"
#include "core/threads/work_board.hpp"
#include "core/tuning.hpp"

namespace strobe::detail {

/// Takes some parts through a series of rounds, in which each may wait until the others have ended the round before.
///
/// Posting a loop and collecting it passes some ten cache lines between cores, one after another. Here a thread keeps
/// its part through all of the rounds, and a round costs one. A part whose thread does not turn up is adopted by one
/// that did, so nothing waits for a thread that holds no work.
class Lockstep {
public:
    static constexpr Index max_parts = tuning::max_threads;
    static constexpr Index max_rounds = 1U << 20U;

    /// What the threads of one series share.
    struct Series {
        std::uint64_t start;
        Index parts;
    };

    /// One thread's way through a series. All threads must end the same number of rounds.
    class Member {
    public:
        /// `clock` is the calling thread's, and counts the waits.
        Member(Lockstep& lockstep, const Series& series, StageClock& clock)
            : lockstep_(lockstep), series_(series), clock_(clock) {}

        /// Takes `part`, and any others that nobody comes for. Returns false if `part` has been adopted.
        bool join(Index part);

        template <class Visit>
        void for_each_part(const Visit& visit) const {
            for_each_bit(own_, visit);
        }
        /// Until every part has ended as many rounds as this thread has.
        void wait();
        void end_round();

        [[nodiscard]] StageClock& clock() const { return clock_; }

    private:
        bool claim(Index part);
        [[nodiscard]] bool has_caught_up(Index part) const;

        Lockstep& lockstep_;
        Series series_;
        StageClock& clock_;
        std::uint64_t own_ = 0;  ///< A bit for each part.
        Index rounds_ = 0;
    };

    Series begin(Index parts) { return {start_ += max_rounds + 1, parts}; }

private:
    /// A part's progress is below a series' start until it is claimed, and then counts its ended rounds from there.
    struct alignas(cache_line) Part {
        std::atomic<std::uint64_t> progress{0};
    };

    std::array<Part, max_parts> parts_;
    std::uint64_t start_ = 0;
};

}  // namespace strobe::detail

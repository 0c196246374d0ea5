#pragma once

#include <atomic>
#include <cstdint>

#include "state/state.hpp"

namespace strobe::detail {

/// Which islands have a body that is not ready to sleep. Threads may mark at once.
class RestlessIslands {
public:
    explicit RestlessIslands(Memory& memory) : marks_(memory) {}

    /// Clears every mark, in constant time.
    void reset(Index island_end) {
        marks_.grow_to(island_end, 0);
        ++round_;
    }
    void mark(Index island) {
        // Most marks are repeats, and a load leaves the cache line shared.
        const std::atomic_ref<std::uint64_t> mark(marks_[island]);
        if (mark.load(std::memory_order_relaxed) != round_) mark.store(round_, std::memory_order_relaxed);
    }
    [[nodiscard]] bool contains(Index island) const { return marks_[island] == round_; }

private:
    Array<std::uint64_t> marks_;
    std::uint64_t round_ = 0;
};

/// Splits islands that have come apart, and decides which may sleep. A kinematic body is an island by itself.
template <int D>
class Sleep {
public:
    explicit Sleep(State<D>& state) : state_(state), islands_(state.islands) {}

    /// Between steps: puts a dynamic body's island to sleep, if nothing forbids it. Returns whether the body sleeps.
    bool try_sleep(Index body);

    /// The end of a step.
    void update(const RestlessIslands& restless, Array<Index>& scratch);

private:
    void split(Index island);
    [[nodiscard]] bool is_carried(Index body) const;
    [[nodiscard]] bool is_driven(Index body) const;

    State<D>& state_;
    Islands& islands_;
};

}  // namespace strobe::detail

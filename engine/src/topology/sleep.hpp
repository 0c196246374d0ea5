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

/// Wakes islands, splits them, and puts them to sleep. A kinematic body is an island by itself.
template <int D>
class Sleep {
public:
    explicit Sleep(State<D>& state) : state_(state), islands_(state.islands) {}

    /// Wakes the body's island, if it has one and it sleeps.
    void wake(Index body) {
        if (!state_.bodies.awake.contains(body) && state_.bodies[body].can_move())
            wake_island(islands_.island_of(body));
    }
    /// After an edit: also restarts the body's timer, and wakes what a kinematic body holds.
    void wake_after_edit(Index body);
    void wake_all();
    /// Between steps: puts a dynamic body's island to sleep, if nothing forbids it. Returns whether the body sleeps.
    bool try_sleep(Index body);

    /// The end of a step.
    void update(const RestlessIslands& restless, Array<Index>& scratch);

private:
    void wake_island(Index island);
    void put_to_sleep(Index island);
    void split(Index island);
    [[nodiscard]] bool is_carried(Index body) const;
    [[nodiscard]] bool is_driven(Index body) const;
    /// Calls `visit(other)` for each body that `body` touches or is jointed to.
    template <class Visit>
    void for_each_partner(Index body, const Visit& visit) const;

    State<D>& state_;
    Islands& islands_;
};

}  // namespace strobe::detail

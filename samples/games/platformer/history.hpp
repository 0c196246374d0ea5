#pragma once

#include <strobe/strobe.hpp>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace strobe::platformer {

/// The last moments of a world, each with the game's own `State`. A ring of snapshots stops allocating once it has
/// gone round.
template <class State>
class History {
public:
    explicit History(std::size_t capacity) : moments_(capacity) {}

    /// If it is full, the oldest moment is forgotten.
    void push(const World2& world, const State& state) {
        world.save(moments_[next_].snapshot);
        moments_[next_].state = state;
        next_ = (next_ + 1) % moments_.size();
        count_ = std::min(count_ + 1, moments_.size());
    }

    /// Goes back to the newest moment, if there is one, and forgets it.
    void pop(World2& world, State& state) {
        if (count_ == 0) return;
        --count_;
        next_ = (next_ + moments_.size() - 1) % moments_.size();
        world.restore(moments_[next_].snapshot);
        state = moments_[next_].state;
    }

    void clear() { count_ = 0; }
    [[nodiscard]] std::size_t size() const { return count_; }

private:
    struct Moment {
        Snapshot2 snapshot;
        State state;
    };

    std::vector<Moment> moments_;
    std::size_t next_ = 0;
    std::size_t count_ = 0;
};

}  // namespace strobe::platformer

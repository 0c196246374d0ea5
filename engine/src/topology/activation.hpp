#pragma once

#include "state/state.hpp"

namespace strobe::detail {

/// Moves islands between awake and asleep, with their proxies, pairs and constraints. `Sleep` decides when they sleep.
template <int D>
class Activation {
public:
    explicit Activation(State<D>& state) : state_(state) {}

    /// Wakes the body's island, if it has one and it sleeps. During an edit, the edit is logged as the cause instead.
    void wake(Index body, WakeReason reason, Index cause) {
        if (!state_.bodies.awake.contains(body) && state_.bodies[body].can_move()) wake_island(body, reason, cause);
    }
    /// After an edit, or when a step moves a character: also restarts the body's timer, and wakes what a kinematic body
    /// holds.
    void wake_after_edit(Index body);
    /// The same without what a kinematic body holds, for an edit to one collider, whose own pairs wake what it affects.
    void wake_alone_after_edit(Index body);
    void wake_all();
    void put_to_sleep(Index island);

private:
    void wake_island(Index first, WakeReason reason, Index cause);
    void log_wake(Index first, WakeReason reason, Index cause);

    State<D>& state_;
};

}  // namespace strobe::detail

#pragma once

#include <span>

#include "collision/casts/sweep.hpp"
#include "pipeline/direct/mechanisms.hpp"
#include "state/state.hpp"
#include "topology/activation.hpp"

namespace strobe::detail {

template <int D>
struct CcdTables {
    const Settings<D>& settings;
    const Pairs<D>& pairs;
    const Joints<D>& joints;
    const Mechanisms<D>& mechanisms;
    Colliders<D>& colliders;
    Bodies<D>& bodies;
    BroadPhase<D>& broad_phase;
    EventLog<D>& events;
    Activation<D> activation;
};

/// The way that each body takes through the step: steady travel and steady turning, as time runs from 0 to 1.
///
/// A body whose path is open is still where the step began, and its path may change. Any other is at its end.
template <int D>
class Paths {
public:
    struct Notes {
        bool needs_body_sweep = true;   ///< It has changed since it was last swept against moving bodies.
        bool needs_level_sweep = true;  ///< It has left the way that was swept against the level.
        bool is_squeezed = false;       ///< The body began deep in an immovable one.
        bool is_blocked = false;        ///< An immovable body has stopped it, or a body that was blocked.
        bool is_shifted = false;        ///< It has been carried or drawn off its own way.
        Index carrier = no_index;       ///< The last kinematic body that took it along.
    };

    Paths(const CcdTables<D>& tables, Memory& memory)
        : tables_(tables), bodies_(memory), notes_(memory), place_by_body_(memory) {}

    void clear();
    /// For a body that has not been moved to its end.
    void add_fast(Index body);
    /// Takes a body back to where the step began, and wakes it, unless its path is open already. `striker` is the
    /// body that is to blame for that.
    Notes& open(Index body, Index striker = world_body);

    /// Ends an open path at `time`. What is left then takes the whole step.
    void cut(Index body, float time);
    /// Moves the end of an open path, along the axes that are not locked.
    void shift(Index body, const Motion<D>& motion);
    /// Trades speed for the height that a change to a path gives or takes. Otherwise each bounce would gain energy.
    void keep_energy(Index body, const Vector<D>& displacement);

    /// Those whose paths are open, in the order of opening.
    [[nodiscard]] std::span<const Index> bodies() const { return bodies_; }
    [[nodiscard]] bool is_open(Index body) const {
        return place_by_body_[body] < bodies_.size() && bodies_[place_by_body_[body]] == body;
    }
    [[nodiscard]] const Notes& notes(Index body) const { return is_open(body) ? notes_[place_by_body_[body]] : closed; }
    /// Of an open path. Threads may edit different ones at once.
    Notes& edit_notes(Index body) {
        STROBE_ASSERT(is_open(body));
        return notes_[place_by_body_[body]];
    }

    [[nodiscard]] WorldPoint<D> center_at(Index body, float time) const {
        return tables_.bodies.center_of(body).joined() +
               tables_.bodies.travels[body].linear * (is_open(body) ? time : time - 1);
    }
    [[nodiscard]] Frame<D> frame_at(Index body, float time) const;
    /// Measured from `base`, which should be near.
    [[nodiscard]] Sweep<D> sweep_of(Index collider, const WorldPoint<D>& base) const;
    [[nodiscard]] Aabb<D> swept_box(Index collider) const;

private:
    static constexpr Notes closed{.needs_body_sweep = false, .needs_level_sweep = false};

    void add(Index body);
    void turn_to_end(Index body);

    CcdTables<D> tables_;
    Array<Index> bodies_;
    Array<Notes> notes_;          ///< As `bodies_`.
    Array<Index> place_by_body_;  ///< Stale, unless `bodies_` leads back.
};

}  // namespace strobe::detail

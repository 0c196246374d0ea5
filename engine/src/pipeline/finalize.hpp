#pragma once

#include <span>

#include "core/threads/workers.hpp"
#include "state/state.hpp"
#include "topology/sleep.hpp"

namespace strobe::detail {

/// A body that left the world's bounds or went non-finite, and was put back where the step began.
struct LostBody {
    Index body;
    bool is_finite;
};

/// How far a body gets in a step at the speed limits, less a little for rounding and damping.
struct TravelLimits {
    TravelLimits(const Tolerances& tolerances, float dt, int substeps)
        : distance(0.98f * tolerances.max_speed * dt), turn(0.98f * tuning::max_turn * static_cast<float>(substeps)) {}

    [[nodiscard]] bool are_reached(float travelled, float turned) const {
        return travelled >= distance || turned >= turn;
    }

    float distance;
    float turn;
};

template <int D>
struct FinalizerTables {
    const Settings<D>& settings;
    const Joints<D>& joints;
    const Islands& islands;
    Bodies<D>& bodies;
    Colliders<D>& colliders;
    BroadPhase<D>& broad_phase;
    EventLog<D>& events;
};

/// Turns the solver's results into poses, boxes and sleep timers, on all threads. It leaves fast bodies where the step
/// began, for the sweep to place.
template <int D>
class Finalizer {
public:
    Finalizer(const FinalizerTables<D>& tables, Memory& memory)
        : tables_(tables),
          restless_(memory),
          moves_(memory),
          fast_(memory),
          swept_events_(memory),
          lost_(memory),
          fastest_(memory),
          thinnest_(memory) {}

    void run(Workers& workers, std::span<const Index> awake_bodies, float dt);
    /// Moves `bodies` on by their travels, to the rotations in their frames. They are the fast ones, in order, and then
    /// any that the sweep has taken back to where the step began.
    void place_swept(Workers& workers, std::span<const Index> bodies);
    /// Tells the broad phase of the boxes that changed.
    void move_proxies();

    /// In rising order.
    template <class Visit>
    void for_each_fast_body(const Visit& visit) const {
        fast_.for_each([&](Index order) { visit(awake_bodies_[order]); });
    }
    [[nodiscard]] const BlockOutput<LostBody>& lost_bodies() const { return lost_; }
    /// Those that reached the `TravelLimits` of the world's substeps, in rising order. An island's may be higher.
    [[nodiscard]] const BlockOutput<Index>& fastest_bodies() const { return fastest_; }
    /// The least inner radius of the awake dynamic bodies.
    [[nodiscard]] float thinnest() const;
    [[nodiscard]] const RestlessIslands& restless() const { return restless_; }

private:
    struct ProxyMove {
        Aabb<D> box;
        Index collider;
    };

    void finalize_block(float dt, const TravelLimits& limits, const Block& block);
    void finalize(Index order, float dt, const TravelLimits& limits, const Block& block);
    void report_move(Index body, Index event);
    [[nodiscard]] bool is_finite(Index body) const;
    [[nodiscard]] bool is_in_bounds(Index body) const;
    [[nodiscard]] bool needs_sweep(const BodyRecord<D>& record, float distance, float turn) const;
    /// Returns whether the body is ready to sleep.
    bool update_slow_time(Index body, float distance, float turn, float dt);
    [[nodiscard]] bool is_toppling(Index body, float speed, float dt) const;
    void place(Index body, Array<ProxyMove>& moves);
    void refit_box(Index collider, BodyType type, const Vector<D>& travel, Array<ProxyMove>& moves);

    FinalizerTables<D> tables_;
    std::span<const Index> awake_bodies_;  ///< In rising order.
    RestlessIslands restless_;
    BlockOutput<ProxyMove> moves_;
    BlockOutput<Index> fast_;    ///< Places in `awake_bodies_`.
    Array<Index> swept_events_;  ///< Places in `body_moved`.
    BlockOutput<LostBody> lost_;
    BlockOutput<Index> fastest_;
    BlockOutput<float> thinnest_;
};

}  // namespace strobe::detail

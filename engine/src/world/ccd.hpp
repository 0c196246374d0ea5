#pragma once

#include <strobe/stats.hpp>

#include "collision/time_of_impact.hpp"
#include "core/workers.hpp"
#include "world/finalize.hpp"
#include "world/state.hpp"

namespace strobe::detail {

/// Continuous collision: stops each fast body where its path first meets a static collider, or for a bullet any
/// collider. The rest of its step is lost, and the contact is solved in the next.
template <int D>
class Ccd {
public:
    Ccd(State<D>& state, Memory& memory) : state_(state), fast_(memory), impacts_(memory) {}

    void run(Workers& workers, Finalizer<D>& finalizer, SolverStats& stats);

private:
    struct Impact {
        float time = 1;
        Index body = no_index;
    };

    void stop_at_statics(Index body);
    void sweep_bullets(Workers& workers, Finalizer<D>& finalizer);
    [[nodiscard]] Impact first_impact(Index body, std::initializer_list<Layer> layers) const;
    [[nodiscard]] Vector<D> ride_after(Index bullet, const Impact& impact) const;
    void cut_path(Index body, float time);
    [[nodiscard]] bool is_fast(Index body) const;
    [[nodiscard]] bool is_swept_bullet(Index body) const;
    [[nodiscard]] Sweep<D> sweep_of(Index collider) const;
    [[nodiscard]] Aabb<D> swept_box(Index collider, const Sweep<D>& sweep) const;

    struct BulletImpact {
        float time;
        Vector<D> ride;
    };

    State<D>& state_;
    Array<Index> fast_;  ///< In rising order.
    Array<BulletImpact> impacts_;
};

}  // namespace strobe::detail

#pragma once

#include <optional>
#include <span>

#include "core/workers.hpp"
#include "state/state.hpp"

namespace strobe::detail {

template <int D>
struct ImpactTables {
    const Settings<D>& settings;
    const Bodies<D>& bodies;
    const Colliders<D>& colliders;
    const Pairs<D>& pairs;
    const Coloring& coloring;
    EventLog<D>& events;
};

/// Reports the hits that the solver stopped. It looks only at the contacts of bodies whose velocity jumped.
template <int D>
class ImpactFinder {
public:
    ImpactFinder(const ImpactTables<D>& tables, Memory& memory)
        : tables_(tables), before_(memory), order_by_body_(memory), found_(memory), hits_(memory), finished_(memory) {}

    /// Before the solver.
    void note_velocities(Workers& workers, std::span<const Index> awake_bodies);
    /// After it, while the bodies are still where the step began.
    void report(Workers& workers, float dt);

private:
    struct Hit {
        Index patch;
        Vector<D> point;
        float speed;
        bool is_unfinished;
    };

    [[nodiscard]] bool is_idle() const {
        return tables_.coloring.size() == 0 || tables_.settings.impact_speed == infinity;
    }
    [[nodiscard]] bool is_jolted(Index order, float dt) const;
    [[nodiscard]] std::optional<Hit> find_hit(Index patch, float dt) const;
    void finish(Impact<D> impact);

    [[nodiscard]] Motion<D> velocity_before(Index body) const {
        return tables_.bodies.awake.contains(body) ? before_[order_by_body_[body]] : Motion<D>::zero();
    }
    [[nodiscard]] Frame<D> frame_before(Index body) const {
        return {tables_.bodies[body].pose.rotation, tables_.bodies.frames[body].center};
    }
    [[nodiscard]] Vector<D> normal_of(Index patch) const {
        return frame_before(tables_.pairs.cache_of_patch(patch).body_a).rotation *
               tables_.pairs.patches[patch].geometry.normal;
    }
    [[nodiscard]] float impulse_of(Index patch) const {
        return normal_of(patch).dot(tables_.pairs.patches[patch].forces.step_impulse);
    }

    ImpactTables<D> tables_;
    std::span<const Index> awake_bodies_;
    Array<Motion<D>> before_;  ///< As `awake_bodies_`.
    Array<Index> order_by_body_;
    BlockOutput<Hit> found_;
    Array<Hit> hits_;
    Array<Index> finished_;  ///< The patches of the hits that began in the last step.
};

}  // namespace strobe::detail

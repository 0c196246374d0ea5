#pragma once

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

/// Reports the hits that the solver stopped. The iterative solver notes the patches that close fast as it prepares
/// them, and others are noted here.
template <int D>
class ImpactFinder {
public:
    ImpactFinder(const ImpactTables<D>& tables, Memory& memory)
        : tables_(tables), is_noted_(memory), speeds_(memory), finished_(memory) {}

    /// Once the step's contacts are known.
    void begin(float dt);
    [[nodiscard]] const Strikes<D>& strikes() const { return strikes_; }
    /// Notes how fast a patch closes now. The first note of a step stands.
    void note(Index patch);
    void note_contacts_of(Index body);
    /// After the solver, while the bodies are still where the step began.
    void report();

private:
    void report_hit(Index patch);
    void finish(PlacedEvent<D, Impact<D>> hit);

    /// How fast each of the patch's points closes, at the bodies' present velocities.
    [[nodiscard]] typename Strikes<D>::Speeds closing_speeds(Index patch) const;
    [[nodiscard]] Frame<D> frame_before(Index body) const {
        return {tables_.bodies[body].pose.rotation, tables_.bodies.frames[body].center};
    }
    [[nodiscard]] Vector<D> normal_of(Index patch) const {
        return frame_before(tables_.pairs.cache_of_patch(patch).body_a).rotation *
               tables_.pairs.patches[patch].geometry.normal;
    }
    /// 0 if the solve overflowed, for which its bodies are about to be disabled.
    [[nodiscard]] float impulse_of(Index patch) const {
        const float impulse = normal_of(patch).dot(tables_.pairs.patches[patch].forces.step_impulse);
        return std::isfinite(impulse) ? impulse : 0;
    }

    ImpactTables<D> tables_;
    float dt_ = 0;
    Strikes<D> strikes_{};
    Array<std::uint8_t> is_noted_;  ///< All zero between steps.
    Array<typename Strikes<D>::Speeds> speeds_;
    Array<Index> finished_;  ///< The patches of the hits that began in the last step.
};

}  // namespace strobe::detail

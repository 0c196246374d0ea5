#pragma once

#include <strobe/stats.hpp>

#include "state/work_log.hpp"
#include "systems/character/characters.hpp"
#include "systems/character/nearby_colliders.hpp"
#include "topology/contact_rules.hpp"

namespace strobe::detail {

/// The characters' share of a step.
///
/// A character has made its own move before the step, so to the solver its body only goes along with its ground.
/// Afterwards it is put where the ground really went, as far as the way there is free.
template <int D>
class CharacterRides {
public:
    CharacterRides(State<D>& state, Characters<D>& characters, const ContactRules<D>& rules, Memory& memory)
        : state_(state), characters_(characters), rules_(rules), scratch_(memory), departures_(memory) {}

    /// Before the solver, once kinematic bodies have their velocities.
    void begin(float dt);
    /// After all bodies have moved, and those that will have gone to sleep.
    void finish(float dt, CharacterStats& stats, WorkLog& log);

private:
    /// A character and its ground, when the step began.
    struct Departure {
        Index character;
        WorldPoint<D> feet;
        Index ground_body;  ///< `no_index` in the air.
        WorldTransform<D> ground_pose;
    };

    Vector<D> knock(Index character, Index ground_body, const Vector<D>& carried, float dt);
    /// The velocity of its ground's surface, as the game has edited it.
    [[nodiscard]] Vector<D> belt_under(const CharacterRecord<D>& record) const;
    void weigh_on(Index body, const CharacterRecord<D>& record);
    [[nodiscard]] Vector<D> solver_velocity(const CharacterRecord<D>& record, Index ground_body) const;
    [[nodiscard]] float farthest_kinematic_travel() const;
    [[nodiscard]] bool is_near_motion(const CharacterRecord<D>& record, const WorldPoint<D>& feet, float reach) const;
    void ride(const Departure& departure, float reach, float dt);
    void report(const Departure& departure, Index reported_count, float dt);

    State<D>& state_;
    Characters<D>& characters_;
    const ContactRules<D>& rules_;
    ObstacleScratch<D> scratch_;
    Array<Departure> departures_;
    bool are_others_awake_ = false;
};

}  // namespace strobe::detail

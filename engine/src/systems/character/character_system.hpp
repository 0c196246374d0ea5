#pragma once

#include "systems/character/character_moves.hpp"
#include "systems/character/character_rides.hpp"
#include "systems/character/knockback.hpp"
#include "systems/system.hpp"

namespace strobe::detail {

template <int D>
class CharacterSystem : public System<D> {
public:
    using Tables = CharacterTables<D>;
    static constexpr Stage stage = Stage::Characters;

    CharacterSystem(State<D>& state, Tables& tables, const ContactRules<D>& rules, Memory& memory)
        : state_(state),
          characters_(tables.characters),
          moves_(state, characters_, rules, memory),
          rides_(state, characters_, rules, memory) {}

    [[nodiscard]] CharacterMoves<D>& moves() { return moves_; }
    [[nodiscard]] bool is_active() const { return characters_.slots.count() > 0; }

    /// A character's body cannot be pushed, so what is under its feet is let in, and it is lifted afterwards.
    void before_collide(OverlapAllowances<D>& allowances) {
        characters_.slots.for_each([&](Index character) {
            const CharacterRecord<D>& record = characters_[character];
            const CharacterShape<D>& shape = record.shape;
            if (const auto wedged = allow_for_wedged_body(state_, characters_, record)) {
                allowances.add(*wedged);
            } else if (record.stance.ground) {
                allowances.add({record.collider, shape.up, shape.least_cosine, shape.radius});
            }
        });
    }
    void before_solve(const SystemStep<D>& step) {
        characters_.slots.for_each(
            [&](Index character) { step.impacts.note_contacts_of(characters_[character].body); });
        rides_.begin(step.dt);
    }
    void after_solve(const SystemStep<D>& step) {
        rides_.finish(step.dt, step.stats.characters, step.log);
        characters_.slots.for_each([&](Index character) {
            if (const Index count = moves_.take_obstacle_count(character); count > 0)
                step.log.note({stage, characters_[character].body, count});
        });
    }

    void collect_stats(StepStats& stats) { stats.characters = moves_.collect(); }
    void count_entities(EntityStats& entities) const { entities.characters = characters_.slots.count(); }

    void before_destroy(Index body) {
        if (characters_.owns(body)) characters_.remove(characters_.owner_of(body));
    }
    void before_teleport(Index body, const WorldTransform<D>& pose) {
        if (CharacterRecord<D>* character = characters_.edit_owner_of(body))
            character->follow_teleport(state_.bodies[body].pose, pose);
    }
    void after_enabled_changed(Index body) {
        if (!characters_.owns(body)) return;
        characters_.edit_owner_of(body)->restart();
        state_.bodies.velocities.edit(body) = Motion<D>::zero();
    }

private:
    State<D>& state_;
    Characters<D>& characters_;
    CharacterMoves<D> moves_;
    CharacterRides<D> rides_;
};

}  // namespace strobe::detail

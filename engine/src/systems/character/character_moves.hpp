#pragma once

#include <strobe/stats.hpp>

#include <optional>

#include "systems/character/characters.hpp"
#include "systems/character/nearby_colliders.hpp"
#include "topology/contact_rules.hpp"

namespace strobe::detail {

/// Makes the moves that the game asks of its characters, and passes their effects on to the world.
template <int D>
class CharacterMoves {
public:
    CharacterMoves(State<D>& state, Characters<D>& characters, const ContactRules<D>& rules, Memory& memory)
        : state_(state),
          characters_(characters),
          rules_(rules),
          scratch_(memory),
          sensors_(memory),
          obstacle_counts_(memory) {}

    void move(Index character, const Vector<D>& velocity, float dt);
    [[nodiscard]] bool has_room_for(Index character, float height);
    /// How far the feet must move for the character to have that radius, if there is room.
    [[nodiscard]] std::optional<Vector<D>> room_to_widen(Index character, float radius);
    /// How far the feet must move for the character to stand along the unit vector `up`, if there is room.
    [[nodiscard]] std::optional<Vector<D>> room_to_turn(Index character, const Vector<D>& up);

    /// What was done since the last call.
    CharacterStats collect();
    /// Of the character's moves since the last call.
    Index take_obstacle_count(Index character) {
        return character < obstacle_counts_.size() ? std::exchange(obstacle_counts_[character], 0) : 0;
    }

private:
    void report_crossings(const CharacterRecord<D>& record, const WorldTransform<D>& start,
                          const Vector<D>& displacement);

    State<D>& state_;
    Characters<D>& characters_;
    const ContactRules<D>& rules_;
    ObstacleScratch<D> scratch_;
    Array<Index> sensors_;
    Array<Index> obstacle_counts_;  ///< By character.
    CharacterStats stats_;
};

}  // namespace strobe::detail

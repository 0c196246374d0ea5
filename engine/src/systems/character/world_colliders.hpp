#pragma once

#include <algorithm>

#include "systems/character/character_editor.hpp"
#include "systems/character/characters.hpp"
#include "systems/character/mover.hpp"
#include "topology/contact_rules.hpp"

namespace strobe::detail {

/// The colliders that stand in one character's way, seen from `origin`.
template <int D>
class WorldColliders final : public NearbyColliders<D> {
public:
    WorldColliders(const State<D>& state, const Characters<D>& characters, const ContactRules<D>& rules,
                   Index character, const Vector<D>& origin)
        : state_(state),
          characters_(characters),
          rules_(rules),
          own_(characters[character].collider),
          origin_(origin) {}

    void gather(const Aabb<D>& box, Array<Solid<D>>& solids) const override {
        const Aabb<D> in_world{box.low + origin_, box.high + origin_};
        state_.broad_phase.query(in_world, [&](Index collider) {
            if (rules_.obstructs(collider, own_)) solids.push_back(describe(collider));
        });
        std::ranges::sort(solids, {}, &Solid<D>::collider);
    }

    /// Starts to move the character from `origin`. It must not outlive this.
    [[nodiscard]] Mover<D> mover(const CharacterRecord<D>& record, ObstacleScratch<D>& scratch) const {
        Stance<D> stance = record.stance;
        stance.ground = still_there(state_, stance.ground);
        return {record.shape, stance, origin_, *this, scratch, state_.settings.tolerances};
    }

private:
    [[nodiscard]] Solid<D> describe(Index index) const {
        const ColliderRecord<D>& collider = state_.colliders[index];
        const Transform<D>& pose = collider.world_pose;
        const Motion<D>& travel = state_.bodies.travels[collider.body];
        return {.geometry = collider.geometry,
                .pose = {pose.position - origin_, pose.rotation},
                .one_way = pose.rotation * collider.one_way * inverse_or_zero(length(collider.one_way)),
                .travel = travel.at(origin_ - state_.bodies.frames[collider.body].center + travel.linear).linear,
                .collider = index,
                .generation = state_.colliders.slots.generation(index),
                .body = collider.body,
                .firmness = firmness_of(collider.body)};
    }

    [[nodiscard]] Firmness firmness_of(Index body) const {
        if (state_.bodies[body].is_dynamic()) return Firmness::Loose;
        if (state_.bodies[body].type == BodyType::Static) return Firmness::Fixed;
        return characters_.owns(body) ? Firmness::Character : Firmness::Driven;
    }

    const State<D>& state_;
    const Characters<D>& characters_;
    const ContactRules<D>& rules_;
    Index own_;
    Vector<D> origin_;
};

}  // namespace strobe::detail

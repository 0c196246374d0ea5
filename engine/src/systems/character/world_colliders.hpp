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
        : state_(state), characters_(characters), rules_(rules), character_(characters[character]), origin_(origin) {}

    void gather(const Aabb<D>& box, bool yielding, Array<Solid<D>>& solids) const override {
        const Aabb<D> in_world{box.low + origin_, box.high + origin_};
        const auto add = [&](Index collider) {
            const Index body = state_.colliders[collider].body;
            // Those that are put down together take their places one by one.
            if (character_.stance.is_just_placed && is_arriving(body)) return;
            if ((yielding || firmness_of(body) < Firmness::Loose) && rules_.obstructs(collider, character_.collider))
                solids.push_back(describe(collider));
        };
        state_.broad_phase.query(in_world, add);
        keep_nearest_characters(box.center(), solids);
        std::ranges::sort(solids, {}, &Solid<D>::collider);
    }

    [[nodiscard]] bool holds(const Touch<D>& touch) const override {
        return rules_
            .edited_surface(touch.collider, character_.collider, touch.part, touch.point + origin_, touch.normal,
                            touch.separation)
            .has_value();
    }

    [[nodiscard]] int count_arrivals() const override {
        int count = 0;
        state_.broad_phase.query(character_.shape.bounds(origin_), [&](Index collider) {
            const ColliderRecord<D>& record = state_.colliders[collider];
            const bool is_here = length_squared(record.world_pose.position - origin_) < square(character_.shape.radius);
            if (is_here && is_arriving(record.body) && rules_.obstructs(collider, character_.collider)) ++count;
        });
        return count;
    }

    /// Starts to move the character from `origin`. It must not outlive this.
    [[nodiscard]] Mover<D> mover(const CharacterRecord<D>& record, ObstacleScratch<D>& scratch) const {
        Stance<D> stance = record.stance;
        stance.ground = still_there(state_, stance.ground);
        stance.crusher = still_there(state_, stance.crusher);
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
                .firmness = firmness_of(collider.body),
                .is_edited = rules_.is_edited(collider, state_.colliders[character_.collider])};
    }

    [[nodiscard]] bool is_arriving(Index body) const {
        return characters_.owns(body) && characters_[characters_.owner_of(body)].stance.is_just_placed;
    }

    /// Only characters that are inside each other can be so many, and each would cost as much as all of them.
    static void keep_nearest_characters(const Vector<D>& center, Array<Solid<D>>& solids) {
        if (solids.size() <= tuning::most_near_characters) return;
        const std::span<Solid<D>> characters =
            std::ranges::partition(solids, [](const Solid<D>& solid) { return solid.firmness != Firmness::Character; });
        if (characters.size() <= tuning::most_near_characters) return;
        std::ranges::nth_element(characters, characters.begin() + tuning::most_near_characters, {},
                                 [&](const Solid<D>& solid) {
                                     return std::pair(length_squared(solid.pose.position - center), solid.collider);
                                 });
        solids.resize_for_overwrite(solids.size() - static_cast<Index>(characters.size()) +
                                    tuning::most_near_characters);
    }

    [[nodiscard]] Firmness firmness_of(Index body) const {
        if (state_.bodies[body].is_dynamic()) return Firmness::Loose;
        if (state_.bodies[body].type == BodyType::Static) return Firmness::Fixed;
        return characters_.owns(body) ? Firmness::Character : Firmness::Driven;
    }

    const State<D>& state_;
    const Characters<D>& characters_;
    const ContactRules<D>& rules_;
    const CharacterRecord<D>& character_;
    Vector<D> origin_;
};

}  // namespace strobe::detail

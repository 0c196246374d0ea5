#pragma once

#include <algorithm>

#include "core/containers/sort.hpp"
#include "core/tuning/characters.hpp"
#include "shapes/composites/convex_parts.hpp"
#include "systems/character/character_editor.hpp"
#include "systems/character/characters.hpp"
#include "systems/character/mover.hpp"
#include "systems/character/nearest_characters.hpp"
#include "topology/contact_rules.hpp"

namespace strobe::detail {

/// The colliders that stand in one character's way, seen from `origin`.
template <int D>
class WorldColliders final : public NearbyColliders<D> {
public:
    WorldColliders(const State<D>& state, const Characters<D>& characters, const ContactRules<D>& rules,
                   Index character, const WorldPoint<D>& origin)
        : state_(state), characters_(characters), rules_(rules), character_(characters[character]), origin_(origin) {}

    void gather(const Aabb<D>& box, bool yielding, Array<Solid<D>>& solids) const override {
        const Aabb<D> in_world = world_box(origin_, box);
        const Vector<D> middle = character_.shape.up * (character_.shape.height / 2);
        // One that was just placed looks for room far from where it is.
        const WorldPoint<D> feet = character_.stance.is_just_placed ? origin_ + (box.center() - middle) : origin_;
        NearestCharacters nearest;
        const auto visit = [&](Index collider) {
            const ColliderRecord<D>& record = state_.colliders[collider];
            if (!characters_.owns(record.body)) {
                if ((yielding || !state_.bodies[record.body].is_dynamic()) &&
                    rules_.obstructs(collider, character_.collider))
                    add_parts(describe(collider), box, solids);
            } else if (yielding && !(character_.stance.is_just_placed && is_arriving(record.body))) {
                // Those that are put down together take their places one by one.
                offer(nearest, collider, feet);
            }
        };
        // This spares a search through a crowd for what is not there.
        if (!yielding && !has_other_kinematics()) {
            state_.broad_phase.tree(Layer::Static).query(in_world, visit);
        } else {
            state_.broad_phase.query(in_world, visit);
        }
        for (const NearestCharacters::Candidate& other : nearest.all())
            add_parts(describe(other.collider), box, solids);
        sort_items(solids, {}, [](const Solid<D>& solid) { return std::pair(solid.collider, solid.numbers.first); });
    }

    [[nodiscard]] bool holds(const Touch<D>& touch) const override {
        return rules_
            .edited_surface(touch.collider, character_.collider, touch.part, origin_ + touch.point, touch.normal,
                            touch.separation)
            .has_value();
    }

    [[nodiscard]] int count_arrivals() const override {
        int count = 0;
        state_.broad_phase.query(world_box(origin_, character_.shape.bounds(Vector<D>::Zero())), [&](Index collider) {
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
        for (Touch<D>* touch : {&stance.ground, &stance.wall, &stance.ceiling, &stance.crusher}) {
            if (*touch) touch->point = record.point_of(*touch) - origin_;
        }
        return {record.shape, stance, *this, scratch, state_.settings.tolerances};
    }

private:
    void add_parts(const Solid<D>& whole, const Aabb<D>& box, Array<Solid<D>>& solids) const {
        if (!is_composite(whole.geometry)) return solids.push_back(whole);
        // A grid's parts end where the box does, and those ends must stay out of reach.
        const Aabb<D> local = moved(box.grown(character_.shape.radius / 4), Placement<D>::of(whole.pose).inverse());
        for_each_convex_part(whole.geometry, local, [&](const ConvexPart<D>& part) {
            Solid<D> solid = whole;
            solid.geometry = part.geometry;
            solid.pose = whole.pose * part.pose;
            solid.numbers = part.numbers;
            solids.push_back(solid);
        });
    }

    [[nodiscard]] Solid<D> describe(Index index) const {
        const ColliderRecord<D>& collider = state_.colliders[index];
        const WorldTransform<D>& pose = collider.world_pose;
        const Motion<D>& travel = state_.bodies.travels[collider.body];
        const Vector<D>& one_way = state_.colliders.traits_of(collider).one_way;
        return {.geometry = collider.geometry,
                .pose = pose.from(origin_),
                .one_way = pose.rotation * one_way * inverse_or_zero(length(one_way)),
                .travel = travel.at(state_.bodies.arm_to(collider.body, origin_) + travel.linear).linear,
                .collider = index,
                .generation = state_.colliders.slots.generation(index),
                .body = collider.body,
                .firmness = firmness_of(collider.body),
                .is_edited = rules_.is_edited(collider, state_.colliders[character_.collider])};
    }

    [[nodiscard]] bool has_other_kinematics() const {
        bool has_any = false;
        state_.bodies.kinematic.for_each([&](Index body) { has_any = has_any || !characters_.owns(body); });
        return has_any;
    }

    [[nodiscard]] bool is_arriving(Index body) const {
        return characters_.owns(body) && characters_[characters_.owner_of(body)].stance.is_just_placed;
    }

    void offer(NearestCharacters& nearest, Index collider, const WorldPoint<D>& feet) const {
        const float squared_distance = length_squared(state_.colliders[collider].world_pose.position - feet);
        const float reach = character_.shape.radius + state_.colliders[collider].geometry.rounding;
        const NearestCharacters::Candidate candidate{squared_distance > square(tuning::heap_distance_share * reach),
                                                     squared_distance, collider};
        if (nearest.would_keep(candidate) && rules_.obstructs(collider, character_.collider)) nearest.add(candidate);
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
    WorldPoint<D> origin_;
};

}  // namespace strobe::detail

#pragma once

#include <cstdint>

#include "core/names.hpp"
#include "core/tuning.hpp"
#include "graph/coloring.hpp"
#include "graph/islands.hpp"
#include "solver/kernels.hpp"
#include "spatial/broad_phase.hpp"
#include "state/bodies.hpp"
#include "state/characters.hpp"
#include "state/colliders.hpp"
#include "state/event_log.hpp"
#include "state/joints.hpp"
#include "state/pairs.hpp"

namespace strobe::detail {

template <int D>
struct Settings {
    Vector<D> gravity;
    int substeps;
    bool sleeping;
    Tolerances tolerances;
    std::uint32_t tag;
};

/// Everything that decides a world's future, and nothing else.
template <int D>
struct State {
    State(Memory& memory, const Settings<D>& initial)
        : settings(initial),
          bodies(memory),
          colliders(memory),
          joints(memory),
          characters(memory),
          pairs(memory),
          broad_phase(memory),
          islands(memory),
          coloring(memory, contact_kind_count, constraint_kind_count),
          names(memory),
          events(memory) {}

    Settings<D> settings;
    std::int64_t step_number = 0;
    float previous_dt = 0;
    Bodies<D> bodies;
    Colliders<D> colliders;
    Joints<D> joints;
    Characters<D> characters;
    Pairs<D> pairs;
    BroadPhase<D> broad_phase;
    Islands islands;
    Coloring coloring;
    Names names;
    EventLog<D> events;

    /// Whoever writes through these also tells the tables which rows have changed.
    [[nodiscard]] SolverArrays<D> solver_arrays() {
        return {bodies.velocities.data_for_kernels(),
                bodies.travels.data_for_kernels(),
                bodies.frames.data_for_kernels(),
                bodies.inverse_masses.data(),
                bodies.drives.data(),
                pairs.patches.data_for_kernels(),
                joints.data.data_for_kernels(),
                joints.axes.data_for_kernels()};
    }

    /// The normal of a touching pair's first patch, from `body` outwards.
    [[nodiscard]] Vector<D> normal_from(Index pair, Index body) const {
        const Index a = pairs.caches[pair].body_a;
        const Vector<D> normal =
            bodies.frames[a].rotation * pairs.patches[pairs.records[pair].first_patch].geometry.normal;
        return a == body ? normal : Vector<D>(-normal);
    }

    template <class Visit>
    void for_each_collider(Index body, const Visit& visit) const {
        for (Index collider = bodies[body].first_collider; collider != no_index;) {
            const Index next = colliders[collider].next;
            visit(collider);
            collider = next;
        }
    }

    template <class Visit>
    void for_each_body(const Visit& visit) const {
        for (Index body = world_body + 1; body < bodies.slots.end(); ++body) {
            if (bodies.slots.in_use(body)) visit(body);
        }
    }

    template <class Visit>
    void for_each_joint(const Visit& visit) const {
        for (Index joint = 0; joint < joints.slots.end(); ++joint) {
            if (joints.slots.in_use(joint)) visit(joint);
        }
    }

    template <class Visit>
    void for_each_character(const Visit& visit) const {
        for (Index character = 0; character < characters.slots.end(); ++character) {
            if (characters.slots.in_use(character)) visit(character);
        }
    }

    /// Whether the filters, types and joints let two colliders touch, or let one sense the other.
    [[nodiscard]] bool may_collide(Index collider_a, Index collider_b) const {
        const ColliderRecord<D>& a = colliders[collider_a];
        const ColliderRecord<D>& b = colliders[collider_b];
        if (a.body == b.body || !passes(a.filter, b.filter) || (a.is_sensor && b.is_sensor)) return false;
        const BodyType livelier = std::min(bodies[a.body].type, bodies[b.body].type);
        if (livelier > (a.is_sensor || b.is_sensor ? BodyType::Kinematic : BodyType::Dynamic)) return false;
        return !are_joined(a.body, b.body);
    }
    /// Whether a joint keeps two bodies from colliding.
    [[nodiscard]] bool are_joined(Index body_a, Index body_b) const {
        return joints.by_body.any_between(body_a, body_b,
                                          [&](Index joint) { return !joints[joint].collide_connected; });
    }

    [[nodiscard]] BodyId body_id(Index body) const {
        return body == world_body ? BodyId{} : BodyId{body, bodies.slots.generation(body), settings.tag};
    }
    [[nodiscard]] ColliderId collider_id(Index collider) const {
        return {collider, colliders.slots.generation(collider), settings.tag};
    }
    [[nodiscard]] JointId joint_id(Index joint) const { return {joint, joints.slots.generation(joint), settings.tag}; }
    [[nodiscard]] CharacterId character_id(Index character) const {
        return {character, characters.slots.generation(character), settings.tag};
    }
    [[nodiscard]] ColliderPair collider_pair(Index a, Index b) const {
        return {body_id(colliders[a].body), body_id(colliders[b].body), collider_id(a), collider_id(b),
                colliders[a].user_data,     colliders[b].user_data};
    }
    [[nodiscard]] bool contains(JointId id) const {
        return id.tag == settings.tag && joints.slots.holds(id.index, id.generation);
    }
    [[nodiscard]] bool contains(CharacterId id) const {
        return id.tag == settings.tag && characters.slots.holds(id.index, id.generation);
    }
    [[nodiscard]] bool contains(BodyId id) const {
        return id.tag == settings.tag && id.index != world_body && bodies.slots.holds(id.index, id.generation);
    }
    [[nodiscard]] bool contains(ColliderId id) const {
        return id.tag == settings.tag && colliders.slots.holds(id.index, id.generation);
    }
};

}  // namespace strobe::detail

#pragma once

#include <cstdint>

#include "core/names.hpp"
#include "core/tuning.hpp"
#include "graph/coloring.hpp"
#include "graph/islands.hpp"
#include "solver/kernels.hpp"
#include "spatial/broad_phase.hpp"
#include "world/bodies.hpp"
#include "world/colliders.hpp"
#include "world/pairs.hpp"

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
          pairs(memory),
          broad_phase(memory),
          islands(memory),
          coloring(memory, contact_kind_count, constraint_kind_count),
          names(memory) {}

    Settings<D> settings;
    std::int64_t step_number = 0;
    float previous_dt = 0;
    Bodies<D> bodies;
    Colliders<D> colliders;
    Pairs<D> pairs;
    BroadPhase<D> broad_phase;
    Islands islands;
    Coloring coloring;
    Names names;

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

    [[nodiscard]] bool may_collide(Index collider_a, Index collider_b) const {
        const ColliderRecord<D>& a = colliders[collider_a];
        const ColliderRecord<D>& b = colliders[collider_b];
        return a.body != b.body && passes(a.filter, b.filter) &&
               (bodies[a.body].is_dynamic() || bodies[b.body].is_dynamic());
    }

    [[nodiscard]] BodyId body_id(Index body) const {
        return body == world_body ? BodyId{} : BodyId{body, bodies.slots.generation(body), settings.tag};
    }
    [[nodiscard]] ColliderId collider_id(Index collider) const {
        return {collider, colliders.slots.generation(collider), settings.tag};
    }
    [[nodiscard]] bool contains(BodyId id) const {
        return id.tag == settings.tag && id.index != world_body && bodies.slots.holds(id.index, id.generation);
    }
    [[nodiscard]] bool contains(ColliderId id) const {
        return id.tag == settings.tag && colliders.slots.holds(id.index, id.generation);
    }
};

}  // namespace strobe::detail

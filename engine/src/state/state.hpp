#pragma once

#include <cstdint>

#include "core/containers/names.hpp"
#include "core/tuning.hpp"
#include "graph/coloring.hpp"
#include "graph/islands.hpp"
#include "solver/kernels.hpp"
#include "spatial/broad_phase.hpp"
#include "state/bodies.hpp"
#include "state/colliders.hpp"
#include "state/event_log.hpp"
#include "state/exclusions.hpp"
#include "state/joints.hpp"
#include "state/pairs.hpp"
#include "state/wake_log.hpp"

namespace strobe::detail {

template <int D>
struct Settings {
    Vector<D> gravity;
    int substeps;
    bool sleeping;
    Tolerances tolerances;
    std::uint32_t tag;
    float impact_speed;
    Origin<D> origin{};
};

/// Far more steps than any game takes, and far from overflow.
inline constexpr std::int64_t max_step_number = std::int64_t{1} << 60U;

/// Everything that decides the future of a world's bodies, and what has just happened to them. Systems add tables of
/// their own.
template <int D>
struct State {
    State(Memory& memory, const Settings<D>& initial)
        : settings(initial),
          bodies(memory, initial.tag),
          colliders(memory, initial.tag),
          joints(memory, initial.tag),
          exclusions(memory),
          pairs(memory),
          broad_phase(memory),
          islands(memory),
          coloring(memory, contact_kind_count, constraint_kind_count),
          names(memory),
          events(memory),
          wakes(memory) {}

    Settings<D> settings;
    std::int64_t step_number = 0;
    /// The steps that moved anything. Work that is spread over steps follows this, so that a pause changes no result.
    std::int64_t solve_count = 0;
    float previous_dt = 0;
    Bodies<D> bodies;
    Colliders<D> colliders;
    Joints<D> joints;
    Exclusions exclusions;
    Pairs<D> pairs;
    BroadPhase<D> broad_phase;
    Islands islands;
    Coloring coloring;
    Names names;
    EventLog<D> events;
    WakeLog wakes;

    template <class Visit>
    void for_each_collider(Index body, const Visit& visit) const {
        colliders.for_each_of(bodies[body], visit);
    }
    template <class Visit>
    void for_each_body(const Visit& visit) const {
        for (Index body = world_body + 1; body < bodies.slots.end(); ++body) {
            if (bodies.slots.in_use(body)) visit(body);
        }
    }

    template <class Visit>
    void for_each_joint(const Visit& visit) const {
        joints.slots.for_each(visit);
    }

    /// A body needs these to move, or to have pairs and joints.
    void ensure_solver_rows(Index body) {
        if (!bodies.solver_rows.has_own_row(body)) [[unlikely]]
            add_solver_rows(body);
    }
    STROBE_NOINLINE void add_solver_rows(Index body) {
        bodies.add_solver_row(body);
        pairs.add_body(body);
        coloring.add_body(body);
    }
    /// Takes them from a static body that has no use for them.
    void release_idle_solver_rows(Index body) {
        if (pairs.by_body.degree(body) == 0 && bodies[body].type == BodyType::Static &&
            joints.by_body.degree(body) == 0 && body != world_body)
            bodies.solver_rows.reset(body);
    }

    /// Calls `visit(other)` for each body that `body` touches or is jointed to.
    template <class Visit>
    void for_each_partner(Index body, const Visit& visit) const {
        pairs.by_body.for_each_edge(body, [&](Index pair, Index other) {
            if (pairs.touching.contains(pair)) visit(other);
        });
        joints.by_body.for_each_edge(body, [&](Index joint, Index other) {
            if (joints[joint].is_acting) visit(other);
        });
    }

    /// Whether the filters, types and joints let two colliders touch, or let one sense the other.
    [[nodiscard]] bool may_collide(Index collider_a, Index collider_b) const {
        const ColliderRecord<D>& a = colliders[collider_a];
        const ColliderRecord<D>& b = colliders[collider_b];
        if (a.body == b.body || !colliders.pass_filters(a, b) || (a.is_sensor && b.is_sensor)) return false;
        const BodyType livelier = std::min(bodies[a.body].type, bodies[b.body].type);
        if (livelier > (a.is_sensor || b.is_sensor ? BodyType::Kinematic : BodyType::Dynamic)) return false;
        // A buoy that is moored to the body of its pond must still float.
        if ((a.is_sensor || b.is_sensor) && colliders.fluids.colliders.contains(a.is_sensor ? collider_a : collider_b))
            return true;
        return !are_joined(a.body, b.body) && !exclusions.contains(a.body, b.body);
    }
    /// Whether a joint keeps two bodies from colliding.
    [[nodiscard]] bool are_joined(Index body_a, Index body_b) const {
        return joints.by_body.any_between(body_a, body_b,
                                          [&](Index joint) { return !joints[joint].collide_connected; });
    }

    [[nodiscard]] BodyId body_id(Index body) const { return bodies.id_of(body); }
    [[nodiscard]] ColliderId collider_id(Index collider) const {
        return colliders.slots.template id_of<ColliderId>(collider);
    }
    [[nodiscard]] JointId joint_id(Index joint) const { return joints.slots.template id_of<JointId>(joint); }
    [[nodiscard]] ColliderPair collider_pair(Index a, Index b) const { return colliders.pair_of(a, b, bodies); }
    [[nodiscard]] bool contains(BodyId id) const { return id.index != world_body && bodies.slots.contains(id); }
    [[nodiscard]] bool contains(ColliderId id) const { return colliders.slots.contains(id); }
    [[nodiscard]] bool contains(JointId id) const { return joints.slots.contains(id); }
};

/// Whoever writes through these also tells the tables which rows have changed.
template <int D>
SolverArrays<D> solver_arrays(Bodies<D>& bodies, Pairs<D>& pairs, Joints<D>& joints) {
    return {{bodies.solver_rows.data()},
            bodies.velocities.rows_for_kernels(),
            bodies.travels.rows_for_kernels(),
            bodies.frames.rows_for_kernels(),
            {bodies.inverse_masses.rows().data()},
            {bodies.drives.rows().data()},
            {},
            pairs.patches.data_for_kernels(),
            joints.data.data_for_kernels(),
            joints.axes.data_for_kernels(),
            joints.machines.data_for_kernels()};
}

}  // namespace strobe::detail

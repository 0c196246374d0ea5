#pragma once

// What is hashed and compared, object by object. See format/numbers.hpp for how a record lists its fields.

#include "persist/format/numbers.hpp"
#include "systems/systems.hpp"

namespace strobe::detail {

// The objects that a game knows of.

template <int D>
void visit_settings(const State<D>& state, auto& archive) {
    archive("gravity", state.settings.gravity);
    archive("substeps", state.settings.substeps);
    archive("sleeping", state.settings.sleeping);
    archive("impact_speed", state.settings.impact_speed);
    archive("length_unit", state.settings.tolerances.unit);
}

template <int D>
void visit_body(const State<D>& state, Index body, auto& archive) {
    const Bodies<D>& bodies = state.bodies;
    archive("id", body, bodies.slots.generation(body));
    bodies[body].fields(archive, bodies.dynamics[body]);
    archive("linear_velocity", bodies.velocities[body].linear);
    archive("angular_velocity", bodies.velocities[body].angular);
    archive("force", bodies.drives[body].force);
    archive("torque", bodies.drives[body].torque);
    archive("awake", bodies.awake.contains(body));
    archive("passes through", state.exclusions.of(body));
    const Index target = bodies.target_of(body);
    const WorldTransform<D> pose = target != no_index ? bodies.targets[target].pose : WorldTransform<D>::identity();
    archive("kinematic target", target != no_index, target != no_index && bodies.targets[target].is_reached,
            pose.position, pose.rotation);
}

template <int D>
void visit_collider(const State<D>& state, Index collider, auto& archive) {
    const ColliderRecord<D>& record = state.colliders[collider];
    const Geometry<D>& geometry = record.geometry;
    archive("id", collider, state.colliders.slots.generation(collider));
    archive("shape", geometry.kind, geometry.rounding, geometry.a, geometry.b,
            geometry.shared != nullptr ? digest_of(geometry) : 0);
    record.fields(archive, state.colliders.local_pose_of(record), state.colliders.traits_of(record));
    if (const Fluids<D>& fluids = state.colliders.fluids; fluids.colliders.contains(collider))
        archive("fluid", fluids[collider].def, fluids.records[collider].time);
}

template <int D>
void visit_joint(const State<D>& state, Index joint, auto& archive) {
    archive("id", joint, state.joints.slots.generation(joint));
    state.joints[joint].fields(archive);
    state.joints.data[joint].fields(archive);
    for (const Index axis : state.joints[joint].axes) {
        if (axis != no_index) state.joints.axes[axis].fields(archive);
    }
    if (!is_machine(state.joints[joint].kind)) return;
    const MachineData<D>& machine = state.joints.machine_of(joint);
    machine.fields(archive);
    if (machine.path) archive("points", machine.path->is_closed(), machine.path->points());
}

/// One of a system's objects.
void visit_object(const auto& objects, Index index, auto& archive) {
    archive("id", index, objects.slots.generation(index));
    objects[index].fields(archive);
    if constexpr (requires { objects[index].setup; }) archive("def", objects[index].setup->def);
    if constexpr (requires { objects.parts; }) {
        for (const Index row : objects.rows_of(index)) objects.parts[row].fields(archive);
    }
}

/// For a touching pair.
template <int D>
void visit_contact(const State<D>& state, Index pair, auto& archive) {
    archive("colliders", state.pairs.caches[pair].collider_a, state.pairs.caches[pair].collider_b);
    state.pairs.for_each_patch(pair, [&](Index patch) { state.pairs.patches[patch].fields(archive); });
}

// The engine's bookkeeping, which decides what is recomputed and the order in which things are solved. The trees are
// not part of it: no result depends on their shape.

template <int D>
void visit_pair_bookkeeping(const State<D>& state, Index pair, auto& archive) {
    const Pairs<D>& pairs = state.pairs;
    pairs.caches[pair].fields(archive);
    pairs.records[pair].fields(archive);
    archive("pair's lists", pairs.active.contains(pair), pairs.visiting.contains(pair), pairs.watched.contains(pair),
            pairs.is_indexed(pair));
    pairs.for_each_patch(pair, [&](Index patch) {
        archive("contact's colour", state.coloring.color_of(contact_kind(1, false), patch));
    });
}

template <int D>
void visit_body_bookkeeping(const State<D>& state, Index body, auto& archive) {
    const Bodies<D>& bodies = state.bodies;
    archive("last travel", bodies.travels[body].linear, bodies.travels[body].angular);
    if (bodies[body].can_move()) {
        const Index island = state.islands.island_of(body);
        const bool is_marked = state.islands.marked_for_split().contains(island);
        archive("island", island, state.islands.next_body(body), is_marked ? state.islands.split_due(island) : -1);
    }
    if (bodies[body].enabled) {
        state.for_each_collider(body, [&](Index collider) {
            const Aabb<D>& box = state.broad_phase.boxes()[collider];
            const Aabb<D>& before = state.broad_phase.box_at_last_search(collider);
            archive("bounds", box.low, box.high, before.low, before.high, state.broad_phase.has_moved(collider));
        });
    }
    state.pairs.by_body.for_each_edge(body, [&](Index pair, Index) {
        archive("pair", pair);
        if (state.pairs.caches[pair].body_b == body) visit_pair_bookkeeping(state, pair, archive);
    });
    state.joints.by_body.for_each_edge(body, [&](Index joint, Index) {
        archive("joint's colour", joint, state.coloring.color_of(constraint_kind(state.joints[joint].kind), joint));
    });
}

template <int D>
void visit_world_bookkeeping(const WorldState<D>& state, auto& archive) {
    const auto visit_free = [&](const char* name, const auto& indices) {
        archive(name, indices.end(), indices.free());
    };
    // A free slot's generation decides the next id that it gives out.
    const auto visit_slots = [&](const char* name, const Slots& slots) {
        visit_free(name, slots);
        for (const Index index : slots.free()) archive(name, slots.generation(index));
    };
    archive("steps solved", state.solve_count);
    archive("last dt", state.previous_dt);
    visit_slots("free bodies", state.bodies.slots);
    visit_slots("free colliders", state.colliders.slots);
    visit_slots("free joints", state.joints.slots);
    visit_free("free pairs", state.pairs.indices);
    visit_free("free islands", state.islands);
    state.for_each_system([&](const auto& tables) { visit_slots("free slots of a system", tables.objects().slots); });
}

}  // namespace strobe::detail

#pragma once

// The fields of a state that are hashed and compared, each named once. Each function calls `visit(name, values...)`.

#include <array>
#include <type_traits>

#include "systems/systems.hpp"

namespace strobe::detail {

/// Calls `use` on each number in `value`.
template <class Value, class Use>
void for_each_number(const Value& value, const Use& use) {
    if constexpr (std::is_arithmetic_v<Value>) {
        use(value);
    } else if constexpr (std::is_enum_v<Value>) {
        use(static_cast<int>(value));
    } else if constexpr (requires { value.size(); }) {
        for (const auto& number : std::span(value.data(), static_cast<std::size_t>(value.size()))) use(number);
    } else if constexpr (requires { value.cosine; }) {
        for_each_number(std::array{value.cosine, value.sine}, use);
    } else {
        for_each_number(value.xyz, use);
        use(value.w);
    }
}

template <int D, class Visit>
void visit_settings(const WorldState<D>& state, const Visit& visit) {
    visit("gravity", state.settings.gravity);
    visit("substeps", state.settings.substeps);
    visit("sleeping", state.settings.sleeping);
}

template <int D, class Visit>
void visit_body(const WorldState<D>& state, Index index, const Visit& visit) {
    const Bodies<D>& bodies = state.bodies;
    const BodyRecord<D>& body = bodies[index];
    const AxisLocks& locks = body.locks;
    visit("id", index, bodies.slots.generation(index));
    visit("type", body.type);
    visit("position", body.pose.position);
    visit("rotation", body.pose.rotation);
    visit("linear_velocity", bodies.velocities[index].linear);
    visit("angular_velocity", bodies.velocities[index].angular);
    visit("force", bodies.drives[index].force);
    visit("torque", bodies.drives[index].torque);
    visit("mass_properties", body.mass.mass, body.mass.center, body.mass.inertia.elements);
    visit("gravity_scale", body.gravity_scale);
    visit("linear_damping", body.linear_damping);
    visit("angular_damping", body.angular_damping);
    visit("locks", locks.linear_x, locks.linear_y, locks.linear_z, locks.angular_x, locks.angular_y, locks.angular_z);
    visit("bullet", body.bullet);
    visit("can_sleep", body.can_sleep);
    visit("enabled", body.enabled);
    visit("substeps", body.substeps);
    visit("awake", bodies.awake.contains(index));
    visit("sleep timer", body.slow_time);
    visit("time in the direct solve", body.hold_time);
    visit("time under strain", body.strain_time);
    visit("scaled mass", body.scaled_mass);
    visit("speedup", int{body.speedup}, body.speedup_time);
    const bool has_target = body.target != no_index;
    const Transform<D> target = has_target ? bodies.targets[body.target].pose : Transform<D>::identity();
    visit("kinematic target", has_target, target.position, target.rotation);
}

template <int D, class Visit>
void visit_collider(const WorldState<D>& state, Index index, const Visit& visit) {
    const ColliderRecord<D>& collider = state.colliders[index];
    const Material<D>& material = collider.material;
    const Aabb<D> box = state.bodies[collider.body].enabled ? state.broad_phase.boxes()[index] : Aabb<D>::empty();
    visit("id", index, state.colliders.slots.generation(index));
    visit("shape", collider.geometry.kind, collider.geometry.rounding, collider.inner_radius);
    visit("pose", collider.local_pose.position, collider.local_pose.rotation);
    visit("density", collider.density);
    visit("material", material.friction, material.restitution, material.rolling_resistance,
          to_engine(material.surface_velocity), material.friction_mix, material.restitution_mix);
    visit("filter", collider.filter.category, collider.filter.mask, collider.filter.group);
    visit("sensor", collider.is_sensor);
    visit("one_way", collider.one_way);
    visit("events", collider.has_events);
    visit("edits_contacts", collider.edits_contacts);
    visit("bounds", box.low, box.high);
}

template <int D, class Visit>
void visit_joint(const WorldState<D>& state, Index index, const Visit& visit) {
    const JointRecord<D>& joint = state.joints[index];
    const JointData<D>& data = state.joints.data[index];
    visit("id", index, state.joints.slots.generation(index));
    visit("kind", joint.kind);
    visit("bodies", joint.body_a, joint.body_b);
    visit("frame_a", joint.frame_a.position, joint.frame_a.rotation);
    visit("frame_b", joint.frame_b.position, joint.frame_b.rotation);
    visit("collide_connected", joint.collide_connected);
    visit("break_force", joint.break_force);
    visit("break_torque", joint.break_torque);
    visit("motor.target", data.frames.motor_target);
    visit("force", data.memory.mean_force, data.memory.linear_force);
    visit("torque", data.memory.mean_torque, data.memory.angular_force);
    visit("twist", data.memory.twist);
    const auto numbers_of = [](const SpringRate<float>& rate) {
        return std::array{rate.hertz, rate.damping_ratio, rate.stiffness, rate.damping};
    };
    for (const Index axis : joint.axes) {
        if (axis == no_index) continue;
        const auto& [s, forces] = state.joints.axes[axis];
        visit("limit", s.min, s.max);
        visit("motor", s.motor_speed, s.motor_max_force, s.motor_target, numbers_of(s.motor_spring));
        visit("spring", numbers_of(s.spring), s.spring_rest);
        visit("limit_spring", numbers_of(s.limit_spring));
        visit("axis forces", forces.lower, forces.upper, forces.motor, forces.spring);
    }
}

template <int D, class Visit>
void visit_character(const WorldState<D>& state, Index index, const Visit& visit) {
    const CharacterRecord<D>& character = state.characters[index];
    const CharacterShape<D>& shape = character.shape;
    const Stance<D>& stance = character.stance;
    const auto visit_touch = [&](const char* name, const Touch<D>& touch) {
        visit(name, touch.collider, touch.generation, touch.part, touch.point, touch.normal, touch.surface,
              touch.is_on_edge);
    };
    visit("id", index, state.characters.slots.generation(index));
    visit("body", character.body);
    visit("up", shape.up);
    visit("radius", shape.radius);
    visit("height", shape.height);
    visit("max_slope", shape.max_slope);
    visit("step_height", shape.step_height);
    visit("snap_distance", shape.snap_distance);
    visit("mass", character.mass);
    visit("max_push_force", character.max_push_force);
    visit("velocity", stance.velocity);
    visit("drift", stance.drift);
    visit("walked", character.walked);
    visit_touch("ground", stance.ground);
    visit_touch("wall", stance.wall);
    visit_touch("ceiling", stance.ceiling);
    visit("just placed", stance.is_just_placed);
    visit("dropping", stance.is_dropping);
    visit("crushed", stance.is_crushed);
}

/// For a touching pair.
template <int D, class Visit>
void visit_contact(const WorldState<D>& state, Index pair, const Visit& visit) {
    visit("colliders", state.pairs.caches[pair].collider_a, state.pairs.caches[pair].collider_b);
    state.pairs.for_each_patch(pair, [&](Index patch) {
        const PatchForces<D>& forces = state.pairs.patches[patch].forces;
        visit("normal forces", forces.normal);
        visit("friction", forces.friction, forces.twist, forces.rolling);
    });
}

}  // namespace strobe::detail

#include "world/state_hash.hpp"

#include <bit>
#include <concepts>
#include <type_traits>

namespace strobe::detail {
namespace {

class Hasher {
public:
    template <class... Values>
    void operator()(const Values&... values) {
        (add(values), ...);
    }
    [[nodiscard]] std::uint64_t digest() const { return state_; }

private:
    template <class Value>
    requires std::integral<Value> || std::is_enum_v<Value>
    void add(Value value) {
        // Each step is a bijection, so states that differ in one value never collide.
        state_ = (state_ ^ static_cast<std::uint64_t>(value)) * 0x9E3779B97F4A7C15U;
        state_ ^= state_ >> 29U;
    }
    void add(float value) { add(std::bit_cast<std::uint32_t>(value)); }
    template <int N>
    void add(const Vector<N>& vector) {
        for (int i = 0; i < N; ++i) add(vector[i]);
    }
    template <class Value, std::size_t N>
    void add(const std::array<Value, N>& values) {
        for (const Value& value : values) add(value);
    }
    void add(const Rotor<2>& rotor) { (*this)(rotor.cosine, rotor.sine); }
    void add(const Rotor<3>& rotor) { (*this)(rotor.xyz, rotor.w); }
    template <int D>
    void add(const Transform<D>& transform) {
        (*this)(transform.position, transform.rotation);
    }

    std::uint64_t state_ = 1;
};

template <int D>
void add_collider(Hasher& hash, const State<D>& state, Index index) {
    const ColliderRecord<D>& collider = state.colliders[index];
    const Aabb<D> box = state.bodies[collider.body].enabled ? state.broad_phase.boxes()[index] : Aabb<D>::empty();
    hash(index, collider.geometry.kind, collider.geometry.rounding, collider.inner_radius, box.low, box.high,
         collider.local_pose, collider.density, collider.material.friction, collider.material.restitution,
         collider.filter.category, collider.filter.mask, collider.filter.group, collider.is_sensor, collider.one_way,
         collider.has_events, collider.edits_contacts, collider.material.rolling_resistance,
         to_engine(collider.material.surface_velocity), collider.material.friction_mix,
         collider.material.restitution_mix);
}

template <int D>
void add_joint(Hasher& hash, const Joints<D>& joints, Index index) {
    const JointRecord<D>& joint = joints[index];
    const JointData<D>& data = joints.data[index];
    hash(index, joint.kind, joint.body_a, joint.body_b, joint.frame_a, joint.frame_b, joint.collide_connected,
         joint.break_force, joint.break_torque, data.frames.motor_target, data.memory.linear_force,
         data.memory.angular_force, data.memory.mean_force, data.memory.mean_torque, data.memory.twist);
    for (const Index axis : joint.axes) {
        if (axis == no_index) continue;
        const AxisSettings<D>& s = joints.axes[axis].settings;
        const AxisForces<D>& forces = joints.axes[axis].forces;
        hash(s.min, s.max, s.motor_speed, s.motor_max_force, s.motor_target, s.motor_hertz, s.motor_damping_ratio,
             s.spring_hertz, s.spring_damping_ratio, s.spring_rest, forces.lower, forces.upper, forces.motor,
             forces.spring);
    }
}

template <int D>
void add_body(Hasher& hash, const State<D>& state, Index index) {
    const Bodies<D>& bodies = state.bodies;
    const BodyRecord<D>& body = bodies[index];
    const AxisLocks& locks = body.locks;
    hash(index, bodies.slots.generation(index), body.type, body.enabled, body.bullet, body.can_sleep,
         bodies.awake.contains(index), body.slow_time, body.substeps, body.pose, bodies.velocities[index].linear,
         bodies.velocities[index].angular, bodies.drives[index].force, bodies.drives[index].torque, body.mass.mass,
         body.mass.center, body.mass.inertia.elements, body.gravity_scale, body.linear_damping, body.angular_damping,
         locks.linear_x, locks.linear_y, locks.linear_z, locks.angular_x, locks.angular_y, locks.angular_z);
    if (body.target != no_index) hash(bodies.targets[body.target].pose);
    state.for_each_collider(index, [&](Index collider) { add_collider(hash, state, collider); });
}

}  // namespace

template <int D>
std::uint64_t hash_of(const State<D>& state) {
    Hasher hash;
    hash(state.settings.gravity, state.settings.substeps, state.settings.sleeping);
    state.for_each_body([&](Index body) { add_body(hash, state, body); });
    state.for_each_joint([&](Index joint) { add_joint(hash, state.joints, joint); });
    state.pairs.touching.for_each([&](Index pair) {
        hash(state.pairs.caches[pair].collider_a, state.pairs.caches[pair].collider_b);
        state.pairs.for_each_patch(pair, [&](Index patch) {
            const PatchForces<D>& forces = state.pairs.patches[patch].forces;
            hash(forces.normal, forces.friction, forces.twist, forces.rolling);
        });
    });
    return hash.digest();
}

template std::uint64_t hash_of(const State<2>&);
template std::uint64_t hash_of(const State<3>&);

}  // namespace strobe::detail

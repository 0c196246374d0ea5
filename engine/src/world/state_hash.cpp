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
         collider.filter.category, collider.filter.mask, collider.filter.group);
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
    state.pairs.touching.for_each([&](Index pair) {
        const PatchForces<D>& forces = state.pairs.patches[state.pairs.records[pair].patch].forces;
        hash(state.pairs.caches[pair].collider_a, state.pairs.caches[pair].collider_b, forces.normal, forces.friction,
             forces.twist);
    });
    return hash.digest();
}

template std::uint64_t hash_of(const State<2>&);
template std::uint64_t hash_of(const State<3>&);

}  // namespace strobe::detail

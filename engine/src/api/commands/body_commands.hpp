#pragma once

#include <optional>
#include <string_view>

#include "api/commands/execute.hpp"
#include "edit/body_editor.hpp"
#include "edit/checks.hpp"
#include "topology/activation.hpp"
#include "topology/sleep.hpp"

namespace strobe::detail {

/// Sets one of the body's fields that decide how it answers to forces.
template <int D, class Value>
void set_response(State<D>& state, Index body, Value& field, const Value& value) {
    if (std::exchange(field, value) == value) return;
    Mass<D>(state).update_response(body);
    Mass<D>(state).announce_change(body);
    Mass<D>(state).enforce_locks(body);
    Activation<D>(state).wake_after_edit(body);
}

template <int D>
Vector<D> arm_to(const State<D>& state, Index body, const Position<D>& point) {
    return state.bodies.arm_to(body, state.settings.origin.to_world(point));
}

template <int D>
struct SetBodyType {
    static constexpr const char* name = "Body::set_type";
    static constexpr int opcode = 28;
    BodyId id;
    BodyType type;

    bool check(const Call& call, const WorldState<D>& state) const {
        bool is_allowed = check_not_owned(call, state, id) && call.is_one_of("type", type, BodyType::Static);
        state.for_each_collider(id.index, [&](Index collider) {
            is_allowed = is_allowed && check_role(call, state.colliders[collider].geometry, type, false);
        });
        return is_allowed;
    }
    void apply(WorldState<D>& state) const { BodyEditor<D>(state).set_type(id.index, type); }
};

template <int D>
struct SetBodyPose {
    static constexpr const char* name = "Body::set_pose";
    static constexpr int opcode = 29;
    static constexpr CallKind call_kind = CallKind::Teleport;
    BodyId id;
    Pose<D> pose;

    bool check(const Call& call, const WorldState<D>& state) const { return check_pose(call, state, "pose", pose); }
    void apply(Simulation<D>& simulation) const {
        simulation.teleport_body(id.index, simulation.state.settings.origin.to_world(pose));
    }
};

template <int D>
struct SetBodyPosition {
    static constexpr const char* name = "Body::set_position";
    static constexpr int opcode = 30;
    static constexpr CallKind call_kind = CallKind::Teleport;
    BodyId id;
    Position<D> position;

    bool check(const Call& call, const WorldState<D>& state) const {
        return check_position(call, state, "position", position);
    }
    void apply(Simulation<D>& simulation) const {
        simulation.teleport_body(id.index, simulation.state.settings.origin.to_world(position));
    }
};

template <int D>
struct SetBodyPrecisePosition {
    static constexpr const char* name = "Body::set_precise_position";
    static constexpr int opcode = 31;
    static constexpr CallKind call_kind = CallKind::Teleport;
    BodyId id;
    PrecisePosition<D> position;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return check_position(call, "position", position);
    }
    void apply(Simulation<D>& simulation) const { simulation.teleport_body(id.index, to_engine(position)); }
};

template <int D>
struct SetBodyRotation {
    static constexpr const char* name = "Body::set_rotation";
    static constexpr int opcode = 32;
    static constexpr CallKind call_kind = CallKind::Teleport;
    BodyId id;
    Rotation<D> rotation;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return call.is_rotation("rotation", rotation);
    }
    void apply(Simulation<D>& simulation) const {
        simulation.teleport_body(
            id.index, WorldTransform<D>{simulation.state.bodies[id.index].pose.position, to_unit_engine(rotation)});
    }
};

template <int D>
struct SetKinematicTarget {
    static constexpr const char* name = "Body::set_kinematic_target";
    static constexpr int opcode = 33;
    static constexpr CallKind call_kind = CallKind::Push;
    BodyId id;
    Pose<D> target;

    bool check(const Call& call, const WorldState<D>& state) const {
        if (state.bodies[id.index].type != BodyType::Kinematic)
            return call.refuse(ErrorCode::WrongKind, "the body is not kinematic");
        return check_not_owned(call, state, id) && check_pose(call, state, "target", target);
    }
    void apply(WorldState<D>& state) const {
        BodyEditor<D>(state).set_target(id.index, state.settings.origin.to_world(target));
    }
};

template <int D>
struct SetLinearVelocity {
    static constexpr const char* name = "Body::set_linear_velocity";
    static constexpr int opcode = 34;
    static constexpr CallKind call_kind = CallKind::Push;
    BodyId id;
    Vec<D> velocity;

    bool check(const Call& call, const WorldState<D>& state) const {
        return check_not_owned(call, state, id) && call.within("velocity", velocity, Call::large);
    }
    void apply(WorldState<D>& state) const {
        BodyEditor<D>(state).drop_target(id.index);
        BodyEditor<D>(state).set_velocity(id.index, {to_engine(velocity), state.bodies.velocities[id.index].angular});
    }
};

template <int D>
struct SetAngularVelocity {
    static constexpr const char* name = "Body::set_angular_velocity";
    static constexpr int opcode = 35;
    static constexpr CallKind call_kind = CallKind::Push;
    BodyId id;
    Angular<D> velocity;

    bool check(const Call& call, const WorldState<D>& state) const {
        return check_not_owned(call, state, id) && call.within("velocity", velocity, Call::large);
    }
    void apply(WorldState<D>& state) const {
        BodyEditor<D>(state).drop_target(id.index);
        BodyEditor<D>(state).set_velocity(id.index, {state.bodies.velocities[id.index].linear, to_engine(velocity)});
    }
};

template <int D>
struct ApplyForce {
    static constexpr const char* name = "Body::apply_force";
    static constexpr int opcode = 36;
    static constexpr CallKind call_kind = CallKind::Push;
    BodyId id;
    Vec<D> force;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return call.within("force", force, Call::huge);
    }
    void apply(WorldState<D>& state) const {
        BodyEditor<D>(state).apply_force(id.index, {to_engine(force), Spin<D>::Zero()}, Vector<D>::Zero());
    }
};

template <int D>
struct ApplyForceAtPoint {
    static constexpr const char* name = "Body::apply_force";
    static constexpr int opcode = 37;
    static constexpr CallKind call_kind = CallKind::Push;
    BodyId id;
    Vec<D> force;
    Position<D> point;

    bool check(const Call& call, const WorldState<D>& state) const {
        return call.within("force", force, Call::huge) && check_position(call, state, "point", point);
    }
    void apply(WorldState<D>& state) const {
        BodyEditor<D>(state).apply_force(id.index, {to_engine(force), Spin<D>::Zero()}, arm_to(state, id.index, point));
    }
};

template <int D>
struct ApplyTorque {
    static constexpr const char* name = "Body::apply_torque";
    static constexpr int opcode = 38;
    static constexpr CallKind call_kind = CallKind::Push;
    BodyId id;
    Angular<D> torque;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return call.within("torque", torque, Call::huge);
    }
    void apply(WorldState<D>& state) const {
        BodyEditor<D>(state).apply_force(id.index, {Vector<D>::Zero(), to_engine(torque)}, Vector<D>::Zero());
    }
};

template <int D>
struct ApplyImpulse {
    static constexpr const char* name = "Body::apply_impulse";
    static constexpr int opcode = 39;
    static constexpr CallKind call_kind = CallKind::Push;
    BodyId id;
    Vec<D> impulse;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return call.within("impulse", impulse, Call::huge);
    }
    void apply(WorldState<D>& state) const {
        BodyEditor<D>(state).apply_impulse(id.index, {to_engine(impulse), Spin<D>::Zero()}, Vector<D>::Zero());
    }
};

template <int D>
struct ApplyImpulseAtPoint {
    static constexpr const char* name = "Body::apply_impulse";
    static constexpr int opcode = 40;
    static constexpr CallKind call_kind = CallKind::Push;
    BodyId id;
    Vec<D> impulse;
    Position<D> point;

    bool check(const Call& call, const WorldState<D>& state) const {
        return call.within("impulse", impulse, Call::huge) && check_position(call, state, "point", point);
    }
    void apply(WorldState<D>& state) const {
        BodyEditor<D>(state).apply_impulse(id.index, {to_engine(impulse), Spin<D>::Zero()},
                                           arm_to(state, id.index, point));
    }
};

template <int D>
struct ApplyAngularImpulse {
    static constexpr const char* name = "Body::apply_angular_impulse";
    static constexpr int opcode = 41;
    static constexpr CallKind call_kind = CallKind::Push;
    BodyId id;
    Angular<D> impulse;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return call.within("impulse", impulse, Call::huge);
    }
    void apply(WorldState<D>& state) const {
        BodyEditor<D>(state).apply_impulse(id.index, {Vector<D>::Zero(), to_engine(impulse)}, Vector<D>::Zero());
    }
};

template <int D>
MassData<D> mass_scaled_to(const State<D>& state, Index body, float mass) {
    const MassData<D> old = Mass<D>::of(state, body);
    return {mass, old.center, old.inertia * (mass / old.mass)};
}

template <int D>
struct SetBodyMass {
    static constexpr const char* name = "Body::set_mass";
    static constexpr int opcode = 42;
    BodyId id;
    float mass;

    bool check(const Call& call, const WorldState<D>& state) const {
        return call.in_range("mass", mass, min_mass, max_mass) &&
               check_mass(call, to_public(mass_scaled_to(state, id.index, mass)));
    }
    void apply(WorldState<D>& state) const {
        BodyEditor<D>(state).set_mass(id.index, mass_scaled_to(state, id.index, mass));
    }
};

template <int D>
struct SetMassProperties {
    static constexpr const char* name = "Body::set_mass_properties";
    static constexpr int opcode = 43;
    BodyId id;
    std::optional<MassProperties<D>> properties;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return !properties || check_mass(call, *properties);
    }
    void apply(WorldState<D>& state) const {
        BodyEditor<D>(state).set_mass(id.index, properties ? std::optional(to_engine(*properties)) : std::nullopt);
    }
};

template <int D>
struct SetLinearDamping {
    static constexpr const char* name = "Body::set_linear_damping";
    static constexpr int opcode = 44;
    BodyId id;
    float damping;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return call.in_range("damping", damping, 0.0f, Call::large);
    }
    void apply(WorldState<D>& state) const {
        set_response(state, id.index, state.bodies.dynamics.edit(id.index).linear_damping, damping);
    }
};

template <int D>
struct SetAngularDamping {
    static constexpr const char* name = "Body::set_angular_damping";
    static constexpr int opcode = 45;
    BodyId id;
    float damping;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return call.in_range("damping", damping, 0.0f, Call::large);
    }
    void apply(WorldState<D>& state) const {
        set_response(state, id.index, state.bodies.dynamics.edit(id.index).angular_damping, damping);
    }
};

template <int D>
struct SetGravityScale {
    static constexpr const char* name = "Body::set_gravity_scale";
    static constexpr int opcode = 46;
    BodyId id;
    float scale;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return call.within("scale", scale, Call::large);
    }
    void apply(WorldState<D>& state) const {
        set_response(state, id.index, state.bodies.dynamics.edit(id.index).gravity_scale, scale);
    }
};

template <int D>
struct SetLocks {
    static constexpr const char* name = "Body::set_locks";
    static constexpr int opcode = 47;
    BodyId id;
    AxisLocks locks;

    void apply(WorldState<D>& state) const {
        set_response(state, id.index, state.bodies.dynamics.edit(id.index).locks, locks);
    }
};

template <int D>
struct SetBullet {
    static constexpr const char* name = "Body::set_bullet";
    static constexpr int opcode = 48;
    BodyId id;
    bool bullet;

    void apply(WorldState<D>& state) const { state.bodies.records.edit(id.index).bullet = bullet; }
};

template <int D>
struct SetCanSleep {
    static constexpr const char* name = "Body::set_can_sleep";
    static constexpr int opcode = 49;
    BodyId id;
    bool can_sleep;

    void apply(WorldState<D>& state) const {
        state.bodies.records.edit(id.index).can_sleep = can_sleep;
        if (!can_sleep) Activation<D>(state).wake_after_edit(id.index);
    }
};

template <int D>
struct SetBodyEnabled {
    static constexpr const char* name = "Body::set_enabled";
    static constexpr int opcode = 50;
    BodyId id;
    bool enabled;

    void apply(Simulation<D>& simulation) const { simulation.set_body_enabled(id.index, enabled); }
};

template <int D>
struct SetBodySubsteps {
    static constexpr const char* name = "Body::set_substeps";
    static constexpr int opcode = 51;
    BodyId id;
    int substeps;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return call.in_range("substeps", substeps, 0, tuning::max_substeps);
    }
    void apply(WorldState<D>& state) const { BodyEditor<D>(state).set_substeps(id.index, substeps); }
};

template <int D>
struct SetBodyName {
    static constexpr const char* name = "Body::set_name";
    static constexpr int opcode = 52;
    BodyId id;
    std::string_view text;

    bool check(const Call& call, const WorldState<D>& /*state*/) const { return call.is_name(text); }
    void apply(WorldState<D>& state) const { state.names.replace(state.bodies.records.edit(id.index).name, text); }
};

template <int D>
struct SetBodyUserData {
    static constexpr const char* name = "Body::set_user_data";
    static constexpr int opcode = 53;
    BodyId id;
    std::uint64_t user_data;

    void apply(WorldState<D>& state) const { state.bodies.records.edit(id.index).user_data = user_data; }
};

template <int D>
struct WakeBody {
    static constexpr const char* name = "Body::wake";
    static constexpr int opcode = 54;
    BodyId id;

    void apply(WorldState<D>& state) const { Activation<D>(state).wake_after_edit(id.index); }
};

template <int D>
struct SleepBody {
    static constexpr const char* name = "Body::sleep";
    static constexpr int opcode = 55;
    BodyId id;

    bool apply(WorldState<D>& state) const { return Sleep<D>(state).try_sleep(id.index); }
};

}  // namespace strobe::detail

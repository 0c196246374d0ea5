#include <strobe/body.hpp>

#include "api/api_guard.hpp"
#include "api/checks.hpp"
#include "edit/body_editor.hpp"

namespace strobe {

using namespace detail;

namespace {

/// Sets a field that decides how the body answers to forces.
template <int D, class Value>
void set_response(State<D>& state, Index body, Value BodyRecord<D>::*field, const Value& value) {
    if (std::exchange(state.bodies.records.edit(body).*field, value) == value) return;
    Mass<D>(state).update_response(body);
    Mass<D>(state).announce_change(body);
    Mass<D>(state).enforce_locks(body);
    Sleep<D>(state).wake_after_edit(body);
}

template <int D>
Vector<D> arm_to(const State<D>& state, Index body, const Position<D>& point) {
    return to_engine(point) - state.bodies.frames[body].center;
}

}  // namespace

template <int D>
void Body<D>::set_type(BodyType type) const {
    edit(simulation_, id_, "Body::set_type", [&](const Call& call, State<D>& state) {
        bool is_allowed = check_not_owned(call, state, id_) && call.is_one_of("type", type, BodyType::Static);
        state.for_each_collider(id_.index, [&](Index collider) {
            is_allowed = is_allowed && check_role(call, state.colliders[collider].geometry, type, false);
        });
        if (is_allowed) BodyEditor<D>(state).set_type(id_.index, type);
    });
}

template <int D>
void Body<D>::set_pose(const Pose<D>& pose) const {
    edit(simulation_, id_, "Body::set_pose", [&](const Call& call, State<D>& state) {
        if (call.is_pose("pose", pose)) BodyEditor<D>(state).teleport(id_.index, to_unit_engine(pose));
    });
}

template <int D>
void Body<D>::set_position(const Position<D>& position) const {
    edit(simulation_, id_, "Body::set_position", [&](const Call& call, State<D>& state) {
        if (!call.is_position("position", position)) return;
        BodyEditor<D>(state).teleport(id_.index, {to_engine(position), state.bodies[id_.index].pose.rotation});
    });
}

template <int D>
void Body<D>::set_rotation(const Rotation<D>& rotation) const {
    edit(simulation_, id_, "Body::set_rotation", [&](const Call& call, State<D>& state) {
        if (!call.is_rotation("rotation", rotation)) return;
        BodyEditor<D>(state).teleport(id_.index, {state.bodies[id_.index].pose.position, to_unit_engine(rotation)});
    });
}

template <int D>
void Body<D>::set_kinematic_target(const Pose<D>& target) const {
    edit(simulation_, id_, "Body::set_kinematic_target", [&](const Call& call, State<D>& state) {
        if (state.bodies[id_.index].type != BodyType::Kinematic) {
            call.refuse(ErrorCode::WrongKind, "the body is not kinematic");
        } else if (check_not_owned(call, state, id_) && call.is_pose("target", target)) {
            BodyEditor<D>(state).set_target(id_.index, to_unit_engine(target));
        }
    });
}

template <int D>
void Body<D>::set_linear_velocity(const Vec<D>& velocity) const {
    edit(simulation_, id_, "Body::set_linear_velocity", [&](const Call& call, State<D>& state) {
        if (!check_not_owned(call, state, id_) || !call.within("velocity", velocity, Call::large)) return;
        BodyEditor<D>(state).drop_target(id_.index);
        BodyEditor<D>(state).set_velocity(id_.index, {to_engine(velocity), state.bodies.velocities[id_.index].angular});
    });
}

template <int D>
void Body<D>::set_angular_velocity(const Angular<D>& velocity) const {
    edit(simulation_, id_, "Body::set_angular_velocity", [&](const Call& call, State<D>& state) {
        if (!check_not_owned(call, state, id_) || !call.within("velocity", velocity, Call::large)) return;
        BodyEditor<D>(state).drop_target(id_.index);
        BodyEditor<D>(state).set_velocity(id_.index, {state.bodies.velocities[id_.index].linear, to_engine(velocity)});
    });
}

template <int D>
void Body<D>::apply_force(const Vec<D>& force) const {
    edit(simulation_, id_, "Body::apply_force", [&](const Call& call, State<D>& state) {
        if (!call.within("force", force, Call::huge)) return;
        BodyEditor<D>(state).apply_force(id_.index, {to_engine(force), Spin<D>::Zero()}, Vector<D>::Zero());
    });
}

template <int D>
void Body<D>::apply_force(const Vec<D>& force, const Position<D>& point) const {
    edit(simulation_, id_, "Body::apply_force", [&](const Call& call, State<D>& state) {
        if (!call.within("force", force, Call::huge) || !call.is_position("point", point)) return;
        BodyEditor<D>(state).apply_force(id_.index, {to_engine(force), Spin<D>::Zero()},
                                         arm_to(state, id_.index, point));
    });
}

template <int D>
void Body<D>::apply_torque(const Angular<D>& torque) const {
    edit(simulation_, id_, "Body::apply_torque", [&](const Call& call, State<D>& state) {
        if (!call.within("torque", torque, Call::huge)) return;
        BodyEditor<D>(state).apply_force(id_.index, {Vector<D>::Zero(), to_engine(torque)}, Vector<D>::Zero());
    });
}

template <int D>
void Body<D>::apply_impulse(const Vec<D>& impulse) const {
    edit(simulation_, id_, "Body::apply_impulse", [&](const Call& call, State<D>& state) {
        if (!call.within("impulse", impulse, Call::huge)) return;
        BodyEditor<D>(state).apply_impulse(id_.index, {to_engine(impulse), Spin<D>::Zero()}, Vector<D>::Zero());
    });
}

template <int D>
void Body<D>::apply_impulse(const Vec<D>& impulse, const Position<D>& point) const {
    edit(simulation_, id_, "Body::apply_impulse", [&](const Call& call, State<D>& state) {
        if (!call.within("impulse", impulse, Call::huge) || !call.is_position("point", point)) return;
        BodyEditor<D>(state).apply_impulse(id_.index, {to_engine(impulse), Spin<D>::Zero()},
                                           arm_to(state, id_.index, point));
    });
}

template <int D>
void Body<D>::apply_angular_impulse(const Angular<D>& impulse) const {
    edit(simulation_, id_, "Body::apply_angular_impulse", [&](const Call& call, State<D>& state) {
        if (!call.within("impulse", impulse, Call::huge)) return;
        BodyEditor<D>(state).apply_impulse(id_.index, {Vector<D>::Zero(), to_engine(impulse)}, Vector<D>::Zero());
    });
}

template <int D>
void Body<D>::set_mass(float mass) const {
    edit(simulation_, id_, "Body::set_mass", [&](const Call& call, State<D>& state) {
        if (!call.in_range("mass", mass, min_mass, max_mass)) return;
        const MassData<D> old = Mass<D>::of(state, id_.index);
        const MassData<D> scaled{mass, old.center, old.inertia * (mass / old.mass)};
        if (check_mass(call, to_public(scaled))) BodyEditor<D>(state).set_mass(id_.index, scaled);
    });
}

template <int D>
void Body<D>::set_mass_properties(const std::optional<MassProperties<D>>& properties) const {
    edit(simulation_, id_, "Body::set_mass_properties", [&](const Call& call, State<D>& state) {
        if (!properties) {
            BodyEditor<D>(state).set_mass(id_.index, std::nullopt);
        } else if (check_mass(call, *properties)) {
            BodyEditor<D>(state).set_mass(id_.index, to_engine(*properties));
        }
    });
}

template <int D>
void Body<D>::set_linear_damping(float damping) const {
    edit(simulation_, id_, "Body::set_linear_damping", [&](const Call& call, State<D>& state) {
        if (!call.in_range("damping", damping, 0.0f, Call::large)) return;
        set_response(state, id_.index, &BodyRecord<D>::linear_damping, damping);
    });
}

template <int D>
void Body<D>::set_angular_damping(float damping) const {
    edit(simulation_, id_, "Body::set_angular_damping", [&](const Call& call, State<D>& state) {
        if (!call.in_range("damping", damping, 0.0f, Call::large)) return;
        set_response(state, id_.index, &BodyRecord<D>::angular_damping, damping);
    });
}

template <int D>
void Body<D>::set_gravity_scale(float scale) const {
    edit(simulation_, id_, "Body::set_gravity_scale", [&](const Call& call, State<D>& state) {
        if (call.within("scale", scale, Call::large))
            set_response(state, id_.index, &BodyRecord<D>::gravity_scale, scale);
    });
}

template <int D>
void Body<D>::set_locks(const AxisLocks& locks) const {
    edit(simulation_, id_, "Body::set_locks",
         [&](const Call&, State<D>& state) { set_response(state, id_.index, &BodyRecord<D>::locks, locks); });
}

template <int D>
void Body<D>::set_bullet(bool bullet) const {
    edit(simulation_, id_, "Body::set_bullet",
         [&](const Call&, State<D>& state) { BodyEditor<D>(state).set_bullet(id_.index, bullet); });
}

template <int D>
void Body<D>::set_can_sleep(bool can_sleep) const {
    edit(simulation_, id_, "Body::set_can_sleep", [&](const Call&, State<D>& state) {
        state.bodies.records.edit(id_.index).can_sleep = can_sleep;
        if (!can_sleep) Sleep<D>(state).wake_after_edit(id_.index);
    });
}

template <int D>
void Body<D>::set_enabled(bool enabled) const {
    edit(simulation_, id_, "Body::set_enabled",
         [&](const Call&, State<D>& state) { BodyEditor<D>(state).set_enabled(id_.index, enabled); });
}

template <int D>
void Body<D>::set_substeps(int substeps) const {
    edit(simulation_, id_, "Body::set_substeps", [&](const Call& call, State<D>& state) {
        if (call.in_range("substeps", substeps, 0, tuning::max_substeps))
            BodyEditor<D>(state).set_substeps(id_.index, substeps);
    });
}

template <int D>
void Body<D>::set_name(std::string_view name) const {
    edit(simulation_, id_, "Body::set_name", [&](const Call& call, State<D>& state) {
        if (call.is_name(name)) state.names.replace(state.bodies.records.edit(id_.index).name, name);
    });
}

template <int D>
void Body<D>::set_user_data(std::uint64_t user_data) const {
    edit(simulation_, id_, "Body::set_user_data",
         [&](const Call&, State<D>& state) { state.bodies.records.edit(id_.index).user_data = user_data; });
}

template <int D>
void Body<D>::wake() const {
    edit(simulation_, id_, "Body::wake",
         [&](const Call&, State<D>& state) { Sleep<D>(state).wake_after_edit(id_.index); });
}

template <int D>
bool Body<D>::sleep() const {
    return edit(simulation_, id_, "Body::sleep",
                [&](const Call&, State<D>& state) { return Sleep<D>(state).try_sleep(id_.index); });
}

template class Body<2>;
template class Body<3>;

}  // namespace strobe

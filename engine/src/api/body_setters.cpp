#include <strobe/body.hpp>

#include "api/commands/body_commands.hpp"

namespace strobe {

using namespace detail;

template <int D>
void Body<D>::set_type(BodyType type) const {
    execute(simulation_, SetBodyType<D>{id_, type});
}

template <int D>
void Body<D>::set_pose(const Pose<D>& pose) const {
    execute(simulation_, SetBodyPose<D>{id_, pose});
}

template <int D>
void Body<D>::set_position(const Position<D>& position) const {
    execute(simulation_, SetBodyPosition<D>{id_, position});
}

template <int D>
void Body<D>::set_precise_position(const PrecisePosition<D>& position) const {
    execute(simulation_, SetBodyPrecisePosition<D>{id_, position});
}

template <int D>
void Body<D>::set_rotation(const Rotation<D>& rotation) const {
    execute(simulation_, SetBodyRotation<D>{id_, rotation});
}

template <int D>
void Body<D>::set_kinematic_target(const Pose<D>& target) const {
    execute(simulation_, SetKinematicTarget<D>{id_, target});
}

template <int D>
void Body<D>::set_linear_velocity(const Vec<D>& velocity) const {
    execute(simulation_, SetLinearVelocity<D>{id_, velocity});
}

template <int D>
void Body<D>::set_angular_velocity(const Angular<D>& velocity) const {
    execute(simulation_, SetAngularVelocity<D>{id_, velocity});
}

template <int D>
void Body<D>::apply_force(const Vec<D>& force) const {
    execute(simulation_, ApplyForce<D>{id_, force});
}

template <int D>
void Body<D>::apply_force(const Vec<D>& force, const Position<D>& point) const {
    execute(simulation_, ApplyForceAtPoint<D>{id_, force, point});
}

template <int D>
void Body<D>::apply_torque(const Angular<D>& torque) const {
    execute(simulation_, ApplyTorque<D>{id_, torque});
}

template <int D>
void Body<D>::apply_impulse(const Vec<D>& impulse) const {
    execute(simulation_, ApplyImpulse<D>{id_, impulse});
}

template <int D>
void Body<D>::apply_impulse(const Vec<D>& impulse, const Position<D>& point) const {
    execute(simulation_, ApplyImpulseAtPoint<D>{id_, impulse, point});
}

template <int D>
void Body<D>::apply_angular_impulse(const Angular<D>& impulse) const {
    execute(simulation_, ApplyAngularImpulse<D>{id_, impulse});
}

template <int D>
void Body<D>::set_mass(float mass) const {
    execute(simulation_, SetBodyMass<D>{id_, mass});
}

template <int D>
void Body<D>::set_mass_properties(const std::optional<MassProperties<D>>& properties) const {
    execute(simulation_, SetMassProperties<D>{id_, properties});
}

template <int D>
void Body<D>::set_linear_damping(float damping) const {
    execute(simulation_, SetLinearDamping<D>{id_, damping});
}

template <int D>
void Body<D>::set_angular_damping(float damping) const {
    execute(simulation_, SetAngularDamping<D>{id_, damping});
}

template <int D>
void Body<D>::set_gravity_scale(float scale) const {
    execute(simulation_, SetGravityScale<D>{id_, scale});
}

template <int D>
void Body<D>::set_locks(const AxisLocks& locks) const {
    execute(simulation_, SetLocks<D>{id_, locks});
}

template <int D>
void Body<D>::set_bullet(bool bullet) const {
    execute(simulation_, SetBullet<D>{id_, bullet});
}

template <int D>
void Body<D>::set_can_sleep(bool can_sleep) const {
    execute(simulation_, SetCanSleep<D>{id_, can_sleep});
}

template <int D>
void Body<D>::set_enabled(bool enabled) const {
    execute(simulation_, SetBodyEnabled<D>{id_, enabled});
}

template <int D>
void Body<D>::set_substeps(int substeps) const {
    execute(simulation_, SetBodySubsteps<D>{id_, substeps});
}

template <int D>
void Body<D>::set_name(std::string_view name) const {
    execute(simulation_, SetBodyName<D>{id_, name});
}

template <int D>
void Body<D>::set_user_data(std::uint64_t user_data) const {
    execute(simulation_, SetBodyUserData<D>{id_, user_data});
}

template <int D>
void Body<D>::wake() const {
    execute(simulation_, WakeBody<D>{id_});
}

template <int D>
bool Body<D>::sleep() const {
    return execute(simulation_, SleepBody<D>{id_});
}

template class Body<2>;
template class Body<3>;

}  // namespace strobe

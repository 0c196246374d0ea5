#include "systems/vehicle/wheel_rows.hpp"

#include "core/tuning/vehicles.hpp"
#include "systems/vehicle/wheel_readings.hpp"

namespace strobe::detail {
namespace {

/// A loose body is taken for heavier than it is, if it is too light for the wheel's load.
template <int D>
InverseMass<D> inverse_mass_under(const State<D>& state, Index ground, float load, float gravity) {
    const InverseMass<D>& own = state.bodies.inverse_masses[ground];
    const float borne = tuning::most_wheel_load * state.bodies.dynamics[ground].mass.mass * gravity;
    if (load <= borne || state.joints.by_body.degree(ground) > 0) return own;
    return {own.linear * (borne / load), own.angular * (borne / load)};
}

/// Adds the part of a ground that moves to a row along `direction`. `arm` is from the chassis's centre of mass.
template <int D>
STROBE_NOINLINE void aim_at_moving_ground(WheelRows<D>& wheel, std::size_t number, const State<D>& state, Index chassis,
                                          const Vector<D>& direction, const Vector<D>& arm, float gravity) {
    const WheelGround<D>& ground = wheel.record->ground;
    const ColliderRecord<D>& collider = state.colliders[ground.collider.index];
    const Vector<D> ground_arm = state.bodies.frames[chassis].center - state.bodies.center_of(collider.body) + arm;
    WheelRow<D>& row = wheel.rows[number];
    GroundRow<D>& ground_row = wheel.ground_rows[number];
    ground_row.jacobian = {-direction, cross(direction, ground_arm)};
    if (number != wheel_row::normal) {
        row.drift -= direction.dot(collider.world_pose.rotation *
                                   to_engine(state.colliders.material_at(collider, ground.part).surface_velocity));
    }
    if (state.bodies[collider.body].is_dynamic()) {
        ground_row.response = inverse_mass_under(state, collider.body, wheel.tuning.preload, gravity)
                                  .response(Vector<D>(-direction), ground_arm);
        row.mobility += dot(ground_row.jacobian, ground_row.response);
    } else {
        row.drift += dot(ground_row.jacobian, state.bodies.velocities[collider.body]);
    }
}

}  // namespace

/// The wheel is a disc, whose lowest point is a radius from its centre along the part of the normal that is in its
/// plane.
template <int D>
STROBE_FLATTEN void aim_wheel(WheelRows<D>& wheel, const State<D>& state, const VehicleRecord<D>& vehicle,
                              std::size_t number, const VehicleTuning<D>& tuning) {
    const VehicleSetup<D>& setup = *vehicle.setup;
    const BodyRecord<D>& chassis = state.bodies[vehicle.body];
    const WheelGround<D>& ground = wheel.record->ground;
    const Vector<D>& normal = ground.normal;
    const Vector<D> up = chassis.pose.rotation * setup.up;
    const Vector<D> hub = chassis.pose.rotation * Vector<D>(setup.mounts[number].position - chassis.local_center);
    Spin<D> axle = setup.axle;
    Vector<D> radial = normal;
    float half_width = 0;
    if constexpr (D == 3) {
        if (wheel.record->steer != 0) {
            const SineCosine steer = sine_cosine(wheel.record->steer);
            axle = setup.axle * steer.cosine + setup.forward * steer.sine;
        }
        axle = chassis.pose.rotation * axle;
        radial = direction_or<3>(normal - axle * axle.dot(normal), up);
        if (setup.def.cast == WheelCast::Shape) half_width = abs(axle.dot(normal)) * setup.wheel_width(number) / 2;
    }
    const Vector<D> bottom = hub - radial * wheel.def->radius;
    wheel.cosine = max(normal.dot(up), tuning::least_ground_cosine);
    wheel.start_gap = wheel.gap = normal.dot(bottom - state.bodies.arm_to(vehicle.body, ground.point)) - half_width;
    const Vector<D> arm = bottom - up * (wheel.extension() / wheel.cosine);

    const Index ground_body = state.colliders[ground.collider.index].body;
    const bool is_still = state.bodies[ground_body].type == BodyType::Static && !is_conveyor(state, ground);
    const auto aim = [&](std::size_t row, const Vector<D>& direction, const Vector<D>& own_arm) {
        const PackedMotion<D> jacobian({direction, cross(own_arm, direction)});
        const PackedMotion<D> response(state.bodies.inverse_masses[vehicle.body].response(direction, own_arm));
        wheel.rows[row] = {jacobian, response, 0, dot(jacobian, response)};
        if (!is_still) aim_at_moving_ground(wheel, row, state, vehicle.body, direction, arm, tuning.gravity());
    };
    // A force of friction times the load at the height z tips the vehicle once friction z passes the loads' lever.
    const auto raised = [&](float lever) -> Vector<D> {
        if (!setup.def.aids.rollover_protection) return arm;
        return arm + up * max(-up.dot(arm) - tuning::tipping_share * lever / max(ground.friction, 0.1f), 0.0f);
    };
    const Vector<D> forward = direction_or<D>(cross(axle, normal), tangents_of(normal).col(0));
    aim(wheel_row::normal, normal, arm);
    aim(wheel_row::forward, forward, raised(tuning.levers()[0]));
    if constexpr (D == 3)
        aim(wheel_row::sideways, cross(normal, forward), setup.balances ? arm : raised(tuning.levers()[1]));
}

template void aim_wheel(WheelRows<2>&, const State<2>&, const VehicleRecord<2>&, std::size_t, const VehicleTuning<2>&);
template void aim_wheel(WheelRows<3>&, const State<3>&, const VehicleRecord<3>&, std::size_t, const VehicleTuning<3>&);

}  // namespace strobe::detail

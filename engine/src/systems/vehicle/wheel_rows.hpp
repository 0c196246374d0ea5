#pragma once

#include "solver/direct/cluster_body.hpp"
#include "systems/vehicle/packed_motion.hpp"
#include "systems/vehicle/vehicle_tuning.hpp"
#include "systems/vehicle/vehicles.hpp"

namespace strobe::detail {

template <int D>
float dot(const Motion<D>& a, const Motion<D>& b) {
    return a.linear.dot(b.linear) + a.angular.dot(b.angular);
}

/// The rows of a wheel. There is no sideways one in 2D.
namespace wheel_row {
inline constexpr std::size_t normal = 0, forward = 1, sideways = 2;
}

/// One direction in which a wheel pushes the chassis.
template <int D>
struct WheelRow {
    PackedMotion<D> jacobian;
    PackedMotion<D> response;
    float drift;     ///< The part of the speed that comes from kinematic ground, or from a conveyor.
    float mobility;  ///< With that of dynamic ground.
};

/// Dynamic ground is pushed the other way.
template <int D>
struct GroundRow {
    Motion<D> jacobian;
    Motion<D> response;
};

/// What turns as one: a wheel, or the wheels within a track. It is measured at the rim.
struct Spinner {
    float speed = 0;
    float own_mass = 0;
    float mobility = 0;  ///< With the engine's inertia, while that turns with it.
};

/// A wheel within one step. The ground is a plane, and the rows keep their directions.
template <int D>
struct WheelRows {
    WheelRecord<D>* record;
    const WheelDef<D>* def;
    WheelTuning tuning;
    Spinner* spinner;
    Spinner own_spinner;
    bool has_ground;
    BodyPlace<D> ground;                                        ///< Null unless it is dynamic.
    std::array<WheelRow<D>, static_cast<std::size_t>(D)> rows;  ///< By `wheel_row`.

    /// The gap is from the ground to the wheel at its given position, along the normal.
    float start_gap;
    float gap;
    float cosine;  ///< Between the normal and the suspension.

    WheelForces impulses;
    float brake_force;  ///< That the driver asks for.
    float handbrake_force;
    float drive_weight;
    float last_rim_speed;
    std::array<GroundRow<D>, static_cast<std::size_t>(D)> ground_rows;  ///< Set only if it is dynamic.

    [[nodiscard]] float speed(std::size_t row, const PackedMotion<D>& chassis) const {
        const float own = dot(rows[row].jacobian, chassis) + rows[row].drift;
        return ground.velocity != nullptr ? own + dot(ground_rows[row].jacobian, *ground.velocity) : own;
    }
    void push(std::size_t row, float impulse, PackedMotion<D>& chassis) const {
        chassis.add(rows[row].response, impulse);
        if (ground.velocity != nullptr) push_ground(row, impulse);
    }
    STROBE_NOINLINE void push_ground(std::size_t row, float impulse) const {
        *ground.velocity = *ground.velocity + ground_rows[row].response * impulse;
    }

    /// How far it hangs below its given position, along the normal.
    [[nodiscard]] float extension() const {
        return has_ground ? min(gap, tuning.droop_travel * cosine) : tuning.droop_travel;
    }
    [[nodiscard]] float grip() const { return has_ground ? record->ground.friction * impulses.load() : 0; }
    /// What cornering leaves of that, but at least `least_share` of it.
    [[nodiscard]] float spare_grip(float least_share) const {
        const float used = impulses.sideways * inverse_or_zero(grip());
        return grip() * sqrt(max(1 - square(used), square(least_share)));
    }
};

/// Sets the wheel's gap and rows from its ground.
template <int D>
void aim_wheel(WheelRows<D>& wheel, const State<D>& state, const VehicleRecord<D>& vehicle, std::size_t number,
               const VehicleTuning<D>& tuning);

}  // namespace strobe::detail

#pragma once

/// @file
/// Views of a vehicle.

#include <strobe/detail/views.hpp>
#include <strobe/export.hpp>
#include <strobe/vehicle_def.hpp>

namespace strobe {

/// The driver's controls. A value outside its range is misuse.
struct VehicleInput {
    /// From -1 to 1. With automatic gears, a throttle against the motion brakes, and then drives the other way.
    float throttle = 0;
    float brake = 0;      ///< From 0 to 1.
    float steer = 0;      ///< From -1 for left to 1 for right.
    float handbrake = 0;  ///< From 0 to 1. At walking pace it holds every wheel.
    float clutch = 0;     ///< From 0 to 1, where the engine runs free.

    friend constexpr bool operator==(const VehicleInput&, const VehicleInput&) = default;
};

/// A wheel as the last step left it.
template <int D>
struct WheelState {
    Pose<D> pose{};              ///< In the world. At rest and unturned, its axes are the chassis's.
    Pose<D> local_pose{};        ///< In the chassis's frame, to combine with `ConstBody::interpolated_pose`.
    float spin = 0;              ///< In rad/s, and positive when it rolls forwards.
    float steer = 0;             ///< In radians, and positive to the right.
    float compression = 0;       ///< How far it is above its given position, in m.
    bool has_contact = false;    ///< Whether it bears on the ground. If not, the fields below are zero.
    BodyId body{};               ///< Of the ground.
    ColliderId collider{};       ///< Likewise.
    int part = 0;                ///< Of the ground's shape, as in `Hit`.
    std::uint32_t material = 0;  ///< The ground's `Material::id`.
    Position<D> point{};         ///< Where it touches.
    Vec<D> normal{};             ///< Out of the ground.
    float load = 0;              ///< Along the normal, in N.
    float friction = 0;          ///< The coefficient of the tyre on this ground.
    /// The speed at which it spins ahead of the ground, over that at which it travels or 1 m/s if that is more. It is
    /// -1 when locked.
    float longitudinal_slip = 0;
    float lateral_slip = 0;  ///< The same for sliding to the right, which is the tangent of the slip angle.
};

using WheelState2 = WheelState<2>;
using WheelState3 = WheelState<3>;

/// Reads a vehicle. Safe to keep until its world is destroyed. With a stale id, each call is misuse and returns a
/// neutral value.
template <int D>
class STROBE_API ConstVehicle {
public:
    /// The id that the view was made with.
    [[nodiscard]] VehicleId id() const { return id_; }
    [[nodiscard]] BodyId body() const;         ///< The chassis.
    [[nodiscard]] VehicleDef<D> def() const;   ///< As it was made with. Its spans last until the world next changes.
    [[nodiscard]] VehicleInput input() const;  ///< As last set.
    [[nodiscard]] float speed() const;         ///< Of the chassis along `forward`, in m/s.
    [[nodiscard]] float engine_speed() const;  ///< In rad/s.
    [[nodiscard]] int gear() const;            ///< -1 for reverse, 0 for neutral, and from 1 up. It starts in 1.
    [[nodiscard]] int gear_count() const;      ///< Of the forward gears.
    [[nodiscard]] int wheel_count() const;     ///< As in the def.
    [[nodiscard]] WheelState<D> wheel(int index) const;  ///< In the def's order.

private:
    friend class World<D>;
    friend class Vehicle<D>;
    ConstVehicle(detail::Simulation<D>* simulation, VehicleId id) : simulation_(simulation), id_(id) {}

    detail::Simulation<D>* simulation_;
    VehicleId id_;
};

using ConstVehicle2 = ConstVehicle<2>;
using ConstVehicle3 = ConstVehicle<3>;

/// Reads and drives a vehicle. A bad value is misuse, and changes nothing.
template <int D>
class STROBE_API Vehicle : public ConstVehicle<D> {
public:
    /// Kept until it is changed. A change wakes the chassis.
    void set_input(const VehicleInput& input) const;
    /// From -1 to `gear_count`. Automatic gears go on changing from there.
    void set_gear(int gear) const;

private:
    friend class World<D>;
    Vehicle(detail::Simulation<D>* simulation, VehicleId id) : ConstVehicle<D>(simulation, id) {}

    using ConstVehicle<D>::simulation_;
    using ConstVehicle<D>::id_;
};

using Vehicle2 = Vehicle<2>;
using Vehicle3 = Vehicle<3>;

}  // namespace strobe

#pragma once

#include "math/world_point.hpp"
#include "systems/parts.hpp"
#include "systems/vehicle/vehicle_setup.hpp"

namespace strobe::detail {

/// The plane that a wheel's last cast found.
template <int D>
struct WheelGround {
    Handle collider{};  ///< Null if it found nothing.
    Index part = 0;
    WorldPoint<D> point = WorldPoint<D>::zero();
    Vector<D> normal = Vector<D>::Zero();
    float friction = 0;
    /// A hash of all about the collider that the cast depended on, by which a sleeping vehicle notices a change.
    std::uint64_t digest = 0;

    explicit operator bool() const { return collider.generation != 0; }
};

/// In the last substep, in N.
struct WheelForces {
    float spring = 0;
    float bump_stop = 0;
    float forward = 0;
    float sideways = 0;  ///< To the left.
    float brake = 0;     ///< At the rim.

    [[nodiscard]] float load() const { return spring + bump_stop; }
};

template <int D>
struct WheelRecord {
    float rim_speed = 0;  ///< Its spin times its radius.
    float angle = 0;      ///< Within half a turn of zero.
    float steer = 0;
    float compression = 0;
    Vector2 slip = Vector2::Zero();  ///< As `WheelState` gives them.
    WheelGround<D> ground;
    WheelForces forces;

    void fields(auto& archive) const {
        archive("rim speed", rim_speed);
        archive("angle", angle);
        archive("steer", steer);
        archive("compression", compression);
        archive("slip", slip);
        archive("ground", ground.collider, ground.part, ground.point, ground.normal, ground.friction, ground.digest);
        archive("forces", forces.spring, forces.bump_stop, forces.forward, forces.sideways, forces.brake);
    }
};

struct DriveState {
    float engine_speed = 0;
    int gear = 1;
    float shift_time = 0;  ///< Seconds until the clutch takes up again.
    bool is_clutch_locked = false;
    float track_force = 0;  ///< That speeds the left track and slows the right, in the last substep.
};

template <int D>
struct VehicleRecord {
    Index body = no_index;
    VehicleInput input;
    DriveState drive;
    std::shared_ptr<const VehicleSetup<D>> setup;
    PartRows parts;

    void fields(auto& archive) const {
        archive("body", body);
        archive("input", input.throttle, input.brake, input.steer, input.handbrake, input.clutch);
        archive("engine_speed", drive.engine_speed);
        archive("gear", drive.gear, drive.shift_time, drive.is_clutch_locked);
        archive("track force", drive.track_force);
    }
};

template <int D>
using Vehicles = PartedObjects<VehicleRecord<D>, WheelRecord<D>>;

/// The vehicles' part of a world's state.
template <int D>
struct VehicleTables {
    VehicleTables(Memory& memory, std::uint32_t tag) : vehicles(memory, tag) {}

    Vehicles<D> vehicles;

    static constexpr const char* object_name = "vehicle";
    [[nodiscard]] const Vehicles<D>& objects() const { return vehicles; }
    [[nodiscard]] bool contains(VehicleId id) const { return vehicles.slots.contains(id); }
};

}  // namespace strobe::detail

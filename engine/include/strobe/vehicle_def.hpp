#pragma once

/// @file
/// What a vehicle is made with. Whatever is left empty follows from the chassis's mass, the wheels and gravity, and
/// goes on following them if they change.

#include <strobe/collider.hpp>

#include <cstdint>
#include <optional>
#include <span>

namespace strobe {

/// The spring and damper of one wheel. They act along the vehicle's `up`.
struct Suspension {
    /// The spring's force at the wheel's given position, in N. By default the wheel's share of the chassis's weight, so
    /// that it rests there.
    std::optional<float> preload{};
    /// In N/m. By default that share of the weight compresses it by 0.3 of the wheel's radius.
    std::optional<float> stiffness{};
    float damping_ratio = 0.5f;          ///< As in `Spring`, for the mass that the wheel carries.
    std::optional<float> bump_travel{};  ///< Up to the bump stop, in m. By default half the radius.
    /// Down to where the wheel hangs, in m. By default that is where the spring is slack.
    std::optional<float> droop_travel{};
};

/// How a tyre's force follows its slip. It rises along a parabola to full grip at `peak_slip`, and has fallen to
/// `sliding_grip` at four times that.
struct SlipCurve {
    float peak_slip = 0.1f;     ///< The speed of slipping over that of rolling. From 0.001 to 10.
    float sliding_grip = 0.9f;  ///< A share of full grip, from 0.1 to 1.
};

/// The two directions share one grip, so a tyre that brakes or drives hard corners less.
struct Tyre {
    /// Mixed with the ground's as `Material::friction` is. On the default material it comes to 0.95.
    float friction = 1.5f;
    SlipCurve longitudinal{0.1f, 0.85f};  ///< Along the way that it rolls.
    SlipCurve lateral{0.1f, 0.97f};       ///< Across that, in 3D.
};

/// One wheel of a `VehicleDef`. It is no body, and its weight is the chassis's.
template <int D>
struct WheelDef {
    Vec<D> position{};     ///< Of its centre at rest, in the chassis's frame.
    float radius = 0.35f;  ///< In m.
    /// In radians at full lock, within 1.5 of zero, and 3D only. It is negative for a rear wheel that steers.
    float max_steer = 0;
    bool driven = true;            ///< Whether the engine turns it.
    std::optional<float> width{};  ///< In m, for drawing and for `WheelCast::Shape`. By default 0.6 of the radius.
    /// Whether the handbrake locks it. By default it does unless the wheel steers.
    std::optional<bool> handbrake{};
    std::optional<float> brake_torque{};  ///< At full brake, in N m. By default enough to lock it on the usual ground.
    std::optional<float> inertia{};  ///< About its axle, in kg m^2. By default that of a rim of 3% of what it carries.
    Suspension suspension{};         ///< See `Suspension`.
    Tyre tyre{};                     ///< See `Tyre`.
};

using WheelDef2 = WheelDef<2>;
using WheelDef3 = WheelDef<3>;

/// A vehicle's engine. It never stalls: the clutch slips by itself near `idle_speed`.
struct EngineDef {
    /// In N m. By default it pushes with 0.7 of the chassis's weight in first gear.
    std::optional<float> max_torque{};
    float idle_speed = 100;  ///< In rad/s. 100 is 955 turns a minute.
    float max_speed = 630;   ///< In rad/s, and at least 1.5 times `idle_speed`.
    /// Copied. Shares of `max_torque`, at up to 64 evenly spaced speeds from `idle_speed` to `max_speed`. By default it
    /// rises from 0.7 to 1 and falls to 0.8.
    std::span<const float> torque_curve{};
    std::optional<float> inertia{};  ///< In kg m^2. By default it revs up freely in 0.3 s.
};

/// A vehicle's gears. A ratio is the engine's turns for each of the wheels'.
struct GearboxDef {
    /// If not, `Vehicle::set_gear` chooses the gear, and only the size of the throttle counts.
    bool automatic = true;
    /// In m/s, and used only without `ratios`: five gears then reach it at the engine's `max_speed`. By default 55,
    /// or less on wheels of under 12 cm.
    std::optional<float> top_speed{};
    std::span<const float> ratios{};       ///< Copied. Up to 64 forward gears, falling from first to top.
    std::optional<float> reverse_ratio{};  ///< Positive. By default that of first gear.
    float shift_time = 0.2f;               ///< Seconds without drive at each change.
};

/// What keeps a vehicle easy to drive. Turn them off for slides, wheelspin and wheelies.
struct DrivingAids {
    bool anti_lock_brakes = true;  ///< The brake, but not the handbrake, is eased before a wheel locks.
    bool traction_control = true;  ///< The drive is eased before a wheel spins.
    /// At speed, the wheels turn no further than gives the most grip, and the vehicle is kept from spinning.
    bool steering_limit = true;
    /// The tyres' forces act high enough that they cannot tip the vehicle over. A kerb or a crash still can.
    bool rollover_protection = true;
};

/// How a wheel finds the ground.
enum class WheelCast : std::uint8_t {
    Ray,    ///< Down through its centre. It is the quicker, but jumps at a kerb and drops into a narrow gap.
    Shape,  ///< A disc in 2D and a cylinder in 3D, which rolls over those.
};

/// Wheels, an engine and brakes for a body. In 3D, one whose wheels are all in line is a motorcycle, and balances. One
/// without driven wheels is a trailer.
template <int D>
struct VehicleDef {
    BodyId body{};                          ///< The chassis, which has no other vehicle. It drives while it is dynamic.
    std::span<const WheelDef<D>> wheels{};  ///< Copied. From 1 to `max_wheels`, on any number of axles.
    Vec<D> forward{1, 0};                   ///< In the chassis's frame.
    Vec<D> up{0, 1};                        ///< Likewise. Not along `forward`.
    EngineDef engine{};                     ///< See `EngineDef`.
    GearboxDef gearbox{};                   ///< See `GearboxDef`.
    /// How many times the torque of the driven wheel that grips least another may get. 1 is an open differential.
    float differential_bias = 3;
    /// The stiffness of the anti-roll bar between each two wheels that are side by side, as a share of their springs'.
    float anti_roll = 0.5f;
    /// The wheels of each side turn as one, and steering drives the two sides at different speeds. In 2D there is one.
    bool tracked = false;
    DrivingAids aids{};                                           ///< All on by default.
    WheelCast cast = D == 2 ? WheelCast::Shape : WheelCast::Ray;  ///< See `WheelCast`.
    /// What the wheels stand on. By default that is what the chassis's first collider collides with.
    std::optional<Filter> filter{};

    static constexpr int max_wheels = 256;  ///< More are misuse.
};

using VehicleDef2 = VehicleDef<2>;
using VehicleDef3 = VehicleDef<3>;

}  // namespace strobe

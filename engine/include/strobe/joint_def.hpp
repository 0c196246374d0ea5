#pragma once

/// @file
/// The defs of joints. A joint ties `frame_b`, fixed in `body_b`, to `frame_a`, fixed in `body_a`. Offsets and angles
/// are those of frame b in frame a. On a turning axis, read radians for metres and torque for force.
///
/// Every def starts with the same seven fields, and has a `name` and `user_data`. `HingeJointDef` describes them.

#include <strobe/id.hpp>
#include <strobe/math.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace strobe {

/// Which def a joint was made with.
enum class JointKind : std::uint8_t {
    Hinge,     ///< `HingeJointDef`
    Slider,    ///< `SliderJointDef`
    Distance,  ///< `DistanceJointDef`
    Weld,      ///< `WeldJointDef`
    Wheel,     ///< `WheelJointDef`
    Target,    ///< `TargetJointDef`
    Ball,      ///< `BallJointDef`
    SixDof,    ///< `SixDofJointDef`
    Pulley,    ///< `PulleyJointDef`
    Path,      ///< `PathJointDef`
    Gear,      ///< `GearJointDef`
};

/// Drives one axis. Off while `max_force` is 0; a velocity motor while `hertz` and `stiffness` are 0; else a position
/// motor.
struct Motor {
    float speed = 0;          ///< Of a velocity motor, in m/s. At 0 it is a brake.
    float max_force = 0;      ///< In N. Not negative, and may be infinite.
    float target = 0;         ///< Of a position motor, in m.
    float hertz = 0;          ///< With which a position motor pulls, as a spring would.
    float damping_ratio = 1;  ///< As in `Spring`.
    float stiffness = 0;      ///< Likewise, in N/m.
    float damping = 0;        ///< Likewise, in N s/m. Only a position motor has any.

    friend constexpr bool operator==(const Motor&, const Motor&) = default;
};

/// Pulls one axis towards `rest`. Give it `hertz` and `damping_ratio`, or `stiffness` and `damping`. If it has both
/// pairs, their forces add. Off while `hertz`, `stiffness` and `damping` are 0.
struct Spring {
    float hertz = 0;          ///< At which the two bodies would oscillate if nothing else acted on them.
    float damping_ratio = 0;  ///< 1 is the least that does not overshoot.
    float rest = 0;           ///< The offset at which it is slack, in m.
    float stiffness = 0;      ///< In N/m, whatever the masses. Not negative.
    float damping = 0;        ///< In N s/m. Not negative. Alone, it makes a damper.

    friend constexpr bool operator==(const Spring&, const Spring&) = default;
};

/// Makes a limit soft: beyond either end, this spring pushes the axis back. The limit is rigid while `hertz` and
/// `stiffness` are 0.
struct LimitSpring {
    /// @{
    /// As in `Spring`.
    float hertz = 0;
    float damping_ratio = 1;
    float stiffness = 0;
    float damping = 0;
    /// @}

    friend constexpr bool operator==(const LimitSpring&, const LimitSpring&) = default;
};

/// Turns a ball joint towards a rotation. Off while `max_torque` is 0, and a velocity motor while `hertz` and
/// `stiffness` are 0.
struct RotationMotor {
    Rotation3 target{};       ///< Of frame b in frame a.
    float max_torque = 0;     ///< In N m.
    float hertz = 0;          ///< As in `Spring`.
    float damping_ratio = 1;  ///< As in `Spring`.
    float stiffness = 0;      ///< Likewise, in N m per radian.
    float damping = 0;        ///< Likewise, in N m s per radian.
    Vec3 speed{};             ///< Of a velocity motor, in rad/s in frame a's axes. At 0 it is plain friction.

    friend constexpr bool operator==(const RotationMotor&, const RotationMotor&) = default;
};

/// One axis of a six-degree-of-freedom joint. Locked by default, and free with `.limit = {}`.
struct AxisDef {
    Range limit{0, 0};  ///< In metres or radians.
    Motor motor{};      ///< Off by default.
    Spring spring{};    ///< Off by default.

    friend constexpr bool operator==(const AxisDef&, const AxisDef&) = default;
};

/// Turns about the frames' z. Its angle counts whole turns, starting within half a turn of zero.
template <int D>
struct HingeJointDef {
    BodyId body_a{};    ///< Null means the world.
    BodyId body_b{};    ///< Any other body.
    Pose<D> frame_a{};  ///< In body a's frame. `World::create_joint` can make both frames from an anchor and an axis.
    Pose<D> frame_b{};  ///< In body b's frame.
    bool collide_connected = false;  ///< Whether the two bodies collide with each other.
    /// In N. A joint whose mean force over a step is greater is destroyed, with an event. Not negative.
    float break_force = constants::infinity;
    float break_torque = constants::infinity;  ///< Likewise, in N m.
    Range limit{};                             ///< Of the angle, in radians.
    Motor motor{};                             ///< Off by default.
    Spring spring{};                           ///< Off by default.
    std::string_view name{};                   ///< Copied. Shown in errors.
    std::uint64_t user_data = 0;               ///< The game's own.
    LimitSpring limit_spring{};                ///< The limit is rigid by default.
};

using HingeJointDef2 = HingeJointDef<2>;
using HingeJointDef3 = HingeJointDef<3>;

/// Moves along the frames' x, without turning.
template <int D>
struct SliderJointDef {
    /// @{
    /// As in `HingeJointDef`.
    BodyId body_a{};
    BodyId body_b{};
    Pose<D> frame_a{};
    Pose<D> frame_b{};
    bool collide_connected = false;
    float break_force = constants::infinity;
    float break_torque = constants::infinity;
    /// @}
    Range limit{};                ///< Of the offset, in m.
    Motor motor{};                ///< Off by default.
    Spring spring{};              ///< Off by default.
    std::string_view name{};      ///< Copied. Shown in errors.
    std::uint64_t user_data = 0;  ///< The game's own.
    LimitSpring limit_spring{};   ///< The limit is rigid by default.
};

using SliderJointDef2 = SliderJointDef<2>;
using SliderJointDef3 = SliderJointDef<3>;

/// Acts on the distance between the frames' origins. It is a rod with equal limits, a rope with `limit.max` alone, and
/// a spring with `spring`. With no limit, motor or spring, its limits are set to the present distance.
template <int D>
struct DistanceJointDef {
    /// @{
    /// As in `HingeJointDef`.
    BodyId body_a{};
    BodyId body_b{};
    Pose<D> frame_a{};
    Pose<D> frame_b{};
    bool collide_connected = false;
    float break_force = constants::infinity;
    float break_torque = constants::infinity;
    /// @}
    Range limit{};                ///< Of the distance, in m. Its `max` is not negative.
    Motor motor{};                ///< Off by default.
    Spring spring{};              ///< Off by default.
    std::string_view name{};      ///< Copied. Shown in errors.
    std::uint64_t user_data = 0;  ///< The game's own.
    LimitSpring limit_spring{};   ///< The limit is rigid by default.
};

using DistanceJointDef2 = DistanceJointDef<2>;
using DistanceJointDef3 = DistanceJointDef<3>;

/// Holds the two frames together. For a springy weld, use a target joint between two bodies.
template <int D>
struct WeldJointDef {
    /// @{
    /// As in `HingeJointDef`.
    BodyId body_a{};
    BodyId body_b{};
    Pose<D> frame_a{};
    Pose<D> frame_b{};
    bool collide_connected = false;
    float break_force = constants::infinity;
    float break_torque = constants::infinity;
    /// @}
    std::string_view name{};      ///< Copied. Shown in errors.
    std::uint64_t user_data = 0;  ///< The game's own.
};

using WeldJointDef2 = WeldJointDef<2>;
using WeldJointDef3 = WeldJointDef<3>;

/// Body b is a wheel that spins about its frame's z, and rides along frame a's y. In 3D it also steers about that y.
template <int D>
struct WheelJointDef {
    /// @{
    /// As in `HingeJointDef`.
    BodyId body_a{};
    BodyId body_b{};
    Pose<D> frame_a{};
    Pose<D> frame_b{};
    bool collide_connected = false;
    float break_force = constants::infinity;
    float break_torque = constants::infinity;
    /// @}
    Range limit{};                ///< Of the suspension, in m.
    Motor motor{};                ///< Drives the spin.
    Spring spring{};              ///< The suspension. A light wheel under a heavy chassis needs a high `hertz`.
    Range steering_limit{0, 0};   ///< In radians, and 3D only. Locked straight by default.
    Motor steering{};             ///< 3D only. A position motor turns the wheel to an angle.
    std::string_view name{};      ///< Copied. Shown in errors.
    std::uint64_t user_data = 0;  ///< The game's own.
    LimitSpring limit_spring{};   ///< The suspension's limit is rigid by default.
};

using WheelJointDef2 = WheelJointDef<2>;
using WheelJointDef3 = WheelJointDef<3>;

/// Drags frame b towards frame a as a spring of bounded force would. With a null `body_a`, frame a is in the world.
template <int D>
struct TargetJointDef {
    /// @{
    /// As in `HingeJointDef`.
    BodyId body_a{};
    BodyId body_b{};
    Pose<D> frame_a{};
    Pose<D> frame_b{};
    bool collide_connected = false;
    float break_force = constants::infinity;
    float break_torque = constants::infinity;
    /// @}
    float max_force = constants::infinity;  ///< In N.
    float max_torque = 0;                   ///< In N m. At 0 the body is dragged by a point and swings freely.
    float hertz = 5;                        ///< As in `Spring`.
    float damping_ratio = 1;                ///< As in `Spring`.
    std::string_view name{};                ///< Copied. Shown in errors.
    std::uint64_t user_data = 0;            ///< The game's own.
    /// @{
    /// As in `Spring`, for the pull. They add to what `hertz` gives, so set that to 0 to have these alone.
    float stiffness = 0;
    float damping = 0;
    /// @}
    /// @{
    /// Likewise, for the turn.
    float angular_stiffness = 0;
    float angular_damping = 0;
    /// @}
};

using TargetJointDef2 = TargetJointDef<2>;
using TargetJointDef3 = TargetJointDef<3>;

/// Holds the frames' origins together, in 3D. Swing is the angle between their z axes, and twist the turn about them.
struct BallJointDef {
    /// @{
    /// As in `HingeJointDef`.
    BodyId body_a{};
    BodyId body_b{};
    Pose<3> frame_a{};
    Pose<3> frame_b{};
    bool collide_connected = false;
    float break_force = constants::infinity;
    float break_torque = constants::infinity;
    /// @}
    float swing_limit = constants::infinity;  ///< The half angle of the cone, in radians.
    Range twist_limit{};                      ///< In radians.
    RotationMotor motor{};                    ///< Off by default.
    std::string_view name{};                  ///< Copied. Shown in errors.
    std::uint64_t user_data = 0;              ///< The game's own.
    LimitSpring limit_spring{};               ///< For both limits, which are rigid by default.
    /// Makes the cone elliptical: this is its half angle about frame a's y, and `swing_limit` that about x. Each is
    /// then from 0.01 to 3.
    std::optional<float> swing_limit_y{};
};

/// In 3D, each of frame a's x, y and z is free, locked or limited, both along it and about it.
///
/// One angular axis is a twist, which counts whole turns: the one that is alone in being locked or in not being, or
/// else z. The other two are the parts of the swing, which must stay under half a turn.
struct SixDofJointDef {
    /// @{
    /// As in `HingeJointDef`.
    BodyId body_a{};
    BodyId body_b{};
    Pose<3> frame_a{};
    Pose<3> frame_b{};
    bool collide_connected = false;
    float break_force = constants::infinity;
    float break_torque = constants::infinity;
    /// @}
    std::array<AxisDef, 3> linear{};   ///< Along x, y and z.
    std::array<AxisDef, 3> angular{};  ///< About x, y and z.
    std::string_view name{};           ///< Copied. Shown in errors.
    std::uint64_t user_data = 0;       ///< The game's own.
    /// @{
    /// For the limits of `linear` and `angular`, which are rigid by default. One with equal limits is then a spring.
    std::array<LimitSpring, 3> linear_limit_springs{};
    std::array<LimitSpring, 3> angular_limit_springs{};
    /// @}
};

namespace detail {

/// Specialised for each def. `main_axis` is the axis of its frames that a world axis is given for.
template <class Def>
struct JointTraits;

template <int D, JointKind Kind, int MainAxis>
struct JointTraitsOf {
    static constexpr int dimensions = D;
    static constexpr JointKind kind = Kind;
    static constexpr int main_axis = MainAxis;
};

template <int D>
struct JointTraits<HingeJointDef<D>> : JointTraitsOf<D, JointKind::Hinge, 2> {};
template <int D>
struct JointTraits<SliderJointDef<D>> : JointTraitsOf<D, JointKind::Slider, 0> {};
template <int D>
struct JointTraits<DistanceJointDef<D>> : JointTraitsOf<D, JointKind::Distance, 0> {};
template <int D>
struct JointTraits<WeldJointDef<D>> : JointTraitsOf<D, JointKind::Weld, 0> {};
template <int D>
struct JointTraits<WheelJointDef<D>> : JointTraitsOf<D, JointKind::Wheel, 2> {};
template <int D>
struct JointTraits<TargetJointDef<D>> : JointTraitsOf<D, JointKind::Target, 0> {};
template <>
struct JointTraits<BallJointDef> : JointTraitsOf<3, JointKind::Ball, 2> {};
template <>
struct JointTraits<SixDofJointDef> : JointTraitsOf<3, JointKind::SixDof, 0> {};

}  // namespace detail

/// Any of the defs above, of dimension `D`.
template <class Def, int D>
concept JointDefOf = (detail::JointTraits<Def>::dimensions == D);

}  // namespace strobe

#pragma once

/// @file
/// The defs and views of the joints that machines are made of: gears, pulleys and paths.

#include <strobe/joint_kinds.hpp>

#include <span>

namespace strobe {

/// Couples the axes of two joints, each a hinge or a slider, as a gear, a rack or a screw does. They stay as they are
/// when it is made, and from then on b moves -`ratio` times as far as a. Destroying either joint destroys it.
///
/// Its `body_a` and `body_b` are the bodies that the two joints move.
template <int D>
struct GearJointDef {
    JointId joint_a{};  ///< A hinge or a slider.
    JointId joint_b{};  ///< Another.
    float ratio = 1;    ///< In b's radians or metres for each of a's. Its size is from 1e-6 to 1e6.
    /// @{
    /// As in `HingeJointDef`. The load is that on joint b's axis.
    bool collide_connected = false;
    float break_force = constants::infinity;
    float break_torque = constants::infinity;
    std::string_view name{};
    std::uint64_t user_data = 0;
    /// @}
};

using GearJointDef2 = GearJointDef<2>;
using GearJointDef3 = GearJointDef<3>;

/// A rope from frame a's origin, over two pulleys that are fixed in the world, to frame b's origin. Its length is that
/// of side a plus `ratio` times that of side b. It goes slack, and each body stops short of its pulley.
template <int D>
struct PulleyJointDef {
    /// @{
    /// As in `HingeJointDef`.
    BodyId body_a{};
    BodyId body_b{};
    Pose<D> frame_a{};
    Pose<D> frame_b{};
    bool collide_connected = true;
    float break_force = constants::infinity;
    float break_torque = constants::infinity;
    /// @}
    Position<D> pulley_a{};   ///< In the world.
    Position<D> pulley_b{};   ///< Likewise.
    float ratio = 1;          ///< The strands on side b, which is pulled that many times as hard. From 1e-6 to 1e6.
    Range limit{};            ///< Of the length, in m. With no limit or motor, its `max` is set to the present length.
    Motor motor{};            ///< A winch, which acts on the length. Off by default.
    std::string_view name{};  ///< Copied. Shown in errors.
    std::uint64_t user_data = 0;  ///< The game's own.
};

using PulleyJointDef2 = PulleyJointDef<2>;
using PulleyJointDef3 = PulleyJointDef<3>;

/// Holds frame b's origin on a smooth curve that is fixed in frame a. Its one axis is the distance along the curve from
/// the first point, which on a closed one counts whole laps.
template <int D>
struct PathJointDef {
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
    /// Copied. A cubic spline passes through them, in frame a. At least two distinct ones, or three if it is closed,
    /// and at most `max_points`.
    std::span<const Vec<D>> points{};
    bool closed = false;  ///< Whether the last point leads back to the first.
    /// Whether body b turns with the curve, as a cart on rails does. Else it turns freely, as a bead on a wire.
    bool turns_with_path = false;
    Range limit{};                ///< Of the distance, in m. On an open curve it is narrowed to the curve's ends.
    Motor motor{};                ///< Off by default.
    Spring spring{};              ///< Off by default.
    std::string_view name{};      ///< Copied. Shown in errors.
    std::uint64_t user_data = 0;  ///< The game's own.

    static constexpr int max_points = 10'000;  ///< More are misuse.
};

using PathJointDef2 = PathJointDef<2>;
using PathJointDef3 = PathJointDef<3>;

namespace detail {
template <int D>
struct JointTraits<GearJointDef<D>> : JointTraitsOf<D, JointKind::Gear, 0> {};
template <int D>
struct JointTraits<PulleyJointDef<D>> : JointTraitsOf<D, JointKind::Pulley, 0> {};
template <int D>
struct JointTraits<PathJointDef<D>> : JointTraitsOf<D, JointKind::Path, 0> {};
}  // namespace detail

/// Reads a gear.
template <int D>
class STROBE_API ConstGearJoint {
public:
    /// @{
    /// As in `GearJointDef`.
    [[nodiscard]] JointId joint_a() const;
    [[nodiscard]] JointId joint_b() const;
    [[nodiscard]] float ratio() const;
    /// @}

private:
    friend struct detail::JointViews;
    template <int>
    friend class GearJoint;
    explicit ConstGearJoint(detail::JointHandle<D> joint) : joint_(joint) {}

    detail::JointHandle<D> joint_;
};

/// Reads and edits a gear.
template <int D>
class STROBE_API GearJoint : public ConstGearJoint<D> {
public:
    /// Changes gear. The two joints stay where they are.
    void set_ratio(float ratio) const;

private:
    friend struct detail::JointViews;
    explicit GearJoint(detail::JointHandle<D> joint) : ConstGearJoint<D>(joint) {}
};

using ConstGearJoint2 = ConstGearJoint<2>;
using ConstGearJoint3 = ConstGearJoint<3>;
using GearJoint2 = GearJoint<2>;
using GearJoint3 = GearJoint<3>;

/// Reads a pulley, or with `JointAxis` edits it too. Each of its lengths is an axis, in m.
template <class Axis, int D>
class PulleyView {
public:
    /// The whole length, which has the def's `limit` and `motor`.
    [[nodiscard]] Axis rope() const { return detail::axis_view<Axis>(joint_, detail::slot::only); }
    /// From body a to its pulley. Its limit keeps the two apart.
    [[nodiscard]] Axis side_a() const { return detail::axis_view<Axis>(joint_, detail::slot::side_a); }
    /// Likewise for body b.
    [[nodiscard]] Axis side_b() const { return detail::axis_view<Axis>(joint_, detail::slot::side_b); }

private:
    friend struct detail::JointViews;
    explicit PulleyView(detail::JointHandle<D> joint) : joint_(joint) {}

    detail::JointHandle<D> joint_;
};

/// @{
/// A `PulleyView`.
template <int D>
using ConstPulleyJoint = PulleyView<ConstJointAxis<D>, D>;
template <int D>
using PulleyJoint = PulleyView<JointAxis<D>, D>;
/// @}
using ConstPulleyJoint2 = ConstPulleyJoint<2>;
using ConstPulleyJoint3 = ConstPulleyJoint<3>;
using PulleyJoint2 = PulleyJoint<2>;
using PulleyJoint3 = PulleyJoint<3>;

/// Reads a path joint, which is one axis.
template <int D>
class STROBE_API ConstPathJoint {
public:
    /// The distance along the curve, in m, which has the def's `limit`, `motor` and `spring`.
    [[nodiscard]] ConstJointAxis<D> travel() const { return detail::axis_view<ConstJointAxis<D>>(joint_); }
    [[nodiscard]] float length() const;  ///< Of the curve, or of one lap, in m.
    /// The curve's frame at that distance, in the world. Its x is along the curve.
    [[nodiscard]] Pose<D> pose_at(float distance) const;

private:
    friend struct detail::JointViews;
    template <int>
    friend class PathJoint;
    explicit ConstPathJoint(detail::JointHandle<D> joint) : joint_(joint) {}

    detail::JointHandle<D> joint_;
};

/// Reads and edits a path joint.
template <int D>
class PathJoint : public ConstPathJoint<D> {
public:
    /// The distance along the curve, in m, which has the def's `limit`, `motor` and `spring`.
    [[nodiscard]] JointAxis<D> travel() const { return detail::axis_view<JointAxis<D>>(this->joint_); }

private:
    friend struct detail::JointViews;
    explicit PathJoint(detail::JointHandle<D> joint) : ConstPathJoint<D>(joint) {}
};

using ConstPathJoint2 = ConstPathJoint<2>;
using ConstPathJoint3 = ConstPathJoint<3>;
using PathJoint2 = PathJoint<2>;
using PathJoint3 = PathJoint<3>;

}  // namespace strobe

#pragma once

/// @file
/// Views of what each kind of joint has of its own, as `Joint::hinge()` and the like return them. `Editable` is false
/// in those that come from a `const World`. A change wakes both bodies.

#include <strobe/export.hpp>
#include <strobe/joint_axis.hpp>

#include <type_traits>

namespace strobe {

namespace detail {

template <int D, bool Editable>
using AxisView = std::conditional_t<Editable, JointAxis<D>, ConstJointAxis<D>>;

/// Where each kind keeps its axes.
namespace slot {
inline constexpr unsigned only = 0;
inline constexpr unsigned drive = 0, suspension = 1, steering = 2;
inline constexpr unsigned twist = 0, swing = 1, rotation_motor = 2;
inline constexpr unsigned pull = 0, turn = 1;
inline constexpr unsigned first_linear = 0, first_angular = 3;
}  // namespace slot

}  // namespace detail

template <int D, bool Editable = true>
class HingeJoint : public detail::AxisView<D, Editable> {
public:
    explicit HingeJoint(detail::JointHandle<D> joint) : detail::AxisView<D, Editable>(joint, detail::slot::only) {}

    /// In radians, counting whole turns.
    [[nodiscard]] float angle() const { return this->position(); }
};

template <int D, bool Editable = true>
class SliderJoint : public detail::AxisView<D, Editable> {
public:
    explicit SliderJoint(detail::JointHandle<D> joint) : detail::AxisView<D, Editable>(joint, detail::slot::only) {}

    /// In m.
    [[nodiscard]] float offset() const { return this->position(); }
};

template <int D, bool Editable = true>
class DistanceJoint : public detail::AxisView<D, Editable> {
public:
    explicit DistanceJoint(detail::JointHandle<D> joint) : detail::AxisView<D, Editable>(joint, detail::slot::only) {}

    /// In m.
    [[nodiscard]] float length() const { return this->position(); }
};

template <int D, bool Editable = true>
class WheelJoint {
public:
    explicit WheelJoint(detail::JointHandle<D> joint) : joint_(joint) {}

    [[nodiscard]] detail::AxisView<D, Editable> drive() const { return {joint_, detail::slot::drive}; }
    [[nodiscard]] detail::AxisView<D, Editable> suspension() const { return {joint_, detail::slot::suspension}; }
    [[nodiscard]] detail::AxisView<D, Editable> steering() const requires(D == 3) {
        return {joint_, detail::slot::steering};
    }

private:
    detail::JointHandle<D> joint_;
};

template <bool Editable = true>
class STROBE_API SixDofJoint {
public:
    explicit SixDofJoint(detail::JointHandle<3> joint) : joint_(joint) {}

    /// `axis` is 0, 1 or 2. Any other is misuse.
    [[nodiscard]] detail::AxisView<3, Editable> linear(int axis) const;
    [[nodiscard]] detail::AxisView<3, Editable> angular(int axis) const;

private:
    detail::JointHandle<3> joint_;
};

/// The getters of `BallJointDef`'s fields are described there.
template <bool Editable = true>
class STROBE_API BallJoint {
public:
    explicit BallJoint(detail::JointHandle<3> joint) : joint_(joint) {}

    /// In radians, from 0 to pi.
    [[nodiscard]] float swing_angle() const;
    [[nodiscard]] float swing_limit() const;
    [[nodiscard]] RotationMotor motor() const;
    /// Has the twist's angle and limit, and can be given a motor and a spring of its own.
    [[nodiscard]] detail::AxisView<3, Editable> twist() const { return {joint_, detail::slot::twist}; }

    void set_swing_limit(float limit) const requires Editable;
    void set_motor(const RotationMotor& motor) const requires Editable;

private:
    detail::JointHandle<3> joint_;
};

/// The getters of `TargetJointDef`'s fields are described there.
template <int D, bool Editable = true>
class STROBE_API TargetJoint {
public:
    explicit TargetJoint(detail::JointHandle<D> joint) : joint_(joint) {}

    /// The joint's frame a.
    [[nodiscard]] Pose<D> target() const;
    [[nodiscard]] float max_force() const;
    [[nodiscard]] float max_torque() const;
    [[nodiscard]] float hertz() const;
    [[nodiscard]] float damping_ratio() const;

    void set_target(const Pose<D>& target) const requires Editable;
    /// Keeps the target's rotation.
    void set_target_position(const Position<D>& position) const requires Editable;
    void set_max_force(float max_force) const requires Editable;
    void set_max_torque(float max_torque) const requires Editable;
    void set_hertz(float hertz) const requires Editable;
    void set_damping_ratio(float damping_ratio) const requires Editable;

private:
    detail::JointHandle<D> joint_;
};

using HingeJoint2 = HingeJoint<2>;
using HingeJoint3 = HingeJoint<3>;
using SliderJoint2 = SliderJoint<2>;
using SliderJoint3 = SliderJoint<3>;
using DistanceJoint2 = DistanceJoint<2>;
using DistanceJoint3 = DistanceJoint<3>;
using WheelJoint2 = WheelJoint<2>;
using WheelJoint3 = WheelJoint<3>;
using TargetJoint2 = TargetJoint<2>;
using TargetJoint3 = TargetJoint<3>;

}  // namespace strobe

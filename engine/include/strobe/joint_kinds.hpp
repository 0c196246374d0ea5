#pragma once

/// @file
/// Views of what each kind of joint has of its own, as `Joint::hinge()` and the like return them. A `const World`
/// gives those named `Const`. A change wakes both bodies, and a bad value is misuse.

#include <strobe/detail/views.hpp>
#include <strobe/export.hpp>
#include <strobe/joint_axis.hpp>

namespace strobe {

namespace detail {
template <class Axis, int D>
Axis axis_view(JointHandle<D> joint, unsigned which = slot::only) {
    return JointViews::make<Axis>(joint, which);
}
}  // namespace detail

/// Reads a hinge, which is one axis.
template <int D>
class ConstHingeJoint : public ConstJointAxis<D> {
public:
    /// The axis's `position`, in radians, counting whole turns.
    [[nodiscard]] float angle() const { return this->position(); }
    /// The whole turns in that, to the nearest. The rest of the angle follows from the bodies' rotations.
    [[nodiscard]] int turns() const { return this->whole_turns(); }

private:
    friend struct detail::JointViews;
    explicit ConstHingeJoint(detail::JointHandle<D> joint)
        : ConstJointAxis<D>(detail::axis_view<ConstJointAxis<D>>(joint)) {}
};

/// Reads and edits a hinge, which is one axis.
template <int D>
class HingeJoint : public JointAxis<D> {
public:
    /// The axis's `position`, in radians, counting whole turns.
    [[nodiscard]] float angle() const { return this->position(); }
    /// The whole turns in that, to the nearest. The rest of the angle follows from the bodies' rotations.
    [[nodiscard]] int turns() const { return this->whole_turns(); }
    /// Changes the angle by whole turns, and moves no body: to restore a wound winch, say. Within 100,000 of zero.
    void set_turns(int turns) const { this->set_whole_turns(turns); }
    /// For code that only reads.
    operator ConstHingeJoint<D>() const { return detail::JointViews::recast<ConstHingeJoint<D>, D>(*this); }

private:
    friend struct detail::JointViews;
    explicit HingeJoint(detail::JointHandle<D> joint) : JointAxis<D>(detail::axis_view<JointAxis<D>>(joint)) {}
};

using ConstHingeJoint2 = ConstHingeJoint<2>;
using ConstHingeJoint3 = ConstHingeJoint<3>;
using HingeJoint2 = HingeJoint<2>;
using HingeJoint3 = HingeJoint<3>;

/// Reads a slider, which is one axis.
template <int D>
class ConstSliderJoint : public ConstJointAxis<D> {
public:
    /// The axis's `position`, in m.
    [[nodiscard]] float offset() const { return this->position(); }

private:
    friend struct detail::JointViews;
    explicit ConstSliderJoint(detail::JointHandle<D> joint)
        : ConstJointAxis<D>(detail::axis_view<ConstJointAxis<D>>(joint)) {}
};

/// Reads and edits a slider, which is one axis.
template <int D>
class SliderJoint : public JointAxis<D> {
public:
    /// The axis's `position`, in m.
    [[nodiscard]] float offset() const { return this->position(); }
    /// For code that only reads.
    operator ConstSliderJoint<D>() const { return detail::JointViews::recast<ConstSliderJoint<D>, D>(*this); }

private:
    friend struct detail::JointViews;
    explicit SliderJoint(detail::JointHandle<D> joint) : JointAxis<D>(detail::axis_view<JointAxis<D>>(joint)) {}
};

using ConstSliderJoint2 = ConstSliderJoint<2>;
using ConstSliderJoint3 = ConstSliderJoint<3>;
using SliderJoint2 = SliderJoint<2>;
using SliderJoint3 = SliderJoint<3>;

/// Reads a distance joint, which is one axis.
template <int D>
class ConstDistanceJoint : public ConstJointAxis<D> {
public:
    /// The axis's `position`, in m.
    [[nodiscard]] float length() const { return this->position(); }

private:
    friend struct detail::JointViews;
    explicit ConstDistanceJoint(detail::JointHandle<D> joint)
        : ConstJointAxis<D>(detail::axis_view<ConstJointAxis<D>>(joint)) {}
};

/// Reads and edits a distance joint, which is one axis.
template <int D>
class DistanceJoint : public JointAxis<D> {
public:
    /// The axis's `position`, in m.
    [[nodiscard]] float length() const { return this->position(); }
    /// For code that only reads.
    operator ConstDistanceJoint<D>() const { return detail::JointViews::recast<ConstDistanceJoint<D>, D>(*this); }

private:
    friend struct detail::JointViews;
    explicit DistanceJoint(detail::JointHandle<D> joint) : JointAxis<D>(detail::axis_view<JointAxis<D>>(joint)) {}
};

using ConstDistanceJoint2 = ConstDistanceJoint<2>;
using ConstDistanceJoint3 = ConstDistanceJoint<3>;
using DistanceJoint2 = DistanceJoint<2>;
using DistanceJoint3 = DistanceJoint<3>;

/// Reads a wheel's axes.
template <int D>
class ConstWheelJoint {
public:
    /// The spin about frame b's z. It has the def's `motor`.
    [[nodiscard]] ConstJointAxis<D> drive() const {
        return detail::axis_view<ConstJointAxis<D>>(joint_, detail::slot::drive);
    }
    /// The travel along frame a's y. It has the def's `limit` and `spring`.
    [[nodiscard]] ConstJointAxis<D> suspension() const {
        return detail::axis_view<ConstJointAxis<D>>(joint_, detail::slot::suspension);
    }
    /// The turn about frame a's y, in 3D. It has the def's `steering_limit` and `steering`.
    [[nodiscard]] ConstJointAxis<D> steering() const requires(D == 3) {
        return detail::axis_view<ConstJointAxis<D>>(joint_, detail::slot::steering);
    }

private:
    friend struct detail::JointViews;
    explicit ConstWheelJoint(detail::JointHandle<D> joint) : joint_(joint) {}

    detail::JointHandle<D> joint_;
};

/// Reads and edits a wheel's axes.
template <int D>
class WheelJoint {
public:
    /// The spin about frame b's z. It has the def's `motor`.
    [[nodiscard]] JointAxis<D> drive() const { return detail::axis_view<JointAxis<D>>(joint_, detail::slot::drive); }
    /// The travel along frame a's y. It has the def's `limit` and `spring`.
    [[nodiscard]] JointAxis<D> suspension() const {
        return detail::axis_view<JointAxis<D>>(joint_, detail::slot::suspension);
    }
    /// The turn about frame a's y, in 3D. It has the def's `steering_limit` and `steering`.
    [[nodiscard]] JointAxis<D> steering() const requires(D == 3) {
        return detail::axis_view<JointAxis<D>>(joint_, detail::slot::steering);
    }
    /// For code that only reads.
    operator ConstWheelJoint<D>() const { return detail::JointViews::make<ConstWheelJoint<D>>(joint_); }

private:
    friend struct detail::JointViews;
    explicit WheelJoint(detail::JointHandle<D> joint) : joint_(joint) {}

    detail::JointHandle<D> joint_;
};

using ConstWheelJoint2 = ConstWheelJoint<2>;
using ConstWheelJoint3 = ConstWheelJoint<3>;
using WheelJoint2 = WheelJoint<2>;
using WheelJoint3 = WheelJoint<3>;

template <int D>
class TargetJoint;

/// Reads a target joint.
template <int D>
class STROBE_API ConstTargetJoint {
public:
    [[nodiscard]] Pose<D> target() const;                                            ///< The joint's frame a.
    [[nodiscard]] Position<D> target_position() const { return target().position; }  ///< Of that frame.

    /// @{
    /// As in `TargetJointDef`.
    [[nodiscard]] float max_force() const;
    [[nodiscard]] float max_torque() const;
    [[nodiscard]] float hertz() const;
    [[nodiscard]] float damping_ratio() const;
    [[nodiscard]] float stiffness() const;
    [[nodiscard]] float damping() const;
    [[nodiscard]] float angular_stiffness() const;
    [[nodiscard]] float angular_damping() const;
    /// @}

private:
    friend struct detail::JointViews;
    friend class TargetJoint<D>;
    explicit ConstTargetJoint(detail::JointHandle<D> joint) : joint_(joint) {}

    detail::JointHandle<D> joint_;
};

/// Reads and edits a target joint.
template <int D>
class STROBE_API TargetJoint : public ConstTargetJoint<D> {
public:
    void set_target(const Pose<D>& target) const;                 ///< In body a's frame, or else in the world.
    void set_target_position(const Position<D>& position) const;  ///< Keeps the target's rotation.

    /// @{
    /// As in `TargetJointDef`.
    void set_max_force(float max_force) const;
    void set_max_torque(float max_torque) const;
    void set_hertz(float hertz) const;
    void set_damping_ratio(float damping_ratio) const;
    void set_stiffness(float stiffness) const;
    void set_damping(float damping) const;
    void set_angular_stiffness(float stiffness) const;
    void set_angular_damping(float damping) const;
    /// @}

private:
    friend struct detail::JointViews;
    explicit TargetJoint(detail::JointHandle<D> joint) : ConstTargetJoint<D>(joint) {}

    using ConstTargetJoint<D>::joint_;
};

using ConstTargetJoint2 = ConstTargetJoint<2>;
using ConstTargetJoint3 = ConstTargetJoint<3>;
using TargetJoint2 = TargetJoint<2>;
using TargetJoint3 = TargetJoint<3>;

/// Reads a ball joint.
class STROBE_API ConstBallJoint {
public:
    [[nodiscard]] float swing_angle() const;               ///< In radians, from 0 to pi.
    [[nodiscard]] float swing_limit() const;               ///< As in `BallJointDef`.
    [[nodiscard]] float swing_limit_y() const;             ///< Likewise. For a round cone it is `swing_limit`.
    [[nodiscard]] RotationMotor motor() const;             ///< Likewise.
    [[nodiscard]] LimitSpring swing_limit_spring() const;  ///< The def's `limit_spring`, for the swing alone.
    /// Has the twist's angle and limit.
    [[nodiscard]] ConstJointAxis<3> twist() const {
        return detail::axis_view<ConstJointAxis<3>>(joint_, detail::slot::twist);
    }

private:
    friend struct detail::JointViews;
    friend class BallJoint;
    explicit ConstBallJoint(detail::JointHandle<3> joint) : joint_(joint) {}

    detail::JointHandle<3> joint_;
};

/// Reads and edits a ball joint.
class STROBE_API BallJoint : public ConstBallJoint {
public:
    void set_swing_limit(float limit) const;                       ///< For a round cone.
    void set_swing_limits(float about_x, float about_y) const;     ///< For an elliptical one.
    void set_motor(const RotationMotor& motor) const;              ///< As in `BallJointDef`.
    void set_swing_limit_spring(const LimitSpring& spring) const;  ///< The def's `limit_spring`, for the swing alone.
    /// Has the twist's angle and limit, and can be given a motor and a spring of its own.
    [[nodiscard]] JointAxis<3> twist() const { return detail::axis_view<JointAxis<3>>(joint_, detail::slot::twist); }

private:
    friend struct detail::JointViews;
    explicit BallJoint(detail::JointHandle<3> joint) : ConstBallJoint(joint) {}
};

/// Reads the axes of a six-degree-of-freedom joint. `axis` is 0, 1 or 2, for x, y or z. Any other is misuse.
class STROBE_API ConstSixDofJoint {
public:
    [[nodiscard]] ConstJointAxis<3> linear(int axis) const;   ///< Along it.
    [[nodiscard]] ConstJointAxis<3> angular(int axis) const;  ///< About it.

private:
    friend struct detail::JointViews;
    explicit ConstSixDofJoint(detail::JointHandle<3> joint) : joint_(joint) {}

    detail::JointHandle<3> joint_;
};

/// Reads and edits the axes of a six-degree-of-freedom joint. `axis` is 0, 1 or 2, for x, y or z. Any other is misuse.
class STROBE_API SixDofJoint {
public:
    [[nodiscard]] JointAxis<3> linear(int axis) const;   ///< Along it.
    [[nodiscard]] JointAxis<3> angular(int axis) const;  ///< About it.
    /// For code that only reads.
    operator ConstSixDofJoint() const { return detail::JointViews::make<ConstSixDofJoint>(joint_); }

private:
    friend struct detail::JointViews;
    explicit SixDofJoint(detail::JointHandle<3> joint) : joint_(joint) {}

    detail::JointHandle<3> joint_;
};

}  // namespace strobe

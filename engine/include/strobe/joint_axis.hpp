#pragma once

/// @file
/// Views of one axis of a joint. On a turning axis, read radians for metres and torque for force.

#include <strobe/detail/views.hpp>
#include <strobe/export.hpp>
#include <strobe/joint_def.hpp>

namespace strobe {

template <int D>
class JointAxis;

/// Reads an axis. Safe to keep until its world is destroyed.
template <int D>
class STROBE_API ConstJointAxis {
public:
    /// The offset or angle, in m.
    [[nodiscard]] float position() const;
    /// In m/s.
    [[nodiscard]] float speed() const;
    /// At the end of the last step, in N.
    [[nodiscard]] float motor_force() const;
    /// @{
    /// As in the joint's def.
    [[nodiscard]] Range limit() const;
    [[nodiscard]] Motor motor() const;
    [[nodiscard]] Spring spring() const;
    [[nodiscard]] LimitSpring limit_spring() const;
    /// @}

protected:
    [[nodiscard]] int whole_turns() const;

private:
    friend struct detail::JointViews;
    friend class JointAxis<D>;
    ConstJointAxis(detail::JointHandle<D> joint, unsigned slot) : joint_(joint), slot_(slot) {}

    detail::JointHandle<D> joint_;
    unsigned slot_;
};

using ConstJointAxis2 = ConstJointAxis<2>;
using ConstJointAxis3 = ConstJointAxis<3>;

/// Reads and edits an axis. A change wakes both bodies. A bad value is misuse, and changes nothing.
template <int D>
class STROBE_API JointAxis : public ConstJointAxis<D> {
public:
    /// @{
    /// As in the joint's def.
    void set_limit(const Range& limit) const;
    void set_motor(const Motor& motor) const;
    void set_spring(const Spring& spring) const;
    void set_limit_spring(const LimitSpring& spring) const;
    /// @}

protected:
    void set_whole_turns(int turns) const;

private:
    friend struct detail::JointViews;
    JointAxis(detail::JointHandle<D> joint, unsigned slot) : ConstJointAxis<D>(joint, slot) {}

    using ConstJointAxis<D>::joint_;
    using ConstJointAxis<D>::slot_;
};

using JointAxis2 = JointAxis<2>;
using JointAxis3 = JointAxis<3>;

}  // namespace strobe

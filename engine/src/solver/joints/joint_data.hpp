#pragma once

// What the solver knows of a joint.

#include <strobe/joint_kinds.hpp>

#include <array>

#include "core/index.hpp"
#include "math/record.hpp"
#include "math/rotor.hpp"

namespace strobe::detail {

/// The two frames, each placed about its body's centre of mass.
template <int D, class T = float>
struct alignas(record_alignment<T>) JointFrames {
    Vector<D, T> anchor_a;
    Vector<D, T> anchor_b;
    Rotor<D, T> rotation_a;
    Rotor<D, T> rotation_b;
    Rotor<D, T> motor_target;  ///< Of a ball joint, in frame a.
};

/// What a joint carries from step to step, in world axes.
template <int D, class T = float>
struct alignas(record_alignment<T>) JointMemory {
    Vector<D, T> linear_force;  ///< Of its lock or servo, in the last substep.
    Spin<D, T> angular_force;
    Vector<D, T> mean_force;  ///< Of all its parts on body b, over the step.
    Spin<D, T> mean_torque;
    T twist;  ///< Counting whole turns.

    static JointMemory zero() {
        return {Vector<D, T>::Zero(), Spin<D, T>::Zero(), Vector<D, T>::Zero(), Spin<D, T>::Zero(), T(0)};
    }
};

/// A `Range`, a `Motor` and a `Spring`.
template <int D, class T = float>
struct alignas(record_alignment<T>) AxisSettings {
    T min;
    T max;
    T motor_max_force;
    T spring_hertz;
    T motor_speed;
    T motor_target;
    T motor_hertz;
    T motor_damping_ratio;
    T spring_damping_ratio;
    T spring_rest;

    [[nodiscard]] bool is_idle() const {
        return min == -infinity && max == infinity && motor_max_force == 0 && spring_hertz == 0;
    }
    friend bool operator==(const AxisSettings&, const AxisSettings&) = default;
};

/// In the last substep.
template <int D, class T = float>
struct alignas(record_alignment<T>) AxisForces {
    T lower;
    T upper;
    T motor;
    T spring;
};

template <int D>
struct AxisData {
    AxisSettings<D> settings;
    AxisForces<D> forces;
};

inline constexpr std::size_t max_joint_axes = 6;

template <int D>
struct JointData {
    JointFrames<D> frames;
    JointMemory<D> memory;
    std::array<Index, max_joint_axes> axes;  ///< By slot, into the table of `AxisData`.
};

}  // namespace strobe::detail

#pragma once

// What the solver knows of a joint.

#include <strobe/joint_kinds.hpp>

#include <array>

#include "core/index.hpp"
#include "math/record.hpp"
#include "math/world_point.hpp"
#include "solver/softness.hpp"

namespace strobe::detail {

/// The two frames, each placed about its body's centre of mass.
template <int D, class T = float>
struct alignas(record_alignment<T>) JointFrames {
    Vector<D, T> anchor_a;
    Vector<D, T> anchor_b;
    Rotor<D, T> rotation_a;
    Rotor<D, T> rotation_b;
    Rotor<D, T> motor_target;  ///< Of a ball joint, in frame a.
    Vector<D, T> base;         ///< As in `JointRecord`.

    /// Between the two points that the anchors are measured from.
    [[nodiscard]] Vector<D, T> offset(const SplitPoint<D, T>& center_a, const SplitPoint<D, T>& center_b) const {
        return center_b - SplitPoint<D, T>{center_a.high + base, center_a.low};
    }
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
    void blend_with(const JointMemory& before, const T& share) {
        blend(linear_force, before.linear_force, share);
        blend(angular_force, before.angular_force, share);
    }
};

/// An `AxisDef`.
template <int D, class T = float>
struct alignas(record_alignment<T>) AxisSettings {
    T min;
    T max;
    T motor_max_force;
    T motor_speed;
    SpringRate<T> motor_spring;
    SpringRate<T> spring;
    SpringRate<T> limit_spring;
    T motor_target;
    T spring_rest;

    [[nodiscard]] bool is_idle() const {
        return min == -infinity && max == infinity && motor_max_force == 0 && !spring.is_on();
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

    void blend_with(const AxisForces& before, const T& share) {
        for (const auto force : {&AxisForces::lower, &AxisForces::upper, &AxisForces::motor, &AxisForces::spring})
            blend(this->*force, before.*force, share);
    }
};

template <int D>
struct AxisData {
    AxisSettings<D> settings;
    AxisForces<D> forces;

    void fields(auto& archive) const {
        archive("limit", settings.min, settings.max);
        archive("motor", settings.motor_speed, settings.motor_max_force, settings.motor_target, settings.motor_spring);
        archive("spring", settings.spring, settings.spring_rest);
        archive("limit_spring", settings.limit_spring);
        archive.cached("axis forces", forces.lower, forces.upper, forces.motor, forces.spring);
    }
};

inline constexpr std::size_t max_joint_axes = 6;

template <int D>
struct JointData {
    JointFrames<D> frames;
    JointMemory<D> memory;
    std::array<Index, max_joint_axes> axes;  ///< By slot, into the table of `AxisData`.

    void fields(auto& archive) const {
        archive("motor.target", frames.motor_target);
        archive.cached("force", memory.mean_force, memory.linear_force);
        archive.cached("torque", memory.mean_torque, memory.angular_force);
        archive("twist", memory.twist);
        archive.derived("from its record", frames.anchor_a, frames.anchor_b, frames.rotation_a, frames.rotation_b,
                        frames.base, axes);
    }
};

}  // namespace strobe::detail

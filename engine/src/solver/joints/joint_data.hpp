#pragma once

// What the solver knows of a joint.

#include <strobe/joint_kinds.hpp>

#include <array>
#include <tuple>
#include <type_traits>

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
    /// In 3D, a ball joint's swing limit about x over that about y.
    [[no_unique_address]] std::conditional_t<D == 3, T, std::tuple<>> swing_aspect;

    static JointFrames unplaced() {
        JointFrames frames{Vector<D>::Zero(),
                           Vector<D>::Zero(),
                           Rotor<D>::identity(),
                           Rotor<D>::identity(),
                           Rotor<D>::identity(),
                           Vector<D>::Zero(),
                           {}};
        if constexpr (D == 3) frames.swing_aspect = 1;
        return frames;
    }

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
    void zero_tiny(float unit) {
        zero_tiny_forces(unit, linear_force);
        zero_tiny_forces(square(unit), angular_force);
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
    /// The speed that a servo of `N` axes aims for, in frame a's axes. It has no target or spring, and keeps that in
    /// their place.
    template <int N>
    [[nodiscard]] Vector<N, T> servo_speed() const {
        return Vector<N, T>::from([&](int i) { return i == 0 ? motor_speed : i == 1 ? motor_target : spring_rest; });
    }
    template <int N>
    void set_servo_speed(const Vector<N, T>& speed) {
        const std::array places{&motor_speed, &motor_target, &spring_rest};
        for (int i = 0; i < N; ++i) *places[static_cast<std::size_t>(i)] = speed[i];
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
    void zero_tiny(float scale) { zero_tiny_forces(scale, lower, upper, motor, spring); }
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
    Index machine = no_index;                ///< Into the table of `MachineData`, if it is a gear, a pulley or a path.

    void fields(auto& archive) const {
        archive("motor.target", frames.motor_target);
        if constexpr (D == 3) archive("swing aspect", frames.swing_aspect);
        archive.cached("force", memory.mean_force, memory.linear_force);
        archive.cached("torque", memory.mean_torque, memory.angular_force);
        archive("twist", memory.twist);
        archive.derived("from its record", frames.anchor_a, frames.anchor_b, frames.rotation_a, frames.rotation_b,
                        frames.base, axes, machine);
    }
};

}  // namespace strobe::detail

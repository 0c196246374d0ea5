#pragma once

// Each kind of joint, as an assembly of parts. A kind lists the parts in each space in the order that they are solved,
// and aims them at a pose. `pivot()`, if it has one, is the lock that the other space's parts work around.
//
// `aim_angular` is called only if some angular part is active.

#include <tuple>

#include "solver/joints/joint_parts.hpp"

namespace strobe::detail {

template <int D, class T>
using LinearMobility = Symmetric<D, T>;
template <int D, class T>
using AngularMobility = Symmetric<spin_axes<D>, T>;

/// The turn from `from` to `to`, in world axes.
template <int D, class T>
Spin<D, T> turn_between(const Rotor<D, T>& from, const Rotor<D, T>& to) {
    return (to * from.inverse()).to_spin();
}

/// Every axis of a frame but one.
template <int D, class T>
std::array<Vector<D, T>, D - 1> axes_except(const Matrix<D, D, T>& frame, int free) {
    std::array<Vector<D, T>, D - 1> axes;
    for (int i = 1; i < D; ++i) axes[static_cast<std::size_t>(i - 1)] = frame.col((free + i) % D);
    return axes;
}

template <int D, class T>
struct PinParts {
    Lock<D, T> point;

    auto& pivot() { return point; }
    auto linear() { return std::tie(point); }
    auto angular() { return std::tuple(); }

    void aim_linear(const JointPose<D, T>& pose, const LinearMobility<D, T>& mobility) {
        point.hold_all(mobility, pose.gap);
    }
    void aim_angular(const JointPose<D, T>& /*pose*/, const AngularMobility<D, T>& /*mobility*/) {}
};

template <int D, class T>
struct HingeParts {
    Lock<D, T> point;
    [[no_unique_address]] std::conditional_t<D == 3, Lock<3, T>, std::tuple<>> alignment;
    Turning<D, T, slot::only> turning;

    auto& pivot() { return point; }
    auto linear() { return std::tie(point); }
    auto angular() {
        if constexpr (D == 3) {
            return std::tie(turning, alignment);
        } else {
            return std::tie(turning);
        }
    }

    void aim_linear(const JointPose<D, T>& pose, const LinearMobility<D, T>& mobility) {
        point.hold_all(mobility, pose.gap);
    }
    void aim_angular(const JointPose<D, T>& pose, const AngularMobility<D, T>& mobility) {
        if constexpr (D == 3) {
            const SwingTwist<T> parts(pose);
            alignment.hold(mobility, axes_except<3, T>(parts.axes(), 2), parts.small_swing());
            if (turning.is_active()) turning.follow(mobility, spin_of(pose, parts));
        } else {
            turning.follow(mobility, twist_of(pose));
        }
    }
};

template <int D, class T>
struct SliderParts {
    static constexpr bool pivot_is_angular = true;
    Lock<spin_axes<D>, T> rotation;
    Lock<D, T> rail;
    Sliding<D, T, slot::only> sliding;

    auto& pivot() { return rotation; }
    auto linear() { return std::tie(sliding, rail); }
    auto angular() { return std::tie(rotation); }

    void aim_linear(const JointPose<D, T>& pose, const LinearMobility<D, T>& mobility) {
        const Matrix<D, D, T> frame = pose.a.matrix();
        const Coordinate<D, T> offset = offset_along<D, T>(pose, frame.col(0));
        sliding.follow(mobility, offset);
        rail.hold(mobility, axes_except<D, T>(frame, 0), pose.gap - offset.direction * offset.position);
    }
    void aim_angular(const JointPose<D, T>& pose, const AngularMobility<D, T>& mobility) {
        rotation.hold_all(mobility, turn_between(pose.a, pose.b));
    }
};

template <int D, class T>
struct DistanceParts {
    Sliding<D, T, slot::only> stretching;

    auto linear() { return std::tie(stretching); }
    auto angular() { return std::tuple(); }

    void aim_linear(const JointPose<D, T>& pose, const LinearMobility<D, T>& mobility) {
        stretching.follow(mobility, distance_of(pose));
    }
    void aim_angular(const JointPose<D, T>& /*pose*/, const AngularMobility<D, T>& /*mobility*/) {}
};

template <int D, class T>
struct WeldParts {
    Lock<D, T> point;
    Lock<spin_axes<D>, T> rotation;

    auto& pivot() { return point; }
    auto linear() { return std::tie(point); }
    auto angular() { return std::tie(rotation); }

    void aim_linear(const JointPose<D, T>& pose, const LinearMobility<D, T>& mobility) {
        point.hold_all(mobility, pose.gap);
    }
    void aim_angular(const JointPose<D, T>& pose, const AngularMobility<D, T>& mobility) {
        rotation.hold_all(mobility, turn_between(pose.a, pose.b));
    }
};

template <int D, class T>
struct WheelParts {
    struct Steered {
        Turning<3, T, slot::steering> steering;
        Lock<3, T> camber;
    };
    Lock<D, T> rail;
    Sliding<D, T, slot::suspension> suspension;
    Turning<D, T, slot::drive> drive;
    [[no_unique_address]] std::conditional_t<D == 3, Steered, std::tuple<>> steered;

    auto& pivot() { return rail; }
    auto linear() { return std::tie(suspension, rail); }
    auto angular() {
        if constexpr (D == 3) {
            return std::tie(drive, steered.steering, steered.camber);
        } else {
            return std::tie(drive);
        }
    }

    void aim_linear(const JointPose<D, T>& pose, const LinearMobility<D, T>& mobility) {
        const Matrix<D, D, T> frame = pose.a.matrix();
        const Coordinate<D, T> offset = offset_along<D, T>(pose, frame.col(1));
        suspension.follow(mobility, offset);
        rail.hold(mobility, axes_except<D, T>(frame, 1), pose.gap - offset.direction * offset.position);
    }
    void aim_angular(const JointPose<D, T>& pose, const AngularMobility<D, T>& mobility) {
        if constexpr (D == 3) {
            const SwingTwist<T> parts(pose);
            const Matrix<3, 3, T> frame = pose.a.matrix();
            const Vector<3, T> axle = parts.axes().col(2);
            drive.follow(mobility, spin_of(pose, parts));
            steered.steering.follow(mobility, steering_of(frame, axle));
            // The axle stays square to y. Turning about axle x y tips it towards y.
            const Vector<3, T> across = cross(axle, frame.col(1));
            const Vector<3, T> forward = across * inverse_or_zero(length(across));
            steered.camber.hold(mobility, std::array{forward}, forward * axle.dot(frame.col(1)));
        } else {
            drive.follow(mobility, twist_of(pose));
        }
    }
};

template <int D, class T>
struct TargetParts {
    Servo<D, T, slot::pull> pull;
    Servo<spin_axes<D>, T, slot::turn> turn;

    auto linear() { return std::tie(pull); }
    auto angular() { return std::tie(turn); }

    void aim_linear(const JointPose<D, T>& pose, const LinearMobility<D, T>& mobility) { pull.aim(mobility, pose.gap); }
    void aim_angular(const JointPose<D, T>& pose, const AngularMobility<D, T>& mobility) {
        turn.aim(mobility, turn_between(pose.a, pose.b));
    }
};

template <class T>
struct BallParts {
    Lock<3, T> point;
    Servo<3, T, slot::rotation_motor> motor;
    Turning<3, T, slot::twist> twisting;
    Turning<3, T, slot::swing> swinging;
    Rotor<3, T> motor_target;

    auto& pivot() { return point; }
    auto linear() { return std::tie(point); }
    auto angular() { return std::tie(motor, twisting, swinging); }

    void aim_linear(const JointPose<3, T>& pose, const LinearMobility<3, T>& mobility) {
        point.hold_all(mobility, pose.gap);
    }
    void aim_angular(const JointPose<3, T>& pose, const AngularMobility<3, T>& mobility) {
        if (motor.is_active()) motor.aim(mobility, turn_between(pose.a * motor_target, pose.b));
        const SwingTwist<T> parts(pose);
        if (twisting.is_active()) twisting.follow(mobility, twist_of(pose, parts));
        if (swinging.is_active()) swinging.follow(mobility, parts.cone());
    }
};

/// Its frames and slots are given with the twist axis as z.
template <class T>
struct SixDofParts {
    template <template <int, class, unsigned, bool> class Axis, unsigned First>
    struct Axes {
        Axis<3, T, First, true> x;
        Axis<3, T, First + 1, true> y;
        Axis<3, T, First + 2, true> z;
        Lock<3, T> lock;

        auto parts() { return std::tie(x, y, z, lock); }
        void aim(const Symmetric<3, T>& mobility, const std::array<Coordinate<3, T>, 3>& coordinates) {
            const std::array<Freedom<3, T>*, 3> freedoms{&x, &y, &z};
            std::array<Vector<3, T>, 3> directions;
            Vector<3, T> error = Vector<3, T>::Zero();
            for (std::size_t i = 0; i < 3; ++i) {
                freedoms[i]->follow(mobility, coordinates[i]);
                const std::array<Vector<3, T>, 2> held = freedoms[i]->for_lock(coordinates[i]);
                directions[i] = held[0];
                error += held[1];
            }
            lock.hold(mobility, directions, error);
        }
    };
    Axes<Sliding, slot::first_linear> sliding;
    Axes<Turning, slot::first_angular> turning;

    auto& pivot() { return sliding.lock; }
    auto linear() { return sliding.parts(); }
    auto angular() { return turning.parts(); }

    void aim_linear(const JointPose<3, T>& pose, const LinearMobility<3, T>& mobility) {
        const Matrix<3, 3, T> frame = pose.a.matrix();
        const auto offset = [&](int axis) { return offset_along<3, T>(pose, frame.col(axis)); };
        sliding.aim(mobility, {offset(0), offset(1), offset(2)});
    }
    void aim_angular(const JointPose<3, T>& pose, const AngularMobility<3, T>& mobility) {
        const SwingTwist<T> parts(pose);
        const Spin<3, T> swing = parts.swing();
        const auto swing_about = [&](int axis) { return Coordinate<3, T>{swing[axis], parts.axes().col(axis)}; };
        turning.aim(mobility, {swing_about(0), swing_about(1), twist_of(pose, parts)});
    }
};

}  // namespace strobe::detail

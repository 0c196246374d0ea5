#pragma once

// Each kind of joint, as an assembly of parts. The comment on a kind gives each part's error C or coordinate q, and its
// rate, in the notation of joint_pose.hpp. The effective masses, biases and bounds are in joint_parts.hpp.
//
// `linear()` and `angular()` list the parts in each space, in the order in which they are solved. `aim_linear` and
// `aim_angular` compute their errors and directions from a pose, and `aim_angular` is called only if some angular part
// is active. `pivot()`, if a kind has it, is the lock that joint_batch.hpp eliminates from the other space.
//
// `Family` supplies the types of the parts: those that `JointBatch` solves in SIMD lanes, or those that make rows for
// the direct solve.

#include <tuple>
#include <type_traits>

#include "solver/joints/joint_pose.hpp"

namespace strobe::detail {

template <class Family, int N>
using LockOf = typename Family::template Lock<N>;
template <class Family, int N, unsigned Slot>
using ServoOf = typename Family::template Servo<N, Slot>;
template <class Family, unsigned Slot, bool CanLock = false>
using SlidingOf = typename Family::template Sliding<Slot, CanLock>;
template <class Family, unsigned Slot, bool CanLock = false>
using TurningOf = typename Family::template Turning<Slot, CanLock>;

template <int D, class T>
using LinearMobility = Symmetric<D, T>;
template <int D, class T>
using AngularMobility = Symmetric<spin_axes<D>, T>;

/// The rotation from `from` to `to`, as its axis times its angle, in world axes. As an error C between two frames, it
/// has the rate dw to first order in C.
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

/// Holds the two anchors together, and leaves rotation free.
///
///     point    Lock    C = d    C' = dv
template <int D, class T, class Family>
struct PinParts {
    LockOf<Family, D> point;

    auto& pivot() { return point; }
    auto linear() { return std::tie(point); }
    auto angular() { return std::tuple(); }

    void aim_linear(const JointPose<D, T>& pose, const LinearMobility<D, T>& mobility) {
        point.hold_all(mobility, pose.gap);
    }
    void aim_angular(const JointPose<D, T>& /*pose*/, const AngularMobility<D, T>& /*mobility*/) {}
};

/// A pin that turns only about z. With phi and s the angle and axis of the swing (see `SwingTwist`):
///
///     point        Lock       C = d                   C' = dv
///     alignment    Lock       C = 2 sin(phi / 2) s    C' = the part of dw perpendicular to b_z, to first order in C
///     turning      Freedom    q = the twist           q' = b_z . dw
///
/// In 2D there is no alignment, and q' = dw.
template <int D, class T, class Family>
struct HingeParts {
    LockOf<Family, D> point;
    [[no_unique_address]] std::conditional_t<D == 3, LockOf<Family, 3>, std::tuple<>> alignment;
    TurningOf<Family, slot::only> turning;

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

/// Allows only translation along a_x.
///
///     rotation    Lock       C = turn_between(a, b)    C' = dw
///     sliding     Freedom    q = a_x . d               q' = a_x . dv
///     rail        Lock       C = d - q a_x             C' = the part of dv perpendicular to a_x
template <int D, class T, class Family>
struct SliderParts {
    static constexpr bool pivot_is_angular = true;
    LockOf<Family, spin_axes<D>> rotation;
    LockOf<Family, D> rail;
    SlidingOf<Family, slot::only> sliding;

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

/// Constrains only the distance between the anchors. A rigid rod has equal limits, and so uses both stops.
///
///     stretching    Freedom    q = |d|    q' = (d / |d|) . dv
template <int D, class T, class Family>
struct DistanceParts {
    SlidingOf<Family, slot::only> stretching;

    auto linear() { return std::tie(stretching); }
    auto angular() { return std::tuple(); }

    void aim_linear(const JointPose<D, T>& pose, const LinearMobility<D, T>& mobility) {
        stretching.follow(mobility, distance_of(pose));
    }
    void aim_angular(const JointPose<D, T>& /*pose*/, const AngularMobility<D, T>& /*mobility*/) {}
};

/// Allows no relative motion.
///
///     point       Lock    C = d                     C' = dv
///     rotation    Lock    C = turn_between(a, b)    C' = dw
template <int D, class T, class Family>
struct WeldParts {
    LockOf<Family, D> point;
    LockOf<Family, spin_axes<D>> rotation;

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

/// Frame b travels along a_y and spins about its axle b_z. In 3D it also steers about a_y.
///
///     suspension    Freedom    q = a_y . d                        q' = a_y . dv
///     rail          Lock       C = d - q a_y                      C' = the part of dv perpendicular to a_y
///     drive         Freedom    q = the twist                      q' = b_z . dw, or dw in 2D
///     steering      Freedom    q = atan2(b_z . a_x, b_z . a_z)    q' = (a_y - (b_z . a_y) b_z) . dw
///     camber        Lock       C = b_z . a_y                      C' = (b_z x a_y) . dw
///
/// The camber lock normalises its axis b_z x a_y, whose length is already 1 where C is zero.
template <int D, class T, class Family>
struct WheelParts {
    struct Steered {
        TurningOf<Family, slot::steering> steering;
        LockOf<Family, 3> camber;
    };
    LockOf<Family, D> rail;
    SlidingOf<Family, slot::suspension> suspension;
    TurningOf<Family, slot::drive> drive;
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
            // The axle stays perpendicular to a_y. A rotation about axle x a_y tilts it towards a_y.
            const Vector<3, T> across = cross(axle, frame.col(1));
            const Vector<3, T> forward = across * inverse_or_zero(length(across));
            steered.camber.hold(mobility, std::array{forward}, forward * axle.dot(frame.col(1)));
        } else {
            drive.follow(mobility, twist_of(pose));
        }
    }
};

/// Pulls frame b towards frame a with a bounded force and a bounded torque. It has no lock, and so no pivot.
///
///     pull    Servo    C = d                     C' = dv
///     turn    Servo    C = turn_between(a, b)    C' = dw
template <int D, class T, class Family>
struct TargetParts {
    ServoOf<Family, D, slot::pull> pull;
    ServoOf<Family, spin_axes<D>, slot::turn> turn;

    auto linear() { return std::tie(pull); }
    auto angular() { return std::tie(turn); }

    void aim_linear(const JointPose<D, T>& pose, const LinearMobility<D, T>& mobility) { pull.aim(mobility, pose.gap); }
    void aim_angular(const JointPose<D, T>& pose, const AngularMobility<D, T>& mobility) {
        turn.aim(mobility, turn_between(pose.a, pose.b));
    }
};

/// A pin with a motor and limits on its rotation. See `SwingTwist` for the swing's phi and s, and for the twist axis.
///
///     point       Lock       C = d                                  C' = dv
///     motor       Servo      C = turn_between(a motor_target, b)    C' = dw
///     twisting    Freedom    q = the twist                          q' = twist_axis . dw, exact at zero swing
///     swinging    Freedom    q = phi                                q' = s . dw
template <class T, class Family>
struct BallParts {
    LockOf<Family, 3> point;
    ServoOf<Family, 3, slot::rotation_motor> motor;
    TurningOf<Family, slot::twist> twisting;
    TurningOf<Family, slot::swing> swinging;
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

/// Six coordinates, each a `Freedom`. In each space, one `Lock` holds those whose limits are equal, with
/// C = sum(e (q - min)). The frames and slots are given with z as the twist axis.
///
///     sliding x, y, z    q = a_i . d           q' = a_i . dv
///     turning x, y       q = a_i . (phi s)     q' = (axis i of `SwingTwist::axes`) . dw
///     turning z          q = the twist         q' = twist_axis . dw
///
/// The three angular rates are exact, and their directions orthogonal, only at zero swing.
template <class T, class Family>
struct SixDofParts {
    template <template <class, unsigned, bool> class Axis, unsigned First>
    struct Axes {
        Axis<Family, First, true> x;
        Axis<Family, First + 1, true> y;
        Axis<Family, First + 2, true> z;
        LockOf<Family, 3> lock;

        auto parts() { return std::tie(x, y, z, lock); }
        void aim(const Symmetric<3, T>& mobility, const std::array<Coordinate<3, T>, 3>& coordinates) {
            x.follow(mobility, coordinates[0]);
            y.follow(mobility, coordinates[1]);
            z.follow(mobility, coordinates[2]);
            if constexpr (requires { x.for_lock(coordinates[0]); }) {
                const std::array held{x.for_lock(coordinates[0]), y.for_lock(coordinates[1]),
                                      z.for_lock(coordinates[2])};
                lock.hold(mobility, std::array{held[0][0], held[1][0], held[2][0]},
                          held[0][1] + held[1][1] + held[2][1]);
            }
        }
    };
    Axes<SlidingOf, slot::first_linear> sliding;
    Axes<TurningOf, slot::first_angular> turning;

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

/// Calls `use(std::type_identity<Parts>)` with the parts of a kind, if the dimension has it.
template <int D, class T, class Family, class Use>
constexpr void with_joint_kind(JointKind kind, const Use& use) {
    switch (kind) {
        case JointKind::Hinge: return use(std::type_identity<HingeParts<D, T, Family>>{});
        case JointKind::Slider: return use(std::type_identity<SliderParts<D, T, Family>>{});
        case JointKind::Distance: return use(std::type_identity<DistanceParts<D, T, Family>>{});
        case JointKind::Weld: return use(std::type_identity<WeldParts<D, T, Family>>{});
        case JointKind::Wheel: return use(std::type_identity<WheelParts<D, T, Family>>{});
        case JointKind::Target: return use(std::type_identity<TargetParts<D, T, Family>>{});
        case JointKind::Ball:
            if constexpr (D == 3) use(std::type_identity<BallParts<T, Family>>{});
            return;
        case JointKind::SixDof:
            if constexpr (D == 3) use(std::type_identity<SixDofParts<T, Family>>{});
            return;
    }
}

}  // namespace strobe::detail

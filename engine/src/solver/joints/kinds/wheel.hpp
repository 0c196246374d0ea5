#pragma once

#include "solver/joints/assembly.hpp"

namespace strobe::detail {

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

}  // namespace strobe::detail

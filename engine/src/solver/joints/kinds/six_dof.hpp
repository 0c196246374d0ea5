#pragma once

#include "solver/joints/assembly.hpp"

namespace strobe::detail {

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

}  // namespace strobe::detail

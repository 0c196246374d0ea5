#pragma once

// Each kind of joint, in `kinds`, is an assembly of parts. The comment on a kind gives each part's error C or
// coordinate q, and its rate, in the notation of joint_pose.hpp. The effective masses, biases and bounds are in
// joint_parts.hpp.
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

}  // namespace strobe::detail

#pragma once

// Rods, strips and rope links in 3D, while they touch or are jointed.
//
// The solver holds each body's inertia in world axes still for a step. A rod's moment about its length is thousands of
// times less than the others, so it spins very fast that way, and once the rod has swung a little, the solver would
// take part of that spin for a swing, and give it the energy of one. So for the length of a step, a slender body's spin
// is kept in axes that swing with it. A stouter top, such as a cone or a can that rolls, needs this only while it spins
// fast.
//
// A free symmetric top turns by exp(t L / I) exp(t (1 - k) s a), where a is its axis, s its spin about that, I its
// moment across it, and k the ratio of the two moments. The first factor is the swing and the second the twist. In axes
// that follow the swing, the spin and the inertia are both constant, exactly as the solver assumes.
//
// But those axes also turn about a, at the rate k s, while contacts stay where the step began. On a can that rolls,
// that is radians in a step, and its contacts would push it the wrong way. So a top's axes follow only the part of the
// swing that is across a. In those the inertia is still constant, and the spin across a precesses at the rate k s.

#include "math/rotor.hpp"

namespace strobe::detail {

/// The axis of the least moment, by power iteration. The other two eigenvalues are about k / (1 + 2 k) of the trace,
/// which is taken off first, so that each round leaves about a tenth of the error at most. `axial_share` is k.
template <class T>
Vector<3, T> long_axis_of(const Symmetric<3, T>& inverse_inertia, const T& axial_share) {
    const T across = inverse_inertia.trace() * axial_share / (T(1) + T(2) * axial_share);
    const Symmetric<3, T> shifted = inverse_inertia + Symmetric<3, T>::diagonal(Vector<3, T>::Constant(-across));
    const Symmetric<3, T> w = shifted * inverse_or_zero(shifted.trace());
    const auto column = [&](int j) { return Vector<3, T>(w(0, j), w(1, j), w(2, j)); };
    Vector<3, T> axis = select(w(0, 0) > w(1, 1), column(0), column(1));
    axis = select(w(2, 2) > max(w(0, 0), w(1, 1)), column(2), axis);
    for (int round = 0; round < 4; ++round) axis = w * axis;
    return axis * inverse_or_zero(length(axis));
}

/// The part of a spin, or of a turn, that is not swing. The axes follow `swung_share` of the spin about a: k, or 0.
template <class T>
Spin<3, T> twist_part(const Spin<3, T>& spin, const Vector<3, T>& long_axis, const T& swung_share) {
    return long_axis * (long_axis.dot(spin) * (T(1) - swung_share));
}

/// `spin` after `time` of precessing at `share` of its rate about the long axis, by the implicit midpoint rule.
template <class T>
Spin<3, T> precessed(const Spin<3, T>& spin, const Vector<3, T>& long_axis, const T& share, float time) {
    const T half_angle = share * long_axis.dot(spin) * T(time / 2);
    const Spin<3, T> ahead = cross(long_axis, spin);
    return spin + (ahead + cross(long_axis, ahead) * half_angle) * (T(2) * half_angle / (T(1) + square(half_angle)));
}

/// `swing`, continued by `turn`, which is given in the swinging axes.
template <class T>
Rotor<3, T> swung(const Rotor<3, T>& swing, const Spin<3, T>& turn) {
    return turned(swing, Spin<3, T>(swing * turn));
}

}  // namespace strobe::detail

#pragma once

// Rotations of floats or of lanes, with one interface: a unit complex number in 2D and a unit quaternion in 3D. Eigen's
// own have different interfaces, and its 2D one calls the C library's trigonometry.

#include "math/symmetric.hpp"
#include "math/trigonometry.hpp"
#include "math/vector.hpp"

namespace strobe::detail {

template <int D, class T = float>
struct Rotor;

template <class T>
struct Rotor<2, T> {
    T cosine;
    T sine;

    static Rotor identity() { return {T(1), T(0)}; }
    /// Not normalised. `tangent` is the tangent of half the angle.
    static Rotor from_half_tangent(const Spin<2, T>& tangent) {
        return {T(1) - tangent[0] * tangent[0], tangent[0] + tangent[0]};
    }

    [[nodiscard]] Rotor inverse() const { return {cosine, -sine}; }
    [[nodiscard]] T norm_squared() const { return cosine * cosine + sine * sine; }
    [[nodiscard]] Rotor normalized() const {
        const T scale = T(1) / sqrt(norm_squared());
        return {cosine * scale, sine * scale};
    }
    [[nodiscard]] Rotor zeroed_under(float least) const {
        return {zero_if_under(cosine, least), zero_if_under(sine, least)};
    }
    /// The square of the distance that a point at unit radius moves.
    [[nodiscard]] T chord_squared() const { return square(cosine - T(1)) + sine * sine; }
    /// The angle, from -pi to pi.
    [[nodiscard]] Spin<2, T> to_spin() const { return Spin<2, T>(arc_tangent(sine, cosine)); }
    [[nodiscard]] Matrix<2, 2, T> matrix() const {
        Matrix<2, 2, T> result;
        result.col(0) = Vector<2, T>(cosine, sine);
        result.col(1) = Vector<2, T>(-sine, cosine);
        return result;
    }

    Vector<2, T> operator*(const Vector<2, T>& v) const {
        return {cosine * v[0] - sine * v[1], sine * v[0] + cosine * v[1]};
    }
    Rotor operator*(const Rotor& first) const {
        return {cosine * first.cosine - sine * first.sine, sine * first.cosine + cosine * first.sine};
    }
};

template <class T>
struct Rotor<3, T> {
    Vector<3, T> xyz;
    T w;

    static Rotor identity() { return {Vector<3, T>::Zero(), T(1)}; }
    /// Not normalised. `tangent` is the axis times the tangent of half the angle.
    static Rotor from_half_tangent(const Spin<3, T>& tangent) { return {tangent, T(1)}; }

    [[nodiscard]] Rotor inverse() const { return {-xyz, w}; }
    [[nodiscard]] T norm_squared() const { return length_squared(xyz) + w * w; }
    [[nodiscard]] Rotor normalized() const {
        const T scale = T(1) / sqrt(norm_squared());
        return {xyz * scale, w * scale};
    }
    [[nodiscard]] Rotor zeroed_under(float least) const { return {zero_if_under(xyz, least), zero_if_under(w, least)}; }
    /// The square of the farthest that a point at unit radius moves.
    [[nodiscard]] T chord_squared() const { return T(4) * length_squared(xyz); }
    /// The axis times the angle, the short way round.
    [[nodiscard]] Spin<3, T> to_spin() const {
        const T sine = length(xyz);
        const T scale = T(2) * arc_tangent(sine, abs(w)) * inverse_or_zero(sine);
        return xyz * select(w < T(0), -scale, scale);
    }
    [[nodiscard]] Matrix<3, 3, T> matrix() const {
        const Vector<3, T> twice = xyz + xyz;
        const Vector<3, T> squares = twice.cwiseProduct(xyz);
        const Vector<3, T> skew = twice * w;
        const T xy = twice[0] * xyz[1];
        const T xz = twice[0] * xyz[2];
        const T yz = twice[1] * xyz[2];
        Matrix<3, 3, T> result;
        result.col(0) = Vector<3, T>(T(1) - squares[1] - squares[2], xy + skew[2], xz - skew[1]);
        result.col(1) = Vector<3, T>(xy - skew[2], T(1) - squares[0] - squares[2], yz + skew[0]);
        result.col(2) = Vector<3, T>(xz + skew[1], yz - skew[0], T(1) - squares[0] - squares[1]);
        return result;
    }

    STROBE_INLINE Vector<3, T> operator*(const Vector<3, T>& v) const {
        const Vector<3, T> once = cross(xyz, v);
        const Vector<3, T> twice = once + once;
        return v + twice * w + cross(xyz, twice);
    }
    STROBE_INLINE Rotor operator*(const Rotor& first) const {
        return {first.xyz * w + xyz * first.w + cross(xyz, first.xyz), w * first.w - xyz.dot(first.xyz)};
    }
};

/// At least as far as a point at unit radius is moved by going from one rotation to the other.
inline float chord_between(const Rotor<2>& a, const Rotor<2>& b) {
    return abs(b.cosine - a.cosine) + abs(b.sine - a.sine);
}
inline float chord_between(const Rotor<3>& a, const Rotor<3>& b) {
    return 2 * ((b.xyz - a.xyz).cwiseAbs().sum() + abs(b.w - a.w));
}

/// The rotation by `spin`, its axis times its angle, of any size.
template <int D>
Rotor<D> rotor_from_spin(const Spin<D>& spin) {
    if constexpr (D == 2) {
        const SineCosine turn = sine_cosine(spin[0]);
        return {turn.cosine, turn.sine};
    } else {
        const float angle = length(spin);
        const SineCosine half = sine_cosine(angle / 2);
        return {spin * (half.sine * inverse_or_zero(angle)), half.cosine};
    }
}

/// `rotor` turned further by `spin`, of a quarter turn at most, where it is right to 0.3%.
template <int D, class T>
Rotor<D, T> turned(const Rotor<D, T>& rotor, const Spin<D, T>& spin) {
    // tan(a/2) / a, by Taylor's series in a^2.
    const T a2 = length_squared(spin);
    const T scale = T(0.5f) + a2 * (T(1.0f / 24) + a2 * (T(1.0f / 240) + a2 * T(17.0f / 40320)));
    return (Rotor<D, T>::from_half_tangent(spin * scale) * rotor).normalized();
}

/// R M R^T: a tensor in the axes that `rotor` leads to.
template <int D, class T>
Symmetric<spin_axes<D>, T> rotate_tensor(const Rotor<D, T>& rotor, const Symmetric<spin_axes<D>, T>& tensor) {
    if constexpr (D == 2) {
        return tensor;
    } else {
        const Matrix<3, 3, T> rows = rotor.matrix().transpose();
        return Symmetric<3, T>::from([&](int i, int j) { return rows.col(i).dot(tensor * Vector<3, T>(rows.col(j))); });
    }
}

}  // namespace strobe::detail

#pragma once

// Vectors of floats or of lanes. Angular quantities are vectors too, with one element in 2D, so that one formula
// serves both dimensions.

#include <Eigen/Core>

#include "math/scalar.hpp"

namespace strobe::detail {

template <int Rows, int Columns, class T = float>
using Matrix = Eigen::Matrix<T, Rows, Columns>;

template <int N, class T = float>
using Vector = Eigen::Matrix<T, N, 1, 0, N, 1>;
using Vector2 = Vector<2>;
using Vector3 = Vector<3>;

/// The number of axes to turn about.
template <int D>
inline constexpr int spin_axes = D == 2 ? 1 : 3;

template <int D, class T = float>
using Spin = Vector<spin_axes<D>, T>;

/// The cross product. In 2D, vector x vector is a spin and spin x vector is a vector.
template <class A, class B>
auto cross(const Eigen::MatrixBase<A>& left, const Eigen::MatrixBase<B>& right) {
    using T = typename A::Scalar;
    const auto& a = left.eval();
    const auto& b = right.eval();
    if constexpr (A::SizeAtCompileTime == 3) {
        return Vector<3, T>(a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]);
    } else if constexpr (A::SizeAtCompileTime == 2) {
        return Vector<1, T>(a[0] * b[1] - a[1] * b[0]);
    } else {
        return Vector<2, T>(-(a[0] * b[1]), a[0] * b[0]);
    }
}

/// `columns * weights`. Eigen's own product takes far longer to compile over lanes.
template <int Rows, int Columns, class T>
Vector<Rows, T> combine(const Matrix<Rows, Columns, T>& columns, const Vector<Columns, T>& weights) {
    Vector<Rows, T> sum = columns.col(0) * weights[0];
    for (int j = 1; j < Columns; ++j) sum += columns.col(j) * weights[j];
    return sum;
}

/// A quarter turn counter-clockwise.
template <class T>
Vector<2, T> perpendicular(const Vector<2, T>& v) {
    return {-v[1], v[0]};
}

template <class A>
typename A::Scalar length_squared(const Eigen::MatrixBase<A>& vector) {
    const auto& v = vector.eval();
    return v.dot(v);
}

template <class A>
typename A::Scalar length(const Eigen::MatrixBase<A>& vector) {
    return sqrt(length_squared(vector));
}

template <class Mask, int N, class T>
Vector<N, T> select(const Mask& mask, const Vector<N, T>& yes, const Vector<N, T>& no) {
    Vector<N, T> result;
    for (int i = 0; i < N; ++i) result[i] = select(mask, yes[i], no[i]);
    return result;
}

template <int N, class T>
Vector<N, T> unsigned_zero(const Vector<N, T>& v) {
    return v + Vector<N, T>::Zero();
}

/// `v`, shortened to `limit` if it is longer.
template <int N, class T>
Vector<N, T> clamp_length(const Vector<N, T>& v, const T& limit) {
    if constexpr (N == 1) {
        return Vector<1, T>(clamp(v[0], -limit, limit));
    } else {
        const T squared = length_squared(v);
        return v * select(squared > limit * limit, limit / sqrt(squared), T(1));
    }
}

/// Unit vectors that complete `normal` to a basis; in 3D, first x second = normal. After Duff et al., "Building an
/// Orthonormal Basis, Revisited".
template <int D, class T>
Matrix<D, D - 1, T> tangents_of(const Vector<D, T>& normal) {
    if constexpr (D == 2) {
        return perpendicular(normal);
    } else {
        const T& x = normal[0];
        const T& y = normal[1];
        const T& z = normal[2];
        const T sign = select(z < T(0), T(-1), T(1));
        const T scale = T(-1) / (sign + z);
        const T shear = x * y * scale;
        Matrix<3, 2, T> tangents;
        tangents.col(0) = Vector<3, T>(T(1) + sign * x * x * scale, sign * shear, -(sign * x));
        tangents.col(1) = Vector<3, T>(shear, sign + y * y * scale, -y);
        return tangents;
    }
}

}  // namespace strobe::detail

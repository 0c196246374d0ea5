#pragma once

// Vectors of floats or of lanes. Angular quantities are vectors too, with one element in 2D, so that one formula
// serves both dimensions.

#include "core/compiler.hpp"
#include "math/elementwise.hpp"

namespace strobe::detail {

using Vector2 = Vector<2>;
using Vector3 = Vector<3>;

/// Columns of vectors, such as the axes of a frame.
template <int Rows, int Columns, class T = float>
struct Matrix {
    std::array<Vector<Rows, T>, static_cast<std::size_t>(Columns)> columns;

    static Matrix identity() {
        Matrix result;
        STROBE_UNROLL
        for (int j = 0; j < Columns; ++j) result.col(j) = Vector<Rows, T>::Unit(j);
        return result;
    }

    Vector<Rows, T>& col(int j) { return columns[static_cast<std::size_t>(j)]; }
    [[nodiscard]] const Vector<Rows, T>& col(int j) const { return columns[static_cast<std::size_t>(j)]; }
    T& operator()(int i, int j) { return col(j)[i]; }
    const T& operator()(int i, int j) const { return col(j)[i]; }

    [[nodiscard]] Vector<Columns, T> row(int i) const {
        return Vector<Columns, T>::from([&](int j) { return col(j)[i]; });
    }
    void set_row(int i, const Vector<Columns, T>& values) {
        STROBE_UNROLL
        for (int j = 0; j < Columns; ++j) col(j)[i] = values[j];
    }
    [[nodiscard]] Matrix<Columns, Rows, T> transpose() const {
        return {Vector<Rows, T>::array_from([&](int i) { return row(i); })};
    }
    [[nodiscard]] Matrix cwiseAbs() const {  // NOLINT(readability-identifier-naming): as in Eigen.
        return {Vector<Columns, T>::array_from([&](int j) { return col(j).cwiseAbs(); })};
    }
    Matrix operator+(const Matrix& other) const {
        return {Vector<Columns, T>::array_from([&](int j) { return col(j) + other.col(j); })};
    }
    Matrix operator*(const T& scale) const {
        return {Vector<Columns, T>::array_from([&](int j) { return col(j) * scale; })};
    }
    Vector<Rows, T> operator*(const Vector<Columns, T>& v) const {
        return Vector<Rows, T>::from([&](int i) { return row(i).dot(v); });
    }
};

/// The number of axes to turn about.
template <int D>
inline constexpr int spin_axes = D == 2 ? 1 : 3;

template <int D, class T = float>
using Spin = Vector<spin_axes<D>, T>;

/// The cross product. In 2D, vector x vector is a spin and spin x vector is a vector.
template <class T>
Vector<3, T> cross(const Vector<3, T>& a, const Vector<3, T>& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}
template <class T>
Vector<1, T> cross(const Vector<2, T>& a, const Vector<2, T>& b) {
    return Vector<1, T>(a[0] * b[1] - a[1] * b[0]);
}
template <class T>
Vector<2, T> cross(const Vector<1, T>& a, const Vector<2, T>& b) {
    return {-(a[0] * b[1]), a[0] * b[0]};
}

/// `columns * weights`, summed a column at a time.
template <int Rows, int Columns, class T>
Vector<Rows, T> combine(const Matrix<Rows, Columns, T>& columns, const Vector<Columns, T>& weights) {
    Vector<Rows, T> sum = columns.col(0) * weights[0];
    STROBE_UNROLL
    for (int j = 1; j < Columns; ++j) sum += columns.col(j) * weights[j];
    return sum;
}

/// A quarter turn counter-clockwise.
template <class T>
Vector<2, T> perpendicular(const Vector<2, T>& v) {
    return {-v[1], v[0]};
}

template <int N, class T>
T length_squared(const Vector<N, T>& v) {
    return v.dot(v);
}

template <int N, class T>
T length(const Vector<N, T>& v) {
    return sqrt(length_squared(v));
}

template <class Mask, int N, class T>
Vector<N, T> select(const Mask& mask, const Vector<N, T>& yes, const Vector<N, T>& no) {
    return Vector<N, T>::from([&](int i) { return select(mask, yes[i], no[i]); });
}

template <int N, class T>
Vector<N, T> unsigned_zero(const Vector<N, T>& v) {
    return v + Vector<N, T>::Zero();
}

/// Element by element.
template <int N, class T>
Vector<N, T> zero_if_under(const Vector<N, T>& v, float least) {
    return Vector<N, T>::from([&](int i) { return zero_if_under(v[i], least); });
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
STROBE_INLINE inline Matrix<D, D - 1, T> tangents_of(const Vector<D, T>& normal) {
    if constexpr (D == 2) {
        return {{perpendicular(normal)}};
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

/// The unit vector along `v`, or `fallback` if `v` is too short to have a direction.
template <int D>
Vector<D> direction_or(const Vector<D>& v, const Vector<D>& fallback) {
    const float squared = length_squared(v);
    return squared > 1e-30f ? Vector<D>(v * (1 / sqrt(squared))) : fallback;
}

}  // namespace strobe::detail

#pragma once

#include <array>
#include <cstddef>

#include "core/compiler.hpp"
#include "math/vector.hpp"

namespace strobe::detail {

/// A symmetric matrix of up to 3 rows that stores one triangle: an inertia or an effective mass.
template <int N, class T = float>
struct Symmetric {
    std::array<T, static_cast<std::size_t>(N*(N + 1) / 2)> elements;

    /// Fills element (i, j), for i >= j, with `element(i, j)`.
    template <class Function>
    static Symmetric from(const Function& element) {
        Symmetric result;
        STROBE_UNROLL
        for (int i = 0; i < N; ++i) {
            STROBE_UNROLL
            for (int j = 0; j <= i; ++j) result(i, j) = element(i, j);
        }
        return result;
    }
    static Symmetric diagonal(const Vector<N, T>& values) {
        return from([&](int i, int j) { return i == j ? values[i] : T(0); });
    }
    static Symmetric zero() { return diagonal(Vector<N, T>::Zero()); }

    T& operator()(int i, int j) { return elements[position(i, j)]; }
    const T& operator()(int i, int j) const { return elements[position(i, j)]; }
    [[nodiscard]] T trace() const {
        T sum = (*this)(0, 0);
        for (int i = 1; i < N; ++i) sum += (*this)(i, i);
        return sum;
    }

    Vector<N, T> operator*(const Vector<N, T>& v) const {
        Vector<N, T> result;
        STROBE_UNROLL
        for (int i = 0; i < N; ++i) {
            result[i] = (*this)(i, 0) * v[0];
            STROBE_UNROLL
            for (int j = 1; j < N; ++j) result[i] += (*this)(i, j) * v[j];
        }
        return result;
    }
    Symmetric operator*(const T& scale) const {
        return from([&](int i, int j) { return (*this)(i, j) * scale; });
    }
    Symmetric operator+(const Symmetric& other) const {
        return from([&](int i, int j) { return (*this)(i, j) + other(i, j); });
    }

    /// The inverse of a positive semi-definite matrix, by L D L^T. A row that depends on earlier ones, as along a
    /// locked axis, is left out: its row and column of the result are zero.
    [[nodiscard]] Symmetric inverse() const {
        const Symmetric& m = *this;
        const auto inverse_pivot = [](const T& pivot, const T& original) {
            return select(pivot > original * T(1e-6f), T(1) / pivot, T(0));
        };
        const T d0 = inverse_or_zero(m(0, 0));
        if constexpr (N == 1) {
            return {{d0}};
        } else {
            const T l10 = m(1, 0) * d0;
            const T d1 = inverse_pivot(m(1, 1) - l10 * m(1, 0), m(1, 1));
            if constexpr (N == 2) {
                return {{d0 + l10 * l10 * d1, -(l10 * d1), d1}};
            } else {
                const T l20 = m(2, 0) * d0;
                const T reduced = m(2, 1) - l20 * m(1, 0);
                const T l21 = reduced * d1;
                const T d2 = inverse_pivot(m(2, 2) - l20 * m(2, 0) - l21 * reduced, m(2, 2));
                const T corner = l10 * l21 - l20;  // element (2, 0) of the inverse of L
                return {{d0 + l10 * l10 * d1 + corner * corner * d2, -(l10 * d1) - corner * l21 * d2,
                         d1 + l21 * l21 * d2, corner * d2, -(l21 * d2), d2}};
            }
        }
    }

private:
    static constexpr std::size_t position(int i, int j) {
        return static_cast<std::size_t>(i >= j ? i * (i + 1) / 2 + j : j * (j + 1) / 2 + i);
    }
};

}  // namespace strobe::detail

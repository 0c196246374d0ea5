#pragma once

#include "math/transform.hpp"

namespace strobe::detail {

/// A `Transform` with its rotation spelt out as a matrix, which is quicker for moving many points or lanes of them.
template <int D>
struct Placement {
    Matrix<D, D> axes;
    Vector<D> origin;

    static Placement of(const Transform<D>& transform) { return {transform.rotation.matrix(), transform.position}; }
    static Placement identity() { return of(Transform<D>::identity()); }

    template <class T>
    [[nodiscard]] Vector<D, T> rotate(const Vector<D, T>& v) const {
        Vector<D, T> result;
        STROBE_UNROLL
        for (int i = 0; i < D; ++i) {
            result[i] = T(axes(i, 0)) * v[0];
            STROBE_UNROLL
            for (int j = 1; j < D; ++j) result[i] += T(axes(i, j)) * v[j];
        }
        return result;
    }
    template <class T>
    [[nodiscard]] Vector<D, T> unrotate(const Vector<D, T>& v) const {
        return Placement{axes.transpose(), origin}.rotate(v);
    }
    Vector<D> operator*(const Vector<D>& local) const { return rotate(local) + origin; }
    [[nodiscard]] Vector<D> to_local(const Vector<D>& point) const { return unrotate(Vector<D>(point - origin)); }
    [[nodiscard]] Placement inverse() const { return {axes.transpose(), -unrotate(origin)}; }
};

}  // namespace strobe::detail

#pragma once

#include "math/symmetric.hpp"

namespace strobe::detail {

/// The inertia of a body from its second moments of mass, the integrals of x x^T.
template <int D>
Symmetric<spin_axes<D>> inertia_from_moments(const Symmetric<D>& moments) {
    if constexpr (D == 2) {
        return {{moments(0, 0) + moments(1, 1)}};
    } else {
        return Symmetric<3>::from([&](int i, int j) {
            return i == j ? moments((i + 1) % 3, (i + 1) % 3) + moments((i + 2) % 3, (i + 2) % 3) : -moments(i, j);
        });
    }
}

/// The inertia of a unit mass at `offset`.
template <int D>
Symmetric<spin_axes<D>> point_inertia(const Vector<D>& offset) {
    return Symmetric<spin_axes<D>>::from(
        [&](int i, int j) { return (i == j ? length_squared(offset) : 0) - (D == 3 ? offset[i] * offset[j] : 0); });
}

}  // namespace strobe::detail

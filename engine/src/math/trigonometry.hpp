#pragma once

// Trigonometry from + - * / alone, because the C library's differs between platforms.

#include <strobe/math.hpp>

#include <initializer_list>

#include "math/scalar.hpp"

namespace strobe::detail {

struct SineCosine {
    float sine;
    float cosine;
};

/// Right to the last bit or so for angles within a million radians.
SineCosine sine_cosine(float angle);

/// The angle of (x, y), from -pi to pi, within 4e-7. Zero at the origin.
template <class T>
T arc_tangent(const T& y, const T& x) {
    const T low = min(abs(x), abs(y));
    const T high = max(abs(x), abs(y));
    // atan(t) = pi/4 + atan((t - 1) / (t + 1)) brings the argument within tan(pi/8), where Taylor's series is short.
    const auto shifted = low > high * T(0.41421356f);
    const T t = select(shifted, low - high, low) * inverse_or_zero(select(shifted, low + high, high));
    const T t2 = t * t;
    T series = T(1.0f / 13);
    for (const float term : {-1.0f / 11, 1.0f / 9, -1.0f / 7, 1.0f / 5, -1.0f / 3, 1.0f})
        series = series * t2 + T(term);
    const T octant = t * series + select(shifted, T(pi / 4), T(0));
    const T quadrant = select(abs(y) > abs(x), T(pi / 2) - octant, octant);
    const T half = select(x < T(0), T(pi) - quadrant, quadrant);
    return select(y < T(0), -half, half);
}

}  // namespace strobe::detail

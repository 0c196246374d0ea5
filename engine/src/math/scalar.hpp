#pragma once

// One-lane forms of the operations in lanes.hpp, so that a formula is written once for every width.

#include <strobe/math.hpp>

#include <cmath>
#include <limits>

namespace strobe::detail {

using constants::infinity;
using constants::pi;

inline float select(bool condition, float yes, float no) {
    return condition ? yes : no;
}
inline bool any(bool condition) {
    return condition;
}
inline bool both(bool a, bool b) {
    return a && b;
}
inline bool either(bool a, bool b) {
    return a || b;
}
inline float sqrt(float x) {
    return std::sqrt(x);
}
inline float abs(float x) {
    return std::fabs(x);
}

// Compare and select, because processors' own instructions disagree about signed zeros and NaN.
inline float min(float a, float b) {
    return a < b ? a : b;
}
inline float max(float a, float b) {
    return a > b ? a : b;
}

template <class T>
T clamp(const T& x, const T& low, const T& high) {
    return min(max(x, low), high);
}

template <class T>
T square(const T& x) {
    return x * x;
}

/// `x`, with -0 made +0.
template <class T>
T unsigned_zero(const T& x) {
    return x + T(0);
}

/// `x`, or +0 if it is nearer to zero than `least`. NaN stays.
template <class T>
T zero_if_under(const T& x, float least) {
    return select(abs(x) < T(least), T(0), x);
}

/// 1 / x, or 0 where x is not positive: the effective mass of a row that nothing can move. A subnormal x counts as 0,
/// since its inverse may be infinite.
template <class T>
T inverse_or_zero(const T& x) {
    return select(x >= T(std::numeric_limits<float>::min()), T(1) / x, T(0));
}

}  // namespace strobe::detail

#pragma once

// Writing a test once for both dimensions. Most scenes lie in the plane z = 0, and turn about z.

#include <gtest/gtest.h>
#include <strobe/strobe.hpp>

#include <type_traits>

#if defined(STROBE_FAR_WORLDS)
#include "support/far_world.hpp"
#endif

/// Like `TEST`, for a body that reads the dimension as `D`. It runs in the suites `<Suite>2D` and `<Suite>3D`.
#define TEST_2D_3D(Suite, Name) \
    template <int D>            \
    void Suite##Name();         \
    TEST(Suite##2D, Name) {     \
        Suite##Name<2>();       \
    }                           \
    TEST(Suite##3D, Name) {     \
        Suite##Name<3>();       \
    }                           \
    template <int D>            \
    void Suite##Name()

namespace strobe::test {

using constants::infinity;
using constants::pi;

/// 2D drops `z`.
template <int D>
Vec<D> vec(float x, float y, [[maybe_unused]] float z) {
    if constexpr (D == 2) {
        return {x, y};
    } else {
        return {x, y, z};
    }
}

template <int D>
Box<D> cube(float half) {
    return {vec<D>(half, half, half)};
}

template <int D>
Rotation<D> turn(float angle) {
    if constexpr (D == 2) {
        return Rotation2::from_angle(angle);
    } else {
        return Rotation3::from_axis_angle({0, 0, 1}, angle);
    }
}

template <int D>
Angular<D> spin(float about_z) {
    if constexpr (D == 2) {
        return about_z;
    } else {
        return {0, 0, about_z};
    }
}

inline float about_z(float value) {
    return value;
}
inline float about_z(const Vec3& value) {
    return value.z;
}
inline float about_z(const InertiaTensor& inertia) {
    return inertia.zz;
}

/// `EXPECT_NEAR` for floats, which it would otherwise widen with a warning.
inline testing::AssertionResult is_near(float actual, float expected, float tolerance) {
    if (actual >= expected - tolerance && actual <= expected + tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << actual << " is not within " << tolerance << " of " << expected;
}

template <int D>
testing::AssertionResult is_near(const Vec<D>& actual, const std::type_identity_t<Vec<D>>& expected, float tolerance) {
    if (length(actual - expected) <= tolerance) return testing::AssertionSuccess();
    testing::AssertionResult failure = testing::AssertionFailure();
    for (int i = 0; i < D; ++i) failure << "xyz"[i] << ": " << actual[i] << " for " << expected[i] << "; ";
    return failure << "the tolerance is " << tolerance;
}

}  // namespace strobe::test

#define EXPECT_CLOSE(...) EXPECT_TRUE(::strobe::test::is_near(__VA_ARGS__))

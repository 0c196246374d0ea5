#pragma once

#include <strobe/math.hpp>

#include <cmath>

namespace strobe::playground {

using constants::pi;

inline constexpr Vec3 up{0, 1, 0};
/// The way that the hero, the car and the camera face at a heading of 0.
inline constexpr Vec3 ahead{0, 0, -1};

/// A heading is in radians, to the left from `ahead`.
inline Rotation3 turn_to(float heading) {
    return Rotation3::from_axis_angle(up, heading);
}

inline float heading_of(const Vec3& direction) {
    return std::atan2(-direction.x, -direction.z);
}

/// The short way from one heading to another, from -pi to pi.
inline float turn_between(float from, float to) {
    return std::remainder(to - from, 2 * pi);
}

}  // namespace strobe::playground

#pragma once

/// @file
/// The small value types of the API. Inline code is compiled with the game's flags, so anything of more than one
/// operation is defined in the library, where its bits do not depend on them.

#include <strobe/export.hpp>

#include <concepts>
#include <limits>
#include <type_traits>

namespace strobe {

inline constexpr float pi = 3.14159265358979323846f;
inline constexpr float infinity = std::numeric_limits<float>::infinity();

/// An Eigen or GLM vector of `D` numbers, recognised without their headers.
template <class T, int D>
concept ForeignVector = (int{T::SizeAtCompileTime} == D) || (int{T::length()} == D);

/// A direction, displacement or velocity. Zero by default.
template <int D>
struct Vec;

template <>
struct STROBE_API Vec<2> {
    float x = 0;
    float y = 0;

    constexpr Vec() = default;
    constexpr Vec(float x_value, float y_value) : x(x_value), y(y_value) {}
    template <ForeignVector<2> T>
    constexpr Vec(const T& v) : x(static_cast<float>(v[0])), y(static_cast<float>(v[1])) {}

    /// Converts to another library's vector type.
    template <class T>
    [[nodiscard]] constexpr T as() const {
        return T(x, y);
    }
    constexpr float& operator[](int axis) { return axis == 0 ? x : y; }
    constexpr float operator[](int axis) const { return axis == 0 ? x : y; }
    [[nodiscard]] float dot(const Vec& other) const;
    [[nodiscard]] float length() const;
    /// The unit vector in this direction, or zero if there is none.
    [[nodiscard]] Vec normalized() const;

    friend constexpr Vec operator+(const Vec& a, const Vec& b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec operator-(const Vec& a, const Vec& b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec operator-(const Vec& a) { return {-a.x, -a.y}; }
    friend constexpr Vec operator*(const Vec& a, float s) { return {a.x * s, a.y * s}; }
    friend constexpr Vec operator*(float s, const Vec& a) { return a * s; }
    friend constexpr Vec operator/(const Vec& a, float s) { return {a.x / s, a.y / s}; }
    friend constexpr bool operator==(const Vec&, const Vec&) = default;
    constexpr Vec& operator+=(const Vec& other) { return *this = *this + other; }
    constexpr Vec& operator-=(const Vec& other) { return *this = *this - other; }
    constexpr Vec& operator*=(float s) { return *this = *this * s; }
};

template <>
struct STROBE_API Vec<3> {
    float x = 0;
    float y = 0;
    float z = 0;

    constexpr Vec() = default;
    /// `z` may be left out, so that `Vec<D>{x, y}` serves both dimensions.
    constexpr Vec(float x_value, float y_value, float z_value = 0) : x(x_value), y(y_value), z(z_value) {}
    template <ForeignVector<3> T>
    constexpr Vec(const T& v) : x(static_cast<float>(v[0])), y(static_cast<float>(v[1])), z(static_cast<float>(v[2])) {}

    /// Converts to another library's vector type.
    template <class T>
    [[nodiscard]] constexpr T as() const {
        return T(x, y, z);
    }
    constexpr float& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
    constexpr float operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
    [[nodiscard]] float dot(const Vec& other) const;
    [[nodiscard]] float length() const;
    /// The unit vector in this direction, or zero if there is none.
    [[nodiscard]] Vec normalized() const;

    friend constexpr Vec operator+(const Vec& a, const Vec& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vec operator-(const Vec& a, const Vec& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vec operator-(const Vec& a) { return {-a.x, -a.y, -a.z}; }
    friend constexpr Vec operator*(const Vec& a, float s) { return {a.x * s, a.y * s, a.z * s}; }
    friend constexpr Vec operator*(float s, const Vec& a) { return a * s; }
    friend constexpr Vec operator/(const Vec& a, float s) { return {a.x / s, a.y / s, a.z / s}; }
    friend constexpr bool operator==(const Vec&, const Vec&) = default;
    constexpr Vec& operator+=(const Vec& other) { return *this = *this + other; }
    constexpr Vec& operator-=(const Vec& other) { return *this = *this - other; }
    constexpr Vec& operator*=(float s) { return *this = *this * s; }
};

using Vec2 = Vec<2>;
using Vec3 = Vec<3>;

template <int D>
[[nodiscard]] float dot(const Vec<D>& a, const Vec<D>& b) {
    return a.dot(b);
}
template <int D>
[[nodiscard]] float length(const Vec<D>& v) {
    return v.length();
}
[[nodiscard]] STROBE_API float cross(const Vec2& a, const Vec2& b);
[[nodiscard]] STROBE_API Vec3 cross(const Vec3& a, const Vec3& b);

/// A place in the world, in metres.
template <int D>
using Position = Vec<D>;
using Position2 = Position<2>;
using Position3 = Position<3>;

/// An angular velocity, torque or angular impulse: counter-clockwise in 2D, and about its own direction in 3D.
template <int D>
using Angular = std::conditional_t<D == 2, float, Vec3>;
using Angular2 = Angular<2>;
using Angular3 = Angular<3>;

/// An orientation. The identity by default. Calls refuse one whose length is not within 1% of 1.
template <int D>
struct Rotation;

template <>
struct STROBE_API Rotation<2> {
    float cos = 1;
    float sin = 0;

    /// Counter-clockwise, in radians.
    [[nodiscard]] static Rotation from_angle(float angle);
    /// In radians, from -pi to pi.
    [[nodiscard]] float angle() const;
    [[nodiscard]] constexpr Rotation inverse() const { return {cos, -sin}; }
    [[nodiscard]] Vec2 operator*(const Vec2& v) const;
    /// The rotation that applies `first`, then this one.
    [[nodiscard]] Rotation operator*(const Rotation& first) const;
    friend constexpr bool operator==(const Rotation&, const Rotation&) = default;
};

/// A unit quaternion.
template <>
struct STROBE_API Rotation<3> {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 1;

    /// Right-handed, in radians. `axis` may have any length; a zero axis gives the identity.
    [[nodiscard]] static Rotation from_axis_angle(const Vec3& axis, float angle);
    /// The angle turned about the rotation's own axis, in radians from 0 to pi.
    [[nodiscard]] float angle() const;
    [[nodiscard]] constexpr Rotation inverse() const { return {-x, -y, -z, w}; }
    [[nodiscard]] Vec3 operator*(const Vec3& v) const;
    /// The rotation that applies `first`, then this one.
    [[nodiscard]] Rotation operator*(const Rotation& first) const;
    friend constexpr bool operator==(const Rotation&, const Rotation&) = default;
};

using Rotation2 = Rotation<2>;
using Rotation3 = Rotation<3>;

/// Where a frame is and which way it faces.
template <int D>
struct STROBE_API Pose {
    Position<D> position{};
    Rotation<D> rotation{};

    /// Takes a point from this frame to its parent's.
    [[nodiscard]] Position<D> operator*(const Vec<D>& local) const;
    /// Takes a pose from this frame to its parent's.
    [[nodiscard]] Pose operator*(const Pose& local) const;
    [[nodiscard]] Pose inverse() const;
    friend constexpr bool operator==(const Pose&, const Pose&) = default;
};

using Pose2 = Pose<2>;
using Pose3 = Pose<3>;

/// A box along the world's axes.
template <int D>
struct Bounds {
    Position<D> min{};
    Position<D> max{};
};

using Bounds2 = Bounds<2>;
using Bounds3 = Bounds<3>;

/// An interval. Unbounded by default.
struct Range {
    float min = -infinity;
    float max = infinity;

    friend constexpr bool operator==(const Range&, const Range&) = default;
};

}  // namespace strobe

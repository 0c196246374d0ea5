#pragma once

/// @file
/// The small value types of the API. Inline code is compiled with the game's flags, so anything of more than one
/// operation is defined in the library, where its bits do not depend on them.

#include <strobe/export.hpp>

#include <concepts>
#include <limits>
#include <type_traits>

namespace strobe {

/// Apart from the rest, so that `using namespace strobe` does not clash with a game's own.
namespace constants {
/// Half a turn, in radians.
inline constexpr float pi = 3.14159265358979323846f;
/// What a limit or a strength is set to for there to be none.
inline constexpr float infinity = std::numeric_limits<float>::infinity();
}  // namespace constants

namespace detail {
/// An Eigen or GLM vector of `D` numbers, recognised without their headers.
template <class T, int D>
concept ForeignVector = (int{T::SizeAtCompileTime} == D) || (int{T::length()} == D);
}  // namespace detail

/// A direction, displacement or velocity: see `Vec<2>` and `Vec<3>`.
template <int D>
struct Vec;

/// A vector in the plane. Zero by default.
template <>
struct STROBE_API Vec<2> {
    float x = 0;  ///< To the right.
    float y = 0;  ///< Up, by default.

    constexpr Vec() = default;
    /// Written `{x, y}`.
    constexpr Vec(float x_value, float y_value) : x(x_value), y(y_value) {}
    /// Converts from an Eigen or GLM vector of the same size.
    template <detail::ForeignVector<2> T>
    constexpr Vec(const T& v) : x(static_cast<float>(v[0])), y(static_cast<float>(v[1])) {}

    /// Converts to another library's vector type.
    template <class T>
    [[nodiscard]] constexpr T as() const {
        return T(x, y);
    }
    /// @{
    /// The component along `axis`, counting from 0 for x. Any other number gives the last.
    constexpr float& operator[](int axis) { return axis == 0 ? x : y; }
    constexpr float operator[](int axis) const { return axis == 0 ? x : y; }
    /// @}
    [[nodiscard]] float dot(const Vec& other) const;    ///< The product of the lengths and the cosine between.
    [[nodiscard]] float cross(const Vec& other) const;  ///< Positive if `other` is counter-clockwise from this.
    [[nodiscard]] float length() const;                 ///< Euclidean.
    [[nodiscard]] float length_squared() const { return dot(*this); }  ///< Quicker than `length`.
    [[nodiscard]] Vec normalized() const;  ///< The unit vector in this direction, or zero if there is none.

    /// @{
    /// Component by component.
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
    constexpr Vec& operator/=(float s) { return *this = *this / s; }
    /// @}
};

/// A vector in space, in right-handed axes. Zero by default.
template <>
struct STROBE_API Vec<3> {
    float x = 0;  ///< To the right.
    float y = 0;  ///< Up, by default.
    float z = 0;  ///< Towards the viewer.

    constexpr Vec() = default;
    /// `z` may be left out, so that `Vec<D>{x, y}` serves both dimensions.
    constexpr Vec(float x_value, float y_value, float z_value = 0) : x(x_value), y(y_value), z(z_value) {}
    /// Converts from an Eigen or GLM vector of the same size.
    template <detail::ForeignVector<3> T>
    constexpr Vec(const T& v) : x(static_cast<float>(v[0])), y(static_cast<float>(v[1])), z(static_cast<float>(v[2])) {}

    /// Converts to another library's vector type.
    template <class T>
    [[nodiscard]] constexpr T as() const {
        return T(x, y, z);
    }
    /// @{
    /// The component along `axis`, counting from 0 for x. Any other number gives the last.
    constexpr float& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
    constexpr float operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
    /// @}
    [[nodiscard]] float dot(const Vec& other) const;  ///< The product of the lengths and the cosine between.
    [[nodiscard]] Vec cross(const Vec& other) const;  ///< Right-handed: x cross y is z.
    [[nodiscard]] float length() const;               ///< Euclidean.
    [[nodiscard]] float length_squared() const { return dot(*this); }  ///< Quicker than `length`.
    [[nodiscard]] Vec normalized() const;  ///< The unit vector in this direction, or zero if there is none.

    /// @{
    /// Component by component.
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
    constexpr Vec& operator/=(float s) { return *this = *this / s; }
    /// @}
};

using Vec2 = Vec<2>;
using Vec3 = Vec<3>;

/// A place in the world, in metres from the world's origin, which `World::set_origin` moves.
template <int D>
using Position = Vec<D>;
using Position2 = Position<2>;
using Position3 = Position<3>;

/// A place in the world, in metres from its true zero: see `PrecisePosition<2>` and `PrecisePosition<3>`.
template <int D>
struct PrecisePosition;

/// A place in the plane, whatever the origin.
template <>
struct PrecisePosition<2> {
    double x = 0;  ///< To the right.
    double y = 0;  ///< Up, by default.

    friend constexpr bool operator==(const PrecisePosition&, const PrecisePosition&) = default;
};

/// A place in space, whatever the origin.
template <>
struct PrecisePosition<3> {
    double x = 0;  ///< To the right.
    double y = 0;  ///< Up, by default.
    double z = 0;  ///< Towards the viewer.

    friend constexpr bool operator==(const PrecisePosition&, const PrecisePosition&) = default;
};

using PrecisePosition2 = PrecisePosition<2>;
using PrecisePosition3 = PrecisePosition<3>;

/// @{
/// The member of `Vec` that has this name, as a function.
template <int D>
[[nodiscard]] float dot(const Vec<D>& a, const Vec<D>& b) {
    return a.dot(b);
}
[[nodiscard]] STROBE_API float cross(const Vec2& a, const Vec2& b);
[[nodiscard]] STROBE_API Vec3 cross(const Vec3& a, const Vec3& b);
template <int D>
[[nodiscard]] float length(const Vec<D>& v) {
    return v.length();
}
template <int D>
[[nodiscard]] float length_squared(const Vec<D>& v) {
    return v.length_squared();
}
template <int D>
[[nodiscard]] Vec<D> normalized(const Vec<D>& v) {
    return v.normalized();
}
/// @}

/// Between two places, in metres.
template <int D>
[[nodiscard]] float distance(const Position<D>& a, const Position<D>& b) {
    return (b - a).length();
}

/// @{
/// The vector or place that is `fraction` of the way from `a` to `b`: exactly `a` at 0, and exactly `b` at 1.
[[nodiscard]] STROBE_API Vec2 lerp(const Vec2& a, const Vec2& b, float fraction);
[[nodiscard]] STROBE_API Vec3 lerp(const Vec3& a, const Vec3& b, float fraction);
/// @}

/// An angular velocity, torque or angular impulse: counter-clockwise in 2D, and about its own direction in 3D.
template <int D>
using Angular = std::conditional_t<D == 2, float, Vec3>;
using Angular2 = Angular<2>;
using Angular3 = Angular<3>;

/// An orientation: see `Rotation<2>` and `Rotation<3>`. Calls refuse one whose length is not within 1% of 1.
template <int D>
struct Rotation;

/// A turn in the plane. The identity by default.
template <>
struct STROBE_API Rotation<2> {
    float cos = 1;  ///< Of the angle.
    float sin = 0;  ///< Of the angle.

    /// Counter-clockwise, in radians.
    [[nodiscard]] static Rotation from_angle(float angle);
    /// The turn that takes the direction `from` to `to`. They may have any length; a zero one gives the identity.
    [[nodiscard]] static Rotation between(const Vec2& from, const Vec2& to);
    /// In radians, from -pi to pi.
    [[nodiscard]] float angle() const;
    /// The rotation that undoes this one.
    [[nodiscard]] constexpr Rotation inverse() const { return {cos, -sin}; }
    /// Turns a vector.
    [[nodiscard]] Vec2 operator*(const Vec2& v) const;
    /// The rotation that applies `first`, then this one.
    [[nodiscard]] Rotation operator*(const Rotation& first) const;
    friend constexpr bool operator==(const Rotation&, const Rotation&) = default;
};

/// A turn in space, as a unit quaternion. The identity by default.
template <>
struct STROBE_API Rotation<3> {
    /// @{
    /// The axis, times the sine of half the angle.
    float x = 0;
    float y = 0;
    float z = 0;
    /// @}
    float w = 1;  ///< The cosine of half the angle.

    /// Right-handed, in radians. `axis` may have any length; a zero axis gives the identity.
    [[nodiscard]] static Rotation from_axis_angle(const Vec3& axis, float angle);
    /// The shortest turn that takes the direction `from` to `to`. They may have any length; a zero one gives the
    /// identity.
    [[nodiscard]] static Rotation between(const Vec3& from, const Vec3& to);
    /// The unit vector about which it turns by `angle()`. Zero for the identity.
    [[nodiscard]] Vec3 axis() const;
    /// In radians, from 0 to pi.
    [[nodiscard]] float angle() const;
    /// The rotation that undoes this one.
    [[nodiscard]] constexpr Rotation inverse() const { return {-x, -y, -z, w}; }
    /// Turns a vector.
    [[nodiscard]] Vec3 operator*(const Vec3& v) const;
    /// The rotation that applies `first`, then this one.
    [[nodiscard]] Rotation operator*(const Rotation& first) const;
    friend constexpr bool operator==(const Rotation&, const Rotation&) = default;
};

using Rotation2 = Rotation<2>;
using Rotation3 = Rotation<3>;

/// @{
/// The rotation that is `fraction` of the way from `a` to `b`, turning the short way at a steady rate.
[[nodiscard]] STROBE_API Rotation2 slerp(const Rotation2& a, const Rotation2& b, float fraction);
[[nodiscard]] STROBE_API Rotation3 slerp(const Rotation3& a, const Rotation3& b, float fraction);
/// @}

/// Where a frame is and which way it faces.
template <int D>
struct STROBE_API Pose {
    Position<D> position{};  ///< Of the origin, in the parent frame: the world's or a body's.
    Rotation<D> rotation{};  ///< Takes this frame's axes to the parent's.

    /// Takes a point from this frame to its parent's.
    [[nodiscard]] Position<D> operator*(const Vec<D>& local) const;
    /// Takes a pose from this frame to its parent's.
    [[nodiscard]] Pose operator*(const Pose& local) const;
    /// The parent's pose in this frame.
    [[nodiscard]] Pose inverse() const;
    friend constexpr bool operator==(const Pose&, const Pose&) = default;
};

using Pose2 = Pose<2>;
using Pose3 = Pose<3>;

/// A box along the world's axes.
template <int D>
struct Bounds {
    Position<D> min{};  ///< The lowest corner.
    Position<D> max{};  ///< The highest corner.

    friend constexpr bool operator==(const Bounds&, const Bounds&) = default;
};

using Bounds2 = Bounds<2>;
using Bounds3 = Bounds<3>;

/// An interval. Unbounded by default.
struct Range {
    float min = -constants::infinity;  ///< At most `max`.
    float max = constants::infinity;   ///< Equal to `min`, it locks what it limits.

    friend constexpr bool operator==(const Range&, const Range&) = default;
};

}  // namespace strobe

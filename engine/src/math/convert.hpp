#pragma once

// Between the public value types and the engine's own.

#include <strobe/math.hpp>

#include "math/world_point.hpp"

namespace strobe::detail {

inline Vector<1> to_engine(float angular) {
    return Vector<1>(angular);
}
inline Vector2 to_engine(const Vec2& v) {
    return {v.x, v.y};
}
inline Vector3 to_engine(const Vec3& v) {
    return {v.x, v.y, v.z};
}
inline WorldPoint<2> to_engine(const PrecisePosition2& p) {
    return {{p.x, p.y}};
}
inline WorldPoint<3> to_engine(const PrecisePosition3& p) {
    return {{p.x, p.y, p.z}};
}
inline Rotor<2> to_engine(const Rotation2& r) {
    return {r.cos, r.sin};
}
inline Rotor<3> to_engine(const Rotation3& r) {
    return {{r.x, r.y, r.z}, r.w};
}

template <int D>
Transform<D> to_engine(const Pose<D>& pose) {
    return {to_engine(pose.position), to_engine(pose.rotation)};
}

template <int D>
Aabb<D> to_engine(const Bounds<D>& bounds) {
    return {to_engine(bounds.min), to_engine(bounds.max)};
}

/// Normalises the rotation, unless it is as good as a float gets: then it reads back bit for bit.
template <int D>
Rotor<D> to_unit_engine(const Rotation<D>& rotation) {
    const Rotor<D> rotor = to_engine(rotation);
    return abs(rotor.norm_squared() - 1) < 1e-6f ? rotor : rotor.normalized();
}

template <int D>
Transform<D> to_unit_engine(const Pose<D>& pose) {
    return {to_engine(pose.position), to_unit_engine(pose.rotation)};
}

inline float to_public(const Vector<1>& angular) {
    return angular[0];
}
inline Vec2 to_public(const Vector2& v) {
    return {v[0], v[1]};
}
inline Vec3 to_public(const Vector3& v) {
    return {v[0], v[1], v[2]};
}
inline PrecisePosition2 to_public(const WorldPoint<2>& p) {
    return {p.coordinates[0], p.coordinates[1]};
}
inline PrecisePosition3 to_public(const WorldPoint<3>& p) {
    return {p.coordinates[0], p.coordinates[1], p.coordinates[2]};
}
inline Rotation2 to_public(const Rotor<2>& r) {
    return {r.cosine, r.sine};
}
inline Rotation3 to_public(const Rotor<3>& r) {
    return {r.xyz[0], r.xyz[1], r.xyz[2], r.w};
}

template <int D>
Pose<D> to_public(const Transform<D>& transform) {
    return {to_public(transform.position), to_public(transform.rotation)};
}

template <int D>
Bounds<D> to_public(const Aabb<D>& box) {
    return {to_public(box.low), to_public(box.high)};
}

}  // namespace strobe::detail

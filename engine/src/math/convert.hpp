#pragma once

// Between the public value types and the engine's own. Copies only: no arithmetic.

#include <strobe/math.hpp>

#include "math/aabb.hpp"
#include "math/transform.hpp"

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

inline float to_public(const Vector<1>& angular) {
    return angular[0];
}
inline Vec2 to_public(const Vector2& v) {
    return {v[0], v[1]};
}
inline Vec3 to_public(const Vector3& v) {
    return {v[0], v[1], v[2]};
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

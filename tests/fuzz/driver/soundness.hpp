#pragma once

// Whether a value that the engine gave back is fit to use: finite, and of unit length where it should be.

#include <strobe/strobe.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace strobe::fuzz {

inline bool is_sound(float value) {
    return std::isfinite(value);
}
inline bool is_unit(float length_squared) {
    return std::abs(length_squared - 1) < 0.01f;
}
inline bool is_sound(const Rotation2& r) {
    return is_unit(r.cos * r.cos + r.sin * r.sin);
}
inline bool is_sound(const Rotation3& r) {
    return is_unit(r.x * r.x + r.y * r.y + r.z * r.z + r.w * r.w);
}
inline bool is_sound(const InertiaTensor& i) {
    return std::ranges::all_of(std::array{i.xx, i.yy, i.zz, i.xy, i.xz, i.yz}, [](float x) { return is_sound(x); });
}
template <int D>
bool is_sound(const Vec<D>& v) {
    return is_sound(v[0]) && is_sound(v[1]) && is_sound(v[D - 1]);
}
template <int D>
bool is_normal(const Vec<D>& v) {
    return is_unit(dot(v, v));
}
template <int D>
bool is_sound(const Pose<D>& pose) {
    return is_sound(pose.position) && is_sound(pose.rotation);
}
template <int D>
bool is_sound(const Bounds<D>& bounds) {
    return is_sound(bounds.min) && is_sound(bounds.max);
}
template <int D>
bool is_sound(const MassProperties<D>& m) {
    return is_sound(m.mass) && m.mass > 0 && is_sound(m.center) && is_sound(m.inertia);
}
/// The driver draws them from one byte.
inline bool is_material_id(std::uint32_t id) {
    return id < 256;
}
template <int D>
bool is_sound(const Material<D>& m) {
    return is_sound(m.friction + m.restitution + m.rolling_resistance) && is_sound(m.surface_velocity) &&
           is_material_id(m.id);
}

inline bool is_sound(const Range& range) {
    return range.min <= range.max;
}
inline bool is_sound(const Motor& m) {
    return m.max_force >= 0 && is_sound(m.speed + m.target + m.hertz + m.damping_ratio + m.stiffness + m.damping);
}
inline bool is_sound(const RotationMotor& m) {
    return m.max_torque >= 0 && is_sound(m.target) && is_sound(m.speed) &&
           is_sound(m.hertz + m.damping_ratio + m.stiffness + m.damping);
}
inline bool is_sound(const Spring& s) {
    return is_sound(s.hertz + s.damping_ratio + s.rest + s.stiffness + s.damping);
}
inline bool is_sound(const LimitSpring& s) {
    return is_sound(s.hertz + s.damping_ratio + s.stiffness + s.damping);
}

template <int D>
bool is_sound(const Hit<D>& hit) {
    return is_sound(hit.point) && is_normal(hit.normal) && hit.fraction >= 0 && hit.fraction <= 1 &&
           is_sound(hit.depth) && is_sound(hit.material);
}
template <int D>
bool is_sound(const Overlap<D>& overlap) {
    return overlap.part >= 0 && is_sound(overlap.material);
}
template <int D>
bool is_sound(const Penetration<D>& p) {
    return is_sound(p.point) && is_normal(p.normal) && is_sound(p.depth) && p.depth >= 0 && p.part >= 0 &&
           is_sound(p.material);
}
template <int D>
bool is_sound(const ClosestPoint<D>& c) {
    return is_sound(c.point) && is_sound(c.distance) && (c.distance == 0 || is_normal(c.normal));
}

template <int D>
bool is_sound(const Contact<D>& c) {
    return is_sound(c.point) && is_normal(c.normal) && is_sound(c.separation) && is_sound(c.impulse) && c.part >= 0 &&
           is_material_id(c.material) && is_material_id(c.other_material);
}
template <int D>
bool is_sound(const ContactEdit<D>& c) {
    return is_sound(c.point) && is_normal(c.normal) && is_sound(c.separation) && is_sound(c.friction) && c.part >= 0 &&
           is_material_id(c.material_a) && is_material_id(c.material_b);
}
template <int D>
bool is_sound(const ContactBegin<D>& c) {
    return is_sound(c.point) && is_normal(c.normal) && is_sound(c.approach_speed) && c.part >= 0 &&
           is_material_id(c.material_a) && is_material_id(c.material_b);
}
template <int D>
bool is_sound(const Impact<D>& i) {
    return is_sound(i.point) && is_normal(i.normal) && is_sound(i.approach_speed) && i.approach_speed > 0 &&
           is_sound(i.impulse) && i.part_a >= 0 && i.part_b >= 0 && is_material_id(i.material_a) &&
           is_material_id(i.material_b);
}
template <int D>
bool is_sound(const CharacterContact<D>& c) {
    return is_sound(c.point) && is_normal(c.normal) && is_sound(c.velocity) && is_sound(c.angular_velocity) &&
           c.part >= 0 && is_sound(c.material);
}
template <int D>
bool is_sound(const WheelState<D>& w) {
    return is_sound(w.pose) && is_sound(w.local_pose) && is_sound(w.spin) && is_sound(w.steer + w.compression) &&
           is_sound(w.point) && (!w.has_contact || is_normal(w.normal)) && is_sound(w.load) && w.load >= 0 &&
           is_sound(w.friction) && is_sound(w.longitudinal_slip) && is_sound(w.lateral_slip) && w.part >= 0 &&
           is_material_id(w.material);
}
template <int D>
bool is_sound(const Fluid<D>& f) {
    return is_sound(f.density + f.drag) && is_sound(f.flow) && std::ssize(f.waves) <= Fluid<D>::max_waves;
}
template <int D>
bool is_sound(const JointBroken<D>& broken) {
    return is_sound(broken.force) && is_sound(broken.torque);
}
template <int D>
bool is_sound(const BodyMoved<D>& moved) {
    return is_sound(moved.pose);
}

template <class T>
bool is_sound(const std::optional<T>& value) {
    return !value || is_sound(*value);
}
template <std::ranges::range Items>
bool is_sound(const Items& items) {
    return std::ranges::all_of(items, [](const auto& item) { return is_sound(item); });
}

}  // namespace strobe::fuzz

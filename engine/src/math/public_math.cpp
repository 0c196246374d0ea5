#include <strobe/math.hpp>

#include "core/float_mode.hpp"
#include "math/convert.hpp"

namespace strobe {

using detail::in_engine_mode;
using detail::to_engine;
using detail::to_public;

namespace {

template <int D>
Vec<D> unit_vector(const Vec<D>& v) {
    return in_engine_mode([&] {
        // Scaling first keeps the squares of very long and very short vectors in range.
        const detail::Vector<D> vector = to_engine(v);
        const float largest = vector.cwiseAbs().maxCoeff();
        const detail::Vector<D> scaled = vector / (largest > 0 ? largest : 1);
        return to_public(scaled * detail::inverse_or_zero(detail::length(scaled)));
    });
}

template <int D>
Vec<D> blend(const Vec<D>& a, const Vec<D>& b, float fraction) {
    return in_engine_mode([&] {
        // Measuring from the nearer end makes both ends exact, and leaves alone a component that they share.
        const detail::Vector<D> span = to_engine(b) - to_engine(a);
        return fraction < 0.5f ? to_public(to_engine(a) + span * fraction)
                               : to_public(to_engine(b) - span * (1 - fraction));
    });
}

template <int D>
Rotation<D> blend(const Rotation<D>& a, const Rotation<D>& b, float fraction) {
    return in_engine_mode([&] {
        const detail::Spin<D> turn = (to_engine(b) * to_engine(a).inverse()).to_spin();
        return to_public((detail::rotor_from_spin<D>(turn * fraction) * to_engine(a)).normalized());
    });
}

}  // namespace

float Vec2::dot(const Vec2& other) const {
    return in_engine_mode([&] { return to_engine(*this).dot(to_engine(other)); });
}
float Vec3::dot(const Vec3& other) const {
    return in_engine_mode([&] { return to_engine(*this).dot(to_engine(other)); });
}
float Vec2::cross(const Vec2& other) const {
    return strobe::cross(*this, other);
}
Vec3 Vec3::cross(const Vec3& other) const {
    return strobe::cross(*this, other);
}
float Vec2::length() const {
    return in_engine_mode([&] { return detail::length(to_engine(*this)); });
}
float Vec3::length() const {
    return in_engine_mode([&] { return detail::length(to_engine(*this)); });
}
Vec2 Vec2::normalized() const {
    return unit_vector(*this);
}
Vec3 Vec3::normalized() const {
    return unit_vector(*this);
}

float cross(const Vec2& a, const Vec2& b) {
    return in_engine_mode([&] { return to_public(detail::cross(to_engine(a), to_engine(b))); });
}
Vec3 cross(const Vec3& a, const Vec3& b) {
    return in_engine_mode([&] { return to_public(detail::cross(to_engine(a), to_engine(b))); });
}

Vec2 lerp(const Vec2& a, const Vec2& b, float fraction) {
    return blend(a, b, fraction);
}
Vec3 lerp(const Vec3& a, const Vec3& b, float fraction) {
    return blend(a, b, fraction);
}
Rotation2 slerp(const Rotation2& a, const Rotation2& b, float fraction) {
    return blend(a, b, fraction);
}
Rotation3 slerp(const Rotation3& a, const Rotation3& b, float fraction) {
    return blend(a, b, fraction);
}

Rotation2 Rotation2::between(const Vec2& from, const Vec2& to) {
    return in_engine_mode([&] {
        const Vec2 start = from.normalized();
        const Vec2 end = to.normalized();
        if (start == Vec2{} || end == Vec2{}) return Rotation2{};
        return to_public(detail::Rotor<2>{start.dot(end), start.cross(end)}.normalized());
    });
}
Rotation2 Rotation2::from_angle(float angle) {
    return in_engine_mode([&] { return to_public(detail::rotor_from_spin<2>(to_engine(angle))); });
}
float Rotation2::angle() const {
    return in_engine_mode([&] { return to_engine(*this).to_spin()[0]; });
}
Vec2 Rotation2::operator*(const Vec2& v) const {
    return in_engine_mode([&] { return to_public(to_engine(*this) * to_engine(v)); });
}
Rotation2 Rotation2::operator*(const Rotation2& first) const {
    return in_engine_mode([&] { return to_public((to_engine(*this) * to_engine(first)).normalized()); });
}

Rotation3 Rotation3::from_axis_angle(const Vec3& axis, float angle) {
    return in_engine_mode([&] {
        const Vec3 unit = axis.normalized();
        if (unit == Vec3{}) return Rotation3{};
        const detail::SineCosine half = detail::sine_cosine(angle / 2);
        return to_public(detail::Rotor<3>{to_engine(unit) * half.sine, half.cosine});
    });
}
Rotation3 Rotation3::between(const Vec3& from, const Vec3& to) {
    return in_engine_mode([&] {
        const Vec3 start = from.normalized();
        const Vec3 end = to.normalized();
        if (start == Vec3{} || end == Vec3{}) return Rotation3{};
        // Crossing with the sum gives the same vector, but keeps it square to `start` where the two nearly oppose.
        const Vec3 across = start.cross(to_public(to_engine(start) + to_engine(end)));
        const float sine = across.length();
        // Opposite directions leave the axis free.
        const Vec3 any_across = start.cross(detail::abs(start.y) < 0.9f ? Vec3{0, 1, 0} : Vec3{1, 0, 0});
        return from_axis_angle(sine > 1e-6f ? across : any_across, detail::arc_tangent(sine, start.dot(end)));
    });
}
Vec3 Rotation3::axis() const {
    return in_engine_mode([&] { return unit_vector(w < 0 ? Vec3{-x, -y, -z} : Vec3{x, y, z}); });
}
float Rotation3::angle() const {
    return in_engine_mode([&] { return detail::length(to_engine(*this).to_spin()); });
}
Vec3 Rotation3::operator*(const Vec3& v) const {
    return in_engine_mode([&] { return to_public(to_engine(*this) * to_engine(v)); });
}
Rotation3 Rotation3::operator*(const Rotation3& first) const {
    return in_engine_mode([&] { return to_public((to_engine(*this) * to_engine(first)).normalized()); });
}

template <int D>
Position<D> Pose<D>::operator*(const Vec<D>& local) const {
    return in_engine_mode([&] { return to_public(to_engine(*this) * to_engine(local)); });
}
template <int D>
Pose<D> Pose<D>::operator*(const Pose& local) const {
    return {*this * local.position, rotation * local.rotation};
}
template <int D>
Pose<D> Pose<D>::inverse() const {
    return in_engine_mode([&] { return to_public(to_engine(*this).inverse()); });
}

template struct Pose<2>;
template struct Pose<3>;

}  // namespace strobe

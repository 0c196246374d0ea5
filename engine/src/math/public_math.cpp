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

}  // namespace

float Vec2::dot(const Vec2& other) const {
    return in_engine_mode([&] { return to_engine(*this).dot(to_engine(other)); });
}
float Vec3::dot(const Vec3& other) const {
    return in_engine_mode([&] { return to_engine(*this).dot(to_engine(other)); });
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

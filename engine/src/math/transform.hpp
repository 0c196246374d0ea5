#pragma once

#include "math/rotor.hpp"

namespace strobe::detail {

/// A rotation, then a translation.
template <int D>
struct Transform {
    Vector<D> position;
    Rotor<D> rotation;

    static Transform identity() { return {Vector<D>::Zero(), Rotor<D>::identity()}; }

    Vector<D> operator*(const Vector<D>& local) const { return rotation * local + position; }
    Transform operator*(const Transform& local) const { return {*this * local.position, rotation * local.rotation}; }
    [[nodiscard]] Transform inverse() const { return {-(rotation.inverse() * position), rotation.inverse()}; }

    // These subtract before they rotate, which keeps nearby things precise.
    [[nodiscard]] Vector<D> to_local(const Vector<D>& point) const {
        return rotation.inverse() * Vector<D>(point - position);
    }
    [[nodiscard]] Transform to_local(const Transform& other) const {
        return {to_local(other.position), rotation.inverse() * other.rotation};
    }
};

}  // namespace strobe::detail

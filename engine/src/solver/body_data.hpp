#pragma once

// What the solver knows of a body. Each is a table, in which a body has the same row.

#include "math/record.hpp"
#include "math/world_point.hpp"

namespace strobe::detail {

/// A velocity, a small displacement or an impulse.
template <int D, class T = float>
struct alignas(record_alignment<T>) Motion {
    Vector<D, T> linear;
    Spin<D, T> angular;

    static Motion zero() { return {Vector<D, T>::Zero(), Spin<D, T>::Zero()}; }
    [[nodiscard]] bool is_zero() const { return linear.is_zero() && angular.is_zero(); }
    /// The same motion, seen at the end of `arm`.
    [[nodiscard]] Motion at(const Vector<D, T>& arm) const { return {linear + cross(angular, arm), angular}; }

    Motion operator+(const Motion& other) const { return {linear + other.linear, angular + other.angular}; }
    Motion operator-(const Motion& other) const { return {linear - other.linear, angular - other.angular}; }
    Motion operator*(const T& scale) const { return {linear * scale, angular * scale}; }
};

template <class Mask, int D, class T>
Motion<D, T> select(const Mask& mask, const Motion<D, T>& yes, const Motion<D, T>& no) {
    return {select(mask, yes.linear, no.linear), select(mask, yes.angular, no.angular)};
}

/// One body's `Frame` in another's.
template <int D, class T = float>
struct RelativeFrame {
    Rotor<D, T> rotation;
    Vector<D, T> center;
};

/// During the substeps, `center` stays where the step began, and the motion since is kept apart, where it is precise.
template <int D, class T = float>
struct alignas(record_alignment<T>) Frame {
    Rotor<D, T> rotation;
    SplitPoint<D, T> center;  ///< Of mass.

    static Frame of(const WorldTransform<D>& pose, const Vector<D>& local_center) {
        return {pose.rotation, SplitPoint<D>::of(pose * local_center)};
    }
    [[nodiscard]] RelativeFrame<D, T> to_local(const Frame& other) const {
        return {rotation.inverse() * other.rotation, rotation.inverse() * (other.center - center)};
    }
    [[nodiscard]] Vector<D> arm_to(const WorldPoint<D>& point) const { return point - center.joined(); }
};

/// In world axes. Zero along a locked axis, and throughout for a body that is not dynamic.
template <int D, class T = float>
struct alignas(record_alignment<T>) InverseMass {
    Vector<D, T> linear;
    Symmetric<spin_axes<D>, T> angular;

    static InverseMass zero() { return {Vector<D, T>::Zero(), Symmetric<spin_axes<D>, T>::zero()}; }

    /// One over the mass, unless every linear axis is locked.
    [[nodiscard]] T greatest_linear() const { return max(max(linear[0], linear[1]), linear[D - 1]); }

    /// The change in velocity from `impulse`, applied at the end of `arm`.
    [[nodiscard]] Motion<D, T> response(const Motion<D, T>& impulse, const Vector<D, T>& arm) const {
        return {linear.cwiseProduct(impulse.linear),
                angular * Spin<D, T>(cross(arm, impulse.linear) + impulse.angular)};
    }
    [[nodiscard]] Motion<D, T> response(const Vector<D, T>& impulse, const Vector<D, T>& arm) const {
        return {linear.cwiseProduct(impulse), angular * cross(arm, impulse)};
    }
};

/// What changes a body's velocity, other than constraints. All zero for a body that is not dynamic.
template <int D, class T = float>
struct alignas(record_alignment<T>) Drive {
    Vector<D, T> force;
    Spin<D, T> torque;
    T gravity_scale;
    T linear_damping;
    T angular_damping;
    /// In the body's axes, scaled to a trace of 1. Zero where there is no gyroscopic torque.
    Symmetric<spin_axes<D>, T> gyroscopic_inertia;
    /// Of a slender body that touches or is jointed: its least moment over its others. Else zero. See slender.hpp.
    T axial_share;

    static Drive zero() {
        return {Vector<D, T>::Zero(), Spin<D, T>::Zero(), T(0), T(0), T(0), Symmetric<spin_axes<D>, T>::zero(), T(0)};
    }

    void clear_forces() {
        force.setZero();
        torque.setZero();
    }

    [[nodiscard]] Motion<D, T> acceleration(const InverseMass<D, T>& inverse_mass, const Vector<D>& gravity) const {
        Motion<D, T> result{inverse_mass.linear.cwiseProduct(force), inverse_mass.angular * torque};
        for (int i = 0; i < D; ++i) {
            result.linear[i] += select(inverse_mass.linear[i] > T(0), gravity_scale * T(gravity[i]), T(0));
        }
        return result;
    }
};

}  // namespace strobe::detail

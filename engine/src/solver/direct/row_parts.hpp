#pragma once

// The parts of `joint_kinds.hpp`, for the direct solve. They solve nothing. They only record the errors and directions
// that they are given, from which `JointRows` makes rows.

#include "solver/joints/joint_kinds.hpp"

namespace strobe::detail {

template <int N>
struct NotedLock {
    static constexpr bool is_lock = true;
    std::array<Vector<N>, static_cast<std::size_t>(N)> axes;
    std::size_t count = 0;
    Vector<N> error;

    void hold_all(const Symmetric<N>& /*mobility*/, const Vector<N>& new_error) {
        for (count = 0; count < axes.size(); ++count) axes[count] = Vector<N>::Unit(static_cast<int>(count));
        error = new_error;
    }
    template <std::size_t Count>
    void hold(const Symmetric<N>& /*mobility*/, const std::array<Vector<N>, Count>& held, const Vector<N>& new_error) {
        for (const Vector<N>& axis : held) axes[count++] = axis;
        error = new_error;
    }
};

template <int D, int N, unsigned Slot>
struct NotedServo {
    static constexpr bool is_servo = true;
    static constexpr unsigned slot = Slot;
    const AxisSettings<D>* settings = nullptr;
    Vector<N> error = Vector<N>::Zero();

    [[nodiscard]] bool is_active() const { return settings->motor_max_force > 0; }
    void aim(const Symmetric<N>& /*mobility*/, const Vector<N>& new_error, const Rotor<D>& /*frame_a*/) {
        error = new_error;
    }
};

/// It has no `for_lock`, because a coordinate with equal limits gets an equality row of its own.
template <int D, int N, unsigned Slot>
struct NotedFreedom {
    static constexpr unsigned slot = Slot;
    const AxisSettings<D>* settings = nullptr;
    Coordinate<N, float> coordinate{0, Vector<N>::Zero()};

    [[nodiscard]] bool is_active() const { return !settings->is_idle(); }
    void follow(const Symmetric<N>& /*mobility*/, const Coordinate<N, float>& now) { coordinate = now; }
};

template <int D>
struct NotedParts {
    template <int N>
    using Lock = NotedLock<N>;
    template <int N, unsigned Slot>
    using Servo = NotedServo<D, N, Slot>;
    template <unsigned Slot, bool CanLock = false>
    using Sliding = NotedFreedom<D, D, Slot>;
    template <unsigned Slot, bool CanLock = false>
    using Turning = NotedFreedom<D, spin_axes<D>, Slot>;
};

}  // namespace strobe::detail

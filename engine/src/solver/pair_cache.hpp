#pragma once

// Contact recycling, an idea of Erin Catto's: a pair keeps its last result while its bodies barely move relative to
// each other. That saves most of the narrow phase, and steadies stacks, because their contact points stay put.

#include "core/index.hpp"
#include "core/tuning.hpp"
#include "solver/body_data.hpp"

namespace strobe::detail {

/// How a pair stood when it was last collided.
template <int D, class T = float>
struct alignas(record_alignment<T>) PairPose {
    Rotor<D, T> rotation_a;
    Rotor<D, T> rotation_b_in_a;
    Vector<D, T> center_b_in_a;
    T reach;      ///< From b's centre of mass to the far end of its collider's core.
    T tolerance;  ///< How far that core may move in a's frame.
    T max_turn_squared;

    static PairPose none() {
        return {Rotor<D, T>::identity(), Rotor<D, T>::identity(), Vector<D, T>::Zero(), T(0), T(0), T(0)};
    }

    static Frame<D, T> relative(const Frame<D, T>& a, const Frame<D, T>& b) {
        const Rotor<D, T> to_a = a.rotation.inverse();
        return {to_a * b.rotation, to_a * Vector<D, T>(b.center - a.center)};
    }

    [[nodiscard]] auto still_holds(const Frame<D, T>& a, const Frame<D, T>& b) const {
        const Frame<D, T> now = relative(a, b);
        const T swing = reach * sqrt((rotation_b_in_a.inverse() * now.rotation).chord_squared());
        const T turn_squared = (rotation_a.inverse() * a.rotation).chord_squared();
        return both(length(now.center - center_b_in_a) + swing < tolerance, turn_squared < max_turn_squared);
    }
};

/// All that is read of a pair that is recycled.
template <int D>
struct PairCache {
    Index body_a;  ///< The immovable one, if either is.
    Index body_b;
    Index collider_a;
    Index collider_b;
    PairPose<D> pose;
};

}  // namespace strobe::detail

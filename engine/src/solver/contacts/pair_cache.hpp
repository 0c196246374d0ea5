#pragma once

// Contact recycling, an idea of Erin Catto's: a pair keeps its last result while its bodies barely move relative to
// each other. That saves most of the narrow phase, and steadies stacks, because their contact points stay put.

#include "core/index.hpp"
#include "solver/body_data.hpp"

namespace strobe::detail {

/// How b stood in a's frame when the pair was last collided.
template <int D, class T = float>
struct alignas(record_alignment<T>) PairPose {
    Rotor<D, T> rotation;
    Vector<D, T> center;
    T reach;      ///< From b's centre of mass to the far end of its collider's core.
    T tolerance;  ///< How far that core may move.

    static PairPose none() { return {Rotor<D, T>::identity(), Vector<D, T>::Zero(), T(0), T(0)}; }

    [[nodiscard]] auto still_holds(const RelativeFrame<D, T>& b_in_a) const {
        const T swing = reach * sqrt((rotation.inverse() * b_in_a.rotation).chord_squared());
        return length(b_in_a.center - center) + swing < tolerance;
    }
};

/// All that is read of a pair that is recycled.
template <int D>
struct PairCache {
    Index body_a;  ///< The sensor's, or else the immovable one, if there is such.
    Index body_b;
    Index collider_a;
    Index collider_b;
    PairPose<D> pose;

    void fields(auto& archive) const {
        archive("colliders", collider_a, collider_b);
        archive("last pose", pose.rotation, pose.center, pose.reach, pose.tolerance);
        archive.derived("bodies", body_a, body_b);
    }
};

}  // namespace strobe::detail

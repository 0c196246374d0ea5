#pragma once

#include <array>
#include <cstddef>

#include "state/state.hpp"

namespace strobe::detail {

/// The point about which a door, flap or seesaw turns: its hinge or ball joint to a body that is not dynamic.
template <int D>
class Pivot {
public:
    Pivot(const State<D>& state, Index body) {
        state.joints.by_body.for_each_edge(body, [&](Index index, Index other) {
            const JointRecord<D>& joint = state.joints[index];
            const bool turns = joint.kind == JointKind::Hinge || joint.kind == JointKind::Ball;
            if (!turns || !joint.is_acting || state.bodies[other].is_dynamic()) return;
            const Transform<D>& frame = joint.body_a == body ? joint.frame_a : joint.frame_b;
            arm_ = state.bodies.arm_to(body, state.bodies[body].pose * frame.position);
            exists_ = true;
        });
        if (!exists_) return;
        // Gaussian elimination: each axis's response leaves the pivot still along the earlier axes.
        for (Motion<D>& response : responses_) {
            response = held(state.bodies.inverse_masses[body].response(Vector<D>(Vector<D>::Unit(count_)), arm_));
            ++count_;
        }
    }

    explicit operator bool() const { return exists_; }

    /// What is left of a change in the body's velocity once the joint has held the pivot. All, if there is none.
    [[nodiscard]] Motion<D> held(Motion<D> change) const {
        for (int axis = 0; axis < count_; ++axis) {
            const Motion<D>& response = responses_[static_cast<std::size_t>(axis)];
            const float impulse = change.at(arm_).linear[axis] * inverse_or_zero(response.at(arm_).linear[axis]);
            change = change - response * impulse;
        }
        return change;
    }

private:
    std::array<Motion<D>, static_cast<std::size_t>(D)> responses_{};  ///< To a unit impulse at the pivot, by axis.
    Vector<D> arm_ = Vector<D>::Zero();
    int count_ = 0;
    bool exists_ = false;
};

}  // namespace strobe::detail

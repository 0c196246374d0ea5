#pragma once

// The coordinates of gears, pulleys and paths, in the notation of joint_pose.hpp. Both the direct solve and the
// readings in the public API use them.

#include <cmath>

#include "solver/body_data.hpp"
#include "solver/joints/joint_pose.hpp"
#include "solver/machines/machine_data.hpp"

namespace strobe::detail {

/// A joint's frames, given where its bodies are.
template <int D>
struct PlacedJoint {
    JointPose<D, float> pose;
    std::array<Vector<D>, 2> arms;  ///< From the centres of mass to the frames' origins.

    /// `travel` is that of b less that of a, since the bodies' frames were set.
    PlacedJoint(const JointData<D>& joint, const Frame<D>& a, const Frame<D>& b,
                const Motion<D>& travel = Motion<D>::zero())
        : arms{a.rotation * joint.frames.anchor_a, b.rotation * joint.frames.anchor_b} {
        pose = {joint.frames.offset(a.center, b.center) + travel.linear + (arms[1] - arms[0]),
                a.rotation * joint.frames.rotation_a, b.rotation * joint.frames.rotation_b, joint.memory.twist,
                travel.angular};
    }
};

/// A hinge's angle or a slider's offset q, and its direction e. The gear's error is C = q_b + ratio q_a - offset.
template <int D>
struct GearedAxis {
    double position;
    Motion<D> direction = Motion<D>::zero();

    /// A hinge has the whole turns that bring it nearest to `last`.
    GearedAxis(const JointPose<D, float>& pose, bool is_slider, double last) {
        if (is_slider) {
            direction.linear = pose.a.matrix().col(0);
            position = static_cast<double>(direction.linear.dot(pose.gap));
            return;
        }
        if constexpr (D == 2) {
            position = static_cast<double>((pose.a.inverse() * pose.b).to_spin()[0]);
            direction.angular[0] = 1;
        } else {
            const SwingTwist<float> parts(pose);
            position = static_cast<double>(parts.twist());
            direction.angular = parts.axes().col(2);
        }
        constexpr double whole_turn = 6.283185307179586;
        position += whole_turn * std::round((last - position) / whole_turn);
    }
};

/// The length q from a pulley to one of the joint's anchors, and the direction e of the rope. Then
/// q' = e . (v + w x r). `travel` is the body's since its frame was set.
template <int D>
Coordinate<D, float> pulley_side(const JointData<D>& joint, const MachineData<D>& machine, std::size_t side,
                                 const Frame<D>& body, const Vector<D>& travel = Vector<D>::Zero()) {
    const JointFrames<D>& frames = joint.frames;
    const WorldPoint<D> center = side == 0 ? body.center.joined() + frames.base : body.center.joined();
    const Vector<D> rope =
        center - machine.pulleys[side] + travel + body.rotation * (side == 0 ? frames.anchor_a : frames.anchor_b);
    return {length(rope), direction_or<D>(rope, -Vector<D>::UnitY())};
}

/// The place on a path that is nearest to frame b's origin, in world axes.
template <int D>
struct PathPlace {
    double distance;      ///< q, whose rate is tangent . dv.
    PathSample<D> curve;  ///< Its frame is measured from frame a's origin.

    PathPlace(const JointPose<D, float>& pose, const Path<D>& path, double last)
        : distance(path.locate(pose.a.inverse() * pose.gap, last)), curve(path.at(distance)) {
        curve.frame = Transform<D>{Vector<D>::Zero(), pose.a} * curve.frame;
        curve.tangent = pose.a * curve.tangent;
        curve.bend = pose.a * curve.bend;
        if constexpr (D == 3) curve.turn_rate = pose.a * curve.turn_rate;
    }
};

}  // namespace strobe::detail

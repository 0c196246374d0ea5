#pragma once

#include <array>

#include "solver/machines/machine_measures.hpp"
#include "state/state.hpp"

namespace strobe::detail {

/// `joint` is a hinge or a slider.
template <int D>
GearedJoint geared_joint(const Joints<D>& joints, Index joint) {
    return {joint, {joints[joint].body_a, joints[joint].body_b}, joints[joint].kind == JointKind::Slider};
}

/// The two bodies that a gear is listed under, one of each joint. As many as can be are dynamic, so that any other
/// dynamic body of the four is linked to them by its joint.
template <int D>
std::array<Index, 2> choose_gear_bodies(const Bodies<D>& bodies, const std::array<GearedJoint, 2>& geared) {
    std::array<Index, 2> best{};
    int most = -1;
    for (const Index b : {geared[1].bodies[1], geared[1].bodies[0]}) {
        for (const Index a : {geared[0].bodies[1], geared[0].bodies[0]}) {
            const int dynamic = int{bodies[a].is_dynamic()} + int{bodies[b].is_dynamic()};
            if (a != b && b != world_body && dynamic > most)
                std::tie(best, most) = std::pair(std::array{a, b}, dynamic);
        }
    }
    return best;
}

template <int D>
PlacedJoint<D> place_joint(const Bodies<D>& bodies, const Joints<D>& joints, Index joint) {
    return {joints.data[joint], bodies.frames[joints[joint].body_a], bodies.frames[joints[joint].body_b]};
}

/// Gives a gear that ratio, and has it hold its joints as they are now.
template <int D>
void engage_gear(const State<D>& state, MachineData<D>& gear, float ratio) {
    for (std::size_t side = 0; side < 2; ++side) {
        const JointPose<D, float> pose = place_joint(state.bodies, state.joints, gear.geared[side].joint).pose;
        gear.positions[side] = GearedAxis<D>(pose, gear.geared[side].is_slider, gear.positions[side]).position;
    }
    gear.ratio = ratio;
    gear.gear_offset = gear.positions[1] + static_cast<double>(ratio) * gear.positions[0];
}

}  // namespace strobe::detail

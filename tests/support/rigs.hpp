#pragma once

// The small machines that the joint tests share.

#include <algorithm>

#include "support/invariants.hpp"
#include "support/worlds.hpp"

namespace strobe::test {

inline constexpr float degree = pi / 180;

template <int D>
WorldDef<D> sleepless() {
    return {.sleeping = false};
}

template <int D>
WorldDef<D> adrift() {
    return {.gravity = {}, .sleeping = false};
}

template <int D>
MassProperties<D> mass_of(float mass, float inertia, const Vec<D>& center = {}) {
    if constexpr (D == 2) {
        return {mass, center, inertia};
    } else {
        return {mass, center, {inertia, inertia, inertia}};
    }
}

/// A ball of radius 0.5 that touches nothing, with the same inertia about every axis.
template <int D>
Body<D> add_weight(World<D>& world, float mass, float inertia, BodyDef<D> def = {}) {
    def.mass_properties = mass_of<D>(mass, inertia);
    return add(world, Ball<D>{}, def, {.filter = {.mask = 0}});
}

/// Creates a joint, and returns its view.
template <int D, class Def>
Joint<D> join(World<D>& world, const Def& def) {
    return world.joint(world.create_joint(def));
}

template <int D, class Def>
Joint<D> join(World<D>& world, const Def& def, const Position<D>& anchor) {
    return world.joint(world.create_joint(def, anchor));
}

template <int D, class Def>
Joint<D> join(World<D>& world, const Def& def, const Position<D>& anchor, const Vec<D>& axis) {
    return world.joint(world.create_joint(def, anchor, axis));
}

template <int D>
float gap_of(const ConstJoint<D>& joint) {
    return length(joint.world_frame_b().position - joint.world_frame_a().position);
}

template <int D>
float angle_between(const Rotation<D>& a, const Rotation<D>& b) {
    return std::abs((a.inverse() * b).angle());
}

/// Steps, and returns the greatest value that `measure` had after any step. A NaN is kept.
template <int D, class Measure>
float greatest(World<D>& world, float seconds, const Measure& measure) {
    float most = -infinity;
    for (long steps = std::lround(seconds / dt); steps > 0; --steps) {
        world.step(dt);
        if (const float value = measure(); value > most || std::isnan(value)) most = value;
    }
    return most;
}

/// Steps, and returns the mean time between the upward zero crossings of `measure`, or NaN if there are not two.
template <int D, class Measure>
float period_of(World<D>& world, float seconds, const Measure& measure) {
    std::vector<float> crossings;
    float before = measure();
    for (long step = 0; step < std::lround(seconds / dt); ++step) {
        world.step(dt);
        const float now = measure();
        if (before < 0 && now >= 0) crossings.push_back((static_cast<float>(step) + before / (before - now)) * dt);
        before = now;
    }
    if (crossings.size() < 2) return NAN;
    return (crossings.back() - crossings.front()) / static_cast<float>(crossings.size() - 1);
}

/// Passes a def of each kind to `visit`. Those with an axis get `axis`'s settings on it.
template <int D, class Visit>
void for_each_kind(BodyId a, BodyId b, const AxisDef& axis, const Visit& visit) {
    const auto& [limit, motor, spring] = axis;
    visit(HingeJointDef<D>{.body_a = a, .body_b = b, .limit = limit, .motor = motor, .spring = spring});
    visit(SliderJointDef<D>{.body_a = a, .body_b = b, .limit = limit, .motor = motor, .spring = spring});
    visit(DistanceJointDef<D>{.body_a = a, .body_b = b, .limit = limit, .motor = motor, .spring = spring});
    visit(WeldJointDef<D>{.body_a = a, .body_b = b});
    visit(WheelJointDef<D>{.body_a = a,
                           .body_b = b,
                           .limit = limit,
                           .motor = motor,
                           .spring = spring,
                           .steering_limit = limit,
                           .steering = motor});
    visit(TargetJointDef<D>{.body_a = a, .body_b = b, .max_torque = motor.max_force});
    if constexpr (D == 3) {
        visit(BallJointDef{.body_a = a,
                           .body_b = b,
                           .swing_limit = limit.max,
                           .twist_limit = limit,
                           .motor = {.max_torque = motor.max_force, .hertz = motor.hertz}});
        visit(SixDofJointDef{
            .body_a = a, .body_b = b, .linear = {axis, AxisDef{}, AxisDef{}}, .angular = {axis, AxisDef{}, axis}});
    }
}

template <int D>
inline constexpr int kind_count = D == 2 ? 6 : 8;

/// Joins `a` and `b` at `anchor` with the `JointKind` numbered `kind`.
template <int D>
Joint<D> join_kind(World<D>& world, int kind, BodyId a, BodyId b, const Position<D>& anchor, const AxisDef& axis = {}) {
    JointId id;
    int number = 0;
    for_each_kind<D>(a, b, axis, [&](const auto& def) {
        if (number++ == kind) id = world.create_joint(def, anchor);
    });
    return world.joint(id);
}

}  // namespace strobe::test

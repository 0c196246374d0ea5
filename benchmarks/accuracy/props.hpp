#pragma once

/// @file
/// The parts that the accuracy scenes are made of. Masses are in kg, and the same in 2D and 3D.

#include "scenes/blueprint.hpp"

#include <cmath>

namespace strobe::bench::accuracy {

using constants::pi;
using scenes::Blueprint;
using scenes::BodyDetails;
using scenes::BodyPlan;
using scenes::flatten;
using scenes::JointDetails;

inline constexpr float millimetres_per_metre = 1000;

/// @{
/// In 2D, the area.
template <int D>
float volume(const Ball<D>& ball) {
    const float disc = pi * ball.radius * ball.radius;
    return D == 2 ? disc : disc * ball.radius * 4 / 3;
}

template <int D>
float volume(const Capsule<D>& capsule) {
    const float section = D == 2 ? 2 * capsule.radius : pi * capsule.radius * capsule.radius;
    return volume(Ball<D>{capsule.radius}) + section * distance(capsule.a, capsule.b);
}

template <int D>
float volume(const Box<D>& box) {
    float product = 1;
    for (int axis = 0; axis < D; ++axis) product *= 2 * box.half_extents[axis];
    return product;
}
/// @}

template <int D>
Box<D> box(const Vec3& half_extents) {
    return {flatten<D>(half_extents)};
}

template <int D>
Box<D> cube(float side) {
    return box<D>(Vec3{side, side, side} / 2);
}

template <int D>
Rotation<D> random_rotation(scenes::SceneRandom& random) {
    const float angle = random.uniform(-pi, pi);
    if constexpr (D == 2) {
        return Rotation2::from_angle(angle);
    } else {
        return Rotation3::from_axis_angle(random.within(Vec3{1, 1, 1}), angle);
    }
}

/// Adds a body of one shape, and returns its index. The mass sets the density of `details`.
template <int D>
std::uint32_t add(Blueprint<D>& plan, const auto& shape, float mass, BodyPlan<D> body, BodyDetails<D> details = {}) {
    details.density = mass / volume(shape);
    body.details = plan.add_details(details);
    const std::uint32_t index = plan.add_body(body);
    plan.attach(plan.add_shape(shape));
    return index;
}

/// Adds a dynamic body of `count` equal boxes, flush in a row along x, that together make `whole`.
template <int D>
std::uint32_t add_sliced(Blueprint<D>& plan, const Box<D>& whole, int count, float mass, BodyPlan<D> body,
                         BodyDetails<D> details = {}) {
    Box<D> slice = whole;
    slice.half_extents.x /= static_cast<float>(count);
    details.density = mass / volume(whole);
    body.details = plan.add_details(details);
    const std::uint32_t index = plan.add_body(body);
    const std::uint32_t shape = plan.add_shape(slice);
    for (int i = 0; i < count; ++i) plan.attach(shape, {2 * slice.half_extents.x * scenes::centred(i, count), 0});
    return index;
}

/// A static slab whose top is at y = 0.
template <int D>
void add_floor(Blueprint<D>& plan, const BodyDetails<D>& details = {}) {
    add(plan, box<D>({100, 1, 100}), 1, {.type = BodyType::Static, .position = {0, -1}}, details);
}

/// A static body that touches nothing, to fix joints to.
template <int D>
std::uint32_t add_support(Blueprint<D>& plan, const Position<D>& position = {}) {
    return add(plan, Ball<D>{0.1f}, 1, {.type = BodyType::Static, .position = position, .collides = false});
}

/// A capsule that touches nothing, with its tips at `from` and `to`.
template <int D>
std::uint32_t add_bar(Blueprint<D>& plan, const Position<D>& from, const Position<D>& to, float radius, float mass) {
    const Vec<D> half = (to - from) / 2 - normalized(to - from) * radius;
    return add(plan, Capsule<D>{-half, half, radius}, mass, {.position = (from + to) / 2, .collides = false});
}

/// A straight chain on ball joints, from a support at the origin to `end`. Each link but the last weighs 1 kg.
template <int D>
Blueprint<D> chain(int links, const Position<D>& end, float last_mass) {
    Blueprint<D> plan;
    const Vec<D> pitch = end / static_cast<float>(links);
    std::uint32_t previous = add_support(plan);
    for (int i = 0; i < links; ++i) {
        const Position<D> start = pitch * static_cast<float>(i);
        const std::uint32_t link =
            add_bar(plan, start, start + pitch, length(pitch) / 5, i == links - 1 ? last_mass : 1);
        plan.joints.push_back({.body_a = previous, .body_b = link, .anchor = start, .ball = true});
        previous = link;
    }
    return plan;
}

}  // namespace strobe::bench::accuracy

#pragma once

// What the files of this release share. None of them may ever change: see ../README.md.

#include <strobe/strobe.hpp>

#include <array>
#include <chrono>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "../check.hpp"

namespace compatibility::release_0_1 {

using namespace strobe;
using constants::infinity;
using constants::pi;

inline constexpr float dt = 1.0f / 60;

template <int D>
Vec<D> all(float value) {
    Vec<D> result;
    for (int axis = 0; axis < D; ++axis) result[axis] = value;
    return result;
}

template <int D>
Rotation<D> turn(float angle) {
    if constexpr (D == 2) {
        return Rotation2::from_angle(angle);
    } else {
        return Rotation3::from_axis_angle({0, 0, 1}, angle);
    }
}

template <int D>
Angular<D> spin(float about_z) {
    if constexpr (D == 2) {
        return about_z;
    } else {
        return {0, 0, about_z};
    }
}

/// A later release may put more values of an enum among these.
template <class... Values>
constexpr bool are_in_order(Values... values) {
    int last = -1;
    return ((std::exchange(last, static_cast<int>(values)) < static_cast<int>(values)) && ...);
}

/// A world in which any error fails the test.
template <int D>
World<D> strict_world(const std::type_identity_t<Vec<D>>& gravity = {0, -10}) {
    return World<D>({.gravity = gravity,
                     .on_error = [](const Error& error) { check(false, error.message.c_str(), __FILE__, __LINE__); }});
}

/// A world at `ProfileLevel::Detail` whose clock gains 0.1 ms with each reading, so that its times are the same on any
/// machine.
template <int D>
World<D> ticking_world() {
    World<D> world({.clock = [now = Duration{}]() mutable { return now += std::chrono::microseconds(100); }});
    world.set_profile_level(ProfileLevel::Detail);
    return world;
}

/// The statistics of a step that took `time`, and did nothing.
inline StepStats step_of(Duration time, std::int64_t number = 1) {
    StepStats stats;
    stats.step = time;
    stats.step_number = number;
    return stats;
}

template <int D>
BodyId add(World<D>& world, const std::type_identity_t<Shape<D>>& shape, const BodyDef<D>& body = {},
           const ColliderDef<D>& collider = {}) {
    const BodyId id = world.create_body(body);
    world.create_collider(id, shape, collider);
    return id;
}

/// Its top is at y = 0.
template <int D>
BodyId add_ground(World<D>& world) {
    return add(world, Box<D>{all<D>(20)}, {.type = BodyType::Static, .position = {0, -20}, .name = "ground"},
               {.user_data = 1});
}

template <int D>
void run(World<D>& world, int steps) {
    for (int i = 0; i < steps; ++i) world.step(dt);
}

}  // namespace compatibility::release_0_1

#pragma once

/// @file
/// The demos by topic, and the props that let each be written once: laid out in 3D, with z dropped in 2D.

#include "scenes/layout.hpp"
#include "scenes/scene.hpp"

#include <array>
#include <cstdio>
#include <string>
#include <vector>

namespace strobe::scenes {

/// Shapes, materials, filters and stacking.
template <int D>
void add_contact_demos(std::vector<Scene>& scenes);
/// Kinematic, fast, sleeping, locked, spinning and steered bodies.
template <int D>
void add_motion_demos(std::vector<Scene>& scenes);
/// Bridges, chains and welds that break.
template <int D>
void add_joint_demos(std::vector<Scene>& scenes);
/// Gears, a rack, pulleys and paths.
template <int D>
void add_machine_demos(std::vector<Scene>& scenes);
/// A car, a trailer, a tank, a motorcycle and a hill climber.
template <int D>
void add_vehicle_demos(std::vector<Scene>& scenes);
/// Limp ragdolls, and one that walks.
template <int D>
void add_ragdoll_demos(std::vector<Scene>& scenes);
/// A pond with waves and a boat.
template <int D>
void add_fluid_demos(std::vector<Scene>& scenes);
/// Chains, meshes, height fields, seams and hulls.
template <int D>
void add_level_demos(std::vector<Scene>& scenes);
/// Tapered and rounded shapes, compounds and grids.
template <int D>
void add_solid_demos(std::vector<Scene>& scenes);
/// One-way platforms, conveyors, materials and the contact callbacks.
template <int D>
void add_surface_demos(std::vector<Scene>& scenes);
/// Sensors, events, queries and explosions.
template <int D>
void add_event_demos(std::vector<Scene>& scenes);
/// Characters on an obstacle course.
template <int D>
void add_character_demos(std::vector<Scene>& scenes);

// For guide lines.
inline constexpr Color guide_color{255, 214, 120};
inline constexpr Color alert_color{248, 90, 90};

template <int D>
constexpr Box<D> box(float half_x, float half_y, float half_z) {
    return {vec<D>(half_x, half_y, half_z)};
}

/// Counter-clockwise about z.
template <int D>
Rotation<D> roll(float angle) {
    if constexpr (D == 2) {
        return Rotation2::from_angle(angle);
    } else {
        return Rotation3::from_axis_angle({0, 0, 1}, angle);
    }
}

/// About y, which 2D cannot do.
template <int D>
Rotation<D> swivel([[maybe_unused]] float angle) {
    if constexpr (D == 2) {
        return {};
    } else {
        return Rotation3::from_axis_angle({0, 1, 0}, angle);
    }
}

/// The part of an angular velocity or a torque that `D` dimensions have.
template <int D>
constexpr Angular<D> angular(const Vec3& about) {
    if constexpr (D == 2) {
        return about.z;
    } else {
        return about;
    }
}

/// The time at which the coming step ends, in seconds.
template <int D>
float end_of_step(const World<D>& world) {
    return static_cast<float>(world.stats().step_number + 1) * time_step;
}

inline std::string decimal(float value, int places) {
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), "%.*f", places, static_cast<double>(value));
    return text.data();
}

/// A body of one collider.
template <int D>
BodyId add_body(World<D>& world, const std::type_identity_t<Shape<D>>& shape, const BodyDef<D>& body,
                const ColliderDef<D>& collider = {}) {
    const BodyId id = world.create_body(body);
    world.create_collider(id, shape, collider);
    return id;
}

/// A static body of one collider.
template <int D>
BodyId add_fixture(World<D>& world, const std::type_identity_t<Shape<D>>& shape, const Pose<D>& pose,
                   const ColliderDef<D>& collider = {}) {
    return add_body(world, shape, {.type = BodyType::Static, .position = pose.position, .rotation = pose.rotation},
                    collider);
}

/// A ball, a box and a capsule in turn, each about `size` in radius.
template <int D>
Shape<D> assorted_shape(int index, float size) {
    if (index % 3 == 0) return Ball<D>{size};
    if (index % 3 == 1) return box<D>(0.85f * size, 0.85f * size, 0.85f * size);
    return Capsule<D>{{-size / 2, 0}, {size / 2, 0}, 0.65f * size};
}

/// Uses a body again, enabled and unturned.
template <int D>
void relaunch(const Body<D>& body, const Position<D>& from, const Vec<D>& velocity = {}) {
    body.set_pose({from});
    body.set_enabled(true);
    body.set_linear_velocity(velocity);
    body.set_angular_velocity({});
}

/// With its top at y = 0.
template <int D>
void add_ground(World<D>& world) {
    add_body(world, box<D>(200, 1, 200), {.type = BodyType::Static, .position = {0, -1}, .name = "ground"});
}

/// A low wall around a floor of the given half extents.
template <int D>
void add_fence(World<D>& world, float half_x, float half_z, float height) {
    constexpr float half_thickness = 0.2f;
    const float x = half_x + half_thickness;
    const float z = half_z + half_thickness;
    const BodyId fence = world.create_body({.type = BodyType::Static, .position = {0, height / 2}, .name = "fence"});
    for (const float side : {-1.0f, 1.0f}) {
        world.create_collider(fence, box<D>(half_thickness, height / 2, half_z), {.pose = {{side * x, 0}}});
        if constexpr (D == 3) {
            world.create_collider(fence, box<D>(x + half_thickness, height / 2, half_thickness),
                                  {.pose = {{0, 0, side * z}}});
        }
    }
}

/// A column of cubes that stands on `foot`.
template <int D>
void add_stack(World<D>& world, const Position<D>& foot, int count, float half_size) {
    for (int level = 0; level < count; ++level) {
        add_body(world, box<D>(half_size, half_size, half_size),
                 {.position = foot + Vec<D>{0, static_cast<float>(2 * level + 1) * half_size}});
    }
}

}  // namespace strobe::scenes

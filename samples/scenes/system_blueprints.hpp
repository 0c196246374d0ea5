#pragma once

/// @file
/// The benchmarks of vehicles and ragdolls, which are 3D only. Each takes the `size` of `BenchmarkScene::describe`.

#include "scenes/blueprint_props.hpp"
#include "scenes/level_blueprints.hpp"

#include <vector>

namespace strobe::scenes::blueprints {

inline float field_height(const Position3& at) {
    return 0.3f * terrain_height<3>(at);
}

/// Cars pull away from rest over a rolling field, all in the same gentle curve so that they keep apart.
inline Blueprint<3> cars(float size) {
    constexpr int pitch_x = 12;
    constexpr int pitch_z = 8;
    constexpr int margin = 60;  // In metres, which is more than a car covers in the timed steps.
    constexpr Vec3 half_chassis{2, 0.3f, 0.9f};
    const int columns = grown(20, size, 2);
    const int rows = grown(25, size, 2);

    Blueprint<3> plan;
    plan.density = plan.car.mass / (8 * half_chassis.x * half_chassis.y * half_chassis.z);
    plan.ground_height = field_height;
    plan.add_body({.type = BodyType::Static});
    plan.attach(
        plan.add_shape(grid_mesh(pitch_x * columns + 2 * margin, pitch_z * rows + 2 * margin, 1, field_height)));
    const std::uint32_t chassis = add_box(plan, half_chassis);
    for (int i = 0; i < columns * rows; ++i) {
        Position3 position{pitch_x * centred(i % columns, columns), 0, pitch_z * centred(i / columns, rows)};
        position.y = field_height(position) + 1;
        plan.chassis.push_back(plan.add_body({.position = position}));
        plan.attach(chassis);
    }
    return plan;
}

/// The built-in humanoid, with each joint's friction spelt out so that any engine can be given the same.
inline RagdollDef3 limp_humanoid() {
    constexpr float friction_per_kg = 0.1f;  // In N m, for each kilogram that hangs from the joint.
    RagdollDef3 def = RagdollDef3::humanoid();
    std::vector<float> limb_masses(def.bones.size());
    for (std::size_t i = def.bones.size() - 1; i > 0; --i) {
        BoneDef3& bone = def.bones[i];
        limb_masses[i] += bone.mass.value_or(0);
        limb_masses[static_cast<std::size_t>(bone.parent)] += limb_masses[i];
        bone.friction = friction_per_kg * limb_masses[i];
    }
    return def;
}

/// Layers of limp people, each laid across the last, fall into one heap.
inline Blueprint<3> ragdolls(float size) {
    constexpr Vec3 pitch{2, 0.45f, 0.8f};
    const Counts counts{grown(2, size, 3), grown(20, size, 3), grown(5, size, 3)};

    Blueprint<3> plan;
    add_ground(plan, pitch.x * static_cast<float>(counts.x), pitch.x * static_cast<float>(counts.x));
    plan.ragdoll = limp_humanoid();
    plan.ragdoll.material.friction = plan.friction;
    const Rotation3 lying = Rotation3::from_axis_angle({0, 0, 1}, pi / 2);
    SceneRandom random;
    for (int y = 0; y < counts.y; ++y) {
        const Pose3 layer{{0, 0.5f + pitch.y * static_cast<float>(y), 0},
                          Rotation3::from_axis_angle({0, 1, 0}, static_cast<float>(y % 4) * pi / 2)};
        for (int i = 0; i < counts.x * counts.z; ++i) {
            const Vec3 middle{pitch.x * centred(i % counts.x, counts.x), 0, pitch.z * centred(i / counts.x, counts.z)};
            const Vec3 feet = middle + Vec3{0.875f, 0, 0} + random.within(Vec3{0.08f, 0, 0.08f});
            plan.ragdoll_poses.push_back(layer * Pose3{feet, lying});
        }
    }
    return plan;
}

}  // namespace strobe::scenes::blueprints

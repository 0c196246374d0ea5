#include "scenes/demos.hpp"

#include <algorithm>

namespace strobe::scenes {
namespace {

template <int D>
RagdollDef<D> person(float height) {
    // A 2D one is as light as the other 2D props.
    return RagdollDef<D>::humanoid(height, (D == 2 ? 0.15f : 23.0f) * height * height);
}

template <int D>
Script<D> ragdolls(World<D>& world) {
    constexpr int step_count = 16;
    constexpr float rise = 0.3f;
    constexpr float run = 0.4f;
    constexpr float back = -7;
    add_ground(world);
    for (int step = 0; step < step_count; ++step) {
        const float half_length = 1.5f + run * static_cast<float>(step_count - step) / 2;
        add_fixture(world, box<D>(half_length, rise / 2, 4),
                    {{back + half_length, rise * (static_cast<float>(step) + 0.5f)}});
    }
    for (int i = 0; i < 6; ++i) {
        const auto place = static_cast<float>(i);
        const Position<D> feet =
            vec<D>(-4.4f + (D == 2 ? 0.7f : 0.2f) * place, 5.2f + 0.3f * place, 1.1f * place - 2.75f);
        const RagdollId id =
            world.create_ragdoll(person<D>(1.5f + 0.1f * place), {feet, roll<D>(-0.3f - 0.05f * place)});
        world.ragdoll(id).set_linear_velocity({1.5f, 0});
    }
    return {};
}

/// A walk cycle, in place of a game's animation. It gives a joint's angle about z.
float bend_of(std::string_view bone, float phase) {
    if (bone.starts_with("left")) phase += pi;
    const float hip = 0.1f + 0.35f * sine(phase);
    const float knee = -0.1f - 0.2f * (1 + cosine(phase)) * (1 + cosine(phase));
    if (bone.ends_with("thigh")) return hip;
    if (bone.ends_with("shin")) return knee;
    if (bone.ends_with("foot")) return std::min(-hip - knee, 0.45f);
    if (bone.ends_with("upper arm")) return -0.4f * sine(phase);
    return bone.ends_with("forearm") ? 0.5f : 0;
}

/// The pose after walking for that long: round a circle in 3D, and to and fro in 2D, where it cannot turn.
template <int D>
std::vector<Pose<D>> walking_pose(const RagdollDef<D>& def, float seconds) {
    constexpr float radius = 2.5f;
    constexpr float stride = 1.2f;  // Two steps, in m.
    const float angle = 0.4f * seconds;
    const float walked = radius * (D == 2 ? sine(angle) : angle);
    const Pose<D> frame{vec<D>(radius * sine(angle), 0, radius * cosine(angle)), swivel<D>(angle)};

    std::vector<Pose<D>> pose{frame * def.bones[0].pose};
    float clearance = constants::infinity;
    for (const BoneDef<D>& bone : std::span(def.bones).subspan(1)) {
        const auto parent = static_cast<std::size_t>(bone.parent);
        const Vec<D> offset = bone.pose.position - def.bones[parent].pose.position;
        pose.push_back(pose[parent] * Pose<D>{offset, roll<D>(bend_of(bone.name, 2 * pi * walked / stride))});
        if (bone.name.ends_with("foot")) clearance = std::min(clearance, pose.back().position.y - bone.pose.position.y);
    }
    // The lower foot stays just off the ground, so that it does not drag.
    for (Pose<D>& bone : pose) bone.position.y += 0.01f - clearance;
    return pose;
}

template <int D>
Script<D> powered_ragdoll(World<D>& world) {
    add_ground(world);
    const RagdollDef<D> def = person<D>(1.75f);
    const RagdollId id = world.create_ragdoll(def);
    world.ragdoll(id).set_pose(walking_pose(def, 0));
    const BodyId pelvis = world.ragdoll(id).bodies().front();

    const Position<D> hook = vec<D>(2.5f, 4, 0);
    const BodyId bag = add_body(world, Capsule<D>{{0, -0.2f}, {0, 0.2f}, 0.2f},
                                {.position = hook - Vec<D>{0, 2.5f}, .linear_damping = 0.3f, .name = "bag"});
    world.create_collider(bag, Capsule<D>{{0, 0.4f}, {0, 2.5f}, 0.015f}, {.density = 0});
    world.body(bag).set_mass(2 * world.body(pelvis).mass());
    world.create_joint(std::conditional_t<D == 2, HingeJointDef2, BallJointDef>{.body_b = bag}, hook);

    const auto animate = [=](World<D>& stepped, const Controls& controls) {
        const Ragdoll<D> ragdoll = stepped.ragdoll(id);
        const float change = (controls.action ? -4.0f : 0.6f) * time_step;
        ragdoll.set_strength(std::clamp(ragdoll.strength() + change, 0.0f, 1.0f));
        // The animation waits while it is weak. Its frame is kept in the world, so that it is rewound too.
        const Body<D> root = stepped.body(pelvis);
        if (ragdoll.strength() == 1) root.set_user_data(root.user_data() + 1);
        ragdoll.drive_to(walking_pose(def, static_cast<float>(root.user_data()) * time_step));
    };
    return {.before_step = animate,
            .status = [id](const World<D>& shown) { return "Strength " + decimal(shown.ragdoll(id).strength(), 2); }};
}

}  // namespace

template <int D>
void add_ragdoll_demos(std::vector<Scene>& scenes) {
    scenes.push_back(make_scene<D>("ragdolls",
                                   "Figures tumble down the stairs, and fall asleep. J shows their joints' limits.",
                                   {{-0.5f, 3}, 5.5f, 0.7f, 0.35f}, ragdolls<D>));
    scenes.push_back(make_scene<D>("powered_ragdoll",
                                   "Motors follow a walk. Pull the figure, shoot it with F, or hold Space to go limp.",
                                   {{0, 1.3f}, 3.2f, 0.3f, 0.25f}, powered_ragdoll<D>));
}

template void add_ragdoll_demos<2>(std::vector<Scene>&);
template void add_ragdoll_demos<3>(std::vector<Scene>&);

}  // namespace strobe::scenes

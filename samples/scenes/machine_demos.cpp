#include "scenes/demos.hpp"

#include <algorithm>

namespace strobe::scenes {
namespace {

constexpr float tooth_pitch = pi / 10;  // In m, so a gear has 20 teeth for each metre of its radius.
constexpr float tooth_height = 0.16f;
/// The joints turn the gears. The teeth are for show, so they pass through each other.
constexpr Filter gear_filter{.group = -1};

/// About z.
template <int D>
void add_disc(World<D>& world, BodyId body, float radius, const Filter& filter = {}) {
    if constexpr (D == 2) {
        world.create_collider(body, Circle{radius}, {.filter = filter});
    } else {
        world.create_collider(body, Cylinder{0.15f, radius},
                              {.pose = {{}, Rotation3::from_axis_angle({1, 0, 0}, pi / 2)}, .filter = filter});
    }
}

template <int D>
void add_tooth(World<D>& world, BodyId body, const Pose<D>& pose) {
    world.create_collider(body, box<D>(tooth_height / 2, tooth_pitch / 5, 0.14f),
                          {.pose = pose, .density = 0, .filter = gear_filter});
}

/// With a tooth towards +x. With an odd number, it has a gap towards -x for the tooth of the gear there. Returns its
/// hinge.
template <int D>
JointId add_gear(World<D>& world, const Position<D>& axle, int teeth) {
    const float radius = tooth_pitch * static_cast<float>(teeth) / (2 * pi);
    const BodyId gear = world.create_body({.position = axle, .name = "gear"});
    add_disc(world, gear, radius - tooth_height / 2, gear_filter);
    for (int i = 0; i < teeth; ++i) {
        const Rotation<D> turn = roll<D>(2 * pi * static_cast<float>(i) / static_cast<float>(teeth));
        add_tooth<D>(world, gear, {turn * Vec<D>{radius, 0}, turn});
    }
    return world.create_joint(HingeJointDef<D>{.body_b = gear}, axle);
}

/// Upright, with a gap towards -x at `mesh`, and a loaded shelf on top. Returns its slider.
template <int D>
JointId add_rack(World<D>& world, const Position<D>& mesh) {
    constexpr int teeth = 14;
    constexpr float half_height = tooth_pitch * teeth / 2;
    const BodyId rack = world.create_body({.position = mesh, .name = "rack"});
    world.create_collider(rack, box<D>(0.12f, half_height, 0.15f), {.pose = {{0.2f, 0}}, .filter = gear_filter});
    world.create_collider(rack, box<D>(0.7f, 0.06f, 0.6f), {.pose = {{0.8f, half_height}}, .filter = gear_filter});
    for (int i = 0; i < teeth; ++i) add_tooth<D>(world, rack, {{0, tooth_pitch * centred(i, teeth)}});
    add_stack(world, mesh + Vec<D>{0.9f, half_height + 0.06f}, 2, 0.3f);
    return world.create_joint(SliderJointDef<D>{.body_b = rack, .limit = {-1.9f, 1.9f}}, mesh, {0, 1});
}

template <int D>
Script<D> gears(World<D>& world) {
    constexpr float height = 4.5f;
    add_ground(world);
    const JointId first = add_gear<D>(world, {-4.5f, height}, 11);
    const JointId second = add_gear<D>(world, {-2.2f, height}, 35);
    const JointId pinion = add_gear<D>(world, {0.6f, height}, 21);
    const JointId rack = add_rack<D>(world, {1.65f, height});
    world.create_joint(GearJointDef<D>{.joint_a = first, .joint_b = second, .ratio = 11.0f / 35});
    world.create_joint(GearJointDef<D>{.joint_a = second, .joint_b = pinion, .ratio = 35.0f / 21});
    world.create_joint(GearJointDef<D>{.joint_a = pinion, .joint_b = rack, .ratio = -1.05f});  // The pinion's radius.

    const float torque = 40 * world.body(world.joint(rack).body_b()).mass();
    const auto turn = [=](World<D>& stepped, const Controls& controls) {
        const JointAxis<D> axle = stepped.joint(first).hinge();
        const float speed = std::clamp(4 * (3 * sine(0.7f * end_of_step(stepped)) - axle.position()), -3.0f, 3.0f);
        axle.set_motor({.speed = speed, .max_force = controls.action ? 0 : torque});
    };
    return {.before_step = turn, .labels = {{{-4.5f, height + 1}, "motor"}}};
}

/// Two weights that hang from wheels above `middle`. The right one is `weight` times as heavy as the left.
template <int D>
PulleyJointDef<D> add_weights(World<D>& world, float middle, float weight) {
    constexpr float top = 7;
    constexpr float radius = 0.3f;
    constexpr float half_size = 0.4f;
    const auto hang = [&](float side) {
        const Position<D> axle{middle + side * (1 - radius), top};
        add_disc(world, world.create_body({.type = BodyType::Static, .position = axle}), radius);
        return add_body(world, box<D>(half_size, half_size, half_size), {.position = {middle + side, 2.5f}});
    };
    const BodyId left = hang(-1);
    const BodyId right = hang(1);
    world.body(right).set_mass(weight * world.body(left).mass());
    return {.body_a = left,
            .body_b = right,
            .frame_a = {{0, half_size}},
            .frame_b = {{0, half_size}},
            .pulley_a = {middle - 1, top},
            .pulley_b = {middle + 1, top}};
}

template <int D>
Script<D> pulleys(World<D>& world) {
    struct Rope {
        JointId joint;
        Position<D> pulley_a;
        Position<D> pulley_b;
    };
    add_ground(world);
    Script<D> script;
    std::vector<Rope> ropes;
    const auto add = [&](float middle, float weight, float ratio, const char* label) {
        PulleyJointDef<D> def = add_weights(world, middle, weight);
        def.ratio = ratio;
        ropes.push_back({world.create_joint(def), def.pulley_a, def.pulley_b});
        script.labels.push_back({{middle, 8}, label});
    };
    add(-4.5f, 1, 1, "equal weights");
    add(0, 1.2f, 1, "20% heavier");
    add(4.5f, 3, 3, "3 times as heavy, on 3 strands");
    script.draw = [ropes](const World<D>& drawn, DebugDraw<D>& renderer) {
        const Vec<D> over{0, 0.3f};
        const Vec<D> inward{0.3f, 0};
        for (const Rope& rope : ropes) {
            renderer.line(drawn.joint(rope.joint).world_frame_a().position, rope.pulley_a, guide_color);
            renderer.line(rope.pulley_a + over + inward, rope.pulley_b + over - inward, guide_color);
            renderer.line(rope.pulley_b, drawn.joint(rope.joint).world_frame_b().position, guide_color);
        }
    };
    return script;
}

template <int D>
void draw_path(const ConstPathJoint<D>& path, DebugDraw<D>& renderer) {
    constexpr int pieces = 120;
    const auto point = [&](int i) { return path.pose_at(path.length() * static_cast<float>(i) / pieces).position; };
    for (int i = 0; i < pieces; ++i) renderer.line(point(i), point(i + 1), guide_color);
}

/// A motor drives a cart round a closed path, with a cabin that swings under it.
template <int D>
JointId add_cable_car(World<D>& world) {
    const std::array points{vec<D>(0, 6, 2),  vec<D>(4, 6, 2),    vec<D>(6.5f, 8, 0),  vec<D>(4, 10, -2),
                            vec<D>(0, 9, -2), vec<D>(-4, 10, -2), vec<D>(-6.5f, 8, 0), vec<D>(-4, 6, 2)};
    const BodyId cart = add_body(world, box<D>(0.5f, 0.2f, 0.25f), {.position = points[0], .name = "cart"});
    const BodyId cabin = add_body(world, box<D>(0.4f, 0.35f, 0.35f),
                                  {.position = points[0] - Vec<D>{0, 1.4f}, .linear_damping = 1, .name = "cabin"});
    world.create_collider(cabin, Capsule<D>{{0, 0.35f}, {0, 1.4f}, 0.03f});
    world.create_joint(std::conditional_t<D == 2, HingeJointDef2, BallJointDef>{.body_a = cart, .body_b = cabin},
                       points[0]);
    return world.create_joint(PathJointDef<D>{.body_b = cart,
                                              .points = points,
                                              .closed = true,
                                              .turns_with_path = true,
                                              .motor = {.speed = 2.5f, .max_force = 30 * world.body(cabin).mass()}});
}

template <int D>
Script<D> paths(World<D>& world) {
    add_ground(world);
    const std::array<Vec<D>, 5> wire{{{-6, 3.5f}, {-3, 0.8f}, {0, 2}, {3, 0.8f}, {6.5f, 4}}};
    const BodyId bead = add_body(world, Ball<D>{0.35f}, {.position = wire[0], .name = "bead"});
    const std::array joints{add_cable_car(world), world.create_joint(PathJointDef<D>{.body_b = bead, .points = wire})};
    return {.draw = [joints](const World<D>& drawn, DebugDraw<D>& renderer) {
        for (const JointId joint : joints) draw_path(drawn.joint(joint).path(), renderer);
    }};
}

}  // namespace

template <int D>
void add_machine_demos(std::vector<Scene>& scenes) {
    scenes.insert(
        scenes.end(),
        {
            make_scene<D>("gears", "A motor lifts a rack through three gears. Hold Space to let go, and drag any part.",
                          {{-0.8f, 5.4f}, 6.2f, 0.35f, 0.15f}, gears<D>),
            make_scene<D>("pulleys", "The outer pairs balance. Drag a weight, or lift it to slacken its rope.",
                          {{0, 4.2f}, 6, 0.25f, 0.15f}, pulleys<D>),
            make_scene<D>("paths", "A motor drives a cart round a closed path, and a bead slides on an open one.",
                          {{0, 5.3f}, 7, 0.25f, 0.2f}, paths<D>),
        });
}

template void add_machine_demos<2>(std::vector<Scene>&);
template void add_machine_demos<3>(std::vector<Scene>&);

}  // namespace strobe::scenes

#include "scenes/demos.hpp"

#include <algorithm>

namespace strobe::scenes {
namespace {

constexpr float gravity = 9.81f;

/// A pose midway between two points of the plane z = 0, with its x along them.
template <int D>
BodyDef<D> spanning(const Position<D>& from, const Position<D>& to) {
    const Vec<D> along = (to - from).normalized();
    return {.position = (from + to) / 2, .rotation = roll<D>(Rotation2{along.x, along.y}.angle())};
}

template <int D>
Script<D> bridge(World<D>& world) {
    constexpr int plank_count = 20;
    constexpr float half_span = 9;
    constexpr float height = 4;
    constexpr float sag = 1.2f;
    const auto pin = [](int index) {
        const float share = 2 * static_cast<float>(index) / plank_count - 1;
        return Position<D>{half_span * share, height - sag * (1 - share * share)};
    };
    add_ground(world);
    for (const float side : {-1.0f, 1.0f}) {
        add_fixture(world, box<D>(1.5f, height / 2, 2), {{side * (half_span + 1.55f), height / 2}});
    }

    BodyId last;  // The world, at first.
    for (int i = 0; i < plank_count; ++i) {
        const BodyId plank = add_body(world, box<D>(0.44f, 0.1f, 1.5f), spanning(pin(i), pin(i + 1)));
        world.create_joint(
            HingeJointDef<D>{.body_a = last, .body_b = plank, .spring = {.hertz = 2, .damping_ratio = 1}}, pin(i));
        last = plank;
    }
    const JointId end = world.create_joint(HingeJointDef<D>{.body_b = last}, pin(plank_count));

    add_stack(world, Position<D>{-1.3f, height - 0.8f}, 3, 0.35f);
    add_stack(world, Position<D>{1.3f, height - 0.8f}, 2, 0.35f);
    add_body(world, Ball<D>{0.6f}, {.position = {-7.5f, height + 2}});
    return {.status = [end](const World<D>& shown) {
        return "The right end pulls with " + decimal(length(shown.joint(end).force()), 0) + " N";
    }};
}

/// A chain that is held out level from `pivot`, with a ball that weighs as much as `weight` links. Returns its joints.
template <int D>
std::vector<JointId> add_wrecking_ball(World<D>& world, const Position<D>& pivot, float weight) {
    constexpr int link_count = 14;
    constexpr float link_length = 0.5f;
    constexpr float radius = 0.8f;
    std::vector<JointId> joints;
    BodyId last;
    Position<D> end = pivot;
    const auto hang = [&](BodyId body) {
        using PivotDef = std::conditional_t<D == 2, HingeJointDef2, BallJointDef>;
        joints.push_back(world.create_joint(PivotDef{.body_a = last, .body_b = body}, end));
        last = body;
    };
    for (int i = 0; i < link_count; ++i) {
        hang(add_body(world, Capsule<D>{{-0.15f, 0}, {0.15f, 0}, 0.12f},
                      {.position = end - Vec<D>{link_length / 2, 0}}));
        end.x -= link_length;
    }
    const BodyId ball = add_body(world, Ball<D>{radius}, {.position = end - Vec<D>{radius, 0}});
    world.body(ball).set_mass(weight * world.body(last).mass());
    hang(ball);
    return joints;
}

template <int D>
float stretch_of(const World<D>& world, const std::vector<JointId>& joints) {
    float sum = 0;
    for (const JointId id : joints) {
        sum += length(world.joint(id).world_frame_b().position - world.joint(id).world_frame_a().position);
    }
    return sum;
}

template <int D>
Script<D> wrecking_ball(World<D>& world) {
    add_ground(world);
    Script<D> script;
    const auto add_site = [&](float side, float weight, const char* label) {
        const Position<D> foot = vec<D>(D == 2 ? 9 * side : 0, 0, 4 * side);
        for (int column = 0; column < 3; ++column) {
            add_stack(world, foot + Vec<D>{2 + 0.6f * static_cast<float>(column), 0}, 8, 0.28f);
        }
        script.labels.push_back({foot + Vec<D>{0, 10.6f}, label});
        return add_wrecking_ball(world, foot + Vec<D>{0, 10}, weight);
    };
    const std::vector<JointId> light = add_site(-1, 100, "100 links");
    const std::vector<JointId> heavy = add_site(1, 10000, "10,000 links");
    script.status = [light, heavy](const World<D>& shown) {
        return "Stretch: " + decimal(1000 * stretch_of(shown, light), 1) + " mm, and " +
               decimal(1000 * stretch_of(shown, heavy), 1) + " mm under the heavier ball";
    };
    return script;
}

/// A capsule that hangs by its `root` from an earlier bone. The figure stands on the origin, facing +x.
struct Bone {
    int parent = -1;
    Vec3 root;
    Vec3 tip;
    float radius = 0;
    Range bend{};     ///< About z.
    float swing = 0;  ///< In 3D, makes it a ball joint with this cone.
};

std::vector<Bone> skeleton() {
    std::vector<Bone> bones{{-1, {0, 1.05f}, {0, 0.98f}, 0.14f},                      // Pelvis.
                            {0, {0, 1.2f}, {0, 1.38f}, 0.15f, {-0.7f, 0.3f}, 0.5f},   // Chest.
                            {1, {0, 1.6f}, {0, 1.68f}, 0.11f, {-0.6f, 0.5f}, 0.6f}};  // Head.
    for (const float side : {-1.0f, 1.0f}) {
        const float leg = 0.1f * side;
        const float arm = 0.23f * side;
        const auto thigh = static_cast<int>(bones.size());
        bones.push_back({0, {0, 0.9f, leg}, {0, 0.5f, leg}, 0.085f, {-0.4f, 1.8f}, 1.1f});
        bones.push_back({thigh, {0, 0.5f, leg}, {0, 0.07f, leg}, 0.07f, {-2.3f, 0}});
        bones.push_back({1, {0, 1.44f, arm}, {0, 1.14f, arm}, 0.06f, {-0.8f, 2.8f}, 1.6f});
        bones.push_back({thigh + 2, {0, 1.14f, arm}, {0, 0.84f, arm}, 0.055f, {0, 2.4f}});
    }
    return bones;
}

/// `pose` may turn about z only. `number`, from 1, keeps a flat figure's limbs from colliding with each other.
template <int D>
void add_ragdoll(World<D>& world, const Pose<D>& pose, const Vec<D>& velocity, int number) {
    constexpr float friction_arm = 0.02f;  // A joint's friction holds its bone's weight this far out, in m.
    std::vector<BodyId> bodies;
    for (const Bone& bone : skeleton()) {
        const Vec<D> root = flatten<D>(bone.root);
        const Vec<D> tip = flatten<D>(bone.tip);
        const BodyId body =
            add_body(world, Capsule<D>{root, tip, bone.radius},
                     {.position = pose.position, .rotation = pose.rotation, .linear_velocity = velocity},
                     {.material = {.friction = 0.3f}, .filter = {.group = D == 2 ? -number : 0}});
        bodies.push_back(body);
        if (bone.parent < 0) continue;
        const BodyId parent = bodies[static_cast<std::size_t>(bone.parent)];
        const float friction = friction_arm * gravity * world.body(body).mass();
        if constexpr (D == 3) {
            if (bone.swing > 0) {
                world.create_joint(BallJointDef{.body_a = parent,
                                                .body_b = body,
                                                .swing_limit = bone.swing,
                                                .twist_limit = {-0.4f, 0.4f},
                                                .motor = {.max_torque = friction}},
                                   pose * root, pose.rotation * (tip - root));
                continue;
            }
        }
        world.create_joint(
            HingeJointDef<D>{.body_a = parent, .body_b = body, .limit = bone.bend, .motor = {.max_force = friction}},
            pose * root);
    }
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
        add_ragdoll<D>(world, {feet, roll<D>(-0.3f - 0.05f * place)}, {2, 0}, i + 1);
    }
    return {};
}

/// Stands on the origin, facing +x.
template <int D>
struct Car {
    static constexpr float wheel_radius = 0.42f;
    static constexpr float top_speed = 20;    // m/s
    static constexpr float full_lock = 0.5f;  // rad

    explicit Car(World<D>& world) {
        const float density = D == 2 ? 2.3f : 250.0f;
        chassis =
            add_body(world, box<D>(1.9f, 0.25f, 0.8f), {.position = {0, 0.8f}, .name = "car"}, {.density = density});
        world.create_collider(chassis, box<D>(0.8f, 0.25f, 0.7f), {.pose = {{-0.3f, 0.5f}}, .density = density / 4});
        for (const float x : {1.3f, -1.3f}) {
            add_wheel(world, vec<D>(x, wheel_radius, 0.97f));
            if constexpr (D == 3) add_wheel(world, {x, wheel_radius, -0.97f});
        }
    }

    void add_wheel(World<D>& world, const Position<D>& hub) {
        const BodyId wheel = world.create_body({.position = hub});
        WheelJointDef<D> def{.body_a = chassis,
                             .body_b = wheel,
                             .limit = {-0.15f, 0.25f},
                             .spring = {.hertz = 4.5f, .damping_ratio = 1.2f}};
        if constexpr (D == 2) {
            world.create_collider(wheel, Circle{wheel_radius}, {.material = {.friction = 1.5f}});
        } else {
            world.create_collider(wheel, Cylinder{0.15f, wheel_radius},
                                  {.pose = {{}, Rotation3::from_axis_angle({1, 0, 0}, pi / 2)},
                                   .density = 300,
                                   .material = {.friction = 1.5f}});
            if (hub.x > 0) def.steering_limit = {-full_lock, full_lock};
        }
        wheels.push_back(world.create_joint(def, hub));
    }

    void drive(World<D>& world, const Controls& controls) const {
        // The torque with which each wheel would give its share of the car 1 g.
        const float torque = world.body(chassis).mass() * gravity * wheel_radius / static_cast<float>(wheels.size());
        const float throttle = D == 2 ? controls.stick.x : controls.stick.y;
        Motor motor{.speed = -throttle * top_speed / wheel_radius,
                    .max_force = (throttle == 0 ? 0.05f : 0.7f) * torque};
        if (controls.action) motor = {.max_force = 1.2f * torque};
        for (const JointId wheel : wheels) world.joint(wheel).wheel().drive().set_motor(motor);
        if constexpr (D == 3) {
            for (const JointId front : {wheels[0], wheels[1]}) {
                world.joint(front).wheel().steering().set_motor(
                    {.max_force = 4 * torque, .target = -controls.stick.x * full_lock, .hertz = 10});
            }
        }
    }

    BodyId chassis;
    std::vector<JointId> wheels;  ///< The front ones first.
};

template <int D>
Script<D> car(World<D>& world) {
    add_ground(world);
    add_fence(world, 150, 150, 3);
    add_fixture(world, box<D>(4, 0.3f, 3), {{14, 0.45f}, roll<D>(0.2f)});
    for (int i = 0; i < 4; ++i)
        add_stack(world, vec<D>(32 + static_cast<float>(i), 0, static_cast<float>(i % 2) - 0.5f), 4, 0.2f);
    const BodyId seesaw = add_body(world, box<D>(6, 0.08f, 2.5f), {.position = {55, 1}, .rotation = roll<D>(0.15f)});
    world.create_joint(HingeJointDef<D>{.body_b = seesaw}, {55.3f, 1});

    const Car<D> vehicle(world);
    return {.before_step = [vehicle](World<D>& stepped, const Controls& controls) { vehicle.drive(stepped, controls); },
            .status =
                [chassis = vehicle.chassis](const World<D>& shown) {
                    return decimal(3.6f * length(shown.body(chassis).linear_velocity()), 0) + " km/h";
                },
            .followed = vehicle.chassis};
}

/// A gateway of welded blocks. It bears its own weight, but not the ball.
template <int D>
Script<D> breakable(World<D>& world) {
    constexpr std::size_t columns = 14;
    constexpr std::size_t rows = 8;
    constexpr std::size_t thickness = 2;
    constexpr float side = 0.6f;
    add_ground(world);

    std::array<std::array<BodyId, columns>, rows> blocks{};
    const auto weld = [&](BodyId earlier, BodyId block) {
        if (!earlier) return;
        const float weight = gravity * world.body(block).mass();
        world.create_joint(
            WeldJointDef<D>{
                .body_a = earlier, .body_b = block, .break_force = 80 * weight, .break_torque = 20 * weight},
            (world.body(earlier).position() + world.body(block).position()) / 2);
    };
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < columns; ++column) {
            if (row < rows - thickness && column >= thickness && column < columns - thickness) continue;
            const Position<D> place{static_cast<float>(column) - (columns - 1) / 2.0f, static_cast<float>(row) + 0.5f};
            const BodyId block = add_body(world, box<D>(side / 2, side / 2, 0.8f), {.position = side * place});
            blocks.at(row).at(column) = block;
            if (row > 0) weld(blocks.at(row - 1).at(column), block);
            if (column > 0) weld(blocks.at(row).at(column - 1), block);
        }
    }
    const BodyId ball = add_body(world, Ball<D>{0.9f}, {.position = {0.5f, 14}, .angular_damping = 1});
    world.body(ball).set_mass(30 * world.body(blocks[0][0]).mass());

    return {.status =
                [total = world.joints().size()](const World<D>& shown) {
                    const std::vector<JointId> joints = shown.joints();
                    const auto is_weld = [&](JointId id) { return shown.joint(id).kind() == JointKind::Weld; };
                    return std::to_string(std::count_if(joints.begin(), joints.end(), is_weld)) + " of " +
                           std::to_string(total) + " welds hold";
                },
            .draw =
                [](const World<D>& drawn, DebugDraw<D>& renderer) {
                    for (const JointBroken<D>& broken : drawn.events().joint_broken) {
                        renderer.line(drawn.body(broken.body_a).position(), drawn.body(broken.body_b).position(),
                                      alert_color);
                    }
                }};
}

}  // namespace

template <int D>
void add_joint_demos(std::vector<Scene>& scenes) {
    scenes.insert(
        scenes.end(),
        {
            make_scene<D>("bridge", "Hinged planks carry a load. Drag one with the mouse.", {{0, 3.5f}, 9, 0.3f, 0.35f},
                          bridge<D>),
            make_scene<D>("wrecking_ball", "One ball weighs as much as 100 links, and the other as much as 10,000.",
                          {{-1, 6}, D == 2 ? 15.5f : 9.5f, 0.6f, 0.2f}, wrecking_ball<D>),
            make_scene<D>("ragdolls", "Figures tumble down the stairs, and fall asleep. J shows their joints' limits.",
                          {{-0.5f, 3}, 5.5f, 0.7f, 0.35f}, ragdolls<D>),
            make_scene<D>("car",
                          D == 2 ? "Drive with A and D or the arrow keys, and brake with Space."
                                 : "Drive with W and S, steer with A and D, and brake with Space.",
                          {{0, 2}, D == 2 ? 9.0f : 6.0f, -1.1f, 0.3f}, car<D>),
            make_scene<D>("breakable", "A gateway of welded blocks stands until the ball overloads its welds.",
                          {{0, 4}, 7, 0.35f, 0.25f}, breakable<D>),
        });
}

template void add_joint_demos<2>(std::vector<Scene>&);
template void add_joint_demos<3>(std::vector<Scene>&);

}  // namespace strobe::scenes

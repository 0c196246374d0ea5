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
            make_scene<D>("breakable", "A gateway of welded blocks stands until the ball overloads its welds.",
                          {{0, 4}, 7, 0.35f, 0.25f}, breakable<D>),
        });
}

template void add_joint_demos<2>(std::vector<Scene>&);
template void add_joint_demos<3>(std::vector<Scene>&);

}  // namespace strobe::scenes

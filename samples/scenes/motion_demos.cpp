#include "scenes/demos.hpp"

#include <algorithm>
#include <utility>

namespace strobe::scenes {
namespace {

/// A kinematic platform that swings from `start` by up to twice `half_travel`, with a stack on it.
template <int D>
struct Platform {
    BodyId body;
    Position<D> start;
    Vec<D> half_travel;
};

template <int D>
Script<D> platforms(World<D>& world) {
    add_ground(world);
    std::array movers{Platform<D>{{}, {-9, 0.5f}, {0, 2}}, Platform<D>{{}, {-4.5f, 2}, {2, 0}}};
    for (Platform<D>& mover : movers) {
        mover.body = add_body(world, box<D>(1.6f, 0.15f, 1.6f), {.type = BodyType::Kinematic, .position = mover.start});
        add_stack(world, mover.start + Vec<D>{0, 0.15f}, 3, 0.4f);
    }

    // A turntable in 3D. In 2D, a hollow wheel that turns the cargo over.
    const Position<D> hub{6.5f, D == 2 ? 3.5f : 0.5f};
    const BodyId wheel = world.create_body(
        {.type = BodyType::Kinematic, .position = hub, .angular_velocity = angular<D>({0, 0.8f, D == 2 ? 0.6f : 0})});
    if constexpr (D == 2) {
        for (int side = 0; side < 6; ++side) {
            const Rotation2 facing = roll<2>(static_cast<float>(side) * pi / 3);
            world.create_collider(wheel, Box2{{1.6f, 0.1f}}, {.pose = {facing * Vec2{0, -2.7f}, facing}});
        }
    } else {
        world.create_collider(wheel, Cylinder{0.15f, 3});
    }
    for (const float x : {-1.4f, 0.0f, 1.4f}) add_stack(world, hub + Vec<D>{x, D == 2 ? -1.2f : 0.15f}, 3, 0.4f);

    return {.before_step = [movers](World<D>& stepped, const Controls& /*controls*/) {
        const float share = 1 + sine(end_of_step(stepped) - pi / 2);  // Starts from rest.
        for (const Platform<D>& mover : movers) {
            stepped.body(mover.body).set_kinematic_target({mover.start + share * mover.half_travel});
        }
    }};
}

template <int D>
Script<D> bullets(World<D>& world) {
    constexpr float muzzle_x = -8;
    constexpr float wall_x = 6;
    constexpr float speed = 300;
    constexpr std::int64_t steps_per_shot = 12;
    add_ground(world);
    const BodyId wall =
        add_body(world, box<D>(0.01f, 5, 6), {.type = BodyType::Static, .position = {wall_x, 5}, .name = "wall"});
    add_stack(world, Position<D>{0, 0}, 8, 0.35f);

    std::vector<BodyId> rounds;
    for (int i = 0; i < 24; ++i) {
        const Shape<D> shape = i % 2 == 0 ? Shape<D>{Ball<D>{0.08f}} : Shape<D>{box<D>(0.08f, 0.08f, 0.08f)};
        rounds.push_back(add_body(world, shape, {.bullet = true, .enabled = false}));
    }

    const auto fire = [rounds](World<D>& stepped, const Controls& /*controls*/) {
        const std::int64_t step = stepped.stats().step_number;
        if (step % steps_per_shot != 0) return;
        const std::int64_t shot = step / steps_per_shot;
        const auto phase = static_cast<float>(shot);
        const Body<D> round = stepped.body(rounds[static_cast<std::size_t>(shot) % rounds.size()]);
        relaunch(round, vec<D>(muzzle_x, 3.5f + 3 * sine(0.9f * phase), 0.4f * sine(2.3f * phase)), {speed, 0});
    };
    // Trails, since a round crosses the whole scene in three steps.
    const auto trace = [rounds](const World<D>& drawn, DebugDraw<D>& renderer) {
        for (const BodyId id : rounds) {
            const ConstBody<D> round = drawn.body(id);
            if (!round.is_awake()) continue;
            renderer.line(round.position(), round.position() - time_step * round.linear_velocity(), guide_color);
        }
    };
    return {.before_step = fire,
            .draw = trace,
            .is_see_through = [wall](const DrawnShape<D>& drawn) { return D == 3 && drawn.body == wall; },
            .labels = {{{wall_x, 10.6f}, "2 cm thick"}}};
}

template <int D>
Script<D> sleep(World<D>& world) {
    constexpr int stack_count = 5;
    constexpr std::int64_t steps_per_drop = 150;
    const auto stack_x = [](std::int64_t index) { return 3 * static_cast<float>(index % stack_count - 2); };
    add_ground(world);
    for (int i = 0; i < stack_count; ++i) add_stack(world, Position<D>{stack_x(i), 0}, 3 + i % 3, 0.5f);
    const BodyId ball = add_body(world, Ball<D>{0.35f}, {.name = "ball"}, {.material = {.restitution = 0.4f}});

    const auto drop = [=](World<D>& stepped, const Controls& /*controls*/) {
        const std::int64_t step = stepped.stats().step_number;
        if (step % steps_per_drop != 0) return;
        relaunch(stepped.body(ball), {stack_x(step / steps_per_drop), 7.5f});
    };
    return {.before_step = drop, .status = [](const World<D>& shown) {
                const IslandStats& islands = shown.stats().islands;
                return std::to_string(islands.awake_body_count) + " bodies awake, " +
                       std::to_string(islands.island_count) + " islands";
            }};
}

template <int D>
Script<D> locks(World<D>& world) {
    const std::array<std::pair<const char*, AxisLocks>, 4> kinds{{
        {"free", {}},
        {"no turning", AxisLocks::rotation()},
        {"no x", {.linear_x = true}},
        {"only turning", {.linear_x = true, .linear_y = true, .linear_z = true}},
    }};
    add_ground(world);
    Script<D> script;
    float x = -7.5f;
    for (const auto& [name, axis_locks] : kinds) {
        add_body(world, box<D>(1.2f, 0.2f, 0.6f),
                 {.position = {x, 3}, .rotation = roll<D>(0.5f), .angular_damping = 0.3f, .locks = axis_locks});
        add_body(world, Ball<D>{0.35f}, {.position = {x - 0.7f, 6}, .angular_damping = 2});
        script.labels.push_back({{x, 7}, name});
        x += 5;
    }
    return script;
}

/// Floats are a metre apart here. The origin is beside the camera, so every position that is drawn is a small one.
template <int D>
Script<D> far_from_zero(World<D>& world) {
    constexpr double distance = 1e7;
    constexpr float crawl = 0.02f;  // m/s
    world.set_origin({distance, 0});
    add_ground(world);
    add_stack(world, Position<D>{3, 0}, 10, 0.15f);
    const BodyId platform = add_body(
        world, box<D>(0.8f, 0.05f, 0.8f),
        {.type = BodyType::Kinematic, .position = {-3, 0.3f}, .linear_velocity = {crawl, 0}, .name = "platform"});
    add_stack(world, Position<D>{-3, 0.35f}, 4, 0.15f);

    BodyId above;
    for (int link = 0; link < 10; ++link) {
        const Position<D> end{0.2f * static_cast<float>(link), 3.2f};
        const BodyId body = add_body(world, box<D>(0.1f, 0.03f, 0.03f), {.position = end + Vec<D>{0.1f, 0}});
        world.create_joint(HingeJointDef<D>{.body_a = std::exchange(above, body), .body_b = body}, end);
    }
    return {.status = [platform](const World<D>& shown) {
        return "The platform is at x = " + std::to_string(shown.body(platform).precise_position().x) + " m";
    }};
}

/// Rotation about the middle one of three principal axes is unstable: the Dzhanibekov effect.
Script<3> slab(World3& world) {
    add_ground(world);
    Script<3> script;
    const std::array names{"long axis", "middle axis", "short axis"};
    const std::array<Box3, 3> slabs{{{{0.8f, 1.4f, 0.12f}}, {{1.4f, 0.8f, 0.12f}}, {{1.4f, 0.12f, 0.8f}}}};
    for (std::size_t i = 0; i < slabs.size(); ++i) {
        const Position3 center{4.5f * (static_cast<float>(i) - 1), 3, 0};
        const BodyId body =
            add_body(world, slabs.at(i), {.position = center, .angular_velocity = {0.05f, 5, 0}, .gravity_scale = 0});
        // A weightless knob on the axis shows which end is up.
        world.create_collider(body, Sphere{0.2f}, {.pose = {{0, slabs.at(i).half_extents.y, 0}}, .density = 0});
        script.labels.push_back({center + Vec3{0, 2.3f, 0}, names.at(i)});
    }
    return script;
}

template <int D>
Script<D> marble(World<D>& world) {
    constexpr float radius = 0.8f;
    constexpr float push = 14;      // m/s^2
    constexpr float hop_speed = 8;  // m/s
    add_ground(world);
    add_fence(world, 30, 30, D == 2 ? 8.0f : 1.6f);
    for (int i = 0; i < 12; ++i) {
        const auto place = static_cast<float>(i);
        add_stack(world, D == 2 ? Position<D>{4 * place - 22, 0} : swivel<D>(place * pi / 6) * Vec<D>{6, 0}, 3 + i % 4,
                  0.35f);
    }
    const BodyId ball =
        add_body(world, Ball<D>{radius}, {.position = {0, radius}, .angular_damping = 1.5f, .name = "marble"},
                 {.density = 4 * ColliderDef<D>{}.density});

    const auto steer = [=](World<D>& stepped, const Controls& controls) {
        const Body<D> body = stepped.body(ball);
        const Vec<D> wish = swivel<D>(controls.yaw) * vec<D>(controls.stick.x, 0, -controls.stick.y);
        if (wish != Vec<D>{}) body.apply_force(push * body.mass() * wish);
        if (controls.action && body.position().y < 1.05f * radius) {
            body.apply_impulse({0, body.mass() * std::max(0.0f, hop_speed - body.linear_velocity().y)});
        }
    };
    return {
        .before_step = steer,
        .status =
            [ball](const World<D>& shown) { return decimal(length(shown.body(ball).linear_velocity()), 1) + " m/s"; },
        .followed = ball};
}

}  // namespace

template <int D>
void add_motion_demos(std::vector<Scene>& scenes) {
    scenes.insert(
        scenes.end(),
        {
            make_scene<D>("platforms", "Kinematic bodies carry their cargo, and nothing pushes them back.",
                          {{-0.5f, 3}, 8.5f, 0.25f, 0.35f}, platforms<D>),
            make_scene<D>("bullets", "Shots at 300 m/s hit a loose stack and a thin wall. None passes through.",
                          {{0, 4.5f}, 8, -0.45f, 0.25f}, bullets<D>),
            make_scene<D>("sleep", "Stacks fade as they fall asleep. The ball wakes only the one that it lands on.",
                          {{0, 3.5f}, 6, 0.3f, 0.25f}, sleep<D>),
            make_scene<D>("locks", "The same ball hits the same plank, with different axes locked.",
                          {{0, 3}, 7.5f, 0.15f, 0.25f}, locks<D>),
            make_scene<D>("far", "10,000 km from zero, a stack stands, a chain swings and a platform creeps at 2 cm/s.",
                          {{0, 1.6f}, 3.2f, 0.25f, 0.25f}, far_from_zero<D>),
            make_scene<D>("marble", "Roll the ball with W, A, S, D or the arrow keys, and jump with Space.",
                          {{0, 2}, 8, 0.3f, 0.5f}, marble<D>),
        });
    if constexpr (D == 3) {
        scenes.push_back(make_scene<3>("slab",
                                       "A slab spun about its middle axis flips over and back. The others hold.",
                                       {{0, 2.8f}, 5, 0.1f, 0.25f}, slab));
    }
}

template void add_motion_demos<2>(std::vector<Scene>&);
template void add_motion_demos<3>(std::vector<Scene>&);

}  // namespace strobe::scenes

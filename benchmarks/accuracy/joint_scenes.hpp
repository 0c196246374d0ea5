#pragma once

/// @file
/// The accuracy scenes of joints under load.

#include "accuracy/props.hpp"
#include "accuracy/trial.hpp"

#include <array>
#include <vector>

namespace strobe::bench::accuracy {

/// A 10 m chain is released level. The greatest sum of its joints' gaps in 10 s, in mm.
template <int D>
float chain_stretch(Subject<D>& subject, int links, float last_mass) {
    Trial<D> trial(subject, chain<D>(links, {10, 0}, last_mass));
    return millimetres_per_metre * trial.peak(10, [&] {
        float sum = 0;
        for (const auto& joint : trial.blueprint().joints) sum += trial.gap(joint);
        return sum;
    });
}

/// That chain at 1,000:1. The seconds from its first to its third pass under the support.
template <int D>
float chain_period(Subject<D>& subject) {
    Trial<D> trial(subject, chain<D>(20, {10, 0}, 1000));
    const float dt = trial.blueprint().time_step;
    std::vector<float> passes;
    float time = 0;
    float before = trial.position(trial.last_body()).x;
    trial.run(20, [&] {
        const float x = trial.position(trial.last_body()).x;
        if ((x < 0) != (before < 0)) passes.push_back(time + dt * before / (before - x));
        time += dt;
        before = x;
    });
    return passes.size() < 3 ? no_figure : passes[2] - passes[0];
}

/// That chain's energy after 10 s, in percent of what it had over hanging still. The links' spin, which holds under
/// 0.1%, is left out.
template <int D>
float chain_energy(Subject<D>& subject) {
    constexpr float last_mass = 1000;
    Trial<D> trial(subject, chain<D>(20, {10, 0}, last_mass));
    const float gravity = length(trial.blueprint().gravity);
    const auto energy = [&] {
        float sum = 0;
        for (std::uint32_t link = 1; link < trial.body_count(); ++link) {
            const float height = trial.position(link).y + trial.blueprint().bodies[link].position.x;
            const float mass = link == trial.last_body() ? last_mass : 1;
            sum += mass * (gravity * height + length_squared(trial.velocity(link)) / 2);
        }
        return sum;
    };
    const float start = energy();
    trial.run(10);
    return 100 * energy() / start;
}

/// The widest gap of any joint in 10 s, in mm.
template <int D>
float widest_gap(Subject<D>& subject, const Blueprint<D>& plan) {
    Trial<D> trial(subject, plan);
    return millimetres_per_metre * trial.peak(10, [&] {
        float widest = 0;
        for (const auto& joint : plan.joints) widest = std::max(widest, trial.gap(joint));
        return widest;
    });
}

/// A tree: a crossbar carries two more on rods, and those carry four swinging weights, each 100 times a bar.
template <int D>
float mobile_gap(Subject<D>& subject) {
    Blueprint<D> plan;
    const auto join = [&](std::uint32_t a, std::uint32_t b, const Position<D>& anchor) {
        plan.joints.push_back({.body_a = a, .body_b = b, .anchor = anchor, .ball = true});
        return b;
    };
    const auto hang_crossbar = [&](std::uint32_t parent, const Position<D>& top, float half_width) {
        const Position<D> middle = top - Vec<D>{0, 1};
        const Vec<D> half{half_width, 0};
        const std::uint32_t rod = join(parent, add_bar(plan, top, middle, 0.05f, 1), top);
        return join(rod, add_bar(plan, middle - half, middle + half, 0.05f, 1), middle);
    };
    const std::uint32_t upper = hang_crossbar(add_support(plan), {}, 1);
    for (const float side : {-1.0f, 1.0f}) {
        const std::uint32_t lower = hang_crossbar(upper, {side, -1}, 0.5f);
        for (const float x : {side - 0.5f, side + 0.5f}) {
            const BodyPlan<D> weight{
                .position = {x, -2.5f}, .linear_velocity = flatten<D>({1, 0, x}), .collides = false};
            join(lower, add(plan, Ball<D>{0.2f}, 100, weight), {x, -2});
        }
    }
    return widest_gap(subject, plan);
}

/// A loop: a crank and a rocker fall under a coupler that is 100 times heavier. Their lengths allow no dead point.
template <int D>
float four_bar_gap(Subject<D>& subject) {
    const std::array<Position<D>, 4> pins{{{0, 0}, {-0.7f, 0.7f}, {1.5f, 1.5f}, {2, 0}}};
    Blueprint<D> plan;
    const std::uint32_t support = add_support(plan);
    std::uint32_t previous = support;
    for (std::size_t i = 0; i < 3; ++i) {
        const std::uint32_t bar = add_bar(plan, pins[i], pins[i + 1], 0.05f, i == 1 ? 100 : 1);
        plan.joints.push_back({.body_a = previous, .body_b = bar, .anchor = pins[i]});
        previous = bar;
    }
    plan.joints.push_back({.body_a = support, .body_b = previous, .anchor = pins[3]});
    return widest_gap(subject, plan);
}

/// A 10 m cantilever of 20 welded parts, the last 100 times heavier. The tip's greatest sag in 10 s, in percent of that
/// length.
template <int D>
float beam_sag(Subject<D>& subject) {
    constexpr float span = 10;
    Blueprint<D> plan = chain<D>(20, {span, 0}, 100);
    for (auto& joint : plan.joints) joint.weld = true;
    Trial<D> trial(subject, plan);
    return 100 / span * trial.peak(10, [&] { return std::abs(trial.displacement(trial.last_body()).y); });
}

/// A box stands in the middle of a taut 20 m bridge of 40 hinged planks of 5 kg. The farthest that it or a plank is
/// below its start, from 5 to 10 s, in m.
template <int D>
float bridge_sag(Subject<D>& subject, const Vec3& load_half_extents, float load_mass) {
    constexpr Vec3 plank{0.25f, 0.06f, 1};
    Blueprint<D> plan;
    std::uint32_t previous = add_support<D>(plan, {-10, 0});
    for (int i = 0; i <= 40; ++i) {
        const Position<D> hinge{static_cast<float>(i - 20) * 2 * plank.x, 0};
        const std::uint32_t next =
            i < 40 ? add(plan, box<D>(plank), 5, {.position = hinge + Vec<D>{plank.x, 0}}) : add_support(plan, hinge);
        plan.joints.push_back({.body_a = previous, .body_b = next, .anchor = hinge});
        previous = next;
    }
    add(plan, box<D>(load_half_extents), load_mass, {.position = {0, plank.y + load_half_extents.y}});
    Trial<D> trial(subject, plan);
    trial.run(5);
    return trial.peak(5,
                      [&] { return trial.greatest([&](std::uint32_t body) { return -trial.displacement(body).y; }); });
}

/// Four blades are welded round a free hub. One is nudged with the angular momentum that turns the whole at 0.05 rad/s.
/// The greatest spin of any part from 1 to 10 s.
template <int D>
float windmill_spin(Subject<D>& subject) {
    constexpr float hub_radius = 0.5f;
    constexpr float half_length = 0.5f;
    constexpr float half_width = 0.4f;
    constexpr float arm = hub_radius + half_length;
    // Each part weighs 1 kg.
    constexpr float hub_inertia = (D == 2 ? 0.5f : 0.4f) * hub_radius * hub_radius;
    constexpr float blade_inertia = (half_length * half_length + half_width * half_width) / 3 + arm * arm;
    constexpr float nudge = 0.05f * (hub_inertia + 4 * blade_inertia) / arm;

    Blueprint<D> plan;
    plan.gravity = {};
    const std::uint32_t hub = add(plan, Ball<D>{hub_radius}, 1, {.collides = false});
    for (const Vec<D>& outwards : {Vec<D>{1, 0}, Vec<D>{0, 1}, Vec<D>{-1, 0}, Vec<D>{0, -1}}) {
        Box<D> shape = cube<D>(2 * half_width);
        shape.half_extents[outwards.x != 0 ? 0 : 1] = half_length;
        const std::uint32_t blade = add(plan, shape, 1, {.position = outwards * arm, .collides = false});
        plan.joints.push_back({.body_a = hub, .body_b = blade, .anchor = outwards * hub_radius, .weld = true});
    }
    plan.bodies[hub + 1].linear_velocity = {0, nudge};
    Trial<D> trial(subject, plan);
    trial.run(1);
    return trial.peak(9, [&] { return trial.greatest([&](std::uint32_t body) { return trial.spin(body); }); });
}

/// Position motors of 120 Hz hold an arm level, and its hand is flicked. The hand's greatest distance from its target,
/// from 5 to 10 s, in mm.
template <int D>
float motor_arm_error(Subject<D>& subject) {
    struct Bone {
        float length;
        float radius;
        float mass;
    };
    Blueprint<D> plan;
    const std::uint16_t motor = plan.add_details(JointDetails<D>{.motor_hertz = 120});
    std::uint32_t parent = add_support(plan);
    Position<D> start{};
    for (const Bone& bone : {Bone{0.3f, 0.045f, 2}, Bone{0.25f, 0.04f, 1.2f}, Bone{0.15f, 0.03f, 0.4f}}) {
        const Position<D> end = start + Vec<D>{bone.length, 0};
        const std::uint32_t body = add_bar(plan, start, end, bone.radius, bone.mass);
        plan.joints.push_back({.body_a = parent, .body_b = body, .anchor = start, .details = motor});
        parent = body;
        start = end;
    }
    plan.bodies.back().linear_velocity = flatten<D>({0, 0.2f, 0.2f});
    Trial<D> trial(subject, plan);
    trial.run(5);
    return millimetres_per_metre * trial.peak(5, [&] { return length(trial.displacement(trial.last_body())); });
}

/// A 1 m pendulum is released level under 20 times gravity. How high it still swings after 10 s, in m.
template <int D>
float pendulum_height(Subject<D>& subject) {
    Blueprint<D> plan;
    plan.gravity *= 20;
    const std::uint32_t support = add_support<D>(plan, {0, 1});
    const std::uint32_t bob = add(plan, Ball<D>{0.1f}, 1, {.position = {1, 1}});
    plan.joints.push_back({.body_a = support, .body_b = bob, .anchor = {0, 1}});
    Trial<D> trial(subject, plan);
    trial.run(10);
    return trial.peak(1, [&] { return trial.position(bob).y; });
}

/// Without gravity, the tip of a resting bar is pinned to a point 1 m to its side. Its speed after 5 s, in m/s. The
/// joint must have closed.
template <int D>
float speed_after_closing(Subject<D>& subject) {
    Blueprint<D> plan;
    plan.gravity = {};
    const std::uint32_t support = add_support(plan);
    const std::uint32_t bar = add_bar<D>(plan, {0, 1}, {1, 1}, 0.1f, 1);
    const std::uint16_t apart = plan.add_details(JointDetails<D>{.gap = {0, 1}});
    plan.joints.push_back({.body_a = support, .body_b = bar, .ball = true, .details = apart});
    Trial<D> trial(subject, plan);
    trial.run(5);
    return trial.gap(plan.joints[0]) < 0.01f ? trial.speed(bar) : no_figure;
}

}  // namespace strobe::bench::accuracy

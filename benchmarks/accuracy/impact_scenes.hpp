#pragma once

/// @file
/// The accuracy scenes of impacts. Where in a step an impact falls matters, so most give the worst of several trials.

#include "accuracy/props.hpp"
#include "accuracy/trial.hpp"

namespace strobe::bench::accuracy {

/// Without gravity, 1,500 kg hits a 25 kg door that is at its hinge's limit, at 5 m/s and with no restitution. The
/// block's speed along its path 2 s later, back or through, in percent of that.
template <int D>
float door_rebound(Subject<D>& subject) {
    constexpr float speed = 5;
    constexpr int trials = 5;
    float worst = 0;
    for (int i = 0; i < trials; ++i) {
        Blueprint<D> plan;
        plan.gravity = {};
        const std::uint32_t frame = add_support(plan);
        const std::uint32_t door = add(plan, box<D>({0.5f, 0.025f, 1}), 25, {.position = {0.5f, 0}});
        plan.joints.push_back({.body_a = frame, .body_b = door, .limit = {0, pi / 2}});
        const float start = 1 + speed * plan.time_step * static_cast<float>(i) / trials;
        const std::uint32_t block =
            add(plan, cube<D>(0.8f), 1500, {.position = {0.5f, start}, .linear_velocity = {0, -speed}});
        Trial<D> trial(subject, plan);
        trial.run(2);
        worst = std::max(worst, std::abs(trial.velocity(block).y));
    }
    return 100 * worst / speed;
}

/// Rods of 2 m, 200 and 500 times as long as they are thick, fall 5 m at 50 random angles each. The greatest height
/// that any reaches once it has landed, over the height of the drop. None may fall through the floor.
template <int D>
float rod_rebound(Subject<D>& subject) {
    constexpr float drop = 5;
    scenes::SceneRandom random;
    float highest = 0;
    for (int i = 0; i < 100; ++i) {
        const float half_thickness = i % 2 == 0 ? 1.0f / 200 : 1.0f / 500;
        Blueprint<D> plan;
        add_floor(plan);
        const std::uint32_t rod = add(plan, box<D>({1, half_thickness, half_thickness}), 1, {.position = {0, drop}},
                                      {.rotation = random_rotation<D>(random)});
        Trial<D> trial(subject, plan);
        trial.run(1);  // The time of the fall.
        highest = std::max(highest, trial.peak(5, [&] { return trial.position(rod).y; }));
        if (trial.position(rod).y < -1 && highest < drop) return no_figure;
    }
    return highest / drop;
}

struct Bounce {
    float height = 0;  ///< Over that of the drop.
    float spin = 0;    ///< In rad/s.
};

/// A box with a restitution of 0.8 lands flat, from 21 heights of 1 to 6 m. The height farthest from 0.8², and the
/// greatest spin on the way up.
template <int D>
Bounce worst_box_bounce(Subject<D>& subject) {
    constexpr float restitution = 0.8f;
    constexpr float right = restitution * restitution;
    constexpr Vec3 half_extents{1, 0.25f, 0.5f};
    Bounce worst{.height = right};
    for (int i = 0; i <= 20; ++i) {
        const float drop = 1 + static_cast<float>(i) / 4;
        Blueprint<D> plan;
        add_floor(plan, {.restitution = restitution});
        const std::uint32_t body =
            add(plan, box<D>(half_extents), 1, {.position = {0, half_extents.y + drop}}, {.restitution = restitution});
        const float fall_time = std::sqrt(2 * drop / length(plan.gravity));
        Trial<D> trial(subject, plan);
        trial.run(1.2f * fall_time);
        worst.spin = std::max(worst.spin, trial.spin(body));
        const float height = trial.peak(fall_time, [&] { return trial.position(body).y - half_extents.y; }) / drop;
        if (std::abs(height - right) > std::abs(worst.height - right)) worst.height = height;
    }
    return worst;
}

/// Newton's cradle: five elastic balls on 5 m arms, touching or 1 cm apart. The first falls 1 m. How high the last
/// rises, in m, in the trial where that is farther from 1.
template <int D>
float cradle_rise(Subject<D>& subject) {
    float worst = 1;
    for (const float gap : {0.0f, 0.01f}) {
        Blueprint<D> plan;
        const std::uint32_t frame = add_support(plan);
        for (int i = 0; i < 5; ++i) {
            const Position<D> pivot{static_cast<float>(i) * (1 + gap), 5};
            const Vec<D> arm = i == 0 ? Vec<D>{-3, -4} : Vec<D>{0, -5};
            const std::uint32_t ball =
                add(plan, Ball<D>{0.5f}, 1, {.position = pivot + arm}, {.friction = 0, .restitution = 1});
            plan.joints.push_back({.body_a = frame, .body_b = ball, .anchor = pivot});
        }
        Trial<D> trial(subject, plan);
        const float rise = trial.peak(3, [&] { return trial.position(trial.last_body()).y; });
        if (std::abs(rise - 1) > std::abs(worst - 1)) worst = rise;
    }
    return worst;
}

/// Without gravity, a ball at 10 m/s meets a smooth elastic wall at 5 degrees. The angle at which it leaves.
template <int D>
float grazing_angle(Subject<D>& subject) {
    constexpr float degree = pi / 180;
    constexpr BodyDetails<D> elastic{.friction = 0, .restitution = 1};
    Blueprint<D> plan;
    plan.gravity = {};
    add_floor(plan, elastic);
    const Vec<D> direction{scenes::cosine(5 * degree), -scenes::sine(5 * degree)};
    const std::uint32_t ball =
        add(plan, Ball<D>{0.2f}, 1, {.position = {0, 1}, .linear_velocity = direction * 10}, elastic);
    Trial<D> trial(subject, plan);
    trial.run(2);
    return std::atan2(trial.velocity(ball).y, trial.velocity(ball).x) / degree;
}

/// A forearm falls upright and lands on its hand, at 20 moments within a step. The widest gap at the wrist, in mm.
template <int D>
float wrist_gap(Subject<D>& subject, float speed) {
    constexpr int trials = 20;
    float widest = 0;
    for (int i = 0; i < trials; ++i) {
        Blueprint<D> plan;
        add_floor(plan);
        const float wrist = 0.5f + speed * plan.time_step * static_cast<float>(i) / trials;
        const auto add_limb = [&](float centre, float half_length, float radius, float mass) {
            return add(plan, Capsule<D>{{0, radius - half_length}, {0, half_length - radius}, radius}, mass,
                       {.position = {0, centre}, .linear_velocity = {0, -speed}});
        };
        const std::uint32_t arm = add_limb(wrist + 0.24f, 0.24f, 0.04f, 2);
        const std::uint32_t hand = add_limb(wrist - 0.06f, 0.06f, 0.03f, 0.3f);
        plan.joints.push_back({.body_a = arm, .body_b = hand, .anchor = {0, wrist}, .ball = true});
        Trial<D> trial(subject, plan);
        widest = std::max(widest, trial.peak(0.5f, [&] { return trial.gap(plan.joints[0]); }));
    }
    return millimetres_per_metre * widest;
}

}  // namespace strobe::bench::accuracy

#pragma once

/// @file
/// The accuracy scenes of what an engine offers a game beside bodies and joints: conveyors, explosions, hit events and
/// characters.

#include "accuracy/levels.hpp"
#include "accuracy/props.hpp"
#include "accuracy/trial.hpp"

namespace strobe::bench::accuracy {

/// How far a belt at 3 cm/s carries a box in 10 s, in m, with sleep on.
template <int D>
float conveyor_travel(Subject<D>& subject) {
    Blueprint<D> plan;
    plan.sleeping = true;
    add_floor(plan, {.belt_speed = 0.03f});
    const std::uint32_t parcel = add(plan, cube<D>(1), 10, {.position = {0, 0.5f}});
    Trial<D> trial(subject, plan);
    trial.run(10);
    return trial.displacement(parcel).x;
}

/// The speed that an explosion gives a 1 m cube that is cut into 10 slices, one behind the other, over the speed that
/// it gives the whole cube.
template <int D>
float sliced_explosion_ratio(Subject<D>& subject) {
    const auto speed_with = [&](int slices) {
        Blueprint<D> plan;
        plan.gravity = {};
        const std::uint32_t body = add_sliced(plan, cube<D>(1), slices, 1000, {});
        Trial<D> trial(subject, plan);
        trial.explode({.position = {-3, 0}, .radius = 10, .impulse_per_area = 4000});
        trial.step(plan.time_step);
        return trial.velocity(body).x;
    };
    const float whole = speed_with(1);
    return whole > 0 ? speed_with(10) / whole : no_figure;
}

/// A box slides at 20 m/s along a chain or mesh into a wall of the same one, at 10 moments within a step. The number of
/// hit events against the wall, in the trial where that is farthest from 1.
template <int D>
float crash_events(Subject<D>& subject) {
    constexpr float speed = 20;
    constexpr int trials = 10;
    const auto is_wall = [](const Vec<D>& normal) { return std::abs(normal.x) > 0.9f; };
    std::ptrdiff_t worst = 1;
    for (int i = 0; i < trials; ++i) {
        Blueprint<D> plan;
        plan.hit_events = true;
        add_profile(plan, {{-20, 0}, {10, 0}, {10, 5}}, {.friction = 0});
        const float start = speed * plan.time_step * static_cast<float>(i) / trials;
        add(plan, cube<D>(1), 100, {.position = {start, 0.5f}, .linear_velocity = {speed, 0}}, {.friction = 0});
        Trial<D> trial(subject, plan);
        std::ptrdiff_t hits = 0;
        trial.run(1, [&] { hits += std::ranges::count_if(trial.hit_normals(), is_wall); });
        if (std::abs(hits - 1) > std::abs(worst - 1)) worst = hits;
    }
    return static_cast<float>(worst);
}

/// A smooth box of 1,500 kg slides at 20 m/s into a standing character of 80 kg, at 5 moments within a step. Its speed
/// 0.2 s later, in m/s, in the trial where that is farthest from what shared momentum gives.
template <int D>
float car_speed_after_character(Subject<D>& subject) {
    constexpr float speed = 20;
    constexpr float car_mass = 1500;
    constexpr float character_mass = 80;
    constexpr float right = speed * car_mass / (car_mass + character_mass);
    constexpr int trials = 5;
    float worst = right;
    for (int i = 0; i < trials; ++i) {
        Blueprint<D> plan;
        add_floor(plan);
        const std::uint32_t car = add(plan, box<D>({2, 0.6f, 0.9f}), car_mass,
                                      {.position = {0, 0.6f}, .linear_velocity = {speed, 0}}, {.friction = 0});
        Trial<D> trial(subject, plan);
        // The car's front reaches it after 0.3 s.
        trial.add_character({8.3f + speed * plan.time_step * static_cast<float>(i) / trials, 0}, character_mass);
        trial.run(0.5f);
        if (std::abs(trial.velocity(car).x - right) > std::abs(worst - right)) worst = trial.velocity(car).x;
    }
    return worst;
}

}  // namespace strobe::bench::accuracy

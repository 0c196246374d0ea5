#pragma once

/// @file
/// The accuracy scenes in which a body must not pass through another. Each counts the trials in which one does. The
/// `details` that a scene takes are those of the ball or the block.

#include "accuracy/levels.hpp"
#include "accuracy/props.hpp"
#include "accuracy/trial.hpp"

namespace strobe::bench::accuracy {

enum class Mover : std::uint8_t { Ball, Wall };

/// Without gravity, a 20 cm ball and a 10 cm kinematic wall meet at 20 m/s, at 40 moments within a step.
template <int D>
float passes_through_wall(Subject<D>& subject, Mover mover, const BodyDetails<D>& details) {
    constexpr float speed = 20;
    return count_faults(40, [&](float phase) {
        Blueprint<D> plan;
        plan.gravity = {};
        const float wall_speed = mover == Mover::Wall ? speed : 0;
        const std::uint32_t wall =
            add(plan, box<D>({0.05f, 2, 2}), 1, {.type = BodyType::Kinematic, .linear_velocity = {wall_speed, 0}});
        const std::uint32_t ball = add(
            plan, Ball<D>{0.1f}, 1,
            {.position = {2 + speed * plan.time_step * phase, 0}, .linear_velocity = {wall_speed - speed, 0}}, details);
        Trial<D> trial(subject, plan);
        trial.run(0.5f);
        return trial.position(ball).x < trial.position(wall).x;
    });
}

/// Runs, and returns whether the centre of `body` went through `door`, which lies along its own x axis.
template <int D>
bool centre_crosses(Trial<D>& trial, float seconds, std::uint32_t body, std::uint32_t door, float half_width) {
    const auto centre = [&]() -> Vec<D> { return trial.pose(door).inverse() * trial.position(body); };
    Vec<D> before = centre();
    bool crossed = false;
    trial.run(seconds, [&] {
        const Vec<D> after = centre();
        if (before.y >= 0 && after.y < 0) {
            crossed |= std::abs(std::lerp(before.x, after.x, before.y / (before.y - after.y))) < half_width;
        }
        before = after;
    });
    return crossed;
}

/// Without gravity, a 200 kg cube of 30 cm hits the middle of a 20 kg door at 20 m/s, at 40 moments within a step. The
/// door is 2 m wide, 2 cm thick and free to swing out of the way.
template <int D>
float passes_through_door(Subject<D>& subject, const BodyDetails<D>& details) {
    constexpr float speed = 20;
    return count_faults(40, [&](float phase) {
        Blueprint<D> plan;
        plan.gravity = {};
        const std::uint32_t frame = add_support(plan);
        const std::uint32_t door = add(plan, box<D>({1, 0.01f, 1}), 20, {.position = {1, 0}});
        plan.joints.push_back({.body_a = frame, .body_b = door});
        const std::uint32_t block =
            add(plan, cube<D>(0.3f), 200,
                {.position = {1, 1 + speed * plan.time_step * phase}, .linear_velocity = {0, -speed}}, details);
        Trial<D> trial(subject, plan);
        return centre_crosses(trial, 0.3f, block, door, 1);
    });
}

/// A kinematic press comes down on a 10 cm ball at 1 m/s, and goes up again. It turns back at 20 heights, from 2 cm
/// over the ground to 2 cm under it.
template <int D>
float pressed_through_ground(Subject<D>& subject) {
    return count_faults(20, [&](float fraction) {
        Blueprint<D> plan;
        add_profile(plan, {{-20, 0}, {20, 0}});
        const std::uint32_t ball = add(plan, Ball<D>{0.05f}, 0.5f, {.position = {0.2f, 0.05f}});
        const std::uint32_t press =
            add(plan, box<D>({2, 0.5f, 2}), 1,
                {.type = BodyType::Kinematic, .position = {0, 1.52f - 0.04f * fraction}, .linear_velocity = {0, -1}});
        Trial<D> trial(subject, plan);
        trial.run(1);
        trial.set_velocity(press, {0, 1});
        trial.run(1);
        // A ball that is squeezed out sideways may roll off the ground's edge, which is no fault.
        const Position<D> end = trial.position(ball);
        return end.y < -0.05f && distance(end, Position<D>{0, end.y}) < 10;
    });
}

}  // namespace strobe::bench::accuracy

#pragma once

/// @file
/// The benchmarks of joints: a net, chains and a hub. Each takes the `size` of `BenchmarkScene::describe`.

#include "scenes/blueprint_props.hpp"

#include <algorithm>

namespace strobe::scenes::blueprints {

template <int D>
void join_midway(Blueprint<D>& plan, JointPlan<D> joint) {
    joint.anchor = (plan.bodies[joint.body_a].position + plan.bodies[joint.body_b].position) / 2;
    plan.joints.push_back(joint);
}

/// A curtain of balls that hangs from its top row.
template <int D>
Blueprint<D> net(float size) {
    const int side = grown(100, size, 2);
    Blueprint<D> plan;
    const std::uint32_t ball = plan.add_shape(Ball<D>{0.4f});
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const std::uint32_t body = plan.add_body({.type = row == 0 ? BodyType::Static : BodyType::Dynamic,
                                                      .position = {centred(column, side), static_cast<float>(-row)},
                                                      .collides = false});
            plan.attach(ball);
            if (row == 0) continue;
            join_midway(plan, {.body_a = body - static_cast<std::uint32_t>(side), .body_b = body, .ball = true});
            if (column > 0) join_midway(plan, {.body_a = body - 1, .body_b = body, .ball = true});
        }
    }
    return plan;
}

/// Layers of short chains that fall across each other.
template <int D>
Blueprint<D> chains(float size) {
    constexpr int links = 8;
    const int layers = grown(10, size, 2);
    const int count = grown(50, size, 2);
    const auto start_of = [&](int chain, int layer) {
        const int column = D == 2 ? chain - count / 2 : chain % 5;
        const int row = chain / 5;
        return Vec3{6 * static_cast<float>(column) + 1.3f * static_cast<float>(layer % 4),
                    static_cast<float>(1 + layer),
                    0.5f * static_cast<float>(row) + 0.1f * static_cast<float>(layer % 3)};
    };
    Blueprint<D> plan;
    const Vec3 farthest = start_of(count - 1, 0);
    add_ground(plan, std::max(farthest.x, 24.0f) + 10, farthest.z);
    const std::uint32_t capsule = plan.add_shape(Capsule<D>{{-0.2f, 0}, {0.2f, 0}, 0.15f});
    for (int i = 0; i < layers * count; ++i) {
        for (int link = 0; link < links; ++link) {
            const Vec3 place = start_of(i % count, i / count) + Vec3{0.6f * static_cast<float>(link), 0};
            const std::uint32_t body = plan.add_body({.position = flatten<D>(place)});
            plan.attach(capsule);
            if (link > 0) join_midway(plan, {.body_a = body - 1, .body_b = body, .limit = {-0.7f, 0.7f}});
        }
    }
    return plan;
}

/// A loose deck on two piers, with boxes on it and as many pendulums under it. Its constraints can share no colour.
template <int D>
Blueprint<D> hub(float size) {
    constexpr float underside = 3;
    const int count = grown(500, size, 1);
    const int columns = D == 2 ? count : grown(25, size, 2);
    const int rows = (count + columns - 1) / columns;
    const Vec3 half_deck{static_cast<float>(columns) / 2 + 2, 0.5f, static_cast<float>(rows) / 2 + 1};

    Blueprint<D> plan;
    add_ground(plan, half_deck.x, half_deck.z);
    const std::uint32_t pier = add_box(plan, {0.5f, underside / 2, half_deck.z});
    for (const float side : {-1.0f, 1.0f}) {
        plan.add_body({.type = BodyType::Static, .position = {side * (half_deck.x - 1), underside / 2}});
        plan.attach(pier);
    }
    const std::uint32_t deck = plan.add_body({.position = {0, underside + half_deck.y}});
    plan.attach(add_box(plan, half_deck));

    const std::uint32_t box = add_box(plan, {0.4f, 0.4f, 0.4f});
    const std::uint32_t bob = plan.add_shape(Ball<D>{0.25f});
    SceneRandom random;
    for (int i = 0; i < count; ++i) {
        const Vec<D> anchor = flatten<D>({centred(i % columns, columns), underside, centred(i / columns, rows)});
        plan.add_body({.position = anchor + Vec<D>{0, 2 * half_deck.y + 0.4f}});
        plan.attach(box);
        const std::uint32_t pendulum =
            plan.add_body({.position = anchor - Vec<D>{0, 1}, .linear_velocity = {random.uniform(-0.6f, 0.6f), 0}});
        plan.attach(bob);
        plan.joints.push_back({.body_a = deck, .body_b = pendulum, .anchor = anchor});
    }
    return plan;
}

}  // namespace strobe::scenes::blueprints

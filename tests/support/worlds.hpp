#pragma once

// Building and running small worlds.

#include <cmath>
#include <type_traits>
#include <vector>

#include "support/random.hpp"

namespace strobe::test {

inline constexpr float dt = 1.0f / 60;
inline constexpr float g = 9.81f;

template <int D>
WorldDef<D> weightless() {
    return {.gravity = {}};
}

/// A body with one collider.
template <int D>
Body<D> add(World<D>& world, const std::type_identity_t<Shape<D>>& shape, const BodyDef<D>& body = {},
            const ColliderDef<D>& collider = {}) {
    const BodyId id = world.create_body(body);
    world.create_collider(id, shape, collider);
    return world.body(id);
}

/// Its top is at y = 0.
template <int D>
Body<D> add_ground(World<D>& world, const ColliderDef<D>& collider = {}) {
    return add(world, Box<D>{vec<D>(100, 1, 100)}, {.type = BodyType::Static, .position = {0, -1}}, collider);
}

template <int D>
Collider<D> collider_of(World<D>& world, const Body<D>& body) {
    return world.collider(body.colliders().front());
}

/// Unit cubes on the ground, lowest first.
template <int D>
std::vector<Body<D>> add_stack(World<D>& world, int count, float x = 0) {
    std::vector<Body<D>> boxes;
    boxes.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        boxes.push_back(add(world, cube<D>(0.5f), {.position = {x, 0.5f + static_cast<float>(i)}}));
    }
    return boxes;
}

/// A wall of unit cubes on the ground. Returns the top one.
template <int D>
Body<D> add_pyramid(World<D>& world, int base) {
    BodyId top;
    for (int row = 0; row < base; ++row) {
        for (int i = 0; i < base - row; ++i) {
            const Position<D> at{static_cast<float>(2 * i + row - base) / 2, 0.5f + static_cast<float>(row)};
            top = add(world, cube<D>(0.5f), {.position = at}).id();
        }
    }
    return world.body(top);
}

/// Ground, a kinematic paddle, and `count` bodies of every shape in a tight heap. Some bounce, and some are bullets.
template <int D>
void add_heap(World<D>& world, int count) {
    Random random(1);
    add_ground(world);
    add(world, Box<D>{vec<D>(2, 0.2f, 2)},
        {.type = BodyType::Kinematic, .position = {0, 1}, .angular_velocity = spin<D>(1)});
    for (int i = 0; i < count; ++i) {
        const int layer = i / 144;
        const int column = D == 2 ? i % 144 - 72 : i % 12 - 6;
        const int row = i % 144 / 12;
        const Vec<D> at = vec<D>(static_cast<float>(column), static_cast<float>(layer) + 0.5f, static_cast<float>(row));
        const Shape<D> shape = random.shape<D>(0.5f);
        const bool is_shot = i % 8 == 0;
        add(world, shape,
            {.position = at * 0.75f,
             .rotation = random.rotation<D>(),
             .linear_velocity = random.vector<D>(-1, 1) * (is_shot ? 30.0f : 1.0f),
             .bullet = is_shot},
            {.material = {.restitution = i % 5 == 0 ? 0.5f : 0}});
    }
}

template <int D>
void run(World<D>& world, float seconds) {
    for (long steps = std::lround(seconds / dt); steps > 0; --steps) world.step(dt);
}

/// Returns whether everything slept in time.
template <int D>
bool run_until_asleep(World<D>& world, float seconds = 10) {
    for (long steps = std::lround(seconds / dt); steps > 0; --steps) {
        world.step(dt);
        if (world.stats().islands.awake_body_count == 0) return true;
    }
    return false;
}

}  // namespace strobe::test

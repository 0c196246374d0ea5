#pragma once

// Things that both the healthy scene and the faults are made of.

#include "fault.hpp"

#include <array>

namespace strobe::blind {

using scenes::add_body;
using scenes::box;
using scenes::numbered;
using scenes::vec;

/// Place `index` of a square lattice about `middle`, which in 2D is a row. It is `side` places wide.
template <int D>
Position<D> on_lattice(const Position<D>& middle, int index, int side, float pitch) {
    return middle + pitch * vec<D>(scenes::centred(D == 2 ? index : index % side, D == 2 ? side * side : side), 0,
                                   scenes::centred(index / side, side));
}

/// Columns of crates that stand apart, and fall asleep within a second. Returns the top one of each.
template <int D>
std::vector<BodyId> add_columns(World<D>& world, const Position<D>& middle, int side, int height,
                                const std::string& name) {
    constexpr float half = 0.15f;
    std::vector<BodyId> tops(static_cast<std::size_t>(side * side));
    for (int column = 0; column < side * side; ++column) {
        for (int level = 0; level < height; ++level) {
            const Vec<D> up{0, half * static_cast<float>(2 * level + 1)};
            tops[static_cast<std::size_t>(column)] =
                add_body(world, box<D>(half, half, half),
                         {.position = on_lattice(middle, column, side, 3 * half) + up,
                          .name = numbered(name, column * height + level)});
        }
    }
    return tops;
}

/// A low bank of about `count` bricks, of which each rests on several, so that all are one island. It falls asleep
/// within a second. Returns a brick in the middle of its top.
template <int D>
BodyId add_bank(World<D>& world, const Position<D>& middle, int count, const std::string& name) {
    constexpr float half = 0.2f;
    constexpr int layers = 4;
    int side = layers;
    while ((D == 2 ? side : (side - 1) * (side - 1)) * layers < count) ++side;
    BodyId top;
    int number = 0;
    for (int layer = 0; layer < layers; ++layer) {
        const int width = side - layer;
        for (int i = 0; i < (D == 2 ? width : width * width); ++i) {
            const Vec<D> across =
                2.1f * half * vec<D>(scenes::centred(i % width, width), 0, scenes::centred(i / width, width));
            const BodyId brick =
                add_body(world, box<D>(half, half, half),
                         {.position = middle + across + Vec<D>{0, half * static_cast<float>(2 * layer + 1)},
                          .name = numbered(name, ++number)});
            if (i % width == width / 2 && (D == 2 || i / width == width / 2)) top = brick;
        }
    }
    return top;
}

template <int D>
VehicleId add_car(World<D>& world, const Position<D>& place, const std::string& name) {
    const BodyId chassis =
        add_body(world, box<D>(1.6f, 0.3f, 0.9f), {.position = place + Vec<D>{0, 0.75f}, .name = name});
    std::vector<WheelDef<D>> wheels;
    for (const float x : {1.1f, -1.1f}) {
        wheels.push_back({.position = vec<D>(x, -0.4f, 0.8f)});
        if (D == 3) wheels.push_back({.position = vec<D>(x, -0.4f, -0.8f)});
    }
    return world.create_vehicle({.body = chassis, .wheels = wheels});
}

/// Its root has that name.
template <int D>
RagdollId add_ragdoll(World<D>& world, const Position<D>& feet, const std::string& name) {
    RagdollDef<D> def = RagdollDef<D>::humanoid();
    def.bones.front().name = name;
    return world.create_ragdoll(def, {feet});
}

/// It hangs from the world, and starts out level, so that it swings.
template <int D>
void add_chain(World<D>& world, const Position<D>& hook, int links, float link_length, const std::string& name) {
    BodyId above;
    for (int i = 0; i < links; ++i) {
        const Position<D> start = hook + Vec<D>{link_length * static_cast<float>(i), 0};
        const BodyId link = add_body(world, Capsule<D>{{}, {link_length, 0}, link_length / 5},
                                     {.position = start, .name = numbered(name, i)});
        world.create_joint(HingeJointDef<D>{.body_a = above, .body_b = link}, start);
        above = link;
    }
}

/// Water that stands 2 m deep on the ground.
template <int D>
ColliderId add_pond(World<D>& world, const Position<D>& middle, float half_width, const std::string& name) {
    const BodyId pond = world.create_body({.type = BodyType::Static, .position = middle + Vec<D>{0, 1}, .name = name});
    return world.create_collider(pond, box<D>(half_width, 1, half_width), {.fluid = Fluid<D>{}});
}

/// It is level with the water of `add_pond`, and so at rest there.
template <int D>
BodyId add_float(World<D>& world, const Position<D>& place, const std::string& name) {
    return add_body(world, box<D>(0.25f, 0.1f, 0.25f), {.position = place + Vec<D>{0, 2}, .name = name},
                    {.density = ColliderDef<D>{}.density / 2});
}

}  // namespace strobe::blind

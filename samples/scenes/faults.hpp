#pragma once

/// @file
/// Scenes with a planted performance fault, among bodies that do nothing wrong. Each runs well for a while, and then
/// the fault begins. While `Controls::action` is held, the game applies the cure instead.

#include "scenes/scene.hpp"

#include <cstdint>
#include <vector>

namespace strobe::scenes {

struct FaultDef {
    int innocents = 600;  ///< At least this many dynamic bodies, each with a name of its own.
    std::uint32_t seed = 1;
    float severity = 1;  ///< Scales the number of triangles, stones, shards, pellets or rays.
    std::int64_t good_steps = 180;
};

/// The body "sledge" slides on "scanned floor", which has far too many triangles. Cure: a coarse floor.
template <int D>
Script<D> dense_mesh(World<D>& world, const FaultDef& def);
/// The sensor of "radar" covers the whole level. Cure: a mask that leaves out what it need not see.
template <int D>
Script<D> huge_sensor(World<D>& world, const FaultDef& def);
/// Every four seconds, 300 bodies "shard N" are made in nearly one place. Cure: room between them.
template <int D>
Script<D> overlapping_spawn(World<D>& world, const FaultDef& def);
/// Twice a second, 400 bullets "pellet N" are fired into the innocents. Cure: a ray for each.
template <int D>
Script<D> bullet_swarm(World<D>& world, const FaultDef& def);
/// The joint "windmill motor" turns "windmill" atop the innocents, which would sleep. Cure: a hinge to the world.
template <int D>
Script<D> restless_motor(World<D>& world, const FaultDef& def);
/// The game casts 20,000 rays with the tag "ai/sight" before each step. Cure: each guard looks in turn.
template <int D>
Script<D> ray_storm(World<D>& world, const FaultDef& def);

/// The six, with the default def, and the scene in which to hold up a frame.
template <int D>
void add_fault_demos(std::vector<Scene>& scenes);

}  // namespace strobe::scenes

#pragma once

// A scene that gives other threads something to do.

#include <cstdint>

#include "support/worlds.hpp"

namespace strobe::test {

/// Enough bodies for `add_heap` that a step calls for help.
inline constexpr int shared_heap = 300;
/// Enough for every stage to be shared out between threads.
template <int D>
inline constexpr int large_heap = D == 2 ? 1200 : 720;

inline constexpr int heap_steps = 12;

/// The hash of a new world's heap after `heap_steps`, each taken by `step(world)`.
template <int D, class Step>
std::uint64_t hash_of_stepped_heap(const WorldDef<D>& def, const Step& step) {
    World<D> world(def);
    add_heap(world, shared_heap);
    for (int i = 0; i < heap_steps; ++i) step(world);
    EXPECT_EQ(world.error_count(), 0U);
    return world.state_hash();
}

template <int D>
std::uint64_t hash_of_stepped_heap(const WorldDef<D>& def = {}) {
    return hash_of_stepped_heap(def, [](World<D>& world) { world.step(dt); });
}

}  // namespace strobe::test

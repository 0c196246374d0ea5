#pragma once

/// @file
/// `3d/characters`: a crowd walks over the hills of `3d/terrain`.

#include "adapters/adapter.hpp"

#include <benchmark/benchmark.h>

#include <string>

namespace strobe::bench {

inline constexpr int crowd_steps = 600;

/// Times a frame in each iteration: every character's move, and whatever else the engine needs. Returns why the run is
/// void, or nothing.
std::string run_characters(benchmark::State& state, float size, const Engine<3>& engine);

}  // namespace strobe::bench

#pragma once

/// @file
/// The scenes that speed is measured on, most in both dimensions. docs/benchmarks.md describes them. They stand for
/// games in general, so nothing in the engine may recognise or favour them.

#include "scenes/blueprint.hpp"

#include <cstdint>
#include <span>
#include <string_view>

namespace strobe::scenes {

/// What shows, at the end of a run, that an engine has not bought its speed with accuracy.
enum class QualityMeasure : std::uint8_t {
    None,
    Drift,       ///< The farthest that any dynamic body moved.
    MeanHeight,  ///< Of the dynamic bodies.
    JointGap,    ///< The widest.
    MeanTravel,  ///< How far the dynamic bodies are from where they started.
    Heap,        ///< Both `MeanHeight` and `JointGap`.
};

template <int D>
struct BenchmarkScene {
    std::string_view name;  ///< Without the "2d/" or "3d/" that programs put before it.
    /// `size`, from 0.01 up, multiplies the number of bodies, roughly. 1 gives the standard scene.
    Blueprint<D> (*describe)(float size) = nullptr;
    int steps = 0;  ///< How many are timed.
    QualityMeasure quality = QualityMeasure::None;
    int untimed_steps = 1;       ///< Taken first.
    bool times_rays = false;     ///< Whether a round of the blueprint's rays is timed in place of each step.
    int hull_vertices = 0;       ///< Of its hulls, where an engine may not allow so many.
    bool needs_systems = false;  ///< Whether it has vehicles or ragdolls, which an engine may lack.
};

/// The standard ones: those of contacts, then of joints, then of levels.
template <int D>
[[nodiscard]] std::span<const BenchmarkScene<D>> benchmark_scenes();

/// Those that show whether speed carries over: to bodies of many colliders, to hulls of many vertices, and to a city of
/// a million static bodies.
template <int D>
[[nodiscard]] std::span<const BenchmarkScene<D>> further_scenes();

/// Those of vehicles and of ragdolls, which not every engine has.
[[nodiscard]] std::span<const BenchmarkScene<3>> system_scenes();

/// 100,000 times `size` dynamic boxes that touch nothing, for timing their creation and destruction.
template <int D>
[[nodiscard]] Blueprint<D> scattered_boxes(float size);

/// Ground of that height over a grid of square cells, centred on the origin.
[[nodiscard]] MeshTriangles grid_mesh(int columns, int rows, float cell, float (*height)(const Position3&));

/// The hills of `3d/terrain`, over a grid of so many cells.
[[nodiscard]] MeshTriangles terrain_mesh(int columns, int rows);

/// Null if no standard scene has that name. The further ones are not searched.
template <int D>
[[nodiscard]] const BenchmarkScene<D>* find_benchmark_scene(std::string_view name) {
    for (const BenchmarkScene<D>& scene : benchmark_scenes<D>()) {
        if (scene.name == name) return &scene;
    }
    return nullptr;
}

}  // namespace strobe::scenes

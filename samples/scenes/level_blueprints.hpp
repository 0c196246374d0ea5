#pragma once

/// @file
/// The benchmarks of levels: hills and cities. Each takes the `size` of `BenchmarkScene::describe`.

#include "scenes/benchmark_scenes.hpp"
#include "scenes/blueprint_props.hpp"

#include <algorithm>
#include <utility>

namespace strobe::scenes::blueprints {

inline constexpr float terrain_cell = 0.5f;

template <int D>
float terrain_height(const Position<D>& at) {
    if constexpr (D == 2) {
        return sine(0.3f * at.x);
    } else {
        return sine(0.3f * at.x) * cosine(0.3f * at.z);
    }
}

template <int D>
Blueprint<D> terrain(float size) {
    Blueprint<D> plan;
    plan.ground_height = terrain_height<D>;
    plan.add_body({.type = BodyType::Static});
    // A small one keeps a margin for bodies to roll in.
    const int cells = std::max(grown(D == 2 ? 2048 : 256, size, D - 1), 128);
    if constexpr (D == 2) {
        ChainPoints chain;
        for (int i = 0; i <= cells; ++i) {
            const float x = terrain_cell * centred(i, cells + 1);
            chain.points.emplace_back(x, terrain_height<2>({x, 0}));
        }
        plan.attach(plan.add_shape(std::move(chain)));
    } else {
        plan.attach(plan.add_shape(terrain_mesh(cells, cells)));
    }
    const int across = grown(D == 2 ? 500 : 32, size, D - 1);
    add_lattice(plan, D == 2 ? Counts{across, 4} : Counts{across, 2, across}, 2, add_mixed_shapes(plan), 1.5f);
    return plan;
}

/// Static blocks, with a sleeping box on one in `blocks_per_box`. Their rows lie above each other in 2D.
template <int D>
Blueprint<D> city_blocks(float size, int blocks_per_box) {
    constexpr float pitch = 3;
    constexpr float row_pitch = D == 2 ? 6 : 3;
    constexpr int standard_columns = D == 2 ? 1000 : 400;
    constexpr int standard_rows = D == 2 ? 100 : 250;
    const int columns = grown(standard_columns, size, 2);
    const int rows = grown(standard_rows, size, 2);

    Blueprint<D> plan;
    plan.sleeping = true;
    const std::uint32_t block = add_box(plan, {1, 0.5f, 1});
    const std::uint32_t box = add_box(plan, {0.5f, 0.5f, 0.5f});
    for (int i = 0; i < columns * rows; ++i) {
        const int row = i / columns;
        Position<D> top{pitch * centred(i % columns, columns), 0};
        top[D - 1] = row_pitch * (D == 2 ? static_cast<float>(row) : centred(row, rows));
        plan.add_body({.type = BodyType::Static, .position = top - Vec<D>{0, 0.5f}});
        plan.attach(block);
        if (i % blocks_per_box != 0) continue;
        plan.add_body({.position = top + Vec<D>{0, 0.5f}});
        plan.attach(box);
    }
    plan.enclosure = {0, {flatten<D>({-infinity, 0.5f, -infinity}), flatten<D>({infinity, infinity, infinity})}};

    const float width = static_cast<float>(columns) / standard_columns;
    const float depth = static_cast<float>(rows) / standard_rows;
    plan.rays = {.count = 10'000,
                 .origin = {0, 3},
                 .origin_spread = vec<D>((D == 2 ? 1400 : 500) * width, 0, 300 * depth),
                 .rows = D == 2 ? rows : 1,
                 .row_pitch = row_pitch,
                 .translation = {0, D == 2 ? 0.0f : -5.0f},
                 .translation_spread = vec<D>(50, D == 2 ? 20 : 0, 50)};
    return plan;
}

template <int D>
Blueprint<D> still_city(float size) {
    return city_blocks<D>(size, 5);
}

/// The traffic starts where rays would: anywhere over the city, 3 above the tops.
template <int D>
void add_traffic(Blueprint<D>& plan, RayPlan<D> starts, float size) {
    plan.rays = {};
    starts.count = grown(200, size, 1);
    const std::uint32_t box = add_box(plan, {0.5f, 0.5f, 0.5f});
    SceneRandom random;
    for (const Ray<D>& start : starts.next_round(random)) {
        plan.add_body({.type = BodyType::Kinematic, .position = start.origin, .linear_velocity = {10, 0}});
        plan.attach(box);
    }
}

template <int D>
Blueprint<D> city(float size) {
    Blueprint<D> plan = still_city<D>(size);
    add_traffic(plan, plan.rays, size);
    return plan;
}

/// The city with ten times the static bodies, as many sleeping ones, and the very same traffic.
template <int D>
Blueprint<D> metropolis(float size) {
    const RayPlan<D> starts = still_city<D>(size).rays;
    Blueprint<D> plan = city_blocks<D>(10 * size, 50);
    add_traffic(plan, starts, size);
    return plan;
}

}  // namespace strobe::scenes::blueprints

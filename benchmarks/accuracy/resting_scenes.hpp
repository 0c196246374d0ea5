#pragma once

/// @file
/// The accuracy scenes of bodies that should stay at rest.

#include "accuracy/props.hpp"
#include "accuracy/trial.hpp"

namespace strobe::bench::accuracy {

/// A 1 m cube is let go `drop` metres above one that is `mass_ratio` times lighter. The farthest that it is from its
/// resting height, from 4 to 5 s, in mm.
template <int D>
float load_sinkage(Subject<D>& subject, float mass_ratio, float drop) {
    Blueprint<D> plan;
    add_floor(plan);
    add(plan, cube<D>(1), 1, {.position = {0, 0.5f}});
    const std::uint32_t load = add(plan, cube<D>(1), mass_ratio, {.position = {0, 1.5f + drop}});
    Trial<D> trial(subject, plan);
    trial.run(4);
    return millimetres_per_metre * trial.peak(1, [&] { return std::abs(trial.position(load).y - 1.5f); });
}

/// Cubes that stand 1% of their side to the left and to the right in turn.
template <int D>
Blueprint<D> column(int count, float side) {
    Blueprint<D> plan;
    add_floor(plan);
    for (int i = 0; i < count; ++i) {
        add(plan, cube<D>(side), 1,
            {.position = Vec<D>{i % 2 == 0 ? -0.01f : 0.01f, static_cast<float>(i) + 0.5f} * side});
    }
    return plan;
}

/// One cube deep.
template <int D>
Blueprint<D> pyramid(int rows, float side) {
    Blueprint<D> plan;
    add_floor(plan);
    for (int row = 0; row < rows; ++row) {
        for (int i = 0; i < rows - row; ++i) {
            add(plan, cube<D>(side), 1,
                {.position = Vec<D>{scenes::centred(i, rows - row), static_cast<float>(row) + 0.5f} * side});
        }
    }
    return plan;
}

/// The height of a stack's top body after a minute, in percent of where it started.
template <int D>
float height_left(Subject<D>& subject, const Blueprint<D>& stack) {
    Trial<D> trial(subject, stack);
    trial.run(60);
    return 100 * trial.position(trial.last_body()).y / stack.bodies.back().position.y;
}

template <int D>
Blueprint<D> hanging_chain() {
    return chain<D>(10, {0, -5}, 10);
}

/// After 5 s to settle, one step in each second has another length, from 1/30 s down to 1 µs. The greatest speed of any
/// body, in m/s.
template <int D>
float speed_after_odd_steps(Subject<D>& subject, const Blueprint<D>& plan) {
    Trial<D> trial(subject, plan);
    const auto top_speed = [&] { return trial.greatest([&](std::uint32_t body) { return trial.speed(body); }); };
    trial.run(5);
    float greatest = 0;
    for (const float dt : {1.0f / 30, 1e-2f, 1e-3f, 1e-4f, 1e-5f, 1e-6f}) {
        trial.step(dt);
        greatest = std::max(greatest, top_speed());
        greatest = std::max(greatest, trial.peak(1, top_speed));
    }
    return greatest;
}

}  // namespace strobe::bench::accuracy

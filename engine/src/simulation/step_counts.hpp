#pragma once

// The counters of `StepStats` that are read off the state, and not counted by a stage as it works.

#include <strobe/stats.hpp>

#include <algorithm>
#include <array>

#include "state/state.hpp"

namespace strobe::detail {

using ColorSizes = std::array<Index, Coloring::overflow>;

/// Counts what is about to be solved.
inline ColorSizes count_constraints(const Coloring& coloring, const Islands& islands, StepStats& stats) {
    SolverStats& solver = stats.solver;
    ColorSizes sizes{};
    for (Index color = 0; color < Coloring::color_count; ++color) {
        Index size = 0;
        coloring.for_each_list(color, [&](Index kind, std::span<const Constraint> list) {
            (kind < contact_kind_count ? solver.contact_constraint_count : solver.joint_constraint_count) +=
                std::ssize(list);
            size += static_cast<Index>(list.size());
        });
        if (color == Coloring::overflow) {
            solver.overflow_count = size;
        } else if (size > 0) {
            sizes[color] = size;
            ++solver.color_count;
        }
    }
    Index largest = 0;
    islands.awake().for_each([&](Index island) { largest = std::max(largest, islands.size(island)); });
    stats.islands.largest_island = largest;
    return sizes;
}

template <int D>
void count_churn(const EventLists<D>& events, StepStats& stats) {
    stats.collision.pair_begin_count = events.churn.pairs_begun;
    stats.collision.pair_end_count = events.churn.pairs_ended;
    stats.collision.touch_begin_count = events.churn.touches_begun;
    stats.collision.touch_end_count = events.churn.touches_ended;
    stats.islands.woken_body_count = events.body_woke.size();
    stats.islands.slept_body_count = events.body_slept.size();
    stats.islands.split_body_count = events.churn.split_bodies;
}

template <int D>
void count_entities(const State<D>& state, StepStats& stats) {
    const auto count_of = [&](BodyType type) { return state.bodies.count_by_type[static_cast<std::size_t>(type)]; };
    stats.entities = {.dynamic_bodies = count_of(BodyType::Dynamic),
                      .kinematic_bodies = count_of(BodyType::Kinematic),
                      .static_bodies = count_of(BodyType::Static),
                      .colliders = state.colliders.slots.count(),
                      .joints = state.joints.slots.count()};
    stats.islands.island_count = state.islands.count() - state.bodies.kinematic.count();
    stats.islands.awake_body_count = state.bodies.awake.count();
}

}  // namespace strobe::detail

#pragma once

// Made-up steps, for tests that need no world.

#include <strobe/stats.hpp>

#include <chrono>
#include <cstdint>

namespace strobe::diagnostics {

using namespace std::chrono_literals;

/// A live scene of 500 bodies. It takes 1 ms, and `extra` more in the narrow phase with no more work.
inline StepStats ordinary_step(std::int64_t number, Duration extra = {}) {
    StepStats stats;
    stats.step = 1ms + extra;
    stats.other = 10us;
    stats.step_number = number;
    stats.dt = 0.02F;
    stats.collision = {.broad_phase = 90us,
                       .narrow_phase = 300us + extra,
                       .pair_count = 1000,
                       .contact_count = 800,
                       .recycled_count = 600};
    stats.solver = {
        .warm_start = 200us, .solve_constraints = 400us, .contact_constraint_count = 800, .substep_count = 4};
    stats.islands.awake_body_count = stats.entities.dynamic_bodies = 500;
    return stats;
}

/// The same with `count` characters, each of which takes 4 us to move and 1 us in the step.
inline StepStats step_with_characters(std::int64_t number, std::int64_t count) {
    StepStats stats = ordinary_step(number);
    stats.characters = {.moves = count * 4us, .update = count * 1us, .move_count = count, .obstacle_count = 12 * count};
    stats.entities.characters = count;
    stats.step += stats.characters.update;
    return stats;
}

}  // namespace strobe::diagnostics

#define EXPECT_SHOWS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)
#define EXPECT_HIDES(text, part) EXPECT_PRED_FORMAT2(testing::IsNotSubstring, part, text)

#pragma once

#include <array>
#include <cstdint>

#include "state/state.hpp"

namespace strobe::detail {

inline constexpr std::array digest_fields{"awake",           "position",         "rotation",
                                          "linear_velocity", "angular_velocity", "contact events"};

/// A hash of each thing that a step changed. Unlike the state's hash, it costs a small share of the step.
struct StepDigest {
    std::int64_t step_number = 0;
    std::array<std::uint32_t, digest_fields.size()> hashes{};
};

/// Of the step that was just taken.
template <int D>
StepDigest digest_of_step(const State<D>& state);

}  // namespace strobe::detail

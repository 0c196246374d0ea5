#pragma once

// The rules for a character's settings, which creation, the setters and loading share.

#include <strobe/character.hpp>

#include "core/errors/call.hpp"

namespace strobe::detail {

inline bool check_length(const Call& call, std::string_view field, float length, float least = 0) {
    // Far more than any character needs, and little enough that its casts stay within the range of floats.
    return call.in_range(field, length, least, 1e3f * call.tolerances().unit);
}

inline bool check_snap(const Call& call, std::string_view field, float distance) {
    // Room for the default, which is more than the step height.
    return call.in_range(field, distance, 0.0f, 2e3f * call.tolerances().unit);
}

inline bool check_slope(const Call& call, std::string_view field, float angle) {
    return call.in_range(field, angle, 0.0f, 1.5f);
}

/// All but its position.
template <int D>
bool check_character(const Call& call, const CharacterDef<D>& def) {
    return check_length(call, "radius", def.radius, call.tolerances().speculative_distance) &&
           check_length(call, "height", def.height, 2 * def.radius) && check_slope(call, "max_slope", def.max_slope) &&
           check_length(call, "step_height", def.step_height) && check_snap(call, "snap_distance", def.snap_distance) &&
           call.is_direction("up", def.up) && call.in_range("mass", def.mass, 0.0f, Call::huge) &&
           call.in_range("max_push_force", def.max_push_force, 0.0f, Call::huge) && call.is_name(def.name);
}

}  // namespace strobe::detail

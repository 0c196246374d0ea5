#pragma once

namespace strobe::games {

/// The length of every step, in seconds, whatever the frame rate.
inline constexpr float step_seconds = 1.0f / 60;

[[nodiscard]] constexpr float seconds_of(int steps) {
    return static_cast<float>(steps) * step_seconds;
}

}  // namespace strobe::games

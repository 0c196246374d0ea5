#pragma once

#include <cmath>

namespace strobe::games {

/// The share of a gap to close in a frame of `seconds`, so that it shrinks by a factor of e every `lag` seconds at any
/// frame rate.
[[nodiscard]] inline float easing(float seconds, float lag) {
    return 1 - std::exp(-seconds / lag);
}

}  // namespace strobe::games

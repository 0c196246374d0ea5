#pragma once

/// @file
/// What the colours of bodies mean.

#include <strobe/debug_draw.hpp>
#include <strobe/stats.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace strobe::testbed::palette {

inline constexpr Color ground{92, 100, 118};
inline constexpr Color fixed{140, 148, 166};
inline constexpr Color kinematic{176, 204, 236};
inline constexpr Color sensor{110, 230, 170, 60};
inline constexpr Color fluid{60, 150, 240, 90};
inline constexpr Color tyre{58, 62, 74};
inline constexpr Color awake{246, 174, 74};
inline constexpr Color asleep{104, 116, 190};
inline constexpr Color selected{255, 255, 255};

inline Color mix(Color from, Color to, float share) {
    const auto channel = [share](float a, float b) {
        return static_cast<std::uint8_t>(std::lround(a + share * (b - a)));
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), from.a};
}

inline Color faded(Color color) {
    return mix(color, {128, 134, 150}, 0.5f);
}

/// One of a few hues. By Fibonacci hashing, which gives neighbouring indices different ones.
inline Color hue(std::uint32_t index) {
    constexpr std::array<Color, 6> hues{
        {{240, 113, 96}, {246, 174, 74}, {243, 222, 172}, {78, 196, 176}, {88, 156, 240}, {160, 132, 236}}};
    const std::uint32_t scrambled = index * 2654435769U;
    return hues.at((std::uint64_t{scrambled} * hues.size()) >> 32U);
}

/// A colour for 1, 4, 16 and 64 times the median body's cost. So those that stand out do so on any machine, and a step
/// that is slow as a whole changes no colour.
inline constexpr float cost_ratio = 4;
inline constexpr std::array<Color, 4> cost_scale{{{84, 126, 214}, {70, 196, 184}, {250, 214, 84}, {236, 72, 64}}};

inline Color of_cost(Duration time, Duration median) {
    constexpr auto last = static_cast<float>(cost_scale.size() - 1);
    const float multiple = static_cast<float>(time.count()) / static_cast<float>(std::max(median, Duration{1}).count());
    const float place = std::min(std::log(std::max(multiple, 1.0f)) / std::log(cost_ratio), last);
    const float below = std::min(std::floor(place), last - 1);
    const auto stop = static_cast<std::size_t>(below);
    return mix(cost_scale.at(stop), cost_scale.at(stop + 1), place - below);
}

}  // namespace strobe::testbed::palette

#pragma once

/// @file
/// Arithmetic for placing things. Scenes are laid out in 3D, and 2D drops z. The bits are the same on every machine.

#include <strobe/math.hpp>

#include <cstdint>

namespace strobe::scenes {

/// In radians. Turning by it again and again never repeats a direction.
inline constexpr float golden_angle = 2.3999632f;

template <int D>
constexpr Vec<D> vec(float x, float y, float z) {
    if constexpr (D == 2) {
        return {x, y};
    } else {
        return {x, y, z};
    }
}

template <int D>
constexpr Vec<D> flatten(const Vec3& v) {
    return vec<D>(v.x, v.y, v.z);
}

/// The place of item `index` in a row of `count`, 1 apart and centred on 0.
inline float centred(int index, int count) {
    return static_cast<float>(2 * index - (count - 1)) / 2;
}

/// By the engine's trigonometry, whose bits are the same on every machine.
inline float sine(float angle) {
    return Rotation2::from_angle(angle).sin;
}

inline float cosine(float angle) {
    return Rotation2::from_angle(angle).cos;
}

/// A linear congruential generator (Numerical Recipes), since the standard's distributions differ between libraries.
class SceneRandom {
public:
    explicit SceneRandom(std::uint32_t seed = 1) : state_(seed) {}

    float uniform(float low, float high) {
        state_ = 1664525U * state_ + 1013904223U;
        return low + (high - low) * (static_cast<float>(state_ >> 8U) * 0x1p-24f);
    }

    template <int D>
    Vec<D> within(const Vec<D>& half_extents) {
        Vec<D> point;
        for (int axis = 0; axis < D; ++axis) point[axis] = uniform(-half_extents[axis], half_extents[axis]);
        return point;
    }

private:
    std::uint32_t state_;
};

}  // namespace strobe::scenes

#pragma once

#include <array>
#include <cstdint>
#include <random>

#include "support/dimensions.hpp"

namespace strobe::test {

/// Seeded values that are the same with every standard library, which its distributions are not.
class Random {
public:
    explicit Random(std::uint32_t seed) : bits_(seed) {}

    std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(bits_() % count); }
    bool one_in(std::size_t count) { return below(count) == 0; }
    float between(float low, float high) { return low + (high - low) * static_cast<float>(bits_() >> 8U) * 0x1p-24f; }

    template <int D>
    Vec<D> vector(float low, float high) {
        Vec<D> result;
        for (int i = 0; i < D; ++i) result[i] = between(low, high);
        return result;
    }

    template <int D>
    Angular<D> angular(float limit) {
        if constexpr (D == 2) {
            return between(-limit, limit);
        } else {
            return vector<3>(-limit, limit);
        }
    }

    template <int D>
    Rotation<D> rotation() {
        const float angle = between(-pi, pi);
        if constexpr (D == 2) {
            return Rotation2::from_angle(angle);
        } else {
            return Rotation3::from_axis_angle(vector<3>(-1, 1), angle);
        }
    }

    /// Of any kind, with a radius of about `size`.
    template <int D>
    Shape<D> shape(float size) {
        const std::uint32_t draw = below(2 * (D + 2));
        const std::uint32_t kind = draw % (D + 2);
        if (kind == 0) return Ball<D>{size};
        if (kind == 1) return Capsule<D>{{0, -size / 2}, {0, size / 2}, size / 2};
        if (kind == 2) return Box<D>{vector<D>(size / 2, size)};
        if constexpr (D == 3) {
            if (draw == 4) return Cylinder{size * 0.7f, size * 0.7f};
            if (kind == 4) return Cone{size * 0.7f, size * 0.7f};
        }
        std::array<Vec<D>, 12> points;
        for (Vec<D>& point : points) point = vector<D>(-1, 1).normalized() * size;
        return *Hull<D>::from_points(points);
    }

private:
    std::mt19937 bits_;
};

}  // namespace strobe::test

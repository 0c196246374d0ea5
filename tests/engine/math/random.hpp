#pragma once

#include <cstdint>
#include <random>

#include "math/transform.hpp"

namespace strobe::detail {

/// Seeded values that are the same with every standard library, which its distributions are not.
class Random {
public:
    explicit Random(std::uint32_t seed) : engine_(seed) {}

    float between(float low, float high) { return low + (high - low) * static_cast<float>(engine_() >> 8) * 0x1p-24f; }
    int below(int count) { return static_cast<int>(engine_() % static_cast<std::uint32_t>(count)); }

    template <int N>
    Vector<N> vector(float low, float high) {
        Vector<N> v;
        for (int i = 0; i < N; ++i) v[i] = between(low, high);
        return v;
    }

    template <int N>
    Vector<N> direction() {
        while (true) {
            const Vector<N> v = vector<N>(-1, 1);
            if (const float size = v.norm(); size > 0.1f && size < 1) return v / size;
        }
    }

    template <int D>
    Rotor<D> rotor() {
        const Spin<D> axis = direction<spin_axes<D>>();
        return rotor_from_spin<D>(axis * between(0, pi));
    }

    template <int D>
    Transform<D> transform(float reach) {
        return {vector<D>(-reach, reach), rotor<D>()};
    }

private:
    std::mt19937 engine_;
};

}  // namespace strobe::detail

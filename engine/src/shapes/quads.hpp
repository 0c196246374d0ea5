#pragma once

// Working on four vertices, faces or edges of one shape at once.

#include <array>
#include <bit>
#include <cstddef>
#include <limits>

#include "core/compiler.hpp"
#include "math/lanes.hpp"
#include "math/vector.hpp"

namespace strobe::detail {

inline constexpr float lowest_float = std::numeric_limits<float>::lowest();

inline Quad make_quad(float a, float b, float c, float d) {
    // Through memory, the load would stall on the four stores.
#if XSIMD_WITH_SSE2
    return Quad(Quad::Batch(_mm_setr_ps(a, b, c, d)));
#else
    const std::array lanes{a, b, c, d};
    return Quad::load(lanes.data());
#endif
}

inline std::array<float, 4> lanes_of(const Quad& quad) {
    std::array<float, 4> lanes;
    quad.store(lanes.data());
    return lanes;
}

inline float lane_of(const Quad& quad, int lane) {
    return lanes_of(quad)[static_cast<std::size_t>(lane)];
}

template <int D>
Vector<D> lane_of(const Vector<D, Quad>& vectors, int lane) {
    Vector<D> vector;
    STROBE_UNROLL
    for (int i = 0; i < D; ++i) vector[i] = lane_of(vectors[i], lane);
    return vector;
}

/// `v` in every lane.
template <int D>
Vector<D, Quad> spread(const Vector<D>& v) {
    Vector<D, Quad> result;
    STROBE_UNROLL
    for (int i = 0; i < D; ++i) result[i] = v[i];
    return result;
}

inline float greatest_lane(const Quad& quad) {
    const std::array<float, 4> lanes = lanes_of(quad);
    return max(max(lanes[0], lanes[1]), max(lanes[2], lanes[3]));
}

/// Calls `visit` with the position of each set bit, from the lowest.
template <class Function>
void for_each_lane(std::uint32_t bits, const Function& visit) {
    for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

/// How many of four bits are set. Baseline x86 has no instruction for it, so each hex digit here is one answer.
inline std::uint32_t lane_count(std::uint32_t bits) {
    return static_cast<std::uint32_t>(0x4332322132212110U >> (4 * bits)) & 0xFU;
}

struct Greatest {
    float value;
    int index;
};

/// The greatest of `count` values, where `values_of(q)` gives numbers 4q to 4q + 3 and pads with copies of the last.
template <class Function>
Greatest find_greatest(int count, const Function& values_of) {
    Quad best = values_of(0);
    Quad best_start = 0.0f;
    Quad start = 0.0f;
    for (int quad = 1; 4 * quad < count; ++quad) {
        const Quad values = values_of(quad);
        start += 4.0f;
        best_start = max(best_start, select(values > best, start, Quad(0.0f)));
        best = max(values, best);
    }
    const float value = greatest_lane(best);
    const int lane = std::countr_zero(bit_mask(best >= Quad(value)) | 8U);
    const int index = static_cast<int>(lane_of(best_start, lane)) + lane;
    return {value, index < count ? index : count - 1};
}

}  // namespace strobe::detail

#pragma once

// Loading, transposing and storing blocks of four floats, on each instruction set. `Lanes` hold one block in each of
// their groups of four lanes, and `locate(group)` gives the address of that group's block.

#include <array>

#include "math/lanes.hpp"

namespace strobe::detail {

template <class T>
using Four = std::array<T, 4>;

#if defined(__wasm__)

/// Transposes a 4 by 4 square. It interleaves, since browsers make one instruction of only a few kinds of shuffle.
template <class T>
Four<T> transpose(const Four<T>& rows) {
    const v128_t xy_top = wasm_i32x4_shuffle(rows[0].batch, rows[1].batch, 0, 4, 1, 5);
    const v128_t zw_top = wasm_i32x4_shuffle(rows[0].batch, rows[1].batch, 2, 6, 3, 7);
    const v128_t xy_bottom = wasm_i32x4_shuffle(rows[2].batch, rows[3].batch, 0, 4, 1, 5);
    const v128_t zw_bottom = wasm_i32x4_shuffle(rows[2].batch, rows[3].batch, 2, 6, 3, 7);
    return {T(wasm_i64x2_shuffle(xy_top, xy_bottom, 0, 2)), T(wasm_i64x2_shuffle(xy_top, xy_bottom, 1, 3)),
            T(wasm_i64x2_shuffle(zw_top, zw_bottom, 0, 2)), T(wasm_i64x2_shuffle(zw_top, zw_bottom, 1, 3))};
}

#else

/// The even elements of `a` and `b`, and then the odd ones, within each group of four lanes.
template <class T>
std::array<T, 2> unzip(const T& a, const T& b) {
#if XSIMD_WITH_SSE2
    if constexpr (T::width == 16) {
        return {T(_mm512_shuffle_ps(a.batch, b.batch, 0x88)), T(_mm512_shuffle_ps(a.batch, b.batch, 0xDD))};
    } else if constexpr (T::width == 8) {
        return {T(_mm256_shuffle_ps(a.batch, b.batch, 0x88)), T(_mm256_shuffle_ps(a.batch, b.batch, 0xDD))};
    } else {
        return {T(_mm_shuffle_ps(a.batch, b.batch, 0x88)), T(_mm_shuffle_ps(a.batch, b.batch, 0xDD))};
    }
#else
    return {T(vuzp1q_f32(a.batch, b.batch)), T(vuzp2q_f32(a.batch, b.batch))};
#endif
}

/// Transposes a 4 by 4 square, or several side by side.
template <class T>
Four<T> transpose(const Four<T>& rows) {
    const auto [even_top, odd_top] = unzip(rows[0], rows[1]);
    const auto [even_bottom, odd_bottom] = unzip(rows[2], rows[3]);
    const auto [x, z] = unzip(even_top, even_bottom);
    const auto [y, w] = unzip(odd_top, odd_bottom);
    return {x, y, z, w};
}

#endif

template <class T, class Locate>
T load_blocks(const Locate& locate) {
#if XSIMD_WITH_AVX512F
    if constexpr (T::width == 16) {
        const __m512 half = _mm512_castps256_ps512(_mm256_loadu2_m128(locate(1), locate(0)));
        return T(_mm512_insertf32x4(_mm512_insertf32x4(half, _mm_loadu_ps(locate(2)), 2), _mm_loadu_ps(locate(3)), 3));
    }
#endif
#if XSIMD_WITH_AVX
    if constexpr (T::width == 8) return T(_mm256_loadu2_m128(locate(1), locate(0)));
#endif
    return T::load(locate(0));
}

template <class T, class Locate>
void store_blocks(const Locate& locate, const T& blocks) {
#if XSIMD_WITH_AVX512F
    if constexpr (T::width == 16) {
        _mm_storeu_ps(locate(0), _mm512_castps512_ps128(blocks.batch));
        _mm_storeu_ps(locate(1), _mm512_extractf32x4_ps(blocks.batch, 1));
        _mm_storeu_ps(locate(2), _mm512_extractf32x4_ps(blocks.batch, 2));
        return _mm_storeu_ps(locate(3), _mm512_extractf32x4_ps(blocks.batch, 3));
    }
#endif
#if XSIMD_WITH_AVX
    if constexpr (T::width == 8) return _mm256_storeu2_m128(locate(1), locate(0), blocks.batch);
#endif
    blocks.store(locate(0));
}

/// A block and the one after it. Eight lanes or more move both at once, which halves the loads and the stores.
template <class T>
struct BlockPairs {
    T first;
    T second;
};

#if XSIMD_WITH_AVX512F

template <class T, class Locate>
requires(T::width == 16) BlockPairs<T> load_block_pairs(const Locate& locate) {
    const auto load_two = [&](std::size_t group) {
        const __m512 half = _mm512_castps256_ps512(_mm256_loadu_ps(locate(group)));
        return _mm512_insertf32x8(half, _mm256_loadu_ps(locate(group + 1)), 1);
    };
    const __m512 low = load_two(0);
    const __m512 high = load_two(2);
    return {T(_mm512_shuffle_f32x4(low, high, 0x88)), T(_mm512_shuffle_f32x4(low, high, 0xDD))};
}

template <class T, class Locate>
requires(T::width == 16) void store_block_pairs(const Locate& locate, const BlockPairs<T>& pairs) {
    const auto store_two = [&](std::size_t group, const __m512i& order) {
        const __m512 both = _mm512_permutex2var_ps(pairs.first.batch, order, pairs.second.batch);
        _mm256_storeu_ps(locate(group), _mm512_castps512_ps256(both));
        _mm256_storeu_ps(locate(group + 1), _mm512_extractf32x8_ps(both, 1));
    };
    store_two(0, _mm512_setr_epi32(0, 1, 2, 3, 16, 17, 18, 19, 4, 5, 6, 7, 20, 21, 22, 23));
    store_two(2, _mm512_setr_epi32(8, 9, 10, 11, 24, 25, 26, 27, 12, 13, 14, 15, 28, 29, 30, 31));
}

#endif
#if XSIMD_WITH_AVX

template <class T, class Locate>
requires(T::width == 8) BlockPairs<T> load_block_pairs(const Locate& locate) {
    const __m256 low = _mm256_loadu_ps(locate(0));
    const __m256 high = _mm256_loadu_ps(locate(1));
    return {T(_mm256_permute2f128_ps(low, high, 0x20)), T(_mm256_permute2f128_ps(low, high, 0x31))};
}

template <class T, class Locate>
requires(T::width == 8) void store_block_pairs(const Locate& locate, const BlockPairs<T>& pairs) {
    _mm256_storeu_ps(locate(0), _mm256_permute2f128_ps(pairs.first.batch, pairs.second.batch, 0x20));
    _mm256_storeu_ps(locate(1), _mm256_permute2f128_ps(pairs.first.batch, pairs.second.batch, 0x31));
}

#endif

}  // namespace strobe::detail

#pragma once

// Moving records between arrays and lanes. A record is a struct template `Record<D, T>` of nothing but `T`s. Arrays
// hold `Record<D, float>`, padded to whole blocks of four floats, and blocks are transposed into `Record<D, Lanes>`.

#include <array>
#include <cstddef>

#include "core/compiler.hpp"
#include "core/containers/renumbering.hpp"
#include "core/index.hpp"
#include "math/lanes.hpp"

namespace strobe::detail {

/// An index for each lane of `T`.
template <class T>
using Indices = std::array<Index, sizeof(T) / sizeof(float)>;

template <class T>
inline constexpr std::uint32_t all_lanes = (1U << Indices<T>().size()) - 1;

/// The reverse of `bit_mask`.
template <class T>
auto mask_of(std::uint32_t lanes) {
    std::array<float, Indices<T>().size()> values;
    for (std::size_t lane = 0; lane < values.size(); ++lane) values[lane] = static_cast<float>(lanes >> lane & 1U);
    if constexpr (values.size() == 1) {
        return values[0] > 0;
    } else {
        return T::load(values.data()) > T(0);
    }
}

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
    if constexpr (T::width == 8) {
        return {T(_mm256_shuffle_ps(a.batch, b.batch, 0x88)), T(_mm256_shuffle_ps(a.batch, b.batch, 0xDD))};
    } else {
        return {T(_mm_shuffle_ps(a.batch, b.batch, 0x88)), T(_mm_shuffle_ps(a.batch, b.batch, 0xDD))};
    }
#else
    return {T(vuzp1q_f32(a.batch, b.batch)), T(vuzp2q_f32(a.batch, b.batch))};
#endif
}

/// Transposes a 4 by 4 square, or two of them side by side.
template <class T>
Four<T> transpose(const Four<T>& rows) {
    const auto [even_top, odd_top] = unzip(rows[0], rows[1]);
    const auto [even_bottom, odd_bottom] = unzip(rows[2], rows[3]);
    const auto [x, z] = unzip(even_top, even_bottom);
    const auto [y, w] = unzip(odd_top, odd_bottom);
    return {x, y, z, w};
}

#endif

/// `locate(lane)` gives the address of that lane's record.
template <class T, class Wide, class Locate>
Wide gather_from(const Locate& locate) {
    Wide wide;
    constexpr std::size_t count = sizeof(Wide) / sizeof(T);
    T* fields = reinterpret_cast<T*>(&wide);
    STROBE_UNROLL
    for (std::size_t first = 0; first < count; first += 4) {
        const auto block = [&](std::size_t lane) { return reinterpret_cast<const float*>(locate(lane)) + first; };
        const auto row = [&](std::size_t lane) {
#if XSIMD_WITH_AVX
            if constexpr (T::width == 8) return T(_mm256_loadu2_m128(block(lane + 4), block(lane)));
#endif
            return T::load(block(lane));
        };
        const Four<T> columns = transpose(Four<T>{row(0), row(1), row(2), row(3)});
        STROBE_UNROLL
        for (std::size_t i = 0; i < 4; ++i) {
            if (first + i < count) fields[first + i] = columns[i];
        }
    }
    return wide;
}

template <class T, class Wide, class Locate>
void scatter_to(const Locate& locate, const Wide& wide) {
    constexpr std::size_t count = sizeof(Wide) / sizeof(T);
    const T* fields = reinterpret_cast<const T*>(&wide);
    STROBE_UNROLL
    for (std::size_t first = 0; first < count; first += 4) {
        const auto block = [&](std::size_t lane) { return reinterpret_cast<float*>(locate(lane)) + first; };
        const auto column = [&](std::size_t i) { return fields[first + i < count ? first + i : first]; };
        const Four<T> rows = transpose(Four<T>{column(0), column(1), column(2), column(3)});
        STROBE_UNROLL
        for (std::size_t lane = 0; lane < 4; ++lane) {
#if XSIMD_WITH_AVX
            if constexpr (T::width == 8) {
                _mm256_storeu2_m128(block(lane + 4), block(lane), rows[lane].batch);
                continue;
            }
#endif
            rows[lane].store(block(lane));
        }
    }
}

template <class T, template <int, class> class Record, int D>
Record<D, T> gather(const Record<D, float>* records, const Indices<T>& at) {
    if constexpr (width_of<T> == 1) {
        return records[at[0]];
    } else {
        return gather_from<T, Record<D, T>>([&](std::size_t lane) { return records + at[lane]; });
    }
}

template <std::size_t N>
std::array<Index, N> renumbered(std::array<Index, N> at, const Renumbering& numbers) {
    if (numbers.table != nullptr) unrolled<N>([&](auto lane) { at[lane] = numbers.table[at[lane]]; });
    return at;
}

template <class T, template <int, class> class Record, int D>
Record<D, T> gather(const Borrowed<Record<D, float>>& records, const Indices<T>& at) {
    return gather<T>(records.rows, renumbered(at, records.places));
}

/// Gathers one member of each record.
template <class T, class Outer, template <int, class> class Record, int D>
Record<D, T> gather(const Outer* records, Record<D, float> Outer::*member, const Indices<T>& at) {
    if constexpr (width_of<T> == 1) {
        return records[at[0]].*member;
    } else {
        return gather_from<T, Record<D, T>>([&](std::size_t lane) { return &(records[at[lane]].*member); });
    }
}

/// Lanes that share an index must hold the same values.
template <class T, template <int, class> class Record, int D>
void scatter(Record<D, float>* records, const Indices<T> at, const Record<D, T>& values) {
    if constexpr (width_of<T> == 1) {
        records[at[0]] = values;
    } else {
        scatter_to<T>([&](std::size_t lane) { return records + at[lane]; }, values);
    }
}

/// Writes only the lanes whose bit is set in `lanes`.
template <class T, template <int, class> class Record, int D>
void scatter_where(Record<D, float>* records, const Indices<T> at, std::uint32_t lanes, const Record<D, T>& values) {
    if constexpr (width_of<T> == 1) {
        if (lanes != 0) records[at[0]] = values;
    } else if (lanes == all_lanes<T>) {
        scatter<T>(records, at, values);
    } else {
        Record<D, float> discarded;
        scatter_to<T>([&](std::size_t lane) { return (lanes >> lane & 1U) != 0 ? records + at[lane] : &discarded; },
                      values);
    }
}

template <class T, class Outer, template <int, class> class Record, int D>
void scatter(Outer* records, Record<D, float> Outer::*member, const Indices<T> at, const Record<D, T>& values) {
    if constexpr (width_of<T> == 1) {
        records[at[0]].*member = values;
    } else {
        scatter_to<T>([&](std::size_t lane) { return &(records[at[lane]].*member); }, values);
    }
}

}  // namespace strobe::detail

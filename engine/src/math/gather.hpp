#pragma once

// Moving records between arrays and lanes. A record is a struct template `Record<D, T>` of nothing but `T`s. Arrays
// hold `Record<D, float>`, padded to whole blocks of four floats, and blocks are transposed into `Record<D, Lanes>`.

#include <array>
#include <cstddef>

#include "core/compiler.hpp"
#include "core/containers/renumbering.hpp"
#include "core/index.hpp"
#include "math/blocks.hpp"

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

/// Locates the blocks that begin at the float `first`, for one lane of each group.
template <class Float, class Locate>
auto blocks_at(const Locate& locate, std::size_t first, std::size_t lane) {
    return [&locate, first, lane](std::size_t group) {
        return reinterpret_cast<Float*>(locate(4 * group + lane)) + first;
    };
}

/// `locate(lane)` gives the address of that lane's record.
template <class T, class Wide, class Locate>
Wide gather_from(const Locate& locate) {
    Wide wide;
    constexpr std::size_t count = sizeof(Wide) / sizeof(T);
    const auto set_fields = [fields = reinterpret_cast<T*>(&wide)](std::size_t first, const Four<T>& rows) {
        const Four<T> columns = transpose(rows);
        STROBE_UNROLL
        for (std::size_t i = 0; i < 4; ++i) {
            if (first + i < count) fields[first + i] = columns[i];
        }
    };
    std::size_t first = 0;
    if constexpr (T::width >= 8) {
        STROBE_UNROLL
        for (; first + 4 < count; first += 8) {
            const auto row = [&](std::size_t lane) {
                return load_block_pairs<T>(blocks_at<const float>(locate, first, lane));
            };
            const Four<BlockPairs<T>> rows{row(0), row(1), row(2), row(3)};
            set_fields(first, {rows[0].first, rows[1].first, rows[2].first, rows[3].first});
            set_fields(first + 4, {rows[0].second, rows[1].second, rows[2].second, rows[3].second});
        }
    }
    STROBE_UNROLL
    for (; first < count; first += 4) {
        const auto row = [&](std::size_t lane) { return load_blocks<T>(blocks_at<const float>(locate, first, lane)); };
        set_fields(first, {row(0), row(1), row(2), row(3)});
    }
    return wide;
}

template <class T, class Wide, class Locate>
void scatter_to(const Locate& locate, const Wide& wide) {
    constexpr std::size_t count = sizeof(Wide) / sizeof(T);
    const auto rows_at = [fields = reinterpret_cast<const T*>(&wide)](std::size_t first) {
        const auto column = [&](std::size_t i) { return fields[first + i < count ? first + i : first]; };
        return transpose(Four<T>{column(0), column(1), column(2), column(3)});
    };
    std::size_t first = 0;
    if constexpr (T::width >= 8) {
        STROBE_UNROLL
        for (; first + 4 < count; first += 8) {
            const BlockPairs<Four<T>> rows{rows_at(first), rows_at(first + 4)};
            STROBE_UNROLL
            for (std::size_t lane = 0; lane < 4; ++lane)
                store_block_pairs<T>(blocks_at<float>(locate, first, lane), {rows.first[lane], rows.second[lane]});
        }
    }
    STROBE_UNROLL
    for (; first < count; first += 4) {
        const Four<T> rows = rows_at(first);
        STROBE_UNROLL
        for (std::size_t lane = 0; lane < 4; ++lane) store_blocks(blocks_at<float>(locate, first, lane), rows[lane]);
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

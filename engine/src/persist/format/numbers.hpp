#pragma once

// Each record lists its own fields, in `fields(archive)`:
//
//   archive(name, values...)           they describe the world, and are hashed and saved
//   archive.cached(name, values...)    the solver's memory: hashed, and saved apart, for a later release to drop
//   archive.label(name, values...)     saved, but they decide nothing
//   archive.derived(name, values...)   they follow from other fields
//
// The names and types of all but the last are part of the format of saved worlds.

#include <strobe/math.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "persist/format/members.hpp"

namespace strobe::detail {

template <class Value, class Use>
void for_each_number(const Value& value, const Use& use);

/// The archive that hands on each number that decides the future.
template <class Use>
struct NumberArchive {
    const Use& use;

    void operator()(const char* /*name*/, const auto&... values) const { (for_each_number(values, use), ...); }
    void cached(const char* name, const auto&... values) const { (*this)(name, values...); }
    void label(const char* /*name*/, const auto&... /*values*/) const {}
    void derived(const char* /*name*/, const auto&... /*values*/) const {}
};

/// Calls `use` with a reference to each number or enum in a field's value.
template <class Value, class Use>
void for_each_number(const Value& value, const Use& use) {
    const NumberArchive<Use> archive{use};
    if constexpr (std::is_arithmetic_v<Value> || std::is_enum_v<Value>) {
        use(value);
    } else if constexpr (requires { value.fields(archive); }) {
        value.fields(archive);
    } else if constexpr (requires { value.has_value(); }) {
        // Only for the hash: the row of a table has the same numbers in each.
        archive("", value.has_value());
        if (value) archive("", *value);
    } else if constexpr (requires { value.data(); }) {
        for (const auto& item : std::span(value.data(), static_cast<std::size_t>(value.size()))) archive("", item);
    } else if constexpr (std::is_same_v<Value, Vec2>) {
        archive("", value.x, value.y);
    } else if constexpr (std::is_same_v<Value, Vec3>) {
        archive("", value.x, value.y, value.z);
    } else {
        with_members(value, [&](const auto&... members) { archive("", members...); });
    }
}

/// The same for writing to them.
template <class Value, class Use>
void for_each_number_to_set(Value& value, const Use& use) {
    for_each_number(value, [&]<class Number>(const Number& number) { use(const_cast<Number&>(number)); });
}

template <class Number>
using BitsOf = std::conditional_t<sizeof(Number) == 1, std::uint8_t,
                                  std::conditional_t<sizeof(Number) == 4, std::uint32_t, std::uint64_t>>;

/// Lowest byte first, on any processor.
template <class Number>
void store_number(std::byte* bytes, Number number) {
    const auto bits = std::bit_cast<BitsOf<Number>>(number);
    for (std::size_t i = 0; i < sizeof(Number); ++i) bytes[i] = static_cast<std::byte>(bits >> (8 * i));
}

template <class Number>
Number load_number(const std::byte* bytes) {
    if constexpr (std::is_same_v<Number, bool>) {
        return bytes[0] != std::byte{0};
    } else {
        std::uint64_t bits = 0;
        for (std::size_t i = 0; i < sizeof(Number); ++i) bits |= std::to_integer<std::uint64_t>(bytes[i]) << (8 * i);
        return std::bit_cast<Number>(static_cast<BitsOf<Number>>(bits));
    }
}

}  // namespace strobe::detail

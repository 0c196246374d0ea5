#pragma once

/// @file
/// Structs of statistics that list their own fields, so that a bridge, an exporter or a benchmark can walk them. The
/// engine's are made this way, and a game's may be too:
///
///     struct AiStats {
///         std::chrono::nanoseconds planning{};
///         int agents = 0;
///
///         static constexpr auto fields() {
///             return std::tuple{StatField{"planning", &AiStats::planning}, StatField{"agents", &AiStats::agents}};
///         }
///     };

#include <chrono>
#include <string_view>
#include <tuple>

namespace strobe {

/// The type of every timer.
using Duration = std::chrono::nanoseconds;

/// Ties a member of a stats struct to its part of a path.
template <class Struct, class Member>
struct StatField {
    std::string_view path;   ///< One name, without a `/`.
    Member Struct::*member;  ///< Where the value is.
};

/// Lets `StatField{"name", &Struct::member}` be written without the types.
template <class Struct, class Member>
StatField(std::string_view, Member Struct::*) -> StatField<Struct, Member>;

/// A struct whose static `fields()` returns a tuple of `StatField`s. A member is a `std::chrono::duration` (a timer),
/// an integer (a counter), a floating-point number, or another such struct.
template <class T>
concept StatsStruct = requires {
    T::fields();
};

/// Calls `visit(value, parts...)` for each field in order, nested ones too. `parts` are the `std::string_view`s of
/// the field's path, outermost first.
template <class Stats, class Visitor, class... Parts>
requires StatsStruct<Stats>
constexpr void for_each_stat(Stats& stats, Visitor&& visit, Parts... parts) {
    const auto visit_field = [&]<class Struct, class Member>(const StatField<Struct, Member>& field) {
        if constexpr (StatsStruct<Member>) {
            for_each_stat(stats.*field.member, visit, parts..., field.path);
        } else {
            visit(stats.*field.member, parts..., field.path);
        }
    };
    std::apply([&](const auto&... field) { (visit_field(field), ...); }, Stats::fields());
}

}  // namespace strobe

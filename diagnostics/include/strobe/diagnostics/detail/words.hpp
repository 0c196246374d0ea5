#pragma once

/// @file
/// The words that reports and the panel share. Not part of the public API: the panel compiles in the game.

#include <strobe/costs.hpp>
#include <strobe/detail/stages.hpp>
#include <strobe/export.hpp>
#include <strobe/stats.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace strobe::diagnostics::detail {

/// The stages in groups that one kind of work drives, and then what the game asks for between steps.
enum class Part : std::uint8_t {
    // Those of `CostParts`, which are charged to bodies.
    BroadPhase,
    NarrowPhase,
    Islands,
    Solver,
    Sweeps,
    Systems,  ///< Vehicles, ragdolls and fluids.
    // The rest of the step.
    Characters,
    Callbacks,
    Wait,
    Other,
    // Between steps.
    Queries,
    Edits,
    Snapshots,
    Assets,
    CharacterMoves,
};
inline constexpr std::size_t part_count = static_cast<std::size_t>(Part::CharacterMoves) + 1;
inline constexpr std::size_t charged_part_count = static_cast<std::size_t>(Part::Systems) + 1;

constexpr bool is_between_steps(Part part) {
    return part >= Part::Queries;
}

/// A value for each `Part`.
template <class T>
struct ByPart : std::array<T, part_count> {
    using std::array<T, part_count>::operator[];
    T& operator[](Part part) { return (*this)[static_cast<std::size_t>(part)]; }
    const T& operator[](Part part) const { return (*this)[static_cast<std::size_t>(part)]; }
};

constexpr Part part_of(strobe::detail::Account account) {
    // By account.
    constexpr std::array parts{Part::BroadPhase, Part::NarrowPhase, Part::Islands,   Part::Solver,  Part::Solver,
                               Part::Solver,     Part::Sweeps,      Part::Systems,   Part::Systems, Part::Systems,
                               Part::Islands,    Part::Characters,  Part::Callbacks, Part::Wait,    Part::Other};
    static_assert(parts.size() == static_cast<std::size_t>(strobe::detail::Account::Other) + 1);
    return parts[static_cast<std::size_t>(account)];
}
STROBE_DIAGNOSTICS_API Part part_of(Stage stage);
/// They add up to `physics_time`.
STROBE_DIAGNOSTICS_API ByPart<Duration> part_times(const StepStats& stats);
STROBE_DIAGNOSTICS_API ByPart<Duration> part_times(const CostParts& parts);

/// `part / whole`, or 0 if the whole is not positive.
inline double share_of(Duration part, Duration whole) {
    return whole > Duration::zero() ? static_cast<double>(part.count()) / static_cast<double>(whole.count()) : 0;
}

// These three give string literals in lower case.
STROBE_DIAGNOSTICS_API std::string_view part_name(Part part);
STROBE_DIAGNOSTICS_API std::string_view stage_name(Stage stage);
STROBE_DIAGNOSTICS_API std::string_view shape_name(ShapeKind kind);

/// "12.3 ms", "1.23 ms" or "45 us".
STROBE_DIAGNOSTICS_API std::string time_text(Duration time);
/// "20,000".
STROBE_DIAGNOSTICS_API std::string count_text(std::int64_t count);
/// "1 body" or "300 bodies".
STROBE_DIAGNOSTICS_API std::string count_text(std::int64_t count, std::string_view one, std::string_view many);
/// "45%".
STROBE_DIAGNOSTICS_API std::string percent_text(double share);
/// Printable, cut short if it is very long, and in quotes.
STROBE_DIAGNOSTICS_API std::string quoted_name(std::string_view name);
/// The quoted name, or for a body that has none, "body 17".
STROBE_DIAGNOSTICS_API std::string body_text(std::string_view name, BodyId body);
/// The kind of work that most of the time went on: "48,200 triangles".
STROBE_DIAGNOSTICS_API std::string work_text(const Work& work, const CostParts& parts);
/// "1.2 cm" or "0.3 mm", if the game's unit is the metre.
STROBE_DIAGNOSTICS_API std::string length_text(float metres);
/// How the cause woke the island: "a fast impact", or the call.
STROBE_DIAGNOSTICS_API std::string wake_text(const Wake& wake);
/// A clause that can follow "because": "the motor of joint "mill" drives "paddle"".
STROBE_DIAGNOSTICS_API std::string awake_text(const AwakeCause& cause);

}  // namespace strobe::diagnostics::detail

#pragma once

/// @file
/// Why a step took as long as it did, in plain words.

#include <strobe/diagnostics/step_costs.hpp>
#include <strobe/diagnostics/step_history.hpp>
#include <strobe/export.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace strobe::diagnostics {

/// Where most of a step's time went, or most of its growth if it was slower than usual.
enum class Cause : std::uint8_t {
    Unmeasured,  ///< The step was not timed.
    Work,        ///< The engine had that much to do.
    Queries,     ///< The game's queries since the step before.
    Callbacks,   ///< The game's code that the step called.
    HeldUp,      ///< No work accounts for it, so the thread was probably kept from running.
    Characters,  ///< The game's moves of characters since the step before, or the step's work on them.
    Edits,       ///< The game's edits since the step before.
    Snapshots,   ///< Saving, restoring, hashing or recording the world.
    Assets,      ///< Building shapes, or loading or writing files.
};

/// How a suspect made the step slow.
enum class Effect : std::uint8_t {
    Cost,         ///< By the work done for it.
    Substeps,     ///< It raised its island's substeps.
    Load,         ///< It is so heavy that the bodies around it were solved directly.
    Edits,        ///< The game's calls to it took the time, or caused the work.
    Woke,         ///< It woke other bodies, or an edit to it did.
    KeepsAwake,   ///< It keeps other bodies awake, or edits to it do.
    CannotSleep,  ///< It has `can_sleep` off.
    Callbacks,    ///< The game's callbacks were called for it.
};

/// A body, or several alike, that a report names.
struct Suspect {
    BodyId body{};                ///< The costliest of them.
    std::string name{};           ///< As in `GroupCost`.
    std::int64_t body_count = 1;  ///< How many are alike.
    /// What they cost the step, as an estimate. For a body that keeps an island awake, what the island cost.
    Duration time{};
    Effect effect = Effect::Cost;  ///< What they did.
    std::string call{};            ///< If the game's edits to them are to blame, such as "Collider::set_material".
    /// All of them. For `Effect::Edits`, only the one whose call was the slowest.
    std::vector<BodyId> bodies{};
};

/// The account of one step. The wording of its texts is for people, and may change. They are valid UTF-8, and the same
/// under any locale.
struct Diagnosis {
    Cause cause = Cause::Unmeasured;  ///< The verdict.
    /// The stage that grew most, or in a step no slower than usual, the longest. The solver's stages compete as one.
    /// Empty if the step was not timed, or if the time was between steps.
    std::optional<Stage> stage{};
    /// The likeliest first. Empty unless the step was at `ProfileLevel::Detail`, and some bodies stand out.
    std::vector<Suspect> suspects{};
    std::string summary{};  ///< A few words, for a list.
    std::string report{};   ///< A few lines, each ending in a newline.
    /// A call to the whole world that is a likelier cause than any suspect, such as "World::explode". Else empty.
    std::string call{};
    std::string tag{};  ///< For `Cause::Queries`, the `QueryFilter::tag` that is to blame, if one is.
};

/// Accounts for a step. If it was clearly slower than the `usual` one, the account is of what grew. Otherwise it is of
/// the whole time, which is what finds a steady fault.
[[nodiscard]] STROBE_DIAGNOSTICS_API Diagnosis diagnose(const StepStats& step,
                                                        const std::optional<StepStats>& usual = {},
                                                        const StepCosts& costs = {});

/// Accounts for the whole time of the world's last step. It can take as long as several steps.
template <int D>
[[nodiscard]] Diagnosis diagnose(const World<D>& world) {
    return diagnose(world.stats(), std::nullopt, step_costs(world));
}

/// The same, but against the steps before it. The history's newest record must be of that step.
template <int D>
[[nodiscard]] Diagnosis diagnose(const World<D>& world, const StepHistory& history) {
    const StepRecord* newest = history.newest();
    return diagnose(world.stats(), history.usual_before(newest != nullptr ? newest->serial : 0), step_costs(world));
}

}  // namespace strobe::diagnostics

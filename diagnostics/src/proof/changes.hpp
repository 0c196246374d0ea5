#pragma once

// The changes that test a diagnosis, and how each alters a replay.

#include <strobe/diagnostics/diagnosis.hpp>
#include <strobe/replay.hpp>

#include <set>
#include <string>
#include <vector>

namespace strobe::diagnostics {

struct Change {
    enum class Kind : std::uint8_t {
        Remove,         ///< Disables the bodies, and leaves out the edits to them.
        OmitCalls,      ///< Leaves out `call`, where it is made to a body like `pattern`.
        OmitQueries,    ///< Those tagged `pattern`, or if that is empty, all.
        ResetSubsteps,  ///< Of the bodies, or with none, of the world.
        AllowSleep,     ///< Likewise.
    };

    Kind kind;
    std::string words;
    BodyId suspect{};
    std::set<BodyId> bodies{};
    std::string call{};
    std::string pattern{};
    /// Whether it must begin seconds before the step, to let bodies fall asleep or to come before what woke them.
    bool starts_early = false;
    int world_substeps = 0;
};

/// For each of the diagnosis's suspects, a run without it, and the cure if there is one. `world` has just taken the
/// step.
template <int D>
std::vector<Change> changes_for(const Diagnosis& diagnosis, const std::optional<StepStats>& usual,
                                const World<D>& world);

/// For `ReplayDef::filter_call`. The change's own edits are not timed. Nor are the creations that it is without: those
/// are still made, since later calls rely on their ids, and their bodies join `change.bodies`.
template <int D>
bool apply_change(Change& change, World<D>& world, const ReplayedCall& call);

}  // namespace strobe::diagnostics

#pragma once

#include "core/errors/error_log.hpp"
#include "pipeline/finalize.hpp"
#include "state/state.hpp"

namespace strobe::detail {

/// Deals with the bodies that a step had to put back, so that the rest of the world carries on.
///
/// Each that left the bounds is disabled. A number that is not finite spreads through contacts and joints within the
/// step, so of each island that it reached only the likeliest source is disabled, and the others start again from rest.
/// If the cause remains, the next step disables the next suspect.
template <int D>
class LostBodies {
public:
    LostBodies(State<D>& state, Memory& memory) : state_(state), suspects_(memory), culprits_(memory) {}

    /// Finds the culprits, and wipes the forces that the step left around all of `lost`.
    void contain(const BlockOutput<LostBody>& lost);
    /// The bodies to disable.
    [[nodiscard]] std::span<const LostBody> culprits() const { return culprits_; }
    /// Once they are disabled.
    void report(ErrorLog& errors) const;

private:
    struct Suspect {
        Index island;
        float acceleration;  ///< From gravity and the game's forces.
        float inverse_mass;
        Index body;
    };

    [[nodiscard]] Suspect suspect(Index body) const;
    void forget_forces(Index body);

    State<D>& state_;
    Array<Suspect> suspects_;
    Array<LostBody> culprits_;
};

}  // namespace strobe::detail

#pragma once

#include <strobe/ragdoll.hpp>

#include "core/errors/call.hpp"
#include "state/state.hpp"
#include "systems/ragdoll/ragdolls.hpp"

namespace strobe::detail {

template <int D>
bool check_ragdoll(const Call& call, const State<D>& state, const RagdollDef<D>& def, const Pose<D>& pose);

/// The def must have passed that check.
template <int D>
Index build_ragdoll(State<D>& state, Ragdolls<D>& ragdolls, const RagdollDef<D>& def, const Pose<D>& pose);

}  // namespace strobe::detail

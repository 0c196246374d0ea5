#pragma once

#include <optional>

#include "collision/casts/approach.hpp"

namespace strobe::detail {

/// `time_of_impact` for the convex shape `b` and a level shape, which is the first shape of `approach`.
template <int D>
STROBE_NOINLINE std::optional<float> time_to_level(const Geometry<D>& level, const Geometry<D>& b,
                                                   const Approach<D>& approach, const Tolerances& tolerances,
                                                   const Surroundings<D>* surroundings, const PartFilter* filter);

}  // namespace strobe::detail

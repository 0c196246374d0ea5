#pragma once

#include <optional>

#include "collision/casts/sweep.hpp"
#include "core/tuning.hpp"
#include "shapes/shape.hpp"

namespace strobe::detail {

template <int D>
class Surroundings;

/// The first time up to `limit` at which the moving shape `b` must stop so as not to sink into or pass `a`. There the
/// two are within the speculative distance, so that the next step has a contact.
///
/// Shapes that already touch at time 0 are the contact solver's business, and sliding along must not stop them. For
/// those, only a small ball in the middle of `b` is kept out of `a`, and `b` may not turn deep into it.
///
/// The same goes for shapes that meet at a seam of `a` with itself or its `surroundings`. `a` may be a level shape,
/// which stops only what comes from its open side. `b` must be convex. It adds to `effort`, if that is given.
template <int D>
std::optional<float> time_of_impact(const Geometry<D>& a, const Sweep<D>& sweep_a, const Geometry<D>& b,
                                    const Sweep<D>& sweep_b, float limit, const Tolerances& tolerances,
                                    const Surroundings<D>* surroundings = nullptr, SweepEffort* effort = nullptr,
                                    const PartFilter* filter = nullptr);

}  // namespace strobe::detail

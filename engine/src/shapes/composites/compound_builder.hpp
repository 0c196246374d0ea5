#pragma once

#include <strobe/shapes.hpp>

#include <optional>
#include <string_view>

#include "shapes/geometry.hpp"

namespace strobe::detail {

/// `call` starts the message of a failure. `unit_mass` takes the place of the sum of the parts' at a density of 1,
/// unless no solid of their size could have it.
template <int D>
Result<Compound<D>> build_compound(std::string_view call, std::span<const CompoundPart<D>> parts,
                                   const PartMaterials<D>& materials = {},
                                   const std::optional<MassData<D>>& unit_mass = {});

}  // namespace strobe::detail

#pragma once

#include <strobe/level_shapes.hpp>

#include "core/index.hpp"
#include "shapes/describe.hpp"

namespace strobe::detail {

/// What is wrong with indexed triangles, if anything.
Fault triangles_fault(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices, std::size_t most);

struct EditedField {
    HeightField field;
    Aabb<3> region;  ///< Holds the triangles that have changed, as they were and as they are, scale included.
};

/// A copy with one sample changed, which must be in the field. If that changes nothing, it is the field itself.
EditedField with_height(const HeightField& field, Index column, Index row, float height);

}  // namespace strobe::detail

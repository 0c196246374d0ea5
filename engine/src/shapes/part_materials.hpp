#pragma once

// The materials of a shape's parts. The geometry may be of any kind, and a part may be one that it no longer has.

#include <span>

#include "core/hasher.hpp"
#include "shapes/kinds/compound.hpp"
#include "shapes/kinds/grid.hpp"

namespace strobe::detail {

template <int D>
std::span<const Material<D>> palette_of(const Geometry<D>& geometry) {
    if (geometry.level() != nullptr) return geometry.level()->palette;
    if (geometry.composite() != nullptr) return geometry.composite()->palette;
    return {};
}

/// 0 for a shape that has no numbered parts.
template <int D>
Index part_count_of(const Geometry<D>& geometry) {
    if (geometry.level() != nullptr) return geometry.level()->part_count;
    return geometry.composite() != nullptr ? geometry.composite()->part_count : 0;
}

/// A part's place in the palette. The size of that stands for the collider's own material.
template <int D>
std::size_t material_index_of(const Geometry<D>& geometry, Index part) {
    const std::size_t own = palette_of(geometry).size();
    if (own == 0 || part >= part_count_of(geometry)) return own;
    if (is_level(geometry)) return geometry.level()->material_indices[part];
    if (geometry.kind == ShapeKind::Compound) return CompoundShape<D>::of(geometry).data->material_indices[part];
    return std::min<std::size_t>(GridShape<D>::of(geometry).data->cells[part], own);
}

/// `own` is the collider's.
template <int D>
const Material<D>& material_of(const Geometry<D>& geometry, Index part, const Material<D>& own) {
    // NOLINTBEGIN(bugprone-return-const-ref-from-parameter): contacts keep the reference, to a collider's own.
    if (part == no_index) return own;
    const std::span<const Material<D>> palette = palette_of(geometry);
    const std::size_t index = material_index_of(geometry, part);
    return index < palette.size() ? palette[index] : own;
    // NOLINTEND(bugprone-return-const-ref-from-parameter)
}

template <int D>
void add_material(Hasher& hasher, const Material<D>& material) {
    for (const float value :
         {material.friction, material.static_friction, material.restitution, material.rolling_resistance})
        hasher.add(value);
    for (const float value : to_engine(material.surface_velocity)) hasher.add(value);
    hasher.add(material.friction_mix);
    hasher.add(material.restitution_mix);
    hasher.add(material.id);
}

}  // namespace strobe::detail

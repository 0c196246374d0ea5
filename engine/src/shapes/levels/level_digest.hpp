#pragma once

#include "shapes/part_materials.hpp"

namespace strobe::detail {

/// A hash of the parts whose boxes overlap `box`, and of their materials, whatever their numbers and order. `own` is
/// the collider's material.
template <int D>
std::uint64_t digest_of_parts(const Geometry<D>& level, const Aabb<D>& box, const Material<D>& own) {
    std::uint64_t sum = 0;
    for_each_part(level, box, [&](const Part<D>& part) {
        Hasher hasher;
        for (const Vector<D>& corner : part.corners) {
            for (const float coordinate : corner) hasher.add(coordinate);
        }
        add_material(hasher, material_of(level, part.index, own));
        sum += hasher.value();
    });
    return sum;
}

}  // namespace strobe::detail

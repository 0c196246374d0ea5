#pragma once

#include "collision/level_contacts.hpp"

namespace strobe::detail {

/// Two shapes, of which at least one is composite. Only `a` may be a level shape.
template <int D>
struct CompositePair {
    const Geometry<D>& a;
    const Geometry<D>& b;
    Transform<D> b_in_a;
    const Tolerances& tolerances;
    const Surroundings<D>* around_a;  ///< Either may be null.
    const Surroundings<D>* around_b;
    Vector<D> travel;  ///< As graze.hpp takes it.
    bool is_on_floor;  ///< Whether hulls need their near vertices. See near_vertices.hpp.
};

/// Collides each two parts that are near, and gathers their points by normal and material, so that the four legs of a
/// chair make one manifold. `of_part` is room to work in.
template <int D>
void collide_composite(LevelContacts<D>& contacts, LevelContacts<D>& of_part, const CompositePair<D>& pair);

}  // namespace strobe::detail

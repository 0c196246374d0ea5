#pragma once

#include "collision/composite/composite_pair.hpp"
#include "collision/composite/level_contacts.hpp"

namespace strobe::detail {

/// Collides each two parts that are near, and gathers their points by normal and material, so that the four legs of a
/// chair make one manifold. `of_part` is room to work in.
template <int D>
void collide_composite(LevelContacts<D>& contacts, LevelContacts<D>& of_part, const CompositePair<D>& pair);

}  // namespace strobe::detail

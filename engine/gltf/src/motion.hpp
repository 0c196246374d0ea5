#pragma once

#include <strobe/body.hpp>

#include "affine.hpp"
#include "field.hpp"

namespace strobe::gltf::detail {

/// The type of body that a node's `motion` makes.
BodyType type_of(const Field& motion);

/// Sets the mass and the velocity, once the body has its colliders. `stretch` is that of its node.
void apply_motion(const Field& motion, const Affine& stretch, const Body3& body);

}  // namespace strobe::gltf::detail

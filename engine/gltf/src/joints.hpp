#pragma once

#include <strobe/world.hpp>

#include "field.hpp"

namespace strobe::gltf::detail {

/// Creates what one of the file's `physicsJoints` describes. `ends` gives the bodies, the frames and the name.
std::vector<JointId> create_joints(World3& world, const Field& description, const SixDofJointDef& ends);

}  // namespace strobe::gltf::detail

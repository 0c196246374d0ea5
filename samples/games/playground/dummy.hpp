#pragma once

#include <strobe/strobe.hpp>

namespace strobe::playground {

/// A ragdoll that one weak joint holds upright, until a blow breaks that joint.
struct Dummy {
    BodyId chest;
    BodyId head;
};

/// It faces along z.
[[nodiscard]] Dummy add_dummy(World3& world, const Position3& feet);

}  // namespace strobe::playground

#pragma once

#include <strobe/strobe.hpp>

namespace strobe::playground {

/// A ragdoll whose motors hold it upright, until a blow makes it go limp.
struct Dummy {
    RagdollId ragdoll;
    BodyId chest;
    BodyId head;
    bool is_standing = true;

    /// Call after each step.
    void fall_if_hit(World3& world);
};

/// It faces along z.
[[nodiscard]] Dummy add_dummy(World3& world, const Position3& feet);

}  // namespace strobe::playground

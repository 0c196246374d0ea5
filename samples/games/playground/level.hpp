#pragma once

#include <strobe/strobe.hpp>

#include <vector>

namespace strobe::playground {

/// What the game must know of its level.
struct Level {
    BodyId star;
    BodyId tub;
    BodyId tub_ball;  ///< It starts above the tub.
    BodyId raft;      ///< On the pond.
    std::vector<BodyId> cans;
    std::vector<BodyId> crates;
    std::vector<BodyId> gates;  ///< In the order that they are driven through.
};

/// Makes the terrain and all that stands on it, but for the hero, the car and the dummies.
[[nodiscard]] Level build_level(World3& world);

}  // namespace strobe::playground

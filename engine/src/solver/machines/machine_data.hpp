#pragma once

// Gears, pulleys and paths. They pass forces between unlike masses and must not drift, so they are always solved
// directly, and have no kernels.

#include <strobe/joint_def.hpp>

#include <array>
#include <memory>

#include "math/world_point.hpp"
#include "solver/machines/path.hpp"

namespace strobe::detail {

constexpr bool is_machine(JointKind kind) {
    return kind >= JointKind::Pulley;
}

/// One of the two joints that a gear couples.
struct GearedJoint {
    Index joint = no_index;
    std::array<Index, 2> bodies{};
    bool is_slider = false;

    /// The one that the joint holds `body` to.
    [[nodiscard]] Index carrier_of(Index body) const { return bodies[bodies[0] == body ? 1 : 0]; }
};

/// Where a gear's two joints are, or in the first a path joint. They count whole turns, for which a float is too
/// coarse.
using MachinePositions = std::array<double, 2>;

/// What such a joint has beyond `JointData`.
template <int D>
struct MachineData {
    float ratio = 1;
    MachinePositions positions{};  ///< When they were last measured.

    std::array<GearedJoint, 2> geared{};
    double gear_offset = 0;  ///< The value at which q_b + ratio q_a is held.
    std::array<WorldPoint<D>, 2> pulleys{WorldPoint<D>::zero(), WorldPoint<D>::zero()};
    std::shared_ptr<const Path<D>> path{};
    /// If so, frame b is held at `JointFrames::motor_target` in the path's frame.
    bool turns_with_path = false;

    void fields(auto& archive) const {
        archive("ratio", ratio);
        archive("positions", positions);
        archive("geared joints", geared[0].joint, geared[1].joint);
        archive("gear offset", gear_offset);
        archive("pulleys", pulleys);
        archive("turns_with_path", turns_with_path);
    }
};

}  // namespace strobe::detail

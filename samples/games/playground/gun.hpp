#pragma once

#include <strobe/strobe.hpp>

#include <deque>

namespace strobe::playground {

/// Fires heavy balls, and clears them away after a while.
class Gun {
public:
    /// Call before each step.
    void update(World3& world);
    /// Lobs a ball so that it passes through `aim`. Does nothing while it is reloading.
    void fire(World3& world, const Position3& muzzle, const Position3& aim);

    [[nodiscard]] bool is_loaded() const;

private:
    struct Shot {
        BodyId ball;
        int steps_old = 0;
    };

    std::deque<Shot> shots_;  ///< The oldest first.
};

}  // namespace strobe::playground

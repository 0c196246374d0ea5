#pragma once

#include <strobe/strobe.hpp>

#include <array>

namespace strobe::playground {

/// A chassis on four wheel joints. It holds only ids, and faces its body's x.
class Car {
public:
    /// By default, it is parked.
    struct Pedals {
        float throttle = 0;  ///< From -1, in reverse, to 1.
        float steering = 0;  ///< From -1, left, to 1, right.
        bool brake = true;
    };

    /// Stands it on the ground at `position`, facing along x.
    Car(World3& world, const Position3& position);

    /// Call before each step.
    void drive(World3& world, const Pedals& pedals) const;

    [[nodiscard]] BodyId chassis() const { return chassis_; }
    [[nodiscard]] float heading(const World3& world) const;
    /// In m/s, and negative in reverse.
    [[nodiscard]] float speed(const World3& world) const;

private:
    BodyId chassis_;
    std::array<JointId, 4> wheels_;  ///< The front ones first.
};

}  // namespace strobe::playground

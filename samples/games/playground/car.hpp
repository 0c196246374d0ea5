#pragma once

#include <strobe/strobe.hpp>

namespace strobe::playground {

/// A vehicle with four wheels. It holds only ids, and faces its body's x.
class Car {
public:
    /// Stands it on the ground at `position`, facing along x.
    Car(World3& world, const Position3& position);

    /// Call before each step.
    void drive(World3& world, const VehicleInput& input) const;

    [[nodiscard]] BodyId chassis() const { return chassis_; }
    [[nodiscard]] float heading(const World3& world) const;
    /// In m/s, and negative in reverse.
    [[nodiscard]] float speed(const World3& world) const;

private:
    BodyId chassis_;
    VehicleId vehicle_;
};

}  // namespace strobe::playground

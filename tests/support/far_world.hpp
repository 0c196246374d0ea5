#pragma once

// Hides `strobe::World` from the tests of behaviour, so that all of them can be run far from the world's zero.

#include <strobe/world.hpp>

#include <cstdlib>

namespace strobe::test {

/// The metres along each axis that the environment's STROBE_TEST_DISTANCE asks for, or else 0.
inline double test_distance() {
    const char* asked = std::getenv("STROBE_TEST_DISTANCE");
    return asked != nullptr ? std::strtod(asked, nullptr) : 0;
}

template <int D>
class World : public strobe::World<D> {
public:
    World() : World(WorldDef<D>{}) {}
    explicit World(const WorldDef<D>& def) : strobe::World<D>(def) {
        // No float is near these, as none would be to a game's.
        const double far = test_distance() * static_cast<double>(this->length_unit());
        PrecisePosition<D> origin{far * 1.000000031, far * -0.999999977};
        if constexpr (D == 3) origin.z = far * 1.000000043;
        this->set_origin(origin);
    }
};

using World2 = World<2>;
using World3 = World<3>;

}  // namespace strobe::test

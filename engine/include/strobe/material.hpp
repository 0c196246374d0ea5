#pragma once

/// @file
/// What a surface is made of.

#include <strobe/math.hpp>

#include <cstdint>

namespace strobe {

/// How a pair combines its two colliders' values. Where they name different rules, the later in this list is used.
enum class Mix : std::uint8_t {
    Default,            ///< The geometric mean for friction, and the maximum for restitution.
    Average,            ///< (a + b) / 2
    GeometricMean,      ///< sqrt(a b)
    Minimum,            ///< The lesser.
    Product,            ///< a b
    Maximum,            ///< The greater.
    OverridingMinimum,  ///< `Minimum`, in the rank that glTF gives it.
    OverridingAverage,  ///< `Average`, likewise.
};

/// How a surface grips and bounces.
template <int D>
struct Material {
    float friction = 0.6f;  ///< Coulomb's coefficient. Not negative.
    float restitution = 0;  ///< From 0 to 1. A fall of under a centimetre does not bounce.
    /// The torque against rolling, as a share of load times the radius of the more curved surface. Not negative.
    /// A pair uses the greater of its two values.
    float rolling_resistance = 0;
    Vec<D> surface_velocity{};  ///< Makes a conveyor. In m/s, in the collider's frame.
    /// @{
    /// How the value combines with the other collider's.
    Mix friction_mix = Mix::Default;
    Mix restitution_mix = Mix::Default;
    /// @}
    std::uint32_t id = 0;  ///< The game's own number for it, such as "gravel". Hits, contacts and impacts report it.
    /// The coefficient until a contact slips, after which `friction` holds. It counts only where it is the greater.
    float static_friction = 0;

    friend constexpr bool operator==(const Material&, const Material&) = default;
};

using Material2 = Material<2>;
using Material3 = Material<3>;

}  // namespace strobe

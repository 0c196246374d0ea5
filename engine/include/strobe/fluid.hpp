#pragma once

/// @file
/// Water and air: volumes that float and drag what is in them.

#include <strobe/math.hpp>

#include <optional>
#include <span>

namespace strobe {

/// One sine wave on the top of a fluid. At the distance x along `direction` from the collider's origin, and the time t
/// since the collider became a fluid, it adds `amplitude` sin(2 pi (x - `speed` t) / `wavelength` + `phase`).
template <int D>
struct Wave {
    float amplitude = 0;     ///< Half the height from trough to crest, in m. Not negative.
    float wavelength = 10;   ///< In m. Positive.
    Vec<D> direction{1, 0};  ///< In which it travels, in the collider's frame. Not zero.
    float phase = 0;         ///< In radians.
    /// In m/s. By default that of deep water, which is sqrt(g `wavelength` / (2 pi)).
    std::optional<float> speed{};

    friend constexpr bool operator==(const Wave&, const Wave&) = default;
};

using Wave2 = Wave<2>;
using Wave3 = Wave<3>;

/// What fills a collider that is a fluid. Where fluids overlap, the denser one counts.
template <int D>
struct Fluid {
    float density = D == 2 ? 1.0f : 1000.0f;  ///< In kg/m^2 or kg/m^3. Not negative. Air has 0.0012 of the default.
    /// The drag coefficient of a flat face, which also scales the damping of bobbing and spin. Not negative.
    float drag = 1;
    Vec<D> flow{};                     ///< The current or the wind, in m/s, in the collider's frame.
    std::span<const Wave<D>> waves{};  ///< Copied. They add up. At most `max_waves`.

    static constexpr int max_waves = 256;  ///< More are misuse.
};

using Fluid2 = Fluid<2>;
using Fluid3 = Fluid<3>;

}  // namespace strobe

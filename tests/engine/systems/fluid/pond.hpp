#pragma once

// Water, and things to put in it.

#include "support/worlds.hpp"

namespace strobe::test {

template <int D>
inline constexpr float water_density = Fluid<D>{}.density;
template <int D>
inline constexpr float air_density = 0.0012f * water_density<D>;

/// Its top is at y = 0.
template <int D>
Collider<D> add_pond(World<D>& world, const Fluid<D>& fluid = {}) {
    const BodyDef<D> def{.type = BodyType::Static, .position = {0, -200}};
    return collider_of(world, add(world, Box<D>{vec<D>(1000, 200, 1000)}, def, {.fluid = fluid}));
}

/// A body whose density is that share of water's.
template <int D>
Body<D> add_floater(World<D>& world, const std::type_identity_t<Shape<D>>& shape, float share,
                    const BodyDef<D>& def = {}) {
    return add(world, shape, def, {.density = share * water_density<D>});
}

/// Radians between the body's y and the vertical, whichever way up it is.
template <int D>
float tilt_of(const Body<D>& body) {
    const Vec<D> up = body.rotation() * Vec<D>{0, 1};
    return std::atan2(length(up - Vec<D>{0, up.y}), std::abs(up.y));
}

/// Returns whether everything slept in time.
template <int D>
bool settle(World<D>& world, float seconds, float step = dt) {
    for (long steps = std::lround(seconds / step); steps > 0; --steps) {
        world.step(step);
        if (world.stats().islands.awake_body_count == 0) return true;
    }
    return false;
}

}  // namespace strobe::test

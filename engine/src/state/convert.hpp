#pragma once

// The conversions from public types that math/convert.hpp leaves out, because they compute or know of mass.

#include <strobe/body.hpp>

#include "math/convert.hpp"
#include "shapes/shape.hpp"

namespace strobe::detail {

/// Normalises the rotation, unless it is as good as a float gets: then it reads back bit for bit.
template <int D>
Rotor<D> to_unit_engine(const Rotation<D>& rotation) {
    const Rotor<D> rotor = to_engine(rotation);
    return abs(rotor.norm_squared() - 1) < 1e-6f ? rotor : rotor.normalized();
}

template <int D>
Transform<D> to_unit_engine(const Pose<D>& pose) {
    return {to_engine(pose.position), to_unit_engine(pose.rotation)};
}

template <int D>
MassData<D> to_engine(const MassProperties<D>& properties) {
    const Inertia<D>& i = properties.inertia;
    if constexpr (D == 2) {
        return {properties.mass, to_engine(properties.center), {{i}}};
    } else {
        return {properties.mass, to_engine(properties.center), {{i.xx, i.xy, i.yy, i.xz, i.yz, i.zz}}};
    }
}

template <int D>
MassProperties<D> to_public(const MassData<D>& mass) {
    const auto& i = mass.inertia;
    if constexpr (D == 2) {
        return {mass.mass, to_public(mass.center), i(0, 0)};
    } else {
        return {mass.mass, to_public(mass.center), {i(0, 0), i(1, 1), i(2, 2), i(0, 1), i(0, 2), i(1, 2)}};
    }
}

}  // namespace strobe::detail

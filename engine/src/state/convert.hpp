#pragma once

// The conversions from public types that math/convert.hpp leaves out, because they know of mass.

#include <strobe/body.hpp>

#include "math/convert.hpp"
#include "shapes/shape.hpp"

namespace strobe::detail {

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

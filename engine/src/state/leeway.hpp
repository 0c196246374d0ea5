#pragma once

#include "math/world_point.hpp"

namespace strobe::detail {

/// How far a shape may still move down and up each axis, and be sure to fit its box of the broad phase. While some is
/// left, its bounds need not be worked out. It errs on the small side, so it changes no result.
template <int D>
struct Leeway {
    Vector<D> down = Vector<D>::Constant(-infinity);
    Vector<D> up = Vector<D>::Constant(-infinity);
    float reach = 0;  ///< From the shape's origin to the farthest point of its core.

    void end() { down = Vector<D>::Constant(-infinity); }
    [[nodiscard]] bool remains() const { return down.cwiseMin(up).minCoeff() > 0; }

    void spend(const WorldTransform<D>& from, const WorldTransform<D>& to) {
        const Vector<D> shift = to.position - from.position;
        const float swing = reach * chord_between(from.rotation, to.rotation);
        // Each sum is made to round towards less, or a slow creep would go uncounted.
        const auto reduced = [&](float left, float used) { return (left - (swing + used)) * (1 - 0x1p-20f); };
        down = Vector<D>::from([&](int i) { return reduced(down[i], -shift[i]); });
        up = Vector<D>::from([&](int i) { return reduced(up[i], shift[i]); });
    }
};

}  // namespace strobe::detail

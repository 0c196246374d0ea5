#pragma once

#include <limits>

#include "math/record.hpp"
#include "math/vector.hpp"

namespace strobe::detail {

/// An axis-aligned box. Boxes that only touch do overlap.
template <int D, class T = float>
struct alignas(record_alignment<T>) Aabb {
    Vector<D, T> low;
    Vector<D, T> high;

    /// Overlaps nothing, and merges as if it were not there.
    static Aabb empty() {
        constexpr float huge = std::numeric_limits<float>::max();
        return {Vector<D, T>::Constant(huge), Vector<D, T>::Constant(-huge)};
    }
    static Aabb around(const Vector<D, T>& center, const Vector<D, T>& half_extents) {
        return {center - half_extents, center + half_extents};
    }

    [[nodiscard]] Vector<D, T> center() const { return (low + high) * T(0.5f); }
    [[nodiscard]] Vector<D, T> size() const { return high - low; }
    /// Half the perimeter or surface area, to which the chance of being hit is proportional.
    [[nodiscard]] T half_area() const {
        const Vector<D, T> s = size();
        if constexpr (D == 2) {
            return s[0] + s[1];
        } else {
            return s[0] * s[1] + s[2] * (s[0] + s[1]);
        }
    }
    [[nodiscard]] Aabb grown(const T& margin) const {
        return {low - Vector<D, T>::Constant(margin), high + Vector<D, T>::Constant(margin)};
    }
    [[nodiscard]] Aabb merged(const Aabb& other) const {
        Aabb result;
        for (int i = 0; i < D; ++i) {
            result.low[i] = min(low[i], other.low[i]);
            result.high[i] = max(high[i], other.high[i]);
        }
        return result;
    }

    // These two take the worst axis and compare once, which leaves no branch to mispredict.
    [[nodiscard]] auto overlaps(const Aabb& other) const {
        T gap = max(low[0] - other.high[0], other.low[0] - high[0]);
        for (int i = 1; i < D; ++i) gap = max(gap, max(low[i] - other.high[i], other.low[i] - high[i]));
        return gap <= T(0);
    }
    [[nodiscard]] auto contains(const Aabb& other) const {
        T excess = max(low[0] - other.low[0], other.high[0] - high[0]);
        for (int i = 1; i < D; ++i) excess = max(excess, max(low[i] - other.low[i], other.high[i] - high[i]));
        return excess <= T(0);
    }
};

}  // namespace strobe::detail

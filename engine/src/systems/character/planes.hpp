#pragma once

#include <array>
#include <cstddef>

#include "core/tuning/characters.hpp"
#include "math/vector.hpp"

namespace strobe::detail {

/// The normals of the surfaces that a motion has met, and may not go against.
template <int D>
class Planes {
public:
    /// `normal` is of unit length. There is room for `max_slides`.
    void add(const Vector<D>& normal) { normals_[count_++] = normal; }

    /// The nearest vector to `wanted` that goes against none. It lies in no plane, in one, or along the crease of two.
    [[nodiscard]] Vector<D> allowed(const Vector<D>& wanted) const {
        const float noise = 1e-5f * length(wanted);
        Vector<D> best = Vector<D>::Zero();
        const auto offer = [&](const Vector<D>& candidate) {
            bool is_better = length_squared(candidate) > max(length_squared(best), square(noise));
            for (std::size_t i = 0; i < count_; ++i) is_better = is_better && normals_[i].dot(candidate) >= -noise;
            if (is_better) best = candidate;
        };
        offer(wanted);
        for (std::size_t i = 0; i < count_; ++i) {
            offer(wanted - normals_[i] * normals_[i].dot(wanted));
            if constexpr (D == 3) {
                for (std::size_t j = 0; j < i; ++j) {
                    const Vector<D> crease = cross(normals_[i], normals_[j]);
                    if (length_squared(crease) > 1e-8f) offer(crease * (crease.dot(wanted) / length_squared(crease)));
                }
            }
        }
        return best;
    }

private:
    std::array<Vector<D>, tuning::max_slides> normals_;
    std::size_t count_ = 0;
};

}  // namespace strobe::detail

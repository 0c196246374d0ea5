#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/index.hpp"
#include "shapes/geometry.hpp"

namespace strobe::detail {

/// How the game numbers a convex part. A box of a grid stands for many cells, and has the number of each.
template <int D>
struct PartNumbers {
    Index first = no_index;
    float cell_size = 0;  ///< 0 unless it is such a box.
    std::array<Index, static_cast<std::size_t>(D)> strides{};

    /// The number at `point`, which is in the part's own frame.
    [[nodiscard]] Index at(const Geometry<D>& part, const Vector<D>& point) const {
        Index number = first;
        for (int i = 0; i < D && cell_size > 0; ++i) {
            const float cell = clamp((point[i] + part.a[i]) / cell_size, 0.0f, 2 * part.a[i] / cell_size - 0.5f);
            number += static_cast<Index>(cell) * strides[static_cast<std::size_t>(i)];
        }
        return number;
    }
};

/// One part of a composite shape. A shape that is not composite is its own only part.
template <int D>
struct ConvexPart {
    Geometry<D> geometry;
    Transform<D> pose = Transform<D>::identity();  ///< In the frame of the whole.
    PartNumbers<D> numbers{};
    std::uint32_t feature = 0;  ///< Tells its contact points from those of other parts, and seldom changes.

    /// `point` is in the part's own frame.
    [[nodiscard]] Index number_at(const Vector<D>& point) const { return numbers.at(geometry, point); }
};

/// Refers to a function that takes parts, so that each kind's search is compiled once.
template <int D>
class PartVisitor {
public:
    template <class Visit>
    PartVisitor(const Visit& visit)
        : visit_(&visit),
          call_([](const void* own, const ConvexPart<D>& part) { (*static_cast<const Visit*>(own))(part); }) {}

    void operator()(const ConvexPart<D>& part) const { call_(visit_, part); }

private:
    const void* visit_;
    void (*call_)(const void*, const ConvexPart<D>&);
};

/// What compounds and grids both keep, so that an instance takes no time in proportion to its parts.
template <int D>
struct CompositeData {
    MassData<D> unit_mass;  ///< At a density of 1.
    Aabb<D> bounds;
    InnerBall<D> ball;  ///< As thin as the parts are.
    float rolling_radius = 0;
    Index part_count = 0;
    std::uint64_t digest = 0;
    std::vector<Material<D>> palette;
};

}  // namespace strobe::detail

#pragma once

// What there is of a body's surface within a convex region of fluid. All is in world axes, about its centre of mass.

#include <span>

#include "shapes/facets.hpp"
#include "shapes/hulls/polytope.hpp"
#include "solver/direct/cluster_body.hpp"

namespace strobe::detail {

/// The integral of J J^T over a surface, where J V = n . (v + w x r) is the speed of its point r along n.
template <int D>
struct AreaTensor {
    static constexpr std::size_t size = freedoms<D>;
    std::array<float, size*(size + 1) / 2> lower{};

    void add(float area, const Vector<D>& normal, const Vector<D>& point) {
        std::array<float, size> terms;
        std::ranges::copy(cross(point, normal), std::ranges::copy(normal, terms.begin()).out);
        std::size_t next = 0;
        STROBE_UNROLL
        for (std::size_t i = 0; i < size; ++i) {
            const float weighted = area * terms[i];
            STROBE_UNROLL
            for (std::size_t j = 0; j <= i; ++j) lower[next++] += weighted * terms[j];
        }
    }
    void add_to(Square<size>& sum, float scale) const {
        for (std::size_t i = 0, next = 0; i < size; ++i) {
            for (std::size_t j = 0; j <= i; ++j)
                sum[j][i] = sum[i][j] += static_cast<double>(lower[next++]) * static_cast<double>(scale);
        }
    }
};

template <int D>
struct Immersion {
    float volume = 0;
    Vector<D> moment = Vector<D>::Zero();  ///< The volume times the centre of buoyancy.
    AreaTensor<D> wetted;                  ///< With the surface's normals.
    AreaTensor<D> waterplane;              ///< Of its section at the fluid's top, with n straight up.
    float waterplane_area = 0;
};

/// The planes of a convex piece of fluid that pass through the bounds of a body's part.
template <int D>
class FluidRegion {
public:
    static constexpr std::size_t capacity = 24;

    void clear() { count_ = 0; }
    /// False if the plane leaves nothing of `box`. Past its capacity it keeps the first. No two that it keeps coincide.
    bool cut(const HalfSpace<D>& plane, const Aabb<D>& box);
    [[nodiscard]] std::span<const HalfSpace<D>> planes() const { return {planes_.data(), count_}; }

private:
    std::array<HalfSpace<D>, capacity> planes_;
    std::size_t count_ = 0;
};

/// Integrates over the facets that it is given, clipped to a region.
///
/// Where a plane cuts a facet, the cut and one fixed point in the plane make a lid. Those fans add up to the section,
/// with signs. Clipped by the other planes they close the surface, so the divergence theorem gives the volume.
template <int D>
class ImmersionSum {
public:
    /// `middle` is any point near the facets. Those under `small_size` across are taken as points.
    ImmersionSum(Immersion<D>& sum, const FluidRegion<D>& region, const Vector<D>& middle, const Vector<D>& up,
                 float small_size)
        : sum_(sum), planes_(region.planes()), middle_(middle), up_(up), small_size_(small_size) {}

    /// One that is covered by another part of the body has no drag.
    void add(const FacetCorners<D>& corners, bool is_covered);

    float whole_volume = 0;  ///< Of all the facets, unclipped.
    Index facet_count = 0;

private:
    enum class Side : std::uint8_t { Wetted, Waterplane, Other };

    void add_lid(const FacetCorners<D>& corners, const HalfSpace<D>& plane);
    /// By all planes but `own`, which may be null.
    void clip(const FacetCorners<D>& corners, const HalfSpace<D>* own, Side side);
    void integrate(const FacetCorners<D>& corners, Side side);

    Immersion<D>& sum_;
    std::span<const HalfSpace<D>> planes_;
    Vector<D> middle_;
    Vector<D> up_;
    float small_size_;
    float least_area_ = 0;  ///< Of a piece of the facet in hand that is worth cutting.
};

}  // namespace strobe::detail

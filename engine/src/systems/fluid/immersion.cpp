#include "systems/fluid/immersion.hpp"
#include "core/tuning/fluids.hpp"

#include <algorithm>

namespace strobe::detail {
namespace {

template <int D>
Vector<D> heights_over(const HalfSpace<D>& plane, const FacetCorners<D>& corners) {
    Vector<D> heights;
    for (int i = 0; i < D; ++i) heights[i] = plane.height_of(corners[static_cast<std::size_t>(i)]);
    return heights;
}

/// A convex part of a facet. Its points are weights on the facet's corners, so that every cut agrees with the lid about
/// their heights, even where the facet lies in the plane but for rounding.
template <int D>
class FacetPart {
public:
    FacetPart() {
        for (int i = 0; i < D; ++i) points_[static_cast<std::size_t>(i)] = Vector<D>::Unit(i);
    }

    /// Keeps what is under a plane, given the heights of the facet's corners. False if that is nothing.
    bool cut(const Vector<D>& heights) {
        const FacetPart before = *this;
        count_ = 0;
        const auto keep = [&](const Vector<D>& point) {
            if (count_ < points_.size()) points_[count_++] = point;
        };
        for (std::size_t i = 0; i < before.count_; ++i) {
            const Vector<D>& from = before.points_[i];
            const Vector<D>& to = before.points_[(i + 1) % before.count_];
            const float start = from.dot(heights);
            const float end = to.dot(heights);
            if (start < 0) keep(from);
            // A segment has no edge back from its end.
            if ((start < 0) != (end < 0) && (D == 3 || i == 0)) keep(from + (to - from) * (start / (start - end)));
        }
        return count_ >= D;
    }

    template <class Visit>
    void for_each_facet(const FacetCorners<D>& corners, const Visit& visit) const {
        const auto at = [&](std::size_t point) {
            Vector<D> sum = Vector<D>::Zero();
            for (int i = 0; i < D; ++i) sum += corners[static_cast<std::size_t>(i)] * points_[point][i];
            return sum;
        };
        if constexpr (D == 2) {
            visit({at(0), at(1)});
        } else {
            for (std::size_t i = 2; i < count_; ++i) visit({at(0), at(i - 1), at(i)});
        }
    }

private:
    std::array<Vector<D>, D == 2 ? 2 : 3 + FluidRegion<D>::capacity> points_;
    std::size_t count_ = D;
};

}  // namespace

template <int D>
bool FluidRegion<D>::cut(const HalfSpace<D>& plane, const Aabb<D>& box) {
    constexpr float parallel_cosine = 1 - 1e-6f;
    const float height = plane.height_of(box.center());
    const float reach = plane.normal.cwiseAbs().dot(box.size()) / 2;
    if (!(abs(height) < reach)) return height < reach;
    HalfSpace<D>* twin = nullptr;
    for (HalfSpace<D>& other : std::span(planes_.data(), count_)) {
        const float cosine = other.normal.dot(plane.normal);
        if (cosine > parallel_cosine) twin = &other;
        if (cosine < -parallel_cosine && other.height_of(box.center()) + height > -1e-5f * reach) return false;
    }
    if (twin == nullptr && count_ < capacity) planes_[count_++] = plane;
    if (twin != nullptr && height > twin->height_of(box.center())) *twin = plane;
    return true;
}

template <int D>
void ImmersionSum<D>::add(const FacetCorners<D>& corners, bool is_covered) {
    ++facet_count;
    whole_volume += facet_area(corners).dot(corners[0] - middle_) / D;
    clip(corners, nullptr, is_covered ? Side::Other : Side::Wetted);
    for (const HalfSpace<D>& plane : planes_) add_lid(corners, plane);
}

template <int D>
void ImmersionSum<D>::add_lid(const FacetCorners<D>& corners, const HalfSpace<D>& plane) {
    const Vector<D> heights = heights_over<D>(plane, corners);
    if (heights.minCoeff() >= 0 || heights.maxCoeff() < 0) return;
    const Vector<D> hub = middle_ - plane.normal * plane.height_of(middle_);
    FacetCorners<D> lid;
    lid.fill(hub);
    for (int i = 0; i < (D == 2 ? 1 : 3); ++i) {
        const int next = (i + 1) % D;
        if ((heights[i] < 0) == (heights[next] < 0)) continue;
        const Vector<D>& from = corners[static_cast<std::size_t>(i)];
        const Vector<D>& to = corners[static_cast<std::size_t>(next)];
        // The lid runs against the facet's edge: in 3D from where that enters the fluid to where it leaves.
        const std::size_t corner = (heights[i] < 0) == (D == 2) ? 0 : 1;
        lid[corner] = from + (to - from) * (heights[i] / (heights[i] - heights[next]));
    }
    clip(lid, &plane, plane.normal.dot(up_) > tuning::water_top_cosine ? Side::Waterplane : Side::Other);
}

template <int D>
void ImmersionSum<D>::clip(const FacetCorners<D>& corners, const HalfSpace<D>* own, Side side) {
    FacetPart<D> part;
    bool is_whole = true;
    for (const HalfSpace<D>& plane : planes_) {
        if (&plane == own) continue;
        const Vector<D> heights = heights_over<D>(plane, corners);
        if (heights.maxCoeff() < 0) continue;
        if (heights.minCoeff() >= 0 || !part.cut(heights)) return;
        is_whole = false;
    }
    if (is_whole) return integrate(corners, side);
    part.for_each_facet(corners, [&](const FacetCorners<D>& kept) { integrate(kept, side); });
}

/// The tensors are quadratic, so the midpoints of a triangle's edges, or Gauss's two points of a segment, are exact.
template <int D>
void ImmersionSum<D>::integrate(const FacetCorners<D>& corners, Side side) {
    const Vector<D> area = facet_area(corners);
    Vector<D> corner_sum = Vector<D>::Zero();
    for (const Vector<D>& corner : corners) corner_sum += corner;
    const float volume = area.dot(corners[0] - middle_) / D;
    sum_.volume += volume;
    sum_.moment += (corner_sum + middle_) * (volume / (D + 1));
    if (side == Side::Other) return;

    const bool is_wetted = side == Side::Wetted;
    const float size = is_wetted ? length(area) : area.dot(up_);
    const Vector<D> normal = is_wetted ? Vector<D>(area * inverse_or_zero(size)) : up_;
    AreaTensor<D>& tensor = is_wetted ? sum_.wetted : sum_.waterplane;
    if (!is_wetted) sum_.waterplane_area += size;
    const Vector<D> centroid = corner_sum / D;
    const auto is_near = [&](const Vector<D>& corner) {
        return length_squared(corner - centroid) < square(small_size_);
    };
    if (is_wetted && std::ranges::all_of(corners, is_near)) return tensor.add(size, normal, centroid);
    constexpr float outward = D == 2 ? 0.57735027f : -0.5f;
    for (const Vector<D>& corner : corners) tensor.add(size / D, normal, centroid + (corner - centroid) * outward);
}

template class FluidRegion<2>;
template class FluidRegion<3>;
template class ImmersionSum<2>;
template class ImmersionSum<3>;

}  // namespace strobe::detail

#include "systems/fluid/immersion.hpp"

namespace strobe::detail {

template <int D>
void ImmersionSum<D>::add(const FacetCorners<D>& corners) {
    ++facet_count;
    whole_volume += facet_area(corners).dot(corners[0] - middle_) / D;
    clip(corners, 0, Side::Wetted);
}

template <int D>
void ImmersionSum<D>::clip(const FacetCorners<D>& corners, std::size_t plane, Side side) {
    if (plane == planes_.size()) return integrate(corners, side);
    const HalfSpace<D>& cut = planes_[plane];
    std::array<float, static_cast<std::size_t>(D)> heights;
    std::ranges::transform(corners, heights.begin(), [&](const Vector<D>& corner) { return cut.height_of(corner); });
    const auto inside_count = std::ranges::count_if(heights, [](float height) { return height < 0; });
    if (inside_count == 0) return;
    if (inside_count == D) return clip(corners, plane + 1, side);

    const auto crossing = [&](std::size_t i, std::size_t j) -> Vector<D> {
        return corners[i] + (corners[j] - corners[i]) * (heights[i] / (heights[i] - heights[j]));
    };
    const auto keep = [&](const FacetCorners<D>& kept) { clip(kept, plane + 1, side); };
    const auto close = [&](const FacetCorners<D>& lid) {
        clip(lid, plane + 1, cut.normal.dot(up_) > tuning::water_top_cosine ? Side::Waterplane : Side::Other);
    };
    const Vector<D> hub = middle_ - cut.normal * cut.height_of(middle_);
    if constexpr (D == 2) {
        const Vector2 point = crossing(0, 1);
        keep(heights[0] < 0 ? FacetCorners<2>{corners[0], point} : FacetCorners<2>{point, corners[1]});
        close(heights[0] < 0 ? FacetCorners<2>{point, hub} : FacetCorners<2>{hub, point});
    } else {
        // One corner is alone on its side of the plane.
        std::size_t lone = 0;
        while ((heights[lone] < 0) != (inside_count == 1)) ++lone;
        const std::size_t next = (lone + 1) % 3;
        const std::size_t last = (lone + 2) % 3;
        const Vector3 first_cut = crossing(lone, next);
        const Vector3 last_cut = crossing(lone, last);
        if (inside_count == 1) {
            keep({corners[lone], first_cut, last_cut});
            close({hub, last_cut, first_cut});
        } else {
            keep({first_cut, corners[next], corners[last]});
            keep({first_cut, corners[last], last_cut});
            close({hub, first_cut, last_cut});
        }
    }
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

template class ImmersionSum<2>;
template class ImmersionSum<3>;

}  // namespace strobe::detail

#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <tuple>

#include "collision/casts/ray_cast.hpp"
#include "collision/distance.hpp"
#include "core/containers/sort.hpp"
#include "state/colliders.hpp"

namespace strobe::detail {

/// The farthest point of a collider along a unit vector, from `origin` and in the world's axes. For a composite shape
/// it is that of its bounds.
template <int D>
Vector<D> farthest_point(const ColliderRecord<D>& collider, const WorldPoint<D>& origin, const Vector<D>& direction) {
    const WorldTransform<D>& pose = collider.world_pose;
    const Vector<D> local = pose.rotation.inverse() * direction;
    const CompositeData<D>* parts = collider.geometry.composite();
    const Vector<D> core = parts != nullptr
                               ? parts->bounds.center() + BoxBase<D>{parts->bounds.size() / 2}.support(local)
                               : ConvexProxy<D>::of(collider.geometry).support(local);
    return (pose.position - origin) + pose.rotation * core + direction * collider.geometry.rounding;
}

/// Axes of which the last is `view`, and the first runs about the long way of the colliders' outline. In them, even the
/// outline of a pole fills much of its box.
template <int D>
Matrix<D, D> outline_axes(const Colliders<D>& all, std::span<const Index> colliders, const Vector<D>& view) {
    Matrix<D, D> axes;
    axes.col(D - 1) = view;
    for (int i = 0; i < D - 1; ++i) axes.col(i) = tangents_of(view).col(i);
    if constexpr (D == 3) {
        const WorldPoint<D> origin = all[colliders[0]].world_pose.position;
        const auto farthest = [&](const Vector<D>& direction) {
            Vector<D> best = farthest_point(all[colliders[0]], origin, direction);
            for (const Index collider : colliders.subspan(1)) {
                const Vector<D> point = farthest_point(all[collider], origin, direction);
                if (direction.dot(point - best) > 0) best = point;
            }
            return best;
        };
        const auto chord = [&](const Vector<D>& direction) {
            const Vector<D> across = farthest(direction) - farthest(-direction);
            return Vector<2>(axes.col(0).dot(across), axes.col(1).dot(across));
        };
        const Vector<2> first = chord(axes.col(0));
        const Vector<2> second = chord(axes.col(1));
        const Vector<2> way =
            direction_or<2>(length_squared(first) > length_squared(second) ? first : second, Vector<2>::UnitX());
        const Vector<D> along = axes.col(0) * way[0] + axes.col(1) * way[1];
        axes.col(0) = along;
        axes.col(1) = cross(view, along);
    }
    return axes;
}

/// Reorders `colliders`, and calls `visit(group)` with runs of them whose outlines along `view` are far apart. One grid
/// over them all would spend its samples on the gaps.
template <int D, class Visit>
void for_each_outline_group(const Colliders<D>& all, std::span<Index> colliders, const Vector<D>& view,
                            const Visit& visit) {
    if (colliders.size() == 1) return visit(colliders);
    const Vector<D> along = outline_axes<D>(all, colliders, view).col(0);
    const WorldPoint<D> origin = all[colliders[0]].world_pose.position;
    const auto low_of = [&](Index collider) { return along.dot(farthest_point<D>(all[collider], origin, -along)); };
    sort_items(colliders, {}, [&](Index collider) { return std::pair(low_of(collider), collider); });

    const float low = low_of(colliders[0]);
    float high = low;
    float widest_gap = 0;
    std::size_t split = 0;
    for (std::size_t i = 0; i < colliders.size(); ++i) {
        const float gap = low_of(colliders[i]) - high;
        if (gap > widest_gap) std::tie(widest_gap, split) = std::pair(gap, i);
        high = max(high, along.dot(farthest_point(all[colliders[i]], origin, along)));
    }
    if (split == 0 || widest_gap < (high - low) / 4) return visit(colliders);
    for_each_outline_group(all, colliders.first(split), view, visit);
    for_each_outline_group(all, colliders.subspan(split), view, visit);
}

/// The outline of some solid colliders as seen along a direction, sampled by parallel rays on a square grid.
template <int D>
class Silhouette {
public:
    static constexpr int most_samples = 1024;

    /// `view` is a unit vector, and `side` the number of samples along each edge of the grid.
    Silhouette(const Colliders<D>& all, std::span<const Index> colliders, const Vector<D>& view, int side)
        : origin_(all[colliders[0]].world_pose.position), axes_(outline_axes(all, colliders, view)), side_(side) {
        STROBE_ASSERT((D == 2 ? side : side * side) <= most_samples);
        for (const Index collider : colliders) box_ = box_.merged(box_of(all[collider]));
        // Rays must start outside.
        box_.low[D - 1] -= box_.size()[D - 1];
        nearest_.fill(infinity);
        for (const Index collider : colliders) add(all[collider]);
    }

    /// The size of the outline over the sum of the colliders' own.
    [[nodiscard]] float distinct_share() const {
        return hit_count_ > 0 ? covered_count() / static_cast<float>(hit_count_) : 1;
    }
    /// Its area, or its width in 2D, as the samples give it.
    [[nodiscard]] float size() const {
        return covered_count() * (box_.size().template head<D - 1>() / static_cast<float>(side_)).prod();
    }
    /// Calls `visit(point)` with the first point that each ray met, in the world.
    template <class Visit>
    void for_each_point(const Visit& visit) const {
        for (int sample = 0; sample < (D == 2 ? side_ : side_ * side_); ++sample) {
            const float fraction = nearest_[static_cast<std::size_t>(sample)];
            if (fraction < infinity) visit(origin_ + (start_of(sample) + span() * fraction));
        }
    }

private:
    [[nodiscard]] float covered_count() const {
        float count = 0;
        for_each_point([&](const WorldPoint<D>&) { ++count; });
        return count;
    }
    /// In the grid's axes.
    [[nodiscard]] Aabb<D> box_of(const ColliderRecord<D>& collider) const {
        const auto reach = [&](float sign) {
            return Vector<D>::from([&](int i) {
                const Vector<D> axis = axes_.col(i) * sign;
                return axis.dot(farthest_point(collider, origin_, axis));
            });
        };
        return {-reach(-1), reach(1)};
    }
    [[nodiscard]] Vector<D> span() const { return axes_.col(D - 1) * box_.size()[D - 1]; }
    /// From `origin_`. In 3D, no two samples share a coordinate, so an edge that runs along the grid cannot pass a
    /// whole row at once.
    [[nodiscard]] Vector<D> start_of(int sample) const {
        const std::array cell{sample % side_, sample / side_};
        const auto side = static_cast<float>(side_);
        Vector<D> place = box_.low;
        for (std::size_t i = 0; i < D - 1; ++i) {
            // 5 has no factor in common with a side, which is a power of two.
            const float within = D == 2 ? 0.5f : (static_cast<float>(5 * cell[1 - i] % side_) + 0.5f) / side;
            const auto axis = static_cast<int>(i);
            place[axis] += box_.size()[axis] * (static_cast<float>(cell[i]) + within) / side;
        }
        return combine(axes_, place);
    }

    void add(const ColliderRecord<D>& collider) {
        const Aabb<D> box = box_of(collider);
        const auto cell_of = [&](const Vector<D>& corner, int i) {
            if (i == D - 1) return 0;
            const float share = (corner[i] - box_.low[i]) * inverse_or_zero(box_.size()[i]);
            return std::clamp(static_cast<int>(share * static_cast<float>(side_)), 0, side_ - 1);
        };
        const Placement<D> frame = Placement<D>::of(collider.world_pose.from(origin_));
        for (int row = cell_of(box.low, 1); row <= cell_of(box.high, 1); ++row) {
            for (int column = cell_of(box.low, 0); column <= cell_of(box.high, 0); ++column) {
                const int sample = row * side_ + column;
                const auto hit =
                    cast_ray<D>(collider.geometry, frame.to_local(start_of(sample)), frame.unrotate(span()), 1);
                if (!hit) continue;
                ++hit_count_;
                float& nearest = nearest_[static_cast<std::size_t>(sample)];
                nearest = min(nearest, hit->fraction);
            }
        }
    }

    WorldPoint<D> origin_;
    Matrix<D, D> axes_;  ///< The last is the view.
    Aabb<D> box_ = Aabb<D>::empty();
    int side_;
    int hit_count_ = 0;
    std::array<float, most_samples> nearest_;  ///< By sample: the share of its ray that is free.
};

}  // namespace strobe::detail

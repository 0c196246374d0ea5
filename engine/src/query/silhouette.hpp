#pragma once

#include <array>
#include <span>

#include "collision/distance.hpp"
#include "collision/ray_cast.hpp"
#include "state/colliders.hpp"

namespace strobe::detail {

/// The outline of some convex colliders as seen along a direction, sampled by parallel rays on a square grid.
template <int D>
class Silhouette {
public:
    static constexpr int most_samples = 1024;

    /// `view` is a unit vector, and `side` the number of samples along each edge of the grid.
    Silhouette(const Colliders<D>& all, std::span<const Index> colliders, const Vector<D>& view, int side)
        : origin_(all[colliders[0]].world_pose.position), side_(side) {
        axes_.col(D - 1) = view;
        for (int i = 0; i < D - 1; ++i) axes_.col(i) = tangents_of(view).col(i);
        for (const Index collider : colliders) box_ = box_.merged(box_of(all[collider]));
        // Rays must start outside.
        box_.low[D - 1] -= box_.size()[D - 1];
        nearest_.fill(infinity);
        for (const Index collider : colliders) add(all[collider]);
    }

    /// The size of the outline over the sum of the colliders' own.
    [[nodiscard]] float distinct_share() const {
        int covered = 0;
        for_each_point([&](const Vector<D>&) { ++covered; });
        return hit_count_ > 0 ? static_cast<float>(covered) / static_cast<float>(hit_count_) : 1;
    }
    /// Calls `visit(point)` with the first point that each ray met, in the world.
    template <class Visit>
    void for_each_point(const Visit& visit) const {
        for (int sample = 0; sample < (D == 2 ? side_ : side_ * side_); ++sample) {
            const float fraction = nearest_[static_cast<std::size_t>(sample)];
            if (fraction < infinity) visit(start_of(sample) + span() * fraction);
        }
    }

private:
    /// In the grid's axes.
    [[nodiscard]] Aabb<D> box_of(const ColliderRecord<D>& collider) const {
        const Placement<D> frame = Placement<D>::of(collider.world_pose);
        const auto reach = [&](float sign) {
            return Vector<D>::from([&](int i) {
                const Vector<D> axis = axes_.col(i) * sign;
                return axis.dot(frame.origin - origin_) + collider.geometry.rounding +
                       ConvexProxy<D>::of(collider.geometry).extent(frame.unrotate(axis));
            });
        };
        return {-reach(-1), reach(1)};
    }
    [[nodiscard]] Vector<D> span() const { return axes_.col(D - 1) * box_.size()[D - 1]; }
    [[nodiscard]] Vector<D> start_of(int sample) const {
        Vector<D> place = box_.low;
        for (int i = 0; i < D - 1; ++i, sample /= side_)
            place[i] += box_.size()[i] * (static_cast<float>(sample % side_) + 0.5f) / static_cast<float>(side_);
        return origin_ + combine(axes_, place);
    }

    void add(const ColliderRecord<D>& collider) {
        const Aabb<D> box = box_of(collider);
        const auto cell_of = [&](const Vector<D>& corner, int i) {
            if (i == D - 1) return 0;
            const float share = (corner[i] - box_.low[i]) * inverse_or_zero(box_.size()[i]);
            return std::clamp(static_cast<int>(share * static_cast<float>(side_)), 0, side_ - 1);
        };
        const Placement<D> frame = Placement<D>::of(collider.world_pose);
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

    Vector<D> origin_;
    Matrix<D, D> axes_;  ///< The last is the view.
    Aabb<D> box_ = Aabb<D>::empty();
    int side_;
    int hit_count_ = 0;
    std::array<float, most_samples> nearest_;  ///< By sample: the share of its ray that is free.
};

}  // namespace strobe::detail

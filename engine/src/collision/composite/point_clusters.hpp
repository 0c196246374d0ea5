#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "collision/contact_points.hpp"
#include "core/containers/array.hpp"

namespace strobe::detail {

/// The points found so far for one manifold. When they fill it, they are reduced to those that stand for all.
template <int D>
struct PointCluster {
    static constexpr std::size_t capacity = 32;

    Vector<D> first_normal;
    Vector<D> normal_sum;  ///< Deeper points count for more.
    float deepest;
    PartPair parts;
    int material;
    bool is_flat;  ///< All of its normals are the same, and its points are of one face.
    std::size_t count;
    std::array<ManifoldPoint<D>, capacity> items;

    std::span<ManifoldPoint<D>> points() { return {items.data(), count}; }
};

template <int D>
struct LevelTouch {
    Manifold<D> manifold;
    PartPair parts;  ///< Those of the deepest point.
};

/// The cosine from which the normals of contacts with `b` count as one.
template <int D>
float alike_cosine_for(const Geometry<D>& b) {
    return b.kind == ShapeKind::Ball ? tuning::alike_cosine_for_balls : tuning::alike_cosine;
}

/// Gathers the contact points of many parts into manifolds, by normal and material.
template <int D>
class PointClusters {
public:
    /// Normals whose cosine is over `alike` share a manifold. `more` is room for the clusters after the first, and may
    /// be null if all points have one normal and material.
    PointClusters(Array<PointCluster<D>>* more, const Margins& margins, float inner_radius, float alike)
        : more_(more),
          margins_(margins),
          same_place_(min(1.5f * margins.slop, inner_radius)),
          bearing_height_(min(margins.slop / (D == 2 ? 20 : 6), inner_radius / (D == 2 ? 100 : 300))),
          alike_(alike) {}

    [[nodiscard]] Index size() const { return count_; }
    void clear() {
        count_ = 0;
        is_partial_ = false;
    }

    /// `is_uneven` says that the point is not in one plane with the others, whatever their normals.
    void add(const Vector<D>& normal, PartPair parts, int material, const ManifoldPoint<D>& point,
             bool is_uneven = false) {
        Cluster& cluster = find(normal, material);
        cluster.is_flat = cluster.is_flat && !is_uneven && cluster.first_normal.dot(normal) > 1 - 1e-5f;
        // A point that bears no load must not tilt the normal of those that do.
        const float height = max(point.separation, 0.0f) * inverse_or_zero(bearing_height_);
        cluster.normal_sum += normal * ((1.01f - point.separation / margins_.speculative) / (1 + square(height)));
        if (point.separation < cluster.deepest) {
            cluster.deepest = point.separation;
            cluster.parts = parts;
        }
        // Parts that share an edge find the same points on it.
        for (ManifoldPoint<D>& known : cluster.points()) {
            if (length_squared(known.position - point.position) > square(same_place_) && known.id != point.id) continue;
            if (point.separation < known.separation - margins_.noise())
                known = {point.position, point.separation, known.id};
            return;
        }
        if (cluster.count == cluster.items.size()) {
            const Manifold<D> kept = reduce(cluster);
            std::ranges::copy(kept.points, cluster.items.begin());
            cluster.count = static_cast<std::size_t>(kept.count);
        }
        cluster.items[cluster.count++] = point;
    }

    /// Reduces cluster `i` to a manifold, in the frame that `placement` leads to.
    [[nodiscard]] LevelTouch<D> finish(Index i, const Placement<D>& placement) {
        LevelTouch<D> touch{reduce(at(i)), at(i).parts};
        touch.manifold.normal = placement.rotate(touch.manifold.normal);
        for (ManifoldPoint<D>& point : points_of(touch.manifold)) point.position = placement * point.position;
        return touch;
    }

    /// Whether `finish` left out points that the rest do not stand for.
    [[nodiscard]] bool is_partial() const { return is_partial_; }

private:
    using Cluster = PointCluster<D>;

    Cluster& at(Index i) { return i == 0 ? first_ : (*more_)[i - 1]; }

    Cluster& find(const Vector<D>& normal, int material) {
        for (Index i = 0; i < count_; ++i) {
            // Even a normal that rounding has spoilt must find its own cluster where there is room for no other.
            if ((at(i).first_normal.dot(normal) > alike_ && at(i).material == material) || more_ == nullptr)
                return at(i);
        }
        if (count_ > 0) more_->resize_for_overwrite(count_);
        Cluster& cluster = at(count_++);
        cluster.first_normal = normal;
        cluster.normal_sum.setZero();
        cluster.deepest = infinity;
        cluster.material = material;
        cluster.is_flat = true;
        cluster.count = 0;
        return cluster;
    }

    [[nodiscard]] Manifold<D> reduce(Cluster& cluster) {
        Manifold<D> manifold{cluster.normal_sum * (1 / length(cluster.normal_sum)), {}};
        manifold.points.fill(cluster.items[0]);
        const std::span<const ManifoldPoint<D>> points = cluster.points();
        if (points.size() <= manifold.points.size()) {
            for (const ManifoldPoint<D>& point : points)
                manifold.points[static_cast<std::size_t>(manifold.count++)] = point;
            return manifold;
        }

        // On a plane the outermost points stand for all. On uneven ground they may hang in the air, so for the choice
        // each point is drawn in towards the deepest by how far it is from bearing load.
        is_partial_ = is_partial_ || !cluster.is_flat;
        const Vector<D> hub = middle_of_deepest(points, manifold.normal, margins_);
        const float softness = cluster.is_flat ? 0 : inverse_or_zero(bearing_height_);
        std::array<ManifoldPoint<D>, Cluster::capacity> drawn_in;
        for (std::uint32_t i = 0; i < points.size(); ++i) {
            const float weight = 1 / (1 + softness * max(points[i].separation - max(cluster.deepest, 0.0f), 0.0f));
            drawn_in[i] = {(points[i].position - hub) * weight, points[i].separation, i};
        }
        choose(manifold, std::span(drawn_in).first(points.size()), cluster.deepest);
        for (ManifoldPoint<D>& point : points_of(manifold)) point = points[point.id];
        return manifold;
    }

    void choose(Manifold<D>& manifold, std::span<const ManifoldPoint<D>> points, [[maybe_unused]] float deepest) const {
        if constexpr (D == 3) {
            PointCandidates candidates(margins_);
            for (const ManifoldPoint<D>& point : points) candidates.add(point.position, point.separation, point.id);
            manifold = candidates.to_manifold(manifold.normal);
        } else {
            // The outermost of the deepest points, and the one farthest from it.
            const auto place = [&](const ManifoldPoint<2>& point) { return cross(manifold.normal, point.position)[0]; };
            manifold.points[0] = std::ranges::max(points, {}, [&](const ManifoldPoint<2>& point) {
                return point.separation <= deepest + margins_.tie ? abs(place(point)) : -1;
            });
            manifold.points[1] = std::ranges::max(points, {}, [&](const ManifoldPoint<2>& point) {
                return abs(place(point) - place(manifold.points[0]));
            });
            manifold.count = 2;
        }
    }

    Array<Cluster>* more_;
    bool is_partial_ = false;
    Margins margins_;
    float same_place_;
    /// A point this high counts half. If the next to land is left out, it sinks and is pushed back, and the body rocks
    /// for ever. In 2D there is only one to choose.
    float bearing_height_;
    float alike_;
    Index count_ = 0;
    Cluster first_;
};

}  // namespace strobe::detail

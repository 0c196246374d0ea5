#pragma once

#include <algorithm>

#include "collision/level_contacts.hpp"

namespace strobe::detail {

/// Gathers the contact points of many parts into a few manifolds, by normal and material.
template <int D>
class Clusters {
public:
    /// Normals whose cosine is over `alike` share a manifold.
    Clusters(const Margins& margins, float inner_radius, float alike)
        : margins_(margins), same_place_(min(1.5f * margins.slop, inner_radius)), alike_(alike) {}

    void add(const Vector<D>& normal, Index part, int material, const ManifoldPoint<D>& point) {
        Cluster* cluster = find(normal, material, point.separation);
        if (cluster == nullptr) return;
        cluster->is_flat = cluster->is_flat && cluster->first_normal.dot(normal) > 1 - 1e-5f;
        cluster->normal_sum += normal * (1.01f * margins_.speculative - point.separation);
        if (point.separation < cluster->deepest) {
            cluster->deepest = point.separation;
            cluster->part = part;
        }
        // Parts that share an edge find the same points on it.
        for (ManifoldPoint<D>& known : cluster->points()) {
            if (length_squared(known.position - point.position) > square(same_place_) && known.id != point.id) continue;
            if (point.separation < known.separation - margins_.noise())
                known = {point.position, point.separation, known.id};
            return;
        }
        if (cluster->count == cluster->items.size()) {
            const Manifold<D> kept = reduce(*cluster);
            std::ranges::copy(kept.points, cluster->items.begin());
            cluster->count = static_cast<std::size_t>(kept.count);
        }
        cluster->items[cluster->count++] = point;
    }

    /// `placement` leads to the frame that the contacts are wanted in.
    void write(LevelContacts<D>& contacts, const Placement<D>& placement) {
        contacts.count = count_;
        for (std::size_t i = 0; i < count_; ++i) {
            contacts.items[i] = {reduce(clusters_[i]), clusters_[i].part};
            Manifold<D>& manifold = contacts.items[i].manifold;
            manifold.normal = placement.rotate(manifold.normal);
            for (ManifoldPoint<D>& point : points_of(manifold)) point.position = placement * point.position;
        }
    }

    /// Whether `write` left out points that the rest do not stand for.
    [[nodiscard]] bool is_partial() const { return is_partial_; }

private:
    static constexpr std::size_t capacity = 32;

    struct Cluster {
        Vector<D> first_normal;
        Vector<D> normal_sum;  ///< Deeper points count for more.
        float deepest;
        Index part;
        int material;
        bool is_flat;  ///< All of its normals are the same.
        std::size_t count;
        std::array<ManifoldPoint<D>, capacity> items;

        std::span<ManifoldPoint<D>> points() { return {items.data(), count}; }
    };

    /// Null if there is no room for so shallow a point.
    Cluster* find(const Vector<D>& normal, int material, float separation) {
        for (Cluster& cluster : std::span(clusters_.data(), count_)) {
            if (cluster.first_normal.dot(normal) > alike_ && cluster.material == material) return &cluster;
        }
        const bool is_full = count_ == clusters_.size();
        Cluster& cluster = is_full ? *std::ranges::max_element(clusters_, {}, &Cluster::deepest) : clusters_[count_++];
        if (is_full && cluster.deepest <= separation) return nullptr;
        cluster.first_normal = normal;
        cluster.normal_sum.setZero();
        cluster.deepest = infinity;
        cluster.material = material;
        cluster.is_flat = true;
        cluster.count = 0;
        return &cluster;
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
        const float softness = cluster.is_flat ? 0 : 2 / margins_.slop;
        std::array<ManifoldPoint<D>, capacity> drawn_in;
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

    bool is_partial_ = false;
    Margins margins_;
    float same_place_;
    float alike_;
    std::size_t count_ = 0;
    std::array<Cluster, max_level_manifolds> clusters_;
};

}  // namespace strobe::detail

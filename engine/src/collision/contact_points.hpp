#pragma once

// What the manifold routines share: tolerances, feature ids, and making and choosing points.

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "collision/manifold.hpp"
#include "core/errors/assert.hpp"
#include "core/tuning.hpp"
#include "shapes/hulls/polytope.hpp"
#include "shapes/placement.hpp"

namespace strobe::detail {

/// The lengths by which the manifold routines decide.
struct Margins {
    explicit Margins(const Tolerances& tolerances)
        : speculative(tolerances.speculative_distance), slop(tolerances.slop), tie(0.1f * tolerances.slop) {}

    float speculative;
    float slop;
    /// Separations this close are equal, and the simpler or older feature wins. Faces are also this much wider when
    /// they clip, so that rounding does not decide whether a flush corner is inside.
    float tie;

    /// Below this length, a vector between two shapes has no reliable direction.
    [[nodiscard]] float noise() const { return 0.1f * tie; }
    /// In an overlap no deeper than this, an axis that is locally best is as good as the very best.
    [[nodiscard]] float shallow() const { return 2 * slop; }
};

// A feature is named by vertex indices alone, so that a point keeps its id whichever face was clipped to find it.
inline constexpr std::uint32_t face_feature = 0xffff;
constexpr std::uint32_t edge_feature(std::uint32_t from, std::uint32_t to) {
    return std::min(from, to) << 8 | std::max(from, to);
}
constexpr std::uint32_t vertex_feature(std::uint32_t vertex) {
    return edge_feature(vertex, vertex);
}
constexpr std::uint32_t contact_id(std::uint32_t feature_a, std::uint32_t feature_b) {
    return feature_a << 16 | feature_b;
}
/// For the closest points of two shapes, where no feature is known.
inline constexpr std::uint32_t closest_id = contact_id(face_feature, face_feature);

template <int D>
Manifold<D> empty_manifold(const Vector<D>& normal, float gap) {
    Manifold<D> manifold;
    manifold.normal = normal;
    manifold.gap = gap;
    return manifold;
}

/// Adds a point if it is near enough, given its place on the first shape's surface. There must be room.
template <int D>
void add_point(Manifold<D>& manifold, const Vector<D>& on_a, float separation, std::uint32_t id,
               const Margins& margins) {
    if (separation > margins.speculative) return;
    STROBE_ASSERT(manifold.count < max_manifold_points<D>);
    manifold.points[static_cast<std::size_t>(manifold.count++)] = {on_a + manifold.normal * (separation / 2),
                                                                   separation, id};
}

/// The manifold of shapes that are nearest at one place.
template <int D>
Manifold<D> point_manifold(const Vector<D>& normal, const Vector<D>& on_a, float separation, std::uint32_t id,
                           const Margins& margins) {
    Manifold<D> manifold = empty_manifold(normal, separation);
    add_point(manifold, on_a, separation, id, margins);
    return manifold;
}

template <int D>
std::span<ManifoldPoint<D>> points_of(Manifold<D>& manifold) {
    return {manifold.points.data(), static_cast<std::size_t>(manifold.count)};
}

template <int D>
std::span<const ManifoldPoint<D>> points_of(const Manifold<D>& manifold) {
    return {manifold.points.data(), static_cast<std::size_t>(manifold.count)};
}

/// The first of the deepest. There must be a point.
template <int D>
const ManifoldPoint<D>& deepest_point(const Manifold<D>& manifold) {
    STROBE_ASSERT(manifold.count > 0);
    const ManifoldPoint<D>* deepest = manifold.points.data();
    for (std::size_t i = 1; i < static_cast<std::size_t>(manifold.count); ++i) {
        if (manifold.points[i].separation < deepest->separation) deepest = &manifold.points[i];
    }
    return *deepest;
}

/// Whether a point is as deep as the shapes' whole `separation` along the normal. If so, no nearby normal is better.
template <int D>
bool reaches(const Manifold<D>& manifold, float separation, const Margins& margins) {
    float deepest = infinity;
    for (const ManifoldPoint<D>& point : points_of(manifold)) deepest = min(deepest, point.separation);
    return deepest <= separation + 2 * margins.tie;
}

template <int D>
void move_by(Manifold<D>& manifold, const Transform<D>& pose) {
    manifold.normal = pose.rotation * manifold.normal;
    for (ManifoldPoint<D>& point : points_of(manifold)) point.position = pose * point.position;
}

/// Turns a manifold of b against a, in b's frame, into that of a against b.
template <int D>
void swap_roles(Manifold<D>& manifold, const Placement<D>& b_in_a) {
    manifold.normal = -b_in_a.rotate(manifold.normal);
    for (ManifoldPoint<D>& point : points_of(manifold)) {
        point.position = b_in_a * point.position;
        point.id = std::rotl(point.id, 16);
    }
}

/// The points of a contact patch in 3D, before four are chosen.
class PointCandidates {
public:
    /// Two faces that overlap have no more corners than this.
    static constexpr std::size_t capacity = 2 * std::size_t{max_hull_vertices} + 8;

    // The points are left unset: clearing them would cost more than most collisions do.
    explicit PointCandidates(const Margins& margins) : margins_(margins) {}

    /// Ignores a point that is too far.
    void add(const Vector3& position, float separation, std::uint32_t id) {
        points_[count_] = {position, separation, id};
        count_ += separation <= margins_.speculative && count_ + 1 < capacity ? 1 : 0;
    }
    [[nodiscard]] bool is_empty() const { return count_ == 0; }

    /// Keeps a deepest point, and those that span the most area with it.
    [[nodiscard]] Manifold<3> to_manifold(const Vector3& normal) const {
        Manifold<3> manifold = empty_manifold(normal, 0);
        if (count_ > manifold.points.size()) {
            choose_four(manifold);
        } else {
            for (std::size_t i = 0; i < count_; ++i) manifold.points[i] = points_[i];
            manifold.count = static_cast<int>(count_);
        }
        return manifold;
    }

private:
    STROBE_NOINLINE void choose_four(Manifold<3>& manifold) const;

    Margins margins_;
    std::size_t count_ = 0;
    std::array<ManifoldPoint<3>, capacity> points_;
};

}  // namespace strobe::detail

#pragma once

// The side of a collision with a level shape that is the same for every kind of convex shape.

#include <array>
#include <span>

#include "collision/composite/convex_vs_part.hpp"
#include "collision/composite/point_clusters.hpp"
#include "collision/composite/surroundings.hpp"

namespace strobe::detail {

template <int D>
struct LevelPair {
    const Geometry<D>& level;
    const Geometry<D>& b;
    const Transform<D>& b_in_level;
    const Tolerances& tolerances;
    const Surroundings<D>* surroundings;
    Index only;  ///< If it is not `no_index`, no other part makes contacts.
    Vector<D> travel;
    Vector<D> last_normal = Vector<D>::Zero();
    bool keeps_side = false;  ///< Parts that face against `last_normal` make no contacts.
};

/// Lets all kinds of convex shape share the code of the search for rims.
template <int D>
class RimCollision {
public:
    virtual void touch_rims(const NearQuad<D>& behind) = 0;

protected:
    ~RimCollision() = default;
};

/// Judges the points that one part after another gives, by the parts around it, and adds the real ones to the clusters.
/// All is in the convex shape's frame.
template <int D>
class PartContacts {
public:
    PartContacts(const LevelPair<D>& pair, const InnerBall<D>& ball, PointClusters<D>& clusters)
        : pair_(pair),
          margins_(pair.tolerances),
          placement_(Placement<D>::of(pair.b_in_level)),
          inner_ball_(ball),
          travel_(placement_.unrotate(pair.travel)),
          last_normal_(placement_.unrotate(pair.last_normal)),
          clusters_(clusters) {}

    [[nodiscard]] const Vector<D>& travel() const { return travel_; }
    [[nodiscard]] STROBE_INLINE auto in_own_frame(const PartQuad<D>& quad) const {
        auto corners = quad.corners;
        STROBE_UNROLL
        for (Vector<D, Quad>& corner : corners)
            corner = placement_.unrotate(Vector<D, Quad>(corner - spread(placement_.origin)));
        return corners;
    }
    template <class T>
    [[nodiscard]] auto faces_against(const Vector<D, T>& normal) const {
        return normal.dot(last_normal_.template cast<T>()) < T(-tuning::smooth_cosine);
    }

    /// That of the shape, on a face with this normal.
    [[nodiscard]] float rolling_radius_on(const Vector<D>& normal) const;

    // The parts that are at hand. With no room for all, they come in lots.
    [[nodiscard]] std::span<const NearPart<D>> gathered() const { return {near_.data(), near_count_}; }
    [[nodiscard]] bool is_full() const { return near_count_ == near_.size(); }
    void gather(const NearPart<D>& part) { near_[near_count_++] = part; }
    void forget_parts() { near_count_ = 0; }
    /// Those within `box` that have the shape's middle behind their planes, and beside them.
    void offer_parts_behind(const Aabb<D>& box, RimCollision<D>& rims) const;

    // The points of one part.
    [[nodiscard]] std::span<const ManifoldPoint<D>> points() const { return {points_.data(), point_count_}; }
    void forget_points() { point_count_ = 0; }
    void keep(const Vector<D>& normal, const Vector<D>& on_part, float separation, std::uint32_t id) {
        if (separation <= margins_.speculative && point_count_ < points_.size())
            points_[point_count_++] = {on_part + normal * (separation / 2), separation, id};
    }
    /// Of a hull. See near_vertices.hpp.
    void keep_near_vertices(const PartPlanes<D>& part, float margin, float floor);

    /// Whether the contact at `point`, on an edge or a corner of the part, is more than a ghost. See surroundings.hpp.
    [[nodiscard]] bool is_exposed(const NearPart<D>& near, const PartAxis<D>& axis, const Vector<D>& point) const;
    /// The same for one of the parts behind, unless a gathered part gives that contact.
    [[nodiscard]] bool leans_on_rim(const NearPart<D>& near, const PartAxis<D>& axis, const Vector<D>& point) const;
    /// Whether `point` is on a side of the part that has nothing beyond it.
    [[nodiscard]] bool is_on_rim(const PartPlanes<D>& part, const Vector<D>& point) const;
    /// Whether a face of the shape lies on a neighbour that starts at the part's top edge, as over a chamfer. The part
    /// then falls away under the shape, and its own face would push that sideways.
    [[nodiscard]] bool is_borne_by_neighbor(const PartPlanes<D>& part, const PartAxis<D>& axis) const;
    /// At the points. The surroundings may bury it in any case.
    [[nodiscard]] bool is_face_buried(const PartPlanes<D>& part, bool by_level_too) const;

    // `is_uneven` is as `PointClusters::add` takes it.
    void add_points(const NearPart<D>& near, const Vector<D>& normal, bool is_uneven);
    void add_corner_points(const NearPart<D>& near, const Vector<D>& normal);
    void add_point(const Vector<D>& normal, Index part, const ManifoldPoint<D>& point, bool is_uneven);

    [[nodiscard]] bool has_any() const { return clusters_.size() > 0; }
    [[nodiscard]] bool has_grazed() const { return has_grazed_; }
    /// Whether parts that face along the last normal and against it are together too deep to be of two sheets.
    [[nodiscard]] bool is_pierced() const { return deepest_along_ + deepest_against_ < -inner_ball_.radius; }

private:
    [[nodiscard]] bool contains(const PartPlanes<D>& part, const Vector<D>& point) const;
    [[nodiscard]] bool is_covered(const SeamProbe<D>& own, bool by_level_too) const;
    [[nodiscard]] bool is_covered_nearby(const SeamProbe<D>& probe, const Vector<D>& normal) const;
    [[nodiscard]] bool is_under_other_material(const NearPart<D>& own, const Vector<D>& point) const;

    const LevelPair<D>& pair_;
    Margins margins_;
    Placement<D> placement_;
    InnerBall<D> inner_ball_;
    Vector<D> travel_;
    Vector<D> last_normal_;
    PointClusters<D>& clusters_;
    bool has_grazed_ = false;
    float deepest_along_ = infinity;  ///< The least separation from a part that does not face against the last normal.
    float deepest_against_ = infinity;

    std::size_t near_count_ = 0;
    std::array<NearPart<D>, 48> near_;
    std::size_t point_count_ = 0;
    std::array<ManifoldPoint<D>, std::size_t{max_hull_vertices} + 8> points_;
};

}  // namespace strobe::detail

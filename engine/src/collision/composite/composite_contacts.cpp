#include "collision/composite/composite_contacts.hpp"

#include "collision/composite/burial.hpp"
#include "collision/composite/graze.hpp"
#include "collision/composite/part_seams.hpp"
#include "collision/convex/collide.hpp"
#include "collision/convex/near_vertices.hpp"
#include "shapes/part_materials.hpp"

namespace strobe::detail {
namespace {

template <int D>
class CompositeCollision {
public:
    CompositeCollision(LevelContacts<D>& contacts, LevelContacts<D>& of_part, const CompositePair<D>& pair)
        : contacts_(contacts),
          of_part_(of_part),
          pair_(pair),
          tolerances_(pair.tolerances),
          inner_radius_(inner_ball(pair.b).radius),
          clusters_(&contacts.clusters, Margins(pair.tolerances), inner_radius_, alike_cosine_for(pair.b)) {}

    void run() {
        const float reach = tolerances_.recycle_distance;
        contacts_.clearance = reach;
        contacts_.parts_tested = 0;
        pair_.for_each_part_of_b(pair_.b_in_a, reach, [&](const ConvexPart<D>& b, const Transform<D>& pose) {
            if (is_level(pair_.a)) return collide_with_level(b, pose);
            for_each_convex_part(pair_.a, bounds_of(b.geometry, pose).grown(reach),
                                 [&](const ConvexPart<D>& a) { collide_parts(a, b, a.pose.to_local(pose)); });
        });
        contacts_.take_touches(clusters_, Placement<D>::identity(), tolerances_);
        if (may_be_buried()) push_out_if_buried();
    }

private:
    /// Two parts that oppose each other may each have half of the depth, or half of a thin body.
    [[nodiscard]] bool may_be_buried() const {
        if (deepest_ > -min(tolerances_.slop, inner_radius_) / 2) return false;
        return deepest_ < -min(burial_depth(pair_.a, pair_.b, tolerances_), inner_radius_) / 2;
    }

    void push_out_if_buried() {
        const std::optional<LevelTouch<D>> touch = find_way_out<D>(pair_, contacts_.touches);
        if (!touch) return;
        contacts_.touches.clear();
        contacts_.touches.push_back(*touch);
        limit_clearance(tolerances_.slop);
    }

    void collide_with_level(const ConvexPart<D>& b, const Transform<D>& pose) {
        collide_level(of_part_, pair_.a, b.geometry, pose, tolerances_, pair_.around_a, pair_.travel,
                      pair_.last_normal);
        contacts_.parts_tested += of_part_.parts_tested;
        limit_clearance(of_part_.clearance);
        for (const auto& [manifold, parts] : of_part_.touches) {
            const Index part_b = b.number_at(pose.to_local(deepest_point(manifold).position));
            add(manifold, Transform<D>::identity(), {parts.a, part_b}, b.feature, is_plain_hull(b.geometry));
        }
    }

    void collide_parts(const ConvexPart<D>& a, const ConvexPart<D>& b, const Transform<D>& b_in_a) {
        ++contacts_.parts_tested;
        FeatureCache features;
        Manifold<D> manifold = collide(a.geometry, b.geometry, b_in_a, tolerances_, features);
        if (manifold.count == 0) return limit_clearance(max(manifold.gap, tolerances_.speculative_distance));
        deepest_ = min(deepest_, deepest_point(manifold).separation);

        const bool is_uneven = pair_.is_on_floor && (is_plain_hull(a.geometry) || is_plain_hull(b.geometry));
        if (is_uneven && add_near_vertices(manifold, a.geometry, b.geometry, b_in_a, tolerances_) == 0)
            limit_clearance(tolerances_.slop);
        const PartSeams<D> around_a(pair_.a, a, pair_.around_a);
        const PartSeams<D> around_b(pair_.b, b, pair_.around_b);
        remove_ghosts(manifold, a.geometry, b.geometry, b_in_a, tolerances_, around_a.get(), around_b.get());
        if (manifold.count == 0 || is_grazed(ConvexProxy<D>::of(a.geometry), b.geometry, Placement<D>::of(b_in_a),
                                             manifold.normal, a.pose.rotation.inverse() * pair_.travel, tolerances_))
            return limit_clearance(tolerances_.slop);

        const Vector<D> middle = middle_of_deepest<D>(points_of(manifold), manifold.normal, Margins(tolerances_));
        add(manifold, a.pose, {a.number_at(middle), b.number_at(b_in_a.to_local(middle))},
            combined_feature(a.feature, b.feature), is_uneven);
    }

    /// `manifold` is in the frame that `pose` leads from.
    void add(const Manifold<D>& manifold, const Transform<D>& pose, PartPair parts, std::uint32_t feature,
             bool is_uneven) {
        const std::size_t materials =
            material_index_of(pair_.a, parts.a) * (max_palette + 1) + material_index_of(pair_.b, parts.b);
        const Vector<D> normal = pose.rotation * manifold.normal;
        // The points of several parts are in no one plane.
        is_uneven = is_uneven || (std::exchange(has_points_, true) && is_composite(pair_.b));
        for (const ManifoldPoint<D>& point : points_of(manifold)) {
            clusters_.add(normal, parts, static_cast<int>(materials),
                          {pose * point.position, min(point.separation, tolerances_.speculative_distance),
                           combined_feature(feature, point.id)},
                          is_uneven);
        }
    }

    void limit_clearance(float distance) { contacts_.clearance = min(contacts_.clearance, distance); }

    LevelContacts<D>& contacts_;
    LevelContacts<D>& of_part_;
    const CompositePair<D>& pair_;
    const Tolerances& tolerances_;
    float inner_radius_;  ///< Of b.
    PointClusters<D> clusters_;
    bool has_points_ = false;
    float deepest_ = 0;  ///< The least separation of two convex parts.
};

}  // namespace

template <int D>
void collide_composite(LevelContacts<D>& contacts, LevelContacts<D>& of_part, const CompositePair<D>& pair) {
    CompositeCollision<D>(contacts, of_part, pair).run();
}

template void collide_composite(LevelContacts<2>&, LevelContacts<2>&, const CompositePair<2>&);
template void collide_composite(LevelContacts<3>&, LevelContacts<3>&, const CompositePair<3>&);

}  // namespace strobe::detail

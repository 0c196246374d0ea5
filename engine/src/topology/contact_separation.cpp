#include "topology/contact_separation.hpp"

#include "collision/casts/ray_cast.hpp"
#include "collision/contact_points.hpp"
#include "collision/convex/collide.hpp"
#include "collision/distance.hpp"

namespace strobe::detail {

template <int D>
float current_separation(const State<D>& state, Index patch) {
    const PairCache<D>& cache = state.pairs.cache_of_patch(patch);
    const ColliderRecord<D>& a = state.colliders[cache.collider_a];
    const ColliderRecord<D>& b = state.colliders[cache.collider_b];
    const Transform<D> b_in_a = a.world_pose.to_local(b.world_pose);
    if (is_convex(a.geometry) && is_convex(b.geometry)) {
        FeatureCache features;
        const Manifold<D> manifold = collide(a.geometry, b.geometry, b_in_a, state.settings.tolerances, features);
        if (manifold.count > 0) return deepest_point(manifold).separation;
        return closest_points(ConvexProxy<D>::of(a.geometry), ConvexProxy<D>::of(b.geometry), Placement<D>::of(b_in_a),
                              manifold.normal)
            .distance;
    }

    const PatchGeometry<D>& geometry = state.pairs.patches[patch].geometry;
    const RelativeFrame<D> frame_b = state.bodies.frames[cache.body_a].to_local(state.bodies.frames[cache.body_b]);
    const Vector<D> opening = geometry.opening(tangents_of(geometry.normal), frame_b);
    float least = unused_separation;
    for (const auto& point : geometry.points)
        least = min(least, point.separation + opening[0] + point.lever.dot(opening.template tail<D - 1>()));
    if (!is_convex(b.geometry)) return least;

    // It may have rolled or tipped onto a point that the patch lacks, so the level is looked for under its lowest.
    const Vector<D> down = state.colliders.local_pose_of(a).rotation.inverse() * Vector<D>(-geometry.normal);
    const Vector<D> core = ConvexProxy<D>::of(b.geometry).support(b_in_a.rotation.inverse() * down);
    const Vector<D> lowest = b_in_a * core + down * b.geometry.rounding;
    const float above = down.dot(lowest - b_in_a * inner_ball(b.geometry).center);
    const float span = above + least;
    const auto hit = span > 0 ? cast_ray<D>(a.geometry, lowest - down * above, down * span, 1) : std::nullopt;
    return hit && -down.dot(hit->normal) > tuning::warm_start_cosine ? hit->fraction * span - above : least;
}

template float current_separation(const State<2>&, Index);
template float current_separation(const State<3>&, Index);

}  // namespace strobe::detail

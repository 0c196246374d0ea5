#include "topology/contact_separation.hpp"

#include "collision/collide.hpp"
#include "collision/contact_points.hpp"
#include "collision/distance.hpp"
#include "topology/placed_patch.hpp"

namespace strobe::detail {

template <int D>
float current_separation(const State<D>& state, Index patch) {
    const PairCache<D>& cache = state.pairs.cache_of_patch(patch);
    const ColliderRecord<D>& a = state.colliders[cache.collider_a];
    const ColliderRecord<D>& b = state.colliders[cache.collider_b];
    if (!is_level(a.geometry) && !is_level(b.geometry)) {
        const Transform<D> b_in_a = a.world_pose.to_local(b.world_pose);
        FeatureCache features;
        const Manifold<D> manifold = collide(a.geometry, b.geometry, b_in_a, state.settings.tolerances, features);
        if (manifold.count > 0) return deepest_point(manifold).separation;
        return closest_points(ConvexProxy<D>::of(a.geometry), ConvexProxy<D>::of(b.geometry), Placement<D>::of(b_in_a),
                              manifold.normal)
            .distance;
    }

    const PatchGeometry<D>& geometry = state.pairs.patches[patch].geometry;
    const Frame<D> b_in_a = state.bodies.frames[cache.body_a].to_local(state.bodies.frames[cache.body_b]);
    const Vector<D> opening = geometry.opening(tangents_of(geometry.normal), b_in_a);
    float least = unused_separation;
    for (const auto& point : geometry.points)
        least = min(least, point.separation + opening[0] + point.lever.dot(opening.template tail<D - 1>()));
    if (rolling_radius(b.geometry) == 0 || b.geometry.rounding > 0) return least;

    // A cylinder or a cone may have rolled off those points. They are midway between the surfaces, which gives a's
    // plane.
    const PlacedPatch<D> placed(state, patch);
    const Vector<D> normal = placed.normal();
    const float height = normal.dot(b.world_pose.position - placed.point(0)) + geometry.points[0].separation / 2;
    return height - ConvexProxy<D>::of(b.geometry).extent(b.world_pose.rotation.inverse() * Vector<D>(-normal));
}

template float current_separation(const State<2>&, Index);
template float current_separation(const State<3>&, Index);

}  // namespace strobe::detail

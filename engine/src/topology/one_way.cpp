#include "topology/one_way.hpp"

#include "collision/casts/ray_cast.hpp"
#include "collision/contact_points.hpp"

namespace strobe::detail {
namespace {

/// Whether a body that travels more across a one-way platform's direction than against it has met its rim, which it is
/// to pass, and not a face. `outward` is the contact's normal, and the surface is within `reach` of `point`.
template <int D>
bool clips_rim(const ColliderRecord<D>& platform, const Vector<D>& one_way, const WorldTransform<D>& pose,
               const WorldPoint<D>& point, const Vector<D>& outward, const Vector<D>& travel, float reach) {
    const Vector<D> direction = pose.rotation * one_way * (1 / length(one_way));
    const float descent = max(-travel.dot(direction), 0.0f);
    if (outward.dot(direction) > tuning::one_way_face_cosine || 2 * square(descent) >= length_squared(travel))
        return false;
    if (platform.geometry.rounding > 0) return true;

    const Vector<D> normal = pose.rotation.inverse() * outward;
    const auto hit = cast_ray<D>(platform.geometry, pose.to_local(point) + normal * reach, normal * (-2 * reach), 1);
    return !hit || hit->normal.dot(normal) <= tuning::one_way_face_cosine;
}

}  // namespace

template <int D>
bool one_way_holds(const State<D>& state, const ContactPair<D>& contact_pair, bool was_touching, float travelled) {
    const ColliderRecord<D>& a = state.colliders[contact_pair.a];
    const ColliderRecord<D>& b = state.colliders[contact_pair.b];
    if (!a.is_one_way && !b.is_one_way) return true;

    const Vector<D> normal = contact_pair.pose_a.rotation * contact_pair.manifold.normal;
    const auto one_way_of = [&](const ColliderRecord<D>& platform) {
        return state.colliders.traits_of(platform).one_way;
    };
    const auto faces = [&](const ColliderRecord<D>& platform, const Vector<D>& outward) {
        const Vector<D> direction = platform.world_pose.rotation * one_way_of(platform);
        return !platform.is_one_way || direction.dot(outward) > tuning::one_way_cosine * length(direction);
    };
    if (!faces(a, normal) || !faces(b, -normal)) return false;
    if (was_touching) return true;

    const ManifoldPoint<D>& deepest = deepest_point(contact_pair.manifold);
    const WorldPoint<D> point = contact_pair.pose_a * deepest.position;
    const auto travel_of = [&](Index body) {
        return state.bodies.travels[body].at(state.bodies.arm_to(body, point)).linear;
    };
    const Vector<D> travel = travel_of(b.body) - travel_of(a.body);

    // It must have come from outside: it is hardly in now, or was hardly in before its last move.
    const float margin = state.settings.tolerances.speculative_distance;
    if (deepest.separation + travelled * max(-normal.dot(travel), 0.0f) <= -margin) return false;
    const float reach = abs(deepest.separation) + margin;
    return !(a.is_one_way && clips_rim<D>(a, one_way_of(a), contact_pair.pose_a, point, normal, travel, reach)) &&
           !(b.is_one_way && clips_rim<D>(b, one_way_of(b), b.world_pose, point, -normal, -travel, reach));
}

template bool one_way_holds(const State<2>&, const ContactPair<2>&, bool, float);
template bool one_way_holds(const State<3>&, const ContactPair<3>&, bool, float);

}  // namespace strobe::detail

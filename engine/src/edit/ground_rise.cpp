#include "edit/ground_rise.hpp"

#include <map>

#include "collision/casts/ray_cast.hpp"
#include "edit/body_editor.hpp"
#include "state/proxy_box.hpp"

namespace strobe::detail {
namespace {

/// How far the surface of `field` is from `point` along `up`, if that is within `reach` either way.
std::optional<float> surface_above(const Geometry<3>& field, const Vector<3>& point, const Vector<3>& up, float reach) {
    const auto hit = cast_ray<3>(field, point + up * reach, up * (-2 * reach), 1);
    return hit ? std::optional(reach * (1 - 2 * hit->fraction)) : std::nullopt;
}

}  // namespace

void lift_buried_bodies(State<3>& state, Index ground, const Geometry<3>& before, const Aabb<3>& region) {
    const ColliderRecord<3>& field = state.colliders[ground];
    if (!state.bodies[field.body].enabled) return;
    const Vector<3> up = Vector<3>::UnitY() * (before.a[1] < 0 ? -1.0f : 1.0f);
    const Aabb<3> turned = moved(region, Placement<3>::of(field.world_pose.turn_alone()));
    // By body, since the order must not depend on the shape of the trees.
    std::map<Index, float> lifts;
    state.broad_phase.query(world_box(field.world_pose.position, turned), [&](Index collider) {
        const ColliderRecord<3>& other = state.colliders[collider];
        if (other.is_sensor || !state.bodies[other.body].is_dynamic() ||
            state.pairs.find(field.body, other.body, ground, collider) == no_index)
            return;
        const InnerBall<3> ball = inner_ball(other.geometry);
        const Vector<3> middle = field.world_pose.to_local(other.world_pose) * ball.center;
        const float reach = 2 * (region.size()[1] + ball.radius);
        const std::optional<float> was = surface_above(before, middle, up, reach);
        const std::optional<float> now = surface_above(field.geometry, middle, up, reach);
        if (!was || !now || *was > 0) return;
        // It keeps the clearance that it had, up to its inner radius. Contacts can resolve half of that.
        const float clearance = min(-*was, ball.radius);
        if (*now > -clearance / 2) lifts[other.body] = max(lifts[other.body], *now + clearance);
    });
    for (const auto& [body, lift] : lifts) {
        WorldTransform<3> pose = state.bodies[body].pose;
        pose.position = pose.position + field.world_pose.rotation * (up * lift);
        BodyEditor<3>(state).teleport(body, pose);
    }
}

}  // namespace strobe::detail

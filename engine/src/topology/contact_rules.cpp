#include "topology/contact_rules.hpp"

#include <algorithm>

#include "collision/ray_cast.hpp"
#include "core/call.hpp"
#include "math/convert.hpp"

namespace strobe::detail {
namespace {

float mixed(float a, float b, Mix rule, Mix by_default) {
    switch (rule == Mix::Default ? by_default : rule) {
        case Mix::Average: return (a + b) / 2;
        case Mix::GeometricMean: return sqrt(a * b);
        case Mix::Minimum: return min(a, b);
        case Mix::Product: return a * b;
        default: return max(a, b);
    }
}

/// Whether a body that travels more across a one-way platform's direction than against it has met its rim, which it is
/// to pass, and not a face. `outward` is the contact's normal, and the surface is within `reach` of `point`.
template <int D>
bool clips_rim(const ColliderRecord<D>& platform, const Transform<D>& pose, const Vector<D>& point,
               const Vector<D>& outward, const Vector<D>& travel, float reach) {
    constexpr float aligned = 0.999f;
    const Vector<D> direction = pose.rotation * platform.one_way * (1 / length(platform.one_way));
    const float descent = max(-travel.dot(direction), 0.0f);
    if (outward.dot(direction) > aligned || 2 * square(descent) >= length_squared(travel)) return false;
    if (platform.geometry.rounding > 0) return true;

    const Vector<D> normal = pose.rotation.inverse() * outward;
    const auto hit = cast_ray<D>(platform.geometry, pose.to_local(point) + normal * reach, normal * (-2 * reach), 1);
    return !hit || hit->normal.dot(normal) <= aligned;
}

}  // namespace

template <int D>
bool ContactRules<D>::ask_filter(Index a, Index b) const {
    const ColliderPair pair = state_.colliders[b].is_sensor ? state_.collider_pair(b, a) : state_.collider_pair(a, b);
    bool passes = false;
    timer_.time_callback([&] { passes = filter_pair_(pair); });
    return passes;
}

template <int D>
Surface<D> ContactRules<D>::mix(const ContactPair<D>& contact_pair) const {
    const Material<D>& a = contact_pair.material_a;
    const Material<D>& b = state_.colliders[contact_pair.b].material;
    Surface<D> surface{
        mixed(a.friction, b.friction, std::max(a.friction_mix, b.friction_mix), Mix::GeometricMean),
        mixed(a.restitution, b.restitution, std::max(a.restitution_mix, b.restitution_mix), Mix::Maximum),
        max(a.rolling_resistance, b.rolling_resistance), Vector<D>::Zero()};
    if (a.surface_velocity != Vec<D>{} || b.surface_velocity != Vec<D>{}) {
        surface.velocity = contact_pair.pose_a.rotation * to_engine(a.surface_velocity) -
                           state_.colliders[contact_pair.b].world_pose.rotation * to_engine(b.surface_velocity);
    }
    return surface;
}

template <int D>
bool ContactRules<D>::holds(const ContactPair<D>& contact_pair, bool was_touching, float travelled) const {
    const ColliderRecord<D>& a = state_.colliders[contact_pair.a];
    const ColliderRecord<D>& b = state_.colliders[contact_pair.b];
    if (!a.is_one_way && !b.is_one_way) return true;

    const Vector<D> normal = contact_pair.pose_a.rotation * contact_pair.manifold.normal;
    const auto faces = [](const ColliderRecord<D>& platform, const Vector<D>& outward) {
        const Vector<D> direction = platform.world_pose.rotation * platform.one_way;
        return !platform.is_one_way || direction.dot(outward) > tuning::one_way_cosine * length(direction);
    };
    if (!faces(a, normal) || !faces(b, -normal)) return false;
    if (was_touching) return true;

    const ManifoldPoint<D>& deepest = deepest_point(contact_pair.manifold);
    const Vector<D> point = contact_pair.pose_a * deepest.position;
    const auto travel_of = [&](Index body) {
        return state_.bodies.travels[body].at(point - state_.bodies.frames[body].center).linear;
    };
    const Vector<D> travel = travel_of(b.body) - travel_of(a.body);

    // It must have come from outside: it is hardly in now, or was hardly in before its last move.
    const float margin = state_.settings.tolerances.speculative_distance;
    if (deepest.separation + travelled * max(-normal.dot(travel), 0.0f) <= -margin) return false;
    const float reach = abs(deepest.separation) + margin;
    return !(a.is_one_way && clips_rim<D>(a, contact_pair.pose_a, point, normal, travel, reach)) &&
           !(b.is_one_way && clips_rim<D>(b, b.world_pose, point, -normal, -travel, reach));
}

template <int D>
bool ContactRules<D>::edit(const ContactPair<D>& contact_pair, Surface<D>& surface) const {
    if (!is_edited(state_.colliders[contact_pair.a], state_.colliders[contact_pair.b])) return true;
    const ManifoldPoint<D>& deepest = deepest_point(contact_pair.manifold);
    ContactEdit<D> contact{state_.collider_pair(contact_pair.a, contact_pair.b),
                           to_public(contact_pair.pose_a * deepest.position),
                           to_public(contact_pair.pose_a.rotation * contact_pair.manifold.normal),
                           deepest.separation,
                           true,
                           surface.friction,
                           surface.restitution,
                           surface.rolling_resistance,
                           to_public(surface.velocity)};
    timer_.time_callback([&] { edit_contact_(contact); });

    Call call(errors_, state_.settings.tolerances, "WorldDef::edit_contact");
    call.set_subject("collider", contact_pair.a, state_.names[state_.colliders[contact_pair.a].name]);
    if (call.in_range("friction", contact.friction, 0.0f, square(Call::large)) &&
        call.in_range("restitution", contact.restitution, 0.0f, 1.0f) &&
        call.in_range("rolling_resistance", contact.rolling_resistance, 0.0f, Call::large) &&
        call.within("surface_velocity", contact.surface_velocity, 4 * Call::large)) {
        surface = {contact.friction, contact.restitution, contact.rolling_resistance,
                   to_engine(contact.surface_velocity)};
    }
    return contact.enabled;
}

template class ContactRules<2>;
template class ContactRules<3>;

}  // namespace strobe::detail

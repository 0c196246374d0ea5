#include "topology/contact_rules.hpp"

#include <algorithm>

#include "core/errors/call.hpp"
#include "math/convert.hpp"
#include "shapes/outline.hpp"
#include "topology/one_way.hpp"

namespace strobe::detail {
namespace {

float mixed(float a, float b, Mix rule, Mix by_default) {
    switch (rule == Mix::Default ? by_default : rule) {
        case Mix::Average:
        case Mix::OverridingAverage: return (a + b) / 2;
        case Mix::GeometricMean: return sqrt(a * b);
        case Mix::Minimum:
        case Mix::OverridingMinimum: return min(a, b);
        case Mix::Product: return a * b;
        case Mix::Default:
        case Mix::Maximum: break;
    }
    return max(a, b);
}

}  // namespace

template <int D>
float mixed_friction(float own, const Material<D>& other) {
    return mixed(own, other.friction, other.friction_mix, Mix::GeometricMean);
}

template <int D>
bool ContactRules<D>::ask_filter(Index a, Index b) const {
    const ColliderPair pair = state_.colliders[b].is_sensor ? state_.collider_pair(b, a) : state_.collider_pair(a, b);
    const auto ask_game = [&] {
        Answer<D> answer;
        timer_.time_callback([&] { answer.passes = filter_pair_(pair); });
        return answer;
    };
    return answers.ask({pair.collider_a.index, pair.collider_b.index, asks_filter}, ask_game).passes;
}

template <int D>
std::optional<Surface<D>> ContactRules<D>::surface_of(const ContactPair<D>& contact_pair, bool was_touching,
                                                      float travelled) const {
    Surface<D> surface = mix(contact_pair);
    if (is_special(state_.colliders[contact_pair.a], state_.colliders[contact_pair.b]) &&
        !(one_way_holds(state_, contact_pair, was_touching, travelled) && edit(contact_pair, surface)))
        return std::nullopt;
    return surface;
}

template <int D>
std::optional<Surface<D>> ContactRules<D>::edited_surface(Index a, Index b, Index part, const WorldPoint<D>& point,
                                                          const Vector<D>& normal, float separation) const {
    const ColliderRecord<D>& record = state_.colliders[a];
    const WorldTransform<D>& pose = record.world_pose;
    const Manifold<D> manifold{pose.rotation.inverse() * normal, {{{pose.to_local(point), separation, closest_id}}}, 1};
    const ContactPair<D> contact_pair{a, b, pose, manifold, {part}};
    Surface<D> surface = mix(contact_pair);
    return edit(contact_pair, surface) ? std::optional(surface) : std::nullopt;
}

template <int D>
Surface<D> ContactRules<D>::mix(const ContactPair<D>& contact_pair) const {
    const Material<D>& a = state_.colliders.material_at(state_.colliders[contact_pair.a], contact_pair.parts.a);
    const Material<D>& b = state_.colliders.material_at(state_.colliders[contact_pair.b], contact_pair.parts.b);
    Surface<D> surface{
        mixed(a.friction, b.friction, std::max(a.friction_mix, b.friction_mix), Mix::GeometricMean),
        mixed(a.restitution, b.restitution, std::max(a.restitution_mix, b.restitution_mix), Mix::Maximum),
        max(a.rolling_resistance, b.rolling_resistance), 0, Vector<D>::Zero()};
    if (a.static_friction > a.friction || b.static_friction > b.friction) {
        surface.static_friction = mixed(max(a.static_friction, a.friction), max(b.static_friction, b.friction),
                                        std::max(a.friction_mix, b.friction_mix), Mix::GeometricMean);
    }
    if (a.surface_velocity != Vec<D>{} || b.surface_velocity != Vec<D>{}) {
        surface.velocity = contact_pair.pose_a.rotation * to_engine(a.surface_velocity) -
                           state_.colliders[contact_pair.b].world_pose.rotation * to_engine(b.surface_velocity);
    }
    return surface;
}

template <int D>
Answer<D> ContactRules<D>::ask_edit(const ContactPair<D>& contact_pair, const Surface<D>& surface) const {
    const ManifoldPoint<D>& deepest = deepest_point(contact_pair.manifold);
    const PartPair parts = contact_pair.parts;
    ContactEdit<D> contact{state_.collider_pair(contact_pair.a, contact_pair.b),
                           state_.settings.origin.to_game(contact_pair.pose_a * deepest.position),
                           to_public(contact_pair.pose_a.rotation * contact_pair.manifold.normal),
                           deepest.separation,
                           true,
                           surface.friction,
                           surface.restitution,
                           surface.rolling_resistance,
                           to_public(surface.velocity),
                           part_number(parts),
                           state_.colliders.material_at(state_.colliders[contact_pair.a], parts.a).id,
                           state_.colliders.material_at(state_.colliders[contact_pair.b], parts.b).id,
                           part_number(parts.a),
                           part_number(parts.b)};
    timer_.time_callback([&] { edit_contact_(contact); });
    const EditedSurface<D> before{surface.friction, surface.restitution, surface.rolling_resistance,
                                  to_public(surface.velocity)};
    const EditedSurface<D> after{contact.friction, contact.restitution, contact.rolling_resistance,
                                 contact.surface_velocity};
    return {contact.enabled, after == before ? std::nullopt : std::optional(after)};
}

template <int D>
bool ContactRules<D>::edit(const ContactPair<D>& contact_pair, Surface<D>& surface) const {
    if (!is_edited(state_.colliders[contact_pair.a], state_.colliders[contact_pair.b])) return true;
    const auto [part_a, part_b] = contact_pair.parts;
    const Index place = part_b == no_index ? part_a : combined_feature(part_a, part_b) / 2;
    const auto [passes, edited] =
        answers.ask({contact_pair.a, contact_pair.b, place}, [&] { return ask_edit(contact_pair, surface); });
    if (!edited) return passes;

    Call call(errors_, state_.settings.tolerances, "WorldDef::edit_contact");
    call.set_subject("collider", contact_pair.a, state_.names[state_.colliders[contact_pair.a].name]);
    if (call.in_range("friction", edited->friction, 0.0f, square(Call::large)) &&
        call.in_range("restitution", edited->restitution, 0.0f, 1.0f) &&
        call.in_range("rolling_resistance", edited->rolling_resistance, 0.0f, Call::large) &&
        call.within("surface_velocity", edited->velocity, 4 * Call::large)) {
        // A coefficient that the game sets is the only one.
        const float static_friction = edited->friction == surface.friction ? surface.static_friction : 0;
        surface = {edited->friction, edited->restitution, edited->rolling_resistance, static_friction,
                   to_engine(edited->velocity)};
    }
    return passes;
}

template float mixed_friction(float, const Material2&);
template float mixed_friction(float, const Material3&);
template class ContactRules<2>;
template class ContactRules<3>;

}  // namespace strobe::detail

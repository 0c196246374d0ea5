#include "pipeline/direct/mass_scaling.hpp"

namespace strobe::detail {

template <int D>
void MassScaling<D>::fade(float dt) {
    Bodies<D>& bodies = tables_.bodies;
    if (tables_.coloring.size() > 0) pressing_.reset(bodies.slots.end());
    layers_.clear();
    bodies.scaled.for_each_shared(bodies.awake, [&](Index body) { layers_.push_back(body); });
    for (const Index body : layers_) follow_forces(body, dt);
    for (const Index body : layers_) {
        const BodyDynamics<D>& dynamics = bodies.dynamics[body];
        if (dynamics.scaled_mass <= dynamics.mass.mass || !tables_.coloring.constrains(body)) bodies.end_scaling(body);
    }
}

/// `scale_below` follows the load downwards, but arches carry it sideways too. A light body in one would be crushed,
/// and then shot out by the force that its contacts remember. So both bodies of a contact stay heavy enough for its
/// force. Even that fades, or an arch that has jammed would keep itself heavy.
template <int D>
void MassScaling<D>::follow_forces(Index body, float dt) {
    Bodies<D>& bodies = tables_.bodies;
    const float most = bodies.dynamics[body].scaled_mass / (1 + dt / tuning::loaded_scaling_fade_time);
    float kept = bodies.dynamics[body].scaled_mass / (1 + dt / tuning::scaling_fade_time);
    loads_.for_each_contact(body, [&](Index pair, Index other) {
        const float needed = min(most, tables_.pairs.normal_force(pair) / (tuning::soft_load * loads_.gravity()));
        kept = max(kept, needed);
        if (bodies[other].is_dynamic() && needed > tuning::soft_push_ratio * loads_.mass_of(other))
            scale_up(other, needed);
    });
    bodies.dynamics.edit(body).scaled_mass = kept;
}

template <int D>
void MassScaling<D>::scale_up(Index body, float mass) {
    float& scaled_mass = tables_.bodies.dynamics.edit(body).scaled_mass;
    scaled_mass = max(scaled_mass, mass);
    tables_.bodies.scaled.insert(body);
}

template <int D>
void MassScaling<D>::scale_below(Index heavy, float mass) {
    Bodies<D>& bodies = tables_.bodies;
    if (!pressing_.insert(heavy)) return;
    reached_.reset(bodies.slots.end());
    reached_.insert(heavy);
    const Vector<D> down = tables_.settings.gravity * inverse_or_zero(length(tables_.settings.gravity));

    layers_.clear();
    add_supports(heavy, down, false);
    for (Index next = 0, depth = 1; next < layers_.size(); ++depth) {
        const float share = mass / static_cast<float>(layers_.size() - next);
        for (const Index layer_end = layers_.size(); next < layer_end; ++next) {
            const Index body = layers_[next];
            const float usual_load =
                max(tuning::soft_push_ratio, static_cast<float>(2 * depth)) * bodies.dynamics[body].mass.mass;
            const float wanted = tuning::scaled_share * share;
            if (share <= usual_load || wanted < bodies.dynamics[body].scaled_mass / 2) continue;
            // Bodies that fall together hold nothing up.
            if (add_supports(body, down, true)) scale_up(body, wanted);
        }
    }
}

template <int D>
bool MassScaling<D>::add_supports(Index body, const Vector<D>& down, bool must_be_loaded) {
    const Pairs<D>& pairs = tables_.pairs;
    bool is_borne = false;
    pairs.by_body.for_each_edge(body, [&](Index pair, Index other) {
        if (!pairs.touching.contains(pair) || (must_be_loaded && pairs.normal_force(pair) == 0)) return;
        if (down.dot(loads_.normal_from(pair, body)) <= tuning::followed_cosine) return;
        is_borne = true;
        if (tables_.bodies[other].is_dynamic() && reached_.insert(other)) layers_.push_back(other);
    });
    return is_borne;
}

template <int D>
void MassScaling<D>::apply() {
    Bodies<D>& bodies = tables_.bodies;
    originals_.clear();
    bodies.scaled.for_each_shared(bodies.awake, [&](Index body) {
        InverseMass<D>& inverse_mass = bodies.inverse_masses.edit(body);
        float& gravity_scale = bodies.drives.edit(body).gravity_scale;
        originals_.push_back({body, inverse_mass, gravity_scale});
        const float own_share = 1 / bodies.dynamics[body].mass_scale();
        inverse_mass = {inverse_mass.linear * own_share, inverse_mass.angular * own_share};
        gravity_scale *= own_share;
    });
}

template <int D>
void MassScaling<D>::revert() {
    for (const Original& original : originals_) {
        tables_.bodies.inverse_masses.edit(original.body) = original.inverse_mass;
        tables_.bodies.drives.edit(original.body).gravity_scale = original.gravity_scale;
    }
}

template class MassScaling<2>;
template class MassScaling<3>;

}  // namespace strobe::detail

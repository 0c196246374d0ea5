#include "systems/character/knockback.hpp"

#include <algorithm>
#include <array>

#include "core/tuning/characters.hpp"
#include "systems/character/pivot.hpp"
#include "topology/contact_separation.hpp"
#include "topology/placed_patch.hpp"

namespace strobe::detail {
namespace {

/// A body that presses on the character, and the row of others behind it. Speeds are towards the character.
struct Pushers {
    float mass;   ///< Of the dynamic ones that keep up with the first. Infinite if that cannot give way.
    float speed;  ///< Of their centre of mass.
    /// Of the static or kinematic body at which the row ends, if it does.
    std::optional<float> ram_speed{};
};

/// From the body's centre of mass to where it bears on the character. Between two points, that is where it turns least.
template <int D>
Vector<D> bearing_arm(const State<D>& state, Index pair, Index body) {
    const auto patch = PlacedPatch<D>::first_of(state, pair);
    const Vector<D> arm = state.bodies.arm_to(body, patch.point(0));
    if (state.pairs.first_patch(pair).point_count == 1) return arm;
    const Vector<D> along = patch.point(1) - patch.point(0);
    return arm + along * clamp(-arm.dot(along) * inverse_or_zero(length_squared(along)), 0.0f, 1.0f);
}

/// The first body of a row, alone.
template <int D>
Pushers first_pusher(const State<D>& state, Index pair, Index body, const Vector<D>& inward) {
    const Bodies<D>& bodies = state.bodies;
    const Vector<D> arm = bearing_arm(state, pair, body);
    const Motion<D> response = Pivot<D>(state, body).held(bodies.inverse_masses[body].response(inward, arm));
    const float mobility = inward.dot(response.at(arm).linear);
    return {mobility > 0 ? 1 / mobility : infinity, inward.dot(bodies.velocities[body].at(arm).linear)};
}

/// The row that starts with `first`, which touches the character in `first_pair` and pushes it along `inward`.
template <int D>
Pushers find_pushers(const State<D>& state, const Characters<D>& characters, Index first_pair, Index first,
                     const Vector<D>& inward) {
    Pushers row = first_pusher(state, first_pair, first, inward);
    std::array<Index, tuning::max_pushed_bodies> members{first};
    std::size_t count = 1;
    for (std::size_t next = 0; next < count; ++next) {
        state.pairs.by_body.for_each_edge(members[next], [&](Index pair, Index other) {
            if (!state.pairs.touching.contains(pair) || characters.owns(other)) return;
            const auto patch = PlacedPatch<D>::first_of(state, pair);
            const float side = state.pairs.caches[pair].body_a == other ? 1.0f : -1.0f;
            if (side * patch.normal().dot(inward) < tuning::row_cosine) return;
            const float speed = inward.dot(state.bodies.velocity_at(other, patch.center()).linear);
            if (!state.bodies[other].is_dynamic()) {
                row.ram_speed = max(speed, row.ram_speed.value_or(speed));
            } else if (count < members.size() && std::count(members.data(), members.data() + count, other) == 0) {
                members[count++] = other;
                if (speed < row.speed - state.settings.tolerances.sleep_speed) return;
                const float mass = state.bodies.dynamics[other].mass.mass;
                row.speed += (speed - row.speed) / (1 + row.mass / mass);
                row.mass += mass;
            }
        });
    }
    return row;
}

/// Slows a body to the character's new `speed`, if the `gap` between them is too wide for the solver to do so in time.
/// It would otherwise keep the momentum that it has just given.
template <int D>
void slow_across_gap(State<D>& state, Index pair, Index body, float speed, float gap, float dt) {
    const Vector<D> inward = -PlacedPatch<D>::first_of(state, pair).normal();
    const Pushers first = first_pusher(state, pair, body, inward);
    const float excess = first.speed - speed;
    if (excess <= 0 || excess * dt > 2 * gap || first.mass == infinity) return;
    const Motion<D> response = state.bodies.inverse_masses[body].response(inward, bearing_arm(state, pair, body));
    Motion<D>& velocity = state.bodies.velocities.edit(body);
    velocity = velocity - Pivot<D>(state, body).held(response) * (first.mass * excess);
}

}  // namespace

template <int D>
std::optional<typename OverlapAllowances<D>::Allowance> allow_for_wedged_body(const State<D>& state,
                                                                              const Characters<D>& characters,
                                                                              const CharacterRecord<D>& character) {
    std::optional<typename OverlapAllowances<D>::Allowance> deepest;
    state.pairs.by_body.for_each_edge(character.body, [&](Index pair, Index other) {
        if (!state.pairs.touching.contains(pair) || !state.bodies.awake.contains(other)) return;
        const Vector<D> inward = -PlacedPatch<D>::first_of(state, pair).normal();
        if (character.shape.can_stand_on(inward) || !find_pushers(state, characters, pair, other, inward).ram_speed)
            return;
        const float depth = -current_separation(state, state.pairs.records[pair].first_patch);
        if (depth > (deepest ? deepest->depth : state.settings.tolerances.slop))
            deepest = {character.collider, inward, tuning::row_cosine, depth};
    });
    return deepest;
}

template <int D>
Knock<D> take_knocks(State<D>& state, const Characters<D>& characters, const CharacterRecord<D>& character,
                     Index ground_body, const Vector<D>& carried, float dt) {
    const Bodies<D>& bodies = state.bodies;
    const Tolerances& tolerances = state.settings.tolerances;
    const bool is_grounded = ground_body != no_index;
    const auto along_ground = [&](const Vector<D>& v) { return is_grounded ? character.shape.horizontal(v) : v; };
    // The speed that its feet take off in a step.
    const float braking =
        is_grounded ? tuning::character_grip * max(length(state.settings.gravity), tolerances.least_gravity) * dt : 0;

    Knock<D> knock{along_ground(character.stance.knockback)};
    float spare_braking = max(braking - length(knock.knockback), 0.0f);
    knock.knockback -= clamp_length(knock.knockback, braking);
    state.pairs.by_body.for_each_edge(character.body, [&](Index pair, Index other) {
        if (!state.pairs.touching.contains(pair) || other == ground_body || !bodies.awake.contains(other)) return;
        const Vector<D> inward = -PlacedPatch<D>::first_of(state, pair).normal();
        // The ground bears what comes from above.
        const float cosine = length(along_ground(inward));
        if (cosine < tuning::least_knock_cosine || character.mass == 0) return;

        // All is measured along `inward`, where the character's mass is greater by 1 / cosine^2.
        const Pushers row = find_pushers(state, characters, pair, other, inward);
        const float mass = character.mass / square(cosine);
        const float own = max(inward.dot(character.stance.velocity), 0.0f);
        const float speed = inward.dot(carried + knock.knockback) + own;
        const float gap = max(current_separation(state, state.pairs.records[pair].first_patch), 0.0f);
        // The solver may see the gap as less by a fraction of the slop.
        const auto arriving = [&](float closing) {
            return closing * dt > gap - tolerances.slop ? closing : min(closing, 0.0f);
        };

        // Both reach one speed, under the feet's friction and any motor or weight that presses the body on:
        // gain = (M closing + force dt - m braking) / (M + m). A force that the feet could hold may be that of the
        // body's own slowing, and one that lasts for an instant is an impact, so neither must be counted again.
        const float load = state.pairs.normal_force(pair) * dt / mass;
        const float pressing = (load > braking * cosine ? load : 0) - spare_braking * cosine;
        const float closing = arriving(row.speed - speed);
        float gain =
            min(closing + (pressing - closing) / (1 + row.mass / mass), row.speed - speed + tolerances.creep_speed);
        if (row.ram_speed) {
            gain = max(gain, arriving(*row.ram_speed - speed));
            knock.is_driven = knock.is_driven || *row.ram_speed > 0;
        }
        if (!(gain > 0)) return;
        spare_braking = 0;
        slow_across_gap(state, pair, other, speed + gain, gap, dt);
        knock.knockback += along_ground(inward) * (gain / square(cosine));
        knock.own_share = inward * own;
    });
    knock.knockback = clamp_length(knock.knockback, tolerances.max_speed);
    return knock;
}

template std::optional<OverlapAllowances<2>::Allowance> allow_for_wedged_body(const State<2>&, const Characters<2>&,
                                                                              const CharacterRecord<2>&);
template std::optional<OverlapAllowances<3>::Allowance> allow_for_wedged_body(const State<3>&, const Characters<3>&,
                                                                              const CharacterRecord<3>&);
template Knock<2> take_knocks(State<2>&, const Characters<2>&, const CharacterRecord<2>&, Index, const Vector2&, float);
template Knock<3> take_knocks(State<3>&, const Characters<3>&, const CharacterRecord<3>&, Index, const Vector3&, float);

}  // namespace strobe::detail

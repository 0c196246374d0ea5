#include "systems/character/knockback.hpp"

#include <algorithm>
#include <array>

#include "topology/contact_separation.hpp"
#include "topology/placed_patch.hpp"

namespace strobe::detail {
namespace {

/// A body that presses on the character, and the row of others behind it.
struct Pushers {
    float mass;   ///< Infinite if it ends at an immovable body.
    float speed;  ///< Of its centre of mass, or of that body, towards the character.
};

/// `inward` is the direction of the push, and `row` is that of `first` alone.
template <int D>
Pushers lengthened(Pushers row, const State<D>& state, const Characters<D>& characters, Index first,
                   const Vector<D>& inward) {
    std::array<Index, tuning::max_pushed_bodies> members{first};
    std::size_t count = 1;
    for (std::size_t next = 0; next < count && row.mass < infinity; ++next) {
        state.pairs.by_body.for_each_edge(members[next], [&](Index pair, Index other) {
            if (!state.pairs.touching.contains(pair) || characters.owns(other) || row.mass == infinity) return;
            const auto patch = PlacedPatch<D>::first_of(state, pair);
            const float side = state.pairs.caches[pair].body_a == other ? 1.0f : -1.0f;
            if (side * patch.normal().dot(inward) < tuning::row_cosine || count == members.size() ||
                std::find(members.data(), members.data() + count, other) != members.data() + count)
                return;
            const float speed = inward.dot(
                state.bodies.velocities[other].at(patch.center() - state.bodies.frames[other].center).linear);
            if (speed < row.speed - state.settings.tolerances.sleep_speed) return;
            const float mass = state.bodies[other].is_dynamic() ? state.bodies[other].mass.mass : infinity;
            row = {row.mass + mass, row.speed + (speed - row.speed) / (1 + row.mass / mass)};
            members[count++] = other;
        });
    }
    return row;
}

}  // namespace

template <int D>
Knock<D> take_knocks(const State<D>& state, const Characters<D>& characters, const CharacterRecord<D>& character,
                     Index ground_body, const Vector<D>& carried, float dt) {
    const Bodies<D>& bodies = state.bodies;
    const Tolerances& tolerances = state.settings.tolerances;
    const bool is_grounded = ground_body != no_index;
    const auto along_ground = [&](const Vector<D>& v) { return is_grounded ? character.shape.horizontal(v) : v; };
    // The speed that its feet take off in a step.
    const float braking =
        is_grounded ? tuning::character_grip * max(length(state.settings.gravity), tolerances.least_gravity) * dt : 0;

    Knock<D> knock{along_ground(character.stance.knockback)};
    knock.knockback -= clamp_length(knock.knockback, braking);
    state.pairs.by_body.for_each_edge(character.body, [&](Index pair, Index other) {
        if (!state.pairs.touching.contains(pair) || other == ground_body || !bodies.awake.contains(other)) return;
        const auto patch = PlacedPatch<D>::first_of(state, pair);
        const Vector<D> inward = -patch.normal();
        // The ground bears what comes from above.
        const float cosine = length(along_ground(inward));
        const Vector<D> arm = patch.center() - bodies.frames[other].center;
        const float mobility = inward.dot(bodies.inverse_masses[other].response(inward, arm).at(arm).linear);
        if (cosine < tuning::least_knock_cosine || mobility == 0 || character.mass == 0) return;

        // All is measured along `inward`, where the character's mass is greater by 1 / cosine^2.
        const Pushers alone{1 / mobility, inward.dot(bodies.velocities[other].at(arm).linear)};
        const Pushers row = lengthened(alone, state, characters, other, inward);
        const float mass = character.mass / square(cosine);
        const float own = max(inward.dot(character.stance.velocity), 0.0f);
        const float closing = row.speed - inward.dot(carried + knock.knockback) - own;
        const float gap = max(current_separation(state, state.pairs.records[pair].first_patch), 0.0f);
        const float held = braking * cosine;
        const float by_momentum =
            closing * dt > gap ? closing / (1 + mass / row.mass) - (row.mass < infinity ? held : 0) : 0;
        // A body that it has brought to a halt may still press with a motor or its weight.
        const float by_force = min(state.pairs.normal_force(pair) * dt / mass - held, closing + tolerances.creep_speed);
        const float gain = max(by_momentum, row.mass < infinity ? by_force : 0);
        if (!(gain > 0)) return;
        knock.knockback += along_ground(inward) * (gain / square(cosine));
        knock.own_share = inward * own;
        knock.is_driven = knock.is_driven || (row.mass == infinity && row.speed > 0);
    });
    knock.knockback = clamp_length(knock.knockback, tolerances.max_speed);
    return knock;
}

template Knock<2> take_knocks(const State<2>&, const Characters<2>&, const CharacterRecord<2>&, Index, const Vector2&,
                              float);
template Knock<3> take_knocks(const State<3>&, const Characters<3>&, const CharacterRecord<3>&, Index, const Vector3&,
                              float);

}  // namespace strobe::detail

// No body is given more than brings it up to the character's speed, so none is flung. A light one would then pass
// little on to those behind it, and so each of a row gets a push of its own.

#include "systems/character/character_push.hpp"

#include <algorithm>
#include <array>

#include "core/tuning/characters.hpp"
#include "edit/body_editor.hpp"
#include "shapes/segment.hpp"
#include "systems/character/character_editor.hpp"
#include "systems/character/pivot.hpp"
#include "topology/placed_patch.hpp"

namespace strobe::detail {
namespace {

template <int D>
Index ground_of(const State<D>& state, const CharacterRecord<D>& character) {
    return character.stance.ground ? state.colliders[character.stance.ground.collider].body : world_body;
}

template <int D>
struct Shove {
    Index body;
    Vector<D> direction;
    Vector<D> arm;
    Vector<D> advance;  ///< The character's velocity for which the body must give way at a speed of 1.
    float wanted;       ///< The speed at which it must give way.
    float pace;         ///< Along the direction, against the character's ground.
    float impulse;      ///< That would bring it up to speed.
};

template <int D>
class Shoves {
public:
    Shoves(const State<D>& state, const CharacterRecord<D>& character, const Vector<D>& velocity, float dt)
        : state_(state), character_(character), velocity_(velocity), dt_(dt) {}

    void add_wall(const Touch<D>& wall) {
        const CharacterShape<D>& shape = character_.shape;
        const Index body = state_.colliders[wall.collider].body;
        if (!state_.bodies[body].is_dynamic()) return;
        const Vector<D> center = center_of(body);
        const Vector<D> across = -shape.horizontal(wall.normal);
        // A level push on a hinged plank overhead would go into its hinge.
        if (-shape.up.dot(wall.normal) > (Pivot<D>(state_, body) ? 0 : tuning::overhang_cosine)) {
            add(body, -wall.normal, wall.point - center, across * inverse_or_zero(length_squared(across)));
            return;
        }
        // Level with the centre of mass, if the character reaches that, so that a crate slides and does not tip.
        const Vector<D> feet = state_.bodies[character_.body].pose.position - character_.base;
        const float level = clamp(shape.up.dot(center - feet), 0.0f, shape.height);
        const Vector<D> point = wall.point + shape.up * (level - shape.up.dot(wall.point - feet));
        const Vector<D> direction = direction_or<D>(across, Vector<D>::Zero());
        add(body, direction, point - center, direction);
    }

    void add_ceiling(const Touch<D>& ceiling) {
        const Index body = state_.colliders[ceiling.collider].body;
        add(body, character_.shape.up, ceiling.point - center_of(body), character_.shape.up);
    }

    void add_rows() {
        for (std::size_t i = 0; i < count_; ++i) {
            const Shove<D>& front = items_[i];
            state_.pairs.by_body.for_each_edge(front.body, [&](Index pair, Index other) {
                if (!state_.pairs.touching.contains(pair)) return;
                const float side = state_.pairs.caches[pair].body_b == other ? 1.0f : -1.0f;
                if (side * PlacedPatch<D>::first_of(state_, pair).normal().dot(front.direction) > tuning::row_cosine)
                    add(other, front.direction, Vector<D>::Zero(), front.advance);
            });
        }
    }

    [[nodiscard]] std::span<const Shove<D>> all() const { return {items_.data(), count_}; }

private:
    /// Measured as the points of touches are.
    [[nodiscard]] Vector<D> center_of(Index body) const { return -state_.bodies.arm_to(body, character_.base); }

    void add(Index body, const Vector<D>& direction, const Vector<D>& arm, const Vector<D>& advance) {
        const Bodies<D>& bodies = state_.bodies;
        const bool is_new = std::ranges::count(all(), body, &Shove<D>::body) == 0;
        if (!bodies[body].is_dynamic() || !is_new || body == ground_of(state_, character_) ||
            count_ == tuning::max_pushed_bodies)
            return;
        const Pivot<D> pivot(state_, body);
        const float response =
            direction.dot(pivot.held(bodies.inverse_masses[body].response(direction, arm)).at(arm).linear);
        // Other characters may have pushed it already, and what is lifted has its weight to be overcome.
        const Motion<D> pending{bodies.drives[body].force * dt_, bodies.drives[body].torque * dt_};
        Motion<D> change = bodies.inverse_masses[body].response(pending, Vector<D>::Zero());
        if (direction.dot(character_.shape.up) > tuning::tolerated_lean)
            change.linear += state_.settings.gravity * (bodies.dynamics[body].gravity_scale * dt_);
        const Motion<D> velocity = bodies.velocities[body] + pivot.held(change);
        const float pace =
            direction.dot(velocity.at(arm).linear - character_.stance.drift - character_.stance.knockback);
        const float wanted = advance.dot(velocity_) * inverse_or_zero(length_squared(advance));
        float impulse = max(wanted - pace, 0.0f) * inverse_or_zero(max(response, 0.0f));
        // Pushers at either end would each bring their own up to speed, and between them fling the middle.
        const float spin_pace = direction.dot(velocity.at(arm).linear - velocity.linear);
        if (!pivot) impulse = min(impulse, max(wanted - pace + spin_pace, 0.0f) * bodies.dynamics[body].mass.mass);
        items_[count_++] = {body, direction, arm, advance, wanted, pace, impulse};
    }

    const State<D>& state_;
    const CharacterRecord<D>& character_;
    Vector<D> velocity_;
    float dt_;
    std::array<Shove<D>, tuning::max_pushed_bodies> items_;
    std::size_t count_ = 0;
};

}  // namespace

template <int D>
void push_bodies(State<D>& state, CharacterRecord<D>& character, std::span<const Touch<D>> walls,
                 const Vector<D>& velocity, float dt) {
    const float step_dt = max(max(dt, state.previous_dt), tuning::min_dt);
    Shoves<D> shoves(state, character, velocity, step_dt);
    if (character.stance.ceiling) shoves.add_ceiling(character.stance.ceiling);
    for (const Touch<D>& wall : walls) shoves.add_wall(wall);
    const std::span<const Shove<D>> touched = shoves.all();
    shoves.add_rows();

    float total = 0;
    for (const Shove<D>& shove : shoves.all()) total += shove.impulse;
    // Loose ground takes the reaction, or a character could drive the cart that it stands on. It must not be flung
    // either.
    const Index ground = ground_of(state, character);
    const bool recoils = state.bodies[ground].is_dynamic() && can_carry(state.bodies[ground], character.shape);
    const float grip = recoils ? state.bodies.dynamics[ground].mass.mass * length(velocity) : infinity;
    const float share = min(min(character.max_push_force * dt, grip) * inverse_or_zero(total), 1.0f);
    for (const Shove<D>& shove : shoves.all()) {
        // As a force through the step, which friction can hold back. All at once, it would move any body a little.
        const Motion<D> force{shove.direction * (shove.impulse * share / step_dt), Spin<D>::Zero()};
        BodyEditor<D>(state).apply_force(shove.body, force, shove.arm);
        if (recoils) BodyEditor<D>(state).apply_force(ground, force * -1, Vector<D>::Zero());
    }

    Vector<D>& left = character.stance.velocity;
    for (const Shove<D>& shove : touched) {
        const float reached =
            min(shove.pace + (shove.impulse > 0 ? share * (shove.wanted - shove.pace) : 0), shove.wanted);
        const float kept = shove.advance.dot(left) * inverse_or_zero(length_squared(shove.advance));
        left += shove.advance * max(reached - kept, 0.0f);
    }
    // A jump goes on if what was on its head gives way.
    if (character.stance.ceiling && character.shape.up.dot(left) > state.settings.tolerances.creep_speed)
        character.stance.ground = {};
}

template void push_bodies(State<2>&, CharacterRecord<2>&, std::span<const Touch<2>>, const Vector2&, float);
template void push_bodies(State<3>&, CharacterRecord<3>&, std::span<const Touch<3>>, const Vector3&, float);

}  // namespace strobe::detail

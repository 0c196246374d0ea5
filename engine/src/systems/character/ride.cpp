#include "systems/character/ride.hpp"

#include "core/tuning/characters.hpp"
#include "systems/character/footing.hpp"
#include "systems/character/recovery.hpp"
#include "systems/character/walk.hpp"

namespace strobe::detail {
namespace {

/// Each kinematic collider is swept against the character, in its own frame, so that even a thin, fast one pushes the
/// right way. The `carrier` has taken the character along, and is left out.
template <int D>
void yield_to_kinematics(Mover<D>& mover, const Ride<D>& ride, const Vector<D>& start, Index carrier) {
    // A push may gather anew, so the colliders are taken by their indices, which are in order.
    for (Index next = 0;;) {
        mover.look_around(ride.reach + length(mover.feet - start));
        const std::span<const Solid<D>> solids = mover.obstacles.solids();
        const auto found = std::ranges::find_if(solids, [&](const Solid<D>& solid) {
            return solid.collider >= next && solid.is_driving() && solid.body != carrier;
        });
        if (found == solids.end()) return;
        next = found->collider + 1;

        const Vector<D> from = start + found->travel;
        const Vector<D> path = mover.feet - from;
        const std::optional<Obstruction<D>> impact = mover.obstacles.sweep_against(found->collider, from, path);
        if (!impact) continue;
        Stance<D>& stance = mover.stance;
        const Vector<D>& normal = impact->touch.normal;
        const float speed = normal.dot(found->travel) / ride.dt;
        stance.crusher = impact->touch;
        push_out(mover, normal, -normal.dot(path) * (1 - impact->fraction), {.body = found->body, .yielding = true});
        stance.drift -= normal * min(normal.dot(stance.drift), 0.0f);
        // Under a descending ceiling it falls away, and does not hang there until gravity has made up the speed.
        if (!stance.ground && -normal.dot(mover.shape.up) > tuning::ceiling_cosine)
            stance.velocity -= mover.shape.up * max(speed - normal.dot(stance.velocity + stance.drift), 0.0f);
    }
}

}  // namespace

template <int D>
void take_ride(Mover<D>& mover, const Ride<D>& ride) {
    Stance<D>& stance = mover.stance;
    const Vector<D> start = mover.feet;
    mover.look_around(ride.reach + length(ride.carry) + length(stance.knockback) * ride.dt);
    const Slide<D> slide = mover.slide(ride.carry, {.out_of_step = true});
    // A lift that has taken it up to a ceiling goes on into it, as a press does.
    const bool is_left_behind = mover.shape.up.dot(ride.carry - (mover.feet - start)) > mover.shape.radius / 4;
    stance.drift = slide.planes.allowed((ride.carry + ride.conveyed) / ride.dt);
    // A jump in a sinking lift may be a fall in the world, and then the floor ends that too.
    if (!stance.ground && slide.last)
        stance.velocity = slide.planes.allowed(stance.velocity + ride.carry / ride.dt) - stance.drift;
    if (!stance.knockback.is_zero())
        stance.knockback = mover.slide(stance.knockback * ride.dt, {.yielding = true}).planes.allowed(stance.knockback);
    if (stance.ground) stance.ground.point += mover.feet - start;

    if (!stance.is_just_placed) yield_to_kinematics(mover, ride, start, is_left_behind ? no_index : ride.ground_body);
    recover(mover);
    if (stance.ground) {
        convey(mover, ride.conveyed);
    } else if (const float climb = mover.shape.up.dot(stance.velocity); climb <= 0 && snap_to_ground(mover, 0)) {
        stance.velocity = mover.shape.horizontal(stance.velocity);
    }
}

template void take_ride(Mover<2>&, const Ride<2>&);
template void take_ride(Mover<3>&, const Ride<3>&);

}  // namespace strobe::detail

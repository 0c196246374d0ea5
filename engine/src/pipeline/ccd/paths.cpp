#include "pipeline/ccd/paths.hpp"

#include "solver/slender.hpp"
#include "state/interpolation.hpp"

namespace strobe::detail {
namespace {

/// Whether the turn is mostly about the length of a rod or a can.
template <int D>
bool is_roll([[maybe_unused]] const Bodies<D>& bodies, [[maybe_unused]] Index body,
             [[maybe_unused]] const Spin<D>& turn) {
    if constexpr (D == 3) {
        if (!bodies.slender.contains(body)) return false;
        const Vector3 axis = long_axis_of(bodies.inverse_masses[body].angular, bodies.dynamics[body].axial_share);
        return length(cross(turn, axis)) < tuning::widest_roll_swing;
    } else {
        return false;
    }
}

}  // namespace

template <int D>
void Paths<D>::clear() {
    bodies_.clear();
    notes_.clear();
}

template <int D>
void Paths<D>::add(Index body) {
    place_by_body_.grow_to(tables_.bodies.slots.end(), 0);
    place_by_body_[body] = bodies_.size();
    bodies_.push_back(body);
    notes_.push_back({});
}

/// A travel's turn is the sum of those of the substeps. If their axis moved, that leads to another rotation than the
/// body has, and an end that was never swept. So it is replaced by the nearest steady turn that leads to the true one.
///
/// Near a whole turn, the least wobble gives that another axis, and a rolling pipe would be swept as if it spun end
/// over end. Rolling sweeps no new space, so there the whole turns are left out.
template <int D>
void Paths<D>::add_fast(Index body) {
    add(body);
    Bodies<D>& bodies = tables_.bodies;
    const Spin<D> sum = bodies.travels[body].angular;
    if (D == 2 || !bodies[body].is_dynamic() || length_squared(sum) < square(tuning::straight_turn)) return;
    const Spin<D> shortest = (bodies.frames[body].rotation * bodies[body].pose.rotation.inverse()).to_spin();
    const Spin<D> axis = shortest * inverse_or_zero(length(shortest));
    const float whole_turns = std::floor(axis.dot(sum - shortest) / (2 * pi) + 0.5f);
    const bool keeps_whole_turns = whole_turns != 0 && !is_roll(bodies, body, sum);
    bodies.travels.edit(body).angular = shortest + axis * (keeps_whole_turns ? 2 * pi * whole_turns : 0);
}

template <int D>
typename Paths<D>::Notes& Paths<D>::open(Index body, Index striker) {
    if (body >= place_by_body_.size() || !is_open(body)) {
        tables_.activation.wake(body, WakeReason::Impact, striker);
        Bodies<D>& bodies = tables_.bodies;
        const WorldTransform<D> start = pose_at(bodies, body, 0);
        bodies.records.edit(body).pose = start;
        bodies.frames.edit(body).center = SplitPoint<D>::of(start * bodies[body].local_center);
        tables_.colliders.for_each_of(bodies[body], [&](Index collider) { tables_.colliders.follow(collider, start); });
        add(body);
    }
    return edit_notes(body);
}

template <int D>
void Paths<D>::cut(Index body, float time) {
    STROBE_ASSERT(is_open(body) && time >= 0 && time < 1);
    Motion<D>& travel = tables_.bodies.travels.edit(body);
    keep_energy(body, travel.linear * (time - 1));
    travel = travel * time;
    turn_to_end(body);
}

template <int D>
void Paths<D>::shift(Index body, const Motion<D>& motion) {
    STROBE_ASSERT(is_open(body));
    if (motion.is_zero()) return;
    const InverseMass<D>& inverse_mass = tables_.bodies.inverse_masses[body];
    Motion<D>& travel = tables_.bodies.travels.edit(body);
    for (int i = 0; i < D; ++i) travel.linear[i] += inverse_mass.linear[i] > 0 ? motion.linear[i] : 0;
    for (int i = 0; i < spin_axes<D>; ++i) travel.angular[i] += inverse_mass.angular(i, i) > 0 ? motion.angular[i] : 0;
    turn_to_end(body);
    Notes& notes = edit_notes(body);
    notes.needs_level_sweep = notes.is_shifted = true;
}

template <int D>
void Paths<D>::keep_energy(Index body, const Vector<D>& displacement) {
    Bodies<D>& bodies = tables_.bodies;
    const Vector<D> pull =
        bodies.drives[body].acceleration(bodies.inverse_masses[body], tables_.settings.gravity).linear;
    const Vector<D> down = pull * inverse_or_zero(length(pull));
    Vector<D>& velocity = bodies.velocities.edit(body).linear;
    const float speed = velocity.dot(down);
    const float kept = sqrt(max(square(speed) + 2 * pull.dot(displacement), 0.0f));
    velocity += down * (select(speed < 0, -kept, kept) - speed);
}

/// Ends a change to a path.
template <int D>
void Paths<D>::turn_to_end(Index body) {
    Bodies<D>& bodies = tables_.bodies;
    const Rotor<D> rotation = frame_at(body, 1).rotation.normalized();
    const Rotor<D> before = std::exchange(bodies.frames.edit(body).rotation, rotation);
    if constexpr (D == 3) {
        // The spin goes with the body. Left as it is, a rod's fast spin about its length would become a swing.
        Spin<D>& spin = bodies.velocities.edit(body).angular;
        if (bodies.drives[body].gyroscopic_inertia.trace() > 0) spin = rotation * (before.inverse() * spin);
    }
    bodies.records.edit(body).slow_time = 0;
    edit_notes(body).needs_body_sweep = true;
}

template <int D>
Frame<D> Paths<D>::frame_at(Index body, float time) const {
    const Spin<D> turn = tables_.bodies.travels[body].angular * (is_open(body) ? time : time - 1);
    const Rotor<D>& rotation = tables_.bodies[body].pose.rotation;
    return {turn.is_zero() ? rotation : rotor_from_spin<D>(turn) * rotation, SplitPoint<D>::of(center_at(body, time))};
}

template <int D>
Sweep<D> Paths<D>::sweep_of(Index collider, const WorldPoint<D>& base) const {
    const ColliderRecord<D>& record = tables_.colliders[collider];
    const Transform<D> pose = record.world_pose.from(base);
    if (!tables_.bodies.awake.contains(record.body)) return Sweep<D>::at_rest(pose);
    const Motion<D>& travel = tables_.bodies.travels[record.body];
    Sweep<D> onward{pose, -tables_.bodies.arm_to(record.body, base), travel.linear, travel.angular};
    if (is_open(record.body)) return onward;
    return {onward.at(-1), onward.pivot - travel.linear, travel.linear, travel.angular};
}

template <int D>
Aabb<D> Paths<D>::swept_box(Index collider) const {
    const ColliderRecord<D>& record = tables_.colliders[collider];
    const Sweep<D> sweep = sweep_of(collider, record.world_pose.position);
    // Turning moves no point farther than its arc, or than the width of its circle.
    const float swing = record.core_reach * min(length(sweep.turn), 2.0f);
    const Aabb<D> start = bounds_of(record.geometry, sweep.start).grown(swing + tables_.settings.tolerances.slop);
    return world_box(record.world_pose.position, start.merged({start.low + sweep.travel, start.high + sweep.travel}));
}

template class Paths<2>;
template class Paths<3>;

}  // namespace strobe::detail

#include "world/ccd.hpp"

#include <algorithm>

namespace strobe::detail {

template <int D>
void Ccd<D>::run(Workers& workers, Finalizer<D>& finalizer, SolverStats& stats) {
    fast_.clear();
    finalizer.fast_bodies().append_to(fast_);
    stats.ccd_body_count = fast_.size();
    const auto for_each_fast = [&](const auto& visit) {
        workers.for_blocks(fast_.size(), 48, [&](const Block& block) {
            for (Index i = block.begin; i < block.end; ++i) visit(fast_[i], block);
        });
    };

    for_each_fast([&](Index body, const Block&) { stop_at_statics(body); });
    if (std::ranges::any_of(fast_, [&](Index body) { return state_.bodies[body].bullet; })) {
        sweep_bullets(workers, finalizer);
    }
    for_each_fast([&](Index body, const Block& block) { finalizer.place_swept(body, block); });
}

template <int D>
void Ccd<D>::stop_at_statics(Index body) {
    if (!state_.bodies[body].is_dynamic()) return;
    const Impact impact = first_impact(body, {Layer::Static});
    if (impact.body != no_index) cut_path(body, impact.time);
}

template <int D>
void Ccd<D>::sweep_bullets(Workers& workers, Finalizer<D>& finalizer) {
    // Bullets look for paths, so for now the fast colliders' boxes cover theirs.
    for (const Index body : fast_) {
        state_.for_each_collider(
            body, [&](Index collider) { state_.broad_phase.move(collider, swept_box(collider, sweep_of(collider))); });
    }
    finalizer.move_proxies();

    // No path changes until every bullet has looked, so that two bullets find the same impact.
    impacts_.resize_for_overwrite(fast_.size());
    workers.for_blocks(fast_.size(), 16, [&](const Block& block) {
        for (Index i = block.begin; i < block.end; ++i) {
            const Impact impact =
                is_swept_bullet(fast_[i]) ? first_impact(fast_[i], {Layer::Asleep, Layer::Awake}) : Impact{};
            impacts_[i] = {impact.time, ride_after(fast_[i], impact)};
        }
    });
    for (Index i = 0; i < fast_.size(); ++i) {
        if (impacts_[i].time == 1) continue;
        cut_path(fast_[i], impacts_[i].time);
        state_.bodies.travels.edit(fast_[i]).linear += impacts_[i].ride;
        stop_at_statics(fast_[i]);
    }
}

/// Another bullet stops at the impact too. Anything else goes on, and takes the bullet along, or the two would end the
/// step apart again, or crossed.
template <int D>
Vector<D> Ccd<D>::ride_after(Index bullet, const Impact& impact) const {
    if (impact.body == no_index || is_swept_bullet(impact.body)) return Vector<D>::Zero();
    const Bodies<D>& bodies = state_.bodies;
    const Motion<D>& travel = bodies.travels[impact.body];
    const float rest = 1 - impact.time;
    const Vector<D> pivot =
        bodies.frames[impact.body].center + travel.linear * (is_fast(impact.body) ? impact.time : -rest);
    const Vector<D> arm = bodies.frames[bullet].center + bodies.travels[bullet].linear * impact.time - pivot;
    const Vector<D> ride = travel.linear * rest + rotor_from_spin<D>(travel.angular * rest) * arm - arm;
    return (bodies.inverse_masses[bullet].linear.array() > 0).select(ride, 0);
}

template <int D>
typename Ccd<D>::Impact Ccd<D>::first_impact(Index body, std::initializer_list<Layer> layers) const {
    // Two bullets must ask the same question. The smaller goes second, as only that one's heart is watched once they
    // touch.
    const auto rank = [&](Index collider) {
        const ColliderRecord<D>& record = state_.colliders[collider];
        return std::pair(record.core_reach + record.geometry.rounding, collider);
    };
    Impact first;
    state_.for_each_collider(body, [&](Index collider) {
        const Sweep<D> sweep = sweep_of(collider);
        const auto test = [&](Index other) {
            if (!state_.may_collide(collider, other)) return;
            const Index other_body = state_.colliders[other].body;
            // Each is searched over the whole step, so that the order in which the tree offers them cannot matter.
            const auto time_against = [&](Index a, const Sweep<D>& sweep_a, Index b, const Sweep<D>& sweep_b) {
                return time_of_impact(state_.colliders[a].geometry, sweep_a, state_.colliders[b].geometry, sweep_b, 1,
                                      state_.settings.tolerances);
            };
            const std::optional<float> time = is_swept_bullet(other_body) && rank(other) < rank(collider)
                                                  ? time_against(collider, sweep, other, sweep_of(other))
                                                  : time_against(other, sweep_of(other), collider, sweep);
            if (time && *time < 1 && std::pair(*time, other_body) < std::pair(first.time, first.body))
                first = {*time, other_body};
        };
        const Aabb<D> box = swept_box(collider, sweep);
        for (const Layer layer : layers) state_.broad_phase.tree(layer).query(box, test);
    });
    return first;
}

template <int D>
void Ccd<D>::cut_path(Index body, float time) {
    Bodies<D>& bodies = state_.bodies;
    Motion<D>& travel = bodies.travels.edit(body);

    // Give back the speed gained over the part of the fall that is cut off, or each bounce would gain energy.
    const Vector<D> pull =
        bodies.drives[body].acceleration(bodies.inverse_masses[body], state_.settings.gravity).linear;
    const Vector<D> down = pull * inverse_or_zero(length(pull));
    Vector<D>& velocity = bodies.velocities.edit(body).linear;
    const float speed = velocity.dot(down);
    const float kept = sqrt(max(square(speed) - 2 * (1 - time) * pull.dot(travel.linear), 0.0f));
    velocity += down * (select(speed < 0, -kept, kept) - speed);

    travel = travel * time;
    bodies.frames.edit(body).rotation = (rotor_from_spin<D>(travel.angular) * bodies[body].pose.rotation).normalized();
}

template <int D>
bool Ccd<D>::is_fast(Index body) const {
    return std::binary_search(fast_.begin(), fast_.end(), body);
}

template <int D>
bool Ccd<D>::is_swept_bullet(Index body) const {
    return state_.bodies[body].bullet && state_.bodies[body].is_dynamic() && is_fast(body);
}

template <int D>
Sweep<D> Ccd<D>::sweep_of(Index collider) const {
    const ColliderRecord<D>& record = state_.colliders[collider];
    if (!state_.bodies.awake.contains(record.body)) return Sweep<D>::at_rest(record.world_pose);
    const Motion<D>& travel = state_.bodies.travels[record.body];
    const Sweep<D> onward{record.world_pose, state_.bodies.frames[record.body].center, travel.linear, travel.angular};
    if (is_fast(record.body)) return onward;
    // A slow body has been placed already.
    return {onward.at(-1), onward.pivot - travel.linear, travel.linear, travel.angular};
}

template <int D>
Aabb<D> Ccd<D>::swept_box(Index collider, const Sweep<D>& sweep) const {
    const ColliderRecord<D>& record = state_.colliders[collider];
    // Turning moves no point farther than its arc, or than the width of its circle.
    const float swing = record.core_reach * min(length(sweep.turn), 2.0f);
    const Aabb<D> start = bounds_of(record.geometry, sweep.start).grown(swing + state_.settings.tolerances.slop);
    return start.merged({start.low + sweep.travel, start.high + sweep.travel});
}

template class Ccd<2>;
template class Ccd<3>;

}  // namespace strobe::detail

#include "pipeline/finalize.hpp"

#include <algorithm>

#include "core/containers/sort.hpp"
#include "edit/mass.hpp"
#include "state/proxy_box.hpp"

namespace strobe::detail {

template <int D>
void Finalizer<D>::run(Workers& workers, std::span<const Index> awake_bodies, float dt) {
    awake_bodies_ = awake_bodies;
    tables_.events.pending().body_moved.resize(static_cast<Index>(awake_bodies.size()));
    restless_.reset(tables_.islands.end());
    moves_.reset(workers);

    fast_.reset(workers);
    lost_.reset(workers);
    fastest_.reset(workers);
    thinnest_.reset(workers);
    const TravelLimits limits(tables_.settings.tolerances, dt, tables_.settings.substeps);
    workers.for_blocks(static_cast<Index>(awake_bodies.size()), tuning::bodies_per_block,
                       [&](const Block& block) { finalize_block(dt, limits, block); });
}

template <int D>
STROBE_FLATTEN void Finalizer<D>::finalize_block(float dt, const TravelLimits& limits, const Block& block) {
    float thinnest = infinity;
    for (Index i = block.begin; i < block.end; ++i) {
        // A body's record leads to its collider's, so it is asked for first.
        if (i + 8 < block.end) {
            prefetch_all(tables_.bodies[awake_bodies_[i + 8]]);
            if (const Index next = tables_.bodies[awake_bodies_[i + 4]].first_collider; next != no_index)
                prefetch_all(tables_.colliders[next]);
        }
        finalize(i, dt, limits, block);
        const BodyRecord<D>& record = tables_.bodies[awake_bodies_[i]];
        if (record.is_dynamic()) thinnest = min(thinnest, record.inner_radius);
    }
    thinnest_[block].push_back(thinnest);
}

template <int D>
float Finalizer<D>::thinnest() const {
    float least = infinity;
    thinnest_.for_each([&](float radius) { least = min(least, radius); });
    return least;
}

template <int D>
void Finalizer<D>::finalize(Index order, float dt, const TravelLimits& limits, const Block& block) {
    const Index body = awake_bodies_[order];
    Bodies<D>& bodies = tables_.bodies;
    const BodyRecord<D>& record = bodies[body];
    STROBE_ASSERT(record.can_move() && bodies.awake.contains(body));
    if (!is_finite(body) || !is_in_bounds(body)) [[unlikely]] {
        lost_[block].push_back({body, is_finite(body)});
        bodies.frames.edit(body).rotation = record.pose.rotation;
        bodies.velocities.edit(body) = bodies.travels.edit(body) = Motion<D>::zero();
        report_move(body, order);
        restless_.mark(tables_.islands.island_of(body));
        return;
    }

    const float distance = length(bodies.travels[body].linear);
    const float turn = length(bodies.travels[body].angular);
    if (limits.are_reached(distance, turn)) [[unlikely]]
        fastest_[block].push_back(body);
    const bool is_fast = needs_sweep(record, distance, turn);
    const Index moves_before = moves_[block].size();
    if (is_fast) {
        fast_[block].push_back(order);
    } else {
        place(body, moves_[block]);
        report_move(body, order);
    }

    if (tables_.settings.sleeping) {
        // A box that changed needs one more step awake, in which the pairs that it left are dropped.
        const bool may_sleep =
            update_slow_time(body, distance, turn, dt) && !is_fast && moves_[block].size() == moves_before;
        if (!may_sleep) restless_.mark(tables_.islands.island_of(body));
    }
}

template <int D>
void Finalizer<D>::place_swept(Workers& workers, std::span<const Index> bodies) {
    auto& moved = tables_.events.pending().body_moved;
    swept_events_.clear();
    fast_.append_to(swept_events_);
    for (const Index body : bodies.subspan(swept_events_.size())) {
        const auto found = std::ranges::lower_bound(awake_bodies_, body);
        const bool was_awake = found != awake_bodies_.end() && *found == body;
        swept_events_.push_back(was_awake ? static_cast<Index>(found - awake_bodies_.begin()) : moved.size());
        if (!was_awake) moved.resize(moved.size() + 1);
    }
    workers.for_blocks(swept_events_.size(), tuning::bodies_per_block, [&](const Block& block) {
        for (Index i = block.begin; i < block.end; ++i) {
            place(bodies[i], moves_[block]);
            report_move(bodies[i], swept_events_[i]);
        }
    });
    if (moved.size() == awake_bodies_.size()) return;
    sort_items(std::span(moved.events.data_for_kernels(), moved.size()), {},
               [](const BodyMoved<D>& event) { return event.body.index; });
    for (Index i = 0; i < moved.size(); ++i) report_move(moved.events[i].body.index, i);
}

template <int D>
void Finalizer<D>::report_move(Index body, Index event) {
    tables_.events.pending().body_moved.set(event, tables_.bodies.move_event(body), tables_.settings.origin);
}

template <int D>
bool Finalizer<D>::is_finite(Index body) const {
    const Bodies<D>& bodies = tables_.bodies;
    const Motion<D>& velocity = bodies.velocities[body];
    const Motion<D>& travel = bodies.travels[body];
    // A sum is finite only if every term is.
    const float sum = (velocity.linear + travel.linear).sum() + (velocity.angular + travel.angular).sum();
    return abs(sum) < infinity;
}

template <int D>
bool Finalizer<D>::is_in_bounds(Index body) const {
    const WorldPoint<D> end = tables_.bodies[body].pose.position + tables_.bodies.travels[body].linear;
    return end.is_within(tables_.settings.tolerances.world_extent);
}

template <int D>
bool Finalizer<D>::needs_sweep(const BodyRecord<D>& record, float distance, float turn) const {
    const float farthest = distance + turn * record.core_reach;
    // Even a slow bullet can meet something fast.
    if (record.bullet && farthest > tables_.settings.tolerances.slop) return true;
    return farthest > min(tuning::fast_share * record.inner_radius, tables_.settings.tolerances.longest_unswept);
}

template <int D>
bool Finalizer<D>::update_slow_time(Index body, float distance, float turn, float dt) {
    BodyRecord<D>& record = tables_.bodies.records.edit(body);
    const Motion<D>& velocity = tables_.bodies.velocities[body];
    const float sleep_speed = tables_.settings.tolerances.sleep_speed;
    const float mean_speed = (distance + turn * record.reach) / dt;
    if (mean_speed / 2 >= sleep_speed) {  // Most are, and need no more roots.
        record.slow_time = 0;
        return false;
    }
    // A link that is wedged between its joints and a contact ends each step with a velocity that takes it nowhere.
    const bool is_wedged = mean_speed < sleep_speed / 10 && tables_.joints.by_body.degree(body) > 0;
    const float end_speed = (length(velocity.linear) + length(velocity.angular) * record.reach) / (is_wedged ? 8 : 1);
    // Being pushed out of overlap moves a body without leaving it any velocity.
    const float speed = max(end_speed, mean_speed / 2);
    const bool is_slow = record.is_dynamic() ? speed < sleep_speed : speed == 0;
    record.slow_time = is_slow && record.can_sleep ? record.slow_time + dt : 0;
    return record.slow_time >= tuning::time_to_sleep && tables_.bodies.target_of(body) == no_index &&
           !is_toppling(body, speed, dt);
}

/// A tall column that is just past its tipping point takes seconds to reach the speed of sleep. It is told by being
/// faster at the end of the step than it was on average, which only the direct solve is exact enough to show.
template <int D>
bool Finalizer<D>::is_toppling(Index body, float speed, float dt) const {
    const Bodies<D>& bodies = tables_.bodies;
    if (!bodies.held.contains(body) || tables_.joints.by_body.degree(body) > 0) return false;
    const Vector<D> mean_velocity = bodies.travels[body].linear / dt;
    return speed > tuning::toppling_share * tables_.settings.tolerances.sleep_speed &&
           bodies.velocities[body].linear.dot(mean_velocity) > length_squared(mean_velocity);
}

template <int D>
void Finalizer<D>::place(Index body, Array<ProxyMove>& moves) {
    Bodies<D>& bodies = tables_.bodies;
    BodyRecord<D>& record = bodies.records.edit(body);
    Frame<D>& frame = bodies.frames.edit(body);
    const Vector<D> travel = bodies.travels[body].linear;
    WorldTransform<D> pose{record.pose.position + travel, frame.rotation.zeroed_under(tuning::least_rotation)};
    if (!record.is_dynamic() && bodies.target_of(body) != no_index) pose = bodies.targets[bodies.target_of(body)].pose;
    if (record.local_center.is_zero()) {
        frame = {pose.rotation, SplitPoint<D>::of(pose.position)};
    } else {
        // It is the centre that travels.
        pose.position =
            pose.position + record.pose.rotation * record.local_center - pose.rotation * record.local_center;
        frame = Frame<D>::of(pose, record.local_center);
    }
    record.pose = pose;
    if (record.inertia_turns)
        bodies.inverse_masses.edit(body).angular = world_inverse_inertia(record, bodies.dynamics[body]);
    if (std::exchange(record.is_pushed, false) && record.is_dynamic()) bodies.drives.edit(body).clear_forces();

    tables_.colliders.for_each_of(record, [&](Index index) {
        if (!tables_.colliders.follow(index, pose)) return refit_box(index, record.type, travel, moves);
        [[maybe_unused]] const Tolerances& tolerances = tables_.settings.tolerances;
        STROBE_ASSERT(
            BoxRoom(tables_.colliders[index], record.type, tolerances)
                .still_fits(tables_.broad_phase.boxes()[index], contact_box(tables_.colliders[index], tolerances)));
    });
}

template <int D>
STROBE_NOINLINE STROBE_FLATTEN void Finalizer<D>::refit_box(Index collider, BodyType type, const Vector<D>& travel,
                                                            Array<ProxyMove>& moves) {
    const auto box = refit(tables_.colliders, collider, type, tables_.broad_phase.boxes()[collider], travel,
                           tables_.settings.tolerances);
    if (box) moves.push_back({*box, collider});
}

template <int D>
void Finalizer<D>::move_proxies() {
    const auto move = [&](const ProxyMove& proxy) { tables_.broad_phase.move(proxy.collider, proxy.box); };
    const auto prefetch_item = [&](const ProxyMove& proxy) { tables_.broad_phase.prefetch_item(proxy.collider); };
    moves_.for_each_prefetched(prefetch_item, move);
    moves_.clear();
    tables_.broad_phase.refit();
}

template class Finalizer<2>;
template class Finalizer<3>;

}  // namespace strobe::detail

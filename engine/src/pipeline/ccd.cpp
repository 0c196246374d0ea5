#include "pipeline/ccd.hpp"

#include <algorithm>

#include "collision/level_contacts.hpp"
#include "collision/proximity.hpp"
#include "query/seams.hpp"
#include "shapes/level.hpp"

namespace strobe::detail {

template <int D>
void Ccd<D>::run(Workers& workers, Finalizer<D>& finalizer, SolverStats& stats) {
    level_scratch_.prepare(workers);
    finalizer.list_fast_bodies(fast_);
    stats.ccd_body_count = fast_.size();
    if (fast_.empty()) return;
    place_in_fast_.grow_to(tables_.bodies.slots.end(), 0);
    for (Index i = 0; i < fast_.size(); ++i) place_in_fast_[fast_[i]] = i;

    const auto against_statics = [&](Index body, SweepTally& tally) {
        return tables_.bodies[body].is_dynamic() ? first_impact(body, {Layer::Static}, tally) : Impact{};
    };
    cut_paths(workers, against_statics);

    const bool has_bullets = std::ranges::any_of(fast_, [&](Index body) { return is_swept_bullet(body); });
    const bool has_moving_levels = tables_.colliders.kinematic_levels.count() > 0;
    const bool has_sensors = tables_.colliders.sensor_count > 0;
    if (has_bullets || has_moving_levels || has_sensors) widen_boxes(finalizer);
    if (has_bullets || has_moving_levels) {
        const auto takes_part = [&](Index body) {
            return tables_.bodies[body].is_dynamic() && (has_moving_levels || tables_.bodies[body].bullet);
        };
        cut_paths(workers, [&](Index body, SweepTally& tally) {
            return takes_part(body) ? first_impact(body, {Layer::Asleep, Layer::Awake}, tally) : Impact{};
        });
        // A ride may have taken a body off the path that was cleared.
        cut_paths(workers, [&](Index body, SweepTally& tally) {
            return takes_part(body) ? against_statics(body, tally) : Impact{};
        });
    }
    if (has_sensors) report_crossings(workers);
    stats.sweep_count = sweep_count_.exchange(0);

    finalizer.place_swept(workers);
}

template <int D>
template <class Visit>
void Ccd<D>::for_fast_bodies(Workers& workers, const Visit& visit) {
    workers.for_blocks(fast_.size(), 48, [&](const Block& block) {
        SweepTally tally{block, log_.is_on ? &log_.sweeps[block] : nullptr};
        for (Index i = block.begin; i < block.end; ++i) visit(i, block, tally);
        sweep_count_ += tally.count;
    });
}

/// No path changes until every body has searched, so that two bullets find the same impact.
template <int D>
template <class Search>
void Ccd<D>::cut_paths(Workers& workers, const Search& search) {
    impacts_.resize_for_overwrite(fast_.size());
    for_fast_bodies(workers, [&](Index i, const Block&, SweepTally& tally) {
        const Impact impact = search(fast_[i], tally);
        impacts_[i] = {impact.time, ride_after(fast_[i], impact)};
    });
    for (Index i = 0; i < fast_.size(); ++i) {
        if (impacts_[i].time == 1) continue;
        cut_path(fast_[i], impacts_[i].time);
        tables_.bodies.travels.edit(fast_[i]).linear += impacts_[i].ride;
    }
}

/// Bullets and sensors look for paths, so for now the fast colliders' boxes cover theirs.
template <int D>
void Ccd<D>::widen_boxes(Finalizer<D>& finalizer) {
    for (const Index body : fast_) {
        tables_.colliders.for_each_of(tables_.bodies[body], [&](Index collider) {
            tables_.broad_phase.move(collider, swept_box(collider, sweep_of(collider)));
        });
    }
    finalizer.move_proxies();
}

template <int D>
void Ccd<D>::report_crossings(Workers& workers) {
    crossings_.reset(workers);
    for_fast_bodies(workers, [&](Index i, const Block& block, SweepTally& tally) {
        tables_.colliders.for_each_of(tables_.bodies[fast_[i]],
                                      [&](Index collider) { find_crossings(collider, crossings_[block], tally); });
    });
    EventLists<D>& events = tables_.events.pending();
    crossings_.for_each([&](ProxyPair crossing) {
        events.add_crossing(tables_.colliders.pair_of(crossing.a, crossing.b, tables_.bodies));
    });
}

/// Lists the overlaps with a sensor that both begin and end within the step, which the narrow phase never sees.
template <int D>
void Ccd<D>::find_crossings(Index collider, Array<ProxyPair>& crossings, SweepTally& tally) const {
    const ColliderRecord<D>& own = tables_.colliders[collider];
    if (!own.has_events) return;
    const Index first = crossings.size();
    const auto test = [&](Index other) {
        const ColliderRecord<D>& record = tables_.colliders[other];
        if (record.is_sensor == own.is_sensor || !record.has_events) return;
        if ((other < collider && is_fast(record.body)) || !rules_.admits(collider, other)) return;
        SweepEffort effort;
        if (crosses(other, collider, effort))
            crossings.push_back(own.is_sensor ? ProxyPair{collider, other} : ProxyPair{other, collider});
        tally.add({collider, other, effort});
    };
    tables_.broad_phase.query(swept_box(collider, sweep_of(collider)), test);
    std::sort(crossings.begin() + first, crossings.end(),
              [](ProxyPair x, ProxyPair y) { return std::pair(x.a, x.b) < std::pair(y.a, y.b); });
}

template <int D>
bool Ccd<D>::crosses(Index a, Index b, SweepEffort& effort) const {
    const std::optional<float> arrival = time_between(a, b, 0, effort);
    if (!arrival || overlaps_at(a, b, 0) || overlaps_at(a, b, 1)) return false;
    // An arrival is a little short of touching, and may be a near miss, so look ever farther on for the overlap.
    float time = *arrival;
    for (float stride = time_to_move(a, b, tables_.settings.tolerances.slop); time < 1; stride *= 1.5f) {
        if (overlaps_at(a, b, time)) return true;
        time += stride;
    }
    return false;
}

/// The share of the step in which the two colliders can move `distance` against each other.
template <int D>
float Ccd<D>::time_to_move(Index a, Index b, float distance) const {
    const Sweep<D> sweep_a = sweep_of(a);
    const Sweep<D> sweep_b = sweep_of(b);
    const float most = length(sweep_b.travel - sweep_a.travel) +
                       length(sweep_a.turn) * tables_.colliders[a].core_reach +
                       length(sweep_b.turn) * tables_.colliders[b].core_reach;
    return max(distance / max(most, distance), 1e-6f);
}

/// Another bullet stops at the impact too. Anything else goes on, and takes the bullet along, or the two would end the
/// step apart again, or crossed.
template <int D>
Vector<D> Ccd<D>::ride_after(Index bullet, const Impact& impact) const {
    if (impact.body == no_index || !tables_.bodies.awake.contains(impact.body) || is_swept_bullet(impact.body))
        return Vector<D>::Zero();
    const Bodies<D>& bodies = tables_.bodies;
    const Motion<D>& travel = bodies.travels[impact.body];
    const float rest = 1 - impact.time;
    const Vector<D> pivot =
        bodies.frames[impact.body].center + travel.linear * (is_fast(impact.body) ? impact.time : -rest);
    const Vector<D> arm = bodies.frames[bullet].center + bodies.travels[bullet].linear * impact.time - pivot;
    const Vector<D> ride = travel.linear * rest + rotor_from_spin<D>(travel.angular * rest) * arm - arm;
    return Vector<D>::from([&](int i) { return bodies.inverse_masses[bullet].linear[i] > 0 ? ride[i] : 0; });
}

template <int D>
typename Ccd<D>::Impact Ccd<D>::first_impact(Index body, std::initializer_list<Layer> layers, SweepTally& tally) const {
    // Two bullets must ask the same question. The smaller goes second, as only that one's inner core
    // is watched once they touch.
    const auto rank = [&](Index collider) {
        const ColliderRecord<D>& record = tables_.colliders[collider];
        return std::pair(record.core_reach + record.geometry.rounding, collider);
    };
    Impact first;
    tables_.colliders.for_each_of(tables_.bodies[body], [&](Index collider) {
        if (tables_.colliders[collider].is_sensor) return;
        const auto test = [&](Index other) {
            const ColliderRecord<D>& record = tables_.colliders[other];
            const Index other_body = record.body;
            // A level shape has no thickness to stop a body with, so it is swept against even if it can move.
            const bool is_swept_against = tables_.bodies[other_body].type == BodyType::Static ||
                                          tables_.bodies[body].bullet || is_level(record.geometry);
            if (record.is_sensor || !is_swept_against || !rules_.admits(collider, other)) return;
            const bool is_mirrored = is_swept_bullet(other_body) && rank(other) < rank(collider);
            const Index a = is_mirrored ? collider : other;
            const Index b = is_mirrored ? other : collider;
            SweepEffort effort;
            const float time = first_solid_time(a, b, tally.block, effort);
            tally.add({collider, other, effort});
            if (time < 1 && std::pair(time, other_body) < std::pair(first.time, first.body)) first = {time, other_body};
        };
        const Aabb<D> box = swept_box(collider, sweep_of(collider));
        for (const Layer layer : layers) tables_.broad_phase.tree(layer).query(box, test);
    });
    return first;
}

/// 1 if there is none. Where one part of a level shape lets b through, another beyond it may not.
template <int D>
float Ccd<D>::first_solid_time(Index a, Index b, const Block& block, SweepEffort& effort) const {
    float from = 0;
    for (int pass = 0; pass < tuning::most_sweep_passes && from < 1; ++pass) {
        const float time = time_between(a, b, from, effort).value_or(1);
        if (time >= 1 || is_solid_at(a, b, time, block)) return time;
        if (!is_level(tables_.colliders[a].geometry)) break;
        from = time + time_to_move(a, b, tables_.colliders[b].inner_radius / 2);
    }
    return 1;
}

/// Always searches to the end of the step, so that the order in which the tree offers colliders cannot matter.
template <int D>
std::optional<float> Ccd<D>::time_between(Index a, Index b, float from, SweepEffort& effort) const {
    if (is_level(tables_.colliders[b].geometry)) std::swap(a, b);
    const Seams seams(tables_.bodies, tables_.colliders, tables_.broad_phase, a, [&](Index neighbor) {
        return !rules_.is_special(tables_.colliders[neighbor], tables_.colliders[b]) && rules_.admits(b, neighbor);
    });
    const auto rest_of = [&](Index collider) {
        const Sweep<D> whole = sweep_of(collider);
        return from == 0 ? whole
                         : Sweep<D>{whole.at(from), whole.pivot + whole.travel * from, whole.travel * (1 - from),
                                    whole.turn * (1 - from)};
    };
    const std::optional<float> time =
        time_of_impact(tables_.colliders[a].geometry, rest_of(a), tables_.colliders[b].geometry, rest_of(b), 1,
                       tables_.settings.tolerances, &seams, &effort);
    return time ? std::optional(from + *time * (1 - from)) : std::nullopt;
}

/// By the same tests as the narrow phase's for sensors.
template <int D>
bool Ccd<D>::overlaps_at(Index a, Index b, float time) const {
    if (is_level(tables_.colliders[b].geometry)) std::swap(a, b);
    const Geometry<D>& geometry_a = tables_.colliders[a].geometry;
    const Geometry<D>& geometry_b = tables_.colliders[b].geometry;
    const Transform<D> b_in_a = sweep_of(a).at(time).to_local(sweep_of(b).at(time));
    if (is_level(geometry_a)) return overlaps(geometry_a, geometry_b, b_in_a);
    FeatureCache features;
    const Manifold<D> manifold = collide(geometry_a, geometry_b, b_in_a, tables_.settings.tolerances, features);
    return manifold.count > 0 && deepest_point(manifold).separation < 0;
}

/// False where a one-way platform or the game lets the two pass.
template <int D>
bool Ccd<D>::is_solid_at(Index a, Index b, float time, const Block& block) const {
    const ColliderRecord<D>& record_a = tables_.colliders[a];
    const ColliderRecord<D>& record_b = tables_.colliders[b];
    if (!rules_.is_special(record_a, record_b)) return true;
    const Transform<D> pose_a = sweep_of(a).at(time);
    const Transform<D> b_in_a = pose_a.to_local(sweep_of(b).at(time));
    const auto holds = [&](const Manifold<D>& manifold, Index part) {
        const ContactPair<D> contact_pair{a, b, pose_a, manifold,
                                          material_of(record_a.geometry, part, record_a.material)};
        return rules_.surface_of(contact_pair, false, 0).has_value();
    };
    const Tolerances& tolerances = tables_.settings.tolerances;
    if (is_level(record_a.geometry)) {
        LevelContacts<D>& contacts = level_scratch_[block].contacts;
        collide_level<D>(contacts, record_a.geometry, record_b.geometry, b_in_a, tolerances, nullptr);
        return std::ranges::any_of(contacts.touches,
                                   [&](const auto& touch) { return holds(touch.manifold, touch.part); });
    }
    FeatureCache features;
    const Manifold<D> manifold = collide(record_a.geometry, record_b.geometry, b_in_a, tolerances, features);
    return manifold.count == 0 || holds(manifold, no_index);
}

template <int D>
void Ccd<D>::cut_path(Index body, float time) {
    Bodies<D>& bodies = tables_.bodies;
    STROBE_ASSERT(time >= 0 && time < 1);
    Motion<D>& travel = bodies.travels.edit(body);

    // Give back the speed gained over the part of the fall that is cut off, or each bounce would gain energy.
    const Vector<D> pull =
        bodies.drives[body].acceleration(bodies.inverse_masses[body], tables_.settings.gravity).linear;
    const Vector<D> down = pull * inverse_or_zero(length(pull));
    Vector<D>& velocity = bodies.velocities.edit(body).linear;
    const float speed = velocity.dot(down);
    const float kept = sqrt(max(square(speed) - 2 * (1 - time) * pull.dot(travel.linear), 0.0f));
    velocity += down * (select(speed < 0, -kept, kept) - speed);

    travel = travel * time;
    const Rotor<D> rotation = (rotor_from_spin<D>(travel.angular) * bodies[body].pose.rotation).normalized();
    const Rotor<D> uncut = std::exchange(bodies.frames.edit(body).rotation, rotation);
    if constexpr (D == 3) {
        // The spin goes back with the body. Left as it is, a rod's fast spin about its length would become a swing.
        Spin<D>& spin = bodies.velocities.edit(body).angular;
        if (bodies.drives[body].gyroscopic_inertia.trace() > 0) spin = rotation * (uncut.inverse() * spin);
    }
}

template <int D>
bool Ccd<D>::is_fast(Index body) const {
    return place_in_fast_[body] < fast_.size() && fast_[place_in_fast_[body]] == body;
}

template <int D>
bool Ccd<D>::is_swept_bullet(Index body) const {
    return tables_.bodies[body].bullet && tables_.bodies[body].is_dynamic() && is_fast(body);
}

template <int D>
Sweep<D> Ccd<D>::sweep_of(Index collider) const {
    const ColliderRecord<D>& record = tables_.colliders[collider];
    if (!tables_.bodies.awake.contains(record.body)) return Sweep<D>::at_rest(record.world_pose);
    const Motion<D>& travel = tables_.bodies.travels[record.body];
    Sweep<D> onward{record.world_pose, tables_.bodies.frames[record.body].center, travel.linear, travel.angular};
    if (is_fast(record.body)) return onward;
    // A slow body has been placed already.
    return {onward.at(-1), onward.pivot - travel.linear, travel.linear, travel.angular};
}

template <int D>
Aabb<D> Ccd<D>::swept_box(Index collider, const Sweep<D>& sweep) const {
    const ColliderRecord<D>& record = tables_.colliders[collider];
    // Turning moves no point farther than its arc, or than the width of its circle.
    const float swing = record.core_reach * min(length(sweep.turn), 2.0f);
    const Aabb<D> start = bounds_of(record.geometry, sweep.start).grown(swing + tables_.settings.tolerances.slop);
    return start.merged({start.low + sweep.travel, start.high + sweep.travel});
}

template class Ccd<2>;
template class Ccd<3>;

}  // namespace strobe::detail

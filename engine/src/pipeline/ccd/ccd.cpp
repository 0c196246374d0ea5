#include "pipeline/ccd/ccd.hpp"

#include <algorithm>
#include <tuple>

#include "core/containers/sort.hpp"

namespace strobe::detail {

template <int D>
void Ccd<D>::run(Workers& workers, Finalizer<D>& finalizer, const BlockOutput<Index>& squeezed, SolverStats& stats) {
    paths_.clear();
    finalizer.for_each_fast_body([&](Index body) { paths_.add_fast(body); });
    if (paths_.bodies().size() >= tuning::many_fast_bodies) skip_barely_fast_bodies(workers, finalizer.thinnest());
    squeezed.for_each([&](Index body) {
        if (tables_.bodies.awake.contains(body)) paths_.open(body).is_squeezed = true;
    });
    if (paths_.bodies().empty()) return;

    found_.reset(workers);
    if (tables_.colliders.kinematic_levels.count() > 0 &&
        list_searchers([&](Index body) { return !tables_.bodies[body].is_dynamic(); }))
        widen_boxes();
    stop_at_level(workers);
    for (int round = 0; round < tuning::sweep_rounds && stop_at_moving_bodies(workers); ++round) stop_at_level(workers);
    if (tables_.colliders.sensor_count > 0) report_crossings(workers);

    stats.ccd_body_count = std::ssize(paths_.bodies());
    stats.sweep_count = sweep_count_.exchange(0);
    finalizer.place_swept(workers, paths_.bodies());
}

template <int D>
float Ccd<D>::greatest_travel(Index body) const {
    const Motion<D>& travel = tables_.bodies.travels[body];
    return length(travel.linear) + length(travel.angular) * tables_.bodies[body].core_reach;
}

/// In a tumbling pile most fast bodies are barely so. Among others of about their size they need no sweep, since two
/// that each move less than their inner radii cannot bring their middles together.
template <int D>
void Ccd<D>::skip_barely_fast_bodies(Workers& workers, float thinnest) {
    const std::span<const Index> fast = paths_.bodies();
    workers.for_blocks(static_cast<Index>(fast.size()), tuning::bodies_per_block, [&](const Block& block) {
        for (const Index body : fast.subspan(block.begin, block.end - block.begin)) {
            const BodyRecord<D>& record = tables_.bodies[body];
            paths_.edit_notes(body).needs_body_sweep =
                record.bullet || !record.is_dynamic() ||
                greatest_travel(body) > tuning::meeting_share * min(record.inner_radius, 2 * thinnest) ||
                may_reach(Layer::Asleep, body);
        }
    });
}

/// By a box that holds the whole body however it turns, which costs far less than its colliders' swept boxes.
template <int D>
bool Ccd<D>::may_reach(Layer layer, Index body) const {
    if (tables_.broad_phase.tree(layer).size() == 0) return false;
    const Vector<D> start = Vector<D>::Zero();
    const Vector<D> end = tables_.bodies.travels[body].linear;
    const float reach = tables_.bodies[body].reach + tables_.settings.tolerances.slop;
    const Aabb<D> box = Aabb<D>{start, start}.merged({end, end}).grown(reach);
    bool is_found = false;
    tables_.broad_phase.tree(layer).query(world_box(paths_.center_at(body, 0), box), [&](Index) { is_found = true; });
    return is_found;
}

template <int D>
template <class Test>
bool Ccd<D>::list_searchers(const Test& test) {
    searchers_.clear();
    for (const Index body : paths_.bodies()) {
        if (test(body)) searchers_.push_back(body);
    }
    return !searchers_.empty();
}

/// No path changes until every body has searched.
template <int D>
template <class Item, class Visit>
void Ccd<D>::sweep_each(Workers& workers, const Array<Item>& items, const Visit& visit) {
    workers.for_blocks(items.size(), tuning::searches_per_block, [&](const Block& block) {
        Tally tally{block, log_.is_on ? &log_.sweeps[block] : nullptr};
        for (Index i = block.begin; i < block.end; ++i) visit(items[i], tally);
        sweep_count_ += tally.count;
    });
}

/// Others look for the searchers' paths, so for now their boxes cover those.
template <int D>
void Ccd<D>::widen_boxes() {
    for (const Index body : searchers_) {
        tables_.colliders.for_each_of(tables_.bodies[body], [&](Index collider) {
            const Aabb<D> box = paths_.swept_box(collider);
            if (tables_.broad_phase.boxes()[collider].contains(box)) return;
            tables_.broad_phase.move(collider, box);
            tables_.colliders.end_leeway(collider);
        });
    }
    tables_.broad_phase.refit();
}

template <int D>
void Ccd<D>::apply_found(bool Notes::*answered, bool may_shift) {
    for (const Index body : searchers_) paths_.edit_notes(body).*answered = false;
    found_.for_each([&](const PathStop<D>& stop) { stops_.add(stop); });
    found_.clear();
    stops_.apply(may_shift);
}

/// Against static colliders and kinematic level shapes, and for a body that has been carried, against all that it must
/// yield to. The last round takes only what is still, and only cuts paths.
template <int D>
void Ccd<D>::stop_at_level(Workers& workers) {
    const auto needs_level_sweep = [&](Index body) {
        return paths_.notes(body).needs_level_sweep && !tables_.bodies.kinematic.contains(body);
    };
    for (int round = 1; round <= tuning::level_rounds && list_searchers(needs_level_sweep); ++round) {
        const bool may_shift = round < tuning::level_rounds;
        sweep_each(workers, searchers_, [&](Index body, Tally& tally) { find_level_stop(body, may_shift, tally); });
        apply_found(&Notes::needs_level_sweep, may_shift);
    }
}

template <int D>
void Ccd<D>::find_level_stop(Index body, bool may_shift, Tally& tally) {
    const Notes& notes = paths_.notes(body);
    const bool is_level_static = !notes.is_shifted && tables_.colliders.kinematic_levels.count() == 0;
    if (is_level_static && !may_reach(Layer::Static, body)) return;
    const auto is_wall = [&](Index collider) {
        const Index other = tables_.colliders[collider].body;
        if (!may_shift && tables_.bodies.awake.contains(other) && !tables_.bodies.travels[other].is_zero())
            return false;
        if (tables_.colliders.kinematic_levels.contains(collider)) return true;
        return notes.is_shifted && other != body && other != notes.carrier &&
               (!tables_.bodies[other].is_dynamic() || is_debris_to(body, other));
    };
    std::tuple first(1.0f, no_index, no_index);
    tables_.colliders.for_each_of(tables_.bodies[body], [&](Index collider) {
        if (tables_.colliders[collider].is_sensor) return;
        const auto test = [&](Index other) {
            if (tables_.colliders[other].is_sensor || !rules_.admits(collider, other)) return;
            SweepEffort effort;
            if (const auto time = sweeper_.time_of_stop(other, collider, effort))
                first = std::min(first, {*time, other, collider});
            tally.add({collider, other, effort});
        };
        const Aabb<D> box = paths_.swept_box(collider);
        tables_.broad_phase.tree(Layer::Static).query(box, test);
        if (is_level_static) return;
        for (const Layer layer : {Layer::Asleep, Layer::Awake}) {
            tables_.broad_phase.tree(layer).query(box, [&](Index other) {
                if (is_wall(other)) test(other);
            });
        }
    });

    const auto [time, other, collider] = first;
    if (other == no_index) return;
    const Index obstacle = tables_.colliders[other].body;
    Motion<D> ride = sweeper_.ride_on(obstacle, body, time);
    const Vector<D> way_out = sweeper_.way_out_if_stuck(other, collider, time);
    if (paths_.notes(body).is_squeezed || !way_out.is_zero())
        ride.linear += sweeper_.slide_along(other, collider, time);
    found_[tally.block].push_back({time, body, obstacle, ride, way_out});
}

/// Returns whether there was anything to sweep.
template <int D>
bool Ccd<D>::stop_at_moving_bodies(Workers& workers) {
    if (!list_searchers([&](Index body) { return paths_.notes(body).needs_body_sweep; })) return false;
    widen_boxes();
    deferred_by_block_.reset(workers);
    sweep_each(workers, searchers_, [&](Index body, Tally& tally) { sweep_neighbors(body, tally); });
    deferred_.clear();
    deferred_by_block_.append_to(deferred_);
    sweep_each(workers, deferred_, [&](ProxyPair pair, Tally& tally) { sweep_pair(pair.a, pair.b, tally); });
    apply_found(&Notes::needs_body_sweep, true);
    return true;
}

/// One large body, such as a turning drum, may have most of the pairs. So it defers some, for all threads to share.
template <int D>
void Ccd<D>::sweep_neighbors(Index body, Tally& tally) {
    Array<ProxyPair>& deferred = deferred_by_block_[tally.block];
    Index count = 0;
    for_each_neighbor(body, [&](Index collider, Index other) {
        if (can_have_threads && ++count > tuning::searches_per_block && deferred.size() < tuning::most_deferred_sweeps)
            return deferred.push_back({collider, other});
        sweep_pair(collider, other, tally);
    });
}

/// A few colliders share one query, since each would mostly find the others.
template <int D>
template <class Visit>
void Ccd<D>::for_each_neighbor(Index body, const Visit& visit) const {
    const BodyRecord<D>& record = tables_.bodies[body];
    const Table<Aabb<D>>& boxes = tables_.broad_phase.boxes();
    const auto query = [&](const Aabb<D>& box, const auto& found) {
        for (const Layer layer : {Layer::Asleep, Layer::Awake}) {
            tables_.broad_phase.tree(layer).query(box, [&](Index other) {
                if (tables_.colliders[other].body != body) found(other);
            });
        }
    };
    if (record.collider_count == 1 || record.collider_count > tuning::few_colliders) {
        return tables_.colliders.for_each_of(
            record, [&](Index own) { query(boxes[own], [&](Index other) { visit(own, other); }); });
    }
    Aabb<D> whole = Aabb<D>::empty();
    tables_.colliders.for_each_of(record, [&](Index own) { whole = whole.merged(boxes[own]); });
    query(whole, [&](Index other) {
        tables_.colliders.for_each_of(record, [&](Index own) {
            if (boxes[own].overlaps(boxes[other])) visit(own, other);
        });
    });
}

template <int D>
void Ccd<D>::sweep_pair(Index collider, Index other, Tally& tally) {
    if (are_in_crowd(collider, other) || skips_pair(tables_.colliders[collider], tables_.colliders[other])) return;
    // The smaller goes second, as only that one's inner core is watched once they touch.
    const auto rank = [&](Index index) {
        const ColliderRecord<D>& record = tables_.colliders[index];
        return std::tuple(!tables_.bodies[record.body].is_dynamic(), record.core_reach + record.geometry.rounding,
                          index);
    };
    const Index a = rank(collider) > rank(other) ? collider : other;
    const Index b = a == collider ? other : collider;
    const float harmless = harmless_travel(tables_.colliders[a], tables_.colliders[b]);
    const float travel = sweeper_.relative_travel(a, b, harmless);
    if (travel <= harmless || !rules_.admits(collider, other)) return;

    SweepEffort effort;
    const std::optional<float> time = sweeper_.time_of_stop(a, b, effort);
    tally.add({collider, other, effort});
    if (!time || (1 - *time) * travel <= harmless / 2) return;

    const auto stop_if_it_yields = [&](Index body, Index obstacle) {
        if (!yields_to(body, obstacle)) return;
        Motion<D> ride = yields_to(obstacle, body) ? Motion<D>::zero() : sweeper_.ride_on(obstacle, body, *time);
        const bool is_b = body == tables_.colliders[b].body;
        const Vector<D> way_out = sweeper_.way_out_if_stuck(a, b, *time) * (is_b ? 1.0f : -1.0f);
        if (is_b && !way_out.is_zero()) ride.linear += sweeper_.slide_along(a, b, *time);
        found_[tally.block].push_back({*time, body, obstacle, ride, way_out, {a, b}});
    };
    stop_if_it_yields(tables_.colliders[a].body, tables_.colliders[b].body);
    stop_if_it_yields(tables_.colliders[b].body, tables_.colliders[a].body);
}

/// Bodies that were spawned inside each other have no sides to keep to. This late in a step, only the colliders of a
/// crowd wait for another search.
template <int D>
bool Ccd<D>::are_in_crowd(Index a, Index b) const {
    return tables_.broad_phase.is_rescanned(a) && tables_.broad_phase.is_rescanned(b);
}

/// Whether the two cannot collide, are left to their contact, or are swept by another search.
template <int D>
bool Ccd<D>::skips_pair(const ColliderRecord<D>& own, const ColliderRecord<D>& other) const {
    if (own.is_sensor || other.is_sensor || is_level(other.geometry)) return true;
    if (is_level(own.geometry)) return paths_.is_open(other.body) || !tables_.bodies[other.body].is_dynamic();
    // A stop would pass through the joints to the other link, and so could never let the two part.
    if (const Mechanism* mechanism = tables_.mechanisms.of_body(own.body);
        mechanism != nullptr && mechanism == tables_.mechanisms.of_body(other.body) &&
        !tables_.bodies[own.body].bullet && !tables_.bodies[other.body].bullet)
        return true;
    const Notes& notes = paths_.notes(other.body);
    // A body that its carrier has pressed against the level cannot yield again.
    return (notes.needs_body_sweep && other.body < own.body) || notes.carrier == own.body ||
           paths_.notes(own.body).carrier == other.body ||
           !(tables_.bodies[own.body].is_dynamic() || tables_.bodies[other.body].is_dynamic());
}

/// How far b may move against a unswept. The contact then pushes them apart the way that they came.
template <int D>
float Ccd<D>::harmless_travel(const ColliderRecord<D>& a, const ColliderRecord<D>& b) const {
    if (tables_.bodies[b.body].bullet) return 0;
    if (!tables_.bodies[a.body].is_dynamic())
        return paths_.notes(b.body).is_squeezed ? 0 : tuning::fast_share * b.inner_radius;
    return tables_.bodies[a.body].bullet ? 0 : 2 * tuning::fast_share * min(a.inner_radius, b.inner_radius);
}

/// Whether `light`, with all that is jointed to it, is loose and too light to hold `heavy` up.
template <int D>
bool Ccd<D>::is_debris_to(Index light, Index heavy) const {
    const Bodies<D>& bodies = tables_.bodies;
    const auto mass_of = [&](Index body) {
        const Mechanism* mechanism = tables_.mechanisms.of_body(body);
        return mechanism != nullptr ? mechanism->mass : bodies.dynamics[body].mass.mass;
    };
    // A mechanism that was asleep is not known yet.
    const Mechanism* mechanism = tables_.mechanisms.of_body(light);
    const bool is_loose = mechanism != nullptr ? !mechanism->is_anchored : tables_.joints.by_body.degree(light) == 0;
    return is_loose && bodies.inverse_masses[light].linear.minCoeff() > 0 &&
           mass_of(heavy) > tuning::debris_ratio * mass_of(light);
}

/// If each yields to the other, both stop where they meet.
template <int D>
bool Ccd<D>::yields_to(Index body, Index other) const {
    const Bodies<D>& bodies = tables_.bodies;
    if (!bodies[body].is_dynamic() || !bodies[other].is_dynamic()) return bodies[body].is_dynamic();
    if (!bodies[body].bullet && !bodies[other].bullet && (is_debris_to(body, other) || is_debris_to(other, body)))
        return is_debris_to(body, other);
    if (paths_.notes(body).is_blocked || paths_.notes(other).is_blocked) return paths_.notes(other).is_blocked;
    if (bodies[body].bullet || bodies[other].bullet) return bodies[body].bullet;

    // A lorry does not wait for a crate. But what is jointed cannot be carried off alone.
    const auto is_swept_aside = [&](Index light, Index heavy) {
        return bodies.dynamics[heavy].mass.mass > tuning::carrying_ratio * bodies.dynamics[light].mass.mass &&
               tables_.joints.by_body.degree(light) == 0 && bodies.inverse_masses[light].linear.minCoeff() > 0;
    };
    if (is_swept_aside(body, other) || is_swept_aside(other, body)) return is_swept_aside(body, other);
    return std::pair(greatest_travel(body), body) > std::pair(greatest_travel(other), other);
}

template <int D>
void Ccd<D>::report_crossings(Workers& workers) {
    list_searchers([](Index) { return true; });
    widen_boxes();
    crossings_.reset(workers);
    sweep_each(workers, searchers_, [&](Index body, Tally& tally) {
        tables_.colliders.for_each_of(tables_.bodies[body], [&](Index collider) { find_crossings(collider, tally); });
    });
    EventLists<D>& events = tables_.events.pending();
    crossings_.for_each([&](ProxyPair crossing) {
        events.add_crossing(tables_.colliders.pair_of(crossing.a, crossing.b, tables_.bodies));
    });
}

/// A large sensor on a fast body passes over nothing slow within a step.
template <int D>
bool Ccd<D>::seeks_crossings(const ColliderRecord<D>& collider) const {
    if (!paths_.is_open(collider.body)) return false;
    const Motion<D>& travel = tables_.bodies.travels[collider.body];
    return !collider.is_sensor || length(travel.linear) + length(travel.angular) * collider.core_reach >
                                      tuning::fast_share * collider.inner_radius;
}

template <int D>
void Ccd<D>::find_crossings(Index collider, Tally& tally) {
    const ColliderRecord<D>& own = tables_.colliders[collider];
    if (!own.has_events || !seeks_crossings(own)) return;
    Array<ProxyPair>& crossings = crossings_[tally.block];
    const Index first = crossings.size();
    tables_.broad_phase.query(paths_.swept_box(collider), [&](Index other) {
        const ColliderRecord<D>& record = tables_.colliders[other];
        if (record.is_sensor == own.is_sensor || !record.has_events) return;
        if ((other < collider && seeks_crossings(record)) || !rules_.admits(collider, other)) return;
        SweepEffort effort;
        if (sweeper_.crosses(other, collider, effort))
            crossings.push_back(own.is_sensor ? ProxyPair{collider, other} : ProxyPair{other, collider});
        tally.add({collider, other, effort});
    });
    sort_items(std::span(crossings.begin() + first, crossings.end()),
               [](ProxyPair x, ProxyPair y) { return std::pair(x.a, x.b) < std::pair(y.a, y.b); });
}

template class Ccd<2>;
template class Ccd<3>;

}  // namespace strobe::detail

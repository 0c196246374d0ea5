#include "pipeline/direct/load_paths.hpp"

#include <algorithm>

namespace strobe::detail {

template <int D>
void LoadPaths<D>::update(std::span<const Index> awake_bodies, std::span<const Index> released, float dt) {
    const std::span<const Index> lapsed = deep_piles_.begin(dt);
    if (state_.coloring.size() > 0) {
        start_update();
        check_pushes(dt);
        for (const Index body : lapsed) check_stack(body, true);
        for (const Index body : released) check_stack(body, true);
        probe_for_stacks(awake_bodies);
    }
    deep_piles_.end();
}

template <int D>
void LoadPaths<D>::start_update() {
    // The counts start again long before they could wrap, so that no old mark is ever taken for a new one.
    if (++update_ + search_ > 1U << 31U) {
        marks_.clear();
        update_ = 1;
        search_ = 0;
    }
    marks_.grow_to(state_.bodies.slots.end(), {});
    gravity_ = max(length(state_.settings.gravity), state_.settings.tolerances.least_gravity);
}

template <int D>
void LoadPaths<D>::check_pushes(float dt) {
    const Pairs<D>& pairs = state_.pairs;
    pairs.watched.for_each([&](Index pair) { check_pair(pair, dt); });
    for (const Mechanism& mechanism : mechanisms_.all()) {
        if (!mechanism.is_direct) continue;
        for (const Index body : mechanisms_.bodies_of(mechanism)) {
            pairs.by_body.for_each_edge(body, [&](Index pair, Index other) {
                if (!pairs.touching.contains(pair)) return;
                if (state_.bodies[other].is_dynamic()) return check_pair(pair, dt);
                if (mechanism.solve == Mechanism::Solve::Direct &&
                    pairs.normal_force(pair) > limit_for(body, tuning::soft_anchored_load) * weight_of(body))
                    state_.bodies.hold_direct(body);
            });
        }
    }
}

/// A stack takes many steps to start leaning, so a few bodies in each are enough. Golden-ratio offsets visit every run
/// of them often.
template <int D>
void LoadPaths<D>::probe_for_stacks(std::span<const Index> awake_bodies) {
    const auto count = static_cast<Index>(awake_bodies.size());
    const Index stride = std::clamp(count / tuning::fewest_probes, 1U, tuning::probe_stride);
    const auto step = static_cast<Index>(state_.step_number);
    for (auto i = static_cast<Index>(std::uint64_t{step * 0x9E3779B9U} * stride >> 32U); i < count; i += stride) {
        const Index body = awake_bodies[i];
        const Index size = island_size(body);
        if (size > 2 && (step + i / stride) % (size / (4 * tuning::probe_stride) + 1) == 0 &&
            !state_.bodies.held.contains(body))
            check_stack(body, false);
    }
}

template <int D>
void LoadPaths<D>::check_pair(Index pair, float dt) {
    const PairCache<D>& cache = state_.pairs.caches[pair];
    check_push(pair, cache.body_a, cache.body_b, dt);
    check_push(pair, cache.body_b, cache.body_a, dt);
}

template <int D>
void LoadPaths<D>::check_push(Index pair, Index pusher, Index pushed, float dt) {
    const Mechanism* pushing = mechanisms_.of_body(pusher);
    const Mechanism* pressed = mechanisms_.of_body(pushed);
    const bool is_anchored = pressed != nullptr && pressed->is_anchored;
    const float backing = pushing != nullptr && pushing->is_direct ? pushing->mass : mass_of(pusher);
    // Ragdolls that lie on each other would else all become one cluster.
    const float ratio =
        backing / (pushing != nullptr && pressed != nullptr && !is_anchored ? pressed->mass : mass_of(pushed));
    const bool is_heavy = is_anchored || ratio > tuning::soft_push_ratio;
    const bool is_bouncy =
        state_.pairs.first_patch(pair).geometry.restitution > 0 && island_size(pushed) <= tuning::largest_struck_island;
    if (!is_heavy && !is_bouncy) return;

    const Vector<D> normal = state_.normal_from(pair, pusher);
    const float approach = approach_of(pair, pusher, pushed, normal);
    const Bodies<D>& bodies = state_.bodies;
    const Motion<D> pull = bodies.drives[pusher].acceleration(bodies.inverse_masses[pusher], state_.settings.gravity);
    const float force = max(state_.pairs.normal_force(pair), mass_of(pusher) * normal.dot(pull.linear));
    // A soft contact takes about ratio / 8 steps to stop the pusher.
    const bool crushes = approach * dt * ratio / 8 > tuning::crush_share * bodies[pushed].inner_radius;
    const bool presses = is_heavy && (crushes || force > limit_for(pushed, tuning::soft_load) * weight_of(pushed));
    const bool strikes = is_bouncy && approach > state_.settings.tolerances.sleep_speed;
    if (!presses && !strikes) return;

    const float load = presses ? max(force, mass_of(pusher) * approach / max(dt, tuning::force_memory)) : infinity;
    const bool is_great = presses && ratio > tuning::great_push_ratio;
    const Index size = island_size(pushed);
    const bool may_widen = is_great && size > tuning::largest_simple_island && size <= tuning::largest_crushed_island;
    if (hold_path(pair, pusher, pushed, load, may_widen)) return;
    if (is_anchored) {
        state_.bodies.hold_direct(pusher);
        state_.bodies.hold_direct(pushed);
    } else if (presses) {
        mass_scaling_.scale_below(pusher, pushing != nullptr && pushing->is_anchored ? mass_of(pusher) : backing);
    }
}

template <int D>
float LoadPaths<D>::approach_of(Index pair, Index pusher, Index pushed, const Vector<D>& normal) const {
    const Bodies<D>& bodies = state_.bodies;
    const Frame<D>& frame_a = bodies.frames[state_.pairs.caches[pair].body_a];
    const Vector<D> point = frame_a.center + frame_a.rotation * state_.pairs.first_patch(pair).geometry.arm_a;
    const auto velocity_of = [&](Index body) {
        return bodies.velocities[body].at(point - bodies.frames[body].center).linear;
    };
    return normal.dot(velocity_of(pusher) - velocity_of(pushed));
}

template <int D>
bool LoadPaths<D>::hold_path(Index pair, Index pusher, Index pushed, float load, bool may_widen) {
    if (!may_widen && is_in_pile(pusher)) return false;
    if (!is_settled(pushed)) {
        const Vector<D> normal = state_.normal_from(pair, pusher);
        const Path path = follow(pushed, pusher, normal, load, may_widen);
        if (!path.is_pile && !(load < infinity ? path.is_supported : path.is_firm)) return true;
        settle(path.is_pile || (path.is_braced && !may_widen && is_downward(normal)));
    }
    if (!marks_[pushed].is_pile) state_.bodies.hold_direct(pusher);
    return !marks_[pushed].is_pile;
}

template <int D>
void LoadPaths<D>::check_stack(Index body, bool was_standing) {
    const BodyRecord<D>& record = state_.bodies[body];
    if (!record.is_dynamic() || is_settled(body) || marks_[body].stacked == update_) return;
    const auto [main_pair, load, count] = state_.pairs.most_loaded(body);
    if (count < 2 || main_pair == no_index) return;

    const float omega = spring_omega(tuning::contact_hertz_per_rate, state_.settings.substeps);
    const auto buckling = [&](float weights) {
        return weights * weights * weights * gravity_ * inverse_or_zero(square(omega) * 2 * record.inner_radius);
    };
    const float limit = tuning::buckling_limit * (was_standing ? tuning::hold_hysteresis : 1);
    // A column is known by its shape, before it has sunk far enough to bear its load.
    if (buckling(load / weight_of(body)) < limit && close_neighbours(body) > 2) return;

    const Vector<D> normal = state_.normal_from(main_pair, body);
    const Path path = follow(body, no_index, normal, max(load, weight_of(body)), false);
    if (path.is_pile || path.layers < 4 || square(path.layers) < 2 * path_.size()) {
        if (was_standing || is_steady(normal)) deep_piles_.check_wall(body, main_pair, was_standing);
        return deep_piles_.check_depth(body, load);
    }
    const auto layers = static_cast<float>(path.layers);
    if (!was_standing && !is_standing(normal, layers)) return;

    const float by_height = buckling(layers * abs(normal.dot(state_.settings.gravity)) / gravity_);
    const float by_mass = by_height * unevenness();
    // Contacts that are k times as fast make the measure k^2 times less.
    const float speedup =
        sqrt(by_height / (path.is_braced ? tuning::tower_buckling_limit : tuning::column_buckling_limit));
    // Bodies side by side share their loads in countless ways, which would be slow to solve directly.
    const bool takes_substeps = (path.is_braced || path.is_flanked) && speedup < tuning::greatest_speedup;
    // Its whole island pays for those, so a stack that is already tumbling gets none.
    if (takes_substeps && !state_.bodies.stiffened.contains(body) && !is_standing(normal, layers)) return;
    if (takes_substeps) deep_piles_.ask(body, speedup);
    for (const Stop& stop : path_) {
        marks_[stop.body].stacked = update_;
        if (!takes_substeps && by_mass > limit) state_.bodies.hold_direct(stop.body);
    }
}

template <int D>
typename LoadPaths<D>::Path LoadPaths<D>::follow(Index first, Index pusher, const Vector<D>& direction, float load,
                                                 bool may_widen) {
    const bool is_stack = pusher == no_index;
    ++search_;
    if (!is_stack) marks_[pusher].search = search_;
    marks_[first].search = search_;
    path_.clear();
    path_.push_back({first, is_stack ? 0.0f : 1.0f});

    Path path{.direction = direction, .load = load, .is_stack = is_stack, .may_widen = may_widen};
    path.is_supported = path.is_firm = mechanisms_.of_body(first) != nullptr;
    for (Index next = 0; next < path_.size() && !path.is_pile;) {
        path.widths = {};
        for (const Index layer_end = path_.size(); next < layer_end && !path.is_pile; ++next) {
            const Stop stop = path_[next];
            path.is_pile = !is_stack && !may_widen && is_in_pile(stop.body);
            // A body that is heavy enough bears the load on soft contacts.
            if (path.is_pile || (!is_stack && next > 0 && tuning::soft_load * weight_of(stop.body) > load)) continue;
            state_.pairs.by_body.for_each_edge(stop.body, [&](Index pair, Index other) {
                if (state_.pairs.touching.contains(pair) && marks_[other].search != search_)
                    extend(path, stop, pair, other);
            });
        }
        for (const int width : path.widths) path.layers += width > 0 ? 1 : 0;
        path.is_pile = path.is_pile || (!may_widen && std::ranges::max(path.widths) > tuning::widest_load_path);
    }
    path.is_braced = path_.size() > path.layers + tuning::most_bodies_abreast;
    return path;
}

template <int D>
void LoadPaths<D>::extend(Path& path, const Stop& from, Index pair, Index other) {
    const Patch<D>& patch = state_.pairs.first_patch(pair);
    const float force = state_.pairs.normal_force(pair);
    const float cosine = path.direction.dot(state_.normal_from(pair, from.body));
    const bool is_ahead = (from.side == 0 ? abs(cosine) : from.side * cosine) > tuning::followed_cosine;
    const bool is_dynamic = state_.bodies[other].is_dynamic();
    const bool is_beside = abs(cosine) < tuning::square_sine;
    const bool is_level = square(cosine) > 1 - square(tuning::square_sine);
    // In a loose heap, rigid bodies would wedge their soft neighbours out.
    if (path.may_widen && is_dynamic && !is_beside && !is_level && is_close(pair, from.body)) path.is_pile = true;
    if (path.is_stack && is_dynamic && !(is_ahead && is_face(pair, from.body))) {
        // Only flat faces make a stack, though it may stand square to others, and a thing or two may lean on it.
        if (is_beside) {
            path.is_flanked = path.is_flanked || is_face(pair, from.body);
            return;
        }
        const bool leans = is_level ? is_face(pair, from.body) : force > tuning::resting_share * weight_of(from.body);
        if (leans && ++path.leaning > 2) path.is_pile = true;
        return;
    }
    if (!is_ahead && !(force > tuning::followed_load_share * path.load)) return;
    if (from.body == path_[0].body && is_ahead) {
        path.is_supported = true;
        path.is_firm = path.is_firm || patch.geometry.restitution == 0;
    }
    if (!is_dynamic) return;
    if (marks_[other].stacked == update_) return;
    if (is_settled(other) && (marks_[other].is_pile || !path.is_stack)) {
        path.is_pile = path.is_pile || marks_[other].is_pile;
        return;
    }
    marks_[other].search = search_;
    const bool is_behind = path.is_stack && cosine < 0;
    path_.push_back({other, is_behind ? -1.0f : 1.0f});
    ++path.widths[is_behind];
}

template <int D>
bool LoadPaths<D>::is_close(Index pair, Index body) const {
    const Patch<D>& patch = state_.pairs.first_patch(pair);
    const float reach = state_.bodies[body].inner_radius / 2;
    return state_.pairs.normal_force(pair) > 0 ||
           std::ranges::any_of(patch.geometry.points, [&](const auto& point) { return point.separation < reach; });
}

template <int D>
bool LoadPaths<D>::is_face(Index pair, Index body) const {
    return state_.pairs.first_patch(pair).is_wider_than(tuning::narrowest_face * state_.bodies[body].inner_radius) &&
           is_close(pair, body);
}

template <int D>
bool LoadPaths<D>::bears_load(Index pair, Index a, Index b) const {
    const auto is_pressed = [&](Index body) { return is_settled(body) || mechanisms_.of_body(body) != nullptr; };
    if (is_pressed(a) || is_pressed(b)) return true;
    const Vector<D> normal = state_.normal_from(pair, a);
    const bool is_loaded = state_.pairs.normal_force(pair) > tuning::soft_load * min(weight_of(a), weight_of(b));
    return is_face(pair, a) && (is_loaded || is_downward(normal) || is_downward(-normal));
}

template <int D>
int LoadPaths<D>::close_neighbours(Index body) const {
    int count = 0;
    state_.pairs.by_body.for_each_edge(body, [&](Index pair, Index other) {
        if (count <= 2 && state_.pairs.touching.contains(pair) && state_.bodies[other].is_dynamic() &&
            is_close(pair, body))
            ++count;
    });
    return count;
}

template <int D>
bool LoadPaths<D>::is_in_pile(Index body) const {
    if (island_size(body) <= tuning::largest_simple_island) return false;
    if (close_neighbours(body) > 2) return true;
    bool is_round = false;
    state_.pairs.by_body.for_each_edge(body, [&](Index pair, Index other) {
        is_round = is_round || (state_.pairs.touching.contains(pair) && state_.bodies[other].is_dynamic() &&
                                state_.pairs.first_patch(pair).point_count == 1);
    });
    return is_round && mechanisms_.of_body(body) == nullptr;
}

/// One that is n times as high as it is wide tips over when it leans by 1 / n.
template <int D>
bool LoadPaths<D>::is_standing(const Vector<D>& normal, float layers) const {
    const Vector<D>& gravity = state_.settings.gravity;
    const float lean_squared = 1 - square(normal.dot(gravity)) * inverse_or_zero(length_squared(gravity));
    const float aspect = layers * state_.bodies[path_[0].body].inner_radius / state_.bodies[path_[0].body].reach;
    return lean_squared * square(aspect) < 1 && is_steady(normal);
}

template <int D>
bool LoadPaths<D>::is_steady(const Vector<D>& normal) const {
    float tilt_squared = 0;
    for (const Stop& stop : path_) {
        const Spin<D>& spin = state_.bodies.velocities[stop.body].angular;
        tilt_squared += length_squared(cross(spin, normal)) / static_cast<float>(path_.size());
    }
    return tilt_squared < square(tuning::standing_spin);
}

template <int D>
float LoadPaths<D>::unevenness() const {
    float total = 0;
    float lightest = infinity;
    for (const Stop& stop : path_) {
        total += mass_of(stop.body);
        lightest = min(lightest, mass_of(stop.body));
    }
    return total / (lightest * static_cast<float>(path_.size()));
}

template <int D>
void LoadPaths<D>::settle(bool is_pile) {
    for (const Stop& stop : path_) {
        marks_[stop.body].settled = update_;
        marks_[stop.body].is_pile = is_pile;
        if (!is_pile) state_.bodies.hold_direct(stop.body);
    }
}

template class LoadPaths<2>;
template class LoadPaths<3>;

}  // namespace strobe::detail

#include "pipeline/direct/heavy_loads.hpp"

namespace strobe::detail {

template <int D>
void HeavyLoads<D>::update(float dt) {
    if (tables_.coloring.size() == 0) return;
    loaded_.reset(tables_.bodies.slots.end());
    piled_.reset(tables_.bodies.slots.end());
    tables_.pairs.watched.for_each([&](Index pair) { check_pair(pair, dt); });
    for (const Mechanism& mechanism : mechanisms_.all()) {
        if (mechanism.solve == Mechanism::Solve::DirectUnderLoad && !mechanism.is_net) check_blows(mechanism, dt);
        if (mechanism.is_direct) check_mechanism(mechanism, dt);
    }
}

/// A soft joint opens by about the distance that its bodies move against each other in a substep. So a mechanism that
/// meets or scrapes anything fast is held, until it has slowed. One in a large heap is not, since too many would
/// be.
template <int D>
void HeavyLoads<D>::check_blows(const Mechanism& mechanism, float dt) {
    Bodies<D>& bodies = tables_.bodies;
    const std::span<const Index> links = mechanisms_.bodies_of(mechanism);
    if (loads_.island_size(links.front()) > mechanism.body_count + tuning::largest_struck_island) return;
    for (const Index link : links) {
        const auto is_fast_against = [&](const Motion<D>& other) {
            const Motion<D>& own = bodies.velocities[link];
            return length(own.linear - other.linear) + length(own.angular) * bodies[link].core_reach >
                   tables_.settings.tolerances.hard_blow;
        };
        bool is_struck = mechanism.is_direct && is_fast_against(bodies.velocities[links.front()]);
        loads_.for_each_contact(link, [&](Index, Index other) {
            is_struck =
                is_struck ||
                is_fast_against(bodies.velocities[other].at(bodies.frames[link].center - bodies.frames[other].center));
        });
        if (is_struck) return bodies.hold_direct(link, max(tuning::blow_hold_time, tuning::blow_hold_steps * dt));
    }
}

template <int D>
void HeavyLoads<D>::check_mechanism(const Mechanism& mechanism, float dt) {
    Bodies<D>& bodies = tables_.bodies;
    for (const Index link : mechanisms_.bodies_of(mechanism)) {
        loads_.for_each_contact(link, [&](Index pair, Index other) {
            if (bodies[other].is_dynamic()) {
                check_pair(pair, dt);
            } else if (mechanism.solve == Mechanism::Solve::Direct &&
                       loads_.exceeds(tables_.pairs.normal_force(pair), tuning::soft_anchored_load, link)) {
                bodies.hold_direct(link);
            }
        });
    }
}

template <int D>
void HeavyLoads<D>::check_pair(Index pair, float dt) {
    const PairCache<D>& cache = tables_.pairs.caches[pair];
    const bool has_restitution = tables_.pairs.first_patch(pair).geometry.restitution > 0;
    const Push by_a = push_of(cache.body_a, cache.body_b, has_restitution);
    const Push by_b = push_of(cache.body_b, cache.body_a, has_restitution);
    if (!by_a.matters() && !by_b.matters()) return;

    const Vector<D> normal = loads_.normal_from(pair, cache.body_a);
    const float approach_speed = approach_speed_of(pair, normal);
    const float force = tables_.pairs.normal_force(pair);
    if (by_a.matters()) check_push(by_a, normal, approach_speed, force, dt);
    if (by_b.matters()) check_push(by_b, -normal, approach_speed, force, dt);
}

template <int D>
STROBE_INLINE inline auto HeavyLoads<D>::push_of(Index pusher, Index pushed, bool has_restitution) const -> Push {
    const Mechanism* pushing = mechanisms_.of_body(pusher);
    const Mechanism* pressed = mechanisms_.of_body(pushed);
    const bool is_anchored = pressed != nullptr && pressed->is_anchored;
    const float backing = pushing != nullptr && pushing->is_direct ? pushing->mass : loads_.mass_of(pusher);
    // Ragdolls that lie on each other would otherwise all become one cluster.
    const float resisting =
        pushing != nullptr && pressed != nullptr && !is_anchored ? pressed->mass : loads_.mass_of(pushed);
    const bool is_bouncy = has_restitution && loads_.island_size(pushed) <= tuning::largest_struck_island;
    return {pusher, pushed, backing, backing / resisting, is_anchored, is_bouncy};
}

template <int D>
void HeavyLoads<D>::check_push(const Push& push, const Vector<D>& normal, float approach_speed, float contact_force,
                               float dt) {
    const auto [pusher, pushed, backing, ratio, is_against_anchored, is_bouncy] = push;
    Bodies<D>& bodies = tables_.bodies;
    const float own_mass = loads_.mass_of(pusher);
    const Motion<D> pull = bodies.drives[pusher].acceleration(bodies.inverse_masses[pusher], tables_.settings.gravity);
    const float force = max(contact_force, own_mass * normal.dot(pull.linear));
    // A soft contact takes about ratio / 8 steps to stop the pusher.
    const bool crushes = approach_speed * dt * ratio / 8 > tuning::crush_share * bodies[pushed].inner_radius;
    const bool presses = push.is_heavy() && (crushes || loads_.exceeds(force, tuning::soft_load, pushed));
    const bool strikes = is_bouncy && approach_speed > tables_.settings.tolerances.sleep_speed;
    if (!presses && !strikes) return;

    const float load = presses ? max(force, own_mass * approach_speed / max(dt, tuning::force_memory)) : infinity;
    const Index size = loads_.island_size(pushed);
    const bool is_great = presses && ratio > tuning::great_push_ratio;
    const bool may_widen = is_great && size > tuning::largest_simple_island && size <= tuning::largest_crushed_island;
    if (hold_path(pusher, pushed, {.direction = normal, .load = load, .may_widen = may_widen})) return;
    if (is_against_anchored) {
        bodies.hold_direct(pusher);
        bodies.hold_direct(pushed);
    }
    const Mechanism* pushing = mechanisms_.of_body(pusher);
    if (presses) mass_scaling_.scale_below(pusher, pushing != nullptr && pushing->is_anchored ? own_mass : backing);
}

template <int D>
float HeavyLoads<D>::approach_speed_of(Index pair, const Vector<D>& normal) const {
    const Bodies<D>& bodies = tables_.bodies;
    const PairCache<D>& cache = tables_.pairs.caches[pair];
    const Frame<D>& frame_a = bodies.frames[cache.body_a];
    const WorldPoint<D> point =
        frame_a.center.joined() + frame_a.rotation * tables_.pairs.first_patch(pair).geometry.arm_a;
    return normal.dot(bodies.velocity_at(cache.body_a, point).linear - bodies.velocity_at(cache.body_b, point).linear);
}

template <int D>
bool HeavyLoads<D>::hold_path(Index pusher, Index pushed, Path path) {
    if (!path.may_widen && is_in_pile(pusher)) return false;
    if (!is_loaded(pushed)) {
        follow(path, pusher, pushed);
        if (!path.is_pile && !(path.load < infinity ? path.is_supported : path.is_firm)) return true;
        // So many bodies side by side could share the load in countless ways.
        const bool is_braced = path_.size() > path.layers + tuning::most_bodies_abreast;
        const bool is_pile = path.is_pile || (is_braced && !path.may_widen && loads_.is_downward(path.direction));
        for (const Index body : path_) {
            loaded_.insert(body);
            if (is_pile) {
                piled_.insert(body);
            } else {
                tables_.bodies.hold_direct(body);
            }
        }
    }
    if (is_in_loaded_pile(pushed)) return false;
    tables_.bodies.hold_direct(pusher);
    return true;
}

template <int D>
void HeavyLoads<D>::follow(Path& path, Index pusher, Index pushed) {
    reached_.reset(tables_.bodies.slots.end());
    reached_.insert(pusher);
    reached_.insert(pushed);
    path_.clear();
    path_.push_back(pushed);
    path.is_supported = path.is_firm = mechanisms_.of_body(pushed) != nullptr;
    // Water bears a light raft up against its cargo as the ground would.
    path.is_supported = path.is_supported || tables_.externals.moves(pushed);
    for (Index next = 0; next < path_.size() && !path.is_pile;) {
        const Index layer_end = path_.size();
        for (; next < layer_end && !path.is_pile; ++next) {
            const Index body = path_[next];
            // A scaled body stays in its pile, where it may be wedged with a force that would fling it out of a path.
            path.is_pile = tables_.bodies.scaled.contains(body) || (!path.may_widen && is_in_pile(body));
            // A body that is heavy enough bears the load on soft contacts.
            if (path.is_pile || (next > 0 && tuning::soft_load * loads_.weight_of(body) > path.load)) continue;
            loads_.for_each_contact(body, [&](Index pair, Index other) {
                if (!reached_.contains(other)) extend(path, body, pair, other);
            });
        }
        const Index width = path_.size() - layer_end;
        path.layers += width > 0 ? 1 : 0;
        path.is_pile = path.is_pile || (!path.may_widen && width > tuning::widest_load_path);
    }
}

template <int D>
void HeavyLoads<D>::extend(Path& path, Index body, Index pair, Index other) {
    const float cosine = path.direction.dot(loads_.normal_from(pair, body));
    const bool is_ahead = cosine > tuning::followed_cosine;
    const bool is_dynamic = tables_.bodies[other].is_dynamic();
    // In a loose heap, rigid bodies would wedge their soft neighbours out.
    const bool is_oblique = !is_side_contact(cosine) && !is_level_contact(cosine);
    if (path.may_widen && is_dynamic && is_oblique && loads_.is_close(pair, body)) path.is_pile = true;
    if (!is_ahead && !(tables_.pairs.normal_force(pair) > tuning::followed_load_share * path.load)) return;
    if (body == path_[0] && is_ahead) {
        path.is_supported = true;
        path.is_firm = path.is_firm || tables_.pairs.first_patch(pair).geometry.restitution == 0;
    }
    if (!is_dynamic) return;
    if (is_loaded(other)) {
        path.is_pile = path.is_pile || is_in_loaded_pile(other);
        return;
    }
    reached_.insert(other);
    path_.push_back(other);
}

template <int D>
bool HeavyLoads<D>::is_in_pile(Index body) const {
    if (loads_.island_size(body) <= tuning::largest_simple_island) return false;
    if (loads_.has_many_neighbours(body)) return true;
    bool is_round = false;
    loads_.for_each_contact(body, [&](Index pair, Index other) {
        is_round = is_round || (tables_.bodies[other].is_dynamic() && tables_.pairs.first_patch(pair).point_count == 1);
    });
    return is_round && mechanisms_.of_body(body) == nullptr;
}

template class HeavyLoads<2>;
template class HeavyLoads<3>;

}  // namespace strobe::detail

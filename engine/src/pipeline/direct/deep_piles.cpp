#include "pipeline/direct/deep_piles.hpp"

#include <algorithm>
#include <cmath>

namespace strobe::detail {

template <int D>
std::span<const Index> DeepPiles<D>::begin(float dt) {
    Bodies<D>& bodies = tables_.bodies;
    speedup_by_island_.grow_to(tables_.islands.end(), 0);
    tables_.islands.awake().for_each([&](Index island) { speedup_by_island_[island] = 1; });
    lapsed_.clear();
    bodies.stiffened.for_each_shared(bodies.awake, [&](Index body) {
        float& time_left = bodies.dynamics.edit(body).speedup_time;
        time_left -= dt;
        if (time_left <= 0) return lapsed_.push_back(body);
        std::uint8_t& of_island = speedup_by_island_[tables_.islands.island_of(body)];
        of_island = std::max(of_island, bodies.dynamics[body].speedup);
    });
    return lapsed_;
}

template <int D>
void DeepPiles<D>::end() {
    for (const Index body : lapsed_) {
        if (tables_.bodies.dynamics[body].speedup_time <= 0) tables_.bodies.end_speedup(body);
    }
}

template <int D>
void DeepPiles<D>::check_depth(Index body, float force) {
    const float weights =
        force * inverse_or_zero(tables_.bodies.dynamics[body].mass.mass * length(tables_.settings.gravity));
    const auto speedup_under = [&](float load) {
        return sqrt(load * strain_per_weight(body) / tuning::greatest_strain);
    };
    const auto is_short = [&](Index, float layers) { return layers < weights; };
    // An impact, or a heavy body, presses harder than the pile above could.
    if (speedup_under(weights) > threshold_for(body))
        ask(body, speedup_under(min(weights, layers_along(up(), body, is_short))));
}

template <int D>
void DeepPiles<D>::check_wall(Index body, Index main_pair, bool was_leaning) {
    if constexpr (D == 3) {
        const Vector<D> across = across_wall(body);
        const float lean = abs(across.dot(loads_.normal_from(main_pair, body)));
        if (length_squared(across) == 0 || (!was_leaning && lean < tuning::wall_lean)) return;
        const auto is_in_wall = [&](Index other, float) {
            return abs(across.dot(across_wall(other))) > tuning::same_wall_cosine;
        };
        const float height = layers_along(up(), body, is_in_wall) + layers_along(-up(), body, is_in_wall) - 1;
        // One that is past its tipping point is a heap, or soon will be.
        if (!was_leaning && lean * height > 1) return;
        ask(body, sqrt(height * height * height * strain_per_weight(body) / tuning::wall_buckling_limit));
    }
}

template <int D>
void DeepPiles<D>::ask(Index body, float speedup) {
    if (!(speedup > threshold_for(body))) return;
    BodyDynamics<D>& dynamics = tables_.bodies.dynamics.edit(body);
    const auto whole = static_cast<std::uint8_t>(std::ceil(min(speedup, tuning::greatest_speedup)));
    dynamics.speedup = std::max(dynamics.speedup, whole);
    dynamics.speedup_time = tuning::speedup_hold_time;
    tables_.bodies.stiffened.insert(body);
    speedup_by_island_[tables_.islands.island_of(body)] = dynamics.speedup;
}

template <int D>
float DeepPiles<D>::threshold_for(Index body) const {
    const float present = speedup_by_island_[tables_.islands.island_of(body)];
    const float own = tables_.bodies.dynamics[body].speedup;
    if (own > present) return tuning::speedup_hysteresis * (own - 1);
    return present < tuning::greatest_speedup ? present : infinity;
}

template <int D>
float DeepPiles<D>::strain_per_weight(Index body) const {
    const float omega = spring_omega(tuning::contact_hertz_per_rate, tables_.settings.substeps);
    return length(tables_.settings.gravity) * inverse_or_zero(square(omega) * 2 * tables_.bodies[body].inner_radius);
}

template <int D>
template <class GoesOn>
float DeepPiles<D>::layers_along(const Vector<D>& direction, Index body, const GoesOn& goes_on) const {
    const auto& frames = tables_.bodies.frames;
    float layers = 0;
    for (; body != no_index && goes_on(body, layers); ++layers) {
        // Of the bodies in the next layer, the most loaded is nearest to the middle of the pile.
        const Index last = std::exchange(body, no_index);
        float greatest = -1;
        loads_.for_each_neighbour(last, [&](Index pair, Index other) {
            if (direction.dot(frames[other].center - frames[last].center) <= 0) return;
            if (direction.dot(loads_.normal_from(pair, last)) <= tuning::followed_cosine) return;
            if (const float force = tables_.pairs.most_loaded(other).force; force > greatest)
                std::tie(body, greatest) = std::pair(other, force);
        });
    }
    return layers;
}

template <int D>
Vector<D> DeepPiles<D>::across_wall(Index body) const {
    Vector<D> across = Vector<D>::Zero();
    if constexpr (D == 3) {
        bool is_flat = true;
        loads_.for_each_contact(body, [&](Index pair, Index) {
            is_flat = is_flat && (tables_.pairs.first_patch(pair).point_count > 1 || !loads_.is_close(pair, body));
        });
        if (!is_flat) return across;
        const auto for_each_offset = [&](const auto& visit) {
            loads_.for_each_neighbour(body, [&](Index, Index other) {
                visit(Vector<D>(tables_.bodies.frames[other].center - tables_.bodies.frames[body].center));
            });
        };
        for_each_offset([&](const Vector<D>& offset) {
            if (const Vector<D> normal = cross(up(), offset); length_squared(normal) > length_squared(across))
                across = normal;
        });
        across *= length(across) > tables_.bodies[body].inner_radius / 2 ? 1 / length(across) : 0;
        for_each_offset([&](const Vector<D>& offset) {
            if (abs(across.dot(offset)) > tables_.bodies[body].inner_radius) across.setZero();
        });
    }
    return across;
}

template class DeepPiles<2>;
template class DeepPiles<3>;

}  // namespace strobe::detail

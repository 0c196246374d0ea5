#pragma once

#include <algorithm>

#include "pipeline/direct/direct_tables.hpp"

namespace strobe::detail {

/// What the contacts of the last step say about who rests on whom, and how heavily.
template <int D>
class ContactLoads {
public:
    explicit ContactLoads(const DirectTables<D>& tables) : tables_(tables) {}

    /// Starts a step.
    void update() { gravity_ = max(length(tables_.settings.gravity), tables_.settings.tolerances.least_gravity); }

    /// The acceleration in which loads are weighed. It is not 0 in a weightless world.
    [[nodiscard]] float gravity() const { return gravity_; }
    [[nodiscard]] float mass_of(Index body) const { return tables_.bodies.dynamics[body].mass.mass; }
    [[nodiscard]] float weight_of(Index body) const { return gravity_ * mass_of(body); }
    [[nodiscard]] Index island_size(Index body) const { return tables_.islands.size(tables_.islands.island_of(body)); }
    [[nodiscard]] bool is_downward(const Vector<D>& normal) const {
        return normal.dot(tables_.settings.gravity) > tuning::followed_cosine * gravity_;
    }

    /// The normal of a touching pair's first patch, from `body` outwards.
    [[nodiscard]] Vector<D> normal_from(Index pair, Index body) const {
        const Index a = tables_.pairs.caches[pair].body_a;
        const Vector<D> normal = tables_.bodies.frames[a].rotation * tables_.pairs.first_patch(pair).geometry.normal;
        return a == body ? normal : -normal;
    }

    /// Whether the contact bears more than that many of the body's weights. The limit is lower for a body that is in
    /// the direct solve, which would otherwise be released, sink, and be caught again.
    [[nodiscard]] bool exceeds(float force, float weights, Index body) const {
        return force > (tables_.bodies.held.contains(body) ? tuning::hold_hysteresis : 1) * weights * weight_of(body);
    }

    /// Calls `visit(pair, other_body)` for each of the body's pairs that has contact points.
    template <class Visit>
    void for_each_contact(Index body, const Visit& visit) const {
        tables_.pairs.by_body.for_each_edge(body, [&](Index pair, Index other) {
            if (tables_.pairs.touching.contains(pair)) visit(pair, other);
        });
    }
    /// The same for close contacts with dynamic bodies.
    template <class Visit>
    void for_each_neighbour(Index body, const Visit& visit) const {
        for_each_contact(body, [&](Index pair, Index other) {
            if (tables_.bodies[other].is_dynamic() && is_close(pair, body)) visit(pair, other);
        });
    }
    [[nodiscard]] bool has_many_neighbours(Index body) const {
        int count = 0;
        for_each_contact(body, [&](Index pair, Index other) {
            if (count <= 2 && tables_.bodies[other].is_dynamic() && is_close(pair, body)) ++count;
        });
        return count > 2;
    }

    /// False for the speculative contacts that a small body has with the neighbours of its neighbours.
    [[nodiscard]] bool is_close(Index pair, Index body) const {
        const float reach = tables_.bodies[body].inner_radius / 2;
        return tables_.pairs.normal_force(pair) > 0 ||
               std::ranges::any_of(tables_.pairs.first_patch(pair).geometry.points,
                                   [&](const auto& point) { return point.separation < reach; });
    }
    /// False for corners and edges that only graze, as in a grid of cubes.
    [[nodiscard]] bool is_face(Index pair, Index body) const {
        const float width = tuning::narrowest_face * tables_.bodies[body].inner_radius;
        return tables_.pairs.first_patch(pair).is_wider_than(width) && is_close(pair, body);
    }

private:
    DirectTables<D> tables_;
    float gravity_ = 0;
};

/// Each takes the cosine between a contact's normal and the direction of the load.
inline bool is_side_contact(float cosine) {
    return abs(cosine) < tuning::square_sine;
}
inline bool is_level_contact(float cosine) {
    return square(cosine) > 1 - square(tuning::square_sine);
}

}  // namespace strobe::detail

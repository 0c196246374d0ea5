#include "pipeline/direct/direct_plan.hpp"

#include <algorithm>

#include "core/containers/sort.hpp"

namespace strobe::detail {

template <int D>
void DirectPlan<D>::begin(Workers& workers, std::span<const Index> awake_bodies, float dt) {
    const Bodies<D>& bodies = tables_.bodies;
    mark_slender_bodies();
    release_holds(dt);
    loads_.update();
    mass_scaling_.fade(dt);
    mechanisms_.update(workers, awake_bodies, released_, dt);
    const auto promote_held = [&] {
        bodies.held.for_each_shared(bodies.awake, [&](Index body) { mechanisms_.promote(body); });
    };
    promote_held();
    heavy_loads_.update(dt);
    stacks_.update(workers, awake_bodies, released_, dt);
    promote_held();
    for (const Index body : released_) {
        if (!bodies.held.contains(body) && is_direct_mechanism(body)) unload_soft_contacts(body);
    }

    clusters_.clear();
    members_.clear();
    for (const Mechanism& mechanism : mechanisms_.all()) {
        if (mechanism.is_direct) add_cluster(mechanisms_.bodies_of(mechanism).front());
    }
    bodies.held.for_each_shared(bodies.awake, [&](Index body) { add_cluster(body); });
    mass_scaling_.apply();
    clusters_.lay_out(solver_arrays(tables_.bodies, tables_.pairs, tables_.joints));
}

template <int D>
void DirectPlan<D>::end(SolverStats& stats) {
    mass_scaling_.revert();
    for (Index cluster = 0; cluster < clusters_.all().size(); ++cluster) {
        stats.direct_body_count += std::ssize(clusters_.all()[cluster].bodies);
        stats.factoring_count += clusters_.all()[cluster].solver.factor_count;
        for (const auto& member : clusters_.members_of(cluster)) {
            tables_.coloring.put_back(member.kind, member.constraint);
            ++stats.direct_constraint_count;
            ++(member.kind < contact_kind_count ? stats.contact_constraint_count : stats.joint_constraint_count);
        }
    }
}

template <int D>
void DirectPlan<D>::release_holds(float dt) {
    Bodies<D>& bodies = tables_.bodies;
    released_.clear();
    bodies.held.for_each_shared(bodies.awake, [&](Index body) {
        float& time = bodies.dynamics.edit(body).hold_time;
        time = max(time - dt, 0.0f);
        if (time == 0) released_.push_back(body);
    });
    for (const Index body : released_) bodies.end_hold(body);
}

/// The direct solve may have wedged a link with thousands of its weights. A soft contact sheds force only at a rate
/// that suits its own two bodies, so against rigid joints it would go on pushing after it had opened, and do work.
template <int D>
void DirectPlan<D>::unload_soft_contacts(Index link) {
    Pairs<D>& pairs = tables_.pairs;
    const float limit = tuning::soft_load * loads_.gravity() * mechanisms_.of_body(link)->mass;
    loads_.for_each_contact(link, [&](Index pair, Index) {
        if (!(pairs.normal_force(pair) > limit)) return;
        pairs.for_each_patch(pair, [&](Index patch) { pairs.patches.edit(patch).forces = PatchForces<D>::zero(); });
    });
}

/// One in free flight keeps its exact gyroscopic step.
template <int D>
void DirectPlan<D>::mark_slender_bodies() {
    Bodies<D>& bodies = tables_.bodies;
    bodies.slender.for_each_shared(bodies.awake, [&](Index body) {
        const float share = bodies.dynamics[body].axial_share;
        const float spin_squared = length_squared(bodies.velocities[body].angular);
        const bool needs_it =
            share < tuning::slender_share ||
            (share < tuning::top_share && spin_squared > square(tuning::least_top_spin)) ||
            (spin_squared > square(tuning::least_stout_top_spin) && tables_.joints.by_body.degree(body) == 0);
        bodies.drives.edit(body).axial_share = needs_it && tables_.coloring.constrains(body) ? share : 0;
    });
}

template <int D>
bool DirectPlan<D>::is_direct_mechanism(Index body) const {
    const Mechanism* mechanism = mechanisms_.of_body(body);
    return mechanism != nullptr && mechanism->is_direct;
}

template <int D>
void DirectPlan<D>::add_cluster(Index first) {
    place_by_body_.grow_to(tables_.bodies.slots.end(), 0);
    if (is_member(first)) return;
    first_member_ = members_.size();
    const bool is_narrow = gather(first);
    if (!is_narrow && loop_contacts_.size() > tuning::most_contact_loops) {
        const auto by_load = [&](Index pair) {
            return std::pair(-min(tables_.pairs.normal_force(pair), infinity), pair);
        };
        sort_items(loop_contacts_, {}, by_load);
        loop_contacts_.resize_for_overwrite(tuning::most_contact_loops);
    }

    const std::span<const Index> members(members_.data() + first_member_, members_.end());
    Index constraint_ends = 0;
    for (const Index body : members) {
        constraint_ends += tables_.externals.moves(body) ? 1U : 0U;
        loads_.for_each_contact(body, [&](Index, Index) { ++constraint_ends; });
        tables_.joints.by_body.for_each_edge(
            body, [&](Index joint, Index) { constraint_ends += tables_.joints[joint].is_acting ? 1U : 0U; });
    }
    Index direct_ends = 0;
    for (const Index body : members) direct_ends += add_joints(body);
    for (const Index pair : contacts_) direct_ends += add_contact(pair);
    for (const Index pair : loop_contacts_) direct_ends += add_contact(pair);
    if (direct_ends == 0) return;

    std::for_each(members.rbegin(), members.rend(), [&](Index body) {
        const MassData<D>& mass = tables_.bodies.dynamics[body].mass;
        const float scale = tables_.bodies.dynamics[body].mass_scale();
        clusters_.add_body({body, mass.mass * scale, mass.inertia * scale, tables_.bodies[body].inner_radius});
    });
    clusters_.end_cluster(direct_ends < constraint_ends);
}

/// Each body is found from one that came before it, so in reverse order a tree is eliminated from its leaves.
template <int D>
bool DirectPlan<D>::gather(Index first) {
    const Bodies<D>& bodies = tables_.bodies;
    contacts_.clear();
    loop_contacts_.clear();
    add_member(first);
    Index frontier = 0;
    for (Index next = first_member_; next < members_.size(); ++next) {
        const Index body = members_[next];
        loads_.for_each_contact(body, [&](Index pair, Index other) {
            if (!bodies[other].is_dynamic()) {
                if (needs_firm_ground(body, pair)) contacts_.push_back(pair);
                return;
            }
            if (!bodies.held.contains(body) || !bodies.held.contains(other)) return;
            if (!bears_load(pair, body, other)) return;
            if (!is_member(other)) {
                contacts_.push_back(pair);
                add_member(other);
            } else if (place_by_body_[other] > next) {
                loop_contacts_.push_back(pair);
            }
        });
        frontier = std::max(frontier, members_.size() - next);
    }
    return frontier <= 2 * tuning::narrow_width;
}

template <int D>
bool DirectPlan<D>::bears_load(Index pair, Index a, Index b) const {
    const auto is_pressed = [&](Index body) {
        return heavy_loads_.is_loaded(body) || mechanisms_.of_body(body) != nullptr;
    };
    if (is_pressed(a) || is_pressed(b)) return true;
    const Vector<D> normal = loads_.normal_from(pair, a);
    const bool is_loaded =
        tables_.pairs.normal_force(pair) > tuning::soft_load * min(loads_.weight_of(a), loads_.weight_of(b));
    return loads_.is_face(pair, a) && (is_loaded || loads_.is_downward(normal) || loads_.is_downward(-normal));
}

/// The links of a rope that lies on the ground share their load in countless ways, which is slow to solve exactly. Soft
/// contacts do as well until one is loaded, and then its body is held.
template <int D>
bool DirectPlan<D>::needs_firm_ground(Index body, Index pair) const {
    const Mechanism* mechanism = mechanisms_.of_body(body);
    return tables_.bodies.held.contains(body) || mechanism->body_count <= tuning::largest_firm_mechanism ||
           mechanism->heaviest > square(tuning::soft_mass_ratio) * tables_.bodies.dynamics[body].mass.mass ||
           tables_.pairs.first_patch(pair).geometry.restitution > 0;
}

/// A direct mechanism comes whole, so that no joint is the one that closes a loop through contacts.
template <int D>
void DirectPlan<D>::add_member(Index body) {
    const auto add = [&](Index member) {
        place_by_body_[member] = members_.size();
        members_.push_back(member);
    };
    add(body);
    if (!is_direct_mechanism(body)) return;
    for (Index next = place_by_body_[body]; next < members_.size(); ++next) {
        tables_.joints.by_body.for_each_edge(members_[next], [&](Index joint, Index other) {
            if (tables_.joints[joint].is_acting && tables_.bodies[other].is_dynamic() && !is_member(other)) add(other);
        });
    }
}

template <int D>
Index DirectPlan<D>::add_joints(Index body) {
    Index ends = 0;
    if (!is_direct_mechanism(body)) return ends;
    tables_.joints.by_body.for_each_edge(body, [&](Index joint, Index other) {
        const JointRecord<D>& record = tables_.joints[joint];
        if (!record.is_acting) return;
        ++ends;
        if (!is_member(other) || place_by_body_[other] < place_by_body_[body])
            add_constraint(tables_.joints.kernel_kind(joint), {joint, record.body_a, record.body_b});
    });
    return ends;
}

template <int D>
Index DirectPlan<D>::add_contact(Index pair) {
    const PairCache<D>& cache = tables_.pairs.caches[pair];
    const bool is_anchored = !is_member(cache.body_a);
    tables_.pairs.for_each_patch(pair, [&](Index patch) {
        add_constraint(contact_kind(tables_.pairs.patches[patch].point_count, is_anchored),
                       {patch, cache.body_a, cache.body_b});
    });
    return is_anchored ? 1 : 2;
}

template <int D>
void DirectPlan<D>::add_constraint(Index kind, const Constraint& constraint) {
    const auto number_of = [&](Index body) {
        return is_member(body) ? members_.size() - 1 - place_by_body_[body] : no_index;
    };
    STROBE_ASSERT(tables_.coloring.contains(kind, constraint.index));
    tables_.coloring.set_aside(kind, constraint.index);
    std::array<Index, max_link_bodies> numbers{number_of(constraint.body_a), number_of(constraint.body_b), no_index,
                                               no_index};
    for (std::size_t side = 0; side < 2 && kind == constraint_kind(JointKind::Gear); ++side) {
        const Index carrier = number_of(tables_.joints.carriers_of(constraint.index)[side]);
        if (std::ranges::find(numbers, carrier) == numbers.end()) numbers[2 + side] = carrier;
    }
    clusters_.add_constraint({kind, constraint, numbers});
}

template class DirectPlan<2>;
template class DirectPlan<3>;

}  // namespace strobe::detail

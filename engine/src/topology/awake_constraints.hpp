#pragma once

#include "state/state.hpp"

namespace strobe::detail {

/// Puts constraints in their colours as they wake, and takes them out as they sleep or end.
template <int D>
class AwakeConstraints {
public:
    explicit AwakeConstraints(State<D>& state) : state_(state) {}

    void add_contact(Index pair) {
        const Pairs<D>& pairs = state_.pairs;
        const PairCache<D>& cache = pairs.caches[pair];
        STROBE_ASSERT(pairs.touching.contains(pair) && state_.bodies[cache.body_b].is_dynamic());
        const bool is_anchored = !state_.bodies[cache.body_a].is_dynamic();
        pairs.for_each_patch(pair, [&](Index patch) {
            state_.coloring.add(contact_kind(pairs.patches[patch].point_count, is_anchored),
                                {patch, cache.body_a, cache.body_b}, !is_anchored, true);
        });
        if (!is_anchored) update_watch(pair);
    }
    void remove_contact(Index pair) {
        state_.pairs.for_each_patch(pair, [&](Index patch) { state_.coloring.remove(contact_kind(1, false), patch); });
        state_.pairs.watched.erase(pair);
    }
    /// For an awake contact between dynamic bodies: notes whether it may need the direct solve.
    void update_watch(Index pair) {
        Pairs<D>& pairs = state_.pairs;
        const float a = state_.bodies.inverse_masses[pairs.caches[pair].body_a].greatest_linear();
        const float b = state_.bodies.inverse_masses[pairs.caches[pair].body_b].greatest_linear();
        const bool is_bouncy = pairs.first_patch(pair).geometry.restitution > 0;
        const bool is_watched = is_bouncy || max(a, b) > tuning::soft_push_ratio * min(a, b);
        is_watched ? pairs.watched.insert(pair) : pairs.watched.erase(pair);
    }

    // These two pass over a joint that does not act.
    void add_joint(Index joint) {
        Joints<D>& joints = state_.joints;
        const JointRecord<D>& record = joints[joint];
        if (!record.is_acting) return;
        state_.coloring.add(joints.kernel_kind(joint), {joint, record.body_a, record.body_b},
                            state_.bodies[record.body_a].is_dynamic(), state_.bodies[record.body_b].is_dynamic());
        if (record.is_breakable()) joints.at_risk.insert(joint);
        ++joints.revision;
    }
    void remove_joint(Index joint) {
        Joints<D>& joints = state_.joints;
        if (!joints[joint].is_acting) return;
        state_.coloring.remove(constraint_kind(joints[joint].kind), joint);
        joints.at_risk.erase(joint);
        ++joints.revision;
    }

private:
    State<D>& state_;
};

}  // namespace strobe::detail

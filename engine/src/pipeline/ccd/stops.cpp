#include "pipeline/ccd/stops.hpp"

#include <algorithm>
#include <tuple>

namespace strobe::detail {
namespace {

/// A total order, so that the order in which stops are found cannot matter.
template <int D>
bool is_later(const PathStop<D>& a, const PathStop<D>& b) {
    return std::tie(a.time, a.body, a.obstacle, a.joint) > std::tie(b.time, b.body, b.obstacle, b.joint);
}

}  // namespace

template <int D>
void PathStops<D>::add(const PathStop<D>& stop) {
    queue_.push_back(stop);
    std::ranges::push_heap(queue_, is_later<D>);
}

template <int D>
void PathStops<D>::apply(bool may_stray) {
    if (!queue_.empty()) stopped_.reset(tables_.bodies.slots.end());
    while (!queue_.empty()) {
        std::ranges::pop_heap(queue_, is_later<D>);
        const PathStop<D> stop = queue_.back();
        queue_.pop_back();
        if (!stopped_.contains(stop.body)) apply(stop, may_stray);
    }
}

template <int D>
void PathStops<D>::apply(const PathStop<D>& stop, bool may_stray) {
    if (stop.time == 1 && (!may_stray || closing_shift(stop).is_zero())) return;
    stopped_.insert(stop.body);
    const std::optional<PathStop<D>> anchored = pass_on(stop);

    typename Paths<D>::Notes& notes = paths_.open(stop.body);
    if (stop.obstacle != no_index) {
        const BodyType type = tables_.bodies[stop.obstacle].type;
        notes.is_blocked = notes.is_blocked || type != BodyType::Dynamic || paths_.notes(stop.obstacle).is_blocked;
        if (type == BodyType::Kinematic) notes.carrier = stop.obstacle;
    }
    if (stop.time < 1) paths_.cut(stop.body, stop.time);
    if (!may_stray) return;

    // A path is the chord of an arc about a joint, so even bodies that stop together may have parted.
    if (!stop.ride.is_zero()) {
        paths_.shift(stop.body, stop.ride);
    } else if (anchored || stop.joint != no_index) {
        paths_.shift(stop.body, {closing_shift(anchored.value_or(stop)), Spin<D>::Zero()});
    }
}

template <int D>
std::optional<PathStop<D>> PathStops<D>::pass_on(const PathStop<D>& stop) {
    std::optional<PathStop<D>> anchored;
    tables_.joints.by_body.for_each_edge(stop.body, [&](Index joint, Index other) {
        if (stopped_.contains(other) || !passes_stops_on(joint)) return;
        const Vector<D> gap = gap_at(joint, 0) * (1 - stop.time) + gap_at(joint, 1) * stop.time;
        if (tables_.bodies[other].is_dynamic()) {
            add({.time = min(stop.time + lag_of(joint, other), 1.0f), .body = other, .joint = joint, .gap = gap});
        } else {
            anchored = {.time = stop.time, .body = stop.body, .joint = joint, .gap = gap};
        }
    });
    return anchored;
}

/// A pull towards a target, a spring and a rope hold nothing in place.
template <int D>
bool PathStops<D>::passes_stops_on(Index joint) const {
    const JointRecord<D>& record = tables_.joints[joint];
    if (!record.is_acting || record.kind == JointKind::Target) return false;
    if (record.kind != JointKind::Distance) return true;
    const AxisSettings<D>& length = tables_.joints.settings(joint, slot::only);
    return length.min == length.max;
}

/// The share of the step in which `body` opens or bends the joint by its allowance.
template <int D>
float PathStops<D>::lag_of(Index joint, Index body) const {
    const JointFrames<D>& frames = tables_.joints.data[joint].frames;
    const Vector<D>& anchor = tables_.joints[joint].body_a == body ? frames.anchor_a : frames.anchor_b;
    const Motion<D> travel = tables_.bodies.travels[body].at(tables_.bodies.frames[body].rotation * anchor);
    return 1 /
           max(max(length(travel.linear) / allowance(), length(travel.angular) / tuning::joint_allowance_turn), 1.0f);
}

template <int D>
Vector<D> PathStops<D>::gap_at(Index joint, float time) const {
    const JointFrames<D>& frames = tables_.joints.data[joint].frames;
    const Frame<D> a = paths_.frame_at(tables_.joints[joint].body_a, time);
    const Frame<D> b = paths_.frame_at(tables_.joints[joint].body_b, time);
    return (b.center - a.center) + (b.rotation * frames.anchor_b - a.rotation * frames.anchor_a);
}

template <int D>
Vector<D> PathStops<D>::closing_shift(const PathStop<D>& stop) const {
    const Vector<D> error = gap_at(stop.joint, 1) - stop.gap;
    const Vector<D> excess = error - clamp_length(error, allowance());
    return tables_.joints[stop.joint].body_a == stop.body ? excess : -excess;
}

template class PathStops<2>;
template class PathStops<3>;

}  // namespace strobe::detail

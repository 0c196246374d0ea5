#include "pipeline/ccd/stops.hpp"

#include <algorithm>
#include <tuple>

namespace strobe::detail {
namespace {

/// A total order, so that the order in which stops are found cannot matter.
template <int D>
bool is_later(const PathStop<D>& a, const PathStop<D>& b) {
    return std::tie(a.time, a.body, a.obstacle, a.colliders) > std::tie(b.time, b.body, b.obstacle, b.colliders);
}

}  // namespace

template <int D>
void PathStops<D>::add(const PathStop<D>& stop) {
    queue_.push_back(stop);
    std::ranges::push_heap(queue_, is_later<D>);
}

template <int D>
void PathStops<D>::apply(bool may_shift) {
    if (queue_.empty()) return;
    stopped_.reset(tables_.bodies.slots.end());
    closed_.reset(tables_.bodies.slots.end());
    noted_.reset(tables_.joints.slots.end());
    gaps_.resize_for_overwrite(tables_.joints.slots.end());
    hits_.clear();
    while (!queue_.empty()) {
        std::ranges::pop_heap(queue_, is_later<D>);
        const PathStop<D> stop = queue_.back();
        queue_.pop_back();
        if (stopped_.insert(stop.body)) cut(stop);
    }
    if (!may_shift) return;
    for (const PathStop<D>& hit : hits_) {
        if (closed_.insert(hit.body)) close_joints_from(hit);
    }
}

template <int D>
void PathStops<D>::cut(const PathStop<D>& stop) {
    for_each_joint(stop.body, [&](Index joint, Index other) {
        note_gap(joint, stop.time);
        if (!tables_.bodies[other].is_dynamic() || stopped_.contains(other)) return;
        if (const float time = stop.time + lag_of(joint, other); time < 1) add({time, other});
    });
    typename Paths<D>::Notes& notes = paths_.open(stop.body, stop.obstacle == no_index ? world_body : stop.obstacle);
    paths_.cut(stop.body, stop.time);
    if (stop.obstacle == no_index) return;
    if (!stop.way_out.is_zero()) arrest(stop);
    notes.is_blocked =
        notes.is_blocked || !tables_.bodies[stop.obstacle].is_dynamic() || paths_.notes(stop.obstacle).is_blocked;
    if (!stop.ride.is_zero() || tables_.joints.by_body.degree(stop.body) > 0) hits_.push_back(stop);
}

/// Stops the two from closing, by an impulse through their centres.
template <int D>
void PathStops<D>::arrest(const PathStop<D>& stop) {
    Bodies<D>& bodies = tables_.bodies;
    const Vector<D> arm = paths_.center_at(stop.body, 1) - paths_.center_at(stop.obstacle, stop.time);
    const float closing =
        stop.way_out.dot(bodies.velocities[stop.obstacle].at(arm).linear - bodies.velocities[stop.body].linear);
    if (closing <= 0) return;
    const auto response_of = [&](Index body) {
        return bodies.inverse_masses[body].response(stop.way_out, Vector<D>::Zero()).linear;
    };
    const bool gives_way = bodies[stop.obstacle].is_dynamic() && bodies.awake.contains(stop.obstacle);
    const Vector<D> own = response_of(stop.body);
    const Vector<D> other = gives_way ? response_of(stop.obstacle) : Vector<D>::Zero();
    const float impulse = closing * inverse_or_zero(stop.way_out.dot(own + other));
    bodies.velocities.edit(stop.body).linear += own * impulse;
    if (gives_way) bodies.velocities.edit(stop.obstacle).linear -= other * impulse;
}

/// Lets a body ride, and draws the others after it. A path is the chord of an arc about a joint, so even bodies that
/// stopped together may have parted.
template <int D>
void PathStops<D>::close_joints_from(const PathStop<D>& hit) {
    if (tables_.bodies[hit.obstacle].type == BodyType::Kinematic && !tables_.bodies.travels[hit.obstacle].is_zero())
        paths_.open(hit.body).carrier = hit.obstacle;
    to_close_.clear();
    to_close_.push_back({hit.body, hit.ride});
    for (Index next = 0; next < to_close_.size(); ++next) {
        const Index body = to_close_[next].first;
        Motion<D> shift = to_close_[next].second;
        for_each_joint(body, [&](Index joint, Index other) {
            note_gap(joint, 1);
            // An immovable body wins, unless that would leave this one behind its carrier.
            if (!tables_.bodies[other].is_dynamic() && (next > 0 || hit.ride.is_zero()))
                shift.linear = closing_shift(joint, body);
        });
        if (!shift.is_zero()) {
            paths_.open(body);
            paths_.shift(body, shift);
            paths_.keep_energy(body, shift.linear - hit.ride.linear);
        }
        for_each_joint(body, [&](Index joint, Index other) {
            if (!tables_.bodies[other].is_dynamic() || closed_.contains(other)) return;
            const Motion<D> closing{closing_shift(joint, other), Spin<D>::Zero()};
            if (closing.is_zero() && !stopped_.contains(other)) return;
            closed_.insert(other);
            to_close_.push_back({other, closing});
        });
    }
}

/// A pull towards a target, a spring, a rope and a gear hold nothing in place.
template <int D>
template <class Visit>
void PathStops<D>::for_each_joint(Index body, const Visit& visit) const {
    tables_.joints.by_body.for_each_edge(body, [&](Index joint, Index other) {
        const JointRecord<D>& record = tables_.joints[joint];
        if (!record.is_acting || record.kind == JointKind::Target || record.kind == JointKind::Pulley ||
            record.kind == JointKind::Gear)
            return;
        if (record.kind != JointKind::Distance ||
            tables_.joints.settings(joint, slot::only).min == tables_.joints.settings(joint, slot::only).max)
            visit(joint, other);
    });
}

template <int D>
void PathStops<D>::note_gap(Index joint, float time) {
    if (!noted_.insert(joint)) return;
    Vector<D> gap = gap_at(joint, 0) * (1 - time) + gap_at(joint, 1) * time;
    // Where the anchors belong together, what they are apart already counts against the allowance.
    const JointKind kind = tables_.joints[joint].kind;
    if (kind == JointKind::Hinge || kind == JointKind::Ball || kind == JointKind::Weld)
        gap -= clamp_length(gap, allowance());
    gaps_[joint] = gap;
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
    return frames.offset(a.center, b.center) + (b.rotation * frames.anchor_b - a.rotation * frames.anchor_a);
}

template <int D>
Vector<D> PathStops<D>::closing_shift(Index joint, Index body) const {
    const Vector<D> error = gap_at(joint, 1) - gaps_[joint];
    if (length(error) <= tuning::joint_allowance_hysteresis * allowance()) return Vector<D>::Zero();
    const Vector<D> excess = error - clamp_length(error, allowance());
    return tables_.joints[joint].body_a == body ? excess : -excess;
}

template class PathStops<2>;
template class PathStops<3>;

}  // namespace strobe::detail

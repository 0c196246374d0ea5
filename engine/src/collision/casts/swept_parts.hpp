#pragma once

// Which parts of a level shape a moving shape may meet.

#include "collision/casts/approach.hpp"
#include "shapes/levels/level.hpp"

namespace strobe::detail {

/// Holds a shape during a slice of its sweep: its boxes in the level's axes and in its own, at the middle of that time,
/// grown by a margin.
template <int D>
class SweepSlice {
public:
    SweepSlice(const Geometry<D>& shape, const Transform<D>& pose, float margin)
        : placement_(Placement<D>::of(pose)),
          box_(bounds_of(shape, pose).grown(margin)),
          own_box_(bounds_of(shape, Transform<D>::identity()).grown(margin)) {}

    [[nodiscard]] const Aabb<D>& box() const { return box_; }
    [[nodiscard]] std::uint32_t lanes_within(PartQuad<D> quad) const {
        const std::uint32_t lanes = quad.lanes_over(box_);
        if (lanes == 0) return 0;
        for (Vector<D, Quad>& corner : quad.corners)
            corner = placement_.unrotate(Vector<D, Quad>(corner - spread(placement_.origin)));
        return lanes & quad.lanes_over(own_box_);
    }

private:
    Placement<D> placement_;
    Aabb<D> box_;
    Aabb<D> own_box_;
};

/// Finds the parts near the path of `approach.b`. The visitor, `visit(quad, lanes)`, may lower `approach.limit`.
template <int D>
class SweptParts {
public:
    SweptParts(const Geometry<D>& level, const Geometry<D>& b, const Approach<D>& approach,
               const Tolerances& tolerances)
        : level_(level), b_(b), approach_(approach), tolerances_(tolerances) {
        const MovingShape<D>& mover = approach.b;
        travel_ = mover.sweep.travel - approach.a.sweep.travel;
        box_ = bounds_of(b, mover.sweep.start);
        // The level shape's turning moves b, as seen from there, by no more than its arc.
        const float radius =
            length(mover.sweep.pivot - approach.a.sweep.pivot) + length(travel_) + mover.reach + length(box_.size());
        path_length_ = length(travel_) + mover.reach * mover.turn_rate + radius * approach.a.turn_rate;
        swing_ = mover.reach * min(mover.turn_rate, 2.0f) + radius * min(approach.a.turn_rate, 2.0f);
        box_ = box_.grown(swing_ + tolerances.slop);
    }

    template <class Visit>
    void for_each(const InnerBall<D>& ball, const Visit& visit) const {
        const bool is_loose = approach_.b.reach > ball.radius && swing_ > tuning::sliced_swing * ball.radius;
        if (is_loose && has_many_parts()) return visit_by_slices(ball, visit);
        const Aabb<D> whole = box_.merged({box_.low + travel_, box_.high + travel_});
        sweep_quads(level_, box_, travel_, approach_.limit,
                    [&](const PartQuad<D>& quad) { visit(quad, quad.lanes_over(whole)); });
    }

private:
    [[nodiscard]] bool has_many_parts() const {
        float limit = approach_.limit;
        int quads = 0;
        sweep_quads(level_, box_, travel_, limit, [&](const PartQuad<D>&) {
            if (++quads > tuning::most_unsliced_quads) limit = -1;
        });
        return quads > tuning::most_unsliced_quads;
    }

    /// A spinning rod or plate fills little of the box that it sweeps. Taken in order of time, its slices hold far
    /// fewer parts, and those after the first hit are never looked at.
    template <class Visit>
    void visit_by_slices(const InnerBall<D>& ball, const Visit& visit) const {
        const float duration = max(tuning::slice_share * approach_.b.reach / path_length_, 1.0f / tuning::most_slices);
        // A dive is into a part's plane, and may be found while the shape is this far from the part itself.
        const float margin = ball.radius + 2 * tolerances_.speculative_distance + 2 * dive_depth(ball, tolerances_);
        std::optional<SweepSlice<D>> previous;
        for (int i = 0; static_cast<float>(i) * duration < approach_.limit; ++i) {
            const float middle = (static_cast<float>(i) + 0.5f) * duration;
            const SweepSlice<D> slice(b_, approach_.a.pose_at(middle).to_local(approach_.b.pose_at(middle)),
                                      margin + path_length_ * duration / 2);
            for_each_quad(level_, slice.box(), [&](const PartQuad<D>& quad) {
                const std::uint32_t lanes = slice.lanes_within(quad);
                if (lanes != 0) visit(quad, previous ? lanes & ~previous->lanes_within(quad) : lanes);
            });
            previous = slice;
        }
    }

    const Geometry<D>& level_;
    const Geometry<D>& b_;
    const Approach<D>& approach_;
    const Tolerances& tolerances_;
    Vector<D> travel_;
    Aabb<D> box_;        ///< Holds b however it turns, until it travels.
    float path_length_;  ///< No point of b goes farther against the level.
    float swing_;        ///< Nor does turning take one farther from where it began.
};

}  // namespace strobe::detail

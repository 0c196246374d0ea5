#include "pipeline/ccd/sweeper.hpp"

#include "collision/casts/time_of_impact.hpp"
#include "collision/composite/burial.hpp"
#include "collision/composite/level_contacts.hpp"
#include "collision/composite/part_seams.hpp"
#include "collision/convex/collide.hpp"
#include "collision/proximity.hpp"
#include "query/seams.hpp"

namespace strobe::detail {

/// Asks the rules of contacts about two parts that touch.
template <int D>
class Sweeper<D>::RuleFilter final : public PartFilter {
public:
    RuleFilter(const Sweeper& sweeper, Index a, Index b, const MovingPart<D>& of_a, const MovingPart<D>& of_b)
        : sweeper_(sweeper), a_(a), b_(b), of_a_(of_a), of_b_(of_b) {}

    /// `level_part` is `no_index` unless a is a level shape.
    [[nodiscard]] bool is_solid(Index level_part, float time) const override {
        const Tolerances& tolerances = sweeper_.tables_.settings.tolerances;
        const Geometry<D>& a = of_a_.part.geometry;
        const Geometry<D>& b = of_b_.part.geometry;
        const Transform<D> b_in_a = of_a_.sweep.at(time).to_local(of_b_.sweep.at(time));
        if (level_part != no_index) {
            const auto manifold = collide_level_part<D>(a, level_part, b, b_in_a, tolerances, nullptr);
            return manifold && holds(*manifold, level_part, b_in_a, time);
        }
        FeatureCache features;
        const Manifold<D> manifold = collide(a, b, b_in_a, tolerances, features);
        return manifold.count == 0 ||
               holds(manifold, of_a_.part.number_at(deepest_point(manifold).position), b_in_a, time);
    }

private:
    /// `manifold` is in the frame of the part of a.
    [[nodiscard]] bool holds(Manifold<D> manifold, Index part_a, const Transform<D>& b_in_a, float time) const {
        const CcdTables<D>& tables = sweeper_.tables_;
        const Index part_b = of_b_.part.number_at(b_in_a.to_local(deepest_point(manifold).position));
        move_by(manifold, of_a_.part.pose);
        const auto pose_a = WorldTransform<D>::at(sweeper_.base_of(b_), sweeper_.sweeps_of(a_, b_).first.at(time));
        const Index pair = tables.pairs.find(tables.colliders[a_].body, tables.colliders[b_].body, a_, b_);
        const bool is_touching = pair != no_index && tables.pairs.touching.contains(pair);
        return sweeper_.rules_.surface_of({a_, b_, pose_a, manifold, {part_a, part_b}}, is_touching, 0).has_value();
    }

    const Sweeper& sweeper_;
    Index a_;
    Index b_;
    const MovingPart<D>& of_a_;
    const MovingPart<D>& of_b_;
};

template <int D>
std::optional<float> Sweeper<D>::time_of_stop(Index a, Index b, SweepEffort& effort) const {
    if (is_buried(a, b)) return std::nullopt;
    return time_of_touch(a, b, effort, rules_.is_special(tables_.colliders[a], tables_.colliders[b]));
}

template <int D>
bool Sweeper<D>::is_buried(Index a, Index b) const {
    const Colliders<D>& colliders = tables_.colliders;
    if (!is_composite(colliders[a].geometry) && !is_composite(colliders[b].geometry)) return false;
    const Index pair = tables_.pairs.find(colliders[a].body, colliders[b].body, a, b);
    if (pair == no_index || !tables_.pairs.touching.contains(pair)) return false;
    if (tables_.pairs.first_patch(pair).feature_ids[0] == way_out_feature) return true;
    // Contacts lift a body out along a seam, where each part would stop it for entering.
    if (!is_composite(colliders[a].geometry)) std::swap(a, b);
    if (!is_convex(colliders[b].geometry) || colliders[b].geometry.kind == ShapeKind::Plane) return false;
    const auto [sweep_a, sweep_b] = sweeps_of(a, b);
    const InnerBall<D> ball = inner_ball(colliders[b].geometry);
    return contains_point(colliders[a].geometry, sweep_a.start.to_local(sweep_b.start * ball.center), ball.radius / 64);
}

/// Always searches to the end of the step, so that the order in which the tree offers colliders cannot matter.
template <int D>
std::optional<float> Sweeper<D>::time_of_touch(Index a, Index b, SweepEffort& effort, bool may_pass) const {
    const Geometry<D>& shape_a = tables_.colliders[a].geometry;
    const Geometry<D>& shape_b = tables_.colliders[b].geometry;
    STROBE_ASSERT(!is_level(shape_b));
    const Tolerances& tolerances = tables_.settings.tolerances;
    const Seams around(tables_.bodies, tables_.colliders, tables_.broad_phase, a, [&](Index neighbor) {
        return !rules_.is_special(tables_.colliders[neighbor], tables_.colliders[b]) && rules_.admits(b, neighbor);
    });
    const auto [sweep_a, sweep_b] = sweeps_of(a, b);
    float first = 1;
    const auto sweep_parts = [&](const MovingPart<D>& of_a, const MovingPart<D>& of_b) {
        const PartSeams<D> seams(shape_a, of_a.part, &around);
        const RuleFilter filter(*this, a, b, of_a, of_b);
        const std::optional<float> time =
            time_of_impact(of_a.part.geometry, of_a.sweep, of_b.part.geometry, of_b.sweep, first, tolerances,
                           seams.get(), &effort, may_pass ? &filter : nullptr);
        if (time && *time < first && (!may_pass || is_level(shape_a) || filter.is_solid(no_index, *time)))
            first = *time;
    };
    for_each_meeting_parts(shape_a, sweep_a, shape_b, sweep_b, first, tolerances, sweep_parts);
    return first < 1 ? std::optional(first) : std::nullopt;
}

template <int D>
bool Sweeper<D>::crosses(Index a, Index b, SweepEffort& effort) const {
    const Geometry<D>& second = tables_.colliders[b].geometry;
    if (is_level(second) || (second.kind == ShapeKind::Plane && !is_level(tables_.colliders[a].geometry)))
        std::swap(a, b);
    const std::optional<float> arrival = time_of_touch(a, b, effort, false);
    if (!arrival || overlaps_at(a, b, 0) || overlaps_at(a, b, 1)) return false;
    // An arrival is a little short of touching, and may be a near miss, so look ever farther on for the overlap.
    const float slop = tables_.settings.tolerances.slop;
    float time = *arrival;
    for (float stride = max(slop / max(relative_travel(a, b), slop), 1e-6f); time < 1; stride *= 1.5f) {
        if (overlaps_at(a, b, time)) return true;
        time += stride;
    }
    return false;
}

/// By the same tests as the narrow phase's for sensors.
template <int D>
bool Sweeper<D>::overlaps_at(Index a, Index b, float time) const {
    const Geometry<D>& geometry_a = tables_.colliders[a].geometry;
    const Geometry<D>& geometry_b = tables_.colliders[b].geometry;
    const auto [sweep_a, sweep_b] = sweeps_of(a, b);
    const Transform<D> b_in_a = sweep_a.at(time).to_local(sweep_b.at(time));
    if (!is_convex(geometry_a) || !is_convex(geometry_b)) return overlaps(geometry_a, geometry_b, b_in_a);
    FeatureCache features;
    const Manifold<D> manifold = collide(geometry_a, geometry_b, b_in_a, tables_.settings.tolerances, features);
    return manifold.count > 0 && deepest_point(manifold).separation < 0;
}

template <int D>
float Sweeper<D>::relative_travel(Index a, Index b, float negligible) const {
    const Index body_a = tables_.colliders[a].body;
    const Index body_b = tables_.colliders[b].body;
    const Motion<D>& travel_a = tables_.bodies.travels[body_a];
    const Motion<D>& travel_b = tables_.bodies.travels[body_b];
    // A ball's spin moves nothing, though it whirls its frame round.
    const float in_world = length(travel_b.linear - travel_a.linear) +
                           length(travel_a.angular) * tables_.colliders[a].core_reach +
                           length(travel_b.angular) * tables_.colliders[b].core_reach;
    if (in_world <= negligible) return in_world;
    const Vector<D> arm = paths_.center_at(body_b, 0) - paths_.center_at(body_a, 0);
    const Motion<D> travel = travel_b - travel_a.at(arm);
    const float in_frame_a = length(travel.linear) + length(travel.angular) * tables_.colliders[b].core_reach;
    return min(in_frame_a, in_world);
}

template <int D>
Motion<D> Sweeper<D>::ride_on(Index carrier, Index body, float time) const {
    const Bodies<D>& bodies = tables_.bodies;
    Motion<D> rest = bodies.travels[carrier] * (1 - time);
    if (bodies[carrier].core_reach == 0) rest.angular.setZero();
    if (rest.angular.is_zero()) return rest;
    const Vector<D> arm = paths_.center_at(body, time) - paths_.center_at(carrier, time);
    rest.linear += rotor_from_spin<D>(rest.angular) * arm - arm;
    if (tables_.joints.by_body.degree(body) > 0) rest.angular.setZero();
    return rest;
}

template <int D>
Vector<D> Sweeper<D>::slide_along(Index a, Index b, float time) const {
    const InnerBall<D> ball = inner_ball(tables_.colliders[b].geometry);
    const Sweep<D> sweep_a = paths_.sweep_of(a, base_of(b));
    const Sweep<D> sweep_b = paths_.sweep_of(b, base_of(b));
    const auto middle_in_a = [&](float at) { return sweep_a.at(at).to_local(sweep_b.at(at) * ball.center); };
    const Vector<D> middle = middle_in_a(time);
    const float height = tuning::inner_core_share * ball.radius;
    const auto nearest = closest_point<D>(tables_.colliders[a].geometry, middle, 2 * height);
    if (!nearest || nearest->distance == 0) return Vector<D>::Zero();
    // In the frame of a, which may turn on under b.
    const Vector<D> rest = middle_in_a(1) - middle;
    const float lift = max(height - nearest->distance - nearest->normal.dot(rest), 0.0f);
    return sweep_a.at(1).rotation * Vector<D>(rest + nearest->normal * lift);
}

template <int D>
Vector<D> Sweeper<D>::way_out_if_stuck(Index a, Index b, float time) const {
    if (time > tuning::stuck_time) return Vector<D>::Zero();
    const ColliderRecord<D>& record = tables_.colliders[b];
    const Index pair = tables_.pairs.find(tables_.colliders[a].body, record.body, a, b);
    bool is_deep = false;
    if (pair != no_index && tables_.pairs.touching.contains(pair)) {
        const Patch<D>& patch = tables_.pairs.first_patch(pair);
        for (Index i = 0; i < patch.point_count; ++i)
            is_deep = is_deep || patch.geometry.points[i].separation < -tables_.settings.tolerances.stuck_depth;
    }
    const InnerBall<D> ball = inner_ball(record.geometry);
    const auto [sweep_a, sweep_b] = sweeps_of(a, b);
    const Transform<D>& pose_a = sweep_a.start;
    const auto nearest =
        closest_point<D>(tables_.colliders[a].geometry, pose_a.to_local(sweep_b.start * ball.center),
                         is_deep ? 2 * record.core_reach + ball.radius : 2 * tuning::inner_core_share * ball.radius);
    return nearest && nearest->distance > 0 ? Vector<D>(pose_a.rotation * nearest->normal) : Vector<D>::Zero();
}

template class Sweeper<2>;
template class Sweeper<3>;

}  // namespace strobe::detail

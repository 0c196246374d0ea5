#include "pipeline/quality_meter.hpp"

#include "pipeline/finalize.hpp"
#include "pipeline/solver_groups.hpp"
#include "topology/joint_readings.hpp"

namespace strobe::detail {

template <int D>
void QualityMeter<D>::begin(Clusters<D>& clusters) {
    worst_.overlap.clear();
    worst_.squared_gap.clear();
    for (Index cluster = 0; cluster < clusters.all().size(); ++cluster) {
        for (const auto& member : clusters.members_of(cluster)) {
            const Index index = member.constraint.index;
            if (member.kind < contact_kind_count) {
                worst_.overlap.offer(overlap_of(member.constraint), index);
            } else {
                worst_.squared_gap.offer(squared_gap_of(tables_.bodies, tables_.joints, index), index);
            }
        }
    }
}

template <int D>
float QualityMeter<D>::overlap_of(const Constraint& contact) const {
    const Patch<D>& patch = tables_.pairs.patches[contact.index];
    const RelativeFrame<D> b_in_a =
        tables_.bodies.frames[contact.body_a].to_local(tables_.bodies.frames[contact.body_b]);
    const Vector<D> opening = patch.geometry.opening(tangents_of(patch.geometry.normal), b_in_a);
    float least = 0;
    for (const auto& point : std::span(patch.geometry.points).first(patch.point_count))
        least = min(least, point.separation + opening[0] + point.lever.dot(opening.template tail<D - 1>()));
    return -least;
}

template <int D>
QualityStats QualityMeter<D>::end(const BlockOutput<Index>& fastest, const SolverGroups<D>& solver, float dt) const {
    const Bodies<D>& bodies = tables_.bodies;
    QualityStats stats;
    if (const Index joint = worst_.squared_gap.item(); joint != no_index) {
        stats.widest_joint_gap = std::sqrt(worst_.squared_gap.value());
        stats.widest_joint = tables_.joints.slots.template id_of<JointId>(joint);
        stats.widest_joint_body = bodies.id_of(tables_.joints.keeper_of(joint, bodies));
    }
    if (const Index patch = worst_.overlap.item(); patch != no_index) {
        stats.deepest_overlap = worst_.overlap.value();
        stats.deepest_body = bodies.id_of(tables_.pairs.cache_of_patch(patch).body_b);
        stats.deepest_other = bodies.id_of(tables_.pairs.cache_of_patch(patch).body_a);
    }
    fastest.for_each([&](Index body) {
        const Motion<D>& travel = bodies.travels[body];
        const TravelLimits limits(tables_.settings.tolerances, dt, solver.substeps_of_body(body));
        if (!bodies[body].is_dynamic() || !limits.are_reached(length(travel.linear), length(travel.angular))) return;
        if (stats.speed_limited_count++ == 0) stats.speed_limited_body = bodies.id_of(body);
    });
    return stats;
}

template class QualityMeter<2>;
template class QualityMeter<3>;

}  // namespace strobe::detail

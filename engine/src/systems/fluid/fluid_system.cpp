#include "systems/fluid/fluid_system.hpp"

#include <algorithm>
#include <tuple>

#include "collision/proximity.hpp"
#include "core/containers/runs.hpp"
#include "core/containers/sort.hpp"
#include "topology/activation.hpp"

namespace strobe::detail {

template <int D>
template <class Visit>
void FluidSystem<D>::for_each_pair(const Visit& visit) {
    const BitSet& fluids = state_.colliders.fluids.colliders;
    carriers_.reset(state_.bodies.slots.end());
    fluids.for_each([&](Index fluid) {
        if (!carriers_.insert(state_.colliders[fluid].body)) return;
        state_.pairs.by_body.for_each_edge(state_.colliders[fluid].body, [&](Index pair, Index other) {
            const PairCache<D>& cache = state_.pairs.caches[pair];
            if (cache.body_b == other && fluids.contains(cache.collider_a) && state_.bodies[other].is_dynamic())
                visit(FluidPair{other, cache.collider_b, cache.collider_a});
        });
    });
}

/// What lies deeper than the longest wave is left in peace, and so is what the highest crest does not reach.
template <int D>
bool FluidSystem<D>::stirs(const FluidPair& pair) const {
    const ColliderRecord<D>& fluid = state_.colliders[pair.fluid];
    if (state_.bodies[fluid.body].type == BodyType::Kinematic && state_.bodies.is_moving(fluid.body)) return true;
    if (fluid.highest_crest == 0) return false;
    const float longest =
        std::ranges::max(state_.colliders.fluids[pair.fluid].waves, {}, &Wave<D>::wavelength).wavelength;
    const BodyRecord<D>& body = state_.bodies[pair.body];
    const Vector<D> up = direction_or<D>(-state_.settings.gravity, Vector<D>::UnitY());
    const WorldPoint<D> above = body.pose.position + up * (body.reach + fluid.highest_crest + longest / 2);
    if (contains_point(fluid.geometry, fluid.world_pose.to_local(above))) return false;
    const ColliderRecord<D>& own = state_.colliders[pair.collider];
    const WorldTransform<D> lowered{own.world_pose.position + up * -fluid.highest_crest, own.world_pose.rotation};
    return overlaps(fluid.geometry, own.geometry, fluid.world_pose.to_local(lowered));
}

template <int D>
void FluidSystem<D>::before_solve(const SystemStep<D>& /*step*/) {
    for_each_pair([&](const FluidPair& pair) {
        const bool is_restless = state_.bodies.awake.contains(pair.body) && state_.bodies[pair.body].slow_time == 0;
        if (is_restless || !stirs(pair)) return;
        Activation<D>(state_).wake(pair.body, WakeReason::Fluid, state_.colliders[pair.fluid].body);
        state_.bodies.records.edit(pair.body).slow_time = 0;
    });
}

template <int D>
void FluidSystem<D>::add_constraints(const SystemStep<D>& step) {
    pairs_.clear();
    for_each_pair([&](const FluidPair& pair) {
        if (state_.bodies.awake.contains(pair.body)) pairs_.push_back(pair);
    });
    sort_items(pairs_, {}, [&](const FluidPair& pair) {
        return std::tuple(pair.body, pair.collider, -state_.colliders.fluids[pair.fluid].def.density, pair.fluid);
    });

    // Neither array grows from here on, so the constraints may be pointed to, and may point into the other.
    submersions_.clear();
    submersions_.reserve(pairs_.size());
    bodies_.clear();
    bodies_.reserve(pairs_.size());
    for_each_run<FluidPair>(pairs_, &FluidPair::body, [&](std::span<const FluidPair> own) {
        Submersion<D>* first = submersions_.end();
        for (const FluidPair& pair : own) {
            if (std::ranges::find(first, submersions_.end(), pair.fluid, &Submersion<D>::fluid) == submersions_.end())
                submersions_.push_back({pair.fluid});
        }
        FloatingBody<D>& floating =
            bodies_.emplace_back(state_, own, std::span(first, submersions_.end()), step.externals);
        step.externals.add({&floating, stage, floating.body(), floating.body(), tuning::work_of_floating_body});
    });
}

template <int D>
void FluidSystem<D>::after_solve(const SystemStep<D>& step) {
    Fluids<D>& fluids = state_.colliders.fluids;
    fluids.colliders.for_each([&](Index fluid) { fluids.records.edit(fluid).time += static_cast<double>(step.dt); });
    step.stats.fluids.body_count = bodies_.size();
    for (const FloatingBody<D>& floating : bodies_) {
        step.stats.fluids.facet_count += floating.facet_count();
        step.log.note({stage, floating.body(), floating.facet_count()});
    }
}

template class FluidSystem<2>;
template class FluidSystem<3>;

}  // namespace strobe::detail

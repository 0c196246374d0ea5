#pragma once

#include "pipeline/ccd/ccd.hpp"
#include "pipeline/direct/direct_plan.hpp"
#include "pipeline/finalize.hpp"
#include "pipeline/impacts.hpp"
#include "pipeline/lost_bodies.hpp"
#include "pipeline/narrow_phase/narrow_phase.hpp"
#include "pipeline/pair_finder.hpp"
#include "pipeline/quality_meter.hpp"
#include "pipeline/solver_groups.hpp"

namespace strobe::detail {

/// The stages of the step, each with the tables that it uses. They hold only working space, and may be made anew
/// between any two steps.
template <int D>
struct Pipeline {
    Pipeline(State<D>& state, const ContactRules<D>& rules, const KernelChoice<D>& kernels, WorkLog& log,
             Memory& memory)
        : quality({state.settings, state.bodies, state.pairs, state.joints}),
          allowances(memory),
          externals(memory),
          pair_finder({state.bodies, state.colliders, state.pairs, state.broad_phase}, rules, log, memory),
          narrow_phase({state.settings, state.previous_dt, state.bodies, state.colliders, state.broad_phase, allowances,
                        state.pairs},
                       rules, kernels.narrow, log, memory),
          direct_plan({state.settings, state.solve_count, state.islands, externals, state.bodies, state.pairs,
                       state.joints, state.coloring},
                      memory),
          impacts({state.settings, state.bodies, state.colliders, state.pairs, state.coloring, state.events}, memory),
          solver({state.settings, state.previous_dt, state.islands, state.coloring, impacts.strikes(), externals,
                  state.bodies, state.pairs, state.joints, quality.worst()},
                 direct_plan.clusters(), kernels, log, memory),

          finalizer({state.settings, state.joints, state.islands, state.bodies, state.colliders, state.broad_phase,
                     state.events},
                    memory),
          ccd({state.settings, state.pairs, state.joints, direct_plan.mechanisms(), state.colliders, state.bodies,
               state.broad_phase, state.events, Activation<D>(state)},
              rules, log, memory),
          lost_bodies(state, memory) {}

    QualityMeter<D> quality;
    OverlapAllowances<D> allowances;
    Externals<D> externals;
    PairFinder<D> pair_finder;
    NarrowPhase<D> narrow_phase;
    DirectPlan<D> direct_plan;
    ImpactFinder<D> impacts;
    SolverGroups<D> solver;
    Finalizer<D> finalizer;
    Ccd<D> ccd;
    LostBodies<D> lost_bodies;
};

}  // namespace strobe::detail

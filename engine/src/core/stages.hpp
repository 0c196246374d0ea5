#pragma once

#include <strobe/stats.hpp>

namespace strobe::detail {

template <class Stats>
constexpr auto& timer_of(Stats& stats, Stage stage) {
    switch (stage) {
        case Stage::BroadPhase: return stats.collision.broad_phase;
        case Stage::NarrowPhase: return stats.collision.narrow_phase;
        case Stage::UpdateIslands: return stats.islands.update;
        case Stage::SelectDirect: return stats.solver.select_direct;
        case Stage::PrepareConstraints: return stats.solver.prepare_constraints;
        case Stage::IntegrateVelocities: return stats.solver.integrate_velocities;
        case Stage::WarmStart: return stats.solver.warm_start;
        case Stage::SolveConstraints: return stats.solver.solve_constraints;
        case Stage::IntegratePositions: return stats.solver.integrate_positions;
        case Stage::RelaxVelocities: return stats.solver.relax_velocities;
        case Stage::SolveDirect: return stats.solver.solve_direct;
        case Stage::ApplyRestitution: return stats.solver.apply_restitution;
        case Stage::StoreImpulses: return stats.solver.store_impulses;
        case Stage::Finalize: return stats.solver.finalize;
        case Stage::SweptCcd: return stats.solver.swept_ccd;
        case Stage::Sleep: return stats.islands.sleep;
        case Stage::Characters: return stats.characters.update;
        case Stage::Callbacks: return stats.callbacks.time;
        case Stage::Wait: return stats.wait;
        case Stage::Other: break;
    }
    return stats.other;
}

}  // namespace strobe::detail

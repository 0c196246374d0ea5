#pragma once

// The table of stages, which the engine and the diagnostics share.

#include <strobe/stats.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace strobe::detail {

/// What a stage's time is charged to. Up to `Sleep`, it is shared out among bodies by that measure of work.
enum class Account : std::uint8_t {
    Searches,
    Pairs,
    Changes,
    Rows,
    Direct,
    Bodies,
    Sweeps,
    Vehicles,
    Ragdolls,
    Fluids,
    Sleep,
    Characters,
    Callbacks,
    Wait,
    Other
};
inline constexpr std::size_t charged_account_count = static_cast<std::size_t>(Account::Sleep) + 1;

struct StageRow {
    Stage stage;
    std::string_view name;  ///< As reports give it. Its path is its timer's.
    Account account;
    const Duration& (*timer)(const StepStats&);
};

#define STROBE_TIMER(member) [](const StepStats& stats) -> const Duration& { return stats.member; }

/// By `Stage`.
inline constexpr std::array<StageRow, stage_count> stage_table{{
    {Stage::BroadPhase, "broad phase", Account::Searches, STROBE_TIMER(collision.broad_phase)},
    {Stage::NarrowPhase, "narrow phase", Account::Pairs, STROBE_TIMER(collision.narrow_phase)},
    {Stage::UpdateIslands, "update islands", Account::Changes, STROBE_TIMER(islands.update)},
    {Stage::SelectDirect, "select direct", Account::Rows, STROBE_TIMER(solver.select_direct)},
    {Stage::PrepareConstraints, "prepare constraints", Account::Rows, STROBE_TIMER(solver.prepare_constraints)},
    {Stage::IntegrateVelocities, "integrate velocities", Account::Bodies, STROBE_TIMER(solver.integrate_velocities)},
    {Stage::WarmStart, "warm start", Account::Rows, STROBE_TIMER(solver.warm_start)},
    {Stage::SolveConstraints, "solve constraints", Account::Rows, STROBE_TIMER(solver.solve_constraints)},
    {Stage::IntegratePositions, "integrate positions", Account::Bodies, STROBE_TIMER(solver.integrate_positions)},
    {Stage::RelaxVelocities, "relax velocities", Account::Rows, STROBE_TIMER(solver.relax_velocities)},
    {Stage::SolveDirect, "solve direct", Account::Direct, STROBE_TIMER(solver.solve_direct)},
    {Stage::ApplyRestitution, "apply restitution", Account::Rows, STROBE_TIMER(solver.apply_restitution)},
    {Stage::StoreImpulses, "store impulses", Account::Rows, STROBE_TIMER(solver.store_impulses)},
    {Stage::Finalize, "finalize", Account::Bodies, STROBE_TIMER(solver.finalize)},
    {Stage::SweptCcd, "swept CCD", Account::Sweeps, STROBE_TIMER(solver.swept_ccd)},
    {Stage::Sleep, "sleep", Account::Sleep, STROBE_TIMER(islands.sleep)},
    {Stage::Vehicles, "vehicles", Account::Vehicles, STROBE_TIMER(vehicles.update)},
    {Stage::Ragdolls, "ragdolls", Account::Ragdolls, STROBE_TIMER(ragdolls.update)},
    {Stage::Fluids, "fluids", Account::Fluids, STROBE_TIMER(fluids.update)},
    {Stage::Characters, "characters", Account::Characters, STROBE_TIMER(characters.update)},
    {Stage::Callbacks, "callbacks", Account::Callbacks, STROBE_TIMER(callbacks.time)},
    {Stage::Wait, "wait", Account::Wait, STROBE_TIMER(wait)},
    {Stage::Other, "other", Account::Other, STROBE_TIMER(other)},
}};

#undef STROBE_TIMER

constexpr const StageRow& row_of(Stage stage) {
    return stage_table[static_cast<std::size_t>(stage)];
}

}  // namespace strobe::detail

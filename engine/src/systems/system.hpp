#pragma once

#include <strobe/stats.hpp>

#include "pipeline/impacts.hpp"
#include "solver/external.hpp"
#include "state/work_log.hpp"
#include "topology/contact_rules.hpp"
#include "topology/overlap_allowances.hpp"

namespace strobe::detail {

/// What the hooks around the solver are given.
template <int D>
struct SystemStep {
    float dt;
    Workers& workers;
    ImpactFinder<D>& impacts;
    Externals<D>& externals;
    WorkLog& log;
    StepStats& stats;
};

/// The `Tables` of a system that keeps nothing of its own.
struct NoTables {
    NoTables(Memory& /*memory*/, std::uint32_t /*tag*/) {}
    static void contains() {}
};

/// Something that is built on the bodies, such as characters. A system derives from this, hides the hooks that it
/// needs, and is listed in systems.hpp. It also has:
///
/// - `Tables`, its part of the state, which snapshots copy and the hash covers;
/// - `stage`, the timer of its hooks in the step;
/// - `is_active()`, without which the step skips those hooks; and
/// - a constructor from the state, its tables, the contact rules and the memory.
template <int D>
class System {
public:
    // In the step.
    void before_collide(OverlapAllowances<D>& /*allowances*/) {}
    /// Kinematic bodies have their velocities by now. Contacts whose speed the system will change are first noted for
    /// `impacts`. This is the last chance to wake bodies, or to link their islands.
    void before_solve(const SystemStep<D>& /*step*/) {}
    /// Lists its external constraints, which must last until `after_solve`.
    void add_constraints(const SystemStep<D>& /*step*/) {}
    /// All bodies have moved, and those that will have gone to sleep.
    void after_solve(const SystemStep<D>& /*step*/) {}

    /// As a step begins: reports what it did since the step before.
    void collect_stats(StepStats& /*stats*/) {}
    void count_entities(EntityStats& /*entities*/) const {}

    // Edits to any body.
    void before_destroy(Index /*body*/) {}
    void before_teleport(Index /*body*/, const WorldTransform<D>& /*pose*/) {}
    void after_enabled_changed(Index /*body*/) {}
};

}  // namespace strobe::detail

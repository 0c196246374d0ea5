#pragma once

// Runs a scene on an imaginary machine, whose clock moves by the work that each stage does and never by real time.

#include "scenes/faults.hpp"
#include "scenes/layout.hpp"

#include <strobe/diagnostics.hpp>

#include <array>
#include <functional>
#include <optional>
#include <utility>

namespace strobe::test {

/// Its prices are its own, and share nothing with the engine's weights or the report's model. Each stage's differ by
/// up to a factor of two with the seed, and by a further fifth from step to step.
class Machine final : public ZoneListener {
public:
    explicit Machine(std::uint32_t seed) : random_(seed) {
        for (float& slowness : slowness_) slowness = random_.uniform(0.7f, 1.4f);
    }

    /// Prices the coming step, which will do the work that `counts` has.
    void expect(const StepStats& counts) {
        for (std::size_t i = 0; i < stage_count; ++i) {
            const auto nominal = static_cast<float>(100 + price(static_cast<Stage>(i), counts));
            due_[i] += Duration{static_cast<Duration::rep>(nominal * slowness_[i] * random_.uniform(0.9f, 1.1f))};
        }
    }

    /// Holds the thread up when it next enters `stage`.
    void stall_in(Stage stage, Duration time) { due_[static_cast<std::size_t>(stage)] += time; }
    void stall_now(Duration time) { now_ += time; }

    void stall_after_next_reading(Duration time) { after_reading_ += time; }

    /// Between steps, each edit or query that reads the clock finds that it has moved on.
    Duration read() {
        const Duration reading = now_ += is_stepping_ ? Duration{} : between_call_readings;
        now_ += std::exchange(after_reading_, {});
        return reading;
    }

    void begin_step() override { is_stepping_ = true; }
    void end_step() override {
        is_stepping_ = false;
        due_ = {};
    }
    void begin_stage(Stage stage, int /*worker*/) override {
        now_ += std::exchange(due_[static_cast<std::size_t>(stage)], {});
    }
    void end_stage(Stage /*stage*/, int /*worker*/) override {}

private:
    static constexpr Duration between_call_readings{400};

    /// In nanoseconds.
    static std::int64_t price(Stage stage, const StepStats& counts) {
        const CollisionStats& collision = counts.collision;
        const SolverStats& solver = counts.solver;
        const std::int64_t bodies = counts.islands.awake_body_count;
        const std::int64_t constraints =
            solver.contact_constraint_count + 2 * solver.joint_constraint_count + 4 * solver.overflow_count;
        // Of the mean constraint, since islands differ.
        const std::int64_t solved = solver.contact_constraint_count + solver.joint_constraint_count;
        const auto in_substeps = [&](std::int64_t each) {
            return solved > 0 ? each * solver.constraint_substep_count / solved : each * solver.substep_count;
        };
        switch (stage) {
            case Stage::BroadPhase:
                return 60 * collision.moved_proxy_count + 12 * collision.tree_node_count +
                       70 * (collision.pair_begin_count + collision.pair_end_count);
            case Stage::NarrowPhase:
                return 12 * collision.pair_count + 150 * (collision.pair_count - collision.recycled_count) +
                       200 * collision.triangle_count;
            case Stage::UpdateIslands:
                return 60 * (collision.touch_begin_count + collision.touch_end_count + counts.islands.woken_body_count);
            case Stage::PrepareConstraints: return 10 * bodies + 25 * constraints;
            case Stage::IntegrateVelocities:
            case Stage::IntegratePositions: return in_substeps(4 * bodies);
            case Stage::WarmStart: return in_substeps(4 * constraints);
            case Stage::SolveConstraints:
            case Stage::RelaxVelocities: return in_substeps(12 * constraints);
            case Stage::SolveDirect: return in_substeps(450 * solver.direct_constraint_count);
            case Stage::StoreImpulses: return 3 * constraints;
            case Stage::Finalize: return 45 * bodies;
            case Stage::SweptCcd: return 200 * solver.ccd_body_count + 400 * solver.sweep_count;
            case Stage::Sleep: return 50 * counts.islands.slept_body_count;
            case Stage::Vehicles: return 700 * counts.vehicles.wheel_count;
            case Stage::Ragdolls: return 200 * counts.ragdolls.driven_bone_count;
            case Stage::Fluids: return 1200 * counts.fluids.body_count + 25 * counts.fluids.facet_count;
            case Stage::Characters: return 40 * counts.entities.characters + 100 * counts.characters.obstacle_count;
            default: return 0;
        }
    }

    scenes::SceneRandom random_;
    std::array<float, stage_count> slowness_{};
    std::array<Duration, stage_count> due_{};
    Duration now_{};
    Duration after_reading_{};
    bool is_stepping_ = false;
};

template <int D>
using Planter = scenes::Script<D> (*)(World<D>&, const scenes::FaultDef&);

/// A fault's scene at `ProfileLevel::Detail` on a `Machine`, with a spike recorder.
template <int D>
class Trial {
public:
    Trial(Planter<D> fault, const scenes::FaultDef& def, const scenes::Callbacks<D>& callbacks = {})
        : machine(def.seed),
          run({[=](World<D>& world) { return fault(world, def); }, callbacks},
              {.clock = [this] { return machine.read(); }}),
          rehearsal_({[=](World<D>& world) { return fault(world, def); }}) {
        rehearsal_.world.set_profile_level(ProfileLevel::Off);
        run.world.set_profile_level(ProfileLevel::Detail);
        run.world.set_zone_listener(&machine);
    }
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;

    /// Returns the spike that the step made, or null.
    const diagnostics::Spike* step(const scenes::Controls& controls = {}) {
        // Steps repeat exactly, so a twin tells beforehand what work this one will do.
        rehearsal_.step(controls);
        machine.expect(rehearsal_.world.stats());
        run.step(controls);
        return recorder.record(run.world);
    }

    void step_to(std::int64_t step_number, const scenes::Controls& controls = {}) {
        while (run.world.stats().step_number < step_number) step(controls);
    }

    Machine machine;
    scenes::Run<D> run;
    diagnostics::SpikeRecorder recorder{
        {.median_multiple = 2, .floor = std::chrono::microseconds(20), .cooldown_steps = 10}};

private:
    scenes::Run<D> rehearsal_;
};

}  // namespace strobe::test

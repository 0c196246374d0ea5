#pragma once

#include <strobe/strobe.hpp>

#include <array>
#include <chrono>
#include <utility>

namespace strobe::diagnostics {

/// A world whose clock is driven by its work, so its times are plausible and the same on every machine. A twin takes
/// each step first, which tells what each stage is about to do.
template <int D>
class MeteredWorld : ZoneListener {
public:
    explicit MeteredWorld(WorldDef<D> def = {}) : twin_(def), world(with_clock(std::move(def))) {
        world.set_zone_listener(this);
        world.set_profile_level(ProfileLevel::Detail);
    }

    /// Calls `change(world)` for both worlds, and returns what it gives.
    template <class Change>
    auto edit(Change change) {
        change(twin_);
        return change(world);
    }

    void step() {
        twin_.step(1.0F / 60);
        // Unlike the weights that the reports use, as a real machine's are.
        const CollisionStats& collision = twin_.stats().collision;
        const SolverStats& solver = twin_.stats().solver;
        charge(Stage::BroadPhase, 20 * collision.tree_node_count + 40 * collision.pair_begin_count);
        charge(Stage::NarrowPhase,
               700 * collision.pair_count - 660 * collision.recycled_count + 60 * collision.triangle_count);
        charge(Stage::UpdateIslands, 50 * collision.touch_begin_count);
        charge(Stage::SolveConstraints,
               400 * (solver.contact_constraint_count + solver.joint_constraint_count) + 900 * solver.overflow_count);
        charge(Stage::Finalize, 60 * twin_.stats().islands.awake_body_count);
        charge(Stage::SweptCcd, 200 * solver.ccd_body_count + 2000 * solver.sweep_count);
        world.step(1.0F / 60);
        owed_ = {};
    }

    /// Makes the next step lose `time` in `stage`.
    void stall(Stage stage, Duration time) { charge(stage, time.count()); }

    Duration now{};

private:
    WorldDef<D> with_clock(WorldDef<D> def) {
        def.clock = [this] { return now += std::chrono::nanoseconds(100); };
        return def;
    }

    void charge(Stage stage, std::int64_t nanoseconds) {
        owed_[static_cast<std::size_t>(stage)] += Duration(nanoseconds);
    }

    void begin_step() override {}
    void end_step() override {}
    void begin_stage(Stage stage, int /*worker*/) override {
        now += std::exchange(owed_[static_cast<std::size_t>(stage)], {});
    }
    void end_stage(Stage /*stage*/, int /*worker*/) override {}

    std::array<Duration, stage_count> owed_{};
    World<D> twin_;

public:
    World<D> world;
};

}  // namespace strobe::diagnostics

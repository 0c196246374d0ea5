#pragma once

#include <strobe/world.hpp>

#include <atomic>
#include <memory>
#include <optional>

#include "core/containers/memory.hpp"
#include "core/errors/error_log.hpp"
#include "core/threads/workers.hpp"
#include "core/timing/asset_meter.hpp"
#include "pipeline/pipeline.hpp"
#include "query/query_meter.hpp"
#include "simulation/edit_meter.hpp"
#include "simulation/step_counts.hpp"
#include "state/state.hpp"
#include "systems/systems.hpp"

namespace strobe::detail {

template <int D>
class Recorder;

/// What a `World` owns: the state, and the machinery that steps it.
template <int D>
struct Simulation {
    /// `def` must be valid.
    explicit Simulation(const WorldDef<D>& def);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    ~Simulation();

    /// For replays, and for tests that check the state's invariants.
    static Simulation* of(World<D>& world) { return world.simulation_.get(); }
    static const Simulation* of(const World<D>& world) { return world.simulation_.get(); }

    void step(float dt);
    void restore(const WorldState<D>& saved);

    // The edits that systems must hear of.
    void destroy_body(Index body);
    void teleport_body(Index body, const WorldTransform<D>& pose);
    void teleport_body(Index body, const WorldPoint<D>& position) {
        teleport_body(body, WorldTransform<D>{position, state.bodies[body].pose.rotation});
    }
    void set_body_enabled(Index body, bool enabled);

    Memory memory;
    mutable ErrorLog errors;
    /// Above zero while the engine may be calling the game, which must then make no edits.
    mutable std::atomic<int> lock_count = 0;
    const KernelChoice<D> kernels;
    ProfileLevel profile_level = ProfileLevel::Stages;
    ZoneListener* zone_listener = nullptr;
    StepStats stats;
    ColorSizes color_sizes{};
    Clock clock;
    StepTimer timer;
    WorkLog work_log;
    WorldState<D> state;
    ContactRules<D> rules;
    Workers workers;
    bool is_stepping = false;
    std::atomic<bool> workers_are_lent = false;  ///< To a batch of queries.
    mutable QueryMeter query_meter;
    mutable EditMeter edit_meter;
    Systems<D> systems;
    std::shared_ptr<Recorder<D>>
        recorder;  ///< Null unless it is recording. Unlike a unique one, it needs no whole type.

    /// Working space for an edit.
    struct {
        Marks marks;
        Array<Index> indices;
    } edit_scratch;

private:
    void begin_step(float dt);
    void advance(float dt);
    void end_step();
    /// Calls `hook(system)` for each that is active, on its own timer.
    template <class Hook>
    void run_systems(const Hook& hook);
    void count_entities();
    [[nodiscard]] std::int64_t bytes_in_use() const {
        return static_cast<std::int64_t>(sizeof(Simulation) + memory.bytes_in_use());
    }

    AssetMeter asset_meter_;
    std::uint64_t allocations_before_ = 0;
    Array<Index> awake_bodies_;
    Array<Index> sleep_scratch_;
    std::optional<Pipeline<D>> pipeline_;  ///< Never empty.
};

}  // namespace strobe::detail

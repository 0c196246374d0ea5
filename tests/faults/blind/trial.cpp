#include "trial.hpp"

#include "faults/machine.hpp"
#include "healthy_scene.hpp"

#include <algorithm>
#include <memory>

namespace strobe::blind {
namespace {

using diagnostics::Cause;
using diagnostics::Diagnosis;

constexpr std::int64_t settling_steps = 75;  // Which are not recorded.
constexpr std::int64_t fault_steps = 30;

template <int D>
using Plant = std::function<Fault<D>(Site<D>&)>;

template <int D>
class Game {
public:
    Game(const Plant<D>& plant, std::uint32_t seed, std::function<Duration()> clock, const GameTime& time)
        : world(
              {.filter_pair =
                   [this](const ColliderPair& pair) { return !callbacks_.filter_pair || callbacks_.filter_pair(pair); },
               .edit_contact =
                   [this](ContactEdit<D>& edit) { callbacks_.edit_contact ? callbacks_.edit_contact(edit) : void(); },
               .clock = std::move(clock)}),
          scene_(world, seed) {
        scenes::SceneRandom random(seed * 40503U + 977U);
        onset = settling_steps + 20 + static_cast<std::int64_t>(random.uniform(0, 15));
        Site<D> site{world, random, random.uniform(0.7f, 1.4f), scene_.ground(), scene_.tubs(), time, callbacks_};
        if (plant) fault = plant(site);
    }

    void step() {
        scene_.before_step(world);
        if (fault.before_step) fault.before_step(world, world.stats().step_number - onset);
        world.step(fault.dt ? fault.dt(world.stats().step_number - onset) : scenes::time_step);
    }

    World<D> world;
    Fault<D> fault;
    std::int64_t onset = 0;

private:
    scenes::Callbacks<D> callbacks_;
    HealthyScene<D> scene_;
};

/// A game at `ProfileLevel::Detail` with a spike recorder, on a `Machine` or on the real clock.
template <int D>
class WatchedGame {
public:
    WatchedGame(const Plant<D>& plant, const TrialDef& def)
        : machine(def.seed),
          game(plant, def.seed, def.uses_real_clock ? nullptr : std::function([this] { return machine.read(); }),
               {[this](Duration time) { machine.stall_now(time); },
                [this](Duration time) { machine.stall_after_next_reading(time); }}) {
        game.world.set_profile_level(ProfileLevel::Detail);
        if (!def.uses_real_clock) {
            game.world.set_zone_listener(&machine);
            twin_ = std::make_unique<Game<D>>(plant, def.seed, nullptr, GameTime{[](Duration) {}, [](Duration) {}});
            twin_->world.set_profile_level(ProfileLevel::Off);
        }
        while (step_number() < settling_steps) step();
        recorder.clear();
    }

    [[nodiscard]] std::int64_t step_number() const { return game.world.stats().step_number; }

    const diagnostics::Spike* step() {
        if (twin_) {
            twin_->step();
            machine.expect(twin_->world.stats());
        }
        game.step();
        return step_number() > settling_steps ? recorder.record(game.world) : nullptr;
    }

    test::Machine machine;
    Game<D> game;
    diagnostics::SpikeRecorder recorder{{.median_multiple = 2, .floor = {}, .cooldown_steps = 0}};

private:
    std::unique_ptr<Game<D>> twin_;
};

std::string stats_group_of(Cause cause) {
    if (cause == Cause::Snapshots) return "snapshots";
    if (cause == Cause::Assets) return "assets";
    return cause == Cause::Callbacks ? "callbacks" : "";
}

bool comes_first(const Culprit& culprit, const Diagnosis& diagnosis) {
    if (!culprit.stats_group.empty() && culprit.stats_group == stats_group_of(diagnosis.cause)) return true;
    if (!diagnosis.tag.empty()) return diagnosis.tag == culprit.tag;
    if (!diagnosis.call.empty()) return diagnosis.call == culprit.call;
    return !diagnosis.suspects.empty() && std::ranges::any_of(culprit.names, [&](const std::string& name) {
        return diagnosis.suspects.front().name.starts_with(name);
    });
}

bool blames_anything(const Diagnosis& diagnosis) {
    return !diagnosis.suspects.empty() || !diagnosis.call.empty() || !diagnosis.tag.empty();
}

template <int D>
FaultOutcome run_fault_in(const Plant<D>& plant, const TrialDef& def) {
    WatchedGame<D> watched(plant, def);
    while (watched.step_number() < watched.game.onset) watched.step();
    const diagnostics::StepHistory& history = watched.recorder.history();
    const Duration usual =
        diagnostics::physics_time(history.usual_before(history.newest()->serial).value_or(StepStats{}));

    FaultOutcome outcome;
    for (std::int64_t age = 0; age < fault_steps && !outcome.diagnosis; ++age) {
        const diagnostics::Spike* spike = watched.step();
        const double slowdown =
            std::chrono::duration<double>(diagnostics::physics_time(watched.game.world.stats())) / usual;
        outcome.slowdown = std::max(outcome.slowdown, slowdown);
        if (spike == nullptr) continue;
        outcome.diagnosis = spike->diagnosis;
        outcome.is_right = comes_first(watched.game.fault.culprit, spike->diagnosis);
    }
    return outcome;
}

template <int D>
HealthyOutcome run_healthy_in(const TrialDef& def) {
    WatchedGame<D> watched(nullptr, def);
    scenes::SceneRandom random(def.seed + 1);
    HealthyOutcome outcome;
    for (int step = 1; step <= 120; ++step) {
        if (step % 35 == 0) {
            const Duration stall{static_cast<Duration::rep>(random.uniform(0.5e6f, 2e7f))};
            if (random.uniform(0, 1) < 0.15f) {
                watched.machine.stall_after_next_reading(stall);
            } else {
                constexpr std::array busy{Stage::BroadPhase,       Stage::NarrowPhase, Stage::UpdateIslands,
                                          Stage::SolveConstraints, Stage::Finalize,    Stage::Sleep};
                watched.machine.stall_in(busy.at(static_cast<std::size_t>(random.uniform(0, 5.99f))), stall);
            }
        }
        const diagnostics::Spike* spike = watched.step();
        if (spike == nullptr) continue;
        ++outcome.spike_count;
        if (!outcome.blamed_spike && blames_anything(spike->diagnosis)) outcome.blamed_spike = spike->diagnosis;
    }
    if (const Diagnosis steady = diagnostics::diagnose(watched.game.world); blames_anything(steady))
        outcome.blamed_steady = steady;
    return outcome;
}

}  // namespace

FaultOutcome run_fault(const FaultKind& kind, const TrialDef& def) {
    return def.dimensions == 2 ? run_fault_in<2>(kind.plant_2d, def) : run_fault_in<3>(kind.plant_3d, def);
}

HealthyOutcome run_healthy(const TrialDef& def) {
    return def.dimensions == 2 ? run_healthy_in<2>(def) : run_healthy_in<3>(def);
}

}  // namespace strobe::blind

#include "faults/machine.hpp"
#include "support/dimensions.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace strobe::test {
namespace {

using diagnostics::Cause;
using diagnostics::Diagnosis;
using scenes::FaultDef;
using Names = std::vector<std::string>;
using namespace std::chrono_literals;

/// For the bodies in the tubs to land, and for the largest pile of bricks to have long been asleep.
constexpr std::int64_t good_steps = 100;
constexpr std::int64_t good_steps_for_piles = 300;

/// As the testbed shows it, then a milder fault in a larger world, and a worse one in a smaller.
constexpr std::array<FaultDef, 3> variants{
    {{.good_steps = good_steps},
     {.innocents = 1000, .seed = 77, .severity = 0.7f, .good_steps = good_steps},
     {.innocents = 500, .seed = 2024, .severity = 1.4f, .good_steps = good_steps}}};

std::string describe(const FaultDef& def) {
    return std::to_string(def.innocents) + " innocents, seed " + std::to_string(def.seed);
}

bool is_one_of(const std::string& name, const Names& stems) {
    return std::ranges::any_of(stems, [&](const std::string& stem) { return name.starts_with(stem); });
}

/// The report puts each name in quotes, and these are all that the innocents have.
void expect_no_innocent_named(const Diagnosis& diagnosis) {
    for (const std::string stem :
         {"ball", "crate", "keg", "tub", "ground", "stone", "brick", "guard", "audio", "camera"}) {
        EXPECT_EQ(diagnosis.report.find('"' + stem), std::string::npos) << diagnosis.report;
    }
}

void expect_says(const Diagnosis& diagnosis, const Names& phrases) {
    for (const std::string& phrase : phrases) {
        EXPECT_NE(diagnosis.report.find(phrase), std::string::npos) << "no " << phrase << " in:\n" << diagnosis.report;
    }
}

void expect_blames(const Diagnosis& diagnosis, const Names& culprits, const Names& phrases) {
    EXPECT_EQ(diagnosis.cause, Cause::Work) << diagnosis.report;
    EXPECT_FALSE(diagnosis.suspects.empty()) << diagnosis.report;
    for (const diagnostics::Suspect& suspect : diagnosis.suspects) {
        EXPECT_TRUE(is_one_of(suspect.name, culprits)) << diagnosis.report;
    }
    for (const std::string& culprit : culprits) expect_says(diagnosis, {'"' + culprit});
    expect_says(diagnosis, phrases);
    expect_no_innocent_named(diagnosis);
}

void expect_blames_nobody(const Diagnosis& diagnosis) {
    EXPECT_TRUE(diagnosis.suspects.empty()) << diagnosis.report;
    expect_no_innocent_named(diagnosis);
}

template <int D>
void expect_innocents_at_work(const World<D>& world) {
    int working = 0;
    for (const BodyCost& cost : world.costliest_bodies(100'000)) {
        if (is_one_of(cost.name, {"ball", "crate", "keg"}) && world.body(cost.body).is_awake() && cost.work.rows > 0)
            ++working;
    }
    EXPECT_GE(working, 490);  // Of 500 or more. At any time a few are in the air.
    EXPECT_GE(world.stats().islands.awake_body_count, 500);
}

/// Runs up to the fault, and on to its first spike.
template <int D>
Diagnosis first_spike(Trial<D>& trial, const FaultDef& def) {
    trial.step_to(def.good_steps);
    for (int i = 0; i < 5; ++i) {
        if (const diagnostics::Spike* spike = trial.step()) return spike->diagnosis;
    }
    ADD_FAILURE() << "the fault made no spike";
    return {};
}

/// Calls `check(trial, spike)` for each variant, in the step of its first spike.
template <int D, class Check>
void for_each_variant(Planter<D> fault, Check check) {
    for (FaultDef def : variants) {
        SCOPED_TRACE(describe(def));
        if (fault == scenes::restless_motor<D>) def.good_steps = good_steps_for_piles;
        Trial<D> trial(fault, def);
        check(trial, first_spike(trial, def));
        EXPECT_EQ(trial.run.world.error_count(), 0U);
    }
}

/// As for someone who starts to look long after the fault began, and has no good step to compare with.
template <int D>
Diagnosis without_history(const Trial<D>& trial) {
    return diagnostics::diagnose(trial.run.world);
}

TEST_2D_3D(Fault, ABodyOnADenseMesh) {
    for_each_variant<D>(scenes::dense_mesh<D>, [](Trial<D>& trial, const Diagnosis& spike) {
        const Names culprits{"sledge", "scanned floor"};
        expect_blames(spike, culprits, {"triangles"});
        trial.step_to(good_steps + 5);
        expect_blames(without_history(trial), culprits, {"narrow phase", "triangles"});

        const World<D>& world = trial.run.world;
        expect_innocents_at_work(world);
        for (const BodyCost& cost : world.costliest_bodies(2)) EXPECT_TRUE(is_one_of(cost.name, culprits)) << cost.name;
        const PairCost pair = world.costliest_pairs(1).at(0);
        EXPECT_EQ(pair.name_a + " under " + pair.name_b, "scanned floor under sledge");
        EXPECT_EQ(pair.work.triangles, world.stats().collision.triangle_count);
        EXPECT_EQ(world.costliest_shape_pairs(1).at(0).shape_b, D == 2 ? ShapeKind::Chain : ShapeKind::Mesh);
    });
}

TEST_2D_3D(Fault, OneHugeSensor) {
    for_each_variant<D>(scenes::huge_sensor<D>, [](Trial<D>& trial, const Diagnosis& spike) {
        expect_blames(spike, {"radar"}, {"sensor", "pairs"});
        trial.step_to(good_steps + 5);
        expect_blames(without_history(trial), {"radar"}, {"sensor", "pairs"});

        expect_innocents_at_work(trial.run.world);
        const BodyCost costliest = trial.run.world.costliest_bodies(1).at(0);
        EXPECT_EQ(costliest.name, "radar");
        EXPECT_GT(costliest.work.pairs, 3500);
    });
}

TEST_2D_3D(Fault, AHugeSensorOverMovingBodiesAloneIsStillTheCostliestBody) {
    Trial<D> trial(scenes::huge_sensor<D>, {.severity = 0, .good_steps = good_steps});
    trial.step_to(good_steps + 5);
    EXPECT_EQ(trial.run.world.costliest_bodies(1).at(0).name, "radar");
    expect_blames(without_history(trial), {"radar"}, {"sensor"});
}

TEST_2D_3D(Fault, BodiesSpawnedOverlapping) {
    for_each_variant<D>(scenes::overlapping_spawn<D>, [](Trial<D>& trial, const Diagnosis& spike) {
        expect_blames(spike, {"shard"}, {"manifolds recomputed"});
        expect_blames(without_history(trial), {"shard"}, {"manifolds recomputed"});

        const World<D>& world = trial.run.world;
        expect_innocents_at_work(world);
        for (const BodyCost& cost : world.costliest_bodies(100))
            EXPECT_TRUE(cost.name.starts_with("shard")) << cost.name;
        EXPECT_TRUE(world.costliest_islands(1).at(0).name.starts_with("shard"));
    });
}

TEST_2D_3D(Fault, ASwarmOfBullets) {
    for_each_variant<D>(scenes::bullet_swarm<D>, [](Trial<D>& trial, const Diagnosis& spike) {
        expect_blames(spike, {"pellet"}, {"sweeps"});
        EXPECT_EQ(spike.stage, Stage::SweptCcd);
        expect_blames(without_history(trial), {"pellet"}, {"sweeps"});

        const World<D>& world = trial.run.world;
        expect_innocents_at_work(world);
        // A tub pays for half of all that touches it, which may be more than one pellet costs.
        for (const BodyCost& cost : world.costliest_bodies(50)) {
            EXPECT_TRUE(is_one_of(cost.name, {"pellet", "tub"})) << cost.name;
        }
        EXPECT_TRUE(diagnostics::step_costs(world).groups.at(0).name.starts_with("pellet"));
    });
}

TEST_2D_3D(Fault, AMotorThatKeepsAPileAwake) {
    for_each_variant<D>(scenes::restless_motor<D>, [](Trial<D>& trial, const Diagnosis& spike) {
        expect_blames(spike, {"windmill"}, {"cannot sleep", "\"windmill motor\""});
        trial.step_to(good_steps_for_piles + 60);  // Twice as long as the pile needs to fall asleep.
        expect_blames(without_history(trial), {"windmill"}, {"cannot sleep", "\"windmill motor\""});

        const IslandCost island = trial.run.world.costliest_islands(1).at(0);
        EXPECT_GT(island.body_count, 500);
        EXPECT_EQ(island.body_count, trial.run.world.stats().islands.awake_body_count);
        EXPECT_EQ(island.awake.reason, AwakeReason::Motor);
        EXPECT_EQ(island.awake.joint_name, "windmill motor");
    });
}

TEST_2D_3D(Fault, GameCodeThatCastsTwentyThousandRays) {
    for_each_variant<D>(scenes::ray_storm<D>, [](Trial<D>& trial, const Diagnosis& spike) {
        for (const Diagnosis& diagnosis : {spike, without_history(trial)}) {
            EXPECT_EQ(diagnosis.cause, Cause::Queries);
            expect_says(diagnosis, {"\"ai/sight\"", "ray casts"});
            expect_blames_nobody(diagnosis);
        }
        expect_innocents_at_work(trial.run.world);
        const QueryCost costliest = trial.run.world.query_costs().at(0);
        EXPECT_EQ(costliest.tag, "ai/sight");
        EXPECT_EQ(costliest.count, trial.run.world.stats().queries.ray_count - 208);
    });
}

/// The time that a fault adds to three steps, once it has lasted for `delay` steps.
template <int D>
Duration added_time(Planter<D> fault, std::int64_t start, std::int64_t delay, bool cured) {
    Trial<D> trial(fault, {.good_steps = start});
    trial.step_to(start);
    const Duration usual = diagnostics::physics_time(trial.run.world.stats());
    trial.step_to(start + delay, {.action = cured});
    Duration added{};
    for (int i = 0; i < 3; ++i) {
        trial.step({.action = cured});
        added += diagnostics::physics_time(trial.run.world.stats()) - usual;
    }
    return added;
}

TEST_2D_3D(Cure, TakesAwayMostOfEachFaultsTime) {
    const auto is_cured = [](Planter<D> fault, std::int64_t start = 60, std::int64_t delay = 0) {
        return 3 * added_time(fault, start, delay, true) < added_time(fault, start, delay, false);
    };
    EXPECT_TRUE(is_cured(scenes::dense_mesh<D>));
    EXPECT_TRUE(is_cured(scenes::huge_sensor<D>));
    EXPECT_TRUE(is_cured(scenes::overlapping_spawn<D>));
    EXPECT_TRUE(is_cured(scenes::bullet_swarm<D>));
    EXPECT_TRUE(is_cured(scenes::restless_motor<D>, good_steps_for_piles, 125));  // A large island is split late.
    EXPECT_TRUE(is_cured(scenes::ray_storm<D>));
}

TEST_2D_3D(NoFault, NobodyIsBlamed) {
    for (FaultDef def : variants) {
        SCOPED_TRACE(describe(def));
        def.good_steps = 1000;
        Trial<D> trial(scenes::dense_mesh<D>, def);
        trial.step_to(good_steps);
        for (int i = 0; i < 60; ++i) {
            EXPECT_EQ(trial.step(), nullptr);
            if (i % 10 == 0) expect_blames_nobody(without_history(trial));
        }
    }
}

/// Also while a real fault has been running for long, whose culprit is then innocent of the stall.
template <int D>
void expect_stalls_blame_nobody(const FaultDef& def) {
    Trial<D> trial(scenes::huge_sensor<D>, def);
    trial.step_to(good_steps);
    for (const Stage stage : {Stage::BroadPhase, Stage::NarrowPhase, Stage::UpdateIslands, Stage::SolveConstraints,
                              Stage::Finalize, Stage::Other}) {
        for (const Duration stall : {3ms, 40ms}) {
            SCOPED_TRACE(std::string(stage_path(stage)) + ", " + std::to_string(stall.count()) + " ns");
            trial.step_to(trial.run.world.stats().step_number + 11);
            trial.machine.stall_in(stage, stall);
            const diagnostics::Spike* spike = trial.step();
            ASSERT_NE(spike, nullptr);
            EXPECT_EQ(spike->diagnosis.cause, Cause::HeldUp) << spike->report();
            EXPECT_EQ(spike->diagnosis.stage, stage);
            expect_says(spike->diagnosis, {"stalled"});
            expect_blames_nobody(spike->diagnosis);
        }
    }
}

TEST_2D_3D(Stall, InTheClockBlamesNobody) {
    expect_stalls_blame_nobody<D>({.good_steps = 1000});
    expect_stalls_blame_nobody<D>({.innocents = 800, .seed = 5, .severity = 0.5f, .good_steps = 0});
}

TEST_2D_3D(Stall, InACallbackBlamesNobody) {
    for (const bool in_filter : {true, false}) {
        SCOPED_TRACE(in_filter ? "filter_pair" : "edit_contact");
        Machine* machine = nullptr;
        const auto stall_once = [&](bool here) {
            if (here && machine != nullptr) std::exchange(machine, nullptr)->stall_now(8ms);
        };
        const auto filter = [&](const ColliderPair& /*pair*/) {
            stall_once(in_filter);
            return true;
        };
        const auto with_edits = [](World<D>& world, const FaultDef& def) {
            scenes::Script<D> script = scenes::dense_mesh(world, def);
            for (const BodyId id : world.bodies()) {
                if (world.body(id).name().starts_with("keg"))
                    world.collider(world.body(id).colliders().at(0)).set_edits_contacts(true);
            }
            return script;
        };
        Trial<D> trial(+with_edits, {.good_steps = 1000},
                       {filter, [&](ContactEdit<D>& /*contact*/) { stall_once(!in_filter); }});
        trial.step_to(good_steps);
        machine = &trial.machine;
        const diagnostics::Spike* spike = trial.step();
        ASSERT_NE(spike, nullptr);
        EXPECT_EQ(spike->diagnosis.cause, Cause::Callbacks);
        expect_says(spike->diagnosis, {"callbacks"});
        expect_blames_nobody(spike->diagnosis);

        Duration charged{};
        for (const BodyCost& cost : trial.run.world.costliest_bodies(100'000)) charged += cost.time;
        EXPECT_EQ(trial.run.world.stats().callbacks.time, 8ms);
        EXPECT_LE(charged, trial.run.world.stats().step - 8ms);
    }
}

}  // namespace
}  // namespace strobe::test

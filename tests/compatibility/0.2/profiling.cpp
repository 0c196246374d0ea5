// Calls between steps, wakes, quality, and the saving and proof of spikes.

#include "../0.1/stage.hpp"

#include <strobe/diagnostics.hpp>

#include <filesystem>
#include <random>

namespace compatibility::release_0_2 {

using namespace release_0_1;

static_assert(are_in_order(WakeReason::Edit, WakeReason::Touch, WakeReason::Separation, WakeReason::Impact,
                           WakeReason::Fluid, WakeReason::Wheel, WakeReason::Character));
static_assert(are_in_order(AwakeReason::Disturbed, AwakeReason::Conveyor, AwakeReason::Fluid, AwakeReason::Moving));
static_assert(are_in_order(AssetWork::ShapeBuild, AssetWork::Load, AssetWork::Write));
static_assert(are_in_order(diagnostics::Cause::Edits, diagnostics::Cause::Snapshots, diagnostics::Cause::Assets));
static_assert(are_in_order(diagnostics::Effect::Cost, diagnostics::Effect::Substeps, diagnostics::Effect::Load,
                           diagnostics::Effect::Edits, diagnostics::Effect::Woke, diagnostics::Effect::KeepsAwake,
                           diagnostics::Effect::CannotSleep, diagnostics::Effect::Callbacks));
static_assert(are_in_order(diagnostics::Finding::Pending, diagnostics::Finding::Proven, diagnostics::Finding::Unproven,
                           diagnostics::Finding::Outside, diagnostics::Finding::Unrepeatable,
                           diagnostics::Finding::Unplayable));

USE_2D_3D(calls_between_steps) {
    World<D> world = ticking_world<D>();
    world.step(1.0f / 60);
    world.set_profile_level(ProfileLevel::Detail);
    const BodyId ball = add(world, Ball<D>{}, {.name = "ball"});
    { const AssetTimer timer(AssetWork::Load); }
    world.step(1.0f / 60);

    const EditStats& edits = world.stats().edits;
    CHECK(edits.creation_count == 2 && edits.creations > Duration{});
    CHECK(edits.destruction_count + edits.teleport_count + edits.push_count + edits.reshape_count +
              edits.explosion_count + edits.setting_count ==
          0);
    CHECK(edits.destructions + edits.teleports + edits.pushes + edits.reshapes + edits.explosions + edits.settings ==
          Duration{});
    const SnapshotStats& snapshots = world.stats().snapshots;
    CHECK(snapshots.save_count + snapshots.restore_count + snapshots.hash_count == 0);
    CHECK(snapshots.saves + snapshots.restores + snapshots.hashes + snapshots.recording == Duration{});
    const AssetStats& assets = world.stats().assets;
    CHECK(assets.load_count == 1 && assets.shape_build_count + assets.write_count == 0);
    CHECK(assets.loads >= Duration{} && assets.shape_builds + assets.writes == Duration{});
    const EditCost cost = world.edit_costs().at(0);
    CHECK(cost.call.starts_with("World::create_") && cost.body == ball && !cost.has_several_bodies);
}

USE_2D_3D(wakes_and_quality) {
    World<D> world = ticking_world<D>();
    world.set_profile_level(ProfileLevel::Detail);
    const BodyId ground = add(world, Ball<D>{1}, {.type = BodyType::Static, .name = "ground"});
    const BodyId ball = add(world, Ball<D>{1}, {.position = {0, 1.9f}, .name = "ball"});
    world.step(1.0f / 60);
    const QualityStats quality = world.stats().quality;
    CHECK(quality.deepest_overlap > 0.09f && quality.deepest_body == ball && quality.deepest_other == ground);
    CHECK(quality.widest_joint_gap == 0 && !quality.widest_joint && !quality.widest_joint_body);
    CHECK(quality.speed_limited_count == 0 && !quality.speed_limited_body);
    CHECK(world.stats().solver.constraint_substep_count == 4);
    const Work work = world.costliest_bodies(1).at(0).work;
    CHECK(work.parts + work.direct_rows + work.substep_rows + work.load_rows + work.callbacks + work.obstacles == 0);
    CHECK(QueryCost{}.longest == Duration{} && !diagnostics::GroupCost{}.edited_neighbor);

    run(world, 120);
    world.body(ball).wake();
    world.step(1.0f / 60);
    const Wake wake = world.wakes().at(0);
    CHECK(wake.reason == WakeReason::Edit && wake.cause == ball && wake.cause_name == "ball" &&
          remembered_wake_steps > 1);
    CHECK(world.awake_cause(ball).edited == ball && world.awake_cause(ball).edited_name == "ball");

    const diagnostics::StepCosts costs = diagnostics::step_costs(world);
    const diagnostics::WakerCost& waker = costs.wakers.at(0);
    const diagnostics::KeeperCost& keeper = costs.keepers.at(0);
    CHECK(waker.woken_count == 1 && keeper.island_count == 1 && keeper.resting_count == 1);
    CHECK(costs.islands.at(0).pile_substeps == 0 && costs.groups.at(0).ragdoll_count == 0 && costs.world_substeps == 4);
}

USE_2D_3D(saving_and_proving_a_spike) {
    using namespace diagnostics;
    World<D> world = ticking_world<D>();
    add(world, Ball<D>{});
    world.start_recording({.keep_seconds = 10});
    run(world, 5);
    SpikeRecorder spikes;
    const Spike& spike = *spikes.record_as_spike(world);
    CHECK(!spike.usual && spike.diagnosis.call.empty() && spike.diagnosis.tag.empty() &&
          Suspect{}.effect == Effect::Cost);

    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("strobe-spikes-" + std::to_string(std::random_device{}()));
    SpikeSaver saver(
        SpikeSaverDef{.folder = folder.string(), .max_files = 2, .max_bytes = 1'000'000, .on_saved = nullptr});
    CHECK(saver.save(world, spike));
    saver.wait();
    const SavedSpike saved = saver.latest().value_or(SavedSpike{});
    const Recording<D> recording = *Recording<D>::from_file(saved.path);
    std::filesystem::remove_all(folder);
    const RecordingMark mark = recording.mark().value_or(RecordingMark{});
    CHECK(!saver.is_busy() && mark.note == mark_of(spike).note && mark.unrepeatable >= Duration{});
    CHECK(recording.with_mark(mark).position_of(5) == 5);

    Replay<D> replay(recording, {.filter_call = [](const ReplayedCall& call) { return !call.other_body; }});
    Snapshot<D> start;
    replay.world().save(start);
    CHECK(replay.seek_position(3) && replay.resume(0, start) && replay.position() == 0);

    const ProofDef def{.threads = 1, .runs = 1, .work_clock = [](const StepStats& /*stats*/) { return Duration{}; }};
    Investigation first(recording, def);
    Investigation investigation(std::move(first));
    first = std::move(investigation);
    while (first.advance()) CHECK(first.progress() < 1);
    const Proof proof = prove(recording, def);
    CHECK(proof.finding == first.proof().finding && proof.step_number == 5);
    for (const Experiment& experiment : proof.experiments) CHECK(!experiment.change.empty() || !experiment.is_proven);
}

}  // namespace compatibility::release_0_2

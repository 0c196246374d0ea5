#include "recorded_game.hpp"
#include "steps.hpp"

namespace strobe::diagnostics {
namespace {

const ProofDef on_a_work_clock{.runs = 2, .work_clock = WorkClock()};

/// Takes the step, which must be a spike, and proves it from the bytes of its recording.
template <int D>
Proof prove_next_step(RecordedGame<D>& game) {
    const Spike* spike = game.step();
    EXPECT_NE(spike, nullptr);
    if (spike == nullptr) return {};
    return prove(*Recording<D>::from_bytes(game.world.recording().with_mark(mark_of(*spike)).to_bytes()),
                 on_a_work_clock);
}

/// The change must bring the step back to about its usual time.
void expect_cured_by(const Proof& proof, const std::string& change) {
    EXPECT_EQ(proof.finding, Finding::Proven) << proof.diagnosis.report << proof.report;
    const auto found = std::ranges::find(proof.experiments, change, &Experiment::change);
    ASSERT_NE(found, proof.experiments.end()) << proof.diagnosis.report << proof.report;
    EXPECT_TRUE(found->is_proven && 2 * found->time < 3 * proof.usual && proof.time > 3 * proof.usual) << proof.report;
    EXPECT_SHOWS(proof.report, change + ": ");
}

TEST_2D_3D(Proofs, ABodysSubstepsAreTestedByRemovingItAndByTheCure) {
    RecordedGame<D> game;
    game.world.body(game.hero).set_substeps(64);
    const Proof proof = prove_next_step(game);
    expect_cured_by(proof, "without \"hero car\"");
    expect_cured_by(proof, "with \"hero car\" at 4 substeps");
    EXPECT_SHOWS(proof.diagnosis.report, "\"hero car\" raised its island to 64 substeps");
    EXPECT_TRUE(proof.step_number == game.world.stats().step_number && proof.experiments.at(0).body == game.hero);
}

TEST_2D_3D(Proofs, TheCureReachesEveryBodyThatRaisesTheIslandsSubsteps) {
    RecordedGame<D> game;
    const Body<D> trailer = game.world.body(game.world.bodies()[1]);
    trailer.set_name("trailer");
    trailer.set_substeps(64);
    game.world.body(game.hero).set_substeps(64);
    expect_cured_by(prove_next_step(game), R"(with "trailer" and "hero car" at 4 substeps)");
}

TEST_2D_3D(Proofs, ABodyThatOnlyDoublesItsSubstepsIsNamed) {
    RecordedGame<D> game;
    game.world.body(game.hero).set_substeps(8);
    game.step();
    const RecordingMark mark{.step_number = game.world.stats().step_number};
    const Proof proof = prove(game.world.recording().with_mark(mark), on_a_work_clock);
    EXPECT_SHOWS(proof.diagnosis.report, "\"hero car\" raised its island to 8 substeps");
}

TEST(Proofs, TheCauseWinsOverRemovingWhatItActedOn) {
    RecordedGame<3> game;
    game.world.explode({.position = {0, 1, 0}, .radius = 6, .impulse_per_area = 200'000});
    EXPECT_SHOWS(prove_next_step(game).report, "Proven: without World::explode");
}

TEST(Proofs, AFileThatIsCutBeforeItsMarkProvesNothing) {
    RecordedGame<2> game;
    game.world.body(game.hero).set_substeps(64);
    const Spike* spike = game.step();
    ASSERT_NE(spike, nullptr);
    std::vector<std::byte> bytes = game.world.recording().with_mark(mark_of(*spike)).to_bytes();
    bytes.resize(bytes.size() - 600);
    const Proof proof = prove(*Recording2::from_bytes(bytes), on_a_work_clock);
    EXPECT_EQ(proof.finding, Finding::Unplayable);
    EXPECT_SHOWS(proof.report, "was cut short, and lacks the marked step 231");
}

TEST(Proofs, ASaveInEveryStepIsNotRepeated) {
    RecordedGame<2> game;
    Spike spike{.step_number = game.world.stats().step_number, .time = 6ms, .steps = {{.stats = game.world.stats()}}};
    spike.steps[0].stats.snapshots.saves = 5ms;
    spike.usual = spike.steps[0].stats;
    EXPECT_EQ(prove(game.world.recording().with_mark(mark_of(spike)), on_a_work_clock).finding, Finding::Unrepeatable);
}

TEST_2D_3D(Proofs, AnEditThatWakesIsLeftOut) {
    RecordedGame<D> game;
    game.world.collider(game.ground).set_material({.friction = 0.3f});
    expect_cured_by(prove_next_step(game), "without Collider::set_material for \"ground\"");
}

TEST_2D_3D(Proofs, ASteadyFaultIsFoundWithNoMarkAndCuredFromEarlierOn) {
    RecordedGame<D> game;
    for (int i = 0; i < 300; ++i) {
        game.world.collider(game.ground).set_material({.friction = 0.6f - 1e-4f * static_cast<float>(i + 1)});
        game.step();
    }
    const Proof proof = prove(game.world.recording(), on_a_work_clock);
    EXPECT_EQ(proof.finding, Finding::Proven) << proof.diagnosis.report << proof.report;
    EXPECT_SHOWS(proof.diagnosis.report, "180 bodies are kept awake by edits to \"ground\"");
    EXPECT_LT(2 * proof.experiments.at(0).time, proof.time);
}

TEST_2D_3D(Proofs, ASpawnIsTestedWithoutItsEditsAndItsBodies) {
    RecordedGame<D> game;
    for (int i = 0; i < 60; ++i)
        test::add(game.world, Ball<D>{},
                  {.position = {-20 + 0.01f * static_cast<float>(i), 5}, .name = "shard " + std::to_string(i)});
    expect_cured_by(prove_next_step(game), "without 60 bodies named \"shard *\"");

    RecordedGame<D> other;
    for (int i = 0; i < 3000; ++i)
        test::add(other.world, Ball<D>{},
                  {.type = BodyType::Static, .position = {0, -9}, .enabled = false, .name = "rock"});
    const Proof proof = prove_next_step(other);
    EXPECT_EQ(proof.diagnosis.cause, Cause::Edits);
    expect_cured_by(proof, "without the new bodies named \"rock\"");
    EXPECT_EQ(proof.experiments.size(), 1U) << proof.report;
}

TEST(Proofs, QueriesAndCallsToTheWorldAreLeftOut) {
    RecordedGame<3> sighted;
    for (int i = 0; i < 10'000; ++i)
        static_cast<void>(sighted.world.cast_ray({0, 50, 0}, {0, 1, 0}, {.tag = "ai/sight"}));
    expect_cured_by(prove_next_step(sighted), "without the queries tagged \"ai/sight\"");

    RecordedGame<3> tilted({}, 120);  // Waking costs no new collisions, so it takes more stacks to make a spike.
    tilted.world.set_gravity({0, -9, 0});
    expect_cured_by(prove_next_step(tilted), "without World::set_gravity");

    RecordedGame<3> careful;
    careful.world.set_substeps(40);
    expect_cured_by(prove_next_step(careful), "with 4 substeps");
}

TEST(Proofs, AStallDoesNotComeBack) {
    RecordedGame<2> game;
    struct Stall : ZoneListener {
        Duration* now = nullptr;
        void begin_step() override {}
        void end_step() override {}
        void begin_stage(Stage stage, int /*worker*/) override { *now += stage == Stage::NarrowPhase ? 30ms : 0ms; }
        void end_stage(Stage /*stage*/, int /*worker*/) override {}
    } stall;
    stall.now = &game.clock.now;
    game.world.set_zone_listener(&stall);
    const Proof proof = prove_next_step(game);
    EXPECT_TRUE(proof.finding == Finding::Outside && proof.experiments.empty());
    EXPECT_SHOWS(proof.report, "outside the engine");
}

TEST(Proofs, TheGamesOwnCallbackIsNotCalledAStall) {
    Duration* now = nullptr;
    RecordedGame<2> game({.edit_contact = [&](ContactEdit<2>& /*contact*/) { *now += 5ms; }});
    now = &game.clock.now;
    game.world.collider(game.world.body(game.hero).colliders().front()).set_edits_contacts(true);
    const Proof proof = prove_next_step(game);
    EXPECT_EQ(proof.finding, Finding::Unrepeatable) << proof.report;
}

TEST(Proofs, WithNoMarkTheSpikeIsFoundAmongRollbacks) {
    RecordedGame<2> game;
    Snapshot2 snapshot;
    std::int64_t onset = 0;
    for (int frame = 0; frame < 30; ++frame) {
        game.world.save(snapshot);
        game.step();
        game.world.restore(snapshot);
        if (frame == 20) game.world.body(game.hero).set_substeps(64);
        game.step();
        if (frame == 20) onset = game.world.stats().step_number;
    }
    const Proof proof = prove(game.world.recording(), on_a_work_clock);
    EXPECT_EQ(proof.step_number, onset);
    expect_cured_by(proof, "without \"hero car\"");
}

TEST(Proofs, ProgressRisesToOneAndAnyRecordingEnds) {
    RecordedGame<2> game;
    game.world.body(game.hero).set_substeps(64);
    game.step();
    World2 short_lived;
    short_lived.start_recording();
    const Recording2 stepless = short_lived.recording();
    short_lived.step(test::dt);
    const RecordingMark wild{game.world.stats().step_number, Duration::max(), Duration::min(), Duration::max()};
    for (const Recording2& recording :
         {game.world.recording(), game.world.recording().with_mark(wild),
          game.world.recording().with_mark({.step_number = -5}), short_lived.recording(), stepless, Recording2()}) {
        Investigation investigation(recording, on_a_work_clock);
        float progress = 0;
        while (investigation.advance()) {
            EXPECT_TRUE(investigation.progress() >= std::exchange(progress, investigation.progress()) && progress < 1);
            EXPECT_EQ(investigation.proof().finding, Finding::Pending);
        }
        EXPECT_EQ(investigation.progress(), 1);
        EXPECT_NE(investigation.proof().finding, Finding::Pending);
        const bool lacks_step = recording.step_count() == 0 || recording.mark().value_or(wild).step_number == -5;
        EXPECT_EQ(investigation.proof().finding == Finding::Unplayable, lacks_step);
    }
}

}  // namespace
}  // namespace strobe::diagnostics

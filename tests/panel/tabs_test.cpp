// The panel with steps, spikes and a world, driven by clicks.

#include <strobe/strobe.hpp>

#include "diagnostics/recorded_game.hpp"
#include "headless.hpp"
#include "support/scratch_folder.hpp"

namespace strobe::diagnostics {
namespace {

struct StepsTest : PanelTest {
    SpikeRecorder spikes{{.budget = 4ms, .history = 100}};
    std::int64_t number = 0;

    StepsTest() { sources.spikes = &spikes; }

    void record(int count, Duration extra = {}) {
        for (int i = 0; i < count; ++i) spikes.record(ordinary_step(++number, extra));
    }

    /// The corners of what is drawn in the narrow phase's colour, above the legend.
    std::vector<ImVec2> narrow_phase_in_chart() {
        const float legend = find("broad").value().y - 10;
        std::vector<ImVec2> corners =
            vertices_where([](ImU32 colour) { return colour == IM_COL32(250, 184, 77, 255); });
        std::erase_if(corners, [&](ImVec2 corner) { return corner.y > legend; });
        return corners;
    }
};

TEST_F(StepsTest, TabsAppearWithTheirSources) {
    sources = {.world = static_cast<World2*>(nullptr)};
    EXPECT_HIDES(settled_frame(), "Stages");
    StepHistory history;
    sources.steps = &history;
    EXPECT_SHOWS(settled_frame(), "Stages Why Timeline Counters Store No step has been recorded yet");
    World2 world;
    sources = {.world = &world, .spikes = &spikes};
    EXPECT_SHOWS(settled_frame(), "Stages Why Costs Timeline Spikes Counters Store");
}

TEST_F(StepsTest, TheGameAndTheUserBothChooseTheTab) {
    record(5);
    settled_frame();
    panel.settings.tab = PanelTab::Spikes;
    EXPECT_SHOWS(frame(), "No spike so far. A step makes one if it takes over 4.00 ms.");
    EXPECT_SHOWS(click("Counters"), "pair_count 1,000 1,000 1,000");
    EXPECT_EQ(panel.settings.tab, PanelTab::Counters);
    panel.settings.tab = PanelTab::Costs;  // There is no world.
    EXPECT_SHOWS(settled_frame(), "warm start");
    EXPECT_EQ(panel.settings.tab, PanelTab::Costs);
}

TEST_F(StepsTest, TheStageTreeShowsCurrentSmoothedP99MaxAndShare) {
    record(1, 9ms);
    record(1, 5ms);
    record(97);
    record(1, 1ms);
    // Smoothing pulls by 0.02 / (2 / 21) = 0.21.
    const std::string text = settled_frame();
    EXPECT_SHOWS(text, "narrow phase 1.300 0.510 5.300 9.300 65%");
    EXPECT_SHOWS(text, "solver 0.600 0.600 0.600 0.600 30%");
    EXPECT_HIDES(click("queries, between steps"), "ray casts");
}

TEST_F(StepsTest, CharactersHaveRowsOfTheirOwnAndAreNoQueries) {
    spikes.record(step_with_characters(1, 1000));
    const std::string text = settled_frame();
    EXPECT_SHOWS(text, "6.00 ms mean step");
    EXPECT_SHOWS(text, "800 contacts, 1,000 characters");
    EXPECT_SHOWS(text, "solver 0.600");
    EXPECT_SHOWS(text, "characters 1.000 1.000 1.000 1.000 17%");
    EXPECT_SHOWS(text, "queries, between steps 0.000");
    EXPECT_SHOWS(text, "characters, between steps 4.000 4.000 4.000 4.000 67%");
    EXPECT_SHOWS(click("Counters"), "obstacle_count 12,000");
    EXPECT_SHOWS(click("Why"), "Moving characters took 4.00 ms");
}

TEST_F(StepsTest, ASpikeOfOneStepShowsInALongHistoryAndAClickInspectsIt) {
    for (const int slow_number : {2, 7777, 19'999}) {
        StepHistory history({.steps = 20'000});
        sources = {.steps = &history};
        for (int i = 1; i <= 20'000; ++i) history.record(ordinary_step(i, i == slow_number ? 2ms : 0ms));
        const std::vector<ImVec2> corners = narrow_phase_in_chart();
        const ImVec2 peak = std::ranges::min(corners, {}, &ImVec2::y);
        EXPECT_EQ(std::ranges::count(corners, peak.y, &ImVec2::y), 2);

        const std::string text = click(ImVec2(peak.x + (slow_number == 2 ? 3.0F : -2.0F), peak.y));  // A near miss.
        EXPECT_EQ(panel.inspected_step, static_cast<std::uint64_t>(slow_number));
        EXPECT_SHOWS(text, "narrow phase 2.300");
        EXPECT_SHOWS(click("Back to the newest"), "narrow phase 0.300");
    }
}

TEST_F(StepsTest, AClickedSpikeStaysAfterTheHistoryHasMovedOn) {
    record(9);
    record(1, 20ms);
    record(70);
    record(1, 6ms);
    record(300);
    EXPECT_SHOWS(click("Spikes"), "Step 81 took 7.00 ms");
    EXPECT_SHOWS(click("21.0 ms"), "Step 10 took 21.0 ms");
    EXPECT_SHOWS(click("Stages"), "narrow phase 20.300");
    EXPECT_SHOWS(click("Why"), "probably stalled");

    panel.inspected_step = 200;  // Kept by nothing.
    EXPECT_HIDES(settled_frame(), "Inspecting");
    EXPECT_EQ(panel.inspected_step, 0U);
}

TEST_F(StepsTest, FreezeHoldsEverythingAndResetForgetsIt) {
    Diagnostic& tally = *store.add("tally");
    tally.add(11, 0);
    record(5);
    click("Freeze");
    tally.add(22, 1);
    store.add("latecomer");
    record(300, 9ms);
    EXPECT_SHOWS(settled_frame(), "narrow phase 0.300");
    EXPECT_SHOWS(click("Spikes"), "No spike so far");
    EXPECT_SHOWS(click("Store"), "tally 11");
    EXPECT_HIDES(frame(), "latecomer");
    EXPECT_SHOWS(click("Freeze"), "tally 22");

    click("Reset");
    EXPECT_EQ(tally.size(), 0U);
    EXPECT_TRUE(spikes.spikes().empty());
}

TEST_F(StepsTest, ExportWritesFilesOrSaysWhyNot) {
    const test::ScratchFolder folder;
    store.add("tally")->add(1, 0);
    record(1, 9ms);
    panel.settings.export_prefix = folder / "missing/%s";
    EXPECT_SHOWS(click("Export"), "Export failed: cannot write");
    panel.settings.export_prefix = folder / "run";
    EXPECT_SHOWS(click("Export"), "Wrote");
    EXPECT_EQ(folder.read("run-trace.json"), to_chrome_trace(spikes.history(), spikes.spikes()));
    EXPECT_EQ(folder.read("run-store.csv"), to_csv(store));
    EXPECT_EQ(folder.read("run-store.json"), to_json(store));
    click("Spikes");
    click("Export their trace");
    EXPECT_EQ(folder.read("run-spike-1.json"), to_chrome_trace(spikes.spikes()[0]));
}

TEST_F(StepsTest, APauseAndACatchUpSpiralAreSpelledOut) {
    record(1);
    EXPECT_HIDES(settled_frame(), "Paused");
    for (int i = 0; i < 20; ++i) frame();
    EXPECT_SHOWS(frame(), "Paused: no step for 0.5 s");

    sources = {};  // A store is enough, if the game counts its steps.
    FrameTimer frames(store);
    for (int tick = 1; tick <= 10; ++tick) {
        for (int i = 0; i < 4; ++i) frames.count_step(ordinary_step(1));
        frames.count_dropped(0.02);
        frames.tick(tick);
        EXPECT_EQ(frame().find("Falling behind") != std::string::npos, tick >= 3);
    }
    EXPECT_SHOWS(frame(), "Falling behind: 4 steps a frame, and 20.0 ms of each frame is dropped");
    frames.tick(13);
    EXPECT_SHOWS(frame(), "Paused: no step for 3.0 s");
}

TEST_F(StepsTest, ACrowdedTimelineFitsSixteenBitIndicesAndZoomsIn) {
    std::vector<Slice> slices;
    for (int worker = 0; worker < 40; ++worker) {
        for (int i = 0; i < 2000; ++i)
            slices.push_back({i * 500ns, (i + 1) * 500ns, static_cast<Stage>(i % 9), worker});
    }
    StepHistory history({.steps = 1});
    history.record(ordinary_step(1), {0ms, 1ms, slices});
    sources = {.steps = &history};
    EXPECT_SHOWS(click("Timeline"), "39 1.00 ms 100% 2,000");
    EXPECT_GT(ImGui::GetDrawData()->TotalVtxCount, 15'000);
    EXPECT_LT(ImGui::GetDrawData()->TotalVtxCount, 65'536);
    EXPECT_FALSE(find("450 us"));
    click("Zoom in");
    click("Zoom in");
    EXPECT_TRUE(find("450 us"));
}

struct WorldTest : StepsTest {
    Duration now{};
    World2 world{{.clock = [this] { return now += 1us; }}};
    BodyId odd = add_ball({.position = {-3, 1.4F}, .can_sleep = false, .name = "%s%n##=,\"\n\xFF"});
    BodyId twin = add_ball({.position = {0, 1.4F}, .name = "twin"});
    BodyId other_twin = add_ball({.position = {3, 1.4F}, .name = "twin"});

    WorldTest() {
        world.create_collider(world.create_body({.type = BodyType::Static, .name = "floor"}), Box2{{9, 1}});
        sources.world = &world;
        panel.settings.tab = PanelTab::Costs;
    }

    BodyId add_ball(const BodyDef2& def) {
        const BodyId body = world.create_body(def);
        world.create_collider(body, Circle{0.5F});
        return body;
    }

    std::string step(ProfileLevel level = ProfileLevel::Detail) {
        world.set_profile_level(level);
        world.step(0.01F);
        spikes.record(world);
        return settled_frame();
    }
};

TEST_F(WorldTest, OffersDetailWhereItIsNeeded) {
    EXPECT_SHOWS(step(ProfileLevel::Stages), "needs a step taken at the profile level Detail");
    click("Switch to Detail");
    EXPECT_EQ(world.profile_level(), ProfileLevel::Detail);
    EXPECT_SHOWS(step(), "twin");
    click("Off");
    EXPECT_EQ(world.profile_level(), ProfileLevel::Off);
}

TEST_F(WorldTest, ListsEachKindOfCostWithNamesAsText) {
    world.set_profile_level(ProfileLevel::Detail);
    step();
    EXPECT_TRUE(world.cast_ray({0, 9}, {0, -9}, {.tag = "%d##tag"}));
    for (int i = 0; i < 20; ++i) frame();
    EXPECT_SHOWS(step(), "%s%n##=,\"??");
    EXPECT_SHOWS(click("Pairs"), "floor + twin");
    EXPECT_SHOWS(click("Shapes"), "ball + box 3 pairs");
    EXPECT_SHOWS(click("Islands"), "has can_sleep off");
    EXPECT_SHOWS(click("Queries"), "%d##tag 1 query");
    EXPECT_EQ(panel.settings.cost_list, CostList::Queries);
    EXPECT_SHOWS(click("Counters"), "CONSTRAINTS BY COLOUR: 1 colour, and 0 in the overflow");
}

TEST_F(WorldTest, TheUserAndTheGameShareTheSelection) {
    step();
    click("%s%n");
    EXPECT_EQ(panel.selected_body, odd);
    click("twin");
    EXPECT_TRUE(panel.selected_body == twin || panel.selected_body == other_twin);

    panel.selected_body = odd;
    EXPECT_SHOWS(frame(), "is awake because");
    world.destroy(odd);
    for (int i = 0; i < 20; ++i) frame();
    EXPECT_HIDES(step(), "is awake because");
    EXPECT_EQ(world.error_count(), 0U);
}

TEST_F(WorldTest, ListsAreWorkedOutOnlyAFewTimesASecond) {
    step();
    add_ball({.position = {6, 1.4F}, .name = "newcomer"});
    EXPECT_HIDES(step(), "newcomer");
    for (int i = 0; i < 15; ++i) frame();
    EXPECT_SHOWS(frame(), "newcomer");
}

TEST_F(WorldTest, EveryTabSurvivesEveryLevelAnySizeAndTheLossOfItsSources) {
    spikes.set_budget(1ns);
    for (const ImVec2 size : {ImVec2(700, 900), ImVec2(1, 400), ImVec2(150, 1)}) {
        window_size = size;
        for (int tab = 0; tab <= static_cast<int>(PanelTab::Store) + 1; ++tab) {
            panel.settings.tab = static_cast<PanelTab>(tab);
            sources = {.world = &world, .spikes = &spikes};
            for (const ProfileLevel level : {ProfileLevel::Off, ProfileLevel::Stages, ProfileLevel::Detail})
                step(level);
            panel.inspected_step = spikes.spikes().back().serial;
            panel.settings.frozen = true;
            frame();
            sources = {};
            frame();
            panel.settings.frozen = false;
            frame();
            sources.world = &world;
            frame();
            EXPECT_EQ(panel.inspected_step, 0U);
        }
    }
    EXPECT_EQ(world.error_count(), 0U);
}

struct RecordedGameTest : PanelTest {
    RecordedGame<2> game;

    RecordedGameTest() {
        sources = {.world = &game.world, .spikes = &game.spikes};
        game.world.set_profile_level(ProfileLevel::Detail);
        game.spikes.clear();
        for (int i = 0; i < 5; ++i) game.step();
        game.world.collider(game.ground).set_material({.friction = 0.3F});
        game.step();
    }
};

TEST_F(RecordedGameTest, EditsAndWakesAreListedAndTheQualityNamesItsBody) {
    panel.settings.tab = PanelTab::Costs;
    EXPECT_SHOWS(click("Edits"), "ground 1 x Collider::set_material");
    EXPECT_SHOWS(click("Wakes"), "ground Collider::set_material 236 180");

    game.world.body(game.hero).set_linear_velocity({0, 1e4F});
    game.step();
    EXPECT_SHOWS(click("Counters"), "bodies at the speed limit 1 \"hero car\"");
    click("bodies at the speed limit");
    EXPECT_EQ(panel.selected_body, game.hero);
}

TEST_F(RecordedGameTest, AButtonSavesTheSpikesRecording) {
    const test::ScratchFolder folder;
    SpikeSaver saver({.folder = folder.path.string()});
    sources.saver = &saver;
    panel.settings.tab = PanelTab::Spikes;
    click("Save the recording");
    saver.wait();
    EXPECT_SHOWS(settled_frame(), "Saved ");
    EXPECT_TRUE(Recording2::from_file(folder / "spike-000001-step-236.recording")->mark());

    game.world.stop_recording();
    EXPECT_SHOWS(click("Start the flight recorder"), "Test the suspects");
    EXPECT_SHOWS(click("Test the suspects"), "does not reach back");
}

TEST_F(RecordedGameTest, AMarkedStepThatIsNoLongerSlowShowsOnlyWhatWasRecorded) {
    game.world.body(game.hero).set_substeps(0);
    for (int i = 0; i < 10; ++i) game.step();
    game.world.step(test::dt);
    const Spike& replayed = *game.spikes.record_as_spike(game.world);
    const auto played = game.world.recording().with_mark({.step_number = replayed.step_number,
                                                          .time = std::chrono::milliseconds(60),
                                                          .usual = std::chrono::milliseconds(2),
                                                          .note = "It was probably stalled."});
    sources.played = &played;
    panel.settings.tab = PanelTab::Why;
    panel.inspected_step = replayed.serial;
    const std::string text = settled_frame();
    EXPECT_SHOWS(text, "The spike did not come back");
    EXPECT_SHOWS(text, "It was probably stalled.");
    EXPECT_EQ(text.find("Select"), std::string::npos);
}

TEST_F(RecordedGameTest, TheWhyTabReplaysTheStepOverSeveralFrames) {
    panel.settings.tab = PanelTab::Why;
    std::string text = click("Test the suspects");
    for (int frames = 0; frames < 1000 && text.find("Cancel") != std::string::npos; ++frames) text = frame();
    EXPECT_SHOWS(text, "Replayed, step 236 takes");
}

}  // namespace
}  // namespace strobe::diagnostics

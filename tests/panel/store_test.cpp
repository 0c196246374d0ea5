// The panel with only a store.

#include "headless.hpp"

#include <cstddef>
#include <limits>

namespace strobe::diagnostics {
namespace {

TEST(PanelWithoutImGui, DrawsNothingAndStaysVisible) {
    const Store store;
    Panel panel(store, {.visible = true});
    panel.draw();
    EXPECT_TRUE(panel.settings.visible);
    EXPECT_EQ(ImGui::GetCurrentContext(), nullptr);
}

TEST_F(PanelTest, IsHiddenByDefaultAndThenMakesNoImGuiCall) {
    panel = Panel(store);
    panel.draw();  // Outside a frame, where a window would assert.
    EXPECT_EQ(settled_frame(), "");
    EXPECT_EQ(ImGui::GetDrawData()->TotalVtxCount, 0);
}

TEST_F(PanelTest, ShowsEveryPublishedStat) {
    Bridge bridge(store);
    bridge.publish(StepStats{});
    const std::string text = settled_frame();
    for (const Diagnostic* diagnostic : store.diagnostics()) {
        const std::string_view path = diagnostic->path();
        EXPECT_SHOWS(text, std::string(path.substr(path.rfind('/') + 1)).append(" 0"));
    }
}

TEST_F(PanelTest, ShowsCurrentSmoothedAndGreatestTimesUnderTheirGroupsTotal) {
    settled_frame();  // Diagnostics may be added while the panel is open.
    Diagnostic& ai = *store.add("game/ai", {.unit = "ms"});
    store.add("other", {.unit = "ms"});
    store.add("game/audio", {.unit = "ms"})->add(1, 0);
    store.add("game/heap", {.unit = "MB"})->add(64, 0);
    ai.add(10, 0);
    ai.add(20, 1.0 / 60);
    ai.add(10, 2.0 / 60);

    const std::string text = settled_frame();
    EXPECT_SHOWS(text, "game 11.000 12.444 ai 10.000 11.444 20.000 audio 1.000 1.000 1.000 other - - -");
    EXPECT_SHOWS(text, "heap (MB) 64");
}

TEST_F(PanelTest, LeavesOutWhatIsDisabledOrSwitchedOff) {
    store.add("muted/voice", {.enabled = false});
    store.add("timer", {.unit = "ms"});
    store.add("tally");
    EXPECT_HIDES(settled_frame(), "muted");
    panel.settings.show_times = false;
    EXPECT_HIDES(settled_frame(), "timer");
    EXPECT_SHOWS(settled_frame(), "tally");
    panel.settings.show_counters = false;
    EXPECT_HIDES(settled_frame(), "tally");
}

TEST_F(PanelTest, TakesItsFrameRateFromTheGamesTimerOrElseFromImGui) {
    EXPECT_SHOWS(settled_frame(), "50.0 raw FPS 50.0 average FPS 50.0 smoothed FPS 20.0 worst");

    FrameTimer timer(store, {.smoothing_seconds = 0.3});
    for (const double now : {0.0, 0.01, 0.04}) timer.tick(now);
    EXPECT_SHOWS(settled_frame(), "33.3 raw FPS 50.0 average FPS 93.3 smoothed FPS 30.0 worst");
}

TEST_F(PanelTest, OddNamesStayText) {
    for (const char* path : {"%s%n/a##b", "x###1/=1,\"2\"", "y###1/line\nbreak"}) store.add(path, {.unit = "%d"});
    const std::string text = settled_frame();
    for (const char* name : {"%s%n", "a##b (%d)", "x###1", "=1,\"2\"", "y###1", "line?break"}) EXPECT_SHOWS(text, name);
}

TEST_F(PanelTest, AClickFoldsOneGroupEvenAmongNamesThatImGuiWouldConfuse) {
    panel.settings.show_fps = false;
    store.add("x###1/first");
    store.add("y###1/second");
    const std::string text = click("x###1");
    EXPECT_HIDES(text, "first");
    EXPECT_SHOWS(text, "second");
}

TEST_F(PanelTest, ColoursATimeByItsShareOfTheBudget) {
    panel.settings.show_fps = false;
    store.add("a", {.unit = "ms"})->add(1, 0);
    panel.settings.budget = 10ms;
    settled_frame();
    EXPECT_FALSE(vertices_where(is_green).empty());
    EXPECT_TRUE(vertices_where(is_red).empty());

    panel.settings.budget = 1ms;
    settled_frame();
    EXPECT_TRUE(vertices_where(is_green).empty());
    EXPECT_FALSE(vertices_where(is_red).empty());
}

TEST_F(PanelTest, ASpikeOfOneSampleShowsInAHistoryFarLongerThanThePlot) {
    constexpr int history = 5000;
    panel.settings.show_fps = false;
    Diagnostic& time = *store.add("a", {.unit = "ms", .history = history, .smoothing_seconds = 1e9});
    for (const int spike_at : {1, 777, 2501, history - 1}) {
        time.clear();
        for (int i = 0; i < history; ++i) time.add(i == spike_at ? 9 : 0.1, 0);

        panel.settings.show_plots = false;
        settled_frame();
        const std::size_t in_text = vertices_where(is_red).size();
        panel.settings.show_plots = true;
        settled_frame();
        std::vector<ImVec2> red = vertices_where(is_red);

        ASSERT_EQ(red.size(), in_text + 4) << spike_at;
        std::ranges::sort(red, {}, &ImVec2::x);
        const std::vector<ImVec2> bar(red.end() - 4, red.end());
        EXPECT_GE(bar.back().x - bar.front().x, 1);
        EXPECT_EQ(std::ranges::max(bar, {}, &ImVec2::y).y - std::ranges::min(bar, {}, &ImVec2::y).y, 13);  // A line.
    }
}

TEST_F(PanelTest, AScreenFullOfRaggedPlotsFitsSixteenBitIndices) {
    window_size = ImVec2(1900, 2100);
    for (int row = 0; row < 300; ++row) {
        Diagnostic& time = *store.add("game/" + std::to_string(row), {.unit = "ms", .history = 1000});
        for (int i = 0; i < 1000; ++i) time.add(1 + (i / 20 + i) % 97, i);
    }
    settled_frame();
    EXPECT_GT(ImGui::GetDrawData()->TotalVtxCount, 20'000);
    EXPECT_LT(ImGui::GetDrawData()->TotalVtxCount, 65'536);
}

TEST_F(PanelTest, ExtremeValuesAndSettingsDrawWithinTheScreen) {
    std::string deep_path = "deep";
    for (int i = 0; i < 1000; ++i) deep_path += "/d";
    for (const char* unit : {"ms", "kg"}) {
        Diagnostic& d = *store.add(deep_path + unit, {.unit = unit});
        for (const double value : {1.7e308, -1.7e308, 0.0, 5e-324, 1.7e308}) d.add(value, 0);
    }
    panel.settings = {.visible = true,
                      .title = "",
                      .budget = 0ms,
                      .frame_budget = -1ms,
                      .frame_prefix = "//",
                      .opacity = std::numeric_limits<float>::quiet_NaN()};
    for (const ImVec2 size : {ImVec2(700, 700), ImVec2(1, 100)}) {
        window_size = size;
        settled_frame();
        const std::vector<ImVec2> all = vertices_where([](ImU32 /*colour*/) { return true; });
        EXPECT_FALSE(all.empty());
        EXPECT_TRUE(
            std::ranges::all_of(all, [](ImVec2 at) { return at.x >= 0 && at.x < 2000 && at.y >= 0 && at.y < 2200; }));
    }
}

}  // namespace
}  // namespace strobe::diagnostics

#include "probes/probes.hpp"

#include <strobe/panel.hpp>

#include <imgui.h>

#include <array>

namespace strobe::bench {
namespace {

using diagnostics::PanelTab;

/// An ImGui context with no window and no renderer.
class HeadlessImGui {
public:
    HeadlessImGui() {
        ImGui::CreateContext();
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = {1920, 1080};
        io.Fonts->Build();
    }
    HeadlessImGui(const HeadlessImGui&) = delete;
    HeadlessImGui& operator=(const HeadlessImGui&) = delete;
    ~HeadlessImGui() { ImGui::DestroyContext(); }
};

/// A frame with one tab open at the height of the screen, on a world at `Detail` whose histories are full. The budget
/// is one that every step breaks, so that there are spikes to show.
std::string probe_panel(benchmark::State& state, const scenes::BenchmarkScene<3>& scene, float size, PanelTab tab) {
    ProbedWorld<3> world(scene, size);
    world.set_profile_level(ProfileLevel::Detail);
    diagnostics::Store store;
    diagnostics::Bridge bridge(store);
    diagnostics::SpikeRecorder spikes({.budget = Duration{1}});
    const auto step = [&] {
        const Duration time = world.timed_advance();
        bridge.publish(world.stats());
        spikes.record<3>(world);
        return time;
    };
    for (std::size_t filled = 0; filled < spikes.def().history; ++filled) step();

    const HeadlessImGui imgui;
    diagnostics::Panel panel(store, {.visible = true, .tab = tab});
    const auto frame = [&] {
        ImGui::NewFrame();
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize({640, 1080});
        panel.draw({.world = static_cast<World3*>(&world), .spikes = &spikes});
        ImGui::Render();
    };
    // ImGui takes a few frames to lay out a window and to change its tab.
    for (int settling = 0; settling < 3; ++settling) frame();
    time_after_steps(state, step, frame);
    if (panel.settings.tab != tab || ImGui::GetDrawData()->TotalVtxCount == 0) return "the tab was not drawn";
    return world.failure();
}

}  // namespace

void add_panel_probes(Cases& cases) {
    constexpr std::array tabs{
        std::pair{"panel_stages", PanelTab::Stages}, std::pair{"panel_why", PanelTab::Why},
        std::pair{"panel_costs", PanelTab::Costs},   std::pair{"panel_timeline", PanelTab::Timeline},
        std::pair{"panel_spikes", PanelTab::Spikes}, std::pair{"panel_counters", PanelTab::Counters},
        std::pair{"panel_store", PanelTab::Store},
    };
    for (const std::string_view scene_name : {"small", "pile"}) {
        scenes::BenchmarkScene<3> scene = *scenes::find_benchmark_scene<3>(scene_name);
        scene.steps = 120;
        for (const auto& [name, tab] : tabs) {
            add_probe(cases, scene, name, [chosen = tab](benchmark::State& state, const auto& probed, float size) {
                return probe_panel(state, probed, size, chosen);
            });
        }
    }
}

}  // namespace strobe::bench

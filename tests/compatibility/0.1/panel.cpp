// The panel, in the game's ImGui frame.

#include <strobe/panel.hpp>

#include <imgui.h>

#include <chrono>
#include <utility>
#include <variant>

#include "stage.hpp"

namespace compatibility::release_0_1 {

using namespace strobe::diagnostics;

static_assert(are_in_order(PanelTab::Stages, PanelTab::Why, PanelTab::Costs, PanelTab::Timeline, PanelTab::Spikes,
                           PanelTab::Counters, PanelTab::Store));
static_assert(are_in_order(CostList::Bodies, CostList::Pairs, CostList::ShapePairs, CostList::Islands,
                           CostList::Queries));

USE(panel_defaults) {
    const Store store;
    const Panel panel(store);
    const PanelSettings& usual = panel.settings;
    CHECK(!usual.visible && usual.title == "Strobe" && usual.budget == std::chrono::milliseconds(4));
    CHECK(usual.frame_budget == Duration(16'666'667) && usual.frame_prefix == "frame");
    CHECK(usual.show_fps && usual.show_times && usual.show_counters && usual.show_plots && usual.show_group_totals);
    CHECK(usual.opacity == 0.94f && usual.tab == PanelTab::Stages && usual.cost_list == CostList::Bodies);
    CHECK(!usual.frozen && usual.export_prefix == "strobe" && !panel.selected_body && panel.inspected_step == 0);
    const PanelSources none;
    CHECK(std::holds_alternative<std::monostate>(none.world) && none.spikes == nullptr && none.steps == nullptr);
}

/// Whether anything shows. ImGui measures a new window in its first frame, and draws it in the second.
template <class Draw>
bool shows(const Draw& draw) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {1280, 720};
    io.Fonts->Build();
    for (int frame = 0; frame < 2; ++frame) {
        ImGui::NewFrame();
        draw();
        ImGui::Render();
    }
    const bool has_drawn = ImGui::GetDrawData()->TotalVtxCount > 0;
    ImGui::DestroyContext();
    return has_drawn;
}

USE_2D_3D(panels) {
    World<D> world = ticking_world<D>();
    add(world, Ball<D>{});
    world.step(dt);
    Store store;
    SpikeRecorder spikes;
    StepHistory steps;
    Bridge(store).publish(world.stats());
    spikes.record(world);
    steps.record(world);

    Panel panel(store);
    CHECK(!shows([&] { panel.draw(); }));
    panel.settings.visible = true;
    CHECK(shows([&] { panel.draw(); }));

    Panel other(store, {.visible = true,
                        .title = "Physics",
                        .budget = std::chrono::milliseconds(2),
                        .frame_budget = std::chrono::milliseconds(8),
                        .frame_prefix = "menu",
                        .show_fps = false,
                        .show_times = false,
                        .show_counters = false,
                        .show_plots = false,
                        .show_group_totals = false,
                        .opacity = 1,
                        .tab = PanelTab::Costs,
                        .cost_list = CostList::Islands,
                        .frozen = false,
                        .export_prefix = "game"});
    Panel moved = std::move(other);
    panel = std::move(moved);
    CHECK(shows([&] { panel.draw({.world = &world, .spikes = &spikes, .steps = &steps}); }));
    CHECK(panel.settings.title == "Physics");
}

}  // namespace compatibility::release_0_1

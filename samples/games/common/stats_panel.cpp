#include "games/common/stats_panel.hpp"

#include <imgui.h>

namespace strobe::games {

void StatsPanel::draw(const diagnostics::PanelSources& sources) {
    if (!panel_.settings.visible) return;
    const float margin = ImGui::GetFontSize();
    ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x - margin, margin}, ImGuiCond_Appearing, {1, 0});
    panel_.draw(sources);
}

}  // namespace strobe::games

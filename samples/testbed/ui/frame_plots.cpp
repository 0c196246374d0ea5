#include "testbed/ui/frame_plots.hpp"

#include "testbed/ui/ui.hpp"

#include <algorithm>
#include <span>
#include <string>

namespace strobe::testbed {
namespace {

/// A bar for each frame, at least a pixel wide, with the newest on the right. `top` is in ms.
void draw_plot(const std::string& title, std::span<const float> values, float top, const ImVec2& size, ImU32 color) {
    ImGui::BeginGroup();
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(title.c_str());
    ImGui::PopStyleColor();
    ImGui::TextDisabled("now %.1f, peak %.1f ms", values.empty() ? 0 : static_cast<double>(values.back()),
                        static_cast<double>(peak_of(values)));

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 end{corner.x + size.x, corner.y + size.y};
    canvas.AddRectFilled(corner, end, ImGui::GetColorU32(ImGuiCol_FrameBg));
    const float pitch = size.x / FrameLog::shown_frames;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const float left = end.x - pitch * static_cast<float>(values.size() - i);
        canvas.AddRectFilled({std::floor(left), end.y - size.y * values[i] / top}, {std::ceil(left + pitch), end.y},
                             color);
    }
    canvas.AddText({corner.x + em(0.3f), corner.y + em(0.1f)}, ImGui::GetColorU32(ImGuiCol_TextDisabled),
                   (std::to_string(std::lround(top)) + " ms").c_str());
    ImGui::Dummy(size);
    ImGui::EndGroup();
}

}  // namespace

float frame_plots_height() {
    return em(15);
}

void draw_frame_plots(const FrameLog& log, const viewer::Viewport& view, Settings& settings, Requests& requests) {
    ImGui::SetNextWindowPos({view.corner.x + margin(), view.corner.y + view.size.y});
    ImGui::SetNextWindowSize({view.size.x - 2 * margin(), frame_plots_height() - margin()});
    ImGui::Begin("Frame time", nullptr, fixed_window | ImGuiWindowFlags_NoScrollbar);

    const FrameReadings readings = log.replay(static_cast<double>(settings.smoothing_seconds));
    // One scale for all three, in round steps so that it holds still.
    constexpr float scale_step = 50;
    const float peak = std::max({peak_of(readings.raw), peak_of(readings.average), peak_of(readings.smoothed)});
    const float top = scale_step * (std::floor(peak / scale_step) + 1);
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const ImVec2 size{(room.x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3,
                      room.y - 2 * ImGui::GetTextLineHeightWithSpacing() - ImGui::GetFrameHeightWithSpacing()};
    draw_plot("Raw frame time", readings.raw, top, size, ImColor(240, 113, 96));
    ImGui::SameLine();
    draw_plot("Average of " + std::to_string(diagnostics::default_history), readings.average, top, size,
              ImColor(78, 196, 176));
    ImGui::SameLine();
    draw_plot("Smoothed", readings.smoothed, top, size, ImColor(110, 168, 254));

    if (ImGui::Button("Hitch (H)")) requests.hitch = true;
    ImGui::SameLine();
    ImGui::Text("Smoothing, tau = %.3f s", static_cast<double>(settings.smoothing_seconds));
    ImGui::SameLine(em(18.5f));
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    ImGui::SliderFloat("##tau", &settings.smoothing_seconds, 0.01f, 5, "",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    ImGui::End();
}

}  // namespace strobe::testbed

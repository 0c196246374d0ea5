#include "testbed/ui/captions.hpp"

#include "testbed/session/palette.hpp"
#include "testbed/ui/keys.hpp"
#include "testbed/ui/ui.hpp"
#include "viewer/window.hpp"

#include <algorithm>
#include <array>

namespace strobe::testbed {
namespace {

ImU32 packed(Color color) {
    return ImColor(color.r, color.g, color.b);
}

/// Ends a caption, and returns where the next one goes.
ImVec2 end_caption() {
    const ImVec2 below{ImGui::GetWindowPos().x, ImGui::GetWindowPos().y + ImGui::GetWindowHeight() + em(0.4f)};
    ImGui::End();
    return below;
}

void draw_labels(const Readout& readout, const viewer::Camera& camera) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    std::vector<Bounds2> taken;
    for (const scenes::Label<3>& label : readout.labels) {
        const std::optional<Vec2> at = camera.project(label.position);
        if (!at) continue;
        const ImVec2 size = ImGui::CalcTextSize(label.text.c_str());
        const ImVec2 corner{std::round(at->x - size.x / 2), std::round(at->y - size.y / 2)};
        const Bounds2 place{{corner.x, corner.y}, {corner.x + size.x, corner.y + size.y}};
        const auto is_in_the_way = [&](const Bounds2& other) {
            return place.min.x < other.max.x && other.min.x < place.max.x && place.min.y < other.max.y &&
                   other.min.y < place.max.y;
        };
        if (label.body && std::ranges::any_of(taken, is_in_the_way)) continue;
        taken.push_back(place);
        canvas.AddRectFilled({corner.x - em(0.3f), corner.y - em(0.1f)},
                             {corner.x + size.x + em(0.3f), corner.y + size.y + em(0.15f)},
                             ImGui::GetColorU32(ImGuiCol_WindowBg, 0.75f), em(0.25f));
        canvas.AddText(corner, ImGui::GetColorU32(ImGuiCol_Text), label.text.c_str());
    }
}

void draw_title(const Settings& settings, const Readout& readout, float width) {
    ImGui::TextColored(accent(), "%s", settings.scene->name.c_str());
    ImGui::SameLine();
    const std::string step = std::to_string(readout.stats.step_number) + (settings.paused ? ", paused" : "");
    ImGui::TextDisabled("step %s", step.c_str());
    ImGui::PushTextWrapPos(width);
    ImGui::TextUnformatted(settings.scene->description.c_str());
    if (!readout.status.empty()) ImGui::TextDisabled("%s", readout.status.c_str());
    if (!readout.notice.empty()) ImGui::TextColored(accent(), "%s", readout.notice.c_str());
    const ImVec4 alarm{1, 0.45f, 0.4f, 1};
    if (!readout.mismatch.empty()) ImGui::TextColored(alarm, "%s", readout.mismatch.c_str());
    if (readout.error_count > 0) {
        ImGui::TextColored(alarm, "Errors: %s. See the %s.", std::to_string(readout.error_count).c_str(),
                           viewer::is_in_browser ? "browser's console" : "terminal");
    }
    ImGui::PopTextWrapPos();
}

void draw_swatch(Color color, const char* meaning) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled({at.x, at.y + em(0.15f)}, {at.x + em(0.8f), at.y + em(0.95f)},
                                              packed(color), em(0.15f));
    ImGui::Dummy({em(0.8f), em(1)});
    ImGui::SameLine(0, em(0.35f));
    ImGui::TextUnformatted(meaning);
    ImGui::SameLine(0, em(1));
}

void draw_cost_scale() {
    constexpr std::array<const char*, palette::cost_scale.size()> marks{"1x", "4x", "16x", "64x"};
    const float pitch = em(3.5f);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImVec2 at = ImGui::GetCursorScreenPos();
    for (std::size_t i = 0; i < marks.size(); ++i) {
        const float x = at.x + pitch * static_cast<float>(i);
        const float share = static_cast<float>(i) / (marks.size() - 1);  // Keeps the end marks within the bar.
        canvas.AddText({std::round(x - share * ImGui::CalcTextSize(marks.at(i)).x), at.y + em(1.1f)},
                       ImGui::GetColorU32(ImGuiCol_Text), marks.at(i));
        if (i == 0) continue;
        const ImU32 from = packed(palette::cost_scale.at(i - 1));
        const ImU32 to = packed(palette::cost_scale.at(i));
        canvas.AddRectFilledMultiColor({x - pitch, at.y + em(0.15f)}, {x, at.y + em(0.95f)}, from, to, to, from);
    }
    ImGui::Dummy({pitch * (marks.size() - 1), em(2.1f)});
}

void draw_legend(const Settings& settings, const Readout& readout) {
    if (settings.coloring == Coloring::Sleep) {
        draw_swatch(palette::awake, "awake");
        draw_swatch(palette::asleep, "asleep");
        draw_swatch(palette::kinematic, "kinematic");
        draw_swatch(palette::fixed, "static");
    } else if (settings.coloring == Coloring::Island) {
        ImGui::Text("A hue for each island, faded while it sleeps. Islands: %s",
                    std::to_string(readout.stats.islands.island_count).c_str());
    } else if (readout.has_costs) {
        ImGui::TextDisabled("Cost, against the median body");
        ImGui::SameLine(0, em(1));
        draw_swatch(palette::fixed, "none");
        draw_cost_scale();
    } else {
        ImGui::TextUnformatted("Costs need a step at the profile level Detail.");
    }
}

void draw_inspection(const Inspection& inspection, float width, Requests& requests) {
    const float buttons = width - em(5.6f);
    ImGui::PushTextWrapPos(buttons);
    ImGui::TextColored(accent(), "%s", inspection.name.c_str());
    ImGui::PopTextWrapPos();
    ImGui::SameLine(buttons - em(0.5f));
    if (ImGui::SmallButton("Find")) requests.find_selected = true;
    ImGui::SameLine();
    if (ImGui::SmallButton("Close")) requests.deselect = true;
    ImGui::PushTextWrapPos(width);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.12f)});
    for (const Fact& fact : inspection.facts) {
        ImGui::TextDisabled("%s", fact.label.c_str());
        ImGui::SameLine(em(5.2f));
        ImGui::TextUnformatted(fact.value.c_str());
    }
    ImGui::PopStyleVar();
    ImGui::PopTextWrapPos();
    ImGui::Dummy({width - ImGui::GetStyle().WindowPadding.x, 0});  // Changing numbers would make the window quiver.
}

void draw_key_help(viewer::Projection projection, float width) {
    const std::span<const KeyHelp> help = key_help(projection);
    const auto columns = static_cast<std::size_t>(std::clamp(width / em(11), 1.0f, 3.0f));
    const std::size_t rows = (help.size() + columns - 1) / columns;
    for (std::size_t first = 0; first < help.size(); first += rows) {
        const std::span<const KeyHelp> column = help.subspan(first, std::min(rows, help.size() - first));
        ImGui::BeginGroup();
        for (const KeyHelp& entry : column) ImGui::TextColored(accent(), "%s", entry.key);
        ImGui::EndGroup();
        ImGui::SameLine();
        ImGui::BeginGroup();
        for (const KeyHelp& entry : column) ImGui::TextUnformatted(entry.effect);
        ImGui::EndGroup();
        ImGui::SameLine(0, em(1.2f));
    }
}

void draw_rewind_slider(const Readout& readout, Requests& requests) {
    const RewindRange& range = readout.rewind;
    std::int64_t step = readout.stats.step_number;
    std::string text = range.snapshot_count == 0 ? "Nothing to rewind" : "Rewind";
    if (step < range.newest)
        text = "Rewound by " + std::to_string(range.newest - step) + " to step " + std::to_string(step);
    if (readout.is_replay) text = "Step " + std::to_string(step);
    ImGui::BeginDisabled(range.snapshot_count == 0 && !readout.is_replay);
    ImGui::SliderScalar("##step", ImGuiDataType_S64, &step, &range.oldest, &range.newest, text.c_str(),
                        ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    if (ImGui::IsItemActive()) requests.seek = step;
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive() && !readout.is_replay) {
        ImGui::SetTooltip("Drag to wind back, then play on from there.\n%zu snapshots in %zu MB", range.snapshot_count,
                          range.bytes >> 20U);
    }
    ImGui::EndDisabled();
}

}  // namespace

void draw_captions(const Settings& settings, const Readout& readout, const viewer::Camera& camera, Requests& requests) {
    const viewer::Viewport& view = camera.viewport;
    const float room = view.size.x - em(2.5f);
    draw_labels(readout, camera);

    ImVec2 next{view.corner.x + margin(), view.corner.y + margin()};
    begin_caption("Title", next, {}, ImGuiWindowFlags_NoInputs);
    draw_title(settings, readout, std::min(em(42), room));
    next = end_caption();
    if (settings.coloring != Coloring::Body) {
        begin_caption("Legend", next, {}, ImGuiWindowFlags_NoInputs);
        draw_legend(settings, readout);
        end_caption();
    }

    next.y = view.corner.y + view.size.y - margin();
    if (settings.show_help) {
        begin_caption("Keys", next, {0, 1}, ImGuiWindowFlags_NoInputs);
        draw_key_help(camera.projection, room);
        next.y -= ImGui::GetWindowHeight() + em(0.4f);
        ImGui::End();
    }
    if (readout.inspection) {
        begin_caption("Body", next, {0, 1}, ImGuiWindowFlags_None);
        draw_inspection(*readout.inspection, std::max(em(12), std::min(em(26), room)), requests);
        ImGui::End();
    }
}

float rewind_bar_height() {
    return ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y;
}

void draw_rewind_bar(const Readout& readout, float left, Settings& settings, Requests& requests) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({left, window.y - rewind_bar_height()});
    ImGui::SetNextWindowSize({window.x - left, rewind_bar_height()});
    ImGui::SetNextWindowBgAlpha(1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin("Rewind", nullptr, fixed_window | ImGuiWindowFlags_NoScrollbar);
    ImGui::PopStyleVar();
    if (ImGui::Button(settings.paused ? "Play###pause" : "Pause###pause", {em(4), 0}))
        settings.paused = !settings.paused;
    ImGui::SameLine();
    if (ImGui::Button("Step", {em(4), 0})) requests.single_step = true;
    ImGui::SameLine();
    if (ImGui::Button("Restart", {em(4), 0})) requests.restart = true;
    ImGui::SameLine();
    // A phone has no keys, and needs the room for the slider.
    const bool offers_keys = !viewer::is_in_browser || window.x - left >= em(30);
    ImGui::SetNextItemWidth(offers_keys ? -em(5.5f) : ImGui::GetContentRegionAvail().x);
    draw_rewind_slider(readout, requests);
    if (offers_keys) {
        ImGui::SameLine();
        if (ImGui::Button("Keys (F1)", {ImGui::GetContentRegionAvail().x, 0})) settings.show_help = !settings.show_help;
    }
    ImGui::End();
}

}  // namespace strobe::testbed

#include "testbed/interface.hpp"

#include "testbed/keys.hpp"
#include "testbed/options.hpp"
#include "testbed/search.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <thread>

namespace strobe::testbed {
namespace {

constexpr ImGuiWindowFlags fixed_window =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;
constexpr ImGuiWindowFlags caption_window = fixed_window | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar |
                                            ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing |
                                            ImGuiWindowFlags_NoBringToFrontOnFocus;
constexpr float caption_opacity = 0.72f;

/// Lengths are multiples of the font's size, so that they follow the screen's scale.
float em(float count) {
    return std::round(count * ImGui::GetFontSize());
}

const ImVec4& accent() {
    return ImGui::GetStyleColorVec4(ImGuiCol_CheckMark);
}

void heading(const char* text) {
    ImGui::Spacing();
    ImGui::TextDisabled("%s", text);
}

/// The slider covers the useful values, and typing after a Ctrl click reaches up to `limit`.
bool slider(const char* label, int& value, int useful, int limit) {
    const bool changed = ImGui::SliderInt(label, &value, 1, std::max(useful, value));
    value = std::clamp(value, 1, limit);
    return changed;
}

void draw_simulation_controls(const Readout& readout, Settings& settings, Requests& requests) {
    heading("SIMULATION");
    const ImVec2 third{(ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3, 0};
    if (ImGui::Button(settings.paused ? "Play###pause" : "Pause###pause", third)) settings.paused = !settings.paused;
    ImGui::SameLine();
    if (ImGui::Button("Step", third)) requests.single_step = true;
    ImGui::SameLine();
    if (ImGui::Button("Restart", third)) requests.restart = true;

    const int cores = static_cast<int>(std::thread::hardware_concurrency());
    slider("Threads", settings.threads, std::clamp(cores, 2, max_threads), max_threads);
    if (int substeps = readout.substeps; slider("Substeps", substeps, 16, max_substeps)) settings.substeps = substeps;
    if (bool sleeping = readout.sleeping; ImGui::Checkbox("Sleeping", &sleeping)) settings.sleeping = sleeping;
}

void draw_view_controls(Settings& settings) {
    heading("VIEW");
    if (int choice = static_cast<int>(settings.coloring); ImGui::Combo("Colour", &choice, "By body\0By state\0")) {
        settings.coloring = static_cast<Coloring>(choice);
    }
    const float second_column = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x / 2;
    const auto pair = [&](const char* left, bool& left_value, const char* right, bool& right_value) {
        ImGui::Checkbox(left, &left_value);
        ImGui::SameLine(second_column);
        ImGui::Checkbox(right, &right_value);
    };
    pair("Shapes", settings.overlays.shapes, "Contacts", settings.overlays.contacts);
    pair("Bounds", settings.overlays.bounds, "Centres", settings.overlays.centers_of_mass);
    ImGui::Checkbox("Joints", &settings.overlays.joints);
    pair("Stats", settings.show_stats, "Key help", settings.show_help);
}

void draw_labels(const Readout& readout, const viewer::Camera& camera) {
    for (const scenes::Label<3>& label : readout.labels) {
        const std::optional<Vec2> at = camera.project(label.position);
        if (!at) continue;
        const ImVec2 size = ImGui::CalcTextSize(label.text.c_str());
        ImGui::GetBackgroundDrawList()->AddText({at->x - size.x / 2, at->y - size.y / 2},
                                                ImGui::GetColorU32(ImGuiCol_Text), label.text.c_str());
    }
}

/// Starts a caption in the top or bottom left corner of the view.
void begin_caption(const char* name, const viewer::Viewport& view, bool bottom) {
    const float margin = em(0.8f);
    ImGui::SetNextWindowPos({view.corner.x + margin, view.corner.y + (bottom ? view.size.y - margin : margin)},
                            ImGuiCond_Always, {0, bottom ? 1.0f : 0.0f});
    ImGui::SetNextWindowBgAlpha(caption_opacity);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::Begin(name, nullptr, caption_window);
    ImGui::PopStyleVar();
}

void draw_title(const Settings& settings, const Readout& readout, const viewer::Viewport& view) {
    begin_caption("Title", view, false);
    ImGui::TextColored(accent(), "%s", settings.scene->name.c_str());
    ImGui::SameLine();
    const std::string step = std::to_string(readout.stats.step_number) + (settings.paused ? ", paused" : "");
    ImGui::TextDisabled("step %s", step.c_str());
    ImGui::PushTextWrapPos(std::min(em(36), view.size.x - em(2.5f)));
    ImGui::TextUnformatted(settings.scene->description.c_str());
    if (!readout.status.empty()) ImGui::TextDisabled("%s", readout.status.c_str());
    if (readout.error_count > 0) {
        ImGui::TextColored({1, 0.45f, 0.4f, 1}, "Errors: %s. See the terminal.",
                           std::to_string(readout.error_count).c_str());
    }
    ImGui::PopTextWrapPos();
    ImGui::End();
}

void draw_key_help(const viewer::Camera& camera) {
    constexpr std::size_t rows = 5;
    const std::span<const KeyHelp> help = key_help(camera.projection);
    begin_caption("Keys", camera.viewport, true);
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
    ImGui::End();
}

}  // namespace

float Sidebar::width() {
    return em(15);
}

void Sidebar::draw(const Readout& readout, Settings& settings, Requests& requests) {
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({width(), ImGui::GetIO().DisplaySize.y});
    ImGui::SetNextWindowBgAlpha(1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin("Sidebar", nullptr, fixed_window);
    ImGui::PopStyleVar();
    ImGui::PushItemWidth(-em(4.8f));
    draw_simulation_controls(readout, settings, requests);
    draw_view_controls(settings);
    ImGui::PopItemWidth();
    heading("SCENES");
    draw_search(settings, requests.search);
    draw_scene_list(settings);
    ImGui::End();
}

bool Sidebar::is_listed(const scenes::Scene& scene) const {
    return matches(query_.data(), scene.name + " " + scene.description);
}

void Sidebar::draw_search(Settings& settings, bool take_focus) {
    if (take_focus) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    if (!ImGui::InputTextWithHint("##search", "Search", query_.data(), query_.size(),
                                  ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
        return;
    }
    // Enter opens the first match, one by name if there is any.
    auto found = std::find_if(catalogue_.begin(), catalogue_.end(),
                              [&](const scenes::Scene& scene) { return matches(query_.data(), scene.name); });
    if (found == catalogue_.end()) {
        found = std::find_if(catalogue_.begin(), catalogue_.end(),
                             [&](const scenes::Scene& scene) { return is_listed(scene); });
    }
    if (found != catalogue_.end() && query_.front() != '\0') settings.scene = &*found;
}

void Sidebar::draw_scene_list(Settings& settings) {
    ImGui::BeginChild("Scenes", {0, std::max(em(6), ImGui::GetContentRegionAvail().y)});
    bool any = false;
    for (const scenes::Scene& scene : catalogue_) {
        if (!is_listed(scene)) continue;
        any = true;
        const bool current = &scene == settings.scene;
        if (ImGui::Selectable(scene.name.c_str(), current)) settings.scene = scrolled_to_ = &scene;
        if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", scene.description.c_str());
        if (current && scrolled_to_ != &scene) {
            ImGui::SetScrollHereY();
            scrolled_to_ = &scene;
        }
    }
    if (!any) ImGui::TextDisabled("No scene matches.");
    ImGui::EndChild();
}

void draw_captions(const Settings& settings, const Readout& readout, const viewer::Camera& camera) {
    draw_labels(readout, camera);
    draw_title(settings, readout, camera.viewport);
    if (settings.show_help) draw_key_help(camera);
}

}  // namespace strobe::testbed

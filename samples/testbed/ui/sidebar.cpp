#include "testbed/ui/sidebar.hpp"

#include "testbed/options.hpp"
#include "testbed/ui/search.hpp"
#include "testbed/ui/ui.hpp"
#include "viewer/window.hpp"

#include <algorithm>
#include <thread>
#include <vector>

namespace strobe::testbed {
namespace {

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

void draw_pair(const char* left, bool& left_value, const char* right, bool& right_value) {
    const float second_column = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x / 2;
    ImGui::Checkbox(left, &left_value);
    ImGui::SameLine(second_column);
    ImGui::Checkbox(right, &right_value);
}

void draw_simulation_controls(const Readout& readout, Settings& settings) {
    heading("SIMULATION");
    const int cores = static_cast<int>(std::thread::hardware_concurrency());
    if (!viewer::is_in_browser) slider("Threads", settings.threads, std::clamp(cores, 2, max_threads), max_threads);
    ImGui::BeginDisabled(readout.is_replay);
    if (int substeps = readout.substeps; slider("Substeps", substeps, 16, max_substeps)) settings.substeps = substeps;
    ImGui::EndDisabled();
    if (int level = static_cast<int>(settings.level); ImGui::Combo("Profile", &level, "Off\0Stages\0Detail\0")) {
        settings.level = static_cast<ProfileLevel>(level);
    }
    bool sleeping = readout.sleeping;
    ImGui::BeginDisabled(readout.is_replay);
    draw_pair("Sleeping", sleeping, "Rewind", settings.rewinding);
    ImGui::EndDisabled();
    if (sleeping != readout.sleeping) settings.sleeping = sleeping;
}

void draw_view_controls(Settings& settings) {
    heading("VIEW");
    if (int choice = static_cast<int>(settings.coloring);
        ImGui::Combo("Colour", &choice, "By body\0By cost\0By island\0By sleep\0")) {
        settings.set_coloring(static_cast<Coloring>(choice));
    }
    Overlays& overlays = settings.overlays;
    draw_pair("Contacts", overlays.contacts, "Normals", overlays.normals);
    draw_pair("Bounds", overlays.bounds, "Centres", overlays.centers);
    draw_pair("Joints", overlays.joints, "Shapes", overlays.shapes);
    ImGui::Checkbox("Stats panel", &settings.show_stats);
}

}  // namespace

float Sidebar::width() {
    return em(15);
}

void Sidebar::draw(const Readout& readout, Settings& settings, bool focus_search) {
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({width(), ImGui::GetIO().DisplaySize.y});
    ImGui::SetNextWindowBgAlpha(1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin("Sidebar", nullptr, fixed_window);
    ImGui::PopStyleVar();
    ImGui::PushItemWidth(-em(4.8f));
    draw_simulation_controls(readout, settings);
    draw_view_controls(settings);
    ImGui::PopItemWidth();
    heading("SCENES");
    draw_search(settings, focus_search);
    draw_scene_list(settings);
    ImGui::End();
}

bool Sidebar::is_listed(const scenes::Scene& scene) const {
    return matches(query_.data(), scene.name + " " + scene.topic + " " + scene.description);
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
    std::vector<std::string> topics;
    for (const scenes::Scene& scene : catalogue_) {
        if (is_listed(scene) && std::ranges::find(topics, scene.topic) == topics.end()) topics.push_back(scene.topic);
    }
    // A search has its own open and closed topics, so that clearing it leaves the list as it was.
    const bool is_search = query_.front() != '\0';
    if (is_search) ImGui::PushID(query_.data());
    for (const std::string& topic : topics) draw_topic(topic, settings);
    if (is_search) ImGui::PopID();
    if (topics.empty()) ImGui::TextDisabled("No scene matches.");
    ImGui::EndChild();
}

void Sidebar::draw_topic(const std::string& topic, Settings& settings) {
    if (settings.scene != scrolled_to_ && settings.scene->topic == topic) ImGui::SetNextItemOpen(true);
    const ImGuiTreeNodeFlags open = query_.front() != '\0' ? ImGuiTreeNodeFlags_DefaultOpen : ImGuiTreeNodeFlags_None;
    if (!ImGui::TreeNodeEx(topic.c_str(), open | ImGuiTreeNodeFlags_SpanAvailWidth)) return;
    for (const scenes::Scene& scene : catalogue_) {
        if (scene.topic != topic || !is_listed(scene)) continue;
        const bool current = &scene == settings.scene;
        if (ImGui::Selectable(scene.name.c_str(), current)) settings.scene = scrolled_to_ = &scene;
        if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", scene.description.c_str());
        if (current && scrolled_to_ != &scene) {
            ImGui::SetScrollHereY();
            scrolled_to_ = &scene;
        }
    }
    ImGui::TreePop();
}

}  // namespace strobe::testbed

#include "testbed/ui/keys.hpp"

#include "viewer/window.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>

namespace strobe::testbed {
namespace {

constexpr auto help_with(const char* drag) {
    return std::to_array<KeyHelp>({
        {"Drag", drag},
        {"Shift drag", "Pan"},
        {"Wheel", "Zoom"},
        {"C", "Reset camera"},
        {"Click body", "Inspect it"},
        {"Drag body", "Pull it"},
        {"F", "Fire a ball"},
        {"B", "Drop a box"},
        {"P", "Pause"},
        {"N", "Single step"},
        {",  .", "Wind back, on"},
        {"R", "Restart"},
        {"[  ]", "Change scene"},
        {"/", "Search"},
        {"H", "Hitch a frame"},
        viewer::is_in_browser ? KeyHelp{"Pinch", "Zoom and pan"} : KeyHelp{"Esc", "Quit"},
        {"K", "Colouring"},
        {"L", "Profile level"},
        {"T", "Contacts, normals"},
        {"O", "Bounds"},
        {"J", "Joints"},
        {"F1", "This help"},
        {"F2", "Sidebar"},
        {"F3", "Stats panel"},
        {"F5", "Save the world"},
        {"F6", "Save a recording"},
        {"Drop file", "Open it"},
    });
}

constexpr auto flat_help = help_with("Pan");
constexpr auto perspective_help = help_with("Orbit");

template <class Enum>
Enum next_of(Enum value, std::size_t count) {
    return static_cast<Enum>((static_cast<std::size_t>(value) + 1) % count);
}

}  // namespace

void apply_keys(const viewer::Buttons& keys, std::span<const scenes::Scene> catalogue, std::int64_t step,
                Settings& settings, Requests& requests) {
    const auto toggle = [&](int key, bool& setting) { setting = setting != keys.pressed(key); };
    toggle(GLFW_KEY_P, settings.paused);
    toggle(GLFW_KEY_J, settings.overlays.joints);
    toggle(GLFW_KEY_O, settings.overlays.bounds);
    toggle(GLFW_KEY_F1, settings.show_help);
    toggle(GLFW_KEY_F2, settings.show_sidebar);
    toggle(GLFW_KEY_F3, settings.show_stats);
    if (keys.pressed(GLFW_KEY_T)) settings.overlays.normals = settings.overlays.contacts = !settings.overlays.contacts;
    if (keys.pressed(GLFW_KEY_K)) settings.set_coloring(next_of(settings.coloring, coloring_names.size()));
    if (keys.pressed(GLFW_KEY_L)) settings.level = next_of(settings.level, level_names.size());

    // The scene of a dropped file is not in the catalogue.
    const auto shown = std::ranges::find(catalogue, settings.scene, [](const scenes::Scene& scene) { return &scene; });
    const auto index = static_cast<std::size_t>(shown - catalogue.begin());
    if (keys.pressed(GLFW_KEY_RIGHT_BRACKET)) settings.scene = &catalogue[(index + 1) % catalogue.size()];
    if (keys.pressed(GLFW_KEY_LEFT_BRACKET))
        settings.scene = &catalogue[(index + catalogue.size() - 1) % catalogue.size()];

    const auto ask = [&](int key, bool& request) { request = request || keys.pressed(key); };
    ask(GLFW_KEY_N, requests.single_step);
    ask(GLFW_KEY_R, requests.restart);
    ask(GLFW_KEY_C, requests.reset_camera);
    ask(GLFW_KEY_SLASH, requests.search);
    ask(GLFW_KEY_F, requests.shoot);
    ask(GLFW_KEY_B, requests.drop_box);
    ask(GLFW_KEY_H, requests.hitch);
    ask(GLFW_KEY_F5, requests.save_world);
    ask(GLFW_KEY_F6, requests.save_recording);
    ask(GLFW_KEY_ESCAPE, requests.quit);
    if (requests.search) settings.show_sidebar = true;
    if (keys.typed(GLFW_KEY_COMMA)) requests.seek = step - 1;
    if (keys.typed(GLFW_KEY_PERIOD)) requests.seek = step + 1;
}

scenes::Controls read_controls(const viewer::Buttons& keys, const viewer::Camera& camera) {
    const auto either = [&](int letter, int arrow) { return keys.down(letter) || keys.down(arrow) ? 1.0f : 0.0f; };
    return {.stick = {either(GLFW_KEY_D, GLFW_KEY_RIGHT) - either(GLFW_KEY_A, GLFW_KEY_LEFT),
                      either(GLFW_KEY_W, GLFW_KEY_UP) - either(GLFW_KEY_S, GLFW_KEY_DOWN)},
            .action = keys.down(GLFW_KEY_SPACE),
            .yaw = camera.yaw};
}

std::span<const KeyHelp> key_help(viewer::Projection projection) {
    return projection == viewer::Projection::Flat ? flat_help : perspective_help;
}

}  // namespace strobe::testbed

#include "testbed/keys.hpp"

#include <GLFW/glfw3.h>

#include <array>

namespace strobe::testbed {
namespace {

constexpr auto help_with(const char* drag) {
    return std::to_array<KeyHelp>({
        {"Drag", drag},
        {"Drag body", "Pull it"},
        {"Shift drag", "Pan"},
        {"Wheel", "Zoom"},
        {"C", "Reset camera"},
        {"P", "Pause"},
        {"N", "Single step"},
        {"R", "Restart"},
        {"[  ]", "Change scene"},
        {"/", "Search"},
        {"F", "Fire a ball"},
        {"B", "Drop a box"},
        {"J", "Show joints"},
        {"Esc", "Quit"},
        {"F1", "This help"},
        {"F2", "Sidebar"},
        {"F3", "Stats panel"},
    });
}

constexpr auto flat_help = help_with("Pan");
constexpr auto perspective_help = help_with("Orbit");

}  // namespace

Requests apply_keys(const viewer::Buttons& keys, std::span<const scenes::Scene> catalogue, Settings& settings) {
    const auto toggle = [&](int key, bool& setting) { setting = setting != keys.pressed(key); };
    toggle(GLFW_KEY_P, settings.paused);
    toggle(GLFW_KEY_J, settings.overlays.joints);
    toggle(GLFW_KEY_F1, settings.show_help);
    toggle(GLFW_KEY_F2, settings.show_sidebar);
    toggle(GLFW_KEY_F3, settings.show_stats);

    auto index = static_cast<std::size_t>(settings.scene - catalogue.data());
    if (keys.pressed(GLFW_KEY_RIGHT_BRACKET)) index += 1;
    if (keys.pressed(GLFW_KEY_LEFT_BRACKET)) index += catalogue.size() - 1;
    settings.scene = &catalogue[index % catalogue.size()];

    const Requests requests{.single_step = keys.pressed(GLFW_KEY_N),
                            .restart = keys.pressed(GLFW_KEY_R),
                            .reset_camera = keys.pressed(GLFW_KEY_C),
                            .search = keys.pressed(GLFW_KEY_SLASH),
                            .shoot = keys.pressed(GLFW_KEY_F),
                            .drop_box = keys.pressed(GLFW_KEY_B),
                            .quit = keys.pressed(GLFW_KEY_ESCAPE)};
    if (requests.search) settings.show_sidebar = true;
    return requests;
}

scenes::Controls read_controls(const viewer::Buttons& keys, const viewer::Camera& camera) {
    const auto down = [&](int key) { return keys.held(key) || keys.pressed(key); };
    const auto either = [&](int letter, int arrow) { return down(letter) || down(arrow) ? 1.0f : 0.0f; };
    return {.stick = {either(GLFW_KEY_D, GLFW_KEY_RIGHT) - either(GLFW_KEY_A, GLFW_KEY_LEFT),
                      either(GLFW_KEY_W, GLFW_KEY_UP) - either(GLFW_KEY_S, GLFW_KEY_DOWN)},
            .action = down(GLFW_KEY_SPACE),
            .yaw = camera.yaw};
}

std::span<const KeyHelp> key_help(viewer::Projection projection) {
    return projection == viewer::Projection::Flat ? flat_help : perspective_help;
}

}  // namespace strobe::testbed

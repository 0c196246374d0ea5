// Uses all three of the package's targets.

#include <strobe/diagnostics.hpp>
#include <strobe/panel.hpp>
#include <strobe/strobe.hpp>

#include <imgui.h>

int main() {
    strobe::World3 world({.threads = 2});
    world.create_collider(world.create_body(), strobe::Sphere{0.5f});
    world.step(1.0f / 60);

    strobe::diagnostics::Store store;
    strobe::diagnostics::Bridge bridge(store);
    bridge.publish(world.stats());
    const strobe::diagnostics::Diagnostic* bodies = store.find("physics/entities/dynamic_bodies");

    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {1280, 720};
    io.Fonts->Build();
    strobe::diagnostics::Panel panel(store);
    panel.settings.visible = true;
    // ImGui measures a new window in its first frame, and draws it in the second.
    for (int frame = 0; frame < 2; ++frame) {
        ImGui::NewFrame();
        panel.draw();
        ImGui::Render();
    }
    const bool drew = ImGui::GetDrawData()->TotalVtxCount > 0;
    ImGui::DestroyContext();

    return drew && bodies && bodies->value() == 1.0 ? 0 : 1;
}

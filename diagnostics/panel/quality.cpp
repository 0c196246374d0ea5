#include "tabs.hpp"

namespace strobe::diagnostics::ui {

void draw_quality(const View& view) {
    const QualityStats& quality = view.step->stats.quality;
    const widgets::Table table("quality", {{"quality", -1}, {"", 5.5F, true}, {"body", -1.4F}});
    if (!table) return;
    const auto name_of = [&](BodyId body) {
        std::string name = detail::body_text({}, body);
        view.world.visit([&](const auto& world) {
            if (world.contains(body)) name = detail::body_text(world.body(body).name(), body);
        });
        return name;
    };
    int id = 0;
    const auto row = [&](std::string_view measure, const std::string& value, BodyId body, const std::string& more) {
        BodyId& selected = view.panel.selected_body;
        if (table.selectable_row(id++, body && body == selected) && body) selected = body == selected ? BodyId{} : body;
        widgets::text(measure, faded_text(secondary));
        widgets::number_cell(body ? value : "-", faded_text(body ? 1 : faint));
        if (ImGui::TableNextColumn() && body) widgets::text(name_of(body) + more, faded_text(1));
    };
    row("widest joint gap", detail::length_text(quality.widest_joint_gap), quality.widest_joint_body, "");
    row("deepest overlap", detail::length_text(quality.deepest_overlap), quality.deepest_body,
        " in " + name_of(quality.deepest_other));
    row("bodies at the speed limit", detail::count_text(quality.speed_limited_count), quality.speed_limited_body,
        quality.speed_limited_count > 1 ? " and others" : "");
}

}  // namespace strobe::diagnostics::ui

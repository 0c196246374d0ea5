#include "tabs.hpp"

#include <algorithm>

namespace strobe::diagnostics::ui {
namespace {

std::string trigger_text(const SpikeRecorderDef& def) {
    std::string words = "No spike so far. A step makes one if it takes";
    if (def.budget > Duration::zero()) words.append(" over ").append(detail::time_text(def.budget));
    if (def.budget > Duration::zero() && def.median_multiple > 0) words += ", or";
    if (def.median_multiple > 0) {
        words.append(" over both ").append(NumberText(def.median_multiple, 1).view()).append(" times the median and ");
        words += detail::time_text(def.floor);
    }
    return words += '.';
}

/// The one that captured the inspected step, or else the newest.
const Spike& shown_spike(const View& view) {
    if (view.spike != nullptr) return *view.spike;
    const std::uint64_t inspected = view.panel.inspected_step;
    for (const Spike& spike : view.spikes()) {
        if (spike.steps.front().serial <= inspected && inspected <= spike.steps.back().serial) return spike;
    }
    return view.spikes().back();
}

void draw_spike_list(const View& view, const Spike& shown) {
    const widgets::Table table("spikes", {{"step", 4, true}, {"time", 4.6F, true}, {"", 5}, {"cause", -1}});
    if (!table) return;
    Duration worst{};
    for (const Spike& spike : view.spikes()) worst = std::max(worst, spike.time);
    for (std::size_t index = view.spikes().size(); index-- > 0;) {
        const Spike& spike = view.spikes()[index];
        if (table.selectable_row(static_cast<int>(spike.serial), &spike == &shown))
            view.panel.inspected_step = spike.serial;
        widgets::right_aligned_text(detail::count_text(spike.step_number), faded_text(secondary));
        widgets::number_cell(detail::time_text(spike.time), view.scale.colour(detail::milliseconds(spike.time)));
        if (ImGui::TableNextColumn())
            widgets::stacked_bar(detail::part_times(spike.steps[spike.slow_index].stats), worst);
        if (ImGui::TableNextColumn()) widgets::text(spike.diagnosis.summary, faded_text(1));
    }
}

}  // namespace

void draw_spikes_tab(const View& view, Exporter& exporter, ReplayTools& tools) {
    if (view.spikes().empty()) {
        widgets::note(trigger_text(view.recorder->def()));
        return;
    }
    const Spike& spike = shown_spike(view);

    // The list scrolls by itself, so that the report stays in sight.
    constexpr std::size_t most_rows = 6;
    const float row_height = ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y;
    const auto rows = static_cast<float>(std::min(view.spikes().size(), most_rows) + 1);
    if (ImGui::BeginChild("list", ImVec2(0, rows * row_height + 2))) draw_spike_list(view, spike);
    ImGui::EndChild();

    draw_diagnosis(view, spike.diagnosis);
    tools.draw(view, &spike);

    widgets::heading("THE STEPS AROUND IT");
    std::vector<const StepRecord*> steps;
    steps.reserve(spike.steps.size());
    for (const StepRecord& step : spike.steps) steps.push_back(&step);
    draw_step_chart(view, steps, steps.size(), ems(4));
    if (widgets::pill_button("Export their trace")) exporter.export_spike(view, spike);
}

}  // namespace strobe::diagnostics::ui

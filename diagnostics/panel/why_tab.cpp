#include "tabs.hpp"

#include <strobe/diagnostics/detail/marks.hpp>

#include <algorithm>
#include <sstream>

namespace strobe::diagnostics::ui {
namespace {

Part part_behind(const Diagnosis& diagnosis) {
    if (diagnosis.stage) return detail::part_of(*diagnosis.stage);
    if (diagnosis.cause == Cause::Characters) return Part::CharacterMoves;
    if (diagnosis.cause == Cause::Edits) return Part::Edits;
    if (diagnosis.cause == Cause::Snapshots) return Part::Snapshots;
    if (diagnosis.cause == Cause::Assets) return Part::Assets;
    return diagnosis.cause == Cause::Queries ? Part::Queries : Part::Other;
}

/// That of the recording being played, if it is at the inspected spike.
std::optional<RecordingMark> mark_at_spike(const View& view) {
    std::optional<RecordingMark> mark;
    if (const Recording2* const* flat = std::get_if<const Recording2*>(&view.played)) mark = (*flat)->mark();
    if (const Recording3* const* solid = std::get_if<const Recording3*>(&view.played)) mark = (*solid)->mark();
    return mark && view.spike != nullptr && mark->step_number == view.spike->step_number ? mark : std::nullopt;
}

void draw_recorded_report(const RecordingMark& mark) {
    widgets::heading("AS RECORDED");
    std::istringstream note(mark.note);  // It may come from anywhere.
    for (std::string line; std::getline(note, line);) widgets::wrapped_text(detail::printable(line), faded_text(0.85F));
}

}  // namespace

void ask_for_detail(const View& view, std::string_view subject) {
    widgets::note(std::string(subject).append(" needs a step taken at the profile level Detail."));
    if (!view.world.exists() || view.world.level() == ProfileLevel::Detail) return;
    if (widgets::pill_button("Switch to Detail")) view.world.set_level(ProfileLevel::Detail);
}

void draw_lines(std::string_view lines, ImU32 list_colour) {
    while (!lines.empty()) {
        const std::string_view line = lines.substr(0, lines.find('\n'));
        lines.remove_prefix(std::min(line.size() + 1, lines.size()));
        widgets::wrapped_text(line, line.starts_with(' ') ? list_colour : faded_text(0.85F));
    }
}

void draw_diagnosis(const View& view, const Diagnosis& diagnosis) {
    ImGui::Spacing();
    widgets::swatch(widgets::part_colour(part_behind(diagnosis)));
    widgets::wrapped_text(diagnosis.summary, faded_text(1));
    ImGui::Separator();

    draw_lines(diagnosis.report, widgets::warning_colour());

    ImGui::Spacing();
    if (widgets::pill_button("Copy")) ImGui::SetClipboardText(diagnosis.report.c_str());
    int id = 0;
    for (const Suspect& suspect : diagnosis.suspects) {
        ImGui::PushID(id++);
        if (widgets::pill_button("Select", view.panel.selected_body == suspect.body))
            view.panel.selected_body = suspect.body;
        ImGui::PopID();
        ImGui::SameLine();
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() + widgets::whole((ems(1.5F) - ImGui::GetTextLineHeight()) / 2));
        const std::string name = detail::body_text(suspect.name, suspect.body);
        widgets::text(suspect.body_count > 1 ? std::string("the most expensive of ").append(name) : name,
                      faded_text(secondary));
    }
}

void draw_why_tab(const View& view, ReplayTools& tools) {
    const std::optional<RecordingMark> mark = mark_at_spike(view);
    if (mark && detail::has_vanished(*mark, *view.spike)) {
        ImGui::Spacing();
        widgets::wrapped_text("The spike did not come back in this replay, so no body is to blame.", faded_text(1));
    } else if (view.spike != nullptr) {
        draw_diagnosis(view, view.spike->diagnosis);
    } else if (view.is_live && view.world.exists()) {
        draw_diagnosis(view, view.world.diagnosis());
        if (view.step->slices.empty()) ask_for_detail(view, "Naming bodies");
    } else {
        const std::optional<StepStats> usual =
            view.is_live ? std::nullopt : view.history->usual_before(view.step->serial);
        draw_diagnosis(view, diagnose(view.step->stats, usual));
    }
    tools.draw(view, view.spike);
    if (mark && !mark->note.empty()) draw_recorded_report(*mark);
}

}  // namespace strobe::diagnostics::ui

#include "tabs.hpp"

#include <algorithm>
#include <chrono>

namespace strobe::diagnostics::ui {
namespace {

/// Of each frame, while suspects are tested. One step of the replay may take longer.
constexpr std::chrono::milliseconds time_slice{10};
constexpr float flight_recorder_seconds = 10;

RecordingMark mark_of_shown_step(const View& view) {
    if (view.spike != nullptr) return mark_of(*view.spike);
    const std::optional<StepStats> usual = view.history->usual_before(view.step->serial);
    return mark_of({.step_number = view.step->stats.step_number,
                    .time = physics_time(view.step->stats),
                    .steps = {*view.step},
                    .usual = usual});
}

}  // namespace

void ReplayTools::advance() {
    const auto end = std::chrono::steady_clock::now() + time_slice;
    while (investigation_ && investigation_->advance() && std::chrono::steady_clock::now() < end) {
    }
    if (!investigation_ || investigation_->proof().finding == Finding::Pending) return;
    proof_ = investigation_->proof();
    investigation_.reset();  // It holds a world, and copies of it.
}

void ReplayTools::investigate(const View& view) {
    const RecordingMark mark = mark_of_shown_step(view);
    proof_.reset();
    notice_.clear();
    const auto start = [&](const auto& recording) {
        if (!recording.position_of(mark.step_number)) {
            notice_ = "The recording does not reach back to that step.";
            return;
        }
        // A recording's own mark has the times of the machine that made it.
        const std::optional<RecordingMark> own = recording.mark();
        investigation_.emplace(own && own->step_number == mark.step_number ? recording : recording.with_mark(mark));
    };
    if (const Recording2* const* flat = std::get_if<const Recording2*>(&view.played)) {
        start(**flat);
    } else if (const Recording3* const* solid = std::get_if<const Recording3*>(&view.played)) {
        start(**solid);
    } else {
        view.world.visit([&](const auto& world) { start(world.recording()); });
    }
}

void ReplayTools::save(const View& view, const Spike& spike) {
    if (view.saver == nullptr && (!own_saver_ || own_prefix_ != view.settings.export_prefix)) {
        own_prefix_ = view.settings.export_prefix;
        own_saver_ = std::make_unique<SpikeSaver>(
            SpikeSaverDef{.folder = own_prefix_ + "-spikes", .on_saved = [](const SavedSpike& /*saved*/) {}});
    }
    SpikeSaver& saver = view.saver != nullptr ? *view.saver : *own_saver_;
    view.world.visit([&](const auto& world) { has_saved_ = saver.save(world, spike); });
    notice_ = has_saved_ ? ""
                         : "Not saved: the recording does not reach back to that step, made the spike itself, or "
                           "others are waiting.";
}

void ReplayTools::draw_saving(const View& view) const {
    const SpikeSaver* saver = view.saver != nullptr ? view.saver : own_saver_.get();
    if (!has_saved_ || saver == nullptr) return;
    const std::optional<SavedSpike> saved = saver->is_busy() ? std::nullopt : saver->latest();
    if (!saved) {
        widgets::wrapped_text("Saving...", faded_text(secondary));
    } else if (saved->error.code != ErrorCode::None) {
        widgets::wrapped_text(saved->error.message, widgets::alarm_colour());
    } else {
        widgets::wrapped_text(std::string("Saved ").append(detail::printable(saved->path)), widgets::good_colour());
    }
}

void ReplayTools::draw(const View& view, const Spike* spike) {
    bool is_recording = false;
    view.world.visit([&](const auto& world) { is_recording = world.is_recording(); });
    const bool can_replay = is_recording || view.played.index() != 0;
    if (!can_replay && !view.world.exists()) return;

    widgets::heading("PROOF");
    if (!can_replay) {
        widgets::note("With a recording, a step can be saved, and replayed without each suspect.");
        if (widgets::pill_button("Start the flight recorder"))
            view.world.visit([](auto& world) { world.start_recording({.keep_seconds = flight_recorder_seconds}); });
    } else if (investigation_) {
        if (widgets::pill_button("Cancel")) investigation_.reset();
        ImGui::SameLine();
        ImGui::PushStyleColor(ImGuiCol_PlotHistogram, widgets::translucent(widgets::accent_colour()));
        ImGui::ProgressBar(investigation_ ? investigation_->progress() : 0, ImVec2(-1, ems(1.5F)));
        ImGui::PopStyleColor();
    } else {
        View shown = view;
        if (spike != nullptr) shown.spike = spike;
        if (widgets::pill_button("Test the suspects")) investigate(shown);
        if (spike != nullptr && is_recording) {
            widgets::same_line_if_room(widgets::button_width("Save the recording"));
            if (widgets::pill_button("Save the recording")) save(view, *spike);
        }
    }
    if (!notice_.empty()) widgets::wrapped_text(notice_, widgets::warning_colour());
    draw_saving(view);
    if (proof_) draw_lines(proof_->report, widgets::good_colour());
}

}  // namespace strobe::diagnostics::ui

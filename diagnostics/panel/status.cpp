#include "tabs.hpp"

#include <algorithm>

namespace strobe::diagnostics::ui {
namespace {

/// Longer than any gap between the steps of a running game.
constexpr double stale_seconds = 0.25;

/// What the catch-up cap dropped in each of the last frames, on average, in ms. One hitch is no spiral, and gives 0.
double steadily_dropped_ms(const Diagnostic* dropped) {
    constexpr std::size_t window = 10;
    constexpr int fewest_drops = 3;
    if (dropped == nullptr) return 0;
    const std::size_t count = std::min(window, dropped->size());
    double sum = 0;
    int drops = 0;
    for (std::size_t index = dropped->size() - count; index < dropped->size(); ++index) {
        const double ms = dropped->sample(index)->value;
        sum += ms;
        drops += ms > 0 ? 1 : 0;
    }
    return drops >= fewest_drops ? sum / static_cast<double>(count) : 0;
}

void status_line(std::string_view words, ImU32 colour, bool is_loud) {
    widgets::swatch(colour);
    widgets::wrapped_text(words, is_loud ? colour : faded_text(secondary));
}

}  // namespace

void draw_status(const View& view, double idle_seconds) {
    const FrameReadings& frames = view.frames;
    const double age = frames.data_age != nullptr ? frames.data_age->value().value_or(0) : idle_seconds;
    const double dropped_ms = steadily_dropped_ms(frames.dropped_time);
    if (view.settings.frozen) {
        status_line("Frozen. The game goes on.", widgets::accent_colour(), true);
    } else if (age > stale_seconds) {
        status_line(std::string("Paused: no step for ")
                        .append(NumberText(age, 1).view())
                        .append(" s. These readings are that old."),
                    widgets::warning_colour(), true);
    } else if (dropped_ms > 0) {
        std::string words = "Falling behind: ";
        words.append(NumberText(frames.steps != nullptr ? frames.steps->value() : std::nullopt, 0).view());
        words.append(" steps a frame, and ")
            .append(NumberText(dropped_ms, 1).view())
            .append(" ms of each frame is dropped.");
        status_line(words, widgets::alarm_colour(), true);
    } else if (!view.steps.empty()) {
        const StepStats& stats = view.steps.back()->stats;
        std::string words = "Step ";
        words.append(detail::count_text(stats.step_number))
            .append(": ")
            .append(detail::count_text(stats.islands.awake_body_count));
        words.append(" of ").append(
            detail::count_text(stats.entities.dynamic_bodies + stats.entities.kinematic_bodies, "body", "bodies"));
        words.append(" awake, ").append(detail::count_text(stats.collision.contact_count, "contact", "contacts"));
        if (stats.entities.characters > 0)
            words.append(", ").append(detail::count_text(stats.entities.characters, "character", "characters"));
        status_line(words, widgets::good_colour(), false);
    }
}

void draw_headline(const View& view) {
    Duration sum{};
    Duration worst{};
    const Steps recent = recent_of(view.steps);
    const std::size_t averaged = std::min<std::size_t>(recent.size(), 30);
    for (const StepRecord* record : recent) worst = std::max(worst, physics_time(record->stats));
    for (const StepRecord* record : recent.last(averaged)) sum += physics_time(record->stats);

    const int tiles = 2 + (view.frames.steps != nullptr ? 1 : 0) + (view.settings.show_fps ? 1 : 0);
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float width = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(tiles) - gap;
    const auto time_tile = [&](Duration time, std::string_view caption) {
        widgets::tile(time > Duration::zero() ? detail::time_text(time) : "-", caption,
                      view.scale.colour(detail::milliseconds(time)), width);
    };
    time_tile(sum / std::max<Duration::rep>(static_cast<Duration::rep>(averaged), 1), "mean step");
    ImGui::SameLine();
    time_tile(worst, "worst step");
    if (const Diagnostic* steps = view.frames.steps) {
        const std::string number = std::string(NumberText(steps->value(), 0).view())
                                       .append("  (mean ")
                                       .append(NumberText(steps->average(), 1).view())
                                       .append(")");
        const bool is_behind = steadily_dropped_ms(view.frames.dropped_time) > 0;
        ImGui::SameLine();
        widgets::tile(number, "steps a frame", is_behind ? widgets::alarm_colour() : widgets::accent_colour(), width);
    }
    if (view.settings.show_fps) {
        ImGui::SameLine();
        widgets::tile(NumberText(view.frames.fps->smoothed(), 1).view(), "FPS",
                      view.frame_scale.colour(view.frames.time->smoothed().value_or(0)), width);
    }
}

}  // namespace strobe::diagnostics::ui

#pragma once

// The parts of the window. One that keeps something between frames is a class.

#include "view.hpp"

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace strobe::diagnostics::ui {

/// A line on whether the data is live, stale or falling behind. `idle_seconds` is for how long the panel has seen no
/// new step, for a game that does not count its steps.
void draw_status(const View& view, double idle_seconds);
/// The step's time and the frame's, in tiles.
void draw_headline(const View& view);

/// Steps as stacked bars against the budget, newest on the right of `slots` places. A click inspects one.
void draw_step_chart(const View& view, Steps steps, std::size_t slots, float height);
void draw_legend();

void draw_stages_tab(const View& view);
void draw_costs_tab(const View& view);
void draw_counters_tab(const View& view);

/// The widest joint gap, the deepest overlap and the bodies at the speed limit. A click selects the body.
void draw_quality(const View& view);

/// A text of several lines. Those that are indented get `list_colour`.
void draw_lines(std::string_view lines, ImU32 list_colour);
/// A report, with a button for each of its suspects.
void draw_diagnosis(const View& view, const Diagnosis& diagnosis);
/// Offers the level that `subject` needs, if the world is below it.
void ask_for_detail(const View& view, std::string_view subject);

/// Writes files, and tells how that went.
class Exporter {
public:
    void export_all(const View& view);
    void export_spike(const View& view, const Spike& spike);
    void draw_outcome();

private:
    void begin();
    void write(const View& view, std::string_view suffix, std::string_view contents);

    std::string outcome_;
    bool has_failed_ = false;
    float seconds_left_ = 0;
};

/// Saves the recording of a spike, and tests a step's suspects on it.
class ReplayTools {
public:
    /// In each frame, whatever tab is open.
    void advance();
    /// For `spike`, or if that is null, for the view's step.
    void draw(const View& view, const Spike* spike);

private:
    void investigate(const View& view);
    void save(const View& view, const Spike& spike);
    void draw_saving(const View& view) const;

    std::optional<Investigation> investigation_;
    std::optional<Proof> proof_;
    std::unique_ptr<SpikeSaver> own_saver_;
    std::string own_prefix_;
    bool has_saved_ = false;
    std::string notice_;
};

void draw_why_tab(const View& view, ReplayTools& tools);
void draw_spikes_tab(const View& view, Exporter& exporter, ReplayTools& tools);

class TimelineTab {
public:
    void draw(const View& view);

private:
    float zoom_ = 1;
    float start_ = 0;  // Where the view begins, as a share of the step.
};

}  // namespace strobe::diagnostics::ui

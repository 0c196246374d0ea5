#pragma once

// The panel's colours by stage, and the parts from which its tabs are laid out.

#include <strobe/diagnostics/detail/words.hpp>

#include "widgets.hpp"

#include <initializer_list>
#include <string_view>

namespace strobe::diagnostics::widgets {

/// The same in every chart, table and timeline.
ImU32 part_colour(detail::Part part);
/// A shade of its part's colour.
ImU32 stage_colour(Stage stage);

ImU32 accent_colour();
ImU32 good_colour();
ImU32 warning_colour();
ImU32 alarm_colour();

/// A square of colour, with the next item on the same line.
void swatch(ImU32 colour);
/// A faint line over a section.
void heading(std::string_view title);
/// Says why there is nothing to show, or how to read what there is.
void note(std::string_view words);

/// These return whether they were clicked. A label is also the id, so it must be the panel's own.
bool tab_button(const char* label, bool is_open);
bool pill_button(const char* label, bool is_on = false);
/// Keeps the next item on this line if `width` of it fits.
void same_line_if_room(float width);
float button_width(const char* label);

/// Parts side by side in the current cell, which `whole_time` would fill.
void stacked_bar(const detail::ByPart<Duration>& times, Duration whole_time);

/// A table with a faint heading, for as long as it lives.
class Table {
public:
    struct Column {
        const char* title;
        float width;  ///< In font sizes. A negative one is a weight, by which such columns share the room left.
        bool is_number = false;
    };

    Table(const char* id, std::initializer_list<Column> columns);
    Table(const Table&) = delete;
    Table& operator=(const Table&) = delete;
    ~Table();

    /// False if it is out of sight, and must be given no rows.
    explicit operator bool() const { return is_open_; }

    /// Goes to the first cell of a new row.
    void row() const;
    /// The same, for a row that can be chosen. Returns whether it was clicked.
    [[nodiscard]] bool selectable_row(int id, bool is_selected) const;

private:
    bool is_open_;
};

}  // namespace strobe::diagnostics::widgets

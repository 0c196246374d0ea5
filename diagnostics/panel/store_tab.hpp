#pragma once

#include "view.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace strobe::diagnostics::ui {

/// A line of a table: a diagnostic, a group, or both.
struct StoreRow {
    std::string name{};   // As it is in the path.
    std::string label{};  // As it is shown.
    const Diagnostic* diagnostic = nullptr;
    std::vector<StoreRow> children{};

    [[nodiscard]] bool has_reading() const { return diagnostic != nullptr && diagnostic->is_enabled(); }
    [[nodiscard]] bool has_shown_child() const;
    StoreRow& child_named(std::string_view child_name);
    void insert(const Diagnostic& added);
};

/// The frame rate, and every enabled diagnostic in groups by path. It must always be given the same store.
class StoreTab {
public:
    void draw(const View& view);

private:
    StoreRow times_;
    StoreRow counters_;
    std::size_t known_count_ = 0;  // A store only grows, so the rest of its diagnostics are new.
};

}  // namespace strobe::diagnostics::ui

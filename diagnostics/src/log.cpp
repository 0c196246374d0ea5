#include <strobe/diagnostics/detail/text.hpp>
#include <strobe/diagnostics/log.hpp>

#include "checker.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>

namespace strobe::diagnostics {
namespace {

constexpr std::size_t number_width = 11;

bool is_under(std::string_view path, std::string_view group) {
    if (group.ends_with('/')) group.remove_suffix(1);
    return path.starts_with(group) && (path.size() == group.size() || path[group.size()] == '/');
}

/// The diagnostics to print, and the width of their longest path.
struct Selection {
    std::vector<const Diagnostic*> diagnostics;
    std::size_t path_width = 0;
};

Selection select(const Store& store, const PathFilter& filter) {
    Selection selection;
    for (const Diagnostic* diagnostic : store.diagnostics()) {
        const auto keeps = [&](const std::string& group) { return is_under(diagnostic->path(), group); };
        const bool passes = filter.empty() || std::ranges::any_of(filter, keeps);
        if (!passes || !diagnostic->is_enabled() || diagnostic->size() == 0) continue;
        selection.diagnostics.push_back(diagnostic);
        selection.path_width = std::max(selection.path_width, diagnostic->path().size());
    }
    return selection;
}

std::string name_column(std::string_view name, std::size_t width) {
    std::string column = detail::printable(name);
    column.resize(std::max(width, column.size()), ' ');
    return column;
}

std::string right_aligned(std::string_view text) {
    return std::string(number_width - std::min(text.size(), number_width - 1), ' ').append(text);
}

std::string number_column(std::optional<double> number, const Diagnostic& source) {
    return right_aligned(detail::NumberText(number, source).view());
}

std::string unit_column(const Diagnostic& source) {
    return source.unit().empty() ? "" : ' ' + detail::printable(source.unit());
}

}  // namespace

std::string format_table(const Store& store, const PathFilter& filter) {
    constexpr std::string_view path_heading = "path";
    const Selection selection = select(store, filter);
    const std::size_t path_width = std::max(selection.path_width, path_heading.size());

    std::string table = name_column(path_heading, path_width);
    for (const char* heading : {"current", "smoothed", "average", "max"}) table += right_aligned(heading);
    table += '\n';
    for (const Diagnostic* row : selection.diagnostics) {
        table += name_column(row->path(), path_width);
        for (const auto& number : {row->value(), row->smoothed(), row->average(), row->max()}) {
            table += number_column(number, *row);
        }
        table += unit_column(*row) + '\n';
    }
    return table;
}

LogSink::LogSink(const Store& store, LogSinkDef def)
    : store_(&store), filter_(std::move(def.filter)), write_(std::move(def.write)) {
    if (Checker(store, "LogSink").time_span("interval_seconds", def.interval_seconds)) {
        interval_seconds_ = def.interval_seconds;
    }
}

void LogSink::update(double seconds) {
    if (!Checker(*store_, "LogSink::update").finite("seconds", seconds)) return;
    if (!interval_start_ || seconds < *interval_start_) interval_start_ = seconds;

    const double elapsed = seconds - *interval_start_;
    if (elapsed < interval_seconds_) return;
    // Keeping the remainder stops the prints from drifting, and dropping whole intervals stops a burst after a stall.
    interval_start_ = interval_seconds_ > 0 ? seconds - std::fmod(elapsed, interval_seconds_) : seconds;
    print();
}

void LogSink::print() const {
    const Selection selection = select(*store_, filter_);
    for (const Diagnostic* row : selection.diagnostics) {
        std::string line = name_column(row->path(), selection.path_width);
        line += "  smoothed" + number_column(row->smoothed(), *row);
        line += "  average" + number_column(row->average(), *row);
        line += unit_column(*row);
        if (write_) {
            write_(line);
        } else {
            std::puts(line.c_str());
        }
    }
    if (!write_) std::fflush(stdout);
}

void LogSink::set_interval_seconds(double seconds) {
    if (Checker(*store_, "LogSink::set_interval_seconds").time_span("seconds", seconds)) interval_seconds_ = seconds;
}

void LogSink::set_filter(PathFilter filter) {
    filter_ = std::move(filter);
}

}  // namespace strobe::diagnostics

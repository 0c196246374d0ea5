#include "tabs.hpp"

namespace strobe::diagnostics::ui {

void Exporter::begin() {
    outcome_.clear();
    has_failed_ = false;
    seconds_left_ = 8;
}

void Exporter::write(const View& view, std::string_view suffix, std::string_view contents) {
    if (has_failed_) return;
    const std::string path = std::string(view.settings.export_prefix).append(suffix);
    const Result<std::size_t> written = write_file(path, contents);
    has_failed_ = !written;
    if (has_failed_) {
        outcome_.append(outcome_.empty() ? "Export failed: " : ", but ").append(written.error().message);
    } else {
        outcome_.append(outcome_.empty() ? "Wrote " : ", ").append(detail::printable(path));
    }
}

void Exporter::export_all(const View& view) {
    begin();
    if (view.history != nullptr) write(view, "-trace.json", to_chrome_trace(*view.history, view.spikes()));
    write(view, "-store.csv", to_csv(view.store));
    write(view, "-store.json", to_json(view.store));
}

void Exporter::export_spike(const View& view, const Spike& spike) {
    begin();
    write(view, std::string("-spike-").append(std::to_string(spike.step_number)).append(".json"),
          to_chrome_trace(spike));
}

void Exporter::draw_outcome() {
    if (seconds_left_ <= 0) return;
    // A failure stays until the next try.
    if (!has_failed_) seconds_left_ -= ImGui::GetIO().DeltaTime;
    widgets::wrapped_text(outcome_, has_failed_ ? widgets::alarm_colour() : widgets::good_colour());
}

}  // namespace strobe::diagnostics::ui

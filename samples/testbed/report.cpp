#include "testbed/report.hpp"

#include "testbed/files/saved_files.hpp"
#include "testbed/recording.hpp"

#include <strobe/diagnostics/detail/text.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <iomanip>
#include <ostream>
#include <sstream>
#include <string_view>
#include <vector>

namespace strobe::testbed {
namespace {

/// With a decimal point in every locale.
std::string fixed(double value, int places) {
    std::array<char, 64> text{};
    char* end = std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed, places).ptr;
    return {text.data(), end};
}

/// To a millionth, with no trailing zeros: counters stay whole, and times in ms keep their nanoseconds.
std::string number(double value) {
    std::string text = fixed(value, 6);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

std::string hexadecimal(std::uint64_t value) {
    std::ostringstream text;
    text << std::hex << std::setfill('0') << std::setw(16) << value;
    return text.str();
}

void print_row(std::ostream& out, const std::string& name, std::initializer_list<std::string> cells) {
    out << std::left << std::setw(34) << name << std::right;
    for (const std::string& cell : cells) out << ' ' << std::setw(11) << cell;
    out << '\n';
}

void print_heading(std::ostream& out, const Report& report) {
    const auto count = [](int n, const char* noun) { return std::to_string(n) + " " + noun + (n == 1 ? "" : "s"); };
    out << report.scene << ": " << count(report.steps, "step") << " of " << count(report.substeps, "substep") << " on "
        << count(report.threads, "thread") << "\n\n";
}

void print_timers(std::ostream& out, const Report& report) {
    // As in a sum: the stages, and then their total.
    std::vector<std::string_view> summed;
    summed.reserve(stage_count + 1);
    for (std::size_t stage = 0; stage < stage_count; ++stage) summed.push_back(stage_path(static_cast<Stage>(stage)));
    summed.emplace_back("step");

    const auto timer_at = [&](std::string_view path) { return *std::ranges::find(report.series, path, &Series::path); };
    const auto print = [&](const Series& timer, const std::string& share) {
        print_row(out, timer.path, {fixed(report.mean(timer), 4), fixed(timer.max, 4), share});
    };
    const double total = timer_at("step").sum;

    print_row(out, "stage", {"mean ms", "max ms", "of step"});
    for (const std::string_view path : summed) {
        const Series timer = timer_at(path);
        print(timer, fixed(total > 0 ? 100 * timer.sum / total : 0, 1) + "%");
    }
    for (const Series& series : report.series) {
        if (series.is_timer && std::ranges::count(summed, series.path) == 0) print(series, "outside");
    }
}

void print_counters(std::ostream& out, const Report& report) {
    print_row(out, "counter", {"mean", "max", "last"});
    for (const Series& series : report.series) {
        // Those outside a group, the step's number and length, are in the heading.
        if (series.is_timer || series.path.find('/') == std::string::npos) continue;
        print_row(out, series.path,
                  {fixed(report.mean(series), series.path.starts_with("quality/") ? 6 : 1), number(series.max),
                   number(series.last)});
    }
}

void print_saved_spikes(std::ostream& out, const Report& report) {
    for (const std::string& path : report.saved_spikes) out << "Saved " << diagnostics::detail::printable(path) << '\n';
}

void print_json_series(std::ostream& out, const Report& report, bool timers) {
    const char* separator = "{\n";
    for (const Series& series : report.series) {
        if (series.is_timer != timers) continue;
        out << std::exchange(separator, ",\n") << "    " << std::quoted(series.path)
            << ": {\"mean\": " << number(report.mean(series)) << ", \"max\": " << number(series.max)
            << ", \"last\": " << number(series.last) << "}";
    }
    out << "\n  }";
}

template <int D>
void run(const scenes::Builder<D>& build, const Options& options, int steps, Report& report) {
    scenes::Run<D> scene(build, {.threads = options.threads}, recorder_for(options));
    std::optional<Error> saving_error;
    const auto note_saved = [&](const diagnostics::SavedSpike& saved) {
        if (!saved.path.empty()) report.saved_spikes.push_back(saved.path);
        if (saved.error.code != ErrorCode::None) saving_error = saved.error;
    };
    diagnostics::SpikeSaver saver({.folder = options.save_spikes.value_or(""), .on_saved = note_saved});
    if (options.substeps) scene.world.set_substeps(*options.substeps);
    scene.world.set_profile_level(options.profile_level());
    while (report.steps < steps && scene.step({.action = options.hold_space})) {
        report.add_step(scene.world.stats());
        if (!options.why && !options.trace && !options.save_spikes) continue;
        const diagnostics::Spike* spike = report.recorder.record(scene.world);
        // With no frames to keep up with, it can wait and lose none.
        if (spike != nullptr && options.save_spikes && saver.save(scene.world, *spike)) saver.wait();
    }
    if (options.why) report.last_step = diagnostics::diagnose(scene.world);
    report.threads = scene.world.threads();
    report.substeps = scene.world.substeps();
    report.state_hash = scene.world.state_hash();
    report.error_count = scene.world.error_count();
    report.failure = save_files(scene, options.save_world, options.save_recording);
    if (!report.failure) report.failure = saving_error;
    if (!scene.replay) return;
    report.mark = scene.played.mark();
    if (options.why && !options.steps) report.proof = diagnostics::prove(scene.played, {.threads = options.threads});
    const std::string mismatch = mismatch_of(*scene.replay);
    report.matches_recording = mismatch.empty();
    report.is_cut = scene.played.is_cut();
    if (report.proof && report.proof->finding == diagnostics::Finding::Unplayable)
        report.failure = {ErrorCode::InvalidData, "the recording proves nothing"};
    if (!mismatch.empty()) report.failure = {ErrorCode::InvalidData, mismatch};
}

}  // namespace

Report::Report() {
    const StepStats stats;
    for_each_stat(stats, [&]<class Value>(const Value& /*value*/, std::string_view first, auto... parts) {
        std::string path(first);
        ((path += '/', path += parts), ...);
        series.push_back({.path = path, .is_timer = !std::is_arithmetic_v<Value>});
    });
}

void Report::add_step(const StepStats& stats) {
    auto next = series.begin();
    for_each_stat(stats, [&]<class Value>(const Value& value, auto... /*parts*/) {
        Series& field = *next++;
        if constexpr (std::is_arithmetic_v<Value>) {
            field.last = static_cast<double>(value);
        } else {
            field.last = std::chrono::duration<double, std::milli>(value).count();
        }
        field.sum += field.last;
        field.max = std::max(field.max, field.last);
    });
    ++steps;
}

Report run_headless(const scenes::Scene& scene, const Options& options) {
    Report report;
    report.scene = scene.name;
    report.recorder = make_spike_recorder(options.trace.has_value());
    std::visit([&](const auto& build) { run(build, options, options.steps_for(scene), report); }, scene.build);
    return report;
}

void print_table(std::ostream& out, const Report& report) {
    print_heading(out, report);
    print_timers(out, report);
    out << '\n';
    print_counters(out, report);
    out << "\nstate hash " << hexadecimal(report.state_hash) << '\n';
    if (report.matches_recording == true && report.steps > 0)
        out << "These steps match the recording" << (report.is_cut ? ", which was cut short.\n" : ".\n");
    print_saved_spikes(out, report);
}

void print_why(std::ostream& out, const Report& report) {
    print_heading(out, report);
    if (report.mark && report.proof) {
        out << "AS RECORDED\n";
        std::istringstream note(report.mark->note);  // It may come from anywhere.
        for (std::string line; std::getline(note, line);) out << diagnostics::detail::printable(line) << '\n';
    } else {
        for (const diagnostics::Spike& spike : report.recorder.spikes()) out << "SPIKE\n" << spike.report() << '\n';
        out << "LAST STEP\n" << report.last_step.report;
    }
    print_saved_spikes(out, report);
    if (!report.proof) return;
    if (report.proof->finding == diagnostics::Finding::Proven ||
        report.proof->finding == diagnostics::Finding::Unproven)
        out << "\nAS REPLAYED\n" << report.proof->diagnosis.report;
    out << "\nPROOF\n" << report.proof->report;
}

void print_json(std::ostream& out, const Report& report) {
    // The hash is a string, since many readers would round a number of 64 bits.
    out << "{\n  \"scene\": " << std::quoted(report.scene) << ",\n  \"steps\": " << std::to_string(report.steps)
        << ",\n  \"substeps\": " << std::to_string(report.substeps)
        << ",\n  \"threads\": " << std::to_string(report.threads)
        << ",\n  \"state_hash\": " << std::quoted(hexadecimal(report.state_hash))
        << ",\n  \"error_count\": " << std::to_string(report.error_count);
    if (report.matches_recording) out << ",\n  \"matches_recording\": " << std::boolalpha << *report.matches_recording;
    out << ",\n  \"timers_ms\": ";
    print_json_series(out, report, true);
    out << ",\n  \"counters\": ";
    print_json_series(out, report, false);
    out << "\n}\n";
}

void print_list(std::ostream& out, std::span<const scenes::Scene> catalogue) {
    std::size_t width = 0;
    for (const scenes::Scene& scene : catalogue) width = std::max(width, scene.name.size());
    for (const scenes::Scene& scene : catalogue) {
        out << scene.name << std::string(width - scene.name.size() + 2, ' ') << scene.description << '\n';
    }
}

void print_list_json(std::ostream& out, std::span<const scenes::Scene> catalogue) {
    out << '[';
    const char* separator = "\n";
    for (const scenes::Scene& scene : catalogue) {
        out << std::exchange(separator, ",\n") << "  {\"name\": " << std::quoted(scene.name)
            << ", \"description\": " << std::quoted(scene.description) << ", \"topic\": " << std::quoted(scene.topic)
            << '}';
    }
    out << "\n]\n";
}

}  // namespace strobe::testbed

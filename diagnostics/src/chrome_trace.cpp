#include <strobe/diagnostics/detail/text.hpp>
#include <strobe/diagnostics/detail/words.hpp>
#include <strobe/diagnostics/export.hpp>

#include "json.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <type_traits>
#include <utility>
#include <vector>

namespace strobe::diagnostics {
namespace {

/// The format's unit. A double keeps every nanosecond of a trace that is weeks long. A negative time is written as 0.
double trace_microseconds(Duration time) {
    return std::chrono::duration<double, std::micro>(std::max(time, Duration::zero())).count();
}

/// Writes steps in the order in which they were taken. Tracy needs each lane by start time, with parents first.
class TraceWriter {
public:
    explicit TraceWriter(std::span<const Spike> spikes) : spikes_(spikes) {
        add_event("M", "process_name", 0, {{"args", {{"name", "Strobe"}}}});
        name_lane(0);
    }

    void add(const StepRecord& step) {
        if (!origin_) origin_ = step.begin;
        const Duration begin = step.begin - *origin_;
        end_ = std::max(end_, begin + std::max(step.stats.step, Duration::zero()));
        add_step_slice(step.stats, begin);
        add_stage_slices(step, begin);
        add_counters(step.stats, begin);
        for (const Spike& spike : spikes_) {
            if (spike.serial == step.serial) add_marker(spike, begin);
        }
    }

    std::string finish() && {
        // chrome://tracing draws a track only as far as its last sample, so a steady counter would be blank.
        for (const Track& track : tracks_) add_sample(track, end_);
        return std::move(text_.append("]}\n"));
    }

private:
    /// A timer or a counter.
    struct Track {
        std::string name;
        std::optional<double> last_value{};
    };

    /// Each event becomes text at once, since a tree of the whole trace would take many times the memory.
    void add_event(std::string_view phase, std::string_view name, int worker, const Json& fields) {
        // Perfetto takes thread 0 for the idle task.
        Json event{{"ph", phase}, {"name", name}, {"pid", 1}, {"tid", std::int64_t{worker} + 1}};
        for (const auto& field : fields.items()) event[field.key()] = field.value();
        text_.append(text_.ends_with('[') ? "\n" : ",\n").append(json_text(event));
    }

    void name_lane(int worker) {
        if (!lanes_.insert(worker).second) return;
        const std::string name =
            std::string("worker ").append(std::to_string(worker)).append(worker == 0 ? " (calls step)" : "");
        add_event("M", "thread_name", worker, {{"args", {{"name", name}}}});
        add_event("M", "thread_sort_index", worker, {{"args", {{"sort_index", worker}}}});
    }

    /// A timer is a sum over substeps and so is no slice, but it can be read here at any level.
    void add_step_slice(const StepStats& stats, Duration begin) {
        Json arguments{{"step_number", stats.step_number}};
        for (std::size_t index = 0; index < stage_count; ++index) {
            const auto stage = static_cast<Stage>(index);
            if (stats.time_in(stage) == Duration::zero()) continue;
            arguments[std::string(stage_path(stage)).append("_ms")] = detail::milliseconds(stats.time_in(stage));
        }
        add_event("X", "step", 0,
                  {{"cat", "step"},
                   {"ts", trace_microseconds(begin)},
                   {"dur", trace_microseconds(stats.step)},
                   {"args", std::move(arguments)}});
    }

    /// A clock that is uneven between threads must not break the nesting, so each slice is kept within its step, and
    /// after the one before.
    void add_stage_slices(const StepRecord& step, Duration step_begin) {
        const Duration length = std::max(step.stats.step, Duration::zero());
        int worker = 0;
        Duration reached{};
        for (const Slice& slice : step.slices) {
            if (std::exchange(worker, slice.worker) != slice.worker) reached = {};
            const Duration begin = std::clamp(slice.begin, reached, length);
            reached = std::clamp(slice.end, begin, length);
            if (reached == begin) continue;
            name_lane(worker);
            add_event("X", stage_path(slice.stage), worker,
                      {{"cat", "stage"},
                       {"ts", trace_microseconds(step_begin + begin)},
                       {"dur", trace_microseconds(reached - begin)}});
        }
    }

    void add_counters(const StepStats& stats, Duration begin) {
        std::size_t index = 0;
        for_each_stat(stats, [&]<class Value>(const Value& value, auto... parts) {
            if constexpr (std::is_arithmetic_v<Value>) {
                add_counter(index++, {parts...}, "", static_cast<double>(value), begin);
            } else {
                add_counter(index++, {parts...}, "_ms", detail::milliseconds(value), begin);
            }
        });
    }

    /// chrome://tracing tells tracks apart by the event's name alone, and Tracy by the key, so both are the whole path.
    void add_counter(std::size_t index, std::initializer_list<std::string_view> parts, std::string_view suffix,
                     double value, Duration time) {
        if (index == tracks_.size()) {
            std::string path;
            for (const std::string_view part : parts) path = detail::join_path(path, part);
            tracks_.push_back({path.append(suffix)});
        }
        Track& track = tracks_[index];
        // A track holds its value until it is given another.
        if (std::exchange(track.last_value, value) != value) add_sample(track, time);
    }

    void add_sample(const Track& track, Duration time) {
        add_event("C", track.name, 0, {{"ts", trace_microseconds(time)}, {"args", {{track.name, *track.last_value}}}});
    }

    void add_marker(const Spike& spike, Duration time) {
        add_event("i", std::string("spike: ").append(spike.diagnosis.summary), 0,
                  {{"s", "p"}, {"ts", trace_microseconds(time)}, {"args", {{"report", spike.diagnosis.report}}}});
    }

    std::span<const Spike> spikes_;
    std::string text_ = R"({"displayTimeUnit":"ms","traceEvents":[)";
    std::optional<Duration> origin_;
    Duration end_{};
    std::set<int> lanes_;
    std::vector<Track> tracks_;
};

}  // namespace

std::string to_chrome_trace(const StepHistory& history, std::span<const Spike> spikes) {
    TraceWriter writer(spikes);
    for (std::size_t index = 0; index < history.size(); ++index) writer.add(*history.step(index));
    return std::move(writer).finish();
}

std::string to_chrome_trace(const Spike& spike) {
    TraceWriter writer({&spike, 1});
    for (const StepRecord& step : spike.steps) writer.add(step);
    return std::move(writer).finish();
}

}  // namespace strobe::diagnostics

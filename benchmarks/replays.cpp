#include "replays.hpp"

#include <strobe/bench.hpp>
#include <strobe/diagnostics/detail/text.hpp>
#include <strobe/diagnostics/detail/words.hpp>
#include <strobe/diagnostics/step_costs.hpp>
#include <strobe/replay.hpp>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <limits>
#include <map>
#include <set>

namespace strobe::bench {
namespace {

/// Adds the counters `bodies/PART/NAME`: the milliseconds a step that each group of bodies costs in each part of it.
template <int D>
void report_bodies(benchmark::State& state, const Recording<D>& recording, const ReplayDef& def) {
    namespace words = diagnostics::detail;
    Replay<D> replay(recording, def);
    replay.world().set_profile_level(ProfileLevel::Detail);
    std::map<std::string, Duration> totals;
    const auto add = [&](std::string_view part, std::string_view name, Duration time) {
        if (time > Duration::zero())
            totals[std::string("bodies/").append(part).append("/").append(words::printable(name))] += time;
    };
    for (std::int64_t step = 0; step < state.iterations() && replay.step(); ++step) {
        const diagnostics::StepCosts costs = diagnostics::step_costs(replay.world());
        for (const diagnostics::GroupCost& group : costs.groups) {
            const words::ByPart<Duration> times = words::part_times(group.parts);
            for (std::size_t part = 0; part < words::charged_part_count; ++part)
                add(words::part_name(static_cast<words::Part>(part)), group.name, times[part]);
        }
        for (const EditCost& edit : costs.edits)
            add(edit.call == "Character::move" ? "characters" : "edits", edit.name, edit.time);
    }
    for (const auto& [counter, time] : totals)
        state.counters[counter] = words::milliseconds(time) / static_cast<double>(state.iterations());
}

/// An iteration is a step, with the edits and queries before it.
template <int D>
std::string time_replay(benchmark::State& state, const Recording<D>& recording, const ReplayDef& def) {
    Replay<D> replay(recording, def);
    StepRecorder recorder;
    for ([[maybe_unused]] const auto iteration : state) {
        count_iteration(state, time_of([&] { replay.step(); }));
        recorder.add(replay.world().stats());
    }
    recorder.report(state);
    // The gate asks for these only after a failure, since they take far longer than the run.
    if (std::getenv("STROBE_BENCH_BODIES") != nullptr)
        report_bodies(state, recording, def);  // NOLINT(concurrency-mt-unsafe)
    // Another release may give other results, and the gate should then say what that did to the work.
    if (const std::optional<std::int64_t> step = replay.first_difference())
        state.SetLabel("differs from its recording at step " + std::to_string(*step));
    return replay.error().message;
}

template <int D>
std::optional<Error> add_recording(Cases& cases, const std::string& name, std::span<const std::byte> bytes) {
    const Result<Recording<D>> recording = Recording<D>::from_bytes(bytes);
    if (!recording) return recording.error();
    if (recording->step_count() == 0) return Error{ErrorCode::InvalidData, "it has no steps"};
    const std::int64_t most = cases.options().steps.value_or(std::numeric_limits<int>::max());
    const auto steps = static_cast<int>(std::min(recording->step_count(), most));
    for (const int threads : cases.options().threads) {
        const ReplayDef def{.threads = threads, .simd = cases.options().simd};
        cases.add({D, name, "replay", threads, steps},
                  [played = *recording, def](benchmark::State& state) { return time_replay(state, played, def); });
    }
    return std::nullopt;
}

std::optional<Error> add_file(Cases& cases, const std::string& path) {
    const Result<std::vector<std::byte>> bytes = read_bytes(path);
    if (!bytes) return bytes.error();
    const Result<BytesInfo> info = inspect_bytes(*bytes);
    const auto add = info && info->dimensions == 2 ? add_recording<2> : add_recording<3>;
    std::optional<Error> error = add(cases, std::filesystem::path(path).stem().string(), *bytes);
    if (error) error->message = "cannot replay '" + path + "': " + error->message;
    return error;
}

}  // namespace

void add_replay_cases(Cases& cases) {
    std::set<std::filesystem::path> names;
    for (const std::string& path : cases.options().replays) {
        if (!names.insert(std::filesystem::path(path).stem()).second)
            cases.refuse("cannot replay '" + path + "': an earlier recording has the same name");
        if (const std::optional<Error> error = add_file(cases, path)) cases.refuse(error->message);
    }
}

}  // namespace strobe::bench

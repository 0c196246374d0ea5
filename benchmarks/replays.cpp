#include "replays.hpp"

#include <strobe/bench.hpp>
#include <strobe/replay.hpp>

#include <algorithm>
#include <filesystem>
#include <limits>
#include <set>

namespace strobe::bench {
namespace {

/// An iteration is a step, with the edits and queries before it.
template <int D>
std::string time_replay(benchmark::State& state, const Recording<D>& recording, int threads) {
    Replay<D> replay(recording, {.threads = threads});
    StepRecorder recorder;
    for ([[maybe_unused]] const auto iteration : state) {
        count_iteration(state, time_of([&] { replay.step(); }));
        recorder.add(replay.world().stats());
    }
    recorder.report(state);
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
        cases.add({D, name, "replay", threads, steps}, [played = *recording, threads](benchmark::State& state) {
            return time_replay(state, played, threads);
        });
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

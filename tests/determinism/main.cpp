// Plays the scenes in many setups, and compares each one's hash with the recorded one.

#include <algorithm>
#include <array>
#include <cstdio>
#include <fstream>
#include <sstream>
#include <vector>

#include "scenes.hpp"
#include "support/schedulers.hpp"

namespace strobe::test {
namespace {

constexpr const char* usage = R"(Usage: strobe-determinism HASHES [--few | --once | --record]

Checks the scenes against the file HASHES, on each instruction set with 1, 2, 3 and 8 threads.
  --few     One run on each instruction set, for emulators and sanitizers.
  --once    One run, for unoptimised builds.
  --record  Rewrites HASHES, if all runs agree with each other.
)";

#if defined(__wasm__)
constexpr bool has_threads = false;
#else
constexpr bool has_threads = true;
#endif

enum class Breadth : std::uint8_t { Once, Few, All };

struct Trial {
    Setup setup{};
    bool uses_scheduler = false;  ///< The world's own pool has no more threads than cores, and this has.
    bool has_awkward_float_mode = false;

    [[nodiscard]] std::string text() const {
        constexpr std::array simds{"auto", "scalar", "SSE2", "AVX2", "NEON", "SIMD128", "AVX-512"};
        constexpr std::array levels{"off", "stages", "detail"};
        return std::string(simds.at(static_cast<std::size_t>(setup.simd))) + ", " + std::to_string(setup.threads) +
               (uses_scheduler ? " scheduled" : "") + (setup.threads == 1 ? " thread" : " threads") + ", profile " +
               levels.at(static_cast<std::size_t>(setup.level)) + (has_awkward_float_mode ? ", rounding up" : "");
    }
};

/// The first is the one whose tally shows what the scenes cover.
std::vector<Trial> plan_trials(Breadth breadth) {
    constexpr std::array levels{ProfileLevel::Detail, ProfileLevel::Off, ProfileLevel::Stages};
    constexpr std::array thread_counts{1, 2, 3, 8};
    std::vector<Trial> trials{{.setup = {.level = ProfileLevel::Detail}}};
    if (breadth == Breadth::Once) return trials;
    if (!has_threads) {
        trials.push_back({.setup = {.simd = Simd::Scalar, .level = ProfileLevel::Off}});
        return trials;
    }

    // Levels rotate, so that each meets each instruction set and each thread count.
    std::size_t row = 0;
    for (const Simd simd : {Simd::Scalar, Simd::Sse2, Simd::Avx2, Simd::Avx512, Simd::Neon}) {
        if (!is_supported(simd)) continue;
        for (std::size_t column = 0; column < thread_counts.size(); ++column) {
            if (breadth == Breadth::Few && column != 3 - row) continue;
            const Setup setup{.simd = simd, .threads = thread_counts[column], .level = levels[(row + 2 * column) % 3]};
            trials.push_back({setup, setup.threads > 2, (row + column) % 2 == 1 && row != 1});
        }
        ++row;
    }
    if (breadth == Breadth::All) {
        for (const int threads : {3, 8}) trials.push_back({.setup = {.threads = threads}});
    }
    return trials;
}

/// A line for each scene, which is empty if it was left out.
using Hashes = std::vector<std::string>;

template <int D>
void play_scenes(const Setup& setup, Hashes& hashes, Tally& tally) {
    for (const Scene<D>& scene : scenes<D>()) {
        if (scene.is_long && setup.threads > 2) {
            hashes.emplace_back();
            continue;
        }
        Run<D> run(setup, tally);
        scene.play(run);
        std::ostringstream line;
        line << D << "d/" << scene.name << ' ' << std::hex << run.finish();
        hashes.push_back(line.str());
    }
}

struct Outcome {
    Hashes hashes;
    std::array<Tally, 2> tallies;  ///< For 2D and 3D.
};

Outcome play(const Trial& trial) {
    Setup setup = trial.setup;
    ThreadScheduler scheduler(trial.uses_scheduler ? setup.threads - 1 : 0);
    if (trial.uses_scheduler) setup.scheduler = &scheduler;

    std::fenv_t environment;
    std::fegetenv(&environment);
    if (trial.has_awkward_float_mode) set_awkward_float_mode();
    Outcome outcome;
    play_scenes<2>(setup, outcome.hashes, outcome.tallies[0]);
    play_scenes<3>(setup, outcome.hashes, outcome.tallies[1]);
    std::fesetenv(&environment);
    return outcome;
}

class Judge {
public:
    void check_hashes(const Hashes& actual, const Hashes& expected) {
        if (actual.size() != expected.size()) fail("the number of scenes is not that of the hashes");
        for (std::size_t i = 0; i < std::min(actual.size(), expected.size()); ++i) {
            if (!actual[i].empty() && actual[i] != expected[i]) fail("got " + actual[i] + ", expected " + expected[i]);
        }
    }

    void check_tally(const Tally& tally, const std::string& dimensions, bool must_cover_all) {
        for (const auto& [what, count] : tally) {
            const bool is_fault = what == "errors" || what == "changed float modes" || what == "futures that differed";
            if (what == "slices worked by helpers") {
                helped_ += count;
            } else if (is_fault ? count != 0 : must_cover_all && count == 0) {
                fail(dimensions + " has " + std::to_string(count).append(" ").append(what));
            }
        }
    }

    void check_helpers_worked() {
        if (helped_ == 0) fail("no helper ever took any work");
    }
    [[nodiscard]] bool passed() const { return passed_; }

private:
    void fail(const std::string& fault) {
        std::printf("  FAILED: %s\n", fault.c_str());
        passed_ = false;
    }

    std::int64_t helped_ = 0;
    bool passed_ = true;
};

Hashes read_hashes(const char* path) {
    Hashes hashes;
    std::ifstream file(path);
    for (std::string scene, hash; file >> scene >> hash;) hashes.push_back(scene.append(" ").append(hash));
    return hashes;
}

bool write_hashes(const char* path, const Hashes& hashes) {
    std::ofstream file(path, std::ios::binary);
    for (const std::string& line : hashes) file << line << '\n';
    return file.flush().good();
}

bool check(const char* path, Breadth breadth, bool records) {
    Hashes expected = read_hashes(path);
    if (expected.empty() && !records) {
        std::printf("Cannot read hashes from %s\n", path);
        return false;
    }
    Judge judge;
    bool is_first = true;
    for (const Trial& trial : plan_trials(breadth)) {
        std::printf("%s\n", trial.text().c_str());
        std::fflush(stdout);
        const Outcome outcome = play(trial);
        if (is_first) {
            for (const std::string& line : outcome.hashes) std::printf("  %s\n", line.c_str());
            if (records) expected = outcome.hashes;
        }
        judge.check_hashes(outcome.hashes, expected);
        judge.check_tally(outcome.tallies[0], "2D", is_first);
        judge.check_tally(outcome.tallies[1], "3D", is_first);
        is_first = false;
    }
    if (has_threads && breadth != Breadth::Once) judge.check_helpers_worked();

    if (!judge.passed()) {
        std::puts("If results were meant to change, and all runs agree, build the target record-hashes.");
        return false;
    }
    if (records && !write_hashes(path, expected)) {
        std::printf("Cannot write %s\n", path);
        return false;
    }
    std::puts(records ? "Recorded." : "All runs gave the recorded hashes.");
    return true;
}

}  // namespace
}  // namespace strobe::test

int main(int argc, char** argv) {
    using strobe::test::Breadth;
    const std::string_view option = argc == 3 ? argv[2] : "";
    if (argc != 2 && option != "--few" && option != "--once" && option != "--record") {
        std::fputs(strobe::test::usage, stderr);
        return 2;
    }
    const Breadth breadth = option == "--once" ? Breadth::Once : option == "--few" ? Breadth::Few : Breadth::All;
    return strobe::test::check(argv[1], breadth, option == "--record") ? 0 : 1;
}

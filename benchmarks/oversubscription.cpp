// What it costs to ask for more threads than there are cores: the time of a scene on eight threads over that on two.

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>

#include "scenes/benchmark_scenes.hpp"
#include "support/schedulers.hpp"

namespace strobe::bench {
namespace {

constexpr int steps = 60;
constexpr int rounds = 3;

/// The same scene on two of the world's own threads, on eight, and on eight of a scheduler's. The three take turns, a
/// few steps at a time, so that a change in the machine's speed reaches all alike.
template <int D>
std::array<double, 2> time_ratios(const scenes::Blueprint<D>& blueprint) {
    test::ThreadScheduler scheduler(7, 0);  // It does not say how many threads can run at once, as by default.
    std::array worlds{World<D>({.threads = 2}), World<D>({.threads = 8}),
                      World<D>({.threads = 8, .scheduler = &scheduler})};
    for (World<D>& world : worlds) scenes::build(blueprint, world);

    constexpr int steps_in_a_turn = 10;
    std::array<std::chrono::duration<double>, 3> times{};
    for (std::size_t turn = 0; turn < steps / steps_in_a_turn; ++turn) {
        for (std::size_t place = 0; place < worlds.size(); ++place) {
            const std::size_t i = (turn + place) % worlds.size();  // Each goes first equally often.
            const auto start = std::chrono::steady_clock::now();
            for (int step = 0; step < steps_in_a_turn; ++step) worlds[i].step(blueprint.time_step);
            times[i] += std::chrono::steady_clock::now() - start;
        }
    }
    return {times[1] / times[0], times[2] / times[0]};
}

template <int D>
void print_row(const char* name) {
    const scenes::Blueprint<D> blueprint = scenes::find_benchmark_scene<D>(name)->describe(1);
    std::array<std::array<double, rounds>, 2> ratios{};
    for (std::size_t round = 0; round < rounds; ++round) {
        const auto [pooled, scheduled] = time_ratios(blueprint);
        ratios[0][round] = pooled;
        ratios[1][round] = scheduled;
    }
    for (auto& column : ratios) std::ranges::sort(column);
    std::printf("| `%dd/%s` | %.2f | %.2f |\n", D, name, ratios[0][rounds / 2], ratios[1][rounds / 2]);
    std::fflush(stdout);
}

}  // namespace
}  // namespace strobe::bench

int main() {
    std::puts("| Scene | Own pool | Scheduler |\n|---|---|---|");
    for (const char* name : {"pyramid", "pyramids", "pile", "net"}) {
        strobe::bench::print_row<2>(name);
        strobe::bench::print_row<3>(name);
    }
}

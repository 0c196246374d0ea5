#include "probes/probes.hpp"

#include <array>
#include <deque>

namespace strobe::bench {
namespace {

/// The work of one step on two threads.
struct Occupancy {
    Duration busy{};                            ///< Summed over both.
    std::array<Duration, stage_count> alone{};  ///< The part of it during which the other thread did nothing.
};

Occupancy occupancy_of(const Timeline& timeline) {
    Occupancy occupancy;
    for (const Slice& slice : timeline.slices) {
        if (slice.stage == Stage::Wait) continue;
        Duration alone = slice.end - slice.begin;
        occupancy.busy += alone;
        for (const Slice& other : timeline.slices) {
            if (other.worker == slice.worker || other.stage == Stage::Wait) continue;
            alone -= std::max(std::min(slice.end, other.end) - std::max(slice.begin, other.begin), Duration{});
        }
        occupancy.alone[static_cast<std::size_t>(slice.stage)] += alone;
    }
    return occupancy;
}

/// It claims many threads and runs no job, so the stepping thread does every thread's share itself.
struct IdleScheduler final : Scheduler {
    void submit(Job /*job*/) override {}
    [[nodiscard]] int concurrency() const override { return 64; }
};

/// The work of all threads together, over that of one thread alone. It grows by what each thread repeats, and by
/// dividing the work up. Measuring it takes one core, so it leaves out the time for data to pass between cores.
template <int D>
void count_divided_work(benchmark::State& state, const scenes::BenchmarkScene<D>& scene, float size) {
    constexpr std::array thread_counts{1, 2, 4, 8, 16};
    constexpr benchmark::IterationCount most_steps = 100;
    IdleScheduler scheduler;
    std::deque<ProbedWorld<D>> worlds;
    for (const int threads : thread_counts)
        worlds.emplace_back(scene, size, WorldDef<D>{.threads = threads, .scheduler = &scheduler});

    std::array<Samples, thread_counts.size()> ratios;
    for (benchmark::IterationCount step = 0; step < std::min(state.max_iterations, most_steps); ++step) {
        const double alone = milliseconds(worlds.front().timed_advance());
        for (std::size_t i = 1; i < worlds.size(); ++i)
            ratios.at(i).add(milliseconds(worlds[i].timed_advance()) / alone);
    }
    for (std::size_t i = 1; i < worlds.size(); ++i)
        state.counters["divided/" + std::to_string(thread_counts.at(i))] = ratios.at(i).median();
}

/// The share of a step's work that one thread did alone, which is the serial share of Amdahl's law. A helper that
/// comes late or is held up counts too, so on a busy machine this is an upper bound: see how
/// many of the steps were helped at all.
template <int D>
std::string probe_serial_share(benchmark::State& state, const scenes::BenchmarkScene<D>& scene, float size) {
    ProbedWorld<D> world(scene, size, {.threads = 2});
    world.set_profile_level(ProfileLevel::Detail);
    Samples shares;
    double helped_steps = 0;
    std::vector<Samples> stage_shares(stage_count);
    for ([[maybe_unused]] const auto iteration : state) {
        count_iteration(state, world.timed_advance());
        const Occupancy occupancy = occupancy_of(world.timeline());
        double share = 0;
        for (std::size_t stage = 0; stage < stage_count; ++stage) {
            const double part = milliseconds(occupancy.alone[stage]) / milliseconds(occupancy.busy);
            stage_shares[stage].add(part);
            share += part;
        }
        shares.add(share);
        helped_steps += std::ranges::any_of(world.timeline().slices, &Slice::worker) ? 1 : 0;
    }
    state.counters["serial_share"] = shares.median();
    state.counters["helped_share"] = {helped_steps, benchmark::Counter::kAvgIterations};
    for (std::size_t stage = 0; stage < stage_count; ++stage) {
        state.counters["serial/" + std::string(stage_path(static_cast<Stage>(stage)))] = stage_shares[stage].median();
    }
    count_divided_work(state, scene, size);
    return world.timeline().slices.empty() ? "the world recorded no timeline" : world.failure();
}

template <int D>
void add_serial_share_probes_in(Cases& cases) {
    for (const auto list : {scenes::benchmark_scenes<D>(), scenes::further_scenes<D>()}) {
        for (const scenes::BenchmarkScene<D>& scene : list) {
            if (scene.times_rays || scene.name == "metropolis") continue;
            add_probe(cases, scene, "serial_share", probe_serial_share<D>, 2);
        }
    }
}

}  // namespace

void add_serial_share_probes(Cases& cases) {
    add_serial_share_probes_in<2>(cases);
    add_serial_share_probes_in<3>(cases);
}

}  // namespace strobe::bench

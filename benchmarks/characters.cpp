#include "characters.hpp"

#include "cases.hpp"
#include "scenes/benchmark_scenes.hpp"
#include "scenes/blueprint_props.hpp"

#include <strobe/bench.hpp>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace strobe::bench {
namespace {

using constants::pi;

/// A circle that one character walks round. No two meet, so an engine whose characters do not see each other has the
/// same paths to find.
struct Round {
    static constexpr float radius = 2;
    static constexpr float spacing = 5.5f;

    Position3 start{};
    float heading = 0;  ///< At the start, in radians about y.
    float speed = 0;    ///< In m/s.

    [[nodiscard]] Vec3 wish_at(float time) const {
        const float angle = heading + speed / radius * time;
        return Vec3{-scenes::sine(angle), 0, scenes::cosine(angle)} * speed;
    }
};

/// They fill a square, and start a little above the ground.
std::vector<Round> plan_rounds(const scenes::Blueprint<3>& terrain, float size) {
    const int count = std::max(1, static_cast<int>(std::lround(500 * size)));
    const int side = static_cast<int>(std::ceil(std::sqrt(count)));
    scenes::SceneRandom random;
    std::vector<Round> rounds;
    for (int i = 0; i < count; ++i) {
        Round round{.heading = random.uniform(-pi, pi), .speed = random.uniform(1.5f, 6)};
        round.start = Vec3{scenes::centred(i % side, side), 0, scenes::centred(i / side, side)} * Round::spacing +
                      Vec3{scenes::cosine(round.heading), 0, scenes::sine(round.heading)} * Round::radius;
        round.start.y = terrain.ground_height(round.start) + 0.1f;
        rounds.push_back(round);
    }
    return rounds;
}

/// The scene `3d/terrain`, with only its first body: the mesh. One below the standard size could be too narrow.
scenes::Blueprint<3> bare_terrain(float size) {
    scenes::Blueprint<3> terrain = scenes::find_benchmark_scene<3>("terrain")->describe(std::max(size, 1.0f));
    terrain.bodies.resize(1);
    return terrain;
}

}  // namespace

std::string run_characters(benchmark::State& state, float size, const Engine<3>& engine) {
    constexpr int landing_steps = 30;
    const scenes::Blueprint<3> terrain = bare_terrain(size);
    const std::vector<Round> rounds = plan_rounds(terrain, size);
    std::vector<Position3> places;
    places.reserve(rounds.size());
    for (const Round& round : rounds) places.push_back(round.start);
    const std::unique_ptr<Crowd> crowd = engine.create_crowd(terrain, places);
    std::vector<Vec3> wishes(rounds.size());
    for (int step = 0; step < landing_steps; ++step) crowd->step(wishes);

    StepRecorder recorder;
    Duration worst{};
    float time = 0;
    double grounded = 0;
    double asked = 0;
    double walked = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        for (std::size_t i = 0; i < rounds.size(); ++i) wishes[i] = rounds[i].wish_at(time);
        const Duration frame = time_of([&] { crowd->step(wishes); });
        count_iteration(state, frame);
        worst = std::max(worst, frame);
        if (const StepStats* stats = crowd->stats()) recorder.add(*stats);

        time += terrain.time_step;
        for (std::size_t i = 0; i < rounds.size(); ++i) {
            const Position3 feet = crowd->feet(i);
            const Vec3 way = feet - std::exchange(places[i], feet);
            walked += std::hypot(double{way.x}, double{way.z});
            asked += double{rounds[i].speed * terrain.time_step};
            grounded += crowd->is_grounded(i) ? 1 : 0;
        }
    }
    recorder.report(state);
    const auto fallen = std::ranges::count_if(
        places, [&](const Position3& feet) { return !(feet.y > terrain.ground_height(feet) - 0.1f); });
    state.counters["worst_step_ms"] = milliseconds(worst);
    state.counters["quality/grounded_share"] = {grounded / static_cast<double>(rounds.size()),
                                                benchmark::Counter::kAvgIterations};
    state.counters["quality/walked_share"] = walked / asked;
    state.counters["quality/escaped_bodies"] = static_cast<double>(fallen);
    if (fallen > 0 && engine.name == "strobe") return std::to_string(fallen) + " characters fell through the ground";
    return crowd->failure();
}

}  // namespace strobe::bench

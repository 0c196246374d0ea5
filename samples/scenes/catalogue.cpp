#include "scenes/catalogue.hpp"

#include "scenes/benchmark_scenes.hpp"
#include "scenes/demos.hpp"
#include "scenes/faults.hpp"

#include <array>

namespace strobe::scenes {
namespace {

/// How a benchmark scene is shown.
struct Showing {
    std::string_view name;
    std::string_view description;
    Viewpoint view_2d;
    Viewpoint view_3d;
};

constexpr std::array showings{
    Showing{"pyramid", "Benchmark: one tall pyramid, a single island.", {{0, 45}, 64}, {{0, 26}, 40, 0.5f, 0.2f}},
    Showing{"pyramids",
            "Benchmark: 200 small pyramids, an island each. Zoom out to see them all.",
            {{0, 12}, 30},
            {{-75, 0, 0}, 30, -0.7f, 0.45f}},
    Showing{"pile",
            "Benchmark: mixed shapes settle in a bin. Watch the narrow phase's time.",
            {{0, 26}, 44},
            {{0, 4}, 15, 0.45f, 0.45f}},
    Showing{"drum",
            "Benchmark: boxes in a turning drum, where contacts never stop changing.",
            {{0, 0}, 54},
            {{0, 0}, 25, 0.4f, 0.2f}},
    Showing{"small",
            "Benchmark: 200 bodies in a drum, where a step's fixed costs count.",
            {{0, 0}, 20},
            {{0, 0}, 14.5f, 0.4f, 0.2f}},
    Showing{"net",
            "Benchmark: a curtain of 10,000 jointed balls. Its joints should stay shut.",
            {{0, -50}, 62},
            {{0, -50}, 66, 0.4f, 0.1f}},
    Showing{"chains",
            "Benchmark: 500 short chains with limited hinges fall across each other.",
            {{0, 4}, 12},
            {{16, 2, 2}, 13, 0.3f, 0.45f}},
    Showing{"hub",
            "Benchmark: one deck carries 500 boxes and 500 pendulums, more than there are colours.",
            {{-240, 3}, 10},
            {{0, 2}, 13, 0.3f, 0.15f}},
    Showing{"terrain",
            "Benchmark: 2,000 mixed bodies roll into the valleys of a chain or a mesh.",
            {{0, 3}, 14},
            {{0, 0}, 20, 0.4f, 0.5f}},
    Showing{"city",
            "Benchmark: a little traffic among 120,000 bodies at rest, which should cost next to nothing.",
            {{0, 300}, 60},
            {{0, 0}, 30, 0.4f, 0.5f}},
};

template <int D>
Script<D> build_benchmark(const BenchmarkScene<D>& scene, World<D>& world) {
    build(scene.describe(1), world);
    if constexpr (D == 2) return {};
    // Drums, and bins that stand on the ground.
    return {.is_see_through = [](const DrawnShape<D>& drawn) {
        return drawn.type == BodyType::Kinematic || (drawn.type == BodyType::Static && drawn.pose.position.y > 0);
    }};
}

template <int D>
void add_benchmarks(std::vector<Scene>& scenes) {
    for (const BenchmarkScene<D>& scene : benchmark_scenes<D>()) {
        if (scene.times_rays) continue;  // It would look like the city, standing still.
        Showing showing{};
        for (const Showing& candidate : showings) {
            if (candidate.name == scene.name) showing = candidate;
        }
        scenes.push_back(make_scene<D>(std::string(scene.name), std::string(showing.description),
                                       D == 2 ? showing.view_2d : showing.view_3d,
                                       [scene](World<D>& world) { return build_benchmark(scene, world); }));
    }
}

template <int D>
void add_all(std::vector<Scene>& scenes) {
    const auto add = [&](const char* topic, void (*add_scenes)(std::vector<Scene>&)) {
        const std::size_t first = scenes.size();
        add_scenes(scenes);
        for (Scene& scene : std::span(scenes).subspan(first)) scene.topic = topic;
    };
    add("Contacts", add_contact_demos<D>);
    add("Motion", add_motion_demos<D>);
    add("Joints", add_joint_demos<D>);
    add("Machines", add_machine_demos<D>);
    add("Vehicles", add_vehicle_demos<D>);
    add("Ragdolls", add_ragdoll_demos<D>);
    add("Water", add_fluid_demos<D>);
    add("Characters", add_character_demos<D>);
    add("Levels and shapes", add_level_demos<D>);
    add("Levels and shapes", add_solid_demos<D>);
    add("Surfaces", add_surface_demos<D>);
    add("Events and queries", add_event_demos<D>);
    add("Profiling", add_fault_demos<D>);
    add("Benchmarks", add_benchmarks<D>);
}

}  // namespace

std::vector<Scene> catalogue() {
    std::vector<Scene> scenes;
    add_all<2>(scenes);
    add_all<3>(scenes);
    return scenes;
}

const Scene* find_scene(std::span<const Scene> scenes, std::string_view name) {
    for (const Scene& scene : scenes) {
        if (scene.name == name) return &scene;
    }
    return nullptr;
}

}  // namespace strobe::scenes

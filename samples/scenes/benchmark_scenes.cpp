#include "scenes/benchmark_scenes.hpp"

#include "scenes/contact_blueprints.hpp"
#include "scenes/joint_blueprints.hpp"
#include "scenes/level_blueprints.hpp"
#include "scenes/system_blueprints.hpp"

#include <array>

namespace strobe::scenes {
namespace {

template <int D, int Vertices>
constexpr BenchmarkScene<D> hull_scene(std::string_view name) {
    return {.name = name,
            .describe = blueprints::hull_pile<D, Vertices>,
            .steps = 300,
            .quality = QualityMeasure::MeanHeight,
            .hull_vertices = Vertices};
}

}  // namespace

template <int D>
Blueprint<D> scattered_boxes(float size) {
    Blueprint<D> plan;
    plan.contacts_per_body = 0;
    const Counts counts = D == 2 ? Counts{grown(400, size, 2), grown(250, size, 2)}
                                 : Counts{grown(50, size, 3), grown(40, size, 3), grown(50, size, 3)};
    add_lattice(plan, counts, 0, {add_box(plan, {0.5f, 0.5f, 0.5f})}, 2);
    return plan;
}

MeshTriangles grid_mesh(int columns, int rows, float cell, float (*height)(const Position3&)) {
    MeshTriangles mesh;
    const auto stride = static_cast<std::uint32_t>(columns + 1);
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            Vec3 vertex = cell * Vec3{centred(column, columns + 1), 0, centred(row, rows + 1)};
            vertex.y = height(vertex);
            const auto at = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.vertices.push_back(vertex);
            if (row == rows || column == columns) continue;
            mesh.indices.insert(mesh.indices.end(), {at, at + stride, at + 1, at + 1, at + stride, at + stride + 1});
        }
    }
    return mesh;
}

MeshTriangles terrain_mesh(int columns, int rows) {
    return grid_mesh(columns, rows, blueprints::terrain_cell, blueprints::terrain_height<3>);
}

template <int D>
std::span<const BenchmarkScene<D>> benchmark_scenes() {
    static constexpr std::array scenes{
        BenchmarkScene<D>{"pyramid", blueprints::pyramid<D>, 300, QualityMeasure::Drift},
        BenchmarkScene<D>{"pyramids", blueprints::pyramids<D>, 100, QualityMeasure::Drift},
        BenchmarkScene<D>{"pile", blueprints::pile<D>, 300, QualityMeasure::MeanHeight},
        BenchmarkScene<D>{"drum", blueprints::drum<D>, 300},
        BenchmarkScene<D>{"small", blueprints::small_drum<D>, 2000},
        BenchmarkScene<D>{"net", blueprints::net<D>, 100, QualityMeasure::JointGap},
        BenchmarkScene<D>{"chains", blueprints::chains<D>, 300, QualityMeasure::JointGap},
        BenchmarkScene<D>{"hub", blueprints::hub<D>, 300, QualityMeasure::JointGap},
        BenchmarkScene<D>{"terrain", blueprints::terrain<D>, 300},
        BenchmarkScene<D>{.name = "city", .describe = blueprints::city<D>, .steps = 2000, .untimed_steps = 120},
        BenchmarkScene<D>{.name = "rays",
                          .describe = blueprints::still_city<D>,
                          .steps = 50,
                          .untimed_steps = 120,
                          .times_rays = true},
    };
    return scenes;
}

template <int D>
std::span<const BenchmarkScene<D>> further_scenes() {
    static constexpr std::array scenes{
        BenchmarkScene<D>{"compounds", blueprints::compounds<D>, 300, QualityMeasure::MeanHeight},
        hull_scene<D, (D == 2 ? 8 : 32)>("rocks"),
        hull_scene<D, (D == 2 ? 32 : 64)>("boulders"),
        BenchmarkScene<D>{
            .name = "metropolis", .describe = blueprints::metropolis<D>, .steps = 2000, .untimed_steps = 120},
    };
    return scenes;
}

std::span<const BenchmarkScene<3>> system_scenes() {
    static constexpr std::array scenes{
        BenchmarkScene<3>{.name = "cars",
                          .describe = blueprints::cars,
                          .steps = 300,
                          .quality = QualityMeasure::MeanTravel,
                          .needs_systems = true},
        BenchmarkScene<3>{.name = "ragdolls",
                          .describe = blueprints::ragdolls,
                          .steps = 200,
                          .quality = QualityMeasure::Heap,
                          .untimed_steps = 90,
                          .needs_systems = true},
    };
    return scenes;
}

template Blueprint<2> scattered_boxes<2>(float);
template Blueprint<3> scattered_boxes<3>(float);
template std::span<const BenchmarkScene<2>> further_scenes<2>();
template std::span<const BenchmarkScene<3>> further_scenes<3>();
template std::span<const BenchmarkScene<2>> benchmark_scenes<2>();
template std::span<const BenchmarkScene<3>> benchmark_scenes<3>();

}  // namespace strobe::scenes

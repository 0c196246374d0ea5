#include "probes/probes.hpp"

#include <array>

namespace strobe::bench {
namespace {

constexpr int side = 96;

int terrace_height(int x, int z) {
    if (x < 0 || z < 0 || x >= side || z >= side) return 0;
    return static_cast<int>(4 + 2.5 * std::sin(0.2 * x) * std::cos(0.17 * z));
}

/// The same ground twice: as voxels, and as a mesh of their exposed faces.
std::array<Shape3, 2> terraces() {
    constexpr int layers = 8;
    std::vector<std::uint8_t> cells;
    std::vector<Vec3> corners;
    std::vector<std::uint32_t> indices;
    for (int i = 0; i < side * layers * side; ++i) {
        const GridCell3 cell{i % side, i / side % layers, i / side / layers};
        cells.push_back(cell[1] < terrace_height(cell[0], cell[2]) ? 1 : 0);
        for (int face = 0; face < 6 && cells.back() != 0; ++face) {
            const int axis = face / 2;
            GridCell3 beyond = cell;
            beyond[static_cast<std::size_t>(axis)] += face % 2 == 0 ? -1 : 1;
            if (beyond[1] < terrace_height(beyond[0], beyond[2])) continue;
            const auto first = static_cast<std::uint32_t>(corners.size());
            for (const Vec2 step : {Vec2{0, 0}, Vec2{1, 0}, Vec2{1, 1}, Vec2{0, 1}}) {
                Vec3& corner = corners.emplace_back(static_cast<float>(cell[0]), static_cast<float>(cell[1]),
                                                    static_cast<float>(cell[2]));
                corner[axis] += static_cast<float>(face % 2);
                corner[(axis + 1) % 3] += face % 2 == 0 ? step.y : step.x;
                corner[(axis + 2) % 3] += face % 2 == 0 ? step.x : step.y;
            }
            indices.insert(indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
        }
    }
    return {*Grid3::from_cells({side, layers, side}, cells, 1), *Mesh::from_triangles(corners, indices)};
}

/// 2,000 bodies fall on each, and the two worlds take turns.
std::string probe_grid(benchmark::State& state) {
    const std::array<Shape3, 2> grounds = terraces();
    const std::array<Shape3, 3> shapes{Sphere{0.4f}, Box3{{0.4f, 0.4f, 0.4f}},
                                       Capsule3{{-0.3f, 0, 0}, {0.3f, 0, 0}, 0.3f}};
    std::array<World3, 2> worlds;
    for (std::size_t which = 0; which < 2; ++which) {
        World3& world = worlds[which];
        world.set_sleeping(false);
        world.create_collider(world.create_body({.type = BodyType::Static}), grounds[which]);
        for (std::size_t i = 0; i < 2000; ++i) {
            const std::size_t row = i / 45;
            const BodyId body = world.create_body(
                {.position = {3 + 2.01f * static_cast<float>(i % 45), 7, 3 + 2.01f * static_cast<float>(row)},
                 .rotation = Rotation3::from_axis_angle({1, 2, 3}, static_cast<float>(i))});
            world.create_collider(body, shapes[i % shapes.size()]);
        }
    }
    std::array<Duration, 2> times{};
    for ([[maybe_unused]] const auto iteration : state) {
        const Duration on_grid = time_of([&] { worlds[0].step(1.0f / 60); });
        times[0] += on_grid;
        times[1] += time_of([&] { worlds[1].step(1.0f / 60); });
        count_iteration(state, on_grid);
    }
    state.counters["times_a_mesh"] = milliseconds(times[0]) / milliseconds(times[1]);
    return worlds[0].error_count() + worlds[1].error_count() > 0 ? "the world reported an error" : "";
}

/// A ring of 10,000 triangles.
std::string probe_decomposition(benchmark::State& state) {
    constexpr std::uint32_t along = 100;
    constexpr std::uint32_t around = 50;
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t i = 0; i < along; ++i) {
        for (std::uint32_t k = 0; k < around; ++k) {
            const Vec2 tube =
                Rotation2::from_angle(2 * constants::pi * static_cast<float>(k) / around) * Vec2{0.08f, 0};
            vertices.push_back(
                Rotation3::from_axis_angle({0, 1, 0}, 2 * constants::pi * static_cast<float>(i) / along) *
                Vec3{0.5f + tube.x, tube.y, 0});
            const auto at = [&](std::uint32_t ahead, std::uint32_t over) {
                return (i + ahead) % along * around + (k + over) % around;
            };
            indices.insert(indices.end(), {at(0, 0), at(1, 0), at(1, 1), at(0, 0), at(1, 1), at(0, 1)});
        }
    }
    Result<Compound3> ring = Compound3();
    for ([[maybe_unused]] const auto iteration : state)
        count_iteration(state, time_of([&] { ring = Compound3::from_mesh(vertices, indices); }));
    state.counters["parts"] = ring->part_count();
    return ring.error().message;
}

}  // namespace

void add_shape_probes(Cases& cases) {
    cases.add({3, "terraces", "grid", 1, cases.options().steps.value_or(240)}, probe_grid);
    cases.add({3, "ring", "decomposition", 1, 1}, probe_decomposition);
}

}  // namespace strobe::bench

#include "games/playground/terrain.hpp"

#include "games/playground/directions.hpp"
#include "games/playground/kind.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace strobe::playground {
namespace {

constexpr int samples = 71;   // Along each side.
constexpr float spacing = 2;  // In metres.
constexpr float half_width = spacing * (samples - 1) / 2;

/// Rises smoothly from 0 at `from` to 1 at `to`.
float ramp(float from, float to, float value) {
    const float share = std::clamp((value - from) / (to - from), 0.0f, 1.0f);
    return share * share * (3 - 2 * share);
}

float distance_to_pond(float x, float z) {
    return std::hypot(x - pond_center.x, z - pond_center.z);
}

Surface surface_at(float x, float z) {
    const float radius = std::hypot(x, z);
    const bool on_drive = x > 3 && radius < road_radius && std::abs(z - 2) < 2;
    const bool in_pond = distance_to_pond(x, z) < pond_radius + spacing / 2;
    return on_drive || in_pond || std::abs(radius - road_radius) < 4 ? Surface::Road : Surface::Grass;
}

}  // namespace

float terrain_height(float x, float z) {
    const float radius = std::hypot(x, z);
    const float hills =
        1.4f + 1.3f * std::sin(0.16f * x) * std::cos(0.14f * z) + 0.3f * std::sin(0.31f * x + 0.23f * z);
    const float hollow = pond_depth * (1 - ramp(pond_radius / 2, pond_radius, distance_to_pond(x, z)));
    return hills * ramp(20, 34, radius) + (6 + 2 * hills) * ramp(52, half_width, radius) - hollow;
}

void add_terrain(World3& world) {
    const auto place = [](int index) { return spacing * static_cast<float>(index) - half_width; };
    std::vector<float> heights;
    for (int row = 0; row < samples; ++row) {
        for (int column = 0; column < samples; ++column) heights.push_back(terrain_height(place(column), place(row)));
    }
    // Each cell has two triangles, whose middles are a third and two thirds of the way across it.
    std::vector<std::uint8_t> surfaces;
    for (int cell = 0; cell < (samples - 1) * (samples - 1); ++cell) {
        for (const float offset : {spacing / 3, 2 * spacing / 3}) {
            const Surface surface =
                surface_at(place(cell % (samples - 1)) + offset, place(cell / (samples - 1)) + offset);
            surfaces.push_back(static_cast<std::uint8_t>(surface));
        }
    }
    constexpr std::array<Material3, 2> palette{{{.friction = 0.5f}, {.friction = 0.8f}}};
    // Were any of this bad, the field would be empty, and the world would report that.
    const HeightField field = *HeightField::from_heights(heights, samples, samples, {spacing, 1, spacing},
                                                         {.materials = {palette, surfaces}});

    const BodyId ground = world.create_body({.type = BodyType::Static, .name = "terrain"});
    world.create_collider(ground, field,
                          {.pose = {{-half_width, 0, -half_width}}, .user_data = user_data(Kind::Terrain)});
    for (const float heading : {0.0f, pi / 2, pi, -pi / 2}) {
        const Rotation3 turn = turn_to(heading);
        world.create_collider(ground, Box3{{half_width, 60, 2}},
                              {.pose = {turn * ahead * half_width, turn}, .user_data = user_data(Kind::Fence)});
    }
}

}  // namespace strobe::playground

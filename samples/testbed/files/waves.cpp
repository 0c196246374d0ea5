#include "testbed/files/waves.hpp"

#include <algorithm>
#include <vector>

namespace strobe::testbed {
namespace {

/// The box of a fluid whose waves can be shown.
template <int D>
const Box<D>* wavy_box(const World<D>& world, const DrawnShape<D>& drawn) {
    const bool is_upright = (drawn.pose.rotation * Vec<D>{0, 1}).y > 0.999f;
    const bool has_waves = !world.collider(drawn.collider).fluid().value_or(Fluid<D>{}).waves.empty();
    return is_upright && has_waves ? drawn.shape.template get_if<Box<D>>() : nullptr;
}

/// From -1 at 0 to 1 at `count`.
float across(std::uint32_t index, std::uint32_t count) {
    return 2 * static_cast<float>(index) / static_cast<float>(count) - 1;
}

}  // namespace

void draw_fluid(const World2& world, const DrawnShape2& drawn, DebugDraw2& renderer) {
    constexpr std::uint32_t pieces = 160;
    const Box2* box = wavy_box(world, drawn);
    if (box == nullptr) return renderer.shape(drawn);
    const ConstCollider2 fluid = world.collider(drawn.collider);
    const Vec2 half = box->half_extents;
    float trough = 0;
    for (const Wave2& wave : fluid.fluid().value_or(Fluid2{}).waves) trough += wave.amplitude;
    trough = std::min(trough, half.y);

    // The renderer outlines each shape, so the box ends at the troughs, and lines shade the waves above it.
    DrawnShape2 below = drawn;
    below.shape = Box2{{half.x, half.y - trough / 2}};
    below.pose = drawn.pose * Pose2{{0, -trough / 2}};
    renderer.shape(below);
    Position2 last;
    for (std::uint32_t i = 0; i <= pieces; ++i) {
        const Position2 still = drawn.pose * Vec2{half.x * across(i, pieces), half.y};
        const Position2 top = still + Vec2{0, fluid.wave_height(still)};
        renderer.line(still - Vec2{0, trough}, top, drawn.color);
        if (i > 0) renderer.line(last, top, {drawn.color.r, drawn.color.g, drawn.color.b});
        last = top;
    }
}

void draw_fluid(const World3& world, const DrawnShape3& drawn, DebugDraw3& renderer) {
    constexpr std::uint32_t cells = 40;        // Along each side of the top.
    constexpr std::uint32_t side = cells + 3;  // The outermost vertices are folded down, to make the sides.
    const Box3* box = wavy_box(world, drawn);
    if (box == nullptr) return renderer.shape(drawn);
    const ConstCollider3 fluid = world.collider(drawn.collider);
    const Vec3 half = box->half_extents;
    const auto place = [](std::uint32_t index) { return across(std::clamp(index, 1U, cells + 1) - 1, cells); };

    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t row = 0; row < side; ++row) {
        for (std::uint32_t column = 0; column < side; ++column) {
            Vec3 vertex{half.x * place(column), half.y, half.z * place(row)};
            const bool is_folded = row % (side - 1) == 0 || column % (side - 1) == 0;
            vertex.y = is_folded ? -half.y : half.y + fluid.wave_height(drawn.pose * vertex);
            vertices.push_back(vertex);
            if (row == 0 || column == 0) continue;
            const std::uint32_t at = row * side + column;
            indices.insert(indices.end(), {at - side - 1, at - 1, at, at - side - 1, at, at - side});
        }
    }
    DrawnShape3 surface = drawn;
    if (const Result<Mesh> mesh = Mesh::from_triangles(vertices, indices)) surface.shape = *mesh;
    renderer.shape(surface);
}

}  // namespace strobe::testbed

#include "scenes/demos.hpp"

#include <cmath>

namespace strobe::scenes {
namespace {

/// The right half of a cup's section, counter-clockwise from the middle of its base.
constexpr std::array<Vec2, 6> cup_profile{{{0, 0}, {0.9f, 0}, {1.2f, 1.5f}, {1, 1.5f}, {0.75f, 0.2f}, {0, 0.2f}}};

Compound2 cup(const World2& /*world*/) {
    std::vector<Vec2> outline(cup_profile.begin(), cup_profile.end());
    for (const Vec2& point : cup_profile) outline.insert(outline.begin(), {-point.x, point.y});
    return *Compound2::from_outline(outline);
}

Compound3 cup(const World3& /*world*/) {
    constexpr std::uint32_t sides = 12;
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (const Vec2& point : cup_profile) {
        const auto ring = static_cast<std::uint32_t>(vertices.size());
        for (std::uint32_t side = 0; side < sides; ++side) {
            vertices.push_back(swivel<3>(2 * pi * static_cast<float>(side) / sides) * Vec3{point.x, point.y, 0});
            const std::uint32_t a = ring + side;
            const std::uint32_t b = ring + (side + 1) % sides;
            if (ring > 0) indices.insert(indices.end(), {a - sides, b - sides, b, a - sides, b, a});
        }
    }
    static const Compound3 decomposed = *Compound3::from_mesh(vertices, indices, {.tolerance = 0.04f});
    return decomposed;
}

template <int D>
Script<D> props(World<D>& world) {
    add_fixture(world, Plane<D>{}, {});
    const Hull<D> wedge = *Hull<D>::from_points(std::array{vec<D>(-0.5f, -0.3f, -0.3f), vec<D>(0.5f, -0.3f, -0.3f),
                                                           vec<D>(0, -0.3f, 0.4f), vec<D>(-0.4f, 0.4f, 0)});
    std::vector<Shape<D>> shapes{TaperedCapsule<D>{0.4f, 0.2f, 0.4f}, Box<D>{vec<D>(0.5f, 0.4f, 0.4f), 0.15f},
                                 wedge.rounded(0.15f), wedge.scaled(vec<D>(-1.2f, 2, 1))};
    if constexpr (D == 3) shapes.emplace_back(TaperedCylinder{0.4f, 0.25f, 0.5f});
    const int count = static_cast<int>(shapes.size());
    for (int i = 0; i < count; ++i) {
        const Shape<D>& shape = shapes[static_cast<std::size_t>(i)];
        const float x = 3 * centred(i, count);
        add_body(world, cup(world), {.position = {x, 0}, .name = "cup"});
        add_body(world, shape, {.position = {x, 3}, .rotation = roll<D>(0.5f)});
        add_body(world, shape, {.position = vec<D>(D == 2 ? x + 1.5f : x, D == 2 ? 5 : 1, 2.5f)});
    }
    return {};
}

template <int D>
GridCell<D> place_of(int x, int y, [[maybe_unused]] int z) {
    if constexpr (D == 2) {
        return {x, y};
    } else {
        return {x, y, z};
    }
}

/// Hills in layers of three materials.
template <int D>
Grid<D> hills() {
    const GridCell<D> size = place_of<D>(40, 12, 24);
    std::vector<std::uint8_t> cells;
    for (int z = 0; z < (D == 2 ? 1 : size.back()); ++z) {
        for (int y = 0; y < size[1]; ++y) {
            for (int x = 0; x < size[0]; ++x) {
                const float depth = 8 + 3 * sine(0.3f * static_cast<float>(x)) * cosine(0.25f * static_cast<float>(z)) -
                                    static_cast<float>(y);
                cells.push_back(depth < 0 ? 0 : depth < 1 ? 4 : y < 3 ? 1 : 3);
            }
        }
    }
    return *Grid<D>::from_cells(size, cells, 0.5f);
}

template <int D>
Script<D> digging(World<D>& world) {
    const BodyId ground = add_fixture(world, hills<D>(), {vec<D>(-10, 0, -6)});
    for (int i = 0; i < 9; ++i)
        add_body(world, assorted_shape<D>(i, 0.2f), {.position = vec<D>(2 * centred(i, 9), 8, centred(i % 3, 3))});
    const auto dig = [ground](World<D>& dug, const Controls& /*controls*/) {
        if (dug.stats().step_number % 10 != 0 || !dug.contains(ground)) return;
        for (const Contact<D>& contact : dug.body(ground).contacts()) {
            const Collider<D> collider = dug.collider(contact.collider);
            const GridCell<D> cell = collider.shape().template get_if<Grid<D>>()->cell_of_part(contact.own_part);
            if (cell[1] >= 3) collider.set_cell(cell, 0);
        }
    };
    return {.before_step = dig};
}

}  // namespace

template <int D>
void add_solid_demos(std::vector<Scene>& scenes) {
    scenes.insert(
        scenes.end(),
        {
            make_scene<D>("props",
                          D == 2 ? "Cups made from an outline catch tapered, rounded and mirrored shapes, on a plane."
                                 : "Cups made from a mesh catch tapered, rounded and mirrored shapes, on a plane.",
                          {{0, 1.5f}, 6.5f, 0.2f, 0.6f}, props<D>),
            make_scene<D>("digging",
                          D == 2 ? "A tile map loses each cell that is touched, down to the rock."
                                 : "Voxels vanish where they are touched, down to the rock.",
                          {{0, 4}, 8.5f, 0.3f, 0.7f}, digging<D>),
        });
}

template void add_solid_demos<2>(std::vector<Scene>&);
template void add_solid_demos<3>(std::vector<Scene>&);

}  // namespace strobe::scenes

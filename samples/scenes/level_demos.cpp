#include "scenes/demos.hpp"

#include <algorithm>
#include <cmath>

namespace strobe::scenes {
namespace {

/// A rippled basin with a hole in the middle. Its left side is ice, and its right side rubber.
struct Basin {
    static constexpr int samples = 41;
    static constexpr float cell = 0.5f;
    static constexpr float hole_radius = 1.3f;

    template <int D>
    static constexpr std::array<Material<D>, 3> palette{{{}, {.friction = 0}, {.friction = 1, .restitution = 0.7f}}};

    static float coordinate(int sample) { return cell * centred(sample, samples); }
    static float height(float x, float z) { return 0.035f * (x * x + z * z) + 0.12f * sine(1.2f * x) * cosine(z); }
    static std::uint8_t material(float x) {
        if (x < -3) return 1;
        return x > 3 ? 2 : 0;
    }
};

/// A chain on each side of the hole.
void add_basin(World2& world, const Position2& middle) {
    for (const float side : {-1.0f, 1.0f}) {
        std::vector<Vec2> points;
        std::vector<std::uint8_t> materials;
        for (int i = 0; i < Basin::samples; ++i) {
            const float x = Basin::coordinate(i);
            if (side * x < Basin::hole_radius) continue;
            if (!points.empty()) materials.push_back(Basin::material(x - Basin::cell / 2));
            points.emplace_back(x, Basin::height(x, 0));
        }
        add_fixture(world, *Chain::from_points(points, {.materials = {Basin::palette<2>, materials}}), {middle});
    }
}

void add_basin(World3& world, const Position3& middle) {
    std::vector<float> heights;
    std::vector<std::uint8_t> holes;
    std::vector<std::uint8_t> materials;
    for (int row = 0; row < Basin::samples; ++row) {
        for (int column = 0; column < Basin::samples; ++column) {
            const Vec2 sample{Basin::coordinate(column), Basin::coordinate(row)};
            heights.push_back(Basin::height(sample.x, sample.y));
            if (row == 0 || column == 0) continue;
            const Vec2 cell_middle = sample - Vec2{Basin::cell, Basin::cell} / 2;
            holes.push_back(length(cell_middle) < Basin::hole_radius ? 1 : 0);
            materials.insert(materials.end(), 2, Basin::material(cell_middle.x));
        }
    }
    const Result<HeightField> field =
        HeightField::from_heights(heights, Basin::samples, Basin::samples, {Basin::cell, 1, Basin::cell},
                                  {.holes = holes, .materials = {Basin::palette<3>, materials}});
    add_fixture(world, *field, {middle + Vec3{Basin::coordinate(0), 0, Basin::coordinate(0)}});
}

template <int D>
Script<D> landscape(World<D>& world) {
    add_ground(world);
    add_basin(world, Position<D>{0, 3});
    SceneRandom random;
    for (int i = 0; i < (D == 2 ? 16 : 80); ++i) {
        const Position<D> place = vec<D>(static_cast<float>(i % 16) - 7.5f, 8.5f, random.uniform(-6, 6));
        const int layer = i / 16;
        add_body(world, assorted_shape<D>(i, 0.35f), {.position = place + Vec<D>{0, static_cast<float>(layer)}});
    }
    return {.labels = {{{-6, 3.4f}, "ice"}, {{6, 3.4f}, "rubber"}}};
}

/// A closed room with five lobes.
Chain lobed_loop() {
    constexpr int corners = 40;
    std::vector<Vec2> points;
    for (int i = 0; i < corners; ++i) {
        const float angle = 2 * pi * static_cast<float>(i) / corners;
        points.push_back(roll<2>(angle) * Vec2{2 + 0.25f * sine(5 * angle), 0});
    }
    return *Chain::from_points(points, {.loop = true});
}

/// With unwelded vertices, and triangles of no area at its middle, as an artist might leave it.
Mesh bowl() {
    constexpr int sides = 12;
    constexpr std::array<Vec3, 7> profile{
        {{0, -1.3f}, {1, -1.2f}, {1.8f, -0.6f}, {2.1f, 0.3f}, {2.3f, 0.3f}, {1.5f, -1.5f}, {0, -1.5f}}};
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (int side = 0; side < sides; ++side) {
        const Rotation3 from = swivel<3>(2 * pi * static_cast<float>(side) / sides);
        const Rotation3 to = swivel<3>(2 * pi * static_cast<float>((side + 1) % sides) / sides);
        for (std::size_t i = 1; i < profile.size(); ++i) {
            const auto at = static_cast<std::uint32_t>(vertices.size());
            vertices.insert(vertices.end(), {from * profile.at(i - 1), from * profile.at(i), to * profile.at(i),
                                             to * profile.at(i - 1)});
            indices.insert(indices.end(), {at, at + 1, at + 2, at, at + 2, at + 3});
        }
    }
    return *Mesh::from_triangles(vertices, indices);
}

template <int D>
Script<D> instances(World<D>& world) {
    const auto vessel = [] {
        if constexpr (D == 2) {
            return lobed_loop();
        } else {
            return bowl();
        }
    }();
    add_ground(world);
    Script<D> script;
    Position<D> middle{-6.5f, D == 2 ? 4.0f : 2.0f};
    for (const Vec3& scale : {Vec3{1, 1, 1}, Vec3{1.5f, 0.8f, 1}, Vec3{-0.8f, 1.3f, 1.2f}}) {
        add_body(world, vessel.scaled(flatten<D>(scale)),
                 {.type = BodyType::Kinematic,
                  .position = middle,
                  .angular_velocity = angular<D>({0, 0.6f, D == 2 ? 0.6f : 0})});
        for (int i = 0; i < 12; ++i) {
            const int layer = i / 4;
            const Vec<D> offset = vec<D>(0.55f * (static_cast<float>(i % 4) - 1.5f),
                                         0.55f * static_cast<float>(layer - 1), 0.3f * static_cast<float>(i % 3 - 1));
            add_body(world, assorted_shape<D>(i, 0.22f), {.position = middle + offset});
        }
        script.labels.push_back({middle + Vec<D>{0, 3.8f}, decimal(scale.x, 1) + " by " + decimal(scale.y, 1)});
        middle.x += 6.5f;
    }
    return script;
}

template <int D>
Script<D> seams(World<D>& world) {
    constexpr int tile_count = 22;
    constexpr float start = -10;
    constexpr std::int64_t steps_per_run = 150;
    const std::array<Shape<D>, 3> shapes{Ball<D>{0.25f}, box<D>(0.25f, 0.25f, 0.25f),
                                         Capsule<D>{{-0.25f, 0}, {0.25f, 0}, 0.25f}};
    std::vector<std::pair<BodyId, Position<D>>> sliders;
    for (const Shape<D>& shape : shapes) {
        const auto lane = static_cast<float>(sliders.size());
        const Position<D> top = vec<D>(start, D == 2 ? 2.5f * lane : 0, 2 * lane - 2);
        for (int i = 0; i < tile_count; ++i) {
            add_fixture(world, box<D>(0.5f, 0.5f, 0.5f), {top + Vec<D>{static_cast<float>(i), -0.5f}});
        }
        sliders.emplace_back(
            add_body(world, shape, {.position = top + Vec<D>{0, 0.25f}}, {.material = {.friction = 0}}),
            top + Vec<D>{0, 0.25f});
    }
    return {.before_step =
                [sliders](World<D>& stepped, const Controls& /*controls*/) {
                    if (stepped.stats().step_number % steps_per_run != 0) return;
                    for (const auto& [body, from] : sliders) relaunch(stepped.body(body), from, {8, 0});
                },
            .status =
                [sliders](const World<D>& shown) {
                    std::string text = "Speeds in m/s:";
                    for (const auto& slider : sliders)
                        text += "  " + decimal(shown.body(slider.first).linear_velocity().x, 2);
                    return text;
                }};
}

template <int D>
Script<D> hulls(World<D>& world) {
    constexpr std::size_t most_drawn = 300;
    SceneRandom random;
    const auto cloud = [&](std::size_t count, const auto& arrange) {
        std::vector<Vec<D>> points(count);
        for (Vec<D>& point : points) point = arrange(random.within(vec<D>(1.3f, 1.3f, 1.3f)));
        return points;
    };
    const auto on_grid = [](Vec<D> point) {
        for (int axis = 0; axis < D; ++axis) point[axis] = std::round(point[axis]);
        return point;
    };
    const std::array clouds{cloud(20, std::identity{}), cloud(300, on_grid),
                            cloud(20'000, [](const Vec<D>& point) { return 1.3f * point.normalized(); })};

    add_ground(world);
    Script<D> script;
    std::vector<std::pair<BodyId, std::vector<Vec<D>>>> shown;
    for (const std::vector<Vec<D>>& points : clouds) {
        const Hull<D> hull = *Hull<D>::from_points(points);
        const float x = 4.5f * (static_cast<float>(shown.size()) - 1);
        shown.emplace_back(add_body(world, hull, {.position = {x, 2}}), points);
        shown.back().second.resize(std::min(points.size(), most_drawn));
        script.labels.push_back(
            {{x, 4},
             std::to_string(points.size()) + " points\n" + std::to_string(hull.vertices().size()) + " vertices"});
    }
    script.draw = [shown](const World<D>& drawn, DebugDraw<D>& renderer) {
        for (const auto& [body, points] : shown) {
            for (const Vec<D>& point : points) renderer.point(drawn.body(body).world_point(point), 0.05f, {});
        }
    };
    return script;
}

}  // namespace

template <int D>
void add_level_demos(std::vector<Scene>& scenes) {
    scenes.insert(
        scenes.end(),
        {
            make_scene<D>("landscape",
                          D == 2 ? "Chains with a material for each segment, and a gap between them."
                                 : "A height field with a material for each triangle, and a hole.",
                          {{0, 4.5f}, D == 2 ? 9.5f : 12.0f, 0.15f, 0.75f}, landscape<D>),
            make_scene<D>("instances",
                          D == 2 ? "One looped chain, shared at three scales by kinematic bodies."
                                 : "One mesh, shared at three scales by kinematic bodies.",
                          {{0, 3}, 8, 0.1f, 0.6f}, instances<D>),
            make_scene<D>("seams",
                          "Every tile is a body of its own. Shapes slide over the seams at 8 m/s, without a bump.",
                          {{0.5f, D == 2 ? 2.5f : 0.0f}, 9, 0.2f, 0.5f}, seams<D>),
            make_scene<D>("hulls", "Hulls of a few random points, of a grid full of duplicates, and of a dense ball.",
                          {{0, 2}, 5.5f, 0.15f, 0.25f}, hulls<D>),
        });
}

template void add_level_demos<2>(std::vector<Scene>&);
template void add_level_demos<3>(std::vector<Scene>&);

}  // namespace strobe::scenes

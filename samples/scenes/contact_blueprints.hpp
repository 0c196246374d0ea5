#pragma once

/// @file
/// The benchmarks of contacts: stacks, piles and drums. Each takes the `size` of `BenchmarkScene::describe`.

#include "scenes/blueprint_props.hpp"

#include <array>
#include <cmath>
#include <vector>

namespace strobe::scenes::blueprints {

inline constexpr float wall_half_thickness = 1;
inline constexpr float bin_height = 70;
inline constexpr float drum_speed = 0.4f;  // rad/s

/// Attaches the two walls across `axis` of a hollow box. They reach over the corners.
template <int D>
void attach_walls(Blueprint<D>& plan, const Vec3& inner, int axis, bool overlap_top_and_bottom) {
    constexpr float thickness = 2 * wall_half_thickness;
    Vec3 half_extents = inner + Vec3{thickness, overlap_top_and_bottom ? thickness : 0, thickness};
    half_extents[axis] = wall_half_thickness;
    Vec<D> offset;
    offset[axis] = inner[axis] + wall_half_thickness;
    const std::uint32_t wall = add_box(plan, half_extents);
    plan.attach(wall, -offset);
    plan.attach(wall, offset);
}

template <int D>
void add_bin(Blueprint<D>& plan, float half_width) {
    add_ground(plan, half_width, half_width);
    const Vec3 inner{half_width, bin_height / 2, half_width};
    const std::uint32_t bin = plan.add_body({.type = BodyType::Static, .position = {0, inner.y}});
    for (int axis = 0; axis < D; axis += 2) attach_walls(plan, inner, axis, false);
    plan.enclosure = {bin, {flatten<D>(-inner), flatten<D>(inner)}};
}

/// A hollow kinematic box that turns about z, and a lattice inside it.
template <int D>
void add_filled_drum(Blueprint<D>& plan, Vec3 inner, Counts standard, float size,
                     const std::vector<std::uint32_t>& shapes) {
    const Counts counts{grown(standard.x, size, D), grown(standard.y, size, D),
                        D == 2 ? 1 : grown(standard.z, size, D)};
    inner.x = inner.y = inner.x * static_cast<float>(counts.x) / static_cast<float>(standard.x);
    inner.z = inner.z * static_cast<float>(counts.z) / static_cast<float>(standard.z);

    BodyPlan<D> body{.type = BodyType::Kinematic};
    if constexpr (D == 2) {
        body.angular_velocity = drum_speed;
    } else {
        body.angular_velocity.z = drum_speed;
    }
    const std::uint32_t drum = plan.add_body(body);
    for (int axis = 0; axis < D; ++axis) attach_walls(plan, inner, axis, true);
    plan.enclosure = {drum, {flatten<D>(-inner), flatten<D>(inner)}};
    add_lattice(plan, counts, 1 - inner.y, shapes);
}

/// A grid of pyramids of unit boxes, each one box deep, 12 apart in x and 4 in z.
template <int D>
Blueprint<D> pyramid_grid(Counts grid, int base) {
    constexpr float pitch_x = 12;
    constexpr float pitch_z = 4;
    Blueprint<D> plan;
    add_ground(plan, pitch_x * centred(grid.x - 1, grid.x) + static_cast<float>(base) / 2,
               pitch_z * centred(grid.z - 1, grid.z));
    const std::uint32_t box = add_box(plan, {0.5f, 0.5f, 0.5f});
    for (int i = 0; i < grid.x * grid.z; ++i) {
        const Vec3 origin{pitch_x * centred(i % grid.x, grid.x), 0.5f, pitch_z * centred(i / grid.x, grid.z)};
        for (int row = 0; row < base; ++row) {
            for (int column = 0; column < base - row; ++column) {
                const Vec3 place{centred(column, base - row), static_cast<float>(row)};
                plan.add_body({.position = flatten<D>(origin + place)});
                plan.attach(box);
            }
        }
    }
    return plan;
}

template <int D>
Blueprint<D> pyramid(float size) {
    return pyramid_grid<D>({}, grown(D == 2 ? 100 : 60, size, 2));
}

template <int D>
Blueprint<D> pyramids(float size) {
    const Counts grid =
        D == 2 ? Counts{.x = grown(200, size, 1)} : Counts{.x = grown(20, size, 2), .z = grown(10, size, 2)};
    return pyramid_grid<D>(grid, 10);
}

/// Grows sideways only, so that the depth of the pile stays the same.
template <int D>
Blueprint<D> pile(float size) {
    const int across = grown(D == 2 ? 100 : 20, size, D - 1);
    Blueprint<D> plan;
    add_bin(plan, static_cast<float>(across) / 2 + 1);
    add_lattice(plan, D == 2 ? Counts{across, 50} : Counts{across, 10, across}, 1, add_mixed_shapes(plan));
    return plan;
}

template <int D>
Blueprint<D> drum(float size) {
    Blueprint<D> plan;
    add_filled_drum(plan, D == 2 ? Vec3{35, 35} : Vec3{12, 12, 5.5f}, D == 2 ? Counts{60, 50} : Counts{20, 15, 10},
                    size, {add_box(plan, {0.4f, 0.4f, 0.4f})});
    return plan;
}

template <int D>
Blueprint<D> small_drum(float size) {
    Blueprint<D> plan;
    add_filled_drum(plan, D == 2 ? Vec3{11, 11} : Vec3{6, 6, 3}, D == 2 ? Counts{20, 10} : Counts{10, 4, 5}, size,
                    add_mixed_shapes(plan));
    return plan;
}

/// A pile of crosses. Each is a box with a ball, a capsule or a box at every step of its arms: 9 colliders, or 13.
template <int D>
Blueprint<D> compounds(float size) {
    constexpr float pitch = 2;
    constexpr float link = 0.35f;
    const int across = grown(D == 2 ? 50 : 9, size, D - 1);
    Blueprint<D> plan;
    plan.contacts_per_body = 24;
    add_bin(plan, pitch * static_cast<float>(across) / 2 + 1);
    const std::uint32_t box = add_box(plan, {0.175f, 0.175f, 0.175f});
    const std::array tips{plan.add_shape(Ball<D>{0.2f}), plan.add_shape(Capsule<D>{{-0.05f, 0}, {0.05f, 0}, 0.15f}),
                          box};

    Blueprint<D> places;
    add_lattice(places, D == 2 ? Counts{across, 16} : Counts{across, 6, across}, 1.5f, {0, 1, 2}, pitch);
    for (const BodyPlan<D>& place : places.bodies) {
        plan.add_body({.position = place.position});
        plan.attach(box);
        for (int arm = 0; arm < 2 * D; ++arm) {
            Vec<D> step;
            step[arm / 2] = arm % 2 == 0 ? link : -link;
            plan.attach(box, step);
            plan.attach(tips[places.colliders_of(place).front().shape], 2 * step);
        }
    }
    return plan;
}

/// Points spread evenly round an ellipse, or by the golden angle over an ellipsoid, so that each is a vertex.
template <int D>
HullPoints<D> rounded_hull(int vertices, const Vec3& radii) {
    HullPoints<D> hull;
    for (int i = 0; i < vertices; ++i) {
        const float z = D == 2 ? 0 : 2 * centred(i, vertices) / static_cast<float>(vertices);
        const float angle = static_cast<float>(i) * (D == 2 ? 2 * pi / static_cast<float>(vertices) : golden_angle);
        const float ring = std::sqrt(1 - z * z);
        hull.points.push_back(vec<D>(radii.x * ring * cosine(angle), radii.y * ring * sine(angle), radii.z * z));
    }
    return hull;
}

template <int D, int Vertices>
Blueprint<D> hull_pile(float size) {
    const int across = grown(D == 2 ? 80 : 12, size, D - 1);
    Blueprint<D> plan;
    add_bin(plan, static_cast<float>(across) / 2 + 1);
    add_lattice(plan, D == 2 ? Counts{across, 25} : Counts{across, 7, across}, 1,
                {plan.add_shape(rounded_hull<D>(Vertices, {0.45f, 0.3f, 0.38f})),
                 plan.add_shape(rounded_hull<D>(Vertices, {0.35f, 0.45f, 0.3f}))});
    return plan;
}

}  // namespace strobe::scenes::blueprints

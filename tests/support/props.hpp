#pragma once

// Concave meshes and composite shapes.

#include "support/levels.hpp"

namespace strobe::test {

inline void add_block(Soup& soup, const Vec3& low, const Vec3& high) {
    for (int axis = 0; axis < 3; ++axis) {
        for (const bool is_high : {false, true}) {
            const auto corner = [&](bool first, bool second) {
                Vec3 point = is_high ? high : low;
                point[(axis + 1) % 3] = (first ? high : low)[(axis + 1) % 3];
                point[(axis + 2) % 3] = (second ? high : low)[(axis + 2) % 3];
                return point;
            };
            soup.add_quad(corner(false, false), corner(is_high, !is_high), corner(true, true),
                          corner(!is_high, is_high));
        }
    }
}

/// Turns a profile of radii and heights about y. One that runs counter-clockwise faces outwards.
inline void add_lathed(Soup& soup, const std::vector<Vec2>& profile, int sides, const Pose3& pose = {}) {
    const auto at = [&](const Vec2& point, int side) {
        const float angle = 2 * pi * static_cast<float>(side % sides) / static_cast<float>(sides);
        return pose * Vec3{point.x * std::cos(angle), point.y, -point.x * std::sin(angle)};
    };
    for (std::size_t i = 0; i + 1 < profile.size(); ++i) {
        for (int side = 0; side < sides; ++side)
            soup.add_quad(at(profile[i], side), at(profile[i], side + 1), at(profile[i + 1], side + 1),
                          at(profile[i + 1], side));
    }
}

inline void add_ring(Soup& soup, float radius, float thickness, int sides, int around, const Pose3& pose = {}) {
    std::vector<Vec2> circle;
    for (int i = 0; i <= around; ++i) {
        const float angle = 2 * pi * static_cast<float>(i % around) / static_cast<float>(around);
        circle.emplace_back(radius + thickness * std::cos(angle), thickness * std::sin(angle));
    }
    add_lathed(soup, circle, sides, pose);
}

/// It stands on the origin. Its floor is at 0.08, its inner radius 0.35 and its height 1, all times `size`.
inline Soup mug(float size) {
    Soup soup;
    std::vector<Vec2> profile{{0, 0}, {0.4f, 0}, {0.4f, 1}, {0.35f, 1}, {0.35f, 0.08f}, {0, 0.08f}};
    for (Vec2& point : profile) point *= size;
    add_lathed(soup, profile, 48);
    add_ring(soup, 0.2f * size, 0.03f * size, 24, 8,
             {Vec3{0.58f, 0.5f, 0} * size, Rotation3::from_axis_angle({1, 0, 0}, pi / 2)});
    return soup;
}

/// Blocks that overlap. It stands on the origin, with its seat from 0.4 to 0.45.
inline Soup chair() {
    Soup soup;
    add_block(soup, {-0.22f, 0.4f, -0.22f}, {0.22f, 0.45f, 0.22f});
    add_block(soup, {-0.22f, 0.42f, -0.22f}, {0.22f, 0.9f, -0.18f});
    for (const float x : {-0.22f, 0.18f}) {
        for (const float z : {-0.22f, 0.18f}) add_block(soup, {x, 0, z}, {x + 0.04f, 0.44f, z + 0.04f});
    }
    return soup;
}

template <int D>
GridCell<D> cell_at(int x, int y, [[maybe_unused]] int z) {
    if constexpr (D == 2) {
        return {x, y};
    } else {
        return {x, y, z};
    }
}

/// `value(x, y, z)` gives each cell.
template <int D, class Value>
Grid<D> grid_of(int width, int height, int depth, float cell_size, const Value& value,
                const GridOptions<D>& options = {}) {
    std::vector<std::uint8_t> cells;
    for (int z = 0; z < (D == 3 ? depth : 1); ++z) {
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) cells.push_back(static_cast<std::uint8_t>(value(x, y, z)));
        }
    }
    return *Grid<D>::from_cells(cell_at<D>(width, height, depth), cells, cell_size, options);
}

/// A top on two legs, which are parts 1 and 2. It reaches from -`size` to `size` in x and z, and half as far in y.
template <int D>
Compound<D> bench(float size, const CompoundOptions<D>& options = {}) {
    const Box<D> leg{vec<D>(0.15f, 0.35f, 1) * size};
    const std::array<CompoundPart<D>, 3> parts{{{Box<D>{vec<D>(1, 0.15f, 1) * size}, {{0, 0.35f * size}}},
                                                {leg, {{-0.85f * size, -0.15f * size}}},
                                                {leg, {{0.85f * size, -0.15f * size}}}}};
    return *Compound<D>::from_parts(parts, options);
}

/// A cube from -1 to 1 whose +x face is at 2.
template <int D>
Hull<D> lopsided_hull() {
    std::vector<Vec<D>> corners;
    corners.reserve(8);
    for (int i = 0; i < 8; ++i)
        corners.push_back(vec<D>((i & 1) != 0 ? 2 : -1, (i & 2) != 0 ? 1 : -1, (i & 4) != 0 ? 1 : -1));
    return *Hull<D>::from_points(corners);
}

}  // namespace strobe::test

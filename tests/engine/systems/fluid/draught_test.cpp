#include <algorithm>
#include <string>

#include "engine/systems/fluid/pond.hpp"

namespace strobe::test {
namespace {

template <int D>
struct Specimen {
    std::string name;
    Shape<D> shape;
    std::vector<CompoundPart<D>> solids{{shape}};  ///< The same as convex pieces that do not overlap.
};

/// An L that is extruded along z.
Shape3 bent_mesh(float size) {
    const std::array<Vec2, 6> outline{{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}};
    std::vector<Vec3> vertices;
    for (const float z : {-1.0f, 1.0f}) {
        for (const Vec2& point : outline) vertices.push_back(Vec3{point.x, point.y, z} * (size / 2));
    }
    std::vector<std::uint32_t> indices;
    for (std::uint32_t i = 0; i < 6; ++i) {
        const std::uint32_t next = (i + 1) % 6;
        indices.insert(indices.end(), {i, next, next + 6, i, next + 6, i + 6});
        if (i > 0 && next > 0) indices.insert(indices.end(), {0, next, i, 6, i + 6, next + 6});
    }
    return *Compound3::from_mesh(vertices, indices);
}

template <int D>
std::vector<Specimen<D>> specimens(float size) {
    const float half = size / 2;
    Random random(3);
    std::array<Vec<D>, 12> points;
    for (Vec<D>& point : points) point = random.vector<D>(-1, 1).normalized() * size;
    const Hull<D> hull = *Hull<D>::from_points(points);
    const std::vector<CompoundPart<D>> mallet{{Ball<D>{half}, {{-half, 0}}}, {cube<D>(half), {{half, 0}}}};
    const std::vector<CompoundPart<D>> bend{{Box<D>{vec<D>(half, half / 2, half)}, {{half, half / 2}}},
                                            {Box<D>{vec<D>(half / 2, half / 2, half)}, {{half / 2, 1.5f * half}}}};
    std::vector<Specimen<D>> all{
        {"ball", Ball<D>{size}},
        {"capsule", Capsule<D>{{0, -half}, {0, half}, half}},
        {"tapered capsule", TaperedCapsule<D>{half, half / 2, half}},
        {"box", Box<D>{vec<D>(size, half, 0.8f * size)}},
        {"rounded box", Box<D>{vec<D>(size, half, 0.8f * size), 0.6f * half}},
        {"hull", hull},
        {"scaled hull", hull.scaled(vec<D>(-1, 0.5f, 1.2f))},
        {"rounded hull", hull.rounded(half)},
        {"compound", *Compound<D>::from_parts(mallet), mallet},
    };
    if constexpr (D == 2) {
        const std::array<Vec2, 6> outline{{{0, 0}, {size, 0}, {size, half}, {half, half}, {half, size}, {0, size}}};
        all.push_back({"outline", *Compound2::from_outline(outline), bend});
        all.push_back({"grid", *Grid2::from_cells({2, 2}, std::array<std::uint8_t, 4>{1, 1, 1, 0}, half), bend});
    } else {
        const std::array<std::uint8_t, 8> cells{1, 1, 1, 0, 1, 1, 1, 0};
        std::vector<CompoundPart3> voxels = bend;
        for (CompoundPart3& part : voxels) part.pose.position.z = half;
        all.push_back({"grid", *Grid3::from_cells({2, 2, 2}, cells, half), voxels});
        all.push_back({"mesh", bent_mesh(size), bend});
        all.push_back({"log", Cylinder{size, half}});
        all.push_back({"disc", Cylinder{half / 2, size}});
        all.push_back({"cone", Cone{size, half}});
        all.push_back({"tapered cylinder", TaperedCylinder{half, half, size}});
    }
    return all;
}

/// The water level at which that share of the solids is submerged, and their lowest point, by upright rays.
template <int D>
std::pair<float, float> level_and_keel(const std::vector<CompoundPart<D>>& solids, const Pose<D>& pose, float share) {
    struct Column {
        float bottom;
        float top;
        double area;
    };
    std::vector<Column> columns;
    Range heights{infinity, -infinity};
    for (const CompoundPart<D>& solid : solids) {
        strobe::World<D> world;
        const BodyId body = world.create_body({.type = BodyType::Static});
        const auto [low, high] =
            world.collider(world.create_collider(body, solid.shape, {.pose = pose * solid.pose})).bounds();
        const Vec<D> size = high - low;
        heights = {std::min(heights.min, low.y), std::max(heights.max, high.y)};
        // A Fibonacci lattice.
        constexpr int count = D == 2 ? 377 : 2584;
        for (int i = 0; i < count; ++i) {
            const float across = (static_cast<float>(i * 1597 % count) + 0.5f) / count;
            const Vec<D> from =
                low + vec<D>(size.x * (static_cast<float>(i) + 0.5f) / count, -size.y, size[D - 1] * across);
            const Vec<D> way{0, 3 * size.y};
            const auto below = world.cast_ray(from, way);
            const auto above = world.cast_ray(from + way, -way);
            const auto area = static_cast<double>(D == 2 ? size.x : size.x * size[D - 1]);
            if (below && above) columns.push_back({below->point.y, above->point.y, area});
        }
    }
    const auto volume_under = [&](float level) {
        double sum = 0;
        for (const Column& column : columns) {
            if (level > column.bottom)
                sum += column.area * static_cast<double>((level < column.top ? level : column.top) - column.bottom);
        }
        return sum;
    };
    const double wanted = static_cast<double>(share) * volume_under(infinity);
    const float keel = std::ranges::min(columns, {}, &Column::bottom).bottom;
    for (int i = 0; i < 18; ++i) {
        const float middle = (heights.min + heights.max) / 2;
        (volume_under(middle) < wanted ? heights.min : heights.max) = middle;
    }
    return {heights.min, keel};
}

template <int D>
void expect_true_draughts(float size, float share, float step = dt) {
    Random random(5);
    for (const Specimen<D>& specimen : specimens<D>(size)) {
        SCOPED_TRACE(testing::Message() << specimen.name << " of size " << size << " and density " << share);
        World<D> world;
        add_pond(world);
        const Body<D> body =
            add_floater(world, specimen.shape, share, {.position = {0, size}, .rotation = random.rotation<D>()});
        EXPECT_TRUE(settle(world, 60 * std::sqrt(std::max(size, 1.0f)), step));
        const auto [level, keel] = level_and_keel(specimen.solids, body.pose(), share);
        EXPECT_CLOSE(-keel / (level - keel), 1, 0.01f);
    }
}

TEST_2D_3D(Draught, IsThatOfArchimedesForEveryShape) {
    for (const float share : {0.05f, 0.3f, 0.6f, 0.9f}) expect_true_draughts<D>(0.5f, share);
}

TEST_2D_3D(Draught, IsTrueFromCentimetresToTensOfMetres) {
    for (const float size : {0.02f, 20.0f}) expect_true_draughts<D>(size, 0.4f);
}

TEST_2D_3D(Draught, IsTrueAtAnyStep) {
    for (const float step : {1.0f / 20, 1.0f / 240}) expect_true_draughts<D>(0.2f, 0.7f, step);
}

TEST_2D_3D(Draught, FollowsGravityThatIsNotAlongY) {
    const Rotation<D> tilt = turn<D>(2);
    World<D> world({.gravity = tilt * Vec<D>{0, -3}});
    add(world, Plane<D>{}, {.type = BodyType::Static, .rotation = tilt}, {.fluid = Fluid<D>{}});
    const Body<D> raft = add_floater(world, Box<D>{vec<D>(2, 0.5f, 2)}, 0.25f, {.rotation = tilt});
    EXPECT_TRUE(settle(world, 30));
    EXPECT_CLOSE(raft.position(), tilt * Vec<D>{0, 0.25f}, 0.0025f);
}

TEST_2D_3D(Draught, GrowsByTheCargo) {
    for (const float cargo_share : {0.1f, 2.0f, 6.0f}) {
        World<D> world;
        add_pond(world);
        const Body<D> raft = add_floater(world, Box<D>{vec<D>(3, 0.5f, 3)}, 0.1f, {.position = {0, 0.4f}});
        const Body<D> cargo = add_floater(world, cube<D>(0.3f), cargo_share, {.position = {0, 1.2f}});
        EXPECT_TRUE(settle(world, 20));
        const float draught = (raft.mass() + cargo.mass()) / (water_density<D> * (D == 2 ? 6 : 36));
        EXPECT_CLOSE(0.5f - raft.position().y, draught, draught / 100);
    }
}

}  // namespace
}  // namespace strobe::test

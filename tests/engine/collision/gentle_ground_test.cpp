// The quick way for a polyhedron on gentle ground, against the way that takes one triangle at a time.

#include "collision/composite/gentle_ground.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "collision/composite/level_contacts.hpp"
#include "engine/math/random.hpp"

namespace strobe::detail {
namespace {

constexpr int ground_cells = 16;

/// Squares of `cell`, about the origin, whose heights are random by up to `slope` times that.
Mesh bumpy_ground(float cell, float slope, Random& random) {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (int row = 0; row <= ground_cells; ++row) {
        for (int column = 0; column <= ground_cells; ++column) {
            const auto at = static_cast<std::uint32_t>(vertices.size());
            const auto place = [](int number) { return static_cast<float>(number) - ground_cells / 2.0f; };
            vertices.push_back(Vec3{place(column), random.between(-slope, slope) / 2, place(row)} * cell);
            const std::uint32_t next = at + ground_cells + 1;
            if (row < ground_cells && column < ground_cells)
                indices.insert(indices.end(), {at, next, at + 1, at + 1, next, next + 1});
        }
    }
    return *Mesh::from_triangles(vertices, indices);
}

Shape3 random_polyhedron(float size, Random& random) {
    if (random.below(2) == 0)
        return Box3{to_public(Vector3(Vector3(1, random.between(0.03f, 1), random.between(0.2f, 1)) * size))};
    std::vector<Vec3> points(static_cast<std::size_t>(6 + random.below(40)));
    const Vector3 scale = Vector3(1, random.between(0.2f, 1), 1) * size;
    for (Vec3& point : points) point = to_public(Vector3(random.direction<3>().cwiseProduct(scale)));
    return *Hull3::from_points(points);
}

struct Extremes {
    float separation = infinity;
    float uprightness = 1;  ///< The least y of any normal.

    void add(const Manifold<3>& manifold) {
        separation = min(separation, deepest_point(manifold).separation);
        uprightness = min(uprightness, manifold.normal[1]);
    }
};

Extremes of_single_triangles(const Geometry<3>& ground, const Geometry<3>& shape, const Transform<3>& pose) {
    Extremes extremes;
    for_each_part(ground, bounds_of(shape, pose).grown(0.05f), [&](const Part<3>& part) {
        if (const auto manifold = collide_level_part<3>(ground, part.index, shape, pose, Tolerances{}, nullptr))
            extremes.add(*manifold);
    });
    return extremes;
}

TEST(GentleGround, FindsTheDepthThatSingleTrianglesFind) {
    Random random(1);
    Memory memory(nullptr);
    LevelContacts<3> contacts(memory);
    int touching = 0;
    for (int round = 0; round < 3000; ++round) {
        const float size = std::exp(random.between(-2.5f, 1));
        const float cell = size * random.between(0.5f, 3);
        const float slope = round % 8 == 0 ? 0 : random.between(0, 0.06f);
        const Shape3 mesh = bumpy_ground(cell, slope, random);
        const Shape3 solid = random_polyhedron(size, random);
        const Geometry<3> ground = make_geometry(mesh);
        const Geometry<3> shape = make_geometry(solid);
        // Some lie nearly flat, and some have their edges just over the ground's.
        Transform<3> pose{random.vector<3>(-cell, cell), random.rotor<3>()};
        if (round % 3 == 0)
            pose.rotation = rotor_from_spin<3>(Vector3(0.03f, 3, 0.03f).cwiseProduct(random.vector<3>(-1, 1)));
        if (round % 7 == 0) pose = {Vector3(size, 0, 0), Rotor<3>::identity()};
        pose.position[1] += slope * cell / 2 - bounds_of(shape, pose).low[1];
        for (int i = 0; i < 100 && of_single_triangles(ground, shape, pose).separation > 0.008f; ++i)
            pose.position[1] -= 0.008f;

        const Extremes expected = of_single_triangles(ground, shape, pose);
        collide_level<3>(contacts, ground, shape, pose, Tolerances{}, nullptr);
        Extremes found;
        for (const LevelTouch<3>& touch : contacts.touches) found.add(touch.manifold);
        EXPECT_NEAR(found.separation, expected.separation, 1e-3f) << round;
        EXPECT_GE(found.uprightness, min(expected.uprightness, std::cos(2 * slope)) - 1e-3f) << round;
        touching += expected.separation < 0.004f ? 1 : 0;
    }
    EXPECT_GT(touching, 500);
}

/// The lowest separation of a box's contacts with `level`.
float separation_from(const Shape3& level, const Box3& box, const Transform<3>& pose) {
    Memory memory(nullptr);
    LevelContacts<3> contacts(memory);
    const Shape3 solid = box;
    collide_level<3>(contacts, make_geometry(level), make_geometry(solid), pose, Tolerances{}, nullptr);
    Extremes found;
    for (const LevelTouch<3>& touch : contacts.touches) found.add(touch.manifold);
    return min(found.separation, 0.0f);
}

/// A copy of `ground` for each of `drops`, lower by that.
Mesh layered(const Mesh& ground, std::initializer_list<float> drops, const MeshOptions& options = {}) {
    std::vector<Vec3> vertices;
    for (const float drop : drops) {
        for (int part = 0; part < ground.part_count(); ++part) {
            const auto corners = ground.part(part).value();
            for (const Vec3& corner : corners) vertices.push_back(corner - Vec3{0, drop, 0});
        }
    }
    std::vector<std::uint32_t> indices(vertices.size());
    std::iota(indices.begin(), indices.end(), 0U);
    return *Mesh::from_triangles(vertices, indices, options);
}

TEST(GentleGround, NeitherASheetUnderItNorItsOwnBackChangesTheDepth) {
    Random random(3);
    for (int round = 0; round < 300; ++round) {
        const Mesh ground = bumpy_ground(1, 0.04f, random);
        const Box3 box{{0.8f, round % 2 == 0 ? 0.005f : 0.5f, 0.6f}};
        Transform<3> pose{random.vector<3>(-2, 2), rotor_from_spin<3>(Vector3(0, random.between(0, 3), 0))};
        pose.position[1] = 0.02f + box.half_extents.y;
        while (separation_from(ground, box, pose) > -0.002f) pose.position[1] -= 0.001f;
        const float expected = separation_from(ground, box, pose);
        EXPECT_NEAR(separation_from(layered(ground, {0, 0.01f}), box, pose), expected, 1e-3f) << round;
        EXPECT_NEAR(separation_from(layered(ground, {0}, {.two_sided = true}), box, pose), expected, 1e-3f) << round;
    }
}

bool has_boundary(const Geometry<3>& ground, const Aabb<3>& region) {
    BoundaryTest test;
    for_each_quad(ground, region, [&](const PartQuad<3>& quad) {
        test.add(quad, quad.corners, quad.lanes_over(region), {spread(region.low), spread(region.high)});
    });
    return test.has_boundary();
}

TEST(GentleGround, ABoundaryIsFoundJustWhereThereIsOne) {
    Random random(2);
    for (int round = 0; round < 2000; ++round) {
        const float cell = std::exp2(static_cast<float>(random.below(8) - 4));
        const Shape3 mesh = bumpy_ground(cell, round % 2 == 0 ? 0 : 0.1f, random);
        // The largest regions hold all of the ground, whose boundary is then a closed loop.
        const Vector3 center(random.between(-4, 4), 0, random.between(-4, 4));
        const float reach = random.between(0.5f, 13);
        const bool reaches_rim = center.cwiseAbs().maxCoeff() + reach >= ground_cells / 2.0f;
        ASSERT_EQ(has_boundary(make_geometry(mesh), Aabb<3>::around(center * cell, Vector3::Constant(reach * cell))),
                  reaches_rim)
            << round;
    }
}

}  // namespace
}  // namespace strobe::detail

// Concave outlines and meshes become compounds that have their shape and their mass.

#include "support/props.hpp"
#include "support/random.hpp"
#include "support/rigs.hpp"

namespace strobe::test {
namespace {

template <int D>
float volume_of(const Shape<D>& shape) {
    World<D> world;
    return add(world, shape, {}, {.density = 1}).mass();
}

template <int D>
bool covers(const World<D>& world, const Position<D>& point) {
    std::array<Overlap<D>, 1> found;
    return world.overlap_point(point, found) > 0;
}

bool is_within(std::span<const Vec2> ring, const Vec2& point) {
    bool is_inside = false;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2& a = ring[i];
        const Vec2& b = ring[(i + 1) % ring.size()];
        if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
            is_inside = !is_inside;
    }
    return is_inside;
}

float area_of(std::span<const Vec2> ring) {
    float twice = 0;
    for (std::size_t i = 1; i + 1 < ring.size(); ++i) twice += cross(ring[i] - ring[0], ring[i + 1] - ring[0]);
    return std::abs(twice) / 2;
}

/// As people draw them: with either winding, repeated and collinear points, and a closing point.
std::vector<Vec2> untidy_star(Random& random, int count, float least, float most, const Vec2& center) {
    std::vector<Vec2> points;
    for (int i = 0; i < count; ++i) {
        const Vec2 point = center + turn<2>(2 * pi * static_cast<float>(i) / static_cast<float>(count)) *
                                        Vec2{random.between(least, most), 0};
        if (i > 0 && random.one_in(5)) points.push_back((points.back() + point) / 2);
        points.insert(points.end(), random.one_in(6) ? 2 : 1, point);
    }
    if (random.one_in(2)) points.push_back(points.front());
    if (random.one_in(2)) std::ranges::reverse(points);
    return points;
}

TEST(Outline, KeepsItsAreaAndItsHoles) {
    Random random(1);
    for (int round = 0; round < 60; ++round) {
        SCOPED_TRACE(round);
        const float size = std::array{0.05f, 1.0f, 300.0f}[random.below(3)];
        const Vec2 center = random.vector<2>(-3, 3) * size;
        const std::vector<Vec2> outer =
            untidy_star(random, 8 + static_cast<int>(random.below(300)), 0.6f * size, size, center);
        const std::vector<Vec2> inner =
            untidy_star(random, 5 + static_cast<int>(random.below(20)), 0.1f * size, 0.5f * size, center);
        const std::array holes{std::span<const Vec2>(inner)};
        const Result<Compound2> shape = Compound2::from_outline(outer, {holes});
        ASSERT_TRUE(shape) << shape.error().message;
        EXPECT_CLOSE(volume_of<2>(*shape) / (area_of(outer) - area_of(inner)), 1, 1e-3f);

        World2 world;
        add_static(world, *shape);
        int wrong = 0;
        for (int i = 0; i < 200; ++i) {
            const Vec2 point = center + random.vector<2>(-size, size);
            wrong += covers(world, point) != (is_within(outer, point) && !is_within(inner, point)) ? 1 : 0;
        }
        EXPECT_LE(wrong, 1);
    }
}

TEST(Outline, NeedsFewPartsAndMayTouchItself) {
    const auto parts_of = [](const std::vector<Vec2>& points, float area) {
        const Result<Compound2> shape = Compound2::from_outline(points);
        EXPECT_CLOSE(volume_of<2>(*shape), area, 1e-4f);
        return shape->part_count();
    };
    EXPECT_EQ(parts_of({{0, 0}, {1, 0}, {2, 0}, {3, 1}, {1, 1}}, 2), 1);
    EXPECT_EQ(parts_of({{0, 0}, {3, 0}, {3, 2}, {2, 2}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}, 5), 3);
    // Two pixels that meet at a corner, and a frame with a slit to its hole.
    EXPECT_EQ(parts_of({{0, 0}, {1, 0}, {1, 1}, {2, 1}, {2, 2}, {1, 2}, {1, 1}, {0, 1}}, 2), 2);
    EXPECT_LE(parts_of({{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}, 8), 5);
}

TEST(Outline, ThatIsWrongIsRefusedWithThePlace) {
    const auto message_for = [](const std::vector<Vec2>& points, const std::vector<Vec2>& hole = {}) {
        const std::array holes{std::span<const Vec2>(hole)};
        return Compound2::from_outline(points, {std::span(holes).first(hole.empty() ? 0 : 1)}).error().message;
    };
    const std::vector<Vec2> square{{0, 0}, {4, 0}, {4, 4}, {0, 4}};
    EXPECT_EQ(message_for({{0, 0}, {2, 2}, {2, 0}, {0, 2}}),
              "Compound::from_outline: the edge from point 0 of the outline crosses the edge from point 2 of the "
              "outline at (1, 1)");
    for (const auto& [message, part] :
         {std::pair(message_for({{0, 0}, {1, 1}, {2, 2}, {2, 0}, {1, 1}, {0, 2}}), "such as (1, 1)"),
          std::pair(message_for(square, {{3, 1}, {5, 1}, {3, 2}}), "of hole 0"),
          std::pair(message_for(square, {{5, 1}, {6, 1}, {5, 2}}), "a hole is outside"),
          std::pair(message_for({{0, 0}, {1, 1}, {2, 2}}), "no area"),
          std::pair(message_for({{0, 0}, {1, NAN}, {2, 2}}), "point 1")})
        EXPECT_NE(message.find(part), std::string::npos) << message;
}

Compound3 decomposed(const Soup& soup, const DecompositionOptions& options = {}) {
    const Result<Compound3> shape = Compound3::from_mesh(soup.vertices, soup.indices, options);
    EXPECT_TRUE(shape) << shape.error().message;
    EXPECT_LE(shape->part_count(), options.max_parts);
    return *shape;
}

TEST(Decomposition, AMugHoldsABallHoweverItWasModelled) {
    for (const float size : {0.12f, 3.0f}) {
        Soup leaky = mug(size);
        for (std::size_t first = leaky.indices.size() - 3; first > 90; first -= 87)
            leaky.indices.erase(leaky.indices.begin() + static_cast<std::ptrdiff_t>(first),
                                leaky.indices.begin() + static_cast<std::ptrdiff_t>(first) + 3);
        Soup inverted = mug(size);
        std::ranges::reverse(inverted.indices);
        Soup sheet;
        add_lathed(sheet, {{0, 0.08f * size}, {0.35f * size, 0.08f * size}, {0.35f * size, size}}, 32);
        int number = 0;
        for (const Soup& soup : {mug(size), leaky, inverted, sheet}) {
            SCOPED_TRACE(testing::Message() << "size " << size << ", mesh " << number++);
            World3 world;
            add_static(world, Plane3{});
            const Body3 cup = add(world, decomposed(soup));
            const Body3 ball = add(world, Ball3{0.3f * size}, {.position = {0, 1.3f * size, 0}},
                                   {.material = {.rolling_resistance = 0.1f}});
            run(world, 4);
            EXPECT_CLOSE((ball.position().y - cup.position().y) / size, 0.38f, 0.03f);
            EXPECT_LT(angle_between(cup.rotation(), Rotation3{}), 0.02f);
            EXPECT_FALSE(cup.is_awake());
        }
    }
}

TEST(Decomposition, ASheetThatIsSlightlyTiltedGetsNoHoles) {
    for (const float angle : {0.004f, 0.01f, 0.02f}) {
        Soup bucket;
        add_lathed(bucket, {{0, 0}, {0.12f, 0}, {0.16f, 0.3f}}, 24);
        for (Vec3& vertex : bucket.vertices) vertex = turn<3>(angle) * vertex;
        World3 world;
        add(world, decomposed(bucket));
        Random random(2);
        for (int i = 0; i < 2000; ++i) {
            const Vec2 place = turn<2>(random.between(-pi, pi)) * Vec2{random.between(0, 0.118f), 0};
            ASSERT_LT(world.closest_point(turn<3>(angle) * Vec3{place.x, 0, place.y})->distance, 0.0032f) << angle;
        }
    }
}

TEST(Decomposition, ATiltedMugFitsAsWellAsAnUprightOne) {
    Soup upright;
    add_lathed(upright, {{0, 0}, {0.04f, 0}, {0.04f, 0.1f}, {0.036f, 0.1f}, {0.036f, 0.005f}, {0, 0.005f}}, 24);
    Random random(8);
    for (int round = 0; round < 4; ++round) {
        SCOPED_TRACE(round);
        const Rotation3 tilt = random.rotation<3>();
        Soup soup = upright;
        for (Vec3& vertex : soup.vertices) vertex = tilt * vertex;
        World3 hulls;
        World3 mesh;
        const Body3 body = add(hulls, decomposed(soup));
        add_static(mesh, *Mesh::from_triangles(soup.vertices, soup.indices, {.two_sided = true}));
        for (int ray = 0; ray < 500; ++ray) {
            const Vec3 start = tilt * (Vec3{0, 0.06f, 0} + random.vector<3>(-0.02f, 0.02f));
            const auto hit = hulls.cast_ray(start, random.vector<3>(-1, 1));
            EXPECT_LT(hit ? mesh.closest_point(hit->point)->distance : 0, 0.0011f);
        }
        // The mean of a 10 cm cylinder's centre and its hollow's, by their volumes.
        const float height = (1600 * 0.1f * 0.05f - 1296 * 0.095f * 0.0525f) / (1600 * 0.1f - 1296 * 0.095f);
        EXPECT_CLOSE(body.mass_properties().center, (tilt * Vec3{0, height, 0}), 0.001f);
    }
}

TEST(Decomposition, TheMassIsTheSameWhicheverWayTheTrianglesFace) {
    Soup clean;
    add_lathed(clean, {{0, 0}, {0.4f, 0}, {0.4f, 1}, {0.35f, 1}, {0.35f, 0.1f}, {0, 0.1f}}, 12);
    Soup mixed = clean;
    Random random(4);
    for (std::size_t first = 0; first < mixed.indices.size(); first += 3) {
        if (random.below(2) == 0) std::swap(mixed.indices[first], mixed.indices[first + 1]);
    }
    Soup doubled = mixed;
    doubled.indices.insert(doubled.indices.end(), mixed.indices.rbegin(), mixed.indices.rend());
    const float volume = 3 * (0.4f * 0.4f - 0.35f * 0.35f * 0.9f);  // A regular dodecagon has an area of 3 r^2.
    World3 world;
    for (const Soup& soup : {clean, mixed, doubled})
        EXPECT_CLOSE(add(world, decomposed(soup), {}, {.density = 1}).mass() / volume, 1, 0.01f);
}

TEST(Decomposition, ThinCupsNest) {
    Soup soup;
    add_lathed(soup, {{0, 0}, {0.04f, 0}, {0.05f, 0.1f}, {0.047f, 0.1f}, {0.037f, 0.005f}, {0, 0.005f}}, 32);
    const Compound3 cup = decomposed(soup);
    World3 world;
    add_static(world, cup);
    std::vector<Penetration3> found;
    EXPECT_EQ(world.collide_shape(cup, {{0, 0.09f, 0}}, found), 0U);
    const Body3 inner = add(world, cup, {.position = {0, 0.055f, 0}});
    EXPECT_TRUE(run_until_asleep(world, 3));
    EXPECT_CLOSE(inner.position().y, 0.037f, 0.008f);
}

TEST(Decomposition, ARingGoesOnAPegWhicheverWayItLies) {
    for (const float tilt : {0.0f, 0.7f}) {
        const Rotation3 lie = Rotation3::from_axis_angle({1, 0, 2}, tilt);
        Soup soup;
        add_ring(soup, 0.5f, 0.08f, 100, 50, {{}, lie});
        World3 world;
        add_static(world, Plane3{});
        add_static(world, Cylinder{1, 0.36f});
        const Body3 ring =
            add(world, decomposed(soup), {.position = {0, 1.5f, 0}, .rotation = lie.inverse()}, {.density = 1});
        EXPECT_CLOSE(ring.mass() / (2 * pi * pi * 0.5f * 0.08f * 0.08f), 1, 0.01f);
        run(world, 3);
        EXPECT_CLOSE(ring.position().y, 0.08f, 0.01f);
    }
}

TEST(Decomposition, AChairStandsOnItsLegsAndItsOverlapsCountOnce) {
    const Compound3 shape = decomposed(chair());
    EXPECT_LE(shape.part_count(), 8);
    EXPECT_CLOSE(volume_of<3>(shape), 0.44f * 0.44f * 0.05f + 0.44f * 0.04f * 0.45f + 4 * 0.04f * 0.04f * 0.4f, 1e-5f);
    World3 world;
    add_static(world, Plane3{});
    const Body3 body = add(world, shape, {.position = {0, 0.1f, 0}});
    const Body3 ball = add(world, Ball3{0.15f}, {.position = {-1, 0.15f, 0}, .linear_velocity = {1, 0, 0}});
    run(world, 4);
    EXPECT_GT(ball.position().x, 1.5f);
    EXPECT_CLOSE(body.position(), {}, 0.003f);
    EXPECT_FALSE(body.is_awake());
}

TEST(Decomposition, AChairThatIsDroppedFlatStaysWhereItLands) {
    const Compound3 shape = decomposed(chair());
    for (const float height : {0.09f, 0.099f, 0.101f, 0.12f, 0.15f, 0.2f, 0.3f}) {
        World3 world;
        add_static(world, Plane3{});
        const Body3 body = add(world, shape, {.position = {0, height, 0}});
        run(world, 2);
        EXPECT_LT(length(body.position()), 0.002f) << height;
    }
}

TEST(Decomposition, CoversTheMeshAndKeepsWithinTheTolerance) {
    Soup soup;
    add_ring(soup, 0.5f, 0.15f, 48, 24);
    for (const float tolerance : {0.015f, 0.05f}) {
        World3 world;
        add_static(world, decomposed(soup, {.tolerance = tolerance, .max_parts = 64}));
        Random random(4);
        for (int i = 0; i < 20'000; ++i) {
            const Vec3 point = random.vector<3>(-0.7f, 0.7f);
            const float outside = std::hypot(std::hypot(point.x, point.z) - 0.5f, point.y) - 0.15f;
            ASSERT_TRUE(covers(world, point) ? outside < 1.1f * tolerance : outside > -tolerance) << outside;
        }
    }
    EXPECT_EQ(decomposed(soup, {.max_parts = 1}).part_count(), 1);
    Soup block;
    add_block(block, {100, 0, 0}, {101, 2, 3});
    EXPECT_EQ(decomposed(block).part_count(), 1);
}

/// A cube from -`half` to `half` without the face that is numbered `missing`, in the order -x, +x, -y, +y, -z, +z.
Soup open_crate(float half, std::ptrdiff_t missing) {
    Soup soup;
    add_block(soup, Vec3{-1, -1, -1} * half, Vec3{1, 1, 1} * half);
    soup.indices.erase(soup.indices.begin() + 6 * missing, soup.indices.begin() + 6 * missing + 6);
    return soup;
}

TEST(Decomposition, KeepsWithinTheToleranceInSharpInnerCorners) {
    for (const auto& [half, tolerance] : {std::pair(0.25f, 0.005f), std::pair(4.0f, 0.02f)}) {
        World3 world;
        add_static(world, decomposed(open_crate(half, 3), {.tolerance = tolerance}));
        Random random(5);
        for (int i = 0; i < 5000; ++i) {
            const std::optional<Hit3> hit = world.cast_ray({}, normalized(random.vector<3>(-1, 1)) * (2 * half));
            if (!hit) continue;
            const float nearest_wall = std::max({std::abs(hit->point.x), -hit->point.y, std::abs(hit->point.z)});
            ASSERT_LT(half - nearest_wall, 1.1f * tolerance);
        }
    }
}

TEST(Decomposition, WeighsThinWallsAndOpenSheets) {
    Soup drum;
    add_lathed(drum, {{0, 0}, {0.3f, 0}, {0.3f, 1}, {0.299f, 1}, {0.299f, 0.001f}, {0, 0.001f}}, 12);
    EXPECT_CLOSE(volume_of<3>(decomposed(drum)) / (3 * (0.3f * 0.3f - 0.299f * 0.299f * 0.999f)), 1, 1e-3f);
    // Open at the top, it is a vessel of 1 mm sheet. Open at the bottom, it is a block whose base is hidden.
    EXPECT_CLOSE(volume_of<3>(decomposed(open_crate(0.25f, 3))), 5 * 0.25f * 0.001f, 1e-6f);
    EXPECT_CLOSE(volume_of<3>(decomposed(open_crate(0.25f, 2))), 0.125f, 1e-4f);
}

TEST_2D_3D(Hull, OfFlatPointsIsAPlateThatLiesOnTheGround) {
    for (const float size : {0.05f, 4.0f}) {
        const std::array points{vec<D>(-size, 0, -size), vec<D>(size, 0, -size), vec<D>(0, 0, size)};
        World<D> world;
        add_ground(world);
        const Body<D> plate =
            add(world, *Hull<D>::from_points(points), {.position = {0, 0.3f}, .rotation = turn<D>(0.05f)});
        run(world, 3);
        EXPECT_CLOSE(plate.position().y, std::max(0.001f * size, 0.0005f), 0.002f);
        EXPECT_FALSE(plate.is_awake());
        EXPECT_EQ(world.error_count(), 0U);
    }
}

}  // namespace
}  // namespace strobe::test

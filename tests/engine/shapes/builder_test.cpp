// What the builders accept and refuse, and what rays and casts find on the result.

#include <array>
#include <limits>
#include <string>

#include "support/levels.hpp"
#include "support/rounds.hpp"

namespace strobe::test {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

template <class Built>
void expect_refusal(const Result<Built>& result, std::string_view words) {
    EXPECT_FALSE(result.has_value());
    EXPECT_EQ(result.error().code, ErrorCode::InvalidGeometry);
    EXPECT_NE(result.error().message.find(words), std::string::npos)
        << words << " is not in: " << result.error().message;
    EXPECT_EQ(result->part_count(), 0);
}

TEST(LevelBuilders, BadInputIsNamed) {
    using Points = std::vector<Vec2>;
    expect_refusal(Chain::from_points({}), "0 points");
    expect_refusal(Chain::from_points(Points{{0, 0}, {1, 0}}, {.loop = true}), "from 3");
    expect_refusal(Chain::from_points(Points{{1, 2}, {1, 2}}), "all points are at (1, 2)");
    expect_refusal(Chain::from_points(Points{{0, 0}, {not_a_number, 0}}), "point 1 is (nan, 0)");

    using Indices = std::vector<std::uint32_t>;
    const std::vector<Vec3> vertices{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {2, 0, 0}, {infinity, 0, 0}};
    expect_refusal(Mesh::from_triangles(vertices, {}), "0 triangles");
    expect_refusal(Mesh::from_triangles(vertices, Indices{0, 1}), "2 indices");
    expect_refusal(Mesh::from_triangles(vertices, Indices{0, 1, 2, 0, 1, 9}), "triangle 1 has the index 9");
    expect_refusal(Mesh::from_triangles(vertices, Indices{0, 1, 4}), "vertex 4 is (inf, 0, 0)");
    expect_refusal(Mesh::from_triangles(vertices, Indices{0, 2, 3}), "no triangle has an area");
    const std::array<Material3, 1> palette{};
    const std::array<std::uint8_t, 1> one{1};
    expect_refusal(Mesh::from_triangles(vertices, Indices{0, 1, 2}, {{palette, one}}), "material index 0 is 1");
    expect_refusal(Mesh::from_triangles(vertices, Indices{0, 1, 2}, {{palette, {}}}), "0 material indices");

    const std::vector heights{0.0f, 0.0f, 0.0f, 0.0f};
    expect_refusal(HeightField::from_heights(heights, 4, 1, {1, 1, 1}), "1 rows");
    expect_refusal(HeightField::from_heights(heights, 2, 3, {1, 1, 1}), "4 heights, but there must be 6");
    expect_refusal(HeightField::from_heights(heights, 100'000, 100'000, {1, 1, 1}), "9999800001 cells");
    expect_refusal(HeightField::from_heights(heights, 2, 2, {1, 0, 1}), "scale is (1, 0, 1)");
    expect_refusal(HeightField::from_heights(heights, 2, 2, {1, 1, 1}, {.holes = one}), "all cells are holes");
    expect_refusal(HeightField::from_heights(std::vector{0.0f, 0.0f, not_a_number, 0.0f}, 2, 2, {1, 1, 1}), "sample 2");
}

TEST(LevelBuilders, PartsKeepTheirNumbers) {
    const Chain loop = *Chain::from_points(std::vector<Vec2>{{0, 0}, {0, 1}, {0, 1}, {1, 0}}, {.loop = true});
    EXPECT_EQ(loop.part_count(), 4);
    EXPECT_FALSE(loop.part(1));
    EXPECT_FALSE(loop.part(4));
    EXPECT_EQ(loop.part(3), (Chain::Corners{{{1, 0}, {0, 0}}}));
    const Chain mirrored = loop.scaled({-2, 1});
    EXPECT_EQ(mirrored.identity(), loop.identity());
    EXPECT_EQ(mirrored.part(3), (Chain::Corners{{{0, 0}, {-2, 0}}}));

    const std::array<std::uint8_t, 2> holes{1, 0};
    const HeightField field =
        *HeightField::from_heights(std::vector{0.0f, 1.0f, 2.0f, 3.0f, 4.0f, 5.0f}, 3, 2, {2, 10, 3}, {.holes = holes});
    EXPECT_EQ(std::pair(field.columns(), field.rows()), std::pair(3, 2));
    EXPECT_FALSE(field.part(1));
    EXPECT_EQ(field.part(2), (HeightField::Corners{{{2, 10, 0}, {2, 40, 3}, {4, 20, 0}}}));
    EXPECT_EQ(field.part(3), (HeightField::Corners{{{4, 50, 3}, {4, 20, 0}, {2, 40, 3}}}));
}

TEST_2D_3D(LevelBuilders, AWorldRefusesWhatALevelShapeCannotBe) {
    std::vector<Error> errors;
    World<D> world({.on_error = [&](const Error& error) { errors.push_back(error); }});
    const Level<D> floor = profile<D>(flat_points(0, 1));
    const Body<D> ground = add_static(world, floor);
    const Body<D> crate = add(world, cube<D>(1));
    const std::uint64_t hash = world.state_hash();
    const auto expect = [&](ErrorCode code, std::string_view words) {
        ASSERT_EQ(errors.size(), 1U) << words;
        EXPECT_EQ(errors[0].code, code);
        EXPECT_NE(errors[0].message.find(words), std::string::npos) << errors[0].message;
        EXPECT_EQ(world.state_hash(), hash);
        errors.clear();
    };
    world.create_collider(crate.id(), floor);
    expect(ErrorCode::WrongKind, "cannot be on a dynamic body");
    collider_of(world, crate).set_shape(floor);
    expect(ErrorCode::WrongKind, "cannot be on a dynamic body");
    ground.set_type(BodyType::Dynamic);
    expect(ErrorCode::WrongKind, "cannot be on a dynamic body");
    world.create_collider(ground.id(), floor, {.sensor = true});
    expect(ErrorCode::WrongKind, "cannot be a sensor");
    collider_of(world, ground).set_sensor(true);
    expect(ErrorCode::WrongKind, "cannot be a sensor");
    world.create_collider(ground.id(), Level<D>{});
    expect(ErrorCode::InvalidValue, "is empty");
    world.create_collider(ground.id(), floor.scaled({}));
    expect(ErrorCode::InvalidValue, "the scale of");
    const std::array<Material<D>, 1> palette{{{.friction = -1}}};
    world.create_collider(ground.id(), profile<D>(flat_points(0, 1), 1, {palette, std::array<std::uint8_t, 1>{}}));
    expect(ErrorCode::InvalidValue, "palette[0].friction");
}

/// Aims at each part's corners and edges, from straight above and from random sides.
template <int D, class Built>
void expect_watertight(const Built& level, const Bounds<D>& inner) {
    World<D> world;
    add_static(world, level);
    Random random(7);
    for (int i = 0; i < level.part_count(); ++i) {
        const typename Built::Corners corners = level.part(i).value_or(typename Built::Corners{});
        for (std::size_t k = 0; k < 4 * corners.size(); ++k) {
            const Vec<D>& from = corners[k % D];
            const Vec<D> target =
                from + (corners[(k + 1) % D] - from) * (k < 2 * corners.size() ? 0 : random.between(0, 1));
            if (target.x < inner.min.x || target.x > inner.max.x || target[D - 1] < inner.min[D - 1] ||
                target[D - 1] > inner.max[D - 1])
                continue;
            const Vec<D> back = Vec<D>{0, 8} + random.vector<D>(-1, 1) * (k / D % 2 == 0 ? 0.0f : 3.0f);
            const auto hit = world.cast_ray(target + back, back * -2.0f);
            ASSERT_TRUE(hit) << "part " << i;
            EXPECT_CLOSE(hit->fraction, 0.5f, 1e-4f);
            EXPECT_GT(hit->normal.y, 0.5f);
            ASSERT_FALSE(world.cast_ray(target - back, back * 2.0f)) << "from behind";
        }
    }
}

TEST(LevelRays, NoneSlipsThroughAnEdgeOrAVertex) {
    Random random(8);
    std::vector<float> heights(std::size_t{24} * 24);
    for (float& height : heights) height = random.between(0, 0.1f);
    const HeightField field = *HeightField::from_heights(heights, 24, 24, {0.3f, 1, 0.7f});
    expect_watertight<3>(field, {{0.1f, 0, 0.1f}, {6.8f, 0, 16}});

    Soup soup;
    for (int i = 0; i < field.part_count(); ++i) {
        const auto [a, b, c] = field.part(i).value_or(Mesh::Corners{});
        soup.add_triangle(a, b, c);
    }
    expect_watertight<3>(soup.mesh().scaled({-1.7f, 1, 0.9f}), {{-11.6f, 0, 0.1f}, {-0.1f, 0, 14.4f}});

    std::vector<Vec2> points;
    points.reserve(heights.size());
    for (const float height : heights) points.emplace_back(0.3f * static_cast<float>(points.size()), height);
    expect_watertight<2>(*Chain::from_points(points), {{0.1f, -1}, {172, 1}});
}

TEST_2D_3D(LevelRays, ARoomIsHitFromEveryDirection) {
    World<D> world;
    add_static(world, profile<D>({{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}));
    for (const Vec<D>& way : {Vec<D>{1, 0}, Vec<D>{-1, 0}, Vec<D>{0, 1}, Vec<D>{0, -1}}) {
        const auto hit = world.cast_ray({}, way * 4.0f);
        ASSERT_TRUE(hit);
        EXPECT_CLOSE(hit->fraction, 0.25f, 1e-6f);
        EXPECT_CLOSE(hit->normal, -way, 1e-6f);
    }
}

TEST_2D_3D(ShapeCasts, ABallMeetsA500MetreFloorWithinAMillimetre) {
    Random random(9);
    for (const bool is_box : {true, false}) {
        World<D> world;
        is_box ? add_static(world, cube<D>(250), {0, -250}) : add_static(world, profile<D>({{-250, 0}, {250, 0}}, 250));
        for (int i = 0; i < 300; ++i) {
            const float start_z = random.between(-200, 200);
            const float start_y = random.between(1, 10);
            const Vec<D> start = vec<D>(random.between(-200, 200), start_y, start_z);
            const float way_z = random.between(-20, 20);
            const Vec<D> way = vec<D>(random.between(-20, 20), -20, way_z);
            const auto hit = world.cast_shape(Ball<D>{0.25f}, {start}, way);
            ASSERT_TRUE(hit);
            EXPECT_CLOSE(hit->fraction, (start.y - 0.25f) / 20, 0.001f / length(way));
            EXPECT_CLOSE(hit->normal, {0, 1}, 1e-3f);
            EXPECT_CLOSE(hit->point, start + way * hit->fraction - Vec<D>{0, 0.25f}, 0.001f);
        }
    }
}

TEST_2D_3D(ShapeCasts, OneThatStartsInOverlapHitsOnlyIfHeadingIn) {
    for (const bool is_box : {true, false}) {
        World<D> world;
        is_box ? add_ground(world) : add_static(world, profile<D>(flat_points(-5, 5)));
        for (const Shape<D>& shape : sliders<D>()) {
            const Pose<D> sunk{{0.1f, 0.2f}};
            EXPECT_FALSE(world.cast_shape(shape, sunk, {1, 0.1f}));
            const auto hit = world.cast_shape(shape, sunk, {1, -0.1f});
            ASSERT_TRUE(hit);
            EXPECT_EQ(hit->fraction, 0);
            EXPECT_CLOSE(hit->normal, {0, 1}, 1e-3f);
        }
    }
}

/// Points on a coarse grid, so that many coincide or line up, with some that are tiny, huge or not finite.
template <int D>
std::vector<Vec<D>> hostile_points(Random& random) {
    constexpr std::array sizes{1e-20f, 1e-5f, 1.0f, 1.0f, 1.0f, 1e4f, 1e9f};
    constexpr std::array oddities{not_a_number, infinity, 1e30f, 1e-40f, 1e5f};
    const float size = sizes[random.below(sizes.size())];
    const float remoteness = random.one_in(4) ? 1e5f : 0;
    const Vec<D> origin = random.vector<D>(-1, 1) * remoteness;
    const float jitter = random.one_in(2) ? 1e-6f : 0;
    std::vector<Vec<D>> points(random.below(30));
    for (Vec<D>& point : points) {
        for (int i = 0; i < D; ++i) {
            const auto grid_line = static_cast<float>(random.below(3));
            point[i] = (grid_line + random.between(0, jitter)) * size + origin[i];
        }
        if (random.one_in(100)) point.x = oddities[random.below(oddities.size())];
    }
    return points;
}

template <int D>
Result<Level<D>> hostile_level(Random& random, const std::vector<Vec<D>>& points) {
    if constexpr (D == 2) {
        return Chain::from_points(points, {.loop = random.one_in(2)});
    } else {
        const std::uint32_t triangle_count = random.below(30);
        std::vector<std::uint32_t> indices(3 * triangle_count + (random.one_in(30) ? 1 : 0));
        for (std::uint32_t& index : indices)
            index = random.below(points.size() + (points.empty() || random.one_in(200) ? 1 : 0));
        return Mesh::from_triangles(points, indices);
    }
}

TEST_2D_3D(LevelBuilders, HostileInputGivesAUsableShapeOrAnError) {
    Random random(10);
    int used = 0;
    const int rounds = rounds_or(1500);
    for (int i = 0; i < rounds; ++i) {
        const std::vector<Vec<D>> points = hostile_points<D>(random);
        const Result<Level<D>> level = hostile_level(random, points);
        if (!level) {
            ASSERT_EQ(level.error().code, ErrorCode::InvalidGeometry);
            continue;
        }
        World<D> world({.on_error = [](const Error&) {}});
        add_static(world, *level);
        const Vec<D> start = points.back() + random.vector<D>(-1, 1);
        if (world.error_count() > 0 || !(length(start) < 5e5f)) continue;
        const Shape<D> shape = random.shape<D>(0.5f);
        const Vec<D> way = random.vector<D>(-30, 30);
        for (const auto& hit : {world.cast_ray(start, way), world.cast_shape(shape, {start}, way)}) {
            if (!hit) continue;
            ASSERT_TRUE(hit->fraction >= 0 && hit->fraction <= 1) << "round " << i;
            ASSERT_TRUE(is_near(length(hit->normal), 1.0f, 1e-3f)) << "round " << i;
        }
        const Body<D> body = add(world, shape, {.position = start, .linear_velocity = way * random.between(0, 1)});
        run(world, 0.1f);
        ASSERT_EQ(world.error_count(), 0U) << "round " << i;
        ASSERT_LT(length(body.linear_velocity()), length(way) + 15) << "round " << i;
        ++used;
    }
    EXPECT_GT(used, rounds / 3);
}

}  // namespace
}  // namespace strobe::test

// Tapered, rounded, scaled and composite shapes, against a distance that is worked out slowly from their definitions.

#include <functional>

#include "support/props.hpp"
#include "support/random.hpp"
#include "support/rigs.hpp"

namespace strobe::test {
namespace {

template <int D>
struct KnownSolid {
    const char* name;
    Shape<D> shape;
    std::function<float(const Vec<D>&)> distance;  ///< Exact outside, and not positive inside.
};

template <int D>
float distance_to_box(const Vec<D>& point, const Vec<D>& low, const Vec<D>& high) {
    Vec<D> outside;
    for (int i = 0; i < D; ++i) outside[i] = std::max({low[i] - point[i], point[i] - high[i], 0.0f});
    return length(outside);
}

/// The least of a convex function from -1 to 1.
template <class Function>
float least_of(const Function& function) {
    float low = -1;
    float high = 1;
    for (int round = 0; round < 30; ++round) {
        const float third = (high - low) / 3;
        function(low + third) < function(high - third) ? high -= third : low += third;
    }
    return function(low);
}

template <int D>
std::vector<KnownSolid<D>> known_solids() {
    std::vector<KnownSolid<D>> solids;
    for (const float top : {0.2f, 1.8f}) {
        solids.push_back({"tapered capsule", TaperedCapsule<D>{0.5f, top, 0.6f}, [=](const Vec<D>& p) {
                              return least_of([&](float t) {
                                  return length(p - Vec<D>{0, t / 2}) - (0.6f + (top - 0.6f) * (t + 1) / 2);
                              });
                          }});
    }
    if constexpr (D == 3) {
        for (const float bottom : {0.0f, 0.9f, 0.4f}) {
            solids.push_back({"tapered cylinder", TaperedCylinder{0.7f, 0.4f, bottom}, [=](const Vec3& p) {
                                  const float off_axis = std::hypot(p.x, p.z);
                                  const auto radius = [&](float t) { return bottom + (0.4f - bottom) * (t + 1) / 2; };
                                  if (std::abs(p.y) <= 0.7f && off_axis <= radius(p.y / 0.7f)) return 0.0f;
                                  return least_of([&](float t) {
                                      return std::hypot(std::max(off_axis - radius(t), 0.0f), p.y - 0.7f * t);
                                  });
                              }});
        }
    }
    const Vec<D> core = vec<D>(0.7f, 0.2f, 0.4f);
    solids.push_back({"rounded box", Box<D>{vec<D>(1, 0.5f, 0.7f), 0.3f},
                      [=](const Vec<D>& p) { return distance_to_box<D>(p, -core, core) - 0.3f; }});
    for (const float rounding : {0.0f, 0.4f}) {
        solids.push_back({"mirrored hull", lopsided_hull<D>().scaled(vec<D>(-0.5f, 0.3f, 0.8f)).rounded(rounding),
                          [=](const Vec<D>& p) {
                              return distance_to_box<D>(p, vec<D>(-1, -0.3f, -0.8f), vec<D>(0.5f, 0.3f, 0.8f)) -
                                     rounding;
                          }});
    }
    solids.push_back({"compound", bench<D>(1), [](const Vec<D>& p) {
                          return std::min({distance_to_box<D>(p, vec<D>(-1, 0.2f, -1), vec<D>(1, 0.5f, 1)),
                                           distance_to_box<D>(p, vec<D>(-1, -0.5f, -1), vec<D>(-0.7f, 0.2f, 1)),
                                           distance_to_box<D>(p, vec<D>(0.7f, -0.5f, -1), vec<D>(1, 0.2f, 1))});
                      }});
    const auto value = [](int x, int y, int z) { return (x * 7 + y * y * 3 + z * 5) % 5 < 2 ? 1 + x : 0; };
    solids.push_back({"grid", grid_of<D>(4, 4, 3, 0.4f, value), [=](const Vec<D>& p) {
                          float least = infinity;
                          for (int i = 0; i < (D == 2 ? 16 : 48); ++i) {
                              const std::array cell{i % 4, i / 4 % 4, i / 16};
                              const Vec<D> low = vec<D>(static_cast<float>(cell[0]), static_cast<float>(cell[1]),
                                                        static_cast<float>(cell[2])) *
                                                 0.4f;
                              if (value(cell[0], cell[1], cell[2]) != 0)
                                  least = std::min(least, distance_to_box<D>(p, low, low + vec<D>(0.4f, 0.4f, 0.4f)));
                          }
                          return least;
                      }});
    const Vec<D> normal = vec<D>(1, -2, 2);
    solids.push_back({"plane", Plane<D>{normal}, [=](const Vec<D>& p) { return dot(p, normalized(normal)); }});
    return solids;
}

/// Calls `check(world, distance in the world, random)` with each solid in a random pose.
template <int D, class Check>
void for_each_solid(const Check& check) {
    Random random(5);
    for (const KnownSolid<D>& solid : known_solids<D>()) {
        SCOPED_TRACE(solid.name);
        World<D> world;
        const Pose<D> pose{random.vector<D>(-0.3f, 0.3f), random.rotation<D>()};
        add(world, solid.shape, {.type = BodyType::Static, .position = pose.position, .rotation = pose.rotation});
        check(
            world, [&](const Vec<D>& point) { return solid.distance(pose.inverse() * point); }, random);
        EXPECT_EQ(world.error_count(), 0U);
    }
}

TEST_2D_3D(SolidShapes, PointsAndBallsFindTheTrueDistance) {
    for_each_solid<D>([](World<D>& world, const auto& distance, Random& random) {
        for (int i = 0; i < 150; ++i) {
            const Position<D> point = random.vector<D>(-2, 2);
            const float expected = std::max(distance(point), 0.0f);
            ASSERT_NEAR(world.closest_point(point, infinity)->distance, expected, 1e-3f);
            std::array<Overlap<D>, 2> found;
            if (expected == 0 || expected > 1e-3f) {
                ASSERT_EQ(world.overlap_point(point, found), expected == 0 ? 1U : 0U);
            }
            if (std::abs(expected - 0.3f) > 2e-3f) {
                ASSERT_EQ(world.overlap_shape_any(Ball<D>{0.3f}, {point}), expected < 0.3f);
            }
        }
    });
}

TEST_2D_3D(SolidShapes, RaysAndCastsStopAtTheFirstSurface) {
    for_each_solid<D>([](World<D>& world, const auto& distance, Random& random) {
        int hits = 0;
        for (int i = 0; i < 120; ++i) {
            const float radius = i % 2 == 0 ? 0 : 0.15f;
            const Position<D> from = normalized(random.vector<D>(-1, 1)) * 4;
            const Vec<D> way = (random.vector<D>(-1, 1) - from) * 2;
            if (distance(from) < 0.2f) continue;
            const std::optional<Hit<D>> hit =
                radius > 0 ? world.cast_shape(Ball<D>{radius}, {from}, way) : world.cast_ray(from, way);
            // Steps that are as long as the distance cannot pass a surface. A graze may go either way.
            const float end = hit ? hit->fraction : 1;
            for (float t = 0; t < end - 2e-3f;) {
                const float room = distance(from + way * t) - radius;
                ASSERT_GT(room, radius > 0 ? -0.01f : 0) << i;
                t += std::max(room, 0.01f) / length(way);
            }
            if (!hit) continue;
            ++hits;
            ASSERT_NEAR(distance(from + way * end), radius, 2e-3f) << i;
            ASSERT_NEAR(distance(hit->point + hit->normal * 0.004f), 0.004f, 4e-3f) << i;
            ASSERT_LT(dot(hit->normal, way), 0) << i;
        }
        EXPECT_GT(hits, 10);
    });
}

TEST_2D_3D(SolidShapes, HaveTheMassOfWhatIsInside) {
    for (const KnownSolid<D>& solid : known_solids<D>()) {
        if (solid.shape.kind() == ShapeKind::Plane) continue;
        SCOPED_TRACE(solid.name);
        World<D> world;
        const Body<D> body = add(world, solid.shape, {}, {.density = 1});
        const Bounds<D> box = world.collider(body.colliders()[0]).bounds();
        const MassProperties<D> mass = body.mass_properties();

        // Roberts's sequence covers a box far more evenly than random points do.
        constexpr std::array steps =
            D == 2 ? std::array{0.7548776662, 0.5698402910, 0.0} : std::array{0.8191725134, 0.6710436067, 0.5497004779};
        constexpr int count = 48'000;
        float share = 1.0f / count;
        for (int axis = 0; axis < D; ++axis) share *= box.max[axis] - box.min[axis];
        float volume = 0;
        float moment = 0;
        Vec<D> lean;
        for (int i = 0; i < count; ++i) {
            Vec<D> point;
            for (int axis = 0; axis < D; ++axis)
                point[axis] =
                    std::lerp(box.min[axis], box.max[axis],
                              static_cast<float>(std::fmod(0.5 + i * steps.at(static_cast<std::size_t>(axis)), 1)));
            if (solid.distance(point) > 0) continue;
            const Vec<D> arm = point - mass.center;
            volume += share;
            lean += arm * share;
            moment += (arm.x * arm.x + arm.y * arm.y) * share;
        }
        EXPECT_CLOSE(mass.mass / volume, 1, 0.015f);
        EXPECT_LT(length(lean) / volume, 0.015f);
        EXPECT_CLOSE(about_z(mass.inertia) / moment, 1, 0.02f);
    }
}

TEST_2D_3D(SolidShapes, ABoxThatIsRoundedAllTheWayHasTheMassOfABall) {
    World<D> world;
    const MassProperties<D> box = add(world, Box<D>{vec<D>(1, 1, 1), 1}).mass_properties();
    const MassProperties<D> ball = add(world, Ball<D>{1}).mass_properties();
    EXPECT_CLOSE(box.mass / ball.mass, 1, 0.015f);
    EXPECT_CLOSE(about_z(box.inertia) / about_z(ball.inertia), 1, 0.025f);
}

TEST_2D_3D(SolidShapes, HitsNameThePartAndItsMaterial) {
    const std::array<Material<D>, 3> palette{{{.id = 10}, {.id = 11}, {.id = 12}}};
    const std::array<std::uint8_t, 3> indices{0, 1, 2};
    World<D> world;
    add_static(world, bench<D>(1, {{palette, indices}}));
    const Grid<D> grid =
        grid_of<D>(9, 2, 9, 0.5f, [](int x, int /*y*/, int /*z*/) { return x < 8 ? 2 : 7; }, {palette});
    add_static(world, grid, {10, 0}, {.material = {.id = 99}});

    const Hit<D> leg = *world.cast_ray({}, {2, 0});
    EXPECT_EQ(std::pair(leg.part, leg.material.id), std::pair(2, 12U));
    const Position<D> above = vec<D>(11.7f, 3, 2.2f);
    for (const Hit<D>& hit : {*world.cast_ray(above, {0, -5}), *world.cast_shape(Ball<D>{0.6f}, {above}, {0, -5})}) {
        EXPECT_EQ(grid.cell_of_part(hit.part), cell_at<D>(3, 1, 4));
        EXPECT_EQ(hit.material.id, 12U);
    }
    EXPECT_EQ(world.cast_ray(vec<D>(14.2f, 3, 1), {0, -5})->material.id, 99U);
}

TEST_2D_3D(SolidShapes, ACompoundCanBeTheShapeOfAQuery) {
    World<D> world;
    add_static(world, Ball<D>{0.25f});
    EXPECT_FALSE(world.overlap_shape_any(bench<D>(1), {{0, 0.1f}}));
    EXPECT_TRUE(world.overlap_shape_any(bench<D>(1), {{0.5f, 0.1f}}));
    EXPECT_CLOSE(world.cast_shape(bench<D>(1), {{0, 2.05f}}, {0, -4})->fraction, 0.5f, 1e-3f);
    std::array<Penetration<D>, 4> found;
    ASSERT_EQ(world.collide_shape(bench<D>(1), {{0.5f, 0.1f}}, found), 1U);
    EXPECT_CLOSE(found[0].depth, 0.05f, 1e-3f);
}

}  // namespace
}  // namespace strobe::test

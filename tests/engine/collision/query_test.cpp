#include "collision/casts/ray_cast.hpp"
#include "collision/casts/time_of_impact.hpp"
#include "engine/collision/pair.hpp"

namespace strobe::detail {
namespace {

template <class Dimension>
class Distances : public testing::Test {};
TYPED_TEST_SUITE(Distances, Dimensions);

// Two points of the shapes bound the distance from above, and the room along a direction bounds it from below.
TYPED_TEST(Distances, AreProvedByTheirWitnessesAndNormal) {
    constexpr int d = TypeParam::value;
    for_random_pairs<d>(1, 10, 1, [](Pair<d>& pair, Random& random) {
        for (int i = 0; i < 30; ++i) {
            Transform<d> pose = random.transform<d>(1.5f);
            if (i % 3 == 0) pose.rotation = Rotor<d>::identity();
            pair.solid_b.move_to(pose);
            const ClosestPoints<d> closest = pair.closest_at(pose);
            EXPECT_LE(pair.solid_a.height_of(closest.on_a), 1e-4f);
            EXPECT_LE(pair.solid_b.height_of(closest.on_b), 1e-4f);
            if (closest.cores_overlap) {
                EXPECT_LT((closest.on_b - closest.on_a).norm(), 1e-4f);
                continue;
            }
            EXPECT_LT((closest.on_b - closest.on_a - closest.normal * closest.distance).norm(), 1e-4f);
            EXPECT_NEAR(pair.solid_a.separation(pair.solid_b, closest.normal), closest.distance, 1e-4f);
        }
    });
}

TYPED_TEST(Distances, ResolveAMillimetreAboveAKilometreOfGround) {
    constexpr int d = TypeParam::value;
    Random random(2);
    Vector<d> half = Vector<d>::Constant(1000);
    half[1] = 1;
    for (const ShapeKind kind : shape_kinds<d>()) {
        for (int round = 0; round < 50; ++round) {
            Pair<d> pair{Box<d>{to_public(half)}, random_shape<d>(kind, random, 0.05f)};
            Transform<d> pose{Vector<d>::Zero(), random.rotor<d>()};
            pair.solid_b.move_to(pose);
            pose.position = random.vector<d>(-900, 900);
            pose.position[1] = 1.001f + pair.solid_b.extent(-Vector<d>::UnitY());
            const ClosestPoints<d> closest = pair.closest_at(pose);
            EXPECT_NEAR(closest.distance, 0.001f, 1e-5f);
            EXPECT_GT(closest.normal[1], 0.99999f);
        }
    }
}

template <class Dimension>
class Impacts : public testing::Test {};
TYPED_TEST_SUITE(Impacts, Dimensions);

template <int D>
Sweep<D> moving(const Transform<D>& start, const Vector<D>& travel, const Spin<D>& turn = Spin<D>::Zero()) {
    return {start, start.position, travel, turn};
}

template <int D>
Box<D> wall(float half_thickness) {
    Vector<D> half = Vector<D>::Constant(50);
    half[0] = half_thickness;
    return {to_public(half)};
}

template <int D>
std::optional<float> impact_on_still(const Pair<D>& pair, const Sweep<D>& sweep, float limit = 1) {
    return time_of_impact(pair.a, Sweep<D>::at_rest(Transform<D>::identity()), pair.b, sweep, limit, pair.tolerances);
}

TYPED_TEST(Impacts, ComeBeforeAnySampledOverlapAndEndInContact) {
    constexpr int d = TypeParam::value;
    int hits = 0;
    int misses = 0;
    for_random_pairs<d>(3, 16, 0.5f, [&](Pair<d>& pair, Random& random) {
        const auto random_sweep = [&](const Vector<d>& position, const Vector<d>& travel) {
            const float turn = std::array{0.0f, 1.0f, 8.0f}[static_cast<std::size_t>(random.below(3))];
            return Sweep<d>{{position, random.rotor<d>()},
                            position + random.vector<d>(-0.2f, 0.2f),
                            travel,
                            random.direction<spin_axes<d>>() * turn};
        };
        const Vector<d> offset = random.direction<d>() * 2;
        const Sweep<d> sweep_a = random_sweep(offset, random.vector<d>(-1, 1));
        const Sweep<d> sweep_b = random_sweep(Vector<d>::Zero(), offset * 2 + random.vector<d>(-1, 1));
        const auto distance_at = [&](float time) {
            return pair.closest_at(sweep_a.at(time).to_local(sweep_b.at(time)));
        };

        const std::optional<float> time = time_of_impact(pair.a, sweep_a, pair.b, sweep_b, 1, pair.tolerances);
        ++(time ? hits : misses);
        for (int i = 0; i <= 100; ++i) {
            const float sample = time.value_or(1) * static_cast<float>(i) / 100;
            if (distance_at(sample).distance > 0) continue;
            // Only skimming a face is allowed.
            pair.solid_b.move_to(sweep_a.at(sample).to_local(sweep_b.at(sample)));
            ASSERT_GE(pair.solid_a.best_axis_separation(pair.solid_b), -pair.tolerances.slop);
        }
        if (time) {
            EXPECT_GT(*time, 0);
            EXPECT_GT(pair.collide_at(sweep_a.at(*time).to_local(sweep_b.at(*time))).count, 0);
        }
    });
    EXPECT_GT(hits, 50);
    EXPECT_GT(misses, 20);
}

TYPED_TEST(Impacts, NoSpinningShotPassesAThinWall) {
    constexpr int d = TypeParam::value;
    Random random(4);
    for (const ShapeKind kind : shape_kinds<d>()) {
        Pair<d> pair{wall<d>(0.01f), random_shape<d>(kind, random, 0.05f)};
        for (int shot = 0; shot < 200; ++shot) {
            Transform<d> start = random.transform<d>(20);
            start.position[0] = -random.between(0.11f, 4);
            Vector<d> travel = random.vector<d>(-3, 3);
            travel[0] = 5;
            const Sweep<d> sweep = moving<d>(start, travel, random.vector<spin_axes<d>>(-3.5f, 3.5f));
            const std::optional<float> time = impact_on_still(pair, sweep);
            ASSERT_TRUE(time);
            pair.solid_b.move_to(sweep.at(time.value_or(1)));
            const float room = -0.01f - pair.solid_b.extent(Vector<d>::UnitX());
            EXPECT_GT(room, 0);
            EXPECT_LT(room, pair.tolerances.speculative_distance);
            EXPECT_FALSE(impact_on_still(pair, sweep, time.value_or(1) / 2));
        }
    }
}

TYPED_TEST(Impacts, BulletsStopWhereTheyMeet) {
    constexpr int d = TypeParam::value;
    const Geometry<d> bullet = make_geometry<d>(Ball<d>{0.025f});
    const Vector<d> x = Vector<d>::UnitX();
    const std::optional<float> time = time_of_impact(bullet, moving<d>({-x, Rotor<d>::identity()}, x * 2), bullet,
                                                     moving<d>({x, Rotor<d>::identity()}, x * -2), 1, Tolerances{});
    const float room = 2 - 0.05f - 4 * time.value_or(1);
    EXPECT_GT(room, 0);
    EXPECT_LT(room, 0.02f);
}

TYPED_TEST(Impacts, SlidingAlongAWallOrOntoTheNextTileIsFree) {
    constexpr int d = TypeParam::value;
    Random random(5);
    for (const ShapeKind kind : shape_kinds<d>()) {
        for (const float start : {0.0f, -52.0f}) {
            Pair<d> pair{wall<d>(1), random_shape<d>(kind, random)};
            Transform<d> pose{Vector<d>::Zero(), random.rotor<d>()};
            pair.solid_b.move_to(pose);
            pose.position = to_engine(Vec<d>{0.999f + pair.solid_b.extent(-Vector<d>::UnitX()), start});
            EXPECT_FALSE(impact_on_still(pair, moving<d>(pose, Vector<d>::UnitY() * 5)));
        }
    }
}

TYPED_TEST(Impacts, ATouchingShapeIsStoppedBeforeItsHeartEntersButAlwaysMoves) {
    constexpr int d = TypeParam::value;
    const Pair<d> pair{wall<d>(0.01f), Box<d>{to_public(Vector<d>::Constant(0.1f))}};
    Transform<d> pose{Vector<d>::UnitX() * -0.11f, Rotor<d>::identity()};
    for (int step = 0; step < 4; ++step) {
        const Sweep<d> sweep = moving<d>(pose, Vector<d>::UnitX() * 5);
        const float time = impact_on_still(pair, sweep).value_or(1);
        EXPECT_GT(time, 0);
        pose = sweep.at(time);
        EXPECT_LT(pose.position[0], -0.01f);
        EXPECT_FALSE(impact_on_still(pair, moving<d>(pose, Vector<d>::UnitY() * 5)));
        EXPECT_FALSE(impact_on_still(pair, moving<d>(pose, Vector<d>::UnitX() * -5)));
    }
}

TYPED_TEST(Impacts, APlankThatTurnsAWholeTurnHitsOnTheWay) {
    constexpr int d = TypeParam::value;
    const Pair<d> pair{wall<d>(0.01f), Capsule<d>{{0, -1}, {0, 1}, 0.02f}};
    const Spin<d> turn = Spin<d>::Unit(spin_axes<d> - 1) * (2 * pi);
    const Sweep<d> sweep = moving<d>({Vector<d>::UnitX() * -0.53f, Rotor<d>::identity()}, Vector<d>::Zero(), turn);
    // The tip has half a metre to go, which takes 30 degrees.
    EXPECT_NEAR(impact_on_still(pair, sweep).value_or(1), 1.0f / 12, 0.003f);
}

template <class Dimension>
class Rays : public testing::Test {};
TYPED_TEST_SUITE(Rays, Dimensions);

TYPED_TEST(Rays, AgreeWithMarchingAlongThem) {
    constexpr int d = TypeParam::value;
    Random random(6);
    for (const ShapeKind kind : shape_kinds<d>()) {
        int hits = 0;
        for (int round = 0; round < 300; ++round) {
            const Shape<d> shape = random_shape<d>(kind, random);
            const Solid<d> solid(shape, Transform<d>::identity());
            const Vector<d> origin = random.vector<d>(-1.2f, 1.2f);
            Vector<d> translation = (random.vector<d>(-0.6f, 0.6f) - origin) * 2;
            if (round % 3 == 0) translation[random.below(d)] = 0;
            if (round % 6 == 0) translation[random.below(d)] = 0;
            const float limit = random.between(0.3f, 1);

            const std::optional<RayHit<d>> hit = cast_ray(make_geometry(shape), origin, translation, limit);
            if (solid.height_of(origin) < 0) {
                EXPECT_FALSE(hit);
                continue;
            }
            const float end = hit ? hit->fraction : limit;
            for (int i = 0; i <= 100; ++i)
                ASSERT_GT(solid.height_of(origin + translation * (end * static_cast<float>(i) / 100)), -1e-4f);
            if (!hit) continue;
            ++hits;
            const Vector<d> point = origin + translation * hit->fraction;
            EXPECT_LE(hit->fraction, limit);
            EXPECT_NEAR(solid.height_of(point), 0, 1e-4f);
            EXPECT_NEAR(hit->normal.norm(), 1, 1e-5f);
            EXPECT_NEAR(solid.extent(hit->normal), hit->normal.dot(point), 1e-4f);
        }
        EXPECT_GT(hits, 30);
    }
}

TYPED_TEST(Rays, HitASmallBallFromAKilometreAway) {
    constexpr int d = TypeParam::value;
    const std::optional<RayHit<d>> hit =
        cast_ray<d>(make_geometry<d>(Ball<d>{0.05f}), to_engine(Vec<d>{-1000, 0.03f}), Vector<d>::UnitX() * 2000, 1);
    const RayHit<d> found = hit.value_or(RayHit<d>{1, Vector<d>::Zero()});
    EXPECT_NEAR(found.fraction * 2000, 999.96f, 1e-3f);
    EXPECT_NEAR(found.normal[1], 0.6f, 0.01f);
}

}  // namespace
}  // namespace strobe::detail

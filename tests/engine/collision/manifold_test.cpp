#include <set>

#include "engine/collision/pair.hpp"

namespace strobe::detail {
namespace {

template <class Dimension>
class Manifolds : public testing::Test {};
TYPED_TEST_SUITE(Manifolds, Dimensions);

template <int D>
std::span<const ManifoldPoint<D>> points(const Manifold<D>& manifold) {
    return {manifold.points.data(), static_cast<std::size_t>(manifold.count)};
}

template <int D>
float deepest(const Manifold<D>& manifold) {
    float separation = infinity;
    for (const ManifoldPoint<D>& point : points(manifold)) separation = std::min(separation, point.separation);
    return separation;
}

template <int D>
std::set<std::uint32_t> ids(const Manifold<D>& manifold) {
    std::set<std::uint32_t> result;
    for (const ManifoldPoint<D>& point : points(manifold)) result.insert(point.id);
    return result;
}

/// Checks a manifold of shapes that are apart or overlap slightly. The distance tests vouch for `closest_at`.
template <int D>
void expect_right_manifold(Pair<D>& pair, const Transform<D>& pose) {
    const Manifold<D> manifold = pair.collide_at(pose);
    const float slop = pair.tolerances.slop;
    const float speculative = pair.tolerances.speculative_distance;
    const ClosestPoints<D> closest = pair.closest_at(pose);
    if (manifold.count == 0) {
        EXPECT_GT(closest.distance, speculative - slop / 2);
        EXPECT_LE(manifold.gap, closest.distance + slop / 20);
        EXPECT_GT(manifold.gap, speculative - slop / 2);
        return;
    }

    EXPECT_NEAR(manifold.normal.norm(), 1, 1e-5f);
    EXPECT_EQ(ids(manifold).size(), points(manifold).size());
    EXPECT_NEAR(deepest(manifold), pair.solid_a.separation(pair.solid_b, manifold.normal), slop / 2);
    if (!closest.cores_overlap) {
        EXPECT_NEAR(deepest(manifold), closest.distance, slop / 2);
    }
    for (const ManifoldPoint<D>& point : points(manifold)) {
        EXPECT_LE(point.separation, speculative);
        const Vector<D> half = manifold.normal * (point.separation / 2);
        // A capsule is a row of balls. Where one that slopes is clipped, the point is on a ball, inside its neighbours.
        const bool is_deepest = point.separation == deepest(manifold);
        const auto expect_on_surface = [&](ShapeKind kind, float height) {
            EXPECT_LT(height, slop);
            EXPECT_GT(height, kind == ShapeKind::Capsule && !is_deepest ? -speculative - 2 * slop : -slop);
        };
        expect_on_surface(pair.a.kind, pair.solid_a.height_of(point.position - half));
        expect_on_surface(pair.b.kind, pair.solid_b.height_of(point.position + half));
    }
}

/// A rotation by quarter turns, then by up to `tilt`: faces and edges that are parallel or nearly so.
template <int D>
Rotor<D> nearly_aligned(Random& random, float tilt) {
    Rotor<D> rotor = rotor_from_spin<D>(random.vector<spin_axes<D>>(-tilt, tilt));
    for (int i = 0; i < spin_axes<D>; ++i)
        rotor = rotor * rotor_from_spin<D>(Spin<D>::Unit(i) * (pi / 2 * static_cast<float>(random.below(4))));
    return rotor;
}

template <int D>
void check_contacts(Pair<D>& pair, Random& random) {
    const float unit = pair.tolerances.unit;
    for (const float tilt : {0.0f, 1e-4f, 0.003f, 0.05f, 1.0f, 1.0f, 1.0f, 1.0f}) {
        SCOPED_TRACE(tilt);
        const Transform<D> far{random.direction<D>() * (3.5f * unit), nearly_aligned<D>(random, tilt)};
        Transform<D> facing = far;
        facing.position = random.vector<D>(-unit, unit);
        facing.position[random.below(D)] = 3.5f * unit;
        for (const Transform<D>& start : {far, facing}) {
            pair.cache = {};
            expect_right_manifold(pair, pair.brought_to(random.between(-0.01f, 0.03f) * unit, start));
        }
    }
}

TYPED_TEST(Manifolds, AgreeWithTheReferenceNearContact) {
    for_random_pairs<TypeParam::value>(1, 20, 1, check_contacts<TypeParam::value>);
}

TYPED_TEST(Manifolds, AgreeWithTheReferenceInOtherUnits) {
    for (const float unit : {0.01f, 100.0f}) {
        for_random_pairs<TypeParam::value>(2, 5, unit, [&](auto& pair, Random& random) {
            pair.tolerances = {.unit = unit};
            check_contacts(pair, random);
        });
    }
}

TYPED_TEST(Manifolds, StayRightWhileTheCacheFollowsATumblingShape) {
    constexpr int d = TypeParam::value;
    for_random_pairs<d>(3, 4, 1, [](Pair<d>& pair, Random& random) {
        Transform<d> far{random.direction<d>() * 3.5f, random.rotor<d>()};
        const Rotor<d> turn = rotor_from_spin<d>(random.direction<spin_axes<d>>() * 0.03f);
        for (int step = 0; step < 60; ++step) {
            far.rotation = (turn * far.rotation).normalized();
            expect_right_manifold(pair, pair.brought_to(random.between(-0.008f, 0.03f), far));
        }
    });
}

TYPED_TEST(Manifolds, GapIsALowerBoundAndReasonablyTight) {
    constexpr int d = TypeParam::value;
    for_random_pairs<d>(4, 1, 1, [](Pair<d>& pair, Random& random) {
        float gaps = 0;
        for (int i = 0; i < 50; ++i) {
            pair.cache = {};
            const Manifold<d> manifold =
                pair.collide_at(pair.brought_to(0.2f, {random.direction<d>() * 3.5f, random.rotor<d>()}));
            ASSERT_EQ(manifold.count, 0);
            EXPECT_LE(manifold.gap, 0.2001f);
            gaps += manifold.gap;
        }
        EXPECT_GT(gaps / 50, 0.08f);
    });
}

TYPED_TEST(Manifolds, DeepOverlapIsLeftTheShortestWay) {
    constexpr int d = TypeParam::value;
    for_random_pairs<d>(5, 10, 1, [](Pair<d>& pair, Random& random) {
        const Manifold<d> manifold = pair.collide_at(random.transform<d>(0.5f));
        const float best = pair.solid_a.best_axis_separation(pair.solid_b);
        if (manifold.count == 0) {
            EXPECT_GT(pair.closest_at(pair.solid_b.pose()).distance, 0.015f);
            return;
        }
        const float along_normal = pair.solid_a.separation(pair.solid_b, manifold.normal);
        EXPECT_GE(deepest(manifold), along_normal - 0.002f);
        if (along_normal < -0.002f) {
            EXPECT_LT(deepest(manifold), 0);
        }
        // A curved shape's normal is the best near where its search starts, which need not be the best of all.
        const auto is_curved = [](ShapeKind kind) { return kind == ShapeKind::Cylinder || kind == ShapeKind::Cone; };
        if (!is_curved(pair.a.kind) && !is_curved(pair.b.kind)) {
            EXPECT_GE(along_normal, best - 0.002f);
        }
    });
}

TYPED_TEST(Manifolds, CoincidentShapesGetAUnitNormalAndADepth) {
    constexpr int d = TypeParam::value;
    for_random_pairs<d>(6, 5, 1, [](Pair<d>& pair, Random& /*random*/) {
        Pair<d> twins{pair.shape_a, pair.shape_a};
        for (Pair<d>* tried : {&pair, &twins}) {
            const Manifold<d> manifold =
                tried->collide_at({inner_ball(tried->a).center - inner_ball(tried->b).center, Rotor<d>::identity()});
            ASSERT_GT(manifold.count, 0);
            EXPECT_NEAR(manifold.normal.norm(), 1, 1e-5f);
            EXPECT_LT(deepest(manifold), 0);
            for (const ManifoldPoint<d>& point : points(manifold)) EXPECT_TRUE(point.position.allFinite());
        }
    });
}

TYPED_TEST(Manifolds, ACapsuleWithoutLengthIsABall) {
    constexpr int d = TypeParam::value;
    Random random(7);
    for (const ShapeKind kind : shape_kinds<d>()) {
        Pair<d> pair{random_shape<d>(kind, random), Capsule<d>{{0.1f, 0.2f}, {0.1f, 0.2f}, 0.3f}};
        for (int i = 0; i < 5; ++i) check_contacts(pair, random);
    }
}

TYPED_TEST(Manifolds, ASmallShapeRestsOnAKilometreOfGround) {
    constexpr int d = TypeParam::value;
    Random random(8);
    const Box<d> ground{to_public(Vector<d>::Constant(1000))};
    for (const ShapeKind kind : shape_kinds<d>()) {
        for (int round = 0; round < 50; ++round) {
            Pair<d> pair{ground, random_shape<d>(kind, random, 0.05f)};
            Transform<d> pose{Vector<d>::Zero(), nearly_aligned<d>(random, round % 2 == 0 ? 0.001f : 1)};
            pair.solid_b.move_to(pose);
            pose.position = random.vector<d>(-900, 900);
            pose.position[1] = 1000 + pair.solid_b.extent(-Vector<d>::UnitY()) - 0.002f;

            const Manifold<d> manifold = pair.collide_at(pose);
            EXPECT_NEAR(deepest(manifold), -0.002f, 0.001f);
            EXPECT_GT(manifold.normal[1], 0.999f);
            const Manifold<d> reversed = Pair<d>{pair.shape_b, ground}.collide_at(pose.inverse());
            EXPECT_NEAR(deepest(reversed), -0.002f, 0.001f);
            EXPECT_LT((pose.rotation * reversed.normal)[1], -0.999f);
        }
    }
}

/// Two shapes, one on the other, must keep the same full set of points while they tremble.
template <int D>
void expect_steady(const Shape<D>& below, const Shape<D>& above, const Transform<D>& pose, int count) {
    Random random(9);
    Pair<D> pair{below, above};
    const std::set<std::uint32_t> first = ids(pair.collide_at(pose));
    EXPECT_EQ(first.size(), static_cast<std::size_t>(count));
    for (int step = 0; step < 100 && !testing::Test::HasFailure(); ++step) {
        const Rotor<D> tremor = rotor_from_spin<D>(random.vector<spin_axes<D>>(-1e-4f, 1e-4f));
        const Manifold<D> manifold =
            pair.collide_at({pose.position + random.vector<D>(-1e-4f, 1e-4f), tremor * pose.rotation});
        EXPECT_EQ(ids(manifold), first);
        EXPECT_GT(manifold.normal[1], 0.9999f);
    }
}

TYPED_TEST(Manifolds, StackedBoxesAndHullsKeepTheirPoints) {
    constexpr int d = TypeParam::value;
    const Vector<d> half = Vector<d>::Constant(0.5f);
    const std::vector<Shape<d>> cubes{Box<d>{to_public(half)}, *Hull<d>::from_points(box_corners(half))};
    for (const Shape<d>& below : cubes) {
        for (const Shape<d>& above : cubes) {
            for (const float shift : {0.0f, 0.5f}) {
                const Transform<d> pose{to_engine(Vec<d>{shift, 0.999f}), Rotor<d>::identity()};
                expect_steady(below, above, pose, max_manifold_points<d>);
            }
            if constexpr (d == 3) expect_steady(below, above, {{0, 1, 0}, rotor_from_spin<3>({0, pi / 4, 0})}, 4);
        }
    }
}

TYPED_TEST(Manifolds, ALyingCapsuleRestsOnTwoPoints) {
    constexpr int d = TypeParam::value;
    const Capsule<d> capsule{{-0.5f, 0}, {0.5f, 0}, 0.25f};
    const Vector<d> half = Vector<d>::Constant(0.25f);
    for (const Shape<d>& below :
         std::vector<Shape<d>>{capsule, Box<d>{to_public(half)}, *Hull<d>::from_points(box_corners(half))})
        expect_steady<d>(below, capsule, {to_engine(Vec<d>{0.1f, 0.499f}), Rotor<d>::identity()}, 2);
}

TYPED_TEST(Manifolds, ThinAndFinelyFacetedHullsAgreeWithTheReference) {
    constexpr int d = TypeParam::value;
    for_random_pairs<d>(10, 1, 1, [](Pair<d>& other, Random& random) {
        const Vector<d> extents =
            to_engine(Vec<d>{1, random.below(2) == 0 ? 0.01f : 1}) + Vector<d>::Unit(d - 1) * (d - 2) * 0.5f;
        std::vector<Vec<d>> cloud(200);
        for (Vec<d>& point : cloud) point = to_public(random.direction<d>().cwiseProduct(extents));
        Pair<d> pair{*Hull<d>::from_points(cloud), other.shape_b};
        check_contacts(pair, random);
    });
}

TEST(HullManifolds, PrismsOfManySidesStandOnFourWidelySpreadPoints) {
    std::vector<Vec3> corners;
    for (int i = 0; i < 64; ++i) {
        const SineCosine turn = sine_cosine(pi / 32 * static_cast<float>(i));
        for (const float y : {-0.5f, 0.5f}) corners.emplace_back(turn.cosine, y, turn.sine);
    }
    const Hull3 prism = *Hull3::from_points(corners);
    EXPECT_EQ(prism.face_count(), 66);
    const Manifold<3> manifold = Pair<3>{prism, prism}.collide_at({{0, 0.999f, 0}, rotor_from_spin<3>({0, 0.05f, 0})});
    ASSERT_EQ(manifold.count, 4);
    for (std::size_t i = 0; i < 4; ++i) {
        for (std::size_t j = 0; j < i; ++j)
            EXPECT_GT((manifold.points[i].position - manifold.points[j].position).norm(), 1);
    }
}

TEST(CylinderManifolds, CapsStandOnFourPoints) {
    const Cylinder cylinder{0.5f, 0.5f};
    const Rotor<3> twist = rotor_from_spin<3>({0, 0.3f, 0});
    expect_steady<3>(Box3{{5, 0.5f, 5}}, cylinder, {{1, 0.999f, 2}, twist}, 4);
    expect_steady<3>(cylinder, cylinder, {{0, 0.999f, 0}, twist}, 4);
    expect_steady<3>(cylinder, cylinder, {{0.3f, 0.999f, 0.1f}, twist}, 4);
    expect_steady<3>(cylinder, Box3{{0.2f, 0.5f, 0.2f}}, {{0, 0.999f, 0}, twist}, 4);
}

TEST(CylinderManifolds, ARollingSideTouchesRightUnderItsAxis) {
    Pair<3> pair{Box3{{50, 1, 50}}, Cylinder{0.4f, 0.3f}};
    for (int step = 0; step < 200; ++step) {
        const float angle = 0.037f * static_cast<float>(step);
        const Rotor<3> rotation = rotor_from_spin<3>({pi / 2, 0, 0}) * rotor_from_spin<3>({0, angle, 0});
        const Manifold<3> manifold = pair.collide_at({{angle, 1.299f, 0}, rotation});
        ASSERT_EQ(manifold.count, 2);
        EXPECT_LT((manifold.normal - Vector3::UnitY()).norm(), 1e-6f);
        for (const ManifoldPoint<3>& point : points(manifold)) {
            EXPECT_NEAR(point.separation, -0.001f, 1e-5f);
            EXPECT_NEAR(point.position[0], angle, 1e-5f);
            EXPECT_NEAR(std::abs(point.position[2]), 0.4f, 1e-5f);
        }
    }
}

TEST(CylinderManifolds, ParallelSidesTouchAtBothEndsOfTheirOverlap) {
    Pair<3> pair{Cylinder{0.5f, 0.3f}, Cylinder{0.5f, 0.2f}};
    const Vector3 direction(0.6f, 0, 0.8f);
    const Manifold<3> manifold = pair.collide_at({direction * 0.499f + Vector3(0, 0.25f, 0), Rotor<3>::identity()});
    ASSERT_EQ(manifold.count, 2);
    EXPECT_LT((manifold.normal - direction).norm(), 1e-5f);
    EXPECT_NEAR(std::abs(manifold.points[0].position[1] - manifold.points[1].position[1]), 0.75f, 1e-4f);
}

}  // namespace
}  // namespace strobe::detail

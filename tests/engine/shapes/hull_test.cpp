#include <limits>
#include <set>
#include <string>
#include <utility>

#include "engine/shapes/solid.hpp"
#include "support/rounds.hpp"

namespace strobe::detail {
namespace {

template <class Dimension>
class Hulls : public testing::Test {};
TYPED_TEST_SUITE(Hulls, Dimensions);

/// The hull is made of some of `points`, and falls short of them by at most `shortfall` in any direction.
template <int D>
void expect_wraps(const Hull<D>& hull, const std::vector<Vec<D>>& points, double shortfall) {
    ASSERT_GT(hull.vertices().size(), std::size_t{D});
    ASSERT_LE(hull.vertices().size(), std::size_t{Hull<D>::max_vertices});
    for (const Vec<D>& vertex : hull.vertices())
        ASSERT_NE(std::find(points.begin(), points.end(), vertex), points.end());
    Random random(1);
    for (int i = 0; i < 20; ++i) {
        const Vector<D, double> direction = random.direction<D>().template cast<double>();
        const auto extent = [&](std::span<const Vec<D>> cloud) {
            double reach = std::numeric_limits<double>::lowest();
            for (const Vec<D>& point : cloud)
                reach = std::max(reach, direction.dot(to_engine(point).template cast<double>()));
            return reach;
        };
        ASSERT_GE(extent(hull.vertices()), extent(points) - shortfall);
    }
}

/// Every edge is run once in each direction, and Euler's formula holds.
void expect_closed(const Hull3& hull) {
    std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (int i = 0; i < hull.face_count(); ++i) {
        const auto face = hull.face(i);
        for (std::size_t k = 0; k < face.size(); ++k)
            ASSERT_TRUE(edges.emplace(face[k], face[(k + 1) % face.size()]).second);
    }
    for (const auto& [from, to] : edges) ASSERT_TRUE(edges.contains({to, from}));
    EXPECT_EQ(hull.vertices().size() + static_cast<std::size_t>(hull.face_count()), edges.size() / 2 + 2);
}

void expect_closed(const Hull2& hull) {
    for (int i = 0; i < hull.face_count(); ++i) ASSERT_EQ(hull.face(i)[1], hull.face((i + 1) % hull.face_count())[0]);
}

TYPED_TEST(Hulls, EncloseRandomCloudsWithOutwardFaces) {
    constexpr int d = TypeParam::value;
    Random random(2);
    for (int round = 0; round < 100; ++round) {
        std::vector<Vec<d>> points(static_cast<std::size_t>(5 + 3 * round));
        for (Vec<d>& point : points) point = to_public(random.vector<d>(-1, 1));
        const Hull<d> hull = *Hull<d>::from_points(points);
        expect_wraps(hull, points, 2e-4);
        expect_closed(hull);
        const Solid<d> solid(hull, Transform<d>::identity());
        for (const Vec<d>& point : points) ASSERT_LT(solid.height_of(to_engine(point)), 2e-4f);
    }
}

TYPED_TEST(Hulls, FacesCloseAmongNearlyRepeatedAndNearlyCollinearPoints) {
    constexpr int d = TypeParam::value;
    Random random(6);
    for (int round = 0; round < test::rounds_or(300) && !testing::Test::HasFailure(); ++round) {
        SCOPED_TRACE(round);
        const Vector<d> scale = random.vector<d>(0.1f, 1);
        std::vector<Vec<d>> points;
        const auto add_twins = [&](const Vec<d>& point) {
            points.push_back(point);
            points.push_back(point + to_public(random.direction<d>()) * random.between(0, 0.002f));
        };
        for (int i = 0; i < 100; ++i) {
            const Vec<d> point = to_public(Vector<d>(random.direction<d>().cwiseProduct(scale))) * random.between(1, 2);
            add_twins(point);
            const Vec<d> other = points[static_cast<std::size_t>(random.below(4 * i + 2))];
            add_twins(point + (other - point) * random.between(0, 1));
        }
        expect_closed(*Hull<d>::from_points(points));
    }
}

TYPED_TEST(Hulls, AFinelyMeshedBoxBecomesItsCornersAndSidesInAnyPose) {
    constexpr int d = TypeParam::value;
    Random random(3);
    for (int round = 0; round < 60; ++round) {
        Transform<d> pose = random.transform<d>(round % 2 == 0 ? 1 : 1000);
        if (round < 2) pose.rotation = Rotor<d>::identity();
        const Vector<d> size = random.vector<d>(0.1f, 1);
        std::vector<Vec<d>> points;
        for (int i = 0; i < 250; ++i) {
            const Vector<3, int> cell(i % 5, i / 5 % 5, i / 25 % 5);
            points.push_back(to_public(pose * Vector<d>(cell.head<d>().template cast<float>().cwiseProduct(size))));
            std::swap(points.back(), points[static_cast<std::size_t>(random.below(i + 1))]);
        }
        const Hull<d> hull = *Hull<d>::from_points(points);
        EXPECT_EQ(hull.vertices().size(), 1U << d) << round;
        EXPECT_EQ(hull.face_count(), 2 * d) << round;
        expect_closed(hull);
        const float volume = (4 * size).prod();
        EXPECT_NEAR(mass_of(make_geometry<d>(hull), 1).mass, volume, 1e-3f * volume);
    }
}

TYPED_TEST(Hulls, AHundredThousandPointsAreSimplifiedToTheLimit) {
    constexpr int d = TypeParam::value;
    Random random(4);
    std::vector<Vec<d>> points(100'000);
    for (Vec<d>& point : points) point = to_public(random.direction<d>());
    const Hull<d> hull = *Hull<d>::from_points(points);
    EXPECT_EQ(hull.vertices().size(), std::size_t{Hull<d>::max_vertices});
    expect_wraps(hull, points, d == 2 ? 0.001 : 0.04);
    expect_closed(hull);
}

/// Points on a ball, a lattice or a cylinder's rims, squashed, turned, scaled, moved, shaken and repeated.
template <int D>
std::vector<Vec<D>> hostile_cloud(Random& random) {
    const auto magnitude = [&](float low, float high) { return std::pow(10.0f, random.between(low, high)); };
    const int style = random.below(3);
    const float size = magnitude(-4, 5);
    const float noise = magnitude(-9, -2);
    Vector<D> scale = Vector<D>::Constant(size);
    for (int i = random.below(3); i > 0; --i) scale[random.below(D)] *= magnitude(-5, 0);
    Transform<D> pose = random.transform<D>(size * magnitude(-2, 4));
    if (random.below(2) == 0) pose.rotation = Rotor<D>::identity();

    std::vector<Vec<D>> points;
    for (int i = 3 + random.below(60); i > 0; --i) {
        Vector<D> point = random.direction<D>();
        if (style == 1) point = (point * 2).array().round() / 2;
        if (style == 2) {
            point.template head<2>().normalize();
            point[D - 1] = std::copysign(1.0f, point[D - 1]);
        }
        point += random.vector<D>(-noise, noise);
        points.insert(points.end(), random.below(4) == 0 ? 2 : 1,
                      to_public(pose * Vector<D>(point.cwiseProduct(scale))));
    }
    return points;
}

TYPED_TEST(Hulls, HostileCloudsGiveAUsableHullOrAnError) {
    constexpr int d = TypeParam::value;
    Random random(5);
    int built = 0;
    for (int round = 0; round < test::rounds_or(600) && !testing::Test::HasFailure(); ++round) {
        SCOPED_TRACE(round);
        const std::vector<Vec<d>> points = hostile_cloud<d>(random);
        const Result<Hull<d>> hull = Hull<d>::from_points(points);
        if (!hull) {
            EXPECT_EQ(hull.error().code, ErrorCode::InvalidGeometry);
            continue;
        }
        ++built;
        Aabb<d> box = Aabb<d>::empty();
        for (const Vec<d>& point : points) box = box.merged({to_engine(point), to_engine(point)});
        const float rounding = 1e-6f * box.center().norm();
        if (std::ranges::find(points, hull->vertices()[0]) == points.end()) {
            // A plate, whose vertices lie on both sides of the points.
            box = box.grown(std::max(box.size().norm() / 1000, std::min(1e-3f, box.size().norm() / 10)) + 4 * rounding);
            for (const Vec<d>& vertex : hull->vertices())
                EXPECT_TRUE(box.contains({to_engine(vertex), to_engine(vertex)}));
        } else {
            expect_wraps(*hull, points, 0.02f * box.size().norm() + rounding);
        }
        expect_closed(*hull);
        for (int face = 0; face < hull->face_count(); ++face) {
            EXPECT_GE(hull->face(face).size(), std::size_t{d});
            for (const std::uint32_t corner : hull->face(face)) EXPECT_LT(corner, hull->vertices().size());
        }
        const MassData<d> mass = mass_of(make_geometry<d>(*hull), 1);
        EXPECT_GT(mass.mass, 0);
        EXPECT_LE(mass.mass, 1.001f * box.size().prod());
        EXPECT_TRUE(box.grown(rounding).contains({mass.center, mass.center}));
    }
    EXPECT_GT(built, 300);
}

template <int D>
void expect_refusal(const std::vector<Vec<D>>& points, const std::string& words) {
    const Result<Hull<D>> hull = Hull<D>::from_points(points);
    EXPECT_EQ(hull.error().code, ErrorCode::InvalidGeometry);
    EXPECT_NE(hull.error().message.find(words), std::string::npos) << hull.error().message;
    EXPECT_TRUE(hull->vertices().empty());
}

TYPED_TEST(Hulls, ErrorsNameTheCauseAndThePoint) {
    constexpr int d = TypeParam::value;
    expect_refusal<d>({}, "there are 0 points");
    expect_refusal<d>({{0, 0}}, "there are 1 points");
    expect_refusal<d>({{0, 0}, {1, 0}, {0, std::numeric_limits<float>::quiet_NaN()}, {0, 1}}, "point 2 is (0, nan");
    expect_refusal<d>({{0, 0}, {3e38f, 0}, {0, 1}, {1, 1}}, "point 1 is (3e+38, 0");
    expect_refusal<d>({{1, 2}, {1, 2}, {1, 2}, {1, 2}}, "all 4 lie at point 0 (1, 2");
    if constexpr (d == 3)
        expect_refusal<3>({{0, 0}, {0.1f, 0.3f}, {0.2f, 0.6f}, {0.3f, 0.9f}}, "on the line through point 3");
}

TYPED_TEST(Hulls, AFaceThatDoesNotExistIsEmpty) {
    constexpr int d = TypeParam::value;
    const Hull<d> hull = *Hull<d>::from_points(box_corners<d>(Vector<d>::Ones()));
    EXPECT_TRUE(hull.face(-1).empty());
    EXPECT_TRUE(hull.face(2 * d).empty());
    EXPECT_TRUE(Hull<d>{}.face(0).empty());
    EXPECT_EQ(Hull<d>{}.face_count(), 0);
}

}  // namespace
}  // namespace strobe::detail

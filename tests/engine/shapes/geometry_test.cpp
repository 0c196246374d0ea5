#include <strobe/debug_draw.hpp>

#include <limits>
#include <string>

#include "engine/shapes/solid.hpp"

namespace strobe::detail {
namespace {

template <class Dimension>
class Shapes : public testing::Test {};
TYPED_TEST_SUITE(Shapes, Dimensions);

/// Mass, by adding up the samples that fall inside. They follow an additive sequence, which fills a box evenly.
template <int D>
MassData<D> sampled_mass(const Solid<D>& solid, float density) {
    constexpr int samples = 40000;
    const Vector<3, double> stride = D == 2 ? Vector<3, double>(0.7548776662, 0.5698402910, 0)
                                            : Vector<3, double>(0.8191725134, 0.6710436067, 0.5497004779);
    Aabb<D> box;
    for (int i = 0; i < D; ++i) {
        box.low[i] = -solid.extent(-Vector<D>::Unit(i));
        box.high[i] = solid.extent(Vector<D>::Unit(i));
    }
    std::vector<Vector<D>> inside;
    Vector<D> center = Vector<D>::Zero();
    for (int n = 0; n < samples; ++n) {
        Vector<D> point = box.low;
        for (int i = 0; i < D; ++i) point[i] += box.size()[i] * static_cast<float>(std::fmod(n * stride[i], 1.0));
        if (solid.height_of(point) > 0) continue;
        inside.push_back(point);
        center += point;
    }
    const float each = density * box.size().prod() / samples;
    MassData<D> data{each * static_cast<float>(inside.size()), center / static_cast<float>(inside.size()), {}};
    data.inertia = Symmetric<spin_axes<D>>::from([&](int i, int j) {
        float sum = 0;
        for (const Vector<D>& point : inside) {
            const Vector<D> arm = point - data.center;
            sum += cross(Spin<D>::Unit(i), arm).dot(cross(Spin<D>::Unit(j), arm));
        }
        return sum * each;
    });
    return data;
}

TYPED_TEST(Shapes, MassMatchesSampling) {
    constexpr int d = TypeParam::value;
    Random random(1);
    for (const ShapeKind kind : shape_kinds<d>()) {
        for (int round = 0; round < 3; ++round) {
            const Shape<d> shape = random_shape<d>(kind, random);
            const MassData<d> mass = mass_of(make_geometry(shape), 3);
            const MassData<d> expected = sampled_mass(Solid<d>(shape, Transform<d>::identity()), 3);
            EXPECT_NEAR(mass.mass, expected.mass, 0.01f * expected.mass);
            EXPECT_LT((mass.center - expected.center).norm(), 0.005f);
            const float scale = *std::max_element(expected.inertia.elements.begin(), expected.inertia.elements.end());
            for (std::size_t i = 0; i < mass.inertia.elements.size(); ++i)
                EXPECT_NEAR(mass.inertia.elements[i], expected.inertia.elements[i], 0.02f * scale);
        }
    }
}

TYPED_TEST(Shapes, BoundsAreTightAndTheInnerBallAndReachHold) {
    constexpr int d = TypeParam::value;
    Random random(2);
    for (const ShapeKind kind : shape_kinds<d>()) {
        for (int round = 0; round < 20; ++round) {
            const Shape<d> shape = random_shape<d>(kind, random);
            const Geometry<d> geometry = make_geometry(shape);
            const Solid<d> solid(shape, random.transform<d>(2));
            const Aabb<d> bounds = bounds_of(geometry, solid.pose());
            for (int i = 0; i < d; ++i) {
                EXPECT_NEAR(bounds.high[i], solid.extent(Vector<d>::Unit(i)), 1e-5f);
                EXPECT_NEAR(bounds.low[i], -solid.extent(-Vector<d>::Unit(i)), 1e-5f);
            }
            const InnerBall<d> ball = inner_ball(geometry);
            EXPECT_NEAR(solid.height_of(solid.pose() * ball.center), -ball.radius, 1e-5f);
            EXPECT_LT(length(ball.center - mass_of(geometry, 1).center), 1e-4f);

            const Vector<d> point = random.vector<d>(-1, 1);
            float farthest = 0;
            for (int i = 0; i < 1000; ++i) {
                const Vector<d> direction = random.direction<d>();
                farthest = std::max(farthest, solid.extent(direction) - direction.dot(solid.pose() * point));
            }
            const float reach = core_reach(geometry, point) + geometry.rounding;
            EXPECT_GE(reach, farthest - 1e-5f);
            EXPECT_LE(reach, farthest * 1.02f);
        }
    }
}

template <int D>
void expect_fault(const Shape<D>& shape, const std::string& words, const Tolerances& tolerances = {}) {
    const std::string fault = find_fault(shape, tolerances).value_or("no fault");
    EXPECT_NE(fault.find(words), std::string::npos) << fault;
}

TYPED_TEST(Shapes, FaultsNameTheFieldAndTheValue) {
    constexpr int d = TypeParam::value;
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    expect_fault<d>(Ball<d>{-1}, "Ball::radius is -1");
    expect_fault<d>(Ball<d>{nan}, "Ball::radius is nan");
    expect_fault<d>(Ball<d>{2e6f}, "Ball::radius is 2e+06");
    expect_fault<d>(Ball<d>{0.005f}, "must be from 0.01", {.unit = 100});
    expect_fault<d>(Capsule<d>{{}, {0, infinity}, 1}, "Capsule::b is (0, inf");
    expect_fault<d>(Capsule<d>{{nan, 0}, {}, 1}, "Capsule::a is (nan, 0");
    expect_fault<d>(Capsule<d>{.radius = 0}, "Capsule::radius is 0");
    expect_fault<d>(Box<d>{{1, 0}}, "Box::half_extents.y is 0");
    expect_fault<d>(Hull<d>{}, "Hull is empty");
    expect_fault<d>(*Hull<d>::from_points(box_corners<d>(Vector<d>::Constant(1e7f))), "a vertex of the Hull");
    expect_fault<d>(*Hull<d>::from_points(box_corners<d>(Vector<d>::Constant(1e-6f))), "thickness");
    if constexpr (d == 3) {
        expect_fault<3>(Cylinder{0, 1}, "Cylinder::half_height is 0");
        expect_fault<3>(Cylinder{1, -2}, "Cylinder::radius is -2");
        expect_fault<3>(Cone{0, 1}, "Cone::half_height is 0");
        expect_fault<3>(Cone{1, -2}, "Cone::radius is -2");
    }

    Random random(3);
    for (const ShapeKind kind : shape_kinds<d>()) EXPECT_FALSE(find_fault(random_shape<d>(kind, random), {}));
}

template <int D>
struct LineEnds : DebugDraw<D> {
    void line(const Position<D>& from, const Position<D>& to, Color /*color*/) override {
        ends.push_back(to_engine(from));
        ends.push_back(to_engine(to));
    }

    std::vector<Vector<D>> ends;
};

TYPED_TEST(Shapes, WireFramesLieOnTheShapeAndOutlineIt) {
    constexpr int d = TypeParam::value;
    Random random(4);
    for (const ShapeKind kind : shape_kinds<d>()) {
        DrawnShape<d> drawn;
        drawn.shape = random_shape<d>(kind, random);
        drawn.pose = to_public(random.transform<d>(5));
        const Solid<d> solid(drawn.shape, to_engine(drawn.pose));
        LineEnds<d> lines;
        lines.shape(drawn);
        for (const Vector<d>& end : lines.ends) EXPECT_LT(solid.height_of(end), 1e-4f);
        for (int i = 0; i < 50; ++i) {
            const Vector<d> direction = random.direction<d>();
            float reach = -infinity;
            for (const Vector<d>& end : lines.ends) reach = std::max(reach, end.dot(direction));
            // Three circles fall short of a sphere by up to 19%.
            EXPECT_GT(reach, solid.extent(direction) - 0.2f * make_geometry(drawn.shape).rounding - 0.01f);
        }
    }
}

TYPED_TEST(Shapes, APointIsDrawnAsACrossAndAnEmptyHullAsNothing) {
    constexpr int d = TypeParam::value;
    LineEnds<d> lines;
    DrawnShape<d> drawn;
    drawn.shape = Hull<d>{};
    lines.shape(drawn);
    EXPECT_TRUE(lines.ends.empty());
    lines.point({1, 2}, 0.5f, {});
    EXPECT_EQ(lines.ends.size(), std::size_t{2} * d);
    for (const Vector<d>& end : lines.ends) EXPECT_EQ((end - to_engine(Vec<d>{1, 2})).norm(), 0.25f);
}

}  // namespace
}  // namespace strobe::detail

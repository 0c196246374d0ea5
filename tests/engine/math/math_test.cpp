#include <gtest/gtest.h>
#include <strobe/math.hpp>

#include <array>
#include <bit>
#include <cmath>

#include "engine/math/random.hpp"
#include "math/aabb.hpp"
#include "math/convert.hpp"
#include "math/lanes.hpp"

namespace strobe::detail {
namespace {

TEST(Trigonometry, SineAndCosineMatchTheCLibrary) {
    Random random(1);
    for (const float reach : {1e-3f, 7.0f, 1e3f, 1e6f}) {
        for (int i = 0; i < 5000; ++i) {
            const float angle = random.between(-reach, reach);
            const SineCosine result = sine_cosine(angle);
            ASSERT_NEAR(result.sine, std::sin(double{angle}), 6e-8) << angle;
            ASSERT_NEAR(result.cosine, std::cos(double{angle}), 6e-8) << angle;
        }
    }
    EXPECT_TRUE(std::isnan(sine_cosine(infinity).sine));
    EXPECT_NEAR(std::hypot(sine_cosine(3e38f).sine, sine_cosine(3e38f).cosine), 1, 1e-6);
}

TEST(Trigonometry, ArcTangentMatchesTheCLibrary) {
    Random random(2);
    for (int i = 0; i < 20000; ++i) {
        const float magnitude = random.between(1e-3f, 1e3f);
        const Vector2 v = random.direction<2>() * magnitude;
        ASSERT_NEAR(arc_tangent(v[1], v[0]), std::atan2(double{v[1]}, double{v[0]}), 4e-7) << v[0] << ", " << v[1];
    }
    EXPECT_EQ(arc_tangent(0.0f, 0.0f), 0);
    EXPECT_EQ(arc_tangent(0.0f, -1.0f), pi);
    EXPECT_EQ(arc_tangent(-1.0f, 0.0f), -pi / 2);
}

template <int N>
Symmetric<N> random_positive_matrix(Random& random) {
    Matrix<N, N> root;
    for (int i = 0; i < N; ++i) root.col(i) = random.vector<N>(-1, 1);
    return Symmetric<N>::from([&](int i, int j) { return root.col(i).dot(root.col(j)) + (i == j ? 0.1f : 0); });
}

template <int N>
void expect_inverses_undo() {
    Random random(3);
    for (int i = 0; i < 500; ++i) {
        const Symmetric<N> matrix = random_positive_matrix<N>(random);
        const Vector<N> v = random.vector<N>(-1, 1);
        ASSERT_LT((matrix.inverse() * (matrix * v) - v).norm(), 1e-4f);
    }
}

TEST(SymmetricMatrices, TheInverseUndoesTheMatrix) {
    expect_inverses_undo<1>();
    expect_inverses_undo<2>();
    expect_inverses_undo<3>();
}

TEST(SymmetricMatrices, TheInverseLeavesOutLockedAndDependentRows) {
    EXPECT_EQ(Symmetric<3>::zero().inverse().elements, Symmetric<3>::zero().elements);
    EXPECT_EQ(Symmetric<3>::diagonal({2, 0, 4}).inverse().elements, Symmetric<3>::diagonal({0.5f, 0, 0.25f}).elements);
    EXPECT_EQ((Symmetric<2>{{2, 4, 8}}.inverse().elements), Symmetric<2>::diagonal({0.5f, 0}).elements);
}

template <class Dimension>
class Rotors : public testing::Test {};
using Dimensions = testing::Types<std::integral_constant<int, 2>, std::integral_constant<int, 3>>;
TYPED_TEST_SUITE(Rotors, Dimensions);

TYPED_TEST(Rotors, FollowRodriguesFormula) {
    constexpr int d = TypeParam::value;
    Random random(4);
    for (int i = 0; i < 500; ++i) {
        const Spin<d> axis = random.direction<spin_axes<d>>();
        const float angle = random.between(-10, 10);
        const Vector<d> v = random.direction<d>();
        const Vector<d> expected =
            v + cross(axis, v) * std::sin(angle) + cross(axis, cross(axis, v)) * (1 - std::cos(angle));
        const Rotor<d> rotor = rotor_from_spin<d>(axis * angle);
        ASSERT_LT((rotor * v - expected).norm(), 5e-6f);
        ASSERT_LT((rotor.matrix() * v - expected).norm(), 5e-6f);
        ASSERT_LT((rotor.inverse() * expected - v).norm(), 5e-6f);
        ASSERT_NEAR(rotor.chord_squared(), 2 - 2 * std::cos(angle), 1e-5f);
        ASSERT_LT((rotor.to_spin() - axis * std::remainder(angle, 2 * pi)).norm(), 1e-5f);
    }
}

TYPED_TEST(Rotors, ComposeAsTheirTransformsDo) {
    constexpr int d = TypeParam::value;
    Random random(5);
    for (int i = 0; i < 500; ++i) {
        const Transform<d> a = random.transform<d>(1);
        const Transform<d> b = random.transform<d>(1);
        const Vector<d> v = random.direction<d>();
        ASSERT_LT(((a * b) * v - a * (b * v)).norm(), 1e-5f);
        ASSERT_LT((a.inverse() * (a * v) - v).norm(), 1e-5f);
        ASSERT_LT((a.to_local(b) * v - a.to_local(b * v)).norm(), 1e-5f);
    }
}

TYPED_TEST(Rotors, TurnByUpToAQuarterTurnWithinAThirdOfAPercent) {
    constexpr int d = TypeParam::value;
    Random random(6);
    for (int i = 0; i < 500; ++i) {
        const Rotor<d> start = random.rotor<d>();
        const float angle = random.between(0.01f, pi / 2);
        const Spin<d> spin = random.direction<spin_axes<d>>() * angle;
        ASSERT_LT(((turned(start, spin) * start.inverse()).to_spin() - spin).norm(), 0.003f * angle);
    }
}

TYPED_TEST(Rotors, TangentsCompleteAnOrthonormalBasis) {
    constexpr int d = TypeParam::value;
    Random random(7);
    for (int i = 0; i < 500; ++i) {
        const Vector<d> normal = i < d ? Vector<d>(-Vector<d>::Unit(i)) : random.direction<d>();
        Eigen::Matrix<float, d, d> basis;
        basis.col(0) = normal;
        for (int j = 1; j < d; ++j) basis.col(j) = tangents_of(normal).col(j - 1);
        ASSERT_LT((basis.transpose() * basis - decltype(basis)::Identity()).norm(), 2e-6f);
    }
}

TEST(Tensors, RotateWithTheirBody) {
    Random random(8);
    for (int i = 0; i < 200; ++i) {
        const Symmetric<3> tensor = random_positive_matrix<3>(random);
        const Rotor<3> rotor = random.rotor<3>();
        const Vector3 v = random.direction<3>();
        ASSERT_LT((rotate_tensor(rotor, tensor) * (rotor * v) - rotor * (tensor * v)).norm(), 1e-5f);
    }
}

TEST(Boxes, OverlapWhenTheyTouchAndContainThemselves) {
    const Aabb<2> unit{{0, 0}, {1, 1}};
    EXPECT_TRUE(unit.overlaps({{1, 1}, {2, 2}}));
    EXPECT_FALSE(unit.overlaps({{0, 1.01f}, {1, 2}}));
    EXPECT_FALSE(unit.overlaps(Aabb<2>::empty()));
    EXPECT_TRUE(unit.contains(unit.merged(Aabb<2>::empty())));
    EXPECT_FALSE(unit.contains(unit.grown(0.01f)));
    EXPECT_EQ((Aabb<3>{{0, 0, 0}, {1, 2, 3}}.half_area()), 11);
}

/// `formula` takes two floats or two quads.
template <class Formula>
void expect_same_bits_in_lanes(const Formula& formula) {
    Random random(9);
    const auto value = [&] {
        return std::array{0.0f, -0.0f, 1.0f, random.between(-1, 1), random.between(-50, 50)}.at(
            static_cast<std::size_t>(random.below(5)));
    };
    for (int i = 0; i < 300; ++i) {
        const std::array a{value(), value(), value(), value()};
        const std::array b{value(), value(), value(), value()};
        std::array<float, 4> lanes{};
        formula(Quad::load(a.data()), Quad::load(b.data())).store(lanes.data());
        for (std::size_t lane = 0; lane < 4; ++lane) {
            ASSERT_EQ(std::bit_cast<std::uint32_t>(lanes[lane]),
                      std::bit_cast<std::uint32_t>(formula(a[lane], b[lane])))
                << a[lane] << ", " << b[lane];
        }
    }
}

TEST(Lanes, GiveTheBitsOfScalarArithmetic) {
    expect_same_bits_in_lanes([](auto a, auto b) { return min(a, b); });
    expect_same_bits_in_lanes([](auto a, auto b) { return max(a, b); });
    expect_same_bits_in_lanes([](auto a, auto b) { return select(a <= b, -a, abs(b)); });
    expect_same_bits_in_lanes([](auto a, auto b) { return sqrt(abs(a * b - a)) * inverse_or_zero(b); });
    expect_same_bits_in_lanes([](auto a, auto b) { return arc_tangent(a, b); });
    expect_same_bits_in_lanes([]<class T>(T a, T b) {
        const Vector<3, T> v(a, b, a * b);
        return (turned(Rotor<3, T>::identity(), clamp_length(v, T(1))) * Vector<3, T>(b, T(1), a)).dot(v);
    });
    expect_same_bits_in_lanes([]<class T>(T a, T b) {
        return Symmetric<3, T>{{a * a, a * b, b * b + T(1), b, a, T(3000)}}.inverse()(2, 0);
    });
}

TEST(Lanes, MaskBitsFollowTheLanes) {
    const std::array values{1.0f, -1.0f, 2.0f, 3.0f};
    const Quad quad = Quad::load(values.data());
    EXPECT_EQ(bit_mask(quad > 0.0f), 0b1101U);
    EXPECT_EQ(bit_mask(both(quad > 0.0f, !(quad > 2.0f))), 0b0101U);
    EXPECT_FALSE(any(either(quad > 3.0f, quad < -1.0f)));
}

TEST(PublicMath, VectorsHaveTheirUsualProducts) {
    EXPECT_EQ(dot(Vec3{1, 2, 3}, Vec3{4, 5, 6}), 32);
    EXPECT_EQ(strobe::cross(Vec3{1, 2, 3}, Vec3{4, 5, 6}), (Vec3{-3, 6, -3}));
    EXPECT_EQ(strobe::cross(Vec2{1, 2}, Vec2{3, 4}), -2);
    EXPECT_EQ((Vec2{3, 4}.length()), 5);
    EXPECT_EQ((2 * Vec2{1, 2} - Vec2{4, 2} / 2), (Vec2{0, 3}));
}

TEST(PublicMath, NormalizingWorksAtAnySizeAndLeavesZeroAlone) {
    for (const float size : {1e-30f, 1.0f, 1e30f, 8e37f}) {
        const Vec3 unit = Vec3{3 * size, 0, -4 * size}.normalized();
        EXPECT_NEAR(unit.x, 0.6f, 1e-6f) << size;
        EXPECT_NEAR(unit.z, -0.8f, 1e-6f) << size;
    }
    EXPECT_EQ(Vec2{}.normalized(), Vec2{});
}

TEST(PublicMath, RotationsAreRightHandedAndApplyTheRightOneFirst) {
    EXPECT_LT((Rotation2::from_angle(pi / 2) * Vec2{1, 0} - Vec2{0, 1}).length(), 1e-6f);
    EXPECT_NEAR((Rotation2::from_angle(3) * Rotation2::from_angle(1)).angle(), 4 - 2 * pi, 1e-6f);

    const Rotation3 about_z = Rotation3::from_axis_angle({0, 0, 7}, pi / 2);
    const Rotation3 about_x = Rotation3::from_axis_angle({1, 0, 0}, pi / 2);
    EXPECT_LT(((about_x * about_z) * Vec3{1, 0, 0} - Vec3{0, 0, 1}).length(), 1e-6f);
    EXPECT_NEAR((about_x * about_z).angle(), 2 * pi / 3, 1e-6f);
    EXPECT_EQ(Rotation3::from_axis_angle({}, 1), Rotation3{});
}

TEST(PublicMath, APoseRotatesAndThenMoves) {
    const Pose2 pose{{1, 2}, Rotation2::from_angle(pi / 2)};
    EXPECT_LT((pose * Vec2{1, 0} - Vec2{1, 3}).length(), 1e-6f);
    EXPECT_LT((pose.inverse() * Vec2{1, 3} - Vec2{1, 0}).length(), 1e-6f);
    EXPECT_LT(((pose * pose).position - Vec2{-1, 3}).length(), 1e-6f);
}

/// Shaped like `glm::vec3`.
struct GlmVector {
    GlmVector(float x, float y, float z) : values{x, y, z} {}
    static constexpr int length() { return 3; }
    float operator[](int axis) const { return values.at(static_cast<std::size_t>(axis)); }

    std::array<float, 3> values;
};

TEST(PublicMath, VectorsConvertToAndFromOtherLibraries) {
    const Vec3 expected{1, 2, 3};
    EXPECT_EQ(Vec3(GlmVector(1, 2, 3)), expected);
    EXPECT_EQ(Vec3(Eigen::Vector3d(1, 2, 3)), expected);
    EXPECT_EQ(Vec2(Eigen::Vector2f(1, 2) * 2), (Vec2{2, 4}));
    EXPECT_EQ(expected.as<GlmVector>()[2], 3);
    EXPECT_EQ(expected.as<Eigen::Vector3f>()[1], 2);
    static_assert(!std::is_convertible_v<GlmVector, Vec2> && !std::is_convertible_v<Eigen::Vector2f, Vec3>);
}

}  // namespace
}  // namespace strobe::detail

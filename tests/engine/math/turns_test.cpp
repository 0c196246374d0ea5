// The public functions that find and blend rotations.

#include "support/random.hpp"

namespace strobe::test {
namespace {

TEST_2D_3D(Turns, BetweenTakesOneDirectionToTheOtherTheShortWay) {
    Random random(1);
    for (int i = 0; i < 1000; ++i) {
        const Vec<D> from = random.vector<D>(-1, 1) * (i % 2 == 0 ? 1e-20f : 1e20f);
        const Vec<D> to = random.vector<D>(-5, 5);
        const Rotation<D> rotation = Rotation<D>::between(from, to);
        EXPECT_CLOSE(rotation * normalized(from), normalized(to), 2e-6f);
        EXPECT_CLOSE(std::cos(rotation.angle()), dot(normalized(from), normalized(to)), 2e-6f);
    }
}

TEST_2D_3D(Turns, BetweenHoldsForDirectionsThatAreOppositeOrNearlySo) {
    Random random(2);
    for (const float gap : {0.0f, 1e-7f, 1e-6f, 1e-5f, 1e-3f}) {
        for (int i = 0; i < 200; ++i) {
            const Vec<D> from =
                i < 2 ? Vec<D>{static_cast<float>(i), static_cast<float>(1 - i)} : random.vector<D>(-1, 1).normalized();
            const Vec<D> to = random.vector<D>(-1, 1) * gap - from;
            EXPECT_CLOSE(Rotation<D>::between(from, to) * from, normalized(to), 5e-6f) << gap;
        }
    }
}

TEST_2D_3D(Turns, BetweenAZeroDirectionIsTheIdentity) {
    EXPECT_EQ(Rotation<D>::between({}, {1, 0}), Rotation<D>{});
    EXPECT_EQ(Rotation<D>::between({1, 0}, {}), Rotation<D>{});
}

TEST(Turns, AnAxisAndAngleRebuildTheRotation) {
    Random random(3);
    for (int i = 0; i < 1000; ++i) {
        const float angle = random.between(-6, 6);
        const Rotation3 rotation = Rotation3::from_axis_angle(random.vector<3>(-1, 1), angle);
        const Vec3 v = random.vector<3>(-1, 1);
        EXPECT_CLOSE(Rotation3::from_axis_angle(rotation.axis(), rotation.angle()) * v, rotation * v, 5e-6f);
    }
    EXPECT_EQ(Rotation3{}.axis(), Vec3{});
}

TEST_2D_3D(Turns, SlerpTurnsAtASteadyRateTheShortWay) {
    // From 170 degrees to -170 is 20 degrees, through 180.
    const float start = pi * 17 / 18;
    for (const float fraction : {0.0f, 0.25f, 0.5f, 1.0f}) {
        const Vec<D> x{1, 0};
        EXPECT_CLOSE(slerp(turn<D>(start), turn<D>(-start), fraction) * x, turn<D>(start + fraction * pi / 9) * x,
                     2e-6f);
    }
    Random random(4);
    for (int i = 0; i < 200; ++i) {
        const Rotation<D> a = random.rotation<D>();
        const Rotation<D> b = random.rotation<D>();
        const float whole = std::abs((b * a.inverse()).angle());
        const Rotation<D> between = slerp(a, b, 0.3f);
        EXPECT_CLOSE(std::abs((between * a.inverse()).angle()), 0.3f * whole, 5e-6f);
        EXPECT_CLOSE(std::abs((b * between.inverse()).angle()), 0.7f * whole, 5e-6f);
    }
}

TEST_2D_3D(Turns, LerpIsExactAtBothEnds) {
    Random random(5);
    for (int i = 0; i < 200; ++i) {
        const Vec<D> a = random.vector<D>(-1e3f, 1e3f);
        const Vec<D> b = random.vector<D>(-1, 1);
        EXPECT_EQ(lerp(a, b, 0), a);
        EXPECT_EQ(lerp(a, b, 1), b);
        EXPECT_EQ(lerp(a, a, 0.3f), a);
        EXPECT_CLOSE(lerp(a, b, 0.25f), a * 0.75f + b * 0.25f, 1e-3f);
        EXPECT_CLOSE(lerp(a, b, 0.75f), a * 0.25f + b * 0.75f, 1e-3f);
    }
}

}  // namespace
}  // namespace strobe::test

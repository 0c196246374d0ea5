// The generic convex case, against the routines that particular pairs have.

#include "collision/convex/convex_pair.hpp"

#include "engine/collision/pair.hpp"

namespace strobe::detail {
namespace {

template <class Dimension>
class GenericConvexCase : public testing::Test {};
TYPED_TEST_SUITE(GenericConvexCase, Dimensions);

TYPED_TEST(GenericConvexCase, FindsTheSeparationThatEachFastPairDoes) {
    constexpr int d = TypeParam::value;
    for_random_pairs<d>(1, 20, 1, [](Pair<d>& pair, Random& random) {
        const Transform<d> far{random.direction<d>() * 3.5f, random.rotor<d>()};
        const Transform<d> pose = pair.brought_to(random.between(-0.01f, 0.015f), far);
        const Manifold<d> fast = pair.collide_at(pose);
        const Manifold<d> generic = collide_convex(pair.a, pair.b, Placement<d>::of(pose), Margins(pair.tolerances));
        ASSERT_TRUE(fast.count > 0 && generic.count > 0);
        const float slop = pair.tolerances.slop;
        const float separation = deepest_point(fast).separation;
        // An overlap has several ways out, and the generic case may take one that is a little longer.
        const float detour = separation < 0 ? Margins(pair.tolerances).shallow() : slop / 2;
        EXPECT_LT(deepest_point(generic).separation, separation + slop / 2);
        EXPECT_GT(deepest_point(generic).separation, separation - detour);
        for (const ManifoldPoint<d>& point : points_of(generic)) {
            const Vector<d> half = generic.normal * (point.separation / 2);
            EXPECT_LT(pair.solid_a.height_of(point.position - half), slop);
            EXPECT_LT(pair.solid_b.height_of(point.position + half), slop);
        }
    });
}

TYPED_TEST(GenericConvexCase, GivesAFaceAllItsPoints) {
    constexpr int d = TypeParam::value;
    const Geometry<d> box = BoxShape<d>{Vector<d>::Constant(0.5f)}.geometry();
    const Transform<d> above{Vector<d>::UnitY() * 0.999f + Vector<d>::UnitX() * 0.3f, Rotor<d>::identity()};
    const Manifold<d> manifold = collide_convex(box, box, Placement<d>::of(above), Margins(Tolerances{}));
    EXPECT_EQ(manifold.count, max_manifold_points<d>);
    EXPECT_TRUE(manifold.normal == Vector<d>::UnitY());
}

}  // namespace
}  // namespace strobe::detail

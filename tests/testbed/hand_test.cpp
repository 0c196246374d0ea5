#include "testbed/session/hand.hpp"

#include "scenes/demos.hpp"

#include <gtest/gtest.h>

namespace strobe::testbed {
namespace {

template <class Dimension>
class Dragging : public testing::Test {
public:
    static constexpr int D = Dimension::value;

    Dragging() {
        scenes::add_fixture(world, scenes::box<D>(9, 9, 0.1f), {scenes::vec<D>(0, 0, 4)}, {.filter = {.mask = 0}});
    }

    [[nodiscard]] Vec2 cursor_at(float x, float y) const { return camera.project({x, y, 2}).value(); }

    World<D> world{{.gravity = {}}};
    /// Its face is at z = 2, nearer than the camera's target, and behind a static wall.
    BodyId crate = scenes::add_body(world, scenes::box<D>(0.5f, 0.5f, 0.5f),
                                    {.position = scenes::vec<D>(1, 1, 1.5f), .locks = AxisLocks::rotation()});
    viewer::Camera camera{.projection = D == 2 ? viewer::Projection::Flat : viewer::Projection::Perspective,
                          .viewport = {{}, {800, 600}}};
    Hand hand;
};

using Dimensions = testing::Types<std::integral_constant<int, 2>, std::integral_constant<int, 3>>;
TYPED_TEST_SUITE(Dragging, Dimensions, );

TYPED_TEST(Dragging, TheGrabbedPointFollowsTheCursorAtItsDepth) {
    this->hand.grab(this->world, this->camera, this->cursor_at(1.25f, 1));
    this->hand.move(this->world, this->camera, this->cursor_at(-3, 4));
    for (int step = 0; step < 60; ++step) this->world.step(scenes::time_step);
    const auto expected = scenes::vec<TypeParam::value>(-3.25f, 4, 1.5f);
    EXPECT_LT(length(this->world.body(this->crate).position() - expected), 0.01f);
    this->hand.release(this->world);
    EXPECT_TRUE(this->world.joints().empty());
}

TYPED_TEST(Dragging, AStaticBodyIsNotGrabbed) {
    this->hand.grab(this->world, this->camera, this->cursor_at(3, 1));
    EXPECT_FALSE(this->hand.is_holding(this->world));
}

TYPED_TEST(Dragging, ABodyMayBeDestroyedInTheHand) {
    this->hand.grab(this->world, this->camera, this->cursor_at(1, 1));
    ASSERT_TRUE(this->hand.is_holding(this->world));
    this->world.destroy(this->crate);
    this->hand.move(this->world, this->camera, {});
    this->hand.release(this->world);
    EXPECT_EQ(this->world.error_count(), 0U);
}

}  // namespace
}  // namespace strobe::testbed

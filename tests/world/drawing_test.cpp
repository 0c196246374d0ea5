#include "support/worlds.hpp"

namespace strobe::test {
namespace {

template <int D>
struct Canvas final : DebugDraw<D> {
    void line(const Position<D>& /*from*/, const Position<D>& /*to*/, Color /*color*/) override {}
    void point(const Position<D>& at, float /*size*/, Color /*color*/) override { points.push_back(at); }
    void shape(const DrawnShape<D>& drawn) override { shapes.push_back(drawn); }

    std::vector<Position<D>> points;
    std::vector<DrawnShape<D>> shapes;
};

TEST_2D_3D(Drawing, ShapesCentresAndJointsAreShownPartWayThroughTheStep) {
    World<D> world(weightless<D>());
    const Body<D> body = add(world, Ball<D>{}, {.linear_velocity = {4, 0}}, {.pose = {{0, 2}}, .user_data = 7});
    world.create_joint(TargetJointDef<D>{.body_b = body.id(), .max_force = 0});
    world.step(0.5f);

    Canvas<D> canvas;
    world.draw(canvas, {.centers_of_mass = true, .fraction = 0.25f});
    ASSERT_EQ(canvas.shapes.size(), 1U);
    EXPECT_CLOSE(canvas.shapes[0].pose.position, {0.5f, 2}, 1e-5f);
    EXPECT_EQ(canvas.shapes[0].user_data, 7U);
    ASSERT_EQ(canvas.points.size(), 3U) << "the centre, and the joint's two anchors";
    EXPECT_CLOSE(canvas.points[0], {0.5f, 2}, 1e-5f);
    EXPECT_CLOSE(canvas.points[2], {0.5f, 0}, 1e-5f);
}

TEST_2D_3D(Drawing, AFractionOutOfRangeIsMisuse) {
    std::string message;
    World<D> world({.on_error = [&](const Error& error) { message = error.message; }});
    add(world, Ball<D>{});
    Canvas<D> canvas;
    world.draw(canvas, {.fraction = 2});
    EXPECT_TRUE(canvas.shapes.empty());
    EXPECT_EQ(message, "World::draw: fraction is 2, but must be from 0 to 1");
}

}  // namespace
}  // namespace strobe::test

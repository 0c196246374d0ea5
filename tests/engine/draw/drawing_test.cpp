#include <algorithm>
#include <string>

#include "support/worlds.hpp"

namespace strobe::test {
namespace {

template <int D>
struct LineRecorder : DebugDraw<D> {
    void line(const Position<D>& from, const Position<D>& to, Color /*color*/) override {
        ends.insert(ends.end(), {from, to});
    }
    std::vector<Position<D>> ends;
};

template <int D>
struct Recorder : LineRecorder<D> {
    void point(const Position<D>& at, float /*size*/, Color /*color*/) override { points.push_back(at); }
    void shape(const DrawnShape<D>& drawn) override { shapes.push_back(drawn); }
    std::vector<Position<D>> points;
    std::vector<DrawnShape<D>> shapes;
};

TEST_2D_3D(Drawing, ShowsWhatTheOptionsAskFor) {
    World<D> world;
    add_ground(world);
    const Body<D> box = add_stack(world, 1, 3)[0];
    add(world, Ball<D>{}, {.enabled = false});
    run(world, 0.25f);
    const auto draw = [&](const DrawOptions& options) {
        Recorder<D> recorder;
        world.draw(recorder, options);
        return recorder;
    };

    const Recorder<D> plain = draw({});
    ASSERT_EQ(plain.shapes.size(), 2U);
    EXPECT_TRUE(plain.ends.empty() && plain.points.empty());
    const DrawnShape<D>& drawn = plain.shapes[1];
    EXPECT_TRUE(drawn.body == box.id() && drawn.collider == box.colliders()[0] && drawn.shape.kind() == ShapeKind::Box);
    EXPECT_TRUE(drawn.type == BodyType::Dynamic && drawn.awake && drawn.color != plain.shapes[0].color);
    EXPECT_CLOSE(drawn.pose.position, box.position(), 1e-6f);

    EXPECT_EQ(draw({.shapes = false, .bounds = true}).ends.size(), 2U * 2 * (D == 2 ? 4 : 12));
    EXPECT_TRUE(draw({.centers_of_mass = true}).points == std::vector{box.center_of_mass()});
    const Recorder<D> contacts = draw({.shapes = false, .contacts = true});
    EXPECT_TRUE(contacts.shapes.empty());
    ASSERT_EQ(contacts.points.size(), D == 2 ? 2U : 4U);
    for (const Position<D>& point : contacts.points) {
        EXPECT_CLOSE(vec<D>(std::abs(point.x - 3), point.y, std::abs(point[2])), vec<D>(0.5f, 0, 0.5f), 0.01f);
    }
}

TEST_2D_3D(Drawing, NeedsOnlyLines) {
    Random random(1);
    for (int trial = 0; trial < 30; ++trial) {
        World<D> world;
        const Shape<D> shape = random.shape<D>(1);
        const Body<D> body = add(world, shape, {.position = {5, 6}, .rotation = random.rotation<D>()});
        LineRecorder<D> recorder;
        world.draw(recorder, {.centers_of_mass = true});
        ASSERT_FALSE(recorder.ends.empty());
        // A wire frame falls a little short of a round surface.
        const auto [lowest, highest] = std::ranges::minmax(recorder.ends, {}, &Vec<D>::y);
        EXPECT_CLOSE(lowest.y, collider_of(world, body).bounds().min.y + 0.1f, 0.101f);
        EXPECT_CLOSE(highest.y, collider_of(world, body).bounds().max.y - 0.1f, 0.101f);
    }
}

TEST_2D_3D(Drawing, ShapesCentresAndJointsAreShownPartWayThroughTheStep) {
    World<D> world(weightless<D>());
    const Body<D> body = add(world, Ball<D>{}, {.linear_velocity = {4, 0}}, {.pose = {{0, 2}}, .user_data = 7});
    world.create_joint(TargetJointDef<D>{.body_b = body.id(), .max_force = 0});
    world.step(0.5f);

    Recorder<D> recorder;
    world.draw(recorder, {.centers_of_mass = true, .fraction = 0.25f});
    ASSERT_EQ(recorder.shapes.size(), 1U);
    EXPECT_CLOSE(recorder.shapes[0].pose.position, {0.5f, 2}, 1e-5f);
    EXPECT_EQ(recorder.shapes[0].user_data, 7U);
    ASSERT_EQ(recorder.points.size(), 3U) << "the centre, and the joint's two anchors";
    EXPECT_CLOSE(recorder.points[0], {0.5f, 2}, 1e-5f);
    EXPECT_CLOSE(recorder.points[2], {0.5f, 0}, 1e-5f);
}

TEST_2D_3D(Drawing, AFractionOutOfRangeIsMisuse) {
    std::string message;
    World<D> world({.on_error = [&](const Error& error) { message = error.message; }});
    add(world, Ball<D>{});
    Recorder<D> recorder;
    world.draw(recorder, {.fraction = 2});
    EXPECT_TRUE(recorder.shapes.empty());
    EXPECT_EQ(message, "World::draw: fraction is 2, but must be from 0 to 1");
}

}  // namespace
}  // namespace strobe::test

#include "testbed/ui/inspection.hpp"

#include "scenes/demos.hpp"
#include "support/dimensions.hpp"
#include "testbed/session/hand.hpp"
#include "testbed/session/painter.hpp"
#include "testbed/ui/frame_readings.hpp"

#include <map>

namespace strobe::testbed {
namespace {

using namespace std::chrono_literals;

/// Two crates asleep in a stack, one asleep alone, and one that is falling.
template <int D>
struct Yard : scenes::Run<D> {
    Yard()
        : scenes::Run<D>({.fill = [](World<D>& /*world*/) { return scenes::Script<D>{}; }},
                         {.clock = [now = Duration{}]() mutable { return now += 1us; }}) {
        scenes::add_ground(this->world);
        lower = add_crate({0, 0.5f}, "lower");
        upper = add_crate({0, 1.5f}, "");
        alone = add_crate({3, 0.5f}, "alone");
        for (int i = 0; i < 60; ++i) this->step();
        falling = add_crate({-3, 5}, "100% ##odd");
        for (int i = 0; i < 6; ++i) this->step();
    }

    BodyId add_crate(const Position<D>& at, std::string_view name) {
        return scenes::add_body(this->world, test::cube<D>(0.5f), {.position = at, .name = name}, {.density = 7});
    }

    [[nodiscard]] std::string fact(BodyId body, const std::string& label) const {
        for (const Fact& found : inspect(this->world, body).facts) {
            if (found.label == label) return found.value;
        }
        return "nothing";
    }

    [[nodiscard]] std::map<BodyId, Color> colors(Coloring coloring) const {
        struct Canvas final : DebugDraw<D> {
            void line(const Position<D>& /*from*/, const Position<D>& /*to*/, Color /*color*/) override {}
            void shape(const DrawnShape<D>& drawn) override { seen[drawn.body] = drawn.color; }
            std::map<BodyId, Color> seen;
        } canvas;
        Painter<D> painter(canvas, *this, coloring);
        this->world.draw(painter);
        return canvas.seen;
    }

    BodyId lower, upper, alone, falling;
    viewer::Camera camera{.projection = D == 2 ? viewer::Projection::Flat : viewer::Projection::Perspective,
                          .target = {0, 2},
                          .viewport = {{}, {800, 600}}};
};

TEST_2D_3D(Inspecting, TellsWhatABodyIsAndWhyItIsAwake) {
    const Yard<D> yard;
    EXPECT_EQ(inspect(yard.world, yard.falling).name, "100% ##odd");
    EXPECT_EQ(inspect(yard.world, yard.upper).name, "body " + std::to_string(yard.upper.index));
    EXPECT_EQ(yard.fact(yard.falling, "Type"), "dynamic, 1 collider");
    EXPECT_EQ(yard.fact(yard.falling, "Mass"), "7.00 kg");
    // A tenth of a second of free fall.
    EXPECT_EQ(yard.fact(yard.falling, "Velocity"), D == 2 ? "0.00, -0.98 m/s" : "0.00, -0.98, 0.00 m/s");
    EXPECT_EQ(yard.fact(yard.falling, "State"), R"(awake, because "100% ##odd" still moves at 0.98 m/s)");
    EXPECT_EQ(yard.fact(yard.lower, "State"), "asleep");
}

TEST_2D_3D(Inspecting, NamesTheOtherBodyThatKeepsOneAwake) {
    Yard<D> yard;
    yard.world.body(yard.lower).set_can_sleep(false);
    yard.step();
    EXPECT_EQ(yard.fact(yard.upper, "State"), "awake, because \"lower\" has can_sleep off");
}

TEST_2D_3D(Inspecting, GivesCostAndWorkOnlyAtDetail) {
    Yard<D> yard;
    EXPECT_EQ(yard.fact(yard.alone, "Cost"), "needs a step at the profile level Detail");
    yard.world.set_profile_level(ProfileLevel::Detail);
    yard.world.body(yard.alone).wake();
    yard.step();
    EXPECT_NE(yard.fact(yard.alone, "Work").find("1 pair"), std::string::npos);
    EXPECT_EQ(yard.fact(yard.upper, "Cost"), "none in the last step");
}

TEST_2D_3D(Inspecting, CountsTheWheelsOfAVehicle) {
    Yard<D> yard;
    const std::array<WheelDef<D>, 2> wheels{{{.position = {0.5f, -0.2f}}, {.position = {-0.5f, -0.2f}}}};
    yard.world.create_vehicle({.body = yard.falling, .wheels = wheels});
    yard.world.set_profile_level(ProfileLevel::Detail);
    yard.step();
    EXPECT_NE(yard.fact(yard.falling, "Work").find("2 wheels"), std::string::npos);
}

TEST_2D_3D(Picking, FindsTheBodyUnderTheCursorOfAnyType) {
    const Yard<D> yard;
    const auto body_at = [&](float x, float y) {
        return pick_body(yard.world, yard.camera, yard.camera.project({x, y, 0}).value());
    };
    EXPECT_EQ(body_at(0, 1.5f), yard.upper);
    EXPECT_EQ(body_at(3, 0.5f), yard.alone);
    EXPECT_EQ(yard.world.body(body_at(6, -0.5f)).name(), "ground");
    EXPECT_FALSE(body_at(6, 6));
}

TEST_2D_3D(Picking, AClickWakesNothing) {
    Yard<D> yard;
    const std::uint64_t before = yard.world.state_hash();
    const Vec2 cursor = yard.camera.project({3, 0.5f, 0}).value();
    Hand hand;
    hand.grab(yard.world, yard.camera, cursor);
    hand.move(yard.world, yard.camera, cursor + Vec2{2, 2});
    EXPECT_TRUE(hand.is_holding(yard.world));
    hand.release(yard.world);
    EXPECT_EQ(yard.world.state_hash(), before);
}

TEST_2D_3D(Painting, TellsIslandsSleepAndCost) {
    Yard<D> yard;
    const auto by_island = yard.colors(Coloring::Island);
    EXPECT_EQ(by_island.at(yard.lower), by_island.at(yard.upper));
    EXPECT_NE(by_island.at(yard.lower), by_island.at(yard.alone));
    const auto by_sleep = yard.colors(Coloring::Sleep);
    EXPECT_EQ(by_sleep.at(yard.alone), palette::asleep);
    EXPECT_EQ(by_sleep.at(yard.falling), palette::awake);

    yard.world.set_profile_level(ProfileLevel::Detail);
    yard.step();
    const auto by_cost = yard.colors(Coloring::Cost);
    EXPECT_EQ(by_cost.at(yard.alone), palette::fixed);
    EXPECT_EQ(by_cost.at(yard.falling), palette::cost_scale[0]);
}

TEST(Palette, ACostHasTheColourThatTheLegendShowsForIt) {
    EXPECT_EQ(palette::of_cost(1ns, 2us), palette::cost_scale[0]);
    EXPECT_EQ(palette::of_cost(8us, 2us), palette::cost_scale[1]);
    EXPECT_EQ(palette::of_cost(32us, 2us), palette::cost_scale[2]);
    EXPECT_EQ(palette::of_cost(128us, 2us), palette::cost_scale[3]);
    EXPECT_EQ(palette::of_cost(1h, 0us), palette::cost_scale[3]);
}

TEST(FrameLog, EachReadingShowsItsShareOfAHitch) {
    FrameLog log;
    double seconds = 0;
    for (int frame = 0; frame < 1000; ++frame) {
        const double ms = frame == 999 ? 130 : 10;
        seconds += ms / 1000;
        log.add({ms, seconds});
    }
    const FrameReadings readings = log.replay(1.3);
    ASSERT_EQ(readings.raw.size(), FrameLog::shown_frames);
    EXPECT_FLOAT_EQ(readings.raw.back(), 130);
    EXPECT_FLOAT_EQ(readings.average.back(), 10 + 120.0f / 120);
    EXPECT_FLOAT_EQ(readings.smoothed.back(), 10 + 120 * 0.13f / 1.3f);
    EXPECT_FLOAT_EQ(log.replay(0.1).smoothed.back(), 130);  // A frame longer than tau is not smoothed at all.
}

TEST_2D_3D(Inspecting, SaysThatABodyIsACharacters) {
    Yard<D> yard;
    const CharacterId walker = yard.world.create_character({.position = {6, 0}});
    EXPECT_EQ(yard.fact(yard.world.character(walker).body(), "Type"), "kinematic, character, 1 collider");
}

}  // namespace
}  // namespace strobe::testbed

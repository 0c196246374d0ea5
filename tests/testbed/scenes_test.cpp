#include "scenes/benchmark_scenes.hpp"
#include "scenes/catalogue.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

namespace strobe::scenes {
namespace {

std::vector<std::string> scene_names() {
    std::vector<std::string> names;
    for (const Scene& scene : catalogue()) names.push_back(scene.name);
    return names;
}

TEST(Catalogue, NamesAreUniqueAndTellTheDimension) {
    std::set<std::string> seen;
    for (const Scene& scene : catalogue()) {
        EXPECT_TRUE(seen.insert(scene.name).second) << scene.name;
        EXPECT_TRUE(scene.name.starts_with(std::holds_alternative<Builder<2>>(scene.build) ? "2d/" : "3d/"));
        EXPECT_TRUE(scene.description.ends_with('.')) << scene.name << " does not say what to look at";
    }
}

TEST(Catalogue, TheScenesOfATopicAreTogether) {
    std::set<std::string> seen;
    std::string last;
    for (const Scene& scene : catalogue()) {
        EXPECT_NE(scene.topic, Scene{}.topic) << scene.name;
        const std::string group = scene.name.substr(0, 3) + scene.topic;
        EXPECT_TRUE(std::exchange(last, group) == group || seen.insert(group).second) << scene.name;
    }
}

template <int D>
struct LineCounter final : DebugDraw<D> {
    void line(const Position<D>& from, const Position<D>& to, Color /*color*/) override {
        ++(std::isfinite(length(to - from)) ? finite : broken);
    }
    int finite = 0;
    int broken = 0;
};

template <int D>
void expect_runs_cleanly(const std::string& name, const Builder<D>& build) {
    Run<D> run(build);
    // The benchmark scenes are large, and have runs of their own.
    const int steps = find_benchmark_scene<D>(name.substr(3)) != nullptr ? 2 : 90;
    for (int i = 0; i < steps; ++i) run.step({.stick = {1, 1}, .action = true});
    EXPECT_GT(run.world.stats().entities.dynamic_bodies, 0);

    LineCounter<D> lines;
    run.world.draw(lines, {.bounds = true, .contacts = true, .centers_of_mass = true});
    if (run.script.draw) run.script.draw(run.world, lines);
    EXPECT_GT(lines.finite, 0);
    EXPECT_EQ(lines.broken, 0);
    if (run.script.status) {
        EXPECT_NE(run.script.status(run.world), "");
    }
    EXPECT_EQ(run.world.error_count(), 0U);
}

class EveryScene : public testing::TestWithParam<std::string> {};

TEST_P(EveryScene, StepsAndDrawsWithNoError) {
    const std::vector<Scene> scenes = catalogue();
    std::visit([](const auto& build) { expect_runs_cleanly(GetParam(), build); },
               find_scene(scenes, GetParam())->build);
}

INSTANTIATE_TEST_SUITE_P(, EveryScene, testing::ValuesIn(scene_names()), [](const auto& each) {
    std::string name = each.param;
    std::replace(name.begin(), name.end(), '/', '_');
    return name;
});

// A demo's description makes a promise, and these hold it to that.
template <class Dimension>
class Demo : public testing::Test {
protected:
    static constexpr int D = Dimension::value;

    static scenes::Run<D> after(int steps, const std::string& name, const Controls& controls = {}) {
        const std::vector<Scene> scenes = catalogue();
        scenes::Run<D> run(std::get<Builder<D>>(find_scene(scenes, std::to_string(D) + "d/" + name)->build));
        for (int i = 0; i < steps; ++i) run.step(controls);
        return run;
    }

    static std::vector<ConstBody<D>> dynamic_bodies(const World<D>& world) {
        std::vector<ConstBody<D>> bodies;
        for (const BodyId id : world.bodies()) {
            if (world.body(id).type() == BodyType::Dynamic) bodies.push_back(world.body(id));
        }
        return bodies;
    }

    static std::vector<ConstBody<D>> bodies_named(const World<D>& world, std::string_view name) {
        std::vector<ConstBody<D>> bodies;
        for (const ConstBody<D>& body : dynamic_bodies(world)) {
            if (body.name() == name) bodies.push_back(body);
        }
        return bodies;
    }
};

using Dimensions = testing::Types<std::integral_constant<int, 2>, std::integral_constant<int, 3>>;
TYPED_TEST_SUITE(Demo, Dimensions, );

TYPED_TEST(Demo, OnlyBoxesWithFrictionOverTheSlopesTangentStayPut) {
    const auto run = this->after(60, "friction");
    for (const auto& box : this->dynamic_bodies(run.world)) {
        const float friction = run.world.collider(box.colliders().front()).material().friction;
        EXPECT_EQ(length(box.linear_velocity()) < 0.01f, friction > std::tan(25 * pi / 180)) << friction;
    }
}

TYPED_TEST(Demo, EachShapeRestsOnItsOwnShelf) {
    const auto run = this->after(180, "filters");
    for (const auto& body : this->dynamic_bodies(run.world)) {
        const ShapeKind kind = run.world.collider(body.colliders().front()).shape().kind();
        const float shelf = kind == ShapeKind::Box ? 7.5f : (kind == ShapeKind::Hull ? 4.5f : 1.5f);
        EXPECT_NEAR(body.position().y, shelf + 0.4f, 0.3f);
    }
}

TYPED_TEST(Demo, NoShotPassesTheThinWall) {
    constexpr float wall_x = 6;
    auto run = this->after(0, "bullets");
    const auto bodies = this->dynamic_bodies(run.world);
    std::vector<Position<TypeParam::value>> last(bodies.size());
    int arrivals = 0;
    for (int step = 0; step < 300; ++step) {
        run.step();
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            const auto to = bodies[i].position();
            const auto from = std::exchange(last[i], to);
            if (from.x < wall_x - 1 && to.x > wall_x - 0.3f) ++arrivals;
            if (from.x >= wall_x || to.x < wall_x) continue;
            // A ricochet may go over or around it.
            const auto crossing = from + (to - from) * ((wall_x - from.x) / (to.x - from.x));
            const bool around = TypeParam::value == 3 && std::abs(crossing[2]) > 5.5f;
            EXPECT_TRUE(crossing.y > 9.5f || around) << "step " << step;
        }
    }
    EXPECT_GE(arrivals, 5);
}

TYPED_TEST(Demo, TheMarbleGoesWhereItIsSteered) {
    for (const float side : {-1.0f, 1.0f}) {
        const auto run = this->after(20, "marble", {.stick = {side, 0}, .action = true});
        EXPECT_GT(side * run.world.body(run.script.followed).position().x, 0.3f);
        EXPECT_GT(run.world.body(run.script.followed).position().y, 2);
    }
}

TYPED_TEST(Demo, TheBridgeKeepsItsLoadOffTheGround) {
    const auto run = this->after(300, "bridge");
    for (const auto& body : this->dynamic_bodies(run.world)) EXPECT_GT(body.position().y, 2);
}

TYPED_TEST(Demo, TheWreckingBallsDoNotStretchTheirChains) {
    const auto run = this->after(75, "wrecking_ball");
    float stretch = 0;
    for (const JointId id : run.world.joints())
        stretch += length(run.world.joint(id).world_frame_b().position - run.world.joint(id).world_frame_a().position);
    EXPECT_LT(stretch, 0.02f);
}

TYPED_TEST(Demo, TheRagdollsFallAsleep) {
    EXPECT_EQ(this->after(900, "ragdolls").world.stats().islands.awake_body_count, 0);
}

TYPED_TEST(Demo, TheCarDrivesAndBrakes) {
    auto run = this->after(90, "car", {.stick = TypeParam::value == 2 ? Vec2{1, 0} : Vec2{0, 1}});
    const auto chassis = run.world.body(run.script.followed);
    EXPECT_GT(chassis.linear_velocity().x, 5);
    for (int step = 0; step < 300; ++step) run.step({.action = true});
    EXPECT_LT(length(chassis.linear_velocity()), 0.1f);
}

TYPED_TEST(Demo, EachVehicleDrivesItsRouteUprightWithNoKeyPressed) {
    for (const char* name : {"car", "trailer", "tank", TypeParam::value == 2 ? "hill_climber" : "motorcycle"}) {
        auto run = this->after(0, name);
        const auto leader = run.world.body(run.script.followed);
        float furthest = 0;
        float least_upright = 1;
        bool came_back = false;
        for (int step = 0; step < 2100; ++step) {
            run.step();
            furthest = std::max(furthest, leader.position().x);
            came_back |= furthest > 70 && leader.position().x < 0;
            for (const VehicleId id : run.world.vehicles()) {
                const Vec<TypeParam::value> roof =
                    run.world.body(run.world.vehicle(id).body()).rotation() * Vec<TypeParam::value>{0, 1};
                least_upright = std::min(least_upright, roof.y);
            }
        }
        EXPECT_GT(furthest, 70) << name;
        EXPECT_EQ(came_back, TypeParam::value == 3) << name;
        EXPECT_GT(least_upright, 0.5f) << name;
    }
}

TYPED_TEST(Demo, ThePoweredRagdollWalksFallsLimpAndGetsUp) {
    auto run = this->after(150, "powered_ragdoll");
    const auto head = this->bodies_named(run.world, "head").front();
    EXPECT_GT(head.position().x, 1.5f);
    EXPECT_GT(head.position().y, 1.35f);
    for (int step = 0; step < 180; ++step) run.step({.action = true});
    EXPECT_LT(head.position().y, 0.9f);
    for (int step = 0; step < 300; ++step) run.step();
    EXPECT_GT(head.position().y, 1.35f);
}

TYPED_TEST(Demo, TheCalmPondFloatsWhatIsLighterThanWater) {
    constexpr float water_level = 2.5f;
    const auto run = this->after(2400, "pond", {.action = true});
    const auto crates = this->bodies_named(run.world, "crate");
    EXPECT_GT(crates.at(0).position().y, water_level + 0.2f);
    EXPECT_NEAR(crates.at(1).position().y, water_level, 0.01f);  // Any plane through its middle halves a box.
    EXPECT_NEAR(crates.at(2).position().y, water_level - 0.29f, 0.05f);
    EXPECT_NEAR(crates.at(3).position().y, 0.45f, 0.01f);
    const Vec<TypeParam::value> up{0, 1};
    for (const char* name : {"plank", "boat"})
        EXPECT_GT(std::abs((this->bodies_named(run.world, name).at(0).rotation() * up).y), 0.99f) << name;
    EXPECT_EQ(run.world.stats().islands.awake_body_count, 0);
}

TYPED_TEST(Demo, TheRackRisesByTheArcOfTheFirstGear) {
    const auto run = this->after(130, "gears");
    const float angle = run.world.joint(run.world.joints().front()).hinge().position();
    EXPECT_GT(angle, 2);
    EXPECT_NEAR(this->bodies_named(run.world, "rack").at(0).position().y, 4.5f + 0.55f * angle, 0.005f);
}

TYPED_TEST(Demo, OnlyTheUnbalancedPulleyMoves) {
    const auto run = this->after(60, "pulleys");
    const auto weights = this->dynamic_bodies(run.world);
    const float fall = 9.81f * (1.2f - 1) / (1.2f + 1) / 2;  // In the first second of Atwood's machine.
    const std::array rises{0.0f, 0.0f, fall, -fall, 0.0f, 0.0f};
    for (std::size_t i = 0; i < rises.size(); ++i) EXPECT_NEAR(weights.at(i).position().y, 2.5f + rises.at(i), 0.01f);
}

TYPED_TEST(Demo, TheCartLapsItsPathAtTheMotorsSpeed) {
    const auto run = this->after(1200, "paths");
    EXPECT_NEAR(run.world.joint(run.world.joints().at(1)).path().travel().position(), 20 * 2.5f, 0.5f);
}

TYPED_TEST(Demo, TheGatewayStandsUntilTheBallHitsIt) {
    const auto welds_after = [&](int steps) { return this->after(steps, "breakable").world.joints().size(); };
    EXPECT_EQ(welds_after(70), welds_after(0));  // The fall of 8.3 m takes 78 steps.
    EXPECT_LT(welds_after(120), welds_after(0));
}

TYPED_TEST(Demo, EachCrateLandsOnThePlatformThatItJumpedThrough) {
    const auto run = this->after(150, "one_way");
    float platform = 0;
    for (const auto& crate : this->dynamic_bodies(run.world)) {
        platform += 2.2f;
        EXPECT_NEAR(crate.position().y, platform + 0.48f, 0.02f);
    }
}

TYPED_TEST(Demo, AParcelTakesTheBeltsSpeed) {
    const auto run = this->after(90, "conveyors");
    EXPECT_NEAR(this->dynamic_bodies(run.world).front().linear_velocity().x, 2, 0.02f);
}

TYPED_TEST(Demo, TwiceTheRollingResistanceHalvesTheDistance) {
    const auto run = this->after(300, "rolling");
    const auto balls = this->dynamic_bodies(run.world);
    EXPECT_NEAR((balls[2].position().x + 7) / (balls[3].position().x + 7), 2, 0.1f);
}

TYPED_TEST(Demo, EachMixingRuleGivesItsStoppingDistance) {
    const auto run = this->after(260, "mixing");
    const auto boxes = this->dynamic_bodies(run.world);
    const std::array frictions{0.16f, 0.2f, 0.4f, 0.5f, 0.8f};
    for (std::size_t i = 0; i < frictions.size(); ++i) {
        EXPECT_NEAR(boxes.at(i).position().x + 7, 6 * 6 / (2 * 9.81f * frictions.at(i)), 0.1f);
    }
}

TYPED_TEST(Demo, TheCallbacksSortTheBalls) {
    const auto run = this->after(480, "callbacks");
    for (const auto& ball : this->dynamic_bodies(run.world)) {
        const long column = std::lround(ball.position().x);
        const float small_height = column == 0 ? 0.25f : 2.35f;
        EXPECT_NEAR(ball.position().y, column % 2 == 0 ? small_height : 6.55f, 0.02f) << column;
    }
}

TYPED_TEST(Demo, TheGateCountsEveryShot) {
    const auto run = this->after(170, "sensors");
    EXPECT_EQ(run.script.status(run.world), "The gate has counted 3");
}

TYPED_TEST(Demo, OnlyFallsOfThreeMetresShatterAndTheScaleWeighsItsCrates) {
    const auto run = this->after(240, "events");
    EXPECT_EQ(this->dynamic_bodies(run.world).size(), 2 + 3 * 4 + 3);  // Whole balls, shards and crates.
    const std::string status = run.script.status(run.world);
    EXPECT_TRUE(status.starts_with("The scale reads 30.0 kg")) << status;
}

TYPED_TEST(Demo, BodiesLeaveTheLandscapeOnlyThroughItsHole) {
    constexpr float underside = 2.6f;  // The basin's lowest point is at 2.9.
    auto run = this->after(0, "landscape");
    std::set<BodyId> fallen;
    for (int step = 0; step < 240; ++step) {
        run.step();
        for (const auto& body : this->dynamic_bodies(run.world)) {
            auto place = body.position();
            if (place.y > underside || !fallen.insert(body.id()).second) continue;
            place.y = 0;
            EXPECT_LT(length(place), 3.5f) << "step " << step;
        }
    }
    EXPECT_GT(fallen.size(), 0U);
}

TYPED_TEST(Demo, EveryScaledVesselKeepsItsCargo) {
    const auto run = this->after(240, "instances");
    for (const auto& body : this->dynamic_bodies(run.world)) EXPECT_GT(body.position().y, 0.4f);
}

TYPED_TEST(Demo, ShapesKeepTheirSpeedOverTheSeams) {
    const auto run = this->after(140, "seams");
    for (const auto& body : this->dynamic_bodies(run.world)) EXPECT_NEAR(body.linear_velocity().x, 8, 0.08f);
}

TYPED_TEST(Demo, TheBlastThrowsTheNearBoxesOutwards) {
    const auto run = this->after(61, "explosions");
    int thrown = 0;
    for (const auto& body : this->dynamic_bodies(run.world)) {
        if (length(body.linear_velocity()) < 2) continue;
        ++thrown;
        EXPECT_GT(dot(body.linear_velocity(), body.position()), 0);
    }
    EXPECT_GE(thrown, 10);
}

TYPED_TEST(Demo, EveryRunnerFinishesTheCourseTwiceInAMinute) {
    auto run = this->after(0, "characters");
    const std::vector<CharacterId> characters = run.world.characters();
    std::vector<int> finishes(characters.size());
    for (int step = 0; step < 3600; ++step) {
        run.step();
        for (std::size_t i = 0; i < characters.size(); ++i)
            finishes[i] += run.world.character(characters[i]).position().x > 12 ? 1 : 0;
    }
    EXPECT_EQ(std::ranges::count_if(finishes, [](int count) { return count >= 2; }), 4);
}

}  // namespace
}  // namespace strobe::scenes

#include "gltf/file.hpp"

namespace strobe::test {
namespace {

/// Its shape 0 is a cube of 1 m.
GltfFile file_with_a_cube() {
    GltfFile file;
    file.add_shape(R"({"type": "box"})");
    return file;
}

constexpr const char* solid_cube = R"({"collider": {"geometry": {"shape": 0}}})";

TEST(GltfPhysics, ChildrenMakeOneBodyAndCanBeDrawnFromIt) {
    GltfFile file = file_with_a_cube();
    const int cart = file.add_node(
        R"({"name": "cart", "translation": [0, 5, 0], "scale": [2, 2, 2], "rotation": [0, 0.7071068, 0, 0.7071068]})",
        R"({"motion": {"mass": 30, "linearVelocity": [1, 0, 0], "gravityFactor": 0}})");
    file.add_node("{}", solid_cube, cart);
    file.add_node(R"({"translation": [3, 0, 0]})", solid_cube, cart);
    World3 world;
    const gltf::Scene scene = file.load(world);
    ASSERT_EQ(scene.bodies.size(), 1U);
    const Body3 body = world.body(scene.bodies[0]);
    run(world, 1);
    EXPECT_CLOSE(body.mass(), 30, 1e-3f);
    EXPECT_LT(distance(body.center_of_mass(), Vec3{0, 5, -4}), 1e-3f);
    EXPECT_LT(distance((body.pose() * scene.nodes[2].pose).position, Vec3{0, 5, -7}), 1e-3f);
    EXPECT_LT(distance(scene.nodes[2].scale, Vec3{2, 2, 2}), 1e-3f);
}

TEST(GltfPhysics, AMotionGivesTheMassProperties) {
    GltfFile file = file_with_a_cube();
    file.add_node("{}", R"({"collider": {"geometry": {"shape": 0}}, "motion": {"mass": 2, "centerOfMass": [0, 1, 0],
        "inertiaDiagonal": [2, 3, 4], "inertiaOrientation": [0, 0, 0.7071068, 0.7071068]}})");
    file.add_node("{}", R"({"motion": {"isKinematic": true}})");
    World3 world;
    const gltf::Scene scene = file.load(world);
    const MassProperties3 mass = world.body(scene.bodies.at(0)).mass_properties();
    EXPECT_EQ(mass.center, (Vec3{0, 1, 0}));
    EXPECT_LT(distance(Vec3{mass.inertia.xx, mass.inertia.yy, mass.inertia.zz}, Vec3{3, 2, 4}), 1e-3f);
    EXPECT_EQ(world.body(scene.bodies.at(1)).type(), BodyType::Kinematic);
}

TEST(GltfPhysics, MaterialsMixInTheOrderThatTheDraftGives) {
    for (const auto& [rule, other, mixed] : {std::tuple{"average", "minimum", 0.5f},
                                             {"minimum", "maximum", 0.2f},
                                             {"maximum", "multiply", 0.8f},
                                             {"multiply", "", 0.16f},
                                             {"", "", 0.5f}}) {
        GltfFile file = file_with_a_cube();
        file.add_listed(
            "physicsMaterials",
            Json{{"dynamicFriction", 0.2}, {"staticFriction", 0.2}, {"frictionCombine", rule}}.dump().c_str());
        file.add_listed("physicsMaterials", Json{{"dynamicFriction", 0.8}, {"frictionCombine", other}}.dump().c_str());
        file.add_node(R"({"scale": [100, 1, 100]})",
                      R"({"collider": {"geometry": {"shape": 0}, "physicsMaterial": 0}})");
        file.add_node(
            R"({"translation": [0, 1, 0]})",
            R"({"motion": {"linearVelocity": [9, 0, 0]}, "collider": {"geometry": {"shape": 0}, "physicsMaterial": 1}})");
        World3 world;
        const gltf::Scene scene = file.load(world);
        run(world, 1);
        EXPECT_CLOSE((9 - world.body(scene.bodies.at(1)).linear_velocity().x) / g, mixed, 0.01f) << rule;
    }
}

TEST(GltfPhysics, FiltersAndTriggersLetBodiesThrough) {
    GltfFile file = file_with_a_cube();
    file.add_listed("collisionFilters",
                    R"({"collisionSystems": ["floor", "stone"], "notCollideWithSystems": ["ghost"]})");
    file.add_listed("collisionFilters", R"({"collisionSystems": ["ghost"]})");
    file.add_listed("collisionFilters", R"({"collisionSystems": ["crate", "wood"], "collideWithSystems": ["floor"]})");
    file.add_node(R"({"scale": [9, 1, 9]})", R"({"collider": {"geometry": {"shape": 0}, "collisionFilter": 0}})");
    file.add_node(R"({"name": "zone", "translation": [0, 1, 0]})", R"({"trigger": {"geometry": {"shape": 0}}})");
    file.add_node(R"({"name": "crate", "translation": [0, 3, 0]})",
                  R"({"motion": {}, "collider": {"geometry": {"shape": 0}, "collisionFilter": 2}})");
    file.add_node(R"({"name": "ghost", "translation": [2, 3, 0]})",
                  R"({"motion": {}, "collider": {"geometry": {"shape": 0}, "collisionFilter": 1}})");
    World3 world;
    const gltf::Scene scene = file.load(world);
    std::vector<BodyId> sensed;
    for (int step = 0; step < 90; ++step) {
        world.step(dt);
        for (const ColliderPair& pair : world.events().sensor_begin) sensed.push_back(pair.body_b);
    }
    EXPECT_EQ(sensed, std::vector{scene.find_body("crate")});
    EXPECT_CLOSE(world.body(scene.find_body("crate")).position().y, 1, 0.01f);
    EXPECT_LT(world.body(scene.find_body("ghost")).position().y, -5);
}

/// Where a cube of 2 kg is after 4 s, if it starts at (1, 0, 0) and is joined to the world at the origin.
Position3 place_with_joint(const char* joint) {
    GltfFile file = file_with_a_cube();
    file.add_listed("physicsJoints", joint);
    const int cube = file.add_node(R"({"translation": [1, 0, 0]})",
                                   R"({"motion": {"mass": 2}, "collider": {"geometry": {"shape": 0}}})");
    file.add_node(R"({"translation": [-1, 0, 0]})", nullptr, cube);
    file.add_node("{}", R"({"joint": {"connectedNode": 1, "joint": 0}})");
    World3 world;
    const Body3 body = world.body(file.load(world).bodies.at(0));
    body.set_linear_damping(3);
    run(world, 4);
    return body.position();
}

TEST(GltfPhysics, JointsHaveTheirLimitsAndDrives) {
    const std::string no_turning = R"({"limits": [{"angularAxes": [0, 1, 2], "min": 0, "max": 0}, )";
    const std::string hinge =
        R"({"limits": [{"linearAxes": [0, 1, 2], "min": 0, "max": 0}, {"angularAxes": [0, 1], "min": 0, "max": 0})";
    const std::string slider = no_turning + R"({"linearAxes": [0, 2], "min": 0, "max": 0})";
    const std::vector<std::pair<std::string, Vec3>> cases{
        {hinge + R"(, {"angularAxes": [2], "min": -0.5, "max": 1}]})", {std::cos(0.5f), -std::sin(0.5f), 0}},
        {hinge +
             R"(], "drives": [{"type": "angular", "mode": "acceleration", "axis": 2, "positionTarget": 1.5707963, "stiffness": 400, "damping": 40}]})",
         {0, 1, 0}},
        {slider + R"(, {"linearAxes": [1], "min": -2, "max": 0}]})", {1, -2, 0}},
        {slider +
             R"(], "drives": [{"type": "linear", "mode": "force", "axis": 1, "positionTarget": 1, "stiffness": 100, "damping": 20}]})",
         {1, 1 - 2 * g / 100, 0}},
        {no_turning + R"({"linearAxes": [0, 1, 2], "max": 3}]})", {1, -3, 0}},
        {R"({"limits": [{"linearAxes": [0, 1, 2], "max": 0}, {"angularAxes": [1, 2], "max": 0.25}]})",
         {std::cos(0.25f), -std::sin(0.25f), 0}}};
    for (const auto& [joint, place] : cases)
        EXPECT_LT(distance(place_with_joint(joint.c_str()), place), 0.02f) << joint;
}

}  // namespace
}  // namespace strobe::test

#include "gltf/file.hpp"

namespace strobe::test {
namespace {

TEST(GltfGeometry, AFileWithoutPhysicsIsAStaticLevel) {
    GltfFile file;
    file.add_mesh(raised_floor());
    file.json["meshes"][0]["primitives"][0]["material"] = 0;
    file.json["materials"] = json_of(
        R"([{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.2158605, 0, 1], "baseColorTexture": {"index": 0}}}])");
    file.json["images"] = json_of(R"([{"uri": "missing.png"}])");
    const int room = file.add_node(R"({"name": "room", "translation": [10, 0, 0]})");
    file.add_node(R"({"name": "floor", "mesh": 0})", nullptr, room);
    file.add_node(R"({"name": "mirrored", "mesh": 0, "scale": [-1, 3, 1]})", nullptr, room);
    World3 world;
    const gltf::Scene scene = file.load(world);
    ASSERT_EQ(scene.body_nodes, (std::vector{1, 2}));
    EXPECT_EQ(world.body(scene.find_body("floor")).type(), BodyType::Static);
    EXPECT_EQ(scene.nodes[1].color, (Color{255, 128, 0}));
    EXPECT_CLOSE(height_at(world, 11, 1.5f), 1, 1e-4f);
    EXPECT_CLOSE(height_at(world, 9, 1.5f), 3, 1e-4f);
}

TEST(GltfGeometry, EveryLayoutOfAMeshGivesTheSameSurface) {
    using Short3 = std::array<std::int16_t, 3>;
    const std::vector<Vec3> fan{{0, 1, 0}, {0, 1, 2}, {2, 1, 2}, {2, 1, 0}};
    const std::vector<std::function<Json(GltfFile&)>> layouts{
        [&](GltfFile& file) {
            return Json{{"attributes", {{"POSITION", file.add_accessor(fan, 5126, "VEC3")}}}, {"mode", 6}};
        },
        [&](GltfFile& file) {
            return Json{{"attributes", {{"POSITION", file.add_accessor(fan, 5126, "VEC3")}}},
                        {"mode", 5},
                        {"indices", file.add_accessor(std::vector<std::uint8_t>{0, 1, 3, 2}, 5121, "SCALAR")}};
        },
        [&](GltfFile& file) {  // Interleaved and quantised.
            const std::vector<std::array<Short3, 2>> pairs{
                {{{9, 9, 9}, {0, 1, 0}}}, {{{9, 9, 9}, {0, 1, 2}}}, {{{9, 9, 9}, {2, 1, 2}}}, {{{9, 9, 9}, {2, 1, 0}}}};
            const int positions = file.add_accessor(pairs, 5122, "VEC3");
            file.json["bufferViews"][0]["byteStride"] = 12;
            file.json["accessors"][0]["byteOffset"] = 6;
            file.json["extensionsRequired"] = {"KHR_mesh_quantization"};
            return Json{{"attributes", {{"POSITION", positions}}},
                        {"indices", file.add_accessor(std::vector<std::uint16_t>{0, 1, 2, 0, 2, 3}, 5123, "SCALAR")}};
        },
        [&](GltfFile& file) {  // Sparse, over zeros.
            const Json sparse{
                {"count", 4},
                {"values", {{"bufferView", file.add_view(fan)}}},
                {"indices",
                 {{"bufferView", file.add_view(std::vector<std::uint8_t>{0, 1, 2, 3})}, {"componentType", 5121}}}};
            file.json["accessors"][0] = {{"componentType", 5126}, {"type", "VEC3"}, {"count", 4}, {"sparse", sparse}};
            return Json{{"attributes", {{"POSITION", 0}}}, {"mode", 6}};
        }};
    for (const auto& layout : layouts) {
        GltfFile file;
        const Json primitive = layout(file);
        SCOPED_TRACE(primitive.dump());
        file.json["meshes"][0]["primitives"][0] = primitive;
        file.add_node(R"({"mesh": 0})");
        World3 world;
        file.load(world);
        for (const Vec2 at : {Vec2{0.1f, 1}, Vec2{1.9f, 1}, Vec2{1, 0.1f}, Vec2{1, 1.9f}})
            EXPECT_CLOSE(height_at(world, at.x, at.y), 1, 1e-4f);
        EXPECT_EQ(height_at(world, 2.1f, 1), -100);
    }
}

TEST(GltfGeometry, ImplicitShapesFollowTheirNodesScale) {
    struct Case {
        const char* shape;
        float top;
        ShapeKind kind;
    };
    for (const auto& [shape, top, kind] :
         {Case{R"({"type": "sphere", "sphere": {"radius": 2}})", 2, ShapeKind::Ball},
          Case{R"({"type": "box", "box": {"size": [1, 3, 1]}})", 1.5f, ShapeKind::Box},
          Case{R"({"type": "capsule", "capsule": {"height": 2}})", 1.25f, ShapeKind::Capsule},
          Case{R"({"type": "capsule", "capsule": {"height": 2, "radiusTop": 0.5}})", 1.5f, ShapeKind::TaperedCapsule},
          Case{R"({"type": "cylinder"})", 0.25f, ShapeKind::Cylinder},
          Case{R"({"type": "cylinder", "cylinder": {"height": 2, "radiusTop": 0.5}})", 1, ShapeKind::TaperedCylinder},
          Case{R"({"type": "plane"})", 0, ShapeKind::Plane}}) {
        for (const Vec3 scale : {Vec3{0.05f, 0.05f, 0.05f}, Vec3{-1, 3, 2}}) {
            SCOPED_TRACE(shape);
            GltfFile file;
            file.add_shape(shape);
            file.add_node("{}", R"({"collider": {"geometry": {"shape": 0}}})");
            file.json["nodes"][0]["scale"] = {scale.x, scale.y, scale.z};
            World3 world;
            file.load(world);
            EXPECT_CLOSE(height_at(world, 0, 0) / scale.y, top, 0.02f);
            EXPECT_TRUE(scale.x < 0 || world.collider(world.colliders().at(0)).shape().kind() == kind);
        }
    }
}

TEST(GltfGeometry, AConcaveMeshThatMovesHoldsABallInEveryFormOfTheDraft) {
    for (const std::string geometry :
         {R"({"mesh": 0})", R"({"node": 0})", R"({"shape": 1})", R"({"mesh": 0, "convexHull": true})"}) {
        SCOPED_TRACE(geometry);
        GltfFile file;
        Soup cup;
        add_lathed(cup, {{0, 0}, {0.4f, 0}, {0.4f, 1}, {0.3f, 1}, {0.3f, 0.1f}, {0, 0.1f}}, 8);
        file.add_mesh(cup);
        file.json["shapes"] =
            json_of(R"([{"type": "sphere", "sphere": {"radius": 0.2}}, {"type": "concave", "concave": {"mesh": 0}}])");
        file.add_node(R"({"mesh": 0})", (R"({"motion": {}, "collider": {"geometry": )" + geometry + "}}").c_str());
        file.add_node(R"({"name": "ball", "translation": [0, 1.3, 0]})",
                      R"({"motion": {}, "collider": {"geometry": {"shape": 0}}})");
        World3 world;
        add_ground(world);
        const gltf::Scene scene = file.load(world);
        run(world, 1);
        EXPECT_CLOSE(world.body(scene.find_body("ball")).position().y, geometry.ends_with("true}") ? 1.2f : 0.3f,
                     0.02f);
    }
}

}  // namespace
}  // namespace strobe::test

#include "support/scratch_folder.hpp"
#include "testbed/files/asset_scene.hpp"
#include "testbed/files/model_scene.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <string>

namespace strobe::testbed {
namespace {

using constants::infinity;

using namespace std::string_literals;

const std::string corners = "v 0 0 0\nv 0 0 2\nv 3 0 2\nv 3 0 0\n";
const std::string floor_obj = corners + "f 1 2 3 4\n";

/// Seen from above. A triangle that faces down counts as negative.
double area_of(const ObjModel& model) {
    double sum = 0;
    for (std::size_t i = 0; i < model.indices.size(); i += 3) {
        const auto& a = model.vertices.at(model.indices[i]);
        const auto& b = model.vertices.at(model.indices[i + 1]);
        const auto& c = model.vertices.at(model.indices[i + 2]);
        const double area = ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2;
        EXPECT_GE(area, 0) << "triangle " << i / 3;
        sum += area;
    }
    return sum;
}

std::string with_line_ending(const std::string& ending) {
    std::string text;
    for (const char c : floor_obj) text += c == '\n' ? ending : std::string(1, c);
    return text;
}

std::string as_utf16(bool big_endian) {
    std::string text = big_endian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char c : floor_obj) text += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
    return text;
}

TEST(Obj, FilesAsPeopleSaveThemLoadAlike) {
    for (const std::string& text : {
             floor_obj,
             with_line_ending("\r\n"),
             with_line_ending("\r"),
             with_line_ending(" \t# A comment\n\n  "),
             "\xEF\xBB\xBF" + floor_obj,
             as_utf16(true),
             as_utf16(false),
             "mtllib missing.mtl\nusemtl none\n" + floor_obj,
             "mtllib C:\\models\\\n" + floor_obj,
             corners + "f 1 2 3\nf 1 3 4",
             corners + "f -4 -3 -2 -1\n",
             corners + "vt 0 0\nvn 0 1 0\nf 1/1/1 2//1 3/1 4/0/0\n",
             corners + "f 1 2 \\\n 3 4\n",
             "f 1 2 3 4\ng later\n" + corners,
             "v 0 0 0 1\nv -0 .0 +2. 1 0 0\nv 3E0 0 0.2e+1\nv\t3\t0\t0\nf 1 2 3 4\nl 1 2\n"s,
         }) {
        SCOPED_TRACE(text);
        const Result<ObjModel> model = parse_obj(text);
        ASSERT_TRUE(model) << model.error().message;
        EXPECT_EQ(model->vertices.size(), 4U);
        EXPECT_NEAR(area_of(*model), 3 * 2, 1e-9);
    }
}

TEST(Obj, AConcaveFaceKeepsItsOutline) {
    const std::string ell = "v 0 0 0\nv 0 0 2\nv 1 0 2\nv 1 0 1\nv 2 0 1\nv 2 0 0\n";
    for (const char* face : {"f 1 2 3 4 5 6", "f 3 4 5 6 1 2", "f 4 5 6 1 2 3"}) {
        EXPECT_NEAR(area_of(*parse_obj(ell + face)), 3, 1e-9) << face;
    }
    // A long dart, whose shorter diagonal lies outside it.
    const std::string dart = "v -1 0 0\nv 0 0 9\nv 1 0 0\nv 0 0 1\n";
    for (const char* face : {"f 1 2 3 4", "f 2 3 4 1"}) EXPECT_NEAR(area_of(*parse_obj(dart + face)), 8, 1e-9) << face;
}

TEST(Obj, AStarOfManyCornersKeepsItsArea) {
    constexpr int count = 600;
    constexpr double sector = 2 * std::numbers::pi / count;
    std::string text;
    std::string face = "f";
    for (int i = 0; i < count; ++i) {
        const double radius = i % 2 == 0 ? 1000 : 3000;
        text += "v " + std::to_string(9000 + radius * std::sin(i * sector)) + " 0 " +
                std::to_string(radius * std::cos(i * sector)) + '\n';
        face += ' ' + std::to_string(i + 1);
    }
    EXPECT_NEAR(area_of(*parse_obj(text + face)), count * 1000.0 * 3000 * std::sin(sector) / 2, 1);
}

TEST(Obj, ABrokenFileIsRefusedWithItsLineAndCause) {
    for (const auto& [text, message] : std::initializer_list<std::pair<std::string, std::string>>{
             {"", "it has no vertices"},
             {"solid cube\nfacet normal 0 1 0\nvertex 0 0 0\n", "it has no vertices"},
             {"glTF\2\0\0\0"s, "it is not text"},
             {"# One\r\nv 0 1,5 0\r\n", "line 2: '1,5' is not a finite number"},
             {"v 0 nan 0", "line 1: 'nan' is not a finite number"},
             {"v 0 1e999 0", "line 1: a coordinate is too large to be a finite number"},
             {"v 0 1.2.3 0", "line 1: '1.2.3' is not a finite number"},
             {"v 0 1e 0", "line 1: '1e' is not a finite number"},
             {"v 0 - 0", "line 1: '-' is not a finite number"},
             {"v 0 1\n", "line 1: a vertex needs three coordinates"},
             {"v,0,1,0\n" + floor_obj, "line 1: 'v,0,1,0' is no OBJ keyword"},
             {corners + "f 1 2", "line 5: a face needs at least three corners"},
             {corners + "f 0 1 2", "line 5: '0' is not the number of a vertex"},
             {corners + "f 1 2 3x", "line 5: '3x' is not the number of a vertex"},
             {corners + "f 1 2 4294967299", "line 5: '4294967299' is not the number of a vertex"},
             {"# One\r\rv 0 \\\r0 0\rf 1 1 0\r# Six", "line 5: '0' is not the number of a vertex"},
             {corners + "f 1 2 -5", "line 5: '-5' counts back past the first vertex"},
             {corners + "f 1 2 3 5\nf 1 2 3", "line 5: a face uses vertex 5, but there are only 4"},
         }) {
        const Result<ObjModel> model = parse_obj(text);
        ASSERT_FALSE(model) << text;
        EXPECT_TRUE(model.error().message.starts_with(message)) << model.error().message;
    }
}

/// How high the lowest body is a second after they are dropped.
float lowest_body_on(const std::string& text, ModelUse use) {
    const Result<scenes::Scene> scene = model_scene(*parse_obj(text), use);
    EXPECT_TRUE(scene) << scene.error().message;
    if (!scene) return 0;
    scenes::Run<3> run(std::get<scenes::Builder<3>>(scene->build));
    for (int step = 0; step < 60; ++step) run.step();
    float lowest = infinity;
    for (const BodyId id : run.world.bodies()) {
        if (run.world.body(id).type() == BodyType::Dynamic) lowest = std::min(lowest, run.world.body(id).position().y);
    }
    return lowest;
}

TEST(ModelScene, BodiesLandOnAModelThatIsFarFromTheOrigin) {
    // In floats, these four corners would be one point.
    const std::string far = "v 1e9 5 1e9\nv 1e9 5 1000000001\nv 1000000001 5 1000000001\nv 1000000001 5 1e9\n";
    constexpr float capsule_radius = 0.195f;
    EXPECT_NEAR(lowest_body_on(far + "f 1 2 3 4", ModelUse::Ground), 1 + capsule_radius, 0.01f);
    // An upturned pyramid, half as high as it is wide.
    EXPECT_NEAR(lowest_body_on(far + "v 1e9 4.5 1e9", ModelUse::Hull), 1 + 6 + capsule_radius, 0.01f);
}

TEST(AssetScene, AnObjFileKeepsItsNamesColoursAndScale) {
    const test::ScratchFolder folder;
    std::ofstream(folder / "my yard.mtl") << "newmtl Red paint\r\nKd 1 0 0\r\n";
    std::ofstream(folder / "yard.OBJ") << "mtllib my yard.mtl\n"
                                       << corners
                                       << "o Left half\nusemtl Red paint\nf 1 2 3\no <b>\nusemtl lost\nf 1 3 4\n";
    const Result<scenes::Scene> scene = open_file(folder / "yard.OBJ");
    ASSERT_TRUE(scene) << scene.error().message;
    const scenes::Run<3> run(std::get<scenes::Builder<3>>(scene->build));
    const auto look_at = [&](float x, float z) {
        const Hit3 hit = run.world.cast_ray({x, 1, z}, {0, -2, 0}).value_or(Hit3{});
        DrawnShape3 drawn;
        drawn.collider = hit.collider;
        return std::pair(std::string(run.world.body(hit.body).name()), run.script.color_of(drawn));
    };
    EXPECT_EQ(look_at(0.2f, 1.8f), std::pair("Left half"s, std::optional(Color{255, 0, 0})));
    EXPECT_EQ(look_at(2.8f, 0.2f), std::pair("<b>"s, std::optional<Color>()));
    EXPECT_EQ(run.script.labels.size(), 2U);
}

TEST(ModelScene, PointsAloneAreNoGround) {
    EXPECT_EQ(model_scene(*parse_obj(corners), ModelUse::Ground).error().message,
              "it has no faces. To use its points, add --hull");
}

}  // namespace
}  // namespace strobe::testbed

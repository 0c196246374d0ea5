#include "viewer/renderer.hpp"

#include <gtest/gtest.h>

#include <array>
#include <set>
#include <vector>

namespace strobe::viewer {
namespace {

using constants::pi;

constexpr Color red{255, 0, 0};
constexpr Color green{0, 255, 0};
constexpr Size window_size{320, 240};

class RendererTest : public testing::Test {
protected:
    void SetUp() override {
        auto opened = Window::open("test", window_size);
        ASSERT_TRUE(opened) << opened.error().message;
        window = *std::move(opened);
        auto created = Renderer::create();
        ASSERT_TRUE(created) << created.error().message;
        renderer = *std::move(created);
    }

    template <int D>
    void add(const Shape<D>& shape, const Pose<D>& pose, Color color) {
        renderer->shape(DrawnShape<D>{.shape = shape, .pose = pose, .color = color, .body = {}, .collider = {}});
    }

    void render() {
        renderer->render(camera, window->screen());
        ASSERT_EQ(glGetError(), GL_NO_ERROR);
        image = window->capture();
    }

    [[nodiscard]] Color seen_at(const Position3& point) const {
        const Vec2 pixel = camera.project(point).value() * window->screen().pixels_per_unit;
        const int row = image.height - 1 - static_cast<int>(pixel.y);
        const std::size_t first = 3 * static_cast<std::size_t>(row * image.width + static_cast<int>(pixel.x));
        return {image.rgb.at(first), image.rgb.at(first + 1), image.rgb.at(first + 2)};
    }

    [[nodiscard]] bool is_red_at(const Position3& point) const {
        const Color color = seen_at(point);
        return color.r > color.g + 40;
    }

    /// Each shape lies along x, from -1 to 1 and no more than 0.4 across, and is drawn turned upright.
    template <int D>
    void expect_drawn_upright(const std::vector<Shape<D>>& shapes, const Pose<D>& pose) {
        for (const Shape<D>& shape : shapes) {
            SCOPED_TRACE(static_cast<int>(shape.kind()));
            add(shape, pose, red);
            render();
            const Position3 center = lift(pose.position);
            EXPECT_TRUE(is_red_at(center + Vec3{0, 0.7f}));
            EXPECT_TRUE(is_red_at(center - Vec3{0, 0.7f}));
            EXPECT_FALSE(is_red_at(center + Vec3{0, 1.3f}));
            EXPECT_FALSE(is_red_at(center + Vec3{0.7f, 0}));
        }
    }

public:
    std::unique_ptr<Window> window;
    std::unique_ptr<Renderer> renderer;
    Camera camera{.reach = 2.5f, .viewport = {{40, 10}, {280, 200}}};
    Image image;
};

TEST_F(RendererTest, ShapesAppearAtTheirPoseIn2D) {
    camera.projection = Projection::Flat;
    const std::array<Vec2, 4> diamond{{{-1, 0}, {0, -0.4f}, {1, 0}, {0, 0.4f}}};
    expect_drawn_upright<2>({Box2{{1, 0.3f}}, Capsule2{{-0.7f, 0}, {0.7f, 0}, 0.3f}, *Hull2::from_points(diamond)},
                            {{1, 0.5f}, Rotation2::from_angle(pi / 2)});
}

TEST_F(RendererTest, ShapesAppearAtTheirPoseIn3D) {
    camera.yaw = 0.2f;
    const std::array<Vec3, 6> diamond{{{-1, 0}, {1, 0}, {0, -0.4f}, {0, 0.4f}, {0, 0, -0.4f}, {0, 0, 0.4f}}};
    expect_drawn_upright<3>(
        {Box3{{1, 0.3f, 0.3f}}, Capsule3{{-0.7f, 0}, {0.7f, 0}, 0.3f}, *Hull3::from_points(diamond)},
        {{1, 0.5f}, Rotation3::from_axis_angle({0, 0, 1}, pi / 2)});
}

TEST_F(RendererTest, AChainIsDrawnOnItsSolidSide) {
    camera.projection = Projection::Flat;
    add<2>(Chain::from_points(std::array<Vec2, 2>{{{-1, 0}, {1, 0}}})->scaled({2, 1}), {{0, 1}}, red);
    render();
    EXPECT_TRUE(is_red_at({1.8f, 0.93f}));
    EXPECT_FALSE(is_red_at({1.8f, 1.07f}));
}

TEST_F(RendererTest, ATwoSidedChainIsDrawnOnBothSides) {
    camera.projection = Projection::Flat;
    add<2>(*Chain::from_points(std::array<Vec2, 2>{{{-2, 0}, {2, 0}}}, {.two_sided = true}), {{0, 1}}, red);
    render();
    EXPECT_TRUE(is_red_at({1.8f, 0.93f}));
    EXPECT_TRUE(is_red_at({1.8f, 1.07f}));
}

TEST_F(RendererTest, AMeshIsSeenFromBehindOnlyIfItIsTwoSided) {
    const std::array<Vec3, 3> clockwise{{{0, 0}, {0, 1}, {1, 0}}};
    for (const bool two_sided : {false, true}) {
        add<3>(*Mesh::from_triangles(clockwise, std::array{0U, 1U, 2U}, {.two_sided = two_sided}), {}, red);
        render();
        EXPECT_EQ(is_red_at({0.3f, 0.3f}), two_sided);
    }
}

TEST_F(RendererTest, EachInstanceOfAMeshHasItsOwnScale) {
    const Mesh mesh = *Mesh::from_triangles(std::array<Vec3, 3>{{{0, 0}, {1, 0}, {0, 1}}}, std::array{0U, 1U, 2U});
    add<3>(mesh, {}, red);
    add<3>(mesh.scaled({-2, 2, 1}), {}, red);
    render();
    EXPECT_TRUE(is_red_at({0.3f, 0.3f}));
    EXPECT_FALSE(is_red_at({1.3f, 0.3f}));
    EXPECT_TRUE(is_red_at({-1.3f, 0.3f}));
}

TEST_F(RendererTest, AHeightFieldIsNotDrawnInItsHoles) {
    camera.pitch = 1.2f;
    const std::array<std::uint8_t, 2> holes{0, 1};
    add<3>(*HeightField::from_heights(std::array<float, 6>{}, 3, 2, {1, 1, 1}, {.holes = holes}), {}, red);
    render();
    EXPECT_TRUE(is_red_at({0.4f, 0, 0.4f}));
    EXPECT_FALSE(is_red_at({1.4f, 0, 0.4f}));
}

TEST_F(RendererTest, ASlantedEdgeIsAntiAliased) {
    camera.projection = Projection::Flat;
    add<2>(Box2{{50, 1}}, {{}, Rotation2::from_angle(0.1f)}, red);
    render();
    // Without it there would be only the background, the outline and the fill.
    std::set<int> shades;
    for (std::size_t i = 0; i < image.rgb.size(); i += 3) shades.insert(image.rgb[i]);
    EXPECT_GT(shades.size(), 5U);
}

TEST_F(RendererTest, TheNearerShapeHidesTheFartherUnlessItIsGlass) {
    for (const bool glass : {false, true}) {
        add<3>(Box3{{1, 1, 0.1f}}, {{0, 0, 2}}, glass ? Color{0, 255, 0, 14} : green);
        add<3>(Cylinder{0.5f, 0.5f}, {}, red);
        render();
        EXPECT_EQ(is_red_at({}), glass);
    }
}

TEST_F(RendererTest, ARoofShadesTheGround) {
    camera.pitch = 0.1f;
    const auto brightness = [&](bool roofed) {
        add<3>(Box3{{5, 1, 5}}, {{0, -1}}, red);
        if (roofed) add<3>(Box3{{4, 0.1f, 4}}, {{0, 2}}, green);
        render();
        return seen_at({0.5f, 0, 0.5f}).r;
    };
    EXPECT_LT(brightness(true), 0.8 * brightness(false));
}

TEST_F(RendererTest, ALineThatStartsBehindTheCameraIsDrawnWhereItIsInView) {
    renderer->line(Position3{0, -1, 50}, Position3{0, -1, -5}, red);
    render();
    EXPECT_TRUE(is_red_at({0, -1, 0}));
    EXPECT_FALSE(is_red_at({0, 1, 0}));
}

}  // namespace
}  // namespace strobe::viewer

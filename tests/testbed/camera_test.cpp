#include "viewer/camera.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>

namespace strobe::viewer {
namespace {

using constants::infinity;

Camera looking_askew(Projection projection) {
    return {.projection = projection,
            .target = {3, 2, 0},
            .reach = 5,
            .yaw = 0.7f,
            .pitch = 0.4f,
            .viewport = {{200, 0}, {1000, 500}}};
}

constexpr std::array projections{Projection::Flat, Projection::Perspective};
constexpr std::array<Vec2, 3> cursors{{{200, 0}, {700, 250}, {1130, 410}}};

/// Where OpenGL would put a point, in window coordinates.
Vec2 rasterize(const Camera& camera, const Position3& point) {
    constexpr Vec2 size{1900, 600};
    const ClipMatrix m = camera.clip_matrix(size);
    const auto row = [&](std::size_t i) {
        return dot(Vec3{m[4 * i], m[4 * i + 1], m[4 * i + 2]}, point) + m[4 * i + 3];
    };
    EXPECT_LT(std::abs(row(2)), row(3)) << "clipped by depth";
    return Vec2{(1 + row(0) / row(3)) * size.x, (1 - row(1) / row(3)) * size.y} / 2;
}

TEST(Camera, InTheFlatViewTheTopEdgeIsOneReachAboveTheTarget) {
    const Camera camera = looking_askew(Projection::Flat);
    EXPECT_LT(length(camera.point_at({700, 0}) - Position3{3, 7, 0}), 1e-4f);
    EXPECT_LT(length(camera.point_at({1200, 250}) - Position3{13, 2, 0}), 1e-4f);
}

TEST(Camera, EveryPointOfTheCursorsRayIsDrawnUnderTheCursor) {
    for (const Projection projection : projections) {
        const Camera camera = looking_askew(projection);
        for (const Vec2& cursor : cursors) {
            const Ray ray = camera.ray_at(cursor);
            for (const Position3& point :
                 {ray.origin + 2 * ray.direction, ray.origin + 30 * ray.direction, camera.point_at(cursor)}) {
                EXPECT_LT(length(rasterize(camera, point) - cursor), 0.05f);
                EXPECT_LT(length(camera.project(point).value() - cursor), 0.05f);
            }
        }
    }
}

TEST(Camera, APointBehindTheEyeIsNotProjected) {
    const Camera camera = looking_askew(Projection::Perspective);
    EXPECT_FALSE(camera.project(camera.eye() * Vec3{0, 0, 1}));
}

TEST(Camera, APannedPointFollowsTheCursor) {
    for (const Projection projection : projections) {
        Camera camera = looking_askew(projection);
        const Position3 grabbed = camera.point_at({500, 100});
        Input input;
        input.middle_drag = {80, -30};
        camera.steer(input);
        EXPECT_LT(length(camera.project(grabbed).value() - Vec2{580, 70}), 0.05f);
    }
}

TEST(Camera, ZoomingTheFlatViewKeepsThePointUnderTheCursor) {
    Camera camera = looking_askew(Projection::Flat);
    Input input;
    input.cursor = {1000, 100};
    input.scroll = 3;
    const Position3 before = camera.point_at(input.cursor);
    camera.steer(input);
    EXPECT_LT(camera.reach, 5);
    EXPECT_LT(length(camera.point_at(input.cursor) - before), 1e-4f);
}

TEST(Camera, NoDragOrScrollTurnsItUpsideDownOrLosesTheScale) {
    for (const float amount : {-1e6f, 1e6f}) {
        Camera camera = looking_askew(Projection::Perspective);
        Input input;
        input.left_drag = {0, amount};
        input.scroll = amount;
        camera.steer(input);
        EXPECT_GT((camera.eye().rotation * Vec3{0, 1, 0}).y, 0);
        EXPECT_GT(camera.reach, 0);
        EXPECT_LT(camera.reach, infinity);
    }
}

}  // namespace
}  // namespace strobe::viewer

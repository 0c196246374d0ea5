#pragma once

#include "scenes/layout.hpp"
#include "viewer/camera.hpp"

#include <strobe/strobe.hpp>

#include <array>
#include <optional>
#include <utility>

namespace strobe::testbed {

/// Drags a body with the cursor. In 3D the body stays as far ahead of the camera as it was when it was grabbed.
class Hand {
public:
    /// Takes the dynamic body under the cursor, if there is one. It reaches through walls, since some are glass.
    template <int D>
    void grab(World<D>& world, const viewer::Camera& camera, const Vec2& cursor) {
        release(world);
        const std::optional<Hit<D>> hit = pick(world, camera, cursor);
        if (!hit) return;
        depth_ = -(camera.eye().inverse() * viewer::lift(hit->point)).z;
        const float max_force = strongest_pull * world.body(hit->body).mass();
        joint_ = world.create_joint(TargetJointDef<D>{.body_b = hit->body, .max_force = max_force, .name = "mouse"},
                                    hit->point);
    }

    template <int D>
    void move(World<D>& world, const viewer::Camera& camera, const Vec2& cursor) const {
        if (!is_holding(world)) return;
        Position3 target = camera.point_at(cursor);
        if constexpr (D == 3) target += (target - camera.eye().position) * (depth_ / camera.distance() - 1);
        world.joint(joint_).target().set_target_position(scenes::flatten<D>(target));
    }

    template <int D>
    void release(World<D>& world) {
        if (is_holding(world)) world.destroy(std::exchange(joint_, {}));
    }

    template <int D>
    void draw(const World<D>& world, DebugDraw<D>& renderer) const {
        if (!is_holding(world)) return;
        const Position<D> held = world.joint(joint_).world_frame_b().position;
        renderer.point(held, 0.1f, {});
        renderer.line(held, world.joint(joint_).world_frame_a().position, {});
    }

    /// False once a scene has destroyed the body.
    template <int D>
    [[nodiscard]] bool is_holding(const World<D>& world) const {
        return world.contains(joint_);
    }

private:
    static constexpr float strongest_pull = 1000;  // m/s^2: enough to lift a ragdoll by its hand.
    static constexpr float pick_range = 10;        // As a multiple of the distance to the camera's target.

    template <int D>
    static std::optional<Hit<D>> pick(const World<D>& world, const viewer::Camera& camera, const Vec2& cursor) {
        const auto is_dynamic = [&](ColliderId id) {
            return world.body(world.collider(id).body()).type() == BodyType::Dynamic;
        };
        if constexpr (D == 2) {
            const Position2 point = scenes::flatten<2>(camera.point_at(cursor));
            std::array<Overlap2, 1> found;
            if (world.overlap_point(point, found, {.predicate = is_dynamic}) == 0) return std::nullopt;
            return Hit2{.body = found[0].body, .point = point};
        } else {
            const viewer::Ray ray = camera.ray_at(cursor);
            return world.cast_ray(ray.origin, pick_range * camera.distance() * ray.direction,
                                  {.predicate = is_dynamic});
        }
    }

    JointId joint_;
    float depth_ = 0;  ///< In metres.
};

}  // namespace strobe::testbed

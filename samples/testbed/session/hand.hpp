#pragma once

#include "testbed/session/picking.hpp"

#include <string_view>

namespace strobe::testbed {

/// Drags a body with the cursor. In 3D the body stays as far ahead of the camera as it was when it was grabbed.
class Hand {
public:
    /// Takes the dynamic body under the cursor, if there is one. The body feels nothing until the cursor moves, so that
    /// a click does not wake it.
    template <int D>
    void grab(World<D>& world, const viewer::Camera& camera, const Vec2& cursor) {
        release(world);
        const std::optional<Hit<D>> hit = pick_dynamic(world, camera, cursor);
        if (!hit) return;
        body_ = hit->body;
        local_point_ = viewer::lift(world.body(body_).local_point(hit->point));
        first_cursor_ = cursor;
        depth_ = -(camera.eye().inverse() * viewer::lift(hit->point)).z;
    }

    template <int D>
    void move(World<D>& world, const viewer::Camera& camera, const Vec2& cursor) {
        if (!is_holding(world)) return;
        if (!joint_) {
            if (length(cursor - first_cursor_) <= click_slack) return;
            const Body<D> body = world.body(body_);
            joint_ = world.create_joint(
                TargetJointDef<D>{.body_b = body_, .max_force = strongest_pull * body.mass(), .name = joint_name},
                body.world_point(scenes::flatten<D>(local_point_)));
        }
        Position3 target = camera.point_at(cursor);
        if constexpr (D == 3) target += (target - camera.eye().position) * (depth_ / camera.distance() - 1);
        world.joint(joint_).target().set_target_position(scenes::flatten<D>(target));
    }

    template <int D>
    void release(World<D>& world) {
        if (world.contains(joint_)) world.destroy(joint_);
        *this = {};
    }

    /// After `World::restore`, which may have brought back the joint of an earlier drag.
    template <int D>
    void release_restored(World<D>& world) {
        *this = {};
        for (const JointId id : world.joints()) {
            if (world.joint(id).name() == joint_name) world.destroy(id);
        }
    }

    template <int D>
    void draw(const World<D>& world, DebugDraw<D>& renderer) const {
        if (!world.contains(joint_)) return;
        const Position<D> held = world.joint(joint_).world_frame_b().position;
        renderer.point(held, 0.1f, {});
        renderer.line(held, world.joint(joint_).world_frame_a().position, {});
    }

    /// False once a scene has destroyed the body.
    template <int D>
    [[nodiscard]] bool is_holding(const World<D>& world) const {
        return world.contains(body_);
    }

private:
    static constexpr float strongest_pull = 1000;  // m/s^2: enough to lift a ragdoll by its hand.
    static constexpr std::string_view joint_name = "mouse";

    BodyId body_;
    JointId joint_;
    Vec3 local_point_;
    Vec2 first_cursor_;
    float depth_ = 0;  ///< In metres.
};

}  // namespace strobe::testbed

#include "games/playground/dummy.hpp"

#include "games/playground/kind.hpp"

namespace strobe::playground {
namespace {

constexpr float joint_friction = 0.6f;  // In N m. Without it, limbs would swing for ever.

/// Makes the bones of one figure. Points are measured from its feet.
struct Skeleton {
    World3* world;
    Position3 feet;

    [[nodiscard]] BodyId bone(const Capsule3& shape) const {
        const BodyId body = world->create_body({.position = feet, .angular_damping = 0.5f, .name = "dummy"});
        world->create_collider(body, shape, {.density = 300, .user_data = user_data(Kind::Dummy)});
        return body;
    }

    /// A bone that swings about its first end, within a cone around the way that it points now.
    BodyId socket(BodyId parent, const Capsule3& shape, float cone, const RotationMotor& motor) const {
        const BodyId body = bone(shape);
        world->create_joint(
            BallJointDef{
                .body_a = parent, .body_b = body, .swing_limit = cone, .twist_limit = {-0.5f, 0.5f}, .motor = motor},
            feet + shape.a, shape.b - shape.a);
        return body;
    }

    /// A bone that folds about its first end, as a knee or an elbow does.
    void hinge(BodyId parent, const Capsule3& shape, const Range& fold) const {
        world->create_joint(
            HingeJointDef3{
                .body_a = parent, .body_b = bone(shape), .limit = fold, .motor = {.max_force = joint_friction}},
            feet + shape.a, {1, 0, 0});
    }
};

}  // namespace

Dummy add_dummy(World3& world, const Position3& feet) {
    constexpr RotationMotor limp{.max_torque = joint_friction};
    constexpr RotationMotor springy{.max_torque = 6, .hertz = 4};
    const Skeleton skeleton{&world, feet};

    const BodyId chest = skeleton.bone({{0, 1.52f}, {0, 1.36f}, 0.2f});
    const BodyId head = skeleton.socket(chest, {{0, 1.82f}, {0, 1.88f}, 0.14f}, 0.6f, springy);
    const BodyId hips = skeleton.socket(chest, {{0, 1.18f}, {0, 1.06f}, 0.17f}, 0.6f, limp);
    for (const float side : {-1.0f, 1.0f}) {
        const Vec3 elbow{0.36f * side, 1.28f};
        const Vec3 knee{0.12f * side, 0.52f};
        const BodyId arm = skeleton.socket(chest, {{0.27f * side, 1.58f}, elbow, 0.07f}, 1.7f, limp);
        const BodyId thigh = skeleton.socket(hips, {{0.11f * side, 0.94f}, knee, 0.095f}, 1.2f, limp);
        skeleton.hinge(arm, {elbow, {0.38f * side, 0.96f}, 0.06f}, {-2.3f, 0});
        skeleton.hinge(thigh, {knee, {0.12f * side, 0.12f}, 0.08f}, {0, 2.3f});
    }

    // The dummy weighs about 500 N. A weld would soak up the whole of a blow before it broke. This gives way, and
    // leaves the dummy the rest.
    world.create_joint(
        TargetJointDef3{.body_b = chest, .break_force = 900, .max_force = 1000, .max_torque = 100, .hertz = 10},
        feet + Vec3{0, 1.5f});
    return {chest, head};
}

}  // namespace strobe::playground

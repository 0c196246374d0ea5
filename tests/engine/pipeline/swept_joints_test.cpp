// Stopping a fast body must not tear it from those that it is jointed to.

#include "support/levels.hpp"
#include "support/rigs.hpp"
#include "support/rounds.hpp"

namespace strobe::test {
namespace {

/// Eleven capsules in the plane z = 0, on limited hinges and, in 3D, ball joints at the neck, shoulders and hips.
template <int D>
class Doll {
public:
    Doll(World<D>& world, const Pose<D>& pose, const Vec<D>& velocity)
        : world_(world), pose_(pose), velocity_(velocity) {
        const BodyId hips = add_bone({}, {0, 0.95f}, {0, 1.1f}, 0.12f, false);
        const BodyId chest = add_bone(hips, {0, 1.2f}, {0, 1.4f}, 0.13f, false);
        add_bone(chest, {0, 1.58f}, {0, 1.7f}, 0.09f, true);
        for (const float side : {-1.0f, 1.0f}) {
            const BodyId arm = add_bone(chest, {0.2f * side, 1.45f}, {0.48f * side, 1.45f}, 0.05f, true);
            add_bone(arm, {0.5f * side, 1.45f}, {0.8f * side, 1.45f}, 0.04f, false);
            const BodyId thigh = add_bone(hips, {0.1f * side, 0.88f}, {0.1f * side, 0.5f}, 0.07f, true);
            add_bone(thigh, {0.1f * side, 0.47f}, {0.1f * side, 0.06f}, 0.05f, false);
        }
    }

    [[nodiscard]] float widest_gap() const {
        float widest = 0;
        for (const JointId joint : world_.joints()) widest = std::max(widest, gap_of<D>(world_.joint(joint)));
        return widest;
    }
    [[nodiscard]] float farthest_past_a_limit() const {
        float farthest = 0;
        for (const JointId id : world_.joints()) {
            const Joint<D> joint = world_.joint(id);
            if (joint.kind() == JointKind::Hinge) {
                farthest = std::max(farthest, std::abs(joint.hinge().angle()) - limit);
            } else if constexpr (D == 3) {
                const auto axis = [](const Pose3& frame) { return frame.rotation * Vec3{0, 0, 1}; };
                const float cosine = dot(axis(joint.world_frame_a()), axis(joint.world_frame_b()));
                farthest = std::max(farthest, std::acos(std::min(cosine, 1.0f)) - limit);
            }
        }
        return farthest;
    }

private:
    static constexpr float limit = 0.8f;

    BodyId add_bone(BodyId parent, const Vec<D>& root, const Vec<D>& tip, float radius, bool is_ball) {
        const BodyId bone = add(world_, Capsule<D>{root, tip, radius},
                                {.position = pose_.position, .rotation = pose_.rotation, .linear_velocity = velocity_},
                                {.filter = {.group = D == 2 ? -1 : 0}})
                                .id();
        if (!parent) return bone;
        if constexpr (D == 3) {
            if (is_ball) {
                join(world_,
                     BallJointDef{.body_a = parent, .body_b = bone, .swing_limit = limit, .twist_limit = {-0.4f, 0.4f}},
                     pose_ * root, pose_.rotation * (tip - root));
                return bone;
            }
        }
        join(world_, HingeJointDef<D>{.body_a = parent, .body_b = bone, .limit = {-limit, limit}}, pose_ * root,
             pose_.rotation * vec<D>(D == 2 ? 1 : 0, 0, 1));
        return bone;
    }

    World<D>& world_;
    Pose<D> pose_;
    Vec<D> velocity_;
};

template <int D>
void add_stairs(World<D>& world, bool is_level_shape) {
    std::vector<Vec2> points;
    for (int i = -3; i < 60; ++i) {
        const Vec2 edge{0.35f * static_cast<float>(i + 1), -0.2f * static_cast<float>(i)};
        points.insert(points.end(), {edge - Vec2{0.35f, 0}, edge});
        if (!is_level_shape) add_static(world, Box<D>{vec<D>(1, 0.1f, 10)}, {edge.x - 1, edge.y - 0.1f});
    }
    if (is_level_shape) add_static(world, profile<D>(points, 10));
}

TEST_2D_3D(SweptJoints, ARagdollThrownDownStairsKeepsItsJointsAndLimits) {
    for (int round = 0; round < rounds_or(24); ++round) {
        Random random(static_cast<std::uint32_t>(round));
        World<D> world;
        add_stairs(world, round % 2 == 0);
        const float speed = 2 + static_cast<float>(round % 24);
        const Vec<D> heading = turn<D>(-random.between(0.6f, 1.5f)) * Vec<D>{1, 0};
        const Doll<D> doll(world, {{1, 2.5f}, random.rotation<D>()}, heading * speed);
        float bend = 0;
        const float gap = greatest(world, 2, [&] {
            bend = std::max(bend, doll.farthest_past_a_limit());
            return doll.widest_gap();
        });
        EXPECT_LT(gap, 0.01f) << speed << " m/s";
        EXPECT_LT(bend / degree, 5) << speed << " m/s";
    }
}

TEST(SweptJoints3D, ARagdollThatLandsOnAnotherKeepsItsJoints) {
    for (const float speed : {5.0f, 12.0f, 25.0f}) {
        World3 world;
        add_ground(world);
        const Rotation3 lying = Rotation3::from_axis_angle({1, 0, 0}, 90 * degree);
        const Doll<3> below(world, {{0, 0.15f, 0}, lying}, {});
        run(world, 0.3f);
        const Doll<3> above(world, {{0.1f, 1, 0.2f}, Rotation3::from_axis_angle({0, 1, 0}, 0.4f) * lying},
                            {0, -speed, 0});
        EXPECT_LT(greatest(world, 1, [&] { return above.widest_gap(); }), 0.01f) << speed << " m/s";
    }
}

TEST_2D_3D(SweptJoints, AFallingChainIsHeldUpOnlyNearTheGround) {
    World<D> world;
    add_ground(world);
    std::vector<Body<D>> links;
    for (int i = 0; i < 80; ++i) {
        const Position<D> joint{0.002f * static_cast<float>(i * i % 7), 1 + 0.25f * static_cast<float>(i)};
        links.push_back(
            add(world, Capsule<D>{{0, 0.03f}, {0, 0.22f}, 0.03f}, {.position = joint, .linear_velocity = {0, -5}}));
        if (i > 0)
            join(world, HingeJointDef<D>{.body_a = links[links.size() - 2].id(), .body_b = links.back().id()}, joint);
    }
    const float top = links.back().position().y;
    const float gap = greatest(world, 0.7f, [&] {
        float widest = 0;
        for (const JointId joint : world.joints()) widest = std::max(widest, gap_of<D>(world.joint(joint)));
        return widest;
    });
    EXPECT_LT(gap, 0.01f);
    EXPECT_GT(top - links.back().position().y, 0.85f * (5 * 0.7f + g * 0.7f * 0.7f / 2));
}

}  // namespace
}  // namespace strobe::test

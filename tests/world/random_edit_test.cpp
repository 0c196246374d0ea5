// Any sequence of valid edits and steps leaves a world's internal state consistent.

#include "support/invariants.hpp"
#include "support/rigs.hpp"
#include "support/worlds.hpp"

namespace strobe::test {
namespace {

template <int D>
class Editor {
public:
    Editor(World<D>& world, std::uint32_t seed) : world_(world), random_(seed) {}

    void edit() {
        const std::vector<BodyId> bodies = world_.bodies();
        if (bodies.size() < 25) return add_body();
        // The ground stays, so that things come to rest and sleep.
        const Body<D> body = world_.body(bodies[1 + random_.below(bodies.size() - 1)]);
        const std::vector<ColliderId> colliders = body.colliders();
        const std::vector<JointId> joints = body.joints();
        if (random_.one_in(12)) {
            add_joint(body, random_.one_in(4) ? BodyId{} : bodies[random_.below(bodies.size())]);
        } else if (!joints.empty() && random_.one_in(3)) {
            edit_joint(world_.joint(joints[random_.below(joints.size())]));
        } else if (!colliders.empty() && random_.one_in(3)) {
            edit_collider(world_.collider(colliders[random_.below(colliders.size())]));
        } else {
            edit_body(body);
        }
    }

private:
    Pose<D> place() { return {random_.vector<D>(0, D == 2 ? 5 : 3), random_.rotation<D>()}; }
    Pose<D> offset() { return {random_.vector<D>(-0.4f, 0.4f), random_.rotation<D>()}; }
    BodyType type() { return random_.one_in(2) ? BodyType::Dynamic : static_cast<BodyType>(random_.below(3)); }

    void add_body() {
        const Pose<D> pose = place();
        const Shape<D> shape = random_.shape<D>(0.5f);
        add(world_, shape,
            {.type = type(), .position = pose.position, .rotation = pose.rotation, .angular_damping = 5});
    }

    void add_joint(const Body<D>& body, BodyId other) {
        if (other == body.id()) return;
        const AxisDef axis{.limit = {-random_.between(0, 1), random_.between(0, 1)},
                           .motor = {.max_force = random_.one_in(2) ? 0 : body.mass()}};
        const auto kind = static_cast<int>(random_.below(kind_count<D>));
        join_kind(world_, kind, other, body.id(), body.position(), axis);
    }

    void edit_joint(const Joint<D>& joint) {
        switch (random_.below(5)) {
            case 0: return world_.destroy(joint.id());
            case 1: return joint.set_collide_connected(!joint.collide_connected());
            case 2: return joint.set_break_force(random_.between(0, 20) * world_.body(joint.body_b()).mass());
            case 3: return joint.set_frame_b(offset());
            default:
                if constexpr (D == 3) {
                    if (joint.kind() == JointKind::SixDof)
                        joint.six_dof().angular(static_cast<int>(random_.below(3))).set_limit({0, 0});
                }
                if (joint.kind() == JointKind::Hinge) joint.hinge().set_spring({.hertz = 2, .damping_ratio = 1});
        }
    }

    void edit_body(const Body<D>& body) {
        switch (random_.below(16)) {
            case 0: return world_.destroy(body.id());
            case 1: return body.set_type(type());
            case 2: return body.set_enabled(!random_.one_in(3));
            case 3: return body.set_pose(place());
            case 4: return body.set_position(body.position() + random_.vector<D>(-0.05f, 0.05f));
            case 5: return body.set_linear_velocity(random_.vector<D>(-30, 30));
            case 6: return body.set_angular_velocity(random_.angular<D>(10));
            case 7: return body.apply_force(random_.vector<D>(-10, 10) * body.mass(), body.position());
            case 8: return body.set_bullet(!body.is_bullet());
            case 9: return body.set_locks({.linear_x = random_.one_in(2), .angular_z = random_.one_in(2)});
            case 10: return body.set_mass(random_.between(1, 100));
            case 11: return body.set_mass_properties(std::nullopt);
            case 12: return body.wake();
            case 13:
                if (body.type() == BodyType::Kinematic) body.set_kinematic_target(body.pose() * offset());
                return;
            case 14: return body.set_substeps(static_cast<int>(random_.below(8)));
            default: {
                const Shape<D> shape = random_.shape<D>(0.3f);
                world_.create_collider(body.id(), shape, {.pose = offset()});
            }
        }
    }

    void edit_collider(const Collider<D>& collider) {
        switch (random_.below(8)) {
            case 0: return world_.destroy(collider.id());
            case 1: return collider.set_shape(random_.shape<D>(random_.between(0.1f, 1)));
            case 2: return collider.set_pose(offset());
            case 3: return collider.set_density(static_cast<float>(random_.below(3)));
            case 4: return collider.set_material({random_.between(0, 1), random_.between(0, 0.5f)});
            case 5: return collider.set_sensor(!collider.is_sensor());
            case 6: return collider.set_one_way(collider.one_way() ? std::nullopt : std::optional(Vec<D>{0, 1}));
            default: return collider.set_filter({.group = static_cast<int>(random_.below(3)) - 1});
        }
    }

    World<D>& world_;
    Random random_;
};

TEST_2D_3D(RandomEdits, KeepTheStateConsistent) {
    int rounds_with_sleepers = 0;
    int rounds_with_joints = 0;
    for (std::uint32_t seed = 1; seed <= 6; ++seed) {
        World<D> world;
        add_ground(world);
        Editor<D> editor(world, seed);
        Random random(seed);
        for (int round = 0; round < 200; ++round) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round);
            for (std::uint32_t edits = 1 + random.below(4); edits > 0; --edits) {
                editor.edit();
                ASSERT_EQ(broken_invariant(world), "");
            }
            run(world, random.one_in(10) ? 1 : dt);
            ASSERT_EQ(broken_invariant(world), "");
            if (random.one_in(2)) world.step(0);
            ASSERT_EQ(broken_invariant(world), "");
            const StepStats& stats = world.stats();
            if (stats.islands.awake_body_count < stats.islands.island_count) ++rounds_with_sleepers;
            if (stats.entities.joints > 2) ++rounds_with_joints;
        }
        EXPECT_EQ(world.error_count(), 0U);
    }
    EXPECT_GT(rounds_with_sleepers, 100);
    EXPECT_GT(rounds_with_joints, 100);
}

TEST_2D_3D(RandomEdits, ABodyWithMoreContactsThanColoursCarriesThemAll) {
    World<D> world;
    add_ground(world);
    add(world, Box<D>{vec<D>(40, 0.5f, 1)}, {.position = {0, 0.5f}});
    std::vector<Body<D>> boxes;
    for (int i = -30; i <= 30; ++i) {
        boxes.push_back(add(world, cube<D>(0.4f), {.position = {static_cast<float>(i), 1.5f}}));
    }
    run(world, 0.4f);
    EXPECT_EQ(broken_invariant(world), "");
    ASSERT_TRUE(run_until_asleep(world));
    for (const Body<D>& box : boxes) EXPECT_CLOSE(box.position().y, 1.4f, 0.01f);
}

}  // namespace
}  // namespace strobe::test

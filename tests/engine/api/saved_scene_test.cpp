// A game that saves a scene has only the getters. These tests build a world again from nothing else.

#include <map>
#include <numeric>

#include "support/worlds.hpp"

namespace strobe::test {
namespace {

/// The corners, material indices and open sides of the parts that a chain or mesh has.
template <int D>
struct Parts {
    explicit Parts(const LevelShape<D>& shape) : two_sided(shape.is_two_sided()) {
        for (int part = 0; part < shape.part_count(); ++part) {
            if (const auto found = shape.part(part)) corners.insert(corners.end(), found->begin(), found->end());
            if (!shape.palette().empty()) materials.push_back(static_cast<std::uint8_t>(shape.material_index(part)));
        }
    }
    friend bool operator==(const Parts&, const Parts&) = default;

    std::vector<Vec<D>> corners;
    std::vector<std::uint8_t> materials;
    bool two_sided;
};

Chain rebuilt(const Chain& chain) {
    const Parts<2> parts(chain.unscaled());
    std::vector<Vec2> points{parts.corners[0]};
    for (std::size_t i = 1; i < parts.corners.size(); i += 2) points.push_back(parts.corners[i]);
    const ChainOptions options{.materials = {chain.palette(), parts.materials}, .two_sided = chain.is_two_sided()};
    return Chain::from_points(points, options)->scaled(chain.scale());
}

Mesh rebuilt(const Mesh& mesh) {
    const Parts<3> parts(mesh.unscaled());
    std::vector<std::uint32_t> indices(parts.corners.size());
    std::iota(indices.begin(), indices.end(), 0U);
    const MeshOptions options{.materials = {mesh.palette(), parts.materials}, .two_sided = mesh.is_two_sided()};
    return Mesh::from_triangles(parts.corners, indices, options)->scaled(mesh.scale());
}

HeightField rebuilt(const HeightField& field) {
    std::vector<std::uint8_t> holes;
    for (int part = 0; part < field.part_count(); part += 2) holes.push_back(field.part(part) ? 0 : 1);
    const Parts<3> parts(field);
    return HeightField::from_heights(field.heights(), field.columns(), field.rows(), field.spacing(),
                                     {holes, {field.palette(), parts.materials}})
        ->scaled(field.scale());
}

TEST(SavedScene, LevelShapesAreBuiltAgainExactlyEvenWhenMirrored) {
    const std::array<std::uint8_t, 4> indices{1, 0, 0, 1};
    const std::array<Vec2, 4> points{{{0, 0}, {1, 0.3f}, {2, 0.1f}, {1, -2}}};
    const std::array<Material2, 2> flat_palette{{{.friction = 0.1f}, {.friction = 0.9f}}};
    const Chain chain = Chain::from_points(points, {true, {flat_palette, indices}, true})->scaled({-0.7f, 3});
    EXPECT_EQ(Parts<2>(chain).corners.size(), 8U);
    EXPECT_EQ(Parts<2>(rebuilt(chain)), Parts<2>(chain));

    const std::array<Vec3, 4> vertices{{{0, 0, 0}, {0, 0.1f, 1}, {1, 0.2f, 0}, {1, 0.3f, 1}}};
    const std::array<std::uint32_t, 6> triangles{0, 1, 2, 3, 2, 1};
    const Mesh mesh = Mesh::from_triangles(vertices, triangles, {.two_sided = true})->scaled({0.7f, -3, 1.1f});
    EXPECT_EQ(Parts<3>(mesh).corners.size(), 6U);
    EXPECT_EQ(Parts<3>(rebuilt(mesh)), Parts<3>(mesh));

    const std::array heights{0.1f, 0.2f, 0.3f, 0.4f, 0.5f, 0.6f};
    const std::array<std::uint8_t, 2> holes{0, 1};
    const std::array<Material3, 2> palette{{{.friction = 0.1f}, {.friction = 0.9f}}};
    const HeightField field =
        HeightField::from_heights(heights, 3, 2, {0.3f, 7, 1.3f}, {holes, {palette, indices}})->scaled({-1.7f, 1, 3});
    EXPECT_EQ(Parts<3>(field).corners.size(), 6U);
    EXPECT_EQ(Parts<3>(rebuilt(field)), Parts<3>(field));
}

template <int D>
class Loader {
public:
    explicit Loader(const World<D>& saved)
        : world({.gravity = saved.gravity(),
                 .substeps = saved.substeps(),
                 .sleeping = saved.sleeping(),
                 .length_unit = saved.length_unit(),
                 .impact_speed = saved.impact_speed()}) {
        for (const BodyId id : saved.bodies()) load(saved.body(id));
        for (const ColliderId id : saved.colliders()) load(saved.collider(id));
        for (const JointId id : saved.joints()) load(saved.joint(id));
        world.step(0);
        for (const auto& [old_id, id] : ids) {
            if (!saved.body(old_id).is_awake()) world.body(id).sleep();
        }
    }

    World<D> world;
    std::map<BodyId, BodyId> ids;

private:
    void load(const ConstBody<D>& body) {
        const BodyId id = ids[body.id()] = world.create_body(
            {body.type(), body.position(), body.rotation(), body.linear_velocity(), body.angular_velocity(),
             body.linear_damping(), body.angular_damping(), body.gravity_scale(), body.locks(), body.is_bullet(),
             body.can_sleep(), body.is_enabled(), body.substeps(), body.name(), body.user_data(),
             body.has_custom_mass() ? std::optional(body.mass_properties()) : std::nullopt});
        if (const std::optional<Pose<D>> target = body.kinematic_target()) world.body(id).set_kinematic_target(*target);
    }

    void load(const ConstCollider<D>& collider) {
        Shape<D> shape = collider.shape();
        if (const auto* hull = shape.template get_if<Hull<D>>()) shape = *Hull<D>::from_points(hull->vertices());
        world.create_collider(
            ids.at(collider.body()), shape,
            {collider.pose(), collider.density(), collider.material(), collider.filter(), collider.is_sensor(),
             collider.one_way(), collider.name(), collider.user_data(), collider.events(), collider.edits_contacts()});
    }

    void load(const ConstJoint<D>& joint) {
        const auto create = [&]<class Def>(std::type_identity<Def>, const auto&... own) {
            world.create_joint(Def{joint.body_a() ? ids.at(joint.body_a()) : BodyId{}, ids.at(joint.body_b()),
                                   joint.frame_a(), joint.frame_b(), joint.collide_connected(), joint.break_force(),
                                   joint.break_torque(), own..., joint.name(), joint.user_data()});
        };
        const auto with_axis = [&](auto def, const ConstJointAxis<D>& axis) {
            create(def, axis.limit(), axis.motor(), axis.spring());
        };
        const JointKind kind = joint.kind();
        if (kind == JointKind::Hinge) with_axis(std::type_identity<HingeJointDef<D>>{}, joint.hinge());
        if (kind == JointKind::Slider) with_axis(std::type_identity<SliderJointDef<D>>{}, joint.slider());
        if (kind == JointKind::Distance) with_axis(std::type_identity<DistanceJointDef<D>>{}, joint.distance());
        if (kind == JointKind::Weld) create(std::type_identity<WeldJointDef<D>>{});
        if (kind == JointKind::Target) {
            const ConstTargetJoint<D> own = joint.target();
            create(std::type_identity<TargetJointDef<D>>{}, own.max_force(), own.max_torque(), own.hertz(),
                   own.damping_ratio());
        }
        if (kind == JointKind::Wheel) {
            const ConstWheelJoint<D> own = joint.wheel();
            AxisDef steering;
            if constexpr (D == 3) steering = def_of(own.steering());
            create(std::type_identity<WheelJointDef<D>>{}, own.suspension().limit(), own.drive().motor(),
                   own.suspension().spring(), steering.limit, steering.motor);
        }
        if constexpr (D == 3) {
            if (kind == JointKind::Ball) {
                const ConstBallJoint own = joint.ball();
                create(std::type_identity<BallJointDef>{}, own.swing_limit(), own.twist().limit(), own.motor());
            }
            if (kind == JointKind::SixDof) {
                const ConstSixDofJoint own = joint.six_dof();
                create(std::type_identity<SixDofJointDef>{},
                       std::array{def_of(own.linear(0)), def_of(own.linear(1)), def_of(own.linear(2))},
                       std::array{def_of(own.angular(0)), def_of(own.angular(1)), def_of(own.angular(2))});
            }
        }
    }

    static AxisDef def_of(const ConstJointAxis<D>& axis) { return {axis.limit(), axis.motor(), axis.spring()}; }
};

/// One machine of each kind, well apart, and bodies in each state.
template <int D>
void add_exhibits(World<D>& world) {
    Random random(1);
    float x = 0;
    const auto hang = [&](auto def) {
        x += 10;
        def.body_b = add(world, random.shape<D>(0.5f), {.position = {x + 1, 5}, .linear_damping = 0.3f}).id();
        world.create_joint(def, {x, 5});
    };
    const Motor motor{.speed = 1, .max_force = 2};
    const Spring spring{.hertz = 1, .damping_ratio = 0.3f};
    hang(HingeJointDef<D>{.limit = {-1, 1}, .motor = motor});
    hang(SliderJointDef<D>{.motor = motor, .spring = spring});
    hang(DistanceJointDef<D>{.spring = spring});
    hang(WeldJointDef<D>{});
    hang(WheelJointDef<D>{.motor = motor, .spring = spring, .steering_limit = {0.2f, 0.3f}});
    hang(TargetJointDef<D>{.max_torque = 1, .hertz = 2});
    if constexpr (D == 3) {
        hang(BallJointDef{.swing_limit = 0.5f, .twist_limit = {-0.2f, 0.2f}, .motor = {.max_torque = 1}});
        hang(SixDofJointDef{.linear = {{{}, {.limit = {}, .spring = spring}, {}}}});
    }
    add_ground(world, {.material = {.restitution = 0.5f}});
    const Body<D> heavy = add(world, Ball<D>{}, {.position = {-10, 3}, .gravity_scale = 2});
    heavy.set_mass(50);
    add(world, Ball<D>{}, {.position = {-20, 3}}).sleep();
    add(world, Ball<D>{}, {.type = BodyType::Kinematic, .position = {-30, 3}}).set_kinematic_target({{-30, 4}});
}

TEST_2D_3D(SavedScene, AWorldBuiltFromTheGettersOfAnotherHasTheSameFuture) {
    World<D> saved({.gravity = {1, -5}, .substeps = 6});
    add_exhibits(saved);
    Loader<D> loader(saved);
    run(saved, 1.5f);
    run(loader.world, 1.5f);

    EXPECT_EQ(loader.world.joints().size(), D == 2 ? 6U : 8U);
    for (const auto& [old_id, id] : loader.ids) {
        SCOPED_TRACE(old_id.index);
        EXPECT_CLOSE(loader.world.body(id).world_point({1, 1}), saved.body(old_id).world_point({1, 1}), 2e-3f);
        EXPECT_CLOSE(loader.world.body(id).mass(), saved.body(old_id).mass(), 1e-2f);
    }
    EXPECT_EQ(saved.error_count() + loader.world.error_count(), 0U);
}

}  // namespace
}  // namespace strobe::test

// Bodies and their mass.

#include <utility>

#include "stage.hpp"

namespace compatibility::release_0_1 {

template <int D>
Inertia<D> inertia_of(float moment) {
    if constexpr (D == 2) {
        return moment;
    } else {
        return {.xx = moment, .yy = moment, .zz = moment, .xy = 0, .xz = 0, .yz = 0};
    }
}

USE_2D_3D(body_defaults) {
    static_assert(are_in_order(BodyType::Dynamic, BodyType::Kinematic, BodyType::Static));
    static_assert(AxisLocks::rotation() == AxisLocks{.linear_x = false,
                                                     .linear_y = false,
                                                     .linear_z = false,
                                                     .angular_x = true,
                                                     .angular_y = true,
                                                     .angular_z = true});
    static_assert(AxisLocks{} == AxisLocks{false, false, false, false, false, false});
    CHECK(MassProperties<D>{} == MassProperties<D>{.mass = 1, .center = {}, .inertia = inertia_of<D>(1)});

    const BodyDef<D> def;
    CHECK(def.type == BodyType::Dynamic && def.position == Position<D>{} && def.rotation == Rotation<D>{});
    CHECK(def.linear_velocity == Vec<D>{} && def.angular_velocity == Angular<D>{});
    CHECK(def.linear_damping == 0 && def.angular_damping == 0 && def.gravity_scale == 1 && def.locks == AxisLocks{});
    CHECK(!def.bullet && def.can_sleep && def.enabled && def.substeps == 0);
    CHECK(def.name.empty() && def.user_data == 0 && !def.mass_properties);
}

USE_2D_3D(body_fields) {
    World<D> world = strict_world<D>();
    const MassProperties<D> mass{.mass = 2, .center = {1, 0}, .inertia = inertia_of<D>(4)};
    const BodyId id = world.create_body({.type = BodyType::Dynamic,
                                         .position = {1, 2},
                                         .rotation = turn<D>(pi / 2),
                                         .linear_velocity = {3, 0},
                                         .angular_velocity = spin<D>(4),
                                         .linear_damping = 5,
                                         .angular_damping = 6,
                                         .gravity_scale = 7,
                                         .locks = {.linear_y = true},
                                         .bullet = true,
                                         .can_sleep = false,
                                         .enabled = false,
                                         .substeps = 8,
                                         .name = "crate",
                                         .user_data = 9,
                                         .mass_properties = mass});
    const ConstBody<D> body = std::as_const(world).body(id);
    CHECK(body.id() == id && body.type() == BodyType::Dynamic && body.position() == Position<D>{1, 2});
    CHECK(is_near(body.rotation().angle(), pi / 2) && body.pose() == Pose<D>{body.position(), body.rotation()});
    CHECK(body.linear_velocity() == Vec<D>{3, 0} && body.angular_velocity() == spin<D>(4));
    CHECK(body.linear_damping() == 5 && body.angular_damping() == 6 && body.gravity_scale() == 7);
    CHECK(body.locks().linear_y && body.is_bullet() && !body.can_sleep() && !body.is_enabled() && !body.is_awake());
    CHECK(body.substeps() == 8 && body.name() == "crate" && body.user_data() == 9 && !body.character());
    CHECK(body.mass() == 2 && body.mass_properties() == mass && body.has_custom_mass());
    CHECK(is_near(body.center_of_mass(), {1, 3}) && is_near(body.velocity_at({1, 4}), {-1, 0}));
    CHECK(is_near(body.world_point({2, 0}), {1, 4}) && is_near(body.local_point({1, 4}), {2, 0}));

    const Body<D> editable = world.body(id);
    editable.set_linear_damping(1);
    editable.set_angular_damping(2);
    editable.set_gravity_scale(3);
    editable.set_locks({});
    editable.set_bullet(false);
    editable.set_can_sleep(true);
    editable.set_enabled(true);
    editable.set_substeps(4);
    editable.set_name("box");
    editable.set_user_data(5);
    CHECK(body.linear_damping() == 1 && body.angular_damping() == 2 && body.gravity_scale() == 3);
    CHECK(!body.locks().linear_y && !body.is_bullet() && body.can_sleep() && body.is_enabled());
    CHECK(body.substeps() == 4 && body.name() == "box" && body.user_data() == 5);

    editable.set_mass(6);
    CHECK(body.mass() == 6);
    editable.set_mass_properties(std::nullopt);
    CHECK(body.mass() == 1 && !body.has_custom_mass());
}

USE_2D_3D(moving_bodies) {
    World<D> world = strict_world<D>({});
    const Body<D> body = world.body(world.create_body({.mass_properties = MassProperties<D>{2, {}, inertia_of<D>(4)}}));
    body.apply_impulse({2, 0});
    body.apply_impulse({0, 2}, {2, 0});
    body.apply_angular_impulse(spin<D>(4));
    CHECK(is_near(body.linear_velocity(), {1, 1}) && is_near(body.angular_velocity(), spin<D>(2)));

    body.set_linear_velocity({});
    body.set_angular_velocity({});
    body.apply_force({20, 0});
    body.apply_force({0, 20}, {2, 0});
    body.apply_torque(spin<D>(40));
    world.step(0.1f);
    CHECK(is_near(body.linear_velocity(), {1, 1}) && is_near(body.angular_velocity(), spin<D>(2)));

    CHECK(body.sleep() && !body.is_awake());
    body.wake();
    CHECK(body.is_awake());

    body.set_pose({{1, 0}, turn<D>(1)});
    body.set_rotation({});
    CHECK(body.pose() == Pose<D>{{1, 0}});
    body.set_position({2, 0});
    body.set_type(BodyType::Kinematic);
    body.set_kinematic_target({{3, 0}});
    CHECK(body.mass() == 0 && body.kinematic_target() == Pose<D>{{3, 0}});
    world.step(0.1f);
    CHECK(is_near(body.position(), {3, 0}) && !body.kinematic_target());
    CHECK(is_near(body.interpolated_pose(0.5f).position, {2.5f, 0}));
}

}  // namespace compatibility::release_0_1

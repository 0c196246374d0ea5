#pragma once

// A small world with something of everything that a saved one must hold.

#include <array>
#include <sstream>
#include <string>

#include "support/all_systems.hpp"
#include "support/levels.hpp"

namespace strobe::test {

template <int D>
Level<D> gravel_road() {
    const std::array<Material<D>, 2> palette{{{.friction = 0.9f, .id = 5}, {.friction = 0.1f, .id = 6}}};
    const std::array<std::uint8_t, 3> indices{0, 1, 0};
    return profile<D>({{-30, 1}, {-12, 0}, {12, 0}, {30, 2}}, 4, {palette, indices});
}

template <int D>
void fill_with_everything(World<D>& world) {
    world.set_origin({3e6 + 0.125, -20});
    world.destroy(world.create_body());
    add_static(world, gravel_road<D>().scaled(vec<D>(1, 2, 1)), {}, {.name = "road"});
    if constexpr (D == 3) {
        const std::array<float, 9> heights{0, 0, 0, 0, 0.5f, 0, 0, 0, 0.25f};
        const std::array<std::uint8_t, 4> holes{0, 0, 0, 1};
        add_static(world, *HeightField::from_heights(heights, 3, 3, {2, 1, 2}, {holes}), {0, 0, 8}, {.name = "hill"});
    }
    float x = -11;
    for (const Shape<D>& shape : sliders<D>()) {
        add(world, shape, {.position = {x += 1.25f, 0.25f}, .name = "caf\xc3\xa9 <b>", .user_data = ~std::uint64_t{7}},
            {.material = {.rolling_resistance = 0.1f, .friction_mix = Mix::Minimum, .id = 9}, .user_data = 3});
    }
    add_static(world, cube<D>(1), {-10, 0}, {.filter = {.category = 2, .group = -3}, .sensor = true, .name = "zone"});
    add_static(world, cube<D>(0.5f), {2, 3}, {.one_way = Vec<D>{0, 1}, .edits_contacts = true});
    add(world, Ball<D>{0.25f}, {.position = {2, 5}, .bullet = true, .can_sleep = false, .name = "bouncer"},
        {.material = {.restitution = 0.9f}});
    add(world, cube<D>(0.25f), {.locks = AxisLocks::rotation(), .enabled = false, .substeps = 8});

    for (int kind = 0; kind < kind_count<D>; ++kind) {
        const Position<D> anchor{static_cast<float>(2 * kind), 10};
        const Body<D> body =
            add_weight(world, 2, 0.5f, {.position = anchor + Vec<D>{0.5f, 0}, .angular_damping = 0.1f});
        join_kind(world, kind, {}, body.id(), anchor, {.limit = {0, 1}, .motor = {.max_force = 1}});
    }
    add_all_systems(world);
    const BodyId wheel = add_weight(world, 1, 1, {.position = {-5, 10}}).id();
    join(world, HingeJointDef<D>{.body_b = wheel, .motor = {20, 1000}, .name = "winch", .user_data = 11}, {-5, 10});
    world.create_character({.position = {6, 0}, .name = "hero"});
}

/// The game that goes with that world.
template <int D>
void play_everything(World<D>& world, int steps) {
    for (; steps > 0; --steps) {
        world.character(world.characters().front()).move({1, -1}, dt);
        if (world.stats().step_number % 25 == 20) add(world, cube<D>(0.2f), {.position = {9, 1}});
        control_all_systems(world);
        world.step(dt);
    }
}

/// Writes what a game can read of a world and no later release may change: nothing that the engine works out.
template <int D>
class WorldText {
public:
    explicit WorldText(const strobe::World<D>& world) {
        text_.precision(9);
        line("world", world.stats().step_number, world.origin(), world.gravity(), world.substeps(), world.sleeping(),
             world.length_unit(), world.tag(), world.events().body_moved.size());
        for (const BodyId id : world.bodies()) add_body(world.body(id));
        for (const ColliderId id : world.colliders()) add_collider(world.collider(id));
        for (const JointId id : world.joints()) add_joint(world.joint(id));
        for (const CharacterId id : world.characters()) {
            const ConstCharacter<D> character = world.character(id);
            line("character", id, character.body(), character.velocity(), character.is_grounded(), character.height());
        }
        for (const VehicleId id : world.vehicles()) add_vehicle(world.vehicle(id));
        for (const RagdollId id : world.ragdolls()) add_ragdoll(world.ragdoll(id));
    }

    [[nodiscard]] std::string text() const { return text_.str(); }

private:
    void add_body(const ConstBody<D>& body) {
        line("body", body.id(), body.name(), body.user_data(), body.type(), body.position(), body.rotation(),
             body.linear_velocity(), body.angular_velocity(), body.is_awake(), body.is_enabled(), body.is_bullet(),
             body.can_sleep(), body.substeps(), body.angular_damping(), body.locks().angular_z,
             body.has_custom_mass() ? body.mass() : 0);
    }
    void add_collider(const ConstCollider<D>& collider) {
        const Material<D> material = collider.material();
        const Shape<D> shape = collider.shape();
        line("collider", collider.id(), collider.body(), collider.name(), collider.user_data(), collider.density(),
             material.friction, material.restitution, material.rolling_resistance, material.id,
             collider.filter().category, collider.filter().mask, collider.filter().group, collider.is_sensor(),
             collider.one_way().value_or(Vec<D>{}), collider.edits_contacts());
        if (material.static_friction > 0) line(" static friction", material.static_friction);
        if (const std::optional<Fluid<D>> fluid = collider.fluid()) {
            line(" fluid", fluid->density, fluid->drag, fluid->flow, std::lround(collider.wave_height({}) * 100));
            for (const Wave<D>& wave : fluid->waves)
                line(" wave", wave.amplitude, wave.wavelength, wave.direction, wave.phase, wave.speed);
        }
        add_shape(shape);
    }
    void add_shape(const Shape<D>& shape) {
        if (const auto* box = shape.template get_if<Box<D>>()) {
            line(" box", box->half_extents);
            if (box->corner_radius > 0) line(" rounded", box->corner_radius);
        }
        if (const auto* hull = shape.template get_if<Hull<D>>(); hull && hull->rounding() > 0)
            line(" hull", hull->scale(), hull->rounding());
        if (const auto* plane = shape.template get_if<Plane<D>>()) line(" plane", plane->normal);
        if (const auto* capsule = shape.template get_if<TaperedCapsule<D>>())
            line(" tapered capsule", capsule->half_height, capsule->top_radius, capsule->bottom_radius);
        if (const auto* cylinder = shape.template get_if<TaperedCylinder>())
            line(" tapered cylinder", cylinder->half_height, cylinder->top_radius, cylinder->bottom_radius);
        if (const auto* compound = shape.template get_if<Compound<D>>()) {
            for (int index = 0; const CompoundPart<D>& part : compound->parts()) {
                line(" part", part.pose.position, compound->palette().size(), compound->material_index(index++));
                add_shape(part.shape);
            }
        }
        if (const auto* grid = shape.template get_if<Grid<D>>()) {
            line(" grid", grid->size()[0], grid->size()[1], grid->cell_size(), grid->palette().size());
            for (int x = 0; x < grid->size()[0]; ++x) line(" cell", int{grid->cell({x, 0})});
        }
        if (const auto* level = shape.template get_if<Level<D>>()) {
            for (int part = 0; part < level->part_count(); ++part)
                line(" part", level->part(part)->back(), level->palette()[level->material_index(part) == 0 ? 0 : 1].id);
        }
    }
    void add_joint(const ConstJoint<D>& joint) {
        line("joint", joint.id(), joint.name(), joint.user_data(), joint.body_a(), joint.body_b(),
             joint.frame_b().position);
        add_machine(joint);
        if (joint.kind() != JointKind::Hinge) return;
        const ConstHingeJoint<D> hinge = joint.hinge();
        line(" hinge", std::lround(hinge.angle() * 10), hinge.limit().max, hinge.motor().speed,
             hinge.motor().max_force);
    }
    void add_machine(const ConstJoint<D>& joint) {
        if (joint.kind() == JointKind::Gear)
            line(" gear", joint.gear().joint_a(), joint.gear().joint_b(), joint.gear().ratio());
        if (joint.kind() == JointKind::Pulley) {
            const ConstJointAxis<D> rope = joint.pulley().rope();
            line(" pulley", rope.limit().max, std::lround(rope.position() * 10));
        }
        if (joint.kind() == JointKind::Path) {
            const ConstPathJoint<D> path = joint.path();
            line(" path", std::lround(path.length()), std::lround(path.travel().position()),
                 path.travel().motor().speed);
        }
        if constexpr (D == 3) {
            if (joint.kind() != JointKind::Ball || joint.ball().swing_limit() == joint.ball().swing_limit_y()) return;
            line(" cone", joint.ball().swing_limit(), std::lround(joint.ball().swing_limit_y() * 100));
        }
    }
    void add_vehicle(const ConstVehicle<D>& vehicle) {
        const VehicleDef<D> def = vehicle.def();
        line("vehicle", vehicle.id(), def.body, def.forward, def.up, def.differential_bias, def.anti_roll, def.tracked,
             def.aids.anti_lock_brakes, def.aids.traction_control, def.cast == WheelCast::Shape,
             def.filter.value_or(Filter{}).mask, vehicle.input().throttle, vehicle.input().steer);
        line(" engine", def.engine.max_torque, def.engine.idle_speed, def.engine.max_speed, def.engine.inertia,
             vehicle.engine_speed());
        for (const float share : def.engine.torque_curve) line(" torque", share);
        line(" gearbox", def.gearbox.automatic, def.gearbox.top_speed, def.gearbox.reverse_ratio,
             def.gearbox.shift_time, vehicle.gear());
        for (const float ratio : def.gearbox.ratios) line(" ratio", ratio);
        for (int index = 0; const WheelDef<D>& wheel : def.wheels) {
            const WheelState<D> state = vehicle.wheel(index++);
            line(" wheel", wheel.position, wheel.radius, wheel.max_steer, wheel.driven, wheel.width, wheel.handbrake,
                 wheel.brake_torque, wheel.inertia, wheel.suspension.preload, wheel.suspension.stiffness,
                 wheel.suspension.damping_ratio, wheel.suspension.bump_travel, wheel.suspension.droop_travel,
                 wheel.tyre.friction, wheel.tyre.longitudinal.peak_slip, wheel.tyre.lateral.sliding_grip, state.steer,
                 state.compression, state.collider);
        }
    }
    void add_ragdoll(const ConstRagdoll<D>& ragdoll) {
        line("ragdoll", ragdoll.id(), ragdoll.strength());
        for (int bone = 0; const BodyId body : ragdoll.bodies()) line(" bone", body, ragdoll.bone_strength(bone++));
        for (const JointId joint : ragdoll.joints()) line(" bone's joint", joint);
    }

    void line(const char* kind, const auto&... values) {
        text_ << kind;
        (put(values), ...);
        text_ << '\n';
    }
    template <class Value>
    void put(const Value& value) {
        if constexpr (std::is_same_v<Value, BodyType>) {
            put(value == BodyType::Static ? "static" : value == BodyType::Dynamic ? "dynamic" : "kinematic");
        } else if constexpr (requires { value.has_value(); }) {
            value ? put(*value) : put("default");
        } else if constexpr (requires { value.generation; }) {
            text_ << ' ' << value.index << '#' << value.generation;
        } else if constexpr (requires { value.cos; }) {
            text_ << ' ' << value.cos << ',' << value.sin;
        } else if constexpr (requires { value.x; }) {
            text_ << ' ' << value.x << ',' << value.y;
            if constexpr (requires { value.z; }) text_ << ',' << value.z;
        } else {
            text_ << ' ' << value;
        }
    }

    std::ostringstream text_;
};

}  // namespace strobe::test

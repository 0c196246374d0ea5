#include "fuzz/driver/calls.hpp"

namespace strobe::fuzz {
namespace {

/// Fills in the fields that every def has.
template <int D, class Def>
void create_from(Session<D>& session, Def def) {
    Input& input = session.input;
    Values<D>& values = session.values;
    World<D>& world = session.world();
    def.body_b = session.body_id();
    def.body_a = session.body_id();
    if (input.one_in(4) || (def.body_a == def.body_b && !input.turns_hostile())) def.body_a = {};
    def.frame_a = def.body_a ? values.offset() : values.pose();
    def.frame_b = values.offset();
    def.collide_connected = input.flag();
    def.break_force = values.strength();
    def.break_torque = values.strength();
    def.name = values.name();
    const Position<D> near = world.contains(def.body_b) ? world.body(def.body_b).position() : values.origin;
    const Position<D> anchor = near + values.vector(0.5f);
    session.edit([&] {
        input.pick(
            "place joint",                             //
            [&] { world.create_joint(def); },          //
            [&] { world.create_joint(def, anchor); },  //
            [&] { world.create_joint(def, anchor, values.direction()); });
    });
}

template <class Def, int D>
void create_with_axis(Session<D>& session) {
    const auto [limit, motor, spring] = session.values.axis();
    create_from(session,
                Def{.limit = limit, .motor = motor, .spring = spring, .limit_spring = session.values.limit_spring()});
}

template <int D>
void create_pulley(Session<D>& session) {
    Input& input = session.input;
    Values<D>& values = session.values;
    create_from(session,
                PulleyJointDef<D>{.pulley_a = values.position(),
                                  .pulley_b = values.position(),
                                  .ratio = input.number(0.2f, 5),
                                  .limit = input.flag() ? Range{} : Range{0, input.number(0, 30) * values.unit},
                                  .motor = values.motor()});
}

template <int D>
void create_path(Session<D>& session) {
    Input& input = session.input;
    Values<D>& values = session.values;
    const bool is_closed = input.flag();
    std::vector<Vec<D>> points(values.count(is_closed ? 3 : 2, 5));
    // Ordinary ones never coincide.
    for (float x = -3; Vec<D> & point : points) point = values.vector(0.45f) + Vec<D>{++x * values.unit, 0};
    if (!points.empty() && input.turns_hostile()) points.back() = points[input.below(points.size())];
    create_from(session, PathJointDef<D>{.points = points,
                                         .closed = is_closed,
                                         .turns_with_path = input.flag(),
                                         .limit = input.flag() ? values.limit() : Range{},
                                         .motor = values.motor(),
                                         .spring = values.spring()});
}

float gear_ratio(Input& input) {
    const float size = input.number(0.1f, 10);
    return input.flag() ? size : -size;
}

/// The last hinge or slider but `other`, which is made if there is none. It may turn hostile.
template <int D>
JointId joint_to_gear(Session<D>& session, JointId other) {
    if (session.input.turns_hostile()) return session.joint_id();
    const auto find = [&] {
        JointId found;
        for (const JointId id : session.world().joints()) {
            const JointKind kind = session.world().joint(id).kind();
            if (id != other && (kind == JointKind::Hinge || kind == JointKind::Slider)) found = id;
        }
        return found;
    };
    if (!find()) create_with_axis<HingeJointDef<D>>(session);
    return find();
}

template <int D>
void create_gear(Session<D>& session) {
    Input& input = session.input;
    Values<D>& values = session.values;
    World<D>& world = session.world();
    const JointId first = joint_to_gear(session, {});
    const GearJointDef<D> def{first,
                              joint_to_gear(session, first),
                              gear_ratio(input),
                              input.flag(),
                              values.strength(),
                              values.strength(),
                              values.name()};
    session.edit([&] {
        input.pick(
            "place gear",                                     //
            [&] { world.create_joint(def); },                 //
            [&] { world.create_joint(def, values.origin); },  //
            [&] { world.create_joint(def, values.origin, values.direction()); });
    });
}

template <int D>
JointKind any_kind(Input& input) {
    using enum JointKind;
    constexpr std::array kinds{Hinge, Slider, Distance, Weld, Wheel, Target, Pulley, Path, Gear, Ball, SixDof};
    return kinds[input.below(D == 2 ? kinds.size() - 2 : kinds.size())];
}

/// The joint's own, unless it turns hostile.
template <int D>
JointKind kind_to_ask(Session<D>& session, const ConstJoint<D>& joint) {
    const bool is_known = session.world().contains(joint.id()) && !session.input.turns_hostile();
    return is_known ? joint.kind() : any_kind<D>(session.input);
}

/// For a `Joint` or a `ConstJoint`. A weld, a gear and a target joint have no axis, so for those it is misuse.
template <int D, class View>
auto some_axis(Input& input, const View& joint, JointKind kind) -> decltype(joint.wheel().drive()) {
    if constexpr (D == 3) {
        if (kind == JointKind::Ball) return joint.ball().twist();
        if (kind == JointKind::Wheel && input.one_in(3)) return joint.wheel().steering();
        if (kind == JointKind::SixDof) {
            const int axis = input.integer(0, 2);
            return input.flag() ? joint.six_dof().linear(axis) : joint.six_dof().angular(axis);
        }
    }
    if (kind == JointKind::Wheel) return input.flag() ? joint.wheel().drive() : joint.wheel().suspension();
    if (kind == JointKind::Pulley) {
        if (input.flag()) return joint.pulley().rope();
        return input.flag() ? joint.pulley().side_a() : joint.pulley().side_b();
    }
    if (kind == JointKind::Path) return joint.path().travel();
    if (kind == JointKind::Slider) return joint.slider();
    if (kind == JointKind::Distance) return joint.distance();
    return joint.hinge();
}

template <int D>
void edit_own_kind(Session<D>& session, const Joint<D>& joint) {
    Input& input = session.input;
    Values<D>& values = session.values;
    const JointKind kind = kind_to_ask<D>(session, joint);
    if constexpr (D == 3) {
        if (kind == JointKind::Ball && input.flag()) {
            const BallJoint ball = joint.ball();
            return input.pick(
                "edit ball",                                         //
                [&] { ball.set_swing_limit(input.number(0, pi)); },  //
                [&] {
                    const float about_x = input.number(0.05f, 2.5f);
                    ball.set_swing_limits(about_x, input.number(0.05f, 2.5f));
                },
                [&] { ball.set_swing_limit_spring(values.limit_spring()); },  //
                [&] { ball.set_motor(values.rotation_motor()); });
        }
    }
    if (kind == JointKind::Target) {
        const TargetJoint<D> target = joint.target();
        return input.pick(
            "edit target",                                                                 //
            [&] { target.set_target(joint.body_a() ? values.offset() : values.pose()); },  //
            [&] { target.set_target_position(values.position()); },                        //
            [&] { target.set_max_force(values.strength()); },                              //
            [&] { target.set_max_torque(values.strength()); },                             //
            [&] { target.set_hertz(values.zero_or(10)); },                                 //
            [&] { target.set_stiffness(values.coefficient()); },                           //
            [&] { target.set_damping(values.coefficient()); },                             //
            [&] { target.set_angular_stiffness(values.coefficient()); },                   //
            [&] { target.set_angular_damping(values.coefficient()); },                     //
            [&] { target.set_damping_ratio(values.zero_or(2)); });
    }
    if (kind == JointKind::Gear) return joint.gear().set_ratio(gear_ratio(input));
    if (kind == JointKind::Hinge && input.one_in(4)) return joint.hinge().set_turns(input.integer(-2, 2));
    const JointAxis<D> axis = some_axis<D>(input, joint, kind);
    input.pick(
        "edit axis",                                            //
        [&] { axis.set_limit(values.limit()); },                //
        [&] { axis.set_motor(values.motor()); },                //
        [&] { axis.set_limit_spring(values.limit_spring()); },  //
        [&] { axis.set_spring(values.spring()); });
}

template <int D, class View>
void read_own_kind(Session<D>& session, const View& joint) {
    const JointKind kind = kind_to_ask<D>(session, joint);
    if (kind == JointKind::Hinge) REQUIRE_SOUND(joint.hinge().angle() - static_cast<float>(joint.hinge().turns()));
    if (kind == JointKind::Slider) REQUIRE_SOUND(joint.slider().offset());
    if (kind == JointKind::Distance) REQUIRE(joint.distance().length() >= 0);
    if (kind == JointKind::Gear) {
        const auto gear = joint.gear();
        REQUIRE(session.world().contains(gear.joint_a()) == (gear.ratio() != 0));
        REQUIRE(session.world().contains(gear.joint_b()) == (gear.ratio() != 0));
    }
    if (kind == JointKind::Path) {
        REQUIRE(joint.path().length() >= 0);
        REQUIRE_SOUND(joint.path().pose_at(session.input.number(-10, 10) * session.values.unit));
    }
    if (kind == JointKind::Target) {
        const auto target = joint.target();
        REQUIRE_SOUND(target.target());
        REQUIRE_SOUND(target.target_position());
        REQUIRE_SOUND(target.hertz() + target.damping_ratio());
        REQUIRE_SOUND(target.stiffness() + target.damping() + target.angular_stiffness() + target.angular_damping());
        REQUIRE(target.max_force() >= 0 && target.max_torque() >= 0);
    }
    if constexpr (D == 3) {
        if (kind == JointKind::Ball) {
            REQUIRE_SOUND(joint.ball().swing_angle());
            REQUIRE_SOUND(joint.ball().motor());
            REQUIRE_SOUND(joint.ball().swing_limit_spring());
            REQUIRE(joint.ball().swing_limit() >= 0 && joint.ball().swing_limit_y() >= 0);
        }
    }
    const auto axis = some_axis<D>(session.input, joint, kind);
    REQUIRE_SOUND(axis.position());
    REQUIRE_SOUND(axis.speed());
    REQUIRE_SOUND(axis.motor_force());
    REQUIRE_SOUND(axis.limit());
    REQUIRE_SOUND(axis.motor());
    REQUIRE_SOUND(axis.spring());
    REQUIRE_SOUND(axis.limit_spring());
}

}  // namespace

template <int D>
void JointCalls<D>::create(Session<D>& session) {
    Values<D>& values = session.values;
    const JointKind kind = any_kind<D>(session.input);
    if (kind == JointKind::Hinge) create_with_axis<HingeJointDef<D>>(session);
    if (kind == JointKind::Slider) create_with_axis<SliderJointDef<D>>(session);
    if (kind == JointKind::Distance) create_with_axis<DistanceJointDef<D>>(session);
    if (kind == JointKind::Pulley) create_pulley(session);
    if (kind == JointKind::Path) create_path(session);
    if (kind == JointKind::Gear) create_gear(session);
    if (kind == JointKind::Weld) create_from(session, WeldJointDef<D>{});
    if (kind == JointKind::Wheel) {
        create_from(session, WheelJointDef<D>{.limit = values.limit(),
                                              .motor = values.motor(),
                                              .spring = values.spring(),
                                              .steering_limit = values.limit(),
                                              .steering = values.motor(),
                                              .limit_spring = values.limit_spring()});
    }
    if (kind == JointKind::Target) {
        create_from(session, TargetJointDef<D>{.max_force = values.strength(),
                                               .max_torque = values.zero_or(1e4f),
                                               .hertz = values.zero_or(10),
                                               .damping_ratio = values.zero_or(2),
                                               .stiffness = values.coefficient(),
                                               .angular_damping = values.coefficient()});
    }
    if constexpr (D == 3) {
        const auto axes = [&] { return std::array{values.axis(), values.axis(), values.axis()}; };
        if (kind == JointKind::SixDof)
            create_from(session, SixDofJointDef{.linear = axes(),
                                                .angular = axes(),
                                                .linear_limit_springs = {values.limit_spring()},
                                                .angular_limit_springs = {values.limit_spring()}});
        if (kind == JointKind::Ball) {
            const std::optional<float> about_y = values.maybe(0.05f, 2.5f);
            create_from(session, BallJointDef{.swing_limit = about_y ? session.input.number(0.05f, 2.5f)
                                                                     : session.input.number(0, 4),
                                              .twist_limit = values.limit(),
                                              .motor = values.rotation_motor(),
                                              .limit_spring = values.limit_spring(),
                                              .swing_limit_y = about_y});
        }
    }
}

template <int D>
void JointCalls<D>::edit(Session<D>& session) {
    Input& input = session.input;
    Values<D>& values = session.values;
    const Joint<D> joint = session.world().joint(session.joint_id());
    session.edit([&] {
        if (input.flag()) return edit_own_kind(session, joint);
        input.pick(
            "edit joint",                                        //
            [&] { session.world().destroy(joint.id()); },        //
            [&] { joint.set_frame_a(values.offset()); },         //
            [&] { joint.set_frame_b(values.offset()); },         //
            [&] { joint.set_collide_connected(input.flag()); },  //
            [&] { joint.set_break_force(values.strength()); },   //
            [&] { joint.set_break_torque(values.strength()); },  //
            [&] { joint.set_name(values.name()); },              //
            [&] { joint.set_user_data(input.bits()); });
    });
}

template <int D>
void JointCalls<D>::read(Session<D>& session) {
    const World<D>& world = session.world();
    const ConstJoint<D> joint = world.joint(session.joint_id());
    session.read([&] {
        REQUIRE(world.contains(joint.body_b()) == world.contains(joint.id()));
        REQUIRE(!joint.body_a() || world.contains(joint.body_a()));
        REQUIRE_SOUND(std::array{joint.frame_a(), joint.frame_b(), joint.world_frame_a(), joint.world_frame_b()});
        REQUIRE(joint.break_force() >= 0 && joint.break_torque() >= 0);
        static_cast<void>(std::tuple{joint.collide_connected(), std::string(joint.name()), joint.user_data()});
        read_own_kind(session, joint);
        read_own_kind(session, session.world().joint(joint.id()));
    });
}

template struct JointCalls<2>;
template struct JointCalls<3>;

}  // namespace strobe::fuzz

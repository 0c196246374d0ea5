#pragma once

#include <strobe/joint_def.hpp>

#include <optional>
#include <string>

#include "api/commands/execute.hpp"
#include "api/commands/machine_plans.hpp"
#include "edit/joint_checks.hpp"
#include "state/convert.hpp"
#include "topology/joint_graph.hpp"

namespace strobe::detail {

template <int D>
void set_axis(JointPlan<D>& plan, unsigned slot, const AxisParts& axis) {
    plan.axes[slot] = to_settings<D>(axis);
}

// Each kind has a check of its own fields, and a plan.

/// Hinge, slider and distance.
template <class Def>
bool check_kind(const Call& call, const Def& def) {
    return check_axis(call, def) && check_limit_suits(call, JointTraits<Def>::kind, def.limit);
}
template <int D, class Def>
void plan_joint(const Def& def, JointPlan<D>& plan) {
    set_axis(plan, slot::only, {def.limit, def.motor, def.spring, def.limit_spring});
}

template <int D>
bool check_kind(const Call& /*call*/, const WeldJointDef<D>& /*def*/) {
    return true;
}
template <int D>
void plan_joint(const WeldJointDef<D>& /*def*/, JointPlan<D>& /*plan*/) {}

template <int D>
bool check_kind(const Call& call, const WheelJointDef<D>& def) {
    return check_axis(call, def) && check_limit(call, "steering_limit", def.steering_limit) &&
           check_motor(call, "steering", def.steering);
}
template <int D>
void plan_joint(const WheelJointDef<D>& def, JointPlan<D>& plan) {
    set_axis(plan, slot::drive, {.limit = {}, .motor = def.motor});
    set_axis(plan, slot::suspension, {.limit = def.limit, .spring = def.spring, .limit_spring = def.limit_spring});
    if (D == 3) set_axis(plan, slot::steering, {.limit = def.steering_limit, .motor = def.steering});
}

template <int D>
bool check_kind(const Call& call, const TargetJointDef<D>& def) {
    return check_strength(call, "max_force", def.max_force) && check_strength(call, "max_torque", def.max_torque) &&
           check_rate(call, def) && check_coefficient(call, "angular_stiffness", def.angular_stiffness) &&
           check_coefficient(call, "angular_damping", def.angular_damping);
}
template <int D>
void plan_joint(const TargetJointDef<D>& def, JointPlan<D>& plan) {
    set_axis(plan, slot::pull, servo_axis(def.max_force, rate_of(def)));
    set_axis(plan, slot::turn,
             servo_axis(def.max_torque, {def.hertz, def.damping_ratio, def.angular_stiffness, def.angular_damping}));
}

inline bool check_kind(const Call& call, const BallJointDef& def) {
    return check_strength(call, "swing_limit", def.swing_limit) && check_limit(call, "twist_limit", def.twist_limit) &&
           check_motor(call, def.motor) && check_limit_spring(call, def.limit_spring) &&
           (!def.swing_limit_y || (check_cone_angle(call, "swing_limit", def.swing_limit) &&
                                   check_cone_angle(call, "swing_limit_y", *def.swing_limit_y)));
}
inline void plan_joint(const BallJointDef& def, JointPlan<3>& plan) {
    set_axis(plan, slot::twist, {.limit = def.twist_limit, .limit_spring = def.limit_spring});
    set_axis(plan, slot::swing, {.limit = {.max = def.swing_limit}, .limit_spring = def.limit_spring});
    plan.axes[slot::rotation_motor] = to_settings(def.motor);
    if (def.swing_limit_y) plan.swing_aspect = def.swing_limit / *def.swing_limit_y;
    plan.motor_target = to_unit_engine(def.motor.target);
}

inline AxisParts axis_in(const SixDofJointDef& def, unsigned slot) {
    const bool is_linear = slot < slot::first_angular;
    const AxisDef& own = (is_linear ? def.linear : def.angular)[slot % 3];
    return {own.limit, own.motor, own.spring,
            (is_linear ? def.linear_limit_springs : def.angular_limit_springs)[slot % 3]};
}
inline bool check_kind(const Call& call, const SixDofJointDef& def) {
    constexpr std::array<std::string_view, 6> fields{"linear[0]",  "linear[1]",  "linear[2]",
                                                     "angular[0]", "angular[1]", "angular[2]"};
    for (unsigned slot = 0; slot < max_joint_axes; ++slot) {
        if (!check_axis(Call(call, fields[slot]), axis_in(def, slot))) return false;
    }
    return true;
}
inline void plan_joint(const SixDofJointDef& def, JointPlan<3>& plan) {
    for (unsigned slot = 0; slot < max_joint_axes; ++slot) set_axis(plan, slot, axis_in(def, slot));
}

/// The fields that every def has.
template <int D>
struct CommonJointDef {
    JointKind kind;
    BodyId body_a;
    BodyId body_b;
    Pose<D> frame_a;
    Pose<D> frame_b;
    bool collide_connected;
    float break_force;
    float break_torque;
    std::string_view name;
    std::uint64_t user_data;
};

template <int D>
bool check_common(const Call& call, const WorldState<D>& state, const CommonJointDef<D>& def) {
    return (!def.body_a || check_id(call, state, def.body_a, "body_a")) &&
           check_id(call, state, def.body_b, "body_b") &&
           (def.body_a != def.body_b || call.refuse(ErrorCode::InvalidValue, "body_a and body_b are the same body, " +
                                                                                 std::to_string(def.body_b.index))) &&
           check_frame_a(call, state, def.body_a ? def.body_a.index : world_body, "frame_a", def.frame_a) &&
           call.is_local_pose("frame_b", def.frame_b) && check_strength(call, "break_force", def.break_force) &&
           check_strength(call, "break_torque", def.break_torque) && call.is_name(def.name);
}

/// The shortest rotation that takes axis number `from` to the unit vector `to`.
template <int D>
Rotor<D> rotation_to(int from, const Vector<D>& to) {
    if constexpr (D == 2) {
        return from == 0 ? Rotor<2>{to[0], to[1]} : Rotor<2>{to[1], -to[0]};
    } else {
        // Near the opposite direction 1 + cos is lost to rounding, but sin^2 / (1 - cos) is not.
        const Vector3 across = cross(Vector3::Unit(from), to);
        const Rotor<3> half_way{across, to[from] >= 0 ? 1 + to[from] : length_squared(across) / (1 - to[from])};
        return half_way.norm_squared() > 1e-20f ? half_way.normalized() : Rotor<3>{Vector3::UnitY(), 0};
    }
}

template <int D>
JointRecord<D> make_record(State<D>& state, const CommonJointDef<D>& def,
                           const std::optional<WorldTransform<D>>& world_frame = {}) {
    const Index a = def.body_a ? def.body_a.index : world_body;
    const Index b = def.body_b.index;
    const auto frame_in = [&](Index body, const Pose<D>& given) {
        if (!world_frame) return to_unit_engine(given);
        return to_unit_engine(to_public(state.bodies[body].pose.to_local(*world_frame)));
    };
    JointRecord<D> record{.kind = def.kind,
                          .collide_connected = def.collide_connected,
                          .body_a = a,
                          .body_b = b,
                          .base = Vector<D>::Zero(),
                          .frame_a = frame_in(a, def.frame_a),
                          .frame_b = frame_in(b, def.frame_b),
                          .axes = {},
                          .break_force = def.break_force,
                          .break_torque = def.break_torque,
                          .name = state.names.add(def.name),
                          .user_data = def.user_data};
    if (a == world_body)
        record.fix_to({world_frame ? world_frame->position : state.settings.origin.to_world(def.frame_a.position),
                       record.frame_a.rotation});
    return record;
}

template <int D, class Def>
JointPlan<D> plan_for(const State<D>& state, const Def& def, const JointRecord<D>& record) {
    if constexpr (is_machine(JointTraits<Def>::kind)) {
        return plan_machine(state, def, record);
    } else {
        JointPlan<D> plan;
        plan_joint(def, plan);
        AxisSettings<D>& only = plan.axes[slot::only];
        if (record.kind == JointKind::Distance && only.is_idle()) {
            only.min = only.max = length(state.bodies[record.body_b].pose * record.frame_b.position -
                                         record.world_frame_a(state.bodies[record.body_a].pose).position);
        }
        return plan;
    }
}

template <int D, class Def>
struct CreateJoint {
    static constexpr const char* name = "World::create_joint";
    static constexpr int opcode = 224 + static_cast<int>(JointTraits<Def>::kind);
    static constexpr CallKind call_kind = CallKind::Creation;
    Def def;
    std::optional<Position<D>> anchor;
    std::optional<Vec<D>> axis;  ///< Only with an anchor.

    bool check(Call& call, const WorldState<D>& state) const {
        call.set_subject("joint", no_index, def.name);
        return check_common(call, state, common()) && check_own_fields(call, state) &&
               (!anchor || check_position(call, state, "anchor", *anchor)) &&
               (!axis || call.is_direction("axis", *axis));
    }
    JointId apply(WorldState<D>& state) const {
        std::optional<WorldTransform<D>> frame;
        if (anchor) frame = {state.settings.origin.to_world(*anchor), Rotor<D>::identity()};
        if (frame && axis)
            frame->rotation =
                rotation_to<D>(std::min(JointTraits<Def>::main_axis, D - 1), to_engine(axis->normalized()));
        const JointRecord<D> record = make_record<D>(state, common(), frame);
        return state.joint_id(JointGraph<D>(state).create(record, plan_for<D>(state, def, record)));
    }

    [[nodiscard]] bool check_own_fields(const Call& call, const State<D>& state) const {
        if constexpr (is_machine(JointTraits<Def>::kind)) {
            return check_kind(call, state, def);
        } else {
            return check_kind(call, def);
        }
    }
    [[nodiscard]] CommonJointDef<D> common() const {
        return {JointTraits<Def>::kind, def.body_a,      def.body_b,       def.frame_a, def.frame_b,
                def.collide_connected,  def.break_force, def.break_torque, def.name,    def.user_data};
    }
};

}  // namespace strobe::detail

#pragma once

// The commands for gears, which join joints and not bodies.

#include <strobe/machine_joints.hpp>

#include "api/commands/create_joint.hpp"
#include "edit/machine_checks.hpp"
#include "topology/gears.hpp"

namespace strobe::detail {

template <int D>
struct CreateJoint<D, GearJointDef<D>> {
    static constexpr const char* name = "World::create_joint";
    static constexpr int opcode = 224 + static_cast<int>(JointKind::Gear);
    static constexpr CallKind call_kind = CallKind::Creation;
    GearJointDef<D> def;
    std::optional<Position<D>> anchor;  ///< A gear has no use for either.
    std::optional<Vec<D>> axis;

    bool check(Call& call, const WorldState<D>& state) const {
        call.set_subject("joint", no_index, def.name);
        return check_id(call, state, def.joint_a, "joint_a") && check_id(call, state, def.joint_b, "joint_b") &&
               check_geared(call, state.joints, def.joint_a.index, def.joint_b.index) &&
               check_gear_ratio(call, def.ratio) && check_strength(call, "break_force", def.break_force) &&
               check_strength(call, "break_torque", def.break_torque) && call.is_name(def.name);
    }
    JointId apply(WorldState<D>& state) const {
        JointPlan<D> plan;
        MachineData<D>& gear = plan.machine.emplace();
        gear.geared = {geared_joint(state.joints, def.joint_a.index), geared_joint(state.joints, def.joint_b.index)};
        engage_gear(state, gear, def.ratio);
        const auto [a, b] = choose_gear_bodies(state.bodies, gear.geared);
        const CommonJointDef<D> common{
            JointKind::Gear,       state.body_id(a), state.body_id(b), {},       {},
            def.collide_connected, def.break_force,  def.break_torque, def.name, def.user_data};
        const JointRecord<D> record = make_record<D>(state, common);
        return state.joint_id(JointGraph<D>(state).create(record, plan));
    }
};

template <int D>
struct SetGearRatio {
    static constexpr const char* name = "GearJoint::set_ratio";
    static constexpr int opcode = 110;
    static constexpr JointKind joint_kind = JointKind::Gear;
    JointId id;
    float ratio;

    bool check(const Call& call, const WorldState<D>& /*state*/) const { return check_gear_ratio(call, ratio); }
    void apply(WorldState<D>& state) const {
        if (state.joints.machine_of(id.index).ratio == ratio) return;
        engage_gear(state, state.joints.machines.edit(state.joints.data[id.index].machine), ratio);
        JointGraph<D>(state).wake_bodies(id.index);
    }
};

}  // namespace strobe::detail

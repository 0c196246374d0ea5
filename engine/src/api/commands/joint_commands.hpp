#pragma once

#include <string_view>

#include "api/commands/execute.hpp"
#include "edit/joint_checks.hpp"
#include "state/convert.hpp"
#include "topology/joint_graph.hpp"

namespace strobe::detail {

template <int D>
struct SetFrameA {
    static constexpr const char* name = "Joint::set_frame_a";
    static constexpr int opcode = 67;
    JointId id;
    Pose<D> frame;

    bool check(const Call& call, const WorldState<D>& state) const {
        return check_frame_a(call, state, state.joints[id.index].body_a, "frame", frame);
    }
    void apply(WorldState<D>& state) const {
        JointGraph<D>(state).set_frames(id.index, with_frame_a(state, state.joints[id.index], frame));
    }
};

template <int D>
struct SetFrameB {
    static constexpr const char* name = "Joint::set_frame_b";
    static constexpr int opcode = 68;
    JointId id;
    Pose<D> frame;

    bool check(const Call& call, const WorldState<D>& /*state*/) const { return call.is_local_pose("frame", frame); }
    void apply(WorldState<D>& state) const {
        JointRecord<D> moved = state.joints[id.index];
        moved.frame_b = to_unit_engine(frame);
        JointGraph<D>(state).set_frames(id.index, moved);
    }
};

template <int D>
struct SetCollideConnected {
    static constexpr const char* name = "Joint::set_collide_connected";
    static constexpr int opcode = 69;
    JointId id;
    bool collide;

    void apply(WorldState<D>& state) const { JointGraph<D>(state).set_collide_connected(id.index, collide); }
};

template <int D>
struct SetBreakForce {
    static constexpr const char* name = "Joint::set_break_force";
    static constexpr int opcode = 70;
    JointId id;
    float force;

    bool check(const Call& call, const WorldState<D>& /*state*/) const { return check_strength(call, "force", force); }
    void apply(WorldState<D>& state) const {
        JointGraph<D>(state).set_strength(id.index, force, state.joints[id.index].break_torque);
    }
};

template <int D>
struct SetBreakTorque {
    static constexpr const char* name = "Joint::set_break_torque";
    static constexpr int opcode = 71;
    JointId id;
    float torque;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return check_strength(call, "torque", torque);
    }
    void apply(WorldState<D>& state) const {
        JointGraph<D>(state).set_strength(id.index, state.joints[id.index].break_force, torque);
    }
};

template <int D>
struct SetJointName {
    static constexpr const char* name = "Joint::set_name";
    static constexpr int opcode = 72;
    JointId id;
    std::string_view text;

    bool check(const Call& call, const WorldState<D>& /*state*/) const { return call.is_name(text); }
    void apply(WorldState<D>& state) const { state.names.replace(state.joints.records.edit(id.index).name, text); }
};

template <int D>
struct SetJointUserData {
    static constexpr const char* name = "Joint::set_user_data";
    static constexpr int opcode = 73;
    JointId id;
    std::uint64_t user_data;

    void apply(WorldState<D>& state) const { state.joints.records.edit(id.index).user_data = user_data; }
};

}  // namespace strobe::detail

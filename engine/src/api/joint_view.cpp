#include <strobe/joint.hpp>

#include <array>

#include "api/commands/joint_commands.hpp"

namespace strobe {

using namespace detail;

template <int D>
JointHandle<D> ConstJoint<D>::as(JointKind kind) const {
    constexpr std::array names{"hinge",  "slider", "distance", "weld",
                               "wheel",  "target", "ball",     "six-degree-of-freedom",
                               "pulley", "path",   "gear"};
    const bool is_kind = compute(simulation_, id_, "Joint", [&](const Call& call, const State<D>& state) {
        const JointKind actual = state.joints[id_.index].kind;
        return actual == kind ||
               call.refuse(ErrorCode::WrongKind, std::string("asked for a ") + names[static_cast<std::size_t>(kind)] +
                                                     " joint, but this is a " +
                                                     names[static_cast<std::size_t>(actual)] + " joint");
    });
    return {is_kind ? simulation_ : nullptr, id_};
}

template <int D>
JointKind ConstJoint<D>::kind() const {
    return read(simulation_, id_, "Joint::kind", [&](const State<D>& state) { return state.joints[id_.index].kind; });
}

template <int D>
BodyId ConstJoint<D>::body_a() const {
    return read(simulation_, id_, "Joint::body_a",
                [&](const State<D>& state) { return state.body_id(state.joints[id_.index].body_a); });
}

template <int D>
Pose<D> ConstJoint<D>::frame_a() const {
    return compute(simulation_, id_, "Joint::frame_a",
                   [&](const Call&, const State<D>& state) { return frame_a_of(state, state.joints[id_.index]); });
}

template <int D>
Pose<D> ConstJoint<D>::world_frame_a() const {
    return read_place(simulation_, id_, "Joint::world_frame_a", [&](const State<D>& state) {
        return state.joints[id_.index].world_frame_a(state.bodies[state.joints[id_.index].body_a].pose);
    });
}

template <int D>
BodyId ConstJoint<D>::body_b() const {
    return read(simulation_, id_, "Joint::body_b",
                [&](const State<D>& state) { return state.body_id(state.joints[id_.index].body_b); });
}

template <int D>
Pose<D> ConstJoint<D>::frame_b() const {
    return read(simulation_, id_, "Joint::frame_b",
                [&](const State<D>& state) { return to_public(state.joints[id_.index].frame_b); });
}

template <int D>
Pose<D> ConstJoint<D>::world_frame_b() const {
    return read_place(simulation_, id_, "Joint::world_frame_b", [&](const State<D>& state) {
        return state.bodies[state.joints[id_.index].body_b].pose * state.joints[id_.index].frame_b;
    });
}

template <int D>
bool ConstJoint<D>::collide_connected() const {
    return read(simulation_, id_, "Joint::collide_connected",
                [&](const State<D>& state) { return state.joints[id_.index].collide_connected; });
}

template <int D>
float ConstJoint<D>::break_force() const {
    return read(simulation_, id_, "Joint::break_force",
                [&](const State<D>& state) { return state.joints[id_.index].break_force; });
}

template <int D>
float ConstJoint<D>::break_torque() const {
    return read(simulation_, id_, "Joint::break_torque",
                [&](const State<D>& state) { return state.joints[id_.index].break_torque; });
}

template <int D>
std::string_view ConstJoint<D>::name() const {
    return read(simulation_, id_, "Joint::name",
                [&](const State<D>& state) { return state.names[state.joints[id_.index].name]; });
}

template <int D>
std::uint64_t ConstJoint<D>::user_data() const {
    return read(simulation_, id_, "Joint::user_data",
                [&](const State<D>& state) { return state.joints[id_.index].user_data; });
}

template <int D>
Vec<D> ConstJoint<D>::force() const {
    return read(simulation_, id_, "Joint::force",
                [&](const State<D>& state) { return to_public(state.joints.data[id_.index].memory.mean_force); });
}

template <int D>
Angular<D> ConstJoint<D>::torque() const {
    return read(simulation_, id_, "Joint::torque",
                [&](const State<D>& state) { return to_public(state.joints.data[id_.index].memory.mean_torque); });
}

template <int D>
void Joint<D>::set_frame_a(const Pose<D>& frame) const {
    execute(simulation_, SetFrameA<D>{id_, frame});
}

template <int D>
void Joint<D>::set_frame_b(const Pose<D>& frame) const {
    execute(simulation_, SetFrameB<D>{id_, frame});
}

template <int D>
void Joint<D>::set_collide_connected(bool collide) const {
    execute(simulation_, SetCollideConnected<D>{id_, collide});
}

template <int D>
void Joint<D>::set_break_force(float force) const {
    execute(simulation_, SetBreakForce<D>{id_, force});
}

template <int D>
void Joint<D>::set_break_torque(float torque) const {
    execute(simulation_, SetBreakTorque<D>{id_, torque});
}

template <int D>
void Joint<D>::set_name(std::string_view name) const {
    execute(simulation_, SetJointName<D>{id_, name});
}

template <int D>
void Joint<D>::set_user_data(std::uint64_t user_data) const {
    execute(simulation_, SetJointUserData<D>{id_, user_data});
}

template class ConstJoint<2>;
template class ConstJoint<3>;
template class Joint<2>;
template class Joint<3>;

}  // namespace strobe

#include <strobe/machine_joints.hpp>

#include "api/commands/gear_commands.hpp"

namespace strobe {

using namespace detail;

namespace {

/// Returns `get(call, state, machine)`. A view may outlive a rollback, after which its id can name another kind.
template <int D, class Get>
auto read_machine(JointHandle<D> joint, JointKind kind, const char* name, const Get& get) {
    return compute(joint.simulation, joint.id, name, [&](const Call& call, const State<D>& state) {
        using Value = decltype(get(call, state, state.joints.machines[0]));
        if (state.joints[joint.id.index].kind == kind) return get(call, state, state.joints.machine_of(joint.id.index));
        call.refuse(ErrorCode::WrongKind, "the joint is of another kind");
        return Value();
    });
}

template <int D>
JointId read_geared(JointHandle<D> joint, const char* name, std::size_t side) {
    return read_machine(joint, JointKind::Gear, name,
                        [&](const Call&, const State<D>& state, const MachineData<D>& gear) {
                            return state.joint_id(gear.geared[side].joint);
                        });
}

}  // namespace

template <int D>
JointId ConstGearJoint<D>::joint_a() const {
    return read_geared(joint_, "GearJoint::joint_a", 0);
}

template <int D>
JointId ConstGearJoint<D>::joint_b() const {
    return read_geared(joint_, "GearJoint::joint_b", 1);
}

template <int D>
float ConstGearJoint<D>::ratio() const {
    return read_machine(joint_, JointKind::Gear, "GearJoint::ratio",
                        [](const Call&, const State<D>&, const MachineData<D>& gear) { return gear.ratio; });
}

template <int D>
void GearJoint<D>::set_ratio(float ratio) const {
    execute(this->joint_.simulation, SetGearRatio<D>{this->joint_.id, ratio});
}

template <int D>
float ConstPathJoint<D>::length() const {
    return read_machine(joint_, JointKind::Path, "PathJoint::length",
                        [](const Call&, const State<D>&, const MachineData<D>& machine) {
                            return static_cast<float>(machine.path->length());
                        });
}

template <int D>
Pose<D> ConstPathJoint<D>::pose_at(float distance) const {
    const auto get = [&](const Call& call, const State<D>& state, const MachineData<D>& machine) {
        if (!call.within("distance", distance, Call::large)) return Pose<D>();
        const JointRecord<D>& record = state.joints[joint_.id.index];
        return state.settings.origin.to_game(record.world_frame_a(state.bodies[record.body_a].pose) *
                                             machine.path->at(static_cast<double>(distance)).frame);
    };
    return read_machine(joint_, JointKind::Path, "PathJoint::pose_at", get);
}

template class ConstGearJoint<2>;
template class ConstGearJoint<3>;
template class GearJoint<2>;
template class GearJoint<3>;
template class ConstPathJoint<2>;
template class ConstPathJoint<3>;

}  // namespace strobe

#include <strobe/ragdoll.hpp>

#include "api/commands/ragdoll_commands.hpp"
#include "state/interpolation.hpp"

namespace strobe {

using namespace detail;

template <int D>
std::vector<BodyId> ConstRagdoll<D>::bodies() const {
    return read(simulation_, id_, "Ragdoll::bodies", [&](const WorldState<D>& state) {
        std::vector<BodyId> ids;
        for (const Index row : state.ragdolls.rows_of(id_.index))
            ids.push_back(state.ragdolls.parts[row].body.template id_in<BodyId>(state.bodies.slots));
        return ids;
    });
}

template <int D>
std::vector<JointId> ConstRagdoll<D>::joints() const {
    return read(simulation_, id_, "Ragdoll::joints", [&](const WorldState<D>& state) {
        std::vector<JointId> ids;
        for (const Index row : state.ragdolls.rows_of(id_.index).subspan(1))
            ids.push_back(state.ragdolls.parts[row].joint.template id_in<JointId>(state.joints.slots));
        return ids;
    });
}

template <int D>
std::vector<Pose<D>> ConstRagdoll<D>::pose(float fraction) const {
    if (simulation_ != nullptr && !check_between_steps(*simulation_, "Ragdoll::pose")) return {};
    return compute(simulation_, id_, "Ragdoll::pose", [&](const Call& call, const WorldState<D>& state) {
        std::vector<Pose<D>> poses;
        if (!call.in_range("fraction", fraction, 0.0f, 1.0f)) return poses;
        for (const Index row : state.ragdolls.rows_of(id_.index)) {
            const Handle& body = state.ragdolls.parts[row].body;
            poses.push_back(body.is_in(state.bodies.slots)
                                ? state.settings.origin.to_game(pose_at(state.bodies, body.index, fraction))
                                : poses.front());
        }
        return poses;
    });
}

template <int D>
float ConstRagdoll<D>::strength() const {
    return read(simulation_, id_, "Ragdoll::strength",
                [&](const WorldState<D>& state) { return state.ragdolls[id_.index].strength; });
}

template <int D>
float ConstRagdoll<D>::bone_strength(int bone) const {
    return compute(simulation_, id_, "Ragdoll::bone_strength", [&](const Call& call, const WorldState<D>& state) {
        if (!SetBoneStrength<D>{id_, bone, 0}.check(call, state)) return 0.0f;
        return state.ragdolls.part(id_.index, static_cast<std::size_t>(bone)).strength;
    });
}

template <int D>
void Ragdoll<D>::set_pose(std::span<const Pose<D>> pose) const {
    execute(simulation_, SetRagdollPose<D>{id_, pose});
}

template <int D>
void Ragdoll<D>::set_linear_velocity(const Vec<D>& velocity) const {
    execute(simulation_, SetRagdollVelocity<D>{id_, velocity});
}

template <int D>
void Ragdoll<D>::follow(std::span<const Pose<D>> pose) const {
    execute(simulation_, FollowPose<D>{id_, pose});
}

template <int D>
void Ragdoll<D>::drive_to(std::span<const Pose<D>> pose) const {
    execute(simulation_, DriveToPose<D>{id_, pose});
}

template <int D>
void Ragdoll<D>::go_limp() const {
    execute(simulation_, GoLimp<D>{id_});
}

template <int D>
void Ragdoll<D>::set_strength(float strength, float seconds) const {
    execute(simulation_, SetRagdollStrength<D>{id_, strength, seconds});
}

template <int D>
void Ragdoll<D>::set_bone_strength(int bone, float strength) const {
    execute(simulation_, SetBoneStrength<D>{id_, bone, strength});
}

template class ConstRagdoll<2>;
template class ConstRagdoll<3>;
template class Ragdoll<2>;
template class Ragdoll<3>;

}  // namespace strobe

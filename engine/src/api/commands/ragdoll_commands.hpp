#pragma once

#include "api/commands/execute.hpp"
#include "edit/body_editor.hpp"
#include "systems/ragdoll/ragdoll_builder.hpp"

namespace strobe::detail {

template <int D>
bool check_bone_poses(const Call& call, const WorldState<D>& state, RagdollId id, std::span<const Pose<D>> poses) {
    const auto count = static_cast<int>(state.ragdolls.rows_of(id.index).size());
    if (!check_count(call, "poses", poses.size(), count, count)) return false;
    for (std::size_t i = 0; i < poses.size(); ++i) {
        if (!check_pose(call, state, item_name("pose", i), poses[i])) return false;
    }
    return true;
}

/// Calls `visit(bone number, body)` for each bone that still exists.
template <int D, class Visit>
void for_each_bone(const WorldState<D>& state, RagdollId id, const Visit& visit) {
    for (std::size_t i = 0; i < state.ragdolls.rows_of(id.index).size(); ++i) {
        const Handle body = state.ragdolls.part(id.index, i).body;
        if (body.is_in(state.bodies.slots)) visit(i, body.index);
    }
}

/// The game may have given a bone a level shape or a plane while it was kinematic.
template <int D>
bool check_can_be_dynamic(const Call& call, const WorldState<D>& state, RagdollId id) {
    bool can = true;
    for_each_bone(state, id, [&](std::size_t /*bone*/, Index body) {
        if (state.bodies[body].is_dynamic()) return;
        state.for_each_collider(body, [&](Index collider) {
            can = can && check_role(call, state.colliders[collider].geometry, BodyType::Dynamic, false);
        });
    });
    return can;
}

/// Each keeps its velocity, which a kinematic body would lose with its target.
template <int D>
void set_bone_types(WorldState<D>& state, RagdollId id, BodyType type) {
    for_each_bone(state, id, [&](std::size_t /*bone*/, Index body) {
        if (state.bodies[body].type == type) return;
        const Motion<D> velocity = state.bodies.velocities[body];
        const Vector<D> center = state.bodies[body].local_center;
        BodyEditor<D> editor(state);
        editor.set_type(body, type);
        editor.set_velocity(
            body, velocity.at(state.bodies[body].pose.rotation * Vector<D>(state.bodies[body].local_center - center)));
    });
}

template <int D>
struct CreateRagdoll {
    static constexpr const char* name = "World::create_ragdoll";
    static constexpr int opcode = 117;
    static constexpr CallKind call_kind = CallKind::Creation;
    RagdollDef<D> def;
    Pose<D> pose;

    bool check(Call& call, const WorldState<D>& state) const {
        call.set_subject("ragdoll", no_index, {});
        return check_ragdoll<D>(call, state, def, pose);
    }
    RagdollId apply(WorldState<D>& state) const {
        return state.ragdolls.slots.template id_of<RagdollId>(build_ragdoll<D>(state, state.ragdolls, def, pose));
    }
};

template <int D>
struct DestroyRagdoll {
    static constexpr const char* name = "World::destroy";
    static constexpr int opcode = 118;
    static constexpr CallKind call_kind = CallKind::Destruction;
    RagdollId id;

    /// The root is last, since the ragdoll goes with it.
    void apply(Simulation<D>& simulation) const {
        for_each_bone(simulation.state, id, [&](std::size_t bone, Index body) {
            if (bone > 0) simulation.destroy_body(body);
        });
        simulation.destroy_body(simulation.state.ragdolls[id.index].body);
    }
};

template <int D>
struct SetRagdollPose {
    static constexpr const char* name = "Ragdoll::set_pose";
    static constexpr int opcode = 119;
    static constexpr CallKind call_kind = CallKind::Teleport;
    RagdollId id;
    std::span<const Pose<D>> pose;

    bool check(const Call& call, const WorldState<D>& state) const { return check_bone_poses(call, state, id, pose); }
    void apply(Simulation<D>& simulation) const {
        WorldState<D>& state = simulation.state;
        for_each_bone(state, id, [&](std::size_t i, Index body) {
            BoneRecord<D>& bone = state.ragdolls.edit_part(id.index, i);
            bone.target = bone.last_target = state.settings.origin.to_world(pose[i]);
            simulation.teleport_body(body, bone.target);
            BodyEditor<D>(state).set_velocity(body, Motion<D>::zero());
        });
    }
};

template <int D>
struct SetRagdollVelocity {
    static constexpr const char* name = "Ragdoll::set_linear_velocity";
    static constexpr int opcode = 120;
    static constexpr CallKind call_kind = CallKind::Push;
    RagdollId id;
    Vec<D> velocity;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return call.within("velocity", velocity, Call::large);
    }
    void apply(WorldState<D>& state) const {
        for_each_bone(state, id, [&](std::size_t /*bone*/, Index body) {
            BodyEditor<D>(state).set_velocity(body, {to_engine(velocity), Spin<D>::Zero()});
        });
    }
};

template <int D>
struct FollowPose {
    static constexpr const char* name = "Ragdoll::follow";
    static constexpr int opcode = 121;
    static constexpr CallKind call_kind = CallKind::Push;
    RagdollId id;
    std::span<const Pose<D>> pose;

    bool check(const Call& call, const WorldState<D>& state) const { return check_bone_poses(call, state, id, pose); }
    void apply(WorldState<D>& state) const {
        if (state.ragdolls[id.index].is_driven) RagdollMotors<D>(state, state.ragdolls, id.index).go_limp();
        set_bone_types(state, id, BodyType::Kinematic);
        for_each_bone(state, id, [&](std::size_t i, Index body) {
            BodyEditor<D>(state).set_target(body, state.settings.origin.to_world(pose[i]));
        });
    }
};

template <int D>
struct DriveToPose {
    static constexpr const char* name = "Ragdoll::drive_to";
    static constexpr int opcode = 122;
    static constexpr CallKind call_kind = CallKind::Push;
    RagdollId id;
    std::span<const Pose<D>> pose;

    bool check(const Call& call, const WorldState<D>& state) const {
        return check_bone_poses(call, state, id, pose) && check_can_be_dynamic(call, state, id);
    }
    void apply(WorldState<D>& state) const {
        // One that was following is where its animation was a step ago. Any other has no such motion to go by.
        const bool was_following = state.bodies[state.ragdolls[id.index].body].type == BodyType::Kinematic;
        const bool was_driven = std::exchange(state.ragdolls.records.edit(id.index).is_driven, true);
        set_bone_types(state, id, BodyType::Dynamic);
        bool has_changed = !was_driven;
        for_each_bone(state, id, [&](std::size_t i, Index body) {
            BoneRecord<D>& bone = state.ragdolls.edit_part(id.index, i);
            const WorldTransform<D> target = state.settings.origin.to_world(pose[i]);
            has_changed = has_changed || target.position != bone.target.position ||
                          to_public(target.rotation) != to_public(bone.target.rotation);
            bone.target = target;
            if (!was_driven) bone.last_target = was_following ? state.bodies[body].pose : target;
        });
        // Games set a pose in every frame, and one that is still must not keep the ragdoll awake.
        if (has_changed && state.ragdolls[id.index].strength > 0)
            RagdollMotors<D>(state, state.ragdolls, id.index).wake();
    }
};

template <int D>
struct GoLimp {
    static constexpr const char* name = "Ragdoll::go_limp";
    static constexpr int opcode = 123;
    RagdollId id;

    bool check(const Call& call, const WorldState<D>& state) const { return check_can_be_dynamic(call, state, id); }
    void apply(WorldState<D>& state) const {
        set_bone_types(state, id, BodyType::Dynamic);
        if (!state.ragdolls[id.index].is_driven) return;
        RagdollMotors<D> motors(state, state.ragdolls, id.index);
        motors.wake();
        motors.go_limp();
    }
};

template <int D>
struct SetRagdollStrength {
    static constexpr const char* name = "Ragdoll::set_strength";
    static constexpr int opcode = 124;
    RagdollId id;
    float strength;
    float seconds;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return call.in_range("strength", strength, 0.0f, 1.0f) && call.in_range("seconds", seconds, 0.0f, Call::large);
    }
    void apply(WorldState<D>& state) const {
        RagdollRecord<D>& record = state.ragdolls.records.edit(id.index);
        // Asking again for the same must not start the blend over.
        if (std::exchange(record.final_strength, strength) == strength && seconds >= record.blend_time) return;
        record.blend_time = record.strength != strength ? seconds : 0;
        if (seconds == 0) record.strength = strength;
        if (record.is_driven) RagdollMotors<D>(state, state.ragdolls, id.index).wake();
    }
};

template <int D>
struct SetBoneStrength {
    static constexpr const char* name = "Ragdoll::set_bone_strength";
    static constexpr int opcode = 125;
    RagdollId id;
    int bone;
    float strength;

    bool check(const Call& call, const WorldState<D>& state) const {
        return call.in_range("bone", bone, 0, static_cast<int>(state.ragdolls.rows_of(id.index).size()) - 1) &&
               call.in_range("strength", strength, 0.0f, 1.0f);
    }
    void apply(WorldState<D>& state) const {
        const float before =
            std::exchange(state.ragdolls.edit_part(id.index, static_cast<std::size_t>(bone)).strength, strength);
        if (before != strength && state.ragdolls[id.index].is_driven)
            RagdollMotors<D>(state, state.ragdolls, id.index).wake();
    }
};

}  // namespace strobe::detail

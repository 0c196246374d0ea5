#include "systems/ragdoll/ragdoll_builder.hpp"

#include "collision/proximity.hpp"
#include "core/tuning/ragdolls.hpp"
#include "edit/body_editor.hpp"
#include "edit/collider_editor.hpp"
#include "edit/joint_checks.hpp"
#include "systems/ragdoll/ragdoll_motors.hpp"
#include "topology/joint_graph.hpp"

namespace strobe::detail {
namespace {

template <int D>
bool has_cone(const BoneDef<D>& bone) {
    return D == 3 && bone.swing_limit != Vec2{};
}

template <int D>
float density_of(const BoneDef<D>& bone) {
    return bone.mass ? *bone.mass / mass_of(make_geometry(bone.shape), 1).mass : ColliderDef<D>().density;
}

template <int D>
bool check_bone(const Call& call, const State<D>& state, const BoneDef<D>& bone, int index, const Pose<D>& frame) {
    if (!call.in_range("parent", bone.parent, index == 0 ? -1 : 0, index - 1) || !call.is_name(bone.name) ||
        !call.is_local_pose("pose", bone.pose) ||
        !check_position(call, state, "pose.position", frame * bone.pose.position) ||
        !call.is_local_pose("shape_pose", bone.shape_pose) ||
        !check_optional(call, "mass", bone.mass, min_mass, max_mass))
        return false;
    if (const Fault fault = find_fault(bone.shape, call.tolerances()))
        return call.refuse(ErrorCode::InvalidValue,
                           "in " + item_name("bones", static_cast<std::size_t>(index)) + ", " + *fault);
    return check_role(call, make_geometry(bone.shape), BodyType::Dynamic, false) &&
           check_solid(call, bone.shape, density_of(bone)) && call.is_rotation("joint_frame", bone.joint_frame) &&
           check_limit(call, "limit", bone.limit) &&
           (!has_cone(bone) || (check_cone_angle(call, "swing_limit.x", bone.swing_limit.x) &&
                                check_cone_angle(call, "swing_limit.y", bone.swing_limit.y))) &&
           call.within("swing_center", bone.swing_center, pi) &&
           check_optional(call, "friction", bone.friction, 0, Call::huge) &&
           check_optional(call, "max_torque", bone.max_torque, 0, Call::huge);
}

/// A bone and all that hang from it.
struct Limb {
    float mass = 0;
    float moment = 0;  ///< Each mass times its distance from the joint, along the bones.
};

template <int D>
class RagdollBuilder {
public:
    RagdollBuilder(State<D>& state, const RagdollDef<D>& def)
        : state_(state), def_(def), bones_(def.bones.size()), limbs_(def.bones.size()) {}

    Index build(Ragdolls<D>& ragdolls, const Pose<D>& frame) {
        for (std::size_t i = 0; i < bones_.size(); ++i) add_body(i, frame);
        weigh_limbs();
        const float gravity = max(length(state_.settings.gravity), state_.settings.tolerances.least_gravity);
        for (std::size_t i = 0; i < bones_.size(); ++i) {
            const BoneDef<D>& bone = def_.bones[i];
            const float holding = gravity * limbs_[i].moment;
            bones_[i].friction = i == 0 ? 0 : bone.friction.value_or(min(tuning::limp_friction * holding, Call::huge));
            // However light a foot is, it must be able to lever the whole.
            const float muscle = max(tuning::muscle_strength * holding * sqrt(limbs_[0].mass / limbs_[i].mass),
                                     gravity * limbs_[0].mass * state_.bodies[body_of(i)].reach);
            bones_[i].max_torque = bone.max_torque.value_or(min(muscle, Call::huge));
            if (i > 0) add_joint(i);
            add_exclusions(i);
        }
        const Index ragdoll = ragdolls.slots.acquire();
        const float root_force = min(tuning::root_strength * limbs_[0].mass * gravity, Call::huge);
        ragdolls.add_rows(ragdoll, {.body = body_of(0), .max_root_force = root_force, .parts = {}}, bones_);
        RagdollMotors<D>(state_, ragdolls, ragdoll).go_limp();
        return ragdoll;
    }

private:
    [[nodiscard]] Index body_of(std::size_t bone) const { return bones_[bone].body.index; }
    [[nodiscard]] Transform<D> rest_pose(std::size_t bone) const { return to_unit_engine(def_.bones[bone].pose); }

    void add_body(std::size_t i, const Pose<D>& frame) {
        const BoneDef<D>& bone = def_.bones[i];
        const Pose<D> pose = to_public(to_unit_engine(frame) * rest_pose(i));
        const Index body = BodyEditor<D>(state_).create(
            {.position = pose.position, .rotation = pose.rotation, .name = bone.name, .user_data = def_.user_data});
        ColliderEditor<D>(state_).create(body, bone.shape,
                                         {.pose = bone.shape_pose,
                                          .density = density_of(bone),
                                          .material = def_.material,
                                          .filter = def_.filter,
                                          .user_data = def_.user_data});
        bones_[i].body = Handle::of(state_.bodies.slots, body);
        bones_[i].parent = static_cast<Index>(std::max(bone.parent, 0));
    }

    void weigh_limbs() {
        for (std::size_t i = bones_.size(); i-- > 0;) {
            const BodyRecord<D>& body = state_.bodies[body_of(i)];
            const float mass = state_.bodies.dynamics[body_of(i)].mass.mass;
            limbs_[i].mass += mass;
            limbs_[i].moment += mass * max(length(body.local_center), body.reach / 2);
            if (i == 0) break;
            Limb& parent = limbs_[bones_[i].parent];
            parent.mass += limbs_[i].mass;
            parent.moment += limbs_[i].moment +
                             limbs_[i].mass * length(rest_pose(i).position - rest_pose(bones_[i].parent).position);
        }
    }

    void add_joint(std::size_t i) {
        const BoneDef<D>& bone = def_.bones[i];
        const Transform<D> frame_b{Vector<D>::Zero(), to_unit_engine(bone.joint_frame)};
        Transform<D> frame_a = rest_pose(bones_[i].parent).to_local(rest_pose(i) * frame_b);
        JointPlan<D> plan;
        plan.axes.fill(to_settings<D>({}));
        plan.axes[slot::twist] = to_settings<D>({.limit = bone.limit});
        if constexpr (D == 3) {
            if (has_cone(bone)) {
                frame_a.rotation = frame_a.rotation * rotor_from_spin<3>({bone.swing_center.x, bone.swing_center.y, 0});
                plan.axes[slot::swing].max = bone.swing_limit.x;
                plan.swing_aspect = bone.swing_limit.x / bone.swing_limit.y;
            }
        }
        frame_a.rotation = frame_a.rotation.normalized();
        JointRecord<D> record = unbreakable_joint<D>(has_cone(bone) ? JointKind::Ball : JointKind::Hinge,
                                                     body_of(bones_[i].parent), frame_a, body_of(i), frame_b);
        record.name = state_.names.add(bone.name);
        record.user_data = def_.user_data;
        bones_[i].joint = Handle::of(state_.joints.slots, JointGraph<D>(state_).create(record, plan));
    }

    /// Bones that overlap at rest would push each other for ever.
    void add_exclusions(std::size_t i) {
        const auto shape_pose = [&](std::size_t k) { return rest_pose(k) * to_unit_engine(def_.bones[k].shape_pose); };
        for (std::size_t other = 0; other < i; ++other) {
            if (other == bones_[i].parent) continue;
            if ((def_.bones[other].layers & def_.bones[i].layers) == 0 ||
                overlaps(make_geometry(def_.bones[other].shape), make_geometry(def_.bones[i].shape),
                         shape_pose(other).to_local(shape_pose(i))))
                state_.exclusions.add(body_of(other), body_of(i));
        }
    }

    State<D>& state_;
    const RagdollDef<D>& def_;
    std::vector<BoneRecord<D>> bones_;
    std::vector<Limb> limbs_;
};

}  // namespace

template <int D>
bool check_ragdoll(const Call& call, const State<D>& state, const RagdollDef<D>& def, const Pose<D>& pose) {
    if (!check_count(call, "bones", def.bones.size(), 1, RagdollDef<D>::max_bones) ||
        !check_pose(call, state, "pose", pose) || !check_material(call, def.material))
        return false;
    for (std::size_t i = 0; i < def.bones.size(); ++i) {
        if (!check_bone(Call(call, item_name("bones", i)), state, def.bones[i], static_cast<int>(i), pose))
            return false;
    }
    return true;
}

template <int D>
Index build_ragdoll(State<D>& state, Ragdolls<D>& ragdolls, const RagdollDef<D>& def, const Pose<D>& pose) {
    return RagdollBuilder<D>(state, def).build(ragdolls, pose);
}

template bool check_ragdoll(const Call&, const State<2>&, const RagdollDef2&, const Pose2&);
template bool check_ragdoll(const Call&, const State<3>&, const RagdollDef3&, const Pose3&);
template Index build_ragdoll(State<2>&, Ragdolls<2>&, const RagdollDef2&, const Pose2&);
template Index build_ragdoll(State<3>&, Ragdolls<3>&, const RagdollDef3&, const Pose3&);

}  // namespace strobe::detail

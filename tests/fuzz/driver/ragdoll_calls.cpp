#include "fuzz/driver/calls.hpp"

namespace strobe::fuzz {
namespace {

/// That of a cube of one unit.
template <int D>
float usual_mass_of(const Values<D>& values) {
    return ColliderDef<D>{}.density * values.unit * values.unit * (D == 3 ? values.unit : 1);
}

template <int D>
BoneDef<D> some_bone(Session<D>& session, int index) {
    Input& input = session.input;
    Values<D>& values = session.values;
    const int parent = input.integer(index == 0 ? -1 : 0, index - 1);
    BoneDef<D> bone{"bone", parent, {values.vector(1), values.rotation()}, ShapeCalls<D>::convex(session)};
    if (input.flag()) bone.swing_limit = {input.number(0.05f, 2.5f), input.number(0.05f, 2.5f)};
    if (!input.one_in(3)) return bone;
    const float usual_mass = usual_mass_of(values);
    bone.shape_pose = values.offset();
    bone.mass = values.maybe(usual_mass / 10, usual_mass);
    bone.joint_frame = values.rotation();
    bone.limit = values.limit();
    bone.swing_center = {input.number(-1, 1), input.number(-1, 1)};
    bone.friction = values.maybe(0, 100);
    bone.max_torque = values.maybe(0, 1e4f);
    bone.layers = input.byte();
    return bone;
}

template <int D>
RagdollDef<D> some_ragdoll(Session<D>& session) {
    Input& input = session.input;
    Values<D>& values = session.values;
    if (input.one_in(4)) {
        const float height = input.number(1, 3) * values.unit;
        return RagdollDef<D>::humanoid(height, input.number(0.02f, 0.2f) * usual_mass_of(values));
    }
    RagdollDef<D> def{{}, values.material(), values.filter(), input.byte()};
    const int count = input.turns_hostile() ? 0 : 1 + static_cast<int>(input.below(4));
    for (int index = 0; index < count; ++index) def.bones.push_back(some_bone(session, index));
    return def;
}

/// Mostly near where the bones are.
template <int D>
std::vector<Pose<D>> some_pose(Session<D>& session, const ConstRagdoll<D>& ragdoll) {
    Input& input = session.input;
    Values<D>& values = session.values;
    if (!session.is_free() || !session.world().contains(ragdoll.id())) return {values.pose()};
    std::vector<Pose<D>> poses = ragdoll.pose();
    if (input.turns_hostile()) poses.pop_back();
    for (Pose<D>& pose : poses) {
        const bool is_far = length(pose.position - values.origin) > 100 * values.unit;
        if (is_far || input.one_in(4)) pose = is_far || input.one_in(8) ? values.pose() : pose * values.offset();
    }
    return poses;
}

/// The humanoid, with a node above its root.
template <int D>
void map_skeleton(Session<D>& session) {
    Input& input = session.input;
    const RagdollDef<D> def = RagdollDef<D>::humanoid();
    REQUIRE(def.find_bone("pelvis") == 0 && def.find_bone("tail") == -1);
    std::vector<SkeletonNode<D>> nodes{{"root", -1, session.values.offset()}};
    for (const BoneDef<D>& bone : def.bones) nodes.push_back({bone.name, bone.parent + 1, bone.pose});
    const std::size_t changed = input.below(nodes.size());
    nodes[changed].parent = input.integer(-1, static_cast<int>(changed) - 1);
    if (input.turns_hostile()) nodes.pop_back();
    const Result<SkeletonMap<D>> map = SkeletonMap<D>::from_names(def, nodes);
    if (!map) return REQUIRE(!input.is_tame() && !map.error().message.empty());

    const std::vector<Pose<D>> animated(input.turns_hostile() ? input.below(20) : nodes.size());
    const std::vector<Pose<D>> bones = map->to_ragdoll(animated);
    REQUIRE(bones.size() == (animated.size() == nodes.size() ? def.bones.size() : 0));
    REQUIRE(map->to_skeleton(bones, animated).size() == (bones.empty() ? 0 : nodes.size()));
}

}  // namespace

template <int D>
void RagdollCalls<D>::create(Session<D>& session) {
    constexpr std::size_t most_ragdolls = 2;
    if (session.world().ragdolls().size() >= most_ragdolls) {
        session.edit([&] { session.world().destroy(session.ragdoll_id()); });
        return;
    }
    const RagdollDef<D> def = some_ragdoll(session);
    session.edit([&] { session.world().create_ragdoll(def, session.values.pose()); });
}

template <int D>
void RagdollCalls<D>::edit(Session<D>& session) {
    Input& input = session.input;
    Values<D>& values = session.values;
    const Ragdoll<D> ragdoll = session.world().ragdoll(session.ragdoll_id());
    const int bones = session.world().contains(ragdoll.id()) ? static_cast<int>(ragdoll.bodies().size()) : 1;
    const auto drive = [&] { ragdoll.drive_to(some_pose<D>(session, ragdoll)); };
    session.edit([&] {
        input.pick(
            "edit ragdoll", drive, drive, drive,                        //
            [&] { session.world().destroy(ragdoll.id()); },             //
            [&] { ragdoll.set_pose(some_pose<D>(session, ragdoll)); },  //
            [&] { ragdoll.follow(some_pose<D>(session, ragdoll)); },    //
            [&] { ragdoll.go_limp(); },                                 //
            [&] { ragdoll.set_linear_velocity(values.vector(20)); },    //
            [&] {
                const float strength = values.zero_or(1);
                ragdoll.set_strength(strength, values.zero_or(0.5f));
            },
            [&] {
                const int bone = input.integer(0, bones - 1);
                ragdoll.set_bone_strength(bone, values.zero_or(1));
            });
    });
}

template <int D>
void RagdollCalls<D>::read(Session<D>& session) {
    Input& input = session.input;
    if (input.one_in(4)) return map_skeleton(session);
    const World<D>& world = session.world();
    const ConstRagdoll<D> ragdoll = world.ragdoll(session.ragdoll_id());
    session.read([&] {
        const std::vector<BodyId> bodies = ragdoll.bodies();
        REQUIRE(bodies.empty() != world.contains(ragdoll.id()));
        for (const BodyId body : bodies) REQUIRE(!body || world.contains(body));
        for (const JointId joint : ragdoll.joints()) REQUIRE(!joint || world.contains(joint));
        REQUIRE_SOUND(ragdoll.pose(input.number(0, 1)));
        REQUIRE(ragdoll.strength() >= 0 && ragdoll.strength() <= 1);
        REQUIRE(ragdoll.bone_strength(input.integer(0, std::max(static_cast<int>(bodies.size()) - 1, 0))) <= 1);
    });
}

template struct RagdollCalls<2>;
template struct RagdollCalls<3>;

}  // namespace strobe::fuzz

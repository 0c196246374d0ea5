#include "engine/systems/ragdoll/puppet.hpp"

namespace strobe::test {
namespace {

/// A root, then for each bone a helper node and the bone's own, with axes and origins unlike the bones'.
template <int D>
std::vector<SkeletonNode<D>> fine_skeleton(const RagdollDef<D>& def) {
    Random random(1);
    std::vector<SkeletonNode<D>> nodes{{"root"}};
    for (const BoneDef<D>& bone : def.bones) {
        const auto near_bone = [&] {
            return Pose<D>{bone.pose.position + random.vector<D>(-0.05f, 0.05f), random.rotation<D>()};
        };
        nodes.push_back({"helper", 2 * bone.parent + 2, near_bone()});
        nodes.push_back({bone.name, static_cast<int>(nodes.size()) - 1, near_bone()});
    }
    return nodes;
}

template <int D>
void expect_same_pose(const Pose<D>& actual, const Pose<D>& expected) {
    EXPECT_CLOSE(actual.position, expected.position, 1e-4f);
    EXPECT_LT(degrees_between(actual.rotation, expected.rotation), 0.05f);
}

TEST_2D_3D(SkeletonMapping, CarriesTheRestPoseBothWays) {
    World<D> world;
    const Puppet<D> puppet(world);
    const std::vector<SkeletonNode<D>> skeleton = fine_skeleton(puppet.def);
    const SkeletonMap<D> map = *SkeletonMap<D>::from_names(puppet.def, skeleton);
    const Pose<D> frame{{3, -2}, Random(2).rotation<D>()};
    const std::vector<Pose<D>> nodes = map.to_skeleton(puppet.rest(frame));
    ASSERT_EQ(nodes.size(), skeleton.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) expect_same_pose(nodes[i], frame * skeleton[i].pose);
    const std::vector<Pose<D>> bones = map.to_ragdoll(nodes);
    ASSERT_EQ(bones.size(), puppet.def.bones.size());
    for (std::size_t i = 0; i < bones.size(); ++i) expect_same_pose(bones[i], frame * puppet.def.bones[i].pose);
}

TEST_2D_3D(SkeletonMapping, KeepsTheAnimationOfNodesWithoutBones) {
    World<D> world;
    const Puppet<D> puppet(world);
    const std::vector<SkeletonNode<D>> skeleton = fine_skeleton(puppet.def);
    const SkeletonMap<D> map = *SkeletonMap<D>::from_names(puppet.def, skeleton);
    Random random(3);
    std::vector<Pose<D>> animated(skeleton.size());
    for (Pose<D>& pose : animated) pose = {random.vector<D>(-1, 1), random.rotation<D>()};
    const std::vector<Pose<D>> bones = puppet.walk(1.3f);
    const std::vector<Pose<D>> nodes = map.to_skeleton(bones, animated);
    for (std::size_t i = 0; i < bones.size(); ++i) {
        expect_same_pose(map.to_ragdoll(nodes)[i], bones[i]);
        const std::size_t helper = 2 * i + 1;
        const auto parent = static_cast<std::size_t>(skeleton[helper].parent);
        expect_same_pose(nodes[parent].inverse() * nodes[helper], animated[parent].inverse() * animated[helper]);
    }
}

TEST_2D_3D(SkeletonMapping, NamesABoneThatHasNoNode) {
    const RagdollDef<D> def = RagdollDef<D>::humanoid();
    std::vector<SkeletonNode<D>> skeleton = fine_skeleton(def);
    skeleton.pop_back();
    const Result<SkeletonMap<D>> map = SkeletonMap<D>::from_names(def, skeleton);
    ASSERT_FALSE(map);
    EXPECT_NE(map.error().message.find("right foot"), std::string::npos);
}

}  // namespace
}  // namespace strobe::test

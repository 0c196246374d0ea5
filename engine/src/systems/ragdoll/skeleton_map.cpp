#include <strobe/ragdoll.hpp>

#include <algorithm>

#include "shapes/describe.hpp"

namespace strobe {

template <int D>
Result<SkeletonMap<D>> SkeletonMap<D>::from_names(const RagdollDef<D>& ragdoll,
                                                  std::span<const SkeletonNode<D>> skeleton) {
    const auto refusal = [](const char* kind, std::size_t index, std::string_view name, const char* fault) {
        return Error{ErrorCode::InvalidValue, std::string("SkeletonMap::from_names: ") + kind + " " +
                                                  std::to_string(index) + " \"" + std::string(name) + "\" " + fault};
    };
    const auto is_finite = [](const Pose<D>& pose) { return detail::is_within(pose * Vec<D>{1, 1}); };
    SkeletonMap map;
    for (std::size_t i = 0; i < skeleton.size(); ++i) {
        const SkeletonNode<D>& node = skeleton[i];
        if (node.parent < -1 || node.parent >= static_cast<int>(i))
            return refusal("node", i, node.name, "does not come after its parent");
        if (!is_finite(node.pose)) return refusal("node", i, node.name, "has a pose that is not finite");
        map.nodes_.push_back({node.parent, -1, node.pose});
    }
    for (std::size_t i = 0; i < ragdoll.bones.size(); ++i) {
        const BoneDef<D>& bone = ragdoll.bones[i];
        const auto found = std::ranges::find(skeleton, bone.name, &SkeletonNode<D>::name);
        if (found == skeleton.end()) return refusal("bone", i, bone.name, "has no node of its name");
        Node& node = map.nodes_[static_cast<std::size_t>(found - skeleton.begin())];
        if (node.bone >= 0) return refusal("bone", i, bone.name, "has the name of an earlier one");
        node.bone = static_cast<int>(i);
        map.bones_.push_back({static_cast<int>(found - skeleton.begin()), node.rest.inverse() * bone.pose});
    }
    return map;
}

template <int D>
std::vector<Pose<D>> SkeletonMap<D>::to_ragdoll(std::span<const Pose<D>> nodes) const {
    std::vector<Pose<D>> poses;
    if (nodes.size() != nodes_.size()) return poses;
    poses.reserve(bones_.size());
    for (const Bone& bone : bones_) poses.push_back(nodes[static_cast<std::size_t>(bone.node)] * bone.in_node);
    return poses;
}

template <int D>
std::vector<Pose<D>> SkeletonMap<D>::to_skeleton(std::span<const Pose<D>> bones,
                                                 std::span<const Pose<D>> animated) const {
    std::vector<Pose<D>> poses;
    if (bones.empty() || bones.size() != bones_.size() || (!animated.empty() && animated.size() != nodes_.size()))
        return poses;
    const auto given = [&](int node) {
        const auto index = static_cast<std::size_t>(node);
        return animated.empty() ? nodes_[index].rest : animated[index];
    };
    const auto of_bone = [&](int bone) {
        const auto index = static_cast<std::size_t>(bone);
        return bones[index] * bones_[index].in_node.inverse();
    };
    poses.reserve(nodes_.size());
    for (const Node& node : nodes_) {
        if (node.bone >= 0) {
            poses.push_back(of_bone(node.bone));
            continue;
        }
        // A node above the whole ragdoll goes with its root.
        const bool has_parent = node.parent >= 0;
        const Pose<D> leader = has_parent ? poses[static_cast<std::size_t>(node.parent)] : of_bone(0);
        poses.push_back(leader * (given(has_parent ? node.parent : bones_[0].node).inverse() *
                                  given(static_cast<int>(poses.size()))));
    }
    return poses;
}

template class SkeletonMap<2>;
template class SkeletonMap<3>;

}  // namespace strobe

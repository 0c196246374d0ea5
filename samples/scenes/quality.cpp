#include "scenes/quality.hpp"

#include <algorithm>
#include <cmath>

namespace strobe::scenes {
namespace {

using constants::infinity;

/// Calls `visit(start, end)` with the positions of each dynamic body.
template <int D>
void for_each_dynamic(const Blueprint<D>& blueprint, std::span<const Pose<D>> poses, const auto& visit) {
    auto pose = poses.begin();
    for (const BodyPlan<D>& body : blueprint.bodies) {
        if (body.type == BodyType::Dynamic) visit(body.position, pose->position);
        ++pose;
    }
    for (const Pose<D>& frame : blueprint.ragdoll_poses) {
        for (const BoneDef<D>& bone : blueprint.ragdoll.bones) visit(frame * bone.pose.position, (pose++)->position);
    }
}

/// The mean of `measure(start, end)` over the dynamic bodies.
template <int D>
float mean_of(const Blueprint<D>& blueprint, std::span<const Pose<D>> poses, const auto& measure) {
    double sum = 0;
    int count = 0;
    for_each_dynamic(blueprint, poses, [&](const Position<D>& start, const Position<D>& end) {
        sum += static_cast<double>(measure(start, end));
        ++count;
    });
    return static_cast<float>(sum / std::max(count, 1));
}

/// A NaN counts as infinite.
template <int D>
float longer(float so_far, const Vec<D>& offset) {
    const float distance = length(offset);
    return std::isnan(distance) ? infinity : std::max(so_far, distance);
}

/// False for a NaN.
template <int D>
bool contains(const Bounds<D>& bounds, const Vec<D>& point) {
    bool inside = true;
    for (int axis = 0; axis < D; ++axis) inside &= point[axis] >= bounds.min[axis] && point[axis] <= bounds.max[axis];
    return inside;
}

}  // namespace

template <int D>
float drift(const Blueprint<D>& blueprint, std::span<const Pose<D>> poses) {
    float farthest = 0;
    for_each_dynamic(blueprint, poses, [&](const Position<D>& start, const Position<D>& end) {
        farthest = longer(farthest, end - start);
    });
    return farthest;
}

template <int D>
float mean_height(const Blueprint<D>& blueprint, std::span<const Pose<D>> poses) {
    return mean_of(blueprint, poses, [](const Position<D>&, const Position<D>& end) { return end.y; });
}

template <int D>
float mean_travel(const Blueprint<D>& blueprint, std::span<const Pose<D>> poses) {
    return mean_of(blueprint, poses,
                   [](const Position<D>& start, const Position<D>& end) { return length(end - start); });
}

template <int D>
float widest_joint_gap(const Blueprint<D>& blueprint, std::span<const Pose<D>> poses) {
    float widest = 0;
    for (const JointPlan<D>& joint : blueprint.joints) {
        const auto anchor_on = [&](std::uint32_t body) { return poses[body] * blueprint.local_anchor(joint, body); };
        widest = longer(widest, anchor_on(joint.body_b) - anchor_on(joint.body_a));
    }
    const std::vector<BoneDef<D>>& bones = blueprint.ragdoll.bones;
    for (std::size_t ragdoll = 0; ragdoll < blueprint.ragdoll_poses.size(); ++ragdoll) {
        const auto own = poses.subspan(blueprint.bodies.size() + ragdoll * bones.size());
        for (std::size_t i = 1; i < bones.size(); ++i) {
            const auto parent = static_cast<std::size_t>(bones[i].parent);
            const Position<D> anchor = own[parent] * (bones[parent].pose.inverse() * bones[i].pose.position);
            widest = longer(widest, own[i].position - anchor);
        }
    }
    return widest;
}

template <int D>
int escaped_bodies(const Blueprint<D>& blueprint, std::span<const Pose<D>> poses) {
    const std::optional<Enclosure<D>>& enclosure = blueprint.enclosure;
    const Pose<D> to_enclosure = enclosure ? poses[enclosure->body].inverse() : Pose<D>{};
    int count = 0;
    for_each_dynamic(blueprint, poses, [&](const Position<D>&, const Position<D>& end) {
        const bool enclosed = !enclosure || contains(enclosure->inside, to_enclosure * end);
        const bool above_ground = blueprint.ground_height == nullptr || end.y >= blueprint.ground_height(end);
        if (!enclosed || !above_ground) ++count;
    });
    return count;
}

template float drift(const Blueprint<2>&, std::span<const Pose2>);
template float drift(const Blueprint<3>&, std::span<const Pose3>);
template float mean_height(const Blueprint<2>&, std::span<const Pose2>);
template float mean_height(const Blueprint<3>&, std::span<const Pose3>);
template float mean_travel(const Blueprint<2>&, std::span<const Pose2>);
template float mean_travel(const Blueprint<3>&, std::span<const Pose3>);
template float widest_joint_gap(const Blueprint<2>&, std::span<const Pose2>);
template float widest_joint_gap(const Blueprint<3>&, std::span<const Pose3>);
template int escaped_bodies(const Blueprint<2>&, std::span<const Pose2>);
template int escaped_bodies(const Blueprint<3>&, std::span<const Pose3>);

}  // namespace strobe::scenes

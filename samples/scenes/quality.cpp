#include "scenes/quality.hpp"

#include <algorithm>
#include <cmath>

namespace strobe::scenes {
namespace {

using constants::infinity;

/// Calls `visit(start, end)` with the positions of each dynamic body.
template <int D>
void for_each_dynamic(const Blueprint<D>& blueprint, std::span<const Pose<D>> poses, const auto& visit) {
    for (std::size_t i = 0; i < poses.size(); ++i) {
        const BodyPlan<D>& body = blueprint.bodies[i];
        if (body.type == BodyType::Dynamic) visit(body.position, poses[i].position);
    }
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
    double sum = 0;
    int count = 0;
    for_each_dynamic(blueprint, poses, [&](const Position<D>&, const Position<D>& end) {
        sum += static_cast<double>(end.y);
        ++count;
    });
    return static_cast<float>(sum / std::max(count, 1));
}

template <int D>
float widest_joint_gap(const Blueprint<D>& blueprint, std::span<const Pose<D>> poses) {
    float widest = 0;
    for (const JointPlan<D>& joint : blueprint.joints) {
        const auto anchor_on = [&](std::uint32_t body) { return poses[body] * blueprint.local_anchor(joint, body); };
        widest = longer(widest, anchor_on(joint.body_b) - anchor_on(joint.body_a));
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
template float widest_joint_gap(const Blueprint<2>&, std::span<const Pose2>);
template float widest_joint_gap(const Blueprint<3>&, std::span<const Pose3>);
template int escaped_bodies(const Blueprint<2>&, std::span<const Pose2>);
template int escaped_bodies(const Blueprint<3>&, std::span<const Pose3>);

}  // namespace strobe::scenes

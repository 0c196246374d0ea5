#pragma once

// The rules for gears, pulleys and paths, which creation and loading share.

#include <strobe/machine_joints.hpp>

#include "edit/joint_checks.hpp"

namespace strobe::detail {

inline bool check_ratio(const Call& call, float ratio) {
    return call.in_range("ratio", ratio, 1e-6f, 1e6f);
}
inline bool check_gear_ratio(const Call& call, float ratio) {
    return (abs(ratio) >= 1e-6f && abs(ratio) <= 1e6f) ||
           call.refuse_value("ratio", to_text(ratio), "from 1e-06 to 1e+06 in size");
}

/// Both joints exist.
template <int D>
bool check_geared(const Call& call, const Joints<D>& joints, Index joint_a, Index joint_b) {
    const auto has_one_axis = [&](const std::string& field, Index joint) {
        return joints[joint].kind == JointKind::Hinge || joints[joint].kind == JointKind::Slider ||
               call.refuse(ErrorCode::WrongKind,
                           field + ", joint " + std::to_string(joint) + ", is neither a hinge nor a slider");
    };
    return has_one_axis("joint_a", joint_a) && has_one_axis("joint_b", joint_b) &&
           (joint_a != joint_b ||
            call.refuse(ErrorCode::InvalidValue, "joint_a and joint_b are the same joint, " + std::to_string(joint_a)));
}

template <int D>
std::vector<Vec<D>> path_points(std::span<const Vec<D>> points, bool is_closed, const Tolerances& tolerances) {
    return Path<D>::distinct_points(points, is_closed, tuning::least_size * tolerances.unit);
}

template <int D>
bool check_path(const Call& call, std::span<const Vec<D>> points, bool is_closed) {
    if (!check_count(call, "points", points.size(), 2, PathJointDef<D>::max_points)) return false;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (!call.is_local_point(item_name("points", i), points[i])) return false;
    }
    const std::size_t distinct = path_points(points, is_closed, call.tolerances()).size();
    return distinct >= (is_closed ? 3U : 2U) ||
           call.refuse_value("the number of distinct points", std::to_string(distinct),
                             is_closed ? "at least 3 on a closed path" : "at least 2");
}

}  // namespace strobe::detail

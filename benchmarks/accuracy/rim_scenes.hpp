#pragma once

/// @file
/// The accuracy scene in which boxes land just inside the rim of a ledge, which is a lone triangle or segment. They may
/// tip off it, but not sink into it.

#include "accuracy/levels.hpp"
#include "accuracy/props.hpp"
#include "accuracy/trial.hpp"

namespace strobe::bench::accuracy {

/// The ledge is level, and its rim is at x = 0.
template <int D>
std::vector<Vec<D>> ledge_corners() {
    if constexpr (D == 2) {
        return {{-3, 0}, {0, 0}};
    } else {
        return {{0, 0, 2}, {0, 0, -2}, {-3, 0, 0}};
    }
}

/// The directions in which a box about the origin can be parted from a segment or triangle: the normals of each, and in
/// 3D the cross products of their edges. They are not of unit length, and some may be zero.
template <int D>
std::vector<Vec<D>> separating_axes(const std::vector<Vec<D>>& corners) {
    const Vec<D> edge = corners[1] - corners[0];
    if constexpr (D == 2) {
        return {{1, 0}, {0, 1}, {-edge.y, edge.x}};
    } else {
        std::vector<Vec3> axes{cross(edge, corners[2] - corners[0])};
        for (const Vec3& side : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
            axes.push_back(side);
            for (std::size_t i = 0; i < 3; ++i) axes.push_back(cross(side, corners[(i + 1) % 3] - corners[i]));
        }
        return axes;
    }
}

/// The shortest move that takes a box out of the ledge, in metres. Negative if they are apart. It is worked out here,
/// so that no engine judges itself.
template <int D>
float depth_in_ledge(const Box<D>& shape, const Pose<D>& pose) {
    std::vector<Vec<D>> corners = ledge_corners<D>();
    for (Vec<D>& corner : corners) corner = pose.inverse() * corner;
    float depth = constants::infinity;
    for (const Vec<D>& axis : separating_axes(corners)) {
        if (length(axis) < 1e-4f) continue;
        float reach = 0;
        for (int i = 0; i < D; ++i) reach += shape.half_extents[i] * std::abs(axis[i]);
        Range span{constants::infinity, -constants::infinity};
        for (const Vec<D>& corner : corners)
            span = {std::min(span.min, dot(corner, axis)), std::max(span.max, dot(corner, axis))};
        depth = std::min(depth, std::min(reach - span.min, reach + span.max) / length(axis));
    }
    return depth;
}

/// A box that tumbles at up to 4 rad/s about each axis, with its centre 5 to 20 cm inside the rim.
template <int D>
BodyPlan<D> falling_at_rim(scenes::SceneRandom& random) {
    BodyPlan<D> body{.position = {random.uniform(-0.2f, -0.05f), random.uniform(0.7f, 1.1f)},
                     .linear_velocity = {0, -random.uniform(5, 20)}};
    if constexpr (D == 2) {
        body.angular_velocity = random.uniform(-4, 4);
    } else {
        body.angular_velocity = random.within(Vec3{4, 4, 4});
    }
    return body;
}

/// 500 boxes with sides of 10 to 70 cm land at 5 to 20 m/s. The deepest that any is in the ledge after a step, in mm.
template <int D>
float depth_at_rim(Subject<D>& subject, BodyDetails<D> details) {
    scenes::SceneRandom random;
    float deepest = 0;
    for (int i = 0; i < 500; ++i) {
        Blueprint<D> plan;
        if constexpr (D == 2) {
            add_level(plan, scenes::ChainPoints{ledge_corners<D>()});
        } else {
            add_level(plan, scenes::MeshTriangles{ledge_corners<D>(), {0, 1, 2}});
        }
        const Box<D> shape = box<D>(Vec3{0.2f, 0.2f, 0.2f} + random.within(Vec3{0.15f, 0.15f, 0.15f}));
        details.rotation = random_rotation<D>(random);
        const std::uint32_t body = add(plan, shape, 10, falling_at_rim<D>(random), details);
        Trial<D> trial(subject, plan);
        // Chains and meshes are one-sided, so a box that has tipped off may swing into the ledge from below.
        const auto depth = [&] { return trial.position(body).y > 0 ? depth_in_ledge(shape, trial.pose(body)) : 0; };
        deepest = std::max(deepest, trial.peak(0.5f, depth));
    }
    return millimetres_per_metre * deepest;
}

}  // namespace strobe::bench::accuracy

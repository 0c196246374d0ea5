#pragma once

#include "viewer/input.hpp"

#include <strobe/math.hpp>

#include <array>
#include <cstdint>
#include <optional>

namespace strobe::viewer {

/// The viewer works in 3D, where a 2D world is the plane z = 0.
inline Vec3 lift(const Vec2& v) {
    return {v.x, v.y, 0};
}
inline Vec3 lift(const Vec3& v) {
    return v;
}

/// A rectangle in window coordinates: from the top left, y down.
struct Viewport {
    Vec2 corner;
    Vec2 size{1, 1};
};

struct Ray {
    Position3 origin;
    Vec3 direction;  ///< Of unit length.
};

/// Takes world points to OpenGL's clip space. Row by row.
using ClipMatrix = std::array<float, 16>;

/// A parallel projection along the -z of `eye` that shows the box of `half_extents` around it.
[[nodiscard]] ClipMatrix parallel_projection(const Pose3& eye, const Vec3& half_extents);

enum class Projection : std::uint8_t {
    Flat,         ///< For 2D: straight at the plane z = 0, whatever the yaw and pitch.
    Perspective,  ///< For 3D.
};

/// Orbits a target, with y up.
struct Camera {
    Projection projection = Projection::Perspective;
    Position3 target{};
    float reach = 10;  ///< Half the height seen at the target, in metres. A narrow viewport sees more.
    float yaw = 0;     ///< In radians about y. At 0 the camera looks along -z.
    float pitch = 0;   ///< In radians above the target.
    /// The part of the window that the view is centred and fitted in. The picture goes on beyond it.
    Viewport viewport{};
    float focal_length = 2.75f;  ///< In half heights of the picture. The default gives a view 40 degrees high.

    /// The camera looks along this frame's -z.
    [[nodiscard]] Pose3 eye() const;
    /// From the eye to the target, in metres.
    [[nodiscard]] float distance() const;
    /// The length at the target of one unit of window coordinates, in metres.
    [[nodiscard]] float unit_length() const;
    /// For drawing the whole of a window of this size.
    [[nodiscard]] ClipMatrix clip_matrix(const Vec2& window_size) const;

    /// The point under `cursor` that is as deep as the target. In 2D, that is the world point.
    [[nodiscard]] Position3 point_at(const Vec2& cursor) const;
    /// The ray through everything under `cursor`.
    [[nodiscard]] Ray ray_at(const Vec2& cursor) const;
    /// Where `point` is seen, in window coordinates. Empty if it is behind the camera.
    [[nodiscard]] std::optional<Vec2> project(const Position3& point) const;

    /// A drag orbits in 3D and pans in 2D, a middle drag pans, and the wheel zooms.
    void steer(const Input& input);
};

}  // namespace strobe::viewer

#include "viewer/camera.hpp"

#include <algorithm>
#include <cmath>

namespace strobe::viewer {
namespace {

using constants::pi;

constexpr float least_aspect = 1.1f;  // The view is at least this many reaches wide, each side of the target.
constexpr float near_share = 0.02f;   // The clipping planes, as multiples of the distance to the target.
constexpr float far_share = 60;
constexpr float orbit_per_height = pi;  // Radians for a drag across the viewport's height.
constexpr float pitch_limit = 1.55f;    // Just short of straight down.
constexpr float zoom_per_notch = 1.15f;
constexpr Range reach_limits{0.01f, 1e4f};

/// A row of a `ClipMatrix`: the dot product of `weights` and a point in the eye's frame, plus `offset`.
struct Row {
    Vec3 weights;
    float offset = 0;
};

ClipMatrix from_rows(const Pose3& eye, const std::array<Row, 4>& rows) {
    ClipMatrix matrix{};
    std::size_t next = 0;
    for (const Row& row : rows) {
        const Vec3 weights = eye.rotation * row.weights;
        for (const float element : {weights.x, weights.y, weights.z, row.offset - dot(weights, eye.position)}) {
            matrix.at(next++) = element;
        }
    }
    return matrix;
}

constexpr Vec3 right{1, 0, 0};
constexpr Vec3 up{0, 1, 0};
constexpr Vec3 ahead{0, 0, -1};

/// In metres, at the target.
float half_height(const Camera& camera) {
    const Vec2& size = camera.viewport.size;
    return camera.reach * std::max(1.0f, least_aspect * size.y / size.x);
}

Vec2 center(const Viewport& viewport) {
    return viewport.corner + viewport.size / 2;
}

}  // namespace

ClipMatrix parallel_projection(const Pose3& eye, const Vec3& half_extents) {
    return from_rows(eye,
                     {Row{right / half_extents.x}, Row{up / half_extents.y}, Row{ahead / half_extents.z}, Row{{}, 1}});
}

Pose3 Camera::eye() const {
    const Rotation3 rotation = projection == Projection::Flat
                                   ? Rotation3{}
                                   : Rotation3::from_axis_angle(up, yaw) * Rotation3::from_axis_angle(right, -pitch);
    return {target - distance() * (rotation * ahead), rotation};
}

float Camera::distance() const {
    return focal_length * half_height(*this);
}

float Camera::unit_length() const {
    return 2 * half_height(*this) / viewport.size.y;
}

ClipMatrix Camera::clip_matrix(const Vec2& window_size) const {
    const Vec2 half = window_size * (unit_length() / 2);
    // From the middle of the window to the target, in metres at the target's depth.
    const Vec2 off_center = (center(viewport) - window_size / 2) * unit_length();
    const Vec3 shift{off_center.x, -off_center.y, 0};
    const float far = far_share * distance();
    if (projection == Projection::Flat) {
        return parallel_projection({eye().position - shift}, {half.x, half.y, far});
    }

    const float near = near_share * distance();
    return from_rows(
        eye(), {Row{(distance() * right + shift.x * ahead) / half.x}, Row{(distance() * up + shift.y * ahead) / half.y},
                Row{ahead * ((far + near) / (far - near)), -2 * far * near / (far - near)}, Row{ahead}});
}

Position3 Camera::point_at(const Vec2& cursor) const {
    const Vec2 offset = (cursor - center(viewport)) * unit_length();
    return target + eye().rotation * Vec3{offset.x, -offset.y, 0};
}

Ray Camera::ray_at(const Vec2& cursor) const {
    const Position3 point = point_at(cursor);
    if (projection == Projection::Flat) return {point - distance() * ahead, ahead};
    const Position3 origin = eye().position;
    return {origin, (point - origin).normalized()};
}

std::optional<Vec2> Camera::project(const Position3& point) const {
    const Vec3 local = eye().inverse() * point;
    const float depth = projection == Projection::Flat ? 1 : -local.z / distance();
    if (depth < near_share) return std::nullopt;
    return center(viewport) + Vec2{local.x, -local.y} / (depth * unit_length());
}

void Camera::steer(const Input& input) {
    const bool flat = projection == Projection::Flat;
    const Vec2 drag = input.left_drag + input.right_drag;

    const Vec2 pan = (flat ? input.middle_drag + drag : input.middle_drag) * unit_length();
    target -= eye().rotation * Vec3{pan.x, -pan.y, 0};

    if (!flat) {
        const Vec2 turn = drag * (orbit_per_height / viewport.size.y);
        yaw -= turn.x;
        pitch = std::clamp(pitch + turn.y, -pitch_limit, pitch_limit);
    }

    // In 2D the point under the cursor stays there, as on a map.
    const Position3 before = point_at(input.cursor);
    reach = std::clamp(reach * std::pow(zoom_per_notch, -input.scroll), reach_limits.min, reach_limits.max);
    if (flat) target += before - point_at(input.cursor);
}

}  // namespace strobe::viewer

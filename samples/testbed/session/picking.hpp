#pragma once

/// @file
/// What is under the cursor.

#include "scenes/layout.hpp"
#include "viewer/camera.hpp"

#include <strobe/strobe.hpp>

#include <optional>

namespace strobe::testbed {

/// A press whose cursor stays this near is a click, and no drag. In window coordinates.
inline constexpr float click_slack = 4;

/// The nearest collider under the cursor that `accept` takes.
template <int D>
std::optional<Hit<D>> pick(const World<D>& world, const viewer::Camera& camera, const Vec2& cursor,
                           const Predicate& accept) {
    const QueryFilter filter{.sensors = true, .predicate = accept, .tag = "testbed/cursor"};
    if constexpr (D == 2) {
        // A chain has no inside, so a near miss counts.
        const Position2 point = scenes::flatten<2>(camera.point_at(cursor));
        const auto nearest = world.closest_point(point, click_slack * camera.unit_length(), filter);
        if (!nearest) return std::nullopt;
        return Hit2{.body = nearest->body, .point = point};
    } else {
        constexpr float range = 10;  // As a multiple of the distance to the camera's target.
        const viewer::Ray ray = camera.ray_at(cursor);
        return world.cast_ray(ray.origin, range * camera.distance() * ray.direction, filter);
    }
}

/// It reaches through walls, since some are glass.
template <int D>
std::optional<Hit<D>> pick_dynamic(const World<D>& world, const viewer::Camera& camera, const Vec2& cursor) {
    return pick(world, camera, cursor, [&](ColliderId id) {
        const ConstCollider<D> collider = world.collider(id);
        return !collider.is_sensor() && world.body(collider.body()).type() == BodyType::Dynamic;
    });
}

/// A dynamic body if there is one, or else any. Null if there is none.
template <int D>
BodyId pick_body(const World<D>& world, const viewer::Camera& camera, const Vec2& cursor) {
    std::optional<Hit<D>> hit = pick_dynamic(world, camera, cursor);
    if (!hit) hit = pick(world, camera, cursor, {});
    return hit ? hit->body : BodyId{};
}

}  // namespace strobe::testbed

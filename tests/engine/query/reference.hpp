#pragma once

// Slow and plain geometry to check queries against. It shares no code with the engine's, and uses no tree.

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "support/worlds.hpp"

namespace strobe::test {

/// A segment in 2D and a triangle in 3D.
template <int D>
using Facet = typename LevelShape<D>::Corners;

template <int D>
float distance_to_segment(const Vec<D>& p, const Vec<D>& a, const Vec<D>& b) {
    const Vec<D> span = b - a;
    return length(a + span * std::clamp(dot(p - a, span) / dot(span, span), 0.0f, 1.0f) - p);
}

/// Towards the open side of a level's part.
inline Vec2 normal_of(const Facet<2>& f) {
    return Vec2{f[0].y - f[1].y, f[1].x - f[0].x}.normalized();
}
inline Vec3 normal_of(const Facet<3>& f) {
    return cross(f[1] - f[0], f[2] - f[0]).normalized();
}

inline float distance_to_facet(const Vec2& p, const Facet<2>& f) {
    return distance_to_segment(p, f[0], f[1]);
}
inline float distance_to_facet(const Vec3& p, const Facet<3>& f) {
    const Vec3 normal = normal_of(f);
    float to_edges = infinity;
    bool is_over = true;
    for (std::size_t i = 0; i < 3; ++i) {
        to_edges = std::min(to_edges, distance_to_segment(p, f[i], f[(i + 1) % 3]));
        is_over = is_over && dot(cross(f[(i + 1) % 3] - f[i], p - f[i]), normal) >= 0;
    }
    return is_over ? std::abs(dot(p - f[0], normal)) : to_edges;
}

/// From how far a point is beyond each of some slabs at right angles.
template <int D>
float distance_from_excess(Vec<D> excess) {
    float most = -infinity;
    for (int i = 0; i < D; ++i) {
        most = std::max(most, excess[i]);
        excess[i] = std::max(excess[i], 0.0f);
    }
    return most > 0 ? length(excess) : most;
}

template <int D>
float distance_to_hull(const Vec<D>& p, const Hull<D>& hull) {
    float distance = infinity;
    bool is_inside = true;
    for (int face = 0; face < hull.face_count(); ++face) {
        const auto corner = [&](std::size_t i) { return hull.vertices()[hull.face(face)[i]]; };
        for (std::size_t last = D - 1; last < hull.face(face).size(); ++last) {
            Facet<D> facet;
            if constexpr (D == 2) {
                facet = {corner(1), corner(0)};
            } else {
                facet = {corner(0), corner(last - 1), corner(last)};
            }
            distance = std::min(distance, distance_to_facet(p, facet));
            is_inside = is_inside && dot(p - facet[0], normal_of(facet)) < 0;
        }
    }
    return is_inside ? -distance : distance;
}

/// To the surface of a convex shape. Negative inside.
template <int D>
float signed_distance(const Shape<D>& shape, const Pose<D>& pose, const Position<D>& point) {
    Vec<D> p = pose.rotation.inverse() * (point - pose.position);
    if (const auto* ball = shape.template get_if<Ball<D>>()) return length(p) - ball->radius;
    if (const auto* pill = shape.template get_if<Capsule<D>>())
        return distance_to_segment(p, pill->a, pill->b) - pill->radius;
    if (const auto* hull = shape.template get_if<Hull<D>>()) return distance_to_hull(p, *hull);
    if (const auto* can = shape.template get_if<Cylinder>()) {
        return distance_from_excess(Vec2{std::hypot(p.x, p[2]) - can->radius, std::abs(p.y) - can->half_height});
    }
    if (const auto* cone = shape.template get_if<Cone>()) {
        const Vec2 flat{std::hypot(p.x, p[2]), p.y};
        const Vec2 tip{0, cone->half_height};
        const Vec2 rim{cone->radius, -cone->half_height};
        const float distance = std::min(distance_to_segment(flat, tip, rim), distance_to_segment(flat, -tip, rim));
        const bool is_inside = flat.y > rim.y && flat.x * (tip.y - rim.y) < rim.x * (tip.y - flat.y);
        return is_inside ? -distance : distance;
    }
    for (int i = 0; i < D; ++i) p[i] = std::abs(p[i]);
    return distance_from_excess(p - shape.template get_if<Box<D>>()->half_extents);
}

/// The first t from 0 to 1 at which the convex function `f` is down to `level`, or infinity.
template <class Function>
float first_at(const Function& f, float level) {
    float low = 0;
    float high = 1;
    for (int i = 0; i < 30 && f(high) > level; ++i) {
        const float third = (high - low) / 3;
        f(low + third) < f(high - third) ? high -= third : low += third;
    }
    if (f(high) > level) return infinity;
    low = 0;
    for (int i = 0; i < 22; ++i) (f((low + high) / 2) > level ? low : high) = (low + high) / 2;
    return high;
}

template <int D>
std::optional<LevelShape<D>> level_of(const Shape<D>& shape) {
    if constexpr (D == 2) {
        if (const auto* chain = shape.template get_if<Chain>()) return *chain;
    } else {
        if (const auto* mesh = shape.template get_if<Mesh>()) return *mesh;
        if (const auto* field = shape.template get_if<HeightField>()) return *field;
    }
    return std::nullopt;
}

/// A convex collider, or one part of a level.
template <int D>
struct Piece {
    ColliderId collider;
    Shape<D> shape;
    Pose<D> pose;
    int part = 0;
    std::optional<Facet<D>> facet{};  ///< In the world.

    [[nodiscard]] float distance(const Position<D>& point) const {
        return facet ? distance_to_facet(point, *facet) : signed_distance(shape, pose, point);
    }
};

template <int D>
std::vector<Piece<D>> pieces_of(const World<D>& world) {
    std::vector<Piece<D>> pieces;
    for (const BodyId body : world.bodies()) {
        if (!world.body(body).is_enabled()) continue;
        for (const ColliderId id : world.body(body).colliders()) {
            const Piece<D> whole{id, world.collider(id).shape(), world.collider(id).world_pose()};
            const std::optional<LevelShape<D>> level = level_of(whole.shape);
            if (!level) pieces.push_back(whole);
            for (int part = 0; level && part < level->part_count(); ++part) {
                std::optional<Facet<D>> facet = level->part(part);
                if (!facet) continue;
                for (Vec<D>& corner : *facet) corner = whole.pose * corner;
                pieces.push_back({id, whole.shape, whole.pose, part, facet});
            }
        }
    }
    return pieces;
}

}  // namespace strobe::test

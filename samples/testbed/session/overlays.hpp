#pragma once

/// @file
/// What is drawn over the shapes.

#include "testbed/session/palette.hpp"

#include <strobe/strobe.hpp>

#include <algorithm>

namespace strobe::testbed {

/// The world draws contacts as points with normals. This keeps either, or both.
template <int D>
void draw_contacts(const World<D>& world, DebugDraw<D>& renderer, bool points, bool normals) {
    struct Sieve final : DebugDraw<D> {
        void line(const Position<D>& from, const Position<D>& to, Color color) override {
            if (lines_to != nullptr) lines_to->line(from, to, color);
        }
        void point(const Position<D>& at, float size, Color color) override {
            if (points_to != nullptr) points_to->point(at, size, color);
        }
        DebugDraw<D>* lines_to = nullptr;
        DebugDraw<D>* points_to = nullptr;
    };
    if (!points && !normals) return;
    Sieve sieve;
    sieve.lines_to = normals ? &renderer : nullptr;
    sieve.points_to = points ? &renderer : nullptr;
    world.draw(sieve, {.shapes = false, .contacts = true, .joints = false});
}

/// Around all of a body's colliders, or if it has none, its origin.
template <int D>
Bounds<D> bounds_of(const World<D>& world, BodyId body) {
    const std::vector<ColliderId> colliders = world.body(body).colliders();
    if (colliders.empty()) return {world.body(body).position(), world.body(body).position()};
    Bounds<D> all = world.collider(colliders.front()).bounds();
    for (const ColliderId id : colliders) {
        const Bounds<D> one = world.collider(id).bounds();
        for (int axis = 0; axis < D; ++axis) {
            all.min[axis] = std::min(all.min[axis], one.min[axis]);
            all.max[axis] = std::max(all.max[axis], one.max[axis]);
        }
    }
    return all;
}

/// Marks the corners of a box. Lines lie over all shapes, so this shows a body that is buried in a pile.
template <int D>
void draw_brackets(DebugDraw<D>& renderer, const Bounds<D>& box) {
    constexpr float share_of_edge = 0.25f;
    for (unsigned corner = 0; corner < 1U << D; ++corner) {
        Position<D> at;
        Position<D> opposite;
        for (int axis = 0; axis < D; ++axis) {
            const bool high = (corner >> axis & 1U) != 0;
            at[axis] = high ? box.max[axis] : box.min[axis];
            opposite[axis] = high ? box.min[axis] : box.max[axis];
        }
        for (int axis = 0; axis < D; ++axis) {
            Position<D> end = at;
            end[axis] += share_of_edge * (opposite[axis] - at[axis]);
            renderer.line(at, end, palette::selected);
        }
    }
}

}  // namespace strobe::testbed

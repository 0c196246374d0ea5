#pragma once

/// @file
/// The parts that several benchmark scenes are made of.

#include "scenes/blueprint.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace strobe::scenes {

using constants::infinity;

/// How many there are along each axis.
struct Counts {
    int x = 1;
    int y = 1;
    int z = 1;
};

/// `count` along one of the `axes` that share the growth of a scene to `size` times its bodies.
inline int grown(int count, float size, int axes) {
    return std::max(1, static_cast<int>(std::lround(count * std::pow(static_cast<double>(size), 1.0 / axes))));
}

template <int D>
std::uint32_t add_box(Blueprint<D>& plan, const Vec3& half_extents) {
    return plan.add_shape(Box<D>{flatten<D>(half_extents)});
}

/// A hexagon or an icosahedron.
template <int D>
HullPoints<D> regular_hull(float circumradius) {
    HullPoints<D> hull;
    if constexpr (D == 2) {
        const float x = circumradius / 2;
        const float y = x * std::numbers::sqrt3_v<float>;
        hull.points = {{circumradius, 0}, {x, y}, {-x, y}, {-circumradius, 0}, {-x, -y}, {x, -y}};
    } else {
        // The corners of three golden rectangles.
        constexpr float phi = std::numbers::phi_v<float>;
        const float scale = circumradius / std::sqrt(1 + phi * phi);
        for (const float a : {-scale, scale}) {
            for (const float b : {-scale * phi, scale * phi}) {
                hull.points.insert(hull.points.end(), {{0, a, b}, {a, b, 0}, {b, 0, a}});
            }
        }
    }
    return hull;
}

template <int D>
std::vector<std::uint32_t> add_mixed_shapes(Blueprint<D>& plan) {
    return {plan.add_shape(Ball<D>{0.4f}), plan.add_shape(Capsule<D>{{-0.2f, 0}, {0.2f, 0}, 0.25f}),
            add_box(plan, {0.35f, 0.35f, 0.35f}), plan.add_shape(regular_hull<D>(0.45f))};
}

/// Bodies `pitch` apart, centred on x and z and jittered there, that cycle through `shapes` by the sum of their
/// indices.
template <int D>
void add_lattice(Blueprint<D>& plan, Counts counts, float bottom, const std::vector<std::uint32_t>& shapes,
                 float pitch = 1) {
    constexpr float jitter = 0.04f;
    SceneRandom random;
    for (int y = 0; y < counts.y; ++y) {
        for (int x = 0; x < counts.x; ++x) {
            for (int z = 0; z < counts.z; ++z) {
                Position<D> position{pitch * centred(x, counts.x) + random.uniform(-jitter, jitter),
                                     bottom + pitch * static_cast<float>(y)};
                if constexpr (D == 3) position.z = pitch * centred(z, counts.z) + random.uniform(-jitter, jitter);
                plan.add_body({.position = position});
                plan.attach(shapes[static_cast<std::size_t>(x + y + z) % shapes.size()]);
            }
        }
    }
}

/// A static box with its top at y = 0, and a margin around a floor of the given half extents.
template <int D>
void add_ground(Blueprint<D>& plan, float half_width, float half_depth) {
    constexpr float margin = 20;
    const std::uint32_t ground = plan.add_body({.type = BodyType::Static, .position = {0, -1}});
    plan.attach(add_box(plan, {half_width + margin, 1, half_depth + margin}));
    plan.enclosure = {ground, {flatten<D>({-infinity, 1, -infinity}), flatten<D>({infinity, infinity, infinity})}};
}

}  // namespace strobe::scenes

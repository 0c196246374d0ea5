#pragma once

/// @file
/// The accuracy scene in which irregular hulls come to rest.

#include "accuracy/levels.hpp"
#include "accuracy/props.hpp"
#include "accuracy/trial.hpp"

namespace strobe::bench::accuracy {

/// A row of hulls, each over its own stretch of ground.
struct HullRow {
    static constexpr int count = 20;
    static constexpr float pitch = 4;  ///< In metres.

    float slope = 0;  ///< Of the sides of the crease under each hull. With 0, the ground is a flat box.

    [[nodiscard]] static float place(int hull) {
        constexpr int first = -count / 2;
        return pitch * static_cast<float>(first + hull);
    }

    /// How far a point is under the ground, in metres.
    [[nodiscard]] float depth(float x, float y) const {
        return (slope * std::abs(std::remainder(x, pitch)) - y) / std::sqrt(1 + slope * slope);
    }

    [[nodiscard]] std::vector<Vec2> profile() const {
        std::vector<Vec2> points{{place(0) - pitch / 2, slope * pitch / 2}};
        for (int i = 0; i < count; ++i)
            points.insert(points.end(), {{place(i), 0}, {place(i) + pitch / 2, slope * pitch / 2}});
        return points;
    }
};

/// Five to eight corners around an oval, which in 3D is drawn out to a prism. Each is then moved by up to `roughness`
/// of the hull's size. A small roughness gives the nearly flat faces of a hull that was made from a model.
template <int D>
scenes::HullPoints<D> irregular_hull(scenes::SceneRandom& random, float roughness) {
    const Vec3 size{random.uniform(0.3f, 0.6f), random.uniform(0.2f, 0.6f), random.uniform(0.05f, 0.3f)};
    const int corners = static_cast<int>(random.uniform(5, 9));
    scenes::HullPoints<D> hull;
    for (int i = 0; i < corners; ++i) {
        const float angle = 2 * pi * (static_cast<float>(i) + random.uniform(0, 0.6f)) / static_cast<float>(corners);
        for (int side = 0; side < D - 1; ++side) {
            const Vec3 corner{size.x * scenes::cosine(angle), size.y * scenes::sine(angle),
                              side == 0 ? size.z : -size.z};
            hull.points.push_back(flatten<D>(corner + random.within(size * roughness)));
        }
    }
    return hull;
}

template <int D>
Blueprint<D> falling_hulls(const HullRow& row, scenes::SceneRandom& random) {
    Blueprint<D> plan;
    plan.sleeping = true;
    plan.default_damping = true;  // It helps bodies to come to rest.
    if (row.slope == 0) {
        add_floor(plan);
    } else {
        add_profile(plan, row.profile());
    }
    for (int i = 0; i < HullRow::count; ++i) {
        const std::uint16_t details = plan.add_details(BodyDetails<D>{.rotation = random_rotation<D>(random)});
        plan.add_body({.position = {HullRow::place(i), 1.5f}, .details = details});
        plan.attach(plan.add_shape(irregular_hull<D>(random, i % 2 == 0 ? 0.005f : 0.2f)));
    }
    return plan;
}

/// Of the corner of a hull that is farthest under the ground, in metres.
template <int D>
float deepest_corner(const Trial<D>& trial, const HullRow& row, std::uint32_t body) {
    const Blueprint<D>& plan = trial.blueprint();
    const auto& hull = std::get<scenes::HullPoints<D>>(plan.shapes[plan.colliders_of(plan.bodies[body])[0].shape]);
    float deepest = 0;
    for (const Vec<D>& corner : hull.points) {
        const Position<D> point = trial.pose(body) * corner;
        deepest = std::max(deepest, row.depth(point.x, point.y));
    }
    return deepest;
}

struct SettledHulls {
    float awake_percent = 0;
    float depth = 0;  ///< Of the deepest, in mm.
};

/// 1,000 hulls fall from 1.5 m, half on a flat box and half into the creases of a chain or mesh. How they lie 20 s
/// later.
template <int D>
SettledHulls settle_hulls(Subject<D>& subject) {
    constexpr int rows = 50;
    scenes::SceneRandom random;
    int awake = 0;
    float deepest = 0;
    for (int i = 0; i < rows; ++i) {
        const HullRow row{.slope = i % 2 == 0 ? 0 : 0.5f};
        Trial<D> trial(subject, falling_hulls<D>(row, random));
        trial.run_until_asleep(20);
        awake += trial.awake_count();
        for (std::uint32_t body = 1; body < trial.body_count(); ++body) {
            deepest = std::max(deepest, deepest_corner(trial, row, body));
        }
    }
    return {100 * static_cast<float>(awake) / (rows * HullRow::count), millimetres_per_metre * deepest};
}

}  // namespace strobe::bench::accuracy

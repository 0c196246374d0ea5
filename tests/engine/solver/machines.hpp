#pragma once

// Parts for the solver's scenes, and the measures that judge them.

#include <span>

#include "support/rigs.hpp"

namespace strobe::test {

/// A joint that leaves all turning free.
template <int D>
using PinDef = std::conditional_t<D == 2, HingeJointDef2, BallJointDef>;

template <int D>
inline const ColliderDef<D> untouchable{.filter = {.mask = 0}};

template <int D>
Body<D> add_massive(World<D>& world, const std::type_identity_t<Shape<D>>& shape, float mass, const BodyDef<D>& def,
                    const ColliderDef<D>& collider = {}) {
    const Body<D> body = add(world, shape, def, collider);
    body.set_mass(mass);
    return body;
}

/// A capsule between two points, which touches nothing unless `collider` says so.
template <int D>
Body<D> add_bar(World<D>& world, const Position<D>& from, const Position<D>& to, float radius, float mass,
                const ColliderDef<D>& collider = untouchable<D>) {
    const Vec<D> half = (to - from) / 2;
    const Vec<D> core = half * std::max(1 - radius / length(half), 0.01f);
    return add_massive<D>(world, Capsule<D>{-core, core, radius}, mass, {.position = from + half}, collider);
}

struct ChainPlan {
    int links = 20;
    float length = 10;
    float end_ratio = 1;     ///< The last link's mass, in links of 1 kg.
    float thickness = 0.4f;  ///< As a share of a link's length.
    float angle = pi / 2;    ///< From hanging straight down.
};

/// Hangs a chain from `top`, and returns its last link.
template <int D>
Body<D> add_chain(World<D>& world, const ChainPlan& plan, const Position<D>& top = {}) {
    const float pitch = plan.length / static_cast<float>(plan.links);
    const Vec<D> along = turn<D>(plan.angle) * Vec<D>{0, -pitch};
    BodyId previous;
    for (int i = 0; i < plan.links; ++i) {
        const Position<D> start = top + along * static_cast<float>(i);
        const float mass = i + 1 == plan.links ? plan.end_ratio : 1;
        const BodyId link = add_bar<D>(world, start, start + along, plan.thickness * pitch / 2, mass).id();
        join(world, PinDef<D>{.body_a = previous, .body_b = link}, start);
        previous = link;
    }
    return world.body(previous);
}

/// A column of cubes on the ground, each off the axis by up to `offset` of its size. Returns them, lowest first.
template <int D>
std::vector<Body<D>> add_column(World<D>& world, int count, float size, float offset, Random& random) {
    std::vector<Body<D>> cubes;
    for (int i = 0; i < count; ++i) {
        Position<D> at = random.vector<D>(-offset, offset) * size;
        at.y = (static_cast<float>(i) + 0.5f) * size;
        cubes.push_back(add(world, cube<D>(size / 2), {.position = at}));
    }
    return cubes;
}

/// Returns the top cube.
template <int D>
Body<D> add_pyramid_of(World<D>& world, int rows, float size) {
    BodyId top;
    for (int row = 0; row < rows; ++row) {
        for (int i = 0; i < rows - row; ++i) {
            const Position<D> at{static_cast<float>(2 * i + row - rows) / 2, 0.5f + static_cast<float>(row)};
            top = add(world, cube<D>(size / 2), {.position = at * size}).id();
        }
    }
    return world.body(top);
}

/// Of the joints that hold their anchors together.
template <int D>
std::vector<float> gaps_in(const World<D>& world) {
    std::vector<float> gaps;
    for (const JointId id : world.joints()) {
        const JointKind kind = world.joint(id).kind();
        if (kind == JointKind::Hinge || kind == JointKind::Ball || kind == JointKind::Weld)
            gaps.push_back(gap_of(world.joint(id)));
    }
    return gaps;
}

template <int D>
float stretch_in(const World<D>& world) {
    float total = 0;
    for (const float gap : gaps_in(world)) total += gap;
    return total;
}

template <int D>
float widest_gap_in(const World<D>& world) {
    return std::ranges::max(gaps_in(world));
}

template <int D>
float top_speed_in(const World<D>& world) {
    float top = 0;
    for (const BodyId id : world.bodies()) top = std::max(top, length(world.body(id).linear_velocity()));
    return top;
}

inline float size_of(float spin) {
    return std::abs(spin);
}
inline float size_of(const Vec3& spin) {
    return length(spin);
}

template <int D>
float kinetic_energy_of(const ConstBody<D>& body) {
    float twice = body.mass() * length_squared(body.linear_velocity());
    if constexpr (D == 2) {
        twice += body.mass_properties().inertia * body.angular_velocity() * body.angular_velocity();
    } else {
        const InertiaTensor i = body.mass_properties().inertia;
        const Vec3 w = body.rotation().inverse() * body.angular_velocity();
        twice += i.xx * w.x * w.x + i.yy * w.y * w.y + i.zz * w.z * w.z +
                 2 * (i.xy * w.x * w.y + i.xz * w.x * w.z + i.yz * w.y * w.z);
    }
    return twice / 2;
}

/// Kinetic and potential, with heights taken from `floor`.
template <int D>
float energy_in(const World<D>& world, float floor) {
    float total = 0;
    for (const BodyId id : world.bodies()) {
        const ConstBody<D> body = world.body(id);
        if (body.type() != BodyType::Dynamic) continue;
        total += kinetic_energy_of<D>(body) - body.mass() * world.gravity().y * (body.center_of_mass().y - floor);
    }
    return total;
}

}  // namespace strobe::test

#include "scenes/benchmark_scenes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace strobe::scenes {
namespace {

constexpr float wall_half_thickness = 1;
constexpr float bin_height = 70;
constexpr float drum_speed = 0.4f;  // rad/s

/// A linear congruential generator (Numerical Recipes), since the standard's distributions differ between libraries.
class SceneRandom {
public:
    float uniform(float low, float high) {
        state_ = 1664525U * state_ + 1013904223U;
        return low + (high - low) * (static_cast<float>(state_ >> 8U) * 0x1p-24f);
    }

private:
    std::uint32_t state_ = 1;
};

/// How many there are along each axis.
struct Counts {
    int x = 1;
    int y = 1;
    int z = 1;
};

/// Scenes are laid out in 3D, and 2D drops z.
template <int D>
Vec<D> flatten(const Vec3& v) {
    if constexpr (D == 2) {
        return {v.x, v.y};
    } else {
        return v;
    }
}

/// `count` along one of the `axes` that share the growth of a scene to `size` times its bodies.
int grown(int count, float size, int axes) {
    return std::max(1, static_cast<int>(std::lround(count * std::pow(static_cast<double>(size), 1.0 / axes))));
}

/// The place of item `index` in a row of `count`, 1 apart and centred on 0.
float centred(int index, int count) {
    return static_cast<float>(2 * index - (count - 1)) / 2;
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

/// Bodies 1 apart, centred on x and z and jittered there, that cycle through `shapes` by the sum of their indices.
template <int D>
void add_lattice(Blueprint<D>& plan, Counts counts, float bottom, const std::vector<std::uint32_t>& shapes) {
    constexpr float jitter = 0.04f;
    SceneRandom random;
    for (int y = 0; y < counts.y; ++y) {
        for (int x = 0; x < counts.x; ++x) {
            for (int z = 0; z < counts.z; ++z) {
                Position<D> position{centred(x, counts.x) + random.uniform(-jitter, jitter),
                                     bottom + static_cast<float>(y)};
                if constexpr (D == 3) position.z = centred(z, counts.z) + random.uniform(-jitter, jitter);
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

/// Attaches the two walls across `axis` of a hollow box. They reach over the corners.
template <int D>
void attach_walls(Blueprint<D>& plan, const Vec3& inner, int axis, bool overlap_top_and_bottom) {
    constexpr float thickness = 2 * wall_half_thickness;
    Vec3 half_extents = inner + Vec3{thickness, overlap_top_and_bottom ? thickness : 0, thickness};
    half_extents[axis] = wall_half_thickness;
    Vec<D> offset;
    offset[axis] = inner[axis] + wall_half_thickness;
    const std::uint32_t wall = add_box(plan, half_extents);
    plan.attach(wall, -offset);
    plan.attach(wall, offset);
}

template <int D>
void add_bin(Blueprint<D>& plan, float half_width) {
    add_ground(plan, half_width, half_width);
    const Vec3 inner{half_width, bin_height / 2, half_width};
    const std::uint32_t bin = plan.add_body({.type = BodyType::Static, .position = {0, inner.y}});
    for (int axis = 0; axis < D; axis += 2) attach_walls(plan, inner, axis, false);
    plan.enclosure = {bin, {flatten<D>(-inner), flatten<D>(inner)}};
}

/// A hollow kinematic box that turns about z, and a lattice inside it.
template <int D>
void add_filled_drum(Blueprint<D>& plan, Vec3 inner, Counts standard, float size,
                     const std::vector<std::uint32_t>& shapes) {
    const Counts counts{grown(standard.x, size, D), grown(standard.y, size, D),
                        D == 2 ? 1 : grown(standard.z, size, D)};
    inner.x = inner.y = inner.x * static_cast<float>(counts.x) / static_cast<float>(standard.x);
    inner.z = inner.z * static_cast<float>(counts.z) / static_cast<float>(standard.z);

    BodyPlan<D> body{.type = BodyType::Kinematic};
    if constexpr (D == 2) {
        body.angular_velocity = drum_speed;
    } else {
        body.angular_velocity.z = drum_speed;
    }
    const std::uint32_t drum = plan.add_body(body);
    for (int axis = 0; axis < D; ++axis) attach_walls(plan, inner, axis, true);
    plan.enclosure = {drum, {flatten<D>(-inner), flatten<D>(inner)}};
    add_lattice(plan, counts, 1 - inner.y, shapes);
}

template <int D>
void join_midway(Blueprint<D>& plan, JointPlan<D> joint) {
    joint.anchor = (plan.bodies[joint.body_a].position + plan.bodies[joint.body_b].position) / 2;
    plan.joints.push_back(joint);
}

/// A grid of pyramids of unit boxes, each one box deep, 12 apart in x and 4 in z.
template <int D>
Blueprint<D> pyramid_grid(Counts grid, int base) {
    constexpr float pitch_x = 12;
    constexpr float pitch_z = 4;
    Blueprint<D> plan;
    add_ground(plan, pitch_x * centred(grid.x - 1, grid.x) + static_cast<float>(base) / 2,
               pitch_z * centred(grid.z - 1, grid.z));
    const std::uint32_t box = add_box(plan, {0.5f, 0.5f, 0.5f});
    for (int i = 0; i < grid.x * grid.z; ++i) {
        const Vec3 origin{pitch_x * centred(i % grid.x, grid.x), 0.5f, pitch_z * centred(i / grid.x, grid.z)};
        for (int row = 0; row < base; ++row) {
            for (int column = 0; column < base - row; ++column) {
                const Vec3 place{centred(column, base - row), static_cast<float>(row)};
                plan.add_body({.position = flatten<D>(origin + place)});
                plan.attach(box);
            }
        }
    }
    return plan;
}

template <int D>
Blueprint<D> pyramid(float size) {
    return pyramid_grid<D>({}, grown(D == 2 ? 100 : 60, size, 2));
}

template <int D>
Blueprint<D> pyramids(float size) {
    const Counts grid =
        D == 2 ? Counts{.x = grown(200, size, 1)} : Counts{.x = grown(20, size, 2), .z = grown(10, size, 2)};
    return pyramid_grid<D>(grid, 10);
}

/// Grows sideways only, so that the depth of the pile stays the same.
template <int D>
Blueprint<D> pile(float size) {
    const int across = grown(D == 2 ? 100 : 20, size, D - 1);
    Blueprint<D> plan;
    add_bin(plan, static_cast<float>(across) / 2 + 1);
    add_lattice(plan, D == 2 ? Counts{across, 50} : Counts{across, 10, across}, 1, add_mixed_shapes(plan));
    return plan;
}

template <int D>
Blueprint<D> drum(float size) {
    Blueprint<D> plan;
    add_filled_drum(plan, D == 2 ? Vec3{35, 35} : Vec3{12, 12, 5.5f}, D == 2 ? Counts{60, 50} : Counts{20, 15, 10},
                    size, {add_box(plan, {0.4f, 0.4f, 0.4f})});
    return plan;
}

template <int D>
Blueprint<D> small_drum(float size) {
    Blueprint<D> plan;
    add_filled_drum(plan, D == 2 ? Vec3{11, 11} : Vec3{6, 6, 3}, D == 2 ? Counts{20, 10} : Counts{10, 4, 5}, size,
                    add_mixed_shapes(plan));
    return plan;
}

/// A curtain of balls that hangs from its top row.
template <int D>
Blueprint<D> net(float size) {
    const int side = grown(100, size, 2);
    Blueprint<D> plan;
    const std::uint32_t ball = plan.add_shape(Ball<D>{0.4f});
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const std::uint32_t body = plan.add_body({.type = row == 0 ? BodyType::Static : BodyType::Dynamic,
                                                      .position = {centred(column, side), static_cast<float>(-row)},
                                                      .collides = false});
            plan.attach(ball);
            if (row == 0) continue;
            join_midway(plan, {.body_a = body - static_cast<std::uint32_t>(side), .body_b = body, .ball = true});
            if (column > 0) join_midway(plan, {.body_a = body - 1, .body_b = body, .ball = true});
        }
    }
    return plan;
}

/// Layers of short chains that fall across each other.
template <int D>
Blueprint<D> chains(float size) {
    constexpr int links = 8;
    const int layers = grown(10, size, 2);
    const int count = grown(50, size, 2);
    const auto start_of = [&](int chain, int layer) {
        const int column = D == 2 ? chain - count / 2 : chain % 5;
        const int row = chain / 5;
        return Vec3{6 * static_cast<float>(column) + 1.3f * static_cast<float>(layer % 4),
                    static_cast<float>(1 + layer),
                    0.5f * static_cast<float>(row) + 0.1f * static_cast<float>(layer % 3)};
    };
    Blueprint<D> plan;
    const Vec3 farthest = start_of(count - 1, 0);
    add_ground(plan, std::max(farthest.x, 24.0f) + 10, farthest.z);
    const std::uint32_t capsule = plan.add_shape(Capsule<D>{{-0.2f, 0}, {0.2f, 0}, 0.15f});
    for (int i = 0; i < layers * count; ++i) {
        for (int link = 0; link < links; ++link) {
            const Vec3 place = start_of(i % count, i / count) + Vec3{0.6f * static_cast<float>(link), 0};
            const std::uint32_t body = plan.add_body({.position = flatten<D>(place)});
            plan.attach(capsule);
            if (link > 0) join_midway(plan, {.body_a = body - 1, .body_b = body, .limit = {-0.7f, 0.7f}});
        }
    }
    return plan;
}

/// A loose deck on two piers, with boxes on it and as many pendulums under it. No two of its constraints can share a
/// colour.
template <int D>
Blueprint<D> hub(float size) {
    constexpr float underside = 3;
    const int count = grown(500, size, 1);
    const int columns = D == 2 ? count : grown(25, size, 2);
    const int rows = (count + columns - 1) / columns;
    const Vec3 half_deck{static_cast<float>(columns) / 2 + 2, 0.5f, static_cast<float>(rows) / 2 + 1};

    Blueprint<D> plan;
    add_ground(plan, half_deck.x, half_deck.z);
    const std::uint32_t pier = add_box(plan, {0.5f, underside / 2, half_deck.z});
    for (const float side : {-1.0f, 1.0f}) {
        plan.add_body({.type = BodyType::Static, .position = {side * (half_deck.x - 1), underside / 2}});
        plan.attach(pier);
    }
    const std::uint32_t deck = plan.add_body({.position = {0, underside + half_deck.y}});
    plan.attach(add_box(plan, half_deck));

    const std::uint32_t box = add_box(plan, {0.4f, 0.4f, 0.4f});
    const std::uint32_t bob = plan.add_shape(Ball<D>{0.25f});
    SceneRandom random;
    for (int i = 0; i < count; ++i) {
        const Vec<D> anchor = flatten<D>({centred(i % columns, columns), underside, centred(i / columns, rows)});
        plan.add_body({.position = anchor + Vec<D>{0, 2 * half_deck.y + 0.4f}});
        plan.attach(box);
        const std::uint32_t pendulum =
            plan.add_body({.position = anchor - Vec<D>{0, 1}, .linear_velocity = {random.uniform(-0.6f, 0.6f), 0}});
        plan.attach(bob);
        plan.joints.push_back({.body_a = deck, .body_b = pendulum, .anchor = anchor});
    }
    return plan;
}

}  // namespace

template <int D>
std::span<const BenchmarkScene<D>> benchmark_scenes() {
    static constexpr std::array scenes{
        BenchmarkScene<D>{"pyramid", pyramid<D>, 300, QualityMeasure::Drift},
        BenchmarkScene<D>{"pyramids", pyramids<D>, 100, QualityMeasure::Drift},
        BenchmarkScene<D>{"pile", pile<D>, 300, QualityMeasure::MeanHeight},
        BenchmarkScene<D>{"drum", drum<D>, 300},
        BenchmarkScene<D>{"small", small_drum<D>, 2000},
        BenchmarkScene<D>{"net", net<D>, 100, QualityMeasure::JointGap},
        BenchmarkScene<D>{"chains", chains<D>, 300, QualityMeasure::JointGap},
        BenchmarkScene<D>{"hub", hub<D>, 300, QualityMeasure::JointGap},
    };
    return scenes;
}

template std::span<const BenchmarkScene<2>> benchmark_scenes<2>();
template std::span<const BenchmarkScene<3>> benchmark_scenes<3>();

}  // namespace strobe::scenes

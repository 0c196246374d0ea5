#include "scenes/benchmark_scenes.hpp"

#include "scenes/blueprint_props.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace strobe::scenes {
namespace {

constexpr float wall_half_thickness = 1;
constexpr float bin_height = 70;
constexpr float drum_speed = 0.4f;  // rad/s
constexpr float terrain_cell = 0.5f;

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

template <int D>
float terrain_height(const Position<D>& at) {
    if constexpr (D == 2) {
        return sine(0.3f * at.x);
    } else {
        return sine(0.3f * at.x) * cosine(0.3f * at.z);
    }
}

template <int D>
Blueprint<D> terrain(float size) {
    Blueprint<D> plan;
    plan.ground_height = terrain_height<D>;
    plan.add_body({.type = BodyType::Static});
    // A small one keeps a margin for bodies to roll in.
    const int cells = std::max(grown(D == 2 ? 2048 : 256, size, D - 1), 128);
    if constexpr (D == 2) {
        ChainPoints chain;
        for (int i = 0; i <= cells; ++i) {
            const float x = terrain_cell * centred(i, cells + 1);
            chain.points.emplace_back(x, terrain_height<2>({x, 0}));
        }
        plan.attach(plan.add_shape(std::move(chain)));
    } else {
        plan.attach(plan.add_shape(terrain_mesh(cells, cells)));
    }
    const int across = grown(D == 2 ? 500 : 32, size, D - 1);
    add_lattice(plan, D == 2 ? Counts{across, 4} : Counts{across, 2, across}, 2, add_mixed_shapes(plan), 1.5f);
    return plan;
}

/// Static blocks, with a sleeping box on one in `blocks_per_box`. Their rows lie above each other in 2D.
template <int D>
Blueprint<D> city_blocks(float size, int blocks_per_box) {
    constexpr float pitch = 3;
    constexpr float row_pitch = D == 2 ? 6 : 3;
    constexpr int standard_columns = D == 2 ? 1000 : 400;
    constexpr int standard_rows = D == 2 ? 100 : 250;
    const int columns = grown(standard_columns, size, 2);
    const int rows = grown(standard_rows, size, 2);

    Blueprint<D> plan;
    plan.sleeping = true;
    const std::uint32_t block = add_box(plan, {1, 0.5f, 1});
    const std::uint32_t box = add_box(plan, {0.5f, 0.5f, 0.5f});
    for (int i = 0; i < columns * rows; ++i) {
        const int row = i / columns;
        Position<D> top{pitch * centred(i % columns, columns), 0};
        top[D - 1] = row_pitch * (D == 2 ? static_cast<float>(row) : centred(row, rows));
        plan.add_body({.type = BodyType::Static, .position = top - Vec<D>{0, 0.5f}});
        plan.attach(block);
        if (i % blocks_per_box != 0) continue;
        plan.add_body({.position = top + Vec<D>{0, 0.5f}});
        plan.attach(box);
    }
    plan.enclosure = {0, {flatten<D>({-infinity, 0.5f, -infinity}), flatten<D>({infinity, infinity, infinity})}};

    const float width = static_cast<float>(columns) / standard_columns;
    const float depth = static_cast<float>(rows) / standard_rows;
    plan.rays = {.count = 10'000,
                 .origin = {0, 3},
                 .origin_spread = vec<D>((D == 2 ? 1400 : 500) * width, 0, 300 * depth),
                 .rows = D == 2 ? rows : 1,
                 .row_pitch = row_pitch,
                 .translation = {0, D == 2 ? 0.0f : -5.0f},
                 .translation_spread = vec<D>(50, D == 2 ? 20 : 0, 50)};
    return plan;
}

template <int D>
Blueprint<D> still_city(float size) {
    return city_blocks<D>(size, 5);
}

/// The traffic starts where rays would: anywhere over the city, 3 above the tops.
template <int D>
void add_traffic(Blueprint<D>& plan, RayPlan<D> starts, float size) {
    plan.rays = {};
    starts.count = grown(200, size, 1);
    const std::uint32_t box = add_box(plan, {0.5f, 0.5f, 0.5f});
    SceneRandom random;
    for (const Ray<D>& start : starts.next_round(random)) {
        plan.add_body({.type = BodyType::Kinematic, .position = start.origin, .linear_velocity = {10, 0}});
        plan.attach(box);
    }
}

template <int D>
Blueprint<D> city(float size) {
    Blueprint<D> plan = still_city<D>(size);
    add_traffic(plan, plan.rays, size);
    return plan;
}

/// The city with ten times the static bodies, as many sleeping ones, and the very same traffic.
template <int D>
Blueprint<D> metropolis(float size) {
    const RayPlan<D> starts = still_city<D>(size).rays;
    Blueprint<D> plan = city_blocks<D>(10 * size, 50);
    add_traffic(plan, starts, size);
    return plan;
}

/// A pile of crosses. Each is a box with a ball, a capsule or a box at every step of its arms: 9 colliders, or 13.
template <int D>
Blueprint<D> compounds(float size) {
    constexpr float pitch = 2;
    constexpr float link = 0.35f;
    const int across = grown(D == 2 ? 50 : 9, size, D - 1);
    Blueprint<D> plan;
    plan.contacts_per_body = 24;
    add_bin(plan, pitch * static_cast<float>(across) / 2 + 1);
    const std::uint32_t box = add_box(plan, {0.175f, 0.175f, 0.175f});
    const std::array tips{plan.add_shape(Ball<D>{0.2f}), plan.add_shape(Capsule<D>{{-0.05f, 0}, {0.05f, 0}, 0.15f}),
                          box};

    Blueprint<D> places;
    add_lattice(places, D == 2 ? Counts{across, 16} : Counts{across, 6, across}, 1.5f, {0, 1, 2}, pitch);
    for (const BodyPlan<D>& place : places.bodies) {
        plan.add_body({.position = place.position});
        plan.attach(box);
        for (int arm = 0; arm < 2 * D; ++arm) {
            Vec<D> step;
            step[arm / 2] = arm % 2 == 0 ? link : -link;
            plan.attach(box, step);
            plan.attach(tips[places.colliders_of(place).front().shape], 2 * step);
        }
    }
    return plan;
}

/// Points spread evenly round an ellipse, or by the golden angle over an ellipsoid, so that each is a vertex.
template <int D>
HullPoints<D> rounded_hull(int vertices, const Vec3& radii) {
    constexpr float golden_angle = 2.3999632f;
    HullPoints<D> hull;
    for (int i = 0; i < vertices; ++i) {
        const float z = D == 2 ? 0 : 2 * centred(i, vertices) / static_cast<float>(vertices);
        const float angle = static_cast<float>(i) * (D == 2 ? 2 * pi / static_cast<float>(vertices) : golden_angle);
        const float ring = std::sqrt(1 - z * z);
        hull.points.push_back(vec<D>(radii.x * ring * cosine(angle), radii.y * ring * sine(angle), radii.z * z));
    }
    return hull;
}

template <int D, int Vertices>
Blueprint<D> hull_pile(float size) {
    const int across = grown(D == 2 ? 80 : 12, size, D - 1);
    Blueprint<D> plan;
    add_bin(plan, static_cast<float>(across) / 2 + 1);
    add_lattice(plan, D == 2 ? Counts{across, 25} : Counts{across, 7, across}, 1,
                {plan.add_shape(rounded_hull<D>(Vertices, {0.45f, 0.3f, 0.38f})),
                 plan.add_shape(rounded_hull<D>(Vertices, {0.35f, 0.45f, 0.3f}))});
    return plan;
}

template <int D, int Vertices>
constexpr BenchmarkScene<D> hull_scene(std::string_view name) {
    return {.name = name,
            .describe = hull_pile<D, Vertices>,
            .steps = 300,
            .quality = QualityMeasure::MeanHeight,
            .hull_vertices = Vertices};
}

}  // namespace

template <int D>
Blueprint<D> scattered_boxes(float size) {
    Blueprint<D> plan;
    plan.contacts_per_body = 0;
    const Counts counts = D == 2 ? Counts{grown(400, size, 2), grown(250, size, 2)}
                                 : Counts{grown(50, size, 3), grown(40, size, 3), grown(50, size, 3)};
    add_lattice(plan, counts, 0, {add_box(plan, {0.5f, 0.5f, 0.5f})}, 2);
    return plan;
}

MeshTriangles terrain_mesh(int columns, int rows) {
    MeshTriangles mesh;
    const auto stride = static_cast<std::uint32_t>(columns + 1);
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            Vec3 vertex = terrain_cell * Vec3{centred(column, columns + 1), 0, centred(row, rows + 1)};
            vertex.y = terrain_height<3>(vertex);
            const auto at = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.vertices.push_back(vertex);
            if (row == rows || column == columns) continue;
            mesh.indices.insert(mesh.indices.end(), {at, at + stride, at + 1, at + 1, at + stride, at + stride + 1});
        }
    }
    return mesh;
}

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
        BenchmarkScene<D>{"terrain", terrain<D>, 300},
        BenchmarkScene<D>{.name = "city", .describe = city<D>, .steps = 2000, .untimed_steps = 120},
        BenchmarkScene<D>{
            .name = "rays", .describe = still_city<D>, .steps = 50, .untimed_steps = 120, .times_rays = true},
    };
    return scenes;
}

template <int D>
std::span<const BenchmarkScene<D>> further_scenes() {
    static constexpr std::array scenes{
        BenchmarkScene<D>{"compounds", compounds<D>, 300, QualityMeasure::MeanHeight},
        hull_scene<D, (D == 2 ? 8 : 32)>("rocks"),
        hull_scene<D, (D == 2 ? 32 : 64)>("boulders"),
        BenchmarkScene<D>{.name = "metropolis", .describe = metropolis<D>, .steps = 2000, .untimed_steps = 120},
    };
    return scenes;
}

template Blueprint<2> scattered_boxes<2>(float);
template Blueprint<3> scattered_boxes<3>(float);
template std::span<const BenchmarkScene<2>> further_scenes<2>();
template std::span<const BenchmarkScene<3>> further_scenes<3>();
template std::span<const BenchmarkScene<2>> benchmark_scenes<2>();
template std::span<const BenchmarkScene<3>> benchmark_scenes<3>();

}  // namespace strobe::scenes

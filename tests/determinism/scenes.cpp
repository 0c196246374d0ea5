// This file is also compiled with -ffast-math, and run in other rounding modes. So all of its arithmetic is exact:
// small whole numbers and binary fractions. Whatever must be rounded is a literal, or is left to the engine.

#include "scenes.hpp"

#include <array>
#include <optional>
#include <vector>

#include "scenes/decay.hpp"
#include "scenes/layout.hpp"

namespace strobe::test {
namespace {

using strobe::scenes::vec;

/// Draw at most once in a call's arguments, whose order of evaluation differs between compilers.
class Dice {
public:
    /// A multiple of 1/256 from -1 to 1.
    float number() {
        state_ = 1664525U * state_ + 1013904223U;
        return static_cast<float>(static_cast<int>(state_ >> 23U) - 256) * 0x1p-8f;
    }
    template <int D>
    Vec<D> vector(float reach) {
        Vec<D> drawn;
        for (int axis = 0; axis < D; ++axis) drawn[axis] = number() * reach;
        return drawn;
    }
    template <int D>
    Angular<D> spin(float reach) {
        if constexpr (D == 2) {
            return number() * reach;
        } else {
            return vector<3>(reach);
        }
    }
    template <int D>
    Rotation<D> rotation() {
        const float angle = number() * 4;
        if constexpr (D == 2) {
            return Rotation2::from_angle(angle);
        } else {
            return Rotation3::from_axis_angle(vector<3>(1), angle);
        }
    }

private:
    std::uint32_t state_ = 1;
};

constexpr float real(int number) {
    return static_cast<float>(number);
}

/// Place `index` of a lattice that is `side` wide in x and z, or `side` squared in 2D, and grows upwards from y = 0.
template <int D>
Position<D> lattice(int index, int side, float spacing) {
    const int width = D == 2 ? side * side : side;
    const int x = index % width - width / 2;
    const int y = index / (side * side);
    const int z = index / side % side - side / 2;
    return vec<D>(real(x), real(y), real(z)) * spacing;
}

template <int D>
Box<D> box(float x, float y, float z) {
    return {vec<D>(x, y, z)};
}

template <int D>
BodyId add(World<D>& world, const std::type_identity_t<Shape<D>>& shape, const BodyDef<D>& body,
           const ColliderDef<D>& collider = {}) {
    const BodyId id = world.create_body(body);
    world.create_collider(id, shape, collider);
    return id;
}

/// Its top is at y = 0.
template <int D>
void add_floor(World<D>& world) {
    add(world, box<D>(2048, 1, 64), {.type = BodyType::Static, .position = {0, -1}});
}

template <int D>
std::vector<Shape<D>> convex_shapes(Dice& dice) {
    std::array<Vec<D>, 16> cloud;
    for (Vec<D>& point : cloud) point = dice.vector<D>(0.375f);
    std::vector<Shape<D>> shapes{Ball<D>{0.375f}, Capsule<D>{{-0.25f, 0}, {0.25f, 0}, 0.25f},
                                 box<D>(0.375f, 0.25f, 0.3f), *Hull<D>::from_points(cloud)};
    if constexpr (D == 3) shapes.insert(shapes.end(), {Cylinder{0.25f, 0.375f}, Cone{0.375f, 0.25f}});
    return shapes;
}

/// Bumpy ground around y = -1.
void add_terrain(World2& world, Dice& dice) {
    std::vector<Vec2> points;
    for (int x = -64; x <= 64; ++x) points.emplace_back(real(x), dice.number() / 4);
    add(world, *Chain::from_points(points), {.type = BodyType::Static, .position = {0, -1}});
}

/// A height field where x is positive, and its mirror image as a mesh.
void add_terrain(World3& world, Dice& dice) {
    constexpr int side = 17;
    std::array<float, std::size_t{side} * side> heights{};
    for (float& height : heights) height = dice.number() / 4;
    const HeightField field = *HeightField::from_heights(heights, side, side, {1, 1, 1});
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (int part = 0; part < field.part_count(); ++part) {
        for (const Vec3& corner : field.part(part).value_or(HeightField::Corners{})) {
            indices.push_back(static_cast<std::uint32_t>(vertices.size()));
            vertices.push_back(corner);
        }
    }
    const BodyDef3 ground{.type = BodyType::Static, .position = {0, -1, -8}};
    add(world, field, ground);
    add(world, Mesh::from_triangles(vertices, indices)->scaled({-1, 1, 1}), ground);
}

/// Bodies of every shape and surface, thrown down on terrain among a paddle, a conveyor, a ledge and a sensor.
template <int D>
World<D>& create_heap(Run<D>& run, int count) {
    World<D>& world = run.create_world({
        .filter_pair = [](const ColliderPair& pair) { return pair.user_data_a + pair.user_data_b != 101; },
        .edit_contact = [](ContactEdit<D>& contact) { contact.friction = 0.1f; },
    });
    Dice dice;
    add_terrain(world, dice);
    add(world, box<D>(2, 0.125f, 2), {.type = BodyType::Kinematic, .angular_velocity = dice.spin<D>(2)});
    add(world, box<D>(1, 0.25f, 4), {.type = BodyType::Static, .position = {4, -0.5f}},
        {.material = {.surface_velocity = {2, 0}}});
    add(world, box<D>(1, 0.0625f, 4), {.type = BodyType::Static, .position = {-3, 1}}, {.one_way = Vec<D>{0, 1}});
    add(world, Ball<D>{2}, {.type = BodyType::Static, .position = {1, 1}}, {.sensor = true});

    const std::vector<Shape<D>> shapes = convex_shapes<D>(dice);
    for (int i = 0; i < count; ++i) {
        const BodyDef<D> def{.position = lattice<D>(i, 8, 0.875f) + Vec<D>{0, 0.5f},
                             .rotation = dice.rotation<D>(),
                             .linear_velocity = dice.vector<D>(1) + Vec<D>{0, i % 3 == 0 ? -20.0f : -3.0f},
                             .angular_velocity = dice.spin<D>(4),
                             .linear_damping = i % 7 == 0 ? 0.3f : 0,
                             .angular_damping = i % 7 == 1 ? 0.3f : 0,
                             .locks = i % 29 == 0 ? AxisLocks::rotation() : AxisLocks{},
                             .bullet = i % 9 == 0};
        const BodyId body =
            add(world, shapes[static_cast<std::size_t>(i) % shapes.size()], def,
                {.material = {.restitution = i % 7 == 2 ? 0.6f : 0, .rolling_resistance = i % 7 == 3 ? 0.1f : 0},
                 .user_data = static_cast<std::uint64_t>(i),
                 .edits_contacts = i % 11 == 0});
        if (i % 13 == 0) world.create_collider(body, Ball<D>{0.2f}, {.pose = {.position = {0.25f, 0.25f}}});
    }
    return world;
}

template <int D>
void play_heap(Run<D>& run) {
    World<D>& world = create_heap(run, 320);
    run.step(40);
    world.explode({.radius = 2, .falloff = 2, .impulse_per_area = D == 2 ? 5.0f : 4000.0f});
    run.step(10);
}

template <int D>
void play_queries(Run<D>& run) {
    const World<D>& world = create_heap(run, 192);
    run.step(4);
    const auto take_hit = [&](const Hit<D>& hit) { run.digest(hit.collider, hit.point, hit.normal, hit.fraction); };
    const auto take_overlap = [&](const Overlap<D>& overlap) { run.digest(overlap.collider); };

    Dice dice;
    std::vector<Ray<D>> rays(512);
    for (Ray<D>& ray : rays) ray = {dice.vector<D>(4) + Vec<D>{0, 6}, dice.vector<D>(4) + Vec<D>{0, -12}};
    std::vector<std::optional<Hit<D>>> hits(rays.size());
    world.cast_rays(rays, hits);
    for (const std::optional<Hit<D>>& hit : hits) take_hit(hit.value_or(Hit<D>{}));

    const std::vector<Shape<D>> shapes = convex_shapes<D>(dice);
    for (std::size_t i = 0; i < 40; ++i) {
        const Shape<D>& shape = shapes[i % shapes.size()];
        const Pose<D> pose{dice.vector<D>(3), dice.rotation<D>()};
        const Vec<D> way = dice.vector<D>(4);
        const Vec<D> reach = vec<D>(1, 1, 1);
        run.note("ray hits", world.cast_ray_all(pose.position, way, take_hit));
        run.note("shape hits", world.cast_shape_all(shape, pose, way, take_hit));
        run.note("point overlaps", world.overlap_point(pose.position, take_overlap));
        run.note("box overlaps", world.overlap_box({pose.position - reach, pose.position + reach}, take_overlap));
        run.note("shape overlaps", world.overlap_shape(shape, pose, take_overlap));
        const ClosestPoint<D> closest = world.closest_point(pose.position).value_or(ClosestPoint<D>{});
        run.digest(closest.collider, closest.point, closest.distance);
        // The library's own arithmetic, which games are told that they can trust.
        run.digest((pose * pose).inverse() * way.normalized(), pose.rotation.angle(), dot(way, closest.normal));
    }
}

template <int D>
void play_rollback(Run<D>& run) {
    World<D>& world = create_heap(run, 192);
    Snapshot<D> snapshot;
    for (std::size_t round = 0; round < 3; ++round) {
        run.step(4);
        world.save(snapshot);
        std::array<std::uint64_t, 2> futures{};
        for (std::uint64_t& future : futures) {
            world.restore(snapshot);
            world.destroy(world.bodies()[20 + round]);
            run.digest(add(world, Ball<D>{}, {.position = {0, 2}}));
            run.step(3);
            future = world.state_hash();
        }
        run.note("futures that differed", futures[0] != futures[1]);
    }
}

/// The bytes are the same on every platform, so what one writes, any other continues and replays.
template <int D>
void play_bytes(Run<D>& run) {
    World<D>& world = create_heap(run, 64);
    run.step(10);
    Snapshot<D> snapshot;
    world.save(snapshot);
    const std::vector<std::byte> saved = snapshot.to_bytes();
    world.start_recording();
    world.destroy(world.bodies()[20]);
    run.step(10);
    const std::uint64_t future = world.state_hash();
    const std::vector<std::byte> recorded = world.recording().to_bytes();
    for (const std::vector<std::byte>* bytes : {&saved, &recorded}) {
        for (const std::byte byte : *bytes) run.digest(std::to_integer<std::uint64_t>(byte));
    }

    Replay<D> replay(*Recording<D>::from_bytes(recorded));
    while (replay.step()) run.note("replayed steps", 1);
    run.note("futures that differed", replay.first_difference() || replay.world().state_hash() != future);
    create_heap(run, 0).restore(*Snapshot<D>::from_bytes(saved));
    world.destroy(world.bodies()[20]);
    run.step(10);
    run.note("futures that differed", world.state_hash() != future);
}

/// An L, cut from its outline or from the mesh of its prism.
template <int D>
Compound<D> bracket() {
    constexpr std::array<Vec2, 6> outline{
        {{0, 0}, {0.75f, 0}, {0.75f, 0.25f}, {0.25f, 0.25f}, {0.25f, 0.75f}, {0, 0.75f}}};
    if constexpr (D == 2) {
        return *Compound2::from_outline(outline);
    } else {
        std::vector<Vec3> vertices;
        std::vector<std::uint32_t> indices;
        for (std::uint32_t i = 0; i < 12; i += 2) {
            for (const float z : {0.0f, 0.5f}) vertices.emplace_back(outline[i / 2].x + z / 4, outline[i / 2].y, z);
            const std::uint32_t next = (i + 2) % 12;
            indices.insert(indices.end(), {i, next, next + 1, i, next + 1, i + 1, 0, next, i, 1, i + 1, next + 1});
        }
        return *Compound3::from_mesh(vertices, indices);
    }
}

/// Compounds and tapered, rounded and mirrored shapes, thrown on a grid that is dug away, above a plane.
template <int D>
void play_props(Run<D>& run) {
    World<D>& world = run.create_world();
    Dice dice;
    GridCell<D> size{};
    size.fill(D == 2 ? 128 : 16);
    size[1] = 2;
    std::vector<std::uint8_t> cells(D == 2 ? 256 : 512);
    for (std::uint8_t& cell : cells) cell = dice.number() > -0.5f ? 1 : 0;
    const BodyId ground = add(world, *Grid<D>::from_cells(size, cells, 0.5f),
                              {.type = BodyType::Static, .position = vec<D>(D == 2 ? -32 : -4, -1, -4)});
    add(world, Plane<D>{}, {.type = BodyType::Static, .position = {0, -1}});
    const Hull<D> hull = *convex_shapes<D>(dice)[3].template get_if<Hull<D>>();
    std::vector<Shape<D>> shapes{bracket<D>(), TaperedCapsule<D>{0.125f, 0.125f, 0.25f},
                                 Box<D>{vec<D>(0.375f, 0.25f, 0.25f), 0.125f},
                                 hull.scaled(vec<D>(-1, 0.5f, 1)).rounded(0.0625f)};
    if constexpr (D == 3) shapes.emplace_back(TaperedCylinder{0.25f, 0.125f, 0.375f});
    for (int i = 0; i < 96; ++i) {
        const BodyDef<D> def{.position = lattice<D>(i, 6, 1.25f) + Vec<D>{0, 1},
                             .rotation = dice.rotation<D>(),
                             .linear_velocity = {0, -12}};
        add(world, shapes[static_cast<std::size_t>(i) % shapes.size()], def, {.material = {.static_friction = 1}});
    }
    run.step(15);
    for (int x = 0; x < size[0]; ++x) world.collider(world.body(ground).colliders().front()).set_cell({x, 1}, 0);
    run.step(10);
}

/// Joins two bodies by the joint numbered `kind`, with its limit, motor and spring in use.
template <int D>
void join(World<D>& world, int kind, BodyId a, BodyId b, const Position<D>& anchor) {
    constexpr Range limit{-0.125f, 0.25f};
    constexpr Motor drive{.speed = 1, .max_force = 50};
    constexpr Motor servo{.max_force = 500, .target = 0.2f, .hertz = 3};
    constexpr Spring spring{.hertz = 4, .damping_ratio = 0.3f};
    const auto create = [&](auto def) {
        def.body_a = a;
        def.body_b = b;
        world.create_joint(def, anchor);
    };
    switch (kind % (D == 2 ? 7 : 9)) {
        case 0: return create(HingeJointDef<D>{.limit = limit, .motor = drive, .spring = spring});
        case 1: return create(HingeJointDef<D>{});
        case 2: return create(SliderJointDef<D>{.limit = limit, .motor = servo, .spring = spring});
        case 3: return create(DistanceJointDef<D>{.limit = {0.125f, 0.5f}, .motor = drive, .spring = spring});
        case 4: return create(WeldJointDef<D>{});
        case 5:
            return create(WheelJointDef<D>{
                .limit = limit, .motor = drive, .spring = spring, .steering_limit = limit, .steering = servo});
        case 6: return create(TargetJointDef<D>{.max_force = 5000, .max_torque = 20});
        default: break;
    }
    if constexpr (D == 3) {
        constexpr AxisDef driven{limit, servo, spring};
        if (kind % 9 == 7) {
            create(BallJointDef{.swing_limit = 0.3f, .twist_limit = limit, .motor = {.max_torque = 20, .hertz = 2}});
        } else {
            create(SixDofJointDef{.linear = {driven, {}, {.limit = {}}}, .angular = {driven, driven, {.limit = {}}}});
        }
    }
}

/// Chains of every kind of joint swing down from the world. Some take extra substeps, and some tear off.
template <int D>
void play_joints(Run<D>& run) {
    World<D>& world = run.create_world();
    Dice dice;
    for (int chain = 0; chain < 48; ++chain) {
        Position<D> at{0, real(8 * chain)};
        BodyId last = add(world, Ball<D>{0.25f}, {.position = at, .substeps = chain % 16 == 0 ? 7 : 0});
        world.create_joint(WeldJointDef<D>{.body_b = last, .break_force = chain % 8 == 1 ? 1 : 1e30f}, at);
        for (int link = 0; link < 8; ++link) {
            const Position<D> anchor = at + Vec<D>{0.5f, 0};
            at = at + Vec<D>{1, 0};
            const BodyId next =
                add(world, box<D>(0.375f, 0.125f, 0.25f),
                    {.position = at, .linear_velocity = dice.vector<D>(2), .angular_velocity = dice.spin<D>(4)});
            join(world, chain + link, last, next, anchor);
            last = next;
        }
    }
    run.step(30);
    for (const JointId joint : world.joints()) run.digest(world.joint(joint).force());
}

/// One large island, solved colour by colour, on a tray that touches more bodies than there are colours.
template <int D>
void play_tray(Run<D>& run) {
    World<D>& world = run.create_world();
    add_floor(world);
    add(world, box<D>(D == 2 ? 80 : 8, 0.25f, 8), {.position = {0, 0.25f}});
    for (int i = 0; i < (D == 2 ? 1152 : 576); ++i) {
        const Vec<D> stagger{i / 144 % 2 == 0 ? 0 : 0.375f, 1};
        add(world, box<D>(0.46875f, 0.5f, 0.46875f), {.position = lattice<D>(i, 12, 1) + stagger});
    }
    run.step(10);
}

/// Enough small stacks to be packed into groups. They fall asleep, and some are woken.
template <int D>
void play_stacks(Run<D>& run) {
    World<D>& world = run.create_world();
    add_floor(world);
    constexpr int side = D == 2 ? 33 : 23;
    for (int i = 0; i < 2 * side * side; ++i) {
        const Shape<D> shape = i < side * side ? Shape<D>(box<D>(0.5f, 1, 0.5f)) : Shape<D>(Ball<D>{1});
        add(world, shape,
            {.position = lattice<D>(i % (side * side), side, 2.5f) + Vec<D>{0, i < side * side ? 1.0f : 3.0f}});
    }
    run.step(6);
    // Longer steps reach the time to sleep sooner.
    for (int i = 0; i < 10; ++i) world.step(1.0f / 30);
    run.step(10);
    world.explode({.radius = 8, .impulse_per_area = D == 2 ? 2.0f : 2000.0f});
    run.step(6);
}

/// What soft springs cannot hold: a heavy load on a column and on a wall, and a deep pyramid of small cubes.
template <int D>
void play_loads(Run<D>& run) {
    World<D>& world = run.create_world();
    add_floor(world);
    const auto add_pyramid = [&](float x, int rows, float size) {
        for (int row = 0; row < rows; ++row) {
            for (int i = row; i < rows; ++i) {
                const Vec<D> place{real(2 * i - row - rows + 1) / 2, real(row) + 0.5f};
                add(world, box<D>(size / 2, size / 2, size / 2), {.position = Vec<D>{x, 0} + place * size});
            }
        }
    };
    add_pyramid(0, 24, 0.03125f);
    add_pyramid(16, 14, 1);
    for (int i = 0; i < 14; ++i)
        add(world, box<D>(0.5f, 0.5f, 0.5f), {.position = {real(i % 2) / 64 - 16, real(i) + 0.5f}});
    for (const float x : {-16.0f, 16.0f})
        world.body(add(world, box<D>(0.5f, 0.5f, 0.5f), {.position = {x, 14.75f}})).set_mass(D == 2 ? 512 : 524288);
    run.step(30);
}

/// A crowd walks, jumps and crouches its way through the heap, and is rewound once.
template <int D>
void play_characters(Run<D>& run) {
    World<D>& world = create_heap(run, 192);
    for (int i = 0; i < 24; ++i) {
        const float x = D == 2 ? real(3 * i - 36) : real(i % 6 * 2 - 5);
        const int row = i / 6;
        world.create_character(
            {.position = vec<D>(x, 3.5f, real(row * 2 - 3)), .height = 1.5f, .up = {i % 8 == 7 ? 0.25f : 0, 1}});
    }
    Dice dice;
    Snapshot<D> snapshot;
    for (int step = 0; step < 48; ++step) {
        if (step == 20) world.save(snapshot);
        if (step == 24) world.restore(snapshot);
        for (const CharacterId id : world.characters()) {
            const Character<D> character = world.character(id);
            const bool jumps = character.is_grounded() && dice.number() > 0.875f;
            Vec<D> velocity = dice.vector<D>(4) + Vec<D>{id.index % 2 == 0 ? 5.0f : -5.0f, 0};
            velocity.y = jumps ? 20 : -12;
            if (step % 8 == 7) run.note("changes of height", character.set_height(step % 16 == 7 ? 1 : 1.5f));
            character.move(velocity, 1.0f / 60);

            const CharacterContact<D> ground = character.ground().value_or(CharacterContact<D>{});
            run.digest(character.position(), character.velocity(), ground.collider, ground.normal, ground.velocity);
            run.note("moves on the ground", character.is_grounded());
            run.note("moves into walls", character.wall().has_value());
        }
        run.step(1);
    }
}

/// Cars with each kind of cast, a motorcycle and a tank, over a bump.
template <int D>
void add_vehicles(World<D>& world) {
    for (int i = 0; i < 48; ++i) {
        const bool is_motorcycle = D == 3 && i % 4 == 2;
        std::vector<WheelDef<D>> wheels;
        for (int wheel = 0; wheel < (D == 2 || is_motorcycle ? 2 : 4); ++wheel) {
            const float z = is_motorcycle ? 0 : wheel < 2 ? -0.75f : 0.75f;
            const bool is_front = wheel % 2 == 0;
            wheels.push_back({vec<D>(is_front ? 1 : -1, -0.375f, z), 0.375f, is_front ? 0.5f : 0});
        }
        const float x = real(64 + 8 * i);
        add(world, Ball<D>{}, {.type = BodyType::Static, .position = vec<D>(x + 1.5f, -0.375f, 0.625f)});
        const BodyId body = add(world, box<D>(1.5f, 0.25f, 0.5f), {.position = {x, 0.75f}, .linear_velocity = {2, 0}});
        world.create_vehicle({.body = body,
                              .wheels = wheels,
                              .tracked = i % 4 == 3,
                              .cast = i % 3 == 0 ? WheelCast::Shape : WheelCast::Ray});
    }
}

template <int D>
void add_pond(World<D>& world, Dice& dice) {
    const std::array<Wave<D>, 2> waves{{{0.25f, 8}, {0.125f, 3, vec<D>(-1, 0, 0.5f), 1}}};
    add(world, box<D>(28, 2, 8), {.type = BodyType::Static, .position = {0, 2}},
        {.fluid = Fluid<D>{.flow = {0.5f, 0}, .waves = waves}});
    const std::vector<Shape<D>> shapes = convex_shapes<D>(dice);
    for (int i = 0; i < 49; ++i) {
        add(world, shapes[static_cast<std::size_t>(i) % shapes.size()],
            {.position = lattice<D>(i, 7, 1) + Vec<D>{0, 4}, .rotation = dice.rotation<D>()},
            {.density = D == 2 ? 0.5f : 500});
    }
}

/// A gear, a pulley and a path.
template <int D>
void add_machines(World<D>& world, float x) {
    const auto weight = [&](float offset) {
        return add(world, box<D>(0.25f, 0.5f, 0.25f), {.position = {x + offset, 32}});
    };
    const JointId driver = world.create_joint(HingeJointDef<D>{.body_b = weight(0), .motor = {8, 4096}}, {x, 32});
    const JointId driven = world.create_joint(HingeJointDef<D>{.body_b = weight(2)}, {x + 2, 32.25f});
    world.create_joint(GearJointDef<D>{driver, driven, 0.375f});
    world.create_joint(PulleyJointDef<D>{
        .body_a = weight(4), .body_b = weight(6), .pulley_a = {x + 4.5f, 36}, .pulley_b = {x + 6, 36}, .ratio = 1.5f});
    const std::array<Vec<D>, 4> loop{{{0, 0}, vec<D>(1, -2, 0.5f), {3, -1}, {2, 1}}};
    world.create_joint(PathJointDef<D>{
        .body_b = weight(8), .frame_a = {{x + 8, 32}}, .points = loop, .closed = true, .turns_with_path = true});
}

template <int D>
void control_systems(Run<D>& run, World<D>& world, Dice& dice) {
    for (const VehicleId id : world.vehicles()) {
        const Vehicle<D> vehicle = world.vehicle(id);
        const bool brakes = id.index % 5 == 4;
        vehicle.set_input({.throttle = brakes ? 0.0f : 1.0f, .brake = brakes ? 1.0f : 0.0f, .steer = dice.number()});
        const WheelState<D> wheel = vehicle.wheel(0);
        run.digest(vehicle.speed(), vehicle.engine_speed(), wheel.pose.position, wheel.load, wheel.longitudinal_slip);
        run.note("wheels on the ground", wheel.has_contact);
    }
    // A third stay limp, a third are driven, and a third follow.
    for (const RagdollId id : world.ragdolls()) {
        const Ragdoll<D> ragdoll = world.ragdoll(id);
        std::vector<Pose<D>> pose = ragdoll.pose();
        run.digest(pose.back().position, ragdoll.strength());
        pose[3].rotation = dice.rotation<D>();
        if (id.index % 3 == 1) ragdoll.drive_to(pose);
        if (id.index % 3 == 2) ragdoll.follow(pose);
    }
}

/// Vehicles, ragdolls, a pond and machines, which are rewound once by way of bytes.
template <int D>
void play_systems(Run<D>& run) {
    World<D>& world = run.create_world();
    Dice dice;
    add_floor(world);
    add_vehicles(world);
    add_pond(world, dice);
    const RagdollDef<D> person = RagdollDef<D>::humanoid();
    for (int i = 0; i < 6; ++i) {
        add_machines(world, real(16 * i));
        const Pose<D> pose{{real(-4 * i - 24), i == 0 ? 4.0f : 2.0f}, dice.rotation<D>()};
        world.ragdoll(world.create_ragdoll(person, pose)).set_strength(0.5f, 0.25f);
    }
    Snapshot<D> snapshot;
    for (int step = 0; step < 36; ++step) {
        if (step == 16) world.save(snapshot);
        if (step == 20) world.restore(*Snapshot<D>::from_bytes(snapshot.to_bytes()));
        control_systems(run, world, dice);
        run.step(1);
        run.note("driven bones", world.stats().ragdolls.driven_bone_count);
        run.note("facets in fluids", world.stats().fluids.facet_count);
    }
}

/// Platforms that treated subnormals differently would part here.
template <int D>
void play_decay(Run<D>& run) {
    World<D>& world = run.create_world({.sleeping = false});
    strobe::scenes::add_decaying_things(world);
    constexpr int steps_between_hashes = 100;
    for (int step = 0; step < strobe::scenes::decay_steps; step += steps_between_hashes) {
        for (int i = 1; i < steps_between_hashes; ++i) world.step(1.0f / 60);
        run.step(1);
    }
}

}  // namespace

template <int D>
std::span<const Scene<D>> scenes() {
    static constexpr std::array<Scene<D>, 12> all{{{"heap", play_heap<D>},
                                                   {"queries", play_queries<D>},
                                                   {"rollback", play_rollback<D>},
                                                   {"bytes", play_bytes<D>},
                                                   {"props", play_props<D>},
                                                   {"joints", play_joints<D>},
                                                   {"tray", play_tray<D>},
                                                   {"stacks", play_stacks<D>},
                                                   {"loads", play_loads<D>},
                                                   {"characters", play_characters<D>},
                                                   {"systems", play_systems<D>},
                                                   {"decay", play_decay<D>, true}}};
    return all;
}

template std::span<const Scene<2>> scenes();
template std::span<const Scene<3>> scenes();

}  // namespace strobe::test

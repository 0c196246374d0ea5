#include "scenes/faults.hpp"

#include "scenes/innocents.hpp"

#include <cmath>

namespace strobe::scenes {
namespace {

/// How long the fault has lasted before the coming step. Negative until it begins.
template <int D>
std::int64_t steps_of_fault(const World<D>& world, const FaultDef& def) {
    return world.stats().step_number - def.good_steps;
}

int scaled(int count, const FaultDef& def) {
    return static_cast<int>(static_cast<float>(count) * def.severity);
}

/// `misbehave(world, steps_of_fault, cured)` is called before each step, once the good steps are over.
template <int D, class Fault>
Script<D> among(const Tubs<D>& tubs, const FaultDef& def, const Fault& misbehave) {
    return {.before_step =
                [=](World<D>& world, const Controls& controls) {
                    tubs.rock(world);
                    const std::int64_t age = steps_of_fault(world, def);
                    if (age >= 0) misbehave(world, age, controls.action);
                },
            .is_see_through = Tubs<D>::is_wall};
}

/// A floor of 10 m by 4 m that is rough to a millimetre, cut into `cells` along its length.
template <int D>
auto rough_floor(int cells, SceneRandom random) {
    const float cell = 10 / static_cast<float>(cells);
    const int rows = D == 2 ? 1 : 2 * cells / 5 + 1;
    std::vector<Vec<D>> vertices;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column <= cells; ++column) {
            vertices.push_back(vec<D>(cell * static_cast<float>(column) - 5,
                                      random.uniform(0, 0.02f * std::fmin(cell, 0.05f)),
                                      cell * static_cast<float>(row) - 2));
        }
    }
    if constexpr (D == 2) {
        return *Chain::from_points(vertices);
    } else {
        const auto stride = static_cast<std::uint32_t>(cells + 1);
        std::vector<std::uint32_t> indices;
        for (std::uint32_t at = 0; at + stride < vertices.size(); ++at) {
            if ((at + 1) % stride == 0) continue;
            indices.insert(indices.end(), {at, at + stride, at + 1, at + 1, at + stride, at + stride + 1});
        }
        return *Mesh::from_triangles(vertices, indices);
    }
}

/// Static stones, strewn over the ground or, in 2D, buried in it.
template <int D>
void add_stones(World<D>& world, int count, const Filter& filter, SceneRandom random) {
    for (int i = 0; i < count; ++i) {
        const Position<D> place =
            D == 2 ? Vec<D>{0, -11} + random.within(vec<D>(45, 8.5f, 0)) : random.within(vec<D>(35, 0, 35));
        const float size = random.uniform(0.06f, 0.16f);
        add_body(world, box<D>(size, size, size),
                 {.type = BodyType::Static,
                  .position = place,
                  .rotation = roll<D>(random.uniform(0, pi)),
                  .name = numbered("stone", i + 1)},
                 {.filter = filter});
    }
}

/// A pyramid of at least `count` bricks, of which each rests on several, so that all are one island. Returns the top
/// one.
template <int D>
BodyId add_brick_pile(World<D>& world, float x, int count, SceneRandom& random) {
    constexpr float half = 0.3f;
    constexpr float pitch = 2.1f * half;
    const auto bricks_in_layer = [](int side) { return D == 2 ? side : side * side; };
    int layers = 0;
    for (int total = 0; total < count;) total += bricks_in_layer(++layers);

    BodyId brick;
    auto number = static_cast<int>(world.bodies().size());
    for (int side = layers; side > 0; --side) {
        const float y = half * static_cast<float>(2 * (layers - side) + 1);
        for (int i = 0; i < bricks_in_layer(side); ++i) {
            const Position<D> place = vec<D>(x + pitch * centred(i % side, side), y, pitch * centred(i / side, side));
            brick = add_body(
                world, box<D>(half, half, half),
                {.position = place + random.within(vec<D>(0.01f, 0, 0.01f)), .name = numbered("brick", number++)});
        }
    }
    return brick;
}

/// Steady motion, in which the eye catches a long frame.
template <int D>
Script<D> carousel(World<D>& world) {
    constexpr int arms = 12;
    const Position<D> hub{0, 5};
    add_ground(world);
    const BodyId wheel = add_body(
        world, Ball<D>{0.5f},
        {.type = BodyType::Kinematic, .position = hub, .angular_velocity = angular<D>({0, 0, 0.8f}), .name = "wheel"});
    for (int i = 0; i < arms; ++i) {
        const Vec<D> arm = roll<D>(2 * pi * static_cast<float>(i) / arms) * Vec<D>{3.2f, 0};
        world.create_collider(wheel, Capsule<D>{{}, arm, 0.06f});
        const BodyId cabin = add_body(
            world, box<D>(0.4f, 0.3f, 0.4f),
            {.position = hub + arm + Vec<D>{0, -0.45f}, .angular_damping = 3, .name = numbered("cabin", i + 1)});
        world.create_joint(HingeJointDef<D>{.body_a = wheel, .body_b = cabin}, hub + arm);
    }
    return {};
}

/// A grid about the origin, `side` points wide and one apart, that grows upwards.
template <int D>
Vec<D> grid_point(int index, int side) {
    const int layer = index / (D == 2 ? side : side * side);
    return vec<D>(centred(index % side, side), static_cast<float>(layer), centred(index / side % side, side));
}

}  // namespace

template <int D>
Script<D> dense_mesh(World<D>& world, const FaultDef& def) {
    const Position<D> middle = vec<D>(0, 0.05f, 1.2f);
    add_ground(world);
    const Tubs<D> tubs(world, def.innocents, def.seed);
    const float cells = D == 2 ? 20'000 * def.severity : 300 * std::sqrt(def.severity);
    const auto dense = rough_floor<D>(static_cast<int>(cells), SceneRandom(def.seed));
    const auto coarse = rough_floor<D>(10, SceneRandom(def.seed));
    const ColliderId floor = world.create_collider(
        world.create_body({.type = BodyType::Static, .position = middle, .name = "scanned floor"}), dense);
    const BodyId sledge =
        add_body(world, box<D>(1, 0.3f, 0.7f), {.enabled = false, .name = "sledge"}, {.material = {.friction = 0.05f}});

    return among(tubs, def, [=](World<D>& stepped, std::int64_t age, bool cured) {
        const auto& wanted = cured ? coarse : dense;
        const Shape<D> present = stepped.collider(floor).shape();
        if (present.template get_if<std::remove_const_t<decltype(dense)>>()->identity() != wanted.identity()) {
            stepped.collider(floor).set_shape(wanted);
        }
        const Body<D> body = stepped.body(sledge);
        if (age == 0) relaunch(body, middle + Vec<D>{0, 0.31f}, {2, 0});
        // It is hauled to and fro.
        const float goal = 3 * sine(static_cast<float>(age) * time_step);
        body.apply_force({body.mass() * (8 * (goal - body.position().x) - 4 * body.linear_velocity().x), 0});
    });
}

template <int D>
Script<D> huge_sensor(World<D>& world, const FaultDef& def) {
    constexpr Filter scenery{.category = 2};
    constexpr Filter sees_players{.mask = 4};
    add_ground(world);
    const Tubs<D> tubs(world, def.innocents, def.seed);
    add_stones(world, scaled(5000, def), scenery, SceneRandom(def.seed));
    const BodyId radar = add_body(world, Capsule<D>{{-0.8f, 0}, {0.8f, 0}, 0.4f},
                                  {.type = BodyType::Kinematic, .position = vec<D>(0, 3, 3), .name = "radar"});
    const ColliderId sensor = world.create_collider(radar, Ball<D>{1.5f}, {.sensor = true});

    return among(tubs, def, [=](World<D>& stepped, std::int64_t age, bool cured) {
        if (age == 0) stepped.collider(sensor).set_shape(Ball<D>{60});
        const Filter wanted = cured ? sees_players : Filter{};
        if (stepped.collider(sensor).filter() != wanted) stepped.collider(sensor).set_filter(wanted);
        stepped.body(radar).set_linear_velocity({4 * cosine(static_cast<float>(age) * time_step), 0});
    });
}

template <int D>
Script<D> overlapping_spawn(World<D>& world, const FaultDef& def) {
    constexpr std::int64_t period = 240;
    constexpr std::uint64_t debris = 1;
    constexpr float half = 0.15f;
    add_ground(world);
    const Tubs<D> tubs(world, def.innocents, def.seed);

    return among(tubs, def, [=](World<D>& stepped, std::int64_t age, bool cured) {
        if (age % period != 0) return;
        for (const BodyId id : stepped.bodies()) {
            if (stepped.body(id).user_data() == debris) stepped.destroy(id);
        }
        SceneRandom random(def.seed);
        for (int i = 0; i < scaled(300, def); ++i) {
            const Vec<D> offset =
                cured ? 3.2f * half * grid_point<D>(i, D == 2 ? 40 : 8) : random.within(vec<D>(0.5f, 0.5f, 0.5f));
            add_body(stepped, box<D>(half, half, half),
                     {.position = vec<D>(0, 1.5f, 3) + offset, .name = numbered("shard", i + 1), .user_data = debris});
        }
    });
}

template <int D>
Script<D> bullet_swarm(World<D>& world, const FaultDef& def) {
    constexpr std::int64_t period = 30;
    constexpr float speed = 200;
    add_ground(world);
    const Tubs<D> tubs(world, def.innocents, def.seed);
    const int count = scaled(400, def);
    std::vector<BodyId> pellets;
    pellets.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        pellets.push_back(add_body(world, Ball<D>{0.07f},
                                   {.bullet = true, .enabled = false, .name = numbered("pellet", i + 1)},
                                   {.density = 0.05f * ColliderDef<D>{}.density}));
    }

    return among(tubs, def, [=](World<D>& stepped, std::int64_t age, bool cured) {
        if (age % period != 0) return;
        SceneRandom random(def.seed + static_cast<std::uint32_t>(age));
        for (const BodyId pellet : pellets) {
            const Position<D> target = tubs.somewhere_inside(random);
            const Vec<D> path = Vec<D>{0, -4.5f} + random.within(vec<D>(1, 1, 1));
            if (!cured) {
                relaunch(stepped.body(pellet), target - path, speed * path.normalized());
                continue;
            }
            stepped.body(pellet).set_enabled(false);
            if (const auto hit = stepped.cast_ray(target - path, 2 * path, {.tag = "weapons/pellets"})) {
                stepped.body(hit->body).apply_impulse(speed * stepped.body(pellet).mass() * path.normalized(),
                                                      hit->point);
            }
        }
    });
}

template <int D>
Script<D> restless_motor(World<D>& world, const FaultDef& def) {
    add_ground(world);
    SceneRandom random(def.seed);
    const BodyId top = add_brick_pile(world, 0, def.innocents, random);
    const Position<D> hub = world.body(top).position() + vec<D>(0, 0.2f, 0.45f);
    for (const float side : {-1.0f, 1.0f}) add_brick_pile(world, side * (D == 2 ? 17.0f : 7.5f), 28, random);

    const BodyId windmill = world.create_body({.position = hub, .name = "windmill"});
    for (const float angle : {0.0f, pi / 2}) {
        world.create_collider(
            windmill, box<D>(1.3f, 0.12f, 0.03f),
            {.pose = {{}, roll<D>(angle)}, .density = 0.05f * ColliderDef<D>{}.density, .filter = {.mask = 0}});
    }
    const auto mount = [=](World<D>& in, BodyId base) {
        return in.create_joint(HingeJointDef<D>{.body_a = base, .body_b = windmill, .name = "windmill motor"},
                               in.body(windmill).position());
    };
    mount(world, top);

    return {.before_step = [=](World<D>& stepped, const Controls& controls) {
        if (steps_of_fault(stepped, def) < 0) return;
        JointId joint;  // The user may be holding it by another.
        for (const JointId id : stepped.body(windmill).joints()) {
            if (stepped.joint(id).kind() == JointKind::Hinge) joint = id;
        }
        if (const BodyId base = controls.action ? BodyId{} : top; stepped.joint(joint).body_a() != base) {
            stepped.destroy(joint);
            joint = mount(stepped, base);
        }
        const Motor motor{.speed = 1.5f, .max_force = 2 * stepped.body(windmill).mass()};
        if (stepped.joint(joint).hinge().motor() != motor) stepped.joint(joint).hinge().set_motor(motor);
    }};
}

template <int D>
Script<D> ray_storm(World<D>& world, const FaultDef& def) {
    constexpr int guard_count = 20;
    add_ground(world);
    const Tubs<D> tubs(world, def.innocents, def.seed);
    std::vector<Position<D>> eyes;
    for (int i = 0; i < guard_count; ++i) {
        const Position<D> place = vec<D>(0.75f * (static_cast<float>(i) - 9.5f), 0.9f, 2.5f);
        add_body(world, Capsule<D>{{0, -0.6f}, {0, 0.6f}, 0.3f},
                 {.type = BodyType::Kinematic, .position = place, .name = numbered("guard", i + 1)});
        eyes.push_back(place + Vec<D>{0, 0.7f});
    }
    const auto look = [tubs](const World<D>& seen, const Position<D>& eye, int rays, std::string_view tag) {
        SceneRandom random;
        for (int i = 0; i < rays; ++i) {
            static_cast<void>(seen.cast_ray(eye, tubs.somewhere_inside(random) - eye, {.tag = tag}));
        }
    };

    Script<D> script = among(tubs, def, [=](World<D>& stepped, std::int64_t age, bool cured) {
        for (std::size_t guard = 0; guard < eyes.size(); ++guard) {
            if (cured && guard != static_cast<std::size_t>(age % guard_count)) continue;
            look(stepped, eyes[guard], scaled(20'000, def) / guard_count, "ai/sight");
        }
    });
    // Other systems cast rays too, from the start.
    script.before_step = [=, play = script.before_step](World<D>& stepped, const Controls& controls) {
        play(stepped, controls);
        look(stepped, eyes.front(), 200, "audio/occlusion");
        look(stepped, eyes.back(), 8, "camera");
    };
    // A few of the rays, drawn without casting them, which would add to the counts.
    script.draw = [=](const World<D>& drawn, DebugDraw<D>& renderer) {
        if (steps_of_fault(drawn, def) <= 0) return;
        SceneRandom random;
        for (int i = 0; i < 5 * guard_count; ++i) {
            renderer.line(eyes[static_cast<std::size_t>(i % guard_count)], tubs.somewhere_inside(random),
                          {guide_color.r, guide_color.g, guide_color.b, 60});
        }
    };
    return script;
}

template <int D>
void add_fault_demos(std::vector<Scene>& scenes) {
    const auto add = [&](const std::string& name, const std::string& fault, const std::string& cure,
                         Script<D> (*plant)(World<D>&, const FaultDef&), const Viewpoint& view) {
        scenes.push_back(make_scene<D>("slow_" + name, "Fault, after 3 s: " + fault + ". Hold Space " + cure + ".",
                                       view, [plant](World<D>& world) { return plant(world, {}); }));
        scenes.back().subject = Subject::Costs;
    };
    const Viewpoint yard = D == 2 ? Viewpoint{{0, 11.5f}, 15.5f} : Viewpoint{{0.2f, 1, -2.5f}, 9.6f, 0.2f, 0.65f};
    const Viewpoint piles = D == 2 ? Viewpoint{{0, 9}, 19} : Viewpoint{{0.3f, 2.5f}, 8.8f, 0.3f, 0.3f};
    add("mesh", "a sledge on a far too dense mesh", "for a coarse one", dense_mesh<D>, yard);
    add("sensor", "a sensor covers the whole level", "to give it a mask", huge_sensor<D>, yard);
    add("spawn", "300 shards are spawned overlapping", "to space them out", overlapping_spawn<D>, yard);
    add("bullets", "volleys of 400 bullets", "to cast rays instead", bullet_swarm<D>, yard);
    add("motor", "a motor keeps a pile awake", "to hinge it to the world", restless_motor<D>, piles);
    add("rays", "guards cast 20,000 rays a step", "to have them take turns", ray_storm<D>, yard);
    scenes.push_back(make_scene<D>("hitch", "Press H to hold up one frame, and see how much of it each reading shows.",
                                   {{0, 5.3f}, 6, 0.35f, 0.15f}, carousel<D>));
    scenes.back().subject = Subject::Frames;
}

// NOLINTNEXTLINE(cppcoreguidelines-macro-usage): explicit instantiations cannot be written once otherwise.
#define STROBE_INSTANTIATE_FAULTS(D)                                  \
    template Script<D> dense_mesh(World<D>&, const FaultDef&);        \
    template Script<D> huge_sensor(World<D>&, const FaultDef&);       \
    template Script<D> overlapping_spawn(World<D>&, const FaultDef&); \
    template Script<D> bullet_swarm(World<D>&, const FaultDef&);      \
    template Script<D> restless_motor(World<D>&, const FaultDef&);    \
    template Script<D> ray_storm(World<D>&, const FaultDef&);         \
    template void add_fault_demos<D>(std::vector<Scene>&);

STROBE_INSTANTIATE_FAULTS(2)
STROBE_INSTANTIATE_FAULTS(3)

}  // namespace strobe::scenes

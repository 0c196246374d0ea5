#include "props.hpp"

namespace strobe::blind {
namespace {

using namespace std::chrono_literals;

/// A sheet 4 m across on the ground at `middle`, cut into about `cells` pieces.
template <int D>
void add_dense_floor(Site<D>& site, const Position<D>& middle, int cells, const char* name) {
    int side = D == 2 ? cells : 1;
    while (D == 3 && 2 * side * side < cells) ++side;
    const float pitch = 4 / static_cast<float>(side);
    const BodyDef<D> floor{.type = BodyType::Static, .position = middle + vec<D>(-2, 0.02f, -2), .name = name};
    if constexpr (D == 2) {
        std::vector<Vec2> points;
        for (int i = 0; i <= side; ++i)
            points.push_back({pitch * static_cast<float>(i), site.random.uniform(0, pitch / 50)});
        add_body(site.world, *Chain::from_points(points), floor);
    } else {
        std::vector<float> heights(static_cast<std::size_t>((side + 1) * (side + 1)));
        for (float& height : heights) height = site.random.uniform(0, pitch / 50);
        add_body(site.world, *HeightField::from_heights(heights, side + 1, side + 1, {pitch, 1, pitch}), floor);
    }
}

template <int D>
Fault<D> body_substeps(Site<D>& site) {
    const BodyId hero = add_body(site.world, Ball<D>{0.2f},
                                 {.position = site.tubs.somewhere_inside(site.random) + Vec<D>{0, 2}, .name = "hero"});
    return once<D>({{"hero"}},
                   [hero, substeps = site.scaled(100)](World<D>& world) { world.body(hero).set_substeps(substeps); });
}

template <int D>
Fault<D> ground_edits(Site<D>& site) {
    add_columns(site.world, site.yard, site.scaled(16), 4, "crate");
    return from_then_on<D>({{"ground"}}, [ground = site.ground](World<D>& world, std::int64_t age) {
        world.collider(ground).set_material({.friction = 0.59f - 1e-4f * static_cast<float>(age)});
    });
}

template <int D>
Fault<D> mass_spawn(Site<D>& site) {
    return once<D>({{"rock"}}, [count = site.scaled(3000)](World<D>& world) {
        for (int i = 0; i < count; ++i)
            add_body(world, Ball<D>{0.02f},
                     {.type = BodyType::Static,
                      .position = on_lattice(Site<D>::yard, i, 65, 0.05f),
                      .name = numbered("rock", i)});
    });
}

template <int D>
Fault<D> mass_destruction(Site<D>& site) {
    std::vector<BodyId> trees;
    trees.reserve(static_cast<std::size_t>(site.scaled(5000)));
    for (int i = 0; i < site.scaled(5000); ++i)
        trees.push_back(add_body(
            site.world, Ball<D>{0.01f},
            {.type = BodyType::Static, .position = on_lattice(site.yard, i, 85, 0.03f), .name = numbered("tree", i)}));
    return once<D>({{"tree"}}, [trees](World<D>& world) {
        for (const BodyId tree : trees) world.destroy(tree);
    });
}

template <int D>
Fault<D> overlapping_spawn(Site<D>& site) {
    return once<D>({{"shard"}}, [count = site.scaled(120), random = site.random](World<D>& world) mutable {
        for (int i = 0; i < count; ++i) {
            const Position<D> place = Site<D>::yard + Vec<D>{0, 2} + random.within(vec<D>(0.3f, 0.3f, 0.3f));
            add_body(world, box<D>(0.15f, 0.15f, 0.15f), {.position = place, .name = numbered("shard", i)});
        }
    });
}

template <int D>
Fault<D> bullet_swarm(Site<D>& site) {
    return once<D>({{"pellet"}},
                   [count = site.scaled(400), random = site.random, tubs = site.tubs](World<D>& world) mutable {
                       for (int i = 0; i < count; ++i) {
                           add_body(world, Ball<D>{0.02f},
                                    {.position = tubs.somewhere_inside(random) + Vec<D>{0, 3},
                                     .linear_velocity = {0, -200},
                                     .bullet = true,
                                     .name = numbered("pellet", i)},
                                    {.filter = {.group = -1}});
                       }
                   });
}

template <int D>
Fault<D> dense_floor(Site<D>& site) {
    add_dense_floor(site, site.yard, site.scaled(20'000), "scanned floor");
    return once<D>({{"sledge", "scanned floor"}}, [](World<D>& world) {
        add_body(world, box<D>(1, 0.3f, 1),
                 {.position = Site<D>::yard + Vec<D>{0, 0.32f}, .linear_velocity = {2, 0}, .name = "sledge"});
    });
}

template <int D>
Fault<D> huge_sensor(Site<D>& site) {
    for (int i = 0; i < site.scaled(3000); ++i)
        add_body(
            site.world, Ball<D>{0.01f},
            {.type = BodyType::Static, .position = on_lattice(site.yard, i, 65, 0.03f), .name = numbered("stone", i)});
    const BodyId radar =
        site.world.create_body({.type = BodyType::Kinematic, .position = site.yard + Vec<D>{0, 5}, .name = "radar"});
    const ColliderId sensor = site.world.create_collider(radar, Ball<D>{1}, {.sensor = true});
    return once<D>({{"radar"}}, [sensor](World<D>& world) { world.collider(sensor).set_shape(Ball<D>{90}); });
}

template <int D>
Fault<D> motor_on_pile(Site<D>& site) {
    const BodyId top = add_bank(site.world, site.yard, site.scaled(900), "brick");
    const Position<D> hub = site.world.body(top).position();
    const BodyId mill = add_body(site.world, box<D>(0.3f, 0.03f, 0.03f), {.position = hub, .name = "windmill"},
                                 {.filter = {.mask = 0}});
    const JointId joint = site.world.create_joint(HingeJointDef<D>{.body_a = top, .body_b = mill}, hub);
    return once<D>({{"windmill"}}, [=](World<D>& world) {
        world.joint(joint).hinge().set_motor({.speed = 2, .max_force = 2 * world.body(mill).mass()});
    });
}

template <int D>
Fault<D> ball_on_pile(Site<D>& site) {
    const BodyId top = add_bank(site.world, site.yard, site.scaled(900), "brick");
    return once<D>({{"football"}}, [top](World<D>& world) {
        add_body(world, Ball<D>{0.15f}, {.position = world.body(top).position() + Vec<D>{0, 0.6f}, .name = "football"});
    });
}

template <int D>
Fault<D> explosion(Site<D>& site) {
    add_columns(site.world, site.yard, site.scaled(14), 4, "barrel");
    return once<D>({.call = "World::explode"}, [](World<D>& world) {
        world.explode({.position = Site<D>::yard, .radius = 100, .impulse_per_area = ColliderDef<D>{}.density});
    });
}

template <int D>
Fault<D> changing_gravity(Site<D>& site) {
    add_columns(site.world, site.yard, site.scaled(16), 4, "crate");
    return from_then_on<D>({.call = "World::set_gravity"}, [](World<D>& world, std::int64_t age) {
        world.set_gravity({0, -9.8f - 1e-3f * static_cast<float>(age)});
    });
}

template <int D>
Fault<D> world_substeps(Site<D>& site) {
    return once<D>({.call = "World::set_substeps"},
                   [substeps = site.scaled(32)](World<D>& world) { world.set_substeps(substeps); });
}

template <int D>
Fault<D> heavy_load(Site<D>& site) {
    const int side = site.scaled(14);
    add_columns(site.world, site.yard, side, 3, "pallet");
    return once<D>({{"container"}}, [half = 0.225f * static_cast<float>(D == 2 ? side * side : side)](World<D>& world) {
        add_body(world, box<D>(half, 0.5f, half), {.position = Site<D>::yard + Vec<D>{0, 1.41f}, .name = "container"},
                 {.density = 50 * ColliderDef<D>{}.density});
    });
}

template <int D>
Fault<D> fine_compound(Site<D>& site) {
    std::vector<CompoundPart<D>> parts;
    parts.reserve(static_cast<std::size_t>(site.scaled(4000)));
    for (int i = 0; i < site.scaled(4000); ++i)
        parts.push_back({box<D>(0.004f, 0.05f, 0.004f), {on_lattice<D>({}, i, 75, 0.008f)}});
    return once<D>({{"statue"}}, [shape = *Compound<D>::from_parts(parts)](World<D>& world) {
        add_body(world, shape,
                 {.position = Site<D>::yard + Vec<D>{0, 0.05f}, .linear_velocity = {3, 0}, .name = "statue"});
    });
}

template <int D>
Fault<D> grid_edits(Site<D>& site) {
    GridCell<D> size{};
    size.fill(D == 2 ? 64 : 16);
    const std::vector<std::uint8_t> cells(4096, 1);
    const BodyId cave = site.world.create_body({.type = BodyType::Static, .position = site.yard, .name = "cave"});
    const ColliderId grid = site.world.create_collider(cave, *Grid<D>::from_cells(size, cells, 0.5f));
    return from_then_on<D>({{"cave"}},
                           [grid, count = site.scaled(2800), side = size[0]](World<D>& world, std::int64_t age) {
                               for (int i = 0; i < count; ++i) {
                                   GridCell<D> cell{i % side, i / side % side};
                                   if constexpr (D == 3) cell[2] = i / side / side;
                                   world.collider(grid).set_cell(cell, static_cast<std::uint8_t>(age % 2));
                               }
                           });
}

template <int D>
Fault<D> traffic(Site<D>& site) {
    std::vector<VehicleId> lorries;
    for (int i = 0; i < site.scaled(D == 2 ? 400 : 300); ++i) {
        lorries.push_back(add_car(site.world, on_lattice(site.yard, i, 24, D == 2 ? 0.3f : 4), numbered("lorry", i)));
        site.world.collider(site.world.body(site.world.vehicle(lorries.back()).body()).colliders()[0])
            .set_filter({.group = -2});
        site.world.body(site.world.vehicle(lorries.back()).body()).set_enabled(false);
    }
    return once<D>({{"lorry"}}, [lorries](World<D>& world) {
        for (const VehicleId lorry : lorries) {
            world.body(world.vehicle(lorry).body()).set_enabled(true);
            world.vehicle(lorry).set_input({.throttle = 1});
        }
    });
}

template <int D>
Fault<D> ragdoll_crowd(Site<D>& site) {
    return once<D>({{"zombie"}}, [count = site.scaled(30)](World<D>& world) {
        for (int i = 0; i < count; ++i) add_ragdoll(world, on_lattice(Site<D>::yard, i, 7, 2), numbered("zombie", i));
    });
}

template <int D>
Fault<D> long_chains(Site<D>& site) {
    return once<D>({{"cable"}}, [links = site.scaled(100)](World<D>& world) {
        for (int i = 0; i < 4; ++i)
            add_chain(world, Site<D>::yard + Vec<D>{30 * static_cast<float>(i - 2), 30}, links, 0.15f, "cable");
    });
}

template <int D>
Fault<D> waves(Site<D>& site) {
    const ColliderId sea = add_pond(site.world, site.yard, 120, "sea");
    for (int i = 0; i < site.scaled(280); ++i)
        add_float(site.world, on_lattice(site.yard, i, 20, 0.58f), numbered("raft", i));
    return once<D>({{"sea"}}, [sea](World<D>& world) {
        const std::array<Wave<D>, 1> swell{{{.amplitude = 0.2f}}};
        world.collider(sea).set_fluid(Fluid<D>{.waves = swell});
    });
}

template <int D>
Fault<D> character_crowd(Site<D>& site) {
    std::vector<CharacterId> fans;
    for (int i = 0; i < site.scaled(1200); ++i) {
        const std::string name = numbered("fan", i);
        fans.push_back(site.world.create_character(
            {.position = on_lattice(site.yard, i, 42, D == 2 ? 0.12f : 1), .radius = 0.05f, .name = name}));
    }
    return from_then_on<D>({{"fan"}}, [fans](World<D>& world, std::int64_t /*age*/) {
        for (const CharacterId fan : fans) world.character(fan).move({0.1f, -1}, scenes::time_step);
    });
}

template <int D>
Fault<D> edited_contacts(Site<D>& site) {
    const BodyId belt = site.world.create_body({.type = BodyType::Static, .position = site.yard, .name = "belt"});
    const ColliderId surface = site.world.create_collider(belt, box<D>(40, 0.5f, 10));
    for (const BodyId parcel : add_columns(site.world, site.yard + Vec<D>{0, 0.5f}, site.scaled(9), 1, "parcel"))
        site.world.body(parcel).set_can_sleep(false);
    site.callbacks.edit_contact = [spend = site.time.spend](ContactEdit<D>& /*contact*/) { spend(40us); };
    return once<D>({{"belt"}}, [surface](World<D>& world) { world.collider(surface).set_edits_contacts(true); });
}

template <int D>
Fault<D> ray_storm(Site<D>& site) {
    return from_then_on<D>({.tag = "ai/sight"}, [count = site.scaled(4000), random = site.random, tubs = site.tubs](
                                                    World<D>& world, std::int64_t /*age*/) mutable {
        for (int i = 0; i < count; ++i)
            static_cast<void>(
                world.cast_ray({0, 30}, tubs.somewhere_inside(random) - Vec<D>{0, 30}, {.tag = "ai/sight"}));
    });
}

template <int D>
Fault<D> shape_building(Site<D>& site) {
    return once<D>({.stats_group = "assets"}, [site](World<D>& /*world*/) mutable {
        // The engine caps a shape's real time at what the clock has moved, which is far less here.
        add_dense_floor(site, site.yard, site.scaled(200'000), "streamed land");
        site.time.spend(2ms);
    });
}

template <int D>
Fault<D> many_saves(Site<D>& site) {
    return once<D>({.stats_group = "snapshots"}, [count = site.scaled(20), time = site.time](World<D>& world) {
        for (int i = 0; i < count; ++i) {
            Snapshot<D> fresh;
            time.spend_in_next_call(150us);
            world.save(fresh);
        }
    });
}

}  // namespace

std::vector<FaultKind> known_kinds() {
    return {STROBE_KIND(body_substeps),     STROBE_KIND(ground_edits),
            STROBE_KIND(mass_spawn),        STROBE_KIND(mass_destruction),
            STROBE_KIND(overlapping_spawn), STROBE_KIND(bullet_swarm),
            STROBE_KIND(dense_floor),       STROBE_KIND(huge_sensor),
            STROBE_KIND(motor_on_pile),     STROBE_KIND(ball_on_pile),
            STROBE_KIND(explosion),         STROBE_KIND(changing_gravity),
            STROBE_KIND(world_substeps),    STROBE_KIND(heavy_load),
            STROBE_KIND(fine_compound),     STROBE_KIND(grid_edits),
            STROBE_KIND(traffic),           STROBE_KIND(ragdoll_crowd),
            STROBE_KIND(long_chains),       STROBE_KIND(waves),
            STROBE_KIND(character_crowd),   STROBE_KIND(edited_contacts),
            STROBE_KIND(ray_storm),         STROBE_KIND(shape_building),
            STROBE_KIND(many_saves)};
}

}  // namespace strobe::blind

// Kinds of fault that were written without a look at how a diagnosis is made.

#include "props.hpp"

#include <cmath>
#include <memory>

namespace strobe::blind {
namespace {

constexpr float tick = scenes::time_step;

/// The side of a lattice of about `count` places.
int side_for(int count) {
    return static_cast<int>(std::sqrt(static_cast<float>(count)));
}

/// Half the width of a lattice, as `on_lattice` lays it out, and a little more.
template <int D>
float half_span(int side, float pitch) {
    return pitch * static_cast<float>(D == 2 ? side * side : side) / 2 + 0.5f;
}

/// A flat level shape about the origin, with `cells` along each side.
template <int D>
Shape<D> flat_terrain(float half_width, int cells) {
    const float pitch = 2 * half_width / static_cast<float>(cells);
    const int point_count = (cells + 1) * (D == 2 ? 1 : cells + 1);
    std::vector<Vec<D>> points;
    points.reserve(static_cast<std::size_t>(point_count));
    for (int i = 0; i < point_count; ++i) {
        points.push_back(pitch * vec<D>(scenes::centred(i % (cells + 1), cells + 1), 0,
                                        scenes::centred(i / (cells + 1), cells + 1)));
    }
    if constexpr (D == 2) {
        return *Chain::from_points(points);
    } else {
        std::vector<std::uint32_t> indices;
        for (int i = 0; i < cells * cells; ++i) {
            for (const int offset : {0, cells + 1, 1, 1, cells + 1, cells + 2}) {
                indices.push_back(static_cast<std::uint32_t>(i + i / cells + offset));
            }
        }
        return *Mesh::from_triangles(points, indices);
    }
}

// A script clears the sensor flag of a trigger volume, which then shoves all the stock that stood inside it.
template <int D>
Fault<D> trigger_made_solid(Site<D>& site) {
    const int side = side_for(site.scaled(220));
    add_columns(site.world, site.yard, side, 4, "stock");
    const float half = half_span<D>(side, 0.45f);
    const BodyId zone =
        site.world.create_body({.type = BodyType::Static, .position = site.yard + Vec<D>{0, 2}, .name = "quest zone"});
    const ColliderId volume = site.world.create_collider(zone, box<D>(half, 1.2f, half), {.sensor = true});
    return once<D>({.names = {"quest zone"}}, [=](World<D>& world) { world.collider(volume).set_sensor(false); });
}

// A reskin resets the filter of a few big puffs of smoke, which were to touch nothing, and now rest on the litter.
template <int D>
Fault<D> smoke_filter_reset(Site<D>& site) {
    const int side = side_for(site.scaled(250));
    add_columns(site.world, site.yard, side, 4, "litter");
    const float half = half_span<D>(side, 0.45f);
    std::vector<ColliderId> puffs;
    for (int i = 0; i < 4; ++i) {
        const Position<D> place = site.yard + Vec<D>{half / 2 * scenes::centred(i, 4), 1.49f};
        const BodyId puff =
            site.world.create_body({.position = place, .gravity_scale = 0, .name = numbered("smoke", i)});
        puffs.push_back(site.world.create_collider(puff, box<D>(half / 4 - 0.02f, 0.3f, half),
                                                   {.density = ColliderDef<D>{}.density / 50, .filter = {.mask = 0}}));
    }
    return once<D>({.names = {"smoke"}}, [=](World<D>& world) {
        for (const ColliderId puff : puffs) world.collider(puff).set_filter({});
    });
}

// A lantern is tied to a drifting net by a pulley, which turns the whole net into one rigidly solved mechanism.
template <int D>
Fault<D> pulley_on_a_net(Site<D>& site) {
    const int side = side_for(site.scaled(330));
    const Position<D> corner = site.yard + Vec<D>{0, 12};
    const auto tie = [&](BodyId a, BodyId b) {
        site.world.create_joint(DistanceJointDef<D>{.body_a = a, .body_b = b, .limit = {0.4f, 0.4f}});
    };
    std::vector<BodyId> knots;
    for (int i = 0; i < side * side; ++i) {
        const int row = i / side;
        const Position<D> place = corner + 0.4f * Vec<D>{static_cast<float>(i % side), -static_cast<float>(row)};
        const BodyId knot =
            add_body(site.world, Ball<D>{0.1f},
                     {.position = place, .gravity_scale = 0, .can_sleep = false, .name = numbered("knot", i)});
        if (i >= side) tie(knots[static_cast<std::size_t>(i - side)], knot);
        if (i % side > 0) tie(knots.back(), knot);
        knots.push_back(knot);
    }
    const BodyId hook = knots.back();
    const BodyId lantern =
        add_body(site.world, Ball<D>{0.1f}, {.position = site.yard + Vec<D>{10, 0.1f}, .name = "lantern"});
    return once<D>({.names = {"lantern"}}, [=](World<D>& world) {
        world.create_joint(PulleyJointDef<D>{.body_a = hook,
                                             .body_b = lantern,
                                             .pulley_a = world.body(hook).position() + Vec<D>{2, 2},
                                             .pulley_b = world.body(lantern).position() + Vec<D>{0, 10}});
    });
}

// A docked ferry is given a speed that is never quite zero, so none of its cargo can sleep.
template <int D>
Fault<D> ferry_never_quite_stops(Site<D>& site) {
    const int side = side_for(site.scaled(320));
    const float half = half_span<D>(side, 0.45f);
    const BodyId ferry =
        add_body(site.world, box<D>(half, 0.25f, half),
                 {.type = BodyType::Kinematic, .position = site.yard + Vec<D>{0, 0.75f}, .name = "ferry"});
    add_columns(site.world, site.yard + Vec<D>{0, 1}, side, 5, "cargo");
    const Vec<D> residue{site.random.uniform(0.001f, 0.004f), 0};
    return once<D>({.names = {"ferry"}}, [=](World<D>& world) { world.body(ferry).set_linear_velocity(residue); });
}

// Streaming swaps a floor's collision shape for its render mesh, under a few pallets that were cheap until then.
template <int D>
Fault<D> render_mesh_as_floor(Site<D>& site) {
    constexpr int side = 5;
    const float half = half_span<D>(side, 1.3f);
    const Position<D> middle = site.yard + Vec<D>{0, 1};
    const BodyId plaza = site.world.create_body({.type = BodyType::Static, .position = middle, .name = "plaza"});
    const ColliderId floor = site.world.create_collider(plaza, flat_terrain<D>(half, 2));
    std::vector<BodyId> pallets;
    pallets.reserve(static_cast<std::size_t>(side) * static_cast<std::size_t>(side));
    for (int i = 0; i < side * side; ++i) {
        pallets.push_back(
            add_body(site.world, box<D>(0.5f, 0.2f, 0.5f),
                     {.position = on_lattice(middle, i, side, 1.3f) + Vec<D>{0, 0.2f}, .name = numbered("pallet", i)}));
    }
    const Shape<D> fine = flat_terrain<D>(half, D == 2 ? site.scaled(5000) : side_for(site.scaled(3600)));
    return {{.names = {"plaza"}}, [=](World<D>& world, std::int64_t age) {
                if (age == 0) world.collider(floor).set_shape(fine);
                const Vec<D> shuffle{0.5f * scenes::cosine(0.3f * static_cast<float>(age)), 0};
                for (const BodyId pallet : pallets) world.body(pallet).set_linear_velocity(shuffle);
            }};
}

// A fan's speed is given in degrees a second, not radians, so its long blade is swept past all the fittings near it.
template <int D>
Fault<D> fan_speed_in_degrees(Site<D>& site) {
    const Position<D> hub = site.yard + Vec<D>{0, 8};
    const int count = site.scaled(1400);
    for (int i = 0; i < count; ++i) {
        const float angle = 2 * scenes::pi * static_cast<float>(i) / static_cast<float>(count);
        const Vec<D> out = site.random.uniform(4.15f, 4.3f) * Vec<D>{scenes::cosine(angle), scenes::sine(angle)};
        add_body(site.world, box<D>(0.05f, 0.05f, 0.3f),
                 {.type = BodyType::Static, .position = hub + out, .name = numbered("duct rivet", i)});
    }
    const BodyId fan = add_body(site.world, box<D>(4, 0.03f, 0.2f), {.position = hub, .name = "fan"});
    const JointId axle = site.world.create_joint(HingeJointDef<D>{.body_b = fan}, hub);
    return once<D>({.names = {"fan"}},
                   [=](World<D>& world) { world.joint(axle).hinge().set_motor({.speed = 144, .max_force = 1e9f}); });
}

// Some of the walkers on fine voxels are scaled up into giants, whose every move then meets a great many cells.
template <int D>
Fault<D> giant_on_fine_voxels(Site<D>& site) {
    constexpr int cells = D == 2 ? 8000 : 240;
    constexpr float cell = D == 2 ? 0.004f : 0.08f;
    GridCell<D> size;
    size.fill(cells);
    size[1] = 2;
    std::vector<std::uint8_t> solid(D == 2 ? 2 * cells : 2 * cells * cells, 1);
    for (std::size_t i = 0; i < solid.size(); ++i) {
        if (i / cells % 2 == 1 && site.random.uniform(0, 1) < 0.5f) solid[i] = 0;
    }
    const float half = cells * cell / 2;
    add_body(site.world, *Grid<D>::from_cells(size, solid, cell),
             {.type = BodyType::Static, .position = site.yard + vec<D>(-half, 0, -half), .name = "sand"});
    std::vector<CharacterId> walkers;
    constexpr std::size_t ogres = D == 2 ? 5 : 2;
    for (int i = 0; i < 8; ++i) {
        const Vec<D> offset{scenes::centred(i, 8), 2 * cell + 0.01f};
        walkers.push_back(site.world.create_character({.position = site.yard + offset,
                                                       .radius = 0.1f,
                                                       .height = 0.6f,
                                                       .step_height = 0.1f,
                                                       .filter = {.group = -1},
                                                       .name = numbered(walkers.size() < ogres ? "ogre" : "imp", i)}));
    }
    const float radius = 3 + site.severity;
    return {{.names = {"ogre"}}, [=](World<D>& world, std::int64_t age) {
                for (std::size_t i = 0; age == 0 && i < ogres; ++i) {
                    world.character(walkers[i]).set_height(3 * radius);
                    world.character(walkers[i]).set_radius(radius);
                }
                const Vec<D> velocity{age / 20 % 2 == 0 ? 1.0f : -1.0f, -1};
                for (const CharacterId walker : walkers) world.character(walker).move(velocity, tick);
            }};
}

// A pad without a dead zone feeds noise to a car that is parked on cobbles, which keeps the whole street awake.
template <int D>
Fault<D> stick_drift_in_parked_car(Site<D>& site) {
    add_bank(site.world, site.yard, site.scaled(700), "cobble");
    const VehicleId car = add_car(site.world, site.yard + Vec<D>{0, 1.6f}, "taxi");
    site.world.vehicle(car).set_input({.handbrake = 1});
    return from_then_on<D>({.names = {"taxi"}}, [car, random = site.random](World<D>& world, std::int64_t) mutable {
        world.vehicle(car).set_input({.steer = random.uniform(-0.01f, 0.01f), .handbrake = 1});
    });
}

// Two systems pose one ragdoll in turn, one without its root motion, so its bones dash through a market each step.
template <int D>
Fault<D> ragdoll_posed_in_two_places(Site<D>& site) {
    const int side = side_for(site.scaled(25));
    add_columns(site.world, site.yard, side, 2, "wares");
    const float half = half_span<D>(side, 0.45f) + 2;
    RagdollDef<D> def = RagdollDef<D>::humanoid();
    std::vector<std::string> names;
    names.reserve(def.bones.size());
    for (const BoneDef<D>& bone : def.bones) names.push_back("dancer " + std::string(bone.name));
    for (std::size_t i = 0; i < names.size(); ++i) def.bones[i].name = names[i];
    const RagdollId dancer = site.world.create_ragdoll(def, {site.yard + vec<D>(-half, 0.05f, -half)});
    const std::vector<Pose<D>> here = site.world.ragdoll(dancer).pose();
    std::vector<Pose<D>> there = here;
    for (Pose<D>& pose : there) pose.position = pose.position + vec<D>(2 * half, 0, 2 * half);
    return {{.names = {"dancer"}}, [=](World<D>& world, std::int64_t age) {
                world.ragdoll(dancer).follow(age >= 0 && age % 2 == 0 ? there : here);
            }};
}

// A volume of wind that follows the weather is grown over a whole depot, and each gust wakes all that is in it.
template <int D>
Fault<D> gusts_over_a_depot(Site<D>& site) {
    const int side = side_for(site.scaled(200));
    add_columns(site.world, site.yard, side, 3, "parcel");
    const float half = half_span<D>(side, 0.45f);
    const float air = 0.0012f * Fluid<D>{}.density;
    const BodyId wind =
        site.world.create_body({.type = BodyType::Static, .position = site.yard + Vec<D>{0, 5}, .name = "breeze"});
    const ColliderId volume = site.world.create_collider(wind, box<D>(1, 1, 1), {.fluid = Fluid<D>{.density = air}});
    return {{.names = {"breeze"}}, [=](World<D>& world, std::int64_t age) {
                if (age == 0) world.collider(volume).set_shape(box<D>(half, 6, half));
                const Vec<D> gust{2 + scenes::sine(0.1f * static_cast<float>(age)), 0};
                world.collider(volume).set_fluid(Fluid<D>{.density = air, .flow = gust});
            }};
}

// The range of a few guards' hearing is given in centimetres, while far more numerous rays of sight stay cheap.
template <int D>
Fault<D> hearing_range_in_centimetres(Site<D>& site) {
    add_columns(site.world, site.yard, 14, 4, "barrel");
    std::vector<Position<D>> guards;
    guards.reserve(static_cast<std::size_t>(site.scaled(24)));
    for (int i = 0; i < site.scaled(24); ++i) guards.push_back(site.yard + Vec<D>{site.random.uniform(-3, 3), 4});
    const auto makes_noise = [time = site.time](ColliderId) {
        time.spend(std::chrono::nanoseconds(80));  // To test one collider, and look up its entity.
        return true;
    };
    const QueryFilter hearing{.predicate = makes_noise, .tag = "ai/hearing"};
    return {{.tag = "ai/hearing"}, [=](World<D>& world, std::int64_t age) {
                std::vector<Overlap<D>> heard;
                for (const Position<D>& guard : guards) {
                    for (const float x : {-5.0f, 0.0f, 5.0f}) (void)world.cast_ray(guard, {x, -2}, {.tag = "ai/sight"});
                }
                for (const Position<D>& guard : guards) {
                    world.overlap_shape(Ball<D>{age >= 0 ? 250.0f : 2.5f}, {guard}, heard, hearing);
                }
            }};
}

// Lag compensation rewinds the whole world and brings it back for each pellet of a shot, not once for the shot.
template <int D>
Fault<D> lag_compensation_by_restore(Site<D>& site) {
    add_columns(site.world, site.yard, 12, 3, "cover");
    const auto past = std::make_shared<Snapshot<D>>();
    const auto present = std::make_shared<Snapshot<D>>();
    const int pellets = site.scaled(12);
    const Position<D> muzzle = site.yard + Vec<D>{0, 3};
    const GameTime time = site.time;
    return {{.call = "World::restore", .stats_group = "snapshots"}, [=](World<D>& world, std::int64_t age) {
                std::swap(*past, *present);
                world.save(*present);
                for (int i = 0; age >= 0 && i < pellets; ++i) {
                    time.spend_in_next_call(std::chrono::microseconds(D == 2 ? 30 : 60));
                    world.restore(*past);
                    (void)world.cast_ray(muzzle, {scenes::centred(i, pellets), -3}, {.tag = "weapon/pellet"});
                    time.spend_in_next_call(std::chrono::microseconds(D == 2 ? 30 : 60));
                    world.restore(*present);
                }
            }};
}

// Fast-forward is done by stretching the time step, so that every tumbling body is fast and has to be swept.
template <int D>
Fault<D> fast_forward_by_long_steps(Site<D>& site) {
    const float stretched = tick * (12 + 4 * site.severity);
    return {{.call = "World::step"},
            [](World<D>&, std::int64_t) {},
            [=](std::int64_t age) { return age >= 0 ? stretched : tick; }};
}

// A shield blinks by being disabled and enabled, so a script is asked afresh about every pair that it makes.
template <int D>
Fault<D> blinking_shield(Site<D>& site) {
    const int side = side_for(site.scaled(170));
    add_columns(site.world, site.yard, side, 3, "supplies");
    const float half = half_span<D>(side, 0.45f);
    const BodyId shield =
        site.world.create_body({.type = BodyType::Kinematic, .position = site.yard + Vec<D>{0, 1}, .name = "shield"});
    const ColliderId dome = site.world.create_collider(shield, box<D>(half, 1, half));
    site.callbacks.filter_pair = [dome, time = site.time](const ColliderPair& pair) {
        if (pair.collider_a != dome && pair.collider_b != dome) return true;
        time.spend(std::chrono::microseconds(2));  // The script looks up both teams.
        return false;
    };
    return from_then_on<D>({.names = {"shield"}},
                           [=](World<D>& world, std::int64_t age) { world.body(shield).set_enabled(age % 2 == 1); });
}

}  // namespace

std::vector<FaultKind> unseen_kinds() {
    return {STROBE_KIND(trigger_made_solid),
            STROBE_KIND(smoke_filter_reset),
            STROBE_KIND(pulley_on_a_net),
            STROBE_KIND(ferry_never_quite_stops),
            STROBE_KIND(render_mesh_as_floor),
            STROBE_KIND(fan_speed_in_degrees),
            STROBE_KIND(giant_on_fine_voxels),
            STROBE_KIND(stick_drift_in_parked_car),
            STROBE_KIND(ragdoll_posed_in_two_places),
            STROBE_KIND(gusts_over_a_depot),
            STROBE_KIND(hearing_range_in_centimetres),
            STROBE_KIND(lag_compensation_by_restore),
            STROBE_KIND(fast_forward_by_long_steps),
            STROBE_KIND(blinking_shield)};
}

}  // namespace strobe::blind

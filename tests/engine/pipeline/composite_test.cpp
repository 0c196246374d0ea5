// Compounds, grids, planes and tapered, rounded and scaled shapes in a running world.

#include "support/props.hpp"
#include "support/random.hpp"
#include "support/rigs.hpp"

namespace strobe::test {
namespace {

template <int D>
struct Placed {
    const char* name;
    Shape<D> shape;
    Vec<D> offset{};
};

template <int D>
Grid<D> slab(int side, float cell_size) {
    return grid_of<D>(side, 2, side, cell_size, [](int x, int /*y*/, int z) { return 1 + (x + z) % 3; });
}

/// The top of each is flat, at y = 0, for at least twice `size` around the origin.
template <int D>
std::vector<Placed<D>> floors(float size) {
    const float big = 8 * size;
    std::vector<Placed<D>> all{{"plane", Plane<D>{}},
                               {"box", cube<D>(big), {0, -big}},
                               {"level", profile<D>({{-big, 0}, {0.1f * size, 0}, {big, 0}}, big)},
                               {"compound", bench<D>(big), {0, -big / 2}},
                               {"grid", slab<D>(16, size), vec<D>(-big, -2 * size, -big)},
                               {"fine grid", slab<D>(60, size / 12), vec<D>(-2.5f, -1.0f / 6, -2.5f) * size},
                               {"rounded box", Box<D>{vec<D>(big, big, big), size}, {0, -big}},
                               {"scaled hull", lopsided_hull<D>().scaled(vec<D>(-big, size, big)), {0, -size}}};
    if constexpr (D == 3) all.push_back({"tapered cylinder", TaperedCylinder{size, big, 2 * big}, {0, -size}});
    return all;
}

/// Each rests with its body's origin at half of `size`.
template <int D>
std::vector<Placed<D>> props(float size) {
    std::vector<Placed<D>> all{
        {"ball", Ball<D>{size / 2}},
        {"box", cube<D>(size / 2)},
        {"capsule", Capsule<D>{{-size, 0}, {size, 0}, size / 2}},
        {"compound", bench<D>(size)},
        {"grid", slab<D>(3, size / 2), vec<D>(-0.75f, -0.5f, -0.75f) * size},
        {"rounded box", Box<D>{vec<D>(1, 0.5f, 0.8f) * size, size / 5}},
        {"scaled hull", lopsided_hull<D>().scaled(vec<D>(0.5f, -0.5f, 0.7f) * size)},
        {"rounded hull", lopsided_hull<D>().scaled(vec<D>(0.3f, 0.3f, 0.5f) * size).rounded(size / 5)}};
    if constexpr (D == 3) {
        all.push_back({"cylinder", Cylinder{size / 2, size}});
        all.push_back({"tapered cylinder", TaperedCylinder{size / 2, size / 2, size}});
    }
    return all;
}

template <int D, class Check>
void for_each_prop_on_each_floor(float size, const Check& check) {
    for (const Placed<D>& floor : floors<D>(size)) {
        for (const Placed<D>& prop : props<D>(size)) {
            SCOPED_TRACE(testing::Message() << prop.name << " on " << floor.name << ", size " << size);
            World<D> world;
            add_static(world, floor.shape, floor.offset);
            check(world, add(world, prop.shape, {.position = {0, size / 2}}, {.pose = {prop.offset}}));
            EXPECT_EQ(world.error_count(), 0U);
        }
    }
}

TEST_2D_3D(EveryShape, LandsOnEveryFloorAndSleeps) {
    for (const float size : {0.1f, 1.0f, 8.0f}) {
        for_each_prop_on_each_floor<D>(size, [&](World<D>& world, const Body<D>& body) {
            body.set_position({0, 0.7f * size});
            run(world, 3);
            EXPECT_CLOSE(body.position().y, size / 2, 0.004f);
            EXPECT_LT(std::abs(body.position().x), 0.05f * size);
            EXPECT_FALSE(body.is_awake());
        });
    }
}

TEST_2D_3D(EveryShape, IsStoppedByEveryFloorAtAnySpeed) {
    for (const float speed : {20.0f, 400.0f}) {
        for_each_prop_on_each_floor<D>(0.3f, [&](World<D>& world, const Body<D>& body) {
            body.set_position({0, 3});
            body.set_linear_velocity({0, -speed});
            EXPECT_LT(greatest(world, 0.2f, [&] { return -body.position().y; }), -0.08f) << speed;
        });
    }
}

TEST_2D_3D(EveryShape, CarriesEveryOther) {
    for (const Placed<D>& lower : props<D>(1)) {
        if (lower.shape.kind() == ShapeKind::Ball || lower.shape.kind() == ShapeKind::Capsule) continue;
        for (const Placed<D>& upper : props<D>(0.3f)) {
            SCOPED_TRACE(testing::Message() << upper.name << " on " << lower.name);
            World<D> world;
            add_static(world, Plane<D>{});
            add(world, lower.shape, {.position = {0, 0.5f}}, {.pose = {lower.offset}});
            const Body<D> top = add(world, upper.shape, {.position = {0, 1.25f}}, {.pose = {upper.offset}});
            run(world, 2);
            EXPECT_CLOSE(top.position().y, 1.15f, 0.005f);
        }
    }
}

TEST_2D_3D(TaperedCapsule, LiesOnBothItsEnds) {
    for (const Placed<D>& floor : floors<D>(1)) {
        SCOPED_TRACE(floor.name);
        World<D> world;
        add_static(world, floor.shape, floor.offset);
        const Body<D> body =
            add(world, TaperedCapsule<D>{0.5f, 0.1f, 0.2f}, {.position = {0, 0.3f}, .rotation = turn<D>(pi / 2)});
        run(world, 3);
        EXPECT_CLOSE((body.pose() * Vec<D>{0, 0.5f}).y, 0.1f, 0.003f);
        EXPECT_CLOSE((body.pose() * Vec<D>{0, -0.5f}).y, 0.2f, 0.003f);
    }
}

TEST_2D_3D(Grid, HasNoBumpsBetweenCellsOrMaterials) {
    const std::array<Material<D>, 4> ice{
        {{}, {.friction = 0, .id = 1}, {.friction = 0, .id = 2}, {.friction = 0, .id = 3}}};
    const auto stripes = [](int x, int /*y*/, int z) { return 1 + (x + z) % 3; };
    for (const float speed : {0.5f, 4.0f, 20.0f}) {
        for (const Shape<D>& shape : sliders<D>()) {
            SCOPED_TRACE(testing::Message() << "kind " << static_cast<int>(shape.kind()) << " at " << speed);
            World<D> world(sleepless<D>());
            add_static(world, grid_of<D>(120, 2, 24, 0.4f, stripes, {ice}), vec<D>(-2, -0.8f, -2));
            const Body<D> body =
                add(world, shape, {.position = {0, 0.25f}, .linear_velocity = vec<D>(1, 0, 0.1f) * speed});
            EXPECT_LT(greatest(world, 2, [&] { return std::abs(body.position().y - 0.25f); }), 0.002f);
            EXPECT_CLOSE(body.linear_velocity().x / speed, 1, 0.005f);
        }
    }
}

TEST_2D_3D(Grid, AnEditWakesOnlyWhatIsNearAndRollsBack) {
    World<D> world;
    const Grid<D> shared = grid_of<D>(40, 1, 1, 1, [](int, int, int) { return 1; });
    const Collider<D> ground = world.collider(add_static(world, shared, vec<D>(0, -1, -0.5f)).colliders()[0]);
    const Body<D> near = add(world, cube<D>(0.25f), {.position = {5.5f, 0.25f}});
    const Body<D> far = add(world, cube<D>(0.25f), {.position = {9.5f, 0.25f}});
    run(world, 2);
    Snapshot<D> snapshot;
    world.save(snapshot);
    const std::uint64_t hash = world.state_hash();

    ground.set_cell(cell_at<D>(5, 0, 0), 0);
    EXPECT_TRUE(near.is_awake());
    run(world, 0.3f);
    EXPECT_LT(near.position().y, 0);
    EXPECT_FALSE(far.is_awake());
    EXPECT_EQ(shared.cell(cell_at<D>(5, 0, 0)), 1);
    EXPECT_EQ(ground.shape().template get_if<Grid<D>>()->cell(cell_at<D>(5, 0, 0)), 0);

    world.restore(snapshot);
    EXPECT_EQ(world.state_hash(), hash);
    EXPECT_TRUE(world.cast_ray({5.1f, 1}, {0, -2}));
}

TEST_2D_3D(Grid, EditsGiveWhatBuildingWould) {
    Random random(3);
    std::vector<int> values(D == 2 ? 90 * 70 : 90 * 70 * 3);
    const auto value = [&](int x, int y, int z) {
        const int index = x + 90 * (y + 70 * z);
        return values[static_cast<std::size_t>(index)];
    };
    World<D> edited;
    const Body<D> body = add(edited, grid_of<D>(90, 70, 3, 0.1f, value));
    for (int edit = 0; edit < 3000; ++edit) {
        const auto i = static_cast<int>(random.below(values.size()));
        const int now = values[static_cast<std::size_t>(i)] = static_cast<int>(random.below(3));
        edited.collider(body.colliders()[0]).set_cell(cell_at<D>(i % 90, i / 90 % 70, i / 6300), now);
    }
    World<D> built;
    EXPECT_EQ(add(built, grid_of<D>(90, 70, 3, 0.1f, value)).mass_properties(), body.mass_properties());
    ShapeLibrary<D> library;
    EXPECT_EQ(library.add(edited.collider(body.colliders()[0]).shape()),
              library.add(grid_of<D>(90, 70, 3, 0.1f, value)));
}

TEST_2D_3D(Grid, ABadEditIsRefusedByName) {
    Error heard;
    World<D> world({.on_error = [&](const Error& error) { heard = error; }});
    const Collider<D> grid = world.collider(add_static(world, slab<D>(4, 1)).colliders()[0]);
    const Collider<D> ball = world.collider(add_static(world, Ball<D>{}).colliders()[0]);
    const std::uint64_t hash = world.state_hash();
    grid.set_cell(cell_at<D>(0, 2, 0), 1);
    EXPECT_TRUE(heard.message.starts_with("Collider::set_cell: cell[1] is 2, but must be from 0 to 1"))
        << heard.message;
    grid.set_cell({}, 256);
    grid.set_height(0, 0, 1);
    ball.set_cell({}, 1);
    EXPECT_EQ(heard.code, ErrorCode::WrongKind);
    EXPECT_EQ(world.error_count(), 4U);
    EXPECT_EQ(world.state_hash(), hash);
}

TEST(HeightField3D, EditsGiveWhatBuildingWouldAndWakeOnlyWhatIsNear) {
    constexpr int side = 41;
    std::vector<float> heights(side * side);
    const auto build = [&] {
        return HeightField::from_heights(heights, side, side, {1, 1, 1})->scaled({0.5f, 2, 0.5f});
    };
    World3 world;
    const Collider3 ground = world.collider(add_static(world, build()).colliders()[0]);
    const Body3 near = add(world, Ball3{0.1f}, {.position = {2, 0.1f, 2}});
    const Body3 far = add(world, Ball3{0.1f}, {.position = {6, 0.1f, 2}});
    run(world, 2);
    ground.set_height(4, 4, heights[4 * side + 4] = -0.1f);
    run(world, 0.3f);
    EXPECT_LT(near.position().y, 0);
    EXPECT_FALSE(far.is_awake());

    Random random(2);
    for (int edit = 0; edit < 300; ++edit) {
        const auto sample = static_cast<int>(20 * side + random.below(21 * side));
        ground.set_height(sample % side, sample / side,
                          heights[static_cast<std::size_t>(sample)] = random.between(-5, 5));
    }
    World3 built;
    add_static(built, build());
    EXPECT_TRUE(std::ranges::equal(ground.shape().get_if<HeightField>()->heights(), heights));
    for (int ray = 0; ray < 500; ++ray) {
        const Position3 from{random.between(0, 20), random.between(-12, 12), random.between(11, 20)};
        const Vec3 way{random.between(-9, 9), random.between(-9, 9), 1};
        ASSERT_EQ(world.cast_ray(from, way).value_or(Hit3{}).fraction,
                  built.cast_ray(from, way).value_or(Hit3{}).fraction);
    }
}

TEST(HeightField3D, GroundThatIsRaisedLiftsWhatStandsOnIt) {
    for (const float half : {0.02f, 0.2f}) {
        for (const int stages : {1, 20}) {
            World3 world;
            const std::vector<float> flat(100);
            const Collider3 ground =
                collider_of(world, add_static(world, *HeightField::from_heights(flat, 10, 10, {1, 1, 1})));
            const Body3 box = add(world, cube<3>(half), {.position = {5.5f, half, 5.25f}});
            const Body3 beneath = add(world, cube<3>(half), {.position = {5.5f, -0.5f, 5.5f}, .gravity_scale = 0});
            run(world, 1);
            for (int stage = 1; stage <= stages; ++stage) {
                for (int i = 0; i < 16; ++i)
                    ground.set_height(4 + i % 4, 4 + i / 4, static_cast<float>(stage) / static_cast<float>(stages));
                world.step(dt);
            }
            run(world, 1);
            EXPECT_CLOSE(box.position().y, 1 + half, 0.005f) << half << ", " << stages;
            EXPECT_CLOSE(beneath.position().y, -0.5f, 1e-3f);
        }
    }
}

TEST(Composite3D, CurvedShapesRollOverItsSeamsWithoutABump) {
    std::vector<CompoundPart3> tiles(30);
    for (std::size_t i = 0; i < tiles.size(); ++i)
        tiles[i] = {Box3{{0.5f, 0.5f, 4}}, {{static_cast<float>(i), -0.5f, 0}}};
    for (const Shape3& roller : {Shape3(Cylinder{0.3f, 0.3f}), Shape3(TaperedCylinder{0.3f, 0.299f, 0.3f}),
                                 Shape3(TaperedCapsule3{0.3f, 0.299f, 0.3f})}) {
        for (const float speed : {3.0f, 10.0f}) {
            World3 world;
            add_static(world, *Compound3::from_parts(tiles));
            const Body3 body = add(world, roller,
                                   {.position = {0.1f, 0.3f, 0},
                                    .rotation = Rotation3::from_axis_angle({1, 0, 0}, pi / 2),
                                    .linear_velocity = {speed, 0, 0},
                                    .angular_velocity = {0, 0, -speed / 0.3f}});
            float kick = 0;
            for (int step = 0; step < 90; ++step) {
                world.step(dt);
                kick = std::max(kick, body.linear_velocity().y);
            }
            EXPECT_LT(kick, 0.05f) << static_cast<int>(roller.kind()) << " at " << speed;
        }
    }
}

TEST(Composite3D, ASmallCylinderSpinsUpOverSmallTilesWithoutABump) {
    for (const float speed : {1.0f, 10.0f}) {
        World3 world;
        for (int i = 0; i < 120; ++i) {
            for (const float z : {-0.2f, 0.2f})
                add_static(world, Box3{{0.05f, 0.05f, 0.2f}}, {0.1f * static_cast<float>(i), -0.05f, z});
        }
        const Body3 body = add(world, Cylinder{0.05f, 0.05f},
                               {.position = {0.55f, 0.05f, 0},
                                .rotation = Rotation3::from_axis_angle({1, 0, 0}, pi / 2),
                                .linear_velocity = {speed, 0, 0}});
        EXPECT_LT(greatest(world, 1, [&] { return body.linear_velocity().y; }), 0.02f) << speed;
    }
}

TEST_2D_3D(Composite, ContactsNameBothPartsAndUseTheirMaterials) {
    const std::array<Material<D>, 2> palette{{{.id = 4}, {.restitution = 0.8f, .id = 5}}};
    const std::array<std::uint8_t, 3> indices{0, 0, 1};
    World<D> world;
    const Grid<D> grid = grid_of<D>(1, 1, 1, 1, [](int, int, int) { return 1; });
    add_static(world, grid, vec<D>(0.5f, -1, -0.5f), {.material = {.id = 7}});
    add(world, bench<D>(1, {{palette, indices}}), {.position = {0, 1}});
    while (world.events().impact.empty() && world.stats().step_number < 60) world.step(dt);
    ASSERT_EQ(world.events().impact.size(), 1U);
    const Impact<D> hit = world.events().impact[0];
    EXPECT_EQ(std::tuple(hit.part_a, hit.part_b, hit.material_a, hit.material_b), std::tuple(0, 2, 7U, 5U));
}

TEST_2D_3D(Composite, SensesOnlyWhatIsInItsParts) {
    for (const float speed : {3.0f, 300.0f}) {
        World<D> world(adrift<D>());
        add_static(world, bench<D>(1), {}, {.sensor = true});
        add_static(world, Plane<D>{}, {0, -20}, {.sensor = true});
        add(world, Ball<D>{0.1f}, {.position = {0, -0.2f}, .linear_velocity = {0, -speed}});
        const Body<D> through = add(world, bench<D>(0.1f), {.position = {0, 2}, .linear_velocity = {0, -speed}});
        std::vector<BodyId> entered;
        for (int step = 0; step < 60; ++step) {
            world.step(dt);
            for (const ColliderPair& pair : world.events().sensor_begin) entered.push_back(pair.body_b);
        }
        ASSERT_EQ(entered.size(), speed < 20 ? 1U : 3U);
        EXPECT_EQ(entered[0], through.id());
    }
}

TEST_2D_3D(Composite, CharactersWalkOnItAndAreStoppedByItsCells) {
    for (const Placed<D>& floor : floors<D>(2)) {
        SCOPED_TRACE(floor.name);
        World<D> world;
        add_static(world, floor.shape, floor.offset);
        const Grid<D> wall = grid_of<D>(2, 12, 12, 0.25f, [](int, int, int) { return 1; });
        add_static(world, wall, vec<D>(3, 0, -1.6f));
        const Character<D> hero = world.character(world.create_character({.position = {-3, 0}, .radius = 0.3f}));
        for (int step = 0; step < 150; ++step) {
            hero.move({3, -1}, dt);
            world.step(dt);
            ASSERT_TRUE(hero.is_grounded()) << step;
            ASSERT_NEAR(hero.position().x, std::min(-3 + 3 * dt * static_cast<float>(step + 1), 2.7f), 0.01f) << step;
        }
        const GridCell<D> touched = wall.cell_of_part(hero.wall()->part);
        EXPECT_EQ(touched, cell_at<D>(0, std::clamp(touched[1], 1, 6), 6));
    }
}

template <int D>
void fill_with_props(World<D>& world) {
    const std::array<Material<D>, 2> palette{{{}, {.friction = 0.2f, .static_friction = 0.9f}}};
    add_static(world, Plane<D>{}, {0, -2});
    add_static(world,
               grid_of<D>(12, 3, 12, 0.5f, [](int x, int y, int z) { return y <= (x + z) / 4 % 3 ? 1 + x % 2 : 0; },
                          {palette}),
               vec<D>(-3, -2, -3));
    Random random(8);
    std::vector<Placed<D>> all = props<D>(0.5f);
    all.push_back({"tapered capsule", TaperedCapsule<D>{0.3f, 0.1f, 0.3f}});
    float height = 0;
    for (const Placed<D>& prop : all)
        add(world, prop.shape, {.position = {random.between(-1, 1), height += 1.2f}, .rotation = random.rotation<D>()},
            {.material = {.static_friction = 0.8f}});
}

TEST_2D_3D(Composite, IsSavedAndReplayedBitForBit) {
    const auto play = [](World<D>& world, int from) {
        for (int step = from; step < from + 90; ++step) {
            if (step % 10 == 0)
                world.collider(world.colliders()[1]).set_cell(cell_at<D>(step / 20 + 2, 1, 6), step % 20 / 10);
            world.step(dt);
        }
    };
    World<D> world;
    fill_with_props(world);
    world.start_recording();
    play(world, 0);
    Snapshot<D> snapshot;
    world.save(snapshot);
    const Result<Snapshot<D>> loaded = Snapshot<D>::from_bytes(snapshot.to_bytes());
    ASSERT_TRUE(loaded) << loaded.error().message;
    World<D> other({.threads = 2});
    other.restore(*loaded);
    play(world, 90);
    play(other, 90);
    EXPECT_EQ(other.state_hash(), world.state_hash());
    EXPECT_EQ(broken_invariant(world), "");

    Replay<D> replay(*Recording<D>::from_bytes(world.recording().to_bytes()));
    while (replay.step()) {
    }
    EXPECT_EQ(replay.world().state_hash(), world.state_hash());
    EXPECT_FALSE(replay.first_difference());
}

TEST_2D_3D(Composite, ABlastPushesItByItsOutline) {
    World<D> world(adrift<D>());
    const Body<D> whole = add(world, slab<D>(2, 0.5f), {.position = vec<D>(4.5f, -0.5f, -0.5f)});
    const Body<D> plain = add(world, cube<D>(0.5f), {.position = {-5, 0}});
    world.explode({.radius = 10, .impulse_per_area = 50});
    EXPECT_CLOSE(whole.linear_velocity().x / -plain.linear_velocity().x, 1, 0.05f);
}

TEST_2D_3D(StaticFriction, HoldsUntilItSlipsAndThenGivesWay) {
    const Material<D> rubber{.friction = 0.3f, .static_friction = 0.7f};
    for (const Placed<D>& floor : {Placed<D>{"plane", Plane<D>{}}, Placed<D>{"box", cube<D>(50), {0, -50}}}) {
        for (const float size : {0.1f, 2.0f}) {
            for (const auto& [slope, speed] :
                 {std::pair(0.65f, 0.0f), std::pair(0.65f, 0.5f), std::pair(0.75f, 0.0f)}) {
                SCOPED_TRACE(testing::Message()
                             << floor.name << ", size " << size << ", slope " << slope << ", speed " << speed);
                World<D> world({.gravity = {10 * slope, -10}, .sleeping = false});
                add_static(world, floor.shape, floor.offset, {.material = rubber});
                const Body<D> body =
                    add(world, Box<D>{vec<D>(size, size / 4, size)},
                        {.position = {0, size / 4}, .linear_velocity = {speed, 0}}, {.material = rubber});
                run(world, 1);
                const float before = body.linear_velocity().x;
                run(world, 1);
                const bool sticks = slope < 0.7f && speed == 0;
                EXPECT_CLOSE(body.linear_velocity().x - before, sticks ? 0 : 10 * (slope - 0.3f), 0.02f);
                EXPECT_EQ(body.position().x < 0.005f, sticks);
            }
        }
    }
}

}  // namespace
}  // namespace strobe::test

// A world's settings, errors, threads, snapshots, drawing and the game loop.

#include <memory_resource>
#include <string>
#include <utility>

#include "stage.hpp"

namespace compatibility::release_0_1 {

USE(the_smallest_program) {
    World3 world({.gravity = {0, -10, 0}, .threads = 2});
    const BodyId ground = world.create_body({.type = BodyType::Static, .position = {0, -1, 0}});
    world.create_collider(ground, Box3{{50, 1, 50}});
    const BodyId ball = world.create_body({.position = {0, 5, 0}, .name = "ball"});
    world.create_collider(ball, Sphere{0.5f}, {.material = {.restitution = 0.6f}});
    run(world, 600);
    const Position3 where = world.body(ball).position();
    CHECK(is_near(where.y, 0.5f, 0.01f));
}

USE_2D_3D(world_defaults) {
    static_assert(std::is_nothrow_move_constructible_v<World<D>> && !std::is_copy_constructible_v<World<D>>);
    static_assert(are_in_order(Simd::Auto, Simd::Scalar, Simd::Sse2, Simd::Avx2, Simd::Neon));
    const WorldDef<D> def;
    CHECK(def.gravity == Vec<D>{0, -9.81f} && def.substeps == 4 && def.threads == 1 && def.sleeping);
    CHECK(def.length_unit == 1 && def.tag == 0 && def.simd == Simd::Auto && !def.scheduler && !def.memory);
    CHECK(!def.on_error && !def.filter_pair && !def.edit_contact && !def.clock);

    const World<D> world;
    CHECK(world.gravity() == def.gravity && world.simd() != Simd::Auto && is_supported(world.simd()));
    CHECK(world.profile_level() == ProfileLevel::Stages && world.zone_listener() == nullptr);
}

/// Keeps its jobs for later, which a scheduler may.
struct LateScheduler final : Scheduler {
    void submit(Job job) override { jobs.push_back(std::move(job)); }
    [[nodiscard]] int concurrency() const override { return Scheduler::concurrency() + 2; }

    std::vector<Job> jobs{Job()};
};

USE_2D_3D(world_settings) {
    LateScheduler scheduler;
    CHECK(scheduler.concurrency() == 2);
    std::pmr::unsynchronized_pool_resource memory;
    std::vector<Error> errors;
    World<D> world({.gravity = {1, 2},
                    .substeps = 2,
                    .threads = 2,
                    .sleeping = false,
                    .length_unit = 10,
                    .tag = 7,
                    .simd = Simd::Scalar,
                    .scheduler = &scheduler,
                    .memory = &memory,
                    .on_error = [&](const Error& error) { errors.push_back(error); },
                    .filter_pair = [](const ColliderPair& /*pair*/) { return true; },
                    .edit_contact = [](ContactEdit<D>& /*contact*/) {},
                    .clock = [] { return Duration{}; }});
    CHECK(world.gravity() == Vec<D>{1, 2} && world.substeps() == 2 && world.threads() == 2 && !world.sleeping());
    CHECK(world.length_unit() == 10 && world.tag() == 7 && world.simd() == Simd::Scalar);

    const BodyId body = world.create_body();
    world.step(0.5f);
    for (const Job& job : scheduler.jobs) job();
    CHECK(body.tag == 7 && is_near(world.body(body).linear_velocity(), {0.5f, 1}) && world.stats().step == Duration{});

    world.set_gravity({0, -1});
    world.set_substeps(8);
    world.set_threads(1);
    world.set_sleeping(true);
    CHECK(world.gravity() == Vec<D>{0, -1} && world.substeps() == 8 && world.threads() == 1 && world.sleeping());

    world.set_substeps(-1);
    world.destroy(body);
    CHECK(world.body(body).mass() == 0 && !world.create_collider(body, Ball<D>{}));
    REQUIRE(world.substeps() == 8 && world.error_count() == 3 && errors.size() == 3);
    CHECK(errors[0].code == ErrorCode::InvalidValue && errors[1].code == ErrorCode::InvalidId);
    CHECK(errors[0].message.find("substeps") != std::string::npos);
}

USE_2D_3D(objects_and_views) {
    World<D> world = strict_world<D>();
    const BodyId body = world.create_body();
    const ColliderId collider = world.create_collider(body, Ball<D>{});
    const JointId joint = world.create_joint(WeldJointDef<D>{.body_b = body});
    CHECK(world.bodies() == std::vector{body} && world.colliders() == std::vector{collider});
    CHECK(world.joints() == std::vector{joint});

    const Body<D> view = world.body(body);
    World<D> moved = std::move(world);
    world = std::move(moved);
    CHECK(view.colliders() == std::vector{collider} && view.joints() == std::vector{joint});

    CHECK(world.contains(body) && world.contains(collider) && world.contains(joint) && !world.contains(BodyId{}));
    world.destroy(joint);
    world.destroy(collider);
    world.destroy(body);
    CHECK(!world.contains(body) && !world.contains(collider) && !world.contains(joint));
}

USE_2D_3D(snapshots) {
    World<D> world = strict_world<D>();
    const BodyId ball = add(world, Ball<D>{}, {.name = "ball"});
    Snapshot<D> before;
    CHECK(before.empty());
    world.step(dt);
    world.save(before);
    CHECK(!before.empty() && before.step_number() == 1 && before.state_hash() == world.state_hash() &&
          before.bytes() > 0);

    run(world, 5);
    Snapshot<D> after(std::pmr::new_delete_resource());
    world.save(after);
    const std::vector<Difference> differences = before.compare(after, 100);
    REQUIRE(differences.size() > 1 && before.compare(before).empty());
    const Difference& last = differences.back();
    CHECK(last.body == ball && !last.object.empty() && last.first != last.second);
    CHECK(last.text().find(last.field) != std::string::npos);

    Snapshot<D> copy = after;
    copy = before;
    Snapshot<D> moved = std::move(copy);
    copy = std::move(moved);
    World<D> other = strict_world<D>();
    other.restore(copy);
    run(other, 5);
    CHECK(other.state_hash() == after.state_hash() && other.stats().step_number == 6 && other.contains(ball));
}

/// Overrides only what it must.
template <int D>
struct LineCounter : DebugDraw<D> {
    void line(const Position<D>& /*from*/, const Position<D>& /*to*/, Color /*color*/) override { ++lines; }

    int lines = 0;
};

template <int D>
struct ShapeLister final : LineCounter<D> {
    void point(const Position<D>& at, float size, Color color) override { DebugDraw<D>::point(at, size, color); }
    void shape(const DrawnShape<D>& drawn) override {
        shapes.push_back(drawn);
        DebugDraw<D>::shape(drawn);
    }

    std::vector<DrawnShape<D>> shapes;
};

USE_2D_3D(drawing) {
    static_assert(Color{} == Color{.r = 255, .g = 255, .b = 255, .a = 255});
    constexpr DrawOptions usual;
    static_assert(usual.shapes && !usual.bounds && !usual.contacts && !usual.centers_of_mass && usual.joints &&
                  usual.fraction == 1);

    World<D> world = strict_world<D>({});
    const BodyId body = add(world, Ball<D>{}, {.linear_velocity = {2, 0}}, {.user_data = 5});
    world.step(1);
    LineCounter<D> counter;
    world.draw(counter);
    ShapeLister<D> lister;
    world.draw(
        lister,
        {.shapes = true, .bounds = true, .contacts = true, .centers_of_mass = true, .joints = false, .fraction = 0.5f});
    REQUIRE(counter.lines > 0 && lister.lines > counter.lines && lister.shapes.size() == 1);
    const DrawnShape<D>& drawn = lister.shapes[0];
    CHECK(drawn.shape.kind() == ShapeKind::Ball && is_near(drawn.pose.position, {1, 0}) && drawn.color.a > 0);
    CHECK(drawn.body == body && drawn.collider == world.colliders()[0] && drawn.type == BodyType::Dynamic);
    CHECK(drawn.awake && !drawn.sensor && drawn.user_data == 5);
}

USE_2D_3D(fixed_timestep) {
    static_assert(FixedTimestepDef{}.dt == dt && FixedTimestepDef{}.max_steps == 4);
    CHECK(FixedTimestep().dt() == dt);
    FixedTimestep timestep({.dt = 0.5f, .max_steps = 2});
    World<D> world = strict_world<D>({});
    const BodyId body = world.create_body({.linear_velocity = {1, 0}});
    for (int steps = timestep.advance(1.25); steps > 0; --steps) world.step(timestep.dt());
    CHECK(timestep.steps() == 2 && timestep.max_steps() == 2 && timestep.fraction() == 0.5f);
    CHECK(is_near(timestep.pose(world.body(body)).position, {0.75f, 0}));
    CHECK(timestep.advance(10) == 2 && timestep.dropped_seconds() > 8);
}

}  // namespace compatibility::release_0_1

#include <new>
#include <thread>

#include "fixture.hpp"

namespace strobe::test {
namespace {

TEST_F(CWorld, APairThatTheFilterRefusesPassesThrough) {
    int asked = 0;
    StrobeWorldDef3 settings = def();
    settings.filter_pair = {[](void* count, const StrobeColliderPair*) { return ++*static_cast<int*>(count) < 0; },
                            &asked};
    remake(settings);
    add_ground();
    const StrobeBodyId ball = add(ball_of(0.5f), {0, 1, 0});
    run(60);
    EXPECT_GT(asked, 0);
    EXPECT_NEAR(strobe_body3_position(world, ball).y, 1 - 9.81 / 2, 0.05);
}

TEST_F(CWorld, AnEditedContactBouncesAndItsImpactIsReported) {
    StrobeWorldDef3 settings = def();
    settings.edit_contact.function = [](void*, StrobeContactEdit3* contact) { contact->restitution = 1; };
    remake(settings);
    add_ground();
    const StrobeBodyId ball = add(ball_of(0.5f), {0, 0.6f, 0});
    strobe_collider3_set_edits_contacts(world, collider, true);
    strobe_body3_set_gravity_scale(world, ball, 0);
    strobe_body3_set_linear_velocity(world, ball, {0, -3, 0});
    std::vector<StrobeImpact3> impacts;
    for (int i = 0; i < 10; ++i) {
        run(1);
        const StrobeImpact3List list = strobe_world3_events(world).impact;
        impacts.insert(impacts.end(), list.items, list.items + list.count);
    }
    EXPECT_NEAR(strobe_body3_linear_velocity(world, ball).y, 3, 0.01);
    ASSERT_EQ(impacts.size(), 1U);
    EXPECT_NEAR(impacts[0].approach_speed, 3, 0.01);
    EXPECT_TRUE(strobe_impact3_involves_body(impacts.data(), ball));
}

TEST_F(CWorld, QueriesFillABufferOrCallAFunction) {
    for (const float x : {2.0f, 4.0f, 6.0f}) add(ball_of(0.5f), {x, 0, 0});
    StrobeHit3 hits[2];
    ASSERT_EQ(strobe_world3_cast_ray_all(world, {}, {10, 0, 0}, {hits, 2, nullptr, nullptr}, nullptr), 2U);
    EXPECT_NEAR(hits[1].point.x, 3.5, 1e-4);

    std::vector<float> places;
    const auto keep = [](void* list, const StrobeHit3* hit) {
        static_cast<std::vector<float>*>(list)->push_back(hit->point.x);
        return true;
    };
    StrobeQueryFilter filter = strobe_query_filter_default();
    filter.predicate = {
        [](void* last, StrobeColliderId id) { return id.index == static_cast<StrobeColliderId*>(last)->index; },
        &collider};
    strobe_world3_cast_ray_all(world, {}, {10, 0, 0}, {nullptr, 0, keep, &places}, &filter);
    ASSERT_EQ(places.size(), 1U);
    EXPECT_NEAR(places[0], 5.5, 1e-4);

    const StrobeRay3 rays[]{{{}, {0, 10, 0}}, {{}, {10, 0, 0}}};
    StrobeOptionalHit3 results[2];
    strobe_world3_cast_rays(world, rays, 2, results, 2, nullptr);
    EXPECT_FALSE(results[0].has_value);
    EXPECT_NEAR(results[1].value.fraction, 0.15, 1e-5);
}

TEST_F(CWorld, AShapeIsDrawnAsLinesUnlessTheGameDrawsIt) {
    add({STROBE_SHAPE_KIND_BOX, {.box = {{1, 2, 3}, 0}}}, {});
    float total = 0;
    StrobeDebugDrawCallbacks3 renderer{};
    renderer.context = &total;
    renderer.line = [](void* sum, StrobeVec3 from, StrobeVec3 to, StrobeColor) {
        *static_cast<float*>(sum) += strobe_distance3(from, to);
    };
    strobe_world3_draw(world, &renderer, nullptr);
    EXPECT_FLOAT_EQ(total, 4 * (2 + 4 + 6));

    renderer.shape = [](void* depth, const StrobeDrawnShape3* drawn) {
        *static_cast<float*>(depth) = drawn->shape.of.box.half_extents.z;
    };
    strobe_world3_draw(world, &renderer, nullptr);
    EXPECT_EQ(total, 3);
}

TEST_F(CWorld, TheGamesSchedulerAndMemoryAreUsed) {
    std::vector<std::thread> threads;
    StrobeSchedulerCallbacks jobs{};
    jobs.context = &threads;
    jobs.concurrency = [](void*) { return 2; };
    jobs.submit = [](void* list, StrobeJob* job) {
        static_cast<std::vector<std::thread>*>(list)->emplace_back([job] {
            strobe_job_run(job);
            strobe_job_destroy(job);
        });
    };
    std::size_t held = 0;
    const StrobeAllocatorCallbacks memory{[](void* sum, std::size_t size, std::size_t alignment) {
                                              *static_cast<std::size_t*>(sum) += size;
                                              return ::operator new (size, std::align_val_t{alignment});
                                          },
                                          [](void* sum, void* block, std::size_t size, std::size_t alignment) {
                                              *static_cast<std::size_t*>(sum) -= size;
                                              ::operator delete (block, std::align_val_t{alignment});
                                          },
                                          &held};
    StrobeWorldDef3 settings = def();
    settings.threads = 2;
    settings.scheduler = strobe_scheduler_create(&jobs);
    settings.memory = strobe_allocator_create(&memory);
    remake(settings);
    for (int i = 0; i < 2000; ++i) add(ball_of(0.5f), {static_cast<float>(i), 0, 0});
    run(3);
    EXPECT_FALSE(threads.empty());
    EXPECT_GT(held, 2000U);

    for (std::thread& thread : threads) thread.join();
    remake(def());
    EXPECT_EQ(held, 0U);
    strobe_scheduler_destroy(settings.scheduler);
    strobe_allocator_destroy(settings.memory);
}

TEST_F(CWorld, ASlowStepMakesASpikeWithAReport) {
    struct Clock {
        StrobeDuration now = 0;
        StrobeDuration tick = 1000;
    } clock;
    StrobeWorldDef3 settings = def();
    settings.clock = {[](void* it) { return static_cast<Clock*>(it)->now += static_cast<Clock*>(it)->tick; }, &clock};
    remake(settings);
    add(ball_of(1), {});
    StrobeSpikeRecorderDef limits = strobe_spike_recorder_def_default();
    limits.budget = 5'000'000;
    StrobeSpikeRecorder* recorder = strobe_spike_recorder_create(&limits);
    StrobeStore* store = strobe_store_create(nullptr);
    StrobeBridge* bridge = strobe_bridge_create(store, nullptr);
    for (int i = 0; i < 10; ++i) {
        run(1);
        EXPECT_EQ(strobe_spike_recorder_record3(recorder, world), nullptr);
    }
    clock.tick = 1'000'000;
    run(1);
    const StrobeStepStats stats = strobe_world3_stats(world);
    strobe_bridge_publish(bridge, &stats);
    const auto spike = freed(strobe_spike_recorder_record3(recorder, world));
    strobe_spike_recorder_destroy(recorder);

    ASSERT_NE(spike, nullptr);
    EXPECT_EQ(spike->step_number, 11);
    EXPECT_EQ(spike->steps.items[spike->slow_index].stats.step, stats.step);
    EXPECT_NE(std::string(spike->diagnosis.report).find("Step 11"), std::string::npos) << spike->diagnosis.report;
    EXPECT_STREQ(freed(strobe_spike_report(spike.get())).get(), spike->diagnosis.report);
    EXPECT_EQ(strobe_diagnostic_value(strobe_store_find(store, "physics/step")).value,
              static_cast<double>(stats.step) / 1e6);
    strobe_bridge_destroy(bridge);
    strobe_store_destroy(store);
    remake(def());
}

}  // namespace
}  // namespace strobe::test

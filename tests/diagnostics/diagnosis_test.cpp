// Each fault is planted among 500 innocent bodies, and must be named when it begins and for as long as it lasts.

#include <strobe/diagnostics.hpp>
#include <strobe/diagnostics/detail/words.hpp>

#include "metered_world.hpp"
#include "steps.hpp"
#include "support/dimensions.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

namespace strobe::diagnostics {
namespace {

using test::cube;
using test::vec;

/// The `index`th of 20 places a row.
template <int D>
Vec<D> place(int index, float spacing, float x, float y) {
    const auto along = static_cast<float>(D == 2 ? index : index % 20);
    const int row = index / 20;
    return vec<D>(x + spacing * along, y, spacing * static_cast<float>(row));
}

template <int D>
BodyId add_box(World<D>& world, const BodyDef<D>& def, const Shape<D>& shape = cube<D>(0.5F),
               const ColliderDef<D>& collider = {}) {
    const BodyId body = world.create_body(def);
    world.create_collider(body, shape, collider);
    return body;
}

/// Some 10,000 triangles or segments, at y = 0.
template <int D>
Shape<D> dense_floor() {
    if constexpr (D == 2) {
        std::vector<Vec2> points;
        for (int i = -4000; i <= 4000; ++i) points.emplace_back(static_cast<float>(i) / 100, i % 2 == 0 ? 0 : -0.002F);
        return *Chain::from_points(points);
    } else {
        constexpr int side = 81;
        return *HeightField::from_heights(std::vector<float>(side * side), side, side, {0.025F, 1, 0.025F});
    }
}

template <int D>
struct Crime {
    Duration callback_time{};
    MeteredWorld<D> metered{{.edit_contact = [this](ContactEdit<D>& /*contact*/) { metered.now += callback_time; }}};
    SpikeRecorder recorder{{.median_multiple = 1.5, .floor = 0ms}};

    /// The innocents lie on the ground at positive x, and the faults are planted at negative x.
    explicit Crime(bool innocents_sleep) {
        metered.edit([&](World<D>& world) {
            add_box<D>(world, {.type = BodyType::Static, .position = vec<D>(0, -1, 0), .name = "innocent ground"},
                       Box<D>{vec<D>(1100, 1, 200)});
            for (int i = 0; i < 500; ++i) {
                const std::string name = "innocent " + std::to_string(i);
                add_box<D>(world, {.position = place<D>(i, 2, 10, 0.5F), .can_sleep = innocents_sleep, .name = name},
                           cube<D>(0.5F), {.edits_contacts = i == 0});
            }
        });
    }

    void settle() {
        for (int i = 0; i < 45; ++i) metered.step();
        for (int i = 0; i < 5; ++i) step();
    }

    const Spike* step() {
        metered.step();
        return recorder.record(metered.world);
    }

    /// Checks the spike that the next step makes, and the account of that step with no baseline.
    void expect_named(const std::string& words, const std::string& name, std::int64_t count = 1) {
        const Spike* spike = step();
        ASSERT_NE(spike, nullptr) << diagnose(metered.world, recorder.history()).report;
        for (const Diagnosis& diagnosis : {spike->diagnosis, diagnose(metered.world)})
            expect_blames(diagnosis, words, name, count);
    }

    static void expect_blames(const Diagnosis& diagnosis, const std::string& words, const std::string& name,
                              std::int64_t count = 1) {
        SCOPED_TRACE(diagnosis.report);
        EXPECT_EQ(diagnosis.cause, Cause::Work);
        EXPECT_SHOWS(diagnosis.report, words);
        EXPECT_SHOWS(diagnosis.report, "estimate");
        EXPECT_HIDES(diagnosis.report, "innocent");
        const auto suspect = std::ranges::find(diagnosis.suspects, name, &Suspect::name);
        ASSERT_NE(suspect, diagnosis.suspects.end());
        EXPECT_EQ(suspect->body_count, count);
        EXPECT_GT(suspect->time, Duration::zero());
    }
};

/// Calls `test(crime)` with the innocents asleep, and then awake.
template <int D, class Test>
void among_innocents(Test test) {
    for (const bool innocents_sleep : {true, false}) {
        SCOPED_TRACE(innocents_sleep ? "asleep" : "awake");
        Crime<D> crime(innocents_sleep);
        test(crime);
    }
}

TEST_2D_3D(Reports, NameABodyOnADenseFloorAndThePair) {
    among_innocents<D>([](Crime<D>& crime) {
        crime.metered.edit([](World<D>& world) {
            add_box<D>(world, {.type = BodyType::Static, .position = vec<D>(-50, 5, 0), .name = "scan"},
                       dense_floor<D>());
        });
        crime.settle();
        crime.metered.edit([](World<D>& world) {
            add_box<D>(world, {.position = vec<D>(-50, 5.5F, 0), .name = "anvil"},
                       Box<D>{vec<D>(D == 2 ? 39 : 2, 0.5F, 2)});
        });
        crime.expect_named("The most expensive pair is \"scan\"", "anvil");
        EXPECT_SHOWS(crime.recorder.spikes().back().report(), "triangles tested (usually 0)");
        EXPECT_EQ(crime.recorder.spikes().back().diagnosis.stage, Stage::NarrowPhase);
    });
}

TEST_2D_3D(Reports, NameAHugeSensor) {
    among_innocents<D>([](Crime<D>& crime) {
        crime.settle();
        crime.metered.edit([](World<D>& world) {
            add_box<D>(world, {.type = BodyType::Kinematic, .name = "alarm"}, cube<D>(1100), {.sensor = true});
        });
        crime.expect_named("the sensor \"alarm\"", "alarm");
    });
}

TEST_2D_3D(Reports, NameBodiesSpawnedOverlappingAsOneGroup) {
    among_innocents<D>([](Crime<D>& crime) {
        crime.settle();
        crime.metered.edit([](World<D>& world) {
            for (int i = 0; i < 120; ++i) add_box<D>(world, {.position = place<D>(i, 0.1F, -50, 5), .name = "debris"});
        });
        crime.expect_named("120 bodies named \"debris\"", "debris", 120);
    });
}

/// Fires 300 bullets, whose names are `name_of(i)`.
template <int D>
void fire_swarm(World<D>& world, std::string (*name_of)(int)) {
    for (int i = 0; i < 300; ++i) {
        const std::string name = name_of(i);
        add_box<D>(
            world,
            {.position = place<D>(i, 1, -400, 1), .linear_velocity = vec<D>(0, -200, 0), .bullet = true, .name = name},
            Ball<D>{0.05F});
    }
}

std::string in_letters(int number) {
    return {static_cast<char>('a' + number / 26), static_cast<char>('a' + number % 26)};
}

TEST_2D_3D(Reports, NameASwarmOfBulletsHoweverTheyAreNumbered) {
    const auto check = [](std::string (*name_of)(int), const std::string& words, const std::string& group) {
        among_innocents<D>([&](Crime<D>& crime) {
            crime.settle();
            crime.metered.edit([&](World<D>& world) { fire_swarm(world, name_of); });
            crime.expect_named(words, group, 300);
        });
    };
    check([](int i) { return "shot " + std::to_string(i); }, "300 bodies named \"shot *\"", "shot *");
    check([](int i) { return "shot (" + std::to_string(i) + ')'; }, "300 bodies named \"shot (*)\"", "shot (*)");
    check([](int i) { return "shot " + in_letters(i); }, "300 bodies of various names, such as \"shot ", "*");
}

TEST_2D_3D(Reports, TellBulletsFromSlowBodiesWhenNoneHasAName) {
    MeteredWorld<D> metered;
    metered.edit([](World<D>& world) {
        add_box<D>(world, {.type = BodyType::Static, .position = vec<D>(0, -1, 0)}, Box<D>{vec<D>(1100, 1, 200)});
        for (int i = 0; i < 250; ++i) add_box<D>(world, {.position = place<D>(i, 2, 10, 0.5F)});
        fire_swarm(world, [](int /*i*/) { return std::string(); });
    });
    metered.step();
    Crime<D>::expect_blames(diagnose(metered.world), "300 bodies with no name", "", 300);
}

TEST_2D_3D(Reports, NameTheMotorThatKeepsAPileAwakeAndNotThePile) {
    among_innocents<D>([](Crime<D>& crime) {
        crime.metered.edit([](World<D>& world) {
            const BodyId raft = add_box<D>(world, {.position = vec<D>(-500, 0.5F, 0), .name = "raft"},
                                           Box<D>{vec<D>(D == 2 ? 400 : 45, 0.5F, 45)});
            for (int i = 0; i < 380; ++i)
                add_box<D>(world, {.position = place<D>(i, 2, D == 2 ? -890 : -540, 1.5F), .name = "innocent cargo"});
            const BodyId fan = add_box<D>(world, {.position = vec<D>(-500, 5, 0), .name = "fan"});
            world.create_joint(
                HingeJointDef<D>{
                    .body_a = raft, .body_b = fan, .motor = {.speed = 2, .max_force = 1e4F}, .name = "shaft"},
                vec<D>(-500, 5, 0));
        });
        crime.settle();
        EXPECT_TRUE(crime.recorder.spikes().empty());
        const Diagnosis diagnosis = diagnose(crime.metered.world, crime.recorder.history());
        crime.expect_blames(diagnosis, R"(It cannot sleep, because the motor of joint "shaft" drives "fan")", "fan");
        EXPECT_SHOWS(diagnosis.report, "An island of 382 bodies");
    });
}

TEST_2D_3D(Reports, NameTheTagOfAStormOfRaysAndNoBody) {
    Crime<D> crime(false);
    crime.settle();
    for (int i = 0; i < 20'020; ++i) {
        const auto slowly = [&](ColliderId /*collider*/) { return (crime.metered.now += 1us) > 0us; };
        const QueryFilter filter{.predicate = slowly, .tag = i < 20 ? "innocent" : "ai/sight"};
        EXPECT_TRUE(crime.metered.world.cast_ray(vec<D>(-5, 1, 0), vec<D>(0, -2, 0), filter));
    }
    const Spike* spike = crime.step();
    ASSERT_NE(spike, nullptr);
    EXPECT_EQ(spike->diagnosis.cause, Cause::Queries);
    EXPECT_SHOWS(spike->report(), "The most expensive tag is \"ai/sight\": 20,000 queries");
    EXPECT_HIDES(spike->report(), "innocent");
}

TEST_2D_3D(Reports, BlameNoBodyForAStallInAnyStageOrInACallback) {
    Crime<D> crime(false);
    crime.settle();
    const auto expect_no_blame = [&](Cause cause, Stage stage, const char* words) {
        crime.step();
        for (const Diagnosis& diagnosis :
             {diagnose(crime.metered.world, crime.recorder.history()), diagnose(crime.metered.world)}) {
            EXPECT_EQ(diagnosis.cause, cause) << diagnosis.report;
            EXPECT_EQ(diagnosis.stage, stage);
            EXPECT_TRUE(diagnosis.suspects.empty());
            EXPECT_SHOWS(diagnosis.report, words);
            EXPECT_HIDES(diagnosis.report, "innocent");
        }
        for (int i = 0; i < 2; ++i) crime.step();
    };
    for (const Stage stage : {Stage::BroadPhase, Stage::NarrowPhase, Stage::WarmStart, Stage::Sleep, Stage::Other}) {
        crime.metered.stall(stage, 50ms);
        expect_no_blame(Cause::HeldUp, stage, "the thread was probably stalled");
    }
    crime.callback_time = 50ms;
    expect_no_blame(Cause::Callbacks, Stage::Callbacks, "The game's own code");
}

TEST_2D_3D(Reports, NameNobodyInAHealthyWorld) {
    among_innocents<D>([](auto& crime) {
        for (int i = 0; i < 45; ++i) {
            crime.step();
            EXPECT_HIDES(diagnose(crime.metered.world).report, "innocent");
        }
    });
}

TEST(Report, DoesNotBlameASpikeOnABodyThatWasAsDearBefore) {
    Crime<3> crime(false);
    const BodyId anvil = crime.metered.edit([](World3& world) {
        add_box<3>(world, {.type = BodyType::Static, .position = {-50, 5, 0}, .name = "innocent scan"},
                   dense_floor<3>());
        return add_box<3>(world, {.name = "innocent anvil"}, Box3{{2, 0.5F, 2}});
    });
    // Moving it keeps its contact from being recycled.
    const auto shake = [&](float x) {
        crime.metered.edit([&](World3& world) { world.body(anvil).set_pose({{x, 5.5F, 0}, {}}); });
    };
    for (const float x : {-50.0F, -50.2F, -50.0F, -50.2F, -50.0F, -50.2F}) {
        shake(x);
        crime.step();
    }
    shake(-50);
    crime.metered.edit([](World3& world) {
        for (int i = 0; i < 60; ++i) add_box<3>(world, {.position = place<3>(i, 0.1F, -90, 5), .name = "debris"});
    });
    const Spike* spike = crime.step();
    ASSERT_NE(spike, nullptr);
    EXPECT_SHOWS(spike->costs.bodies.at(0).name, "innocent");
    Crime<3>::expect_blames(spike->diagnosis, "60 bodies named", "debris", 60);
}

/// Bodies side by side have many pairs, which are recycled and cheap.
void add_innocent_pile(World3& world) {
    for (int i = 0; i < 800; ++i) {
        const int layer = i / 200;
        add_box<3>(world, {.position = place<3>(i % 200, 1.02F, -200, 0.5F + static_cast<float>(layer)),
                           .can_sleep = false,
                           .name = "innocent pile"});
    }
}

TEST(Report, DoesNotBlameAPileForTheTrianglesOfAnotherBody) {
    Crime<3> crime(true);
    crime.metered.edit([](World3& world) {
        add_innocent_pile(world);
        add_box<3>(world, {.type = BodyType::Static, .position = {-50, 5, 0}, .name = "scan"}, dense_floor<3>());
    });
    crime.settle();
    crime.metered.edit([](World3& world) {
        add_box<3>(world, {.position = {-50, 5.5F, 0}, .name = "anvil"}, Box3{{1, 0.5F, 1}});
    });
    crime.metered.stall(Stage::NarrowPhase, 1500us);  // Triangles that are more expensive than the engine guesses.
    crime.expect_named("The most expensive pair", "anvil");
}

TEST(Report, DoesNotBlameBoxesForTheCheaperContactsOfNewBalls) {
    Crime<3> crime(false);
    crime.settle();
    crime.metered.edit([](World3& world) {
        for (int i = 0; i < 300; ++i)
            add_box<3>(world, {.position = place<3>(i, 0.9F, -50, 0.5F), .name = "marble"}, Sphere{0.5F});
    });
    const Spike* spike = crime.step();
    ASSERT_NE(spike, nullptr);
    Crime<3>::expect_blames(spike->diagnosis, "300 bodies named", "marble", 300);
}

TEST(Report, PicksOneBodyOutOfItsNamesakes) {
    Crime<3> crime(false);
    crime.settle();
    const BodyId culprit = crime.metered.edit([](World3& world) {
        add_box<3>(world, {.type = BodyType::Static, .position = {-50, 5, 0}}, dense_floor<3>());
        return add_box<3>(world, {.position = {-50, 5.5F, 0}, .name = "innocent 500"}, Box3{{2, 0.5F, 2}});
    });
    crime.step();
    const Diagnosis diagnosis = diagnose(crime.metered.world);
    ASSERT_FALSE(diagnosis.suspects.empty()) << diagnosis.report;
    EXPECT_EQ(diagnosis.suspects[0].body, culprit);
    EXPECT_EQ(diagnosis.suspects[0].body_count, 1);
}

TEST(Report, AWorldThatIsAlwaysOverBudgetIsExplainedFromItsFirstStep) {
    Crime<3> crime(true);
    crime.recorder = SpikeRecorder({.budget = 1us});
    crime.metered.edit([](World3& world) {
        for (int i = 0; i < 120; ++i) add_box<3>(world, {.position = place<3>(i, 0.1F, -50, 5), .name = "debris"});
    });
    const Spike* spike = crime.step();
    ASSERT_NE(spike, nullptr);
    Crime<3>::expect_blames(spike->diagnosis, "over the budget of 1.0 us.\n", "debris", 120);
}

TEST(Report, SaysWhichStageGrewByHowMuchAndWhichCountsRose) {
    StepStats step = ordinary_step(1200, 8ms);
    step.collision.triangle_count = 48'000;
    step.collision.pair_count = 1010;
    EXPECT_EQ(diagnose(step, ordinary_step(1)).report,
              "Step 1,200 took 9.00 ms. A step usually takes 1.00 ms.\n"
              "The narrow phase grew by 8.00 ms, from 0.30 ms to 8.30 ms (100% of the growth).\n"
              "These counters also rose: 48,000 triangles tested (usually 0).\n"
              "To see which bodies took the time, step at ProfileLevel::Detail.\n");
}

TEST(Report, CountsEachStagesTimeInItsOwnPart) {
    StepStats stats;
    Duration next{1};
    for_each_stat(stats, [&]<class Value>(Value& value, auto... /*parts*/) {
        if constexpr (std::is_same_v<Value, Duration>) value = next *= 2;
    });
    detail::ByPart<Duration> expected{};
    expected[detail::Part::Queries] = stats.queries.ray_casts + stats.queries.shape_casts + stats.queries.overlaps;
    expected[detail::Part::CharacterMoves] = stats.characters.moves;
    const EditStats& edits = stats.edits;
    expected[detail::Part::Edits] = edits.creations + edits.destructions + edits.teleports + edits.pushes +
                                    edits.reshapes + edits.explosions + edits.settings;
    expected[detail::Part::Snapshots] =
        stats.snapshots.saves + stats.snapshots.restores + stats.snapshots.hashes + stats.snapshots.recording;
    expected[detail::Part::Assets] = stats.assets.shape_builds + stats.assets.loads + stats.assets.writes;
    for (std::size_t index = 0; index < stage_count; ++index) {
        expected[detail::part_of(static_cast<Stage>(index))] += stats.time_in(static_cast<Stage>(index));
    }
    EXPECT_TRUE(detail::part_times(stats) == expected);
}

TEST(Report, TimeInTheBroadPhaseIsForPairsIfTheyOutnumberTheTreeNodes) {
    EXPECT_EQ(detail::work_text({.tree_nodes = 900, .pairs = 5000}, {.broad_phase = 1ms}), "5,000 pairs");
    EXPECT_EQ(detail::work_text({.tree_nodes = 900, .pairs = 5}, {.broad_phase = 1ms}), "900 tree nodes");
}

TEST(Report, JitterDoesNotPassForTheCauseOfAStall) {
    StepStats step = ordinary_step(9, 3ms);
    step.collision.pair_count += 40;
    step.collision.recycled_count -= 30;
    step.collision.touch_begin_count = step.collision.pair_begin_count = 25;
    step.collision.tree_node_count = 900;
    step.solver.contact_constraint_count += 60;
    step.solver.sweep_count = 3;
    EXPECT_EQ(diagnose(step, ordinary_step(1)).cause, Cause::HeldUp);
}

TEST(Report, WaitingForCallbacksOnWorkersIsTimeInCallbacks) {
    StepStats step = ordinary_step(9);
    step.step += step.wait = 20ms;
    EXPECT_EQ(diagnose(step, ordinary_step(1)).cause, Cause::HeldUp);
    step.callbacks.on_workers = 20ms;
    EXPECT_EQ(diagnose(step, ordinary_step(1)).cause, Cause::Callbacks);
}

}  // namespace
}  // namespace strobe::diagnostics

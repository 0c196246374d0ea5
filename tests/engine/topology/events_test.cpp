#include <map>
#include <set>

#include "support/invariants.hpp"
#include "support/worlds.hpp"

namespace strobe::test {
namespace {

using Key = std::pair<ColliderId, ColliderId>;

Key key_of(const ColliderPair& pair) {
    return std::minmax(pair.collider_a, pair.collider_b);
}

/// What a game that only listens to events believes.
struct Ledger {
    std::map<Key, int> contacts;
    std::map<Key, int> overlaps;
    int begins = 0;
    int ends = 0;
    int sensor_begins = 0;
    int sensor_ends = 0;

    template <int D>
    void step(World<D>& world, int steps = 1) {
        for (; steps > 0; --steps) {
            world.step(dt);
            const Events<D> events = world.events();
            for (const auto& event : events.contact_begin) ++contacts[key_of(event)], ++begins;
            for (const auto& event : events.contact_end) --contacts[key_of(event)], ++ends;
            for (const auto& event : events.sensor_begin) ++overlaps[key_of(event)], ++sensor_begins;
            for (const auto& event : events.sensor_end) --overlaps[key_of(event)], ++sensor_ends;
            for (auto* counts : {&contacts, &overlaps})
                std::erase_if(*counts, [](const auto& item) { return item.second == 0; });
        }
    }
};

TEST_2D_3D(Events, ABeginTellsWhereAndHowFast) {
    World<D> world(weightless<D>());
    const Body<D> ground = add_ground(world, {.user_data = 7});
    const Body<D> ball = add(world, Ball<D>{0.5f}, {.position = {3, 1}, .linear_velocity = {0, -2}}, {.user_data = 9});
    while (world.events().contact_begin.empty() && world.stats().step_number < 60) world.step(dt);

    ASSERT_EQ(world.events().contact_begin.size(), 1U);
    const ContactBegin<D>& begin = world.events().contact_begin[0];
    EXPECT_EQ(begin.body_a, ground.id());
    EXPECT_EQ(begin.body_b, ball.id());
    EXPECT_EQ(begin.user_data_a, 7U);
    EXPECT_EQ(begin.user_data_b, 9U);
    EXPECT_CLOSE(begin.point, {3, 0}, 0.02f);
    EXPECT_CLOSE(begin.normal, {0, 1}, 1e-5f);
    EXPECT_CLOSE(begin.approach_speed, 2.0f, 1e-4f);
}

TEST_2D_3D(Events, SleepingAndWakingAreReportedButEndNothing) {
    World<D> world;
    add_ground(world);
    const Body<D> box = add(world, cube<D>(0.5f), {.position = {0, 0.5f}, .user_data = 5});
    add(world, cube<D>(2), {.type = BodyType::Static}, {.sensor = true});
    Ledger ledger;
    while (box.is_awake() && world.stats().step_number < 200) {
        ledger.step(world);
        ASSERT_EQ(world.events().body_moved.size(), 1U);
        EXPECT_EQ(world.events().body_moved[0].pose, box.pose());
        EXPECT_EQ(world.events().body_moved[0].user_data, 5U);
    }
    ASSERT_EQ(world.events().body_slept.size(), 1U);
    EXPECT_EQ(world.events().body_slept[0].body, box.id());
    ledger.step(world);
    EXPECT_TRUE(world.events().body_moved.empty());

    box.wake();
    ledger.step(world);
    ASSERT_EQ(world.events().body_woke.size(), 1U);
    EXPECT_EQ(world.events().body_woke[0].user_data, 5U);
    EXPECT_EQ(std::tuple(ledger.begins, ledger.ends, ledger.sensor_begins, ledger.sensor_ends), std::tuple(1, 0, 1, 0));
}

TEST_2D_3D(Events, AnEndOutlivesItsColliderAndSpansOutliveEdits) {
    World<D> world;
    add_ground(world);
    const Body<D> box = add(world, cube<D>(0.5f), {.position = {0, 0.5f}}, {.user_data = 42});
    const ColliderId collider = box.colliders().front();
    world.step(dt);
    const Events<D> events = world.events();
    world.destroy(box.id());
    add_stack(world, 200, 5);
    ASSERT_EQ(events.contact_begin.size(), 1U);
    EXPECT_EQ(events.contact_begin[0].collider_b, collider);
    EXPECT_TRUE(world.events().contact_end.empty());

    world.step(dt);
    ASSERT_EQ(world.events().contact_end.size(), 1U);
    EXPECT_EQ(world.events().contact_end[0].collider_b, collider);
    EXPECT_EQ(world.events().contact_end[0].user_data_b, 42U);
}

TEST_2D_3D(Events, OptingOutSilencesNewContactsButEndsReportedOnes) {
    World<D> world;
    add_ground(world);
    const Body<D> quiet = add(world, cube<D>(0.5f), {.position = {0, 0.5f}}, {.events = false});
    const Body<D> loud = add(world, cube<D>(0.5f), {.position = {3, 0.5f}});
    Ledger ledger;
    ledger.step(world);
    EXPECT_EQ(ledger.begins, 1);
    collider_of(world, quiet).set_events(true);
    collider_of(world, loud).set_events(false);
    quiet.set_enabled(false);
    loud.set_enabled(false);
    ledger.step(world);
    EXPECT_EQ(ledger.ends, 1);
    EXPECT_TRUE(ledger.contacts.empty());
}

template <int D>
void edit_at_random(World<D>& world, Random& random, std::vector<BodyId>& bodies) {
    BodyId& id = bodies[random.below(static_cast<unsigned>(bodies.size()))];
    const Position<D> place = random.vector<D>(-2, 2) + Vec<D>{0, 2};
    if (!id || random.one_in(6)) {
        if (id) world.destroy(id);
        id = add(world, Ball<D>{0.7f}, {.position = place}, {.sensor = random.one_in(4)}).id();
        return;
    }
    const Body<D> body = world.body(id);
    switch (random.below(5)) {
        case 0: body.set_enabled(!random.one_in(3)); break;
        case 1: body.set_position(place); break;
        case 2: body.set_type(static_cast<BodyType>(random.below(3))); break;
        case 3: collider_of(world, body).set_sensor(random.one_in(4)); break;
        default: collider_of(world, body).set_filter({.group = random.one_in(3) ? -1 : 0});
    }
}

TEST_2D_3D(Events, BeginsLessEndsIsWhatTouchesUnderRandomEdits) {
    World<D> world;
    add_ground(world, {.events = false});
    Random random(3);
    std::vector<BodyId> bodies(24);
    Ledger ledger;
    for (int round = 0; round < 600; ++round) {
        for (unsigned edits = random.below(3); edits > 0; --edits) edit_at_random(world, random, bodies);
        // A step sees the poses that it starts from.
        std::map<BodyId, Position<D>> places;
        for (const BodyId id : bodies) {
            if (id && world.body(id).is_enabled()) places[id] = world.body(id).position();
        }
        ledger.step(world);
        ASSERT_EQ(broken_invariant(world), "");

        std::map<Key, int> touching;
        for (const auto& [id, place] : places) {
            for (const Contact<D>& contact : world.body(id).contacts()) {
                if (places.contains(contact.other_body))
                    touching[std::minmax(contact.collider, contact.other_collider)] = 1;
            }
            const Collider<D> own = collider_of(world, world.body(id));
            for (const auto& [other_id, other_place] : places) {
                const Collider<D> other = collider_of(world, world.body(other_id));
                const float gap = length(place - other_place) - 1.4f;
                if (!own.is_sensor() || other.is_sensor() || std::abs(gap) < 1e-4f) continue;
                const bool are_static =
                    world.body(id).type() == BodyType::Static && world.body(other_id).type() == BodyType::Static;
                const bool is_seen = gap < 0 && !are_static && own.filter().group + other.filter().group > -2;
                ASSERT_EQ(ledger.overlaps.contains(std::minmax(own.id(), other.id())), is_seen) << "round " << round;
            }
        }
        ASSERT_EQ(ledger.contacts, touching) << "round " << round;
        for (const auto& [key, count] : ledger.overlaps)
            ASSERT_TRUE(count == 1 && world.contains(key.first) && world.contains(key.second));
    }
    EXPECT_GT(ledger.ends, 50);
    EXPECT_GT(ledger.sensor_ends, 50);
    EXPECT_EQ(world.error_count(), 0U);
}

TEST_2D_3D(Events, ComeInTheSameOrderOnAnyThreadsAndLanes) {
    const auto record = [](int threads, Simd simd) {
        World<D> world({.threads = threads, .simd = simd});
        add_heap(world, 500);
        add(world, Box<D>{vec<D>(50, 0.01f, 50)}, {.type = BodyType::Static, .position = {0, 2}}, {.sensor = true});
        std::vector<Key> order;
        for (int step = 0; step < 20; ++step) {
            world.step(dt);
            const Events<D> events = world.events();
            for (const auto& event : events.contact_begin) order.push_back(key_of(event));
            for (const auto list : {events.contact_end, events.sensor_begin, events.sensor_end}) {
                for (const ColliderPair& event : list) order.push_back(key_of(event));
            }
        }
        return order;
    };
    const std::vector<Key> expected = record(1, Simd::Scalar);
    EXPECT_GT(expected.size(), 1000U);
    EXPECT_EQ(record(2, Simd::Auto), expected);
}

TEST_2D_3D(Contacts, ARestingBoxReadsItsWeightAtAnySubsteps) {
    for (const int substeps : {1, 4, 8}) {
        World<D> world({.substeps = substeps, .sleeping = false});
        const Body<D> ground = add_ground(world);
        const Body<D> box = add(world, cube<D>(0.5f), {.position = {0, 0.5f}});
        box.set_mass(10);
        run(world, 2);
        const std::vector<Contact<D>> contacts = box.contacts();
        ASSERT_EQ(contacts.size(), 1U);
        EXPECT_EQ(contacts[0].other_body, ground.id());
        EXPECT_CLOSE(contacts[0].normal, {0, 1}, 1e-4f);
        EXPECT_CLOSE(contacts[0].point, {0, 0}, 0.01f);
        EXPECT_CLOSE(contacts[0].impulse, {0, 10 * g * dt}, 0.01f * 10 * g * dt);
        EXPECT_EQ(ground.contacts()[0].impulse, -contacts[0].impulse);
    }
}

TEST_2D_3D(Contacts, TheImpulseOfABounceIsTheChangeInMomentum) {
    World<D> world(weightless<D>());
    add_ground(world);
    const Body<D> ball = add(world, Ball<D>{0.5f}, {.position = {0, 0.51f}, .linear_velocity = {1, -4}},
                             {.material = {.restitution = 0.5f}});
    world.step(dt);
    ASSERT_EQ(ball.contacts().size(), 1U);
    EXPECT_CLOSE(ball.contacts()[0].impulse / ball.mass(), ball.linear_velocity() - Vec<D>{1, -4}, 1e-3f);
    EXPECT_CLOSE(ball.linear_velocity().y, 2.0f, 0.01f);
}

TEST_2D_3D(Sensors, OfEveryShapeSeeABodyPassAndLeaveItAlone) {
    Random random(5);
    std::set<ShapeKind> kinds;
    for (int trial = 0; trial < 30; ++trial) {
        World<D> world(weightless<D>());
        const Shape<D> shape = random.shape<D>(1);
        kinds.insert(shape.kind());
        const Body<D> sensor = add(world, shape, {.type = BodyType::Static}, {.sensor = true});
        const BodyType type = trial % 2 == 0 ? BodyType::Dynamic : BodyType::Kinematic;
        const Body<D> ball = add(world, Ball<D>{0.5f}, {.type = type, .position = {-4, 0}, .linear_velocity = {8, 0}});
        Ledger ledger;
        ledger.step(world, 31);
        EXPECT_EQ(ledger.overlaps.size(), 1U);
        while (world.events().sensor_end.empty() && world.stats().step_number < 90) ledger.step(world);
        ASSERT_EQ(std::tuple(ledger.sensor_begins, ledger.sensor_ends, ledger.begins), std::tuple(1, 1, 0));
        EXPECT_EQ(world.events().sensor_end[0].body_a, sensor.id());
        EXPECT_EQ(ball.linear_velocity(), (Vec<D>{8, 0}));
    }
    EXPECT_EQ(kinds.size(), D == 2 ? 4U : 6U);
}

TEST_2D_3D(Sensors, SeeASleeperWithoutWakingItAndAddNoMass) {
    World<D> world;
    add_ground(world);
    const Body<D> box = add_stack(world, 1)[0];
    const float mass = box.mass();
    world.create_collider(box.id(), Ball<D>{0.1f}, {.sensor = true});
    EXPECT_EQ(box.mass(), mass);
    ASSERT_TRUE(run_until_asleep(world));

    const Body<D> sensor = add(world, Ball<D>{1}, {.type = BodyType::Static, .position = {0, 1.5f}}, {.sensor = true});
    Ledger ledger;
    ledger.step(world, 3);
    EXPECT_EQ(ledger.overlaps.size(), 1U);
    sensor.set_position({0, 2.05f});
    ledger.step(world, 3);
    EXPECT_TRUE(ledger.overlaps.empty());
    EXPECT_FALSE(box.is_awake());
}

TEST_2D_3D(Sensors, ARoundOneSeesAFastEntryOnceAndANearMissNever) {
    for (int trial = 0; trial < 100; ++trial) {
        World<D> world(weightless<D>());
        add(world, Ball<D>{1}, {.type = BodyType::Static}, {.sensor = true});
        const float x = -1.3f - 0.002f * static_cast<float>(trial);
        add(world, Ball<D>{0.1f}, {.position = {x, 0}, .linear_velocity = {12, 0}});
        add(world, Ball<D>{0.1f}, {.position = {x, 1.103f}, .linear_velocity = {60, 0}});
        Ledger ledger;
        ledger.step(world, 20);
        ASSERT_EQ(std::tuple(ledger.sensor_begins, ledger.sensor_ends), std::tuple(1, 1)) << "trial " << trial;
    }
}

TEST_2D_3D(Sensors, SeeEachFastCrossingOnce) {
    Random random(7);
    for (int trial = 0; trial < 200; ++trial) {
        World<D> world(weightless<D>());
        // Either the sensor or the visitor is the one that flies.
        const bool sensor_flies = trial % 4 == 3;
        add(world, Box<D>{vec<D>(0.01f, 3, 3)}, {.type = trial % 3 == 0 ? BodyType::Kinematic : BodyType::Static},
            {.sensor = !sensor_flies});
        add(world, random.shape<D>(0.1f),
            {.type = trial % 2 == 0 ? BodyType::Dynamic : BodyType::Kinematic,
             .position = {-1 - static_cast<float>(trial) / 50, 0},
             .linear_velocity = {trial % 5 == 0 ? 20.0f : 300.0f, 0}},
            {.sensor = sensor_flies});
        Ledger ledger;
        ledger.step(world, 20);
        ASSERT_EQ(std::tuple(ledger.sensor_begins, ledger.sensor_ends), std::tuple(1, 1)) << "trial " << trial;
    }
}

}  // namespace
}  // namespace strobe::test

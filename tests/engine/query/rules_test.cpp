// What all queries share: filters, outputs, order, threads, statistics and misuse.

#include <algorithm>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <thread>

#include "engine/profile/ticker.hpp"
#include "engine/query/levels.hpp"
#include "support/schedulers.hpp"

namespace strobe::test {
namespace {

/// Whether each kind of query sees something at the origin. They must agree.
template <int D>
bool is_seen(const World<D>& world, const QueryFilter& filter = {}) {
    const std::array<Ray<D>, 1> rays{{{{0, 2}, {0, -2}}}};
    const auto [from, down] = rays[0];
    std::array<std::optional<Hit<D>>, 1> batch;
    std::array<Hit<D>, 1> hits;
    std::array<Overlap<D>, 1> overlaps;
    world.cast_rays(rays, batch, filter);
    const std::array answers{world.cast_ray(from, down, filter).has_value(),
                             world.cast_ray_any(from, down, filter),
                             world.cast_ray_all(from, down, hits, filter) == 1,
                             batch[0].has_value(),
                             world.cast_shape(Ball<D>{}, {from}, down, filter).has_value(),
                             world.cast_shape_all(Ball<D>{}, {from}, down, hits, filter) == 1,
                             world.overlap_point({}, overlaps, filter) == 1,
                             world.overlap_box({}, overlaps, filter) == 1,
                             world.overlap_shape(Ball<D>{}, {}, overlaps, filter) == 1,
                             world.closest_point(from, 2, filter).has_value()};
    for (std::size_t i = 1; i < answers.size(); ++i) EXPECT_EQ(answers[i], answers[0]) << "query " << i;
    return answers[0];
}
constexpr std::int64_t kinds_of_query = 10;

TEST_2D_3D(QueryFilter, EachFieldDecidesWhatIsSeen) {
    World<D> world;
    const BodyId other = world.create_body();
    const Body<D> body = add(world, cube<D>(0.5f), {}, {.filter = {.category = 2, .mask = 4, .group = -1}});
    const Collider<D> collider = collider_of(world, body);
    EXPECT_TRUE(is_seen(world, {.mask = 3, .category = 5, .group = -2, .ignore = other}));
    EXPECT_FALSE(is_seen(world, {.mask = 5}));
    EXPECT_FALSE(is_seen(world, {.category = 3}));
    EXPECT_FALSE(is_seen(world, {.group = -1}));
    EXPECT_FALSE(is_seen(world, {.ignore = body.id()}));
    EXPECT_TRUE(is_seen(world, {.predicate = [&](ColliderId id) { return id == collider.id(); }}));
    EXPECT_FALSE(is_seen(world, {.predicate = [&](ColliderId id) { return id != collider.id(); }}));

    collider.set_filter({.category = 0, .mask = 0, .group = 1});
    EXPECT_TRUE(is_seen(world));
    EXPECT_TRUE(is_seen(world, {.mask = 0, .group = 1}));
    collider.set_sensor(true);
    EXPECT_FALSE(is_seen(world));
    EXPECT_TRUE(is_seen(world, {.sensors = true}));
}

bool is_odd(ColliderId id) {
    return id.index % 2 == 1;
}

TEST(Predicate, CopiesItsFunctionUnlessGivenAReference) {
    const auto only = [](std::uint32_t index) {
        return QueryFilter{.predicate = [index](ColliderId id) { return id.index == index; }};
    };
    const QueryFilter three = only(3);
    const QueryFilter four = only(4);
    EXPECT_TRUE(three.predicate({.index = 3}));
    EXPECT_FALSE(four.predicate({.index = 3}));

    std::function<bool(ColliderId)> function = [](ColliderId) { return false; };
    const Predicate copy = function;
    const Predicate reference = std::ref(function);
    function = is_odd;
    EXPECT_FALSE(copy({.index = 1}));
    EXPECT_TRUE(reference({.index = 1}));
    EXPECT_FALSE(Predicate(is_odd)({.index = 2}));
    EXPECT_FALSE(Predicate(static_cast<bool (*)(ColliderId)>(nullptr)));
    EXPECT_FALSE(Predicate(std::function<bool(ColliderId)>()));
}

TEST(Predicate, KeepsWhatItsFunctionOwnsForAsLongAsAnyCopyLives) {
    std::weak_ptr<std::uint32_t> watched;
    const auto only = [&](std::uint32_t index) {
        const auto owned = std::make_shared<std::uint32_t>(index);
        watched = owned;
        const auto named = [owned](ColliderId id) { return id.index == *owned; };
        return QueryFilter{.predicate = named};
    };
    QueryFilter first = only(3);
    QueryFilter second = first;
    first = {};
    ASSERT_FALSE(watched.expired());
    EXPECT_TRUE(second.predicate({.index = 3}) && !second.predicate({.index = 4}));
    second = {};
    EXPECT_TRUE(watched.expired());
}

TEST(Predicate, TakesLargeMutableAndMoveOnlyFunctions) {
    const Predicate large = [table = std::array<bool, 200>{false, true}](ColliderId id) { return table[id.index]; };
    EXPECT_TRUE(large({.index = 1}) && !large({.index = 199}));
    const Predicate counting = [calls = 0](ColliderId) mutable { return ++calls == 2; };
    EXPECT_FALSE(counting({}));
    EXPECT_TRUE(Predicate(counting)({}));
    const Predicate unique = [index = std::make_unique<std::uint32_t>(5)](ColliderId id) { return id.index == *index; };
    EXPECT_TRUE(unique({.index = 5}));
}

TEST_2D_3D(Queries, AreRightStraightAfterEachEdit) {
    World<D> world(weightless<D>());
    EXPECT_FALSE(is_seen(world));
    for (const BodyType type : {BodyType::Static, BodyType::Kinematic, BodyType::Dynamic}) {
        const Body<D> body = add(world, cube<D>(0.5f), {.type = type});
        EXPECT_TRUE(is_seen(world));
        ASSERT_TRUE(run_until_asleep(world));
        EXPECT_TRUE(is_seen(world));
        body.set_position({50, 0});
        EXPECT_FALSE(is_seen(world));
        collider_of(world, body).set_pose({{-50, 0}});
        EXPECT_TRUE(is_seen(world));
        body.set_enabled(false);
        EXPECT_FALSE(is_seen(world));
        body.set_enabled(true);
        EXPECT_TRUE(is_seen(world));
        world.destroy(body.id());
        EXPECT_FALSE(is_seen(world));
    }
}

TEST_2D_3D(Queries, TiesGoToTheLowestColliderWhateverTheTreesShape) {
    Random random(1);
    World<D> world;
    std::vector<Body<D>> bodies;
    bodies.reserve(100);
    for (int i = 0; i < 100; ++i) bodies.push_back(add(world, cube<D>(0.5f), {.type = BodyType::Static}));
    for (int i = 0; i < 300; ++i) {
        bodies[random.one_in(4) ? 0 : random.below(100)].set_type(static_cast<BodyType>(random.below(3)));
        const Position<D> from = random.vector<D>(-1, 1).normalized() * 5;
        EXPECT_EQ(world.cast_ray(from, -from).value().body, bodies[0].id());
        EXPECT_EQ(world.cast_shape(Ball<D>{}, {from}, -from).value().body, bodies[0].id());
        EXPECT_EQ(world.closest_point(from).value().body, bodies[0].id());
    }
}

TEST_2D_3D(Output, GetsThousandsOfResultsInOrderUntilItIsFullOrSaysStop) {
    // Each box overlaps hundreds of others, and they are made in another order than they stand in.
    constexpr std::uint32_t count = 2500;
    const auto place_of = [](std::uint32_t index) { return index * 7 % count; };
    World<D> world;
    for (std::uint32_t i = 0; i < count; ++i) {
        add(world, cube<D>(500), {.type = BodyType::Static, .position = {static_cast<float>(place_of(i)), 0}});
    }
    std::uint32_t next = 0;
    EXPECT_EQ(world.cast_ray_all({-1000, 0}, {4000, 0},
                                 [&](const Hit<D>& hit) { EXPECT_EQ(place_of(hit.collider.index), next++); }),
              count);
    next = 0;
    const Bounds<D> all{{0, 0}, {4000, 1}};
    EXPECT_EQ(world.overlap_box(all, [&](const Overlap<D>& found) { EXPECT_EQ(found.collider.index, next++); }), count);
    EXPECT_EQ(world.overlap_box(all, [](const Overlap<D>& found) { return found.collider.index < 4; }), 5U);

    std::array<Hit<D>, 4> hits;
    EXPECT_EQ(world.cast_ray_all({-1000, 0}, {4000, 0}, std::span(hits).first(3)), 3U);
    EXPECT_CLOSE(hits[2].point.x, -498, 1e-3f);
    EXPECT_FALSE(hits[3].collider);
    EXPECT_EQ(world.cast_ray_all({-1000, 0}, {4000, 0}, std::span<Hit<D>>()), 0U);
}

TEST_2D_3D(Queries, BatchesAndManyThreadsAgreeWithSingleCallsAndAreCountedExactly) {
    ThreadScheduler scheduler(2);
    for (Scheduler* jobs : std::array<Scheduler*, 2>{nullptr, &scheduler}) {
        World<D> world({.threads = 3, .scheduler = jobs});
        add_heap(world, 150);
        world.step(dt);
        const QueryFilter filter{.predicate = is_odd};
        Random random(1);
        std::vector<Ray<D>> rays(1000);
        std::vector<std::optional<Hit<D>>> expected;
        for (Ray<D>& ray : rays) {
            ray = {random.vector<D>(-5, 5), random.vector<D>(-10, 10)};
            expected.push_back(world.cast_ray(ray.origin, ray.translation, filter));
        }
        EXPECT_GT(std::ranges::count_if(expected, [](const auto& hit) { return hit.has_value(); }), 100);

        const auto cast_both_ways = [&] {
            std::vector<std::optional<Hit<D>>> hits(rays.size());
            world.cast_rays(rays, hits, filter);
            EXPECT_EQ(hits, expected);
            for (std::size_t i = 0; i < rays.size(); ++i)
                hits[i] = world.cast_ray(rays[i].origin, rays[i].translation, filter);
            EXPECT_EQ(hits, expected);
        };
        std::array threads{std::thread(cast_both_ways), std::thread(cast_both_ways), std::thread(cast_both_ways)};
        for (std::thread& thread : threads) thread.join();
        world.step(dt);
        EXPECT_EQ(world.stats().queries.ray_count, 7000);
        EXPECT_EQ(world.error_count(), 0U);
    }
}

TEST_2D_3D(Queries, ABatchCallsOnTheSchedulerAndCanFinishAlone) {
    int submitted = 0;
    FunctionScheduler scheduler([&](const Job&) { ++submitted; });
    World<D> world({.threads = 3, .scheduler = &scheduler});
    add_ground(world);
    const std::vector<Ray<D>> rays(1000, {{0, 1}, {0, -2}});
    std::vector<std::optional<Hit<D>>> hits(rays.size());
    for (const int expected : {2, 4}) {
        world.cast_rays(rays, hits);
        EXPECT_EQ(submitted, expected);
    }
    for (const auto& hit : hits) EXPECT_EQ(hit.value().fraction, 0.5f);
}

TEST_2D_3D(QueryStats, DescribeTheQueriesBeforeTheStepAndAreUntimedWhenOff) {
    Ticker ticker;
    World<D> world({.gravity = {}, .clock = ticker.clock()});
    add(world, cube<D>(0.5f));
    for (const ProfileLevel level : {ProfileLevel::Stages, ProfileLevel::Off}) {
        world.set_profile_level(level);
        for (const std::int64_t rounds : {1, 0, 200}) {
            const std::uint64_t hash = world.state_hash();
            for (int i = 0; i < rounds; ++i) EXPECT_TRUE(is_seen(world));
            EXPECT_EQ(world.state_hash(), hash);
            world.step(dt);
            const QueryStats& stats = world.stats().queries;
            EXPECT_EQ(stats.ray_count, 4 * rounds);
            EXPECT_EQ(stats.shape_cast_count, 2 * rounds);
            EXPECT_EQ(stats.overlap_count, 4 * rounds);
            for (const Duration time : {stats.ray_casts, stats.shape_casts, stats.overlaps}) {
                EXPECT_EQ(time > Duration{}, rounds > 0 && level != ProfileLevel::Off);
            }
        }
    }
}

/// A cube at the origin, in a world whose errors are kept.
template <int D>
struct Strict {
    /// Since the last call there were `count` errors, each with `words` in its message.
    void expect(ErrorCode code, std::string_view words, std::int64_t count = 1) {
        EXPECT_EQ(std::ssize(errors), count) << words;
        for (const Error& error : std::exchange(errors, {})) {
            EXPECT_EQ(error.code, code);
            EXPECT_NE(error.message.find(words), std::string::npos) << words << " is not in: " << error.message;
        }
    }

    std::vector<Error> errors;
    std::function<void()> in_step = [] {};
    World<D> world{{.on_error = [this](const Error& error) { errors.push_back(error); },
                    .filter_pair =
                        [this](const ColliderPair&) {
                            in_step();
                            return true;
                        }}};
    Body<D> body = add(world, cube<D>(0.5f));
};

TEST_2D_3D(QueryMisuse, BadArgumentsAreNamedAndFindNothing) {
    constexpr ErrorCode invalid = ErrorCode::InvalidValue;
    const Vec<D> bad{std::numeric_limits<float>::quiet_NaN(), 0};
    Strict<D> s;
    std::array<Hit<D>, 1> hits;
    std::array<Overlap<D>, 1> found;
    EXPECT_FALSE(s.world.cast_ray(bad, {1, 0}));
    s.expect(invalid, "World::cast_ray: origin is (nan");
    EXPECT_FALSE(s.world.cast_ray_any({-2, 0}, {infinity, 0}));
    s.expect(invalid, "World::cast_ray_any: translation is (inf");
    EXPECT_EQ(s.world.cast_ray_all({-2, 0}, bad, hits), 0U);
    s.expect(invalid, "World::cast_ray_all: translation");
    EXPECT_FALSE(s.world.cast_shape(Ball<D>{-1}, {}, {1, 0}));
    s.expect(invalid, "World::cast_shape: Ball::radius is -1");
    EXPECT_FALSE(s.world.cast_shape(Ball<D>{}, {}, bad));
    s.expect(invalid, "World::cast_shape: translation");
    EXPECT_EQ(s.world.cast_shape_all(Ball<D>{}, {bad}, {1, 0}, hits), 0U);
    s.expect(invalid, "World::cast_shape_all: pose.position");
    EXPECT_EQ(s.world.overlap_point(bad, found), 0U);
    s.expect(invalid, "World::overlap_point: point");
    EXPECT_EQ(s.world.overlap_box({bad, {}}, found), 0U);
    s.expect(invalid, "World::overlap_box: box.min");
    EXPECT_EQ(s.world.overlap_box({{}, {1, -1}}, found), 0U);
    s.expect(invalid, "World::overlap_box: box.max.y is -1");
    EXPECT_EQ(s.world.overlap_shape(Hull<D>{}, {}, found), 0U);
    s.expect(invalid, "World::overlap_shape");
    Random random(1);
    EXPECT_EQ(s.world.overlap_shape(grounds<D>(1, 0, random).front(), {}, found), 0U);
    s.expect(ErrorCode::WrongKind, "must be convex");
    EXPECT_FALSE(s.world.closest_point({}, -1));
    s.expect(invalid, "World::closest_point: max_distance is -1");

    const std::array<Ray<D>, 2> rays{{{{-2, 0}, {2, 0}}, {bad, {}}}};
    std::vector<std::optional<Hit<D>>> batch(2, Hit<D>{});
    s.world.cast_rays(rays, batch);
    s.expect(invalid, "(ray 1)");
    EXPECT_FALSE(batch[0] || batch[1]);
    s.world.cast_rays(rays, std::span(batch).first(1));
    s.expect(invalid, "World::cast_rays: hits.size() is 1, but must be at least 2");

    s.world.explode({.position = bad});
    s.expect(invalid, "World::explode: position");
    s.world.explode({.position = {1, 0}, .radius = -1, .falloff = 5, .impulse_per_area = 1});
    s.expect(invalid, "World::explode: radius is -1");
    s.world.explode({.falloff = -1});
    s.expect(invalid, "World::explode: falloff is -1");
    s.world.explode({.position = {1, 0}, .impulse_per_area = infinity});
    s.expect(invalid, "World::explode: impulse_per_area");
    EXPECT_EQ(s.body.linear_velocity(), Vec<D>{});

    const BodyId gone = s.world.create_body();
    s.world.destroy(gone);
    EXPECT_FALSE(is_seen(s.world, {.ignore = gone}));
    s.expect(ErrorCode::InvalidId, "filter.ignore", kinds_of_query);
}

TEST_2D_3D(QueryMisuse, CallbacksMayQueryButNotEdit) {
    Strict<D> s;
    const auto destroy = [&](const auto&) {
        EXPECT_TRUE(is_seen(s.world));
        s.world.destroy(s.body.id());
        return true;
    };
    EXPECT_TRUE(s.world.cast_ray({0, 2}, {0, -2}, {.predicate = destroy}));
    EXPECT_EQ(s.world.cast_ray_all({0, 2}, {0, -2}, destroy), 1U);
    EXPECT_EQ(s.world.cast_shape_all(Ball<D>{}, {{0, 2}}, {0, -2}, destroy), 1U);
    EXPECT_EQ(s.world.overlap_point({}, destroy), 1U);
    EXPECT_EQ(s.world.overlap_box({}, destroy), 1U);
    EXPECT_EQ(s.world.overlap_shape(Ball<D>{}, {}, destroy), 1U);
    s.world.explode({.filter = {.predicate = destroy}});
    s.expect(ErrorCode::WorldLocked, "World::destroy", 7);

    s.world.destroy(s.body.id());
    EXPECT_FALSE(s.world.contains(s.body.id()));
}

TEST_2D_3D(QueryMisuse, AQueryFromInsideAStepIsRefused) {
    Strict<D> s;
    add(s.world, cube<D>(0.5f));
    s.in_step = [&] { EXPECT_FALSE(is_seen(s.world)); };
    s.world.step(dt);
    s.expect(ErrorCode::WorldLocked, "from inside a step", kinds_of_query);
    EXPECT_TRUE(is_seen(s.world));
}

TEST_2D_3D(QueryMisuse, AWorldMovedFromFindsNothing) {
    Strict<D> s;
    const World<D> owner = std::move(s.world);
    EXPECT_FALSE(is_seen(s.world));
    EXPECT_TRUE(is_seen(owner));
}

}  // namespace
}  // namespace strobe::test

// Casts, overlaps and explosions.

#include <cstdint>
#include <optional>
#include <span>

#include "stage.hpp"

namespace compatibility::release_0_1 {

/// Balls of radius 1, at x = 3 and x = 6.
template <int D>
struct Targets {
    World<D> world = strict_world<D>({});
    BodyId first = add(world, Ball<D>{1}, {.position = {3, 0}}, {.material = {.friction = 2}, .user_data = 7});
    BodyId second = add(world, Ball<D>{1}, {.position = {6, 0}}, {.filter = {.category = 2}});

    template <class Found>
    [[nodiscard]] bool is_first(const Found& found) const {
        return found.body == first && found.collider == world.body(first).colliders()[0] && found.part == 0 &&
               found.material.friction == 2 && found.user_data == 7;
    }
};

USE_2D_3D(rays) {
    const Targets<D> targets;
    const World<D>& world = targets.world;
    const std::optional<Hit<D>> hit = world.cast_ray({0, 0}, {10, 0});
    REQUIRE(hit && targets.is_first(*hit));
    CHECK(is_near(hit->point, {2, 0}) && is_near(hit->normal, {-1, 0}) && is_near(hit->fraction, 0.2f) &&
          hit->depth == 0);
    CHECK(world.cast_ray_any({0, 0}, {10, 0}) && !world.cast_ray_any({0, 0}, {1, 0}, {}));

    std::array<Hit<D>, 4> hits;
    CHECK(world.cast_ray_all({0, 0}, {10, 0}, hits) == 2 && hits[0] == hit && hits[1].body == targets.second);
    CHECK(world.cast_ray_all({0, 0}, {10, 0}, std::span(hits).first(1)) == 1);
    CHECK(world.cast_ray_all({0, 0}, {10, 0}, [](const Hit<D>& /*hit*/) { return false; }, {}) == 1);

    const std::array rays{Ray<D>{.origin = {0, 0}, .translation = {10, 0}}, Ray<D>{}};
    std::array<std::optional<Hit<D>>, 2> results;
    world.cast_rays(rays, results);
    CHECK(results[0] == hit && !results[1]);
}

USE_2D_3D(shape_casts_and_overlaps) {
    const Targets<D> targets;
    const World<D>& world = targets.world;
    const std::optional<Hit<D>> hit = world.cast_shape(Ball<D>{1}, {}, {10, 0});
    CHECK(hit && is_near(hit->fraction, 0.1f, 0.01f));
    std::vector<BodyId> bodies;
    world.cast_shape_all(Ball<D>{1}, {}, {10, 0}, [&](const Hit<D>& each) { bodies.push_back(each.body); });
    CHECK(bodies == std::vector{targets.first, targets.second});

    std::vector<Overlap<D>> found;
    REQUIRE(world.overlap_point({3, 0}, Output<Overlap<D>>(found)) == 1 && found.size() == 1);
    CHECK(targets.is_first(found[0]));
    CHECK(world.overlap_box({all<D>(-9), all<D>(9)}, found) == 2 && found[0] != found[1]);
    CHECK(world.overlap_shape(Ball<D>{1}, {{7, 0}}, found) == 1 && found.size() == 1 &&
          found[0].body == targets.second);
    CHECK(world.overlap_shape_any(Ball<D>{1}, {{7, 0}}) && !world.overlap_shape_any(Ball<D>{1}, {}));

    const std::optional<ClosestPoint<D>> closest = world.closest_point({3, 5});
    REQUIRE(closest && targets.is_first(*closest) && closest != world.closest_point({3, 5}, 1, {}));
    CHECK(is_near(closest->point, {3, 1}) && is_near(closest->normal, {0, 1}) && is_near(closest->distance, 4));
}

USE_2D_3D(query_filters) {
    const QueryFilter usual;
    CHECK(usual.mask == UINT64_MAX && usual.category == 0 && usual.group == 0 && !usual.ignore && !usual.sensors);
    CHECK(!usual.predicate && usual.predicate({}) && usual.tag.empty());

    const Targets<D> targets;
    const auto first_seen = [&](const QueryFilter& filter) {
        return targets.world.cast_ray({0, 0}, {10, 0}, filter).value_or(Hit<D>{}).body;
    };
    const auto refuse = [](ColliderId /*collider*/) { return false; };
    const Predicate named = refuse;
    CHECK(first_seen({.mask = 2}) == targets.second && first_seen({.ignore = targets.first}) == targets.second);
    CHECK(named && !first_seen({.predicate = named}));
    CHECK(first_seen({.mask = 3,
                      .category = 1,
                      .group = 1,
                      .ignore = {},
                      .sensors = true,
                      .predicate = [](ColliderId /*collider*/) { return true; },
                      .tag = "sight"}) == targets.first);
}

USE_2D_3D(explosions) {
    const ExplosionDef<D> usual;
    CHECK(usual.position == Position<D>{} && usual.radius == 1 && usual.falloff == 0 && usual.impulse_per_area == 0);
    Targets<D> targets;
    targets.world.explode({.position = {0, 0}, .radius = 3, .falloff = 1, .impulse_per_area = 100, .filter = {}});
    CHECK(targets.world.body(targets.first).linear_velocity().x > 0);
    CHECK(targets.world.body(targets.second).linear_velocity() == Vec<D>{});
}

}  // namespace compatibility::release_0_1

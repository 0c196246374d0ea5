#include "fuzz/driver/calls.hpp"

namespace strobe::fuzz {
namespace {

template <int D>
QueryFilter draw_filter(Session<D>& session) {
    Input& input = session.input;
    if (!input.one_in(3)) return {};
    return {.mask = input.bits(),
            .category = input.byte(),
            .group = input.integer(-1, 1),
            .ignore = input.flag() ? session.body_id() : BodyId{},
            .sensors = input.flag(),
            .predicate =
                [&session](ColliderId id) {
                    session.on_callback();
                    return id.index % 3 != 1;
                },
            .tag = std::string_view("ai/sight").substr(input.below(9))};
}

/// Gives `query` a span, a vector or a function for its results, and checks them.
template <class Found, int D>
void collect(Session<D>& session, const std::function<std::size_t(Output<Found>)>& query) {
    const std::size_t room = session.input.below(6);
    std::vector<Found> results;
    if (session.input.flag()) {
        results.resize(room);
        const bool may_grow = room == 1;
        const std::size_t count = may_grow ? query(results) : query(std::span(results));
        REQUIRE(may_grow ? count == results.size() : count <= room);
        results.resize(count);
    } else {
        const std::size_t count = query([&](const Found& found) {
            session.on_callback();
            results.push_back(found);
            return results.size() != room;
        });
        REQUIRE(count == results.size());
    }
    REQUIRE_SOUND(results);
    for (const Found& found : results) REQUIRE(session.world().contains(found.collider));
}

template <int D>
void cast_batch(Session<D>& session, const QueryFilter& filter) {
    std::vector<Ray<D>> rays(session.input.below(4));
    for (Ray<D>& ray : rays) ray = {session.values.position(), session.values.vector(8)};
    std::vector<std::optional<Hit<D>>> hits(session.input.turns_hostile() ? 1 : rays.size());
    session.world().cast_rays(rays, hits, filter);
    REQUIRE_SOUND(hits);
}

}  // namespace

template <int D>
void QueryCalls<D>::query(Session<D>& session) {
    const World<D>& world = session.world();
    const QueryFilter filter = draw_filter(session);
    const Pose<D> pose = session.values.pose();
    const Position<D>& from = pose.position;
    const Vec<D> move = session.values.vector(8);
    const Shape<D> shape = session.input.turns_hostile() ? ShapeCalls<D>::level(session, 4)
                           : session.input.one_in(12)    ? ShapeCalls<D>::composite(session, 4)
                                                         : ShapeCalls<D>::convex(session);
    const Bounds<D> box{from, from + session.values.numbers(0, 3) * session.values.unit};
    const auto hits = [&](const auto& query) { collect<Hit<D>>(session, query); };
    const auto overlaps = [&](const auto& query) { collect<Overlap<D>>(session, query); };
    session.read([&] {
        session.input.pick(
            "query",
            [&] {
                const std::optional<Hit<D>> hit = world.cast_ray(from, move, filter);
                REQUIRE_SOUND(hit);
                REQUIRE(world.cast_ray_any(from, move, filter) == hit.has_value());
            },
            [&] { hits([&](Output<Hit<D>> out) { return world.cast_ray_all(from, move, out, filter); }); },
            [&] { cast_batch(session, filter); },  //
            [&] { REQUIRE_SOUND(world.cast_shape(shape, pose, move, filter)); },
            [&] { hits([&](Output<Hit<D>> out) { return world.cast_shape_all(shape, pose, move, out, filter); }); },
            [&] { overlaps([&](Output<Overlap<D>> out) { return world.overlap_point(from, out, filter); }); },
            [&] { overlaps([&](Output<Overlap<D>> out) { return world.overlap_box(box, out, filter); }); },
            [&] { overlaps([&](Output<Overlap<D>> out) { return world.overlap_shape(shape, pose, out, filter); }); },
            [&] {
                collect<Penetration<D>>(
                    session, [&](Output<Penetration<D>> out) { return world.collide_shape(shape, pose, out, filter); });
            },
            [&] {
                const std::size_t count = world.overlap_shape(
                    shape, pose, [](const Overlap<D>& /*overlap*/) {}, filter);
                REQUIRE(world.overlap_shape_any(shape, pose, filter) == (count > 0));
            },
            [&] { REQUIRE_SOUND(world.closest_point(from, session.values.strength(), filter)); });
    });
}

template <int D>
void QueryCalls<D>::explode(Session<D>& session) {
    Values<D>& values = session.values;
    const ExplosionDef<D> def{values.position(),
                              3 * values.size(),
                              values.zero_or(2) * values.unit,
                              session.input.number(-5, 10) * ColliderDef<D>{}.density * values.unit * values.unit,
                              draw_filter(session),
                              session.input.flag()};
    session.edit([&] { session.world().explode(def); });
}

template struct QueryCalls<2>;
template struct QueryCalls<3>;

}  // namespace strobe::fuzz

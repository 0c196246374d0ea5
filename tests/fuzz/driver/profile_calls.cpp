#include "fuzz/driver/calls.hpp"

namespace strobe::fuzz {
namespace {

template <class Cost>
bool is_ranked(const std::vector<Cost>& costs, std::size_t most) {
    return costs.size() <= most && std::ranges::is_sorted(costs, std::greater<>(), &Cost::time) &&
           (costs.empty() || costs.back().time >= Duration{});
}

template <int D>
void read_timeline(Session<D>& session) {
    const Timeline timeline = session.world().timeline();
    for (const Slice& slice : timeline.slices) {
        REQUIRE(timeline.begin <= slice.begin && slice.begin <= slice.end && slice.end <= timeline.end);
        REQUIRE(!stage_path(slice.stage).empty());
    }
    const Stage stage = session.input.one_up_to(Stage::Other);
    REQUIRE(stage_path(stage).empty() == (stage > Stage::Other) &&
            session.world().stats().time_in(stage) >= Duration{});
}

}  // namespace

template <int D>
void read_profile(Session<D>& session) {
    const World<D>& world = session.world();
    const std::size_t count = session.input.flag() ? SIZE_MAX : session.input.below(4);
    const BodyId body = session.body_id();
    session.read([&] {
        REQUIRE(is_ranked(world.costliest_bodies(count), count));
        REQUIRE(is_ranked(world.costliest_pairs(count), count));
        REQUIRE(is_ranked(world.costliest_shape_pairs(count), count));
        REQUIRE(is_ranked(world.costliest_islands(count), count));
        REQUIRE(is_ranked(world.query_costs(), SIZE_MAX));
        REQUIRE(is_ranked(world.edit_costs(), SIZE_MAX));
        for (const Wake& wake : world.wakes())
            REQUIRE(wake.body_count > 0 && wake.call.empty() == (wake.reason != WakeReason::Edit));
        const AssetTimer timer(session.input.one_up_to(AssetWork::Write));
        for (const std::int64_t size : world.constraints_by_color()) REQUIRE(size >= 0);
        REQUIRE_SOUND(world.awake_cause(body).speed);
        const BodyId leader = world.island_of(body);
        REQUIRE(!leader || world.island_of(leader) == leader);
        read_timeline(session);
        for_each_stat(world.stats(), [&]<class Value>(const Value& value, auto...) { REQUIRE(value >= Value{}); });
    });
}

template void read_profile(Session<2>&);
template void read_profile(Session<3>&);

}  // namespace strobe::fuzz

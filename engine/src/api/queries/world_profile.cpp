// The profiling calls of `World`.

#include <strobe/world.hpp>

#include <algorithm>
#include <string_view>
#include <tuple>

#include "api/api_guard.hpp"
#include "core/containers/sort.hpp"
#include "profile/attribution.hpp"
#include "profile/awake_cause.hpp"

namespace strobe {

using namespace detail;

namespace {

/// Returns `get(simulation)`, unless there is none or it is in the middle of a step.
template <int D, class Get>
auto inspect(const Simulation<D>* simulation, const char* name, const Get& get) {
    using Value = std::invoke_result_t<Get, const Simulation<D>&>;
    if (simulation == nullptr || !check_between_steps(*simulation, name)) return Value();
    return in_engine_mode([&] { return get(*simulation); });
}

template <int D, class Cost>
std::vector<Cost> attribute(const Simulation<D>* simulation, const char* name,
                            std::vector<Cost> (Attribution<D>::*list)(std::size_t) const, std::size_t count) {
    return inspect(simulation, name, [&](const Simulation<D>& own) {
        if (!own.work_log.is_on) return std::vector<Cost>();
        return (Attribution<D>(own.state, own.work_log, own.stats).*list)(count);
    });
}

std::vector<QueryCost> total_by_tag(const QueryStats& stats, const QueryTags& tags) {
    std::vector<QueryCost> costs;
    QueryCost rest{.time = stats.ray_casts + stats.shape_casts + stats.overlaps,
                   .count = stats.ray_count + stats.shape_cast_count + stats.overlap_count};
    tags.for_each([&](std::string_view tag, const QueryTotal& total) {
        costs.push_back({std::string(tag), total.time, total.count, total.longest});
        rest.count -= total.count;
        rest.time -= total.time;
    });
    if (rest.count > 0) costs.push_back(rest);
    sort_items(costs, {},
               [](const QueryCost& cost) { return std::tuple(-cost.time, -cost.count, std::string_view(cost.tag)); });
    return costs;
}

}  // namespace

template <int D>
std::vector<std::int64_t> World<D>::constraints_by_color() const {
    return inspect(simulation_.get(), "World::constraints_by_color", [](const Simulation<D>& own) {
        std::vector<std::int64_t> counts(own.color_sizes.begin(), own.color_sizes.end());
        while (!counts.empty() && counts.back() == 0) counts.pop_back();
        return counts;
    });
}

template <int D>
AwakeCause World<D>::awake_cause(BodyId id) const {
    constexpr const char* name = "World::awake_cause";
    return inspect(simulation_.get(), name, [&](const Simulation<D>& own) {
        return read(&own, id, name, [&](const State<D>& state) { return find_awake_cause(state, id.index); });
    });
}

template <int D>
std::vector<Wake> World<D>::wakes() const {
    return inspect(simulation_.get(), "World::wakes", [](const Simulation<D>& own) {
        std::vector<Wake> wakes;
        own.state.wakes.for_each([&](const WakeLog::Entry& entry, std::string_view cause_name) {
            if (entry.step_number <= own.state.step_number - remembered_wake_steps) return;
            wakes.push_back({entry.step_number, entry.reason, entry.body, entry.body_count, entry.cause.body,
                             std::string(cause_name), entry.cause.call != nullptr ? entry.cause.call : ""});
        });
        return wakes;
    });
}

template <int D>
BodyId World<D>::island_of(BodyId id) const {
    constexpr const char* name = "World::island_of";
    return inspect(simulation_.get(), name, [&](const Simulation<D>& own) {
        return read(&own, id, name, [&](const State<D>& state) {
            if (!state.bodies[id.index].can_move()) return BodyId{};
            return state.body_id(state.islands.first_body(state.islands.island_of(id.index)));
        });
    });
}

template <int D>
std::vector<BodyCost> World<D>::costliest_bodies(std::size_t count) const {
    return attribute(simulation_.get(), "World::costliest_bodies", &Attribution<D>::by_body, count);
}

template <int D>
std::vector<PairCost> World<D>::costliest_pairs(std::size_t count) const {
    return attribute(simulation_.get(), "World::costliest_pairs", &Attribution<D>::by_pair, count);
}

template <int D>
std::vector<ShapePairCost> World<D>::costliest_shape_pairs(std::size_t count) const {
    return attribute(simulation_.get(), "World::costliest_shape_pairs", &Attribution<D>::by_shape_pair, count);
}

template <int D>
std::vector<IslandCost> World<D>::costliest_islands(std::size_t count) const {
    return attribute(simulation_.get(), "World::costliest_islands", &Attribution<D>::by_island, count);
}

template <int D>
std::vector<QueryCost> World<D>::query_costs() const {
    return inspect(simulation_.get(), "World::query_costs", [](const Simulation<D>& own) {
        if (!own.work_log.is_on) return std::vector<QueryCost>();
        return total_by_tag(own.stats.queries, own.query_meter.collected_tags());
    });
}

template <int D>
std::vector<EditCost> World<D>::edit_costs() const {
    return inspect(simulation_.get(), "World::edit_costs", [](const Simulation<D>& own) {
        return own.work_log.is_on ? own.edit_meter.costs() : std::vector<EditCost>();
    });
}

template <int D>
Timeline World<D>::timeline() const {
    return inspect(simulation_.get(), "World::timeline", [](const Simulation<D>& own) { return own.timer.timeline(); });
}

// world.cpp instantiates the class, but does not see these members.
template std::vector<std::int64_t> World<2>::constraints_by_color() const;
template AwakeCause World<2>::awake_cause(BodyId) const;
template std::vector<Wake> World<2>::wakes() const;
template BodyId World<2>::island_of(BodyId) const;
template std::vector<BodyCost> World<2>::costliest_bodies(std::size_t) const;
template std::vector<PairCost> World<2>::costliest_pairs(std::size_t) const;
template std::vector<ShapePairCost> World<2>::costliest_shape_pairs(std::size_t) const;
template std::vector<IslandCost> World<2>::costliest_islands(std::size_t) const;
template std::vector<QueryCost> World<2>::query_costs() const;
template std::vector<EditCost> World<2>::edit_costs() const;
template Timeline World<2>::timeline() const;
template std::vector<std::int64_t> World<3>::constraints_by_color() const;
template AwakeCause World<3>::awake_cause(BodyId) const;
template std::vector<Wake> World<3>::wakes() const;
template BodyId World<3>::island_of(BodyId) const;
template std::vector<BodyCost> World<3>::costliest_bodies(std::size_t) const;
template std::vector<PairCost> World<3>::costliest_pairs(std::size_t) const;
template std::vector<ShapePairCost> World<3>::costliest_shape_pairs(std::size_t) const;
template std::vector<IslandCost> World<3>::costliest_islands(std::size_t) const;
template std::vector<QueryCost> World<3>::query_costs() const;
template std::vector<EditCost> World<3>::edit_costs() const;
template Timeline World<3>::timeline() const;

}  // namespace strobe

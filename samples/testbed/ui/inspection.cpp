#include "testbed/ui/inspection.hpp"

#include "scenes/demos.hpp"

#include <strobe/diagnostics/detail/words.hpp>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <limits>
#include <utility>

namespace strobe::testbed {
namespace {

namespace words = diagnostics::detail;
using scenes::decimal;

constexpr double least_share_told = 0.05;

void append(std::string& list, const std::string& item) {
    list += (list.empty() ? "" : ", ") + item;
}

std::string counted(std::int64_t count, const std::string& noun) {
    return words::count_text(count, noun, noun + "s");
}

std::string components(float value) {
    return decimal(std::abs(value) < 0.005f ? 0 : value, 2);  // Never "-0.00".
}

template <int D>
std::string components(const Vec<D>& vector) {
    std::string text;
    for (int axis = 0; axis < D; ++axis) append(text, components(vector[axis]));
    return text;
}

/// Most bodies cost less than the reports ever speak of.
std::string time_text(Duration time) {
    if (time >= std::chrono::microseconds(10)) return words::time_text(time);
    return decimal(std::chrono::duration<float, std::micro>(time).count(), 2) + " us";
}

template <int D>
std::string type_of(const World<D>& world, const ConstBody<D>& body) {
    std::string text = "dynamic";
    if (body.type() != BodyType::Dynamic) text = body.type() == BodyType::Static ? "static" : "kinematic";
    if (body.character()) append(text, "character");
    if (body.is_bullet()) append(text, "bullet");
    const std::vector<ColliderId> colliders = body.colliders();
    const auto sensors = std::count_if(colliders.begin(), colliders.end(),
                                       [&](ColliderId id) { return world.collider(id).is_sensor(); });
    const auto solids = std::ssize(colliders) - sensors;
    if (solids > 0) append(text, counted(solids, "collider"));
    if (sensors > 0) append(text, counted(sensors, "sensor"));
    return text;
}

template <int D>
std::string state_of(const World<D>& world, const ConstBody<D>& body) {
    if (!body.is_enabled()) return "disabled";
    if (!body.is_awake()) return "asleep";
    return "awake, because " + words::awake_text(world.awake_cause(body.id()));
}

std::string work_of(const Work& work) {
    std::string text;
    for (const auto& [count, noun] : {std::pair{work.tree_nodes, "tree node"},
                                      {work.pairs, "pair"},
                                      {work.collisions, "collision"},
                                      {work.triangles, "triangle"},
                                      {work.rows, "row"},
                                      {work.sweeps, "sweep"},
                                      {work.iterations, "iteration"},
                                      {work.wheels, "wheel"},
                                      {work.facets, "wet facet"}}) {
        if (count > 0) append(text, counted(count, noun));
    }
    return text.empty() ? "none" : text;
}

template <int D>
void add_cost(const World<D>& world, BodyId id, std::vector<Fact>& facts) {
    if (world.timeline().slices.empty()) {
        facts.push_back({"Cost", "needs a step at the profile level Detail"});
        return;
    }
    const std::vector<BodyCost> costs = world.costliest_bodies(std::numeric_limits<std::size_t>::max());
    const auto found = std::find_if(costs.begin(), costs.end(), [&](const BodyCost& cost) { return cost.body == id; });
    if (found == costs.end()) {
        facts.push_back({"Cost", "none in the last step"});
        return;
    }
    facts.push_back({"Cost", "about " + time_text(found->time) + ", rank " +
                                 words::count_text(found - costs.begin() + 1) + " of " +
                                 words::count_text(std::ssize(costs))});
    std::string shares;
    const words::ByPart<Duration> times = words::part_times(found->parts);
    for (std::size_t part = 0; part < words::charged_part_count; ++part) {
        const double share = words::share_of(times[part], found->time);
        if (share < least_share_told) continue;
        append(shares,
               std::string(words::part_name(static_cast<words::Part>(part))) + " " + words::percent_text(share));
    }
    facts.push_back({"Spent on", shares});
    facts.push_back({"Work", work_of(found->work)});
}

}  // namespace

template <int D>
Inspection inspect(const World<D>& world, BodyId id) {
    const ConstBody<D> body = world.body(id);
    std::vector<Fact> facts{{"Type", type_of(world, body)}};
    if (body.type() == BodyType::Dynamic)
        facts.push_back({"Mass", decimal(body.mass(), body.mass() < 1 ? 4 : 2) + " kg"});
    facts.push_back({"Position", components(body.position()) + " m"});
    if (body.type() != BodyType::Static) {
        facts.push_back({"Velocity", components(body.linear_velocity()) + " m/s"});
        facts.push_back({"Spin", components(body.angular_velocity()) + " rad/s"});
        facts.push_back({"State", state_of(world, body)});
    }
    add_cost(world, id, facts);
    return {body.name().empty() ? words::body_text({}, id) : std::string(body.name()), facts};
}

template Inspection inspect(const World2&, BodyId);
template Inspection inspect(const World3&, BodyId);

}  // namespace strobe::testbed

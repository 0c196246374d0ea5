#include "live_world.hpp"

#include <strobe/diagnostics/detail/words.hpp>

#include <algorithm>
#include <utility>
#include <variant>

namespace strobe::diagnostics::ui {
namespace {

// A reading is kept for a least time, in seconds, and longer for each pair in the world. That is 300 times what the
// pair adds to the reading, so that in a large world the readings take a three-hundredth of the time.
constexpr LiveWorld::Interval cheap_interval{0.3, 0};
constexpr LiveWorld::Interval list_interval{0.3, 300 * 60e-9};
constexpr LiveWorld::Interval pair_list_interval{0.3, 300 * 700e-9};
constexpr LiveWorld::Interval diagnosis_interval{1.5, 300 * 250e-9};

}  // namespace

template <class Read>
void LiveWorld::refresh(std::optional<Stamp>& stamp, Interval interval, Read read) {
    const double interval_seconds = std::max(interval.least, interval.per_pair * static_cast<double>(pair_count_));
    if (is_frozen_) return;
    if (stamp && (stamp->step_number == step_number_ || seconds_ - stamp->seconds < interval_seconds)) return;
    stamp = Stamp{seconds_, step_number_};
    visit(read);
}

void LiveWorld::expire() {
    costs_stamp_ = diagnosis_stamp_ = colors_stamp_ = description_stamp_ = std::nullopt;
}

void LiveWorld::follow(const Source& world, double seconds) {
    bool has_changed = std::exchange(world_, world) != world;
    if (std::exchange(is_frozen_, false)) has_changed = true;
    seconds_ = seconds;
    visit([&](const auto& current) {
        // A rollback is caught up with before the next frame, so a step number that went back means another world.
        const std::int64_t step_number = current.stats().step_number;
        const bool has_detail = !current.timeline().slices.empty();
        has_changed = has_changed || step_number < step_number_ || has_detail != has_detail_;
        step_number_ = step_number;
        has_detail_ = has_detail;
        pair_count_ = current.stats().collision.pair_count;
    });
    if (has_changed) expire();
}

void LiveWorld::freeze(BodyId selected) {
    expire();
    constraints_by_color();
    describe(selected);
    visit([&](const auto& world) {
        costs_ = step_costs(world, list_length);
        if (costs_.pairs.empty()) costs_.pairs = world.costliest_pairs(list_length);
        costed_step_ = world.stats();
        diagnosis_ = diagnose(costed_step_, std::nullopt, costs_);
    });
    is_frozen_ = true;
}

ProfileLevel LiveWorld::level() const {
    ProfileLevel current = ProfileLevel::Off;
    visit([&](const auto& world) { current = world.profile_level(); });
    return current;
}

void LiveWorld::set_level(ProfileLevel level) const {
    visit([&](auto& world) { world.set_profile_level(level); });
}

const StepCosts& LiveWorld::costs(CostList list) {
    if (std::exchange(list_, list) != list) costs_stamp_.reset();
    refresh(costs_stamp_, list == CostList::Pairs || list == CostList::Wakes ? pair_list_interval : list_interval,
            [&](const auto& world) {
                costed_step_ = world.stats();
                switch (list) {
                    case CostList::Bodies: costs_.bodies = world.costliest_bodies(list_length); break;
                    case CostList::Pairs: costs_.pairs = world.costliest_pairs(list_length); break;
                    case CostList::ShapePairs: costs_.shape_pairs = world.costliest_shape_pairs(list_length); break;
                    case CostList::Islands: costs_.islands = world.costliest_islands(list_length); break;
                    case CostList::Queries:
                        costs_.queries = world.query_costs();
                        if (costs_.queries.size() > list_length) costs_.queries.resize(list_length);
                        break;
                    case CostList::Edits:
                        costs_.edits = world.edit_costs();
                        if (costs_.edits.size() > list_length) costs_.edits.resize(list_length);
                        break;
                    case CostList::Wakes: costs_.wakers = step_costs(world, list_length).wakers; break;
                }
            });
    return costs_;
}

const Diagnosis& LiveWorld::diagnosis() {
    refresh(diagnosis_stamp_, diagnosis_interval, [&](const auto& world) { diagnosis_ = diagnose(world); });
    return diagnosis_;
}

const std::vector<std::int64_t>& LiveWorld::constraints_by_color() {
    refresh(colors_stamp_, cheap_interval, [&](const auto& world) { colors_ = world.constraints_by_color(); });
    return colors_;
}

const std::string& LiveWorld::describe(BodyId body) {
    if (std::exchange(described_, body) != body) {
        description_stamp_.reset();
        description_.clear();
    }
    refresh(description_stamp_, list_interval, [&](const auto& world) {
        description_.clear();
        if (!world.contains(body)) return;
        const AwakeCause cause = world.awake_cause(body);
        description_ = detail::body_text(world.body(body).name(), body);
        if (cause.reason == AwakeReason::None) {
            description_ += " is not awake.";
        } else {
            description_.append(" is awake because ").append(detail::awake_text(cause)).append(".");
        }
    });
    return description_;
}

}  // namespace strobe::diagnostics::ui

#include "solver/regions.hpp"

#include <algorithm>
#include <utility>

#include "solver/direct/cluster.hpp"
#include "solver/external.hpp"

namespace strobe::detail {
namespace {

template <int D>
constexpr auto slots_per_line = static_cast<Index>(cache_line / sizeof(Motion<D>));

bool is_anchored(const ConstraintList& list) {
    return list.kind == contact_kind(1, true) || list.kind == contact_kind(2, true);
}

Index work_of(const ConstraintList& list) {
    if (list.kind >= contact_kind_count) return list.count * (list.kind == pin_kind ? 4 : 8);
    const bool has_one_point = list.kind == contact_kind(1, is_anchored(list));
    return list.count * (4 - (has_one_point ? 1 : 0) - (is_anchored(list) ? 1 : 0));
}

/// What threads can share.
template <int D>
Index work_of(const SolverTask<D>& task) {
    auto work = static_cast<Index>(task.bodies.size()) * tuning::work_of_body;
    for (const ConstraintList& list : task.lists) {
        if (list.color != Coloring::overflow) work += work_of(list);
    }
    return work;
}

/// What is shared out whatever the regions: clusters and external constraints.
template <int D>
Index work_of_others(const SolverTask<D>& task) {
    Index work = 0;
    for (const Cluster<D>* cluster : task.clusters) {
        if (task.clusters.size() > 1) work += static_cast<Index>(cluster->rows.size()) * tuning::work_of_direct_row;
    }
    for (const External<D>& external : task.externals) work += external.work;
    return work;
}

}  // namespace

template <int D>
Regions<D>::Regions(Memory& memory)
    : regions_(memory),
      borders_(memory),
      samples_(memory),
      members_(memory),
      sorted_members_(memory),
      home_by_body_(memory),
      shares_(memory),
      slot_by_body_(memory),
      border_bodies_(memory),
      copies_(memory) {}

template <int D>
Index Regions<D>::count_for(const SolverTask<D>& task, Index worker_count) {
    return worker_count == 1 ? 1
                             : std::clamp((work_of(task) + work_of_others(task)) / tuning::least_per_region<D>,
                                          Index{1}, worker_count);
}

template <int D>
void Regions<D>::assign_bodies(const SolverTask<D>& task, Index count) {
    const bool has_same_bodies = std::ranges::equal(task.bodies, members_);
    const bool needs_borders = std::exchange(count_, count) != count || ++age_ >= tuning::tasks_between_borders ||
                               task.bodies.size() > members_.size() + members_.size() / 8;
    while (regions_.size() < count) regions_.emplace_back(regions_.memory());
    slot_by_body_.grow_to(task.body_end, no_index);
    home_by_body_.grow_to(task.body_end, no_home);
    for (const BorderBody& border : border_bodies_) slot_by_body_[border.body] = border.former_slot;
    border_bodies_.clear();
    if (has_same_bodies && !needs_borders) return;

    for (const Index body : members_) {
        slot_by_body_[body] = no_index;
        home_by_body_[body] = no_home;
    }
    members_.clear();
    members_.append(task.bodies);
    for (const Index body : members_) home_by_body_[body] = 0;
    if (needs_borders) draw_borders(task);
    assign_slots(task);
}

template <int D>
typename Regions<D>::Place Regions<D>::place_of(const SolverTask<D>& task, Index body) {
    Place place;
    std::copy_n(task.arrays.frame_of(body).center.high.data(), D, place.begin());
    place[D] = static_cast<float>(body);
    return place;
}

/// Samples the places where the work is, and splits those evenly.
template <int D>
void Regions<D>::draw_borders(const SolverTask<D>& task) {
    age_ = 0;
    samples_.clear();
    const Index stride = work_of(task) / tuning::border_samples + 1;
    Index drawn = 0;
    // Golden-ratio steps cover a list evenly, and follow no period that a scene could have.
    const auto sample = [&](Index size, Index work, const auto& bodies_at) {
        for (Index left = (work + stride / 2) / stride; left > 0; --left) {
            const auto [a, b] = bodies_at(static_cast<Index>(std::uint64_t{++drawn * 0x9E3779B9U} * size >> 32U));
            Sample bounds{place_of(task, a), place_of(task, b)};
            for (std::size_t axis = 0; axis <= D; ++axis) {
                if (bounds.high[axis] < bounds.low[axis]) std::swap(bounds.low[axis], bounds.high[axis]);
            }
            samples_.push_back(bounds);
        }
    };
    const auto body_count = static_cast<Index>(task.bodies.size());
    sample(body_count, body_count * tuning::work_of_body,
           [&](Index i) { return std::pair(task.bodies[i], task.bodies[i]); });
    const auto is_member = [&](Index body) { return home_by_body_[body] != no_home; };
    for (const ConstraintList& list : task.lists) {
        if (list.color == Coloring::overflow) continue;
        sample(list.count, work_of(list), [&](Index i) {
            const auto [index, a, b] = list.constraints[i];
            return std::pair(is_member(a) && !is_anchored(list) ? a : b, is_member(b) ? b : a);
        });
    }
    borders_.resize_for_overwrite(count_);
    split(samples_, 0, count_);
}

/// Shares `samples` among the regions from `first` to before `end`.
template <int D>
void Regions<D>::split(std::span<Sample> samples, Index first, Index end) {
    if (end - first < 2) return;
    const Index middle = (first + end) / 2;
    const std::size_t below = samples.size() * (middle - first) / (end - first);
    const Border border = borders_[middle] = samples.empty() ? Border{} : cheapest_border(samples, below);
    const auto above = std::partition(samples.begin(), samples.end(),
                                      [&](const Sample& sample) { return border.has_below(sample.low); });
    split({samples.begin(), above}, first, middle);
    split({above, samples.end()}, middle, end);
}

/// Across the longest side, a border is short. But the other stages share out bodies by index, so with a border by
/// index they stay with one thread all step. That is the better one wherever bodies were made in some order of place.
template <int D>
typename Regions<D>::Border Regions<D>::cheapest_border(std::span<Sample> samples, std::size_t below) {
    const auto border_along = [&](std::size_t axis) {
        const auto cut = samples.begin() + static_cast<std::ptrdiff_t>(below);
        std::ranges::nth_element(samples, cut, {}, [&](const Sample& sample) { return sample.low[axis]; });
        return Border{axis, cut->low[axis]};
    };
    Aabb<D> bounds = Aabb<D>::empty();
    const auto place = [](const auto& keys) {
        return Vector<D>::from([&](int axis) { return keys[static_cast<std::size_t>(axis)]; });
    };
    for (const Sample& sample : samples) bounds = bounds.merged({place(sample.low), place(sample.high)});
    const int longest = bounds.size().max_axis();
    const Border by_index = border_along(D);
    const Border by_place = border_along(static_cast<std::size_t>(longest));

    const auto cost_of = [&](const Border& border) {
        const auto crosses = [&](const Sample& s) { return border.has_below(s.low) != border.has_below(s.high); };
        const auto strays = [&](const Sample& s) { return border.has_below(s.low) != by_index.has_below(s.low); };
        return tuning::cost_of_crossing * std::ranges::count_if(samples, crosses) +
               std::ranges::count_if(samples, strays);
    };
    return cost_of(by_index) <= cost_of(by_place) ? by_index : by_place;
}

template <int D>
Index Regions<D>::region_at(const Place& place) const {
    Index first = 0;
    for (Index end = count_; end - first > 1;) {
        const Index middle = (first + end) / 2;
        const bool is_below = borders_[middle].has_below(place);
        first = is_below ? first : middle;
        end = is_below ? middle : end;
    }
    return first;
}

/// A counting sort by region.
template <int D>
void Regions<D>::assign_slots(const SolverTask<D>& task) {
    for (Region& region : regions_) region.end = 0;
    for (const Index body : members_) {
        home_by_body_[body] = static_cast<std::uint8_t>(region_at(place_of(task, body)));
        ++regions_[home_by_body_[body]].end;
    }
    Index begin = 0;
    for (Region& region : regions_) {
        region.begin = begin;
        begin += std::exchange(region.end, begin);
    }

    sorted_members_.resize_for_overwrite(members_.size());
    for (const Index body : members_) {
        const Index home = home_by_body_[body];
        const Index rank = regions_[home].end++;
        sorted_members_[rank] = body;
        // The gaps keep two regions off one cache line.
        slot_by_body_[body] = rank + home * slots_per_line<D>;
    }
}

template <int D>
void Regions<D>::reserve(const SolverTask<D>& task, Region& region) const {
    Index total = 0;
    Index longest = 0;
    for (const ConstraintList& list : task.lists) {
        total += list.count;
        longest = std::max(longest, list.count);
    }
    const Index room = room_for(total);
    region.constraints.reserve(room + longest);
    region.lists.reserve(static_cast<Index>(task.lists.size()));
    region.border_bodies.reserve(2 * room);
    region.shared_uses.reserve(2 * room);
    region.slots.reserve(room_for(members_.size()));
}

/// A constraint across a border goes to the lower region, so that only the bodies on one side are shared. The overflow
/// must be solved in order, and so all goes to one.
template <int D>
void Regions<D>::assign_constraints(const SolverTask<D>& task, Workers& workers) {
    const auto region_of = [home_of = home_by_body_.data()](const ConstraintList& list,
                                                            const Constraint& link) -> Index {
        if (list.color == Coloring::overflow) return 0;
        return is_anchored(list) ? home_of[link.body_b] : std::min(home_of[link.body_a], home_of[link.body_b]);
    };
    shares_.assign(workers, task.lists, count_, region_of);
}

template <int D>
void Regions<D>::pick_constraints(const SolverTask<D>& task, Index region) {
    Region& own = regions_[region];
    own.constraints.clear();
    own.lists.clear();
    reserve(task, own);
    const std::uint8_t* home_of = home_by_body_.data();
    for (Index number = 0; number < task.lists.size(); ++number) {
        const ConstraintList& list = task.lists[number];
        Constraint* picked = own.constraints.extend(list.count);
        Index count = 0;
        shares_.for_each(region, number, [&](const Constraint& constraint) { picked[count++] = constraint; });
        own.constraints.resize_for_overwrite(own.constraints.size() - list.count + count);
        if (count > 0) own.lists.push_back({list.color, list.kind, nullptr, count});
    }

    own.border_bodies.clear();
    for (const Constraint& constraint : own.constraints) {
        if (home_of[constraint.body_a] == region && home_of[constraint.body_b] == region) continue;
        for (const Index body : {constraint.body_a, constraint.body_b}) {
            if (home_of[body] != region && (own.border_bodies.empty() || own.border_bodies.back() != body))
                own.border_bodies.push_back(body);
        }
    }
}

template <int D>
SolverArrays<D> Regions<D>::copy_border_bodies(const SolverTask<D>& task) {
    const auto for_each_border_body = [&](const auto& visit) {
        for (const Region& region : std::span(regions_.data(), count_))
            std::ranges::for_each(region.border_bodies, visit);
    };
    Index end = members_.size() + count_ * slots_per_line<D>;
    border_bodies_.reserve(members_.size());
    for_each_border_body([&](Index body) {
        if (slot_by_body_[body] == no_index) admit(body, end++);
    });
    outsider_count_ = border_bodies_.size();
    first_shared_slot_ = end = divide_up(end, slots_per_line<D>) * slots_per_line<D>;
    for_each_border_body([&](Index body) {
        if (home_by_body_[body] != no_home && slot_by_body_[body] < first_shared_slot_)
            admit(body, std::exchange(end, end + slots_per_line<D>));
    });

    copies_.resize(end);
    SolverArrays<D> arrays = task.arrays;
    copies_.redirect(arrays);
    return arrays;
}

template <int D>
void Regions<D>::admit(Index body, Index slot) {
    border_bodies_.push_back({body, std::exchange(slot_by_body_[body], slot)});
}

template <int D>
void Regions<D>::fill(const SolverTask<D>& task, Index region) {
    Region& own = regions_[region];
    own.slots.resize_for_overwrite(own.end - own.begin);
    own.shared_count = 0;
    for (Index i = 0; i < own.slots.size(); ++i) {
        const Index body = sorted_members_[own.begin + i];
        copies_.copy_in(task.arrays, task.arrays.row_of[body], slot_by_body_[body]);
        own.slots[i] = slot_by_body_[body];
        if (own.slots[i] >= first_shared_slot_) std::swap(own.slots[i], own.slots[own.shared_count++]);
    }
    // A member's travel is written before it is read.
    for (Index i = 0; region == 0 && i < outsider_count_; ++i) {
        const Index body = border_bodies_[i].body;
        copies_.copy_in(task.arrays, task.arrays.row_of[body], slot_by_body_[body]);
        copies_.travels[slot_by_body_[body]] = task.arrays.travel_of(body);
    }
    sort_borders_first(own);
}

/// Also points the constraints at the copies.
template <int D>
void Regions<D>::sort_borders_first(Region& region) {
    const Index* slot_of = slot_by_body_.data();
    const Index first_shared = first_shared_slot_;
    region.shared_uses.clear();
    Constraint* constraints = region.constraints.data();
    Index color = 0;
    for (ConstraintList& list : region.lists) {
        while (color <= list.color) region.first_use[color++] = region.shared_uses.size();
        const bool keeps_order = list.color == Coloring::overflow;
        for (Constraint& constraint : std::span(constraints, list.count)) {
            const Index a = constraint.body_a = slot_of[constraint.body_a];
            const Index b = constraint.body_b = slot_of[constraint.body_b];
            if (std::max(a, b) < first_shared && !keeps_order) continue;
            if (a >= first_shared) region.shared_uses.push_back(a);
            if (b >= first_shared) region.shared_uses.push_back(b);
            std::swap(constraint, constraints[list.border_count++]);
        }
        list.constraints = std::exchange(constraints, constraints + list.count);
    }
    while (color < region.first_use.size()) region.first_use[color++] = region.shared_uses.size();
}

template <int D>
void Regions<D>::copy_out(const SolverTask<D>& task, Index region) const {
    for (Index rank = regions_[region].begin; rank < regions_[region].end; ++rank) {
        const Index body = sorted_members_[rank];
        const Index slot = slot_by_body_[body];
        copy_row(task.arrays.velocity_of(body), copies_.velocities[slot]);
        copy_row(task.arrays.travel_of(body), copies_.travels[slot]);
        copy_row(task.arrays.frame_of(body), copies_.frames[slot]);
    }
}

template <int D>
std::span<const Index> Regions<D>::shared_bodies(Index region) const {
    return bodies(region).first(regions_[region].shared_count);
}

template <int D>
std::span<const Index> Regions<D>::shared_in_color(Index region, Index color) const {
    const Region& own = regions_[region];
    return {own.shared_uses.data() + own.first_use[color], own.shared_uses.data() + own.first_use[color + 1]};
}

template class Regions<2>;
template class Regions<3>;

}  // namespace strobe::detail

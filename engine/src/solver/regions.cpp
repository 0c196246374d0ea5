#include "solver/regions.hpp"

#include <algorithm>

namespace strobe::detail {
namespace {

/// The fewest constraints of a colour that are worth a thread's while: about a microsecond, as a barrier takes.
template <int D>
constexpr Index least_per_color = D == 2 ? 128 : 48;
/// The fewest in a region, over the eight colours or so that most tasks have.
template <int D>
constexpr Index least_per_region = 8 * least_per_color<D>;
/// Bodies drift across the borders, which costs only time.
constexpr Index tasks_between_borders = 32;
/// Places a border to within 1% of the work.
constexpr Index sample_count = 4096;

/// A joint counts as two contacts.
Index work_of(const ConstraintList& list) {
    return list.count * (list.kind < contact_kind_count ? 1 : 2);
}

/// What threads can share, with a body as half a contact.
template <int D>
Index work_of(const SolverTask<D>& task) {
    auto work = static_cast<Index>(task.bodies.size() / 2);
    for (const ConstraintList& list : task.lists) {
        if (list.color != Coloring::overflow) work += work_of(list);
    }
    return work;
}

}  // namespace

template <int D>
Regions<D>::Regions(Memory& memory)
    : regions_(memory),
      borders_(memory),
      samples_(memory),
      members_(memory),
      region_by_member_(memory),
      body_by_slot_(memory),
      slot_by_body_(memory),
      slots_(memory),
      velocities_(memory),
      travels_(memory),
      frames_(memory),
      inverse_masses_(memory),
      drives_(memory) {}

template <int D>
Index Regions<D>::count_for(const SolverTask<D>& task, Index seats) {
    return seats == 1 ? 1 : std::clamp(work_of(task) / least_per_region<D>, Index{1}, seats);
}

template <int D>
SolverArrays<D> Regions<D>::divide(const SolverTask<D>& task, Index count) {
    const bool has_same_bodies = std::ranges::equal(task.bodies, members_);
    const bool needs_borders = std::exchange(count_, count) != count || ++age_ >= tasks_between_borders ||
                               task.bodies.size() > members_.size() + members_.size() / 8;
    while (regions_.size() < count) regions_.emplace_back(regions_.memory());
    slot_by_body_.grow_to(task.body_end, no_index);
    free_slots_from(members_.size());
    if (needs_borders) draw_borders(task);
    if (needs_borders || !has_same_bodies) assign_slots(task);
    admit_outsiders(task);

    std::array<Index, Coloring::color_count> sizes{};
    for (const ConstraintList& list : task.lists) sizes[list.color] += work_of(list);
    for (Index color = 0; color < Coloring::overflow; ++color)
        is_divided_[color] = sizes[color] >= 2 * least_per_color<D>;

    const auto resize = [&](auto&... copies) { (copies.resize_for_overwrite(body_by_slot_.size()), ...); };
    resize(velocities_, travels_, frames_, inverse_masses_, drives_);
    SolverArrays<D> copies = task.arrays;
    copies.velocities = velocities_.data();
    copies.travels = travels_.data();
    copies.frames = frames_.data();
    copies.inverse_masses = inverse_masses_.data();
    copies.drives = drives_.data();
    return copies;
}

/// Samples the places where the work is, and splits those evenly.
template <int D>
void Regions<D>::draw_borders(const SolverTask<D>& task) {
    age_ = 0;
    samples_.clear();
    const Index stride = work_of(task) / sample_count + 1;
    Index drawn = 0;
    // Golden-ratio steps cover a list evenly, and follow no period that a scene could have.
    const auto sample = [&](Index size, Index work, const auto& body_at) {
        for (Index left = (work + stride / 2) / stride; left > 0; --left) {
            const Index place = static_cast<Index>(std::uint64_t{++drawn * 0x9E3779B9U} * size >> 32U);
            samples_.push_back(task.arrays.frames[body_at(place)].center);
        }
    };
    const auto body_count = static_cast<Index>(task.bodies.size());
    sample(body_count, body_count / 2, [&](Index i) { return task.bodies[i]; });
    for (const ConstraintList& list : task.lists) {
        if (list.color == Coloring::overflow) continue;
        sample(list.count, work_of(list), [&](Index i) { return list.constraints[i].body_b; });
    }
    borders_.resize_for_overwrite(count_);
    split(samples_, 0, count_);
}

/// Shares `points` among the regions from `first` to before `end`.
template <int D>
void Regions<D>::split(std::span<Vector<D>> points, Index first, Index end) {
    if (end - first < 2) return;
    const Index middle = (first + end) / 2;
    const std::size_t below = points.size() * (middle - first) / (end - first);
    Border& border = borders_[middle] = {0, 0};
    if (!points.empty()) {
        Aabb<D> bounds = Aabb<D>::empty();
        for (const Vector<D>& point : points) bounds = bounds.merged({point, point});
        bounds.size().maxCoeff(&border.axis);
        const auto cut = points.begin() + static_cast<std::ptrdiff_t>(below);
        std::ranges::nth_element(points, cut, {}, [&](const Vector<D>& point) { return point[border.axis]; });
        border.place = (*cut)[border.axis];
    }
    split(points.first(below), first, middle);
    split(points.subspan(below), middle, end);
}

template <int D>
Index Regions<D>::region_at(const Vector<D>& point) const {
    Index first = 0;
    for (Index end = count_; end - first > 1;) {
        const Index middle = (first + end) / 2;
        const bool is_below = point[borders_[middle].axis] < borders_[middle].place;
        first = is_below ? first : middle;
        end = is_below ? middle : end;
    }
    return first;
}

/// A counting sort by region.
template <int D>
void Regions<D>::assign_slots(const SolverTask<D>& task) {
    free_slots_from(0);
    members_.clear();
    members_.append(task.bodies);
    const Index size = members_.size();
    region_by_member_.resize_for_overwrite(size);
    for (Region& region : regions_) region.end = 0;
    for (Index i = 0; i < size; ++i) {
        region_by_member_[i] = region_at(task.arrays.frames[members_[i]].center);
        ++regions_[region_by_member_[i]].end;
    }
    Index begin = 0;
    for (Region& region : regions_) {
        region.begin = begin;
        begin += std::exchange(region.end, begin);
    }

    body_by_slot_.resize_for_overwrite(size);
    for (Index i = 0; i < size; ++i) {
        const Index slot = regions_[region_by_member_[i]].end++;
        body_by_slot_[slot] = members_[i];
        slot_by_body_[members_[i]] = slot;
    }
    while (slots_.size() < size) slots_.push_back(slots_.size());
}

template <int D>
void Regions<D>::free_slots_from(Index first) {
    for (; body_by_slot_.size() > first; body_by_slot_.pop_back()) slot_by_body_[body_by_slot_.back()] = no_index;
}

template <int D>
void Regions<D>::admit_outsiders(const SolverTask<D>& task) {
    const auto admit = [this, slot_of = slot_by_body_.data()](Index body) {
        if (slot_of[body] != no_index) return;
        slot_of[body] = body_by_slot_.size();
        body_by_slot_.push_back(body);
    };
    for (const ConstraintList& list : task.lists) {
        const bool joins_two_members = list.kind == contact_kind(1, false) || list.kind == contact_kind(2, false);
        if (joins_two_members) continue;
        for (const Constraint& constraint : list.items()) {
            admit(constraint.body_a);
            admit(constraint.body_b);
        }
    }
}

template <int D>
void Regions<D>::fill(const SolverTask<D>& task, Index region) {
    copy_in(task.arrays, regions_[region].begin, regions_[region].end);
    if (region == 0) copy_in(task.arrays, members_.size(), body_by_slot_.size());
    pick_constraints(task, region);
}

template <int D>
void Regions<D>::copy_in(const SolverArrays<D>& from, Index begin, Index end) {
    for (Index slot = begin; slot < end; ++slot) {
        const Index body = body_by_slot_[slot];
        velocities_[slot] = from.velocities[body];
        travels_[slot] = from.travels[body];
        frames_[slot] = from.frames[body];
        inverse_masses_[slot] = from.inverse_masses[body];
        drives_[slot] = from.drives[body];
    }
}

/// A constraint goes with its body b, or with a if b is an outsider.
template <int D>
void Regions<D>::pick_constraints(const SolverTask<D>& task, Index region) {
    Region& own = regions_[region];
    own.constraints.clear();
    own.lists.clear();
    const Index* slot_of = slot_by_body_.data();
    const Index member_count = members_.size();
    for (const ConstraintList& list : task.lists) {
        if (!is_divided(list.color) && region != 0) continue;
        const Index begin = is_divided(list.color) ? own.begin : 0;
        const Index size = is_divided(list.color) ? own.end - own.begin : member_count;
        // Writing every one, and keeping some, leaves no branch to mispredict.
        Constraint* picked = own.constraints.extend(list.count);
        Index count = 0;
        for (const Constraint& constraint : list.items()) {
            const Index a = slot_of[constraint.body_a];
            const Index b = slot_of[constraint.body_b];
            picked[count] = {constraint.index, a, b};
            // A slot below `begin` wraps round to a huge offset.
            const bool is_own = (b < member_count ? b : a) - begin < size;
            count += is_own ? 1 : 0;
        }
        own.constraints.resize_for_overwrite(own.constraints.size() - list.count + count);
        if (count > 0) own.lists.push_back({list.color, list.kind, nullptr, count});
    }
    const Constraint* next = own.constraints.data();
    for (ConstraintList& list : own.lists) list.constraints = std::exchange(next, next + list.count);
}

template <int D>
void Regions<D>::copy_out(const SolverTask<D>& task, Index region) const {
    for (Index slot = regions_[region].begin; slot < regions_[region].end; ++slot) {
        const Index body = body_by_slot_[slot];
        task.arrays.velocities[body] = velocities_[slot];
        task.arrays.travels[body] = travels_[slot];
        task.arrays.frames[body] = frames_[slot];
    }
}

template <int D>
std::span<const Index> Regions<D>::bodies(Index region) const {
    return {slots_.data() + regions_[region].begin, slots_.data() + regions_[region].end};
}

template class Regions<2>;
template class Regions<3>;

}  // namespace strobe::detail

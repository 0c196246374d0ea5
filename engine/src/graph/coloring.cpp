#include "graph/coloring.hpp"

#include <bit>

namespace strobe::detail {

Coloring::Coloring(Memory& memory, Index first_joint_kind, Index kind_count)
    : first_joint_kind_(first_joint_kind),
      kind_count_(kind_count),
      body_colors_(memory),
      places_{Table<Place>(memory), Table<Place>(memory)},
      lists_(memory, color_count * kind_count) {}

void Coloring::add(Index kind, const Constraint& constraint, bool a_moves, bool b_moves) {
    STROBE_ASSERT(kind < kind_count_ && !contains(kind, constraint.index));
    STROBE_ASSERT(a_moves || b_moves);
    constexpr std::uint32_t shared_colors = (1U << first_anchored) - 1;
    const std::uint32_t free = ~taken_colors(constraint, a_moves, b_moves);
    const bool has_anchored_color = !(a_moves && b_moves) && (free & ~shared_colors) != 0;
    // With no bit left, the count of zeros is 32: the overflow.
    const int color = std::countr_zero(free & (has_anchored_color ? ~shared_colors : shared_colors));
    add_to(static_cast<Index>(color), kind, constraint, a_moves, b_moves);
}

bool Coloring::add_in(Index color, Index kind, const Constraint& constraint, bool a_moves, bool b_moves) {
    const bool is_allowed = color == overflow || ((taken_colors(constraint, a_moves, b_moves) >> color & 1U) == 0 &&
                                                  (color < first_anchored || a_moves != b_moves));
    if (is_allowed) add_to(color, kind, constraint, a_moves, b_moves);
    return is_allowed;
}

void Coloring::add_to(Index color, Index kind, const Constraint& constraint, bool a_moves, bool b_moves) {
    const Place place{.color = static_cast<std::uint8_t>(color),
                      .kind = static_cast<std::uint8_t>(kind),
                      .a_moves = a_moves,
                      .b_moves = b_moves};
    flip_color(place, constraint);
    insert(place, constraint);
}

void Coloring::remove(Index kind, Index index) {
    STROBE_ASSERT(contains(kind, index));
    const Place place = places_[family(kind)][index];
    flip_color(place, extract(place));
}

void Coloring::shrink(Index patch_end) {
    places_[0].shrink_to(patch_end);
    for (Table<Constraint>& list : lists_) list.shrink_to(list.size());
}

bool Coloring::contains(Index kind, Index index) const {
    const Table<Place>& places = places_[family(kind)];
    return index < places.size() && places[index].position != no_index;
}

void Coloring::insert(Place place, const Constraint& constraint) {
    Table<Constraint>& list = lists_[place.color * kind_count_ + place.kind];
    Table<Place>& places = places_[family(place.kind)];
    while (places.size() <= constraint.index) places.push_back({});
    if (list.empty() && family(place.kind) == 0) reserve_near(place.color);
    place.position = list.size();
    places.edit(constraint.index) = place;
    list.push_back(constraint);
    ++size_;
    kinds_in_use_[place.color] |= 1U << place.kind;
}

/// Even at rest, a contact gains a point or a body gains a contact now and then, and a warm step must not allocate.
void Coloring::reserve_near(Index color) {
    for (const Index near : {color, std::min(color + 1, overflow)}) {
        for (Index kind = 0; kind < first_joint_kind_; ++kind) lists_[near * kind_count_ + kind].reserve(1);
    }
}

Constraint Coloring::extract(const Place& place) {
    Table<Constraint>& list = lists_[place.color * kind_count_ + place.kind];
    Table<Place>& places = places_[family(place.kind)];
    const Constraint constraint = list[place.position];
    STROBE_ASSERT(places[constraint.index].position == place.position);
    list.edit(place.position) = list.back();
    places.edit(list.back().index).position = place.position;
    places.edit(constraint.index).position = no_index;
    list.pop_back();
    --size_;
    if (list.empty()) kinds_in_use_[place.color] &= ~(1U << place.kind);
    return constraint;
}

void Coloring::flip_color(const Place& place, const Constraint& constraint) {
    if (place.color == overflow) return;
    if (place.a_moves) body_colors_.edit(constraint.body_a) ^= 1U << place.color;
    if (place.b_moves) body_colors_.edit(constraint.body_b) ^= 1U << place.color;
}

}  // namespace strobe::detail

#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/containers/bit_set.hpp"
#include "core/containers/table.hpp"
#include "graph/constraint.hpp"

namespace strobe::detail {

/// Sorts the awake constraints into colours, within which no two move the same body. A colour can then be solved in
/// any order, on any number of lanes and threads, with the same result. A constraint keeps its colour while it lasts.
class Coloring {
public:
    /// Constraints between two moving bodies take colours from 0. Those with an immovable body take them from here, so
    /// that they are solved last, and win.
    static constexpr Index first_anchored = 24;
    /// Takes what is left when a body has used up its colours, and is solved one constraint at a time.
    static constexpr Index overflow = 32;
    static constexpr Index color_count = overflow + 1;

    /// Constraints of one kind share a kernel. Kinds below `first_joint_kind` have patch indices, and the rest joints'.
    Coloring(Memory& memory, Index first_joint_kind, Index kind_count);

    void add_body(Index body) { body_colors_.put(body, 0); }
    void add(Index kind, const Constraint& constraint, bool a_moves, bool b_moves);
    /// For loading. Returns false, and adds nothing, if the constraint cannot have that colour.
    bool add_in(Index color, Index kind, const Constraint& constraint, bool a_moves, bool b_moves);
    void remove(Index kind, Index index);
    /// Gives back spare memory. No patch from `patch_end` on may have a colour.
    void shrink(Index patch_end);
    /// Takes a constraint out of its list for a while. It keeps its colour.
    void set_aside(Index kind, Index index) { extract(Place(places_[family(kind)][index])); }
    void put_back(Index kind, const Constraint& constraint) {
        insert(places_[family(kind)][constraint.index], constraint);
    }
    /// Whether any awake constraint moves the body.
    [[nodiscard]] bool constrains(Index body) const { return body_colors_[body] != 0; }
    [[nodiscard]] Index size() const { return size_; }
    [[nodiscard]] bool contains(Index kind, Index index) const;

    /// `no_index` for one that has none. In the overflow, where order matters, its position is added.
    [[nodiscard]] Index color_of(Index kind, Index index) const {
        if (!contains(kind, index)) return no_index;
        const Place& place = places_[family(kind)][index];
        return place.color + (place.color == overflow ? place.position : 0);
    }

    /// Calls `visit(kind, constraints)` for each kind that `color` has.
    template <class Visit>
    void for_each_list(Index color, const Visit& visit) const {
        for_each_bit(kinds_in_use_[color],
                     [&](Index kind) { visit(kind, std::span<const Constraint>(lists_[color * kind_count_ + kind])); });
    }

private:
    struct Place {
        Index position = no_index;
        std::uint8_t color = 0;
        std::uint8_t kind = 0;
        bool a_moves = false;
        bool b_moves = false;
    };

    [[nodiscard]] std::size_t family(Index kind) const { return kind < first_joint_kind_ ? 0 : 1; }
    [[nodiscard]] std::uint32_t taken_colors(const Constraint& constraint, bool a_moves, bool b_moves) const {
        return (a_moves ? body_colors_[constraint.body_a] : 0) | (b_moves ? body_colors_[constraint.body_b] : 0);
    }
    void add_to(Index color, Index kind, const Constraint& constraint, bool a_moves, bool b_moves);
    void insert(Place place, const Constraint& constraint);
    void reserve_near(Index color);
    Constraint extract(const Place& place);
    void flip_color(const Place& place, const Constraint& constraint);

    Index first_joint_kind_;
    Index kind_count_;
    Index size_ = 0;
    Table<std::uint32_t> body_colors_;  ///< A bit for each colour in which the body is taken.
    std::array<Table<Place>, 2> places_;
    Tables<Constraint> lists_;
    std::array<std::uint32_t, color_count> kinds_in_use_{};
};

}  // namespace strobe::detail

#pragma once

#include <algorithm>
#include <cstdint>

#include "core/containers/bit_set.hpp"
#include "core/containers/slots.hpp"
#include "core/tuning.hpp"

namespace strobe::detail {

/// Groups of bodies that touch or are jointed, kept from step to step. Islands merge at once. Finding out whether one
/// has come apart takes a search, so a cut link only marks it for a split, which is made when it falls due.
class Islands {
public:
    explicit Islands(Memory& memory)
        : indices_(memory),
          islands_(memory),
          members_(memory),
          awake_(memory),
          marked_for_split_(memory),
          scratch_(memory) {}

    /// Gives `body` an awake island of its own.
    void add_body(Index body);
    void remove_body(Index body);
    /// For loading: `count` islands are in use, and each is then given its bodies.
    void assign_indices(Index count, std::span<const Index> free) { indices_.assign(count, free); }
    void adopt(Index island, std::span<const Index> bodies, bool is_awake);
    /// Both bodies must be awake.
    void link(Index body_a, Index body_b);
    /// Notes that a link of `body` was cut in step `now`.
    void mark_for_split(Index body, std::int64_t now);

    /// Regroups an awake island's bodies. `for_each_neighbor(body, visit)` calls `visit` on each body linked to `body`.
    template <class ForEachNeighbor>
    void split(Index island, const ForEachNeighbor& for_each_neighbor) {
        STROBE_ASSERT(awake_.contains(island));
        scratch_.clear();
        for_each_body(island, [&](Index body) { scratch_.push_back(body); });
        for (const Index body : scratch_) members_.edit(body).island = no_index;
        release(island);
        for (const Index seed : scratch_) {
            if (island_of(seed) != no_index) continue;
            add_body(seed);
            // The island's own list is the queue of a breadth-first search.
            for (Index body = seed; body != no_index; body = members_[body].next) {
                for_each_neighbor(body, [&](Index other) {
                    if (island_of(other) == no_index) append(island_of(seed), other);
                });
            }
        }
    }

    void set_awake(Index island, bool awake) { awake ? awake_.insert(island) : awake_.erase(island); }

    [[nodiscard]] Index island_of(Index body) const { return members_[body].island; }
    /// The body after it in its island, or `no_index`.
    [[nodiscard]] Index next_body(Index body) const { return members_[body].next; }
    [[nodiscard]] std::span<const Index> free() const { return indices_.free(); }
    [[nodiscard]] Index size(Index island) const { return islands_[island].size; }
    [[nodiscard]] Index first_body(Index island) const { return islands_[island].first; }
    [[nodiscard]] std::int64_t cut_at(Index island) const { return islands_[island].cut_at; }
    /// The step by which a marked island is to be split. A pile cuts links in every step, and waiting in proportion to
    /// its size keeps the searches a small share of its cost.
    [[nodiscard]] std::int64_t split_due(Index island) const {
        return islands_[island].cut_at +
               std::min(size(island) / tuning::bodies_per_split_step, tuning::longest_split_wait);
    }
    [[nodiscard]] Index count() const { return indices_.count(); }
    [[nodiscard]] Index end() const { return indices_.end(); }
    [[nodiscard]] const BitSet& awake() const { return awake_; }
    [[nodiscard]] const BitSet& marked_for_split() const { return marked_for_split_; }

    template <class Visit>
    void for_each_body(Index island, const Visit& visit) const {
        for (Index body = islands_[island].first; body != no_index; body = members_[body].next) visit(body);
    }

private:
    struct Island {
        Index first = no_index;
        Index last = no_index;
        Index size = 0;
        std::int64_t cut_at = 0;  ///< The earliest step in which a link was cut, while it is marked.
    };
    struct Member {
        Index island = no_index;
        Index previous = no_index;
        Index next = no_index;
    };

    void append(Index island, Index body);
    void release(Index island);

    FreeList indices_;
    Table<Island> islands_;
    Table<Member> members_;
    BitSet awake_;
    BitSet marked_for_split_;
    Scratch<Index> scratch_;
};

}  // namespace strobe::detail

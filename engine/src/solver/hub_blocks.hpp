#pragma once

#include <optional>
#include <span>

#include "solver/body_copies.hpp"
#include "solver/task.hpp"

namespace strobe::detail {

/// A constraint between a hub and a far lighter partner.
struct HubLink {
    Index hub;
    Index partner;
    float share;  ///< A bound on the hub's part of its K.
};

template <int D>
std::optional<HubLink> as_hub_link(Index kind, const Constraint& constraint, const SolverArrays<D>& arrays,
                                   const Tolerances& tolerances);

/// Solves part of the overflow across lanes: the constraints between a hub, such as a ship's deck, and the many far
/// lighter bodies on it.
///
/// Each of them barely moves the hub, so a block of them can be solved side by side, each on its own copy of the hub,
/// and their effects on it added up afterwards. That is Jacobi's iteration within a block and Gauss-Seidel's between
/// blocks, and has the same solution. A block overshoots by at most the sum of its shares, so that is kept small.
///
/// The blocks depend on the scene alone, and never on the number of lanes.
template <int D>
class HubBlocks {
public:
    HubBlocks(const Kernels<D>& kernels, Memory& memory);

    /// Takes what it can from `lists`, and leaves the rest in them, in order, until it is next called.
    void take_from(std::span<ConstraintList> lists, const Substep<D>& step);
    void run(ConstraintPass<D> pass, const Substep<D>& step) {
        if (!blocks_.empty()) run_blocks(pass, step);
    }
    /// Makes room for the most that `other` has held.
    void reserve_like(const HubBlocks& other);

private:
    struct Block {
        Index kind;
        Index hub;  ///< Its row in the arrays.
        float share = 0;
        Index first = 0;  ///< Into `links_`.
        Index count = 0;
        Index first_line = 0;
    };
    /// The last blocks that a body was given to, in the list in hand.
    struct Membership {
        Index as_hub = no_index;
        Index as_partner = no_index;
    };

    /// Returns the constraint's block, or `no_index`.
    Index choose_block(Index kind, const Constraint& constraint, const Substep<D>& step);
    void lay_out();
    void add_to_block(Block& block, const Constraint& constraint, const Renumbering& row_of);
    void run_blocks(ConstraintPass<D> pass, const Substep<D>& step);
    /// Calls `copy(row, slot)`.
    template <class Copy>
    void for_each_copy(const Block& block, const Copy& copy) const;
    void copy_out_velocities(const Block& block, Motion<D>* by_row) const;

    const Kernels<D>& kernels_;
    Array<Block> blocks_;
    Array<Membership> memberships_;  ///< By body.
    Array<Index> chosen_blocks_;     ///< For each constraint that was offered.
    Array<Constraint> rest_;
    Array<BatchLine> lines_;
    Index most_constraints_ = 0;
    Index most_lines_ = 0;

    /// Link i has the hub's copy in slot 2i, and its partner's in the next.
    Array<Constraint> links_;
    Array<Index> partners_;  ///< Their rows, by link.
    BodyCopies<D> copies_;
};

}  // namespace strobe::detail

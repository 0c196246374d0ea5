#pragma once

#include "core/tuning.hpp"
#include "solver/direct/row_system.hpp"

namespace strobe::detail {

/// An active-set solver for the rows. The system is linear once it is known which rows are at their bounds. The solver
/// guesses that set from the previous solve, solves, and corrects the guess, as a semismooth Newton method does. The
/// first guess is usually right. If many contacts change at once the guesses can cycle, and the interior-point method
/// is used instead.
template <int D>
class RowSolver : public RowSystem<D> {
public:
    /// Call this after a change to the masses, the Jacobians, or the weights or guesses of the rows.
    void forget_factors() { is_factored_ = false; }
    /// Guesses which rows are at their bounds from the impulses that they have.
    void guess_from_impulses(std::span<Row> rows) const;
    /// Changes the velocities and the rows' impulses, until no speed is wrong by more than its tolerance.
    void solve(std::span<Row> rows);
    /// Whether this step has used up its budget of factorisations. Later solves then trade accuracy for time, so that a
    /// jammed mechanism cannot stall the game.
    [[nodiscard]] bool is_over_budget() const {
        return this->factor_count * std::ssize(this->bodies) > tuning::factoring_budget;
    }

private:
    void sweep(std::span<Row> rows);
    void factor_for_guess(std::span<Row> rows);
    void step_by_guess(std::span<Row> rows) const;
    /// Returns whether any guess was wrong.
    bool correct_guesses(std::span<Row> rows);
    bool update_grips(std::span<Row> rows) const;

    bool is_factored_ = false;
};

}  // namespace strobe::detail

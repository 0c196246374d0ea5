#pragma once

#include "core/tuning.hpp"
#include "solver/direct/row_system.hpp"

namespace strobe::detail {

/// Once it is known which rows are at their bounds, the system is linear. This guesses that from the solve before,
/// solves, and corrects its guess, as a semismooth Newton method does. Mostly the first guess is right. Where many
/// contacts change at once the guesses can go round in circles, and the interior-point method takes over.
template <int D>
class RowSolver : public RowSystem<D> {
public:
    /// After a change to the masses, the Jacobians, or the weights or guesses of the rows.
    void forget_factors() { is_factored_ = false; }
    /// Guesses which rows are at their bounds from the impulses that they have.
    void guess_from_impulses(std::span<Row> rows) const;
    /// Changes the velocities and the rows' impulses, until no speed is wrong by more than its tolerance.
    void solve(std::span<Row> rows);
    /// Whether this step has factored so much that a jam could stall the game. Solves then settle for less.
    [[nodiscard]] bool is_over_budget() const {
        return this->factor_count * std::ssize(this->bodies) > tuning::factoring_budget;
    }

private:
    void sweep(std::span<Row> rows);
    void factor_for_guess(std::span<Row> rows);
    void step_by_guess(std::span<Row> rows) const;
    /// Returns whether any was wrong.
    bool correct_guesses(std::span<Row> rows);
    bool update_grips(std::span<Row> rows) const;

    bool is_factored_ = false;
};

}  // namespace strobe::detail

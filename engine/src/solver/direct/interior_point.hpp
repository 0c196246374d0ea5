#pragma once

// A primal-dual interior-point method for the rows. It takes a dozen factorings or so, however many rows change sides,
// and its impulses never leave their bounds.
//
// Each group has an impulse L and a speed s = J v - target + (L - center) / weight. Without a bound, s = 0. Otherwise
// the solution has x . y = 0, for x and y in a cone:
//
//     a row that only pushes    x = L >= 0                y = s >= 0
//     a round bound             x = (R, L), R >= |L|      y = (t, s), t >= |s|
//
// The method asks for y = mu x^-1 instead, takes one Newton step, and lowers mu. That step is dy + Q dx = mu x^-1 - y,
// where Q is Nesterov and Todd's scaling, which takes x to y. So the group's slope is (1 / weight + Q)^-1.

#include "solver/direct/row_system.hpp"

namespace strobe::detail {

/// Solves as `RowSolver::solve` does, and leaves a guess for it.
template <int D>
void solve_from_inside(RowSystem<D>& system, std::span<Row> rows);

}  // namespace strobe::detail

#pragma once

// A primal-dual interior-point method for the rows. It takes about a dozen factorisations, however many rows reach or
// leave their bounds, and its impulses always stay within their bounds.
//
// Each group has an impulse L and a residual speed s = J V - target + (L - center) / weight. Without a bound, the
// solution has s = 0. With one, it satisfies the complementarity condition x . y = 0, for x and y in a cone:
//
//     a row that only pushes       x = L >= 0                y = s >= 0
//     a round bound of radius R    x = (R, L), R >= |L|      y = (t, s), t >= |s|
//
// The method relaxes that condition to y = mu x^-1, takes one Newton step, and lowers the barrier parameter mu. The
// step satisfies dy + Q dx = mu x^-1 - y, where Q is the Nesterov-Todd scaling, which maps x to y. Since ds = J
// dV + dL / weight, the group's slope is W = (1 / weight + Q)^-1.

#include "solver/direct/row_system.hpp"

namespace strobe::detail {

/// Solves the same problem as `RowSolver::solve`, and sets the rows' guesses for the next call to that.
template <int D>
void solve_from_inside(RowSystem<D>& system, std::span<Row> rows);

}  // namespace strobe::detail

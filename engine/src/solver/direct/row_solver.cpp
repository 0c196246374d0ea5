#include "solver/direct/row_solver.hpp"

#include <algorithm>
#include <cmath>

#include "core/tuning.hpp"
#include "solver/direct/interior_point.hpp"

namespace strobe::detail {
namespace {

/// The impulse that the group would give if it had no bound.
GroupVector wanted_by(RowGroup group) {
    GroupVector wanted{};
    for (std::size_t i = 0; i < group.size(); ++i) {
        const Row& row = group[i];
        wanted[i] = row.center + row.weight * (row.target - row.speed);
    }
    return wanted;
}

GroupVector bounded(RowGroup group, GroupVector wanted) {
    if (group.size() == 1) return {std::min(std::max(wanted[0], group[0].low), group[0].high)};
    const double squared = dot(wanted, wanted);
    if (squared <= group[0].high * group[0].high) return wanted;
    const double scale = group[0].high / std::sqrt(squared);
    for (double& part : wanted) part *= scale;
    return wanted;
}

GroupVector direction_of(RowGroup group) {
    return vector_of(group, &Row::direction);
}

GroupVector across(const GroupVector& direction, GroupVector v) {
    add_scaled(v, -dot(direction, v), direction);
    return v;
}

/// The impulse under the current guess, as a linear function of the unclamped impulse p. At a round bound R, it is R
/// p / |p| linearised about the guessed direction e:
///
///     L = R e + turn_rate (p - e (e . p)),    turn_rate = R / |p| when the guess was made
GroupVector guessed(RowGroup group, const GroupVector& wanted) {
    const Row& first = group[0];
    if (!first.is_saturated) return wanted;
    if (group.size() == 1) return {first.direction > 0 ? first.high : first.low};
    const GroupVector direction = direction_of(group);
    GroupVector impulse{};
    add_scaled(impulse, first.high, direction);
    add_scaled(impulse, first.turn_rate, across(direction, wanted));
    return impulse;
}

void guess_from(RowGroup group, const GroupVector& wanted) {
    Row& first = group[0];
    if (group.size() == 1) {
        first.is_saturated = wanted[0] < first.low || wanted[0] > first.high;
        first.direction = wanted[0] > first.high ? 1 : -1;
        return;
    }
    const double size = std::sqrt(dot(wanted, wanted));
    first.is_saturated = size > first.high;
    if (!first.is_saturated) return;
    first.turn_rate = first.high / size;
    for (std::size_t i = 0; i < group.size(); ++i) group[i].direction = wanted[i] / size;
}

/// Corrects a guess that is wrong by more than its tolerance, and returns whether it was. A row that leaves one bound
/// is tried between its bounds before it is tried at the other. Otherwise sliding friction could reverse in every pass.
bool correct_guess(RowGroup group) {
    Row& first = group[0];
    const GroupVector wanted = wanted_by(group);
    GroupVector error = bounded(group, wanted);
    add_scaled(error, -1, guessed(group, wanted));
    const double squared_error = dot(error, error);
    if (squared_error == 0) return false;
    const bool is_felt = squared_error * square(first.mobility) > square(first.tolerance);

    if (!first.is_saturated) {
        if (is_felt) guess_from(group, wanted);
        return is_felt;
    }
    const double bound = group.size() == 1 && first.direction < 0 ? -first.low : first.high;
    const double shortfall = bound - dot(direction_of(group), wanted);
    const bool has_left_bound = is_felt && shortfall > first.tolerance * first.weight;
    const double allowed = first.is_strict ? 0 : tuning::direct_grip_error * bound;
    const bool has_turned = is_felt && group.size() > 1 && squared_error > square(allowed);
    // Friction on a contact that has just become loaded is far more likely to stick than to slide.
    const bool has_new_grip = is_felt && group.size() > 1 && dot(direction_of(group), direction_of(group)) == 0;
    if (has_left_bound || has_new_grip) {
        first.is_saturated = false;
    } else if (has_turned && shortfall <= 0) {
        guess_from(group, wanted);
    } else {
        return false;
    }
    return true;
}

/// Whether a Newton step would change the group by a negligible amount.
bool is_settled(RowGroup group) {
    const GroupVector impulse = guessed(group, wanted_by(group));
    for (std::size_t i = 0; i < group.size(); ++i) {
        const Row& row = group[i];
        const double change = std::abs(impulse[i] - row.impulse);
        const double tolerance = tuning::direct_settled_share * row.tolerance;
        if (change * row.mobility > tolerance && (group[0].is_saturated || change > tolerance * row.weight))
            return false;
    }
    return true;
}

}  // namespace

template <int D>
void RowSolver<D>::guess_from_impulses(std::span<Row> rows) const {
    update_grips(rows);
    this->for_each_group(rows, [](const Link&, Index, RowGroup group) {
        // Rounding may have left a saturated impulse a little inside its bound.
        GroupVector impulse{};
        add_scaled(impulse, tuning::saturation_margin, vector_of(group, &Row::impulse));
        guess_from(group, impulse);
        // The rate at which a sliding impulse turns is not known yet. Zero is a better estimate than the full weight.
        group[0].turn_rate = 0;
        if (dot(impulse, impulse) == 0 && group[0].low == 0) group[0].is_saturated = true;
    });
}

template <int D>
void RowSolver<D>::solve(std::span<Row> rows) {
    this->measure(rows);
    bool is_near = true;
    this->for_each_group(rows, [&](const Link&, Index, RowGroup group) { is_near = is_near && is_settled(group); });
    if (is_near && !correct_guesses(rows)) return;

    for (RowBody<D>& body : this->bodies) body.entry_velocity = body.velocity;
    for (Row& row : rows) row.entry_impulse = row.impulse;
    for (int pass = 0; pass < (is_over_budget() ? 1 : tuning::direct_passes); ++pass) {
        if (!is_factored_) factor_for_guess(rows);
        step_by_guess(rows);
        if (!correct_guesses(rows)) return;
        // Redundant rows can pass a load among themselves indefinitely without changing any speed, so the passes stop
        // once the speeds have settled. The next solve continues from these guesses.
        const auto is_unmoved = [](const Row& row) { return std::abs(row.change) < row.tolerance; };
        if (pass > 0 && std::ranges::all_of(rows, is_unmoved)) return;
    }

    for (RowBody<D>& body : this->bodies) body.velocity = body.entry_velocity;
    for (Row& row : rows) row.impulse = row.entry_impulse;
    if (is_over_budget()) {
        sweep(rows);
    } else {
        solve_from_inside<D>(*this, rows);
    }
    is_factored_ = false;
}

/// Projected Gauss-Seidel. For a row of mobility K, L + dL = center + weight (target - speed - K dL) gives
///
///     dL = (center + weight (target - speed) - L) / (1 + weight K)
///
/// and L + dL is then clamped. A group uses the sum of its rows' mobilities as K, which is an upper bound.
template <int D>
void RowSolver<D>::sweep(std::span<Row> rows) {
    const auto blocks = this->matrix.rows;
    for (std::size_t i = 0; i < blocks.size(); ++i) blocks[i].factor = Cholesky<freedoms<D>>(this->bodies[i].mass);
    const auto push = [&](const Link& link, Index first, RowGroup group, const GroupVector& impulse) {
        for (Index i = 0; i < group.size(); ++i) {
            const double change = impulse[i] - std::exchange(group[i].impulse, impulse[i]);
            for (Index k = 0; k < link.body_count && change != 0; ++k) {
                const Freedoms<D> response = blocks[link.bodies[k]].factor.solve(this->jacobian(link, first + i)[k]);
                add_scaled(this->bodies[link.bodies[k]].velocity, change, response);
            }
        }
    };
    for (int pass = 0; pass < tuning::fallback_sweeps; ++pass) {
        update_grips(rows);
        this->for_each_group(rows, [&](const Link& link, Index first, RowGroup group) {
            double mobility = 0;
            for (Index i = 0; i < group.size(); ++i) {
                group[i].speed = this->speed_of(link, first + i);
                mobility += group[i].mobility;
            }
            GroupVector impulse = wanted_by(group);
            for (std::size_t i = 0; i < group.size(); ++i)
                impulse[i] = group[i].impulse + (impulse[i] - group[i].impulse) / (1 + group[i].weight * mobility);
            push(link, first, group, bounded(group, impulse));
        });
    }
    this->measure(rows);
    guess_from_impulses(rows);
}

template <int D>
void RowSolver<D>::factor_for_guess(std::span<Row> rows) {
    this->start_matrix();
    this->for_each_group(rows, [&](const Link& link, Index first, RowGroup group) {
        const bool turns = group.size() > 1 && group[0].turn_rate != 0;
        for (Index i = 0; i < group.size(); ++i) {
            if (!group[0].is_saturated) {
                this->add_slope(link, group[i].weight, this->jacobian(link, first + i));
            } else if (turns) {
                GroupVector axis{};
                axis[i] = 1;
                axis = across(direction_of(group), axis);
                this->add_slope(link, first, std::span(axis).first(group.size()), group[0].turn_rate * group[i].weight);
            }
        }
    });
    this->factor();
    is_factored_ = true;
}

template <int D>
void RowSolver<D>::step_by_guess(std::span<Row> rows) const {
    this->for_each_group(rows, [](const Link&, Index, RowGroup group) {
        const GroupVector impulse = guessed(group, wanted_by(group));
        for (std::size_t i = 0; i < group.size(); ++i) group[i].goal = impulse[i];
    });
    this->find_changes(rows);
    this->for_each_group(rows, [](const Link&, Index, RowGroup group) {
        if (!group[0].is_saturated) {
            for (Row& row : group) row.goal -= row.weight * row.change;
        } else if (group.size() > 1) {
            const GroupVector direction = direction_of(group);
            GroupVector change = across(direction, vector_of(group, &Row::change));
            for (std::size_t i = 0; i < group.size(); ++i) change[i] *= group[0].turn_rate * group[i].weight;
            change = across(direction, change);
            for (std::size_t i = 0; i < group.size(); ++i) group[i].goal -= change[i];
        }
    });
    this->take_step(rows, 1);
}

template <int D>
bool RowSolver<D>::correct_guesses(std::span<Row> rows) {
    bool was_wrong = update_grips(rows);
    this->for_each_group(rows, [&](const Link&, Index, RowGroup group) {
        if (!correct_guess(group)) return;
        was_wrong = true;
        is_factored_ = false;
    });
    return was_wrong;
}

/// Sets friction's bounds from the current normal impulses. Returns whether that changes a sliding impulse by more than
/// its tolerance.
template <int D>
bool RowSolver<D>::update_grips(std::span<Row> rows) const {
    bool matters = false;
    this->for_each_grip(rows, &Row::impulse, [&](RowGroup group, double bound) {
        const Row& row = group[0];
        const double change = std::abs(bound - row.high);
        if (row.is_saturated && change > tuning::direct_grip_error * bound && change * row.mobility > row.tolerance)
            matters = true;
        set_bound(group, bound);
    });
    return matters;
}

template class RowSolver<2>;
template class RowSolver<3>;

}  // namespace strobe::detail

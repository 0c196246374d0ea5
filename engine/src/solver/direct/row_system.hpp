#pragma once

// A system of bounded constraint rows on a set of bodies, independent of the kinds of constraint that they come from.
// The notation is that of softness.hpp.
//
// A row with Jacobian J applies the impulse
//
//     L(V) = clamp(center + weight (target - J V), low, high)
//
// Between its bounds, it therefore misses its target speed by (L - center) / weight. A rigid row has a weight far above
// all the masses, and its previous impulse as its centre, which is the augmented Lagrangian method. If the velocities
// V0 already include the impulses L0, the new velocities solve
//
//     M (V - V0) = sum(J^T (L(V) - L0))
//
// Each step of Newton's method linearises every row as L = goal - W J dV, with some slope W, and solves
//
//     (M + sum(J^T W J)) dV = sum(J^T (goal - L0))
//
// The matrix has one block row for each body. Redundant constraints therefore do not make it singular, and a tree of
// bodies is factored in linear time.

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <span>

#include "math/vector.hpp"
#include "solver/direct/block_cholesky.hpp"

namespace strobe::detail {

template <int D>
inline constexpr std::size_t freedoms = std::size_t{D} + std::size_t{spin_axes<D>};

/// A velocity, an impulse, or one body's part of a Jacobian. The linear axes come first.
template <int D>
using Freedoms = Doubles<freedoms<D>>;

inline constexpr double unbounded = std::numeric_limits<double>::infinity();

struct Row {
    double weight = 0;  ///< Impulse per unit of speed. At 0 the row does nothing.
    double target = 0;
    double center = 0;
    double low = -unbounded;
    double high = unbounded;  ///< In the first row of a group, the greatest length of the group's impulse.
    double impulse = 0;       ///< The impulse that the velocities already include.
    double speed = 0;         ///< J V.
    double mobility = 0;      ///< An upper bound on J M^-1 J^T.
    double tolerance = 0;     ///< The error allowed in its speed.

    /// Friction: if positive, the bound is this times the link's load, and `low` and `high` follow from it.
    float grip = 0;
    float lever = 0;            ///< For a contact point's row, its distance from the axis of twist.
    bool grips_twist = false;   ///< Each point's share of the load is weighted by its lever.
    bool is_strict = false;     ///< The group's bound is a motor's limit, which is enforced more tightly.
    std::uint8_t group = 1;     ///< In a group's first row, the number of rows in the group.
    bool is_saturated = false;  ///< The guess that the row, or its group, is at its bound.
    double direction = 0;       ///< Of a saturated impulse: -1 or 1, or in a group a unit vector's component.
    double turn_rate = 0;       ///< In a saturated group's first row: the bound over the unclamped length.
    double change = 0;          ///< Scratch: what the present step does to `speed`.
    double entry_impulse = 0;   ///< Scratch: `impulse` when the solve began.
    // Scratch for the interior-point method. interior_point.hpp defines the symbols.
    double inner = 0;       ///< L
    double slip = 0;        ///< s
    double radius = 0;      ///< R, in a group's first row.
    double slip_bound = 0;  ///< t, likewise.
    double goal = 0;        ///< Scratch: the impulse that the present step leads to.
};

inline constexpr std::size_t max_link_bodies = 4;

/// The rows of one constraint. Its Jacobians are stored by row, and within a row by body.
struct Link {
    std::array<Index, max_link_bodies> bodies;  ///< Only those that it can move.
    Index body_count;
    Index first_row;
    Index row_count;
    Index first_jacobian;
    Index load_count;  ///< The number of leading rows whose impulses sum to the normal load for its friction.
};

template <int D>
struct RowBody {
    Square<freedoms<D>> mass;
    Freedoms<D> velocity;
    Freedoms<D> entry_velocity;  ///< When the solve began.
};

/// Rows whose impulses form one vector with a bounded length, which is called a round bound. Most groups have only one
/// row.
using RowGroup = std::span<Row>;
using GroupVector = Doubles<3>;

/// One field of each row.
inline GroupVector vector_of(RowGroup group, double Row::*field) {
    GroupVector values{};
    for (std::size_t i = 0; i < group.size(); ++i) values[i] = group[i].*field;
    return values;
}

inline void set_bound(RowGroup group, double bound) {
    group[0].high = bound;
    group[0].low = -bound;
}

/// The bodies and links, and the parts of a Newton step.
template <int D>
struct RowSystem {
    std::span<RowBody<D>> bodies;
    std::span<Link> links;
    std::span<Freedoms<D>> jacobians;
    BlockMatrix<freedoms<D>> matrix;
    std::int64_t factor_count = 0;

    [[nodiscard]] std::span<Freedoms<D>> jacobian(const Link& link, Index row) const {
        return jacobians.subspan(link.first_jacobian + row * link.body_count, link.body_count);
    }
    /// Calls `visit(link, first, group)`, where `first` counts within the link.
    template <class Visit>
    void for_each_group(std::span<Row> rows, const Visit& visit) const {
        for (const Link& link : links) {
            for (Index i = 0; i < link.row_count; i += rows[link.first_row + i].group)
                visit(link, i, rows.subspan(link.first_row + i, rows[link.first_row + i].group));
        }
    }

    [[nodiscard]] double speed_of(const Link& link, Index row) const {
        double speed = 0;
        for (Index k = 0; k < link.body_count; ++k)
            speed += dot(jacobian(link, row)[k], bodies[link.bodies[k]].velocity);
        return speed;
    }
    /// Sets each row's `speed` from the bodies' velocities.
    void measure(std::span<Row> rows) const;

    // These build and factor the matrix: it starts as M, and each row adds J^T W J.
    void start_matrix() const;
    void add_slope(const Link& link, double slope, std::span<const Freedoms<D>> terms) const;
    /// Adds the slope of a row that is this linear combination of a group's rows.
    void add_slope(const Link& link, Index first, std::span<const double> combination, double slope) const;
    void factor();

    /// Solves for the Newton step dV, and sets each row's `change` to J dV.
    void find_changes(std::span<Row> rows) const;
    void take_step(std::span<Row> rows, double share) const;

    /// Calls `visit(group, bound)` for each group of friction rows. With the normal impulses L_i read from `impulse`,
    /// the bound is grip sum(L_i), or grip sum(L_i lever_i) for twisting.
    template <class Visit>
    void for_each_grip(std::span<Row> rows, double Row::*impulse, const Visit& visit) const {
        for (const Link& link : links) {
            if (link.load_count == 0) continue;
            const std::span own = rows.subspan(link.first_row, link.row_count);
            // Points that are wrongly guessed to be active can have large impulses of opposite signs. So the load is
            // the net impulse, and the mean lever is taken over the positive impulses alone.
            double load = 0;
            double pushes = 0;
            double moment = 0;
            for (const Row& row : own.first(link.load_count)) {
                load += row.*impulse;
                pushes += std::max(row.*impulse, 0.0);
                moment += std::max(row.*impulse, 0.0) * static_cast<double>(row.lever);
            }
            for (Index i = link.load_count; i < own.size(); i += own[i].group) {
                if (own[i].grip == 0) continue;
                const double borne = load <= 0 ? 0 : own[i].grips_twist ? load * moment / pushes : load;
                visit(own.subspan(i, own[i].group), static_cast<double>(own[i].grip) * borne);
            }
        }
    }
};

}  // namespace strobe::detail

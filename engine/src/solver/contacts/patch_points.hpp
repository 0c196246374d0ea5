#pragma once

// The normal constraints of a patch. The notation is that of patch_jacobian.hpp.
//
// The error C_i of point i is its separation, which must not be negative. If the point is at p_i from the centre,
//
//     C_i' = n . (dv + dw x p_i) = n . dv + (p_i x n) . dw = g_i . u
//
// Here g_i = (1, lever_i), and lever_i has the components t_k . (p_i x n). In 2D it is the scalar p_i x n.
//
// All the points therefore share the Jacobian of u, whose K is only D by D. An impulse dL at point i changes C_j' by
// A_ij dL, where A_ij = g_i . K g_j, and the point's effective mass is m_i = 1 / A_ii. A pass computes u once, solves
// the points against each other through A, and applies the sum of their impulses once.

#include <array>

#include "solver/contacts/patch_jacobian.hpp"

namespace strobe::detail {

/// The impulse that a point asks for: dL = offset - slope C'. It gets that, unless its total would be negative.
template <class T>
struct PointDemand {
    T offset;
    T slope;
};

/// For one patch in each SIMD lane. The members that the most passes read come first.
template <int D, class T, std::size_t Count>
struct PatchPoints {
    using Rows = PatchRows<D, Count>;
    using NormalRows = Vector<Rows::normal, T>;
    using Each = std::array<T, Count>;

    Each impulses;
    [[no_unique_address]] PresentIf<(Count > 1), std::array<Vector<D - 1, T>, Count>> levers;
    Each masses;
    Each separations;
    [[no_unique_address]] PresentIf<(Count > 1), std::array<T, Count*(Count - 1) / 2>> couplings;  ///< A_ij for i < j.
    Each start_separations;

    /// Calls `visit(i)` for each point, with i a constant.
    template <class Visit>
    static void for_each(const Visit& visit) {
        unrolled<Count>(visit);
    }

    /// `opening` is that of a recycled patch, and `mobility` is K.
    void prepare(const PatchGeometry<D, T>& patch, const NormalRows& opening,
                 const Symmetric<Rows::normal, T>& mobility) {
        for_each([&](auto j) {
            if constexpr (Count > 1) levers[j] = patch.points[j].lever;
            const NormalRows effect = mobility * spread(j, T(1));
            masses[j] = inverse_or_zero(value_at(j, effect));
            if constexpr (Count > 1) unrolled<j>([&](auto i) { couplings[place_of(i, j)] = value_at(i, effect); });
            separations[j] = start_separations[j] = patch.points[j].separation + value_at(j, opening);
        });
    }

    /// g_i . rows
    [[nodiscard]] T value_at([[maybe_unused]] std::size_t i, const NormalRows& rows) const {
        if constexpr (Count > 1) return rows[0] + levers[i].dot(rows.template tail<D - 1>());
        return rows[0];
    }
    /// g_i `amount`
    [[nodiscard]] NormalRows spread([[maybe_unused]] std::size_t i, const T& amount) const {
        NormalRows rows;
        rows[0] = amount;
        if constexpr (Count > 1) rows.set_tail(levers[i] * amount);
        return rows;
    }
    /// The sum of g_i amounts_i.
    [[nodiscard]] NormalRows resultant(const Each& amounts) const {
        NormalRows sum = spread(0, amounts[0]);
        unrolled<Count - 1>([&](auto i) { sum += spread(i + 1, amounts[i + 1]); });
        return sum;
    }
    [[nodiscard]] T load() const { return resultant(impulses)[0]; }
    /// The speed of the point that closes fastest, or zero.
    [[nodiscard]] T closing_speed(const NormalRows& speed) const {
        T least = 0;
        for_each([&](auto i) { least = min(least, value_at(i, speed)); });
        return -least;
    }

    /// One projected Gauss-Seidel sweep, with `demand(i)` as each point's `PointDemand`. Returns the sum of g_i dL_i.
    /// Each point waits for those before it, so as little as possible is left to be done after them.
    template <class Demand>
    NormalRows sweep(const NormalRows& speed, const Demand& demand) {
        Each changes;
        for_each([&](auto j) {
            const PointDemand<T> asked = demand(j);
            T wanted = asked.offset - asked.slope * value_at(j, speed);
            if constexpr (Count > 1)
                unrolled<j>([&](auto i) { wanted -= (asked.slope * couplings[place_of(i, j)]) * changes[i]; });
            changes[j] = max(wanted, -impulses[j]);
            impulses[j] += changes[j];
        });
        return resultant(changes);
    }

    /// The smallest impulse, as the sum of g_i L_i, after which every point has C_i' >= target_i. A point whose target
    /// is -`unused_separation` has none.
    [[nodiscard]] NormalRows push_to_reach(const Each& targets, const NormalRows& speed,
                                           const Symmetric<Rows::normal, T>& mobility) const {
        // The points of a face must converge, or a box that lands flat would leave spinning. Gauss-Seidel converges
        // slowly under a tall body, so it starts from the best impulse that is equal at all the striking points. With G
        // the sum of their g_i, that is sum(target_i - C_i') / (G . K G).
        PatchPoints struck = *this;
        T shortfall = 0;
        for_each([&](auto i) {
            struck.impulses[i] = select(targets[i] > T(-unused_separation), T(1), T(0));
            shortfall += struck.impulses[i] * (targets[i] - value_at(i, speed));
        });
        NormalRows push = resultant(struck.impulses);
        const T each = max(shortfall, T(0)) * inverse_or_zero(push.dot(mobility * push));
        for_each([&](auto i) { struck.impulses[i] *= each; });
        push *= each;

        const auto demand = [&](std::size_t i) { return PointDemand<T>{masses[i] * targets[i], masses[i]}; };
        for (int left = Count > 1 ? tuning::face_bounce_sweeps : 0; left > 0; --left)
            push += struck.sweep(speed + mobility * push, demand);
        return push;
    }

private:
    static constexpr std::size_t place_of(std::size_t i, std::size_t j) { return j * (j - 1) / 2 + i; }
};

}  // namespace strobe::detail

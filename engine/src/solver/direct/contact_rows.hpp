#pragma once

#include "solver/contacts/patch.hpp"
#include "solver/direct/link_rows.hpp"

namespace strobe::detail {

/// A contact patch in the direct solve. It has these rows, in the notation of contact_batch.hpp:
///
///     each point           C_i' = n . dv + (p_i x n) . dw          L_i >= 0
///     sliding, D - 1       C'_k = t_k . dv - surface_speed_k       |L| <= mu sum(L_i)
///     twisting             C'   = n . dw                           |L| <= mu sum(L_i |lever_i|)
///     rolling, per axis    C'   = dw                               |L| <= rolling_radius sum(L_i)
///
/// Twisting needs 3D and several points, and rolling needs a rolling radius. As in `ContactBatch`, the Jacobians are
/// constant over the step.
template <int D>
class ContactRows {
public:
    [[nodiscard]] static Index count_rows(const Patch<D>& patch);

    /// `a` is null if it is immovable.
    ContactRows(const Constraint& constraint, ClusterBody<D>* a, ClusterBody<D>* b, const LinkRows<D>& link)
        : constraint_(constraint), a_(a), b_(b), link_(link) {}

    void prepare(const Substep<D>& step, const SolverArrays<D>& originals);
    /// Updates the separations after positions are integrated: C = C_start + J travel + drift elapsed.
    void follow_move(const Substep<D>& step);
    /// Adds the rows' present impulses to the step's.
    void count_impulses(std::span<const Row> rows);
    void store(const Substep<D>& step) const;

    [[nodiscard]] bool is_bouncy() const { return restitution_ > 0; }
    /// Sets the rebound speed as the target of each point that strikes, in a copy of the rows. Returns whether any
    /// does.
    bool aim_bounce(const Substep<D>& step, std::span<Row> rows) const;
    /// The amount by which the stored C' exceeds the true one. See `Impact::rebound`.
    [[nodiscard]] float lag(const Substep<D>& step) const { return pull_ * step.h / 2; }
    [[nodiscard]] Index point_count() const { return point_count_; }
    [[nodiscard]] bool is_anchored() const { return a_ == nullptr; }
    [[nodiscard]] const LinkRows<D>& link() const { return link_; }

private:
    Constraint constraint_;
    ClusterBody<D>* a_;
    ClusterBody<D>* b_;
    LinkRows<D> link_;

    Index point_count_ = 0;
    Vector<D> normal_;
    Matrix<D, D - 1> tangents_;
    std::array<float, patch_points<D>> start_separations_{};
    float restitution_ = 0;
    float pull_ = 0;
    float greatest_pull_ = 0;
    Vector<D> step_impulse_;
};

}  // namespace strobe::detail

#pragma once

#include "solver/direct/link_rows.hpp"
#include "solver/patch.hpp"

namespace strobe::detail {

/// A patch in the direct solve. Its rows are one for each point, then sliding, twisting and rolling friction. As in
/// `ContactBatch`, their Jacobians stay as they are for the whole step.
template <int D>
class ContactRows {
public:
    [[nodiscard]] static Index count_rows(const Patch<D>& patch);

    /// `a` is null if it is immovable.
    ContactRows(const Constraint& constraint, ClusterBody<D>* a, ClusterBody<D>* b, const LinkRows<D>& link)
        : constraint_(constraint), a_(a), b_(b), link_(link) {}

    void prepare(const Substep<D>& step, const SolverArrays<D>& originals);
    /// After positions are integrated.
    void follow_move(const Substep<D>& step);
    /// Adds the rows' present impulses to the step's.
    void count_impulses(std::span<const Row> rows);
    void store(const Substep<D>& step) const;

    [[nodiscard]] bool is_bouncy() const { return restitution_ > 0; }
    /// Gives the points that strike their speeds of rebound, in a copy of its rows. Returns whether any does.
    bool aim_bounce(const Substep<D>& step, std::span<Row> rows) const;
    /// By this much, the speed along the normal is behind the true one. See `Impact`.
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

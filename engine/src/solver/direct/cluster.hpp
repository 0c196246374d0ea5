#pragma once

#include "solver/direct/contact_rows.hpp"
#include "solver/direct/joint_rows.hpp"
#include "solver/direct/row_solver.hpp"

namespace strobe::detail {

/// Bodies whose joints, and some of whose contacts, are solved together and exactly. It is a view of the arrays in
/// `Clusters`.
///
/// Its rigid rows constrain only velocities and have no position bias, so their forces depend neither on an error nor
/// on the length of the substep. An error that exceeds its slack is removed by a correction: a pseudo-velocity that
/// moves the bodies for one substep and is then discarded. Closing a gap therefore adds no velocity.
template <int D>
class alignas(cache_line) Cluster {
public:
    RowSolver<D> solver;
    std::span<ClusterBody<D>> bodies;
    std::span<JointRows<D>> joints;  ///< Their links come first, and then those of the contacts.
    std::span<ContactRows<D>> contacts;
    std::span<Row> rows;
    std::span<Row> trial_rows;  ///< Copies for bounces and corrections, which must not change the rows' impulses.
    std::span<RowSpec> specs;
    bool has_border = false;  ///< Whether some constraint on its bodies is left to the iterative solver.

    void prepare(const Substep<D>& step, const BodyPlaces<D>& places);
    void bounce(const Substep<D>& step);

    // The passes of a substep. Each follows the iterative solver's pass of the same name.
    void warm_start(const Substep<D>& step);
    void solve(const Substep<D>& step);
    void integrate_positions(const Substep<D>& step);
    void relax(const Substep<D>& step);

    void store(const Substep<D>& step) const;

private:
    void measure_masses(const Substep<D>& step);
    void guess_from_last_step();
    [[nodiscard]] double rigid_weight(std::size_t row) const;
    /// The weight of the friction group that starts at row `first`.
    [[nodiscard]] double friction_weight(const Substep<D>& step, std::size_t first) const;
    void aim_for_substep(const Substep<D>& step);
    void aim_for_relaxing(const Substep<D>& step);
    void restore_angular_momentum(const Substep<D>& step);
    void solve_substep(const Substep<D>& step);
    /// Returns whether the locks yielded by more than their tolerance, and so must be solved again.
    bool recenter_locks(const Substep<D>& step);
    /// Sums the geometric stiffness. Returns whether the added inertia or mass is far less than the joints' loads need.
    bool sum_stiffness(const Substep<D>& step);
    void apply_stiffness(const Substep<D>& step);
    float predict_curvature(const Substep<D>& step, bool moves_immovable = true);

    void correct_errors(const Substep<D>& step);
    /// The greatest rate, per second, at which locks may close their errors. All locks use the same rate, so that the
    /// corrections around a loop are consistent. This rate keeps the largest error's correction within its speed limit.
    [[nodiscard]] float fastest_lock_rate(const Substep<D>& step) const;
    void aim_for_correction(const Substep<D>& step) const;
    [[nodiscard]] double useful_share_of_correction(const Substep<D>& step);
    void limit_energy_of_bounce(const Substep<D>& step) const;

    void count_impulses(std::span<const Row> counted) const;
    void load_velocities() const;
    void save_velocities() const;
    [[nodiscard]] std::span<Row> trial_rows_of(const LinkRows<D>& link) const {
        return trial_rows.subspan(static_cast<std::size_t>(link.rows.data() - rows.data()), link.rows.size());
    }

    /// The total mass of the bodies, and an estimate of their inertia about any point among them.
    std::array<double, 2> masses_{};
    bool is_bouncy_ = false;
    bool is_in_free_flight_ = false;  ///< It has joints, and nothing outside holds or touches it.
};

}  // namespace strobe::detail

#pragma once

// A body as the direct solve sees it.
//
// A force F at the end of an arm r is also a torsion spring, of stiffness |F| |r|: the geometric stiffness (Tournier
// and others, "Stable Constrained Dynamics", 2015). On a light link under a heavy load it is far too fast for a
// substep. Implicit Euler would add K = h^2 |F| |r| to the link's inertia, and start that added inertia from rest in
// each substep, which damps every swing. Here the added inertia starts from the body's recent mean spin, which damps
// only the fast vibration, and it is left out wherever the body's own inertia is enough.

#include <utility>

#include "solver/direct/row_system.hpp"
#include "solver/kernels.hpp"
#include "solver/slender.hpp"

namespace strobe::detail {

template <int D>
Freedoms<D> to_doubles(const Motion<D>& motion) {
    Freedoms<D> values;
    for (std::size_t i = 0; i < freedoms<D>; ++i) {
        const auto axis = static_cast<int>(i);
        values[i] = static_cast<double>(axis < D ? motion.linear[axis] : motion.angular[axis - D]);
    }
    return values;
}

template <int D>
Motion<D> to_motion(const Freedoms<D>& values) {
    Motion<D> motion;
    for (std::size_t i = 0; i < freedoms<D>; ++i) {
        const auto axis = static_cast<int>(i);
        (axis < D ? motion.linear[axis] : motion.angular[axis - D]) = static_cast<float>(values[i]);
    }
    return motion;
}

/// Where the substeps keep a body's motion.
template <int D>
struct BodyPlace {
    Motion<D>* velocity;
    const Motion<D>* travel;
    const Frame<D>* frame;
};

/// Threads work on copies of the bodies that they share out, and on the originals of the rest.
template <int D>
struct BodyPlaces {
    const SolverArrays<D>& originals;
    const SolverArrays<D>& copies;
    const Index* slot_by_body;  ///< Null if there are no copies.

    [[nodiscard]] BodyPlace<D> of(Index body) const {
        const bool is_copied = slot_by_body != nullptr && slot_by_body[body] != no_index;
        const SolverArrays<D>& arrays = is_copied ? copies : originals;
        const Index at = is_copied ? slot_by_body[body] : body;
        return {&arrays.velocities[at], &arrays.travels[at], &arrays.frames[at]};
    }
};

template <int D>
class ClusterBody {
public:
    using Inertia = Symmetric<spin_axes<D>>;

    ClusterBody(Index body, float mass, const Inertia& local_inertia, float inner_radius)
        : body_(body), mass_(mass), inner_radius_(inner_radius), local_inertia_(local_inertia) {}

    void prepare(const BodyPlaces<D>& places, RowBody<D>& row_body);
    /// After positions are integrated. With `turns_inertia`, the inertia follows the new rotation.
    void follow_move(bool turns_inertia);

    void load_velocity() const;
    void save_velocity();
    /// Moves the body by this velocity in the coming substep, and leaves it with none of it.
    void add_correction(const Motion<D>& correction);

    // Geometric stiffness is summed afresh between the first and the last of these.
    void clear_stiffness();
    /// `impulse_time` is h^2 |F|.
    void add_stiffness(float impulse_time, const Vector<D>& arm);
    /// Joints that make the body turn with more inertia than its own say so here.
    void add_held_inertia(float inertia) { held_inertia_ += inertia; }
    /// Whether the added inertia is far short of what that sum needs.
    [[nodiscard]] bool lacks_inertia() const;
    void apply_stiffness();

    void match_added_spin() { added_spin_ = earlier_spin_ = place_.velocity->angular; }
    void begin_substep();
    /// The angular momentum, in world axes, that the added inertia and the damping have taken since the last call.
    Spin<D> take_lost_momentum() { return to_world_axes(std::exchange(lost_momentum_, Spin<D>::Zero())); }
    /// Adds the velocity of a rigid spin about `pivot`.
    void add_rigid_spin(const Spin<D>& spin, const Vector<D>& pivot);

    [[nodiscard]] Index index() const { return body_; }
    [[nodiscard]] float mass() const { return mass_; }
    [[nodiscard]] Vector<D> center() const { return place_.frame->center + travel_.linear; }
    [[nodiscard]] Inertia world_inertia() const { return rotate_tensor(place_.frame->rotation, local_inertia_); }
    [[nodiscard]] bool has_locks() const { return freedom_.linear.sum() + freedom_.angular.sum() < freedoms<D>; }
    [[nodiscard]] float inner_radius() const { return inner_radius_; }
    [[nodiscard]] float inertia_trace() const { return local_inertia_.trace(); }
    /// The harmonic mean of its moments.
    [[nodiscard]] float mean_inertia() const { return spin_axes<D> * inverse_or_zero(inverse_inertia_.trace()); }
    [[nodiscard]] const BodyPlace<D>& place() const { return place_; }
    [[nodiscard]] const Motion<D>& travel() const { return travel_; }
    [[nodiscard]] const RowBody<D>& row_body() const { return *row_body_; }
    /// The part of a Jacobian that the body's locks leave.
    [[nodiscard]] Motion<D> unlocked(const Motion<D>& term) const {
        return {term.linear.cwiseProduct(freedom_.linear), term.angular.cwiseProduct(freedom_.angular)};
    }
    /// No less than term . M^-1 term.
    [[nodiscard]] double mobility_bound(const Motion<D>& term) const {
        return static_cast<double>(length_squared(term.linear)) / static_cast<double>(mass_) +
               static_cast<double>(length_squared(term.angular)) * static_cast<double>(inverse_inertia_.trace());
    }

    // A slender body's spin is kept in the axes that it began the step in.
    [[nodiscard]] Spin<D> to_solver_axes(const Spin<D>& spin) const;
    /// The present velocity in world axes, and the part of its spin that twists a slender body.
    [[nodiscard]] std::pair<Motion<D>, Spin<D>> world_velocity() const;

private:
    [[nodiscard]] bool is_slender() const { return axial_share_ > 0; }
    [[nodiscard]] Spin<D> to_world_axes(const Spin<D>& spin) const;
    /// The trace of I^-1 K: the sum of (h w)^2 over the body's vibrations, each of which is stable while under 4.
    [[nodiscard]] float vibration() const;
    [[nodiscard]] Inertia excess_stiffness() const;
    void update_inertia();
    void update_mass() const;

    Index body_;
    float mass_;
    float inner_radius_;
    Inertia local_inertia_;

    BodyPlace<D> place_{};
    RowBody<D>* row_body_ = nullptr;
    Motion<D> freedom_ = Motion<D>::zero();  ///< 0 along a locked axis, else 1.
    Motion<D> travel_ = Motion<D>::zero();
    Motion<D> correction_ = Motion<D>::zero();
    Inertia inverse_inertia_{};
    Square<freedoms<D>> own_mass_{};

    float axial_share_ = 0;
    Vector<D> long_axis_ = Vector<D>::Zero();
    Rotor<D> swing_ = Rotor<D>::identity();

    Inertia stiffness_{};
    float held_inertia_ = 0;
    int joint_count_ = 0;
    Inertia added_inertia_{};
    Spin<D> added_spin_ = Spin<D>::Zero();    ///< That of the added inertia, which joins the body in each solve.
    Spin<D> earlier_spin_ = Spin<D>::Zero();  ///< When the substep before began.
    Spin<D> lost_momentum_ = Spin<D>::Zero();
};

}  // namespace strobe::detail

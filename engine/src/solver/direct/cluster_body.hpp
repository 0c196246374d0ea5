#pragma once

// A body in the direct solve.
//
// A force F at the end of an arm r also acts as a torsion spring of stiffness |F| |r|, called the geometric stiffness
// (Tournier and others, "Stable Constrained Dynamics", 2015). On a light link under a heavy load, that spring
// oscillates far too fast for a substep. Implicit Euler would stabilise it by adding
//
//     S = h^2 |F| |r| (1 - r r^T / |r|^2),    or h^2 |F| |r| in 2D
//
// to the link's inertia. It would start that inertia from rest in each substep, which damps every swing. Here the added
// inertia starts from the body's recent mean angular velocity, so it damps only the fast vibration. Only the part of S
// that the body's own inertia cannot keep stable is added.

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

/// Finds a body's motion. Threads work on copies of the bodies that are divided among them, and on the originals of the
/// other bodies.
template <int D>
struct BodyPlaces {
    const SolverArrays<D>& originals;
    const SolverArrays<D>& copies;
    const Index* slot_by_body;  ///< Null if there are no copies.

    [[nodiscard]] BodyPlace<D> of(Index body) const {
        const bool is_copied = slot_by_body != nullptr && slot_by_body[body] != no_index;
        const SolverArrays<D>& arrays = is_copied ? copies : originals;
        const Index at = is_copied ? slot_by_body[body] : originals.row_of[body];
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
    /// Call this after positions are integrated. If `turns_inertia`, the inertia is rotated to the new orientation.
    void follow_move(bool turns_inertia);

    void load_velocity() const;
    void save_velocity();
    /// Adds a pseudo-velocity, which moves the body in this substep and which `follow_move` then removes.
    void add_correction(const Motion<D>& correction);

    // The geometric stiffness is recomputed by calling the next five functions in order.
    void clear_stiffness();
    /// `impulse_time` is h^2 |F|.
    void add_stiffness(float impulse_time, const Vector<D>& arm);
    /// Adds inertia that a joint forces to turn with the body, and that therefore helps to keep it stable.
    void add_held_inertia(float inertia) { held_inertia_ += inertia; }
    /// Whether the added inertia is far less than the summed stiffness needs.
    [[nodiscard]] bool lacks_inertia() const;
    void apply_stiffness();

    void match_added_spin() { added_spin_ = earlier_spin_ = place_.velocity->angular; }
    void begin_substep();
    /// The angular momentum, in world axes, that the added inertia and the damping have taken since the last call.
    Spin<D> take_lost_momentum() { return to_world_axes(std::exchange(lost_momentum_, Spin<D>::Zero())); }
    /// Adds the velocity of a rigid spin about `pivot`.
    void add_rigid_spin(const Spin<D>& spin, const WorldPoint<D>& pivot);

    [[nodiscard]] Index index() const { return body_; }
    [[nodiscard]] float mass() const { return mass_; }
    [[nodiscard]] WorldPoint<D> center() const { return place_.frame->center.joined() + travel_.linear; }
    [[nodiscard]] Inertia world_inertia() const { return rotate_tensor(place_.frame->rotation, local_inertia_); }
    [[nodiscard]] bool has_locks() const { return freedom_.linear.sum() + freedom_.angular.sum() < freedoms<D>; }
    [[nodiscard]] float inner_radius() const { return inner_radius_; }
    [[nodiscard]] float inertia_trace() const { return local_inertia_.trace(); }
    /// The harmonic mean of its moments.
    [[nodiscard]] float mean_inertia() const { return spin_axes<D> * inverse_or_zero(inverse_inertia_.trace()); }
    [[nodiscard]] const BodyPlace<D>& place() const { return place_; }
    [[nodiscard]] const Motion<D>& travel() const { return travel_; }
    /// Notes a joint to an immovable body, `arm` from the centre.
    void note_pivot(const Vector<D>& arm) { swings_ = swings_ || length(arm) > inner_radius_; }
    [[nodiscard]] bool has_swung_far() const {
        return swings_ && length_squared(travel_.angular) > square(tuning::farthest_contact_swing);
    }
    [[nodiscard]] const RowBody<D>& row_body() const { return *row_body_; }
    /// A Jacobian term with the components along the body's locked axes set to zero.
    [[nodiscard]] Motion<D> unlocked(const Motion<D>& term) const {
        return {term.linear.cwiseProduct(freedom_.linear), term.angular.cwiseProduct(freedom_.angular)};
    }
    /// An upper bound on term . M^-1 term.
    [[nodiscard]] double mobility_bound(const Motion<D>& term) const {
        return static_cast<double>(length_squared(term.linear)) / static_cast<double>(mass_) +
               static_cast<double>(length_squared(term.angular)) * static_cast<double>(inverse_inertia_.trace());
    }

    // A slender body's angular velocity is kept in axes that follow its swing. See slender.hpp.
    [[nodiscard]] Spin<D> to_solver_axes(const Spin<D>& spin) const;
    /// The present velocity in world axes, and the part of its spin that twists a slender body.
    [[nodiscard]] std::pair<Motion<D>, Spin<D>> world_velocity() const;

private:
    [[nodiscard]] bool is_slender() const { return axial_share_ > 0; }
    [[nodiscard]] Spin<D> to_world_axes(const Spin<D>& spin) const;
    /// trace(I^-1 S), which is the sum of (h omega)^2 over the body's modes of vibration. Explicit integration of a
    /// mode is stable while its term is under 4.
    [[nodiscard]] float vibration() const;
    [[nodiscard]] Inertia excess_stiffness() const;
    [[nodiscard]] Inertia twist_inertia() const;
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
    bool swings_ = false;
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
    Spin<D> added_spin_ = Spin<D>::Zero();    ///< The angular velocity of the added inertia.
    Spin<D> earlier_spin_ = Spin<D>::Zero();  ///< The same, when the previous substep began.
    Spin<D> lost_momentum_ = Spin<D>::Zero();
};

}  // namespace strobe::detail

#pragma once

// A constraint enters the direct solve as rows, each with a role, a Jacobian J and an error C. The row's rate is C' = J
// V + drift, where V covers only the movable bodies. `Cluster::aim_for_substep` has each role's equation.

#include "solver/direct/cluster_body.hpp"

namespace strobe::detail {

enum class Role : std::uint8_t {
    Lock,      ///< Holds its error at zero.
    Limit,     ///< Keeps its error from going negative.
    Contact,   ///< Keeps its separation from going negative.
    Friction,  ///< Holds its speed at `goal`, within a bound that follows the load.
    Drive,     ///< Holds its speed at `goal`, within a fixed bound.
    Spring,    ///< Pulls its error to zero. One that can only push is a soft limit.
    Sway,      ///< Adds `damping` as mass across a taut rod, as `ClusterBody` adds inertia.
};

/// The physical description of a row, from which each pass computes the row's weight and target.
struct RowSpec {
    Role role = Role::Lock;
    bool is_angular = false;
    bool is_brake = false;  ///< A motor whose speed is zero along all its axes, which is joint friction.
    float error = 0;
    float slack = 0;      ///< An error this small is not corrected.
    float drift = 0;      ///< The part of C' that comes from immovable bodies.
    float curvature = 0;  ///< The second-order term: a substep changes C by h (C' + curvature).
    float overrun = 0;    ///< For a curved limit, which has no such term: about the most that it could be.
    float goal = 0;
    float last_speed = 0;  ///< At the end of the previous substep.
    double stiffness = 0;
    double damping = 0;
    double last_impulse = 0;   ///< The total impulse of the previous substep.
    double entry_impulse = 0;  ///< The impulse that the velocities included when this solve began.
};

/// One of a constraint's bodies.
template <int D>
struct LinkEnd {
    ClusterBody<D>* body;  ///< Null if the constraint cannot move it.
    Motion<D> velocity;    ///< Used only if `body` is null.
};

/// A constraint's rows.
template <int D>
struct LinkRows {
    std::span<Row> rows;
    std::span<RowSpec> specs;
    std::span<Freedoms<D>> jacobians;  ///< By row, and then by movable body.

    /// The row's speed is the sum of each term times its body's velocity.
    template <std::size_t Count>
    void set_jacobian(std::size_t row, const std::array<LinkEnd<D>, Count>& ends,
                      const std::array<Motion<D>, Count>& terms) const {
        Freedoms<D>* next = &jacobians[row * (jacobians.size() / rows.size())];
        double mobility = 0;
        float drift = 0;
        for (std::size_t i = 0; i < Count; ++i) {
            if (const ClusterBody<D>* body = ends[i].body) {
                const Motion<D> term = body->unlocked(terms[i]);
                *next++ = to_doubles(term);
                mobility += body->mobility_bound(term);
            } else {
                drift += terms[i].linear.dot(ends[i].velocity.linear) + terms[i].angular.dot(ends[i].velocity.angular);
            }
        }
        rows[row].mobility = mobility;
        specs[row].drift = drift;
    }
};

/// The Jacobian of b's motion relative to a's, at the ends of the arms r_a and r_b. For a `direction` with the linear
/// part e and the angular part f,
///
///     C' = e . (v_b + w_b x r_b - v_a - w_a x r_a) + f . (w_b - w_a)
///     J  = (-e, -(r_a x e + f), e, r_b x e + f)
template <int D>
std::array<Motion<D>, 2> relative_terms(const Motion<D>& direction, const Vector<D>& arm_a, const Vector<D>& arm_b) {
    return {Motion<D>{-direction.linear, -(cross(arm_a, direction.linear) + direction.angular)},
            Motion<D>{direction.linear, cross(arm_b, direction.linear) + direction.angular}};
}

}  // namespace strobe::detail

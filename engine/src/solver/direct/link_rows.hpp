#pragma once

// What a kind of constraint gives to the direct solve: rows, each with a role, a Jacobian and an error.

#include "solver/direct/cluster_body.hpp"

namespace strobe::detail {

enum class Role : std::uint8_t {
    Lock,      ///< Holds its error at zero.
    Limit,     ///< Keeps its error from going negative.
    Contact,   ///< Likewise.
    Friction,  ///< Holds its speed at `goal`, within a bound that follows the load.
    Drive,     ///< Holds its speed at `goal`, within a fixed bound.
    Spring,    ///< Pulls its error to zero. One that can only push is a soft limit.
    Sway,      ///< Adds `damping` as mass across a taut rod, as `ClusterBody` adds inertia.
};

/// What a row means. From this, each pass works out the row's weight and target.
struct RowSpec {
    Role role = Role::Lock;
    bool is_angular = false;
    float error = 0;
    float slack = 0;      ///< An error this small is left alone.
    float drift = 0;      ///< The speed that immovable bodies give to the row.
    float curvature = 0;  ///< The mean speed that it gains in a substep, only because the bodies turn.
    float goal = 0;
    float last_speed = 0;  ///< At the end of the substep before.
    double stiffness = 0;
    double damping = 0;
    double last_impulse = 0;   ///< That of the whole substep before.
    double entry_impulse = 0;  ///< What the velocities held when this solve began.
};

/// One of a constraint's bodies.
template <int D>
struct LinkEnd {
    ClusterBody<D>* body;  ///< Null if the constraint cannot move it.
    Motion<D> velocity;    ///< Used only then.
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

/// The Jacobian of b's motion against a's, along `direction`, at the ends of their arms.
template <int D>
std::array<Motion<D>, 2> relative_terms(const Motion<D>& direction, const Vector<D>& arm_a, const Vector<D>& arm_b) {
    return {Motion<D>{-direction.linear, -(cross(arm_a, direction.linear) + direction.angular)},
            Motion<D>{direction.linear, cross(arm_b, direction.linear) + direction.angular}};
}

}  // namespace strobe::detail

#include "solver/direct/cluster.hpp"

#include <algorithm>

#include "math/inertia.hpp"

namespace strobe::detail {
namespace {

double widened(float value) {
    return static_cast<double>(value);
}

/// A tolerance given as a length. For an angular row, it is the angle that this length subtends at a radius of one
/// unit.
template <int D>
float in_units_of(const RowSpec& spec, float length, const Substep<D>& step) {
    return spec.is_angular ? length / step.tolerances.unit : length;
}

bool is_one_sided(const RowSpec& spec) {
    return spec.role == Role::Limit || spec.role == Role::Contact;
}

/// The speed that closes a gap in one substep. A gap within the slack counts as closed.
float closing_speed(const RowSpec& spec, float rate) {
    return max(spec.error - spec.slack, 0.0f) * rate;
}

}  // namespace

template <int D>
void Cluster<D>::prepare(const Substep<D>& step, const BodyPlaces<D>& places) {
    for (std::size_t i = 0; i < bodies.size(); ++i) bodies[i].prepare(places, solver.bodies[i]);
    measure_masses(step);
    const double strongest = widened(step.tolerances.strongest_motor * step.h);
    const std::array<double, 2> strongest_motors{strongest * masses_[0],
                                                 strongest * std::sqrt(masses_[0] * masses_[1])};
    for (JointRows<D>& joint : joints) joint.prepare(step, places, strongest_motors);
    for (ContactRows<D>& contact : contacts) contact.prepare(step, places.originals);
    is_bouncy_ = std::ranges::any_of(contacts, &ContactRows<D>::is_bouncy);
    if (is_bouncy_) step.bounces->note_bouncy();

    for (std::size_t i = 0; i < rows.size(); ++i)
        rows[i].tolerance = widened(in_units_of(specs[i], step.tolerances.direct_acceleration * step.h, step));
    guess_from_last_step();
    is_in_free_flight_ = !joints.empty() && !has_border && std::ranges::none_of(joints, &JointRows<D>::is_anchored) &&
                         std::ranges::none_of(contacts, &ContactRows<D>::is_anchored) &&
                         std::ranges::none_of(bodies, &ClusterBody<D>::has_locks);
    if (joints.empty()) return;
    for (JointRows<D>& joint : joints) joint.recall_load(step);
    sum_stiffness(step);
    apply_stiffness(step);
    // The added inertias and masses start with the velocities that the bodies had at the end of the previous step.
    for (ClusterBody<D>& body : bodies) body.match_added_spin();
    solver.measure(rows);
    for (std::size_t i = 0; i < rows.size(); ++i) specs[i].last_speed = static_cast<float>(rows[i].speed);
}

template <int D>
void Cluster<D>::measure_masses(const Substep<D>& step) {
    masses_ = {};
    float reach_squared = 0;
    for (const ClusterBody<D>& body : bodies) {
        masses_[0] += widened(body.mass());
        masses_[1] += widened(body.inertia_trace());
        reach_squared =
            max(reach_squared, length_squared(body.place().frame->center - bodies[0].place().frame->center));
    }
    for (const JointRows<D>& joint : joints) reach_squared = max(reach_squared, joint.longest_arm_squared(step));
    masses_[1] += masses_[0] * widened(reach_squared);
}

template <int D>
void Cluster<D>::guess_from_last_step() {
    for (std::size_t i = 0; i < rows.size(); ++i) {
        rows[i].impulse = specs[i].last_impulse;
        rows[i].weight = rigid_weight(i);
    }
    solver.guess_from_impulses(rows);
    // A contact that has just closed has no force yet, and is likely to need one.
    for (const ContactRows<D>& contact : contacts) {
        const LinkRows<D>& link = contact.link();
        if (!std::ranges::all_of(link.rows, [](const Row& row) { return row.impulse == 0; })) continue;
        for (std::size_t i = 0; i < link.rows.size(); ++i) {
            const RowSpec& spec = link.specs[i];
            if (spec.role == Role::Contact && spec.error <= spec.slack) link.rows[i].is_saturated = false;
        }
    }
}

template <int D>
double Cluster<D>::rigid_weight(std::size_t row) const {
    const double mobility = rows[row].mobility;
    if (!(mobility > 0)) return 0;
    return std::min(tuning::rigid_weight * masses_[specs[row].is_angular], tuning::greatest_weight / mobility);
}

/// The weight is max(10 / mobility, bound / stick speed), so friction reaches its bound at a small slip speed. With a
/// rigid weight, contacts would start to slide one at a time, and each would need a factorisation. The row's centre is
/// its previous impulse, so it acts as a stiff spring and not as a damper, and bodies do not creep.
template <int D>
double Cluster<D>::friction_weight(const Substep<D>& step, std::size_t first) const {
    const Row& row = rows[first];
    double mobility = 0;
    for (const Row& each : rows.subspan(first, row.group)) mobility = std::max(mobility, each.mobility);
    if (!(mobility > 0)) return 0;
    const double speed = widened(specs[first].is_angular ? tuning::stick_spin : step.tolerances.stick_speed);
    const double wanted = std::min(std::max(10 / mobility, row.high / speed), tuning::greatest_weight / mobility);
    // A new weight needs a new factorisation, so the old one is kept if it is within a factor of two.
    return wanted < 2 * row.weight && row.weight < 2 * wanted ? row.weight : wanted;
}

template <int D>
void Cluster<D>::warm_start(const Substep<D>& step) {
    for (ClusterBody<D>& body : bodies) body.begin_substep();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        rows[i].impulse = 0;
        RowSpec& spec = specs[i];
        if (spec.role == Role::Sway) spec.goal = tuning::sway_retention * (spec.last_speed + spec.drift);
    }
    // Solving now keeps the iterative solver from seeing these bodies in free fall.
    if (has_border) solve_substep(step);
}

template <int D>
void Cluster<D>::solve(const Substep<D>& step) {
    solve_substep(step);
    correct_errors(step);
}

/// The curvature depends on the velocities, and the added inertia depends on the forces, so the solve is repeated until
/// both have converged.
template <int D>
void Cluster<D>::solve_substep(const Substep<D>& step) {
    for (std::size_t i = 0; i < rows.size(); ++i) specs[i].entry_impulse = rows[i].impulse;
    load_velocities();
    predict_curvature(step);
    for (int round = 1;; ++round) {
        aim_for_substep(step);
        solver.solve(rows);
        if (joints.empty()) break;
        for (JointRows<D>& joint : joints) joint.measure_load(false);
        if (round == tuning::direct_rounds || (round > 1 && solver.is_over_budget())) break;
        const bool has_given = round == 1 && recenter_locks(step);
        if (sum_stiffness(step)) {
            apply_stiffness(step);
            load_velocities();
            for (std::size_t i = 0; i < rows.size(); ++i) rows[i].impulse = specs[i].entry_impulse;
        } else if (!(predict_curvature(step) > step.tolerances.curvature_speed) && !has_given) {
            break;
        }
    }
    save_velocities();
}

/// A rigid row misses its target speed by (L - center) / weight. In a fast rotor the forces change direction in every
/// substep, so that error would keep doing work. Moving the centre to L and solving again removes most of it.
template <int D>
bool Cluster<D>::recenter_locks(const Substep<D>& step) {
    bool has_given = false;
    for (std::size_t i = 0; i < rows.size() && !has_given; ++i) {
        has_given = specs[i].role == Role::Lock && !specs[i].is_angular &&
                    abs(specs[i].curvature) > tuning::rotor_curvature * step.tolerances.curvature_speed &&
                    std::abs(rows[i].impulse - specs[i].last_impulse) > rows[i].weight * rows[i].tolerance;
    }
    for (std::size_t i = 0; i < rows.size() && has_given; ++i) {
        if (specs[i].role == Role::Lock) specs[i].last_impulse = rows[i].impulse;
    }
    return has_given;
}

/// Sets each row's L = clamp(center + weight (target - J V)) from its role. The table gives the target for C', from
/// which the drift is then subtracted. L_last is the previous substep's impulse.
///
///     role              weight               target                                center
///     Lock              `rigid_weight`       -curvature                            kept L_last
///     Limit, Contact    `rigid_weight`       -max(C - slack, 0) / h - curvature    kept L_last
///     Drive             `rigid_weight`       goal                                  kept L_last
///     Friction          `friction_weight`    goal                                  L_last
///     Spring            h (c + h k)          -k (C + h curvature) / (c + h k)      0
///     Sway              the added mass       goal                                  0
///
/// A spring has the stiffness k and the damping c. Its weight and a sway row's are capped at the rigid weight.
template <int D>
void Cluster<D>::aim_for_substep(const Substep<D>& step) {
    const double h = widened(step.h);
    // Redundant rows can hold any set of forces that cancel. Scaling down the centres makes such self-stress decay.
    const double kept = 1 / (1 + h * tuning::self_stress_decay);
    std::size_t next_group = 0;
    double grip_weight = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        Row& row = rows[i];
        const RowSpec& spec = specs[i];
        double weight = rigid_weight(i);
        float target = 0;
        row.center = kept * spec.last_impulse;
        // Many brakes, as in a ragdoll, can slip in as many ways as a pile's contacts can, so they are solved as
        // contact friction is.
        const bool is_brake = spec.role == Role::Drive && spec.is_brake && joints.size() > tuning::most_rigid_brakes;
        row.is_strict = !is_brake && spec.role != Role::Friction;
        switch (is_brake ? Role::Friction : spec.role) {
            case Role::Lock: target = -spec.curvature; break;
            case Role::Limit:
            case Role::Contact: target = -closing_speed(spec, step.rate) - spec.curvature; break;
            case Role::Friction:
                if (i >= next_group)
                    std::tie(grip_weight, next_group) = std::pair(friction_weight(step, i), i + row.group);
                weight = row.mobility > 0 ? grip_weight : 0;
                target = spec.goal;
                row.center = spec.last_impulse;
                break;
            case Role::Drive: target = spec.goal; break;
            case Role::Spring: {
                // By implicit Euler, L = -h (k (C + h (C' + curvature)) + c C'), which is weight (target - C'). A soft
                // limit that is not yet reached is speculative: -C / h replaces the target's term in C.
                const double resistance = spec.damping + h * spec.stiffness;
                const float rate = resistance > 0 ? static_cast<float>(spec.stiffness / resistance) : 0;
                const bool is_open_limit = row.low == 0 && spec.error > 0;
                weight = std::min(h * resistance, weight);
                target = -spec.error * (is_open_limit ? step.rate : rate) - spec.curvature * rate * step.h;
                row.center = 0;
                break;
            }
            case Role::Sway:
                weight = std::min(spec.damping, weight);
                target = spec.goal;
                row.center = 0;
                break;
        }
        row.target = widened(target) - widened(spec.drift);
        if (std::exchange(row.weight, weight) != weight) solver.forget_factors();
    }
}

template <int D>
void Cluster<D>::integrate_positions(const Substep<D>& step) {
    for (ClusterBody<D>& body : bodies) body.follow_move(!joints.empty());
    for (ContactRows<D>& contact : contacts) contact.follow_move(step);
    if (joints.empty()) return;
    for (JointRows<D>& joint : joints) joint.follow_move(step);
    sum_stiffness(step);
    apply_stiffness(step);
}

template <int D>
void Cluster<D>::relax(const Substep<D>& step) {
    load_velocities();
    aim_for_relaxing(step);
    solver.solve(rows);
    save_velocities();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        specs[i].last_impulse = rows[i].impulse;
        specs[i].last_speed = static_cast<float>(rows[i].speed);
    }
    for (JointRows<D>& joint : joints) joint.measure_load(true);
    count_impulses(rows);
    if (is_in_free_flight_) restore_angular_momentum(step);
}

/// Added inertia and link damping exchange angular momentum with the world, which would make a free mechanism spin when
/// it only flexes. This returns the lost momentum H as a rigid rotation about the cluster's centre of mass,
/// w = I_cluster^-1 H, which violates no joint.
template <int D>
void Cluster<D>::restore_angular_momentum(const Substep<D>& step) {
    Spin<D> lost = Spin<D>::Zero();
    for (ClusterBody<D>& body : bodies) lost += body.take_lost_momentum();
    // Joints that cannot all be satisfied never settle, and restoring their momentum would make it grow without bound.
    const auto is_broken = [&](const RowSpec& spec) {
        return spec.role == Role::Lock && abs(spec.error) > in_units_of(spec, step.tolerances.recycle_distance, step);
    };
    if (lost.is_zero() || std::ranges::any_of(specs, is_broken)) return;

    const WorldPoint<D> first = bodies[0].center();
    Vector<D> moment = Vector<D>::Zero();
    for (const ClusterBody<D>& body : bodies) moment += (body.center() - first) * body.mass();
    const WorldPoint<D> center = first + moment / static_cast<float>(masses_[0]);
    auto inertia = Symmetric<spin_axes<D>>::zero();
    for (const ClusterBody<D>& body : bodies)
        inertia = inertia + body.world_inertia() + point_inertia(body.center() - center) * body.mass();
    // A straight chain has almost no inertia about its length, where a small error would become a fast twist.
    if constexpr (D == 3) inertia = inertia + Symmetric<3>::diagonal(Vector3::Constant(1e-3f * inertia.trace()));
    const Spin<D> spin = inertia.inverse() * lost;
    for (ClusterBody<D>& body : bodies) body.add_rigid_spin(spin, center);
}

/// Drops the curvature from the targets of locks and limits, so that the velocities are tangent to the constraints at
/// the new positions. Springs and sway rows are centred on their current impulse and speed, so their forces are not
/// applied a second time.
template <int D>
void Cluster<D>::aim_for_relaxing(const Substep<D>& step) {
    aim_for_substep(step);
    if (!joints.empty()) solver.measure(rows);
    bool is_saturated = false;
    for (std::size_t i = 0, next_group = 0; i < rows.size(); ++i) {
        Row& row = rows[i];
        const RowSpec& spec = specs[i];
        if (i == next_group) std::tie(is_saturated, next_group) = std::pair(row.is_saturated, i + row.group);
        if (spec.role == Role::Spring || spec.role == Role::Sway) {
            if (is_saturated) continue;
            row.target = row.speed;
        } else if (spec.role == Role::Lock || spec.role == Role::Limit) {
            row.target += widened(spec.curvature);
        }
        row.center = row.impulse;
    }
}

template <int D>
bool Cluster<D>::sum_stiffness(const Substep<D>& step) {
    for (ClusterBody<D>& body : bodies) body.clear_stiffness();
    for (const JointRows<D>& joint : joints) joint.add_stiffness(step);
    return std::ranges::any_of(bodies, &ClusterBody<D>::lacks_inertia) ||
           std::ranges::any_of(joints, [&](const JointRows<D>& joint) { return joint.lacks_mass(step); });
}

template <int D>
void Cluster<D>::apply_stiffness(const Substep<D>& step) {
    for (ClusterBody<D>& body : bodies) body.apply_stiffness();
    for (const JointRows<D>& joint : joints) joint.apply_stiffness(step);
    solver.forget_factors();
}

template <int D>
float Cluster<D>::predict_curvature(const Substep<D>& step, bool moves_immovable) {
    float greatest = 0;
    for (JointRows<D>& joint : joints) greatest = max(greatest, joint.predict_curvature(step, moves_immovable));
    return greatest;
}

template <int D>
void Cluster<D>::correct_errors(const Substep<D>& step) {
    const auto is_too_great = [](const RowSpec& spec) {
        return spec.role == Role::Lock ? abs(spec.error) > spec.slack : is_one_sided(spec) && spec.error < -spec.slack;
    };
    if (std::ranges::none_of(specs, is_too_great)) return;

    aim_for_correction(step);
    const auto is_like = [](const Row& a, const Row& b) {
        return a.is_saturated == b.is_saturated && (a.weight == b.weight || (a.is_saturated && a.group == 1));
    };
    if (!std::ranges::equal(rows, trial_rows, is_like)) solver.forget_factors();
    for (RowBody<D>& body : solver.bodies) body.velocity = {};
    const std::int64_t factor_count = solver.factor_count;
    solver.solve(trial_rows);
    if (solver.factor_count != factor_count) solver.forget_factors();

    const auto share = static_cast<float>(useful_share_of_correction(step));
    for (ClusterBody<D>& body : bodies) body.add_correction(to_motion<D>(body.row_body().velocity) * share);
}

template <int D>
float Cluster<D>::fastest_lock_rate(const Substep<D>& step) const {
    float longest_time = 0;
    for (const JointRows<D>& joint : joints) {
        std::array<float, 2> squared_errors{};
        for (const RowSpec& spec : joint.link().specs)
            squared_errors[spec.is_angular] += spec.role == Role::Lock ? square(spec.error) : 0;
        longest_time = max(longest_time, max(sqrt(squared_errors[0]) / step.tolerances.push_speed,
                                             sqrt(squared_errors[1]) / tuning::limit_return_spin));
    }
    return longest_time > 0 ? 1 / longest_time : infinity;
}

/// Sets up the trial rows to solve for the correction, from zero velocity. With `rate` the closing rate:
///
///     Lock                     C' = -(C - the part of C that is left) min(rate, fastest_lock_rate)
///     Limit, Contact, C < 0    C' >= min(-C rate, the speed limit)
///     Limit, Contact, C >= 0   C' >= -max(C - slack, 0) / h
///     sticking Friction, Sway  C' = 0, with the row's own weight
///
/// Motors, springs and sliding friction take no part.
template <int D>
void Cluster<D>::aim_for_correction(const Substep<D>& step) const {
    const float lock_rate = fastest_lock_rate(step);
    bool is_sliding = false;
    for (std::size_t i = 0, next_group = 0; i < rows.size(); ++i) {
        Row& row = trial_rows[i] = rows[i];
        const RowSpec& spec = specs[i];
        if (i == next_group) std::tie(is_sliding, next_group) = std::pair(row.is_saturated, i + row.group);
        row.impulse = row.center = 0;
        row.grip = 0;
        const float rate =
            min(step.rate, spec.role == Role::Contact ? tuning::contact_closing_rate : tuning::joint_closing_rate);
        const float fastest = spec.is_angular ? tuning::limit_return_spin + spec.overrun : step.tolerances.push_speed;
        float target = 0;
        if (spec.role == Role::Lock) {
            // A linear lock keeps most of its slack. A bridge that is built straight must sag a little to bear a load.
            const float left = spec.is_angular ? 0 : tuning::slack_left * spec.slack;
            target = (clamp(spec.error, -left, left) - spec.error) * min(rate, lock_rate);
        } else if (is_one_sided(spec)) {
            target = spec.error < 0 ? min(-spec.error * rate, fastest) : -closing_speed(spec, step.rate);
        } else if (spec.role == Role::Friction && !is_sliding) {
            // Sticking friction is unbounded here, so that a leaning column is righted as a whole and does not shear.
            row.low = -unbounded;
            row.high = unbounded;
        } else if (spec.role != Role::Sway) {
            row.weight = row.low = row.high = 0;
        }
        row.target = widened(target);
    }
}

/// A line search for the correction. If the errors cannot all be closed, as in a rope that is too short, a full
/// correction would overshoot and oscillate. A share s of it leaves each row the residual s J V + s^2
/// curvature - target, and s is halved while that lowers the weighted sum of their squares.
template <int D>
double Cluster<D>::useful_share_of_correction(const Substep<D>& step) {
    if (joints.empty()) return 1;
    float turn = 0;
    for (const RowBody<D>& body : solver.bodies) turn = max(turn, length(to_motion<D>(body.velocity).angular) * step.h);
    if (turn < tuning::straight_correction) return 1;
    const double scale = widened(min(tuning::max_correction_turn / turn, 1.0f));
    for (RowBody<D>& body : solver.bodies) {
        for (double& speed : body.velocity) speed *= scale;
    }
    predict_curvature(step, false);

    const auto error_after = [&](double share) {
        double sum = 0;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const Row& row = trial_rows[i];
            if (row.is_saturated || (specs[i].role != Role::Lock && !is_one_sided(specs[i]))) continue;
            sum += row.weight * square(share * (scale * row.speed + share * widened(specs[i].curvature)) - row.target);
        }
        return sum;
    };
    double share = 1;
    while (share > 1e-4 && error_after(share / 2) < error_after(share)) share /= 2;
    return share;
}

template <int D>
void Cluster<D>::bounce(const Substep<D>& step) {
    if (!is_bouncy_) return;
    load_velocities();
    solver.measure(rows);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        Row& row = trial_rows[i] = rows[i];
        const RowSpec& spec = specs[i];
        // An impact is instantaneous, so only locks, friction, and limits and contacts that are already closed act.
        const bool is_closed = is_one_sided(spec) && spec.error < in_units_of(spec, step.tolerances.slop, step);
        const bool is_rigid = is_closed || spec.role == Role::Lock || spec.role == Role::Friction;
        row.weight = is_rigid ? rigid_weight(i) : 0;
        row.target = spec.role == Role::Lock ? row.speed : widened(spec.goal - spec.drift);
        if (is_closed) row.target = std::min(row.target, row.speed);
        row.impulse = row.center = 0;
        if (!is_one_sided(spec) && spec.role != Role::Lock) row.low = row.high = row.turn_rate = 0;
    }
    bool strikes = false;
    for (const ContactRows<D>& contact : contacts)
        strikes |= contact.is_bouncy() && contact.aim_bounce(step, trial_rows_of(contact.link()));
    if (!strikes) return;
    step.bounces->note_strike(step.bounce_sweep);

    solver.forget_factors();
    solver.solve(trial_rows);
    solver.forget_factors();
    limit_energy_of_bounce(step);
    save_velocities();
    count_impulses(trial_rows);
}

/// With friction, giving each point its rebound speed can add energy (Kane's paradox). A share s of the impulses L adds
/// the energy s L . u + s^2 L . du / 2, where u is the rows' speeds before and du their change. If that is positive at
/// s = 1, the impulses are scaled by s = max(-2 L . u / (L . du), 0), at which they add none.
template <int D>
void Cluster<D>::limit_energy_of_bounce(const Substep<D>& step) const {
    double linear = 0;
    double quadratic = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        linear += trial_rows[i].impulse * (rows[i].speed + widened(specs[i].drift - specs[i].goal));
        quadratic += trial_rows[i].impulse * (trial_rows[i].speed - rows[i].speed) / 2;
    }
    for (const ContactRows<D>& contact : contacts) {
        for (const Row& row : trial_rows_of(contact.link()).first(contact.point_count()))
            linear -= row.impulse * widened(contact.lag(step));
    }
    if (!(linear + quadratic > 0 && quadratic > 0)) return;
    const double share = std::max(-linear / quadratic, 0.0);
    for (Row& row : trial_rows) row.impulse *= share;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        Freedoms<D> change = solver.bodies[i].velocity;
        bodies[i].load_velocity();
        add_scaled(change, -1, solver.bodies[i].velocity);
        add_scaled(solver.bodies[i].velocity, share, change);
    }
}

template <int D>
void Cluster<D>::count_impulses(std::span<const Row> counted) const {
    const auto count = [&](auto& constraint) {
        const std::span<Row> own = constraint.link().rows;
        constraint.count_impulses(counted.subspan(static_cast<std::size_t>(own.data() - rows.data()), own.size()));
    };
    std::ranges::for_each(joints, count);
    std::ranges::for_each(contacts, count);
}

template <int D>
void Cluster<D>::load_velocities() const {
    for (const ClusterBody<D>& body : bodies) body.load_velocity();
}

template <int D>
void Cluster<D>::save_velocities() const {
    for (ClusterBody<D>& body : bodies) body.save_velocity();
}

template <int D>
void Cluster<D>::store(const Substep<D>& step) const {
    for (const JointRows<D>& joint : joints) joint.store(step);
    for (const ContactRows<D>& contact : contacts) contact.store(step);
}

template class Cluster<2>;
template class Cluster<3>;

}  // namespace strobe::detail

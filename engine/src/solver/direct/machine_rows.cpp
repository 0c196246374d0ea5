// The members of `JointRows` that aim gears, pulleys and paths.

#include "math/convert.hpp"
#include "solver/direct/joint_rows.hpp"
#include "solver/joints/assembly.hpp"
#include "solver/machines/machine_measures.hpp"

namespace strobe::detail {

/// One lock, with C' = q_b' + ratio q_a'. Each joint adds its own Jacobian, so a body that is in both gets the sum.
///
/// The limit on a body's spin would slow one shaft alone, and the gear would slip. So two more rows for each hinge
/// brake its shaft just below that limit, one for each way, and the whole train slows with it.
template <int D>
void JointRows<D>::aim_gear(const Substep<D>& step) {
    const MachineData<D>& machine = machine_of(step);
    const std::array<double, 2> weights{static_cast<double>(machine.ratio), 1};
    using Terms = std::array<Motion<D>, max_link_bodies>;
    Terms none;
    none.fill(Motion<D>::zero());
    Terms terms = none;
    double error = -machine.gear_offset;
    std::size_t next_row = 1;
    for (std::size_t side = 0; side < 2; ++side) {
        const GearedJoint& geared = machine.geared[side];
        const auto end_of = [&](Index body) {
            return static_cast<std::size_t>(std::ranges::find(ends_, body) - ends_.begin());
        };
        const std::size_t a = end_of(geared.bodies[0]);
        const std::size_t b = end_of(geared.bodies[1]);
        const PlacedJoint<D> placed(step.joints[geared.joint], *places_[a].frame, *places_[b].frame,
                                    travel_of(step, b) - travel_of(step, a));
        const GearedAxis<D> axis(placed.pose, geared.is_slider, positions_[side]);
        positions_[side] = axis.position;
        error += weights[side] * axis.position;
        const auto own = relative_terms(axis.direction * static_cast<float>(weights[side]),
                                        Vector<D>(placed.arms[0] + placed.pose.gap), placed.arms[1]);
        terms[a] = terms[a] + own[0];
        terms[b] = terms[b] + own[1];
        for (int way = 0; way < 2 && !geared.is_slider; ++way) {
            Terms brake = none;
            brake[end_of(ends_[side])] = axis.direction * (way == 0 ? 1.0f : -1.0f);
            set_jacobian(next_row++, brake);
        }
        if (side == 1) measures_[0] = {axis.direction * (b == 1 ? 1.0f : -1.0f), static_cast<float>(error)};
    }
    measures_[1] = {Motion<D>::zero(), tuning::geared_turn};
    arms_.fill(Vector<D>::Zero());
    set_jacobian(0, terms);
}

/// A kinematic driver cannot be braked, so past the top speed the teeth jump. Those turns are not made up for later,
/// and the force that they jumped at is not carried over.
template <int D>
void JointRows<D>::forget_slip(const Substep<D>& step) const {
    const float error = measures_[0].position;
    const bool is_braked = std::ranges::any_of(link_.rows.subspan(1), [](const Row& row) { return row.impulse > 0; });
    if (!is_braked || !(abs(error) > tuning::jumped_slacks * link_.specs[0].slack && abs(error) < infinity)) return;
    machine_of(step).gear_offset += static_cast<double>(error);
    JointMemory<D>& memory = step.joints[constraint_.index].memory;
    memory.linear_force.setZero();
    memory.angular_force.setZero();
}

template <int D>
std::array<float, 2> JointRows<D>::pulley_weights(const Substep<D>& step, std::size_t row) const {
    const unsigned own = sources_[row].slot;
    const float sign = sign_of(row);
    if (own == slot::only) return {sign, sign * machine_of(step).ratio};
    return {own == slot::side_a ? sign : 0, own == slot::side_b ? sign : 0};
}

/// The sides have q_a and q_b, and the rope q_a + ratio q_b. A measure's direction is that of its push on b.
template <int D>
void JointRows<D>::aim_pulley(const Substep<D>& step) {
    const MachineData<D>& machine = machine_of(step);
    const auto side = [&](std::size_t end) {
        return pulley_side(step.joints[constraint_.index], machine, end, *places_[end].frame,
                           travel_of(step, end).linear);
    };
    ropes_ = {side(0), side(1)};
    const auto& [a, b] = ropes_;
    measures_[slot::only] = {{b.direction * machine.ratio, Spin<D>::Zero()}, a.position + machine.ratio * b.position};
    measures_[slot::side_a] = {Motion<D>::zero(), a.position};
    measures_[slot::side_b] = {{b.direction, Spin<D>::Zero()}, b.position};
    for (std::size_t row = 0; row < link_.rows.size(); ++row) {
        const std::array<float, 2> weights = pulley_weights(step, row);
        const auto term = [&](std::size_t end) {
            return Motion<D>{ropes_[end].direction, cross(arms_[end], ropes_[end].direction)} * weights[end];
        };
        set_jacobian(row, std::array{term(0), term(1)});
    }
}

/// With P the nearest point of the curve, t its tangent, n across that, and k the rate at which its frame F turns:
///
///     across     Lock       C = n . (d - P)                          C' = n . dv
///     turning    Lock       C = turn_between(F motor_target, b)      C' = dw - k (t . dv)
///     travel     Freedom    q = the distance along the curve         q' = t . dv
template <int D>
void JointRows<D>::measure_path(const Substep<D>& step) {
    const MachineData<D>& machine = machine_of(step);
    const PathPlace<D> place(pose_, *machine.path, positions_[0]);
    const PathSample<D>& curve = place.curve;
    positions_[0] = place.distance;
    path_tangent_ = curve.tangent;
    path_bend_ = curve.bend;
    // A body that is far from the curve would have a lever so long that the rows could not be told apart.
    const float reach = length(to_engine(machine.path->points()[0])) + static_cast<float>(machine.path->length());
    arms_[0] += clamp_length(pose_.gap, reach) - pose_.gap;

    JointMeasure<D>* next = measures_.data();
    for (const Vector<D>& across : tangents_of(curve.tangent).columns)
        *next++ = {{across, Spin<D>::Zero()}, across.dot(pose_.gap - curve.frame.position)};
    if (machine.turns_with_path) {
        const Spin<D> error =
            turn_between(curve.frame.rotation * step.joints[constraint_.index].frames.motor_target, pose_.b);
        for (int i = 0; i < spin_axes<D>; ++i)
            *next++ = {{curve.tangent * -curve.turn_rate[i], Spin<D>::Unit(i)}, error[i]};
    }
    *next = {{curve.tangent, Spin<D>::Zero()}, static_cast<float>(place.distance)};
}

template void JointRows<2>::aim_gear(const Substep<2>&);
template void JointRows<3>::aim_gear(const Substep<3>&);
template void JointRows<2>::forget_slip(const Substep<2>&) const;
template void JointRows<3>::forget_slip(const Substep<3>&) const;
template std::array<float, 2> JointRows<2>::pulley_weights(const Substep<2>&, std::size_t) const;
template std::array<float, 2> JointRows<3>::pulley_weights(const Substep<3>&, std::size_t) const;
template void JointRows<2>::aim_pulley(const Substep<2>&);
template void JointRows<3>::aim_pulley(const Substep<3>&);
template void JointRows<2>::measure_path(const Substep<2>&);
template void JointRows<3>::measure_path(const Substep<3>&);

}  // namespace strobe::detail

#pragma once

// What all joints share: converting the bodies' velocities into the two spaces in which the parts work, and applying
// the parts' impulses. The notation is that of softness.hpp and joint_pose.hpp.
//
// A linear impulse at the anchors and an angular impulse change (dv, dw) through these blocks of K, each a sum over the
// two bodies:
//
//     dv per linear impulse      sum(1 / mass - [r]x I^-1 [r]x)
//     dw per angular impulse     sum(I^-1)
//     dw per linear impulse      sum(I^-1 [r]x), whose transpose is dv per angular impulse
//
// The last block couples the spaces. If they were solved in turn, each would partly undo the other, more so on a long
// arm, and the joint would sag. Instead one lock, the pivot, is eliminated exactly. Its space is called the first. Let
// m be its effective mass, B the second space's speed per impulse in the first, and K_2 the second space's own block.
// An impulse L in the second space is applied together with -m B^T L at the pivot, which leaves the pivot's speed
// unchanged. The second space's mobility is then the Schur complement K_2 - B m B^T.
//
// One pass therefore solves an isolated hinge or weld exactly, and a spring's frequency is that of the motion about the
// pivot.

#include "solver/joints/joint_kinds.hpp"
#include "solver/joints/joint_parts.hpp"
#include "solver/kernel_loops.hpp"

namespace strobe::detail {

/// A body's response to a linear impulse at the end of the arm r. `spin_from_push` is I^-1 [r]x, and `mobility` is
/// 1 / mass - [r]x I^-1 [r]x.
template <int D, class T>
struct Leverage {
    Matrix<spin_axes<D>, D, T> spin_from_push;
    Symmetric<D, T> mobility;

    Leverage(const InverseMass<D, T>& inverse_mass, const Vector<D, T>& arm) {
        // Column j is I^-1 (arm x e_j), written without the zeros of e_j.
        const auto& inertia = inverse_mass.angular;
        STROBE_UNROLL
        for (int j = 0; j < D; ++j) {
            if constexpr (D == 2) {
                spin_from_push(0, j) = inertia(0, 0) * (j == 0 ? -arm[1] : arm[0]);
            } else {
                const int k = (j + 1) % 3;
                const int l = (j + 2) % 3;
                STROBE_UNROLL
                for (int i = 0; i < 3; ++i) spin_from_push(i, j) = inertia(i, k) * arm[l] - inertia(i, l) * arm[k];
            }
        }
        mobility = Symmetric<D, T>::from([&](int i, int j) {
            const T from_spin = cross(Spin<D, T>(spin_from_push.col(j)), arm)[i];
            return i == j ? from_spin + inverse_mass.linear[i] : from_spin;
        });
    }
};

/// Each joint's twist at the end of the step.
template <int D, class T>
STROBE_NOINLINE STROBE_FLATTEN T final_twist(const Substep<D>& step, const ConstraintLanes<T>& lanes) {
    const JointFrames<D, T> frames = gather<T>(step.joints, &JointData<D>::frames, lanes.index);
    const JointPose<D, T> pose{
        Vector<D, T>::Zero(), gather<T>(step.frames, lanes.body_a).rotation * frames.rotation_a,
        gather<T>(step.frames, lanes.body_b).rotation * frames.rotation_b,
        gather<T>(step.joints, &JointData<D>::memory, lanes.index).twist,
        gather<T>(step.travels, lanes.body_b).angular - gather<T>(step.travels, lanes.body_a).angular};
    return final_twist_of(pose);
}

/// One joint in each SIMD lane.
template <int D, class T, class Parts>
class JointBatch {
    static constexpr bool has_pivot = requires(Parts & parts) { parts.pivot(); };
    static constexpr bool angular_first = requires { Parts::pivot_is_angular; };
    static constexpr int first_size = angular_first ? spin_axes<D> : D;
    static constexpr int second_size = angular_first ? D : spin_axes<D>;
    using First = Vector<first_size, T>;
    using Second = Vector<second_size, T>;
    /// A pin has parts in one space only, and its batch is a third smaller for it.
    static constexpr bool has_two_spaces =
        angular_first || std::tuple_size_v<decltype(std::declval<Parts>().angular())> > 0;

public:
    using Lane = T;

    static void prefetch_prepare(const Substep<D>& step, Index joint) { prefetch_all(step.joints[joint]); }
    static void prefetch_store(const Substep<D>& step, Index joint) { prefetch_all(step.joints[joint]); }

    void prepare(const Substep<D>& step, const ConstraintLanes<T>& lanes) {
        lanes_ = lanes;
        inverse_mass_a_ = gather<T>(step.inverse_masses, lanes.body_a);
        inverse_mass_b_ = gather<T>(step.inverse_masses, lanes.body_b);
        movable_a_ = bit_mask(inverse_mass_a_.linear.sum() + inverse_mass_a_.angular.trace() > T(0));
        movable_b_ = bit_mask(inverse_mass_b_.linear.sum() + inverse_mass_b_.angular.trace() > T(0));
        step_impulse_ = Motion<D, T>::zero();

        const JointMemory<D, T> memory = gather<T>(step.joints, &JointData<D>::memory, lanes.index);
        const JointAxes<D, T> axes = axes_of(step);
        std::apply([&](auto&... part) { (part.load(axes, memory.linear_force), ...); }, parts_.linear());
        std::apply([&](auto&... part) { (part.load(axes, memory.angular_force), ...); }, parts_.angular());
        has_second_ = std::apply([](auto&... part) { return (part.is_active() || ...); }, second_parts());

        const JointFrames<D, T> frames = gather<T>(step.joints, &JointData<D>::frames, lanes.index);
        start_offset_ =
            frames.offset(gather<T>(step.frames, lanes.body_a).center, gather<T>(step.frames, lanes.body_b).center);
        anchor_a_ = frames.anchor_a;
        anchor_b_ = frames.anchor_b;
        if (!is_pinned || has_second_) rotation_a_ = frames.rotation_a;
        with_second([&](SecondSpace& space) {
            space.rotation_b = frames.rotation_b;
            space.start_twist = memory.twist;
        });
        if constexpr (requires { parts_.motor_target; }) parts_.motor_target = frames.motor_target;
        if constexpr (requires { parts_.swing_aspect; }) parts_.swing_aspect = frames.swing_aspect;
        aim(step, false);
        offer_lanes<T>(step.worst->squared_gap, squared_gap(), lanes.index);
    }

    [[nodiscard]] static bool bounces() { return false; }

    void warm_start(const Substep<D>& step) {
        First first = First::Zero();
        Second second = Second::Zero();
        for_each_active(first_parts(), [&](const auto& part) { first += part.impulse(); });
        for_each_active(second_parts(), [&](const auto& part) { second += part.impulse(); });
        apply(step, gather<T>(step.velocities, lanes_.body_a), gather<T>(step.velocities, lanes_.body_b), first,
              second);
    }

    void solve(const Substep<D>& step) { solve_parts(step, {true, step.joint_softness, step.h, step.rate}); }

    /// Solves rigidly and without bias, at the new positions. The next warm start and `solve` see the same positions,
    /// and so reuse the errors, Jacobians and masses that `aim` computes here.
    void relax(const Substep<D>& step) {
        aim(step, true);
        solve_parts(step, {false, {0, 1, 0}, step.h, step.rate});
        forget_runaways(step);
    }

    void store(const Substep<D>& step) {
        JointMemory<D, T> memory = JointMemory<D, T>::zero();
        JointAxes<D, T> axes = axes_of(step);
        axes.force_scale = step.tolerances.unit;
        std::apply([&](auto&... part) { (part.store(axes, memory.linear_force), ...); }, parts_.linear());
        axes.force_scale = square(step.tolerances.unit);
        std::apply([&](auto&... part) { (part.store(axes, memory.angular_force), ...); }, parts_.angular());
        if (step.force_share < 1)
            memory.blend_with(gather<T>(step.joints, &JointData<D>::memory, lanes_.index), T(step.force_share));
        memory.zero_tiny(step.tolerances.unit);
        memory.mean_force = unsigned_zero(Vector<D, T>(step_impulse_.linear * T(1 / step.elapsed)));
        memory.mean_torque = unsigned_zero(Spin<D, T>(step_impulse_.angular * T(1 / step.elapsed)));
        memory.twist = final_twist<D, T>(step, lanes_);
        scatter<T>(step.joints, &JointData<D>::memory, lanes_.index, memory);
    }

private:
    /// Whether the linear part holds the anchors together, in which case it does not depend on frame a's rotation.
    static constexpr bool is_pinned = requires(Parts & parts) { parts.point; };

    struct SecondSpace {
        Rotor<D, T> rotation_b;
        T start_twist;
        Matrix<second_size, first_size, T> coupling;  ///< B.
        Matrix<first_size, second_size, T> reaction;  ///< m B^T.
        Symmetric<second_size, T> mobility;
    };

    /// Calls `use(SecondSpace&)` if any part in that space is active.
    template <class Use>
    void with_second(const Use& use) {
        if constexpr (has_two_spaces) {
            if (has_second_) use(second_);
        }
    }

    auto first_parts() {
        if constexpr (angular_first) {
            return parts_.angular();
        } else {
            return parts_.linear();
        }
    }
    auto second_parts() {
        if constexpr (angular_first) {
            return parts_.linear();
        } else {
            return parts_.angular();
        }
    }
    template <bool IsAngular>
    static const auto& part_of(const Motion<D, T>& motion) {
        if constexpr (IsAngular) {
            return motion.angular;
        } else {
            return motion.linear;
        }
    }
    template <class Tuple, class Visit>
    static void for_each_active(const Tuple& parts, const Visit& visit) {
        std::apply([&](auto&... part) { ((part.is_active() ? visit(part) : void()), ...); }, parts);
    }
    [[nodiscard]] JointAxes<D, T> axes_of(const Substep<D>& step) const {
        return {
            step.joints, step.axes, lanes_.index, step.h, step.warm_h, step.force_share, step.tolerances.push_speed};
    }

    /// As the step begins. `aim` shortens a pin's error, so that is taken anew.
    [[nodiscard]] T squared_gap() {
        if constexpr (is_pinned) return length_squared(Vector<D, T>(start_offset_ + (arm_b_ - arm_a_)));
        T sum = 0;
        for_each_active(parts_.linear(), [&](const auto& part) { sum += part.squared_error(); });
        return sum;
    }

    /// Resets a joint whose impulse has diverged. If joints conflict, and their arms are so long that rounding
    /// dominates their effective masses, warm starting can amplify their impulses until they overflow. A joint whose
    /// impulse exceeds any real load therefore restarts from zero, and its bodies are clamped to the speed limits.
    void forget_runaways(const Substep<D>& step) {
        const T linear = inverse_mass_a_.linear.sum() + inverse_mass_b_.linear.sum();
        const T angular = inverse_mass_a_.angular.trace() + inverse_mass_b_.angular.trace();
        const auto exceeds = [](const auto& impulse, const T& mobility, float limit) {
            return length_squared(impulse * mobility) > T(square(tuning::runaway_impulse * limit));
        };
        const float max_speed = step.tolerances.max_speed;
        const float max_spin = tuning::max_turn * step.rate;
        const auto has_run_away =
            either(exceeds(step_impulse_.linear, linear, max_speed), exceeds(step_impulse_.angular, angular, max_spin));
        if (any(has_run_away)) [[unlikely]] {
            const T scale = select(has_run_away, T(0), T(1));
            for_each_active(first_parts(), [&](auto& part) { part.scale_impulse(scale); });
            for_each_active(second_parts(), [&](auto& part) { part.scale_impulse(scale); });
            const auto slow_down = [&](const Indices<T>& bodies, std::uint32_t movable) {
                const Motion<D, T> velocity = gather<T>(step.velocities, bodies);
                scatter_where<T>(step.velocities, bodies, movable & bit_mask(has_run_away),
                                 Motion<D, T>{clamp_length(velocity.linear, T(max_speed)),
                                              clamp_length(velocity.angular, T(max_spin))});
            };
            slow_down(lanes_.body_a, movable_a_);
            slow_down(lanes_.body_b, movable_b_);
        }
    }

    /// Computes the parts' errors, Jacobians and effective masses from the bodies' current poses.
    STROBE_NOINLINE STROBE_FLATTEN void aim(const Substep<D>& step, bool has_travelled) {
        const Rotor<D, T> body_a = gather<T>(step.frames, lanes_.body_a).rotation;
        const Rotor<D, T> body_b = gather<T>(step.frames, lanes_.body_b).rotation;
        Motion<D, T> travel = Motion<D, T>::zero();
        if (has_travelled) travel = gather<T>(step.travels, lanes_.body_b) - gather<T>(step.travels, lanes_.body_a);

        arm_a_ = body_a * anchor_a_;
        arm_b_ = body_b * anchor_b_;
        JointPose<D, T> pose{start_offset_ + travel.linear + (arm_b_ - arm_a_), body_a, body_b, T(0), travel.angular};
        if (!is_pinned || has_second_) pose.a = body_a * rotation_a_;
        with_second([&](const SecondSpace& space) {
            pose.b = body_b * space.rotation_b;
            pose.known_twist = space.start_twist;
        });
        // If the anchors may be apart, the impulse acts on both bodies at b's anchor. That conserves angular momentum.
        if constexpr (is_pinned) {
            // Clamping C caps the bias, bias_rate |C|, at `push_speed`.
            const T widest = step.tolerances.push_speed / step.joint_softness.bias_rate;
            if (any(length_squared(pose.gap) > square(widest))) [[unlikely]]
                pose.gap = clamp_length(pose.gap, widest);
        } else {
            arm_a_ += pose.gap;
        }

        const Leverage<D, T> a(inverse_mass_a_, arm_a_);
        const Leverage<D, T> b(inverse_mass_b_, arm_b_);
        const Symmetric<D, T> linear = a.mobility + b.mobility;
        const Symmetric<spin_axes<D>, T> angular = inverse_mass_a_.angular + inverse_mass_b_.angular;
        if constexpr (angular_first) {
            first_mobility_ = angular;
            parts_.aim_angular(pose, angular);
            eliminate_pivot(second_, (a.spin_from_push + b.spin_from_push).transpose(), linear);
            parts_.aim_linear(pose, second_.mobility);
        } else {
            first_mobility_ = linear;
            parts_.aim_linear(pose, linear);
            with_second([&](SecondSpace& space) {
                eliminate_pivot(space, a.spin_from_push + b.spin_from_push, angular);
                parts_.aim_angular(pose, space.mobility);
            });
        }
    }

    void eliminate_pivot(SecondSpace& space, const Matrix<second_size, first_size, T>& coupling,
                         const Symmetric<second_size, T>& mobility) {
        space.coupling = coupling;
        if constexpr (has_pivot) {
            // On a long arm the Schur complement is a small difference of large terms. B m B^T is reduced by about its
            // rounding error, which grows with the pivot's condition number, so that the complement stays positive.
            const Symmetric<first_size, T>& mass = parts_.pivot().mass();
            const T share = max(T(1 - 1e-6f) - T(1.5e-7f) * mass.trace() * first_mobility_.trace(), T(0));
            STROBE_UNROLL
            for (int j = 0; j < second_size; ++j) space.reaction.col(j) = (mass * coupling.row(j)) * share;
            space.mobility = Symmetric<second_size, T>::from(
                [&](int i, int j) { return mobility(i, j) - coupling.row(i).dot(space.reaction.col(j)); });
        } else {
            space.mobility = mobility;
        }
    }

    STROBE_NOINLINE STROBE_FLATTEN void solve_parts(const Substep<D>& step, const JointPass& pass) {
        const Motion<D, T> a = gather<T>(step.velocities, lanes_.body_a);
        const Motion<D, T> b = gather<T>(step.velocities, lanes_.body_b);
        const Motion<D, T> relative = b.at(arm_b_) - a.at(arm_a_);

        Space<first_size, T> first{part_of<angular_first>(relative), First::Zero(), first_mobility_};
        for_each_active(first_parts(), [&](auto& part) { part.solve(first, pass); });

        Second second_impulse = Second::Zero();
        with_second([&](const SecondSpace& space) {
            Space<second_size, T> second{part_of<!angular_first>(relative), Second::Zero(), space.mobility};
            STROBE_UNROLL
            for (int j = 0; j < first_size; ++j) second.speed += space.coupling.col(j) * first.impulse[j];
            for_each_active(second_parts(), [&](auto& part) { part.solve(second, pass); });
            second_impulse = second.impulse;
        });
        apply(step, a, b, first.impulse, second_impulse);
    }

    void apply(const Substep<D>& step, const Motion<D, T>& a, const Motion<D, T>& b, First first,
               const Second& second) {
        if constexpr (has_pivot) {
            with_second([&](const SecondSpace& space) {
                STROBE_UNROLL
                for (int j = 0; j < second_size; ++j) first -= space.reaction.col(j) * second[j];
            });
        }
        Motion<D, T> impulse;
        if constexpr (angular_first) {
            impulse = {second, first};
        } else {
            impulse = {first, second};
        }
        step_impulse_ = step_impulse_ + impulse;
        // A part that no lane needs is skipped, which can change only the sign of a zero. Clearing that sign makes a
        // joint's result independent of the other joints in its batch.
        const auto save = [&](const Indices<T>& bodies, std::uint32_t movable, const Motion<D, T>& velocity) {
            scatter_where<T>(step.velocities, bodies, movable,
                             Motion<D, T>{unsigned_zero(velocity.linear), unsigned_zero(velocity.angular)});
        };
        save(lanes_.body_a, movable_a_, a - inverse_mass_a_.response(impulse, arm_a_));
        save(lanes_.body_b, movable_b_, b + inverse_mass_b_.response(impulse, arm_b_));
    }

    ConstraintLanes<T> lanes_;
    std::uint32_t movable_a_;  ///< A bit for each lane. Immovable bodies are not written: other threads read them.
    std::uint32_t movable_b_;
    bool has_second_;  ///< Whether any part in the second space is active.
    InverseMass<D, T> inverse_mass_a_;
    InverseMass<D, T> inverse_mass_b_;
    Vector<D, T> arm_a_;
    Vector<D, T> arm_b_;
    Motion<D, T> step_impulse_;
    Vector<D, T> anchor_a_;
    Vector<D, T> anchor_b_;
    Vector<D, T> start_offset_;  ///< Between the centres of mass.
    Symmetric<first_size, T> first_mobility_;
    Parts parts_;
    Rotor<D, T> rotation_a_;
    [[no_unique_address]] std::conditional_t<has_two_spaces, SecondSpace, std::tuple<>> second_;
};

}  // namespace strobe::detail

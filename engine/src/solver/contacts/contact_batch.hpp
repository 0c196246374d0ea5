#pragma once

// The passes of the contact constraint, which is solved in each patch's own coordinates. See patch_jacobian.hpp for
// those, patch_points.hpp for the normal constraints, and patch_friction.hpp.

#include <bit>
#include <utility>

#include "core/containers/bit_set.hpp"
#include "solver/contacts/bounce.hpp"
#include "solver/contacts/patch_friction.hpp"

namespace strobe::detail {

/// One patch in each SIMD lane, of up to `Points` points. If `Anchored`, the patch cannot move body a.
template <int D, class T, std::size_t Points, bool Anchored>
class ContactBatch {
    using Jacobian = PatchJacobian<D, T, Points, Anchored>;
    using Motions = typename Jacobian::Motions;
    using NormalRows = typename Jacobian::NormalRows;
    using FrictionRows = typename Jacobian::FrictionRows;
    static constexpr bool twists = PatchRows<D, Points>::twists;

public:
    using Lane = T;

    static void prefetch_prepare(const Substep<D>& step, Index patch) { prefetch_all(step.patches[patch]); }
    static void prefetch_store(const Substep<D>& step, Index patch) { prefetch_all(step.patches[patch].forces); }
    /// Prefetches the members that `Pass` uses.
    template <auto Pass>
    void prefetch_item() const {
        if constexpr (is_same_pass<Pass, &ContactBatch::warm_start>) {
            prefetch_before(*this, &points_.masses);
            prefetch_all(friction_.impulse);
        } else if constexpr (is_same_pass<Pass, &ContactBatch::solve>) {
            prefetch_before(*this, &points_.start_separations);
        } else if constexpr (is_same_pass<Pass, &ContactBatch::bounce>) {
            prefetch(this);
        } else {
            prefetch_before(*this, &restitution_);
        }
    }

    void prepare(const Substep<D>& step, const ConstraintLanes<T>& lanes) {
        const PatchGeometry<D, T> patch = gather<T>(step.patches, &Patch<D>::geometry, lanes.index);
        const Frame<D, T> frame_a = gather<T>(step.frames, lanes.body_a);
        const Matrix<D, D - 1, T> local_tangents = tangents_of(patch.normal);
        const NormalRows opening = patch.opening(local_tangents, frame_a.to_local(gather<T>(step.frames, lanes.body_b)))
                                       .template head<PatchRows<D, Points>::normal>();
        jacobian_.place(step, lanes, patch, local_tangents, frame_a.rotation.matrix());
        points_.prepare(patch, opening, jacobian_.normal_mobility());
        friction_.prepare(patch, jacobian_);

        const PatchForces<D, T> forces = gather<T>(step.patches, &Patch<D>::forces, lanes.index);
        const T h = step.warm_h;
        T least_separation = 0;
        points_.for_each([&](auto i) {
            points_.impulses[i] = forces.normal[i] * h;
            least_separation = min(least_separation, points_.separations[i]);
        });
        offer_lanes<T>(step.worst->overlap, -least_separation, lanes.index);
        for (int k = 0; k < D - 1; ++k) friction_.impulse[k] = jacobian_.tangents().col(k).dot(forces.friction) * h;
        if constexpr (twists) friction_.impulse[2] = forces.twist * h;
        step_impulse_ = Vector<D, T>::Zero();

        repeats_a_ = Anchored ? all_lanes<T> : lanes_that_repeat<T>(step, lanes.body_a);
        repeats_b_ = lanes_that_repeat<T>(step, lanes.body_b);
        rolls_ = any(patch.rolling_radius > T(0));
        if (rolls_) {
            rolling_radius_ = patch.rolling_radius;
            rolling_impulse_ = forces.rolling * h;
        }
        bounces_ = any(patch.restitution > T(0));
        if (bounces_) restitution_ = patch.restitution;

        const NormalRows speed = jacobian_.normal_speed(jacobian_.load(step.velocities));
        const T fastest = points_.closing_speed(speed);
        takes_blow_ = Points > 1 && any(fastest > T(step.tolerances.blow_speed));
        if (takes_blow_) blow_speed_ = fastest;
        if (any(fastest > T(step.strikes.least_speed))) note_strikes(step, speed);
    }

    [[nodiscard]] bool bounces() const { return bounces_; }

    /// After the first substep, it leaves alone the bodies that repeat their own.
    void warm_start(const Substep<D>& step) {
        const std::uint32_t kept_a = step.is_first ? 0 : repeats_a_;
        const std::uint32_t kept_b = step.is_first ? 0 : repeats_b_;
        if ((kept_a & kept_b) == all_lanes<T>) return;
        const Motions before = jacobian_.load(step.velocities);
        apply(step, before, jacobian_.in_world(points_.resultant(points_.impulses), friction_.impulse));
        if (rolls_) resist_rolling(step, true);
        if constexpr (!Anchored) {
            if (kept_a != 0) scatter_where<T>(step.velocities, jacobian_.lanes().body_a, kept_a, before.a);
        }
        if (kept_b != 0) scatter_where<T>(step.velocities, jacobian_.lanes().body_b, kept_b, before.b);
    }

    /// Solves the normal constraints with a bias. A separated point is speculative: it may close its gap in this
    /// substep and no more. An overlapping point is a stiff, heavily damped spring whose bias is capped:
    ///
    ///     C > 0:     dL = -m (C' + C / h)
    ///     C <= 0:    dL = -mass_scale m C' - m max(mass_scale bias_rate C, -push_speed) - impulse_scale L
    void solve(const Substep<D>& step) {
        const Softness<>& soft = Anchored ? step.anchored_softness : step.contact_softness;
        const auto demand = [this, &step, &soft](std::size_t i) {
            const T& separation = points_.separations[i];
            const T& mass = points_.masses[i];
            const auto is_open = separation > T(0);
            const T push_out = min(separation * T(-soft.mass_scale * soft.bias_rate), T(step.tolerances.push_speed));
            const T springy = mass * push_out - points_.impulses[i] * T(soft.impulse_scale);
            return PointDemand<T>{select(is_open, mass * (separation * T(-step.rate)), springy),
                                  select(is_open, mass, mass * T(soft.mass_scale))};
        };
        if (Points > 1 && takes_blow_) share_blow(step, demand);
        const Motions velocities = jacobian_.load(step.velocities);
        apply(step, velocities, jacobian_.in_world(points_.sweep(jacobian_.normal_speed(velocities), demand)));
    }

    /// Solves the normal constraints again, rigidly and with no bias for overlap, so that the velocity that pushed the
    /// bodies apart does not remain as energy. Then it solves friction.
    ///
    ///     dL = -m (C' + max(C, 0) / h)
    void relax(const Substep<D>& step) {
        // The next `solve` sees the same positions, and reuses these separations.
        const NormalRows opening = jacobian_.opening(step);
        points_.for_each(
            [&](auto i) { points_.separations[i] = points_.start_separations[i] + points_.value_at(i, opening); });

        const auto demand = [this, &step](std::size_t i) {
            const T& mass = points_.masses[i];
            return PointDemand<T>{mass * (max(points_.separations[i], T(0)) * T(-step.rate)), mass};
        };
        if (Points > 1 && takes_blow_) share_blow(step, demand);
        const Motions velocities = jacobian_.load(step.velocities);
        const FrictionRows slip = jacobian_.slip(velocities);
        const NormalRows push = points_.sweep(jacobian_.normal_speed(velocities), demand);
        const FrictionRows drag = friction_.solve(friction_.slip_after(slip, push), points_);
        step_impulse_ += along_axes(points_.load(), friction_.impulse);
        apply(step, velocities, jacobian_.in_world(push, drag));
        if (rolls_) resist_rolling(step, false);
    }

    /// Applies restitution: each point that strikes gets the speed of `Bounce::rebound`. Friction opposes the slip that
    /// results, with an impulse of at most the friction coefficient times the bounce's normal impulse.
    void bounce(const Substep<D>& step) {
        if (!bounces_) return;
        const Motions before = jacobian_.load(step.velocities);
        const NormalRows speed = jacobian_.normal_speed(before);
        const T pressure = points_.load() * T(step.rate) * jacobian_.inverse_mass_b().greatest_linear();
        // Most contacts are at rest, and this cheap test lets them return early.
        const T least_speed = pressure * T(tuning::least_flight) + T(step.tolerances.bounce_speed);
        if (!any(points_.closing_speed(speed) > least_speed)) return;

        const auto [pull_a, pull_b] = jacobian_.pulls(step);
        const Bounce<T> impact(step, restitution_, pull_a - pull_b, max(max(abs(pull_a), abs(pull_b)), pressure));
        std::array<T, Points> targets;
        auto strikes = T(1) < T(0);
        points_.for_each([&](auto i) {
            const T opening = points_.value_at(i, speed);
            const auto is_struck = impact.strikes(opening, points_.separations[i]);
            targets[i] = select(is_struck, impact.rebound(opening, points_.separations[i]), T(-unused_separation));
            strikes = either(strikes, is_struck);
        });
        if (!any(strikes)) return;
        step.bounces->note_strike(step.bounce_sweep);

        const NormalRows push = points_.push_to_reach(targets, speed, jacobian_.normal_mobility());
        const FrictionRows drag = friction_.in_bounce(friction_.slip_after(jacobian_.slip(before), push), push[0]);
        jacobian_.save_where(step, strikes, jacobian_.pushed(before, jacobian_.in_world(push, drag)), before);

        // The impulses from before the impact are no longer a valid warm start.
        for (T& impulse : points_.impulses) impulse = select(strikes, T(0), impulse);
        friction_.impulse = select(strikes, FrictionRows::Zero(), friction_.impulse);
        step_impulse_ = select(strikes, step_impulse_ + along_axes(push[0], drag), step_impulse_);
    }

    void store(const Substep<D>& step) {
        const Indices<T>& patches = jacobian_.lanes().index;
        PatchForces<D, T> forces = PatchForces<D, T>::zero();
        const T rate = step.rate;
        points_.for_each([&](auto i) { forces.normal[i] = points_.impulses[i] * rate; });
        forces.friction = combine(jacobian_.tangents(), friction_.impulse.template head<D - 1>()) * rate;
        if constexpr (twists) forces.twist = friction_.impulse[2] * rate;
        if (rolls_) forces.rolling = select(rolling_radius_ > T(0), rolling_impulse_ * rate, forces.rolling);
        forces.step_impulse =
            jacobian_.normal() * step_impulse_[0] + combine(jacobian_.tangents(), step_impulse_.template tail<D - 1>());
        if (step.force_share < 1)
            forces.blend_with(gather<T>(step.patches, &Patch<D>::forces, patches), T(step.force_share));
        forces.zero_tiny(step.tolerances.unit);
        scatter<T>(step.patches, &Patch<D>::forces, patches, forces);
    }

private:
    /// A linear impulse along the normal, and then along the tangents.
    static Vector<D, T> along_axes(const T& push, const FrictionRows& drag) {
        return Vector<D, T>::from([&](int axis) { return axis == 0 ? push : drag[axis - 1]; });
    }

    void apply(const Substep<D>& step, const Motions& velocities, const typename Jacobian::Impulse& impulse) const {
        jacobian_.save(step, jacobian_.pushed(velocities, impulse));
    }

    /// One sweep leaves a few percent of a blow on the wrong points, which would throw a box off a flat landing. So the
    /// lanes that take one are swept more.
    template <class Demand>
    STROBE_NOINLINE STROBE_FLATTEN void share_blow(const Substep<D>& step, const Demand demand) {
        const auto is_hit = blow_speed_ > T(step.tolerances.blow_speed);
        const Motions before = jacobian_.load(step.velocities);
        const NormalRows speed = jacobian_.normal_speed(before);
        const auto mobility = jacobian_.normal_mobility();
        const std::array<T, Points> impulses = points_.impulses;
        NormalRows push = NormalRows::Zero();
        for (int sweep = 0; sweep < tuning::blow_sweeps; ++sweep)
            push += points_.sweep(speed + mobility * push, demand);
        points_.for_each([&](auto i) { points_.impulses[i] = select(is_hit, points_.impulses[i], impulses[i]); });
        jacobian_.save_where(step, is_hit, jacobian_.pushed(before, jacobian_.in_world(push)), before);
    }

    STROBE_NOINLINE STROBE_FLATTEN void note_strikes(const Substep<D>& step, const NormalRows& speed) {
        const Strikes<D>& strikes = step.strikes;
        std::uint32_t struck = 0;
        std::array<std::array<float, width_of<T>>, Points> speeds;
        points_.for_each([&](auto i) {
            const T closing = -points_.value_at(i, speed);
            const auto counts = strikes.counts(closing, points_.separations[i], step.dt);
            struck |= bit_mask(counts);
            speeds[i] = std::bit_cast<std::array<float, width_of<T>>>(select(counts, closing, T(0)));
        });
        for_each_bit(struck, [&](Index lane) {
            const Index patch = jacobian_.lanes().index[lane];
            if (std::exchange(strikes.is_noted[patch], 1) != 0) return;
            for (std::size_t i = 0; i < Points; ++i) strikes.speeds[patch][i] = speeds[i][lane];
        });
    }

    /// Rolling resistance drives the whole of C' = dw to zero, with no bias. Its effective mass is
    /// m = (I_a^-1 + I_b^-1)^-1, and its bound follows the normal impulses L_i:
    ///
    ///     L_new = L - m dw,    clamped to the length rolling_radius sum(L_i)
    ///
    /// Few batches need it, so it is not inlined.
    STROBE_NOINLINE STROBE_FLATTEN void resist_rolling(const Substep<D>& step, bool is_warm_start) {
        const Motions before = jacobian_.load(step.velocities);
        Spin<D, T> change = rolling_impulse_;
        if (!is_warm_start) {
            const Spin<D, T> spin = before.b.angular - gather<T>(step.velocities, jacobian_.lanes().body_a).angular;
            const Spin<D, T> wanted = rolling_impulse_ - jacobian_.angular_mobility().inverse() * spin;
            rolling_impulse_ = clamp_length(wanted, rolling_radius_ * points_.load());
            change = rolling_impulse_ - change;
        }
        jacobian_.save_where(step, rolling_radius_ > T(0),
                             jacobian_.pushed(before, Motion<D, T>{Vector<D, T>::Zero(), change}), before);
    }

    // The members that the most passes read come first.
    bool bounces_;
    bool rolls_;
    bool takes_blow_;
    std::uint32_t repeats_a_;  ///< From `lanes_that_repeat`.
    std::uint32_t repeats_b_;
    Jacobian jacobian_;
    PatchPoints<D, T, Points> points_;
    PatchFriction<D, T, Points> friction_;
    Vector<D, T> step_impulse_;  ///< As `along_axes` gives it.
    T restitution_;              ///< Set only if `bounces_`.
    T blow_speed_;               ///< Set only if `takes_blow_`.
    T rolling_radius_;           ///< This and the next are set only if `rolls_`.
    Spin<D, T> rolling_impulse_;
};

}  // namespace strobe::detail

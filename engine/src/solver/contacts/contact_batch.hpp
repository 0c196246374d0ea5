#pragma once

// The contact constraint, solved in each patch's own coordinates. The notation is that of softness.hpp.
//
// A patch has a normal n from body a to body b, tangents t_k, and arms r_a and r_b from the centres of mass to its
// centre. The relative velocities there are
//
//     dv = (v_b + w_b x r_b) - (v_a + w_a x r_a)        dw = w_b - w_a
//
// Over V = (v_a, w_a, v_b, w_b), the Jacobians of e . dv and of e . dw for a direction e are
//
//     J_linear(e) = (-e, -r_a x e, e, r_b x e)          J_angular(e) = (0, -e, 0, e)
//
// The error C_i of point i is its separation, which must not be negative. If the point is at p_i from the centre,
//
//     C_i' = n . (dv + dw x p_i) = n . dv + (p_i x n) . dw = g_i . u
//
// Here u = (n . dv, t_k . dw) is the speed along the normal and the rate of tilt, g_i = (1, lever_i), and lever_i has
// the components t_k . (p_i x n). In 2D the tilt is dw itself, and the lever is the scalar p_i x n.
//
// All the points therefore share the Jacobian of u, with rows J_linear(n) and J_angular(t_k), and its K is only D by D.
// An impulse dL at point i changes u by K g_i dL, so the point's effective mass is m_i = 1 / (g_i . K g_i). A pass
// computes u once, solves the points against u alone, and applies the sum of their impulses once.
//
// Friction acts at the centre. See `solve_friction` for sliding and twisting, and `resist_rolling` for rolling.

#include <type_traits>

#include <bit>
#include <utility>
#include "math/gather.hpp"

#include "core/bit_set.hpp"
#include "solver/contacts/bounce.hpp"
#include "solver/contacts/patch.hpp"
#include "solver/kernel_loops.hpp"

namespace strobe::detail {

/// One patch in each SIMD lane, of up to `Points` points. If `Anchored`, the patch cannot move body a.
template <int D, class T, std::size_t Points, bool Anchored>
class ContactBatch {
    static constexpr int tilts = Points == 1 ? 0 : D - 1;
    static constexpr bool twists = D == 3 && Points > 1;
    static constexpr int normal_rows = 1 + tilts;
    static constexpr int friction_rows = D - 1 + (twists ? 1 : 0);

    using NormalRows = Vector<normal_rows, T>;
    using FrictionRows = Vector<friction_rows, T>;
    using Slide = Vector<D - 1, T>;

public:
    using Lane = T;

    static void prefetch_prepare(const Substep<D>& step, Index patch) { prefetch_all(step.patches[patch]); }
    static void prefetch_store(const Substep<D>& step, Index patch) { prefetch_all(step.patches[patch].forces); }
    /// Prefetches the members that `Pass` uses.
    template <auto Pass>
    void prefetch_item() const {
        if constexpr (is_same_pass<Pass, &ContactBatch::warm_start>) {
            prefetch_before(*this, &stiffness_);
        } else if constexpr (is_same_pass<Pass, &ContactBatch::solve>) {
            prefetch_before(*this, &slip_from_push_);
        } else if constexpr (is_same_pass<Pass, &ContactBatch::bounce>) {
            prefetch_before(*this, &normal_);
        } else {
            prefetch_before(*this, &restitution_);
        }
    }

    void prepare(const Substep<D>& step, const ConstraintLanes<T>& lanes) {
        lanes_ = lanes;
        const PatchGeometry<D, T> patch = gather<T>(step.patches, &Patch<D>::geometry, lanes.index);
        const Frame<D, T> frame_a = gather<T>(step.frames, lanes.body_a);
        const Matrix<D, D - 1, T> local_tangents = tangents_of(patch.normal);
        const NormalRows opening = patch.opening(local_tangents, frame_a.to_local(gather<T>(step.frames, lanes.body_b)))
                                       .template head<normal_rows>();
        place(step, patch, local_tangents, frame_a.rotation.matrix());
        prepare_masses();

        friction_ = patch.friction;
        surface_speed_ = patch.surface_speed;
        const PatchForces<D, T> forces = gather<T>(step.patches, &Patch<D>::forces, lanes.index);
        const T h = step.warm_h;
        T least_separation = 0;
        for_each_point([&](Point& point, std::size_t i) {
            if constexpr (tilts > 0) point.lever = patch.points[i].lever;
            if constexpr (twists) point.radius = length(point.lever);
            point.mass = inverse_or_zero(point.value_of(point.effect(stiffness_)));
            point.separation = point.start_separation = patch.points[i].separation + point.value_of(opening);
            point.impulse = forces.normal[i] * h;
            least_separation = min(least_separation, point.separation);
        });
        offer_lanes<T>(step.worst->overlap, -least_separation, lanes.index);
        for (int k = 0; k < D - 1; ++k) friction_impulse_[k] = tangents_.col(k).dot(forces.friction) * h;
        if constexpr (twists) friction_impulse_[2] = forces.twist * h;
        step_impulse_ = Vector<D, T>::Zero();

        rolls_ = any(patch.rolling_radius > T(0));
        if (rolls_) {
            rolling_radius_ = patch.rolling_radius;
            rolling_impulse_ = forces.rolling * h;
        }
        bounces_ = any(patch.restitution > T(0));
        if (bounces_) restitution_ = patch.restitution;

        const NormalRows speed = normal_speed(load(step.velocities));
        T fastest = 0;
        for_each_point([&](const Point& point, std::size_t) { fastest = max(fastest, -point.value_of(speed)); });
        takes_blow_ = Points > 1 && any(fastest > T(step.tolerances.hard_blow));
        if (takes_blow_) blow_speed_ = fastest;
        if (any(fastest > T(step.strikes.least_speed))) note_strikes(step, speed);
    }

    [[nodiscard]] bool bounces() const { return bounces_; }

    void warm_start(const Substep<D>& step) {
        NormalRows push = NormalRows::Zero();
        for_each_point([&](const Point& point, std::size_t) { push += point.spread(point.impulse); });
        apply(step, load(step.velocities), in_world(push) + surface_in_world(friction_impulse_));
        if (rolls_) resist_rolling(step, true);
    }

    /// Solves the normal constraints with a bias. A separated point is speculative: it may close its gap in this
    /// substep and no more. An overlapping point is a stiff, heavily damped spring whose bias is capped:
    ///
    ///     C > 0:     L_new = max(0, L - m (C' + C / h))
    ///     C <= 0:    L_new = max(0, mass_scale (L - m C') - m max(mass_scale bias_rate C, -push_speed))
    void solve(const Substep<D>& step) {
        const Softness<>& soft = Anchored ? step.anchored_softness : step.contact_softness;
        const auto respond = [&](const Point& point) {
            const auto is_open = point.separation > T(0);
            const T push_out =
                max(point.separation * T(soft.mass_scale * soft.bias_rate), T(-step.tolerances.push_speed));
            const T bias = select(is_open, point.separation * T(step.rate), push_out);
            const T kept = point.impulse * select(is_open, T(1), T(soft.mass_scale));
            return Response{kept - point.mass * bias, point.mass * select(is_open, T(1), T(soft.mass_scale))};
        };
        if (Points > 1 && takes_blow_) share_blow(step, respond);
        const Bodies velocities = load(step.velocities);
        apply(step, velocities, in_world(solve_points(normal_speed(velocities), respond)));
    }

    /// Solves the normal constraints again, rigidly and with no bias for overlap, so that the velocity that pushed the
    /// bodies apart does not remain as energy. Then it solves friction.
    ///
    ///     L_new = max(0, L - m (C' + max(C, 0) / h))
    void relax(const Substep<D>& step) {
        // C = C_start + J (the bodies' travel since the step began). That is first order in the rotation, and exact for
        // a spinning ball or wheel. The next `solve` sees the same positions, and reuses these separations.
        NormalRows opening = along_normal(relative(load(step.travels)));
        if constexpr (Anchored) opening -= a_.normal_speed * T(step.elapsed);
        for_each_point(
            [&](Point& point, std::size_t) { point.separation = point.start_separation + point.value_of(opening); });

        const auto respond = [&](const Point& point) {
            return Response{point.impulse - point.mass * (max(point.separation, T(0)) * T(step.rate)), point.mass};
        };
        if (Points > 1 && takes_blow_) share_blow(step, respond);
        const Bodies velocities = load(step.velocities);
        const NormalRows push = solve_points(normal_speed(velocities), respond);
        apply(step, velocities, in_world(push) + surface_in_world(solve_friction(slip_after(velocities, push))));
        if (rolls_) resist_rolling(step, false);
    }

    /// Applies restitution: each point that strikes gets the speed of `Bounce::rebound`. Friction opposes the slip that
    /// results, with an impulse of at most the friction coefficient times the bounce's normal impulse.
    void bounce(const Substep<D>& step) {
        if (!bounces_) return;
        const Bodies before = load(step.velocities);
        const NormalRows speed = normal_speed(before);
        const T pressure = total_load() * T(step.rate) * b_.inverse_mass.greatest_linear();
        // Most contacts are at rest, and this cheap test lets them return early.
        T fastest = 0;
        for_each_point([&](const Point& point, std::size_t) { fastest = min(fastest, point.value_of(speed)); });
        if (!any(fastest < -(pressure * T(tuning::least_flight) + T(step.tolerances.bounce_speed)))) return;

        const auto [pull_a, pull_b] = pulls(step);
        const Bounce<T> impact(step, restitution_, pull_a - pull_b, max(max(abs(pull_a), abs(pull_b)), pressure));
        std::array<T, Points> targets;
        auto strikes = T(1) < T(0);
        for_each_point([&](const Point& point, std::size_t i) {
            const auto is_struck = impact.strikes(point.value_of(speed), point.separation);
            targets[i] =
                select(is_struck, impact.rebound(point.value_of(speed), point.separation), T(-unused_separation));
            strikes = either(strikes, is_struck);
        });
        if (!any(strikes)) return;
        step.bounces->note_strike(step.bounce_sweep);

        const NormalRows push = push_to_reach(targets, speed);
        FrictionRows drag = FrictionRows::Zero();
        const Slide slip = slip_after(before, push).template head<D - 1>();
        drag.set_head(-clamp_length(slide_mass_ * slip, friction_ * push[0]));
        save_where(step, strikes, pushed(before, in_world(push) + surface_in_world(drag)), before);

        // The impulses from before the impact are no longer a valid warm start.
        for_each_point([&](Point& point, std::size_t) { point.impulse = select(strikes, T(0), point.impulse); });
        friction_impulse_ = select(strikes, FrictionRows::Zero(), friction_impulse_);
        Vector<D, T> total = step_impulse_;
        total[0] += push[0];
        total.set_tail(total.template tail<D - 1>() + drag.template head<D - 1>());
        step_impulse_ = select(strikes, total, step_impulse_);
    }

    void store(const Substep<D>& step) {
        PatchForces<D, T> forces = PatchForces<D, T>::zero();
        const T rate = step.rate;
        for_each_point([&](const Point& point, std::size_t i) { forces.normal[i] = point.impulse * rate; });
        forces.friction = on_tangents(friction_impulse_.template head<D - 1>()) * rate;
        if constexpr (twists) forces.twist = friction_impulse_[2] * rate;
        if (rolls_)
            forces.rolling = select(rolling_radius_ > T(0), Spin<D, T>(rolling_impulse_ * rate), forces.rolling);
        forces.step_impulse = normal_ * step_impulse_[0] + on_tangents(step_impulse_.template tail<D - 1>());
        if (step.force_share < 1)
            forces.blend_with(gather<T>(step.patches, &Patch<D>::forces, lanes_.index), T(step.force_share));
        forces.zero_tiny();
        scatter<T>(step.patches, &Patch<D>::forces, lanes_.index, forces);
    }

private:
    struct Nothing {};
    template <bool Present, class Member>
    using Optional = std::conditional_t<Present, Member, Nothing>;

    struct Point {
        [[no_unique_address]] Optional<(tilts > 0), Vector<D - 1, T>> lever;
        [[no_unique_address]] Optional<twists, T> radius;
        T mass;
        T start_separation;
        T separation;
        T impulse;

        /// g . rows
        [[nodiscard]] T value_of(const NormalRows& rows) const {
            if constexpr (tilts > 0) return rows[0] + lever.dot(rows.template tail<tilts>());
            return rows[0];
        }
        /// g `amount`
        [[nodiscard]] NormalRows spread(const T& amount) const {
            NormalRows rows;
            rows[0] = amount;
            if constexpr (tilts > 0) rows.set_tail(lever * amount);
            return rows;
        }
        /// K g
        [[nodiscard]] NormalRows effect(const Symmetric<normal_rows, T>& k) const {
            NormalRows rows;
            for (int i = 0; i < normal_rows; ++i) {
                rows[i] = k(i, 0);
                if constexpr (tilts > 0) {
                    for (int j = 0; j < tilts; ++j) rows[i] += k(i, j + 1) * lever[j];
                }
            }
            return rows;
        }
    };
    /// A point's new impulse is max(0, offset - slope * its speed).
    struct Response {
        T offset;
        T slope;
    };
    struct MovingSide {
        Vector<D, T> arm;
        InverseMass<D, T> inverse_mass;
    };
    /// An immovable body's velocity is constant over the step, so it is projected onto the patch only once.
    struct AnchoredSide {
        NormalRows normal_speed;
        FrictionRows surface_speed;
    };
    struct Bodies {
        [[no_unique_address]] Optional<!Anchored, Motion<D, T>> a;
        Motion<D, T> b;
    };

    template <class Visit>
    void for_each_point(const Visit& visit) {
        STROBE_UNROLL
        for (std::size_t i = 0; i < Points; ++i) visit(points_[i], i);
    }

    // Conversions between the bodies' velocities and the patch's coordinates.

    Bodies load(const Motion<D>* motions) const {
        Bodies bodies;
        if constexpr (!Anchored) bodies.a = gather<T>(motions, lanes_.body_a);
        bodies.b = gather<T>(motions, lanes_.body_b);
        return bodies;
    }
    void save(const Substep<D>& step, const Bodies& velocities) const {
        if constexpr (!Anchored) scatter<T>(step.velocities, lanes_.body_a, velocities.a);
        scatter<T>(step.velocities, lanes_.body_b, velocities.b);
    }
    /// Saves only the lanes in `mask`. A batch may skip such a pass altogether, so the other lanes must stay unchanged
    /// to the last bit.
    template <class Mask>
    void save_where(const Substep<D>& step, const Mask& mask, Bodies after, const Bodies& before) const {
        if constexpr (!Anchored) after.a = select(mask, after.a, before.a);
        after.b = select(mask, after.b, before.b);
        save(step, after);
    }
    template <class Impulse>
    [[nodiscard]] Bodies pushed(Bodies velocities, const Impulse& impulse) const {
        if constexpr (!Anchored) velocities.a = velocities.a - a_.inverse_mass.response(impulse, a_.arm);
        velocities.b = velocities.b + b_.inverse_mass.response(impulse, b_.arm);
        return velocities;
    }
    template <class Impulse>
    void apply(const Substep<D>& step, const Bodies& velocities, const Impulse& impulse) const {
        save(step, pushed(velocities, impulse));
    }

    /// (dv, dw). If a is anchored its motion is left out, and the caller subtracts it.
    [[nodiscard]] Motion<D, T> relative(const Bodies& bodies) const {
        if constexpr (Anchored) {
            return bodies.b.at(b_.arm);
        } else {
            return bodies.b.at(b_.arm) - bodies.a.at(a_.arm);
        }
    }
    [[nodiscard]] NormalRows normal_speed(const Bodies& velocities) const {
        NormalRows speed = along_normal(relative(velocities));
        if constexpr (Anchored) speed -= a_.normal_speed;
        return speed;
    }
    [[nodiscard]] NormalRows along_normal(const Motion<D, T>& motion) const {
        NormalRows rows;
        rows[0] = normal_.dot(motion.linear);
        if constexpr (tilts > 0) rows.set_tail(tilt_of<D, T>(motion.angular, tangents_));
        return rows;
    }
    [[nodiscard]] FrictionRows along_surface(const Motion<D, T>& motion) const {
        FrictionRows rows;
        for (int k = 0; k < D - 1; ++k) rows[k] = tangents_.col(k).dot(motion.linear);
        if constexpr (twists) rows[2] = normal_.dot(motion.angular);
        return rows;
    }
    [[nodiscard]] Vector<D, T> on_tangents(const Slide& amounts) const { return combine(tangents_, amounts); }
    [[nodiscard]] Spin<D, T> tilt_axis(int k) const {
        if constexpr (D == 2) {
            return Spin<D, T>(T(1));
        } else {
            return tangents_.col(k);
        }
    }

    /// An impulse in world axes, with no angular part where there is only one point.
    using Impulse = std::conditional_t<Points == 1, Vector<D, T>, Motion<D, T>>;

    [[nodiscard]] Impulse in_world(const NormalRows& push) const {
        if constexpr (Points == 1) {
            return normal_ * push[0];
        } else if constexpr (D == 2) {
            return {normal_ * push[0], push.template tail<1>()};
        } else {
            return {normal_ * push[0], on_tangents(push.template tail<2>())};
        }
    }
    [[nodiscard]] Impulse surface_in_world(const FrictionRows& drag) const {
        const Vector<D, T> linear = on_tangents(drag.template head<D - 1>());
        if constexpr (Points == 1) {
            return linear;
        } else if constexpr (twists) {
            return {linear, normal_ * drag[2]};
        } else {
            return {linear, Spin<D, T>::Zero()};
        }
    }

    // Preparing.

    /// Rotates the patch from body a's axes into world axes.
    void place(const Substep<D>& step, const PatchGeometry<D, T>& patch, const Matrix<D, D - 1, T>& local_tangents,
               const Matrix<D, D, T>& axes_a) {
        normal_ = combine(axes_a, patch.normal);
        for (int k = 0; k < D - 1; ++k) tangents_.col(k) = combine(axes_a, Vector<D, T>(local_tangents.col(k)));
        const Vector<D, T> arm_a = combine(axes_a, patch.arm_a);
        b_ = {combine(axes_a, patch.arm_b), gather<T>(step.inverse_masses, lanes_.body_b)};
        if constexpr (Anchored) {
            // The velocity of a point on a rotating body is taken at the middle of the step, where it is parallel to
            // the chord of the point's path. The tangent at the start would make a body drift off a turntable.
            const Motion<D, T> center = gather<T>(step.velocities, lanes_.body_a);
            const Motion<D, T> velocity = center.at(arm_a + cross(center.angular, arm_a) * T(step.dt / 2));
            a_ = {along_normal(velocity), along_surface(velocity)};
        } else {
            a_ = {arm_a, gather<T>(step.inverse_masses, lanes_.body_a)};
        }
    }

    void prepare_masses() {
        // Each row's column of K is the relative motion that a unit impulse along it causes.
        const auto motion_from_push = [&](const Vector<D, T>& direction) {
            Motion<D, T> motion = b_.inverse_mass.response(direction, b_.arm).at(b_.arm);
            if constexpr (!Anchored) motion = motion + a_.inverse_mass.response(direction, a_.arm).at(a_.arm);
            return motion;
        };
        const Symmetric<spin_axes<D>, T> turning = angular_mobility();

        const NormalRows from_normal = along_normal(motion_from_push(normal_));
        stiffness_ = Symmetric<normal_rows, T>::from(
            [&](int i, int j) { return j == 0 ? from_normal[i] : tilt_axis(i - 1).dot(turning * tilt_axis(j - 1)); });

        std::array<FrictionRows, D - 1> from_slide;
        STROBE_UNROLL
        for (int k = 0; k < D - 1; ++k) {
            const Motion<D, T> motion = motion_from_push(tangents_.col(k));
            from_slide[static_cast<std::size_t>(k)] = along_surface(motion);
            slip_from_push_.set_row(k, along_normal(motion));
        }
        slide_mass_ = Symmetric<D - 1, T>::from([&](int i, int j) {
                          return from_slide[static_cast<std::size_t>(j)][i];
                      }).inverse();
        if constexpr (twists) {
            const Spin<D, T> from_twist = turning * normal_;
            const Vector<2, T> tilt = tilt_of<D, T>(from_twist, tangents_);
            slip_from_push_.set_row(2, {normal_.dot(motion_from_push(normal_).angular), tilt[0], tilt[1]});
            twist_ = {inverse_or_zero(normal_.dot(from_twist)), {from_slide[0][2], from_slide[1][2]}};
        }
    }

    // Solving.

    /// One projected Gauss-Seidel sweep over the points. Returns the sum of g_i dL_i.
    template <class Respond>
    NormalRows solve_points(NormalRows speed, const Respond& respond) {
        NormalRows push;
        for_each_point([&](Point& point, std::size_t i) {
            const Response response = respond(point);
            const T impulse = max(response.offset - response.slope * point.value_of(speed), T(0));
            const T change = impulse - point.impulse;
            point.impulse = impulse;
            speed += point.effect(stiffness_) * change;
            push = i == 0 ? point.spread(change) : NormalRows(push + point.spread(change));
        });
        return push;
    }

    /// One sweep leaves a few percent of a blow on the wrong points, which would throw a box off a flat landing. So the
    /// lanes that take a hard one are swept more.
    template <class Respond>
    STROBE_NOINLINE STROBE_FLATTEN void share_blow(const Substep<D>& step, const Respond& respond) {
        const auto is_hard = blow_speed_ > T(step.tolerances.hard_blow);
        const Bodies before = load(step.velocities);
        const NormalRows speed = normal_speed(before);
        std::array<T, Points> impulses;
        for_each_point([&](const Point& point, std::size_t i) { impulses[i] = point.impulse; });
        NormalRows push = NormalRows::Zero();
        for (int sweep = 0; sweep < tuning::blow_sweeps; ++sweep)
            push += solve_points(speed + stiffness_ * push, respond);
        for_each_point(
            [&](Point& point, std::size_t i) { point.impulse = select(is_hard, point.impulse, impulses[i]); });
        save_where(step, is_hard, pushed(before, in_world(push)), before);
    }

    STROBE_NOINLINE STROBE_FLATTEN void note_strikes(const Substep<D>& step, const NormalRows& speed) {
        const Strikes<D>& strikes = step.strikes;
        std::uint32_t struck = 0;
        std::array<std::array<float, width_of<T>>, Points> speeds;
        for_each_point([&](const Point& point, std::size_t i) {
            const T closing = -point.value_of(speed);
            const auto counts = strikes.counts(closing, point.separation, step.dt);
            struck |= bit_mask(counts);
            speeds[i] = std::bit_cast<std::array<float, width_of<T>>>(select(counts, closing, T(0)));
        });
        for_each_bit(struck, [&](Index lane) {
            const Index patch = lanes_.index[lane];
            if (std::exchange(strikes.is_noted[patch], 1) != 0) return;
            for (std::size_t i = 0; i < Points; ++i) strikes.speeds[patch][i] = speeds[i][lane];
        });
    }

    [[nodiscard]] T total_load() const {
        T load = points_[0].impulse;
        for (std::size_t i = 1; i < Points; ++i) load += points_[i].impulse;
        return load;
    }

    [[nodiscard]] Symmetric<spin_axes<D>, T> angular_mobility() const {
        if constexpr (Anchored) {
            return b_.inverse_mass.angular;
        } else {
            return b_.inverse_mass.angular + a_.inverse_mass.angular;
        }
    }

    /// Rolling resistance drives the whole of C' = dw to zero, with no bias. Its effective mass is
    /// m = (I_a^-1 + I_b^-1)^-1, and its bound follows the normal impulses L_i:
    ///
    ///     L_new = L - m dw,    clamped to the length rolling_radius sum(L_i)
    ///
    /// Few batches need it, so it is not inlined.
    STROBE_NOINLINE STROBE_FLATTEN void resist_rolling(const Substep<D>& step, bool is_warm_start) {
        const Bodies before = load(step.velocities);
        Spin<D, T> change = rolling_impulse_;
        if (!is_warm_start) {
            const Spin<D, T> spin = before.b.angular - gather<T>(step.velocities, lanes_.body_a).angular;
            const Spin<D, T> wanted = rolling_impulse_ - angular_mobility().inverse() * spin;
            rolling_impulse_ = clamp_length(wanted, rolling_radius_ * total_load());
            change = rolling_impulse_ - change;
        }
        save_where(step, rolling_radius_ > T(0), pushed(before, Motion<D, T>{Vector<D, T>::Zero(), change}), before);
    }

    /// Solves sliding friction and then twisting friction, and returns the change in their impulses. Both constrain
    /// only velocity, so they have no bias. For each, L_new = L - m C', clamped to a bound that follows the friction
    /// coefficient mu and the normal impulses L_i:
    ///
    ///     sliding:     C'_k = t_k . dv - surface_speed_k    J_linear(t_k)    |L| <= mu sum(L_i)
    ///     twisting:    C'   = n . dw                        J_angular(n)     |L| <= mu sum(L_i |lever_i|)
    ///
    /// The tangents are solved as one block, so in 3D the bound on sliding is a circle. Twisting exists only in 3D, for
    /// a patch of several points, and its C' includes the effect of the change in the sliding impulse.
    FrictionRows solve_friction(const FrictionRows& slip) {
        const T load = total_load();
        const FrictionRows before = friction_impulse_;
        const Slide wanted = before.template head<D - 1>() - slide_mass_ * Slide(slip.template head<D - 1>());
        const Slide slide = clamp_length(wanted, friction_ * load);
        friction_impulse_.set_head(slide);
        if constexpr (twists) {
            T grip = points_[0].impulse * points_[0].radius;
            for (std::size_t i = 1; i < Points; ++i) grip += points_[i].impulse * points_[i].radius;
            grip *= friction_;
            const T spin = slip[2] + twist_.from_slide.dot(slide - before.template head<2>());
            friction_impulse_[2] = clamp(before[2] - twist_.mass * spin, -grip, grip);
        }
        step_impulse_[0] += load;
        step_impulse_.set_tail(step_impulse_.template tail<D - 1>() + slide);
        return friction_impulse_ - before;
    }

    /// The rates C' of sliding and twisting once the normal impulse `push` has been applied.
    [[nodiscard]] FrictionRows slip_after(const Bodies& velocities, const NormalRows& push) const {
        FrictionRows slip = along_surface(relative(velocities));
        if constexpr (Anchored) slip -= a_.surface_speed;
        slip.set_head(slip.template head<D - 1>() - surface_speed_);
        for (int k = 0; k < normal_rows; ++k) slip += slip_from_push_.col(k) * push[k];
        return slip;
    }

    /// Each body's acceleration along the normal, from gravity and applied forces.
    [[nodiscard]] std::array<T, 2> pulls(const Substep<D>& step) const {
        const auto along = [&](const MovingSide& side, const Indices<T>& bodies) {
            return normal_.dot(gather<T>(step.drives, bodies).acceleration(side.inverse_mass, step.gravity).linear);
        };
        if constexpr (Anchored) {
            return {T(0), along(b_, lanes_.body_b)};
        } else {
            return {along(a_, lanes_.body_a), along(b_, lanes_.body_b)};
        }
    }

    /// The smallest normal impulse, as the sum of g_i L_i, after which every point has C_i' >= target_i.
    NormalRows push_to_reach(const std::array<T, Points>& targets, NormalRows speed) {
        // The points of a face must converge, or a box that lands flat would leave spinning. Gauss-Seidel converges
        // slowly under a tall body, so it starts from the best impulse that is equal at all the striking points. With G
        // the sum of their g_i, that is sum(target_i - C_i') / (G . K G).
        constexpr int sweeps = Points == 1 ? 0 : 16;
        std::array<T, Points> impulses;
        NormalRows push = NormalRows::Zero();
        T shortfall = 0;
        for_each_point([&](const Point& point, std::size_t i) {
            impulses[i] = select(targets[i] > T(-unused_separation), T(1), T(0));
            push += point.spread(impulses[i]);
            shortfall += impulses[i] * (targets[i] - point.value_of(speed));
        });
        const T each = max(shortfall, T(0)) * inverse_or_zero(push.dot(stiffness_ * push));
        for (T& impulse : impulses) impulse *= each;
        push *= each;
        speed += stiffness_ * push;
        for (int sweep = 0; sweep < sweeps; ++sweep) {
            for_each_point([&](const Point& point, std::size_t i) {
                const T change = max(point.mass * (targets[i] - point.value_of(speed)), -impulses[i]);
                impulses[i] += change;
                speed += point.effect(stiffness_) * change;
                push += point.spread(change);
            });
        }
        return push;
    }

    struct Twist {
        T mass;
        Vector<2, T> from_slide;
    };

    // The members that the most passes read come first.
    ConstraintLanes<T> lanes_;
    bool bounces_;
    bool rolls_;
    bool takes_blow_;
    Vector<D, T> normal_;
    Matrix<D, D - 1, T> tangents_;
    std::conditional_t<Anchored, AnchoredSide, MovingSide> a_;
    MovingSide b_;
    std::array<Point, Points> points_;
    FrictionRows friction_impulse_;
    Symmetric<normal_rows, T> stiffness_;  ///< K.
    Matrix<friction_rows, normal_rows, T> slip_from_push_;
    Symmetric<D - 1, T> slide_mass_;
    [[no_unique_address]] Optional<twists, Twist> twist_;
    T friction_;
    Slide surface_speed_;
    Vector<D, T> step_impulse_;  ///< Along the normal, then the tangents.
    T restitution_;              ///< Set only if `bounces_`.
    T blow_speed_;               ///< Set only if `takes_blow_`.
    T rolling_radius_;           ///< This and the next are set only if `rolls_`.
    Spin<D, T> rolling_impulse_;
};

}  // namespace strobe::detail

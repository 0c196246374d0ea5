#pragma once

// The parts that joints are assembled from. The notation is that of softness.hpp and joint_pose.hpp.
//
// Each part works in one `Space` of `N` dimensions, whose velocity u is either dv or dw. An impulse dL in that space
// changes u by K dL. A part sees only u and K, so one implementation serves linear and angular constraints, in 2D and
// in 3D.

#include "core/tuning.hpp"
#include "math/gather.hpp"
#include "solver/joints/joint_pose.hpp"
#include "solver/softness.hpp"

namespace strobe::detail {

template <int N, class T>
struct Space {
    Vector<N, T> speed;
    Vector<N, T> impulse;             ///< Applied so far in this pass.
    const Symmetric<N, T>& mobility;  ///< K.

    void push(const Vector<N, T>& change) {
        impulse += change;
        speed += mobility * change;
    }
};

struct JointPass {
    bool is_biased;       ///< Position errors are corrected, and springs act. False when relaxing.
    Softness<> softness;  ///< Rigid and unbiased when relaxing.
    float h;
    float rate;
};

/// Gives a batch access to the settings and stored forces of its joints' axes.
template <int D, class T>
struct JointAxes {
    const JointData<D>* joints;
    AxisData<D>* axes;
    const Indices<T>& lanes;
    float h;
    float warm_h;
    float force_share;
    float push_speed;
    float force_scale = 1;  ///< For storing, as `zero_tiny_forces` takes it.

    [[nodiscard]] Indices<T> of_slot(unsigned slot) const {
        Indices<T> at;
        for (std::size_t lane = 0; lane < at.size(); ++lane) at[lane] = joints[lanes[lane]].axes[slot];
        return at;
    }
};

/// An equality constraint on some or all of the axes of a space.
///
/// If the columns of E are the locked axes, the rate is E^T u and the effective mass along them is (E^T K E)^-1. The
/// error C, the impulse L and the mass are all kept in world axes, where
///
///     m  = E (E^T K E)^-1 E^T,    or K^-1 if every axis is locked
///     dL = -mass_scale m (u + bias_rate C) - impulse_scale L
///
/// The impulse has no bound.
template <int N, class T>
class Lock {
public:
    template <int D>
    void load(const JointAxes<D, T>& source, const Vector<N, T>& force) {
        impulse_ = force * T(source.warm_h);
    }
    template <int D>
    void store(const JointAxes<D, T>& sink, Vector<N, T>& force) const {
        force = impulse_ * T(1 / sink.h);
    }
    [[nodiscard]] static bool is_active() { return true; }
    [[nodiscard]] const Symmetric<N, T>& mass() const { return mass_; }
    [[nodiscard]] Vector<N, T> impulse() const { return impulse_; }
    [[nodiscard]] T squared_error() const { return length_squared(error_); }
    void scale_impulse(const T& scale) { impulse_ *= scale; }

    void hold_all(const Symmetric<N, T>& mobility, const Vector<N, T>& error) {
        mass_ = mobility.inverse();
        error_ = error;
    }

    /// `axes` are the columns of E. They are orthonormal, except that one may be zero to leave it out. The accumulated
    /// impulse is projected onto them: L_new = E E^T L.
    template <std::size_t Count>
    void hold(const Symmetric<N, T>& mobility, const std::array<Vector<N, T>, Count>& axes, const Vector<N, T>& error) {
        constexpr int rows = static_cast<int>(Count);
        const auto axis = [&](int i) -> const Vector<N, T>& { return axes[static_cast<std::size_t>(i)]; };
        // This regularises E^T K E. If a body's own axis locks almost hold an axis already, rounding would otherwise
        // decide its effective mass.
        const T floor = mobility.trace() * T(1e-6f);
        const Symmetric<rows, T> along = Symmetric<rows, T>::from([&](int i, int j) {
                                             return axis(i).dot(mobility * axis(j)) + (i == j ? floor : T(0));
                                         }).inverse();
        const auto components = [&](int i) {
            Vector<rows, T> row;
            for (int k = 0; k < rows; ++k) row[k] = axis(k)[i];
            return row;
        };
        mass_ = Symmetric<N, T>::from([&](int i, int j) { return components(i).dot(along * components(j)); });
        error_ = error;

        const Vector<N, T> before = impulse_;
        impulse_ = axis(0) * axis(0).dot(before);
        for (int k = 1; k < rows; ++k) impulse_ += axis(k) * axis(k).dot(before);
    }

    void solve(Space<N, T>& space, const JointPass& pass) {
        const Softness<>& soft = pass.softness;
        const Vector<N, T> change = pass.is_biased
                                        ? (mass_ * (space.speed + error_ * T(soft.bias_rate))) * T(-soft.mass_scale) -
                                              impulse_ * T(soft.impulse_scale)
                                        : -(mass_ * space.speed);
        impulse_ += change;
        space.push(change);
    }

private:
    Symmetric<N, T> mass_;
    Vector<N, T> error_;
    Vector<N, T> impulse_;
};

/// A soft constraint with a bounded force:
///
///     L_new = mass_scale (L - m (C' + bias_rate C)),    clamped to the length h max_force
///
/// With no stiffness or damping it is a velocity motor, for which mass_scale = 1 and bias_rate = 0. A stiffness or
/// damping given as a coefficient is divided by the mean effective mass, trace(m) / N, to find the softness.
template <int N, class T>
struct BoundedSpring {
    SpringRate<T> rate;
    T max_impulse;
    Vector<N, T> impulse;

    /// Clamps an impulse to the bound. A joint without the spring may share a batch with one that has it. Its impulse
    /// must then be exactly zero, even if the square of `wanted` underflows or overflows.
    static Vector<N, T> bounded(const Vector<N, T>& wanted, const T& max_impulse) {
        return select(max_impulse > T(0), clamp_length(wanted, max_impulse), Vector<N, T>::Zero());
    }

    static BoundedSpring make(const SpringRate<T>& rate, const T& max_force, float h, const Vector<N, T>& impulse) {
        const T max_impulse = max_force * T(h);
        return {rate, max_impulse, bounded(impulse, max_impulse)};
    }

    /// Returns the change in impulse. Relaxing leaves a spring's impulse unchanged, because its bias is a real force.
    Vector<N, T> solve(const Symmetric<N, T>& mass, const Vector<N, T>& speed, const Vector<N, T>& error,
                       const JointPass& pass) {
        const Softness<T> soft = rate.softness(T(N) * inverse_or_zero(mass.trace()), pass.h);
        const Vector<N, T> before = impulse;
        const Vector<N, T> rigid = before - mass * Vector<N, T>(speed + error * soft.bias_rate);
        impulse = bounded(rigid * select(rate.is_on(), soft.mass_scale, T(1)), max_impulse);
        if (!pass.is_biased) impulse = select(rate.is_on(), before, impulse);
        return impulse - before;
    }
};

/// A motor with no stiffness is a velocity motor, so its damping is ignored.
template <class T>
SpringRate<T> without_lone_damper(SpringRate<T> rate) {
    rate.damping = select(rate.is_spring(), rate.damping, T(0));
    return rate;
}

/// A position motor on every axis of a space, with the settings of the motor in `Slot`. It is a `BoundedSpring` with C
/// the offset from the goal, C' = u and m = K^-1. The bound is on the length of the whole impulse. Without a spring,
/// C' = u - the servo's speed.
template <int N, class T, unsigned Slot>
class Servo {
public:
    template <int D>
    void load(const JointAxes<D, T>& source, const Vector<N, T>& force) {
        const AxisSettings<D, T> settings = gather<T>(source.axes, &AxisData<D>::settings, source.of_slot(Slot));
        is_active_ = any(settings.motor_max_force > T(0));
        if (!is_active_) return;
        spring_ = BoundedSpring<N, T>::make(without_lone_damper(settings.motor_spring), settings.motor_max_force,
                                            source.h, force * T(source.warm_h));
        local_speed_ =
            select(settings.motor_spring.is_spring(), Vector<N, T>::Zero(), settings.template servo_speed<N>());
        has_speed_ = any(length_squared(local_speed_) > T(0));
    }
    template <int D>
    void store(const JointAxes<D, T>& sink, Vector<N, T>& force) const {
        if (is_active_) force = spring_.impulse * T(1 / sink.h);
    }
    [[nodiscard]] bool is_active() const { return is_active_; }
    [[nodiscard]] Vector<N, T> impulse() const { return spring_.impulse; }
    [[nodiscard]] static T squared_error() { return 0; }  ///< Lagging behind its goal is no error.
    void scale_impulse(const T& scale) { spring_.impulse *= scale; }

    template <int D>
    void aim(const Symmetric<N, T>& mobility, const Vector<N, T>& error, const Rotor<D, T>& frame_a) {
        mass_ = mobility.inverse();
        error_ = error;
        speed_ = Vector<N, T>::Zero();
        if (has_speed_)
            speed_ = select(length_squared(local_speed_) > T(0), in_world_axes(frame_a, local_speed_), speed_);
    }
    void solve(Space<N, T>& space, const JointPass& pass) {
        space.push(spring_.solve(mass_, space.speed - speed_, error_, pass));
    }

private:
    bool is_active_;
    bool has_speed_;
    Vector<N, T> local_speed_;
    Vector<N, T> speed_;
    BoundedSpring<N, T> spring_;
    Symmetric<N, T> mass_;
    Vector<N, T> error_;
};

/// One end of a limit: the inequality C >= 0, where C is the distance left before the stop.
template <class T>
struct Stop {
    /// The position of a stop that does not exist. It is finite, so that multiplying it by zero gives no NaN.
    static constexpr float far = 1e18f;

    T place;
    T impulse;

    /// `room` is C and `speed` is C'. Returns the change in impulse. Before the stop the constraint is speculative, and
    /// past it the constraint is soft:
    ///
    ///     C > 0:     L_new = max(0, L - m (C' + C / h))
    ///     C <= 0:    L_new = max(0, min(mass_scale (L - m (C' + bias_rate C)), L - mass_scale m (C' - push_speed)))
    T solve(const T& mass, const T& room, const T& speed, const T& push_speed, const JointPass& pass) {
        const T before = impulse;
        const T mass_scale = pass.softness.mass_scale;
        const T approaching = before - mass * (speed + room * T(pass.rate));
        const T springy = (before - mass * (speed + room * T(pass.softness.bias_rate))) * mass_scale;
        // Far past the stop this is the smaller impulse. It returns the joint at `push_speed`, whatever the load.
        const T steady = before - mass * (speed - push_speed) * mass_scale;
        // An absent stop is solved only if another lane has one, so no speed may reach it.
        impulse = select(abs(place) < T(far), max(select(room > T(0), approaching, min(springy, steady)), T(0)), T(0));
        return impulse - before;
    }

    /// The same for a limit with a spring of its own. Relaxing leaves its impulse unchanged.
    ///
    ///     L_new = max(0, mass_scale (L - m (C' + bias))),    bias = C / h if C > 0, and otherwise bias_rate C
    T solve_soft(const T& mass, const T& room, const T& speed, const Softness<T>& soft, const JointPass& pass) {
        if (!pass.is_biased) return T(0);
        const T before = impulse;
        const T bias = room * select(room > T(0), T(pass.rate), soft.bias_rate);
        impulse = select(abs(place) < T(far), max((before - mass * (speed + bias)) * soft.mass_scale, T(0)), T(0));
        return impulse - before;
    }

    /// The greatest speed towards the stop at which `solve` applies no impulse.
    static T top_speed(const T& room, const T& push_speed, const JointPass& pass) {
        return select(room > T(0), room * T(pass.rate), max(room * T(pass.softness.bias_rate), -push_speed));
    }
};

/// A coordinate q that may move, with its spring, motor and limits. For its direction e, q' = e . u and m = 1 / (e . K
/// e). It solves up to four constraints, in this order:
///
///                       C                   C'                  bound on L
///     spring            q - spring_rest     q'                  none
///     position motor    q - motor_target    q'                  |L| <= h max_force
///     or speed motor    none                q' - motor_speed    |L| <= h max_force
///     lower stop        q - min             q'                  L >= 0
///     upper stop        max - q             -q'                 L >= 0
///
/// The spring and the motor are each a `BoundedSpring`. The impulse on the space is e times
/// (L_spring + L_motor + L_lower - L_upper).
template <int N, class T>
class Freedom {
public:
    template <int D>
    STROBE_NOINLINE STROBE_FLATTEN void load(const JointAxes<D, T>& source, unsigned slot, float push_speed,
                                             bool can_lock) {
        const Indices<T> at = source.of_slot(slot);
        const AxisSettings<D, T> settings = gather<T>(source.axes, &AxisData<D>::settings, at);
        const T far = Stop<T>::far;
        const auto is_limit = either(T(can_lock ? 0.0f : 1.0f) > T(0),
                                     either(settings.min < settings.max, settings.limit_spring.is_spring()));
        const T lower = select(is_limit, max(settings.min, -far), -far);
        const T upper = select(is_limit, min(settings.max, far), far);
        if (can_lock) lock_ = {select(is_limit, T(0), T(1)), select(is_limit, T(0), settings.min)};
        has_limit_ = any(either(lower > -far, upper < far));
        // A locked axis gets no motor or spring. The lock is soft, so a strong one would move the axis.
        const T max_force = select(is_limit, settings.motor_max_force, T(0));
        const auto is_sprung = both(is_limit, settings.spring.is_on());
        has_motor_ = any(max_force > T(0));
        has_spring_ = any(is_sprung);
        has_soft_limit_ = any(settings.limit_spring.is_spring());
        if (!is_active()) return;

        const AxisForces<D, T> forces = gather<T>(source.axes, &AxisData<D>::forces, at);
        const T warm_h = source.warm_h;
        push_speed_ = push_speed;
        lower_ = {lower, select(lower > -far, forces.lower * warm_h, T(0))};
        upper_ = {upper, select(upper < far, forces.upper * warm_h, T(0))};
        if (has_soft_limit_ || has_motor_) limit_spring_ = settings.limit_spring;
        motor_.impulse[0] = spring_.impulse[0] = 0;
        if (has_motor_) {
            motor_ = BoundedSpring<1, T>::make(without_lone_damper(settings.motor_spring), max_force, source.h,
                                               Vector<1, T>(forces.motor * warm_h));
            motor_speed_ = settings.motor_speed;
            motor_target_ =
                select(limit_spring_.is_spring(), settings.motor_target, clamp(settings.motor_target, lower, upper));
        }
        if (has_spring_) {
            spring_ = BoundedSpring<1, T>::make(settings.spring, select(is_sprung, T(infinity), T(0)), source.h,
                                                Vector<1, T>(forces.spring * warm_h));
            spring_rest_ = settings.spring_rest;
        }
    }

    template <int D>
    STROBE_NOINLINE STROBE_FLATTEN void store(const JointAxes<D, T>& sink, unsigned slot) const {
        const auto force = [&](const T& impulse) { return impulse * T(1 / sink.h); };
        AxisForces<D, T> forces{T(0), T(0), T(0), T(0)};
        if (is_active())
            forces = {force(lower_.impulse), force(upper_.impulse), force(motor_.impulse[0]),
                      force(spring_.impulse[0])};
        const Indices<T> at = sink.of_slot(slot);
        if (sink.force_share < 1)
            forces.blend_with(gather<T>(sink.axes, &AxisData<D>::forces, at), T(sink.force_share));
        forces.zero_tiny(sink.force_scale);
        scatter<T>(sink.axes, &AxisData<D>::forces, at, forces);
    }

    [[nodiscard]] bool is_active() const { return has_limit_ || has_motor_ || has_spring_; }
    [[nodiscard]] Vector<N, T> impulse() const {
        return coordinate_.direction * (spring_.impulse[0] + motor_.impulse[0] + lower_.impulse - upper_.impulse);
    }
    /// Of the distance past a rigid limit.
    [[nodiscard]] T squared_error() const {
        const T past = max(max(lower_.place - coordinate_.position, coordinate_.position - upper_.place), T(0));
        return square(has_soft_limit_ ? select(limit_spring_.is_spring(), T(0), past) : past);
    }
    void scale_impulse(const T& scale) {
        for (T* impulse : {&spring_.impulse[0], &motor_.impulse[0], &lower_.impulse, &upper_.impulse})
            *impulse = *impulse * scale;
    }

    void follow(const Symmetric<N, T>& mobility, const Coordinate<N, T>& coordinate) {
        coordinate_ = coordinate;
        mobility_ = coordinate.direction.dot(mobility * coordinate.direction);
        mass_ = select(mobility_ > abs(mobility.trace()) * T(1e-7f), T(1) / mobility_, T(0));
    }

    /// What a `Lock` needs to hold this coordinate if its limits are equal: the direction e, and the error e (q - min).
    /// Both are zero if the coordinate is not locked.
    [[nodiscard]] std::array<Vector<N, T>, 2> for_lock(const Coordinate<N, T>& coordinate) const {
        const Vector<N, T> direction = coordinate.direction * lock_.weight;
        return {direction, direction * (coordinate.position - lock_.place)};
    }

    STROBE_NOINLINE STROBE_FLATTEN void solve(Space<N, T>& space, const JointPass& pass) {
        const T& position = coordinate_.position;
        T speed = coordinate_.direction.dot(space.speed);
        T total = 0;
        const auto push = [&](const T& change) {
            total += change;
            speed += mobility_ * change;
        };
        const auto pull = [&](BoundedSpring<1, T>& spring, const T& wanted_speed, const T& goal) {
            push(spring.solve({{mass_}}, Vector<1, T>(speed - wanted_speed), Vector<1, T>(position - goal), pass)[0]);
        };
        const T below = position - lower_.place;
        const T above = upper_.place - position;
        const T push_speed = push_speed_;
        if (has_spring_ && pass.is_biased) pull(spring_, T(0), spring_rest_);
        if (has_motor_) {
            // A stop is soft, so a strong motor would drive through it. The motor's speed is therefore clamped to what
            // the stops allow.
            const T allowed = clamp(motor_speed_, -Stop<T>::top_speed(below, push_speed, pass),
                                    Stop<T>::top_speed(above, push_speed, pass));
            // The motor also sees the speed without the stops' impulses. Otherwise the motor and a stop could build up
            // opposing impulses.
            const T from_stops = mobility_ * (lower_.impulse - upper_.impulse);
            const auto is_soft = limit_spring_.is_spring();
            const T wanted = select(motor_.rate.is_spring(), T(0), select(is_soft, motor_speed_, allowed));
            pull(motor_, wanted + select(is_soft, T(0), from_stops), motor_target_);
        }
        const auto stop = [&](Stop<T>& end, const T& room, const T& opening) {
            Stop<T> soft_end = end;
            const T change = end.solve(mass_, room, opening, push_speed, pass);
            if (!has_soft_limit_) return change;
            const T soft_change =
                soft_end.solve_soft(mass_, room, opening, limit_spring_.softness(mobility_, pass.h), pass);
            end.impulse = select(limit_spring_.is_spring(), soft_end.impulse, end.impulse);
            return select(limit_spring_.is_spring(), soft_change, change);
        };
        if (has_limit_) {
            // The lower stop sees the speed without the upper stop's impulse, which is solved next. Otherwise the two
            // could build up opposing impulses.
            push(stop(lower_, below, speed + mobility_ * upper_.impulse));
            push(-stop(upper_, above, -speed));
        }
        space.push(coordinate_.direction * total);
    }

private:
    struct LockRequest {
        T weight;  ///< 1 or 0.
        T place;
    };

    bool has_limit_;
    bool has_motor_;
    bool has_spring_;
    bool has_soft_limit_;
    float push_speed_;
    Coordinate<N, T> coordinate_;
    T mobility_;
    T mass_;
    Stop<T> lower_;
    Stop<T> upper_;
    BoundedSpring<1, T> motor_;
    BoundedSpring<1, T> spring_;
    T motor_speed_;
    T motor_target_;
    T spring_rest_;
    SpringRate<T> limit_spring_;
    LockRequest lock_;
};

/// A `Freedom` with the settings in `Slot`. If `CanLock`, a coordinate with equal limits is held by a `Lock` instead,
/// which solves several axes as one block.
template <int N, class T, unsigned Slot, bool IsAngular, bool CanLock = false>
class SlotFreedom : public Freedom<N, T> {
public:
    template <int D>
    void load(const JointAxes<D, T>& source, const Vector<N, T>& /*force*/) {
        Freedom<N, T>::load(source, Slot, IsAngular ? tuning::limit_return_spin : source.push_speed, CanLock);
    }
    template <int D>
    void store(const JointAxes<D, T>& sink, Vector<N, T>& /*force*/) const {
        Freedom<N, T>::store(sink, Slot);
    }
};

/// The family of parts that `JointBatch` solves.
template <int D, class T>
struct LaneParts {
    template <int N>
    using Lock = detail::Lock<N, T>;
    template <int N, unsigned Slot>
    using Servo = detail::Servo<N, T, Slot>;
    template <unsigned Slot, bool CanLock>
    using Sliding = SlotFreedom<D, T, Slot, false, CanLock>;
    template <unsigned Slot, bool CanLock>
    using Turning = SlotFreedom<spin_axes<D>, T, Slot, true, CanLock>;
};

}  // namespace strobe::detail

#pragma once

// The parts that joints are assembled from. Each works in one `Space` of `N` dimensions: the relative velocity at the
// anchor, or the relative spin. So each is written once for both, and for 2D and 3D.

#include "core/tuning.hpp"
#include "math/gather.hpp"
#include "solver/joints/joint_pose.hpp"
#include "solver/softness.hpp"

namespace strobe::detail {

template <int N, class T>
struct Space {
    Vector<N, T> speed;
    Vector<N, T> impulse;             ///< Applied so far in this pass.
    const Symmetric<N, T>& mobility;  ///< The change in speed per unit impulse.

    void push(const Vector<N, T>& change) {
        impulse += change;
        speed += mobility * change;
    }
};

struct JointPass {
    bool is_biased;       ///< Errors are pushed out, and springs act. False when relaxing.
    Softness<> softness;  ///< Rigid and unbiased when relaxing.
    float h;
    float rate;
};

/// A batch's way to its joints' axes.
template <int D, class T>
struct JointAxes {
    const JointData<D>* joints;
    AxisData<D>* axes;
    const Indices<T>& lanes;
    float h;
    float warm_h;
    float force_share;
    float push_speed;

    [[nodiscard]] Indices<T> of_slot(unsigned slot) const {
        Indices<T> at;
        for (std::size_t lane = 0; lane < at.size(); ++lane) at[lane] = joints[lanes[lane]].axes[slot];
        return at;
    }
};

/// Holds some or all of a space's axes still. Its mass and impulse are kept in world axes whichever those are.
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
    void scale_impulse(const T& scale) { impulse_ *= scale; }

    void hold_all(const Symmetric<N, T>& mobility, const Vector<N, T>& error) {
        mass_ = mobility.inverse();
        error_ = error;
    }

    /// `axes` are orthonormal, or zero to be left out. The mass is E (E^T K E)^-1 E^T.
    template <std::size_t Count>
    void hold(const Symmetric<N, T>& mobility, const std::array<Vector<N, T>, Count>& axes, const Vector<N, T>& error) {
        constexpr int rows = static_cast<int>(Count);
        const auto axis = [&](int i) -> const Vector<N, T>& { return axes[static_cast<std::size_t>(i)]; };
        // An axis that a body's own locks all but hold would otherwise get a mass that only rounding decides.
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
        const Vector<N, T> rigid = mass_ * Vector<N, T>(space.speed + error_ * T(soft.bias_rate));
        const Vector<N, T> change = rigid * T(-soft.mass_scale) - impulse_ * T(soft.impulse_scale);
        impulse_ += change;
        space.push(change);
    }

private:
    Symmetric<N, T> mass_;
    Vector<N, T> error_;
    Vector<N, T> impulse_;
};

/// A spring of bounded force, which without stiffness or damping is a plain drive towards a speed.
template <int N, class T>
struct BoundedSpring {
    SpringRate<T> rate;
    T max_impulse;
    Vector<N, T> impulse;

    /// A joint without the spring may share a batch with one that has it, and must then get exactly nothing, even where
    /// the square of what is wanted underflows or overflows.
    static Vector<N, T> bounded(const Vector<N, T>& wanted, const T& max_impulse) {
        return select(max_impulse > T(0), clamp_length(wanted, max_impulse), Vector<N, T>::Zero());
    }

    static BoundedSpring make(const SpringRate<T>& rate, const T& max_force, float h, const Vector<N, T>& impulse) {
        const T max_impulse = max_force * T(h);
        return {rate, max_impulse, bounded(impulse, max_impulse)};
    }

    /// Returns the change in impulse. A spring's force belongs to the substep, so relaxing leaves it alone.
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

/// A motor without stiffness is a drive, and has no use for damping.
template <class T>
SpringRate<T> without_lone_damper(SpringRate<T> rate) {
    rate.damping = select(rate.is_spring(), rate.damping, T(0));
    return rate;
}

/// Pulls a whole space towards a goal, with the settings of the motor in `Slot`.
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
    }
    template <int D>
    void store(const JointAxes<D, T>& sink, Vector<N, T>& force) const {
        if (is_active_) force = spring_.impulse * T(1 / sink.h);
    }
    [[nodiscard]] bool is_active() const { return is_active_; }
    [[nodiscard]] Vector<N, T> impulse() const { return spring_.impulse; }
    void scale_impulse(const T& scale) { spring_.impulse *= scale; }

    void aim(const Symmetric<N, T>& mobility, const Vector<N, T>& error) {
        mass_ = mobility.inverse();
        error_ = error;
    }
    void solve(Space<N, T>& space, const JointPass& pass) {
        space.push(spring_.solve(mass_, space.speed, error_, pass));
    }

private:
    bool is_active_;
    BoundedSpring<N, T> spring_;
    Symmetric<N, T> mass_;
    Vector<N, T> error_;
};

/// One end of a range.
template <class T>
struct Stop {
    /// Where an absent stop is. Finite, so that no product with zero makes a NaN.
    static constexpr float far = 1e18f;

    T place;
    T impulse;

    /// `room` is the distance left, and `speed` the rate at which it grows. Returns the change in impulse.
    T solve(const T& mass, const T& room, const T& speed, const T& push_speed, const JointPass& pass) {
        const T before = impulse;
        const T mass_scale = pass.softness.mass_scale;
        const T approaching = before - mass * (speed + room * T(pass.rate));
        const T springy = (before - mass * (speed + room * T(pass.softness.bias_rate))) * mass_scale;
        // Far outside, it returns at a steady speed, yet holds any load.
        const T steady = before - mass * (speed - push_speed) * mass_scale;
        // An absent stop is solved only if another lane has one, so no speed may reach it.
        impulse = select(abs(place) < T(far), max(select(room > T(0), approaching, min(springy, steady)), T(0)), T(0));
        return impulse - before;
    }

    /// The same for a soft limit, whose force belongs to the substep.
    T solve_soft(const T& mass, const T& room, const T& speed, const Softness<T>& soft, const JointPass& pass) {
        if (!pass.is_biased) return T(0);
        const T before = impulse;
        const T bias = room * select(room > T(0), T(pass.rate), soft.bias_rate);
        impulse = select(abs(place) < T(far), max((before - mass * (speed + bias)) * soft.mass_scale, T(0)), T(0));
        return impulse - before;
    }

    /// The greatest speed towards it that `solve` would leave alone.
    static T top_speed(const T& room, const T& push_speed, const JointPass& pass) {
        return select(room > T(0), room * T(pass.rate), max(room * T(pass.softness.bias_rate), -push_speed));
    }
};

/// A coordinate that may move, with its spring, motor and limit.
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
        // A lock is soft, so a strong enough motor or spring would move the axis that it holds.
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
        const auto force = [&](const T& impulse) { return unsigned_zero(impulse * T(1 / sink.h)); };
        AxisForces<D, T> forces{T(0), T(0), T(0), T(0)};
        if (is_active())
            forces = {force(lower_.impulse), force(upper_.impulse), force(motor_.impulse[0]),
                      force(spring_.impulse[0])};
        const Indices<T> at = sink.of_slot(slot);
        if (sink.force_share < 1)
            forces.blend_with(gather<T>(sink.axes, &AxisData<D>::forces, at), T(sink.force_share));
        scatter<T>(sink.axes, &AxisData<D>::forces, at, forces);
    }

    [[nodiscard]] bool is_active() const { return has_limit_ || has_motor_ || has_spring_; }
    [[nodiscard]] Vector<N, T> impulse() const {
        return coordinate_.direction * (spring_.impulse[0] + motor_.impulse[0] + lower_.impulse - upper_.impulse);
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

    /// Where the limits are equal and a lock is to hold the coordinate: its direction, and the error along that.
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
            // A stop is soft, so a strong motor would drive through it. It asks for no more than the stops allow.
            const T allowed = clamp(motor_speed_, -Stop<T>::top_speed(below, push_speed, pass),
                                    Stop<T>::top_speed(above, push_speed, pass));
            // Nor does it brace against them: it answers the speed that there would be without them.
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
            // The lower stop must not answer a push that the upper is about to take back, or the two would brace.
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

/// A freedom that knows its slot. If `CanLock`, equal limits are left to a `Lock`, which holds several axes at once.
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

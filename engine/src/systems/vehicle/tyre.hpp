#pragma once

// One tyre and its brake, for one substep. Vectors have the part along the way that it rolls, and then that across.
//
// The tyre slips at the speed s: that of the chassis over the ground, less that of the rim along the way that it rolls.
// With the rolling speed V, its usage is u = |s / (peak_slip V)|, and up to u = 1 its force is grip u (2 - u), against
// the slip. That is the soft constraint
//
//     s = -compliance L,    compliance = peak_slip V / (grip (2 - u))
//
// which is rigid at a standstill, so nothing creeps. Beyond the peak |L| is bounded, and the compliance grows until the
// impulse is within that. The usage is taken from the substep before.

#include <strobe/vehicle_def.hpp>

#include "math/vector.hpp"

namespace strobe::detail {

struct TyreProblem {
    Vector2 speed;     ///< Of the chassis over the ground, without the tyre's impulse.
    Vector2 mobility;  ///< Of that speed.
    float rim_speed;   ///< Without the tyre's and the brake's impulses.
    float rim_mobility;
    float rolling_speed;
    float grip;         ///< The friction times the normal impulse.
    float max_brake;    ///< As an impulse at the rim.
    Vector2 last_slip;  ///< s / V.
};

struct TyreImpulses {
    Vector2 ground;  ///< On the chassis. The rim gets the opposite of the first.
    float brake;     ///< On the rim.
};

class TyreSolver {
public:
    TyreSolver(const Tyre& tyre, const TyreProblem& problem)
        : problem_(problem), peaks_(tyre.longitudinal.peak_slip, tyre.lateral.peak_slip) {
        const Vector2 usage = problem.last_slip.cwiseQuotient(peaks_);
        const float size = length(usage);
        compliance_ = peaks_ * (problem.rolling_speed * inverse_or_zero(problem.grip * (2 - min(size, 1.0f))));
        bound_ = problem.grip;
        if (size <= 1) return;
        const float lengthwise = square(usage[0] / size);
        const float sliding =
            tyre.longitudinal.sliding_grip * lengthwise + tyre.lateral.sliding_grip * (1 - lengthwise);
        const float past_peak = min((size - 1) / 3, 1.0f);
        bound_ *= 1 - (1 - sliding) * square(past_peak) * (3 - 2 * past_peak);
    }

    /// The brake either holds the rim still, or slips at its bound.
    [[nodiscard]] TyreImpulses solve() const {
        const TyreProblem& p = problem_;
        float holding = -p.rim_speed / p.rim_mobility;
        // A wheel that rolls has more momentum than the brake and the tyre together can take.
        if (abs(holding) <= p.max_brake + bound_) {
            const Vector2 held = impulse_for(p.speed, p.mobility);
            holding += held[0];
            if (abs(holding) <= p.max_brake) return {held, holding};
        }
        const float brake = holding > 0 ? p.max_brake : -p.max_brake;
        const Vector2 rim(p.rim_speed + brake * p.rim_mobility, 0);
        return {impulse_for(p.speed - rim, p.mobility + Vector2(p.rim_mobility, 0)), brake};
    }

private:
    /// L = -s / (mobility + compliance + x peak_slip), with the least x >= 0 that keeps it within the bound. 1 / |L| is
    /// nearly linear in x, so Newton's method needs few steps.
    [[nodiscard]] Vector2 impulse_for(const Vector2& slip, const Vector2& mobility) const {
        if (!(bound_ > 0)) return Vector2::Zero();
        Vector2 give = mobility + compliance_;
        const auto over_give = [&](const Vector2& v) {
            return Vector2(v[0] * inverse_or_zero(give[0]), v[1] * inverse_or_zero(give[1]));
        };
        Vector2 impulse = -over_give(slip);
        for (int i = 0; i < 2 && length_squared(impulse) > square(bound_); ++i) {
            const float size = length(impulse);
            const Vector2 direction = impulse / size;
            give += peaks_ *
                    ((size / bound_ - 1) * inverse_or_zero(direction.cwiseProduct(direction).dot(over_give(peaks_))));
            impulse = -over_give(slip);
        }
        return clamp_length(impulse, bound_);
    }

    const TyreProblem& problem_;
    Vector2 peaks_;
    Vector2 compliance_;
    float bound_;
};

}  // namespace strobe::detail

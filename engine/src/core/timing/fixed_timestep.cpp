#include <strobe/fixed_timestep.hpp>

#include <algorithm>
#include <cmath>

#include "core/float_mode.hpp"
#include "core/tuning.hpp"

namespace strobe {

FixedTimestep::FixedTimestep(const FixedTimestepDef& def) {
    if (def.dt >= detail::tuning::min_dt && def.dt <= detail::tuning::max_dt) def_.dt = def.dt;
    def_.max_steps = std::max(def.max_steps, 1);
}

int FixedTimestep::advance(double seconds) {
    return detail::in_engine_mode([&] {
        const auto dt = static_cast<double>(def_.dt);
        constexpr double longest_frame = 1e100;  // So that the count of steps cannot overflow.
        if (seconds > 0 && std::isfinite(seconds)) owed_ += std::min(seconds, longest_frame);
        // 1/60 as a double is a little under 1/60 as a float, and must still make a step.
        constexpr double rounding = 1e-6;
        const double due = std::floor(owed_ / dt + rounding);
        steps_ = static_cast<int>(std::min(due, static_cast<double>(def_.max_steps)));
        dropped_ = (due - steps_) * dt;
        owed_ = std::clamp(owed_ - due * dt, 0.0, dt);
        return steps_;
    });
}

float FixedTimestep::fraction() const {
    return detail::in_engine_mode([&] { return static_cast<float>(owed_ / static_cast<double>(def_.dt)); });
}

}  // namespace strobe

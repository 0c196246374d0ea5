#pragma once

#include "core/tuning/vehicles.hpp"
#include "state/state.hpp"
#include "systems/vehicle/vehicle_setup.hpp"

namespace strobe::detail {

struct WheelTuning {
    float preload;
    float stiffness;
    float damping;
    float bump_travel;
    float droop_travel;
    float rim_mass;     ///< Its inertia over the square of its radius.
    float brake_force;  ///< At the rim.
};

/// What a vehicle's def leaves out, for its chassis and gravity as they are now.
///
/// A rigid chassis on equal springs loads a wheel at p with W (1 / n + (c - p_mean) . S^-1 (p - p_mean)), where c is
/// the centre of mass and S the sum of (p - p_mean)(p - p_mean)^T, all seen from above. Those loads balance its weight.
template <int D>
class VehicleTuning {
public:
    VehicleTuning(const VehicleSetup<D>& setup, const Bodies<D>& bodies, Index chassis, const Settings<D>& settings)
        : setup_(&setup),
          mass_(bodies.dynamics[chassis].mass.mass),
          gravity_(length(settings.gravity) * abs(bodies.dynamics[chassis].gravity_scale)) {
        has_weight_ = gravity_ > 0;
        if (!has_weight_) gravity_ = settings.tolerances.least_gravity;
        for (const auto& mount : setup.mounts) mean_ += Vector2(mount.ahead, mount.left) / count();
        // Wheels that are all in line cannot balance across it.
        auto spread = Symmetric<2>::diagonal(Vector2::Constant(square(setup.wheels[0].radius / 10)));
        for (std::size_t i = 0; i < setup.mounts.size(); ++i)
            spread = spread + Symmetric<2>::from([&](int j, int k) { return offset_of(i)[j] * offset_of(i)[k]; });
        Vector2 center(setup.forward.dot(bodies[chassis].local_center), 0);
        if constexpr (D == 3) center[1] = setup.axle.dot(bodies[chassis].local_center);
        load_slope_ = spread.inverse() * Vector2(center - mean_);
        for (std::size_t i = 0; i < setup.mounts.size(); ++i) share_sum_ += raw_share(i);
        for (std::size_t i = 0; i < setup.mounts.size(); ++i)
            levers_ += (offset_of(i) + mean_ - center).cwiseAbs() * (raw_share(i) / share_sum_);
    }

    [[nodiscard]] float mass() const { return mass_; }
    [[nodiscard]] float gravity() const { return gravity_; }
    [[nodiscard]] float weight() const { return mass_ * gravity_; }
    /// The mean distance of the loads from the centre of mass, lengthwise and across, which resists tipping.
    [[nodiscard]] const Vector2& levers() const { return levers_; }

    [[nodiscard]] WheelTuning wheel(std::size_t i) const {
        const WheelDef<D>& def = setup_->wheels[i];
        const Suspension& suspension = def.suspension;
        const float share = raw_share(i) / share_sum_;
        // A wheel that carries nothing at rest must still carry its part on a bump.
        const float carried = mass_ * max(share, 0.3f / count());
        const float preload = suspension.preload.value_or(has_weight_ ? weight() * share : 0);
        const float stiffness = suspension.stiffness.value_or(carried * gravity_ / (tuning::spring_sag * def.radius));
        return {preload,
                stiffness,
                2 * suspension.damping_ratio * sqrt(stiffness) * sqrt(carried),
                suspension.bump_travel.value_or(tuning::bump_travel * def.radius),
                suspension.droop_travel.value_or(min(preload * inverse_or_zero(stiffness), 4 * def.radius)),
                def.inertia ? *def.inertia / square(def.radius) : tuning::rim_share * carried,
                def.brake_torque ? *def.brake_torque / def.radius : tuning::brake_strength * carried * gravity_};
    }

    [[nodiscard]] float engine_torque() const {
        return setup_->def.engine.max_torque.value_or(tuning::first_gear_push * weight() * setup_->driven_radius /
                                                      setup_->gear_ratios[0]);
    }
    [[nodiscard]] float engine_inertia() const {
        const EngineDef& engine = setup_->def.engine;
        return engine.inertia.value_or(engine_torque() * tuning::rev_time / (engine.max_speed - engine.idle_speed));
    }

private:
    [[nodiscard]] float count() const { return static_cast<float>(setup_->mounts.size()); }
    [[nodiscard]] Vector2 offset_of(std::size_t i) const {
        return Vector2(setup_->mounts[i].ahead, setup_->mounts[i].left) - mean_;
    }
    /// No wheel can pull the chassis down.
    [[nodiscard]] float raw_share(std::size_t i) const {
        return max(1 / count() + load_slope_.dot(offset_of(i)), 1e-4f);
    }

    const VehicleSetup<D>* setup_;
    float mass_;
    float gravity_;
    bool has_weight_;
    Vector2 mean_ = Vector2::Zero();
    Vector2 load_slope_;
    float share_sum_ = 0;
    Vector2 levers_ = Vector2::Zero();
};

}  // namespace strobe::detail

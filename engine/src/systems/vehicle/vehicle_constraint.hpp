#pragma once

#include <span>

#include "solver/external.hpp"
#include "systems/vehicle/drivetrain.hpp"
#include "systems/vehicle/wheel_rows.hpp"

namespace strobe::detail {

/// One vehicle within a step, in the notation of softness.hpp.
///
/// The two wheels of an axle are solved from the same velocities, each with the mobility that it has when the other
/// pushes too. Solving them in turn would favour one side, and the vehicle would not run straight.
template <int D>
class VehicleConstraint final : public ExternalConstraint<D> {
public:
    /// `wheels` is room for them, and has their records. `speed` is forwards over the ground.
    VehicleConstraint(const State<D>& state, VehicleRecord<D>& vehicle, std::span<WheelRows<D>> wheels, float speed,
                      float dt);

    void prepare(const Substep<D>& step, const BodyPlaces<D>& places) override;
    void warm_start(const Substep<D>& step) override;
    void solve(const Substep<D>& step) override;
    void relax(const Substep<D>& step) override;
    void store(const Substep<D>& step) override;

private:
    using Axle = typename VehicleSetup<D>::Axle;

    void prepare_wheel(WheelRows<D>& wheel, std::size_t number, const Substep<D>& step, const BodyPlaces<D>& places);
    void share_mobility(const Axle& axle);
    void drive(const Substep<D>& step);
    /// Shares the driven wheels' grip out by the differential, and returns how much of it they can use.
    float weigh_driven_wheels();
    void solve_suspension(const Axle& axle, const Substep<D>& step, PackedMotion<D>& velocity);
    void solve_bump_stops(const Axle& axle, const Substep<D>& step, bool is_biased, PackedMotion<D>& velocity);
    void solve_tyres(const Axle& axle, const Substep<D>& step, PackedMotion<D>& velocity);
    [[nodiscard]] float brake_limit(const WheelRows<D>& wheel, float h) const;
    void limit_skid(const Substep<D>& step, PackedMotion<D>& velocity) const;
    void steer_tracks(const Substep<D>& step);
    void push_tracks(float impulse);
    void balance(const Substep<D>& step, PackedMotion<D>& packed) const;
    void turn_wheels(const Substep<D>& step);

    const State<D>& state_;
    VehicleRecord<D>& vehicle_;
    const VehicleSetup<D>& setup_;
    std::span<WheelRows<D>> wheels_;
    float speed_;
    VehicleTuning<D> tuning_;
    Drivetrain<D> drivetrain_;
    BodyPlace<D> chassis_{};
    Spin<D> spin_per_momentum_;      ///< Of the chassis, for a unit of angular impulse about the axles.
    std::array<Spinner, 2> tracks_;  ///< Left and right.
    float track_impulse_ = 0;
};

}  // namespace strobe::detail

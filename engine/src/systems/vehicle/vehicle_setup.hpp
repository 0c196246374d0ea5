#pragma once

#include <strobe/vehicle.hpp>

#include <vector>

#include "core/index.hpp"
#include "core/tuning.hpp"
#include "math/transform.hpp"

namespace strobe::detail {

/// A vehicle's def, which it owns, and what follows from that alone. It never changes, so snapshots share it.
template <int D>
struct VehicleSetup {
    /// Where a wheel is, in the chassis's frame.
    struct Mount {
        Vector<D> position;
        float ahead;  ///< Along `forward`.
        float left;   ///< Along `axle`. 0 in 2D.
    };
    /// Two wheels that mirror each other, or one that is alone.
    struct Axle {
        std::array<Index, 2> wheels;
        Index count;
    };

    /// `given` must be valid.
    VehicleSetup(const VehicleDef<D>& given, const Tolerances& tolerances);
    VehicleSetup(const VehicleSetup&) = delete;
    VehicleSetup& operator=(const VehicleSetup&) = delete;

    [[nodiscard]] int gear_count() const { return static_cast<int>(gear_ratios.size()); }
    /// Negative in reverse, and 0 in neutral.
    [[nodiscard]] float ratio_of(int gear) const {
        if (gear > 0) return gear_ratios[static_cast<std::size_t>(gear - 1)];
        return gear < 0 ? -def.gearbox.reverse_ratio.value_or(gear_ratios[0]) : 0;
    }
    /// The share of its greatest torque that the engine gives, at that share of its range of speed.
    [[nodiscard]] float torque_share(float speed_share) const;
    /// A wheel's rotation in the chassis's frame.
    [[nodiscard]] Rotor<D> wheel_rotation(float steer, float angle) const;
    [[nodiscard]] float wheel_width(std::size_t wheel) const {
        return wheels[wheel].width.value_or(0.6f * wheels[wheel].radius);
    }
    [[nodiscard]] Shape<D> wheel_shape(std::size_t wheel) const;

    std::vector<WheelDef<D>> wheels;
    std::vector<float> torque_curve;
    std::vector<float> given_ratios;
    VehicleDef<D> def;  ///< Its spans are of the above, and its body is null.

    // Unit vectors in the chassis's frame.
    Vector<D> forward;
    Vector<D> up;
    Spin<D> axle;  ///< About which a wheel turns as it rolls forwards. In 3D it points to the left.
    Rotor<D> shape_rotation = Rotor<D>::identity();  ///< Turns a `wheel_shape` onto its axle.

    std::vector<Mount> mounts;
    std::vector<Axle> axles;
    std::vector<float> gear_ratios;
    Index driven_count = 0;
    float driven_radius = 0;  ///< The mean.
    float middle_left = 0;    ///< Of all the wheels.
    float track_lever = 0;    ///< The difference of the tracks' speeds for each rad/s of turning.
    float pivot_ahead = 0;    ///< Where the wheels that do not steer are, on average.
    float wheelbase = 0;      ///< From there to the wheel that steers most.
    float greatest_steer = 0;
    float reach = 0;  ///< From the chassis's origin to the farthest point of a wheel at its given position.
    bool balances = false;

private:
    [[nodiscard]] float scrub() const;
    void find_axles();
    void find_steering();
    void find_gears(const Tolerances& tolerances);
};

}  // namespace strobe::detail

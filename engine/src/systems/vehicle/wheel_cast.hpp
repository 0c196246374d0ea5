#pragma once

#include "systems/vehicle/vehicle_tuning.hpp"
#include "systems/vehicle/vehicles.hpp"
#include "topology/contact_rules.hpp"

namespace strobe::detail {

/// As `WheelGround::digest`. 0 if the collider is stale or disabled.
template <int D>
std::uint64_t digest_of_ground(const State<D>& state, const Handle& collider);

/// Finds the ground under the wheels of one vehicle. It changes nothing, so any thread may use one.
template <int D>
class WheelCaster {
public:
    WheelCaster(const State<D>& state, const ContactRules<D>& rules, const VehicleRecord<D>& vehicle);

    /// It looks as far as the wheel can come in `dt`.
    [[nodiscard]] WheelGround<D> cast(std::size_t wheel, const WheelTuning& tuning, float steer, float dt) const;

private:
    template <class Cast>
    [[nodiscard]] WheelGround<D> first_ground(const Cast& cast, std::size_t wheel) const;
    [[nodiscard]] bool bears(Index collider, const Vector<D>& normal) const;

    const State<D>& state_;
    const ContactRules<D>& rules_;
    const VehicleSetup<D>& setup_;
    Index body_;
    const BodyRecord<D>& chassis_;
    Vector<D> up_;
    Filter filter_;
};

}  // namespace strobe::detail

#pragma once

#include "query/query_casts.hpp"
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
    static constexpr std::size_t wheels_at_once = 4;

    /// It looks as far as the wheels can come in `dt`.
    WheelCaster(const State<D>& state, const ContactRules<D>& rules, const VehicleRecord<D>& vehicle,
                const VehicleTuning<D>& tuning, float dt);

    /// For as many wheels from `first` on as have a `steer` angle, which is at most `wheels_at_once`.
    [[nodiscard]] std::array<WheelGround<D>, wheels_at_once> cast(std::size_t first,
                                                                  std::span<const float> steer) const;

private:
    /// The way of the wheel's centre, from its bump stop down, in the chassis's frame.
    [[nodiscard]] Segment<D> path_of(std::size_t wheel) const;
    [[nodiscard]] WheelGround<D> ground_of_ray(const Candidates<D>& candidates, std::size_t wheel,
                                               const Segment<D>& ray, const std::optional<CastImpact<D>>& first) const;
    [[nodiscard]] WheelGround<D> cast_shape(const Candidates<D>& candidates, std::size_t wheel, float steer) const;
    template <class Cast>
    [[nodiscard]] std::optional<CastImpact<D>> next_ground(const Cast& cast, Index refused) const;
    [[nodiscard]] WheelGround<D> ground_at(const std::optional<CastImpact<D>>& hit, std::size_t wheel) const;
    [[nodiscard]] bool bears(const CastImpact<D>& hit) const;

    const State<D>& state_;
    const ContactRules<D>& rules_;
    const VehicleSetup<D>& setup_;
    const VehicleTuning<D>& tuning_;
    float dt_;
    Index body_;
    const BodyRecord<D>& chassis_;
    Vector<D> up_;
    Motion<D> velocity_;  ///< In the chassis's axes.
    Filter filter_;
};

}  // namespace strobe::detail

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

    /// The new ground of at most `wheels_at_once` wheels, which are numbered from `first` on.
    [[nodiscard]] std::array<WheelGround<D>, wheels_at_once> cast(std::size_t first,
                                                                  std::span<const WheelRecord<D>* const> wheels) const;

private:
    struct Wheel {
        std::size_t number;
        const WheelRecord<D>& record;
        const Candidates<D>& candidates;
    };

    /// The way of the wheel's centre, from its bump stop down, in the chassis's frame.
    [[nodiscard]] Segment<D> path_of(std::size_t wheel) const;
    [[nodiscard]] WheelGround<D> ground_of_ray(const Wheel& wheel, const Segment<D>& ray,
                                               const std::optional<CastImpact<D>>& first) const;
    [[nodiscard]] WheelGround<D> cast_shape(const Wheel& wheel) const;
    /// `first` is the cast's first impact.
    template <class Cast>
    [[nodiscard]] WheelGround<D> first_ground(const Wheel& wheel, const Cast& cast,
                                              const std::optional<CastImpact<D>>& first) const;
    [[nodiscard]] bool bears(const Wheel& wheel, const CastImpact<D>& hit) const;
    [[nodiscard]] bool comes_from_above(const Wheel& wheel, const CastImpact<D>& hit) const;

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

#pragma once

#include "core/containers/marks.hpp"
#include "systems/system.hpp"
#include "systems/vehicle/steering.hpp"
#include "systems/vehicle/vehicle_constraint.hpp"

namespace strobe::detail {

/// Wheels make no pairs. So each step links a chassis to the dynamic bodies that it stands on, and checks that the
/// ground of each sleeping one is as it was.
template <int D>
class VehicleSystem : public System<D> {
public:
    using Tables = VehicleTables<D>;
    static constexpr Stage stage = Stage::Vehicles;

    VehicleSystem(State<D>& state, Tables& tables, const ContactRules<D>& rules, Memory& memory)
        : state_(state),
          vehicles_(tables.vehicles),
          rules_(rules),
          awake_(memory),
          listed_(memory),
          wheels_(memory),
          constraints_(memory) {}

    [[nodiscard]] bool is_active() const { return vehicles_.slots.count() > 0; }

    void before_solve(const SystemStep<D>& step);
    void add_constraints(const SystemStep<D>& step);
    void after_solve(const SystemStep<D>& step);

    void count_entities(EntityStats& entities) const { entities.vehicles = vehicles_.slots.count(); }
    void before_destroy(Index body) {
        if (vehicles_.on_body(body) != no_index) vehicles_.remove(vehicles_.on_body(body));
    }

private:
    /// The last that was asked for. Most wheels are on the same collider.
    struct KnownDigest {
        Handle collider{};
        std::uint64_t digest = 0;
    };

    [[nodiscard]] std::uint64_t digest_of(const Handle& collider);
    /// Wakes a sleeping vehicle if the ground under any wheel moves or has changed, or if other ground has come.
    void check_ground(Index vehicle);
    [[nodiscard]] bool has_visitor(const VehicleRecord<D>& record);
    [[nodiscard]] Handling handling_of(Index vehicle, float gravity) const;
    void steer_and_cast(Index vehicle, float dt);
    void join_ground(Index vehicle);

    State<D>& state_;
    Vehicles<D>& vehicles_;
    const ContactRules<D>& rules_;
    KnownDigest known_;
    /// Around the colliders at rest that were made or moved since the last step. Found when it is first needed.
    std::optional<Aabb<D>> placed_;
    Array<Index> awake_;
    Marks listed_;  ///< Those of `awake_`.
    Array<WheelRows<D>> wheels_;
    Array<VehicleConstraint<D>> constraints_;
};

}  // namespace strobe::detail

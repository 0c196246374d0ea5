#pragma once

#include "collision/surroundings.hpp"
#include "spatial/broad_phase.hpp"
#include "state/colliders.hpp"

namespace strobe::detail {

/// The colliders that may form a seam with one that is not dynamic: for a static collider all static ones, and for a
/// kinematic one the others of its body. Only solid ones that pass `accept(collider)` count. Making it costs nothing.
template <int D, class Accept>
class Seams final : public Surroundings<D> {
public:
    Seams(const Bodies<D>& bodies, const Colliders<D>& colliders, const BroadPhase<D>& broad_phase, Index collider,
          const Accept& accept)
        : bodies_(bodies), colliders_(colliders), broad_phase_(broad_phase), collider_(collider), accept_(accept) {}

    [[nodiscard]] bool covers(const SeamProbe<D>& probe) const override {
        was_asked_ = true;
        const ColliderRecord<D>& own = colliders_[collider_];
        bool is_covered = false;
        const auto test = [&](Index other) {
            const ColliderRecord<D>& record = colliders_[other];
            is_covered = is_covered ||
                         (other != collider_ && !record.is_sensor &&
                          detail::covers(record.geometry, probe.moved(record.world_pose.to_local(own.world_pose))) &&
                          accept_(other));
        };
        const BodyType type = bodies_[own.body].type;
        if (type == BodyType::Static) broad_phase_.tree(Layer::Static).query(probe.moved(own.world_pose).box(), test);
        if (type == BodyType::Kinematic) colliders_.for_each_of(bodies_[own.body], test);
        return is_covered;
    }

    /// Whether anything so far has depended on the neighbours.
    [[nodiscard]] bool was_asked() const { return was_asked_; }

private:
    const Bodies<D>& bodies_;
    const Colliders<D>& colliders_;
    const BroadPhase<D>& broad_phase_;
    Index collider_;
    Accept accept_;
    mutable bool was_asked_ = false;
};

}  // namespace strobe::detail

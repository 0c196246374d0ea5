#pragma once

#include "collision/composite/surroundings.hpp"
#include "spatial/broad_phase.hpp"
#include "state/colliders.hpp"

namespace strobe::detail {

/// The colliders that may form a seam with one: for a static collider all static ones, and else the others of its body.
/// Only solid ones that pass `accept(collider)` count. Making it costs nothing.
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
        const Aabb<D> box = world_box(own.world_pose.position, probe.moved(own.world_pose.turn_alone()).box());
        const BodyRecord<D>& body = bodies_[own.body];
        if (body.type == BodyType::Static) {
            broad_phase_.tree(Layer::Static).query(box, test);
        } else if (body.collider_count <= tuning::few_colliders) {
            colliders_.for_each_of(body, [&](Index other) {
                if (broad_phase_.boxes()[other].overlaps(box)) test(other);
            });
        } else {
            const Layer layer = bodies_.awake.contains(own.body) ? Layer::Awake : Layer::Asleep;
            broad_phase_.tree(layer).query(box, [&](Index other) {
                if (colliders_[other].body == own.body) test(other);
            });
        }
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

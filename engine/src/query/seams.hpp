#pragma once

#include "collision/surroundings.hpp"
#include "state/state.hpp"

namespace strobe::detail {

/// The colliders that may form a seam with one that is not dynamic: for a static collider all static ones, and for a
/// kinematic one the others of its body. Only solid ones that pass `accept(collider)` count. Making it costs nothing.
template <int D, class Accept>
class Seams final : public Surroundings<D> {
public:
    Seams(const State<D>& state, Index collider, const Accept& accept)
        : state_(state), collider_(collider), accept_(accept) {}

    [[nodiscard]] bool covers(const SeamProbe<D>& probe) const override {
        was_asked_ = true;
        const ColliderRecord<D>& own = state_.colliders[collider_];
        bool is_covered = false;
        const auto test = [&](Index other) {
            const ColliderRecord<D>& record = state_.colliders[other];
            is_covered = is_covered ||
                         (other != collider_ && !record.is_sensor &&
                          detail::covers(record.geometry, probe.moved(record.world_pose.to_local(own.world_pose))) &&
                          accept_(other));
        };
        const BodyType type = state_.bodies[own.body].type;
        if (type == BodyType::Static)
            state_.broad_phase.tree(Layer::Static).query(probe.moved(own.world_pose).box(), test);
        if (type == BodyType::Kinematic) state_.for_each_collider(own.body, test);
        return is_covered;
    }

    /// Whether anything so far has depended on the neighbours.
    [[nodiscard]] bool was_asked() const { return was_asked_; }

private:
    const State<D>& state_;
    Index collider_;
    Accept accept_;
    mutable bool was_asked_ = false;
};

}  // namespace strobe::detail

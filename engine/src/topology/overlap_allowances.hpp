#pragma once

#include "core/containers/array.hpp"
#include "topology/contact_pair.hpp"

namespace strobe::detail {

/// The sides of colliders that let other bodies in before the solver stops them. Systems list them afresh in each step.
template <int D>
class OverlapAllowances {
public:
    struct Allowance {
        Index collider;
        Vector<D> inward;    ///< A unit vector in world axes.
        float least_cosine;  ///< It holds for contacts whose normal, into the collider, is this near to `inward`.
        float depth;
    };

    explicit OverlapAllowances(Memory& memory) : all_(memory), place_by_collider_(memory) {}

    void clear() { all_.clear(); }
    void add(const Allowance& allowance) {
        place_by_collider_.grow_to(allowance.collider + 1, 0);
        place_by_collider_[allowance.collider] = all_.size();
        all_.push_back(allowance);
    }

    /// How far b may move into a.
    [[nodiscard]] float depth_for(const ContactPair<D>& pair) const {
        if (pair.a >= place_by_collider_.size() || place_by_collider_[pair.a] >= all_.size()) return 0;
        const Allowance& allowance = all_[place_by_collider_[pair.a]];
        if (allowance.collider != pair.a) return 0;
        const Vector<D> normal = -(pair.pose_a.rotation * pair.manifold.normal);
        return normal.dot(allowance.inward) >= allowance.least_cosine ? allowance.depth : 0;
    }

private:
    Array<Allowance> all_;
    Array<Index> place_by_collider_;  ///< Stale, unless `all_` leads back.
};

}  // namespace strobe::detail

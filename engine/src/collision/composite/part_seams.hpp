#pragma once

#include "collision/composite/surroundings.hpp"
#include "shapes/composites/convex_parts.hpp"

namespace strobe::detail {

/// What surrounds one part of a shape: its other parts, and the `outer` surroundings of the whole, which may be null.
template <int D>
class PartSeams final : public Surroundings<D> {
public:
    PartSeams(const Geometry<D>& whole, const ConvexPart<D>& part, const Surroundings<D>* outer)
        : whole_(whole), part_(part), outer_(outer) {}

    /// Null if there is nothing around the part.
    [[nodiscard]] const Surroundings<D>* get() const { return is_composite(whole_) ? this : outer_; }

    [[nodiscard]] bool covers(const SeamProbe<D>& own) const override {
        const SeamProbe<D> probe = own.moved(part_.pose);
        bool is_covered = false;
        for_each_neighbor_part(whole_, part_, probe.box(), [&](const ConvexPart<D>& other) {
            is_covered = is_covered || detail::covers(other.geometry, probe.seen_from(other.pose));
        });
        return is_covered || (outer_ != nullptr && outer_->covers(probe));
    }

private:
    const Geometry<D>& whole_;
    const ConvexPart<D>& part_;
    const Surroundings<D>* outer_;
};

}  // namespace strobe::detail

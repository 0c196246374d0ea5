#pragma once

#include "math/convert.hpp"

namespace strobe::detail {

/// The place that the game measures its `Position`s from. No result depends on it.
template <int D>
struct Origin {
    WorldPoint<D> point = WorldPoint<D>::zero();

    [[nodiscard]] WorldPoint<D> to_world(const Position<D>& position) const { return point + to_engine(position); }
    [[nodiscard]] WorldTransform<D> to_world(const Pose<D>& pose) const {
        return {to_world(pose.position), to_unit_engine(pose.rotation)};
    }
    [[nodiscard]] Position<D> to_game(const WorldPoint<D>& place) const { return to_public(place - point); }
    [[nodiscard]] Pose<D> to_game(const WorldTransform<D>& pose) const { return to_public(pose.from(point)); }
};

}  // namespace strobe::detail

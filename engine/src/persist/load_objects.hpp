#pragma once

#include <optional>

#include "persist/load_checks.hpp"
#include "persist/world_rows.hpp"

namespace strobe::detail {

/// Fills a new state with the settings, bodies, colliders, joints and systems of `rows`, which are checked as a
/// game's arguments would be. They take no part in the simulation until their caches are loaded or rebuilt.
template <int D>
std::optional<Error> load_objects(const WorldRows<D>& rows, const ShapeLibrary<D>* known_shapes, WorldState<D>& state);

/// Replaces the state's events.
template <int D>
void load_events(const WorldRows<D>& rows, WorldState<D>& state);

/// The indices below an end, of which each must be claimed once.
class IndexClaims {
public:
    explicit IndexClaims(std::size_t end) : is_claimed_(end) {}

    bool claim(Index index) {
        if (index >= is_claimed_.size() || is_claimed_[index]) return false;
        is_claimed_[index] = true;
        return true;
    }
    bool claim_all(std::span<const Index> indices) {
        return std::ranges::all_of(indices, [&](Index index) { return claim(index); });
    }

private:
    std::vector<bool> is_claimed_;
};

}  // namespace strobe::detail

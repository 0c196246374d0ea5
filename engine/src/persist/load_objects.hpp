#pragma once

#include <optional>

#include "persist/format/numbers.hpp"
#include "persist/world_rows.hpp"

namespace strobe::detail {

/// Fills a new state with the settings, bodies, colliders, joints and characters of `rows`, which are checked as a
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

/// Whether each of its numbers is within `limit` of zero.
bool is_bounded(const auto& value, float limit) {
    bool is_within = true;
    for_each_number(value, [&]<class Number>(const Number& number) {
        if constexpr (std::is_floating_point_v<Number>) is_within &= std::abs(number) <= static_cast<Number>(limit);
    });
    return is_within;
}

inline constexpr float greatest_float = std::numeric_limits<float>::max();

/// For a rotation or a normal that the engine has made, which is not normalised again.
inline bool is_unit(float norm_squared) {
    return abs(norm_squared - 1) < 1e-3f;
}

}  // namespace strobe::detail

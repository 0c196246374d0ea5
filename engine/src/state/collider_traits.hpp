#pragma once

#include <strobe/collider.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <optional>

#include "core/hasher.hpp"
#include "math/convert.hpp"

namespace strobe::detail {

/// The settings that most of a level's colliders have in common, and so share one copy of.
template <int D>
struct ColliderTraits {
    Material<D> material;
    Vector<D> one_way = Vector<D>::Zero();
    float density = 0;
    Filter filter;

    void set_one_way(const std::optional<Vec<D>>& direction) { one_way = to_engine(direction.value_or(Vec<D>{})); }
};

/// Their bits, since even the sign of a zero is in the world's hash.
template <int D>
struct TraitsIdentity {
    using Words = std::array<std::uint64_t, 9>;

    static Words of(const ColliderTraits<D>& traits) {
        const auto& [material, one_way, density, filter] = traits;
        const auto& [friction, restitution, rolling, belt, friction_mix, restitution_mix, id, static_friction] =
            material;
        const auto word = [](auto high, auto low) {
            return std::uint64_t{std::bit_cast<std::uint32_t>(high)} << 32U | std::bit_cast<std::uint32_t>(low);
        };
        const auto mixes = static_cast<unsigned>(friction_mix) << 8U | static_cast<unsigned>(restitution_mix);
        return {filter.category,
                filter.mask,
                word(filter.group, id),
                word(friction, static_friction),
                word(restitution, rolling),
                word(density, mixes),
                word(belt[0], one_way[0]),
                word(belt[1], one_way[1]),
                word(belt[D - 1], one_way[D - 1])};
    }
    static std::uint64_t hash(const Words& words) {
        std::uint64_t sum = 0;
        for (std::size_t i = 0; i < words.size(); ++i) sum += hash_of_item(i, words[i]);
        return sum;
    }
};

}  // namespace strobe::detail

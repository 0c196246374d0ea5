#pragma once

/// @file
/// Handles to the objects of a world.

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace strobe {

namespace detail {
struct BodyTag;
struct ColliderTag;
struct JointTag;
struct CharacterTag;
struct VehicleTag;
struct RagdollTag;
}  // namespace detail

/// Names one object of one world. Null by default, and stale once the object is destroyed. The same calls in
/// the same order give the same ids. It can be the key of a `std::map` or a `std::unordered_map`.
template <class Kind>
struct Id {
    std::uint32_t index = 0;       ///< The object's slot: small, and reused after the object is destroyed.
    std::uint32_t generation = 0;  ///< Tells the slot's occupants apart. 0 in a null id.
    std::uint32_t tag = 0;         ///< The world's `WorldDef::tag`.

    /// False for a null id. `World::contains` tells whether the object still exists.
    constexpr explicit operator bool() const { return generation != 0; }
    friend constexpr auto operator<=>(const Id&, const Id&) = default;  // NOLINT(modernize-use-nullptr): misfires
};

/// @{
/// An `Id` of one kind of object, which converts to no other kind.
using BodyId = Id<detail::BodyTag>;
using ColliderId = Id<detail::ColliderTag>;
using JointId = Id<detail::JointTag>;
using CharacterId = Id<detail::CharacterTag>;
using VehicleId = Id<detail::VehicleTag>;
using RagdollId = Id<detail::RagdollTag>;
/// @}

}  // namespace strobe

/// @cond
template <class Kind>
struct std::hash<strobe::Id<Kind>> {  // NOLINT(bugprone-std-namespace-modification)
    std::size_t operator()(const strobe::Id<Kind>& id) const noexcept {
        const std::uint64_t history = id.generation ^ (std::uint64_t{id.tag} << 16U);
        return std::hash<std::uint64_t>{}((history << 32U) | id.index);
    }
};
/// @endcond

#pragma once

#include <strobe/collider.hpp>
#include <strobe/events.hpp>

#include <cstdint>

#include "core/containers/bit_set.hpp"
#include "core/containers/interned.hpp"
#include "core/containers/names.hpp"
#include "core/containers/slots.hpp"
#include "math/convert.hpp"
#include "shapes/part_materials.hpp"
#include "shapes/shape.hpp"
#include "state/assets.hpp"
#include "state/bodies.hpp"
#include "state/collider_traits.hpp"
#include "state/fluids.hpp"
#include "state/leeway.hpp"

namespace strobe::detail {

inline bool passes(const Filter& a, const Filter& b) {
    if (a.group != 0 && a.group == b.group) return a.group > 0;
    return (a.category & b.mask) != 0 && (b.category & a.mask) != 0;
}

template <int D>
struct alignas(D == 3 ? cache_line : alignof(double)) ColliderRecord {
    /// The `offset` of one that lies at its body's origin, unturned.
    static constexpr Index no_offset = 0;

    Geometry<D> geometry;  ///< Of its asset.
    Index body;
    Index next = no_index;      ///< Of the same body.
    Index previous = no_index;  ///< For the first, the last.
    Index offset = no_offset;   ///< Into `Colliders::offsets`.
    Index traits = 0;           ///< Into `Colliders::traits`, which always has the defaults there.
    bool is_sensor = false;
    bool is_one_way = false;
    bool has_events = true;
    bool edits_contacts = false;
    WorldTransform<D> world_pose = WorldTransform<D>::identity();
    float core_reach = 0;  ///< From the body's centre to the farthest point of the core.
    float inner_radius = 0;
    float highest_crest = 0;  ///< How far a fluid's waves reach beyond its shape.
    Name name;
    std::uint64_t user_data = 0;

    void fields(auto& archive, const Transform<D>& local_pose, const ColliderTraits<D>& own) const {
        const auto& [material, one_way, density, filter] = own;
        archive("body", body);
        archive("pose", local_pose.position, local_pose.rotation);
        archive("density", density);
        archive("material", material.friction, material.restitution, material.rolling_resistance,
                material.surface_velocity, material.friction_mix, material.restitution_mix, material.id);
        archive("static friction", material.static_friction);
        archive("filter", filter.category, filter.mask, filter.group);
        archive("sensor", is_sensor);
        archive("one_way", one_way);
        archive("events", has_events);
        archive("edits_contacts", edits_contacts);
        archive.derived("from its body and shape", previous, next, geometry, world_pose, core_reach, inner_radius,
                        highest_crest);
        archive.derived("from its pose and traits", offset, traits, is_one_way);
        archive.derived("name", name);
        archive.label("user_data", user_data);
    }
};

static_assert(sizeof(ColliderRecord<3>) == 2 * cache_line, "A third would be mostly padding");

/// Tables by collider index, and those that its record leads to.
template <int D>
struct Colliders {
    Colliders(Memory& memory, std::uint32_t tag)
        : slots(memory, tag),
          records(memory),
          assets(memory),
          asset_of(memory),
          traits(memory),
          offset_indices(memory),
          offsets(memory),
          leeways(memory, {}),
          fluids(memory),
          kinematic_levels(memory) {
        traits.acquire({});
        offsets.put(offset_indices.acquire(), Transform<D>::identity());
    }

    Slots slots;
    Table<ColliderRecord<D>> records;
    Assets<D> assets;
    Table<Index> asset_of;  ///< The asset's content is hashed, and not this.
    Interned<ColliderTraits<D>, TraitsIdentity<D>> traits;
    FreeList offset_indices;
    Table<Transform<D>> offsets;
    /// Only for the enabled colliders of bodies that can move. Whoever changes a box of the broad phase ends its own.
    SparseTable<Leeway<D>> leeways;
    Fluids<D> fluids;

    BitSet kinematic_levels;  ///< The level shapes of enabled kinematic bodies.
    Index sensor_count = 0;

    const ColliderRecord<D>& operator[](Index collider) const { return records[collider]; }
    [[nodiscard]] const Shape<D>& shape_of(Index collider) const { return assets[asset_of[collider]]; }
    [[nodiscard]] const ColliderTraits<D>& traits_of(const ColliderRecord<D>& record) const {
        return traits[record.traits];
    }
    [[nodiscard]] const ColliderTraits<D>& traits_of(Index collider) const { return traits_of(records[collider]); }
    /// In its body's frame.
    [[nodiscard]] const Transform<D>& local_pose_of(const ColliderRecord<D>& record) const {
        return offsets[record.offset];
    }
    [[nodiscard]] const Material<D>& material_at(const ColliderRecord<D>& record, Index part) const {
        return material_of(record.geometry, part, traits_of(record).material);
    }
    [[nodiscard]] bool pass_filters(const ColliderRecord<D>& a, const ColliderRecord<D>& b) const {
        return passes(traits_of(a).filter, traits_of(b).filter);
    }

    /// Calls `change(ColliderTraits&)` on a copy of the collider's, which then takes their place.
    template <class Change>
    void change_traits(Index collider, const Change& change) {
        ColliderTraits<D> changed = traits_of(collider);
        change(changed);
        set_traits(collider, changed);
    }
    void set_traits(Index collider, const ColliderTraits<D>& own) {
        ColliderRecord<D>& record = records.edit(collider);
        traits.replace(record.traits, own);
        record.is_one_way = !own.one_way.is_zero();
    }
    void set_local_pose(Index collider, const Transform<D> pose) {
        Index& offset = records.edit(collider).offset;
        if (offset != ColliderRecord<D>::no_offset) offset_indices.release(offset);
        offset = ColliderRecord<D>::no_offset;
        if (to_public(pose) != Pose<D>{}) offsets.put(offset = offset_indices.acquire(), pose);
    }
    /// Puts it where it is when its body has `pose`. Returns whether it is sure to fit its box still.
    STROBE_INLINE bool follow(Index collider, const WorldTransform<D>& pose) {
        ColliderRecord<D>& record = records.edit(collider);
        const bool is_offset = record.offset != ColliderRecord<D>::no_offset;
        const WorldTransform<D> moved = is_offset ? pose * local_pose_of(record) : pose;
        const WorldTransform<D> before = std::exchange(record.world_pose, moved);
        if (!leeways.has_own_row(collider)) return false;
        Leeway<D>& leeway = leeways.edit(collider);
        leeway.spend(before, moved);
        return leeway.remains();
    }
    void end_leeway(Index collider) {
        if (leeways.has_own_row(collider)) leeways.edit(collider).end();
    }

    /// `visit` may destroy the collider that it is given.
    template <class Visit>
    void for_each_of(const BodyRecord<D>& body, const Visit& visit) const {
        for (Index collider = body.first_collider; collider != no_index;) {
            const Index next = records[collider].next;
            visit(collider);
            collider = next;
        }
    }
    [[nodiscard]] ColliderPair pair_of(Index a, Index b, const Bodies<D>& bodies) const {
        return {bodies.id_of(records[a].body), bodies.id_of(records[b].body), slots.id_of<ColliderId>(a),
                slots.id_of<ColliderId>(b),    records[a].user_data,          records[b].user_data};
    }
};

}  // namespace strobe::detail

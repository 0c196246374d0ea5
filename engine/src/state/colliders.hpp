#pragma once

#include <strobe/collider.hpp>
#include <strobe/events.hpp>

#include <cstdint>

#include "core/containers/bit_set.hpp"
#include "core/containers/names.hpp"
#include "core/containers/slots.hpp"
#include "math/convert.hpp"
#include "shapes/part_materials.hpp"
#include "shapes/shape.hpp"
#include "state/assets.hpp"
#include "state/bodies.hpp"
#include "state/fluids.hpp"
#include "state/leeway.hpp"

namespace strobe::detail {

template <int D>
struct alignas(D == 3 ? cache_line : alignof(double)) ColliderRecord {
    // What a step reads of every awake collider, and a query of every one that it tests.
    Geometry<D> geometry;  ///< Of its asset.
    Index body;
    Index next = no_index;  ///< Of the same body.
    float core_reach = 0;   ///< From the body's centre to the farthest point of the core.
    float shape_reach = 0;  ///< The same, from its own origin.
    float inner_radius = 0;
    bool is_sensor = false;
    bool is_offset = false;  ///< Its `local_pose` is not the identity.
    bool has_events = true;
    bool edits_contacts = false;
    WorldTransform<D> world_pose;
    Leeway<D> leeway = Leeway<D>::none();  ///< In its box of the broad phase. Whoever changes that box ends this.

    Filter filter;
    std::uint64_t user_data = 0;
    Material<D> material;
    Transform<D> local_pose;
    Vector<D> one_way = Vector<D>::Zero();
    float highest_crest = 0;  ///< How far a fluid's waves reach beyond its shape.
    Index previous = no_index;
    float density = 0;
    Name name;

    [[nodiscard]] const Material<D>& material_at(Index part) const { return material_of(geometry, part, material); }
    [[nodiscard]] bool is_one_way() const { return !one_way.is_zero(); }
    void set_one_way(const std::optional<Vec<D>>& direction) { one_way = to_engine(direction.value_or(Vec<D>{})); }

    void set_local_pose(const Transform<D>& pose) {
        local_pose = pose;
        is_offset = to_public(pose) != Pose<D>{};
    }
    /// Puts it where it is when its body has `pose`.
    STROBE_INLINE void follow(const WorldTransform<D>& pose) {
        const WorldTransform<D> moved = is_offset ? pose * local_pose : pose;
        leeway.spend(moved.position - world_pose.position,
                     shape_reach * chord_between(world_pose.rotation, moved.rotation));
        world_pose = moved;
    }

    void fields(auto& archive) const {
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
        archive.derived("from its body and shape", previous, next, geometry, world_pose, core_reach, shape_reach,
                        inner_radius, highest_crest, is_offset, leeway);
        archive.derived("name", name);
        archive.label("user_data", user_data);
    }
};

static_assert(sizeof(ColliderRecord<3>) == 4 * cache_line, "A fifth would be mostly padding");

/// Tables by collider index.
template <int D>
struct Colliders {
    Colliders(Memory& memory, std::uint32_t tag)
        : slots(memory, tag),
          records(memory),
          assets(memory),
          asset_of(memory),
          fluids(memory),
          kinematic_levels(memory) {}

    Slots slots;
    Table<ColliderRecord<D>> records;
    Assets<D> assets;
    Table<Index> asset_of;  ///< The asset's content is hashed, and not this.
    Fluids<D> fluids;

    BitSet kinematic_levels;  ///< The level shapes of enabled kinematic bodies.
    Index sensor_count = 0;

    const ColliderRecord<D>& operator[](Index collider) const { return records[collider]; }
    [[nodiscard]] const Shape<D>& shape_of(Index collider) const { return assets[asset_of[collider]]; }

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

inline bool passes(const Filter& a, const Filter& b) {
    if (a.group != 0 && a.group == b.group) return a.group > 0;
    return (a.category & b.mask) != 0 && (b.category & a.mask) != 0;
}

}  // namespace strobe::detail

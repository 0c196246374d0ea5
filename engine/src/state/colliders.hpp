#pragma once

#include <strobe/collider.hpp>

#include <cstdint>

#include "core/bit_set.hpp"
#include "core/names.hpp"
#include "core/slots.hpp"
#include "math/convert.hpp"
#include "shapes/shape.hpp"

namespace strobe::detail {

template <int D>
struct ColliderRecord {
    Geometry<D> geometry;
    Transform<D> world_pose;
    Index body;
    Index next = no_index;  ///< Of the same body.
    float core_reach = 0;   ///< From the body's centre to the farthest point of the core.
    float inner_radius = 0;
    bool is_sensor = false;
    bool is_one_way = false;
    bool has_events = true;
    bool edits_contacts = false;
    Material<D> material;
    Transform<D> local_pose;
    Filter filter;

    Vector<D> one_way = Vector<D>::Zero();
    Index previous = no_index;
    float density = 0;
    Name name;
    std::uint64_t user_data = 0;

    void set_one_way(const std::optional<Vec<D>>& direction) {
        is_one_way = direction.has_value();
        one_way = to_engine(direction.value_or(Vec<D>{}));
    }
};

/// Tables by collider index.
template <int D>
struct Colliders {
    explicit Colliders(Memory& memory) : slots(memory), records(memory), shapes(memory), kinematic_levels(memory) {}

    Slots slots;
    Table<ColliderRecord<D>> records;
    Table<Shape<D>> shapes;  ///< These keep alive what the records' geometry points to.

    BitSet kinematic_levels;  ///< The level shapes of enabled kinematic bodies.
    Index sensor_count = 0;

    const ColliderRecord<D>& operator[](Index collider) const { return records[collider]; }
};

inline bool passes(const Filter& a, const Filter& b) {
    if (a.group != 0 && a.group == b.group) return a.group > 0;
    return (a.category & b.mask) != 0 && (b.category & a.mask) != 0;
}

}  // namespace strobe::detail

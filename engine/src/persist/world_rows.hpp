#pragma once

// A world as plain rows, which is the schema of a saved one. No row points to another, and nothing in one is trusted.

#include <deque>
#include <string_view>
#include <vector>

#include "persist/saved_shapes.hpp"
#include "persist/system_rows.hpp"
#include "systems/systems.hpp"

namespace strobe::detail {

/// Raise this when a cached field or table changes its layout or meaning. Caches of another revision are rebuilt.
inline constexpr std::uint32_t cache_revision = 2;

template <int D>
struct SettingsRow {
    Vector<D> gravity = Vector<D>::Zero();
    int substeps = 0;
    bool sleeping = false;
    float impact_speed = 0;
    float length_unit = 0;
    std::uint32_t tag = 0;
    WorldPoint<D> origin = WorldPoint<D>::zero();
    std::int64_t step_number = 0;
    float previous_dt = 0;
    std::uint32_t revision = 0;
    std::int64_t solve_count = 0;

    void fields(auto& archive) const {
        archive("gravity", gravity);
        archive("substeps", substeps);
        archive("sleeping", sleeping);
        archive("impact_speed", impact_speed);
        archive("length_unit", length_unit);
        archive("tag", tag);
        archive("origin", origin);
        archive("step_number", step_number);
        archive("last dt", previous_dt);
        archive.cached("revision", revision);
        archive.cached("steps solved", solve_count);
    }
};

struct BuiltShapeRow {
    std::uint64_t hash = 0;
    std::string_view content;  ///< Empty if it is left out.

    void fields(auto& archive) const {
        archive("hash", hash);
        archive("content", content);
    }
};

struct ShapeRow {
    ShapeNumbers shape;
    Index built = no_index;

    void fields(auto& archive) const {
        archive("kind", shape.kind);
        archive("numbers", shape.numbers);
        archive("built shape", built);
    }
};

template <int D>
struct BodyRow {
    Index index = 0;
    BodyRecord<D> record{};
    BodyDynamics<D> dynamics;
    std::string_view name;
    Motion<D> velocity = Motion<D>::zero();
    Motion<D> force = Motion<D>::zero();
    bool is_awake = false;
    bool has_target = false;
    KinematicTarget<D> target{WorldTransform<D>::identity(), 0, false};
    Motion<D> travel = Motion<D>::zero();
    bool is_indexed = false;

    void fields(auto& archive) const {
        archive("index", index);
        record.fields(archive, dynamics);
        archive("name", name);
        archive("linear_velocity", velocity.linear);
        archive("angular_velocity", velocity.angular);
        archive("force", force.linear);
        archive("torque", force.angular);
        archive("awake", is_awake);
        archive("kinematic target", has_target, target.is_reached, target.pose);
        archive.cached("last travel", travel);
        archive.cached("reach", record.reach);
        archive.cached("is indexed", is_indexed);
    }
};

template <int D>
struct ColliderRow {
    Index index = 0;
    ColliderRecord<D> record{};
    Transform<D> local_pose = Transform<D>::identity();
    ColliderTraits<D> traits;
    std::string_view name;
    Index shape = 0;
    Aabb<D> box = Aabb<D>::empty();
    Aabb<D> searched_box = Aabb<D>::empty();
    bool has_moved = false;

    void fields(auto& archive) const {
        archive("index", index);
        record.fields(archive, local_pose, traits);
        archive("name", name);
        archive("shape", shape);
        archive.cached("bounds", box, searched_box, has_moved);
    }
};

template <int D>
struct JointRow {
    Index index = 0;
    JointRecord<D> record{};
    JointData<D> data{JointFrames<D>::unplaced(), JointMemory<D>::zero(), {}};
    std::string_view name;
    Index color = no_index;

    void fields(auto& archive) const {
        archive("index", index);
        record.fields(archive);
        data.fields(archive);
        archive("name", name);
        archive.cached("colour", color);
    }
};

template <class Record>
struct IndexedRow {
    Index index = 0;
    Record record{};

    void fields(auto& archive) const {
        archive("index", index);
        record.fields(archive);
    }
};

/// Two colliders that touch, or a sensor and what is in it.
struct TouchRow {
    Index collider_a = 0;
    Index collider_b = 0;
    bool is_reported = false;

    void fields(auto& archive) const {
        archive("colliders", collider_a, collider_b);
        archive("is reported", is_reported);
    }
};

template <int D>
struct PairRow {
    Index index = 0;
    PairCache<D> cache{};
    PairRecord record;
    bool is_visiting = false;
    bool is_watched = false;
    Index patch_count = 0;

    void fields(auto& archive) const {
        archive("index", index);
        cache.fields(archive);
        record.fields(archive);
        archive("lists", is_visiting, is_watched);
        archive("patches", patch_count);
    }
};

template <int D>
struct PatchRow : IndexedRow<Patch<D>> {
    Index color = no_index;

    void fields(auto& archive) const {
        IndexedRow<Patch<D>>::fields(archive);
        archive("colour", color);
    }
};

struct IslandRow {
    Index index = 0;
    Index size = 0;
    std::int64_t cut_at = -1;  ///< Negative unless it is marked for a split.

    void fields(auto& archive) const {
        archive("index", index);
        archive("size", size);
        archive("cut at", cut_at);
    }
};

template <class Event>
struct EventRow {
    Event event{};

    void fields(auto& archive) const { archive("event", event); }
};

template <int D, class Event>
struct PlacedEventRow : PlacedEvent<D, Event> {
    void fields(auto& archive) const {
        const Event& e = this->event;
        archive("point", this->point);
        if constexpr (std::is_same_v<Event, BodyMoved<D>>) {
            archive("event", e.body, e.pose.rotation, e.user_data);
        } else {
            archive("event", static_cast<const ColliderPair&>(e), e.normal, e.approach_speed, e.material_a,
                    e.material_b);
        }
        if constexpr (std::is_same_v<Event, ContactBegin<D>>) {
            archive("part", e.part);
            archive("part of each", e.part_a, e.part_b);
        }
        if constexpr (std::is_same_v<Event, Impact<D>>) archive("hit", e.impulse, e.part_a, e.part_b);
    }
};

/// The events that edits can cause.
struct EditEventRows {
    std::vector<EventRow<ColliderPair>> contact_end;
    std::vector<EventRow<ColliderPair>> sensor_begin;
    std::vector<EventRow<ColliderPair>> sensor_end;
    std::vector<EventRow<BodyEvent>> body_slept;
    std::vector<EventRow<BodyEvent>> body_woke;
};

struct SlotRows {
    std::vector<std::uint32_t> generations;
    std::vector<Index> free;
};

enum class TableKind : std::uint8_t {
    Objects,  ///< In the description, with any cached fields in a table of the same name among the caches.
    Events,   ///< In the description. They are handed to the game as they are.
    Cache,
};

template <int D>
struct WorldRows {
    std::vector<SettingsRow<D>> settings;  ///< One.
    SlotRows body_slots;
    SlotRows collider_slots;
    SlotRows joint_slots;
    SlotRows character_slots;
    SlotRows vehicle_slots;
    SlotRows ragdoll_slots;
    std::vector<BuiltShapeRow> built_shapes;
    std::vector<ShapeRow> shapes;
    std::vector<BodyRow<D>> bodies;
    std::vector<ColliderRow<D>> colliders;  ///< Those of one body are in its order.
    std::vector<JointRow<D>> joints;        ///< Oldest first.
    std::vector<AxisData<D>> axes;          ///< Of each joint in turn.
    std::vector<IndexedRow<CharacterRecord<D>>> characters;
    std::vector<MachineRow<D>> machines;  ///< Of each gear, pulley and path in turn.
    std::vector<FluidRow> fluids;
    std::vector<ExclusionRow> exclusions;
    std::vector<VehicleRow<D>> vehicles;
    std::vector<WheelRecord<D>> wheels;  ///< Of each vehicle in turn.
    std::vector<RagdollRow<D>> ragdolls;
    std::vector<BoneRecord<D>> bones;  ///< Of each ragdoll in turn.
    std::vector<TouchRow> touches;

    EditEventRows published;
    EditEventRows pending;
    std::vector<PlacedEventRow<D, ContactBegin<D>>> contact_begin;
    std::vector<PlacedEventRow<D, BodyMoved<D>>> body_moved;
    std::vector<PlacedEventRow<D, Impact<D>>> impacts;
    std::vector<PlacedEventRow<D, Impact<D>>> unfinished_impacts;
    std::vector<EventRow<JointBroken<D>>> joint_broken;

    std::vector<PairRow<D>> pairs;     ///< Oldest first.
    std::vector<Index> indexed_pairs;  ///< In the order that they were listed under their colliders.
    std::vector<PatchRow<D>> patches;  ///< Of each pair in turn.
    std::vector<IslandRow> islands;
    std::vector<Index> island_bodies;  ///< Of each island in turn.
    std::vector<Index> free_pairs;
    std::vector<Index> free_patches;
    std::vector<Index> free_islands;

    std::deque<Bytes> storage;  ///< What the views point into, if not the state.

    /// Calls `visit(name, rows, kind)`.
    void for_each_table(const auto& visit) {
        using enum TableKind;
        visit("world", settings, Objects);
        visit("body generations", body_slots.generations, Objects);
        visit("free bodies", body_slots.free, Objects);
        visit("collider generations", collider_slots.generations, Objects);
        visit("free colliders", collider_slots.free, Objects);
        visit("joint generations", joint_slots.generations, Objects);
        visit("free joints", joint_slots.free, Objects);
        visit("character generations", character_slots.generations, Objects);
        visit("free characters", character_slots.free, Objects);
        visit("vehicle generations", vehicle_slots.generations, Objects);
        visit("free vehicles", vehicle_slots.free, Objects);
        visit("ragdoll generations", ragdoll_slots.generations, Objects);
        visit("free ragdolls", ragdoll_slots.free, Objects);
        visit("built shapes", built_shapes, Objects);
        visit("shapes", shapes, Objects);
        visit("bodies", bodies, Objects);
        visit("colliders", colliders, Objects);
        visit("joints", joints, Objects);
        visit("joint axes", axes, Objects);
        visit("characters", characters, Objects);
        visit("machines", machines, Objects);
        visit("fluids", fluids, Objects);
        visit("exclusions", exclusions, Objects);
        visit("vehicles", vehicles, Objects);
        visit("wheels", wheels, Objects);
        visit("ragdolls", ragdolls, Objects);
        visit("bones", bones, Objects);
        visit("touches", touches, Objects);

        visit("contact_begin", contact_begin, Events);
        visit("contact_end", published.contact_end, Events);
        visit("sensor_begin", published.sensor_begin, Events);
        visit("sensor_end", published.sensor_end, Events);
        visit("joint_broken", joint_broken, Events);
        visit("body_moved", body_moved, Events);
        visit("body_slept", published.body_slept, Events);
        visit("body_woke", published.body_woke, Events);
        visit("impact", impacts, Events);
        visit("next contact_end", pending.contact_end, Events);
        visit("next sensor_begin", pending.sensor_begin, Events);
        visit("next sensor_end", pending.sensor_end, Events);
        visit("next body_slept", pending.body_slept, Events);
        visit("next body_woke", pending.body_woke, Events);
        visit("next impact", unfinished_impacts, Events);

        visit("pairs", pairs, Cache);
        visit("indexed pairs", indexed_pairs, Cache);
        visit("patches", patches, Cache);
        visit("islands", islands, Cache);
        visit("island bodies", island_bodies, Cache);
        visit("free pairs", free_pairs, Cache);
        visit("free patches", free_patches, Cache);
        visit("free islands", free_islands, Cache);
    }
};

/// Calls `visit(rows, list)` for each kind of event that an edit can cause.
void for_each_edit_event(auto& rows, auto& lists, const auto& visit) {
    visit(rows.contact_end, lists.contact_end);
    visit(rows.sensor_begin, lists.sensor_begin);
    visit(rows.sensor_end, lists.sensor_end);
    visit(rows.body_slept, lists.body_slept);
    visit(rows.body_woke, lists.body_woke);
}

}  // namespace strobe::detail

#include "persist/world_capture.hpp"
#include "persist/format/stream.hpp"

#include <unordered_map>

namespace strobe::detail {
namespace {

template <int D>
class Capture {
public:
    Capture(const WorldState<D>& state, const ShapeLibrary<D>* known, WorldRows<D>& rows)
        : state_(state), known_(known), rows_(rows) {}

    void add_objects() {
        const Settings<D>& settings = state_.settings;
        rows_.settings.push_back({settings.gravity, settings.substeps, settings.sleeping, settings.impact_speed,
                                  settings.tolerances.unit, settings.tag, settings.origin.point, state_.step_number,
                                  state_.previous_dt, cache_revision, state_.solve_count});
        rows_.body_slots = rows_of(state_.bodies.slots);
        rows_.collider_slots = rows_of(state_.colliders.slots);
        rows_.joint_slots = rows_of(state_.joints.slots);
        rows_.character_slots = rows_of(state_.characters.slots);

        rows_.bodies.reserve(state_.bodies.slots.count());
        rows_.colliders.reserve(state_.colliders.slots.count());
        state_.for_each_body([&](Index body) {
            add_body(body);
            state_.for_each_collider(body, [&](Index collider) { add_collider(collider); });
        });
        for (const Index joint : state_.joints.by_body.edges_oldest_first()) add_joint(joint);
        state_.characters.slots.for_each([&](Index index) {
            rows_.characters.push_back({index, state_.characters[index]});
        });
    }

    void add_systems() {
        const Fluids<D>& fluids = state_.colliders.fluids;
        fluids.colliders.for_each([&](Index collider) {
            rows_.fluids.push_back({collider, fluids.records[collider].time, keep(encoded(fluids[collider].def))});
        });
        state_.for_each_body([&](Index body) {
            for (const Index other : state_.exclusions.of(body)) {
                if (body < other) rows_.exclusions.push_back({body, other});
            }
        });
        const Vehicles<D>& vehicles = state_.vehicles;
        rows_.vehicle_slots = rows_of(vehicles.slots);
        vehicles.slots.for_each([&](Index index) {
            rows_.vehicles.push_back({index, vehicles[index], keep(encoded(vehicles[index].setup->def))});
            for (const Index row : vehicles.rows_of(index)) rows_.wheels.push_back(vehicles.parts[row]);
        });
        const Ragdolls<D>& ragdolls = state_.ragdolls;
        rows_.ragdoll_slots = rows_of(ragdolls.slots);
        ragdolls.slots.for_each([&](Index index) {
            rows_.ragdolls.push_back({index, ragdolls[index], static_cast<Index>(ragdolls.rows_of(index).size())});
            for (const Index row : ragdolls.rows_of(index)) rows_.bones.push_back(ragdolls.parts[row]);
        });
    }

    void add_pairs(bool with_caches) {
        const Pairs<D>& pairs = state_.pairs;
        if (with_caches) {
            rows_.pairs.reserve(pairs.indices.count());
            rows_.patches.reserve(pairs.patch_indices.count());
            rows_.indexed_pairs = pairs.by_collider.edges_oldest_first();
            rows_.free_pairs = list_of(pairs.indices.free());
            rows_.free_patches = list_of(pairs.patch_indices.free());
        }
        for (const Index pair : pairs.by_body.edges_oldest_first()) {
            const PairCache<D>& cache = pairs.caches[pair];
            const PairRecord& record = pairs.records[pair];
            if (record.is_met) rows_.touches.push_back({cache.collider_a, cache.collider_b, record.is_reported});
            if (!with_caches) continue;
            rows_.pairs.push_back({pair, cache, record, pairs.visiting.contains(pair), pairs.watched.contains(pair)});
            pairs.for_each_patch(pair, [&](Index patch) {
                rows_.patches.push_back(
                    {{patch, pairs.patches[patch]}, state_.coloring.color_of(contact_kind(1, false), patch)});
                ++rows_.pairs.back().patch_count;
            });
        }
    }

    void add_islands() {
        const Islands& islands = state_.islands;
        rows_.free_islands = list_of(islands.free());
        for (const BodyRow<D>& body : rows_.bodies) {
            if (!body.record.can_move() || islands.first_body(islands.island_of(body.index)) != body.index) continue;
            const Index island = islands.island_of(body.index);
            rows_.islands.push_back({island, islands.size(island),
                                     islands.marked_for_split().contains(island) ? islands.cut_at(island) : -1});
            islands.for_each_body(island, [&](Index member) { rows_.island_bodies.push_back(member); });
        }
    }

    void add_events() {
        const auto copy = [](auto& rows, const auto& events) {
            for (const auto& event : events) rows.push_back({event});
        };
        const auto copy_placed = [](auto& rows, const auto& placed) {
            rows.reserve(placed.size());
            for (Index i = 0; i < placed.size(); ++i) rows.push_back({{placed.events[i], placed.points[i]}});
        };
        const EventLists<D>& published = state_.events.published();
        for_each_edit_event(rows_.published, published, copy);
        for_each_edit_event(rows_.pending, state_.events.pending(), copy);
        copy(rows_.joint_broken, published.joint_broken);
        copy(rows_.unfinished_impacts, state_.events.unfinished_impacts());
        copy_placed(rows_.contact_begin, published.contact_begin);
        copy_placed(rows_.body_moved, published.body_moved);
        copy_placed(rows_.impacts, published.impact);
    }

private:
    static std::vector<Index> list_of(std::span<const Index> indices) { return {indices.begin(), indices.end()}; }
    static SlotRows rows_of(const Slots& slots) { return {list_of(slots.generations()), list_of(slots.free())}; }

    std::string_view keep(Bytes bytes) {
        const Bytes& kept = rows_.storage.emplace_back(std::move(bytes));
        return {reinterpret_cast<const char*>(kept.data()), kept.size()};
    }

    void add_body(Index body) {
        const Bodies<D>& bodies = state_.bodies;
        const BodyRecord<D>& record = bodies[body];
        const bool has_target = bodies.target_of(body) != no_index;
        rows_.bodies.push_back({body,
                                record,
                                bodies.dynamics[body],
                                state_.names[record.name],
                                bodies.velocities[body],
                                {bodies.drives[body].force, bodies.drives[body].torque},
                                bodies.awake.contains(body),
                                has_target,
                                has_target ? bodies.targets[bodies.target_of(body)] : BodyRow<D>().target,
                                bodies.travels[body],
                                state_.pairs.indexed_bodies.contains(body)});
        // It is rebuilt from the colliders, unless their edits are deferred.
        if (!bodies.deferred.contains(body)) rows_.bodies.back().record.reach = 0;
    }

    void add_collider(Index collider) {
        const ColliderRecord<D>& record = state_.colliders[collider];
        ColliderRow<D> row{collider,
                           record,
                           state_.colliders.local_pose_of(record),
                           state_.colliders.traits_of(record),
                           state_.names[record.name],
                           row_of_shape(state_.colliders.asset_of[collider])};
        if (state_.bodies[record.body].enabled) {
            row.box = state_.broad_phase.boxes()[collider];
            row.searched_box = state_.broad_phase.box_at_last_search(collider);
            row.has_moved = state_.broad_phase.has_moved(collider);
        }
        rows_.colliders.push_back(row);
    }

    void add_joint(Index joint) {
        const JointRecord<D>& record = state_.joints[joint];
        rows_.joints.push_back({joint, record, state_.joints.data[joint], state_.names[record.name],
                                state_.coloring.color_of(constraint_kind(record.kind), joint)});
        for (const Index axis : record.axes) {
            if (axis != no_index) rows_.axes.push_back(state_.joints.axes[axis]);
        }
        if (!is_machine(record.kind)) return;
        const MachineData<D>& machine = state_.joints.machine_of(joint);
        const Path<D>* path = machine.path.get();
        rows_.machines.push_back(
            {machine, path != nullptr && path->is_closed(), path != nullptr ? keep(encoded(path->points())) : ""});
    }

    Index row_of_shape(Index asset) {
        if (asset >= shape_by_asset_.size()) shape_by_asset_.resize(asset + 1, no_index);
        if (shape_by_asset_[asset] == no_index) {
            const Shape<D>& shape = state_.colliders.assets[asset];
            shape_by_asset_[asset] = static_cast<Index>(rows_.shapes.size());
            rows_.shapes.push_back({numbers_of(shape), row_of_content(shape)});
        }
        return shape_by_asset_[asset];
    }

    Index row_of_content(const Shape<D>& shape) {
        const void* address = address_of(shape);
        if (address == nullptr) return no_index;
        const auto [by_address, is_new_address] = built_by_address_.try_emplace(address);
        if (!is_new_address) return by_address->second;

        std::uint64_t hash = known_ != nullptr ? known_->hash_of(shape) : 0;
        Bytes content = hash == 0 ? content_of(shape) : Bytes();
        if (hash == 0) hash = checksum_of(content);
        const auto [by_hash, is_new] = built_by_hash_.try_emplace(hash, static_cast<Index>(rows_.built_shapes.size()));
        if (is_new) {
            if (known_ != nullptr && known_->find(hash)) content.clear();
            rows_.built_shapes.push_back({hash, keep(std::move(content))});
        }
        return by_address->second = by_hash->second;
    }

    const WorldState<D>& state_;
    const ShapeLibrary<D>* known_;
    WorldRows<D>& rows_;
    std::vector<Index> shape_by_asset_;
    std::unordered_map<const void*, Index> built_by_address_;
    std::unordered_map<std::uint64_t, Index> built_by_hash_;
};

}  // namespace

template <int D>
WorldRows<D> capture_rows(const WorldState<D>& state, const SaveOptions<D>& options) {
    WorldRows<D> rows;
    Capture<D> capture(state, options.known_shapes, rows);
    capture.add_objects();
    capture.add_systems();
    capture.add_pairs(options.caches);
    if (options.caches) capture.add_islands();
    capture.add_events();
    return rows;
}

template WorldRows<2> capture_rows(const WorldState<2>&, const SaveOptions<2>&);
template WorldRows<3> capture_rows(const WorldState<3>&, const SaveOptions<3>&);

}  // namespace strobe::detail

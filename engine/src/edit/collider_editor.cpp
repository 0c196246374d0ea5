#include "edit/collider_editor.hpp"

#include "core/containers/sort.hpp"
#include "edit/mass.hpp"
#include "math/convert.hpp"
#include "shapes/levels/level_digest.hpp"
#include "state/convert.hpp"
#include "state/proxy_box.hpp"
#include "topology/activation.hpp"
#include "topology/contact_graph.hpp"

namespace strobe::detail {

template <int D>
Index ColliderEditor<D>::create(Index body, const Shape<D>& shape, const ColliderDef<D>& def) {
    Activation<D>(state_).wake_alone_after_edit(body);
    const Index collider = state_.colliders.slots.acquire();

    ColliderRecord<D> record{};
    record.body = body;
    record.is_sensor = def.sensor || def.fluid;
    record.has_events = def.events;
    record.edits_contacts = def.edits_contacts;
    record.name = state_.names.add(def.name);
    record.user_data = def.user_data;
    ColliderTraits<D> traits{.material = def.material, .density = def.density, .filter = def.filter};
    traits.set_one_way(def.one_way);
    add_rows(collider, record, shape, to_unit_engine(def.pose), traits);
    if (def.fluid) add_fluid_rows(collider, *def.fluid);
    if (state_.bodies[body].enabled) add_proxy(collider);
    ContactGraph<D>(state_).index_if_large(body);
    update_mass(collider, Mass<D>::none());
    return collider;
}

template <int D>
void ColliderEditor<D>::add_rows(Index collider, ColliderRecord<D> record, const Shape<D>& shape,
                                 const Transform<D>& local_pose, const ColliderTraits<D>& traits) {
    Colliders<D>& colliders = state_.colliders;
    BodyRecord<D>& owner = state_.bodies.records.edit(record.body);
    const Index first = owner.first_collider;
    record.previous = first == no_index ? collider : std::exchange(colliders.records.edit(first).previous, collider);
    record.world_pose = owner.pose;
    record.traits = no_index;
    colliders.records.put(collider, record);
    colliders.asset_of.put(collider, no_index);
    colliders.leeways.reset(collider);
    colliders.set_traits(collider, traits);
    colliders.set_local_pose(collider, local_pose);
    colliders.follow(collider, owner.pose);
    set_shape(collider, shape);
    if (record.is_sensor) ++colliders.sensor_count;

    (first == no_index ? owner.first_collider : colliders.records.edit(record.previous).next) = collider;
    ++owner.collider_count;
}

template <int D>
void ColliderEditor<D>::destroy(Index collider) {
    const ColliderRecord<D>& record = state_.colliders[collider];
    const Index body = record.body;
    Activation<D>(state_).wake_alone_after_edit(body);
    ContactGraph<D> contacts(state_);
    contacts.for_each_pair_of_collider(collider, [&](Index pair) { contacts.destroy(pair); });

    BodyRecord<D>& owner = state_.bodies.records.edit(body);
    Table<ColliderRecord<D>>& records = state_.colliders.records;
    records.edit(record.next == no_index ? owner.first_collider : record.next).previous = record.previous;
    (collider == owner.first_collider ? owner.first_collider : records.edit(record.previous).next) = record.next;
    if (owner.enabled) remove_proxy(collider);
    --owner.collider_count;
    const MassData<D> removed = mass_part(collider);
    release(collider);
    Mass<D>(state_).replace_part(body, removed, Mass<D>::none());
}

template <int D>
void ColliderEditor<D>::release(Index collider) {
    if (state_.colliders[collider].is_sensor) --state_.colliders.sensor_count;
    state_.colliders.fluids.remove(collider);
    state_.names.remove(state_.colliders[collider].name);
    state_.colliders.assets.release(state_.colliders.asset_of[collider]);
    state_.colliders.traits.release(state_.colliders[collider].traits);
    state_.colliders.set_local_pose(collider, Transform<D>::identity());
    state_.colliders.slots.release(collider);
}

template <int D>
void ColliderEditor<D>::reshape(Index collider, const Shape<D>& shape, const Transform<D>& local_pose) {
    const ColliderRecord<D> before = state_.colliders[collider];
    const bool is_moved = to_public(state_.colliders.local_pose_of(before)) != to_public(local_pose);
    const Shape<D> old_shape = state_.colliders.shape_of(collider);  // Keeps what `before` points to alive.
    const MassData<D> removed = mass_part(collider);
    Activation<D>(state_).wake_alone_after_edit(before.body);
    set_shape(collider, shape);
    note_kinematic_level(collider);
    state_.colliders.set_local_pose(collider, local_pose);
    follow_body(collider);
    Mass<D>(state_).measure_reach(collider);
    update_mass(collider, removed);

    ContactGraph<D> contacts(state_);
    contacts.for_each_pair_of_collider(collider, [&](Index pair) {
        state_.pairs.records.edit(pair).features = {};
        PairCache<D>& cache = state_.pairs.caches.edit(pair);
        // The parts may have other numbers now, so the pair is collided afresh once it is awake.
        cache.pose = PairPose<D>::none();
        const Index other = cache.collider_a == collider ? cache.collider_b : cache.collider_a;
        if (is_moved || !looks_the_same(before, collider, other)) contacts.recheck(pair);
    });
}

template <int D>
void ColliderEditor<D>::edit_region(Index collider, const Shape<D>& shape, const Aabb<D>& region) {
    const ColliderRecord<D>& record = state_.colliders[collider];
    const Tolerances& tolerances = state_.settings.tolerances;
    const MassData<D> removed = mass_part(collider);
    Activation<D>(state_).wake_alone_after_edit(record.body);
    set_shape(collider, shape);
    update_mass(collider, removed);
    if (!state_.bodies[record.body].enabled) return;
    Mass<D>(state_).measure_reach(collider);
    if (!state_.broad_phase.boxes()[collider].contains(contact_box(record, tolerances))) follow_body(collider);

    // A pair may have been recycled for some way, and may be for as far again.
    const Aabb<D> turned = moved(region, Placement<D>::of(record.world_pose.turn_alone()));
    std::vector<Index> near;
    state_.broad_phase.query(
        world_box(record.world_pose.position, turned.grown(2 * tolerances.recycle_distance)), [&](Index other) {
            const Index body = state_.colliders[other].body;
            const Index pair = body != record.body ? state_.pairs.find(record.body, body, collider, other) : no_index;
            if (pair != no_index) near.push_back(pair);
        });
    // Waking changes the trees, and its order must not depend on their shape.
    sort_items(near);
    for (const Index pair : near) ContactGraph<D>(state_).recheck(pair);
}

/// Whether `collider` is a level shape that has the same parts near `other` as it had `before`.
template <int D>
bool ColliderEditor<D>::looks_the_same(const ColliderRecord<D>& before, Index collider, Index other) const {
    const ColliderRecord<D>& now = state_.colliders[collider];
    const Aabb<D>& box = state_.broad_phase.boxes()[other];
    if (!is_level(before.geometry) || !is_level(now.geometry) || !box.overlaps(state_.broad_phase.boxes()[collider]))
        return false;
    const auto digest_near = [&](const ColliderRecord<D>& level) {
        const WorldTransform<D>& pose = level.world_pose;
        const Aabb<D> near = box_from(pose.position, box).grown(state_.settings.tolerances.speculative_distance);
        return digest_of_parts(level.geometry, moved(near, Placement<D>::of(pose.turn_alone()).inverse()),
                               state_.colliders.traits_of(level).material);
    };
    return digest_near(before) == digest_near(now);
}

template <int D>
void ColliderEditor<D>::set_density(Index collider, float density) {
    const MassData<D> removed = mass_part(collider);
    state_.colliders.change_traits(collider, [&](ColliderTraits<D>& traits) { traits.density = density; });
    Activation<D>(state_).wake_alone_after_edit(state_.colliders[collider].body);
    update_mass(collider, removed);
}

/// None where `Mass::replace_part` would not look at it.
template <int D>
MassData<D> ColliderEditor<D>::mass_part(Index collider) const {
    const ColliderRecord<D>& record = state_.colliders[collider];
    const BodyRecord<D>& body = state_.bodies[record.body];
    const bool is_needed = body.type != BodyType::Static && body.collider_count >= tuning::few_colliders;
    return is_needed ? Mass<D>::of_part(state_.colliders, collider) : Mass<D>::none();
}

template <int D>
void ColliderEditor<D>::update_mass(Index collider, const MassData<D>& removed) {
    Mass<D>(state_).replace_part(state_.colliders[collider].body, removed, mass_part(collider));
}

template <int D>
void ColliderEditor<D>::set_shape(Index collider, const Shape<D>& shape) {
    ColliderRecord<D>& record = state_.colliders.records.edit(collider);
    Assets<D>& assets = state_.colliders.assets;
    Index& asset = state_.colliders.asset_of.edit(collider);
    assets.replace(asset, shape);
    record.geometry = make_geometry(assets[asset]);
    record.inner_radius = inner_ball(record.geometry).radius;
    if (state_.colliders.leeways.has_own_row(collider)) start_leeway(collider);
}

template <int D>
void ColliderEditor<D>::start_leeway(Index collider) {
    state_.colliders.leeways.edit(collider) = {.reach =
                                                   core_reach(state_.colliders[collider].geometry, Vector<D>::Zero())};
}

template <int D>
void ColliderEditor<D>::set_filter(Index collider, const Filter& filter, const ContactRules<D>& rules) {
    state_.colliders.change_traits(collider, [&](ColliderTraits<D>& traits) { traits.filter = filter; });
    ContactGraph<D> contacts(state_);
    contacts.for_each_pair_of_collider(collider, [&](Index pair) {
        const PairCache<D>& cache = state_.pairs.caches[pair];
        if (!rules.admits(cache.collider_a, cache.collider_b)) contacts.destroy(pair);
    });
    if (state_.bodies[state_.colliders[collider].body].enabled) state_.broad_phase.rescan(collider);
}

template <int D>
void ColliderEditor<D>::set_sensor(Index collider, bool sensor) {
    ColliderRecord<D>& record = state_.colliders.records.edit(collider);
    if (record.is_sensor == sensor) return;
    Activation<D>(state_).wake_alone_after_edit(record.body);
    ContactGraph<D> contacts(state_);
    contacts.for_each_pair_of_collider(collider, [&](Index pair) { contacts.destroy(pair); });
    const MassData<D> removed = mass_part(collider);
    record.is_sensor = sensor;
    sensor ? ++state_.colliders.sensor_count : --state_.colliders.sensor_count;
    if (state_.bodies[record.body].enabled) state_.broad_phase.rescan(collider);
    update_mass(collider, removed);
}

template <int D>
void ColliderEditor<D>::add_fluid_rows(Index collider, const Fluid<D>& fluid) {
    state_.colliders.fluids.set(collider, fluid);
    state_.colliders.records.edit(collider).highest_crest = state_.colliders.fluids[collider].highest_crest;
}

template <int D>
void ColliderEditor<D>::set_fluid(Index collider, const std::optional<Fluid<D>>& fluid) {
    Fluids<D>& fluids = state_.colliders.fluids;
    if (fluids.colliders.contains(collider) && fluid) {
        // Games set the wind in every frame, and that must not keep bodies awake.
        const Fluid<D>& old = fluids[collider].def;
        if (std::tie(old.density, old.drag, old.flow) == std::tie(fluid->density, fluid->drag, fluid->flow) &&
            std::ranges::equal(old.waves, fluid->waves))
            return;
    }
    const float old_crest = std::exchange(state_.colliders.records.edit(collider).highest_crest, 0);
    if (fluid) {
        // Joints keep a plain sensor from the bodies that they join it to, but not a fluid.
        if (!fluids.colliders.contains(collider) && state_.bodies[state_.colliders[collider].body].enabled)
            state_.broad_phase.rescan(collider);
        set_sensor(collider, true);
        add_fluid_rows(collider, *fluid);
    }
    recheck_pairs(collider);
    if (!fluid && fluids.colliders.contains(collider)) {
        fluids.remove(collider);
        ContactGraph<D> contacts(state_);
        contacts.for_each_pair_of_collider(collider, [&](Index pair) {
            const PairCache<D>& cache = state_.pairs.caches[pair];
            if (!state_.may_collide(cache.collider_a, cache.collider_b)) contacts.destroy(pair);
        });
    }
    if (state_.colliders[collider].highest_crest == old_crest) return;
    Activation<D>(state_).wake_alone_after_edit(state_.colliders[collider].body);
    follow_body(collider);
}

template <int D>
void ColliderEditor<D>::recheck_pairs(Index collider) {
    ContactGraph<D> contacts(state_);
    contacts.for_each_pair_of_collider(collider, [&](Index pair) { contacts.recheck(pair); });
}

template <int D>
void ColliderEditor<D>::add_proxy(Index collider) {
    const bool can_move = state_.bodies[state_.colliders[collider].body].can_move();
    add_proxy(collider, proxy_box(collider), can_move ? Layer::Awake : Layer::Static);
}

template <int D>
void ColliderEditor<D>::add_proxy(Index collider, const Aabb<D>& box, Layer layer) {
    Mass<D>(state_).measure_reach(collider);
    if (layer != Layer::Static) start_leeway(collider);
    state_.broad_phase.add(collider, box, layer);
    note_kinematic_level(collider);
}

template <int D>
void ColliderEditor<D>::remove_proxy(Index collider) {
    state_.broad_phase.remove(collider);
    state_.colliders.leeways.reset(collider);
    state_.colliders.kinematic_levels.erase(collider);
}

template <int D>
void ColliderEditor<D>::note_kinematic_level(Index collider) {
    const ColliderRecord<D>& record = state_.colliders[collider];
    BitSet& levels = state_.colliders.kinematic_levels;
    const bool is_one = state_.bodies.kinematic.contains(record.body) && is_level(record.geometry);
    is_one ? levels.insert(collider) : levels.erase(collider);
}

template <int D>
void ColliderEditor<D>::follow_body(Index collider) {
    const BodyRecord<D>& body = state_.bodies[state_.colliders[collider].body];
    state_.colliders.follow(collider, body.pose);
    state_.colliders.end_leeway(collider);
    if (body.enabled) state_.broad_phase.teleport(collider, proxy_box(collider));
}

template <int D>
Aabb<D> ColliderEditor<D>::proxy_box(Index collider) const {
    const ColliderRecord<D>& record = state_.colliders[collider];
    const Tolerances& tolerances = state_.settings.tolerances;
    const Aabb<D> box = contact_box(record, tolerances);
    const BodyRecord<D>& body = state_.bodies[record.body];
    return body.can_move() ? box.grown(BoxRoom(record, body.type, tolerances).margin) : box;
}

template class ColliderEditor<2>;
template class ColliderEditor<3>;

}  // namespace strobe::detail

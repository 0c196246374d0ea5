#include <strobe/collider.hpp>

#include "api/api_guard.hpp"
#include "api/checks.hpp"
#include "edit/collider_editor.hpp"

namespace strobe {

using namespace detail;

template <int D>
BodyId ConstCollider<D>::body() const {
    return read(simulation_, id_, "Collider::body",
                [&](const State<D>& state) { return state.body_id(state.colliders[id_.index].body); });
}

template <int D>
Shape<D> ConstCollider<D>::shape() const {
    return read(simulation_, id_, "Collider::shape",
                [&](const State<D>& state) { return state.colliders.shapes[id_.index]; });
}

template <int D>
Pose<D> ConstCollider<D>::pose() const {
    return read(simulation_, id_, "Collider::pose",
                [&](const State<D>& state) { return to_public(state.colliders[id_.index].local_pose); });
}

template <int D>
Pose<D> ConstCollider<D>::world_pose() const {
    return read(simulation_, id_, "Collider::world_pose",
                [&](const State<D>& state) { return to_public(state.colliders[id_.index].world_pose); });
}

template <int D>
Bounds<D> ConstCollider<D>::bounds() const {
    return compute(simulation_, id_, "Collider::bounds", [&](const Call&, const State<D>& state) {
        return to_public(bounds_of(state.colliders[id_.index].geometry, state.colliders[id_.index].world_pose));
    });
}

template <int D>
float ConstCollider<D>::density() const {
    return read(simulation_, id_, "Collider::density",
                [&](const State<D>& state) { return state.colliders[id_.index].density; });
}

template <int D>
Material<D> ConstCollider<D>::material() const {
    return read(simulation_, id_, "Collider::material",
                [&](const State<D>& state) { return state.colliders[id_.index].material; });
}

template <int D>
Filter ConstCollider<D>::filter() const {
    return read(simulation_, id_, "Collider::filter",
                [&](const State<D>& state) { return state.colliders[id_.index].filter; });
}

template <int D>
bool ConstCollider<D>::is_sensor() const {
    return read(simulation_, id_, "Collider::is_sensor",
                [&](const State<D>& state) { return state.colliders[id_.index].is_sensor; });
}

template <int D>
std::optional<Vec<D>> ConstCollider<D>::one_way() const {
    return read(simulation_, id_, "Collider::one_way", [&](const State<D>& state) {
        const ColliderRecord<D>& record = state.colliders[id_.index];
        return record.is_one_way ? std::optional(to_public(record.one_way)) : std::nullopt;
    });
}

template <int D>
bool ConstCollider<D>::events() const {
    return read(simulation_, id_, "Collider::events",
                [&](const State<D>& state) { return state.colliders[id_.index].has_events; });
}

template <int D>
bool ConstCollider<D>::edits_contacts() const {
    return read(simulation_, id_, "Collider::edits_contacts",
                [&](const State<D>& state) { return state.colliders[id_.index].edits_contacts; });
}

template <int D>
std::string_view ConstCollider<D>::name() const {
    return read(simulation_, id_, "Collider::name",
                [&](const State<D>& state) { return state.names[state.colliders[id_.index].name]; });
}

template <int D>
std::uint64_t ConstCollider<D>::user_data() const {
    return read(simulation_, id_, "Collider::user_data",
                [&](const State<D>& state) { return state.colliders[id_.index].user_data; });
}

template <int D>
void Collider<D>::set_shape(const Shape<D>& shape) const {
    edit(simulation_, id_, "Collider::set_shape", [&](const Call& call, State<D>& state) {
        const ColliderRecord<D>& record = state.colliders[id_.index];
        if (!check_not_owned(call, state, id_) || !check_solid(call, shape, record.density) ||
            !check_role(call, make_geometry(shape), state.bodies[record.body].type, record.is_sensor))
            return;
        ColliderEditor<D>(state).reshape(id_.index, shape, state.colliders[id_.index].local_pose);
    });
}

template <int D>
void Collider<D>::set_pose(const Pose<D>& pose) const {
    edit(simulation_, id_, "Collider::set_pose", [&](const Call& call, State<D>& state) {
        if (!check_not_owned(call, state, id_) || !call.is_pose("pose", pose)) return;
        ColliderEditor<D>(state).reshape(id_.index, state.colliders.shapes[id_.index], to_unit_engine(pose));
    });
}

template <int D>
void Collider<D>::set_density(float density) const {
    edit(simulation_, id_, "Collider::set_density", [&](const Call& call, State<D>& state) {
        if (!check_solid(call, state.colliders.shapes[id_.index], density)) return;
        state.colliders.records.edit(id_.index).density = density;
        Sleep<D>(state).wake_after_edit(state.colliders[id_.index].body);
        Mass<D>(state).update(state.colliders[id_.index].body);
    });
}

template <int D>
void Collider<D>::set_material(const Material<D>& material) const {
    edit(simulation_, id_, "Collider::set_material", [&](const Call& call, State<D>& state) {
        if (!check_material(call, material) || state.colliders[id_.index].material == material) return;
        state.colliders.records.edit(id_.index).material = material;
        ColliderEditor<D>(state).recheck_pairs(id_.index);
    });
}

template <int D>
void Collider<D>::set_filter(const Filter& filter) const {
    edit(simulation_, id_, "Collider::set_filter", [&](const Call&, State<D>& state) {
        const EditLock lock(simulation_->lock_count);
        ColliderEditor<D>(state).set_filter(id_.index, filter, simulation_->rules);
    });
}

template <int D>
void Collider<D>::set_sensor(bool sensor) const {
    edit(simulation_, id_, "Collider::set_sensor", [&](const Call& call, State<D>& state) {
        const ColliderRecord<D>& record = state.colliders[id_.index];
        if (!check_not_owned(call, state, id_) ||
            !check_role(call, record.geometry, state.bodies[record.body].type, sensor))
            return;
        ColliderEditor<D>(state).set_sensor(id_.index, sensor);
    });
}

template <int D>
void Collider<D>::set_one_way(const std::optional<Vec<D>>& direction) const {
    edit(simulation_, id_, "Collider::set_one_way", [&](const Call& call, State<D>& state) {
        if (!check_not_owned(call, state, id_) || (direction && !call.is_direction("direction", *direction))) return;
        state.colliders.records.edit(id_.index).set_one_way(direction);
        ColliderEditor<D>(state).recheck_pairs(id_.index);
    });
}

template <int D>
void Collider<D>::set_events(bool events) const {
    edit(simulation_, id_, "Collider::set_events",
         [&](const Call&, State<D>& state) { state.colliders.records.edit(id_.index).has_events = events; });
}

template <int D>
void Collider<D>::set_edits_contacts(bool edits) const {
    edit(simulation_, id_, "Collider::set_edits_contacts", [&](const Call&, State<D>& state) {
        state.colliders.records.edit(id_.index).edits_contacts = edits;
        ColliderEditor<D>(state).recheck_pairs(id_.index);
    });
}

template <int D>
void Collider<D>::set_name(std::string_view name) const {
    edit(simulation_, id_, "Collider::set_name", [&](const Call& call, State<D>& state) {
        if (call.is_name(name)) state.names.replace(state.colliders.records.edit(id_.index).name, name);
    });
}

template <int D>
void Collider<D>::set_user_data(std::uint64_t user_data) const {
    edit(simulation_, id_, "Collider::set_user_data",
         [&](const Call&, State<D>& state) { state.colliders.records.edit(id_.index).user_data = user_data; });
}

template class ConstCollider<2>;
template class ConstCollider<3>;
template class Collider<2>;
template class Collider<3>;

}  // namespace strobe

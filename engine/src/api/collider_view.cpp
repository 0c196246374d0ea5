#include <strobe/collider.hpp>

#include "api/commands/collider_commands.hpp"
#include "systems/fluid/waves.hpp"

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
                [&](const State<D>& state) { return state.colliders.shape_of(id_.index); });
}

template <int D>
Pose<D> ConstCollider<D>::pose() const {
    return read(simulation_, id_, "Collider::pose", [&](const State<D>& state) {
        return to_public(state.colliders.local_pose_of(state.colliders[id_.index]));
    });
}

template <int D>
Pose<D> ConstCollider<D>::world_pose() const {
    return read_place(simulation_, id_, "Collider::world_pose",
                      [&](const State<D>& state) { return state.colliders[id_.index].world_pose; });
}

template <int D>
Bounds<D> ConstCollider<D>::bounds() const {
    return compute(simulation_, id_, "Collider::bounds", [&](const Call&, const State<D>& state) {
        const ColliderRecord<D>& record = state.colliders[id_.index];
        return to_public(bounds_of(record.geometry, record.world_pose.from(state.settings.origin.point)));
    });
}

template <int D>
float ConstCollider<D>::density() const {
    return read(simulation_, id_, "Collider::density",
                [&](const State<D>& state) { return state.colliders.traits_of(id_.index).density; });
}

template <int D>
Material<D> ConstCollider<D>::material() const {
    return read(simulation_, id_, "Collider::material",
                [&](const State<D>& state) { return state.colliders.traits_of(id_.index).material; });
}

template <int D>
Filter ConstCollider<D>::filter() const {
    return read(simulation_, id_, "Collider::filter",
                [&](const State<D>& state) { return state.colliders.traits_of(id_.index).filter; });
}

template <int D>
bool ConstCollider<D>::is_sensor() const {
    return read(simulation_, id_, "Collider::is_sensor",
                [&](const State<D>& state) { return state.colliders[id_.index].is_sensor; });
}

template <int D>
std::optional<Vec<D>> ConstCollider<D>::one_way() const {
    return read(simulation_, id_, "Collider::one_way", [&](const State<D>& state) {
        const Vector<D>& direction = state.colliders.traits_of(id_.index).one_way;
        return direction.is_zero() ? std::nullopt : std::optional(to_public(direction));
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
    execute(simulation_, SetShape<D>{id_, shape});
}

template <int D>
void Collider<D>::set_cell(GridCell<D> cell, int value) const {
    execute(simulation_, SetCell<D>{id_, cell, value});
}

template <int D>
void Collider<D>::set_height(int column, int row, float height) const {
    execute(simulation_, SetHeight<D>{id_, column, row, height});
}

template <int D>
void Collider<D>::set_pose(const Pose<D>& pose) const {
    execute(simulation_, SetColliderPose<D>{id_, pose});
}

template <int D>
void Collider<D>::set_density(float density) const {
    execute(simulation_, SetDensity<D>{id_, density});
}

template <int D>
void Collider<D>::set_material(const Material<D>& material) const {
    execute(simulation_, SetMaterial<D>{id_, material});
}

template <int D>
void Collider<D>::set_filter(const Filter& filter) const {
    execute(simulation_, SetFilter<D>{id_, filter});
}

template <int D>
void Collider<D>::set_sensor(bool sensor) const {
    execute(simulation_, SetSensor<D>{id_, sensor});
}

template <int D>
void Collider<D>::set_one_way(const std::optional<Vec<D>>& direction) const {
    execute(simulation_, SetOneWay<D>{id_, direction});
}

template <int D>
void Collider<D>::set_events(bool events) const {
    execute(simulation_, SetEvents<D>{id_, events});
}

template <int D>
void Collider<D>::set_edits_contacts(bool edits) const {
    execute(simulation_, SetEditsContacts<D>{id_, edits});
}

template <int D>
void Collider<D>::set_name(std::string_view name) const {
    execute(simulation_, SetColliderName<D>{id_, name});
}

template <int D>
void Collider<D>::set_user_data(std::uint64_t user_data) const {
    execute(simulation_, SetColliderUserData<D>{id_, user_data});
}

template <int D>
std::optional<Fluid<D>> ConstCollider<D>::fluid() const {
    return read(simulation_, id_, "Collider::fluid", [&](const State<D>& state) {
        const Fluids<D>& fluids = state.colliders.fluids;
        return fluids.colliders.contains(id_.index) ? std::optional(fluids[id_.index].def) : std::nullopt;
    });
}

template <int D>
void Collider<D>::set_fluid(const std::optional<Fluid<D>>& fluid) const {
    execute(simulation_, SetFluid<D>{id_, fluid});
}

template <int D>
float ConstCollider<D>::wave_height(const Position<D>& point) const {
    return compute(simulation_, id_, "Collider::wave_height", [&](const Call& call, const State<D>& state) {
        if (!call.is_local_point("point", point) || !state.colliders.fluids.colliders.contains(id_.index)) return 0.0f;
        return Waves<D>(state, id_.index).height_at(state.settings.origin.to_world(point));
    });
}

template class ConstCollider<2>;
template class ConstCollider<3>;
template class Collider<2>;
template class Collider<3>;

}  // namespace strobe

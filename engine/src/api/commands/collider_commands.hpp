#pragma once

#include <optional>
#include <string_view>

#include "api/commands/execute.hpp"
#include "edit/checks.hpp"
#include "edit/collider_editor.hpp"
#include "edit/ground_rise.hpp"
#include "shapes/composites/grid_builder.hpp"
#include "shapes/levels/level_builders.hpp"
#include "topology/activation.hpp"

namespace strobe::detail {

template <int D>
struct SetShape {
    static constexpr const char* name = "Collider::set_shape";
    static constexpr int opcode = 56;
    static constexpr CallKind call_kind = CallKind::Reshape;
    ColliderId id;
    Shape<D> shape;

    bool check(const Call& call, const WorldState<D>& state) const {
        const ColliderRecord<D>& record = state.colliders[id.index];
        return check_not_owned(call, state, id) &&
               check_solid(call, shape, state.colliders.traits_of(record).density) &&
               check_role(call, make_geometry(shape), state.bodies[record.body].type, record.is_sensor);
    }
    void apply(WorldState<D>& state) const {
        ColliderEditor<D>(state).reshape(id.index, shape, state.colliders.local_pose_of(state.colliders[id.index]));
    }
};

template <int D>
struct SetCell {
    static constexpr const char* name = "Collider::set_cell";
    static constexpr int opcode = 108;
    static constexpr CallKind call_kind = CallKind::Reshape;
    ColliderId id;
    GridCell<D> cell;
    int value;

    bool check(const Call& call, const WorldState<D>& state) const {
        const auto* grid = state.colliders.shape_of(id.index).template get_if<Grid<D>>();
        if (grid == nullptr) return call.refuse(ErrorCode::WrongKind, "the collider's shape is not a Grid");
        constexpr std::array fields{"cell[0]", "cell[1]", "cell[2]"};
        for (std::size_t i = 0; i < cell.size(); ++i) {
            if (!call.in_range(fields[i], cell[i], 0, grid->size()[i] - 1)) return false;
        }
        return call.in_range("value", value, 0, 255);
    }
    void apply(WorldState<D>& state) const {
        const Grid<D>& grid = *state.colliders.shape_of(id.index).template get_if<Grid<D>>();
        if (grid.cell(cell) == value) return;
        const Cell<D> low = to_cell<D>(cell);
        const Aabb<D> region = ShapeAccess::data(grid)->box_of({low, low + Cell<D>::Constant(1)});
        ColliderEditor<D>(state).edit_region(id.index, with_cell(grid, low, static_cast<std::uint8_t>(value)), region);
    }
};

template <int D>
struct SetHeight {
    static constexpr const char* name = "Collider::set_height";
    static constexpr int opcode = 109;
    static constexpr CallKind call_kind = CallKind::Reshape;
    ColliderId id;
    int column;
    int row;
    float height;

    bool check(const Call& call, const WorldState<D>& state) const {
        const auto* field = state.colliders.shape_of(id.index).template get_if<HeightField>();
        if (field == nullptr) return call.refuse(ErrorCode::WrongKind, "the collider's shape is not a HeightField");
        const float highest = min(0.999f * call.tolerances().max_size / abs(field->scale().y), greatest_coordinate);
        return call.in_range("column", column, 0, field->columns() - 1) &&
               call.in_range("row", row, 0, field->rows() - 1) && call.within("height", height, highest);
    }
    void apply([[maybe_unused]] WorldState<D>& state) const {
        if constexpr (D == 3) {
            const HeightField field = *state.colliders.shape_of(id.index).template get_if<HeightField>();
            const Geometry<3> before = state.colliders[id.index].geometry;
            const auto [edited, region] =
                with_height(field, static_cast<Index>(column), static_cast<Index>(row), height);
            if (edited.identity() == field.identity()) return;
            ColliderEditor<D>(state).edit_region(id.index, edited, region);
            lift_buried_bodies(state, id.index, before, region);
        }
    }
};

template <int D>
struct SetColliderPose {
    static constexpr const char* name = "Collider::set_pose";
    static constexpr int opcode = 57;
    static constexpr CallKind call_kind = CallKind::Reshape;
    ColliderId id;
    Pose<D> pose;

    bool check(const Call& call, const WorldState<D>& state) const {
        return check_not_owned(call, state, id) && call.is_local_pose("pose", pose);
    }
    void apply(WorldState<D>& state) const {
        ColliderEditor<D>(state).reshape(id.index, state.colliders.shape_of(id.index), to_unit_engine(pose));
    }
};

template <int D>
struct SetDensity {
    static constexpr const char* name = "Collider::set_density";
    static constexpr int opcode = 58;
    ColliderId id;
    float density;

    bool check(const Call& call, const WorldState<D>& state) const {
        return check_solid(call, state.colliders.shape_of(id.index), density);
    }
    void apply(WorldState<D>& state) const { ColliderEditor<D>(state).set_density(id.index, density); }
};

template <int D>
struct SetMaterial {
    static constexpr const char* name = "Collider::set_material";
    static constexpr int opcode = 59;
    ColliderId id;
    Material<D> material;

    bool check(const Call& call, const WorldState<D>& /*state*/) const { return check_material(call, material); }
    void apply(WorldState<D>& state) const {
        if (state.colliders.traits_of(id.index).material == material) return;
        state.colliders.change_traits(id.index, [&](ColliderTraits<D>& traits) { traits.material = material; });
        ColliderEditor<D>(state).recheck_pairs(id.index);
    }
};

template <int D>
struct SetFilter {
    static constexpr const char* name = "Collider::set_filter";
    static constexpr int opcode = 60;
    ColliderId id;
    Filter filter;

    void apply(Simulation<D>& simulation) const {
        const EditLock lock(simulation.lock_count);
        ColliderEditor<D>(simulation.state).set_filter(id.index, filter, simulation.rules);
    }
};

template <int D>
struct SetSensor {
    static constexpr const char* name = "Collider::set_sensor";
    static constexpr int opcode = 61;
    ColliderId id;
    bool sensor;

    bool check(const Call& call, const WorldState<D>& state) const {
        const ColliderRecord<D>& record = state.colliders[id.index];
        if (!sensor && state.colliders.fluids.colliders.contains(id.index))
            return call.refuse(ErrorCode::WrongKind, "a fluid must be a sensor: first call set_fluid without one");
        return check_not_owned(call, state, id) &&
               check_role(call, record.geometry, state.bodies[record.body].type, sensor);
    }
    void apply(WorldState<D>& state) const { ColliderEditor<D>(state).set_sensor(id.index, sensor); }
};

template <int D>
struct SetFluid {
    static constexpr const char* name = "Collider::set_fluid";
    static constexpr int opcode = 112;
    ColliderId id;
    std::optional<Fluid<D>> fluid;

    bool check(const Call& call, const WorldState<D>& state) const {
        return !fluid || (check_fluid(call, *fluid) && SetSensor<D>{id, true}.check(call, state));
    }
    void apply(WorldState<D>& state) const { ColliderEditor<D>(state).set_fluid(id.index, fluid); }
};

template <int D>
struct SetOneWay {
    static constexpr const char* name = "Collider::set_one_way";
    static constexpr int opcode = 62;
    ColliderId id;
    std::optional<Vec<D>> direction;

    bool check(const Call& call, const WorldState<D>& state) const {
        return check_not_owned(call, state, id) && (!direction || call.is_direction("direction", *direction));
    }
    void apply(WorldState<D>& state) const {
        state.colliders.change_traits(id.index, [&](ColliderTraits<D>& traits) { traits.set_one_way(direction); });
        ColliderEditor<D>(state).recheck_pairs(id.index);
    }
};

template <int D>
struct SetEvents {
    static constexpr const char* name = "Collider::set_events";
    static constexpr int opcode = 63;
    ColliderId id;
    bool events;

    void apply(WorldState<D>& state) const { state.colliders.records.edit(id.index).has_events = events; }
};

template <int D>
struct SetEditsContacts {
    static constexpr const char* name = "Collider::set_edits_contacts";
    static constexpr int opcode = 64;
    ColliderId id;
    bool edits;

    void apply(WorldState<D>& state) const {
        state.colliders.records.edit(id.index).edits_contacts = edits;
        ColliderEditor<D>(state).recheck_pairs(id.index);
    }
};

template <int D>
struct SetColliderName {
    static constexpr const char* name = "Collider::set_name";
    static constexpr int opcode = 65;
    ColliderId id;
    std::string_view text;

    bool check(const Call& call, const WorldState<D>& /*state*/) const { return call.is_name(text); }
    void apply(WorldState<D>& state) const { state.names.replace(state.colliders.records.edit(id.index).name, text); }
};

template <int D>
struct SetColliderUserData {
    static constexpr const char* name = "Collider::set_user_data";
    static constexpr int opcode = 66;
    ColliderId id;
    std::uint64_t user_data;

    void apply(WorldState<D>& state) const { state.colliders.records.edit(id.index).user_data = user_data; }
};

}  // namespace strobe::detail

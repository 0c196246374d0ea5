#include "persist/load_systems.hpp"

#include <strobe/ragdoll.hpp>

#include "edit/collider_editor.hpp"
#include "edit/machine_checks.hpp"
#include "persist/format/stream.hpp"
#include "persist/load_checks.hpp"
#include "systems/vehicle/vehicle_checks.hpp"
#include "topology/gears.hpp"

namespace strobe::detail {
namespace {

Stream reading_text(std::string_view text) {
    return Stream::reading(std::as_bytes(std::span(text)));
}

/// Takes `count` from the front of `rows`, if there are that many.
template <class Row>
std::optional<std::span<const Row>> take_rows(std::span<const Row>& rows, std::size_t count) {
    if (count > rows.size()) return std::nullopt;
    return std::exchange(rows, rows.subspan(count)).first(count);
}

template <int D>
class SystemLoader {
public:
    SystemLoader(Call& call, const WorldRows<D>& rows, WorldState<D>& state)
        : call_(call), state_(state), wheels_(rows.wheels), bones_(rows.bones) {}

    bool load(const FluidRow& row) {
        call_.set_subject("collider", row.collider, {});
        Stream stream = reading_text(row.def);
        const std::optional<Fluid<D>> fluid = decoded<Fluid<D>>(stream);
        const bool is_sensor = state_.colliders.slots.in_use(row.collider) && state_.colliders[row.collider].is_sensor;
        if (!require(call_, fluid && is_sensor && is_bounded(row.time, Call::huge),
                     "its fluid cannot be read, or it is no sensor") ||
            !check_fluid(call_, *fluid))
            return false;
        ColliderEditor<D>(state_).add_fluid_rows(row.collider, *fluid);
        state_.colliders.fluids.records.edit(row.collider).time = row.time;
        return true;
    }

    bool load(const ExclusionRow& row) {
        call_.set_subject("body", row.body_a, {});
        // No bone has more, and a longer list would be slow to build.
        const auto has_room = [&](Index body) {
            return is_body(body) && std::ssize(state_.exclusions.of(body)) < RagdollDef<D>::max_bones;
        };
        if (!require(call_, has_room(row.body_a) && has_room(row.body_b) && row.body_a != row.body_b,
                     "what it passes through is out of range"))
            return false;
        state_.exclusions.add(row.body_a, row.body_b);
        return true;
    }

    bool load(const VehicleRow<D>& row) {
        call_.set_subject("vehicle", row.index, {});
        Stream stream = reading_text(row.def);
        const std::optional<VehicleDef<D>> def = decoded<VehicleDef<D>>(stream);
        VehicleRecord<D> record = row.record;
        if (!require(call_, def.has_value(), "its def cannot be read") || !check_vehicle(call_, *def) ||
            !check_input(call_, record.input) ||
            !require(call_, is_body(record.body) && state_.vehicles.on_body(record.body) == no_index,
                     "it has no body of its own"))
            return false;
        record.setup = std::make_shared<const VehicleSetup<D>>(*def, call_.tolerances());
        const auto wheels = take_rows(wheels_, def->wheels.size());
        const auto is_sound = [&](const WheelRecord<D>& wheel) {
            return is_bounded(wheel, greatest_float) && abs(wheel.angle) <= Call::large && abs(wheel.steer) <= pi &&
                   abs(wheel.compression) <= call_.tolerances().max_size && wheel.forces.spring >= 0 &&
                   wheel.forces.bump_stop >= 0;
        };
        if (!call_.in_range("gear", record.drive.gear, -1, record.setup->gear_count()) ||
            !require(call_,
                     wheels && std::ranges::all_of(*wheels, is_sound) && is_bounded(record.drive, greatest_float),
                     "its wheels are missing, or its motion is out of range"))
            return false;
        state_.vehicles.add_rows(row.index, record, *wheels);
        return true;
    }

    bool load(const RagdollRow<D>& row) {
        call_.set_subject("ragdoll", row.index, {});
        const RagdollRecord<D>& record = row.record;
        const auto bones = take_rows(bones_, row.bone_count);
        if (!check_count(call_, "bones", row.bone_count, 1, RagdollDef<D>::max_bones) ||
            !require(call_, bones.has_value(), "its bones are missing") ||
            !require(call_,
                     is_body(record.body) && state_.ragdolls.on_body(record.body) == no_index &&
                         bones->front().body == Handle::of(state_.bodies.slots, record.body),
                     "it has no root of its own") ||
            !call_.in_range("strength", record.strength, 0.0f, 1.0f) ||
            !call_.in_range("strength", record.final_strength, 0.0f, 1.0f) ||
            !call_.in_range("seconds", record.blend_time, 0.0f, Call::large) ||
            !call_.in_range("the root's force", record.max_root_force, 0.0f, Call::huge))
            return false;
        for (Index i = 0; i < bones->size(); ++i) {
            if (!check_bone((*bones)[i], i)) return false;
        }
        state_.ragdolls.add_rows(row.index, record, *bones);
        return true;
    }

private:
    [[nodiscard]] bool is_body(Index body) const {
        return body != world_body && state_.bodies.slots.in_use(body) && !state_.characters.owns(body);
    }
    /// Whether it names what it did, or else never can again. A later one could name an object that is yet to be made.
    static bool is_past(const Handle& handle, const Slots& slots) {
        return handle.generation == 0 ||
               (handle.index < slots.end() && handle.generation <= slots.generation(handle.index));
    }

    bool check_bone(const BoneRecord<D>& bone, Index number) {
        const auto is_pose = [&](const WorldTransform<D>& pose) {
            return pose.position.is_within(2 * call_.tolerances().world_extent) &&
                   is_unit(pose.rotation.norm_squared());
        };
        bool has_own_joint = is_past(bone.joint, state_.joints.slots);
        if (bone.joint.is_in(state_.joints.slots)) {
            const JointRecord<D>& joint = state_.joints[bone.joint.index];
            has_own_joint = joint.body_b == bone.body.index &&
                            (number == 0 ? joint.kind == JointKind::Target && joint.body_a == world_body
                                         : joint.kind == JointKind::Hinge || joint.kind == JointKind::Ball);
        }
        const bool has_own_body =
            bone.body.is_in(state_.bodies.slots) ? is_body(bone.body.index) : is_past(bone.body, state_.bodies.slots);
        return require(call_, has_own_body && has_own_joint && bone.parent < std::max(number, Index{1}),
                       "a bone's body, joint or parent is wrong") &&
               require(call_, is_pose(bone.target) && is_pose(bone.last_target), "a bone's target is out of range") &&
               call_.in_range("friction", bone.friction, 0.0f, Call::huge) &&
               call_.in_range("max_torque", bone.max_torque, 0.0f, Call::huge) &&
               call_.in_range("strength", bone.strength, 0.0f, 1.0f);
    }

    Call& call_;
    WorldState<D>& state_;
    std::span<const WheelRecord<D>> wheels_;
    std::span<const BoneRecord<D>> bones_;
};

}  // namespace

template <int D>
bool load_machine(const Call& call, JointKind kind, const MachineRow<D>& row, MachineData<D>& machine) {
    machine = row.data;
    const float farthest = 2 * call.tolerances().world_extent;
    if (!require(call,
                 is_bounded(machine.positions, Call::huge) && is_bounded(machine.gear_offset, greatest_float) &&
                     is_bounded(machine.pulleys, farthest),
                 "its position is out of range"))
        return false;
    if (kind != JointKind::Path)
        return kind == JointKind::Gear ? check_gear_ratio(call, machine.ratio) : check_ratio(call, machine.ratio);
    const auto points = decoded<std::vector<Vec<D>>>(reading_text(row.points));
    if (!require(call, points.has_value(), "its points cannot be read") || !check_path<D>(call, *points, row.is_closed))
        return false;
    machine.path =
        std::make_shared<const Path<D>>(path_points<D>(*points, row.is_closed, call.tolerances()), row.is_closed);
    return true;
}

template <int D>
bool link_gears(const Call& call, State<D>& state) {
    Joints<D>& joints = state.joints;
    bool is_sound = true;
    joints.gears.for_each([&](Index gear) {
        auto& [a, b] = joints.machines.edit(joints.data[gear].machine).geared;
        is_sound = is_sound &&
                   require(call, joints.slots.in_use(a.joint) && joints.slots.in_use(b.joint),
                           "a gear's joints do not exist") &&
                   check_geared(call, joints, a.joint, b.joint);
        if (!is_sound) return;
        std::tie(a, b) = std::pair(geared_joint(joints, a.joint), geared_joint(joints, b.joint));
        is_sound = require(
            call, choose_gear_bodies(state.bodies, {a, b}) == std::array{joints[gear].body_a, joints[gear].body_b},
            "a gear's bodies are not those of its joints");
    });
    return is_sound;
}

template <int D>
bool load_systems(Call& call, const WorldRows<D>& rows, WorldState<D>& state) {
    SystemLoader<D> loader(call, rows, state);
    const auto load_all = [&](const auto& table) {
        return std::ranges::all_of(table, [&](const auto& row) { return loader.load(row); });
    };
    return load_all(rows.fluids) && load_all(rows.exclusions) && load_all(rows.vehicles) && load_all(rows.ragdolls);
}

template bool load_machine(const Call&, JointKind, const MachineRow<2>&, MachineData<2>&);
template bool load_machine(const Call&, JointKind, const MachineRow<3>&, MachineData<3>&);
template bool link_gears(const Call&, State<2>&);
template bool link_gears(const Call&, State<3>&);
template bool load_systems(Call&, const WorldRows<2>&, WorldState<2>&);
template bool load_systems(Call&, const WorldRows<3>&, WorldState<3>&);

}  // namespace strobe::detail

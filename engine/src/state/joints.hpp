#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "core/containers/bit_set.hpp"
#include "core/containers/names.hpp"
#include "core/containers/slots.hpp"
#include "graph/adjacency.hpp"
#include "math/world_point.hpp"
#include "solver/joints/joint_data.hpp"
#include "solver/kernels.hpp"
#include "solver/machines/machine_data.hpp"
#include "state/bodies.hpp"

namespace strobe::detail {

/// By slot, into the table of `AxisData`. Unused ones are `no_index`.
using AxisRows = std::array<Index, max_joint_axes>;

/// How many axes a joint of that kind has.
template <int D>
constexpr unsigned axis_count(JointKind kind) {
    switch (kind) {
        case JointKind::Hinge:
        case JointKind::Slider:
        case JointKind::Path:
        case JointKind::Distance: return 1;
        case JointKind::Gear:
        case JointKind::Weld: return 0;
        case JointKind::Wheel: return D;
        case JointKind::Target: return 2;
        case JointKind::Pulley:
        case JointKind::Ball: return 3;
        case JointKind::SixDof: break;
    }
    return max_joint_axes;
}

template <int D>
struct JointRecord {
    JointKind kind;
    bool collide_connected;
    bool is_acting = false;       ///< Both bodies are enabled, and one is dynamic.
    std::uint8_t twist_axis = 2;  ///< The solver sees a six-degree-of-freedom joint's axes cycled until this is z.
    Index body_a;
    Index body_b;
    /// Zero, unless body a is the world. It is then the floats nearest to the anchor, and `frame_a` has the rest.
    Vector<D> base;
    Transform<D> frame_a;
    Transform<D> frame_b;
    AxisRows axes;  ///< In the order that the game sees them.
    float break_force;
    float break_torque;
    Name name;
    std::uint64_t user_data;

    [[nodiscard]] bool is_breakable() const { return min(break_force, break_torque) < infinity; }
    [[nodiscard]] WorldTransform<D> world_frame_a(const WorldTransform<D>& pose_a) const {
        return WorldTransform<D>{pose_a.position + base, pose_a.rotation} * frame_a;
    }
    /// For a joint to the world.
    void fix_to(const WorldTransform<D>& frame) {
        const auto [high, low] = SplitPoint<D>::of(frame.position);
        base = high;
        frame_a = {low, frame.rotation};
    }
    [[nodiscard]] unsigned solver_slot(unsigned slot) const { return slot / 3 * 3 + (slot + 2 - twist_axis) % 3; }

    void fields(auto& archive) const {
        archive("kind", kind);
        archive("bodies", body_a, body_b);
        archive("frame_a", base, frame_a.position, frame_a.rotation);
        archive("frame_b", frame_b.position, frame_b.rotation);
        archive("collide_connected", collide_connected);
        archive("break_force", break_force);
        archive("break_torque", break_torque);
        archive.derived("axes", axes);
        archive.derived("from its bodies and axes", is_acting, twist_axis);
        archive.derived("name", name);
        archive.label("user_data", user_data);
    }
};

/// Tables by joint index, and the pool of their axes.
template <int D>
struct Joints {
    Joints(Memory& memory, std::uint32_t tag)
        : slots(memory, tag),
          records(memory),
          data(memory),
          by_body(memory),
          at_risk(memory),
          axis_indices(memory),
          axes(memory),
          machine_indices(memory),
          machines(memory),
          gears(memory) {}

    Slots slots;
    Table<JointRecord<D>> records;
    Table<JointData<D>> data;  ///< Coloured while the joint acts and its dynamic bodies are awake.
    Adjacency by_body;
    BitSet at_risk;  ///< Those that are breakable, acting and awake.
    FreeList axis_indices;
    Table<AxisData<D>> axes;
    FreeList machine_indices;
    Table<MachineData<D>> machines;
    BitSet gears;
    /// A pin's axes are idle, and no kernel writes to them. So pins that are set alike share the first one's,
    /// which saves a seventh of the memory of a 3D net.
    std::optional<AxisRows> pin_axes;
    /// Changes whenever the awake joints, their kinds of axis or their bodies' masses do.
    std::uint64_t revision = 0;

    const JointRecord<D>& operator[](Index joint) const { return records[joint]; }
    [[nodiscard]] const AxisSettings<D>& settings(Index joint, unsigned slot) const {
        return axes[records[joint].axes[slot]].settings;
    }

    [[nodiscard]] const MachineData<D>& machine_of(Index joint) const { return machines[data[joint].machine]; }
    /// The other body of each joint that a gear couples.
    [[nodiscard]] std::array<Index, 2> carriers_of(Index gear) const {
        const auto& [a, b] = machine_of(gear).geared;
        return {a.carrier_of(records[gear].body_a), b.carrier_of(records[gear].body_b)};
    }

    /// The dynamic body that answers for the joint when its island wakes or sleeps.
    [[nodiscard]] Index keeper_of(Index joint, const Bodies<D>& bodies) const {
        return bodies[records[joint].body_b].is_dynamic() ? records[joint].body_b : records[joint].body_a;
    }

    [[nodiscard]] bool can_act(Index joint, const Bodies<D>& bodies) const {
        const BodyRecord<D>& a = bodies[records[joint].body_a];
        const BodyRecord<D>& b = bodies[records[joint].body_b];
        const auto is_enabled = [&](Index body) { return bodies[body].enabled; };
        if (records[joint].kind == JointKind::Gear && !std::ranges::all_of(carriers_of(joint), is_enabled))
            return false;
        return a.enabled && b.enabled && (a.is_dynamic() || b.is_dynamic());
    }

    [[nodiscard]] bool shares_axes(Index joint) const { return records[joint].axes == pin_axes; }

    /// Which kernel solves the joint.
    [[nodiscard]] Index kernel_kind(Index joint) const {
        const JointRecord<D>& record = records[joint];
        if (record.kind != pinning_kind<D>) return constraint_kind(record.kind);
        for (const Index axis : record.axes) {
            if (axis != no_index && !axes[axis].settings.is_idle()) return constraint_kind(record.kind);
        }
        return pin_kind;
    }

    /// The rows for a new joint's axes.
    AxisRows rows_for(JointKind kind, std::span<const AxisSettings<D>> settings) {
        if (kind != pinning_kind<D> || !std::ranges::all_of(settings, &AxisSettings<D>::is_idle))
            return add_axes(settings);
        if (!pin_axes) pin_axes = add_axes(settings);
        for (std::size_t slot = 0; slot < settings.size(); ++slot) {
            if (axes[(*pin_axes)[slot]].settings != settings[slot]) return add_axes(settings);
        }
        return *pin_axes;
    }
    /// Must come before any change to the joint's axes.
    void unshare_axes(Index joint) {
        if (!shares_axes(joint)) return;
        for (Index& axis : records.edit(joint).axes) {
            if (axis != no_index) axis = add_axis(axes[axis].settings);
        }
        data.edit(joint).axes = records[joint].axes;
    }

private:
    Index add_axis(const AxisSettings<D>& settings) {
        const Index axis = axis_indices.acquire();
        axes.put(axis, {settings, {}});
        return axis;
    }
    AxisRows add_axes(std::span<const AxisSettings<D>> settings) {
        AxisRows rows;
        rows.fill(no_index);
        std::ranges::transform(settings, rows.begin(), [&](const AxisSettings<D>& one) { return add_axis(one); });
        return rows;
    }
};

}  // namespace strobe::detail

#pragma once

#include <array>
#include <cstdint>

#include "core/bit_set.hpp"
#include "core/names.hpp"
#include "core/slots.hpp"
#include "graph/adjacency.hpp"
#include "math/transform.hpp"
#include "solver/joints/joint_data.hpp"
#include "solver/kernels.hpp"

namespace strobe::detail {

template <int D>
struct JointRecord {
    JointKind kind;
    bool collide_connected;
    bool is_acting = false;       ///< Both bodies are enabled, and one is dynamic.
    std::uint8_t twist_axis = 2;  ///< The solver sees a six-degree-of-freedom joint's axes cycled until this is z.
    Index body_a;
    Index body_b;
    Transform<D> frame_a;
    Transform<D> frame_b;
    std::array<Index, max_joint_axes> axes;  ///< By slot as the game sees them. Unused ones are `no_index`.
    float break_force;
    float break_torque;
    Name name;
    std::uint64_t user_data;

    [[nodiscard]] bool is_breakable() const { return min(break_force, break_torque) < infinity; }
    [[nodiscard]] unsigned solver_slot(unsigned slot) const { return slot / 3 * 3 + (slot + 2 - twist_axis) % 3; }
};

/// Tables by joint index, and the pool of their axes.
template <int D>
struct Joints {
    explicit Joints(Memory& memory)
        : slots(memory),
          records(memory),
          data(memory),
          by_body(memory),
          at_risk(memory),
          axis_indices(memory),
          axes(memory) {}

    Slots slots;
    Table<JointRecord<D>> records;
    Table<JointData<D>> data;  ///< Coloured while the joint acts and its dynamic bodies are awake.
    Adjacency by_body;
    BitSet at_risk;  ///< Those that are breakable, acting and awake.
    FreeList axis_indices;
    Table<AxisData<D>> axes;

    const JointRecord<D>& operator[](Index joint) const { return records[joint]; }
    [[nodiscard]] const AxisSettings<D>& settings(Index joint, unsigned slot) const {
        return axes[records[joint].axes[slot]].settings;
    }

    /// Which kernel solves the joint.
    [[nodiscard]] Index kernel_kind(Index joint) const {
        const JointRecord<D>& record = records[joint];
        if (record.kind != (D == 2 ? JointKind::Hinge : JointKind::Ball)) return constraint_kind(record.kind);
        for (const Index axis : record.axes) {
            if (axis != no_index && !axes[axis].settings.is_idle()) return constraint_kind(record.kind);
        }
        return pin_kind;
    }
};

}  // namespace strobe::detail

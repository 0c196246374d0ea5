#pragma once

#include <strobe/body.hpp>

#include <array>
#include <cstdint>

#include "core/containers/bit_set.hpp"
#include "core/containers/names.hpp"
#include "core/containers/sparse_table.hpp"
#include "core/tuning.hpp"
#include "shapes/shape.hpp"
#include "solver/body_data.hpp"
#include "state/event_log.hpp"

namespace strobe::detail {

/// A static body at the origin, which no id names. It stands for the world.
inline constexpr Index world_body = 0;

/// How a body answers to forces. A static body has no use for it, and so takes no room for it unless a game sets it.
template <int D>
struct BodyDynamics {
    Symmetric<spin_axes<D>> local_inverse_inertia = Symmetric<spin_axes<D>>::zero();
    /// As when dynamic. Not kept up for a static body, unless given.
    MassData<D> mass{1, Vector<D>::Zero(), Symmetric<spin_axes<D>>::diagonal(Spin<D>::Constant(1))};
    float gravity_scale = 1;
    float linear_damping = 0;
    float angular_damping = 0;
    int substeps = 0;
    /// The edits to its colliders since they were last gone through, weighted. See `Mass::replace_part`.
    float deferred_edits = 0;
    float hold_time = 0;     ///< Seconds for which it stays in the direct solve.
    float strain_time = 0;   ///< Seconds for which soft joints have not suited the mechanism that it is first in.
    float axial_share = 0;   ///< As in `Drive`, whether or not anything constrains it.
    float scaled_mass = 0;   ///< If not 0, the mass that the solver takes it for. See `MassScaling`.
    float speedup_time = 0;  ///< Seconds for which it goes on asking for its `speedup`.
    /// The number, plus one, of the step after which an edit last woke it. It wraps.
    std::uint32_t disturbed_after = 0;
    Index target = no_index;  ///< Into `Bodies::targets`.
    AxisLocks locks{};
    std::uint8_t speedup = 0;  ///< If not 0, the factor on its island's substeps and contacts. See `DeepPiles`.
    bool mass_is_given = false;

    [[nodiscard]] bool was_disturbed_since(std::int64_t step_number) const {
        return disturbed_after != 0 && disturbed_after - static_cast<std::uint32_t>(step_number + 1) <= 1;
    }
    /// The solver's mass for it over its own.
    [[nodiscard]] float mass_scale() const { return max(scaled_mass / mass.mass, 1.0f); }
};

template <int D>
struct BodyRecord {
    WorldTransform<D> pose;
    Vector<D> local_center = Vector<D>::Zero();  ///< Of mass if the body is dynamic, else its origin.
    Index first_collider = no_index;
    float reach = 0;         ///< From the centre to the farthest point of any collider.
    float core_reach = 0;    ///< The same without rounding, which moves nothing by turning.
    float inner_radius = 0;  ///< Of the thinnest collider.
    float slow_time = 0;     ///< Seconds for which it has been slow enough to sleep.
    BodyType type = BodyType::Static;
    bool enabled = true;
    bool bullet = false;
    bool can_sleep = true;
    bool is_pushed = false;        ///< A force or torque waits for the next step.
    bool inertia_turns = false;    ///< The inertia in world axes depends on the rotation.
    bool mass_is_default = false;  ///< None of its colliders has any.
    std::uint64_t user_data = 0;
    Index collider_count = 0;
    Name name;

    [[nodiscard]] bool is_dynamic() const { return type == BodyType::Dynamic; }
    /// Such a body has an island, and is awake or asleep.
    [[nodiscard]] bool can_move() const { return enabled && type != BodyType::Static; }

    void fields(auto& archive, const BodyDynamics<D>& dynamics) const {
        const AxisLocks& locks = dynamics.locks;
        archive("type", type);
        archive("position", pose.position);
        archive("rotation", pose.rotation);
        archive("mass_properties", dynamics.mass.mass, dynamics.mass.center, dynamics.mass.inertia);
        archive("mass is given", dynamics.mass_is_given);
        archive("gravity_scale", dynamics.gravity_scale);
        archive("linear_damping", dynamics.linear_damping);
        archive("angular_damping", dynamics.angular_damping);
        archive("locks", locks.linear_x, locks.linear_y, locks.linear_z, locks.angular_x, locks.angular_y,
                locks.angular_z);
        archive("bullet", bullet);
        archive("can_sleep", can_sleep);
        archive("enabled", enabled);
        archive("substeps", dynamics.substeps);
        archive("sleep timer", slow_time);
        archive.cached("time in the direct solve", dynamics.hold_time);
        archive.cached("time under strain", dynamics.strain_time);
        archive.cached("scaled mass", dynamics.scaled_mass);
        archive.cached("speedup", dynamics.speedup, dynamics.speedup_time);
        archive("is pushed", is_pushed);
        archive.cached("deferred edits", dynamics.deferred_edits);
        archive.derived("colliders", first_collider, collider_count);
        archive.derived("from its mass", local_center, reach, core_reach, inner_radius, inertia_turns,
                        dynamics.local_inverse_inertia, dynamics.axial_share, mass_is_default);
        archive.derived("target", dynamics.target);
        archive.label("last disturbed", dynamics.disturbed_after);
        archive.derived("name", name);
        archive.label("user_data", user_data);
    }
};

/// Where a kinematic body is to be after the next step.
template <int D>
struct KinematicTarget {
    WorldTransform<D> pose;
    Index body;
    bool is_reached;  ///< The body keeps the velocity that took it there until the step after, for the game to read.
};

/// Tables by body index. What the kernels gather has tables of its own.
template <int D>
struct Bodies {
    Bodies(Memory& memory, std::uint32_t tag)
        : slots(memory, tag),
          records(memory),
          dynamics(memory, {}),
          solver_rows(memory),
          frames(memory, solver_rows, Frame<D>::of(WorldTransform<D>::identity(), Vector<D>::Zero())),
          velocities(memory, solver_rows, Motion<D>::zero()),
          travels(memory, solver_rows, Motion<D>::zero()),
          inverse_masses(memory, solver_rows, InverseMass<D>::zero()),
          drives(memory, solver_rows, Drive<D>::zero()),
          awake(memory),
          kinematic(memory),
          deferred(memory),
          substepped(memory),
          held(memory),
          slender(memory),
          scaled(memory),
          stiffened(memory),
          targets(memory) {}

    Slots slots;
    Table<BodyRecord<D>> records;
    SparseTable<BodyDynamics<D>> dynamics;
    /// Of the next five tables. A static body has a row there only while it has a pair or a joint.
    RowMap solver_rows;
    MappedTable<Frame<D>, false> frames;
    MappedTable<Motion<D>> velocities;
    MappedTable<Motion<D>> travels;  ///< In the last step.
    MappedTable<InverseMass<D>> inverse_masses;
    MappedTable<Drive<D>> drives;
    BitSet awake;
    BitSet kinematic;   ///< And enabled.
    BitSet deferred;    ///< Those that have `deferred_edits`.
    BitSet substepped;  ///< Those that ask for substeps of their own.
    BitSet held;        ///< Those that have a `hold_time`. They are dynamic.
    BitSet slender;     ///< Those that have an `axial_share`.
    BitSet scaled;      ///< Those that have a `scaled_mass`. They are dynamic.
    BitSet stiffened;   ///< Those that have a `speedup`. Likewise.
    Table<KinematicTarget<D>> targets;
    std::array<std::int64_t, 3> count_by_type{};

    const BodyRecord<D>& operator[](Index body) const { return records[body]; }
    [[nodiscard]] BodyId id_of(Index body) const { return body == world_body ? BodyId{} : slots.id_of<BodyId>(body); }
    [[nodiscard]] Index target_of(Index body) const { return targets.empty() ? no_index : dynamics[body].target; }
    [[nodiscard]] bool is_moving(Index body) const { return !velocities[body].is_zero(); }
    /// For any body, with a row in `frames` or without.
    [[nodiscard]] SplitPoint<D> center_of(Index body) const {
        return solver_rows.has_own_row(body) ? frames[body].center : frame_from_pose(body).center;
    }
    [[nodiscard]] Vector<D> arm_to(Index body, const WorldPoint<D>& point) const {
        return point - center_of(body).joined();
    }
    [[nodiscard]] Motion<D> velocity_at(Index body, const WorldPoint<D>& point) const {
        return velocities[body].at(arm_to(body, point));
    }
    [[nodiscard]] STROBE_NOINLINE Frame<D> frame_from_pose(Index body) const {
        return Frame<D>::of(records[body].pose, records[body].local_center);
    }
    [[nodiscard]] PlacedEvent<D, BodyMoved<D>> move_event(Index body) const {
        const BodyRecord<D>& record = records[body];
        return {{id_of(body), {{}, to_public(record.pose.rotation)}, record.user_data}, record.pose.position};
    }

    /// As for a body that is at rest and immovable.
    void add_solver_row(Index body) {
        solver_rows.add_own_row(body);
        frames.put(body, frame_from_pose(body));
        velocities.put(body, Motion<D>::zero());
        travels.put(body, Motion<D>::zero());
        inverse_masses.put(body, InverseMass<D>::zero());
        drives.put(body, Drive<D>::zero());
    }

    /// Keeps a dynamic body in the direct solve for at least that long.
    void hold_direct(Index body, float seconds = tuning::direct_hold_time) {
        STROBE_ASSERT(records[body].is_dynamic());
        dynamics.edit(body).hold_time = max(dynamics[body].hold_time, seconds);
        held.insert(body);
    }
    void end_hold(Index body) {
        if (dynamics[body].hold_time != 0) dynamics.edit(body).hold_time = 0;
        held.erase(body);
    }
    void end_scaling(Index body) {
        if (dynamics[body].scaled_mass != 0) dynamics.edit(body).scaled_mass = 0;
        scaled.erase(body);
    }
    void end_speedup(Index body) {
        if (dynamics[body].speedup_time != 0) dynamics.edit(body).speedup_time = 0;
        if (dynamics[body].speedup != 0) dynamics.edit(body).speedup = 0;
        stiffened.erase(body);
    }
};

}  // namespace strobe::detail

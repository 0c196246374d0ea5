#include "persist/load_objects.hpp"

#include <charconv>

#include "edit/body_editor.hpp"
#include "edit/checks.hpp"
#include "edit/collider_editor.hpp"
#include "edit/joint_checks.hpp"
#include "persist/load_systems.hpp"
#include "systems/character/character_checks.hpp"
#include "topology/joint_graph.hpp"

namespace strobe::detail {
namespace {

std::string hex_text(std::uint64_t number) {
    std::array<char, 16> digits{};
    const std::string text(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number, 16).ptr);
    return std::string(digits.size() - text.size(), '0') + text;
}

template <int D>
class ObjectLoader {
public:
    ObjectLoader(const WorldRows<D>& rows, const ShapeLibrary<D>* known, WorldState<D>& state)
        : rows_(rows),
          known_(known),
          state_(state),
          log_([this](const Error& error) { error_ = error_.value_or(bad_data(error.message)); }, mutex_),
          call_(log_, state.settings.tolerances, "the data is malformed") {}

    std::optional<Error> run() {
        const bool is_loaded = load_settings() && load_shapes() && load_bodies() && load_colliders() && load_masses() &&
                               load_joints() && load_characters() && load_other_systems();
        STROBE_ASSERT(is_loaded != error_.has_value());
        return error_;
    }

private:
    bool require(bool holds, const char* fault) { return detail::require(call_, holds, fault); }
    bool is_turn(const Rotor<D>& rotation) {
        return require(is_unit(rotation.norm_squared()), "a rotation is not of length 1");
    }
    bool is_place(const WorldPoint<D>& point) {
        return require(point.is_within(2 * call_.tolerances().world_extent), "a position is out of the world's bounds");
    }

    bool load_settings() {
        if (!require(rows_.settings.size() == 1, "it does not hold one world")) return false;
        const SettingsRow<D>& row = rows_.settings[0];
        state_.settings = {row.gravity, row.substeps,     row.sleeping, Tolerances{row.length_unit},
                           row.tag,     row.impact_speed, {row.origin}};
        state_.step_number = row.step_number;
        state_.previous_dt = row.previous_dt;
        return check_length_unit(call_, row.length_unit) &&
               call_.within("gravity", to_public(row.gravity), Call::large) && check_substeps(call_, row.substeps) &&
               check_impact_speed(call_, "impact_speed", row.impact_speed) && is_place(row.origin) &&
               call_.in_range("dt", row.previous_dt, 0.0f, tuning::max_dt) &&
               require(row.step_number >= 0 && row.step_number < max_step_number, "the step number is out of range");
    }

    /// Each slot must be free or have one of `objects`. The first `reserved` have neither.
    bool load_slots(Slots& slots, const SlotRows& saved, const auto& objects, Index reserved = 0) {
        const std::vector<std::uint32_t>& generations = saved.generations;
        IndexClaims claims(generations.size());
        const auto claim = [&](Index index, bool in_use) {
            return claims.claim(index) && generations[index] % 2 == (in_use ? 1U : 0U);
        };
        slots.assign(generations, saved.free, state_.settings.tag);
        return require(generations.size() == reserved + objects.size() + saved.free.size() &&
                           (reserved == 0 || claim(0, true)) &&
                           std::ranges::all_of(objects, [&](const auto& row) { return claim(row.index, true); }) &&
                           std::ranges::all_of(saved.free, [&](Index index) { return claim(index, false); }),
                       "the ids are inconsistent");
    }

    bool load_shapes() {
        std::vector<Shape<D>> built;
        for (const BuiltShapeRow& row : rows_.built_shapes) {
            const std::optional<Shape<D>> known = known_ != nullptr ? known_->find(row.hash) : std::nullopt;
            const Result<Shape<D>> shape = known                 ? Result<Shape<D>>(*known)
                                           : row.content.empty() ? describe_missing(static_cast<Index>(built.size()))
                                                                 : build_from<D>(std::as_bytes(std::span(row.content)));
            if (!shape) {
                error_ = shape.error();
                return false;
            }
            built.push_back(*shape);
        }
        for (const ShapeRow& row : rows_.shapes) {
            const auto shape = shape_from<D>(row.shape, row.built < built.size() ? &built[row.built] : nullptr);
            if (!require(shape.has_value(), "a shape is of no kind")) return false;
            shapes_.push_back(*shape);
        }
        return true;
    }

    [[nodiscard]] Error describe_missing(Index built) const {
        std::string text = "the data leaves out the shape with the hash " + hex_text(rows_.built_shapes[built].hash) +
                           ", and known_shapes lacks it";
        const auto user = std::ranges::find_if(rows_.colliders, [&](const ColliderRow<D>& row) {
            return row.shape < rows_.shapes.size() && rows_.shapes[row.shape].built == built;
        });
        if (user != rows_.colliders.end()) {
            const auto kind = static_cast<std::size_t>(rows_.shapes[user->shape].shape.kind);
            text.append(" (the ").append(kind < shape_names.size() ? shape_names[kind] : "shape");
            text.append(" of collider ").append(std::to_string(user->index));
            if (!user->name.empty()) text.append(" \"").append(cut_to(80, user->name)).append("\"");
            text += ')';
        }
        return {ErrorCode::MissingShape, text};
    }

    bool check_body(const BodyRow<D>& row) {
        const BodyRecord<D>& body = row.record;
        const bool is_still = body.type == BodyType::Static || (body.enabled && !row.is_awake);
        return check_traits(call_, body.type, row.dynamics) && call_.is_name(row.name) &&
               is_place(body.pose.position) && is_turn(body.pose.rotation) &&
               require(is_bounded(row.velocity, Call::huge) && is_bounded(row.force, greatest_float) &&
                           is_bounded(row.dynamics.mass, greatest_float),
                       "a velocity, force or mass is out of range") &&
               (!row.dynamics.mass_is_given || check_mass(call_, to_public(row.dynamics.mass))) &&
               call_.in_range("sleep timer", body.slow_time, 0.0f, greatest_float) &&
               require(body.can_move() || !row.is_awake, "a static or disabled body is awake") &&
               require(!is_still || row.velocity.is_zero(), "a static or sleeping body has a velocity") &&
               (!row.has_target ||
                (require(row.is_awake && !body.is_dynamic(), "a body that cannot have a target has one") &&
                 is_place(row.target.pose.position) && is_turn(row.target.pose.rotation)));
    }

    bool load_bodies() {
        Bodies<D>& bodies = state_.bodies;
        BodyEditor<D> editor(state_);
        editor.create({.type = BodyType::Static});
        bodies.records.edit(world_body).pose = WorldTransform<D>::identity();
        bodies.frames.edit(world_body) = Frame<D>::of(WorldTransform<D>::identity(), Vector<D>::Zero());
        if (!load_slots(bodies.slots, rows_.body_slots, rows_.bodies, 1)) return false;
        for (const BodyRow<D>& row : rows_.bodies) {
            call_.set_subject("body", row.index, row.name);
            if (!check_body(row)) return false;
            BodyRecord<D> record = row.record;
            record.name = state_.names.add(row.name);
            BodyDynamics<D> dynamics = row.dynamics;
            dynamics.deferred_edits = 0;
            if (row.has_target) {
                dynamics.target = bodies.targets.size();
                bodies.targets.push_back({row.target.pose, row.index, row.target.is_reached});
            }
            editor.add_rows(row.index, record, dynamics, row.velocity);
            if (dynamics.substeps > 0) bodies.substepped.insert(row.index);
        }
        return true;
    }

    bool check_collider(const ColliderRow<D>& row) {
        const ColliderRecord<D>& collider = row.record;
        if (!require(collider.body != world_body && state_.bodies.slots.in_use(collider.body),
                     "its body does not exist") ||
            !require(row.shape < shapes_.size(), "its shape does not exist"))
            return false;
        const Shape<D>& shape = shapes_[row.shape];
        const ColliderDef<D> def{
            .pose = to_public(row.local_pose),
            .density = row.traits.density,
            .material = row.traits.material,
            .one_way = row.traits.one_way.is_zero() ? std::nullopt : std::optional(to_public(row.traits.one_way)),
            .name = row.name};
        return check_def(call_, shape, def) && is_turn(row.local_pose.rotation) &&
               check_role(call_, make_geometry(shape), state_.bodies[collider.body].type, collider.is_sensor);
    }

    bool load_colliders() {
        call_.set_subject(nullptr, no_index, {});
        if (!load_slots(state_.colliders.slots, rows_.collider_slots, rows_.colliders)) return false;
        // A character may remember a collider that has gone, and read its row.
        if (const Index end = state_.colliders.slots.end(); end > 0) state_.colliders.records.put(end - 1, {});
        for (const ColliderRow<D>& row : rows_.colliders) {
            call_.set_subject("collider", row.index, row.name);
            if (!check_collider(row)) return false;
            ColliderRecord<D> record = row.record;
            record.name = state_.names.add(row.name);
            ColliderEditor<D>(state_).add_rows(row.index, record, shapes_[row.shape], row.local_pose, row.traits);
        }
        return true;
    }

    bool load_masses() {
        for (const BodyRow<D>& row : rows_.bodies) {
            Mass<D>(state_).update(row.index);
            if (!row.record.is_dynamic()) continue;
            Drive<D>& drive = state_.bodies.drives.edit(row.index);
            drive.force = row.force.linear;
            drive.torque = row.force.angular;
        }
        return true;
    }

    bool check_joint(const JointRow<D>& row) {
        const JointRecord<D>& joint = row.record;
        const Slots& bodies = state_.bodies.slots;
        const float farthest = 4 * call_.tolerances().world_extent;
        if constexpr (D == 3) {
            if (!call_.in_range("swing aspect", row.data.frames.swing_aspect, 1e-3f, 1e3f)) return false;
        }
        return call_.is_one_of("kind", joint.kind, JointKind::Gear) &&
               require(D == 3 || (joint.kind != JointKind::Ball && joint.kind != JointKind::SixDof),
                       "its kind is for 3D") &&
               require(bodies.in_use(joint.body_a) && bodies.in_use(joint.body_b) && joint.body_a != joint.body_b &&
                           joint.body_b != world_body,
                       "its bodies do not exist") &&
               require(is_bounded(joint.frame_a, farthest) && is_bounded(joint.frame_b, farthest) &&
                           is_bounded(joint.base, joint.body_a == world_body ? farthest : 0),
                       "a frame is out of range") &&
               is_turn(joint.frame_a.rotation) && is_turn(joint.frame_b.rotation) &&
               is_turn(row.data.frames.motor_target) && check_strength(call_, "break_force", joint.break_force) &&
               check_strength(call_, "break_torque", joint.break_torque) &&
               call_.within("twist", row.data.memory.twist, greatest_float) && call_.is_name(row.name);
    }

    bool load_joints() {
        Joints<D>& joints = state_.joints;
        call_.set_subject(nullptr, no_index, {});
        if (!load_slots(joints.slots, rows_.joint_slots, rows_.joints)) return false;
        std::span<const AxisData<D>> axes = rows_.axes;
        auto machine = rows_.machines.begin();
        for (const JointRow<D>& row : rows_.joints) {
            call_.set_subject("joint", row.index, row.name);
            if (!check_joint(row)) return false;
            const std::size_t count = axis_count<D>(row.record.kind);
            if (!require(count <= axes.size(), "its axes are missing")) return false;
            JointPlan<D> plan{.motor_target = row.data.frames.motor_target};
            if constexpr (D == 3) plan.swing_aspect = row.data.frames.swing_aspect;
            if (is_machine(row.record.kind)) {
                if (!require(machine != rows_.machines.end(), "its row of \"machines\" is missing")) return false;
                if (!load_machine(call_, row.record.kind, *machine++, plan.machine.emplace())) return false;
            }
            for (std::size_t slot = 0; slot < count; ++slot) {
                plan.axes[slot] = axes[slot].settings;
                const AxisParts parts = to_def(plan.axes[slot]);
                if (!check_axis(call_, parts) || !check_limit_suits(call_, row.record.kind, parts.limit)) return false;
            }
            JointRecord<D> record = row.record;
            record.name = state_.names.add(row.name);
            JointGraph<D>(state_).add_rows(row.index, record, plan);
            joints.data.edit(row.index).memory = row.data.memory;
            for (std::size_t slot = 0; slot < count && !joints.shares_axes(row.index); ++slot)
                joints.axes.edit(joints[row.index].axes[slot]).forces = axes[slot].forces;
            axes = axes.subspan(count);
        }
        call_.set_subject(nullptr, no_index, {});
        return link_gears<D>(call_, state_);
    }

    bool check_touch(const Touch<D>& touch) {
        const bool has_normals = is_unit(length_squared(touch.normal)) && is_unit(length_squared(touch.surface));
        return require(!touch || (touch.collider < state_.colliders.slots.end() && has_normals),
                       "what it touches is out of range");
    }

    bool check_record(const CharacterRecord<D>& character) {
        const CharacterShape<D>& shape = character.shape;
        const Stance<D>& stance = character.stance;
        const bool has_capsule = state_.colliders.slots.in_use(character.collider) &&
                                 state_.colliders[character.collider].body == character.body &&
                                 state_.colliders[character.collider].geometry.kind == ShapeKind::Capsule &&
                                 !state_.colliders[character.collider].is_sensor;
        const std::array touches{stance.ground, stance.wall, stance.ceiling, stance.crusher};
        const std::array motions{stance.velocity, stance.drift, stance.knockback, character.walked};
        return require(has_capsule && state_.bodies[character.body].type == BodyType::Kinematic &&
                           state_.bodies.target_of(character.body) == no_index &&
                           !state_.characters.owns(character.body),
                       "it has no kinematic capsule of its own") &&
               check_character(call_, CharacterDef<D>{{},
                                                      shape.radius,
                                                      shape.height,
                                                      shape.max_slope,
                                                      shape.step_height,
                                                      shape.snap_distance,
                                                      to_public(shape.up),
                                                      character.mass,
                                                      character.max_push_force}) &&
               require(is_unit(length_squared(shape.up)), "up is not of length 1") && is_place(character.base) &&
               require(is_bounded(motions, Call::huge) && is_bounded(touches, 4 * call_.tolerances().world_extent),
                       "its motion is out of range") &&
               std::ranges::all_of(touches, [&](const Touch<D>& touch) { return check_touch(touch); });
    }

    bool load_characters() {
        call_.set_subject(nullptr, no_index, {});
        if (!load_slots(state_.characters.slots, rows_.character_slots, rows_.characters)) return false;
        for (auto [index, record] : rows_.characters) {
            call_.set_subject("character", index, {});
            if (!check_record(record)) return false;
            record.shape.set_max_slope(record.shape.max_slope);
            state_.characters.add_rows(index, record);
        }
        return true;
    }

    bool load_other_systems() {
        call_.set_subject(nullptr, no_index, {});
        return load_slots(state_.vehicles.slots, rows_.vehicle_slots, rows_.vehicles) &&
               load_slots(state_.ragdolls.slots, rows_.ragdoll_slots, rows_.ragdolls) &&
               load_systems(call_, rows_, state_);
    }

    const WorldRows<D>& rows_;
    const ShapeLibrary<D>* known_;
    WorldState<D>& state_;
    std::vector<Shape<D>> shapes_;
    std::optional<Error> error_;  ///< The first.
    std::recursive_mutex mutex_;
    ErrorLog log_;
    Call call_;
};

}  // namespace

template <int D>
std::optional<Error> load_objects(const WorldRows<D>& rows, const ShapeLibrary<D>* known_shapes, WorldState<D>& state) {
    return ObjectLoader<D>(rows, known_shapes, state).run();
}

template <int D>
void load_events(const WorldRows<D>& rows, WorldState<D>& state) {
    const Origin<D>& origin = state.settings.origin;
    const auto copy = [](const auto& saved, auto& events) {
        for (const auto& row : saved) events.push_back(row.event);
    };
    const auto copy_placed = [&](const auto& saved, auto& events) {
        for (const auto& row : saved) events.add(row, origin);
    };
    EventLists<D>& lists = state.events.pending();
    lists.clear(false);
    for_each_edit_event(rows.published, lists, copy);
    copy(rows.joint_broken, lists.joint_broken);
    copy_placed(rows.contact_begin, lists.contact_begin);
    copy_placed(rows.body_moved, lists.body_moved);
    copy_placed(rows.impacts, lists.impact);
    state.events.publish(origin);
    for_each_edit_event(rows.pending, state.events.pending(), copy);
    for (const auto& row : rows.unfinished_impacts) state.events.unfinished_impacts().push_back(row);
}

template std::optional<Error> load_objects(const WorldRows<2>&, const ShapeLibrary<2>*, WorldState<2>&);
template std::optional<Error> load_objects(const WorldRows<3>&, const ShapeLibrary<3>*, WorldState<3>&);
template void load_events(const WorldRows<2>&, WorldState<2>&);
template void load_events(const WorldRows<3>&, WorldState<3>&);

}  // namespace strobe::detail

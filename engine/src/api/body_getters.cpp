#include <strobe/body.hpp>

#include "api/api_guard.hpp"
#include "edit/mass.hpp"
#include "state/convert.hpp"
#include "state/interpolation.hpp"
#include "topology/contact_separation.hpp"
#include "topology/placed_patch.hpp"

namespace strobe {

using namespace detail;

template <int D>
BodyType ConstBody<D>::type() const {
    return read(simulation_, id_, "Body::type",
                [&](const WorldState<D>& state) { return state.bodies[id_.index].type; });
}

template <int D>
Position<D> ConstBody<D>::position() const {
    return read_place(simulation_, id_, "Body::position",
                      [&](const WorldState<D>& state) { return state.bodies[id_.index].pose.position; });
}

template <int D>
PrecisePosition<D> ConstBody<D>::precise_position() const {
    return read(simulation_, id_, "Body::precise_position",
                [&](const WorldState<D>& state) { return to_public(state.bodies[id_.index].pose.position); });
}

template <int D>
Rotation<D> ConstBody<D>::rotation() const {
    return read(simulation_, id_, "Body::rotation",
                [&](const WorldState<D>& state) { return to_public(state.bodies[id_.index].pose.rotation); });
}

template <int D>
Pose<D> ConstBody<D>::pose() const {
    return read_place(simulation_, id_, "Body::pose",
                      [&](const WorldState<D>& state) { return state.bodies[id_.index].pose; });
}

template <int D>
Pose<D> ConstBody<D>::interpolated_pose(float fraction) const {
    return compute(simulation_, id_, "Body::interpolated_pose", [&](const Call& call, const WorldState<D>& state) {
        if (!call.in_range("fraction", fraction, 0.0f, 1.0f)) return Pose<D>{};
        return state.settings.origin.to_game(pose_at(state.bodies, id_.index, fraction));
    });
}

template <int D>
std::optional<Pose<D>> ConstBody<D>::kinematic_target() const {
    return compute(simulation_, id_, "Body::kinematic_target",
                   [&](const Call&, const WorldState<D>& state) -> std::optional<Pose<D>> {
                       const Index target = state.bodies.target_of(id_.index);
                       if (target == no_index || state.bodies.targets[target].is_reached) return std::nullopt;
                       return state.settings.origin.to_game(state.bodies.targets[target].pose);
                   });
}

template <int D>
Position<D> ConstBody<D>::center_of_mass() const {
    return read_place(simulation_, id_, "Body::center_of_mass", [&](const WorldState<D>& state) {
        return state.bodies[id_.index].pose * state.bodies[id_.index].local_center;
    });
}

template <int D>
Position<D> ConstBody<D>::world_point(const Vec<D>& local) const {
    return compute(simulation_, id_, "Body::world_point", [&](const Call& call, const WorldState<D>& state) {
        return call.is_local_point("local", local)
                   ? state.settings.origin.to_game(state.bodies[id_.index].pose * to_engine(local))
                   : Position<D>{};
    });
}

template <int D>
Vec<D> ConstBody<D>::local_point(const Position<D>& point) const {
    return compute(simulation_, id_, "Body::local_point", [&](const Call& call, const WorldState<D>& state) {
        return check_position(call, state, "point", point)
                   ? to_public(state.bodies[id_.index].pose.to_local(state.settings.origin.to_world(point)))
                   : Vec<D>{};
    });
}

template <int D>
Vec<D> ConstBody<D>::linear_velocity() const {
    return read(simulation_, id_, "Body::linear_velocity",
                [&](const WorldState<D>& state) { return to_public(state.bodies.velocities[id_.index].linear); });
}

template <int D>
Angular<D> ConstBody<D>::angular_velocity() const {
    return read(simulation_, id_, "Body::angular_velocity",
                [&](const WorldState<D>& state) { return to_public(state.bodies.velocities[id_.index].angular); });
}

template <int D>
Vec<D> ConstBody<D>::velocity_at(const Position<D>& point) const {
    return compute(simulation_, id_, "Body::velocity_at", [&](const Call& call, const WorldState<D>& state) {
        if (!check_position(call, state, "point", point)) return Vec<D>{};
        const Vector<D> arm = state.bodies.arm_to(id_.index, state.settings.origin.to_world(point));
        return to_public(state.bodies.velocities[id_.index].at(arm).linear);
    });
}

template <int D>
float ConstBody<D>::mass() const {
    return read(simulation_, id_, "Body::mass", [&](const WorldState<D>& state) {
        return state.bodies[id_.index].is_dynamic() ? state.bodies.dynamics[id_.index].mass.mass : 0.0f;
    });
}

template <int D>
MassProperties<D> ConstBody<D>::mass_properties() const {
    return compute(simulation_, id_, "Body::mass_properties",
                   [&](const Call&, const WorldState<D>& state) { return to_public(Mass<D>::of(state, id_.index)); });
}

template <int D>
bool ConstBody<D>::has_custom_mass() const {
    return read(simulation_, id_, "Body::has_custom_mass",
                [&](const WorldState<D>& state) { return state.bodies.dynamics[id_.index].mass_is_given; });
}

template <int D>
float ConstBody<D>::linear_damping() const {
    return read(simulation_, id_, "Body::linear_damping",
                [&](const WorldState<D>& state) { return state.bodies.dynamics[id_.index].linear_damping; });
}

template <int D>
float ConstBody<D>::angular_damping() const {
    return read(simulation_, id_, "Body::angular_damping",
                [&](const WorldState<D>& state) { return state.bodies.dynamics[id_.index].angular_damping; });
}

template <int D>
float ConstBody<D>::gravity_scale() const {
    return read(simulation_, id_, "Body::gravity_scale",
                [&](const WorldState<D>& state) { return state.bodies.dynamics[id_.index].gravity_scale; });
}

template <int D>
AxisLocks ConstBody<D>::locks() const {
    return read(simulation_, id_, "Body::locks",
                [&](const WorldState<D>& state) { return state.bodies.dynamics[id_.index].locks; });
}

template <int D>
bool ConstBody<D>::is_bullet() const {
    return read(simulation_, id_, "Body::is_bullet",
                [&](const WorldState<D>& state) { return state.bodies[id_.index].bullet; });
}

template <int D>
bool ConstBody<D>::can_sleep() const {
    return read(simulation_, id_, "Body::can_sleep",
                [&](const WorldState<D>& state) { return state.bodies[id_.index].can_sleep; });
}

template <int D>
bool ConstBody<D>::is_enabled() const {
    return read(simulation_, id_, "Body::is_enabled",
                [&](const WorldState<D>& state) { return state.bodies[id_.index].enabled; });
}

template <int D>
int ConstBody<D>::substeps() const {
    return read(simulation_, id_, "Body::substeps",
                [&](const WorldState<D>& state) { return state.bodies.dynamics[id_.index].substeps; });
}

template <int D>
std::uint64_t ConstBody<D>::user_data() const {
    return read(simulation_, id_, "Body::user_data",
                [&](const WorldState<D>& state) { return state.bodies[id_.index].user_data; });
}

template <int D>
bool ConstBody<D>::is_awake() const {
    return read(simulation_, id_, "Body::is_awake",
                [&](const WorldState<D>& state) { return state.bodies.awake.contains(id_.index); });
}

template <int D>
std::string_view ConstBody<D>::name() const {
    return read(simulation_, id_, "Body::name",
                [&](const WorldState<D>& state) { return state.names[state.bodies[id_.index].name]; });
}

template <int D>
std::vector<ColliderId> ConstBody<D>::colliders() const {
    return read(simulation_, id_, "Body::colliders", [&](const WorldState<D>& state) {
        std::vector<ColliderId> ids;
        state.for_each_collider(id_.index, [&](Index collider) { ids.push_back(state.collider_id(collider)); });
        return ids;
    });
}

template <int D>
std::vector<JointId> ConstBody<D>::joints() const {
    return read(simulation_, id_, "Body::joints", [&](const WorldState<D>& state) {
        std::vector<JointId> ids;
        state.joints.by_body.for_each_edge(id_.index,
                                           [&](Index joint, Index) { ids.push_back(state.joint_id(joint)); });
        return ids;
    });
}

template <int D>
CharacterId ConstBody<D>::character() const {
    return read(simulation_, id_, "Body::character", [&](const WorldState<D>& state) {
        const Index character = state.characters.owner_of(id_.index);
        return character == no_index ? CharacterId{} : state.character_id(character);
    });
}

template <int D>
std::vector<Contact<D>> ConstBody<D>::contacts() const {
    return compute(simulation_, id_, "Body::contacts", [&](const Call&, const WorldState<D>& state) {
        std::vector<Contact<D>> list;
        if (!check_between_steps(*simulation_, "Body::contacts")) return list;
        state.pairs.by_body.for_each_edge(id_.index, [&](Index pair, Index other) {
            if (!state.pairs.touching.contains(pair)) return;
            const PairCache<D>& cache = state.pairs.caches[pair];
            const bool is_b = cache.body_b == id_.index;
            const float side = is_b ? 1.0f : -1.0f;
            state.pairs.for_each_patch(pair, [&](Index patch) {
                const Patch<D>& stored = state.pairs.patches[patch];
                const PlacedPatch<D> placed(state, patch);
                const auto [part_a, part_b] = stored.parts;
                Contact<D> contact{state.collider_id(cache.collider_b),
                                   state.collider_id(cache.collider_a),
                                   state.body_id(other),
                                   state.settings.origin.to_game(placed.center()),
                                   to_public(placed.normal() * side),
                                   current_separation(state, patch),
                                   to_public(stored.forces.step_impulse * side),
                                   part_number(stored.parts),
                                   state.colliders.material_at(state.colliders[cache.collider_b], part_b).id,
                                   stored.material_a,
                                   part_number(part_b),
                                   part_number(part_a)};
                if (!is_b) {
                    std::swap(contact.collider, contact.other_collider);
                    std::swap(contact.material, contact.other_material);
                    std::swap(contact.own_part, contact.other_part);
                }
                list.push_back(contact);
            });
        });
        return list;
    });
}

template class ConstBody<2>;
template class ConstBody<3>;

}  // namespace strobe

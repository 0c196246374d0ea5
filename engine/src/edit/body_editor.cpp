#include "edit/body_editor.hpp"

#include "edit/collider_editor.hpp"
#include "edit/mass.hpp"
#include "state/convert.hpp"
#include "topology/activation.hpp"
#include "topology/contact_graph.hpp"

namespace strobe::detail {

template <int D>
Index BodyEditor<D>::create(const BodyDef<D>& def) {
    BodyRecord<D> record{};
    record.pose = state_.settings.origin.to_world(Pose<D>{def.position, def.rotation});
    record.type = def.type;
    record.enabled = def.enabled;
    record.can_sleep = def.can_sleep;
    record.bullet = def.bullet;
    record.name = state_.names.add(def.name);
    record.user_data = def.user_data;
    BodyDynamics<D> dynamics{.gravity_scale = def.gravity_scale,
                             .linear_damping = def.linear_damping,
                             .angular_damping = def.angular_damping,
                             .locks = def.locks,
                             .mass_is_given = def.mass_properties.has_value()};
    if (def.mass_properties) dynamics.mass = to_engine(*def.mass_properties);

    const Index body = bodies_.slots.acquire();
    add_rows(body, record, dynamics, {to_engine(def.linear_velocity), to_engine(def.angular_velocity)});
    Mass<D>(state_).update(body);
    Mass<D>(state_).enforce_locks(body);
    enter(body);
    set_substeps(body, def.substeps);
    return body;
}

template <int D>
void BodyEditor<D>::add_rows(Index body, const BodyRecord<D>& record, const BodyDynamics<D>& dynamics,
                             const Motion<D>& velocity) {
    bodies_.records.put(body, record);
    bodies_.dynamics.put(body, dynamics);
    bodies_.solver_rows.reset(body);
    if (record.type != BodyType::Static || body == world_body) state_.ensure_solver_rows(body);
    if (record.type != BodyType::Static) bodies_.velocities.edit(body) = velocity;
    if (body != world_body) ++count_of(record.type);
}

template <int D>
void BodyEditor<D>::destroy(Index body) {
    JointGraph<D>(state_).destroy_gears_on(body);
    for_each_joint(body, &JointGraph<D>::destroy);
    state_.exclusions.remove_body(body);
    leave(body);
    state_.for_each_collider(body, [&](Index collider) { ColliderEditor<D>(state_).release(collider); });
    state_.names.remove(bodies_[body].name);
    --count_of(bodies_[body].type);
    bodies_.deferred.erase(body);
    state_.pairs.indexed_bodies.erase(body);
    bodies_.substepped.erase(body);
    bodies_.slender.erase(body);
    STROBE_ASSERT(state_.pairs.by_body.degree(body) == 0 && state_.joints.by_body.degree(body) == 0);
    STROBE_ASSERT(body != world_body && !bodies_.awake.contains(body));
    bodies_.solver_rows.reset(body);
    bodies_.slots.release(body);
}

template <int D>
void BodyEditor<D>::enter(Index body) {
    enter_alone(body);
    if (state_.joints.by_body.degree(body) == 0) return;
    JointGraph<D>(state_).update_gears();
    for_each_joint(body, &JointGraph<D>::start);
}

template <int D>
void BodyEditor<D>::enter_alone(Index body) {
    BodyRecord<D>& record = bodies_.records.edit(body);
    if (!record.enabled) return;
    if (record.can_move()) {
        state_.islands.add_body(body);
        bodies_.awake.insert(body);
        record.slow_time = 0;
    }
    if (record.type == BodyType::Kinematic) bodies_.kinematic.insert(body);
    state_.for_each_collider(body, [&](Index collider) { ColliderEditor<D>(state_).add_proxy(collider); });
}

template <int D>
void BodyEditor<D>::leave(Index body) {
    drop_target(body);
    const BodyRecord<D>& record = bodies_[body];
    if (!record.enabled) return;
    Activation<D>(state_).wake(body, WakeReason::Edit, body);
    for_each_joint(body, &JointGraph<D>::stop);
    state_.pairs.by_body.for_each_edge(body, [&](Index pair, Index) { ContactGraph<D>(state_).destroy(pair); });
    state_.for_each_collider(body, [&](Index collider) { ColliderEditor<D>(state_).remove_proxy(collider); });
    bodies_.kinematic.erase(body);
    bodies_.end_hold(body);
    bodies_.end_scaling(body);
    bodies_.end_speedup(body);
    if (record.can_move()) {
        state_.islands.remove_body(body);
        bodies_.awake.erase(body);
        bodies_.travels.edit(body) = Motion<D>::zero();
        if (record.is_dynamic()) bodies_.drives.edit(body).clear_forces();
    }
}

template <int D>
void BodyEditor<D>::set_type(Index body, BodyType type) {
    if (bodies_[body].type == type) return;
    leave(body);
    --count_of(std::exchange(bodies_.records.edit(body).type, type));
    ++count_of(type);
    state_.ensure_solver_rows(body);
    // The velocity is that of the centre of mass while the body is dynamic, and of its origin otherwise.
    const Vector<D> old_center = bodies_[body].local_center;
    Mass<D>(state_).update(body);
    const Vector<D> shift = bodies_[body].pose.rotation * Vector<D>(bodies_[body].local_center - old_center);
    bodies_.velocities.edit(body) = type == BodyType::Static ? Motion<D>::zero() : bodies_.velocities[body].at(shift);
    Mass<D>(state_).enforce_locks(body);
    state_.release_idle_solver_rows(body);
    enter(body);
}

template <int D>
void BodyEditor<D>::set_enabled(Index body, bool enabled) {
    if (bodies_[body].enabled == enabled) return;
    leave(body);
    bodies_.records.edit(body).enabled = enabled;
    enter(body);
}

template <int D>
void BodyEditor<D>::teleport(Index body, const WorldTransform<D>& pose) {
    Activation<D>(state_).wake_after_edit(body);
    drop_target(body);
    bodies_.records.edit(body).pose = pose;
    if (bodies_.solver_rows.has_own_row(body)) {
        bodies_.frames.edit(body) = bodies_.frame_from_pose(body);
        bodies_.travels.edit(body) = Motion<D>::zero();
    }
    Mass<D>(state_).update_response(body);
    state_.for_each_collider(body, [&](Index collider) { ColliderEditor<D>(state_).follow_body(collider); });
    state_.pairs.by_body.for_each_edge(body, [&](Index pair, Index) { ContactGraph<D>(state_).recheck(pair); });
    for_each_joint(body, &JointGraph<D>::wake_bodies);
    for_each_joint(body, &JointGraph<D>::hold_if_apart);
}

template <int D>
void BodyEditor<D>::set_velocity(Index body, const Motion<D>& velocity) {
    if (bodies_[body].type == BodyType::Static) return;
    // Which contacts a body only grazes depends on its heading.
    const Vector<D>& before = bodies_.velocities[body].linear;
    const float least = state_.settings.tolerances.graze_speed;
    const float speed = length(velocity.linear);
    if (bodies_[body].is_dynamic() && speed > least &&
        2 * before.dot(velocity.linear) < speed * max(length(before), 2 * least)) {
        state_.pairs.by_body.for_each_edge(body, [&](Index pair, Index) {
            if (state_.pairs.touching.contains(pair)) state_.pairs.caches.edit(pair).pose = PairPose<D>::none();
        });
    }
    bodies_.velocities.edit(body) = velocity;
    Mass<D>(state_).enforce_locks(body);
    if (bodies_.is_moving(body)) Activation<D>(state_).wake_after_edit(body);
}

template <int D>
void BodyEditor<D>::set_mass(Index body, const std::optional<MassData<D>>& mass) {
    Activation<D>(state_).wake_after_edit(body);
    bodies_.dynamics.edit(body).mass_is_given = mass.has_value();
    if (mass) bodies_.dynamics.edit(body).mass = *mass;
    Mass<D>(state_).update(body);
}

template <int D>
void BodyEditor<D>::set_substeps(Index body, int substeps) {
    if (bodies_.dynamics[body].substeps != substeps) bodies_.dynamics.edit(body).substeps = substeps;
    substeps > 0 ? bodies_.substepped.insert(body) : bodies_.substepped.erase(body);
    Activation<D>(state_).wake_after_edit(body);
}

template <int D>
void BodyEditor<D>::apply_force(Index body, const Motion<D>& force, const Vector<D>& arm) {
    // Games apply their input in every frame, zero too, and that must not keep a body awake.
    if (!bodies_[body].is_dynamic() || !bodies_[body].enabled || force.is_zero()) return;
    Activation<D>(state_).wake_after_edit(body);
    bodies_.records.edit(body).is_pushed = true;
    Drive<D>& drive = bodies_.drives.edit(body);
    drive.force += force.linear;
    drive.torque += force.angular + cross(arm, force.linear);
}

template <int D>
void BodyEditor<D>::apply_impulse(Index body, const Motion<D>& impulse, const Vector<D>& arm) {
    if (!bodies_[body].is_dynamic() || !bodies_[body].enabled || impulse.is_zero()) return;
    // A great impulse on a light body would overflow. The step caps the speed anyway, so it is weakened until it fits.
    constexpr float greatest_change = 1e15f;
    for (float share = 1 / bodies_.dynamics[body].mass_scale(); share > 0; share /= 16) {
        const Motion<D> change = bodies_.inverse_masses[body].response(impulse * share, arm);
        if (change.linear.cwiseAbs().sum() + change.angular.cwiseAbs().sum() < greatest_change)
            return set_velocity(body, bodies_.velocities[body] + change);
    }
}

template <int D>
void BodyEditor<D>::set_target(Index body, const WorldTransform<D>& pose) {
    if (!bodies_[body].enabled) return;
    Activation<D>(state_).wake_after_edit(body);
    Index& target = bodies_.dynamics.edit(body).target;
    if (target == no_index) target = bodies_.targets.size();
    bodies_.targets.put(target, {pose, body, false});
}

template <int D>
void BodyEditor<D>::steer_to_targets(float dt) {
    for (Index i = bodies_.targets.size(); i-- > 0;) {
        const KinematicTarget<D> target = bodies_.targets[i];
        if (target.is_reached) {
            drop_target(target.body);
            continue;
        }
        const WorldTransform<D>& pose = bodies_[target.body].pose;
        const bool turns = to_public(target.pose.rotation) != to_public(pose.rotation);
        const Spin<D> turn = turns ? (target.pose.rotation * pose.rotation.inverse()).to_spin() : Spin<D>::Zero();
        bodies_.velocities.edit(target.body) = Motion<D>{target.pose.position - pose.position, turn} * (1 / dt);
        bodies_.targets.edit(i).is_reached = true;
    }
}

template <int D>
void BodyEditor<D>::drop_target(Index body) {
    const Index target = bodies_.target_of(body);
    if (target == no_index) return;
    bodies_.velocities.edit(body) = Motion<D>::zero();
    bodies_.targets.edit(target) = bodies_.targets.back();
    bodies_.dynamics.edit(bodies_.targets.back().body).target = target;
    bodies_.dynamics.edit(body).target = no_index;
    bodies_.targets.pop_back();
}

template <int D>
void BodyEditor<D>::for_each_joint(Index body, void (JointGraph<D>::*action)(Index)) {
    JointGraph<D> joints(state_);
    state_.joints.by_body.for_each_edge(body, [&](Index joint, Index) { (joints.*action)(joint); });
}

template class BodyEditor<2>;
template class BodyEditor<3>;

}  // namespace strobe::detail

#include "edit/mass.hpp"

#include "topology/awake_constraints.hpp"
#include "topology/contact_graph.hpp"
#include "topology/joint_graph.hpp"

namespace strobe::detail {
namespace {

/// 1 along each free axis and 0 along each locked one.
template <int D>
Motion<D> freedom_of(const AxisLocks& locks) {
    const auto free = [](bool locked) { return locked ? 0.0f : 1.0f; };
    if constexpr (D == 2) {
        return {{free(locks.linear_x), free(locks.linear_y)}, Spin<2>(free(locks.angular_z))};
    } else {
        return {{free(locks.linear_x), free(locks.linear_y), free(locks.linear_z)},
                {free(locks.angular_x), free(locks.angular_y), free(locks.angular_z)}};
    }
}

/// Adds `part` to `total`, or with a `sign` of -1 takes it away. This is the parallel-axis theorem for two masses,
/// which stays precise however far they are from the origin.
template <int D>
void add_part(MassData<D>& total, const MassData<D>& part, float sign) {
    if (part.mass == 0) return;
    const Vector<D> apart = part.center - total.center;
    const float share = sign * part.mass / (total.mass + sign * part.mass);
    total.inertia = total.inertia + part.inertia * sign + point_inertia<D>(apart) * (total.mass * share);
    total.center += apart * share;
    total.mass += sign * part.mass;
}

/// Whether every axis has the same moment, within rounding, as for a ball or a cube.
template <int N>
bool is_isotropic(const Symmetric<N>& inertia) {
    for (int i = 0; i < N; ++i) {
        for (int j = 0; j <= i; ++j) {
            if (abs(inertia(i, j) - (i == j ? inertia(0, 0) : 0)) > 1e-5f * inertia(0, 0)) return false;
        }
    }
    return true;
}

/// The least moment over the mean of the others, k, if the body is slender or a long symmetric top, and else 0.
///
/// Whether the moments are about in the ratio k : 1 : 1. Then the greatest moment less the inertia has rank one, and so
/// at a trace of 1 it is its own square.
template <int N>
bool is_top(const Symmetric<N>& inertia, float k) {
    const auto shortfall = [&](int i, int j) {
        return ((i == j ? 1.0f : 0.0f) - inertia(i, j) * (2 + k) / inertia.trace()) / (1 - k);
    };
    float error = 0;
    for (int i = 0; i < N; ++i) {
        for (int j = 0; j < N; ++j) {
            float of_square = 0;
            for (int m = 0; m < N; ++m) of_square += shortfall(i, m) * shortfall(m, j);
            error += square(of_square - shortfall(i, j));
        }
    }
    return error < 0.001f;  // A jointed strip that is taken for a top can gain energy.
}

/// For moments k, 1 and 1, the trace times that of the inverse is 5 + 2 k + 2 / k, which gives k.
template <int N>
float axial_share_of(const Symmetric<N>& inertia, const Symmetric<N>& inverse) {
    const float mean = (inertia.trace() * inverse.trace() - 5) / 4;  // Of k and 1 / k.
    if (N == 1 || !(mean > 1)) return 0;
    const float share = 1 / (mean * (1 + sqrt(1 - 1 / square(mean))));
    return share < tuning::slender_share || (share < tuning::stout_top_share && is_top(inertia, share)) ? share : 0;
}

}  // namespace

template <int D>
MassData<D> Mass<D>::of_part(const Colliders<D>& colliders, Index collider) {
    const ColliderRecord<D>& record = colliders[collider];
    const float density = colliders.traits_of(record).density;
    if (density == 0 || record.is_sensor || is_level(record.geometry)) return none();
    const MassData<D> own = mass_of(record.geometry, density);
    const Transform<D>& pose = colliders.local_pose_of(record);
    return {own.mass, pose * own.center, rotate_tensor(pose.rotation, own.inertia)};
}

template <int D>
MassData<D> Mass<D>::sum_of(const State<D>& state, Index body) {
    MassData<D> total = none();
    state.for_each_collider(body, [&](Index collider) { add_part(total, of_part(state.colliders, collider), 1); });
    return total;
}

template <int D>
MassData<D> Mass<D>::of(const State<D>& state, Index body) {
    return state.bodies.dynamics[body].mass_is_given ? state.bodies.dynamics[body].mass
                                                     : made_usable(sum_of(state, body), state.settings);
}

template <int D>
MassData<D> Mass<D>::made_usable(MassData<D> total, const Settings<D>& settings) {
    using Inertia = Symmetric<spin_axes<D>>;
    if (total.mass == 0) {
        // As a cube of unit size and mass.
        return {1, Vector<D>::Zero(), Inertia::diagonal(Spin<D>::Constant(square(settings.tolerances.unit) / 6))};
    }
    // Great masses far apart would overflow it. Nothing could turn such a body anyway.
    constexpr float greatest_moment = 1e36f;
    if (!(total.inertia.trace() < greatest_moment))
        total.inertia = Inertia::diagonal(Spin<D>::Constant(greatest_moment));
    // A needle's least moment is lost in the rounding of its others.
    if (!is_usable_inertia(total.inertia)) {
        total.inertia = total.inertia + Inertia::diagonal(Spin<D>::Constant(1e-5f * total.inertia.trace()));
    }
    return total;
}

template <int D>
void Mass<D>::update(Index body) {
    BodyRecord<D>& record = state_.bodies.records.edit(body);
    // A level may be one static body with a hundred thousand colliders, and has no use for their sum.
    if (record.type != BodyType::Static && !state_.bodies.dynamics[body].mass_is_given) {
        const MassData<D> sum = sum_of(state_, body);
        record.mass_is_default = sum.mass == 0;
        state_.bodies.dynamics.edit(body).mass = made_usable(sum, state_.settings);
    }
    const bool was_deferred = state_.bodies.deferred.contains(body);
    if (was_deferred) state_.bodies.dynamics.edit(body).deferred_edits = 0;
    state_.bodies.deferred.erase(body);
    // Patches are placed about the centre.
    if (move_center(body) || was_deferred)
        state_.pairs.by_body.for_each_edge(body, [&](Index pair, Index) { ContactGraph<D>(state_).recheck(pair); });
    if (record.type != BodyType::Static) {
        update_reach(body);
    } else {
        record.reach = record.core_reach = 0;  // As in one that was always static, or has been loaded.
    }
    update_response(body);
    announce_change(body);
}

/// Going through all the colliders is put off until the edits number a share of them, so each costs a constant time on
/// average. Taking a part away magnifies the rounding in the rest, so that counts as the same share of the colliders.
template <int D>
void Mass<D>::replace_part(Index body, const MassData<D>& removed, const MassData<D>& added) {
    const BodyRecord<D>& record = state_.bodies[body];
    if (record.type == BodyType::Static || record.collider_count <= tuning::few_colliders) return update(body);

    const BodyDynamics<D>& dynamics = state_.bodies.dynamics[body];
    MassData<D> total = dynamics.mass;
    float lost_share = 0;
    if (!dynamics.mass_is_given) {
        if (2 * removed.mass > total.mass || (record.mass_is_default && added.mass > 0)) return update(body);
        add_part(total, removed, -1);
        lost_share = max(removed.mass / dynamics.mass.mass, 1 - total.inertia.trace() / dynamics.mass.inertia.trace());
        add_part(total, added, 1);
    }
    const auto count = static_cast<float>(record.collider_count);
    const float edits = dynamics.deferred_edits + (1 + lost_share * count);
    if (!(edits < tuning::deferred_share * count) || !is_usable_inertia(total.inertia)) {
        state_.bodies.deferred.insert(body);  // So that its pairs are rechecked.
        return update(body);
    }
    defer(body, total, edits);
}

template <int D>
void Mass<D>::defer(Index body, const MassData<D>& mass, float edits) {
    BodyDynamics<D>& dynamics = state_.bodies.dynamics.edit(body);
    dynamics.mass = mass;
    dynamics.deferred_edits = edits;
    state_.bodies.deferred.insert(body);
    move_center(body);
    update_response(body);
}

template <int D>
void Mass<D>::update_deferred() {
    state_.bodies.deferred.for_each([&](Index body) { update(body); });
}

template <int D>
bool Mass<D>::move_center(Index body) {
    BodyRecord<D>& record = state_.bodies.records.edit(body);
    const Vector<D> center = record.is_dynamic() ? state_.bodies.dynamics[body].mass.center : Vector<D>::Zero();
    if (center == record.local_center) return false;
    record.local_center = center;
    state_.bodies.frames.edit(body).center = SplitPoint<D>::of(record.pose * center);
    state_.joints.by_body.for_each_edge(body, [&](Index joint, Index) { JointGraph<D>(state_).place_frames(joint); });
    return true;
}

template <int D>
void Mass<D>::announce_change(Index body) {
    if (state_.joints.by_body.degree(body) > 0) ++state_.joints.revision;
    if (!state_.bodies.awake.contains(body) || !state_.bodies[body].is_dynamic()) return;
    state_.pairs.by_body.for_each_edge(body, [&](Index pair, Index other) {
        if (state_.pairs.touching.contains(pair) && state_.bodies[other].is_dynamic())
            AwakeConstraints<D>(state_).update_watch(pair);
    });
}

template <int D>
void Mass<D>::measure_reach(Index collider) {
    ColliderRecord<D>& record = state_.colliders.records.edit(collider);
    const Vector<D>& center = state_.bodies[record.body].local_center;
    record.core_reach = core_reach(record.geometry, state_.colliders.local_pose_of(record).to_local(center));
}

template <int D>
void Mass<D>::update_reach(Index body) {
    BodyRecord<D>& record = state_.bodies.records.edit(body);
    record.reach = record.core_reach = 0;
    record.inner_radius = infinity;
    state_.for_each_collider(body, [&](Index index) {
        measure_reach(index);
        const ColliderRecord<D>& collider = state_.colliders[index];
        record.core_reach = max(record.core_reach, collider.core_reach);
        record.reach = max(record.reach, collider.core_reach + collider.geometry.rounding);
        record.inner_radius = min(record.inner_radius, collider.inner_radius);
    });
    // A body without colliders must not fall asleep while it spins.
    if (record.first_collider == no_index) record.reach = state_.settings.tolerances.unit;
}

template <int D>
void Mass<D>::update_response(Index body) {
    Bodies<D>& bodies = state_.bodies;
    BodyRecord<D>& record = bodies.records.edit(body);
    record.inertia_turns = false;
    if (bodies.slender.contains(body)) bodies.dynamics.edit(body).axial_share = 0;
    bodies.slender.erase(body);
    if (!record.is_dynamic()) {
        if (!bodies.solver_rows.has_own_row(body)) return;
        bodies.inverse_masses.edit(body) = InverseMass<D>::zero();
        bodies.drives.edit(body) = Drive<D>::zero();
        return;
    }

    BodyDynamics<D>& dynamics = bodies.dynamics.edit(body);
    STROBE_ASSERT(dynamics.mass.mass > 0);
    const Motion<D> freedom = freedom_of<D>(dynamics.locks);
    const auto& inertia = dynamics.mass.inertia;
    const bool is_lopsided = !is_isotropic(inertia);
    record.inertia_turns = is_lopsided && freedom.angular.maxCoeff() > 0;
    dynamics.local_inverse_inertia = record.inertia_turns
                                         ? inertia.inverse()
                                         : Symmetric<spin_axes<D>>::diagonal(freedom.angular * (1 / inertia(0, 0)));
    bodies.inverse_masses.edit(body) = {freedom.linear * (1 / dynamics.mass.mass),
                                        world_inverse_inertia(record, dynamics)};

    Drive<D>& drive = bodies.drives.edit(body);
    drive.gravity_scale = dynamics.gravity_scale;
    drive.linear_damping = dynamics.linear_damping;
    drive.angular_damping = dynamics.angular_damping;
    drive.axial_share = 0;
    // A lock takes up the gyroscopic torque.
    drive.gyroscopic_inertia = inertia * (is_lopsided && freedom.angular.minCoeff() > 0 ? 1 / inertia.trace() : 0);
    if (drive.gyroscopic_inertia.trace() > 0)
        dynamics.axial_share = axial_share_of(inertia, dynamics.local_inverse_inertia);
    if (dynamics.axial_share > 0) bodies.slender.insert(body);
}

template <int D>
void Mass<D>::enforce_locks(Index body) {
    if (!state_.bodies[body].is_dynamic()) return;
    const Motion<D> freedom = freedom_of<D>(state_.bodies.dynamics[body].locks);
    Motion<D>& velocity = state_.bodies.velocities.edit(body);
    velocity = {velocity.linear.cwiseProduct(freedom.linear), velocity.angular.cwiseProduct(freedom.angular)};
}

template class Mass<2>;
template class Mass<3>;

}  // namespace strobe::detail

#include "solver/direct/cluster_body.hpp"

namespace strobe::detail {

template <int D>
void ClusterBody<D>::prepare(const BodyPlaces<D>& places, RowBody<D>& row_body) {
    place_ = places.of(body_);
    row_body_ = &row_body;
    const InverseMass<D>& inverse_mass = places.originals.inverse_mass_of(body_);
    for (int i = 0; i < D; ++i) freedom_.linear[i] = inverse_mass.linear[i] > 0 ? 1 : 0;
    for (int i = 0; i < spin_axes<D>; ++i) freedom_.angular[i] = inverse_mass.angular(i, i) > 0 ? 1 : 0;
    inverse_inertia_ = inverse_mass.angular;
    if constexpr (D == 3) {
        axial_share_ = places.originals.drive_of(body_).axial_share;
        if (is_slender()) long_axis_ = long_axis_of(inverse_inertia_, axial_share_);
    }
    match_added_spin();
    update_inertia();
    update_mass();
    load_velocity();
}

template <int D>
void ClusterBody<D>::follow_move(bool turns_inertia) {
    *place_.velocity = *place_.velocity - std::exchange(correction_, Motion<D>::zero());
    [[maybe_unused]] const Spin<D> turn = place_.travel->angular - travel_.angular;
    travel_ = *place_.travel;
    if constexpr (D == 3) {
        if (is_slender()) swing_ = swung(swing_, Spin<D>(turn - twist_part(turn, long_axis_, axial_share_)));
        if (!turns_inertia) return;
        update_inertia();
        if (freedom_.angular.minCoeff() > 0)
            inverse_inertia_ = rotate_tensor(swing_.inverse() * place_.frame->rotation, local_inertia_.inverse());
    }
}

/// Works in doubles, so that a thin rod's smallest moment is not lost in the rounding of the other two.
template <int D>
void ClusterBody<D>::update_inertia() {
    for (std::size_t i = 0; i < D; ++i) own_mass_[i][i] = static_cast<double>(mass_);
    if constexpr (D == 2) {
        own_mass_[2][2] = static_cast<double>(local_inertia_(0, 0));
    } else {
        const Matrix<3, 3> rotation = (swing_.inverse() * place_.frame->rotation).matrix();
        Square<3> axes;
        Square<3> local;
        for (std::size_t i = 0; i < 3; ++i) {
            for (std::size_t j = 0; j < 3; ++j) {
                axes[i][j] = static_cast<double>(rotation(static_cast<int>(i), static_cast<int>(j)));
                local[i][j] = static_cast<double>(local_inertia_(static_cast<int>(i), static_cast<int>(j)));
            }
        }
        for (std::size_t i = 0; i < 3; ++i) {
            const Doubles<3> column{dot(local[0], axes[i]), dot(local[1], axes[i]), dot(local[2], axes[i])};
            for (std::size_t j = 0; j <= i; ++j) {
                const bool is_free = freedom_.angular[static_cast<int>(i)] * freedom_.angular[static_cast<int>(j)] > 0;
                own_mass_[3 + i][3 + j] = own_mass_[3 + j][3 + i] = is_free || i == j ? dot(column, axes[j]) : 0;
            }
        }
    }
}

template <int D>
void ClusterBody<D>::update_mass() const {
    row_body_->mass = own_mass_;
    if (added_inertia_.trace() == 0) return;
    for (int i = 0; i < spin_axes<D>; ++i) {
        for (int j = 0; j < spin_axes<D>; ++j) {
            row_body_->mass[static_cast<std::size_t>(D + i)][static_cast<std::size_t>(D + j)] +=
                static_cast<double>(added_inertia_(i, j));
        }
    }
}

template <int D>
void ClusterBody<D>::load_velocity() const {
    const Motion<D>& velocity = *place_.velocity;
    row_body_->velocity = to_doubles(velocity);
    if (added_inertia_.trace() == 0) return;
    // The body and its added inertia A share their angular momentum: (I + A) w_new = I w + A w_added.
    const Motion<D> impulse{Vector<D>::Zero(), added_inertia_ * Spin<D>(added_spin_ - velocity.angular)};
    add_scaled(row_body_->velocity, 1, Cholesky<freedoms<D>>(row_body_->mass).solve(to_doubles(impulse)));
}

template <int D>
void ClusterBody<D>::save_velocity() {
    *place_.velocity = to_motion<D>(row_body_->velocity);
    lost_momentum_ += added_inertia_ * (place_.velocity->angular - added_spin_);
    added_spin_ = place_.velocity->angular;
}

template <int D>
void ClusterBody<D>::add_rigid_spin(const Spin<D>& spin, const WorldPoint<D>& pivot) {
    place_.velocity->linear += cross(spin, center() - pivot);
    for (Spin<D>* own : {&place_.velocity->angular, &added_spin_, &earlier_spin_}) *own += to_solver_axes(spin);
}

template <int D>
void ClusterBody<D>::add_correction(const Motion<D>& correction) {
    correction_ = correction;
    *place_.velocity = *place_.velocity + correction;
}

template <int D>
void ClusterBody<D>::begin_substep() {
    added_spin_ = (added_spin_ + std::exchange(earlier_spin_, added_spin_)) * 0.5f;
    const bool is_link = joint_count_ > 1 && held_inertia_ == 0;
    const float slowness = 1 - length_squared(added_spin_) / square(tuning::quiver_spin);
    if (!is_link || slowness <= 0) return;
    // Rigid joints dissipate no energy, so a bridge would vibrate for ever. A slow link is damped as implicit Euler
    // would damp it, (I + S) w_new = I w, with I^-1 S taken as a scalar. That stands in for friction in its joints.
    const float kept = 1 / (1 + slowness * min(vibration() / (D - 1), 1.0f));
    const auto inertia = Inertia::from([&](int i, int j) {
        return static_cast<float>(own_mass_[static_cast<std::size_t>(D + i)][static_cast<std::size_t>(D + j)]);
    });
    lost_momentum_ += inertia * place_.velocity->angular * (1 - kept);
    for (Spin<D>* spin : {&place_.velocity->angular, &added_spin_, &earlier_spin_}) *spin *= kept;
}

template <int D>
void ClusterBody<D>::clear_stiffness() {
    stiffness_ = Inertia::zero();
    held_inertia_ = 0;
    joint_count_ = 0;
}

/// Adds one joint's S. It acts only about axes perpendicular to the arm, so it does not resist a spin about a rope.
template <int D>
void ClusterBody<D>::add_stiffness(float impulse_time, const Vector<D>& arm) {
    const float squared = length_squared(arm);
    const float scale = impulse_time * inverse_or_zero(sqrt(squared));
    ++joint_count_;
    Vector<D> own = arm;
    if constexpr (D == 3) own = to_solver_axes(arm);
    stiffness_ = stiffness_ + Inertia::from([&](int i, int j) {
                     const float across = (i == j ? squared : 0) - (D == 3 ? own[i] * own[j] : 0);
                     return scale * across * freedom_.angular[i] * freedom_.angular[j];
                 });
}

template <int D>
float ClusterBody<D>::vibration() const {
    float sum = 0;
    for (int i = 0; i < spin_axes<D>; ++i) {
        for (int j = 0; j < spin_axes<D>; ++j) sum += inverse_inertia_(i, j) * stiffness_(i, j);
    }
    return sum;
}

/// The inertia to add: S max(1 - n / trace(I^-1 S) - n held_inertia / trace(S), 0). Here n = D - 1 is the number of
/// axes perpendicular to an arm.
template <int D>
typename ClusterBody<D>::Inertia ClusterBody<D>::excess_stiffness() const {
    constexpr auto directions = static_cast<float>(D - 1);
    const float total = vibration();
    if (!(total > directions)) return Inertia::zero();
    const float explicit_share = directions * (1 / total + held_inertia_ / stiffness_.trace());
    return stiffness_ * max(1 - explicit_share, 0.0f);
}

/// Rounding tilts an arm by about 1e-7, so tension puts a torque of 1e-7 |F| |r| on a thread about its length, where it
/// has almost no inertia. Raising that moment to a share of S bounds the spin that this gives, whatever the load.
template <int D>
typename ClusterBody<D>::Inertia ClusterBody<D>::twist_inertia() const {
    const float least_moment = inverse_or_zero(inverse_inertia_.trace());
    const float missing = D == 3 ? tuning::least_twist_inertia * stiffness_.trace() - least_moment : 0;
    return Inertia::diagonal(freedom_.angular * max(missing, 0.0f));
}

template <int D>
bool ClusterBody<D>::lacks_inertia() const {
    const float needed = excess_stiffness().trace();
    return needed > 0 && needed - added_inertia_.trace() > stiffness_.trace() / 3;
}

template <int D>
void ClusterBody<D>::apply_stiffness() {
    const float before = added_inertia_.trace();
    added_inertia_ = excess_stiffness() + twist_inertia();
    // Each change loses a little energy, so the trace is kept if it would change only slightly.
    if (const float wanted = added_inertia_.trace(); abs(wanted - before) < tuning::added_inertia_hysteresis * before)
        added_inertia_ = added_inertia_ * (before / wanted);
    // When the added inertia grows, its angular velocity is scaled down so that its kinetic energy does not.
    if (const float after = added_inertia_.trace(); after > before) {
        added_spin_ *= sqrt(before / after);
        earlier_spin_ *= sqrt(before / after);
    }
    update_mass();
}

template <int D>
Spin<D> ClusterBody<D>::to_solver_axes(const Spin<D>& spin) const {
    if constexpr (D == 3) {
        if (is_slender()) return swing_.inverse() * spin;
    }
    return spin;
}

template <int D>
Spin<D> ClusterBody<D>::to_world_axes(const Spin<D>& spin) const {
    if constexpr (D == 3) {
        if (is_slender()) return swing_ * spin;
    }
    return spin;
}

template <int D>
std::pair<Motion<D>, Spin<D>> ClusterBody<D>::world_velocity() const {
    const Motion<D> velocity = to_motion<D>(row_body_->velocity);
    if constexpr (D == 3) {
        if (is_slender()) {
            return {{velocity.linear, swing_ * velocity.angular},
                    swing_ * twist_part(velocity.angular, long_axis_, axial_share_)};
        }
    }
    return {velocity, Spin<D>::Zero()};
}

template class ClusterBody<2>;
template class ClusterBody<3>;

}  // namespace strobe::detail

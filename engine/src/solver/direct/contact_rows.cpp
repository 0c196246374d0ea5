#include "solver/direct/contact_rows.hpp"

#include "solver/contacts/bounce.hpp"

namespace strobe::detail {
namespace {

template <int D>
bool twists(Index point_count) {
    return D == 3 && point_count > 1;
}

}  // namespace

template <int D>
Index ContactRows<D>::count_rows(const Patch<D>& patch) {
    return patch.point_count + (D - 1) + (twists<D>(patch.point_count) ? 1 : 0) +
           (patch.geometry.rolling_radius > 0 ? spin_axes<D> : 0);
}

template <int D>
void ContactRows<D>::prepare(const Substep<D>& step, const SolverArrays<D>& originals) {
    const Patch<D>& patch = step.patches[constraint_.index];
    const PatchGeometry<D>& geometry = patch.geometry;
    const Frame<D>& frame_a = originals.frame_of(constraint_.body_a);
    const Matrix<D, D - 1> local_tangents = tangents_of(geometry.normal);
    const Vector<D> opening =
        geometry.opening(local_tangents, frame_a.to_local(originals.frame_of(constraint_.body_b)));
    point_count_ = patch.point_count;
    normal_ = frame_a.rotation * geometry.normal;
    for (int k = 0; k < D - 1; ++k) tangents_.col(k) = frame_a.rotation * Vector<D>(local_tangents.col(k));
    step_impulse_.setZero();

    const Vector<D> arm_a = frame_a.rotation * geometry.arm_a;
    const Vector<D> arm_b = frame_a.rotation * geometry.arm_b;
    Motion<D> velocity_a = originals.velocity_of(constraint_.body_a);
    // As in `ContactBatch::place`, a point on a rotating immovable body moves along the chord of its path.
    velocity_a.linear += cross(velocity_a.angular, cross(velocity_a.angular, arm_a)) * (step.dt / 2);
    const std::array<LinkEnd<D>, 2> ends{{{a_, velocity_a}, {b_, Motion<D>::zero()}}};
    std::size_t count = 0;
    const auto add_row = [&](Role role, const Motion<D>& direction, float force) {
        link_.rows[count] = {};
        link_.specs[count] = {.role = role,
                              .is_angular = length_squared(direction.linear) == 0,
                              .last_impulse = static_cast<double>(force * step.warm_h)};
        link_.set_jacobian(count, ends, relative_terms(direction, arm_a, arm_b));
        return count++;
    };

    const float size = min(b_->inner_radius(), a_ != nullptr ? a_->inner_radius() : infinity);
    const float slack = clamp(tuning::contact_slack_share * size, step.tolerances.least_slack, step.tolerances.slack);
    for (Index i = 0; i < point_count_; ++i) {
        const auto& [lever, separation] = geometry.points[i];
        Spin<D> tilt;
        if constexpr (D == 2) {
            tilt = lever;
        } else {
            tilt = combine(tangents_, lever);
        }
        add_row(Role::Contact, {normal_, tilt}, patch.forces.normal[i]);
        link_.rows[i].low = 0;
        link_.rows[i].lever = length(lever);
        link_.specs[i].slack = slack;
        link_.specs[i].error = start_separations_[i] =
            separation + opening[0] + lever.dot(opening.template tail<D - 1>());
    }

    // A group of friction rows is bounded by `grip` times the load.
    const auto bound = [&](std::size_t first, float grip) {
        Row& row = link_.rows[first];
        row.group = static_cast<std::uint8_t>(count - first);
        row.grip = grip;
        row.low = row.high = 0;
    };
    for (int k = 0; k < D - 1; ++k) {
        const Vector<D> tangent = tangents_.col(k);
        link_.specs[add_row(Role::Friction, {tangent, Spin<D>::Zero()}, tangent.dot(patch.forces.friction))].goal =
            geometry.surface_speed[k];
    }
    bound(point_count_, geometry.friction);
    if constexpr (D == 3) {
        if (twists<D>(point_count_)) {
            const std::size_t row = add_row(Role::Friction, {Vector<D>::Zero(), normal_}, patch.forces.twist);
            bound(row, geometry.friction);
            link_.rows[row].grips_twist = true;
        }
    }
    if (geometry.rolling_radius > 0) {
        for (int k = 0; k < spin_axes<D>; ++k)
            add_row(Role::Friction, {Vector<D>::Zero(), Spin<D>::Unit(k)}, patch.forces.rolling[k]);
        bound(count - spin_axes<D>, geometry.rolling_radius);
    }

    restitution_ = geometry.restitution;
    if (!is_bouncy()) return;
    const auto pull_on = [&](Index body) {
        return normal_.dot(originals.drive_of(body).acceleration(originals.inverse_mass_of(body), step.gravity).linear);
    };
    pull_ = pull_on(constraint_.body_a) - pull_on(constraint_.body_b);
    greatest_pull_ = max(abs(pull_on(constraint_.body_a)), abs(pull_on(constraint_.body_b)));
}

template <int D>
void ContactRows<D>::follow_move(const Substep<D>& step) {
    const Freedoms<D> travel_a = a_ != nullptr ? to_doubles(a_->travel()) : Freedoms<D>{};
    const Freedoms<D> travel_b = to_doubles(b_->travel());
    const Freedoms<D>* term = link_.jacobians.data();
    for (Index i = 0; i < point_count_; ++i) {
        double opening = a_ != nullptr ? dot(*term++, travel_a) : 0;
        opening += dot(*term++, travel_b);
        RowSpec& spec = link_.specs[i];
        spec.error = start_separations_[i] + (static_cast<float>(opening) + spec.drift * step.elapsed);
        // A flap that is swung in line with the normal could give way no further, and would stop a car dead.
        if (b_->has_swung_far() || (a_ != nullptr && a_->has_swung_far()))
            spec.error = step.tolerances.max_speed * step.dt;
    }
}

template <int D>
bool ContactRows<D>::aim_bounce(const Substep<D>& step, std::span<Row> rows) const {
    float load = 0;
    for (const RowSpec& spec : link_.specs.first(point_count_)) load += static_cast<float>(spec.last_impulse);
    const float pressure = load * step.rate / b_->mass();
    const Bounce<float> impact(step, restitution_, pull_, max(greatest_pull_, pressure));

    bool strikes = false;
    for (Index i = 0; i < point_count_; ++i) {
        const RowSpec& spec = link_.specs[i];
        const float speed = static_cast<float>(rows[i].speed) + spec.drift;
        if (impact.strikes(speed, spec.error)) {
            strikes = true;
            rows[i].weight = link_.rows[i].weight;
            rows[i].is_saturated = false;
            rows[i].target = static_cast<double>(impact.rebound(speed, spec.error) - spec.drift);
        } else if (!(pressure > tuning::resting_share * greatest_pull_ &&
                     pressure * step.dt > step.tolerances.bounce_speed)) {
            // A contact with no resting load is left out, and passes the impact on in a later sweep, as in Newton's
            // cradle. A contact with a resting load stays rigid, and supports the body that is struck.
            rows[i].weight = 0;
        }
    }
    return strikes;
}

template <int D>
void ContactRows<D>::count_impulses(std::span<const Row> rows) {
    for (Index i = 0; i < point_count_; ++i) step_impulse_ += normal_ * max(static_cast<float>(rows[i].impulse), 0.0f);
    for (int k = 0; k < D - 1; ++k)
        step_impulse_ += tangents_.col(k) * static_cast<float>(rows[point_count_ + static_cast<Index>(k)].impulse);
}

template <int D>
void ContactRows<D>::store(const Substep<D>& step) const {
    Patch<D>& patch = step.patches[constraint_.index];
    PatchForces<D> forces = PatchForces<D>::zero();
    std::size_t row = 0;
    const auto next_force = [&] { return static_cast<float>(link_.rows[row++].impulse) * step.rate; };
    for (Index i = 0; i < point_count_; ++i) forces.normal[i] = max(next_force(), 0.0f);
    for (int k = 0; k < D - 1; ++k) forces.friction += tangents_.col(k) * next_force();
    if (twists<D>(point_count_)) forces.twist = next_force();
    for (int k = 0; row < link_.rows.size(); ++k) forces.rolling[k] = next_force();
    forces.step_impulse = step_impulse_;
    if (step.force_share < 1) forces.blend_with(patch.forces, step.force_share);
    forces.zero_tiny(step.tolerances.unit);
    patch.forces = forces;
}

template class ContactRows<2>;
template class ContactRows<3>;

}  // namespace strobe::detail

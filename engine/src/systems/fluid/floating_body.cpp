#include "systems/fluid/floating_body.hpp"
#include "core/tuning/fluids.hpp"

namespace strobe::detail {
namespace {

/// The share of a body's reach to which the water line is known, and per second the rate at which that error changes.
constexpr float facet_rounding = 3e-7f;
constexpr float rounding_rate = 240;

template <std::size_t N>
Doubles<N> product(const Square<N>& matrix, const Doubles<N>& vector) {
    Doubles<N> result;
    for (std::size_t i = 0; i < N; ++i) result[i] = dot(matrix[i], vector);
    return result;
}

}  // namespace

template <int D>
void FloatingBody<D>::prepare(const Substep<D>& step, const BodyPlaces<D>& places) {
    place_ = places.of(body());
    inverse_mass_ = places.originals.inverse_mass_of(body());
    reach_ = state_.bodies[body()].reach;
    const Symmetric<spin_axes<D>> inertia = inverse_mass_.angular.inverse();
    for (int i = 0; i < int{freedoms<D>}; ++i) {
        Freedoms<D>& row = mass_[static_cast<std::size_t>(i)];
        if (i < D) row[static_cast<std::size_t>(i)] = static_cast<double>(inverse_or_zero(inverse_mass_.linear[i]));
        for (int j = D; i >= D && j < int{freedoms<D>}; ++j)
            row[static_cast<std::size_t>(j)] = static_cast<double>(inertia(i - D, j - D));
    }
    measure(step);

    // The first guess is the explicit impulse, which is exact at rest. Its drag is cut to what would stop the body.
    for (Submersion<D>& own : submersions_) {
        Block drag = resistance(own, drag_speed(velocity_in(own)), step.h);
        double overshoot = 0;
        for (std::size_t i = 0; i < freedoms<D>; ++i) overshoot += mass_[i][i] > 0 ? drag[i][i] / mass_[i][i] : 0;
        for (Freedoms<D>& row : drag) {
            for (double& element : row) element /= std::max(overshoot, 1.0);
        }
        own.impulse = wanted_impulse(own, drag, step);
    }
}

template <int D>
void FloatingBody<D>::measure(const Substep<D>& step) {
    measured_at_ = travel(step);
    measured_time_ = step.elapsed;
    const BodyPosture<D> posture{place_.frame->center.joined() + measured_at_.linear, place_.frame->rotation};
    facet_count_ += survey_fluids(state_, pairs_, posture, step.elapsed, submersions_);
}

template <int D>
void FloatingBody<D>::warm_start(const Substep<D>& step) {
    const Motion<D> moved = travel(step) - measured_at_;
    float distance = length(moved.linear) + length(moved.angular) * reach_;
    // Between measurements the buoyancy is linear in the travel, which holds only within the draught.
    float linear_range = state_.bodies[body()].inner_radius;
    for (const Submersion<D>& own : submersions_) {
        distance = max(distance, length(own.rise) * (step.elapsed - measured_time_));
        if (own.waterplane_area > 0) linear_range = min(linear_range, 4 * own.volume / own.waterplane_area);
    }
    if (distance > tuning::remeasure_share * linear_range) measure(step);
    for (const Submersion<D>& own : submersions_) apply(own.impulse);
}

template <int D>
float FloatingBody<D>::drag_speed(const Motion<D>& velocity) const {
    const float speed = sqrt(length_squared(velocity.linear) + length_squared(velocity.angular) * square(reach_ / 2));
    return max(speed, tuning::least_drag_speed * state_.settings.tolerances.unit);
}

/// A body that displaces the volume V, with the waterplane A, bobs at the frequency w = sqrt(g A / V), whatever its
/// load. So K times 2 ratio / w damps that with the ratio. A flat or large body has little facing area for its mass,
/// and only its wake stops it from gliding for minutes.
template <int D>
typename FloatingBody<D>::Block FloatingBody<D>::resistance(const Submersion<D>& own, float speed, float h) const {
    const Fluid<D>& fluid = state_.colliders.fluids[own.fluid].def;
    const float period = sqrt(own.volume * inverse_or_zero(length(state_.settings.gravity) * own.waterplane_area));
    const float lag = h + 2 * tuning::bobbing_damping_ratio * fluid.drag * period;
    const float spin_damping = tuning::fluid_spin_damping * fluid.drag * fluid.density * own.volume * 0.4f *
                               square(state_.bodies[body()].inner_radius);
    const float slow_speed = tuning::least_drag_speed * state_.settings.tolerances.unit;
    const float displaced_share =
        fluid.density * own.volume * inverse_or_zero(state_.bodies.dynamics[body()].mass.mass);
    const float wake =
        own.waterplane_area > 0 ? tuning::wake_damping * fluid.drag * displaced_share * slow_speed / speed : 0;
    Block sum{};
    for (std::size_t i = 0; i < freedoms<D>; ++i) {
        add_scaled(sum[i], static_cast<double>(h * speed), own.drag[i]);
        add_scaled(sum[i], static_cast<double>(h * lag), own.stiffness[i]);
        add_scaled(sum[i], static_cast<double>(h * wake), mass_[i]);
        if (i >= D) sum[i][i] += static_cast<double>(h * spin_damping);
    }
    return sum;
}

template <int D>
Freedoms<D> FloatingBody<D>::wanted_impulse(const Submersion<D>& own, const Block& resistance,
                                            const Substep<D>& step) const {
    Freedoms<D> impulse = to_doubles(own.buoyancy * step.h);
    const Motion<D> moved =
        travel(step) - measured_at_ - Motion<D>{own.rise, own.spin} * (step.elapsed - measured_time_);
    add_scaled(impulse, -static_cast<double>(step.h), product(own.stiffness, to_doubles(moved)));
    add_scaled(impulse, -1, product(resistance, to_doubles(velocity_in(own))));
    return impulse;
}

/// The change in velocity solves (M + S) dV = L_wanted - L. Where drag outweighs the mass, the speed that results is in
/// inverse proportion to the one that S assumed, so their geometric mean is the one that agrees with itself.
template <int D>
void FloatingBody<D>::solve(const Substep<D>& step) {
    for (Submersion<D>& own : submersions_) {
        const Motion<D> velocity = velocity_in(own);
        float speed = drag_speed(velocity);
        Freedoms<D> change{};
        for (int round = 0; round < tuning::drag_rounds; ++round) {
            Block matrix = resistance(own, speed, step.h);
            change = wanted_impulse(own, matrix, step);
            add_scaled(change, -1, own.impulse);
            for (std::size_t i = 0; i < freedoms<D>; ++i) {
                add_scaled(matrix[i], 1, mass_[i]);
                if (mass_[i][i] == 0) matrix[i][i] = 0;
            }
            change = Cholesky<freedoms<D>>(matrix).solve(change);
            const float reached = drag_speed(velocity + to_motion<D>(change));
            if (abs(reached - speed) < tuning::drag_speed_error * speed) break;
            speed = sqrt(speed * reached);
        }
        add_scaled(own.impulse, 1, product(mass_, change));
        *place_.velocity = *place_.velocity + to_motion<D>(change);
    }
}

template <int D>
void FloatingBody<D>::apply(const Freedoms<D>& impulse) const {
    *place_.velocity = *place_.velocity + inverse_mass_.response(to_motion<D>(impulse), Vector<D>::Zero());
}

/// Things in water move slowly, and the usual test for sleep would stop them far from where they belong.
template <int D>
bool FloatingBody<D>::is_settled() const {
    const BodyRecord<D>& record = state_.bodies[body()];
    const float gravity = length(state_.settings.gravity);
    const BodyDynamics<D>& dynamics = state_.bodies.dynamics[body()];
    const float weight = dynamics.mass.mass * gravity;
    const bool is_adrift = !externals_.is_shared(body()) && !state_.coloring.constrains(body());
    Motion<D> net{state_.settings.gravity * (dynamics.mass.mass * dynamics.gravity_scale), Spin<D>::Zero()};
    float lift = 0;
    Block stiffness{};
    Block damping{};
    for (const Submersion<D>& own : submersions_) {
        if (own.volume == 0) continue;
        if (is_adrift && own.flow.dot(place_.velocity->linear) > 0) return false;
        net = net + own.buoyancy;
        lift += length(own.buoyancy.linear);
        const Block drag = resistance(own, drag_speed(Motion<D>::zero()), 1);
        for (std::size_t i = 0; i < freedoms<D>; ++i) {
            add_scaled(stiffness[i], 1, own.stiffness[i]);
            add_scaled(damping[i], 1, drag[i]);
        }
    }
    if (!is_adrift && lift <= weight / 100) return true;

    // What is left of each force and torque, beyond the tolerance and what rounding in the facets makes.
    Freedoms<D> excess = to_doubles(net);
    double noise = 0;
    for (std::size_t i = 0; i < freedoms<D>; ++i) {
        const auto blur = static_cast<double>(facet_rounding * (i < D ? reach_ : 1));
        const auto allowed = static_cast<double>(tuning::afloat_tolerance * weight * (i < D ? 1 : record.inner_radius));
        if (mass_[i][i] == 0 || std::abs(excess[i]) <= allowed + stiffness[i][i] * blur) excess[i] = 0;
        noise += stiffness[i][i] * square(blur * static_cast<double>(rounding_rate));
    }
    const Freedoms<D> velocity = to_doubles(*place_.velocity);
    for (std::size_t i = 0; i < freedoms<D>; ++i) {
        if (excess[i] == 0) continue;
        // A contact or a joint may be what bears it. If not, the body is gaining speed or has reached its terminal one.
        const double force_per_speed = mass_[i][i] / static_cast<double>(tuning::time_to_sleep) + damping[i][i];
        if (is_adrift || velocity[i] * force_per_speed / excess[i] > static_cast<double>(tuning::yielding_share))
            return false;
    }
    // Bobbing by the share s of the draught d has the speed s sqrt(g d), and the energy V . K V is that of K = g rho A.
    return dot(velocity, product(stiffness, velocity)) <=
           static_cast<double>(square(tuning::afloat_tolerance) * gravity * lift) + noise;
}

template <int D>
void FloatingBody<D>::store(const Substep<D>& /*step*/) {
    if (!is_settled()) state_.bodies.records.edit(body()).slow_time = 0;
}

template class FloatingBody<2>;
template class FloatingBody<3>;

}  // namespace strobe::detail

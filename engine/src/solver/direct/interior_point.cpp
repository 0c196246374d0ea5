#include "solver/direct/interior_point.hpp"

#include <cmath>

#include "core/tuning.hpp"

namespace strobe::detail {
namespace {

/// A point of the cone `axis >= |rest|`.
struct ConePoint {
    double axis = 0;
    GroupVector rest{};

    [[nodiscard]] double determinant() const { return square(axis) - dot(rest, rest); }
    [[nodiscard]] double gap() const { return axis - std::sqrt(dot(rest, rest)); }
    /// The reciprocal of the fraction of `step` at which the point leaves the cone. It is negative if it never does.
    [[nodiscard]] double closing_rate(const ConePoint& step) const {
        const double half_slope = axis * step.axis - dot(rest, step.rest);
        const double root = std::sqrt(std::max(square(half_slope) - determinant() * step.determinant(), 0.0));
        return (root - half_slope) / determinant();
    }
};

enum class Bound : std::uint8_t { Idle, None, Floor, Round };

Bound bound_of(RowGroup group) {
    if (group[0].high == 0 && group[0].radius == 0) return Bound::Idle;
    if (std::ranges::all_of(group, [](const Row& row) { return row.weight == 0; })) return Bound::Idle;
    return group[0].high < unbounded ? Bound::Round : group[0].low == 0 ? Bound::Floor : Bound::None;
}

/// A group's part of one Newton step. Among its rows, Q is `curvature_` (1 + 2 w w^T).
class Barrier {
public:
    Barrier(RowGroup group, double mu) : group_(group), bound_(bound_of(group)) {
        const Row& first = group[0];
        if (bound_ == Bound::Floor) {
            x_.axis = first.inner;
            y_.axis = first.slip;
            curvature_ = first.slip / first.inner;
            central_.rest[0] = mu / first.inner;
        } else if (bound_ == Bound::Round) {
            x_ = {first.radius, vector_of(group, &Row::inner)};
            y_ = {first.slip_bound, vector_of(group, &Row::slip)};
            scale(std::max(mu, tuning::least_friction_gap * x_.axis * y_.axis));
        }
        for (std::size_t i = 0; i < group.size() && bound_ != Bound::Idle; ++i)
            diagonal_[i] = group[i].weight / (1 + group[i].weight * curvature_);
    }

    template <int D>
    void add_slopes(const RowSystem<D>& system, const Link& link, Index first) const {
        if (group_.size() == 1) return system.add_slope(link, slope_times({1})[0], system.jacobian(link, first));
        for (Index i = 0; i < group_.size(); ++i)
            system.add_slope(link, diagonal_[i], system.jacobian(link, first + i));
        const GroupVector along = scaled(w_.rest);
        system.add_slope(link, first, std::span(along).first(group_.size()), -relief());
    }
    /// Sets each row's goal: the impulse that it would reach if its speed did not change.
    void aim() const {
        GroupVector wanted = central_.rest;
        add_scaled(wanted, -2 * curvature_ * w_.axis * growth(), w_.rest);
        add_scaled(wanted, -1, speeds_of(group_));
        wanted = slope_times(wanted);
        for (std::size_t i = 0; i < group_.size(); ++i) group_[i].goal = group_[i].inner + wanted[i];
    }
    void follow_changes() const {
        const GroupVector loss = slope_times(vector_of(group_, &Row::change));
        for (std::size_t i = 0; i < group_.size(); ++i) group_[i].goal -= loss[i];
    }

    [[nodiscard]] double closing_rate() const {
        const auto [dx, dy] = steps();
        if (bound_ == Bound::Floor) return std::max(-dx.rest[0] / x_.axis, -dy.rest[0] / y_.axis);
        return bound_ == Bound::Round ? std::max(x_.closing_rate(dx), y_.closing_rate(dy)) : 0;
    }
    void take_step(double share) const {
        const auto [dx, dy] = steps();
        group_[0].radius += share * dx.axis;
        group_[0].slip_bound += share * dy.axis;
        for (std::size_t i = 0; i < group_.size(); ++i) {
            group_[i].inner += share * dx.rest[i];
            group_[i].slip += share * dy.rest[i];
        }
    }

    /// The value that s must converge to: J V - target + (L - center) / weight.
    static GroupVector speeds_of(RowGroup group) {
        GroupVector speeds{};
        for (std::size_t i = 0; i < group.size(); ++i) {
            const Row& row = group[i];
            if (row.weight > 0) speeds[i] = row.speed - row.target + (row.inner - row.center) / row.weight;
        }
        return speeds;
    }

private:
    void scale(double mu) {
        const double x_size = std::sqrt(x_.determinant());
        const double y_size = std::sqrt(y_.determinant());
        const double norm = std::sqrt(2 + 2 * (x_.axis * y_.axis + dot(x_.rest, y_.rest)) / (x_size * y_size));
        curvature_ = y_size / x_size;
        w_.axis = (y_.axis / y_size + x_.axis / x_size) / norm;
        add_scaled(w_.rest, 1 / (y_size * norm), y_.rest);
        add_scaled(w_.rest, -1 / (x_size * norm), x_.rest);
        central_.axis = mu * x_.axis / x_.determinant();
        add_scaled(central_.rest, -mu / x_.determinant(), x_.rest);
    }
    /// The step in R. It moves R to the bound that the loads now give, but to no less than a tenth of its value.
    [[nodiscard]] double growth() const {
        return bound_ == Bound::Round ? std::max(group_[0].high, 0.1 * x_.axis) - x_.axis : 0;
    }
    [[nodiscard]] std::pair<ConePoint, ConePoint> steps() const {
        ConePoint dx{growth(), vector_of(group_, &Row::goal)};
        add_scaled(dx.rest, -1, vector_of(group_, &Row::inner));
        const double along = 2 * curvature_ * (w_.axis * dx.axis + dot(w_.rest, dx.rest));
        ConePoint dy{central_.axis - group_[0].slip_bound - along * w_.axis + curvature_ * dx.axis, central_.rest};
        add_scaled(dy.rest, -1, vector_of(group_, &Row::slip));
        add_scaled(dy.rest, -along, w_.rest);
        add_scaled(dy.rest, -curvature_, dx.rest);
        return {dx, dy};
    }

    // These apply the slope W by the Sherman-Morrison formula. A single row uses a division instead, because the
    // formula would subtract nearly equal numbers.
    [[nodiscard]] GroupVector scaled(GroupVector v) const {
        for (std::size_t i = 0; i < v.size(); ++i) v[i] *= diagonal_[i];
        return v;
    }
    [[nodiscard]] double steepness() const { return 2 * curvature_ * dot(w_.rest, scaled(w_.rest)); }
    [[nodiscard]] double relief() const { return 2 * curvature_ / (1 + steepness()); }
    [[nodiscard]] GroupVector slope_times(const GroupVector& v) const {
        GroupVector result = scaled(v);
        if (group_.size() == 1) return {result[0] / (1 + steepness())};
        add_scaled(result, -relief() * dot(w_.rest, result), scaled(w_.rest));
        return result;
    }

    RowGroup group_;
    Bound bound_;
    ConePoint x_;
    ConePoint y_;
    ConePoint w_;
    ConePoint central_;  ///< mu x^-1
    double curvature_ = 0;
    GroupVector diagonal_{};
};

/// The impulse's distance from its bound, as a speed, and the residual speed. At the solution one of them is zero.
std::pair<double, double> margins_of(RowGroup group) {
    const Row& first = group[0];
    switch (bound_of(group)) {
        case Bound::Idle: return {0, unbounded};
        case Bound::None: return {unbounded, 0};
        case Bound::Floor: return {first.inner * first.mobility, first.slip};
        case Bound::Round: break;
    }
    const double gap = ConePoint{first.radius, vector_of(group, &Row::inner)}.gap();
    return {gap < 100 * tuning::least_friction_gap * first.radius ? 0 : gap * first.mobility, first.slip_bound};
}

template <int D>
class InteriorPoint {
public:
    InteriorPoint(RowSystem<D>& system, std::span<Row> rows) : system_(system), rows_(rows) {}

    void solve() {
        start();
        double share = 1;
        for (int round = 0; round < tuning::interior_rounds && share > 0; ++round) {
            // A short step means that the point is near a bound, so mu is lowered less in order to recentre it.
            share = step(mean_product() * std::clamp(square(1 - share), 0.1, 0.5));
            if (error() < 10) break;
            if (round < tuning::rounds_of_friction) follow_loads();
        }
        leave_guesses();
    }

private:
    template <class Visit>
    void for_each_group(const Visit& visit) const {
        system_.for_each_group(rows_, [&](const Link&, Index, RowGroup group) { visit(group); });
    }
    /// An estimate of the mass that a row may have to move.
    static double mass_of(const Row& row) {
        return std::max(row.weight / tuning::rigid_weight, std::min(row.weight, 1 / row.mobility));
    }

    /// An estimate of the greatest energy that any row may have to absorb. It sets the first mu.
    [[nodiscard]] double energy() const {
        double energy = 0;
        for (const Row& row : rows_) {
            if (row.mobility > 0) energy = std::max(energy, 0.01 * square(row.tolerance) / row.mobility);
            if (!(row.low == 0 && row.high == unbounded && row.weight > 0)) continue;
            const double mass = mass_of(row);
            const double speed = std::max({row.target - row.speed, row.impulse / mass, row.center / mass});
            energy = std::max(energy, mass * square(std::max(speed, 0.0)));
        }
        for (const RowBody<D>& body : system_.bodies) {
            for (std::size_t i = 0; i < freedoms<D>; ++i)
                energy = std::max(energy, 0.01 * body.mass[i][i] * square(body.velocity[i]));
        }
        return energy;
    }

    void start() const {
        system_.measure(rows_);
        const double mu = 0.01 * energy();
        for (Row& row : rows_) row.inner = row.slip = row.radius = row.slip_bound = 0;
        for_each_group([&](RowGroup group) {
            if (bound_of(group) != Bound::Floor) return;
            Row& row = group[0];
            row.slip = std::max(std::sqrt(mu / mass_of(row)), row.speed - row.target);
            row.inner = mu / row.slip;
        });
        follow_loads();
        for_each_group([&](RowGroup group) {
            if (bound_of(group) != Bound::Round) return;
            const GroupVector speeds = Barrier::speeds_of(group);
            group[0].radius = group[0].high;
            group[0].slip_bound = std::max(mu / group[0].high, std::sqrt(dot(speeds, speeds)));
        });
    }

    void follow_loads() const { system_.for_each_grip(rows_, &Row::inner, set_bound); }

    /// The mean of x . y over the groups that have a bound.
    [[nodiscard]] double mean_product() const {
        double sum = 0;
        double count = 0;
        for_each_group([&](RowGroup group) {
            const double product = dot(vector_of(group, &Row::inner), vector_of(group, &Row::slip));
            sum +=
                std::max(product + (1 - 2 * tuning::least_friction_gap) * group[0].radius * group[0].slip_bound, 0.0);
            count += bound_of(group) >= Bound::Floor ? 1 : 0;
        });
        return sum / std::max(count, 1.0);
    }

    /// The greatest ratio of a group's remaining error in speed to its tolerance.
    [[nodiscard]] double error() const {
        double error = 0;
        for_each_group([&](RowGroup group) {
            if (bound_of(group) == Bound::Idle) return;
            GroupVector miss = Barrier::speeds_of(group);
            add_scaled(miss, -1, vector_of(group, &Row::slip));
            const auto [to_bound, to_rest] = margins_of(group);
            const double reach = bound_of(group) == Bound::Round ? group[0].radius * group[0].mobility : unbounded;
            const double own = std::max(std::min(std::sqrt(dot(miss, miss)), reach), std::min(to_bound, to_rest));
            error = std::max(error, own / group[0].tolerance);
        });
        return error;
    }

    /// Takes as much of a Newton step as stays within the cones. Returns that fraction, or 0 if the step is not finite.
    double step(double mu) {
        system_.start_matrix();
        system_.for_each_group(rows_, [&](const Link& link, Index first, RowGroup group) {
            const Barrier barrier(group, mu);
            barrier.add_slopes(system_, link, first);
            barrier.aim();
        });
        system_.factor();
        system_.find_changes(rows_);
        double closing_rate = tuning::interior_step_margin;
        bool is_sound = true;
        for_each_group([&](RowGroup group) {
            const Barrier barrier(group, mu);
            barrier.follow_changes();
            const double own = barrier.closing_rate();
            closing_rate = std::max(closing_rate, own);
            is_sound = is_sound && std::isfinite(own + group[0].goal);
        });
        if (!is_sound) return 0;
        const double share = tuning::interior_step_margin / closing_rate;
        for_each_group([&](RowGroup group) { Barrier(group, mu).take_step(share); });
        system_.take_step(rows_, share);
        return share;
    }

    void leave_guesses() const {
        for_each_group([](RowGroup group) {
            Row& first = group[0];
            const auto [to_bound, to_rest] = margins_of(group);
            first.is_saturated = to_bound < to_rest && (first.low == 0 || first.high < unbounded);
            const GroupVector inner = vector_of(group, &Row::inner);
            const double size = std::sqrt(dot(inner, inner));
            for (Row& row : group) row.direction = size > 0 ? row.inner / size : 0;
            if (first.high == unbounded) first.direction = -1;
            first.turn_rate = size > 0 ? size / (size + first.weight * first.slip_bound) : 0;
        });
    }

    RowSystem<D>& system_;
    std::span<Row> rows_;
};

}  // namespace

template <int D>
void solve_from_inside(RowSystem<D>& system, std::span<Row> rows) {
    InteriorPoint<D>(system, rows).solve();
}

template void solve_from_inside(RowSystem<2>&, std::span<Row>);
template void solve_from_inside(RowSystem<3>&, std::span<Row>);

}  // namespace strobe::detail

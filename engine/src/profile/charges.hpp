#pragma once

// Turns a step's log of work into charges: who caused how much work, and in which stages.

#include <strobe/costs.hpp>

#include <array>
#include <cstdint>
#include <vector>

#include "profile/ledger.hpp"
#include "profile/roster.hpp"
#include "state/work_log.hpp"

namespace strobe::detail {

struct Charge {
    Account account;
    std::int64_t weight;
    Work work;
    std::array<Index, 2> bodies;                         ///< Either may be `world_body`, for nobody.
    std::array<std::int64_t, 2> halves{2, 0};            ///< How many halves of the weight each of them pays.
    std::array<Index, 2> colliders{no_index, no_index};  ///< If the work was for a pair.
    /// A body that multiplied the work, and pays `owner_weight` of the weight in place of `bodies`.
    Index owner = no_index;
    std::int64_t owner_weight = 0;
    Work owner_work{};

    [[nodiscard]] Charge times(std::int64_t numerator, std::int64_t denominator = 1) const {
        Charge scaled = *this;
        scaled.weight = weight * numerator / denominator;
        return scaled;
    }
};

template <int D>
class Charges {
public:
    Charges(const State<D>& state, const WorkLog& log) : state_(state), log_(log), roster_(state, log.departed) {
        if (!log.raised.empty()) raised_.resize(state.bodies.slots.end(), nullptr);
        for (const RaisedBody& raised : log.raised) raised_[raised.body] = &raised;
    }

    [[nodiscard]] const Roster<D>& roster() const { return roster_; }

    /// Null if the body took the world's substeps.
    [[nodiscard]] const RaisedBody* raised(Index body) const { return raised_.empty() ? nullptr : raised_[body]; }

    /// Calls `visit(const Charge&)`.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for_broad_phase(visit);
        log_.pairs.for_each(
            [&](ProxyPair pair) { visit(for_pair(Account::Pairs, cost::pair, {.pairs = 1}, pair.a, pair.b)); });
        log_.collisions.for_each([&](const CollisionWork& work) { visit(for_collision(work)); });
        for (const ProxyPair pair : log_.changes)
            visit(for_meeting(Account::Changes, cost::island_change, {}, pair.a, pair.b));
        for_solver(visit);
        log_.sweeps.for_each([&](const SweepWork& work) { visit(for_sweep(work)); });
        for (const SystemWork& work : log_.systems) {
            Charge charge = for_system(work);
            if (const RaisedBody* own = raised(work.body); own != nullptr && charge.account != Account::Ragdolls)
                charge = with_substep_owner(charge.times(own->substeps, log_.usual_substeps), work.body);
            visit(charge);
        }
    }

private:
    static Charge for_body(Account account, std::int64_t weight, const Work& work, Index body) {
        return {account, weight, work, {body, world_body}};
    }

    /// Moves the cost of the extra substeps of `body` to the body that asked for them.
    [[nodiscard]] Charge with_substep_owner(Charge charge, Index body) const {
        const RaisedBody* own = raised(body);
        if (own == nullptr || own->owner == no_index) return charge;
        const std::int64_t extra = own->substeps - log_.usual_substeps;
        charge.owner = own->owner;
        charge.owner_weight = charge.weight * extra / own->substeps;
        charge.owner_work = {.substep_rows = charge.work.rows * extra / own->substeps};
        return charge;
    }

    static Charge for_system(const SystemWork& work) {
        const std::int64_t count = work.count;
        const Account account = row_of(work.stage).account;
        // The time of characters is charged to nobody, but their work is counted.
        if (account == Account::Characters) return for_body(Account::Bodies, 0, {.obstacles = count}, work.body);
        if (account == Account::Vehicles) return for_body(account, cost::wheel * count, {.wheels = count}, work.body);
        if (account == Account::Ragdolls) return for_body(account, cost::driven_bone * count, {}, work.body);
        return for_body(account, cost::floating_body + cost::facet * count, {.facets = count}, work.body);
    }

    /// Nothing that visits a sensor costs more for it.
    [[nodiscard]] Charge for_pair(Account account, std::int64_t weight, const Work& work, Index a, Index b) const {
        if (roster_.collider(b).is_sensor) std::swap(a, b);
        const ColliderFacts first = roster_.collider(a);
        const std::int64_t halves = first.is_sensor ? 2 : 1;
        return {account, weight, work, {first.body, roster_.collider(b).body}, {halves, 2 - halves}, {a, b}};
    }

    /// The same, but ground is met by everything and would head every list, so it pays only where it is dense.
    [[nodiscard]] Charge for_meeting(Account account, std::int64_t weight, const Work& work, Index a, Index b) const {
        constexpr std::int64_t dense = 32;  // A shape on a sensible mesh meets a dozen triangles or so.
        Charge charge = for_pair(account, weight, work, a, b);
        if (charge.halves[0] == 1 && work.triangles < dense) charge.halves = halves_of_the_dynamic(charge.bodies);
        return charge;
    }

    [[nodiscard]] std::array<std::int64_t, 2> halves_of_the_dynamic(const std::array<Index, 2>& bodies) const {
        // A body may have been made static since the step.
        if (bodies[0] == world_body) return {0, 2};
        const std::int64_t first =
            1 + int{roster_.body(bodies[0]).is_dynamic} - int{roster_.body(bodies[1]).is_dynamic};
        return {first, 2 - first};
    }

    [[nodiscard]] Charge for_collision(const CollisionWork& work) const {
        const auto [a, b] = work.colliders;
        const Index triangles = work.triangles;
        const std::int64_t corners = roster_.collider(a).corner_count + roster_.collider(b).corner_count;
        const std::int64_t weight =
            cost::collision + cost::triangle * triangles + cost::corner * corners * (1 + triangles);
        const auto has_parts = [&](Index collider) {
            const ShapeKind kind = roster_.collider(collider).kind;
            return kind == ShapeKind::Compound || kind == ShapeKind::Grid;
        };
        const Work done{.collisions = 1, .triangles = triangles, .parts = has_parts(a) || has_parts(b) ? triangles : 0};
        return for_meeting(Account::Pairs, weight, done, a, b);
    }

    /// The fast body pays, unless it crossed a sensor.
    [[nodiscard]] Charge for_sweep(const SweepWork& work) const {
        const auto [iterations, triangles] = work.effort;
        Charge charge =
            for_pair(Account::Sweeps, cost::sweep + cost::sweep_step * (iterations + triangles),
                     {.triangles = triangles, .sweeps = 1, .iterations = iterations}, work.other, work.collider);
        if (charge.halves[0] == 1) charge.halves = {0, 2};
        return charge;
    }

    template <class Visit>
    void for_broad_phase(const Visit& visit) const {
        log_.searches.for_each([&](const SearchWork& work) {
            visit(for_body(Account::Searches, cost::search + cost::tree_node * work.tree_nodes,
                           {.tree_nodes = work.tree_nodes, .callbacks = work.filter_calls},
                           roster_.collider(work.collider).body));
        });
        for (const ProxyPair pair : log_.new_pairs)
            visit(for_meeting(Account::Searches, cost::new_pair, {}, pair.a, pair.b));
        for (const Index collider : log_.rebuilt)
            visit(for_body(Account::Searches, cost::rebuilt_leaf, {}, roster_.collider(collider).body));
    }

    /// Those that the kernel of that kind solves.
    static std::int64_t rows_of(Index kind) {
        constexpr std::int64_t freedoms = D + spin_axes<D>;
        if (kind == pin_kind || kind == contact_kind(1, false) || kind == contact_kind(1, true)) return D;
        if (kind < contact_kind_count) return max_manifold_points<D> + 2 * D - 3;
        return kind == constraint_kind(JointKind::Distance) ? 2 : freedoms + 1;
    }

    template <class Visit>
    void for_solver(const Visit& visit) const {
        const Index* body = log_.bodies.data();
        const Constraint* constraint = log_.constraints.data();
        for (const WorkLog::Solved& solved : log_.solved) {
            if (solved.kind == no_index) {
                for (const Index* end = body + solved.count; body != end; ++body)
                    visit(
                        with_substep_owner(for_body(Account::Bodies, cost::body * solved.substeps, {}, *body), *body));
                continue;
            }
            for (const Constraint* end = constraint + solved.count; constraint != end; ++constraint)
                for_solved(*constraint, solved, visit);
        }
    }

    template <class Visit>
    void for_solved(const Constraint& constraint, const WorkLog::Solved& solved, const Visit& visit) const {
        const std::int64_t rows = rows_of(solved.kind) * solved.substeps;
        const std::int64_t factor = solved.method == WorkLog::Method::Overflow ? cost::overflow_factor
                                    : solved.method == WorkLog::Method::OnHub  ? cost::hub_factor
                                                                               : 1;
        Charge charge = for_constraint(constraint, solved.kind, rows, factor * cost::row * rows);
        const Index mover = charge.halves[1] > 0 ? constraint.body_b : constraint.body_a;
        visit(with_substep_owner(charge, mover));
        for (const Index collider : charge.colliders) {
            if (collider != no_index && roster_.collider(collider).edits_contacts)
                visit(for_body(Account::Rows, 0, {.callbacks = 1}, roster_.collider(collider).body));
        }
        if (solved.method != WorkLog::Method::Direct) return;

        charge.account = Account::Direct;
        charge.work = {.direct_rows = rows};
        charge = with_substep_owner(charge, mover);
        if (charge.owner == no_index && solved.heavy_load != no_index) {
            charge.owner = solved.heavy_load;
            charge.owner_weight = charge.weight;
            charge.owner_work = {.load_rows = rows};
        }
        visit(charge);
    }

    [[nodiscard]] Charge for_constraint(const Constraint& constraint, Index kind, std::int64_t rows,
                                        std::int64_t weight) const {
        const auto [index, a, b] = constraint;
        Charge charge{Account::Rows, weight, {.rows = rows}, {a, b}, halves_of_the_dynamic({a, b})};
        if (kind < contact_kind_count) {
            const PairCache<D>& cache = state_.pairs.cache_of_patch(index);
            charge.colliders = {cache.collider_a, cache.collider_b};
        }
        return charge;
    }

    const State<D>& state_;
    const WorkLog& log_;
    Roster<D> roster_;
    std::vector<const RaisedBody*> raised_;  ///< By body. Empty if none was.
};

}  // namespace strobe::detail

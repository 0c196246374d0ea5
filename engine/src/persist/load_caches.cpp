#include "persist/load_caches.hpp"

#include "core/errors/call.hpp"
#include "edit/collider_editor.hpp"
#include "edit/mass.hpp"
#include "persist/load_objects.hpp"
#include "shapes/kinds/plane.hpp"
#include "state/proxy_box.hpp"

namespace strobe::detail {
namespace {

template <int D>
class CacheLoader {
public:
    CacheLoader(const WorldRows<D>& rows, WorldState<D>& state)
        : rows_(rows), state_(state), bodies_(state.bodies), pairs_(state.pairs) {}

    bool run() {
        state_.solve_count = rows_.settings[0].solve_count;
        const auto all = [&](const auto& list, auto load) {
            return std::ranges::all_of(list, [&](const auto& row) { return (this->*load)(row); });
        };
        return state_.solve_count >= 0 && state_.solve_count < max_step_number &&
               all(rows_.bodies, &CacheLoader::load_body) && load_islands() && load_proxies() &&
               all(rows_.joints, &CacheLoader::load_joint) && all(rows_.axes, &CacheLoader::has_finite_forces) &&
               load_pairs() && load_colors();
    }

private:
    struct Colored {
        Index color;
        Index kind;
        Constraint constraint;
    };

    bool load_body(const BodyRow<D>& row) {
        const BodyRecord<D>& record = row.record;
        const BodyDynamics<D>& dynamics = row.dynamics;
        const Index body = row.index;
        const std::array times{dynamics.hold_time, dynamics.strain_time, dynamics.speedup_time};
        const bool is_aided = dynamics.hold_time > 0 || dynamics.scaled_mass > 0 || dynamics.speedup > 0;
        if (std::ranges::min(times) < 0 || !is_bounded(times, tuning::max_dt * 2) ||
            dynamics.speedup > tuning::greatest_speedup || dynamics.scaled_mass < 0 ||
            dynamics.scaled_mass > greatest_float || (is_aided && !(record.is_dynamic() && record.enabled)) ||
            !is_bounded(row.travel, row.is_awake ? Call::huge : 0))
            return false;
        if (dynamics.hold_time > 0) bodies_.held.insert(body);
        if (dynamics.scaled_mass > 0) bodies_.scaled.insert(body);
        if (dynamics.speedup > 0) bodies_.stiffened.insert(body);
        if (row.is_awake) bodies_.awake.insert(body);
        if (record.enabled && record.type == BodyType::Kinematic) bodies_.kinematic.insert(body);
        if (row.is_indexed) pairs_.indexed_bodies.insert(body);
        if (record.type != BodyType::Static) bodies_.travels.edit(body) = row.travel;
        if (dynamics.deferred_edits == 0) return true;

        if (!(dynamics.deferred_edits > 0 && dynamics.mass.mass >= min_mass &&
              is_usable_inertia(dynamics.mass.inertia)) ||
            !is_bounded(dynamics.mass.center, 4 * state_.settings.tolerances.max_size))
            return false;
        Mass<D>(state_).defer(body, dynamics.mass, dynamics.deferred_edits);
        bodies_.records.edit(body).reach = record.reach;
        return true;
    }

    bool load_islands() {
        IndexClaims islands(rows_.islands.size() + rows_.free_islands.size());
        IndexClaims members(bodies_.slots.end());
        const auto moving =
            std::ranges::count_if(rows_.bodies, [](const BodyRow<D>& row) { return row.record.can_move(); });
        if (!islands.claim_all(rows_.free_islands) || std::ssize(rows_.island_bodies) != moving) return false;
        state_.islands.assign_indices(static_cast<Index>(rows_.islands.size()), rows_.free_islands);

        std::span<const Index> rest = rows_.island_bodies;
        for (const IslandRow& row : rows_.islands) {
            if (!islands.claim(row.index) || row.size == 0 || row.size > rest.size()) return false;
            const std::span<const Index> own = std::exchange(rest, rest.subspan(row.size)).first(row.size);
            const bool is_awake = bodies_.awake.contains(own[0]);
            const auto belongs = [&](Index body) {
                return members.claim(body) && bodies_.slots.in_use(body) && bodies_[body].can_move() &&
                       bodies_.awake.contains(body) == is_awake && (bodies_[body].is_dynamic() || row.size == 1);
            };
            if (!std::ranges::all_of(own, belongs) || (row.cut_at >= 0 && !is_awake) || row.cut_at >= max_step_number)
                return false;
            state_.islands.adopt(row.index, own, is_awake);
            if (row.cut_at >= 0) state_.islands.mark_for_split(own[0], row.cut_at);
        }
        return rest.empty();
    }

    bool load_proxies() {
        bool is_loaded = false;
        state_.broad_phase.add_many(rows_.colliders.size(), [&] {
            is_loaded = std::ranges::all_of(rows_.colliders, [&](const auto& row) { return load_proxy(row); });
        });
        return is_loaded;
    }

    bool load_proxy(const ColliderRow<D>& row) {
        const ColliderRecord<D>& collider = state_.colliders[row.index];
        const Tolerances& tolerances = state_.settings.tolerances;
        if (!bodies_[collider.body].enabled) return true;
        if (!is_bounded(row.box, 4 * (tolerances.world_extent + PlaneShape<D>::extent)) ||
            !is_bounded(row.searched_box, greatest_float) || !row.box.contains(contact_box(collider, tolerances)))
            return false;
        const Layer resting = bodies_[collider.body].can_move() ? Layer::Asleep : Layer::Static;
        ColliderEditor<D>(state_).add_proxy(row.index, row.box,
                                            bodies_.awake.contains(collider.body) ? Layer::Awake : resting);
        state_.broad_phase.set_last_search(row.index, row.searched_box, row.has_moved);
        return true;
    }

    /// Notes a constraint, and returns whether the islands allow for it.
    bool link(Index color, Index kind, const Constraint& constraint) {
        const auto [index, a, b] = constraint;
        const Index keeper = bodies_[b].is_dynamic() ? b : a;
        if (bodies_.awake.contains(keeper)) colored_.push_back({color, kind, constraint});
        return !bodies_[a].is_dynamic() || !bodies_[b].is_dynamic() ||
               state_.islands.island_of(a) == state_.islands.island_of(b);
    }

    bool load_joint(const JointRow<D>& row) {
        Joints<D>& joints = state_.joints;
        const JointRecord<D>& record = joints[row.index];
        if (!is_bounded(row.data.memory, greatest_float)) return false;
        if (!joints.can_act(row.index, bodies_)) return true;
        joints.records.edit(row.index).is_acting = true;
        if (record.is_breakable() && bodies_.awake.contains(joints.keeper_of(row.index, bodies_)))
            joints.at_risk.insert(row.index);
        return link(row.color, joints.kernel_kind(row.index), {row.index, record.body_a, record.body_b});
    }

    bool has_finite_forces(const AxisData<D>& axis) { return is_bounded(axis.forces, greatest_float); }

    bool load_pairs() {
        IndexClaims pair_claims(rows_.pairs.size() + rows_.free_pairs.size());
        IndexClaims patch_claims(rows_.patches.size() + rows_.free_patches.size());
        if (!pair_claims.claim_all(rows_.free_pairs) || !patch_claims.claim_all(rows_.free_patches)) return false;
        pairs_.assign_indices(static_cast<Index>(rows_.pairs.size()), rows_.free_pairs,
                              static_cast<Index>(rows_.patches.size()), rows_.free_patches);

        std::span<const PatchRow<D>> rest = rows_.patches;
        std::size_t indexed_count = 0;
        for (const PairRow<D>& row : rows_.pairs) {
            if (!pair_claims.claim(row.index) || row.patch_count > rest.size() || !load_pair(row)) return false;
            Index* link = &pairs_.records.edit(row.index).first_patch;
            for (const PatchRow<D>& patch : std::exchange(rest, rest.subspan(row.patch_count)).first(row.patch_count)) {
                if (!patch_claims.claim(patch.index) || !load_patch(patch, row.index)) return false;
                *link = patch.index;
                link = &pairs_.patch_links.edit(patch.index).next;
            }
            if (pairs_.is_indexed(row.index)) ++indexed_count;
        }

        IndexClaims indexed(pairs_.indices.end());
        indexed.claim_all(rows_.free_pairs);
        for (const Index pair : rows_.indexed_pairs) {
            if (!indexed.claim(pair) || !pairs_.is_indexed(pair)) return false;
            pairs_.link_colliders(pair);
        }
        return rest.empty() && indexed_count == rows_.indexed_pairs.size();
    }

    bool load_pair(const PairRow<D>& row) {
        const Colliders<D>& colliders = state_.colliders;
        PairCache<D> cache = row.cache;
        if (!colliders.slots.in_use(cache.collider_a) || !colliders.slots.in_use(cache.collider_b)) return false;
        const ColliderRecord<D>& a = colliders[cache.collider_a];
        const ColliderRecord<D>& b = colliders[cache.collider_b];
        const bool is_touching = row.record.is_met && !a.is_sensor;
        const bool is_oriented = !b.is_sensor && (a.is_sensor || bodies_[b.body].is_dynamic());
        const bool may_be_watched = is_touching && bodies_.awake.contains(b.body) && bodies_[a.body].is_dynamic();
        if (a.body == b.body || !bodies_[a.body].enabled || !bodies_[b.body].enabled || !is_oriented ||
            is_touching != (row.patch_count > 0) ||
            (row.patch_count > 1 && is_convex(a.geometry) && is_convex(b.geometry)) ||
            (row.is_watched && !may_be_watched))
            return false;

        cache.body_a = a.body;
        cache.body_b = b.body;
        pairs_.caches.edit(row.index) = cache;
        pairs_.records.edit(row.index) = row.record;
        state_.ensure_solver_rows(a.body);
        state_.ensure_solver_rows(b.body);
        pairs_.by_body.add_edge(row.index, a.body, b.body);
        if (row.is_visiting) pairs_.visiting.insert(row.index);
        if (row.is_visiting || bodies_.awake.contains(a.body) || bodies_.awake.contains(b.body))
            pairs_.active.insert(row.index);
        if (is_touching) pairs_.touching.insert(row.index);
        if (row.is_watched) pairs_.watched.insert(row.index);
        if (row.record.is_at_seam) pairs_.may_be_at_seam.edit(b.body) = 1;
        return true;
    }

    bool load_patch(const PatchRow<D>& row, Index pair) {
        const Patch<D>& patch = row.record;
        const PatchGeometry<D>& geometry = patch.geometry;
        if (patch.point_count == 0 || patch.point_count > patch_points<D> || !is_bounded(geometry, Call::huge) ||
            !is_bounded(patch.forces, greatest_float) || !is_unit(length_squared(geometry.normal)) ||
            !is_unit(geometry.rotation_b.norm_squared()) ||
            min(min(geometry.friction, geometry.restitution), geometry.rolling_radius) < 0)
            return false;
        pairs_.patches.edit(row.index) = patch;
        pairs_.patch_links.edit(row.index) = {pair, no_index};
        const PairCache<D>& cache = pairs_.caches[pair];
        return link(row.color, contact_kind(patch.point_count, !bodies_[cache.body_a].is_dynamic()),
                    {row.index, cache.body_a, cache.body_b});
    }

    /// In the overflow, a saved colour includes the constraint's position.
    bool load_colors() {
        const auto overflow = std::partition(colored_.begin(), colored_.end(),
                                             [](const Colored& one) { return one.color < Coloring::overflow; });
        std::ranges::stable_sort(overflow, colored_.end(), {}, &Colored::color);
        return std::ranges::all_of(colored_, [&](const Colored& one) {
            return state_.coloring.add_in(std::min(one.color, Coloring::overflow), one.kind, one.constraint,
                                          bodies_[one.constraint.body_a].is_dynamic(),
                                          bodies_[one.constraint.body_b].is_dynamic());
        });
    }

    const WorldRows<D>& rows_;
    WorldState<D>& state_;
    Bodies<D>& bodies_;
    Pairs<D>& pairs_;
    std::vector<Colored> colored_;
};

}  // namespace

template <int D>
bool load_caches(const WorldRows<D>& rows, WorldState<D>& state) {
    return CacheLoader<D>(rows, state).run();
}

template bool load_caches(const WorldRows<2>&, WorldState<2>&);
template bool load_caches(const WorldRows<3>&, WorldState<3>&);

}  // namespace strobe::detail

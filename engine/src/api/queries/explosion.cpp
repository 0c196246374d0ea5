#include <strobe/world.hpp>

#include "api/commands/execute.hpp"
#include "api/queries/query_guard.hpp"
#include "collision/distance.hpp"
#include "collision/proximity.hpp"
#include "edit/body_editor.hpp"
#include "query/query_casts.hpp"
#include "query/silhouette.hpp"
#include "shapes/segment.hpp"

namespace strobe {

using namespace detail;

namespace {

template <int D>
class Blast {
public:
    Blast(Simulation<D>& simulation, const ExplosionDef<D>& def)
        : state_(simulation.state),
          def_(def),
          source_(to_engine(def.position)),
          candidates_(state_, def.filter),
          done_(simulation.edit_scratch.marks),
          colliders_(simulation.edit_scratch.indices) {}

    void run() {
        done_.reset(state_.bodies.slots.end());
        candidates_.in_order(Aabb<D>::around(source_, Vector<D>::Constant(reach())), [&](Index collider) {
            const Index body = state_.colliders[collider].body;
            if (state_.bodies[body].is_dynamic() && done_.insert(body)) push(body);
            return true;
        });
    }

private:
    [[nodiscard]] float reach() const { return def_.radius + def_.falloff; }

    void push(Index body) {
        colliders_.clear();
        state_.for_each_collider(body, [&](Index collider) {
            if (candidates_.admits(collider)) colliders_.push_back(collider);
        });
        const std::optional<NearestPoint<D>> nearest = nearest_point();
        if (!nearest) return;

        // From inside, a blast pushes towards the centre of mass, and from that very point no way at all.
        const Vector<D> center = state_.bodies.frames[body].center;
        const Vector<D> way =
            nearest->distance > 0 ? Vector<D>(-nearest->normal) : direction_or<D>(center - source_, Vector<D>::Zero());
        if (way.is_zero()) return;
        const float beyond = nearest->distance - def_.radius;
        float share = beyond > 0 ? max(1 - beyond / def_.falloff, 0.0f) : 1;
        if (def_.walls_shelter && nearest->distance > 0) share *= exposed_share(way, nearest->point);
        const Vector<D> impulse = way * (def_.impulse_per_area * share * outline_size(way));
        BodyEditor<D>(state_).apply_impulse(body, {impulse, Spin<D>::Zero()}, nearest->point - center);
    }

    /// Of `colliders_`, in the world.
    [[nodiscard]] std::optional<NearestPoint<D>> nearest_point() const {
        std::optional<NearestPoint<D>> nearest;
        for (const Index collider : colliders_) {
            const Transform<D>& pose = state_.colliders[collider].world_pose;
            const auto found = closest_point<D>(state_.colliders[collider].geometry, pose.to_local(source_), reach());
            if (found && (!nearest || found->distance < nearest->distance))
                nearest = {found->distance, pose * found->point, pose.rotation * found->normal, no_index};
        }
        return nearest;
    }

    /// Each collider's own outline is exact. Sampling only tells how much they hide each other.
    [[nodiscard]] float outline_size(const Vector<D>& way) const {
        float sum = 0;
        for (const Index collider : colliders_) {
            const ColliderRecord<D>& record = state_.colliders[collider];
            const Vector<D> view = record.world_pose.rotation.inverse() * way;
            sum += visit_convex(record.geometry, [&](const auto& shape) { return shape.projected_size(view); });
        }
        if (colliders_.size() == 1) return sum;
        return sum * Silhouette<D>(state_.colliders, colliders_, way, tuning::outline_samples<D>).distinct_share();
    }

    [[nodiscard]] float exposed_share(const Vector<D>& way, const Vector<D>& nearest) const {
        float exposed = 0;
        float all = 0;
        const auto look_at = [&](const Vector<D>& point) {
            ++all;
            exposed += is_sheltered(point) ? 0.0f : 1.0f;
        };
        Silhouette<D>(state_.colliders, colliders_, way, tuning::shelter_samples<D>).for_each_point(look_at);
        if (all == 0) look_at(nearest);
        return exposed / all;
    }

    [[nodiscard]] bool is_sheltered(const Vector<D>& point) const {
        // A blast on a surface, or a body that has sunk into one, is not behind it.
        const Vector<D> way = point - source_;
        const Vector<D> margin = clamp_length<D, float>(way * 0.25f, state_.settings.tolerances.speculative_distance);
        const WorldRay<D> ray{candidates_, source_ + margin, way - margin * 2};
        float limit = 1;
        candidates_.nearest_first(ray.probe(), limit, [&](Index collider) {
            const ColliderRecord<D>& record = state_.colliders[collider];
            const bool is_wall = !state_.bodies[record.body].is_dynamic() && !state_.characters.owns(record.body) &&
                                 !record.is_sensor && !record.is_one_way;
            if (is_wall && ray.against(collider, 1)) limit = -1;
        });
        return limit < 0;
    }

    WorldState<D>& state_;
    const ExplosionDef<D>& def_;
    Vector<D> source_;
    Candidates<D> candidates_;
    Marks& done_;              ///< By body.
    Array<Index>& colliders_;  ///< Those of the body in hand that the filter admits.
};

template <int D>
struct Explode {
    static constexpr const char* name = "World::explode";
    ExplosionDef<D> def;

    bool check(const Call& call, const WorldState<D>& state) const {
        return call.is_position("position", def.position) && call.in_range("radius", def.radius, 0.0f, Call::large) &&
               call.in_range("falloff", def.falloff, 0.0f, Call::large) &&
               call.within("impulse_per_area", def.impulse_per_area, Call::large) &&
               check_filter(call, state, def.filter);
    }
    void apply(Simulation<D>& simulation) const {
        const EditLock lock(simulation.lock_count);
        Blast<D>(simulation, def).run();
    }
};

}  // namespace

template <int D>
void World<D>::explode(const ExplosionDef<D>& def) {
    execute(simulation_.get(), Explode<D>{def});
}

template void World<2>::explode(const ExplosionDef<2>&);
template void World<3>::explode(const ExplosionDef<3>&);

}  // namespace strobe

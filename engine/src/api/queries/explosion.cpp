#include <strobe/world.hpp>

#include "api/commands/execute.hpp"
#include "api/queries/query_guard.hpp"
#include "collision/distance.hpp"
#include "collision/proximity.hpp"
#include "edit/body_editor.hpp"
#include "query/query_search.hpp"
#include "shapes/segment.hpp"

namespace strobe {

using namespace detail;

namespace {

template <int D>
void blast_collider(State<D>& state, const ColliderRecord<D>& collider, const ExplosionDef<D>& def) {
    const Transform<D>& pose = collider.world_pose;
    const Vector<D> source = pose.to_local(to_engine(def.position));
    const std::optional<NearestPoint<D>> nearest = closest_point(collider.geometry, source, def.radius + def.falloff);
    if (!nearest) return;

    // From inside, a blast pushes towards the shape's middle, and from that very point no way at all.
    const Vector<D> way = nearest->distance > 0
                              ? Vector<D>(-nearest->normal)
                              : direction_or<D>(inner_ball(collider.geometry).center - source, Vector<D>::Zero());
    const float beyond = nearest->distance - def.radius;
    const float share = beyond > 0 ? max(1 - beyond / def.falloff, 0.0f) : 1;
    const float size = visit_convex(collider.geometry, [&](const auto& shape) { return shape.projected_size(way); });
    const Vector<D> impulse = pose.rotation * way * (def.impulse_per_area * share * size);
    const Vector<D> arm = pose * nearest->point - state.bodies.frames[collider.body].center;
    BodyEditor<D>(state).apply_impulse(collider.body, {impulse, Spin<D>::Zero()}, arm);
}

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
        const auto reach = Aabb<D>::around(to_engine(def.position), Vector<D>::Constant(def.radius + def.falloff));
        Candidates<D>(simulation.state, def.filter).in_order(reach, [&](Index collider) {
            const ColliderRecord<D>& record = simulation.state.colliders[collider];
            if (simulation.state.bodies[record.body].is_dynamic()) blast_collider(simulation.state, record, def);
            return true;
        });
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
